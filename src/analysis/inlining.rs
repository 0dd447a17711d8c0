//! Finds the direct calls that wait for `devirt-inline`.

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};

use super::body::Body;
use super::site::Tags;
use crate::ir::{Call, Function, Module};

/// A function that holds a request.
pub struct Requester {
    pub function: Function,
    pub size: u32,
    callees: Vec<Function>,
}

/// Use lists lead to them faster than a sweep over the module.
pub fn requesters(module: Module, tags: Tags) -> impl Iterator<Item = Requester> {
    let callees = module.functions().filter(|function| !function.is_declaration());
    let calls = callees.flat_map(Function::callers);
    let marked = calls.filter(move |call| call.metadata(tags.inline).is_some());
    let holders: FxHashSet<_> = marked.map(|call| call.function()).collect();
    // The order of a use list depends on how the module was read.
    module.functions().filter(move |function| holders.contains(function)).map(move |function| {
        let callees = pending(function, tags).map(|it| it.callee).collect();
        Requester { function, size: Body::of(function).size, callees }
    })
}

/// The functions, each after those that it wants inlined. Those that want each other stay in order.
pub fn callees_first(requesters: &[Requester]) -> Vec<Function> {
    // Where no edge decides, the components come out from the last node to the first.
    let mut graph = DiGraph::<Function, ()>::new();
    let nodes: FxHashMap<_, _> =
        requesters.iter().rev().map(|it| (it.function, graph.add_node(it.function))).collect();
    for Requester { function, callees, .. } in requesters {
        for &callee in callees.iter().filter_map(|callee| nodes.get(callee)) {
            graph.add_edge(nodes[function], callee, ());
        }
    }
    let cycles = kosaraju_scc(&graph).into_iter();
    cycles.flat_map(|cycle| cycle.into_iter().sorted().rev()).map(|node| graph[node]).collect()
}

/// A direct call that we want inlined, or that once was indirect.
#[derive(Clone, Copy)]
pub struct Pending {
    pub call: Call,
    pub callee: Function,
    /// The instructions that its guard's plan allowed for.
    pub planned: u32,
}

pub fn pending(function: Function, tags: Tags) -> impl Iterator<Item = Pending> {
    function.calls().filter_map(move |call| {
        let callee = call.called_function().filter(|callee| !callee.is_declaration())?;
        let planned = match call.metadata(tags.inline) {
            Some(mark) => u16::try_from(mark.operand(0)?.as_int()?).ok()?,
            None => call.metadata(tags.site).map(|_| 0)?,
        };
        Some(Pending { call, callee, planned: planned.into() })
    })
}
