//! `devirt-inline`: inlines the calls that our passes made direct, and those that this exposes.

use itertools::Itertools;

use super::{Context, Stage};
use crate::analysis::body::{self, Body};
use crate::analysis::site::Tags;
use crate::ir::Function;
use crate::plan::budget;
use crate::rewrite::inline::{Afterwards, Inliner, is_waiting};

pub fn run(cx: &Context) -> bool {
    let tags = Tags::of(cx.module);
    let afterwards =
        if cx.stage == Stage::Link { Afterwards::Nothing } else { Afterwards::LoopPasses };
    let is_due = |&function: &Function| {
        is_waiting(function, tags) && function.is_optimizable() && !function.is_optimized_for_size()
    };
    // Small functions are the likely callees, and should be complete before they are copied.
    let functions = cx
        .module
        .functions()
        .filter(is_due)
        .sorted_by_cached_key(|&function| Body::of(function).size)
        .collect_vec();
    if functions.is_empty() {
        return false;
    }
    let spare = budget::for_follow_up(body::module_size(cx.module), cx.settings.limits.growth);
    let mut inliner = Inliner { analyses: cx.analyses, tags, afterwards, spare };
    functions.into_iter().for_each(|function| inliner.finish(function));
    true
}
