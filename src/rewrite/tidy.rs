//! Has LLVM's passes clean up after our inlining, where that is worth their time.

use itertools::Itertools;

use crate::analysis::body::Body;
use crate::analysis::limits::Limit;
use crate::analysis::site::Site;
use crate::ir::{Analyses, Function};
use crate::plan::inlining::{Afterwards, merging_pays};

const SIMPLIFY: &str = "sroa,early-cse";
/// Value numbering carries a guard's vptr to the other calls on its object, and jump threading
/// then merges their guards into the first.
const MERGE_GUARDS: &str = "gvn,jump-threading,instsimplify";
/// Gives a loop whose receiver never changes a copy without the guard.
const VERSION_LOOPS: &str =
    "instcombine,loop-mssa(licm,simple-loop-unswitch<nontrivial>),simplifycfg,early-cse";
const VECTORIZE: &str = "instcombine,loop(indvars),loop-vectorize";
const FINISH: &str = "instcombine,simplifycfg";

#[derive(Clone, Copy)]
pub struct Tidier {
    pub analyses: Analyses,
    pub afterwards: Afterwards,
}

impl Tidier {
    /// `mergeable` counts the guards whose object has other calls too.
    pub fn after_inlining(self, function: Function, mergeable: u32) {
        self.run_if_last(SIMPLIFY, function);
        if mergeable > 0 {
            let size = Body::of(function).size;
            if merging_pays(size, mergeable, self.afterwards)
                && Limit::MergedSize.allows(size as usize, function.first_instruction())
            {
                self.analyses.run_pipeline(MERGE_GUARDS, function);
            }
        }
    }

    /// Returns the instructions that this added.
    pub fn version_loops(self, function: Function) -> u32 {
        let loop_of = |block| self.analyses.innermost_loop(block);
        let is_invariant = |site: &Site| {
            site.is_fallback
                && site.call.is_indirect()
                && loop_of(site.call.block()).is_some_and(|it| it.is_invariant(site.subject()))
        };
        if !Site::with_fallbacks_in(function).iter().any(is_invariant) {
            return 0;
        }
        let count_loops = || function.blocks().filter_map(loop_of).unique().count();
        let (loops, size) = (count_loops(), Body::of(function).size);
        if !Limit::VersionedLoops.allows(loops, function.first_instruction()) {
            return 0;
        }
        self.analyses.run_pipeline(VERSION_LOOPS, function);
        if count_loops() > loops {
            self.run_if_last(VECTORIZE, function);
        }
        Body::of(function).size.saturating_sub(size)
    }

    pub fn finish(self, function: Function) {
        self.run_if_last(FINISH, function);
    }

    fn run_if_last(self, pipeline: &str, function: Function) {
        if self.afterwards == Afterwards::Nothing {
            self.analyses.run_pipeline(pipeline, function);
        }
    }
}
