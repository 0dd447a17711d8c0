//! Tells the cost model what the analyses know of a call.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Context, Stage};
use crate::analysis::body;
use crate::analysis::guess::Guesser;
use crate::analysis::knowledge::{Guess, Outcome, Reason};
use crate::analysis::lookup::Lookups;
use crate::analysis::role::Role;
use crate::analysis::site::{Encoding, Site};
use crate::ir::{Call, Function, Kind, MetadataKind, Value};
use crate::plan::chains::Prospect;
use crate::plan::guard::{self, Callee, Limits, Setting};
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
    /// Only a link moves vtables, once LLVM's passes that read their types have run.
    lookups: Option<Lookups>,
}

impl<'a> Prospector<'a> {
    pub fn new(cx: &Context, guesser: Option<&'a Guesser>) -> Prospector<'a> {
        let lookups = (cx.stage == Stage::Link).then(Lookups::default);
        Prospector { guesser, limits: cx.settings.limits, callees: FxHashMap::default(), lookups }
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
        let is_wide = guard::prefers_lookup(guesses.len(), self.limits);
        let lookup = self.lookups.as_mut().filter(|_| is_wide).and_then(|it| it.of(site, guesser));
        let guesses = match &lookup {
            Some(lookup) => lookup.tested_by(site.call).into_iter().collect(),
            None => guesses,
        };
        let callees = guesses.iter().map(|guess| self.callee(guesser, site, guess)).collect_vec();
        for (Guess { target, share }, callee) in guesses.iter().zip(&callees) {
            let number = site.number;
            log::trace!(
                "site {number}, heat {heat:.0}: {share:.2} {} {callee:?}",
                rewrite::describe(target)
            );
        }
        let features = site.function().target_features().unwrap_or_default();
        let setting = Setting {
            has_retpolines: features.contains("+retpoline-indirect-calls"),
            call_size: body::size_of_call(site.call),
        };
        let number = Some(site.number).filter(|_| site.is_tagged);
        Ok(Prospect { site: number, heat, role: Role::of(site), setting, guesses, callees, lookup })
    }

    fn callee(&mut self, guesser: &Guesser, site: &Site, guess: &Guess) -> Callee {
        let Outcome::Call(function) = guess.target.outcome else {
            return Callee::Cast { classes: guess.target.points.len() as u32 };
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
            if !function.has_trusted_body() || function.has_attribute("noinline") {
                Callee::Opaque
            } else {
                Callee::Inlinable(guesser.body(function))
            }
        })
    }
}
