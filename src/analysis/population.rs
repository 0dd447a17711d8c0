//! Estimates how common the objects of each class are, from the places that make them.

use rustc_hash::FxHashMap;

use super::flow::Flow;
use super::tables::Tables;
use crate::ir::{Global, Inst};

/// The weight of a class that only unseen code could make.
const MADE_ELSEWHERE: f64 = 0.3;
/// How much a vptr store counts when it may be just a step in making a derived object.
const PERHAPS_A_BASE: f64 = 0.1;

pub struct Population(FxHashMap<Global, f64>);

impl Population {
    pub fn estimate(tables: &Tables, flow: &Flow, heat: impl Fn(Inst) -> f64) -> Population {
        let mut made = FxHashMap::<Global, f64>::default();
        for construction in flow.constructions() {
            let vtable = construction.vtable;
            let certainty = match construction.is_most_derived {
                Some(is_most_derived) => f64::from(is_most_derived),
                None if tables.has_subclass(vtable) => PERHAPS_A_BASE,
                None => 1.0,
            };
            *made.entry(vtable).or_default() +=
                certainty * construction.store.map_or(1.0, |store| heat(store).max(0.1));
        }
        let weights = tables.classes().map(|(vtable, class)| {
            // An object made once may take most calls, so being made often is only a mild hint.
            let seen = made.get(&vtable).map_or(0.0, |&count| count.min(1.0) * (2.0 + count).ln());
            let unseen = if vtable.is_exported() { MADE_ELSEWHERE } else { 0.0 };
            (vtable, if class.is_abstract { 0.0 } else { seen.max(unseen) })
        });
        Population(weights.collect())
    }

    /// Zero if no object uses this table. Tables that are not C++ vtables all weigh the same.
    pub fn weight(&self, table: Global) -> f64 {
        self.0.get(&table).copied().unwrap_or(1.0)
    }
}
