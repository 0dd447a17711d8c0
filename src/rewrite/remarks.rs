//! Says what happened to each call. `docs/remarks.md` lists the names and fields.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::analysis::finality::Finality;
use crate::analysis::knowledge::{Outcome, Reason, Target};
use crate::analysis::names;
use crate::analysis::site::{Dispatch, Site};
use crate::ir::{Analyses, Remark, RemarkKind};
use crate::plan::Plan;

/// The targets that one remark lists.
const MAX_LISTED: usize = 8;

/// What a remark says besides the plan or the reason.
#[derive(Default)]
pub struct Notes {
    pub heat: Option<f64>,
    pub finality: Finality,
}

/// Inlined copies of a call that share a fate share a remark too.
pub struct Remarks {
    analyses: Analyses,
    said: FxHashSet<(u32, &'static str)>,
}

impl Remarks {
    pub fn new(analyses: Analyses) -> Remarks {
        Remarks { analyses, said: FxHashSet::default() }
    }

    fn begin(&mut self, kind: RemarkKind, name: &'static str, site: &Site) -> Option<Remark> {
        let mut remark = self.said.insert((site.number, name)).then(|| Remark::new(kind, name))?;
        let (kind, class) = match site.dispatch {
            Dispatch::Cast(cast) => {
                ("dynamic_cast", cast.from.as_global().and_then(names::class_of))
            }
            _ if site.looks_virtual() => {
                ("virtual call", site.static_type.and_then(names::class_of_type))
            }
            _ => ("indirect call", None),
        };
        remark.show("Kind", kind);
        if let Some(class) = class {
            remark.text(" on ").show("StaticType", class);
        }
        Some(remark)
    }

    pub fn passed(&mut self, site: &Site, plan: &Plan, notes: &Notes) {
        let Some(mut remark) = self.begin(RemarkKind::Passed, plan.name(), site) else { return };
        remark.text(&format!(
            " {} ({}): ",
            if matches!(plan, Plan::Guard(_)) { "guarded" } else { "resolved" },
            plan.name()
        ));
        let targets = plan.targets();
        for (position, target) in targets.iter().take(MAX_LISTED).enumerate() {
            remark.text(if position == 0 { "" } else { ", " }).show("Target", describe(target));
        }
        if targets.len() > MAX_LISTED {
            remark.text(&format!(" and {} more", targets.len() - MAX_LISTED));
        }
        self.finish(remark, site, notes);
    }

    pub fn missed(&mut self, site: &Site, reason: Reason, notes: &Notes) {
        let (name, cause, advice) = explain(reason);
        let Some(mut remark) = self.begin(RemarkKind::Missed, name, site) else { return };
        remark.text(&format!(" stays ({name}): {cause}; ")).show("Advice", advice);
        if let Some(name) = notes.finality.class.as_ref().or(notes.finality.method.as_ref()) {
            remark.text(&format!("; declaring {name} final would make it direct"));
        }
        self.finish(remark, site, notes);
    }

    pub fn specialized(&mut self, site: &Site, callers: usize) {
        if let Some(mut remark) = self.begin(RemarkKind::Analysis, "Specialized", site) {
            remark.text(&format!(
                " has one target for {callers} of its function's callers, which now use a copy"
            ));
            self.finish(remark, site, &Notes::default());
        }
    }

    fn finish(&self, mut remark: Remark, site: &Site, notes: &Notes) {
        remark.record("Site", site.number);
        let heat = notes.heat.map(|heat| format!("{heat:.0}"));
        for (key, value) in [
            ("Heat", &heat),
            ("FinalClass", &notes.finality.class),
            ("FinalMethod", &notes.finality.method),
        ] {
            if let Some(value) = value {
                remark.record(key, value);
            }
        }
        remark.emit(site.call.inst(), Some(self.analyses));
    }
}

pub fn describe(target: &Target) -> String {
    let classes =
        || target.points.iter().filter_map(|point| names::class_of(point.global)).join(" or ");
    match target.outcome {
        Outcome::Call(function) => names::demangle(&function.name()),
        Outcome::Cast(Some(_)) => format!("succeeds for {}", classes()),
        Outcome::Cast(None) => format!("fails for {}", classes()),
    }
}

/// A reason's name, its cause, and what would change it.
fn explain(reason: Reason) -> (&'static str, &'static str, &'static str) {
    match reason {
        Reason::Deferred => {
            ("Deferred", "it is left for the link, which sees more", "see the link's remarks")
        }
        Reason::NoCandidates => (
            "NoCandidates",
            "no target is in sight",
            "build the code that defines its targets with devirt-lto.cfg",
        ),
        Reason::TooManyTargets => (
            "TooManyTargets",
            "no target is likely enough to pay for a guard",
            "call through a more derived type, or build with a profile",
        ),
        Reason::LargeTargets => (
            "LargeTargets",
            "its likeliest target is too large to inline",
            "move that target's rare paths out of line, or raise -devirt-inline-size",
        ),
        Reason::OpaqueTargets => (
            "OpaqueTargets",
            "its likeliest target is the caller itself, noinline, interposable or defined elsewhere",
            "use devirt-lto.cfg, and -fno-semantic-interposition in a shared library",
        ),
        Reason::NewImports => (
            "NewImports",
            "its targets use symbols of other modules that the link may not have",
            "use devirt-lto.cfg or devirt-thinlto.cfg",
        ),
        Reason::Cold => (
            "Cold",
            "it seems to run too rarely to pay for a guard",
            "build with a profile if it is hot",
        ),
        Reason::OptimizedForSize => {
            ("OptimizedForSize", "its function is optimized for size", "compile it at -O2")
        }
        Reason::Budget => {
            ("Budget", "it gains too little for the growth that is left", "raise -devirt-growth")
        }
        Reason::Profiled => (
            "Profiled",
            "the profile knows its targets",
            "see -Rpass=pgo-icall-prom for what LLVM did with them",
        ),
        Reason::Skipped => (
            "Skipped",
            "an option excludes it",
            "change -devirt-limit, -devirt-skip-function or -devirt-skip-class",
        ),
        Reason::UnsupportedAbi => (
            "UnsupportedAbi",
            "it uses an ABI or a check that the plugin does not model",
            "only plain calls of the Itanium ABI are changed",
        ),
    }
}
