//! `devirt-cleanup` and `devirt-sweep`: remove what our passes left for one another.

use super::{Context, Stage};
use crate::analysis::declared::KEPT_TYPES;
use crate::analysis::site::Tags;
use crate::ir::{Function, Intrinsic};
use crate::rewrite::cleanup::{remove_assumes, remove_tags};

pub fn run(cx: &Context) -> bool {
    let tags = Tags::of(cx.module);
    // Tags change no machine code, and finding them takes a sweep over the module.
    if cx.stage == Stage::Named {
        cx.module.functions().for_each(|function| remove_tags(function, tags));
    }
    cx.module.set_named_metadata(KEPT_TYPES, []);
    let assume = cx.module.declared_intrinsic(Intrinsic::Assume);
    remove_assumes(assume.into_iter().flat_map(Function::callers), tags.assume)
}

/// Removes our assumes as soon as simplification has used them.
pub fn sweep(cx: &Context, function: Function) -> bool {
    let mut assumes = cx.analyses.assumes(function).peekable();
    assumes.peek().is_some() && remove_assumes(assumes, Tags::of(cx.module).assume)
}
