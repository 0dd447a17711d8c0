//! Has LLVM's passes clean up after our inlining, where that is worth their time.

use itertools::Itertools;

use super::detour;
use crate::analysis::body::Body;
use crate::analysis::detours::Detour;
use crate::analysis::limits::Limit;
use crate::analysis::retests;
use crate::analysis::site::Site;
use crate::ir::{Analyses, Function, Loop};
use crate::plan::inlining::{
    Afterwards, affordable_detours, hoisting_pays, merging_pays, polishing_pays,
};

const SIMPLIFY: &str = "sroa,early-cse";
/// Value numbering carries a guard's vptr to the other calls on its object, and jump threading
/// then merges their guards into the first.
const MERGE_GUARDS: &str = "gvn,jump-threading,instsimplify";
/// Gives a loop whose receiver never changes a copy without the guard.
const VERSION_LOOPS: &str =
    "instcombine,loop-mssa(licm,simple-loop-unswitch<nontrivial>),simplifycfg,early-cse";
/// Keeps in registers what a loop without calls had in memory.
const HOIST: &str = "simplifycfg,loop-mssa(licm,simple-loop-unswitch),gvn";
const VECTORIZE: &str = "instcombine,loop(indvars),loop-vectorize";
/// Takes each arm straight to where its result leads, moves an inlined body's work out of its
/// caller's loops, and lets the two share their loads.
const POLISH: &str =
    "jump-threading,correlated-propagation,simplifycfg,loop-mssa(licm,loop-rotate,licm),gvn";
const FINISH: &str = "instcombine,simplifycfg";

#[derive(Clone, Copy)]
pub struct Tidier {
    pub analyses: Analyses,
    pub afterwards: Afterwards,
}

impl Tidier {
    pub fn after_inlining(self, function: Function) {
        self.run_if_last(SIMPLIFY, function);
        let mergeable = retests::mergeable_guards(function);
        if mergeable > 0 {
            let size = Body::of(function).size;
            if merging_pays(size, mergeable, self.afterwards)
                && Limit::MergedSize.allows(size as usize, function.first_instruction())
            {
                self.analyses.run_pipeline(MERGE_GUARDS, function);
            }
        }
    }

    /// Gets guards and fallbacks out of loops. Returns what is left of `spare` instructions.
    pub fn clear_loops(self, function: Function, spare: u64) -> u64 {
        if !function.may_have_loop() {
            return spare;
        }
        let loop_of = |block| self.analyses.innermost_loop(block);
        let mut fallbacks = Site::fallbacks_in(function);
        fallbacks.retain(|site| loop_of(site.call.block()).is_some());
        if fallbacks.is_empty() {
            return spare;
        }
        let count_loops = || function.blocks().filter_map(loop_of).unique().count();
        if !Limit::VersionedLoops.allows(count_loops(), function.first_instruction()) {
            return spare;
        }
        let size = Body::of(function).size;
        let invariant_in =
            |site: &Site| loop_of(site.call.block()).filter(|&it| retests::can_leave(site, it));
        let is_affordable = |cycle: Loop| {
            u64::from(Body::of_part(function.blocks().filter(|&it| cycle.contains(it))).size)
                <= spare
        };
        let can_version = fallbacks.iter().filter_map(invariant_in).unique().any(is_affordable);
        if hoisting_pays(size) {
            self.take_out(&fallbacks, spare);
        }
        if can_version {
            let loops = count_loops();
            self.analyses.run_pipeline(VERSION_LOOPS, function);
            if count_loops() > loops {
                self.run_if_last(VECTORIZE, function);
            }
        }
        spare.saturating_sub(Body::of(function).size.saturating_sub(size).into())
    }

    fn take_out(self, fallbacks: &[Site], spare: u64) {
        let function = fallbacks[0].function();
        let detours = affordable_detours(Detour::all(fallbacks, self.analyses), spare);
        if !detours.is_empty() {
            detours.iter().for_each(detour::apply);
            self.analyses.invalidate(function);
            self.analyses.run_pipeline(HOIST, function);
        }
    }

    pub fn finish(self, function: Function) {
        if self.afterwards == Afterwards::Nothing && polishing_pays(Body::of(function).size) {
            self.analyses.run_pipeline(POLISH, function);
        }
        self.run_if_last(FINISH, function);
    }

    fn run_if_last(self, pipeline: &str, function: Function) {
        if self.afterwards == Afterwards::Nothing {
            self.analyses.run_pipeline(pipeline, function);
        }
    }
}
