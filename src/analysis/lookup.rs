//! Finds the calls whose result a table can give: a `dynamic_cast`, or a method such as `kind()` or
//! `as_array()`, which each of many classes defines as a constant.
//!
//! The classes' vtables form a *row*, which is later laid out at equal distances. One test then
//! tells whether a vptr is in the row, and where. A vtable can be in only one row, so the first
//! call on a hierarchy makes it of all its classes, and each call answers for those that it can.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::guess::Guesser;
use super::knowledge::{Guess, Outcome, Proven, Target};
use super::results::Inputs;
use super::site::Site;
use super::tables::Family;
use crate::ir::{Address, Call, Function, Global, Kind};

const MAX_CLASSES: usize = 256;
const MIN_COVERAGE: f64 = 0.5;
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
    fn of(classes: &[Address]) -> Option<Row> {
        let movable = classes.iter().copied().filter(|point| point.can_be_moved());
        let points = movable.unique_by(|point| point.global).collect_vec();
        let size = |point: &Address| point.global.size();
        let lead = points.iter().map(|point| point.offset as u64).max()?;
        let rest = points.iter().map(|point| size(point) - point.offset as u64).max()?;
        let stride = (lead + rest).next_power_of_two();
        let unpadded: u64 = points.iter().map(size).sum();
        let is_compact = stride * points.len() as u64 <= MAX_SWELLING * unpadded;
        is_compact.then_some(Row { points, stride, lead })
    }
}

/// A truth value, sign-extended as every result is.
pub fn bit(value: bool) -> i64 {
    -i64::from(value)
}

/// What a call comes to for one class.
#[derive(Clone, Copy)]
pub struct Answer {
    pub outcome: Outcome,
    /// An integer, sign-extended. For a pointer, its distance from the object, or `None` for null.
    pub result: Option<i64>,
}

pub struct Lookup {
    pub row: Rc<Row>,
    /// Where a method's slot is, from the points of the row.
    pub slot_offset: i64,
    /// One for each point of the row. A class without an answer takes the fallback.
    pub answers: Vec<Option<Answer>>,
    /// The part of the call's possible classes that have an answer.
    pub coverage: f64,
}

impl Lookup {
    fn answered(&self) -> impl Iterator<Item = (Address, Answer)> {
        self.row.points.iter().zip(&self.answers).filter_map(|(&point, &it)| Some((point, it?)))
    }

    pub fn outcomes(&self) -> impl Iterator<Item = (Address, Outcome)> {
        self.answered().map(|(point, answer)| (point, answer.outcome))
    }

    /// What is left of a guess for a guard of its own.
    pub fn remainder(&self, guess: &Guess) -> Option<Guess> {
        let Guess { mut target, share } = guess.clone();
        let before = target.points.len();
        target.points.retain(|point| !self.answered().any(|(answered, _)| answered == *point));
        let part = if before == 0 { 1.0 } else { target.points.len() as f64 / before as f64 };
        (part > 0.0).then_some(Guess { target, share: share * part })
    }

    /// The class that `call`'s result is a test for, if just one class passes that test.
    pub fn tested_by(&self, call: Call) -> Option<Guess> {
        let compared = || {
            let test = call.users().exactly_one().ok().filter(|it| it.kind() == Kind::Compare)?;
            test.operand(1).as_int()
        };
        let wanted = match call.ty().int_width() {
            None => None,
            Some(1) => Some(bit(true)),
            Some(_) => Some(compared()?),
        };
        let passes =
            |result: Option<i64>| result.is_some() && (wanted.is_none() || result == wanted);
        let passing = self.answered().filter(|(_, answer)| passes(answer.result));
        let (point, Answer { outcome, .. }) = passing.exactly_one().ok()?;
        Some(Guess { target: Target { outcome, points: vec![point] }, share: TEST_PASSES })
    }
}

#[derive(Default)]
pub struct Lookups {
    rows: FxHashMap<Global, Rc<Row>>,
    by_family: FxHashMap<Family, Option<Rc<Proven<Lookup>>>>,
}

impl Lookups {
    pub fn of(&mut self, site: &Site, guesser: &Guesser) -> Option<Rc<Proven<Lookup>>> {
        // A method's other arguments would need a table for each of their values.
        let call = Some(site.call).filter(|it| !it.is_indirect() || it.arguments().len() == 1)?;
        let family = Family::of(site)?;
        if !self.by_family.contains_key(&family) {
            let lookup = self.find(site, family, &guesser.classes(family, MAX_CLASSES));
            self.by_family.insert(family, lookup.map(Proven::new).map(Rc::new));
        }
        let fits = |(_, outcome): (_, Outcome)| outcome.function().is_none_or(|it| call.fits(it));
        self.by_family[&family].clone().filter(|lookup| lookup.outcomes().all(fits))
    }

    fn find(&mut self, site: &Site, family: Family, classes: &[Address]) -> Option<Lookup> {
        let (call, inputs) = (site.call, Inputs::of(site.call));
        if inputs.is_none() && !(call.ty().is_pointer() && call.ty() == call.operand(0).ty()) {
            return None;
        }
        let known_row = classes.iter().find_map(|point| self.rows.get(&point.global).cloned());
        let row = known_row.or_else(|| Row::of(classes).map(Rc::new))?;
        let answer = |&point: &Address| answer(family.outcome_at(point)?, inputs.as_ref());
        let answers = row.points.iter().map(answer).collect();
        let slot_offset = site.slot().map_or(0, |slot| slot.offset);
        let mut lookup = Lookup { row, slot_offset, answers, coverage: 0.0 };
        let covered = lookup.answered().filter(|(point, _)| classes.contains(point)).count();
        lookup.coverage = covered as f64 / classes.len() as f64;
        (lookup.coverage > MIN_COVERAGE).then(|| {
            self.rows.extend(lookup.row.points.iter().map(|it| (it.global, lookup.row.clone())));
            lookup
        })
    }
}

/// Without `inputs`, the call returns a pointer.
fn answer(outcome: Outcome, inputs: Option<&Inputs>) -> Option<Answer> {
    let result = match (outcome, inputs) {
        (Outcome::Cast(distance), _) => distance,
        (Outcome::Call(method), Some(inputs)) => Some(inputs.result_of(method)?),
        (Outcome::Call(method), None) => returned_part(method)?,
    };
    Some(Answer { outcome, result })
}

/// For a method that does nothing but return null or a part of its object: where that part is.
fn returned_part(method: Function) -> Option<Option<i64>> {
    let mut steps = method.has_trusted_body().then(|| method.instructions())?;
    let last =
        steps.find(|inst| inst.kind() != Kind::Gep).filter(|it| it.kind() == Kind::Return)?;
    let result = last.operands().next()?;
    let (object, distance) = method.module().split(result);
    let is_part = Some(object) == method.parameters().next();
    (is_part || result.is_zero()).then_some(is_part.then_some(distance))
}
