//! `devirt-guard`: tests for the likely targets of each call, and calls those directly.

use itertools::Itertools;

use super::prospect::Prospector;
use super::survey::Survey;
use super::{Context, Stage, hints, specialize};
use crate::analysis::guess::Guesser;
use crate::analysis::knowledge::Reason;
use crate::analysis::site::Site;
use crate::plan::{Plan, chains};
use crate::rewrite::Notes;

pub fn run(cx: &Context) -> bool {
    if cx.defers_guesses() {
        return defer(cx);
    }
    let has_hinted = cx.precedes_link() && hints::apply(cx);
    let mut survey = Survey::of(cx);
    let has_promoted = survey.has_promoted;
    // Most modules get no copy, and then one survey serves both.
    let has_specialized = cx.stage != Stage::Named && specialize::with(cx, &survey);
    if has_specialized {
        drop(survey);
        survey = Survey::of(cx);
    }
    add_guards(cx, &survey.sites, survey.guesser) || has_hinted || has_promoted || has_specialized
}

fn defer(cx: &Context) -> bool {
    let has_hinted = hints::apply(cx);
    if cx.module.wants_remarks() {
        let (mut gate, notes) = (cx.gate(), Notes::default());
        Site::all(cx.module).iter().for_each(|site| gate.decline(site, Reason::Deferred, &notes));
    }
    has_hinted
}

fn add_guards(cx: &Context, sites: &[Site], guesser: Option<Guesser>) -> bool {
    let mut prospector = Prospector::new(cx, sites, guesser.as_ref());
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
        let chain = chain.inspect_err(|&reason| gate.decline(site, reason, &notes));
        if !chain.is_ok_and(|chain| gate.apply(site, &Plan::Guard(chain), &notes)) {
            gate.count_misses(site);
        }
    }
    gate.finish()
}
