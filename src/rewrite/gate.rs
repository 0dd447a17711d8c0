//! The one way to rewrite a call. It holds the deduplication set, the skip list, the bisect limit,
//! check mode, count mode and remarks, so that no strategy can forget any of them.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::constants::Constants;
use super::counters::Counters;
use super::lookup::Rows;
use super::remarks::{Notes, Remarks};
use super::skip::SkipList;
use super::{guard, replace, type_tests};
use crate::analysis::knowledge::Reason;
use crate::analysis::site::Site;
use crate::ir::{Analyses, Call, Function, Module};
use crate::plan::Plan;

/// What a proven rewrite does at run time when the real target is another.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Check {
    /// It does not look.
    #[default]
    Off,
    Trap,
    Fallback,
}

#[derive(Clone, Default)]
pub struct Policy {
    pub check: Check,
    pub count: bool,
    /// The highest site number that may be rewritten.
    pub limit: Option<u32>,
    pub skip: SkipList,
}

impl Policy {
    fn admit(&self, site: &Site, plan: Option<&Plan>) -> Result<(), Reason> {
        site.check_abi()?;
        let is_past_limit = self.limit.is_some_and(|limit| site.number > limit);
        if is_past_limit || self.skip.covers(site, plan) { Err(Reason::Skipped) } else { Ok(()) }
    }
}

pub struct Gate<'a> {
    analyses: Analyses,
    policy: &'a Policy,
    decided: FxHashSet<Call>,
    changed: IndexSet<Function, FxBuildHasher>,
    /// The originals of specialized functions.
    copied: IndexSet<Function, FxBuildHasher>,
    remarks: Option<Remarks>,
    counters: Option<Counters>,
    constants: Constants,
    rows: Rows,
}

impl<'a> Gate<'a> {
    pub fn new(module: Module, analyses: Analyses, policy: &'a Policy) -> Gate<'a> {
        Gate {
            analyses,
            policy,
            decided: FxHashSet::default(),
            changed: IndexSet::default(),
            copied: IndexSet::default(),
            remarks: module.wants_remarks().then(|| Remarks::new(analyses)),
            counters: policy.count.then(|| Counters::new(module)),
            constants: Constants::default(),
            rows: Rows::default(),
        }
    }

    /// Says what becomes of a call. Of its copies that share a fate, the first speaks for all.
    pub fn announce(&mut self, site: &Site, fate: Result<&Plan, Reason>, notes: &Notes) {
        let Some(remarks) = &mut self.remarks else { return };
        match fate.and_then(|plan| self.policy.admit(site, Some(plan)).map(|()| plan)) {
            Ok(plan) => remarks.passed(site, plan, notes),
            Err(reason) => remarks.missed(site, reason, notes),
        }
    }

    /// Returns whether the plan was applied, in which case the site's call may be gone.
    pub fn apply(&mut self, site: &Site, plan: &Plan) -> bool {
        if !self.decided.insert(site.call) {
            return false;
        }
        if let Err(reason) = self.policy.admit(site, Some(plan)) {
            self.decline(site, reason);
            return false;
        }
        log::debug!("site {} in {}: {}", site.number, site.function().name(), plan.name());
        self.announce(site, Ok(plan), &Notes::default());
        self.changed.insert(site.function());
        type_tests::keep_cfi_check(site.call);
        match plan {
            Plan::Guard(chain) => guard::apply(site, chain, &mut self.rows, self.counters.as_mut()),
            Plan::KnownObject(target) => replace::known_object(site, target, self.policy.check),
            Plan::Closed(plan) => {
                replace::closed(site, plan, self.policy.check, &mut self.constants)
            }
        }
        true
    }

    pub fn decline(&mut self, site: &Site, reason: Reason) {
        log::trace!("site {} in {}: {reason:?}", site.number, site.function().name());
        self.announce(site, Err(reason), &Notes::default());
    }

    /// In count mode, a call that stays for good counts as a guard that always misses.
    pub fn count_misses(&mut self, site: &Site) {
        if let Some(counters) = &mut self.counters {
            counters.count(site.call, site.number, None);
            self.changed.insert(site.function());
        }
    }

    /// Sends `calls` to a copy of the function that holds `site`.
    pub fn specialize(&mut self, site: &Site, calls: &[Call]) {
        if self.policy.admit(site, None).is_err() {
            return;
        }
        let copy = site.function().duplicate("specialized");
        if let Some(remarks) = &mut self.remarks {
            remarks.specialized(site, calls.len());
        }
        for &call in calls {
            call.set_callee(copy);
            self.changed.insert(call.function());
        }
        self.copied.insert(site.function());
    }

    /// Completes the rewrites, and returns whether there were any.
    pub fn finish(self) -> bool {
        self.constants.write();
        self.rows.lay_out();
        if let Some(counters) = self.counters {
            counters.write_at_exit();
        }
        self.changed.iter().for_each(|&function| self.analyses.invalidate(function));
        self.copied.into_iter().for_each(|original| self.analyses.erase_if_unused(original));
        !self.changed.is_empty()
    }
}
