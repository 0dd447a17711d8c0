//! The rules for what a call does with its arguments.

use std::rc::Rc;

use itertools::Itertools;

use super::Translator;
use crate::analysis::flow::library::Model;
use crate::analysis::flow::signatures::{Actuals, IndirectCall, Watch};
use crate::analysis::flow::solver::Rule;
use crate::analysis::merges;
use crate::analysis::site::{Dispatch, Site};
use crate::analysis::tables::Family;
use crate::ir::{Call, Function, Intrinsic};

impl Translator<'_, '_> {
    pub(super) fn call(&mut self, call: Call) -> Option<()> {
        let site = self.graph.sites.get(&call).copied();
        self.has_sites |= site.is_some();
        if let Some(Dispatch::Cast(cast)) = site.map(|site| site.dispatch) {
            return self.address(cast.object).map(drop);
        }
        if call.is_indirect() {
            return self.call_indirectly(call, site);
        }
        let callee = self.graph.module.function_at(call.callee())?;
        match callee.intrinsic() {
            Some(Intrinsic::Copy) => self.copy_block(call),
            Some(_) => None,
            None if callee.is_declaration() => self.call_library(call, callee),
            None => {
                let actuals = self.actuals(call);
                self.graph.call_directly(callee, &actuals, self.depth);
                None
            }
        }
    }

    fn call_indirectly(&mut self, call: Call, site: Option<&Site>) -> Option<()> {
        let mut actuals = self.actuals(call);
        if site.is_some_and(Site::looks_virtual) {
            actuals.arguments.get_mut(call.this_position()).map(Option::take);
        }
        if let Some(member) = site.and_then(Site::member_slot) {
            self.node(member.index);
        }
        let typed_slot = site.filter(|site| site.static_type.is_some()).and_then(Site::slot);
        if let Some(slot) = typed_slot.filter(|_| actuals.is_empty()) {
            // No pointer passes through this call, so its classes can be read off afterwards.
            for vptr in merges::choices(slot.table) {
                self.address(vptr.loaded_from().unwrap_or(vptr));
            }
            return None;
        }
        let (callee, family) = (self.node(call.callee())?, site.and_then(Family::of));
        self.graph.watch(callee, Watch::Called(Rc::new(IndirectCall { call, actuals, family })));
        None
    }

    fn actuals(&mut self, call: Call) -> Actuals {
        for (object, table) in call.arguments().tuple_windows() {
            self.pair_up(object, table);
        }
        let arguments = call.arguments().map(|argument| self.node(argument)).collect();
        // Where a call only supplies the memory for a new object, what it returns is of no interest.
        let is_allocator =
            call.ty().is_pointer() && self.graph.class_made_at(call.value()).is_some();
        let lanes = self.lanes(call.value());
        let results = [0, 1].map(|lane| {
            (lanes.contains(&lane) && !is_allocator).then(|| self.lane(call.value(), lane))?
        });
        Actuals { arguments, results }
    }

    fn call_library(&mut self, call: Call, callee: Function) -> Option<()> {
        let Model::Links { node, container, words } = self.graph.library.model(callee)? else {
            return None;
        };
        let from = self.node(call.arguments().nth(node)?)?;
        let container = self.node(call.arguments().nth(container)?)?;
        for offset in words.map(|index| (index * self.word) as i32) {
            self.graph.solver.add_rule(container, Rule::Store { from, offset, field: None });
            self.graph.solver.add_rule(from, Rule::Store { from, offset, field: None });
        }
        Some(())
    }
}
