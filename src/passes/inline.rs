//! `devirt-inline`: inlines the calls that our passes made direct, and those that this exposes.

use itertools::Itertools;

use super::{Context, Stage};
use crate::analysis::body::Body;
use crate::analysis::site::Tags;
use crate::ir::Function;
use crate::rewrite::inline::{Afterwards, inline_pending, pending};

pub fn run(cx: &Context) -> bool {
    let tags = Tags::of(cx.module);
    let afterwards =
        if cx.stage == Stage::Link { Afterwards::Nothing } else { Afterwards::LoopPasses };
    let is_waiting = |&function: &Function| {
        let is_marked = || {
            pending(function, tags).iter().any(|(call, _)| {
                crate::plan::guard::knob("ALL", 0.0) > 0.0 || call.metadata(tags.inline).is_some()
            })
        };
        function.is_optimizable() && !function.is_optimized_for_size() && is_marked()
    };
    // Small functions are the likely callees, and should be complete before they are copied.
    let functions = cx
        .module
        .functions()
        .filter(is_waiting)
        .sorted_by_cached_key(|&function| Body::of(function).size);
    functions.filter(|&function| inline_pending(function, cx.analyses, afterwards)).count() > 0
}
