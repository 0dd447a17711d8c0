//! Finds the loops that would make no call but for the fallbacks of their guards.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::body::Body;
use super::site::Site;
use crate::ir::{Analyses, Block, Inst, Kind, Loop};

pub type Blocks = IndexSet<Block, FxBuildHasher>;

/// The part of a loop that a missed guard leads through.
pub struct Detour {
    pub header: Block,
    /// Where the loop goes round without a fallback.
    pub latches: Blocks,
    pub fallbacks: Blocks,
    /// The other blocks between a fallback and the next round.
    pub tail: Blocks,
    pub tail_size: u32,
}

impl Detour {
    /// `fallbacks` are those of one function. No two of the detours share a block.
    pub fn all(fallbacks: &[Site], analyses: Analyses) -> Vec<Detour> {
        let mut loops = IndexMap::<Loop, Blocks, FxBuildHasher>::default();
        for block in fallbacks.iter().map(|site| site.call.block()) {
            if let Some(cycle) = analyses.innermost_loop(block) {
                loops.entry(cycle).or_default().insert(block);
            }
        }
        loops.into_iter().filter_map(|(cycle, fallbacks)| Detour::of(cycle, fallbacks)).collect()
    }

    fn of(cycle: Loop, fallbacks: Blocks) -> Option<Detour> {
        let header = cycle.header();
        let is_rest = |block: Block| cycle.contains(block) && !fallbacks.contains(&block);
        let fast = reached_from([header], is_rest);
        let tail = reached_from(fallbacks.iter().copied(), |it| is_rest(it) && it != header);
        let mut redirected =
            header.predecessors().chain(fallbacks.iter().copied()).map(Block::terminator);
        let is_possible = fast.contains(&header)
            && fast.union(&tail).all(|&block| is_plain(block))
            && redirected.all(|it| it.is_branch() || it.is_invoke());
        is_possible.then(|| Detour {
            header,
            latches: header.predecessors().filter(|from| fast.contains(from)).collect(),
            tail_size: Body::of_part(tail.iter().copied()).size,
            fallbacks,
            tail,
        })
    }
}

/// The blocks that paths of one step or more reach, while they stay `within` some set.
fn reached_from(starts: impl IntoIterator<Item = Block>, within: impl Fn(Block) -> bool) -> Blocks {
    let (mut reached, mut pending) = (Blocks::default(), Vec::from_iter(starts));
    while let Some(block) = pending.pop() {
        pending.extend(block.successors().filter(|&next| within(next) && reached.insert(next)));
    }
    reached
}

/// Whether it calls no function, and may be copied.
fn is_plain(block: Block) -> bool {
    let is_plain = |inst: Inst| {
        // No phi may merge a token, or a stack slot that has lifetime markers.
        !inst.ty().is_token()
            && inst.kind() != Kind::Alloca
            && inst.as_call().is_none_or(|call| call.intrinsic().is_some() && call.can_be_copied())
    };
    block.terminator().is_branch() && block.instructions().all(is_plain)
}
