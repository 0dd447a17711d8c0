//! Inlines the calls that guards made direct, and tidies their functions.
//!
//! Guards go in after LLVM's inliner has run. Constructors are then inlined and sizes final, and
//! a function that gains guards cannot lose its own place in a caller. LLVM does not run the
//! inliner again, so this does its job for these calls alone.

use crate::analysis::body::Body;
use crate::analysis::site::{Dispatch, Site, Tags};
use crate::ir::{Analyses, Call, Function};
use crate::plan::guard::knob;

/// Value numbering carries a guard's vptr into the inlined body, and jump threading then merges
/// later guards on the same object into the first.
const SIMPLIFY: &str =
    "sroa,early-cse,simplifycfg,instcombine,gvn,jump-threading,instcombine,simplifycfg";
/// Gives a loop whose receiver never changes a copy without the guard.
const VERSION_LOOPS: &str =
    "loop-mssa(licm,simple-loop-unswitch<nontrivial>),simplifycfg,gvn,instcombine,simplifycfg";
const VECTORIZE: &str = "loop(indvars),loop-vectorize,instcombine,simplifycfg";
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

pub fn inline_pending(function: Function, analyses: Analyses, afterwards: Afterwards) -> bool {
    let tags = Tags::of(function.module());
    if !inline_round(function, analyses, tags, u32::MAX) {
        return false;
    }
    let size_limit = Body::of(function).size + knob("LATER", MAX_LATER_GROWTH as f64) as u32;
    for _ in 1..MAX_ROUNDS {
        if !inline_round(
            function,
            analyses,
            tags,
            size_limit.saturating_sub(Body::of(function).size),
        ) {
            break;
        }
    }
    if has_invariant_guard(function, analyses, tags) {
        analyses.run_pipeline(VERSION_LOOPS, &[function]);
        if afterwards == Afterwards::Nothing {
            analyses.run_pipeline(VECTORIZE, &[function]);
        }
    } else if afterwards == Afterwards::Nothing && knob("POST", 0.0) > 0.0 {
        analyses.run_pipeline("loop-mssa(licm),dse,simplifycfg", &[function]);
    }
    true
}

/// Inlines callees of up to `room` instructions in all, and returns whether there were any.
fn inline_round(function: Function, analyses: Analyses, tags: Tags, mut room: u32) -> bool {
    let calls = pending(function, tags);
    let mut has_inlined = false;
    // From the end, so that splitting a block never moves much of it.
    for (call, threshold) in calls.into_iter().rev() {
        [tags.inline, tags.site].into_iter().for_each(|tag| call.set_metadata(tag, None));
        let callee = call
            .called_function()
            .filter(|&callee| callee != function && callee.has_trusted_body());
        let Some(left) = callee.and_then(|callee| room.checked_sub(Body::of(callee).size)) else {
            continue;
        };
        if analyses.inline_cost_is_within(call, threshold) && analyses.inline(call) {
            (room, has_inlined) = (left, true);
            analyses.invalidate(function);
        }
    }
    if has_inlined {
        analyses.run_pipeline(
            match knob("SIMP", 1.0) as u32 {
                0 => SIMPLIFY,
                1 => "sroa,simplifycfg,gvn,jump-threading,instcombine,simplifycfg",
                2 => "sroa,early-cse,jump-threading,instcombine,simplifycfg",
                _ => "simplifycfg",
            },
            &[function],
        );
    }
    has_inlined
}

fn has_invariant_guard(function: Function, analyses: Analyses, tags: Tags) -> bool {
    function.calls().filter(|call| call.metadata(tags.settled).is_some()).any(|call| {
        let site = Dispatch::of(function.module(), call).map(|dispatch| Site {
            call,
            number: 0,
            static_type: None,
            dispatch,
        });
        site.zip(analyses.innermost_loop(call.block()))
            .is_some_and(|(site, cycle)| cycle.is_invariant(site.subject()))
    })
}
