//! `devirt-guard`: tests for the likely targets of each call, and calls those directly.

use itertools::Itertools;

use super::prospect::Prospector;
use super::survey::Survey;
use super::{Context, Stage, hints, specialize};
use crate::analysis::guess::Guesser;
use crate::analysis::knowledge::Reason;
use crate::analysis::site::Site;
use crate::plan::{Plan, chains};
use crate::rewrite::{Gate, Notes};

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
        let mut gate = cx.gate();
        Site::all(cx.module).iter().for_each(|site| gate.decline(site, Reason::Deferred));
    }
    has_hinted
}

fn add_guards(cx: &Context, sites: &[Site], guesser: Option<Guesser>) -> bool {
    let mut prospector = Prospector::new(cx, sites, guesser.as_ref());
    let prospects = sites.iter().map(|site| prospector.prospect(site));
    let module_size = guesser.as_ref().map_or(0, Guesser::module_size);
    let chains = chains::choose(prospects, cx.settings.limits, module_size);
    hints::write(cx, sites, &chains);

    let fates = chains.into_iter().map(|chain| chain.map(Plan::Guard)).collect_vec();
    let mut gate = cx.gate();
    if let Some(guesser) = guesser.filter(|_| cx.module.wants_remarks()) {
        guesser.report_limits(sites);
        announce(&mut gate, sites, &fates, &guesser);
    }
    // From the end, so that splitting a block never moves much of it.
    for (site, fate) in sites.iter().zip(fates).rev() {
        let plan = fate.inspect_err(|&reason| gate.decline(site, reason));
        if !plan.is_ok_and(|plan| gate.apply(site, &plan)) {
            gate.count_misses(site);
        }
    }
    gate.finish()
}

/// The hottest copy of a call speaks for those that share its fate, with the heat of them all.
fn announce(gate: &mut Gate, sites: &[Site], fates: &[Result<Plan, Reason>], guesser: &Guesser) {
    let copies = sites.iter().zip(fates).rev().map(|(site, fate)| {
        let fate = fate.as_ref().map_err(|&reason| reason);
        (site, fate, guesser.heat(site.call))
    });
    let copies = copies.sorted_by(|a, b| b.2.total_cmp(&a.2)).collect_vec();
    let heats = copies.iter().map(|&(site, fate, heat)| ((site.number, fate.err()), heat));
    let totals = heats.into_grouping_map().sum();
    for (site, fate, _) in copies {
        let heat = Some(totals[&(site.number, fate.err())]);
        gate.announce(site, fate, &Notes { heat, finality: guesser.finality(site) });
    }
}
