//! Inlines the calls that guards made direct.
//!
//! Guards go in after LLVM's inliner has run. Constructors are then inlined and sizes final, and
//! a function that gains guards cannot lose its own place in a caller. LLVM does not run the
//! inliner again, so this does its job for these calls alone.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::tidy::Tidier;
use crate::analysis::body::Body;
use crate::analysis::inlining::{self, Pending};
use crate::analysis::site::Tags;
use crate::ir::{Analyses, Attribute, Call, Function, Metadata};
use crate::plan::inlining::{Afterwards, MAX_ROUNDS, threshold, unplanned_growth};

/// Asks `devirt-inline` to inline a callee of this size.
pub(super) fn request(call: Call, size: u32) {
    let module = call.function().module();
    let size = module.int_type(32).int(size.into());
    call.set_metadata(Tags::of(module).inline, Some(module.node([Metadata::from_value(size)])));
}

/// Keeps every inliner off a callee that was safe from it only because the call was indirect.
pub fn protect(call: Call, callee: Function) {
    // `flatten` puts this on every call, and it overrides even `noinline` and `naked`.
    call.remove_attribute(Attribute::AlwaysInline);
    // On a callee, it skips LLVM's check that the caller can hold the callee's code.
    let may_be_forced = callee.has_attribute(Attribute::AlwaysInline) || callee.is_declaration();
    if callee.is_preemptible() || may_be_forced && needs_other_setting(callee, call.function()) {
        call.add_attribute(Attribute::NoInline);
    }
}

fn needs_other_setting(callee: Function, caller: Function) -> bool {
    let features = callee.target_features();
    features.is_some() && features != caller.target_features()
        || callee.has_attribute(Attribute::StrictFp) && !caller.has_attribute(Attribute::StrictFp)
}

pub struct Inliner {
    analyses: Analyses,
    tags: Tags,
    tidier: Tidier,
    /// The instructions that may still be added beyond what guards planned.
    spare: u64,
    sizes: FxHashMap<Function, u32>,
}

impl Inliner {
    pub fn new(analyses: Analyses, tags: Tags, afterwards: Afterwards, spare: u64) -> Inliner {
        let tidier = Tidier { analyses, afterwards };
        Inliner { analyses, tags, tidier, spare, sizes: FxHashMap::default() }
    }

    pub fn finish(&mut self, function: Function) {
        let rounds = (0..MAX_ROUNDS).take_while(|_| self.inline_pending(function)).count();
        if rounds > 0 {
            if self.spare > 0 {
                self.spare = self.tidier.clear_loops(function, self.spare);
            }
            self.tidier.finish(function);
        }
        self.sizes.remove(&function);
        self.analyses.invalidate(function);
    }

    /// Returns whether it inlined anything.
    fn inline_pending(&mut self, function: Function) -> bool {
        let mut has_inlined = false;
        // From the end, so that splitting a block never moves much of it.
        for pending in inlining::pending(function, self.tags).collect_vec().into_iter().rev() {
            let Pending { call, callee, .. } = pending;
            call.set_metadata(self.tags.inline, None);
            call.set_metadata(self.tags.site, None);
            if callee == function || !callee.has_trusted_body() {
                continue;
            }
            // LLVM may have made the call direct itself.
            protect(call, callee);
            let size = *self.sizes.entry(callee).or_insert_with(|| Body::of(callee).size);
            if let Some(spare) = self.spare.checked_sub(unplanned_growth(pending, size).into())
                && self.analyses.inline_cost_is_within(call, threshold(pending))
                && self.analyses.inline(call)
            {
                self.analyses.invalidate(function);
                (self.spare, has_inlined) = (spare, true);
            }
        }
        if has_inlined {
            self.tidier.after_inlining(function);
        }
        has_inlined
    }
}
