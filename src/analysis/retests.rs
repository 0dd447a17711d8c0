//! Tells where one test of an object could also serve its next call, or the next round of a loop.
//!
//! That takes a path between the two without another call, which might change the vptr. LLVM's
//! passes do the work and decide what is legal. This only spares them the functions that have no
//! such path, which are most.

use itertools::{Itertools, chain};
use rustc_hash::FxHashSet;

use super::site::Site;
use crate::ir::{Block, Function, Inst, Kind, Loop, Value};

/// The blocks that are searched behind one guard, and the instructions of each.
const MAX_BLOCKS: usize = 32;
const MAX_LENGTH: usize = 256;
/// The users of one value that are searched for guards. Many calls may share a vptr.
const MAX_USERS: usize = 64;

/// How many guards lead to another read of the vptr that they compare.
pub fn mergeable_guards(function: Function) -> usize {
    let guards_on = |vptr: Value| {
        let object = vptr.loaded_from()?;
        let is_reread = |inst: Inst| inst.value() != vptr && inst.loaded_from() == Some(object);
        Some(arms(vptr).filter(|&arm| leads_to(arm, is_reread)).count())
    };
    let slots = Site::fallbacks_in(function).into_iter().filter_map(|site| site.slot());
    slots.map(|slot| slot.table).unique().filter_map(guards_on).sum()
}

/// Whether a copy of `cycle` could do without the guards in front of `fallback`.
pub fn can_leave(fallback: &Site, cycle: Loop) -> bool {
    let callee = fallback.call.callee();
    let table = fallback.slot().map_or(callee, |slot| slot.table);
    let comes_round = |arm| leads_to(arm, |inst| inst.value() == table);
    fallback.call.is_indirect()
        && cycle.is_invariant(fallback.subject())
        && (cycle.is_invariant(table) || chain(arms(table), arms(callee)).any(comes_round))
}

/// Where control goes when `tested` equals what a guard expects.
fn arms(tested: Value) -> impl Iterator<Item = Block> {
    let compares = tested.users().take(MAX_USERS).filter(|user| user.kind() == Kind::Compare);
    let branches = compares.flat_map(Value::users).filter_map(Value::as_inst);
    branches.filter(|it| it.is_branch()).filter_map(|it| it.block().successors().next())
}

/// Whether some path gets to a goal before it makes a call that may write.
fn leads_to(start: Block, is_goal: impl Fn(Inst) -> bool) -> bool {
    let is_obstacle =
        |inst: Inst| inst.as_call().is_some_and(|it| it.intrinsic().is_none() && it.may_write());
    let (mut pending, mut seen) = (vec![start], FxHashSet::default());
    while let Some(block) = pending.pop().filter(|_| seen.len() <= MAX_BLOCKS) {
        match block.instructions().take(MAX_LENGTH).find(|&inst| is_goal(inst) || is_obstacle(inst))
        {
            Some(inst) if is_goal(inst) => return true,
            Some(_) => {}
            None => pending.extend(block.normal_successors().filter(|&next| seen.insert(next))),
        }
    }
    false
}
