//! The two ends of the hints file: a full-LTO link writes its guards down, and a ThinLTO compile
//! makes again those that need another module. The direct calls put their targets in the summary,
//! so the thin link imports them and the back end inlines them.

use std::fs;

use super::guard::is_eligible;
use super::{Context, Stage};
use crate::analysis::hints::{Damage, Hints, symbol_of};
use crate::analysis::knowledge::{Outcome, Target};
use crate::analysis::site::Site;
use crate::plan::Plan;
use crate::plan::chains::{Arm, Chain};
use crate::rewrite::Notes;
use crate::rewrite::hints::{name_local_targets, target_for};

pub fn write<'a>(cx: &Context, guards: impl Iterator<Item = (&'a Site, &'a Chain)>) {
    let (Some(path), Stage::Link | Stage::Named) = (&cx.settings.write_hints, cx.stage) else {
        return;
    };
    let mut hints = Hints::default();
    for (site, chain) in guards {
        for arm in chain {
            if let Some(symbol) = arm.target.outcome.function().and_then(symbol_of) {
                hints.add(site.number, &symbol, arm.share);
            }
        }
    }
    if let Err(error) = fs::write(path, hints.to_string()) {
        cx.module.error(&format!("devirt: cannot write hints to {}: {error}", path.display()));
    }
}

pub fn apply(cx: &Context) -> bool {
    let hints = read(cx).inspect_err(|message| cx.module.error(message)).unwrap_or_default();
    name_local_targets(cx.module, &hints.symbols());
    let mut gate = cx.gate();
    for site in Site::all(cx.module).iter().rev() {
        let hinted = hints.of(site.number);
        // Targets that are all here get better guards later, from the module's own analysis.
        let is_elsewhere = |&(symbol, _): &(&str, f64)| {
            cx.module.symbol(symbol).is_none_or(|known| known.is_declaration())
        };
        if !site.call.is_indirect()
            || !hinted.iter().any(is_elsewhere)
            || is_eligible(site).is_err()
        {
            continue;
        }
        let arm = |(symbol, share)| {
            let target = Target {
                outcome: Outcome::Call(target_for(site.call, symbol)?),
                points: Vec::new(),
            };
            Some(Arm { target, share, inlined_size: None })
        };
        let chain: Chain =
            hinted.into_iter().filter_map(arm).take(cx.settings.limits.max_targets).collect();
        if !chain.is_empty() {
            gate.apply(site, &Plan::Guard(chain), &Notes::default());
        }
    }
    gate.finish()
}

fn read(cx: &Context) -> Result<Hints, String> {
    let Some(path) = &cx.settings.hints else { return Ok(Hints::default()) };
    let text = fs::read_to_string(path)
        .map_err(|error| format!("devirt: cannot read hints from {}: {error}", path.display()))?;
    text.parse()
        .map_err(|Damage { line, problem }| format!("devirt: {}:{line}: {problem}", path.display()))
}
