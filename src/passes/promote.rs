//! `devirt-promote`: calls the methods of objects that the function itself made directly. It runs
//! inside the CGSCC walk, so that the inliner sees the new calls in the same run.
//! In a pipeline it also does the work of `devirt-sink`, which spares that walk one more pass.

use super::{Context, Stage, sink};
use crate::analysis::known_object;
use crate::analysis::site::Site;
use crate::ir::Function;
use crate::plan::Plan;

pub fn run(cx: &Context, function: Function) -> bool {
    resolve(cx, function) | (cx.stage != Stage::Named && sink::run(cx, function))
}

pub(super) fn resolve(cx: &Context, function: Function) -> bool {
    let mut proven = known_object::prove(function, cx.analyses);
    if proven.is_empty() {
        return false;
    }
    let mut gate = cx.gate();
    for site in Site::all_in(function).iter().rev() {
        if let Some(target) = proven.remove(&site.call) {
            gate.apply(site, &Plan::KnownObject(target));
        }
    }
    gate.finish()
}
