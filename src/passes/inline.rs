//! `devirt-inline`: inlines the calls that our passes made direct, and those that this exposes.

use itertools::Itertools;

use super::{Context, Stage};
use crate::analysis::body::Body;
use crate::analysis::site::Tags;
use crate::ir::Function;
use crate::rewrite::inline::{Afterwards, inline_and_simplify, is_waiting};

pub fn run(cx: &Context) -> bool {
    let tags = Tags::of(cx.module);
    let afterwards = if cx.stage == Stage::Link { Afterwards::Nothing } else { Afterwards::LoopPasses };
    let is_due = |&function: &Function| is_waiting(function, tags) && function.is_optimizable() && !function.is_optimized_for_size();
    // Small functions are the likely callees, and should be complete before they are copied.
    let functions = cx.module.functions().filter(is_due).sorted_by_cached_key(|&function| Body::of(function).size).collect_vec();
    for &function in &functions {
        inline_and_simplify(function, cx.analyses, afterwards);
    }
    !functions.is_empty()
}
