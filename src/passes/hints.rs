//! The two ends of the hints file: a full-LTO link writes its guards down, and a ThinLTO compile
//! makes them again. The direct calls then put their targets in the summary, so the thin link
//! imports them and the back end inlines them.

use std::fs;

use super::Context;
use super::guard::is_eligible;
use crate::analysis::hints::{Hints, is_symbol};
use crate::analysis::knowledge::{Outcome, Reason, Target};
use crate::analysis::names;
use crate::analysis::site::Site;
use crate::ir::Function;
use crate::plan::Plan;
use crate::plan::chains::{Arm, Chain};
use crate::rewrite::Notes;

pub fn write<'a>(cx: &Context, guards: impl Iterator<Item = (&'a Site, &'a Chain)>) {
    let Some(path) = cx
        .settings
        .write_hints
        .as_ref()
        .filter(|_| !matches!(cx.stage, super::Stage::Compile | super::Stage::ThinBackend))
    else {
        return;
    };
    let mut hints = Hints::default();
    for (site, chain) in guards {
        for (name, share) in
            chain.iter().filter_map(|arm| Some((arm.target.outcome.function()?.name(), arm.share)))
        {
            let symbol = names::without_suffix(&name);
            if is_symbol(symbol) {
                hints.add(site.number, symbol, share);
            }
        }
    }
    if let Err(error) = fs::write(path, hints.to_string()) {
        cx.module.error(&format!("devirt: cannot write hints to {}: {error}", path.display()));
    }
}

/// Guards the sites that have hints, and leaves the others for the link.
pub fn apply(cx: &Context, sites: &[Site]) -> bool {
    let hints = read(cx).unwrap_or_else(|message| {
        cx.module.error(&message);
        Hints::default()
    });
    let mut gate = cx.gate();
    for site in sites.iter().rev() {
        let hinted = if site.call.is_indirect() && is_eligible(site).is_ok() {
            hints.of(site.number)
        } else {
            Vec::new()
        };
        let arm = |(symbol, share)| {
            let target = Target {
                outcome: Outcome::Call(function_named(cx, site, symbol)?),
                points: Vec::new(),
            };
            Some(Arm { target, share, inlined_size: None })
        };
        let arms: Vec<Arm> =
            hinted.into_iter().filter_map(arm).take(cx.settings.limits.max_targets).collect();
        if arms.is_empty() {
            gate.decline(site, Reason::Deferred, &Notes::default());
        } else {
            gate.apply(site, &Plan::Guard(arms), &Notes::default());
        }
    }
    gate.finish()
}

fn read(cx: &Context) -> Result<Hints, String> {
    let Some(path) = &cx.settings.hints else { return Ok(Hints::default()) };
    let text = fs::read_to_string(path)
        .map_err(|error| format!("devirt: cannot read hints from {}: {error}", path.display()))?;
    text.parse().map_err(|damage: crate::analysis::hints::Damage| {
        format!("devirt: {}:{}: {}", path.display(), damage.line, damage.problem)
    })
}

/// A function of another module is declared weak, so that a stale hint cannot break the link.
fn function_named(cx: &Context, site: &Site, symbol: &str) -> Option<Function> {
    if let Some(known) = cx.module.symbol(symbol) {
        return cx.module.function_at(known.value()).filter(|&function| {
            site.call.fits(function) && function.can_be_named() && !function.is_preemptible()
        });
    }
    let function = (!names::is_private_to_its_file(symbol))
        .then(|| cx.module.add_function(symbol, site.call.signature()))?;
    function.make_weak_reference();
    site.call.fits(function).then_some(function)
}
