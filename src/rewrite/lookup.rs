//! Answers a call from a table of constants, behind one guard for a whole row of classes.
//!
//! ```text
//!                      number = rotate_right(first - vptr, log2(stride))
//! vptr[2](node)   =>   if (number < classes)  kinds[number]
//!                      else                   vptr[2](node)
//! ```
//!
//! The rotation moves any remainder into the high bits. So the test passes only for the very
//! address points of the row, whose slots have been read and evaluated. The row runs downward from
//! its first class, because a constant minus a register takes the fewest instructions.

use std::rc::Rc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::guard;
use crate::analysis::knowledge::Proven;
use crate::analysis::lookup::{Lookup, Row};
use crate::analysis::results::Results;
use crate::analysis::site::Slot;
use crate::ir::{Builder, Call, Global, Value};

#[derive(Default)]
pub struct Rows {
    used: IndexSet<Rc<Row>, FxBuildHasher>,
    /// The variable that holds each array of results.
    tables: FxHashMap<Value, Global>,
}

impl Rows {
    /// `prepare` sees the copy of the call that runs on a hit, before the table replaces it.
    pub fn look_up(&mut self, call: Call, lookup: &Proven<Lookup>, prepare: impl FnOnce(Call)) {
        let row = &lookup.row;
        self.used.insert(row.clone());
        // Earlier rewrites may have changed how the slot's address splits into table and offset.
        let slot =
            Slot::of(call.function().module(), call.callee()).expect("a call through a slot");
        let first = row.points[0].plus(lookup.slot_offset.wrapping_sub(slot.offset));
        let builder = Builder::before(call.inst());
        let distance = builder.distance(slot.table, guard::comparable(first.pointer()));
        let number = builder.rotate_right(distance, row.stride.ilog2());
        let is_in_row = builder.below(number, number.ty().int(row.points.len() as i64));
        let copy = call.version(is_in_row, lookup.coverage);
        prepare(copy);
        copy.replace_with(self.result(copy, &lookup.results, number));
    }

    fn result(&mut self, call: Call, results: &Results, number: Value) -> Value {
        let (module, builder) = (call.function().module(), Builder::before(call.inst()));
        let stored = results.stored_type(module);
        let array = stored.array(&results.values.iter().map(|&it| stored.int(it)).collect_vec());
        let add_table = || module.add_constant("devirt.results", array);
        let table = *self.tables.entry(array).or_insert_with(add_table);
        let entry = builder.load(stored, builder.element(table, number));
        if call.ty().is_pointer() {
            builder.select(builder.equal(entry, stored.zero()), call.ty().zero(), call.operand(0))
        } else {
            builder.resize(entry, call.ty())
        }
    }

    /// Comes after all rewrites, because it replaces the vtables that their plans name.
    pub fn lay_out(self) {
        for row in self.used {
            let (mut parts, mut end) = (Vec::new(), 0);
            for (position, point) in (0..).zip(row.points.iter().rev()) {
                let start = position * row.stride + row.lead - point.offset as u64;
                parts.push((vec![0; (start - end) as usize], point.global));
                end = start + point.global.size();
            }
            Global::join(&parts);
        }
    }
}
