//! Finds the calls whose result a table can give: a `dynamic_cast`, or a method such as `kind()` or
//! `as_array()`, which each of many classes defines as a constant.
//!
//! The classes' vtables form a *row*, which is later laid out at equal distances. One test then
//! tells whether a vptr is in the row, and where. A vtable can be in only one row, so the call with
//! the most classes makes it of them all, and each call answers for those that it can.

use std::cmp::Reverse;
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::guess::Guesser;
use super::knowledge::{Guess, Outcome, Proven, Target};
use super::limits::Limit;
use super::results::Inputs;
use super::site::Site;
use super::tables::{Family, Tables};
use crate::ir::{Address, Call, Function, Global, Kind};

const MAX_CLASSES: usize = Limit::CastClasses.value();
const MIN_COVERAGE: f64 = 0.5;
/// How many times as large the vtables may become by their padding.
const MAX_SWELLING: u64 = 4;
/// How often a test for one class passes. Most only make sure of what the caller expects.
const TEST_PASSES: f64 = 0.6;

pub struct Row {
    /// Each in a vtable of its own.
    pub points: Vec<Address>,
    positions: FxHashMap<Address, usize>,
    /// The distance from each to the next, which is a power of two.
    pub stride: u64,
    /// The most bytes that a vtable has in front of its point.
    pub lead: u64,
}

impl Row {
    /// Leaves out the largest vtables, if the others would need too much padding to match them.
    fn of(classes: &[Address]) -> Option<Row> {
        let movable = classes.iter().copied().filter(|point| point.can_be_moved());
        let mut points = movable.unique_by(|point| point.global).collect_vec();
        let size = |point: &Address| point.global.size();
        loop {
            let lead = points.iter().map(|point| point.offset as u64).max()?;
            let rest = points.iter().map(|point| size(point) - point.offset as u64).max()?;
            let stride = (lead + rest).next_power_of_two();
            if stride * points.len() as u64 <= MAX_SWELLING * points.iter().map(size).sum::<u64>() {
                let positions = points.iter().copied().zip(0..).collect();
                return Some(Row { points, positions, stride, lead });
            }
            let largest = points.iter().map(size).max()?;
            points.retain(|point| size(point) < largest);
        }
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
    /// The positions of the call's possible classes. The row may also hold their siblings.
    own: FixedBitSet,
    /// How many classes are possible, in the row or not.
    classes: usize,
    /// The part of those that have an answer.
    pub coverage: f64,
}

impl Lookup {
    /// Without the siblings that only share the row.
    fn own_answers(&self) -> impl Iterator<Item = (Address, Answer)> {
        self.own
            .ones()
            .filter_map(|position| Some((self.row.points[position], self.answers[position]?)))
    }

    pub fn outcomes(&self) -> impl Iterator<Item = (Address, Outcome)> {
        self.row
            .points
            .iter()
            .zip(&self.answers)
            .filter_map(|(&point, &it)| Some((point, it?.outcome)))
    }

    /// The methods that it stands for, each with its part of the call's classes.
    pub fn methods(&self) -> Vec<(Function, f64)> {
        let counts = self.own_answers().filter_map(|(_, it)| it.outcome.function()).counts();
        let part = |(method, count)| (method, count as f64 / self.classes as f64);
        counts.into_iter().map(part).collect()
    }

    /// What is left of a guess for a guard of its own.
    pub fn remainder(&self, guess: &Guess) -> Option<Guess> {
        let Guess { mut target, share } = guess.clone();
        let before = target.points.len();
        let answer = |point: &Address| self.answers[*self.row.positions.get(point)?];
        target.points.retain(|point| answer(point).is_none());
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
        let passing = self.own_answers().filter(|(_, answer)| passes(answer.result));
        let (point, Answer { outcome, .. }) = passing.exactly_one().ok()?;
        Some(Guess { target: Target { outcome, points: vec![point] }, share: TEST_PASSES })
    }
}

#[derive(Default)]
pub struct Lookups {
    rows: FxHashMap<Global, Rc<Row>>,
    by_family: FxHashMap<Family, Rc<Proven<Lookup>>>,
}

impl Lookups {
    pub fn find<'a>(sites: impl Iterator<Item = &'a Site>, guesser: &Guesser) -> Lookups {
        let questions = sites
            .filter_map(|site| Some((site, family_of(site)?)))
            .unique_by(|&(_, family)| family)
            .map(|(site, family)| (site, family, guesser.classes(family, MAX_CLASSES)))
            .sorted_by_key(|(.., classes)| Reverse(classes.len()));
        let mut lookups = Lookups::default();
        for (site, family, classes) in questions {
            if let Some(lookup) = lookups.make(site, family, &classes, guesser.tables()) {
                let row = &lookup.row;
                lookups.rows.extend(row.points.iter().map(|point| (point.global, row.clone())));
                lookups.by_family.insert(family, Rc::new(Proven::new(lookup)));
            }
        }
        lookups
    }

    pub fn of(&self, site: &Site) -> Option<Rc<Proven<Lookup>>> {
        let fits =
            |(_, outcome): (_, Outcome)| outcome.function().is_none_or(|it| site.call.fits(it));
        self.by_family.get(&family_of(site)?).filter(|lookup| lookup.outcomes().all(fits)).cloned()
    }

    fn make(
        &self,
        site: &Site,
        family: Family,
        classes: &[Address],
        tables: &Tables,
    ) -> Option<Lookup> {
        let (call, inputs) = (site.call, Inputs::of(site.call));
        if inputs.is_none() && !(call.ty().is_pointer() && call.ty() == call.operand(0).ty()) {
            return None;
        }
        let known_row = classes.iter().find_map(|point| self.rows.get(&point.global).cloned());
        let row = known_row.or_else(|| Row::of(classes).map(Rc::new))?;
        let answer = |&point: &Address| answer(tables.outcome_at(family, point)?, inputs.as_ref());
        let answers = row.points.iter().map(answer).collect();
        let slot_offset = site.slot().map_or(0, |slot| slot.offset);
        let own = classes.iter().filter_map(|point| row.positions.get(point).copied()).collect();
        let classes = classes.len();
        let mut lookup = Lookup { row, slot_offset, answers, own, classes, coverage: 0.0 };
        lookup.coverage = lookup.own_answers().count() as f64 / classes as f64;
        (lookup.coverage > MIN_COVERAGE).then_some(lookup)
    }
}

/// A method with arguments has none, since it would need a table for each of their values.
fn family_of(site: &Site) -> Option<Family> {
    Family::of(site).filter(|_| site.is_cast() || site.call.arguments().len() == 1)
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
