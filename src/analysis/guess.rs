//! Guesses where a call goes, and how often.
//!
//! The flow analysis speaks first. Where it may have missed something, the rest of the call's
//! family (the classes of its static type, or tables of its shape) shares what is left.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;
use itertools::{Itertools, chain};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::body::Body;
use super::candidates::{Candidate, CandidateSet, Candidates, Finder, SetId};
use super::finality::Finality;
use super::flow::Flow;
use super::heat::Heat;
use super::knowledge::{Guess, Outcome, Target};
use super::limits::Limit;
use super::names;
use super::outline::Outlines;
use super::population::Population;
use super::site::Site;
use super::tables::{Family, Tables};
use crate::ir::{Address, Analyses, Attribute, Call, Function, Module, Value};

/// More guesses than any chain of guards could use.
const MAX_GUESSES: usize = 16;
/// The share of the flow analysis's targets when it knows that it missed some.
const PARTIAL_FLOW: f64 = 0.6;
/// The weight of a target that does nothing with its object and arguments. Callers mostly know
/// that their object overrides such a default.
const PLACEHOLDER: f64 = 0.1;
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

/// The likeliest targets first. The shares add up to less than one.
pub type Guesses = Rc<[Guess]>;

pub struct Guesser {
    view: View,
    outlines: Outlines,
    tables: Tables,
    flow: Flow,
    candidates: Candidates,
    heat: Heat,
    population: Population,
    likelihoods: RefCell<FxHashMap<Function, f64>>,
    ranked_families: RefCell<FxHashMap<Family, Guesses>>,
    ranked_sets: RefCell<FxHashMap<SetId, Guesses>>,
}

impl Guesser {
    /// Analyses the module, unless it has no function that any site could reach.
    pub fn new(
        module: Module,
        analyses: Analyses,
        sites: &[Site],
        outlines: Outlines,
        view: View,
    ) -> Option<Guesser> {
        if !has_any_target(module, sites) {
            return None;
        }
        let tables = Tables::of(module);
        let can_run = |site: &&Site| outlines.frequency(site.call.inst()).is_some();
        let sites = &sites.iter().filter(can_run).collect_vec();
        let flow = Flow::solve(module, &outlines, &tables, sites);
        let candidates = Candidates::of(sites, Finder { flow: &flow, tables: &tables });
        let heat = Heat::estimate(analyses, &outlines, sites, &candidates, &tables);
        let population = Population::estimate(&tables, &flow, |store| heat.at(store, &outlines));
        Some(Guesser {
            view,
            outlines,
            tables,
            flow,
            candidates,
            heat,
            population,
            likelihoods: RefCell::default(),
            ranked_families: RefCell::default(),
            ranked_sets: RefCell::default(),
        })
    }

    /// Says where a budget made the guesses worse.
    pub fn report_limits(&self, sites: &[Site]) {
        if self.flow.gave_up() {
            Limit::FlowSteps.report(sites[0].call.inst());
        }
        if let Some(cast) = sites.iter().find(|site| site.is_cast()) {
            Limit::Paths.allows(self.tables.most_paths(), cast.call.inst());
        }
        for site in sites.iter().unique_by(|site| site.number) {
            let Some(id) = self.candidates.id(site.call) else { continue };
            let CandidateSet { seen, family, .. } = self.candidates.get(id);
            if seen.has_overflowed() {
                Limit::Places.report(site.call.inst());
            }
            if !seen.is_complete() && family.is_some_and(|it| self.tables.is_too_wide(it)) {
                Limit::CastClasses.report(site.call.inst());
            }
        }
    }

    pub fn heat(&self, call: Call) -> f64 {
        self.heat.at(call.inst(), &self.outlines)
    }

    pub fn body(&self, function: Function) -> Body {
        self.outlines.body(function)
    }

    pub fn module_size(&self) -> u64 {
        self.outlines.module_size()
    }

    pub fn finality(&self, site: &Site) -> Finality {
        Finality::of(site, &self.tables)
    }

    pub(super) fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The address points of a family's classes that have objects, or none if it has over `limit`.
    pub(super) fn classes(&self, family: Family, limit: usize) -> Vec<Address> {
        let is_live_class = |&point: &Address| {
            self.tables.methods(point).is_some() && self.population.weight(point.global) > 0.0
        };
        let members = self.tables.members(family);
        let points = members.iter().map(|&(point, _)| point).filter(is_live_class);
        if members.len() <= limit { points.collect() } else { Vec::new() }
    }

    /// A call that only an exception leads to has no guesses.
    pub fn guess(&self, site: &Site) -> Guesses {
        let Some(id) = self.candidates.id(site.call) else { return Guesses::default() };
        let rank = || self.rank_set(self.candidates.get(id));
        let guesses = self.ranked_sets.borrow_mut().entry(id).or_insert_with(rank).clone();
        let is_blind = self.view == View::Unit && self.candidates.get(id).seen.found.is_empty();
        match &*guesses {
            [only] if is_blind && self.would_wrap_itself(site, &only.target) => Guesses::default(),
            _ => guesses,
        }
    }

    /// A class that calls through its own interface wraps other implementations. Its unit often
    /// has none of them, and that is no reason to expect the class itself.
    fn would_wrap_itself(&self, site: &Site, target: &Target) -> bool {
        let caller = site.function();
        let (Some(this), Some(interface), [point]) =
            (caller.this(), site.static_type, &target.points[..])
        else {
            return false;
        };
        site.receiver() != Some(this)
            && names::is_other_class(interface, point.global)
            && self.flow.vptrs_in(this, &self.tables).found.contains(point)
    }

    /// The target of `site` if its receiver or callee is `value`, when flow leads to just one.
    pub fn only_target_given(&self, site: &Site, value: Value) -> Option<Outcome> {
        let reach = Finder { flow: &self.flow, tables: &self.tables }.given(site, value)?;
        let guess = self.rank(reach.found.iter().copied()).into_iter().exactly_one().ok()?;
        reach.is_complete().then_some(guess.target.outcome)
    }

    fn rank_set(&self, set: &CandidateSet) -> Guesses {
        let members = set.member_families.iter().map(|&family| self.rank_family(family));
        let members = members.flat_map(|guesses| {
            guesses.iter().map(|guess| (None, guess.target.outcome)).collect_vec()
        });
        let seen = self.rank(chain(set.seen.found.iter().copied(), members));
        let is_complete = set.seen.is_complete() && !seen.is_empty();
        let family = set.family.filter(|_| !is_complete);
        let unseen = family.map(|family| self.rank_family(family)).unwrap_or_default();
        let seen_share = match (seen.is_empty(), unseen.is_empty()) {
            (true, _) => 0.0,
            (false, true) if is_complete => View::WholeProgram.coverage(),
            (false, true) => self.view.coverage(),
            (false, false) => PARTIAL_FLOW,
        };
        blend([(&seen, seen_share), (&unseen, (1.0 - seen_share) * self.view.coverage())]).into()
    }

    fn rank_family(&self, family: Family) -> Guesses {
        let rank = || {
            let members = self.tables.members(family);
            let guesses = self.rank(members.iter().map(|&(point, outcome)| (Some(point), outcome)));
            let trust = if matches!(family, Family::Shaped { .. }) { SHAPE_ONLY } else { 1.0 };
            blend([(&guesses, trust)]).into()
        };
        self.ranked_families.borrow_mut().entry(family).or_insert_with(rank).clone()
    }

    /// Groups candidates by outcome. A share goes by the square root of the group's weight, since
    /// a method that many classes inherit is not called as much more often.
    fn rank(&self, candidates: impl Iterator<Item = Candidate>) -> Vec<Guess> {
        let weighed = candidates
            .map(|(point, outcome)| (self.weight(point, outcome), point, outcome))
            .filter(|&(weight, ..)| weight > 0.0)
            .sorted_by(|a, b| b.0.total_cmp(&a.0))
            .collect_vec();
        let (mut groups, mut unlisted) = (Groups::default(), 0.0_f64);
        for (weight, point, outcome) in weighed {
            let guess = groups.of(outcome);
            let has_room = guess.target.points.len() < MAX_GUESSES;
            guess.target.points.extend(point.filter(|_| has_room));
            // A cast is recognised only by its vptr, so an unlisted class adds nothing.
            let is_caught = has_room || outcome.function().is_some();
            *if is_caught { &mut guess.share } else { &mut unlisted } += weight;
        }
        let total = unlisted.sqrt() + groups.0.values().map(|it| it.share.sqrt()).sum::<f64>();
        groups.0.values_mut().for_each(|guess| guess.share = guess.share.sqrt() / total);
        groups.likeliest()
    }

    fn weight(&self, point: Option<Address>, outcome: Outcome) -> f64 {
        let mut known = self.likelihoods.borrow_mut();
        let of_target = |it| *known.entry(it).or_insert_with(|| likelihood(it, self.body(it)));
        outcome.function().map_or(1.0, of_target)
            * point.map_or(1.0, |point| self.population.weight(point.global))
    }
}

/// What a function itself says of how often it is the target. Where only one that never returns is
/// in sight, the real targets are elsewhere.
fn likelihood(function: Function, body: Body) -> f64 {
    let is_unused = |parameter: Value| parameter.undroppable_uses().next().is_none();
    if !function.can_be_named() || !body.returns || function.has_attribute(Attribute::Cold) {
        0.0
    } else if !function.is_declaration() && function.parameters().all(is_unused) {
        PLACEHOLDER
    } else {
        1.0
    }
}

fn has_any_target(module: Module, sites: &[Site]) -> bool {
    let signatures: FxHashSet<_> = sites.iter().map(|site| site.call.signature()).collect();
    let is_target = |function: Function| {
        signatures.contains(&function.signature()) && function.is_address_taken()
    };
    sites.iter().any(Site::is_cast) || !sites.is_empty() && module.functions().any(is_target)
}

/// Adds up lists of guesses, each scaled by its own share.
fn blend<const N: usize>(lists: [(&[Guess], f64); N]) -> Vec<Guess> {
    let mut groups = Groups::default();
    for (guesses, scale) in lists {
        for Guess { target, share } in guesses {
            let sum = groups.of(target.outcome);
            sum.share += share * scale;
            for &point in &target.points {
                if !sum.target.points.contains(&point) {
                    sum.target.points.push(point);
                }
            }
        }
    }
    groups.likeliest()
}

#[derive(Default)]
struct Groups(IndexMap<Outcome, Guess, FxBuildHasher>);

impl Groups {
    fn of(&mut self, outcome: Outcome) -> &mut Guess {
        let empty = Guess { target: Target { outcome, points: Vec::new() }, share: 0.0 };
        self.0.entry(outcome).or_insert(empty)
    }

    fn likeliest(self) -> Vec<Guess> {
        self.0
            .into_values()
            .sorted_by(|a, b| b.share.total_cmp(&a.share))
            .take(MAX_GUESSES)
            .collect()
    }
}
