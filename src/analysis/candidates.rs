//! Gathers, without ranking them, the outcomes that each call could have.
//!
//! Many calls have the same candidates. They share one set, so that it is stored, ranked and
//! given its heat only once.

use index_vec::define_index_type;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::flow::{Flow, Reach};
use super::knowledge::Outcome;
use super::site::{Dispatch, Site};
use super::tables::{Family, Tables};
use crate::ir::{Address, Call, Value};

define_index_type! { pub struct SetId = u32; }

/// An outcome, with the table that leads to it if it is known through one.
pub type Candidate = (Option<Address>, Outcome);

#[derive(PartialEq, Eq, Hash)]
pub struct CandidateSet {
    /// What the flow analysis saw.
    pub seen: Reach<Candidate>,
    /// Where anything else would come from.
    pub family: Option<Family>,
    /// For a pointer to member on objects that are unknown: the slots that it may name.
    pub member_families: Vec<Family>,
}

pub struct Candidates {
    sets: IndexSet<CandidateSet, FxBuildHasher>,
    by_call: FxHashMap<Call, SetId>,
}

impl Candidates {
    pub fn of(sites: &[&Site], finder: Finder) -> Candidates {
        let mut sets = IndexSet::default();
        let intern = |site: &Site| (site.call, SetId::new(sets.insert_full(finder.find(site)).0));
        let by_call = sites.iter().copied().map(intern).collect();
        Candidates { sets, by_call }
    }

    pub fn id(&self, call: Call) -> Option<SetId> {
        self.by_call.get(&call).copied()
    }

    pub fn get(&self, id: SetId) -> &CandidateSet {
        &self.sets[id.index()]
    }
}

#[derive(Clone, Copy)]
pub struct Finder<'a> {
    pub flow: &'a Flow,
    pub tables: &'a Tables,
}

impl Finder<'_> {
    fn find(self, site: &Site) -> CandidateSet {
        let family = Family::of(site);
        let vptrs = match site.dispatch {
            Dispatch::Cast(cast) => Some(self.flow.vptrs_in(cast.object, self.tables)),
            Dispatch::Slot(slot) => Some(self.flow.vptrs(slot.table, self.tables))
                .filter(|vptrs| !vptrs.found.is_empty() || site.static_type.is_some()),
            Dispatch::Pointer => None,
        };
        let seen = match family.zip(vptrs) {
            Some((family, vptrs)) => self.through_tables(family, vptrs),
            None => self.through_pointer(site, site.call.callee()),
        };
        let mut set = CandidateSet { seen, family, member_families: Vec::new() };
        self.add_virtual_members(site, &mut set);
        set
    }

    /// The candidates of `site` if its receiver, or else its callee, were `value`.
    pub fn given(self, site: &Site, value: Value) -> Option<Reach<Candidate>> {
        Some(match site.receiver() {
            Some(_) => {
                self.through_tables(Family::of(site)?, self.flow.vptrs_in(value, self.tables))
            }
            None => self.through_pointer(site, value),
        })
    }

    fn through_tables(self, family: Family, points: Reach<Address>) -> Reach<Candidate> {
        points.filter_map(|point| Some((Some(point), self.tables.outcome(family, point)?)))
    }

    fn through_pointer(self, site: &Site, callee: Value) -> Reach<Candidate> {
        self.flow.functions(callee).filter_map(|function| {
            site.call.fits(function).then_some((None, Outcome::Call(function)))
        })
    }

    fn add_virtual_members(self, site: &Site, set: &mut CandidateSet) {
        let Some(member) = site.member_slot() else { return };
        let vptrs = self.flow.vptrs(member.table, self.tables);
        for index in self.flow.integers(member.index) {
            let family = Family::Shaped {
                offset: index.wrapping_add(member.offset),
                signature: site.call.signature(),
                is_virtual: true,
            };
            if vptrs.is_complete() {
                set.seen.found.extend(self.through_tables(family, vptrs.clone()).found);
            } else {
                set.member_families.push(family);
            }
        }
    }
}
