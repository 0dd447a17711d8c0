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
const VERSION_LOOPS: &str =
    "instcombine,loop-mssa(licm,simple-loop-unswitch<nontrivial>),simplifycfg,gvn";
const VECTORIZE: &str = "instcombine,simplifycfg,loop(indvars),loop-vectorize";
const TIDY: &str = "instcombine,simplifycfg";
/// How often inlining may expose further calls. This also bounds the unrolling of wrappers.
const MAX_ROUNDS: usize = 3;
/// LLVM's inlining threshold at -O2, and what it charges for an instruction.
const THRESHOLD: u32 = 225;
const INSTRUCTION_COST: u32 = 5;
/// Inlining a callee of this size adds nothing, since the call goes.
const CALL_SIZE: u32 = 4;

/// What is left of LLVM's pipeline.
#[derive(Clone, Copy, PartialEq)]
pub enum Afterwards {
    LoopPasses,
    Nothing,
}

/// The direct calls that we made or that once were indirect, with the growth planned for each.
pub fn pending(function: Function, tags: Tags) -> Vec<(Call, u32)> {
    let planned = |call: Call| match call.metadata(tags.inline) {
        Some(mark) => mark.operand(0)?.as_int().and_then(|size| u16::try_from(size).ok()),
        None => call.metadata(tags.site).map(|_| 0),
    };
    let direct = function
        .calls()
        .filter(|call| call.called_function().is_some_and(|callee| !callee.is_declaration()));
    direct.filter_map(|call| Some((call, planned(call)?.into()))).collect()
}

/// Keeps LLVM's inliner off a callee that a virtual call would have let an interposer replace.
pub fn protect_if_preemptible(call: Call) {
    if call.called_function().is_some_and(|callee| callee.is_preemptible()) {
        call.add_attribute("noinline");
    }
}

/// Whether the function has a guard, or a call that we want inlined.
pub fn is_waiting(function: Function, tags: Tags) -> bool {
    let is_marked =
        |call: Call| call.metadata(tags.settled).is_some() || call.metadata(tags.inline).is_some();
    function.calls().any(is_marked)
}

pub struct Inliner {
    pub analyses: Analyses,
    pub tags: Tags,
    pub afterwards: Afterwards,
    /// The instructions that may still be added beyond what guards planned.
    pub spare: u64,
}

impl Inliner {
    pub fn finish(&mut self, function: Function) {
        let analyses = self.analyses;
        let run = |pipeline| analyses.run_pipeline(pipeline, function);
        for round in 0..MAX_ROUNDS {
            let has_inlined = self.inline_pending(function);
            if !has_inlined && round > 0 {
                break;
            }
            run(SIMPLIFY);
            if has_inlined
                && !Site::with_fallbacks_in(function).iter().map(Site::subject).all_unique()
            {
                run(MERGE_GUARDS);
            }
        }
        if self.spare > 0 && self.has_invariant_guard(function) {
            let before = Body::of(function).size;
            run(VERSION_LOOPS);
            if self.afterwards == Afterwards::Nothing {
                run(VECTORIZE);
            }
            self.spare =
                self.spare.saturating_sub(Body::of(function).size.saturating_sub(before).into());
        }
        if self.afterwards == Afterwards::Nothing {
            run(TIDY);
        }
        analyses.invalidate(function);
    }

    fn inline_pending(&mut self, function: Function) -> bool {
        let mut has_inlined = false;
        // From the end, so that splitting a block never moves much of it.
        for (call, planned) in pending(function, self.tags).into_iter().rev() {
            call.set_metadata(self.tags.inline, None);
            call.set_metadata(self.tags.site, None);
            let callee = call
                .called_function()
                .filter(|&callee| callee != function && callee.has_trusted_body());
            let excess =
                callee.map(|callee| Body::of(callee).size.saturating_sub(planned + CALL_SIZE));
            let Some(spare) = excess.and_then(|excess| self.spare.checked_sub(excess.into()))
            else {
                continue;
            };
            // LLVM counts more than we do, and the callee may have gained guards of its own.
            let threshold = THRESHOLD + 2 * planned * INSTRUCTION_COST;
            if self.analyses.inline_cost_is_within(call, threshold as i32)
                && self.analyses.inline(call)
            {
                (self.spare, has_inlined) = (spare, true);
                self.analyses.invalidate(function);
            }
        }
        has_inlined
    }

    fn has_invariant_guard(&self, function: Function) -> bool {
        let is_guarded = |site: &&Site| {
            site.call.is_indirect() && site.call.metadata(self.tags.settled).is_some()
        };
        let is_invariant = |site: &Site| {
            self.analyses
                .innermost_loop(site.call.block())
                .is_some_and(|cycle| cycle.is_invariant(site.subject()))
        };
        Site::with_fallbacks_in(function).iter().filter(is_guarded).any(is_invariant)
    }
}
