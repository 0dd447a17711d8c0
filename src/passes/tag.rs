//! `devirt-tag`: numbers each call and records its static type, then removes the type tests that
//! only our config file asked for. Metadata on a call reaches the link, and costs no speed.
//! In a pipeline, it also does the first work of `devirt-sink`, while each function is in the cache.

use super::{Context, Stage, sink};
use crate::analysis::site::{Site, Tags};
use crate::analysis::type_tests::{self, TypeTests};
use crate::analysis::{inlining, ownership};
use crate::rewrite::inline;
use crate::rewrite::type_tests::{drop_assume, tag, undo_config};

pub fn run(cx: &Context) -> bool {
    let ownership =
        ownership::of(cx.module, cx.settings.added_type_tests && cx.stage != Stage::ThinBackend);
    let has_tests = type_tests::present_in(cx.module);
    let mut has_sunk = false;
    for function in cx.module.functions().filter(|function| !function.is_declaration()) {
        let tests = has_tests.then(|| TypeTests::of(function, cx.analyses));
        if cx.stage != Stage::Unoptimized && function.is_optimizable() {
            for site in Site::all_in(function) {
                tag(&site, tests.as_ref().and_then(|tests| tests.bound(site.call)?.static_type()));
            }
        }
        if cx.stage == Stage::ThinBackend {
            // Only now are the bodies of other modules' targets in sight.
            for pending in inlining::pending(function, Tags::of(cx.module)) {
                inline::protect(pending.call, pending.callee);
            }
        }
        if ownership.as_ref().is_some_and(|ownership| ownership.tests_are_ours) {
            tests.iter().flat_map(TypeTests::assumes).for_each(|&assume| drop_assume(assume));
        }
        if matches!(cx.stage, Stage::Compile | Stage::ThinBackend) && function.is_optimizable() {
            has_sunk |= sink::run(cx, function);
        }
    }
    ownership.inspect(|ownership| undo_config(cx.module, ownership)).is_some() || has_sunk
}
