//! `devirt-cleanup` and `devirt-sweep`: remove what our passes left for one another, and the type
//! tests that would harm a link.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Context, Stage};
use crate::analysis::declared::KEPT_TYPES;
use crate::analysis::site::Tags;
use crate::analysis::type_tests::{self, TypeTests};
use crate::ir::{Call, Function, Intrinsic, Module};
use crate::rewrite::cleanup::{remove_assumes, remove_tags};
use crate::rewrite::type_tests::drop_assume;

pub fn run(cx: &Context) -> bool {
    let tags = Tags::of(cx.module);
    // Tags change no machine code, and finding them takes a sweep over the module.
    if cx.stage == Stage::Named {
        cx.module.functions().for_each(|function| remove_tags(function, tags));
    }
    cx.module.set_named_metadata(KEPT_TYPES, []);
    let has_dropped = cx.precedes_link() && drop_merged_tests(cx);
    remove_assumes(assumes(cx.module), tags.assume) || has_dropped
}

fn assumes(module: Module) -> impl Iterator<Item = Call> {
    module.declared_intrinsic(Intrinsic::Assume).into_iter().flat_map(Function::callers)
}

/// LLVM takes a merged type test in the bitcode for a check that must run. It then merges all
/// vtables of the type, and makes the test false if there are none. Only a full-LTO link lets
/// `devirt-wpd` see the test first, so it stays only there, and only for the sake of a call.
fn drop_merged_tests(cx: &Context) -> bool {
    let merged = assumes(cx.module).filter(|&assume| type_tests::is_merged(assume)).collect_vec();
    let mut needed = FxHashSet::default();
    if cx.module.is_for_full_lto() {
        for function in merged.iter().map(|assume| assume.function()).unique() {
            let tests = TypeTests::of(function, cx.analyses);
            let calls = function.calls().filter(|call| call.is_indirect());
            needed.extend(calls.flat_map(|call| tests.assumes_for(call)));
        }
    }
    let spent = merged.into_iter().filter(|assume| !needed.contains(assume)).collect_vec();
    spent.iter().for_each(|&assume| drop_assume(assume));
    !spent.is_empty()
}

/// Removes our assumes as soon as simplification has used them.
pub fn sweep(cx: &Context, function: Function) -> bool {
    let mut assumes = cx.analyses.assumes(function).peekable();
    assumes.peek().is_some() && remove_assumes(assumes, Tags::of(cx.module).assume)
}
