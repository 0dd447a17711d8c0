//! Tells the cost model what the analyses know of a call.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Context, Stage};
use crate::analysis::body;
use crate::analysis::guess::{Guesser, Guesses};
use crate::analysis::knowledge::{Guess, Outcome, Proven, Reason};
use crate::analysis::linkage::Linkage;
use crate::analysis::lookup::{Lookup, Lookups};
use crate::analysis::role::Roles;
use crate::analysis::site::{Encoding, Site};
use crate::ir::{Attribute, Call, Function, Kind, MetadataKind, Value};
use crate::plan::chains::Prospect;
use crate::plan::guard::{self, Callee, Candidate, Limits, Setting};
use crate::plan::inlining;
use crate::rewrite;

/// Whether a call may get guards at all.
pub fn is_eligible(site: &Site) -> Result<(), Reason> {
    site.check_abi()?;
    let function = site.function();
    if site.slot().is_some_and(|slot| slot.encoding == Encoding::Relative) {
        Err(Reason::UnsupportedAbi)
    } else if function.is_optimized_for_size() {
        Err(Reason::OptimizedForSize)
    } else if function.entry_count().is_some() && is_left_to_profile(site.call) {
        Err(Reason::Profiled)
    } else {
        Ok(())
    }
}

/// LLVM has its targets, or has already put its own guards in front of it.
fn is_left_to_profile(call: Call) -> bool {
    let is_guard = |user: Value| {
        user.kind() == Kind::Compare && user.operands().any(|side| side.as_function().is_some())
    };
    call.is_indirect()
        && (call.metadata(MetadataKind::PROFILE).is_some() || call.callee().users().any(is_guard))
}

pub struct Prospector<'a> {
    guesser: Option<&'a Guesser>,
    limits: Limits,
    callees: FxHashMap<Function, Callee>,
    roles: Roles,
    lookups: Lookups,
    linkage: Option<Linkage>,
}

impl<'a> Prospector<'a> {
    pub fn new(cx: &Context, sites: &[Site], guesser: Option<&'a Guesser>) -> Prospector<'a> {
        // Only a link moves vtables, once LLVM's passes that read their types have run.
        let lookups = guesser.filter(|_| cx.stage == Stage::Link).map(|guesser| {
            let is_warm = |site: &&Site| !guard::is_cold(guesser.heat(site.call));
            let eligible = sites.iter().filter(|site| is_eligible(site).is_ok());
            Lookups::find(eligible.filter(is_warm), guesser)
        });
        Prospector {
            guesser,
            limits: cx.settings.limits,
            callees: FxHashMap::default(),
            roles: Roles::default(),
            lookups: lookups.unwrap_or_default(),
            linkage: (!cx.is_in_link()).then(|| Linkage::new(cx.analyses)),
        }
    }

    pub fn prospect(&mut self, site: &Site) -> Result<Prospect, Reason> {
        is_eligible(site)?;
        let guesser = self.guesser.ok_or(Reason::NoCandidates)?;
        let heat = guesser.heat(site.call);
        if guard::is_cold(heat) {
            return Err(Reason::Cold);
        }
        let guesses = guesser.guess(site);
        let is_misfit =
            |guess: &Guess| guess.target.outcome.function().is_some_and(|f| !site.call.fits(f));
        if guesses.iter().all(is_misfit) {
            return Err(Reason::NoCandidates);
        }
        let guesses = self.linkable(site, guesses)?;
        let (guesses, lookup) = match self.look_up(site, &guesses) {
            Some((lookup, others)) => (others, Some(lookup)),
            None => (guesses, None),
        };
        let candidate =
            |it: &Guess| Candidate { share: it.share, callee: self.callee(guesser, site, it) };
        let mut candidates = guesses.iter().map(candidate).collect_vec();
        for (guess, Candidate { share, callee }) in guesses.iter().zip(&candidates) {
            let number = site.number;
            log::trace!(
                "site {number}, heat {heat:.0}: {share:.2} {} {callee:?}",
                rewrite::describe(&guess.target)
            );
        }
        candidates.extend(lookup.as_ref().map(|lookup| {
            let reaching = 1.0 - guesses.iter().map(|guess| guess.share).sum::<f64>();
            let callee = Callee::Lookup { is_cast: site.is_cast() };
            Candidate { share: reaching * lookup.coverage, callee }
        }));
        let features = site.function().target_features().unwrap_or_default();
        let setting = Setting {
            has_retpolines: features.contains("+retpoline-indirect-calls"),
            call_size: body::size_of_call(site.call),
        };
        let number = Some(site.number).filter(|_| site.is_tagged);
        let role = self.roles.of(site, &guesses, guesser);
        Ok(Prospect { site: number, heat, role, setting, guesses, lookup, candidates })
    }

    fn linkable(&mut self, site: &Site, guesses: Guesses) -> Result<Guesses, Reason> {
        let Some(linkage) = &mut self.linkage else { return Ok(guesses) };
        let admitted = linkage.admit(site.call, guesses);
        if admitted.is_empty() { Err(Reason::NewImports) } else { Ok(admitted) }
    }

    /// A lookup that can stand for several guards, and the guesses that still need their own.
    fn look_up(&self, site: &Site, guesses: &[Guess]) -> Option<(Rc<Proven<Lookup>>, Guesses)> {
        let compares = |list: &[Guess]| list.iter().map(|it| it.target.compares()).sum::<u32>();
        let (all, pays) = (compares(guesses), |saved| guard::prefers_lookup(saved, self.limits));
        let lookup = pays(all).then(|| self.lookups.of(site))??;
        let mut others = guesses.iter().filter_map(|guess| lookup.remainder(guess)).collect_vec();
        let saved = all - compares(&others);
        if let Some(tested) = lookup.tested_by(site.call) {
            others.iter_mut().for_each(|guess| guess.share *= 1.0 - tested.share);
            others.insert(0, tested);
        }
        pays(saved).then(|| (lookup, others.into()))
    }

    fn callee(&mut self, guesser: &Guesser, site: &Site, guess: &Guess) -> Callee {
        let Outcome::Call(function) = guess.target.outcome else {
            return Callee::Cast { classes: guess.target.compares() };
        };
        let is_caller = function == site.function();
        if !site.call.may_name(function)
            || is_caller && inlining::is_small(guesser.body(function).size)
        {
            return Callee::Excluded;
        }
        if is_caller {
            return Callee::Opaque;
        }
        *self.callees.entry(function).or_insert_with(|| {
            if !function.has_trusted_body() || function.has_attribute(Attribute::NoInline) {
                Callee::Opaque
            } else {
                Callee::Inlinable(guesser.body(function))
            }
        })
    }
}
