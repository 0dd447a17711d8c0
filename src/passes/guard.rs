//! `devirt-guard`: tests for the likely targets of each call, and calls those directly.

use itertools::Itertools;

use super::{Context, hints};
use crate::analysis::body;
use crate::analysis::guess::Guesser;
use crate::analysis::knowledge::{Guess, Outcome, Reason};
use crate::analysis::site::{Encoding, Site};
use crate::plan::Plan;
use crate::plan::chains::{self, Prospect};
use crate::plan::guard::{Callee, Setting};
use crate::rewrite::{self, Notes};

pub fn run(cx: &Context) -> bool {
    let has_hinted = cx.precedes_link() && hints::apply(cx);
    let sites = Site::all(cx.module);
    if cx.defers_guesses() {
        let mut gate = cx.gate();
        sites.iter().for_each(|site| gate.decline(site, Reason::Deferred, &Notes::default()));
        return has_hinted;
    }
    let wants_guesses =
        cx.module.wants_remarks() || sites.iter().any(|site| is_eligible(site).is_ok());
    let guesser =
        wants_guesses.then(|| Guesser::new(cx.module, cx.analyses, &sites, cx.view())).flatten();
    let notes = |site: &Site| match guesser.as_ref().filter(|_| cx.module.wants_remarks()) {
        Some(guesser) => {
            Notes { heat: Some(guesser.heat(site.call)), finality: guesser.finality(site) }
        }
        None => Notes::default(),
    };
    let notes = sites.iter().map(notes).collect_vec();

    let prospects = sites.iter().map(|site| prospect(guesser.as_ref(), site));
    let module_size = guesser.as_ref().map_or(0, |_| body::module_size(cx.module));
    let chains = chains::choose(prospects, cx.settings.limits, module_size);
    hints::write(
        cx,
        sites.iter().zip(&chains).filter_map(|(site, chain)| Some((site, chain.as_ref().ok()?))),
    );

    let mut gate = cx.gate();
    if guesser.as_ref().is_some_and(Guesser::gave_up_on_flow) {
        rewrite::flow_gave_up(&sites[0]);
    }
    // From the end, so that splitting a block never moves much of it.
    for ((site, chain), notes) in sites.iter().zip(chains).zip(&notes).rev() {
        match chain {
            Ok(chain) => gate.apply(site, &Plan::Guard(chain), notes),
            Err(reason) => gate.decline(site, reason, notes),
        }
    }
    gate.finish() || has_hinted
}

pub(super) fn is_eligible(site: &Site) -> Result<(), Reason> {
    site.check_abi()?;
    let function = site.function();
    let is_relative = site.slot().is_some_and(|slot| slot.encoding == Encoding::Relative);
    let has_value_profile =
        || site.call.metadata(function.module().metadata_kind("prof")).is_some();
    if is_relative {
        Err(Reason::UnsupportedAbi)
    } else if function.is_optimized_for_size() {
        Err(Reason::OptimizedForSize)
    } else if site.call.is_indirect() && function.entry_count().is_some() && has_value_profile() {
        Err(Reason::Profiled)
    } else {
        Ok(())
    }
}

fn prospect(guesser: Option<&Guesser>, site: &Site) -> Result<Prospect, Reason> {
    is_eligible(site)?;
    let guesser = guesser.ok_or(Reason::NoCandidates)?;
    let features = site.function().string_attribute("target-features").unwrap_or_default();
    let setting = Setting {
        heat: guesser.heat(site.call),
        has_retpolines: features.contains("+retpoline-indirect-calls"),
        call_size: body::size_of(site.call.inst()),
    };
    let guesses = guesser
        .guess(site)
        .into_iter()
        .map(|guess| (callee(guesser, site, &guess), guess))
        .collect_vec();
    for (callee, guess) in &guesses {
        log::trace!(
            "site {}, heat {:.0}: {:.2} {} {callee:?}",
            site.number,
            setting.heat,
            guess.share,
            rewrite::describe(&guess.target)
        );
    }
    Ok(Prospect { site: site.number, setting, guesses })
}

fn callee(guesser: &Guesser, site: &Site, guess: &Guess) -> Callee {
    match guess.target.outcome {
        Outcome::Cast(_) => Callee::Cast { classes: guess.target.points.len() as u32 },
        Outcome::Call(function) if function.is_preemptible() || function == site.function() => {
            Callee::Excluded
        }
        Outcome::Call(function)
            if !function.has_trusted_body() || function.has_attribute("noinline") =>
        {
            Callee::Opaque
        }
        Outcome::Call(function) => Callee::Inlinable(guesser.body(function)),
    }
}
