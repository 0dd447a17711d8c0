//! The functions and classes that the user told us to leave alone.

use wildmatch::WildMatch;

use crate::analysis::names;
use crate::analysis::site::Site;
use crate::ir::{Call, Function};
use crate::plan::Plan;

#[derive(Clone, Default)]
pub struct SkipList {
    functions: Vec<WildMatch>,
    classes: Vec<WildMatch>,
}

impl SkipList {
    pub fn add_function(&mut self, glob: &str) {
        self.functions.push(WildMatch::new(glob));
    }

    pub fn add_class(&mut self, glob: &str) {
        self.classes.push(WildMatch::new(glob));
        // A target may be known only as a function, and then its name shows the class.
        self.classes.push(WildMatch::new(&format!("{glob}::*(*")));
    }

    /// Whether the call is in, or would go to, a skipped function, or involves a skipped class.
    pub(super) fn covers(&self, site: &Site, plan: Option<&Plan>) -> bool {
        if self.functions.is_empty() && self.classes.is_empty() {
            return false;
        }
        let targets = plan.map(Plan::targets).unwrap_or_default();
        let callees = || targets.iter().filter_map(|target| target.outcome.function());
        let points = targets.iter().flat_map(|target| &target.points);
        let vtables = points.chain(plan.map_or(&[][..], Plan::row)).map(|point| point.global);
        let mut classes = (site.static_type.and_then(names::class_of_type).into_iter())
            .chain(vtables.filter_map(names::class_of))
            .chain(callees().map(|callee| names::demangle(&callee.name())));
        callees().chain([site.function()]).any(|function| self.has_function(function))
            || classes.any(|class| self.classes.iter().any(|glob| glob.matches(&class)))
    }

    pub fn covers_direct(&self, call: Call) -> bool {
        let mut involved = call.called_function().into_iter().chain([call.function()]);
        !self.functions.is_empty() && involved.any(|function| self.has_function(function))
    }

    /// A glob may match the symbol, the signature, or the name without its parameters.
    fn has_function(&self, function: Function) -> bool {
        let symbol = function.name();
        let signature = names::demangle(&symbol);
        let heads = signature.match_indices('(').map(|(end, _)| &signature[..end]);
        heads
            .chain([symbol.as_str(), &signature])
            .any(|name| self.functions.iter().any(|glob| glob.matches(name)))
    }
}
