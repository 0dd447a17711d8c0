//! `devirt-promote`: calls the methods of objects that the function itself made directly. It runs
//! inside the CGSCC walk, so that the inliner sees the new calls in the same run.

use super::Context;
use crate::analysis::known_object;
use crate::analysis::site::Site;
use crate::ir::Function;
use crate::plan::Plan;
use crate::rewrite::Notes;

pub fn run(cx: &Context, function: Function) -> bool {
    let mut proven = known_object::prove(function, cx.analyses);
    if proven.is_empty() {
        return false;
    }
    let mut gate = cx.gate();
    for site in Site::all_in(function).iter().rev() {
        if let Some(target) = proven.remove(&site.call) {
            gate.apply(site, &Plan::KnownObject(target), &Notes::default());
        }
    }
    gate.finish()
}
