//! `devirt-specialize`: copies a function that calls through a parameter in a loop, for callers
//! that always pass one class or one callback. `devirt-guard` then finds one target in each copy.

use itertools::Itertools;

use super::Context;
use crate::analysis::body::{self, Body};
use crate::analysis::guess::Guesser;
use crate::analysis::site::Site;
use crate::ir::Call;
use crate::plan::budget;
use crate::plan::specialize::{self, Caller};

pub fn run(cx: &Context) -> bool {
    if cx.defers_guesses() {
        return false;
    }
    let sites = Site::all(cx.module);
    let candidates = sites.iter().filter_map(|site| Some((site, deciding_parameter(cx, site)?)));
    let candidates = candidates
        .unique_by(|(site, _)| site.function())
        .filter(|(site, _)| is_worth_copying(site))
        .collect_vec();
    let Some(guesser) = (!candidates.is_empty())
        .then(|| Guesser::new(cx.module, cx.analyses, &sites, cx.view()))
        .flatten()
    else {
        return false;
    };

    let (mut copies, mut requests) = (Vec::new(), Vec::new());
    for (site, position) in candidates {
        let function = site.function();
        let caller = |call: Call| {
            let target = guesser
                .targets_given(site, call.arguments().nth(position)?)?
                .into_iter()
                .exactly_one()
                .ok()?;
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
        budget::for_follow_up(body::module_size(cx.module), cx.settings.limits.growth),
    );
    for ((site, calls), _) in copies.iter().zip(granted).filter(|&(_, granted)| granted > 0) {
        gate.specialize(site, calls);
    }
    gate.finish()
}

/// The position of the parameter that decides the target of a call in a loop.
fn deciding_parameter(cx: &Context, site: &Site) -> Option<usize> {
    let position =
        site.function().parameters().position(|parameter| parameter == site.subject())?;
    let has_many_callers = site.function().callers().nth(1).is_some();
    (has_many_callers && cx.analyses.innermost_loop(site.call.block()).is_some())
        .then_some(position)
}

fn is_worth_copying(site: &Site) -> bool {
    let function = site.function();
    !function.is_optimized_for_size()
        && specialize::is_small_enough(Body::of(function).size)
        && function.can_be_duplicated()
}
