//! Estimates how often each call runs, without a profile or with one.
//!
//! Heat flows down the call graph from its roots, and each call scales it by its block's frequency.
//! Static frequencies multiply into nonsense (a call under ten conditions is not a thousand times
//! colder), so they are damped first, and only throwing and unwinding paths count as dead cold.

use petgraph::Direction::Incoming;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::flow::Flow;
use super::knowledge::Outcome;
use super::names;
use super::site::Site;
use super::tables::{Family, Tables};
use crate::ir::{Analyses, Block, Function, Inst, Module};

/// The heat of a function that unseen code calls.
const UNSEEN_CALLERS: f64 = 16.0;
/// How often a recursive cycle is assumed to go round.
const RECURSION: f64 = 16.0;
/// Destructors seem to recurse through every owning pointer, yet each object dies only once.
const TEARDOWN: f64 = 0.5;
/// LLVM gives a path to `unreachable` or a landing pad about one in a million.
const NEVER: f64 = 1.0 / 250_000.0;
/// Above this, each function passes on less heat than it gets, or deep programs would run away.
const KNEE: f64 = 1000.0;

pub struct Heat {
    /// How often each block runs for one call of its function.
    blocks: FxHashMap<Block, f64>,
    functions: FxHashMap<Function, f64>,
}

/// A family stands between its many calls and its many targets, which keeps the graph linear.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Vertex {
    Function(Function),
    Family(Family),
}

#[derive(Default)]
struct CallGraph {
    graph: DiGraph<Vertex, f64>,
    indices: FxHashMap<Vertex, NodeIndex>,
}

impl CallGraph {
    fn index(&mut self, vertex: Vertex) -> NodeIndex {
        *self.indices.entry(vertex).or_insert_with(|| self.graph.add_node(vertex))
    }

    fn connect(&mut self, from: Vertex, targets: &[Vertex], frequency: f64) {
        // Calls are never spread evenly, and any of the targets may be the favourite.
        let share = frequency / (targets.len() as f64).sqrt();
        for &target in targets {
            let (from, to) = (self.index(from), self.index(target));
            self.graph.add_edge(from, to, share);
        }
    }

    fn add_site(&mut self, site: &Site, frequency: f64, flow: &Flow, tables: &Tables) {
        let caller = Vertex::Function(site.function());
        let callees = flow.functions(site.call.callee());
        let family = Family::of(site).filter(|_| !callees.is_complete());
        let mut targets: Vec<_> = callees
            .found
            .into_iter()
            .filter(|&callee| site.call.fits(callee))
            .map(Vertex::Function)
            .collect();
        if let Some(family) = family {
            if !self.indices.contains_key(&Vertex::Family(family)) {
                let callee =
                    |&(_, outcome): &(_, Outcome)| outcome.function().map(Vertex::Function);
                let members: Vec<_> = tables.members(family).iter().filter_map(callee).collect();
                self.connect(Vertex::Family(family), &members, 1.0);
            }
            targets.push(Vertex::Family(family));
        }
        self.connect(caller, &targets, frequency);
    }
}

impl Heat {
    pub fn estimate(
        module: Module,
        analyses: Analyses,
        sites: &[Site],
        flow: &Flow,
        tables: &Tables,
    ) -> Heat {
        let mut heat = Heat { blocks: FxHashMap::default(), functions: FxHashMap::default() };
        let mut calls = CallGraph::default();
        for function in module.functions().filter(|function| !function.is_declaration()) {
            heat.measure(function, analyses);
            calls.index(Vertex::Function(function));
            for call in function.calls() {
                if let Some(callee) =
                    call.called_function().filter(|callee| !callee.is_declaration())
                {
                    calls.connect(
                        Vertex::Function(function),
                        &[Vertex::Function(callee)],
                        heat.within_function(call.inst()),
                    );
                }
            }
        }
        for site in sites.iter().filter(|site| site.call.is_indirect()) {
            calls.add_site(site, heat.within_function(site.call.inst()), flow, tables);
        }
        heat.propagate(&calls.graph);
        heat
    }

    fn propagate(&mut self, graph: &DiGraph<Vertex, f64>) {
        let mut heats = vec![0.0; graph.node_count()];
        for cycle in kosaraju_scc(graph).iter().rev() {
            // Members of the cycle still have no heat, so this counts only what enters it.
            let entering = |&vertex: &NodeIndex| {
                let mut edges = graph.edges_directed(vertex, Incoming).peekable();
                let own = own_heat(graph[vertex], edges.peek().is_some());
                own + edges.map(|edge| heats[edge.source().index()] * edge.weight()).sum::<f64>()
            };
            let is_recursive = cycle.len() > 1 || graph.contains_edge(cycle[0], cycle[0]);
            let total: f64 = cycle.iter().map(entering).sum();
            let heat = if is_recursive { total.max(1.0) * RECURSION } else { total };
            let is_teardown = |&vertex: &NodeIndex| matches!(graph[vertex], Vertex::Function(function) if names::is_destructor(function));
            let heat = if cycle.iter().any(is_teardown) { total * TEARDOWN } else { heat };
            let heat = heat.min((heat * KNEE).sqrt());
            for &vertex in cycle {
                heats[vertex.index()] = heat;
                if let Vertex::Function(function) = graph[vertex] {
                    self.functions
                        .insert(function, if function.has_attribute("cold") { 0.0 } else { heat });
                }
            }
        }
    }

    fn measure(&mut self, function: Function, analyses: Analyses) {
        self.blocks
            .extend(function.blocks().skip(1).map(|block| (block, analyses.frequency(block))));
        // Kept for every function at once, LLVM's analyses would be as large as the module.
        analyses.invalidate(function);
    }

    fn frequency(&self, inst: Inst) -> f64 {
        self.blocks.get(&inst.block()).copied().unwrap_or(1.0)
    }

    fn within_function(&self, inst: Inst) -> f64 {
        match self.frequency(inst) {
            frequency if frequency < NEVER => 0.0,
            frequency if frequency < 1.0 => frequency.powf(0.3),
            frequency => frequency.powf(0.7),
        }
    }

    /// How often the instruction runs in one run of the program.
    pub fn at(&self, inst: Inst) -> f64 {
        match inst.function().entry_count() {
            Some(count) => count as f64 * self.frequency(inst),
            None => self
                .functions
                .get(&inst.function())
                .map_or(0.0, |heat| heat * self.within_function(inst)),
        }
    }
}

/// The heat that does not come from a call that we see.
fn own_heat(vertex: Vertex, has_callers: bool) -> f64 {
    let Vertex::Function(function) = vertex else { return 0.0 };
    let name = function.name();
    if name == "main"
        || name.starts_with("_GLOBAL__sub_I_")
        || name.starts_with("__cxx_global_var_init")
    {
        1.0
    } else if function.is_exported() || !has_callers {
        UNSEEN_CALLERS
    } else {
        0.0
    }
}
