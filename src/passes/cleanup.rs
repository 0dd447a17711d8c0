//! `devirt-cleanup` and `devirt-sweep`: remove what our passes left for one another.

use super::Context;
use crate::analysis::site::Tags;
use crate::ir::{Function, Intrinsic};
use crate::rewrite::cleanup::{remove_assumes, remove_tags};

pub fn run(cx: &Context) -> bool {
    if !cx.precedes_link() {
        let tags = Tags::of(cx.module);
        cx.module.functions().for_each(|function| remove_tags(function, tags));
    }
    let assume = cx.module.declared_intrinsic(Intrinsic::Assume);
    remove_assumes(assume.into_iter().flat_map(Function::callers))
}

/// Removes our assumes as soon as simplification has used them.
pub fn sweep(cx: &Context, function: Function) -> bool {
    let Some(assume) = cx.module.declared_intrinsic(Intrinsic::Assume) else { return false };
    let assumes = || function.calls().filter(|call| call.called_function() == Some(assume));
    assume.uses().next().is_some() && remove_assumes(assumes())
}
