//! `devirt-inline`: inlines the calls that `devirt-guard` made direct, and those that this exposes.

use itertools::Itertools;

use super::Context;
use crate::analysis::body::Body;
use crate::analysis::site::Tags;
use crate::rewrite::inline::{inline_pending, pending};

pub fn run(cx: &Context) -> bool {
    let tags = Tags::of(cx.module);
    let is_waiting = |function: &crate::ir::Function| {
        function.is_optimizable()
            && pending(*function, tags).iter().any(|(call, _)| call.metadata(tags.inline).is_some())
    };
    // Small functions are the likely callees, and should be complete before they are copied.
    let functions = cx
        .module
        .functions()
        .filter(is_waiting)
        .sorted_by_cached_key(|&function| Body::of(function).size);
    functions.filter(|&function| inline_pending(function, cx.analyses, tags)).count() > 0
}
