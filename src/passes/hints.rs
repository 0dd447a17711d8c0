//! The two ends of the hints file: a full-LTO link writes its guards down, and a ThinLTO compile
//! makes again those whose call and targets may end up in different modules. The direct calls put
//! their targets in the summary, so the thin link imports them and the back end inlines them.

use std::cell::LazyCell;
use std::fs;

use itertools::Itertools;

use super::prospect::is_eligible;
use super::{Context, Stage};
use crate::analysis::body::{self, Body};
use crate::analysis::frequency;
use crate::analysis::hints::{Damage, Hints, symbol_of};
use crate::analysis::knowledge::{Outcome, Reason, Target};
use crate::analysis::linkage::Linkage;
use crate::analysis::site::Site;
use crate::ir::{Function, Module, Symbol};
use crate::plan::Plan;
use crate::plan::chains::{Arm, Chain};
use crate::plan::guard::COMPARE_SIZE;
use crate::plan::inlining::is_small;
use crate::rewrite::hints::{name_local_targets, target_for};

/// A hint stands for every copy of its call, and for inlining, which ThinLTO does with no budget
/// of ours. So it is written only where the link did both for at least half of the copies.
pub fn write(cx: &Context, sites: &[Site], chains: &[Result<Chain, Reason>]) {
    let (Some(path), Stage::Link | Stage::Named) = (&cx.settings.write_hints, cx.stage) else {
        return;
    };
    let mut hints = Hints::default();
    let copies = sites.iter().map(|site| site.number).zip(chains).into_group_map();
    for (number, chains) in copies {
        let warm = chains.iter().filter(|chain| !matches!(chain, Err(Reason::Cold))).count();
        let inlined = chains.into_iter().flatten().map(|it| it.inlined(cx.settings.limits));
        let inlined = inlined.filter(|targets| !targets.is_empty()).collect_vec();
        for &(target, share) in inlined.iter().flatten().filter(|_| 2 * inlined.len() >= warm) {
            if let Some(symbol) = symbol_of(target) {
                hints.add(number, &symbol, share);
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
    if cx.settings.hints.is_none() {
        return false;
    }
    let mut linkage = Linkage::new(cx.analyses);
    let functions = cx.module.functions().filter(|function| function.is_optimizable());
    let hinted = functions.flat_map(|it| crossing_sites(it, &hints, &mut linkage)).collect_vec();
    let mut gate = cx.gate();
    for site in hinted.iter().rev() {
        let arm = |(symbol, share)| {
            let outcome = Outcome::Call(target_for(site.call, symbol)?);
            Some(Arm { target: Target { outcome, points: Vec::new() }, share, inlined_size: None })
        };
        let arms = hints.of(site.number).into_iter().filter_map(arm);
        let arms = arms.take(cx.settings.limits.max_targets).collect_vec();
        if !arms.is_empty() {
            gate.apply(site, &Plan::Guard(Chain { arms, lookup: None }));
        }
    }
    gate.finish()
}

/// The hinted calls that may end up in another module than their targets. The rest get better
/// guards in the back end.
fn crossing_sites(function: Function, hints: &Hints, linkage: &mut Linkage) -> Vec<Site> {
    let frequencies = LazyCell::new(|| frequency::estimate(function));
    let size = LazyCell::new(|| Body::of(function).size);
    let mut crosses_modules = |site: &Site| {
        let hinted = hints.of(site.number);
        match definitions(function.module(), &hinted) {
            None => true,
            Some(targets) if targets.is_empty() => false,
            Some(targets) => {
                function.is_exported()
                    && stays_small(*size, site, targets.len())
                    && targets.iter().all(|&target| linkage.allows(site.call, target))
            }
        }
    };
    let can_run = |site: &Site| frequencies.get(&site.call.block()) > Some(&0.0);
    let sites = Site::all_in(function).into_iter().filter(|site| site.call.is_indirect());
    sites.filter(|it| crosses_modules(it) && is_eligible(it).is_ok() && can_run(it)).collect()
}

/// `None` if any target is defined elsewhere.
fn definitions(module: Module, targets: &[(&str, f64)]) -> Option<Vec<Symbol>> {
    let definition = |name| module.symbol(name).filter(|symbol| !symbol.is_declaration());
    targets.iter().map(|&(name, _)| definition(name)).collect()
}

/// Whether other modules would still inline a function of this size, once `site` has its guards.
fn stays_small(size: u32, site: &Site, guards: usize) -> bool {
    is_small(size + guards as u32 * (COMPARE_SIZE + body::size_of_call(site.call)))
}

fn read(cx: &Context) -> Result<Hints, String> {
    let Some(path) = &cx.settings.hints else { return Ok(Hints::default()) };
    let text = fs::read_to_string(path)
        .map_err(|error| format!("devirt: cannot read hints from {}: {error}", path.display()))?;
    text.parse()
        .map_err(|Damage { line, problem }| format!("devirt: {}:{line}: {problem}", path.display()))
}
