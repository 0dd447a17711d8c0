//! The rules that give a value its contents, made once some root needs that value.

use super::{MAX_WORDS, Translator};
use crate::analysis::flow::library::Model;
use crate::analysis::flow::solver::{Node, Precision, Rule};
use crate::ir::{Call, Inst, Intrinsic, Kind, Value};

impl Translator<'_, '_> {
    pub(super) fn define(&mut self, inst: Inst, lane: u32, to: Node) {
        match inst.kind() {
            Kind::Alloca => self.stack_slot(inst, to),
            Kind::Load | Kind::Exchange => drop(self.load(inst, lane, to)),
            Kind::Gep => drop(self.offset(inst, to)),
            Kind::Call => drop(inst.as_call().and_then(|call| self.result(call, to))),
            Kind::Phi | Kind::Select => {
                for value in inst.alternatives().into_iter().flatten() {
                    self.copy(value, lane, to);
                }
            }
            Kind::Extract => {
                let element = inst.element_index().unwrap_or(0).min(MAX_WORDS as u32);
                self.copy(inst.operand(0), element, to);
            }
            Kind::Combine => match inst.element_index() {
                Some(index) if index == lane => self.copy(inst.operand(1), 0, to),
                Some(_) => self.copy(inst.operand(0), lane, to),
                // A shuffle may take any lane.
                None => self
                    .lanes(inst.operand(0))
                    .for_each(|lane| self.copy(inst.operand(0), lane, to)),
            },
            _ => self.copy(inst.operand(0), lane, to),
        }
    }

    fn stack_slot(&mut self, alloca: Inst, to: Node) {
        let size = self.graph.module.size_of(alloca.allocated_type());
        let is_single = alloca.operand(0).as_int() == Some(1);
        let (size, stride) = if is_single { (size, 0) } else { (None, size.unwrap_or(0)) };
        let class = self.graph.class_made_at(alloca.value());
        self.graph.allocate(to, class, size, stride);
    }

    fn load(&mut self, load: Inst, lane: u32, to: Node) -> Option<()> {
        let (object, offset, field) = self.access(load, load.operand(0), lane)?;
        self.graph.solver.add_rule(object, Rule::Load { to, offset, field });
        Some(())
    }

    fn offset(&mut self, gep: Inst, to: Node) -> Option<()> {
        let base = self.node(gep.operand(0))?;
        let (offset, stride) = match self.graph.module.gep_steps(gep.value()) {
            (step, 0) if is_increment(gep) => (0, step.unsigned_abs()),
            steps => steps,
        };
        // Accesses to different fields or slots are often merged into one with a chosen offset.
        let chosen = gep
            .operands()
            .next_back()?
            .alternatives()
            .and_then(|indices| indices.map(Value::as_int).collect::<Option<Vec<_>>>());
        if let Some(indices) = chosen.filter(|_| gep.operands().count() == 2) {
            for index in indices {
                let offset = index.checked_mul(stride as i64)?.try_into().ok()?;
                self.graph.solver.add_rule(base, Rule::Copy { to, offset, stride: 0 });
            }
            return Some(());
        }
        self.graph.solver.add_rule(
            base,
            Rule::Copy { to, offset: offset.try_into().ok()?, stride: stride.try_into().ok()? },
        );
        Some(())
    }

    /// What a defined function returns comes through its signature instead.
    fn result(&mut self, call: Call, to: Node) -> Option<()> {
        if call.ty().is_pointer()
            && let Some(class) = self.graph.class_made_at(call.value())
        {
            self.graph.allocate(to, Some(class), None, 0);
            return None;
        }
        let callee =
            self.graph.module.function_at(call.callee()).filter(|it| it.is_declaration())?;
        if callee.intrinsic() == Some(Intrinsic::LoadRelative)
            && let Some(table) = call.operand(0).as_global()
        {
            for (_, entry) in table.pieces() {
                self.graph.constant_node(entry).inspect(|&from| self.graph.solver.copy(from, to));
            }
            return None;
        }
        let returns_first = callee.intrinsic() == Some(Intrinsic::Identity)
            || matches!(self.graph.library.model(callee), Some(Model::ReturnsFirst));
        if returns_first {
            self.copy(call.arguments().next()?, 0, to);
        }
        if call.is_allocation() {
            self.heap_block(call, to);
        } else if !returns_first && call.ty().int_width().is_none() {
            self.graph.solver.degrade(to, Precision::Open);
        }
        None
    }

    fn heap_block(&mut self, allocation: Call, to: Node) {
        let mut sizes = allocation.arguments().filter(|size| size.ty().int_width().is_some());
        let (first, second) = (sizes.next(), sizes.next());
        let size = first.and_then(Value::as_int).filter(|_| second.is_none());
        let stride = first.map_or(0, Value::known_factor);
        self.graph.allocate(to, None, size.map(i64::unsigned_abs), stride);
    }
}

/// Whether a GEP steps through an array: its result returns to the variable that its base is.
fn is_increment(gep: Inst) -> bool {
    let base = gep.operand(0);
    gep.users().any(|user| match user.kind() {
        Kind::Phi => user == base,
        Kind::Store => {
            user.operand(0) == gep.value() && Some(user.operand(1)) == base.loaded_from()
        }
        _ => false,
    })
}
