//! LLVM's function analyses, and the utilities that need them.

use std::ffi::c_void;

use itertools::Itertools;

use super::bridge::{self, Bundle};
use super::{Block, Call, Function, Inst, LLVM_MAJOR, Value};

handle!(
    /// The host's cache of function analyses. Call `invalidate` after changing a function.
    Analyses(c_void)
);
handle!(Loop(c_void));

impl Analyses {
    pub fn invalidate(self, function: Function) {
        bridge::devirt_invalidate(self, function);
    }

    /// Erases a local function that nothing refers to. The handle is then gone.
    pub fn erase_if_unused(self, function: Function) {
        if function.is_local() && function.uses().next().is_none() {
            Function::forget_current();
            bridge::devirt_erase_function(self, function);
        }
    }

    /// Whether `earlier` is available whenever `later` runs.
    pub fn dominates(self, earlier: Value, later: Inst) -> bool {
        // Clang puts an assume just before its call, and then no dominator tree is needed.
        const NEARBY: usize = 32;
        earlier
            .as_inst()
            .is_none_or(|earlier| later.backward().skip(1).take(NEARBY).any(|inst| inst == earlier))
            || bridge::devirt_dominates(self, earlier, later)
    }

    pub fn is_reachable(self, block: Block) -> bool {
        bridge::devirt_is_reachable(self, block)
    }

    /// Whether `writer` may change `size` bytes at `address`. A `reader` adds its type-based
    /// alias tag. Its alias scopes would hold only within one round of a loop.
    pub fn may_clobber(
        self,
        writer: Inst,
        address: Value,
        size: u64,
        reader: Option<Inst>,
    ) -> bool {
        assert!(address.ty().is_pointer());
        bridge::devirt_may_clobber(self, writer, address, size, reader)
    }

    /// How often the block runs for each call of its function.
    pub fn frequency(self, block: Block) -> f64 {
        bridge::devirt_block_frequency(self, block)
    }

    pub fn innermost_loop(self, block: Block) -> Option<Loop> {
        bridge::devirt_loop_of(self, block)
    }

    pub fn loop_depth(self, block: Block) -> u32 {
        bridge::devirt_loop_depth(self, block)
    }

    /// Whether the callee is the C library function of its name, given `-fno-builtin`.
    pub fn is_library_call(self, call: Call) -> bool {
        bridge::devirt_is_library_call(self, call)
    }

    /// Whether LLVM finds inlining legal, at a cost below `threshold`.
    pub fn inline_cost_is_within(self, call: Call, threshold: u32) -> bool {
        call.called_function().is_some_and(|callee| call.fits(callee) && !callee.is_declaration())
            && bridge::devirt_inline_cost_is_within(self, call, threshold as i32)
    }

    /// Inlines a direct call. On success the handle is gone.
    pub fn inline(self, call: Call) -> bool {
        bridge::devirt_inline(self, call)
    }

    /// The function's assumes, as far as LLVM's passes have kept track of them.
    pub fn assumes(self, function: Function) -> impl Iterator<Item = Call> {
        let listed = 0..bridge::devirt_assume_count(self, function);
        listed.filter_map(move |index| bridge::devirt_assume_at(self, function, index)).unique()
    }

    /// Adds `assume(true)` with a bundle for each (tag, pointer, amount).
    pub fn assume(
        self,
        before: Inst,
        facts: impl Iterator<Item = (&'static str, Value, Option<Value>)>,
    ) -> Call {
        let bundles: Vec<_> = facts
            .map(|(tag, pointer, amount)| Bundle { tag: tag.into(), pointer, amount })
            .collect();
        // SAFETY: the pointer and length describe `bundles`.
        unsafe { bridge::devirt_assume(self, before, bundles.as_ptr(), bundles.len()) }
    }

    /// Runs a pipeline of LLVM's function passes, written as for `opt -passes`.
    pub fn run_pipeline(self, pipeline: &str, function: Function) {
        // From LLVM 18, a textual instcombine aborts unless it reaches a fixed point at once.
        let combine =
            if LLVM_MAJOR >= 18 { "instcombine<no-verify-fixpoint>" } else { "instcombine" };
        let pipeline = pipeline.replace("instcombine", combine);
        let parsed = bridge::devirt_run_pipeline(self, (*pipeline).into(), function);
        assert!(parsed, "LLVM does not know the pipeline {pipeline}");
    }
}

impl Loop {
    pub fn header(self) -> Block {
        bridge::devirt_loop_header(self)
    }

    pub fn contains(self, block: Block) -> bool {
        bridge::devirt_loop_contains(self, block)
    }

    /// Whether `value` is computed outside the loop.
    pub fn is_invariant(self, value: Value) -> bool {
        value.as_inst().is_none_or(|inst| !self.contains(inst.block()))
    }
}
