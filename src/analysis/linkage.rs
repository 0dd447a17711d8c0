//! Tells which symbols a function may name without breaking the link.
//!
//! With `--gc-sections`, code that nothing reaches may refer to symbols that nothing defines. To
//! name a function or a vtable keeps it, and with it every *import*: a symbol of another module
//! that it leads to. So a rewrite may name only what adds no import to those that its own function
//! keeps.

use std::cell::OnceCell;
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use itertools::{Itertools, chain};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::Dfs;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::guess::Guesses;
use super::knowledge::{Guess, Outcome, Target};
use super::limits::Limit;
use super::names;
use crate::ir::{Address, Analyses, Call, Function, Module, Symbol, Value};

/// What every link of the module keeps.
const ROOTS: [&str; 3] = ["main", "llvm.global_ctors", "llvm.global_dtors"];
/// The number of all imports past the limit.
const UNNUMBERED: usize = Limit::Imports.value();

pub struct Linkage {
    analyses: Analyses,
    imports: OnceCell<Imports>,
    /// Each set of imports that some function keeps. Most functions keep one of a few.
    kept_sets: IndexSet<FixedBitSet, FxBuildHasher>,
    kept_by: FxHashMap<Function, usize>,
    /// By a kept set and the address of a list. Holding the list keeps that address its own.
    admitted: FxHashMap<(usize, *const [Guess]), (Guesses, Guesses)>,
}

impl Linkage {
    pub fn new(analyses: Analyses) -> Linkage {
        let (imports, kept_sets, kept_by, admitted) = Default::default();
        Linkage { analyses, imports, kept_sets, kept_by, admitted }
    }

    fn imports(&self, call: Call) -> &Imports {
        self.imports.get_or_init(|| Imports::find(call, self.analyses))
    }

    fn kept_set(&mut self, call: Call) -> usize {
        let caller = call.function();
        if let Some(&kept) = self.kept_by.get(&caller) {
            return kept;
        }
        let (kept, _) = self.kept_sets.insert_full(self.imports(call).kept_with(caller));
        *self.kept_by.entry(caller).or_insert(kept)
    }

    pub fn allows(&mut self, call: Call, symbol: Symbol) -> bool {
        let kept = self.kept_set(call);
        self.imports(call).of(symbol.value()).is_subset(&self.kept_sets[kept])
    }

    /// As much of each guess as `call` may test for.
    pub fn admit(&mut self, call: Call, guesses: Guesses) -> Guesses {
        let key = (self.kept_set(call), Rc::as_ptr(&guesses));
        if let Some((_, admitted)) = self.admitted.get(&key) {
            return admitted.clone();
        }
        let admitted: Guesses = guesses.iter().filter_map(|it| self.admit_one(call, it)).collect();
        self.admitted.insert(key, (guesses, admitted.clone()));
        admitted
    }

    fn admit_one(&mut self, call: Call, Guess { target, share }: &Guess) -> Option<Guess> {
        let Target { outcome, ref points } = *target;
        let is_allowed = |point: &Address| self.allows(call, *point.global);
        let allowed = points.iter().copied().filter(is_allowed).collect_vec();
        let (points, share) = match outcome {
            Outcome::Call(function) if !self.allows(call, *function) => return None,
            Outcome::Cast(_) if allowed.is_empty() => return None,
            _ if allowed.len() == points.len() => (allowed, *share),
            // The function pointer still stands for every class.
            Outcome::Call(_) => (Vec::new(), *share),
            Outcome::Cast(_) => {
                let part = allowed.len() as f64 / points.len() as f64;
                (allowed, share * part)
            }
        };
        Some(Guess { target: Target { outcome, points }, share })
    }
}

/// The imports that each symbol leads to, without those that the roots keep anyway.
struct Imports {
    holders: IndexSet<Value, FxBuildHasher>,
    sets: Vec<FixedBitSet>,
    none: FixedBitSet,
}

impl Imports {
    fn find(first_call: Call, analyses: Analyses) -> Imports {
        let module = first_call.function().module();
        let mut holders: IndexSet<_, _> = imported_by(module, analyses).collect();
        let count = holders.len();
        let references = references_to(&mut holders);

        let roots = ROOTS.iter().filter_map(|name| module.symbol(name));
        let mut search = Dfs::empty(&references);
        search.stack.extend(
            roots.filter_map(|root| holders.get_index_of(&root.value())).map(NodeIndex::new),
        );
        while search.next(&references).is_some() {}
        let doubtful = (0..count).filter(|&import| !search.discovered[import]).collect_vec();
        Limit::Imports.allows(doubtful.len(), first_call.inst());

        let mut sets = vec![FixedBitSet::new(); holders.len()];
        for (number, import) in doubtful.into_iter().enumerate() {
            sets[import].grow_and_insert(number.min(UNNUMBERED));
        }
        for cycle in kosaraju_scc(&references) {
            let mut set = FixedBitSet::new();
            let reached = cycle.iter().flat_map(|&holder| references.neighbors(holder));
            chain(cycle.iter().copied(), reached).for_each(|it| set.union_with(&sets[it.index()]));
            cycle.iter().for_each(|holder| sets[holder.index()].clone_from(&set));
        }
        Imports { holders, sets, none: FixedBitSet::new() }
    }

    fn of(&self, holder: Value) -> &FixedBitSet {
        self.holders.get_index_of(&holder).map_or(&self.none, |index| &self.sets[index])
    }

    /// The imports that any link which keeps `function` has.
    fn kept_with(&self, function: Function) -> FixedBitSet {
        // Only one of its callers can keep such a function, since no guess can name it.
        let is_private = function.is_local() && !function.is_address_taken();
        let callers = function.callers().take_while(|_| is_private).map(|call| call.function());
        let of_callers = callers.filter(|&it| it != function).map(|it| self.of(it.value()).clone());
        let common = of_callers.reduce(|a, b| &a & &b);
        let mut kept = common.unwrap_or_else(|| self.of(function.value()).clone());
        kept.grow(UNNUMBERED + 1);
        kept.remove(UNNUMBERED);
        kept
    }
}

/// The symbols that the module takes from others, but not from the run-time libraries.
fn imported_by(module: Module, analyses: Analyses) -> impl Iterator<Item = Value> {
    let is_libc =
        move |it: &Function| it.callers().next().is_some_and(|call| analyses.is_library_call(call));
    let is_elsewhere =
        |it: Symbol| (it.is_declaration() || it.is_borrowed()) && !it.with_name(names::is_reserved);
    let functions = module.functions().filter(move |it| is_elsewhere(**it) && !is_libc(it));
    let variables = module.globals().filter(move |it| is_elsewhere(**it));
    chain(functions.map(|it| it.value()), variables.map(|it| it.value()))
}

/// Adds the symbols and constants that lead to `holders`, and says which refers to which. Going
/// backward through the lists of uses spares a sweep over the module.
fn references_to(holders: &mut IndexSet<Value, FxBuildHasher>) -> DiGraph<(), ()> {
    let mut references = DiGraph::new();
    let mut edges = Vec::new();
    while let Some(&used) = holders.get_index(references.node_count()) {
        let node = references.add_node(());
        let users = used.users().map(|it| it.as_inst().map_or(it, |inst| inst.function().value()));
        // A borrowed body is not emitted, so it keeps nothing.
        let users = users.dedup().filter(|it| !it.as_symbol().is_some_and(Symbol::is_borrowed));
        edges.extend(users.map(|user| (NodeIndex::new(holders.insert_full(user).0), node)));
    }
    references.extend_with_edges(edges);
    references
}
