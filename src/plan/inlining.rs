//! What `devirt-inline` may spend, in code and in compile time.

use crate::analysis::detours::Detour;
use crate::analysis::inlining::Pending;

/// How often inlining may expose further calls. This also bounds the unrolling of wrappers.
pub const MAX_ROUNDS: usize = 3;
/// LLVM's inlining threshold at -O2, and what it charges for an instruction.
const THRESHOLD: u32 = 225;
const INSTRUCTION_COST: u32 = 5;
/// Inlining a callee of this size adds nothing, since the call goes.
const CALL_SIZE: u32 = 4;

/// In a longer loop, a few loads and stores more do not show.
const MAX_TAIL_SIZE: u32 = 60;
const MAX_HOISTED_SIZE: u32 = 600;
const MAX_POLISHED_SIZE: u32 = 300;

/// What is left of LLVM's pipeline.
#[derive(Clone, Copy, PartialEq)]
pub enum Afterwards {
    /// A compile still simplifies and vectorizes, but merges no guards and versions no loops.
    LoopPasses,
    Nothing,
}

/// Whether LLVM would inline a function of this size at an ordinary call.
pub fn is_small(size: u32) -> bool {
    size <= THRESHOLD / INSTRUCTION_COST
}

/// The instructions that inlining adds beyond the guard's plan.
pub fn unplanned_growth(call: Pending, callee_size: u32) -> u32 {
    callee_size.saturating_sub(call.planned + CALL_SIZE)
}

/// LLVM counts more than we do, and the callee may have gained guards of its own.
pub fn threshold(call: Pending) -> u32 {
    THRESHOLD + 2 * call.planned * INSTRUCTION_COST
}

/// Merging takes time for the whole function, so each guard pays for only so much of it.
pub fn merging_pays(function_size: u32, guards: usize, afterwards: Afterwards) -> bool {
    let size_per_guard = match afterwards {
        Afterwards::LoopPasses => 64,
        Afterwards::Nothing => 1000,
    };
    function_size as usize <= guards * size_per_guard
}

/// Taking fallbacks out of loops helps only with passes that take time for the whole function.
pub fn hoisting_pays(function_size: u32) -> bool {
    function_size <= MAX_HOISTED_SIZE
}

/// Small functions have most of what further passes gain, and large ones most of what they cost.
pub fn polishing_pays(function_size: u32) -> bool {
    function_size <= MAX_POLISHED_SIZE
}

/// Those whose tails are worth copying, and fit into `spare` instructions together.
pub fn affordable_detours(mut detours: Vec<Detour>, mut spare: u64) -> Vec<Detour> {
    detours.retain(|&Detour { tail_size, .. }| {
        let rest = spare.checked_sub(tail_size.into()).filter(|_| tail_size <= MAX_TAIL_SIZE);
        rest.inspect(|&rest| spare = rest).is_some()
    });
    detours
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compile_merges_only_dense_guards() {
        assert!(merging_pays(500, 1, Afterwards::Nothing));
        assert!(!merging_pays(500, 1, Afterwards::LoopPasses));
        assert!(merging_pays(500, 8, Afterwards::LoopPasses));
    }
}
