//! Guesses where a call goes, and how often.
//!
//! The flow analysis speaks first. Where it may have missed something, the rest of the call's
//! family (the classes of its static type, or tables of its shape) shares what is left.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::body::Body;
use super::finality::Finality;
use super::flow::{Flow, Reach};
use super::heat::Heat;
use super::knowledge::{Guess, Outcome, Target};
use super::population::Population;
use super::site::{Dispatch, Site};
use super::tables::{Family, Tables};
use crate::ir::{Address, Analyses, Call, Function, Module, Value};

/// More guesses than any chain of guards could use.
const MAX_GUESSES: usize = 16;
/// The share of the flow analysis's targets when it knows that it missed some.
const PARTIAL_FLOW: f64 = 0.6;
/// How much a target counts that never returns or is marked cold.
const UNLIKELY: f64 = 0.01;
/// How far we trust a family that matches only by offset and signature.
const SHAPE_ONLY: f64 = 0.6;

/// How much of the program the module is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Unit,
    WholeProgram,
}

impl View {
    /// The share of calls that go to classes that the module defines.
    fn coverage(self) -> f64 {
        match self {
            View::Unit => 0.75,
            View::WholeProgram => 0.98,
        }
    }
}

/// A candidate outcome, with the table that leads to it if it is known through one.
type Candidate = (Option<Address>, Outcome);

pub struct Guesser {
    view: View,
    tables: Tables,
    flow: Flow,
    heat: Heat,
    population: Population,
    bodies: RefCell<FxHashMap<Function, Body>>,
    families: RefCell<FxHashMap<Family, Rc<[Guess]>>>,
}

impl Guesser {
    /// Analyses the module, unless it has no function that any site could reach.
    pub fn new(module: Module, analyses: Analyses, sites: &[Site], view: View) -> Option<Guesser> {
        let signatures: FxHashSet<_> = sites.iter().map(|site| site.call.signature()).collect();
        let has_casts = sites.iter().any(|site| matches!(site.dispatch, Dispatch::Cast(_)));
        let is_candidate = |function: Function| {
            signatures.contains(&function.signature()) && function.is_address_taken()
        };
        if !has_casts && !module.functions().any(is_candidate) {
            return None;
        }
        let tables = Tables::of(module);
        log::debug!("indexed the tables");
        let flow = Flow::solve(module, &tables, sites);
        let heat = Heat::estimate(module, analyses, sites, &flow, &tables);
        log::debug!("estimated the heat");
        let population = Population::estimate(&tables, &flow, &heat);
        Some(Guesser {
            view,
            tables,
            flow,
            heat,
            population,
            bodies: RefCell::default(),
            families: RefCell::default(),
        })
    }

    /// Whether the flow analysis ran out of budget, and left all guesses to the families.
    pub fn gave_up_on_flow(&self) -> bool {
        self.flow.gave_up()
    }

    pub fn heat(&self, call: Call) -> f64 {
        self.heat.at(call.inst())
    }

    pub fn body(&self, function: Function) -> Body {
        *self.bodies.borrow_mut().entry(function).or_insert_with(|| Body::of(function))
    }

    /// The likeliest targets first. The shares add up to less than one.
    pub fn guess(&self, site: &Site) -> Vec<Guess> {
        let flowing = self.flowing(site);
        let is_complete = flowing.is_complete();
        let seen = self.rank(flowing.found);
        let family = Family::of(site).filter(|_| !is_complete || seen.is_empty());
        let unseen = family.map(|family| self.rank_family(family)).unwrap_or_default();
        let seen_share = match (seen.is_empty(), unseen.is_empty()) {
            (true, _) => 0.0,
            (false, true) if is_complete => View::WholeProgram.coverage(),
            (false, true) => self.view.coverage(),
            (false, false) => PARTIAL_FLOW,
        };
        let unseen_share = (1.0 - seen_share) * self.view.coverage();

        let mut merged = IndexMap::<Outcome, Guess, FxBuildHasher>::default();
        for (guess, scale) in seen
            .iter()
            .map(|guess| (guess, seen_share))
            .chain(unseen.iter().map(|guess| (guess, unseen_share)))
        {
            let entry = merged
                .entry(guess.target.outcome)
                .or_insert_with(|| Guess { share: 0.0, ..guess.clone() });
            entry.share += guess.share * scale;
            entry.target.points =
                entry.target.points.iter().chain(&guess.target.points).copied().unique().collect();
        }
        let fits = |guess: &Guess| {
            guess
                .target
                .outcome
                .function()
                .is_none_or(|function| site.call.fits(function) && function.can_be_named())
        };
        likeliest(merged.into_values().filter(fits))
    }

    /// The targets of `site` if its receiver or callee is `value`, when the flow analysis knows all.
    pub fn targets_given(&self, site: &Site, value: Value) -> Option<Vec<Outcome>> {
        let reach = match site.receiver() {
            Some(_) => {
                self.through_tables(Family::of(site)?, self.flow.vptrs_in(value, &self.tables))
            }
            None => self.through_pointer(site, value),
        };
        reach
            .is_complete()
            .then(|| self.rank(reach.found).iter().map(|guess| guess.target.outcome).collect())
    }

    fn flowing(&self, site: &Site) -> Reach<Candidate> {
        let tables = match site.dispatch {
            Dispatch::Cast(cast) => Some(self.flow.vptrs_in(cast.object, &self.tables)),
            Dispatch::Slot(slot) => Some(self.flow.vptrs(slot.table, &self.tables))
                .filter(|vptrs| !vptrs.found.is_empty()),
            Dispatch::Pointer => None,
        };
        if let Some((family, tables)) = Family::of(site).zip(tables) {
            return self.through_tables(family, tables);
        }
        let mut reach = self.through_pointer(site, site.call.callee());
        reach.found.extend(self.through_member_pointer(site).into_iter().flatten());
        reach
    }

    fn through_tables(&self, family: Family, points: Reach<Address>) -> Reach<Candidate> {
        points.filter_map(|point| Some((Some(point), self.tables.outcome(family, point)?)))
    }

    fn through_pointer(&self, site: &Site, callee: Value) -> Reach<Candidate> {
        self.flow.functions(callee).filter_map(|function| {
            site.call.fits(function).then_some((None, Outcome::Call(function)))
        })
    }

    fn through_member_pointer(&self, site: &Site) -> Option<Vec<Candidate>> {
        let member = site.member_slot()?;
        let vptrs = self.flow.vptrs(member.table, &self.tables);
        let in_slot = |index: i64| -> Vec<(Address, Outcome)> {
            let family = Family::Shaped {
                offset: index.wrapping_add(member.offset),
                signature: site.call.signature(),
                is_virtual: true,
            };
            if vptrs.is_complete() {
                return vptrs
                    .found
                    .iter()
                    .filter_map(|&point| Some((point, self.tables.outcome(family, point)?)))
                    .collect();
            }
            self.rank_family(family)
                .iter()
                .map(|guess| (guess.target.points[0], guess.target.outcome))
                .collect()
        };
        let targets = self.flow.integers(member.index).into_iter().flat_map(in_slot);
        Some(
            targets
                .filter(|(point, _)| self.population.weight(point.global) > 0.0)
                .map(|(_, outcome)| (None, outcome))
                .collect(),
        )
    }

    fn rank_family(&self, family: Family) -> Rc<[Guess]> {
        let rank = || {
            let mut guesses = self.rank(
                self.tables.members(family).iter().map(|&(point, outcome)| (Some(point), outcome)),
            );
            if matches!(family, Family::Shaped { .. }) {
                guesses.iter_mut().for_each(|guess| guess.share *= SHAPE_ONLY);
            }
            guesses.into()
        };
        self.families.borrow_mut().entry(family).or_insert_with(rank).clone()
    }

    /// Groups candidates by outcome, with shares of their total weight.
    fn rank(&self, candidates: impl IntoIterator<Item = Candidate>) -> Vec<Guess> {
        let weighed = candidates
            .into_iter()
            .map(|(point, outcome)| (self.weight(point, outcome), point, outcome));
        let weighed = weighed
            .filter(|&(weight, ..)| weight > 0.0)
            .sorted_by(|a, b| b.0.total_cmp(&a.0))
            .collect_vec();
        let total: f64 = weighed.iter().map(|&(weight, ..)| weight).sum();

        let mut groups = IndexMap::<_, Guess, FxBuildHasher>::default();
        for (weight, point, outcome) in weighed {
            let guess = groups.entry(outcome).or_insert_with(|| Guess {
                target: Target { outcome, points: Vec::new() },
                share: 0.0,
            });
            let has_room = guess.target.points.len() < MAX_GUESSES;
            guess.target.points.extend(point.filter(|_| has_room));
            // A cast is recognised only by its vptr, so an unlisted class adds nothing.
            if has_room || outcome.function().is_some() {
                guess.share += weight / total;
            }
        }
        likeliest(groups.into_values())
    }

    fn weight(&self, point: Option<Address>, outcome: Outcome) -> f64 {
        let is_unlikely =
            |function: Function| !self.body(function).returns || function.has_attribute("cold");
        let likelihood = if outcome.function().is_some_and(is_unlikely) { UNLIKELY } else { 1.0 };
        likelihood * point.map_or(1.0, |point| self.population.weight(point.global))
    }

    pub fn finality(&self, site: &Site) -> Finality {
        Finality::of(site, &self.tables)
    }
}

fn likeliest(guesses: impl Iterator<Item = Guess>) -> Vec<Guess> {
    guesses.sorted_by(|a, b| b.share.total_cmp(&a.share)).take(MAX_GUESSES).collect()
}
