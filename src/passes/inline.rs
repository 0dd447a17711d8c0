//! `devirt-inline`: inlines the calls that our passes made direct, and those that this exposes.

use itertools::Itertools;

use super::{Context, Stage};
use crate::analysis::body::Body;
use crate::analysis::inlining::requesters;
use crate::analysis::site::Tags;
use crate::plan::budget;
use crate::plan::inlining::Afterwards;
use crate::rewrite::inline::Inliner;

pub fn run(cx: &Context) -> bool {
    let tags = Tags::of(cx.module);
    let afterwards =
        if cx.stage == Stage::Link { Afterwards::Nothing } else { Afterwards::LoopPasses };
    // Small functions are the likely callees, and should be complete before they are copied.
    let functions = requesters(cx.module, tags)
        .filter(|function| function.is_optimizable() && !function.is_optimized_for_size())
        .map(|function| (function, Body::of(function).size))
        .sorted_by_key(|&(_, size)| size)
        .collect_vec();
    if functions.is_empty() {
        return false;
    }
    let size = functions.iter().map(|&(_, size)| u64::from(size)).sum();
    let spare = budget::allowance(size, cx.settings.limits.growth);
    let mut inliner = Inliner::new(cx.analyses, tags, afterwards, spare);
    functions.into_iter().for_each(|(function, _)| inliner.finish(function));
    true
}
