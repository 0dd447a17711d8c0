//! Inlines the calls that guards made direct, and tidies their functions.
//!
//! Guards go in after LLVM's inliner has run, when constructors are inlined and sizes are final.
//! LLVM does not run it again, so this does its job for these calls alone.

use crate::analysis::body::Body;
use crate::analysis::site::{Dispatch, Site, Tags};
use crate::ir::{Analyses, Call, Function};

/// Value numbering carries a guard's vptr into the inlined body, and jump threading then merges
/// later guards on the same object into the first.
const SIMPLIFY: &str =
    "sroa,early-cse,simplifycfg,instcombine,gvn,jump-threading,instcombine,simplifycfg";
/// Gives a loop whose receiver never changes a copy without the guard.
const VERSION_LOOPS: &str =
    "loop-mssa(licm,simple-loop-unswitch<nontrivial>),simplifycfg,gvn,instcombine,simplifycfg";
/// How often inlining may expose further calls. This also bounds the unrolling of wrappers.
const MAX_ROUNDS: usize = 3;
/// LLVM's threshold at -O2, for a call that became direct by itself.
const DEFAULT_THRESHOLD: i32 = 225;
/// What later rounds may add to a function, in instructions.
const MAX_LATER_GROWTH: u32 = 200;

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

pub fn inline_pending(function: Function, analyses: Analyses, tags: Tags) -> bool {
    let mut size_limit = None;
    for _ in 0..crate::plan::guard::knob("ROUNDS", MAX_ROUNDS as f64) as usize {
        let mut calls = pending(function, tags);
        // From the end, so that splitting a block never moves much of it.
        calls.reverse();
        let mut room =
            size_limit.map_or(u32::MAX, |limit: u32| limit.saturating_sub(Body::of(function).size));
        let mut has_inlined = false;
        for (call, threshold) in calls {
            [tags.inline, tags.site].into_iter().for_each(|tag| call.set_metadata(tag, None));
            let callee = call
                .called_function()
                .filter(|&callee| callee != function && callee.has_trusted_body());
            let Some(left) = callee.and_then(|callee| room.checked_sub(Body::of(callee).size))
            else {
                continue;
            };
            if analyses.inline_cost_is_within(call, threshold) && analyses.inline(call) {
                (room, has_inlined) = (left, true);
                analyses.invalidate(function);
            }
        }
        if !has_inlined {
            break;
        }
        analyses.run_pipeline(SIMPLIFY, &[function]);
        size_limit.get_or_insert_with(|| Body::of(function).size + MAX_LATER_GROWTH);
    }
    if crate::plan::guard::knob("VL", 1.0) > 0.0
        && size_limit.is_some()
        && has_invariant_guard(function, analyses, tags)
    {
        analyses.run_pipeline(VERSION_LOOPS, &[function]);
    }
    size_limit.is_some()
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
