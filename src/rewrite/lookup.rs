//! Answers a call from a table of constants, behind one guard for a whole row of classes.
//!
//! ```text
//!                      number = rotate_right(first - vptr, log2(stride))
//! vptr[2](node)   =>   if (number < classes)  kinds[number]
//!                      else                   vptr[2](node)
//! ```
//!
//! The rotation moves any remainder into the high bits. So the test passes only for the very
//! address points of the row, whose answers come from constant vtables. The row runs downward from
//! its first class, because a constant minus a register takes the fewest instructions.

use std::rc::Rc;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::guard;
use crate::analysis::knowledge::Proven;
use crate::analysis::lookup::{Answer, Lookup, Row, bit};
use crate::ir::{Address, Builder, Call, Global, Type, Value};

#[derive(Default)]
pub struct Rows {
    /// By their first points.
    used: IndexMap<Address, Rc<Row>, FxBuildHasher>,
    /// A symbol for each address that distances are taken from.
    origins: FxHashMap<Address, Value>,
    /// The variable that holds each list of numbers.
    tables: FxHashMap<Vec<i64>, Global>,
}

impl Rows {
    /// `prepare` sees the copy of the call that runs on a hit, before the table replaces it.
    pub fn look_up(&mut self, call: Call, lookup: &Proven<Lookup>, prepare: impl FnOnce(Call)) {
        let row = &lookup.row;
        self.used.insert(row.points[0], row.clone());
        // Earlier rewrites may have changed how the slot's address splits into table and offset.
        let (vptr, slot_offset) = guard::table(call);
        let first = row.points[0].plus(lookup.slot_offset.wrapping_sub(slot_offset));
        let builder = Builder::before(call.inst());
        let distance = builder.distance(vptr, self.origin(first));
        let number = builder.rotate_right(distance, row.stride.ilog2());
        let copy = call.version(self.has_answer(call, &lookup.answers, number), lookup.coverage);
        prepare(copy);
        copy.replace_with(self.result(copy, &lookup.answers, number));
    }

    /// The code generator would add a plain address's offset with an instruction of its own.
    fn origin(&mut self, address: Address) -> Value {
        *self.origins.entry(address).or_insert_with(|| address.add_label("devirt.row"))
    }

    fn has_answer(&mut self, call: Call, answers: &[Option<Answer>], number: Value) -> Value {
        let (builder, length) =
            (Builder::before(call.inst()), number.ty().int(answers.len() as i64));
        let is_in_row = builder.below(number, length);
        if answers.iter().all(Option::is_some) {
            return is_in_row;
        }
        // One more entry stands for all that is outside the row.
        let flags = answers.iter().map(|answer| Some(bit(answer.is_some()))).chain([Some(0)]);
        self.entry(call, flags, builder.select(is_in_row, number, length), is_in_row.ty())
    }

    fn result(&mut self, call: Call, answers: &[Option<Answer>], number: Value) -> Value {
        let (module, builder) = (call.function().module(), Builder::before(call.inst()));
        let results = answers.iter().map(|&answer| answer?.result);
        if !call.ty().is_pointer() {
            return self.entry(call, results, number, call.ty());
        }
        let distance = self.entry(call, results, number, number.ty());
        let flags = answers.iter().map(|&answer| Some(bit(answer?.result.is_some())));
        let is_part = self.entry(call, flags, number, module.int_type(1));
        builder.select(is_part, builder.add_bytes(call.operand(0), distance), call.ty().zero())
    }

    /// Puts `entries[number]` in front of `call`. An entry that is `None` is never used.
    fn entry(
        &mut self,
        call: Call,
        entries: impl Iterator<Item = Option<i64>> + Clone,
        number: Value,
        ty: Type,
    ) -> Value {
        let any = entries.clone().flatten().next().unwrap_or(0);
        let list = entries.map(|entry| entry.unwrap_or(any)).collect_vec();
        if list.iter().all_equal() {
            return ty.int(any);
        }
        let (module, builder) = (call.function().module(), Builder::before(call.inst()));
        let fits = |bits: &u32| list.iter().all(|entry| matches!(entry >> (bits - 1), -1 | 0));
        let stored = module.int_type([8, 16, 32].into_iter().find(fits).unwrap_or(64));
        let table = *self.tables.entry(list).or_insert_with_key(|list| {
            let entries = list.iter().map(|&entry| stored.int(entry)).collect_vec();
            module.add_constant("devirt.results", stored.array(&entries))
        });
        builder.resize(builder.load(stored, builder.element(table, number)), ty)
    }

    /// Comes after all rewrites, because it replaces the vtables that their plans name.
    pub fn lay_out(self) {
        for row in self.used.into_values() {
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
