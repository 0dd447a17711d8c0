//! The rules for stores and block copies, and the constructions among them.

use super::{MAX_WORDS, Translator};
use crate::analysis::flow::graph::VptrStore;
use crate::analysis::flow::solver::{Node, Rule};
use crate::analysis::merges;
use crate::ir::{Call, Inst, Value};

/// A copy of unknown length moves an array of elements about this long.
const ELEMENT_WORDS: i64 = 4;

impl Translator<'_, '_> {
    pub(super) fn store(&mut self, inst: Inst, pointer: Value, value: Value) -> Option<()> {
        for lane in self.lanes(value) {
            self.store_lane(inst, pointer, value, lane);
        }
        Some(())
    }

    fn store_lane(&mut self, inst: Inst, pointer: Value, value: Value, lane: u32) -> Option<()> {
        let from = self.lane(value, lane)?;
        // Constructors on different paths are often merged into one store.
        let choices = merges::choices(value);
        let as_point = |choice| self.graph.as_address_point(self.constant_lane(choice, lane)?);
        let points: Vec<_> = choices.filter_map(as_point).collect();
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

    pub(super) fn pair_up(&mut self, object: Value, table: Value) -> Option<()> {
        self.instances_of_trait(table).map(|instances| self.copy(object, 0, instances))
    }

    pub(super) fn copy_block(&mut self, copy: Call) -> Option<()> {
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

    /// The offsets of the words in so many bytes, counted from `start`.
    fn words(&self, start: i32, bytes: i64) -> impl Iterator<Item = i32> + use<> {
        let word = self.word;
        (0..(bytes / word).min(MAX_WORDS))
            .map(move |index| start.wrapping_add((index * word) as i32))
    }
}
