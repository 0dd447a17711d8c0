//! Turns one function's instructions into rules.
//!
//! Stores, calls and returns are the roots. Any other value gets a node only when a root needs it.
//! A small struct or vector has a node for each of its words, which are called lanes here.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::calls::{Actuals, IndirectCall, Signature, Watch};
use super::graph::{Graph, VptrStore};
use super::library::Model;
use super::merged_into;
use super::solver::{Field, Node, Precision, Rule};
use crate::analysis::site::{Dispatch, Site};
use crate::analysis::tables::Family;
use crate::ir::{Call, Function, Inst, Intrinsic, Kind, Type, Value};

/// The words of a block copy or a wide access that are followed.
const MAX_WORDS: i64 = 16;
/// The same for a copy of unknown length, which moves an array of elements about this long.
const ELEMENT_WORDS: i64 = 4;

impl Graph<'_> {
    pub fn translate(&mut self, function: Function, signature: Signature, depth: u8) {
        let nodes = function
            .parameters()
            .map(|parameter| (parameter, 0))
            .zip(signature.parameters())
            .collect();
        let word = self.module.pointer_size();
        let outline = self.outlines.get(function).expect("only definitions are translated");
        let is_destructor = outline.body.is_destructor;
        let mut body =
            Translator { graph: self, nodes, undefined: Vec::new(), depth, word, is_destructor };
        for inst in outline.instructions() {
            body.add_root(inst, signature);
            while let Some((inst, lane, node)) = body.undefined.pop() {
                body.define(inst, lane, node);
            }
        }
        if depth == 0 {
            let nodes = body.nodes;
            self.nodes.extend(
                nodes
                    .into_iter()
                    .filter(|&((_, lane), _)| lane == 0)
                    .map(|((value, _), node)| (value, node)),
            );
        }
    }
}

struct Translator<'g, 'a> {
    graph: &'g mut Graph<'a>,
    nodes: FxHashMap<(Value, u32), Node>,
    undefined: Vec<(Inst, u32, Node)>,
    depth: u8,
    word: i64,
    is_destructor: bool,
}

impl Translator<'_, '_> {
    /// Pointers also travel as integers, and inside small structs and vectors.
    fn may_hold_pointer(&self, ty: Type) -> bool {
        let is_scalar =
            |ty: Type| ty.is_pointer() || ty.int_width().map(i64::from) == Some(self.word * 8);
        is_scalar(ty) || ty.element().is_some_and(is_scalar) || ty.fields().any(is_scalar)
    }

    fn node(&mut self, value: Value) -> Option<Node> {
        self.lane(value, 0)
    }

    fn lane(&mut self, value: Value, lane: u32) -> Option<Node> {
        if !self.may_hold_pointer(value.ty()) {
            return None;
        }
        if let Some(&node) = self.nodes.get(&(value, lane)) {
            return Some(node);
        }
        let Some(inst) = value.as_inst() else {
            return self.graph.constant_node(self.constant_lane(value, lane)?);
        };
        if matches!(inst.kind(), Kind::Add | Kind::Multiply | Kind::ShiftLeft | Kind::Other) {
            return None;
        }
        let node = self.graph.solver.node();
        self.nodes.insert((value, lane), node);
        self.undefined.push((inst, lane, node));
        Some(node)
    }

    fn constant_lane(&self, value: Value, lane: u32) -> Option<Value> {
        match value.kind() {
            Kind::Aggregate => value.operands().nth(lane as usize),
            _ => Some(value).filter(|_| lane == 0 && value.is_constant()),
        }
    }

    fn lanes(&self, value: Value) -> std::ops::Range<u32> {
        let size = self.graph.module.size_of(value.ty()).unwrap_or(0) as i64;
        0..(size / self.word).min(MAX_WORDS) as u32
    }

    /// A constant offset goes into the rule, which saves a node for each field access.
    fn address(&mut self, pointer: Value) -> Option<(Node, i32)> {
        let (base, offset) = self.graph.module.split(pointer);
        Some((self.node(base)?, offset.try_into().ok()?))
    }

    fn copy(&mut self, from: Value, lane: u32, to: Node) {
        self.lane(from, lane).inspect(|&from| self.graph.solver.copy(from, to));
    }

    /// The offsets of the words in so many bytes, counted from `start`.
    fn words(&self, start: i32, bytes: i64) -> impl Iterator<Item = i32> + use<> {
        let word = self.word;
        (0..(bytes / word).min(MAX_WORDS))
            .map(move |index| start.wrapping_add((index * word) as i32))
    }

    fn add_root(&mut self, inst: Inst, signature: Signature) {
        match inst.kind() {
            Kind::Store => self.store(inst, inst.operand(1), inst.operand(0)),
            Kind::Exchange => inst
                .operands()
                .next_back()
                .and_then(|value| self.store(inst, inst.operand(0), value)),
            Kind::Combine => self.pair_up(inst.operand(0), inst.operand(1)),
            Kind::Call => inst.as_call().and_then(|call| self.call(call)),
            Kind::Return => inst.operands().next().map(|result| {
                self.lanes(result)
                    .zip(signature.results())
                    .for_each(|(lane, to)| self.copy(result, lane, to));
            }),
            _ => None,
        };
    }

    fn store(&mut self, inst: Inst, pointer: Value, value: Value) -> Option<()> {
        let lanes = if self.may_hold_pointer(value.ty()) { self.lanes(value) } else { 0..0 };
        for lane in lanes {
            self.store_lane(inst, pointer, value, lane);
        }
        Some(())
    }

    fn store_lane(&mut self, inst: Inst, pointer: Value, value: Value, lane: u32) -> Option<()> {
        let from = self.lane(value, lane)?;
        // Constructors on different paths are often merged into one store.
        let choices = merged_into(value);
        let as_point = |choice| self.graph.as_address_point(self.constant_lane(choice, lane)?);
        let points: Vec<_> = choices.into_iter().filter_map(as_point).collect();
        // A destructor resets the vptr only for the calls that it makes itself.
        if self.is_destructor && !points.is_empty() {
            return None;
        }
        let (object, offset, field) = self.access(inst, pointer, lane)?;
        self.graph.solver.add_rule(object, Rule::Store { from, offset, field });
        if let Some(instances) =
            self.constant_lane(value, lane).and_then(|table| self.instances_of_trait(table))
        {
            let offset = offset - self.word as i32;
            self.graph.solver.add_rule(object, Rule::Load { to: instances, offset, field: None });
        }
        for point in points {
            self.graph.add_vptr_store(VptrStore { point, object, offset, inst: Some(inst) });
        }
        Some(())
    }

    /// A Rust vtable travels right after the pointer to its object.
    fn instances_of_trait(&mut self, table: Value) -> Option<Node> {
        self.graph.tables.trait_methods(table)?;
        Some(self.graph.instances_of(table.as_global()?.at(0)))
    }

    fn pair_up(&mut self, object: Value, table: Value) -> Option<()> {
        self.instances_of_trait(table).map(|instances| self.copy(object, 0, instances))
    }

    /// The object, offset and field of one lane of a load or store. Its tag describes the first.
    fn access(
        &mut self,
        inst: Inst,
        pointer: Value,
        lane: u32,
    ) -> Option<(Node, i32, Option<Field>)> {
        let (object, start) = self.address(pointer)?;
        let field =
            (lane == 0).then(|| self.graph.fields.accessed_by(inst, &mut self.graph.solver));
        Some((object, start.checked_add(lane as i32 * self.word as i32)?, field.flatten()))
    }

    fn copy_block(&mut self, copy: Call) -> Option<()> {
        let bytes = copy.operand(2).as_int().unwrap_or(ELEMENT_WORDS * self.word);
        let (source, from_start) =
            (bytes >= self.word).then(|| self.address(copy.operand(1)))??;
        let (destination, to_start) = self.address(copy.operand(0))?;
        for (from, to) in self.words(from_start, bytes).zip(self.words(to_start, bytes)) {
            let carried = self.graph.solver.node();
            self.graph
                .solver
                .add_rule(source, Rule::Load { to: carried, offset: from, field: None });
            self.graph
                .solver
                .add_rule(destination, Rule::Store { from: carried, offset: to, field: None });
        }
        Some(())
    }

    fn call(&mut self, call: Call) -> Option<()> {
        let site = self.graph.sites.get(&call).copied();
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
            let this = usize::from(call.argument_attribute(0, "sret").is_some());
            actuals.arguments.get_mut(this).map(Option::take);
        }
        if let Some(member) = site.and_then(Site::member_slot) {
            self.node(member.index);
        }
        let typed_slot = site.filter(|site| site.static_type.is_some()).and_then(Site::slot);
        if let Some(slot) = typed_slot.filter(|_| actuals.is_empty()) {
            // No pointer passes through this call, so its classes can be read off afterwards.
            for vptr in merged_into(slot.table) {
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

    fn define(&mut self, inst: Inst, lane: u32, to: Node) {
        match inst.kind() {
            Kind::Alloca => {
                let size = self.graph.module.size_of(inst.allocated_type());
                let (size, stride) = if inst.operand(0).as_int() == Some(1) {
                    (size, 0)
                } else {
                    (None, size.unwrap_or(0))
                };
                self.graph.allocate(to, self.graph.class_made_at(inst.value()), size, stride);
            }
            Kind::Load | Kind::Exchange => drop(self.load(inst, lane, to)),
            Kind::Gep => drop(self.offset(inst, to)),
            Kind::Call => inst.as_call().into_iter().for_each(|call| self.define_result(call, to)),
            Kind::Phi | Kind::Select => inst
                .alternatives()
                .into_iter()
                .flatten()
                .for_each(|value| self.copy(value, lane, to)),
            Kind::Extract => self.copy(
                inst.operand(0),
                inst.element_index().unwrap_or(0).min(MAX_WORDS as u32),
                to,
            ),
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

    fn define_result(&mut self, call: Call, to: Node) {
        let class =
            call.ty().is_pointer().then(|| self.graph.class_made_at(call.value())).flatten();
        if class.is_some() {
            return self.graph.allocate(to, class, None, 0);
        }
        let Some(callee) =
            self.graph.module.function_at(call.callee()).filter(|callee| callee.is_declaration())
        else {
            return;
        };
        if callee.intrinsic() == Some(Intrinsic::LoadRelative)
            && let Some(table) = call.operand(0).as_global()
        {
            return table.pieces().into_iter().for_each(|(_, entry)| {
                self.graph.constant_node(entry).inspect(|&from| self.graph.solver.copy(from, to));
            });
        }
        let returns_first = callee.intrinsic() == Some(Intrinsic::Identity)
            || matches!(self.graph.library.model(callee), Some(Model::ReturnsFirst));
        let passed_on = call.arguments().next().filter(|_| returns_first);
        passed_on.inspect(|&pointer| self.copy(pointer, 0, to));
        if call.is_allocation() {
            let mut sizes = call.arguments().filter(|argument| argument.ty().int_width().is_some());
            let (first, second) = (sizes.next(), sizes.next());
            let size =
                first.and_then(Value::as_int).filter(|_| second.is_none()).map(i64::unsigned_abs);
            self.graph.allocate(to, None, size, first.map_or(0, Value::known_factor));
        } else if passed_on.is_none() && call.ty().int_width().is_none() {
            self.graph.solver.degrade(to, Precision::Open);
        }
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
