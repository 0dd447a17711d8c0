//! `devirt-specialize`: copies a function that calls through a parameter in a loop, for callers
//! that always pass one class or one callback. `devirt-guard` then finds one target in each copy.

use itertools::Itertools;

use super::Context;
use super::prospect::is_eligible;
use super::survey::Survey;
use crate::analysis::site::Site;
use crate::ir::Call;
use crate::plan::budget;
use crate::plan::specialize::{self, Caller};

pub fn run(cx: &Context) -> bool {
    let has_candidate =
        Site::all(cx.module).iter().any(|site| deciding_parameter(cx, site).is_some());
    has_candidate && with(cx, &Survey::of(cx))
}

/// If it makes a copy, the survey is out of date.
pub(super) fn with(cx: &Context, Survey { sites, guesser, .. }: &Survey) -> bool {
    let Some(guesser) = guesser else { return false };
    let candidates = sites
        .iter()
        .filter_map(|site| Some((site, deciding_parameter(cx, site)?)))
        .unique_by(|(site, _)| site.function())
        .filter(|(site, _)| specialize::is_small_enough(guesser.body(site.function()).size))
        .filter(|(site, _)| site.function().can_be_duplicated());

    let (mut copies, mut requests) = (Vec::new(), Vec::new());
    for (site, position) in candidates {
        let function = site.function();
        let caller = |call: Call| {
            let target = guesser.only_target_given(site, call.arguments().nth(position)?)?;
            Some(Caller { call, target, heat: guesser.heat(call) })
        };
        let calls = function
            .callers()
            .filter(|call| call.fits(function) && call.function().is_optimizable());
        let callers = calls.filter_map(caller).collect_vec();
        for copy in
            specialize::choose(&callers, guesser.guess(site).len(), guesser.body(function).size)
        {
            copies.push((site, copy.calls));
            requests.push(vec![copy.request]);
        }
    }

    let mut gate = cx.gate();
    let granted = budget::grant(
        &requests,
        budget::for_copies(guesser.module_size(), cx.settings.limits.growth),
    );
    for ((site, calls), _) in copies.iter().zip(granted).filter(|&(_, granted)| granted > 0) {
        gate.specialize(site, calls);
    }
    gate.finish()
}

/// The position of the parameter that decides the target of a call in a loop.
fn deciding_parameter(cx: &Context, site: &Site) -> Option<usize> {
    let (function, subject) = (site.function(), site.subject());
    let position = function.parameters().position(|parameter| parameter == subject)?;
    let is_worthwhile = function.callers().nth(1).is_some()
        && is_eligible(site).is_ok()
        && cx.analyses.loop_depth(site.call.block()) > 0;
    is_worthwhile.then_some(position)
}
