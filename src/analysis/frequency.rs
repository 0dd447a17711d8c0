//! Estimates how often each block runs for one call of its function.
//!
//! LLVM's block frequencies and loop analysis would take much of `devirt-guard`'s time, and the heat
//! model damps their detail away. This keeps what survives: loop depth, branch weights, an even
//! split at other branches, and nothing for paths that throw.

use indexmap::IndexMap;
use itertools::Itertools;
use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{DfsPostOrder, EdgeRef, Walker};
use rustc_hash::FxBuildHasher;

use crate::ir::{Block, Function, Kind};

/// The rounds of a loop, as LLVM assumes them.
const LOOP_ROUNDS: f64 = 32.0;
const MAX_LOOP_DEPTH: u32 = 8;

/// The blocks that can run without an exception, entry first.
pub type Frequencies = IndexMap<Block, f64, FxBuildHasher>;

pub fn estimate(function: Function) -> Frequencies {
    if let Ok(only) = function.blocks().exactly_one() {
        return Frequencies::from_iter([(only, 1.0)]);
    }
    let (mut blocks, graph) = normal_paths(function);
    let postorder = DfsPostOrder::new(&graph, NodeIndex::new(0)).iter(&graph).collect_vec();
    let mut facts = vec![Facts::default(); blocks.len()];
    for (rank, &node) in (1..).zip(&postorder) {
        let is_doomed = match graph.neighbors(node).next() {
            Some(_) => graph.neighbors(node).all(|next| facts[next.index()].is_doomed),
            None => graph[node].terminator().kind() == Kind::Unreachable,
        };
        facts[node.index()] = Facts { is_doomed, rank, ..Facts::default() };
    }
    postorder.iter().rev().for_each(|&header| deepen_loop(header, &graph, &mut facts));

    for node in postorder.into_iter().rev() {
        let (here, chance) = (facts[node.index()], blocks[node.index()].min(1.0));
        let onward = graph.edges(node).map(|edge| (edge, facts[edge.target().index()]));
        let onward =
            onward.filter(|(_, next)| next.rank < here.rank && next.is_doomed == here.is_doomed);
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
    /// Its place in postorder. An edge to a block that is not lower closes a loop.
    rank: u32,
    depth: u32,
    /// The rank of its innermost loop's header.
    header: u32,
}

/// Counts one more loop around the blocks that lead back to `header`. No block is counted more
/// than `MAX_LOOP_DEPTH` times, which keeps the whole linear.
fn deepen_loop(header: NodeIndex, graph: &DiGraph<Block, f64>, facts: &mut [Facts]) {
    let rank = facts[header.index()].rank;
    let predecessors = |node| graph.neighbors_directed(node, Incoming);
    let mut pending =
        predecessors(header).filter(|it| facts[it.index()].rank <= rank).collect_vec();
    while let Some(node) = pending.pop() {
        let facts = &mut facts[node.index()];
        if facts.rank <= rank && facts.header != rank && facts.depth < MAX_LOOP_DEPTH {
            (facts.header, facts.depth) = (rank, facts.depth + 1);
            pending.extend(predecessors(node));
        }
    }
}

/// The blocks, of which only the entry has a frequency yet, and their weighted edges.
fn normal_paths(function: Function) -> (Frequencies, DiGraph<Block, f64>) {
    // The host's heap is in pieces by now, and growing a vector there takes longer than filling it.
    let count = function.blocks().count();
    let mut blocks = Frequencies::with_capacity_and_hasher(count, FxBuildHasher);
    let mut graph = DiGraph::with_capacity(count, 2 * count);
    let entry = function.first_instruction().block();
    blocks.insert(entry, 1.0);
    let mut from = graph.add_node(entry);
    while let Some(&block) = graph.node_weight(from) {
        let mut weights = block.branch_weights().into_iter();
        for successor in block.normal_successors() {
            let known = blocks.entry(successor);
            let to = NodeIndex::new(known.index());
            known.or_insert_with(|| {
                graph.add_node(successor);
                0.0
            });
            graph.add_edge(from, to, weights.next().map_or(1.0, |weight| f64::from(weight.max(1))));
        }
        from = NodeIndex::new(from.index() + 1);
    }
    (blocks, graph)
}
