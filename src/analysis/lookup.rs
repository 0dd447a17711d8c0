//! Finds the calls whose result a table can give: those to a method such as `kind()` or
//! `as_array()`, which each of many classes defines as a constant.
//!
//! The classes' vtables form a *row*, which is later laid out at equal distances. One test then
//! tells whether a vptr is in the row, and where. A vtable can be in only one row, so the first
//! call on a hierarchy chooses the row, and calls to its other methods take that or get no table.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::closed::Member;
use super::guess::Guesser;
use super::knowledge::{Guess, Outcome, Proven, Target};
use super::results::{Inputs, Results};
use super::site::Site;
use super::tables::Family;
use crate::ir::{Address, Call, Function, Global, Kind};

const MAX_CLASSES: usize = 256;
/// How many times as large the vtables may become by their padding.
const MAX_SWELLING: u64 = 4;
/// How often a test for one class passes. Most only make sure of what the caller expects.
const TEST_PASSES: f64 = 0.6;

#[derive(PartialEq, Eq, Hash)]
pub struct Row {
    /// Each in a vtable of its own.
    pub points: Vec<Address>,
    /// The distance from each to the next, which is a power of two.
    pub stride: u64,
    /// The most bytes that a vtable has in front of its point.
    pub lead: u64,
}

impl Row {
    fn new(points: Vec<Address>) -> Option<Row> {
        let size = |point: &Address| point.global.size();
        let lead = points.iter().map(|point| point.offset as u64).max()?;
        let rest = points.iter().map(|point| size(point) - point.offset as u64).max()?;
        let stride = (lead + rest).next_power_of_two();
        let unpadded: u64 = points.iter().map(size).sum();
        let is_compact = stride * points.len() as u64 <= MAX_SWELLING * unpadded;
        is_compact.then_some(Row { points, stride, lead })
    }
}

/// What the functions in one slot return, for each class of a row.
pub struct Lookup {
    pub row: Rc<Row>,
    pub slot_offset: i64,
    pub members: Vec<Member>,
    /// For a call that returns a pointer: one if that is `this`, and zero if it is null.
    pub results: Results,
    /// The part of the call's possible classes that the row has.
    pub coverage: f64,
}

impl Lookup {
    /// The class that `call`'s result is a test for, if just one class passes that test.
    pub fn tested_by(&self, call: Call) -> Option<Guess> {
        let compared = || {
            let test = call.users().exactly_one().ok().filter(|it| it.kind() == Kind::Compare)?;
            test.operand(1).as_int()
        };
        let wanted = if self.results.width == 1 { None } else { Some(compared()?) };
        let passes = |&value: &i64| wanted.map_or(value != 0, |wanted| value == wanted);
        let position = self.results.values.iter().positions(passes).exactly_one().ok()?;
        let Member { point, function } = self.members[position];
        let target = Target { outcome: Outcome::Call(function), points: vec![point] };
        Some(Guess { target, share: TEST_PASSES })
    }
}

#[derive(Default)]
pub struct Lookups {
    rows: FxHashMap<Global, Rc<Row>>,
    answers: FxHashMap<Family, Option<Rc<Proven<Lookup>>>>,
}

impl Lookups {
    pub fn of(&mut self, site: &Site, guesser: &Guesser) -> Option<Rc<Proven<Lookup>>> {
        // Other arguments would need a table for each of their values.
        let call = Some(site.call).filter(|call| call.arguments().len() == 1)?;
        let family = Family::of(site)?;
        if !self.answers.contains_key(&family) {
            let lookup = self.find(site, &guesser.classes(family, MAX_CLASSES));
            self.answers.insert(family, lookup.map(Proven::new).map(Rc::new));
        }
        let fits = |lookup: &Lookup| lookup.members.iter().all(|member| call.fits(member.function));
        self.answers[&family].clone().filter(|lookup| fits(lookup))
    }

    fn find(&mut self, site: &Site, classes: &[Address]) -> Option<Lookup> {
        let (call, this) = (site.call, site.call.operand(0));
        let (slot_offset, inputs) = (site.slot()?.offset, Inputs::of(call));
        if inputs.is_none() && !(call.ty().is_pointer() && call.ty() == this.ty()) {
            return None;
        }
        let evaluate = |&point: &Address| {
            let function = point.plus(slot_offset).load_function()?;
            let result = match &inputs {
                Some(inputs) => inputs.result_of(function),
                None => returns_this(function).map(i64::from),
            };
            Some((Member { point, function }, result?))
        };
        let new_row = || {
            let points = classes.iter().copied().unique_by(|point| point.global);
            Row::new(points.filter(|it| it.can_be_moved() && evaluate(it).is_some()).collect())
        };
        let known_row = classes.iter().find_map(|point| self.rows.get(&point.global).cloned());
        let row = known_row.or_else(|| new_row().map(Rc::new))?;
        let (members, values) = row.points.iter().map(evaluate).collect::<Option<_>>()?;
        let covered = classes.iter().filter(|point| row.points.contains(point)).count();
        if 2 * covered <= classes.len() {
            return None;
        }
        self.rows.extend(row.points.iter().map(|point| (point.global, row.clone())));
        let results = Results { width: inputs.map_or(1, |inputs| inputs.width()), values };
        let coverage = covered as f64 / classes.len() as f64;
        Some(Lookup { row, slot_offset, members, results, coverage })
    }
}

/// For a method that does nothing but return `this` or null: which of them.
fn returns_this(method: Function) -> Option<bool> {
    let first = method.has_trusted_body().then(|| method.first_instruction())?;
    let result = first.operands().next().filter(|_| first.kind() == Kind::Return)?;
    let is_this = Some(result) == method.parameters().next();
    (is_this || result.is_zero()).then_some(is_this)
}
