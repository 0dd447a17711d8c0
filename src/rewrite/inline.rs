//! Inlines the calls that guards made direct, and tidies their functions.
//!
//! Guards go in after LLVM's inliner has run. Constructors are then inlined and sizes final, and
//! a function that gains guards cannot lose its own place in a caller. LLVM does not run the
//! inliner again, so this does its job for these calls alone.

use itertools::Itertools;

use crate::analysis::body::Body;
use crate::analysis::site::{Site, Tags};
use crate::ir::{Analyses, Call, Function};

const SIMPLIFY: &str = "sroa,early-cse,jump-threading";
/// Value numbering carries a guard's vptr to the other calls on its object, and jump threading
/// then merges their guards into the first. It takes as long as all the rest, so it runs only
/// where an object has several calls.
const MERGE_GUARDS: &str = "gvn,jump-threading,instcombine,simplifycfg";
/// Gives a loop whose receiver never changes a copy without the guard.
const VERSION_LOOPS: &str = "instcombine,loop-mssa(licm,simple-loop-unswitch<nontrivial>),simplifycfg,gvn";
const VECTORIZE: &str = "instcombine,simplifycfg,loop(indvars),loop-vectorize";
const TIDY: &str = "instcombine,simplifycfg";
/// How often inlining may expose further calls. This also bounds the unrolling of wrappers.
const MAX_ROUNDS: usize = 3;
/// LLVM's threshold at -O2, for a call that became direct by itself.
const DEFAULT_THRESHOLD: i32 = 225;
/// What later rounds may add to a function, in instructions.
const MAX_LATER_GROWTH: u32 = 200;

/// What is left of LLVM's pipeline.
#[derive(Clone, Copy, PartialEq)]
pub enum Afterwards {
    LoopPasses,
    Nothing,
}

/// The direct calls that we made or that once were indirect, with their thresholds.
pub fn pending(function: Function, tags: Tags) -> Vec<(Call, i32)> {
    let threshold = |call: Call| match call.metadata(tags.inline) {
        Some(mark) => mark.operand(0)?.as_int()?.try_into().ok(),
        None => call.metadata(tags.site).map(|_| DEFAULT_THRESHOLD),
    };
    let direct = function
        .calls()
        .filter(|call| call.called_function().is_some_and(|callee| !callee.is_declaration()));
    direct.filter_map(|call| Some((call, threshold(call)?))).collect()
}

/// Keeps LLVM's inliner off a callee that a virtual call would have let an interposer replace.
pub fn protect_if_preemptible(call: Call) {
    if call.called_function().is_some_and(|callee| callee.is_preemptible()) {
        call.add_attribute("noinline");
    }
}

/// Whether the function has a guard, or a call that we want inlined.
pub fn is_waiting(function: Function, tags: Tags) -> bool {
    let is_marked = |call: Call| call.metadata(tags.settled).is_some() || call.metadata(tags.inline).is_some();
    function.calls().any(is_marked)
}

pub fn inline_and_simplify(function: Function, analyses: Analyses, afterwards: Afterwards) {
    let (tags, run) = (Tags::of(function.module()), |pipeline| analyses.run_pipeline(pipeline, function));
    let mut size_limit = u32::MAX;
    for round in 0..MAX_ROUNDS {
        let has_inlined = inline_round(function, analyses, tags, size_limit);
        if !has_inlined && round > 0 {
            break;
        }
        run(SIMPLIFY);
        if has_inlined && !Site::with_fallbacks_in(function).iter().map(Site::subject).all_unique() {
            run(MERGE_GUARDS);
        }
        size_limit = size_limit.min(Body::of(function).size + MAX_LATER_GROWTH);
    }

    let is_invariant = |site: &Site| analyses.innermost_loop(site.call.block()).is_some_and(|cycle| cycle.is_invariant(site.subject()));
    let is_guarded = |site: &&Site| site.call.is_indirect() && site.call.metadata(tags.settled).is_some();
    if Site::with_fallbacks_in(function).iter().filter(is_guarded).any(is_invariant) {
        run(VERSION_LOOPS);
        if afterwards == Afterwards::Nothing {
            run(VECTORIZE);
        }
    }
    if afterwards == Afterwards::Nothing {
        run(TIDY);
    }
}

/// Inlines while the function stays within `size_limit`, and returns whether it did.
fn inline_round(function: Function, analyses: Analyses, tags: Tags, size_limit: u32) -> bool {
    let calls = pending(function, tags);
    if calls.is_empty() {
        return false;
    }
    let (mut size, mut has_inlined) = (Body::of(function).size, false);
    // From the end, so that splitting a block never moves much of it.
    for (call, threshold) in calls.into_iter().rev() {
        [tags.inline, tags.site].into_iter().for_each(|tag| call.set_metadata(tag, None));
        let callee = call.called_function().filter(|&callee| callee != function && callee.has_trusted_body());
        let Some(grown) = callee.map(|callee| size + Body::of(callee).size) else { continue };
        if grown <= size_limit && analyses.inline_cost_is_within(call, threshold) && analyses.inline(call) {
            (size, has_inlined) = (grown, true);
            analyses.invalidate(function);
        }
    }
    has_inlined
}
