//! `devirt-promote`: calls the methods of objects that the function itself made directly. It runs
//! inside the CGSCC walk, so that the inliner sees the new calls in the same run.

use super::Context;
use crate::analysis::known_object;
use crate::analysis::site::Site;
use crate::ir::Function;
use crate::plan::Plan;
use crate::rewrite::Notes;

pub fn run(cx: &Context, function: Function) -> bool {
    with(cx, &Site::all_in(function))
}

/// If it resolves any of the sites, all of them are out of date.
pub(super) fn with(cx: &Context, sites: &[Site]) -> bool {
    let proven = known_object::prove(sites, cx.analyses);
    if proven.is_empty() {
        return false;
    }
    let mut gate = cx.gate();
    for (site, target) in proven.into_iter().rev() {
        gate.apply(site, &Plan::KnownObject(target), &Notes::default());
    }
    gate.finish()
}
