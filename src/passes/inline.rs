//! `devirt-inline`: inlines the calls that our passes made direct, and those that this exposes.

use itertools::Itertools;

use super::{Context, Stage};
use crate::analysis::body::Body;
use crate::analysis::inlining::{callees_first, requesters};
use crate::analysis::site::Tags;
use crate::plan::budget;
use crate::plan::inlining::Afterwards;
use crate::rewrite::inline::Inliner;

pub fn run(cx: &Context) -> bool {
    let tags = Tags::of(cx.module);
    let afterwards =
        if cx.stage == Stage::Link { Afterwards::Nothing } else { Afterwards::LoopPasses };
    let (functions, sizes): (Vec<_>, Vec<_>) = requesters(cx.module, tags)
        .filter(|function| function.is_optimizable() && !function.is_optimized_for_size())
        .map(|function| (function, u64::from(Body::of(function).size)))
        // Small functions are the likely callees, and get the first of what is spare.
        .sorted_by_key(|&(_, size)| size)
        .unzip();
    if functions.is_empty() {
        return false;
    }
    let spare = budget::allowance(sizes.iter().sum(), cx.settings.limits.growth);
    let mut inliner = Inliner::new(cx.analyses, tags, afterwards, spare);
    // A callee must be complete before it is copied, since the copy of a request may lose its mark.
    callees_first(&functions, tags).into_iter().for_each(|function| inliner.finish(function));
    true
}
