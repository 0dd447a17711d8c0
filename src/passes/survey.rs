//! Finds a module's sites, and analyses the module if any of them could gain by that.

use super::prospect::is_eligible;
use super::{Context, Stage, promote};
use crate::analysis::guess::{Guesser, View};
use crate::analysis::outline::Outlines;
use crate::analysis::site::Site;

pub struct Survey {
    pub sites: Vec<Site>,
    pub guesser: Option<Guesser>,
    /// In a pipeline, sites with a proof are resolved on the way, and need no guess.
    pub has_promoted: bool,
}

impl Survey {
    pub fn of(cx: &Context) -> Survey {
        let (mut sites, mut outlines, mut has_promoted) = (Vec::new(), Outlines::default(), false);
        let (mut is_wanted, mut waiting) = (cx.module.wants_remarks(), Vec::new());
        for function in cx.module.functions().filter(|function| !function.is_declaration()) {
            if function.is_optimizable() {
                has_promoted |= cx.stage != Stage::Named && promote::resolve(cx, function);
                let own = Site::all_in(function);
                is_wanted = is_wanted || own.iter().any(|site| is_eligible(site).is_ok());
                sites.extend(own);
            }
            waiting.push(function);
            if is_wanted {
                waiting.drain(..).for_each(|function| outlines.add(function));
            }
        }
        let view = if cx.stage == Stage::Link { View::WholeProgram } else { View::Unit };
        let guesser = || Guesser::new(cx.module, cx.analyses, &sites, outlines, view);
        Survey { guesser: is_wanted.then(guesser).flatten(), sites, has_promoted }
    }
}
