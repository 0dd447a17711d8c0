//! Estimates how often each block runs for one call of its function.
//!
//! LLVM's block frequencies would take a third of `devirt-guard`'s time, and the heat model damps
//! their detail away. This keeps what survives: loop depth, branch weights, an even split at other
//! branches, and nothing for paths that throw.

use indexmap::IndexMap;
use itertools::Itertools;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{DfsPostOrder, EdgeRef, Walker};
use rustc_hash::FxBuildHasher;

use crate::ir::{Analyses, Block, Function, Kind};

/// The rounds of a loop, as LLVM assumes them.
const LOOP_ROUNDS: f64 = 32.0;
const MAX_LOOP_DEPTH: u32 = 8;

/// The blocks that can run without an exception, entry first.
pub type Frequencies = IndexMap<Block, f64, FxBuildHasher>;

pub fn estimate(function: Function, analyses: Analyses) -> Frequencies {
    let (mut blocks, graph) = normal_paths(function);
    if blocks.len() == 1 {
        return blocks;
    }
    let postorder = DfsPostOrder::new(&graph, NodeIndex::new(0)).iter(&graph).collect_vec();
    let mut facts = vec![Facts::default(); blocks.len()];
    let mut has_loop = false;
    for &node in &postorder {
        let successors = || graph.neighbors(node).map(|next| facts[next.index()]);
        let is_doomed = match successors().next() {
            Some(_) => successors().all(|next| next.is_doomed),
            None => graph[node].terminator().kind() == Kind::Unreachable,
        };
        has_loop |= successors().any(|next| !next.is_pending);
        facts[node.index()] = Facts { is_doomed, is_pending: true, depth: 0 };
    }
    if has_loop {
        for (facts, &block) in facts.iter_mut().zip(blocks.keys()) {
            facts.depth = analyses.loop_depth(block).min(MAX_LOOP_DEPTH);
        }
        // Kept for every function at once, LLVM's analyses would be as large as the module.
        analyses.invalidate(function);
    }

    for node in postorder.into_iter().rev() {
        facts[node.index()].is_pending = false;
        let (here, chance) = (facts[node.index()], blocks[node.index()].min(1.0));
        let onward = graph.edges(node).map(|edge| (edge, facts[edge.target().index()]));
        let onward = onward.filter(|(_, next)| next.is_pending && next.is_doomed == here.is_doomed);
        // A loop ends sooner or later, so its exits take nothing from its body.
        let is_exit = |next: Facts| next.depth < here.depth;
        let staying = onward.clone().filter(|&(_, next)| !is_exit(next));
        let total: f64 = staying.map(|(edge, _)| edge.weight()).sum();
        for (edge, next) in onward {
            let share = if is_exit(next) { 1.0 } else { edge.weight() / total };
            // Most tests in front of a loop only check its input, and pass.
            let is_entry = next.depth > here.depth;
            let flowing = if is_entry { (chance * share).sqrt() } else { chance * share };
            blocks[edge.target().index()] += flowing;
        }
        blocks[node.index()] = chance * LOOP_ROUNDS.powi(here.depth as i32);
    }
    blocks
}

#[derive(Clone, Copy, Default)]
struct Facts {
    /// Whether every path from here ends in `unreachable`.
    is_doomed: bool,
    /// Whether the block comes later than the current one. An edge to any other closes a loop.
    is_pending: bool,
    depth: u32,
}

/// The blocks, of which only the entry has a frequency yet, and their weighted edges.
fn normal_paths(function: Function) -> (Frequencies, DiGraph<Block, f64>) {
    let mut blocks = Frequencies::from_iter(function.blocks().next().map(|entry| (entry, 1.0)));
    let mut edges = Vec::new();
    let mut graph = DiGraph::new();
    while let Some((&block, _)) = blocks.get_index(graph.node_count()) {
        let from = graph.add_node(block);
        let mut weights = block.branch_weights().into_iter();
        for successor in block.normal_successors() {
            let entry = blocks.entry(successor);
            let weight = weights.next().map_or(1.0, |weight| f64::from(weight.max(1)));
            edges.push((from, NodeIndex::new(entry.index()), weight));
            entry.or_default();
        }
    }
    for (from, to, weight) in edges {
        graph.add_edge(from, to, weight);
    }
    (blocks, graph)
}
