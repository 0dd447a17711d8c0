//! `devirt-guard`: tests for the likely targets of each call, and calls those directly.

use itertools::{Either, Itertools};

use super::{Context, hints};
use crate::analysis::body;
use crate::analysis::guess::Guesser;
use crate::analysis::knowledge::{Guess, Outcome, Reason};
use crate::analysis::site::Site;
use crate::plan::Plan;
use crate::plan::budget::{self, Request};
use crate::plan::guard::{self, Arm, Callee, Candidate, Chain, Setting};
use crate::rewrite::{self, Notes};

pub fn run(cx: &Context) -> bool {
    let sites = Site::all(cx.module);
    if cx.defers_guesses() {
        return hints::apply(cx, &sites);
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

    let (wanted, mut declined): (Vec<_>, Vec<_>) =
        sites.iter().partition_map(|site| match plan(cx, guesser.as_ref(), site) {
            Ok((chain, request)) => Either::Left(((site, chain, notes(site)), request)),
            Err(reason) => Either::Right((site, reason, notes(site))),
        });
    let (wanted, requests): (Vec<_>, Vec<_>) = wanted.into_iter().unzip();
    let mut chosen = Vec::new();
    for ((site, chain, notes), is_granted) in wanted.into_iter().zip(budget::grant(
        &requests,
        body::module_size(cx.module),
        cx.settings.growth,
    )) {
        if is_granted {
            chosen.push((site, chain, notes))
        } else {
            declined.push((site, Reason::Budget, notes))
        }
    }
    hints::write(cx, chosen.iter().map(|(site, chain, _)| (*site, chain)));

    let mut gate = cx.gate();
    if guesser.as_ref().is_some_and(Guesser::gave_up_on_flow) {
        rewrite::flow_gave_up(&sites[0]);
    }
    declined.iter().for_each(|(site, reason, notes)| gate.decline(site, *reason, notes));
    // From the end, so that splitting a block never moves much of it.
    for (site, chain, notes) in chosen.into_iter().rev() {
        gate.apply(site, &Plan::Guard(chain), &notes);
    }
    gate.finish()
}

pub(super) fn is_eligible(site: &Site) -> Result<(), Reason> {
    site.check_abi()?;
    let function = site.function();
    if function.has_attribute("optsize") || function.has_attribute("minsize") {
        Err(Reason::OptimizedForSize)
    } else if site.call.is_indirect()
        && function.entry_count().is_some()
        && site.call.metadata(function.module().metadata_kind("prof")).is_some()
    {
        Err(Reason::Profiled)
    } else {
        Ok(())
    }
}

fn plan(cx: &Context, guesser: Option<&Guesser>, site: &Site) -> Result<(Chain, Request), Reason> {
    is_eligible(site)?;
    let guesser = guesser.ok_or(Reason::NoCandidates)?;
    let guesses = guesser.guess(site);
    let candidates = guesses
        .iter()
        .map(|guess| Candidate { share: guess.share, callee: callee(guesser, site, guess) })
        .collect_vec();
    let features = site.function().string_attribute("target-features").unwrap_or_default();
    let setting = Setting {
        heat: guesser.heat(site.call),
        has_retpolines: features.contains("+retpoline-indirect-calls"),
        call_size: body::size_of(site.call.inst()),
    };
    for (guess, candidate) in guesses.iter().zip(&candidates) {
        log::trace!("site {}, heat {:.0}: {:.2} {} {:?}", site.number, setting.heat, guess.share, rewrite::describe(&guess.target), candidate.callee);
    }
    let estimate = guard::choose(&candidates, setting, cx.settings.limits)?;
    let arm = |choice: &guard::Choice| {
        let Guess { target, share } = guesses[choice.position].clone();
        Arm { target, share, inlined_size: choice.inlined_size }
    };
    let chain = Chain { arms: estimate.choices.iter().map(arm).collect(), growth: estimate.growth };
    Ok((chain, Request { heat: setting.heat, gain: estimate.gain, growth: estimate.growth }))
}

fn callee(guesser: &Guesser, site: &Site, guess: &Guess) -> Callee {
    match guess.target.outcome {
        Outcome::Cast(_) => Callee::Cast { classes: guess.target.points.len() as u32 },
        Outcome::Call(function)
            if function == site.function()
                || !function.has_trusted_body()
                || function.has_attribute("noinline") =>
        {
            Callee::Opaque
        }
        Outcome::Call(function) => Callee::Inlinable(guesser.body(function)),
    }
}
