//! `devirt-inline`: inlines the calls that our passes made direct, and those that this exposes.

use itertools::Itertools;

use super::{Context, Stage};
use crate::analysis::inlining::{callees_first, requesters};
use crate::analysis::site::Tags;
use crate::plan::budget;
use crate::plan::inlining::Afterwards;
use crate::rewrite::inline::Inliner;

pub fn run(cx: &Context) -> bool {
    // A function that has grown by its targets may be too large for the link's inliner.
    if cx.defers_to_link() {
        return false;
    }
    let tags = Tags::of(cx.module);
    let afterwards =
        if cx.stage == Stage::Link { Afterwards::Nothing } else { Afterwards::LoopPasses };
    // Small functions are the likely callees, and get the first of what is spare.
    let requesters = requesters(cx.module, tags)
        .filter(|it| it.function.is_optimizable() && !it.function.is_optimized_for_size())
        .sorted_by_key(|requester| requester.size)
        .collect_vec();
    if requesters.is_empty() {
        return false;
    }
    let size = requesters.iter().map(|requester| u64::from(requester.size)).sum();
    let spare = budget::allowance(size, cx.settings.limits.growth);
    let mut inliner = Inliner::new(cx.analyses, tags, afterwards, spare);
    // A callee must be complete before it is copied, since the copy of a request may lose its mark.
    callees_first(&requesters).into_iter().for_each(|function| inliner.finish(function));
    true
}
