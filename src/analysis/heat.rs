//! Estimates how often each call runs, without a profile or with one.
//!
//! Heat flows down the call graph from its roots, and each call scales it by its block's frequency.
//! Static frequencies multiply into nonsense (a call under ten conditions is not a thousand times
//! colder), so they are damped first, and only throwing and unwinding paths count as dead cold.

use itertools::Itertools;
use petgraph::Direction::Incoming;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::candidates::{Candidates, SetId};
use super::knowledge::Outcome;
use super::outline::Outlines;
use super::site::Site;
use super::tables::{Family, Tables};
use crate::ir::{Analyses, Attribute, Function, Inst};

/// The heat of a function that unseen code calls.
const UNSEEN_CALLERS: f64 = 16.0;
/// How often a recursive cycle is assumed to go round.
const RECURSION: f64 = 16.0;
/// Destructors seem to recurse through every owning pointer, yet each object dies only once.
const TEARDOWN: f64 = 0.5;
/// Above this, each function passes on less heat than it gets, or deep programs would run away.
const KNEE: f64 = 1000.0;

pub struct Heat {
    analyses: Analyses,
    functions: FxHashMap<Function, f64>,
}

impl Heat {
    pub fn estimate(
        analyses: Analyses,
        outlines: &Outlines,
        sites: &[&Site],
        candidates: &Candidates,
        tables: &Tables,
    ) -> Heat {
        let mut calls = CallGraph::default();
        for (function, outline) in outlines.iter() {
            calls.index(Vertex::Function(function));
            for &(callee, frequency) in &outline.callees {
                calls.connect(
                    Vertex::Function(function),
                    Vertex::Function(callee),
                    damp(frequency),
                );
            }
        }
        for site in sites.iter().filter(|site| site.call.is_indirect()) {
            if let Some(set) = candidates.id(site.call) {
                calls.add_set(set, candidates, tables);
                let frequency = outlines.frequency(site.call.inst()).map_or(0.0, damp);
                calls.connect(Vertex::Function(site.function()), Vertex::Set(set), frequency);
            }
        }
        Heat { analyses, functions: calls.propagate(outlines) }
    }

    /// How often the instruction runs in one run of the program.
    pub fn at(&self, inst: Inst, outlines: &Outlines) -> f64 {
        let function = inst.function();
        match function.entry_count() {
            Some(0) => 0.0,
            Some(count) => count as f64 * self.analyses.frequency(inst.block()),
            None => self.functions[&function] * outlines.frequency(inst).map_or(0.0, damp),
        }
    }
}

fn damp(frequency: f64) -> f64 {
    frequency.powf(if frequency < 1.0 { 0.3 } else { 0.7 })
}

/// Sets and families stand between their many calls and many targets, which keeps the graph linear.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Vertex {
    Function(Function),
    Set(SetId),
    Family(Family),
}

impl Vertex {
    fn function(self) -> Option<Function> {
        if let Vertex::Function(function) = self { Some(function) } else { None }
    }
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

    fn connect(&mut self, from: Vertex, to: Vertex, frequency: f64) {
        let (from, to) = (self.index(from), self.index(to));
        self.graph.add_edge(from, to, frequency);
    }

    fn fan_out(&mut self, from: Vertex, targets: &[Vertex]) {
        self.index(from);
        // Calls are never spread evenly, and any of the targets may be the favourite.
        let share = 1.0 / (targets.len() as f64).sqrt();
        targets.iter().for_each(|&target| self.connect(from, target, share));
    }

    fn add_set(&mut self, id: SetId, candidates: &Candidates, tables: &Tables) {
        if self.indices.contains_key(&Vertex::Set(id)) {
            return;
        }
        let set = candidates.get(id);
        let mut targets = callees(&set.seen.found);
        for &family in set.family.iter().filter(|_| !set.seen.is_complete()) {
            if !self.indices.contains_key(&Vertex::Family(family)) {
                self.fan_out(Vertex::Family(family), &callees(&tables.members(family)));
            }
            targets.push(Vertex::Family(family));
        }
        self.fan_out(Vertex::Set(id), &targets);
    }

    fn propagate(&self, outlines: &Outlines) -> FxHashMap<Function, f64> {
        let graph = &self.graph;
        let mut heats = vec![0.0; graph.node_count()];
        for cycle in kosaraju_scc(graph).iter().rev() {
            // Members of the cycle still have no heat, so this counts only what enters it.
            let entering = |&vertex: &NodeIndex| {
                let mut edges = graph.edges_directed(vertex, Incoming).peekable();
                let own = graph[vertex].function().map(|it| own_heat(it, edges.peek().is_some()));
                let called = edges.map(|edge| heats[edge.source().index()] * edge.weight());
                own.unwrap_or(0.0) + called.sum::<f64>()
            };
            let total: f64 = cycle.iter().map(entering).sum();
            let mut functions = cycle.iter().filter_map(|&vertex| graph[vertex].function());
            let heat = if functions.any(|function| outlines.body(function).is_destructor) {
                total * TEARDOWN
            } else if cycle.len() > 1 || graph.contains_edge(cycle[0], cycle[0]) {
                total.max(1.0) * RECURSION
            } else {
                total
            };
            let is_relay = cycle.len() == 1 && graph[cycle[0]].function().is_none();
            let heat = if is_relay { heat } else { heat.min((heat * KNEE).sqrt()) };
            cycle.iter().for_each(|vertex| heats[vertex.index()] = heat);
        }
        let of_function = |(vertex, heat): (&Vertex, f64)| {
            let function = vertex.function()?;
            Some((function, if function.has_attribute(Attribute::Cold) { 0.0 } else { heat }))
        };
        graph.node_weights().zip(heats).filter_map(of_function).collect()
    }
}

fn callees<Table>(candidates: &[(Table, Outcome)]) -> Vec<Vertex> {
    let functions = candidates.iter().filter_map(|(_, outcome)| outcome.function());
    functions.unique().map(Vertex::Function).collect()
}

/// The heat that does not come from a call that we see.
fn own_heat(function: Function, has_callers: bool) -> f64 {
    let runs_once = || {
        function.has_name("main")
            || function.name_starts_with("_GLOBAL__sub_I_")
            || function.name_starts_with("__cxx_global_var_init")
    };
    // A function that only unwinding calls has callers too, though not in the graph.
    if !function.is_exported() && (has_callers || function.callers().next().is_some()) {
        0.0
    } else if runs_once() {
        1.0
    } else {
        UNSEEN_CALLERS
    }
}
