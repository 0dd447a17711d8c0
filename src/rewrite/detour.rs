//! Takes the fallbacks out of a loop.
//!
//! ```text
//!                                  again:
//! loop {                             loop {
//!   if (guard) inlined                 if (!guard) break
//!   else       fallback()     =>       inlined; tail
//!   tail                             }
//! }                                  fallback(); tail; goto again
//! ```
//!
//! A call may write anything that has escaped, so even one that never runs keeps the loop's
//! variables in memory. Afterwards the inner loop has no call. Every run takes the same steps as
//! before, some of them in a copy.

use itertools::Itertools;

use crate::analysis::detours::Detour;
use crate::ir::{Block, Inst};

pub fn apply(detour: &Detour) {
    let originals = detour.tail.iter().copied().collect_vec();
    let pairs = Block::copy_all(&originals).into_iter().zip(originals).collect_vec();
    for &(copy, original) in &pairs {
        connect(detour, original, copy);
    }
    let twins =
        pairs.iter().flat_map(|(copy, original)| copy.instructions().zip(original.instructions()));
    for (copy, original) in twins.collect_vec() {
        forget_loop(copy);
        original.merge_with_copy(copy);
    }
    let others = detour.header.predecessors().filter(|from| !detour.latches.contains(from));
    detour.header.gather_edges_from(&others.unique().collect_vec());
}

/// Gives the copy the edges from fallbacks, and its share of the edges that leave the tail.
fn connect(Detour { fallbacks, tail, .. }: &Detour, original: Block, copy: Block) {
    for from in original.predecessors().filter(|from| !tail.contains(from)).collect_vec() {
        if fallbacks.contains(&from) {
            original.forget_edge_from(from);
            from.replace_successor(original, copy);
        } else {
            copy.forget_edge_from(from);
        }
    }
    for to in original.successors().filter(|to| !tail.contains(to)) {
        to.add_edge_like(original, copy);
    }
}

/// These say something of one round of the loop, which the copy is no longer in.
fn forget_loop(inst: Inst) {
    let module = inst.function().module();
    for name in ["alias.scope", "noalias", "llvm.access.group", "llvm.loop"] {
        inst.set_metadata(module.metadata_kind(name), None);
    }
}
