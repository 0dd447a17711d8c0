//! Follows objects, vtable addresses and function addresses through the module.
//!
//! This is a points-to analysis by allocation site and field offset, in which vtables and
//! functions are objects like any other. Its answers are only ever guesses, so it may be
//! optimistic wherever that is cheaper or sharper: unseen code is assumed to write nothing,
//! arithmetic on addresses is not followed, and a set that grows too large is dropped.

mod calls;
mod fields;
mod graph;
mod library;
mod objects;
mod solver;
mod translate;

use index_vec::IndexVec;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::site::Site;
use super::tables::Tables;
use crate::ir::{Address, Function, Global, Inst, Module, Value};
use graph::{Graph, VptrStore};
use objects::Origin;
use solver::{Node, Object, Place, Precision, Solver};

/// The phis and selects that one question looks through.
const MAX_MERGES: usize = 32;

/// What reaches a value.
pub struct Reach<T> {
    pub found: Vec<T>,
    /// Whether something else may reach it too.
    is_partial: bool,
}

impl<T> Reach<T> {
    fn unknown() -> Reach<T> {
        Reach { found: Vec::new(), is_partial: true }
    }

    pub fn is_complete(&self) -> bool {
        !self.is_partial && !self.found.is_empty()
    }

    pub fn filter_map<U>(self, convert: impl FnMut(T) -> Option<U>) -> Reach<U> {
        Reach {
            found: self.found.into_iter().filter_map(convert).collect(),
            is_partial: self.is_partial,
        }
    }

    fn merge(&mut self, other: Reach<T>) {
        self.found.extend(other.found);
        self.is_partial |= other.is_partial;
    }
}

/// One place where objects get a class's vptr.
pub struct Construction {
    pub vtable: Global,
    /// `None` in the initializer of a global.
    pub store: Option<Inst>,
    /// Whether some object keeps this vptr. `None` if the objects are unknown.
    pub is_most_derived: Option<bool>,
}

pub struct Flow {
    module: Module,
    solver: Solver,
    origins: IndexVec<Object, Origin>,
    nodes: FxHashMap<Value, Node>,
    constructions: Vec<Construction>,
    gave_up: bool,
}

impl Flow {
    pub fn solve(module: Module, tables: &Tables, sites: &[Site]) -> Flow {
        let mut graph = Graph::new(module, tables, sites);
        let gave_up = !graph.solve();
        log::debug!("followed {} values in {} steps", graph.nodes.len(), graph.solver.steps());
        let Graph { solver, origins, nodes, vptr_stores, .. } = graph;
        let mut flow = Flow { module, solver, origins, nodes, constructions: Vec::new(), gave_up };
        flow.constructions =
            vptr_stores.iter().map(|store| flow.construction(store, tables)).collect();
        flow
    }

    pub fn gave_up(&self) -> bool {
        self.gave_up
    }

    pub fn constructions(&self) -> &[Construction] {
        &self.constructions
    }

    fn construction(&self, store: &VptrStore, tables: &Tables) -> Construction {
        let vptrs = self.vptrs_at(Some(store.object), store.offset, tables);
        let is_most_derived = if vptrs.found.contains(&store.point) {
            Some(true)
        } else {
            vptrs.is_complete().then_some(false)
        };
        Construction { vtable: store.point.global, store: store.inst, is_most_derived }
    }

    fn places(&self, node: Option<Node>) -> Reach<Place> {
        match node.filter(|_| !self.gave_up).map(|node| (node, self.solver.precision(node))) {
            None | Some((_, Precision::Overflowed)) => Reach::unknown(),
            Some((node, precision)) => Reach {
                found: self.solver.places(node).to_vec(),
                is_partial: precision != Precision::Exact,
            },
        }
    }

    fn origins(&self, node: Option<Node>) -> Reach<(Origin, i32)> {
        self.places(node).filter_map(|place| {
            let (object, offset) = self.solver.locate(place);
            Some((self.origins[object], offset))
        })
    }

    fn node(&self, value: Value) -> Option<Node> {
        self.nodes.get(&value).copied()
    }

    pub fn functions(&self, pointer: Value) -> Reach<Function> {
        self.origins(self.node(pointer)).filter_map(|(origin, _)| origin.function())
    }

    /// The constants that reach the index of a pointer to a virtual member function.
    pub fn integers(&self, index: Value) -> Vec<i64> {
        let integer =
            |(origin, _)| if let Origin::Integer(number) = origin { Some(number) } else { None };
        self.origins(self.node(index)).filter_map(integer).found
    }

    fn address_points(&self, node: Option<Node>, tables: &Tables) -> Reach<Address> {
        self.origins(node).filter_map(|(origin, offset)| match origin {
            Origin::Global(global) => {
                Some(global.at(offset.into())).filter(|&point| tables.methods(point).is_some())
            }
            _ => None,
        })
    }

    /// The vtable address points that `table` may be.
    pub fn vptrs(&self, table: Value, tables: &Tables) -> Reach<Address> {
        let mut reach = Reach { found: Vec::new(), is_partial: false };
        let (mut pending, mut seen) = (vec![table], FxHashSet::from_iter([table]));
        while let Some(value) = pending.pop() {
            match (value.alternatives().filter(|_| seen.len() < MAX_MERGES), value.loaded_from()) {
                (Some(values), _) => pending.extend(values.filter(|&value| seen.insert(value))),
                (None, Some(object)) => reach.merge(self.vptrs_in(object, tables)),
                (None, None) => reach.merge(self.address_points(self.node(value), tables)),
            }
        }
        Reach { found: reach.found.into_iter().unique().collect(), ..reach }
    }

    /// The vptrs that finished objects at `pointer` may have.
    pub fn vptrs_in(&self, pointer: Value, tables: &Tables) -> Reach<Address> {
        let (base, offset) = self.module.split(pointer);
        self.vptrs_at(self.node(base), offset as i32, tables)
    }

    fn vptrs_at(&self, objects: Option<Node>, offset: i32, tables: &Tables) -> Reach<Address> {
        let Reach { found: places, is_partial } = self.places(objects);
        let mut reach = Reach { found: Vec::new(), is_partial };
        for contents in
            places.into_iter().filter_map(|place| self.solver.existing_contents(place, offset))
        {
            // Each base's constructor stores its own vptr first, and only the last one stays.
            let stored = self.address_points(Some(contents), tables);
            let all = stored.found.clone();
            let is_base = |point: Address| {
                all.iter().any(|other| tables.is_base_of(point.global, other.global))
            };
            reach.merge(stored.filter_map(|point| (!is_base(point)).then_some(point)));
        }
        Reach { found: reach.found.into_iter().unique().collect(), ..reach }
    }
}
