//! `devirt-sink`: sinks calls toward their users, and keeps what their arguments proved.

use super::{Context, Stage};
use crate::analysis::sinking;
use crate::ir::Function;
use crate::rewrite::sink;

pub fn run(cx: &Context, function: Function) -> bool {
    if cx.settings.policy.limit == Some(0) {
        return false;
    }
    let mut has_changed = false;
    // Later calls first, so that a call can follow the one that uses its result.
    for call in function.calls().rev() {
        // In a full pipeline, a call with no fact to keep is left to LLVM's own sinking.
        if let Some(sinkable) = sinking::find(call, cx.analyses)
            .filter(|found| cx.stage == Stage::Named || !found.facts.is_empty())
        {
            sink::apply(&sinkable, cx.analyses);
            has_changed = true;
        }
    }
    has_changed
}
