//! `devirt-sink`: sinks calls toward their users, and keeps what their arguments proved.

use std::cell::LazyCell;

use super::{Context, Stage};
use crate::analysis::sinking;
use crate::ir::Function;
use crate::rewrite::sink;

pub fn run(cx: &Context, function: Function) -> bool {
    if cx.settings.policy.limit == Some(0) {
        return false;
    }
    let (may_free, skip) =
        (LazyCell::new(|| sinking::may_free(function)), &cx.settings.policy.skip);
    let mut has_changed = false;
    // Later calls first, so that a call can follow the one that uses its result.
    for call in sinking::candidates(function).into_iter().rev() {
        // In a full pipeline, a call with no fact to keep is left to LLVM's own sinking.
        if let Some(sinkable) = sinking::find(call, cx.analyses, &|| *may_free)
            && (cx.stage == Stage::Named || !sinkable.facts.is_empty())
            && !skip.covers_direct(call)
        {
            sink::apply(&sinkable, cx.analyses);
            has_changed = true;
        }
    }
    has_changed
}
