//! `devirt-guard`: tests for the likely targets of each call, and calls those directly.

use itertools::Itertools;

use super::prospect::{Prospector, is_eligible};
use super::{Context, Stage, hints, specialize};
use crate::analysis::guess::Guesser;
use crate::analysis::knowledge::Reason;
use crate::analysis::site::Site;
use crate::plan::{Plan, chains};
use crate::rewrite::Notes;

pub fn run(cx: &Context) -> bool {
    let has_hinted = cx.precedes_link() && hints::apply(cx);
    if cx.defers_guesses() {
        if cx.module.wants_remarks() {
            let (mut gate, notes) = (cx.gate(), Notes::default());
            Site::all(cx.module)
                .iter()
                .for_each(|site| gate.decline(site, Reason::Deferred, &notes));
        }
        return has_hinted;
    }
    let (mut sites, mut guesser) = survey(cx);
    // Most modules get no copy, and then one analysis serves both.
    let specializes = |guesser| cx.stage != Stage::Named && specialize::with(cx, &sites, guesser);
    let has_specialized = guesser.as_ref().is_some_and(specializes);
    if has_specialized {
        drop(guesser);
        (sites, guesser) = survey(cx);
    }
    add_guards(cx, &sites, guesser) || has_hinted || has_specialized
}

fn survey(cx: &Context) -> (Vec<Site>, Option<Guesser>) {
    let sites = Site::all(cx.module);
    let is_wanted = cx.module.wants_remarks() || sites.iter().any(|site| is_eligible(site).is_ok());
    let guesser = is_wanted.then(|| cx.guesser(&sites)).flatten();
    (sites, guesser)
}

fn add_guards(cx: &Context, sites: &[Site], guesser: Option<Guesser>) -> bool {
    let mut prospector = Prospector::new(guesser.as_ref());
    let prospects = sites.iter().map(|site| prospector.prospect(site));
    let module_size = guesser.as_ref().map_or(0, Guesser::module_size);
    let chains = chains::choose(prospects, cx.settings.limits, module_size);
    hints::write(cx, sites, &chains);

    let mut notes = Vec::new();
    if let Some(guesser) = guesser.filter(|_| cx.module.wants_remarks()) {
        guesser.report_limits(sites);
        let note = |site: &Site| Notes {
            heat: Some(guesser.heat(site.call)),
            finality: guesser.finality(site),
        };
        notes = sites.iter().map(note).collect_vec();
    }

    let mut gate = cx.gate();
    // From the end, so that splitting a block never moves much of it.
    for (site, chain) in sites.iter().zip(chains).rev() {
        let notes = notes.pop().unwrap_or_default();
        match chain {
            Ok(chain) => gate.apply(site, &Plan::Guard(chain), &notes),
            Err(reason) => gate.decline(site, reason, &notes),
        }
    }
    gate.finish()
}
