//! `devirt-cleanup` and `devirt-sweep`: remove what our passes left for one another.

use super::Context;
use crate::analysis::site::Tags;
use crate::ir::Function;
use crate::rewrite::cleanup::{remove_assumes, remove_tags};

pub fn run(cx: &Context) -> bool {
    let tags = Tags::of(cx.module);
    let mut has_changed = false;
    for function in cx.module.functions() {
        has_changed |= remove_assumes(function, tags);
        if !cx.precedes_link() {
            remove_tags(function, tags);
        }
    }
    has_changed
}

/// Removes our assumes as soon as simplification has used them.
pub fn sweep(cx: &Context, function: Function) -> bool {
    let has_assumes =
        cx.module.symbol("llvm.assume").is_some_and(|assume| assume.uses().next().is_some());
    has_assumes && remove_assumes(function, Tags::of(cx.module))
}
