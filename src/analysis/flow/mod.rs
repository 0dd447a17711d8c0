//! Follows objects, vtable addresses and function addresses through the module.
//!
//! This is a points-to analysis by allocation site and field offset, in which vtables and
//! functions are objects like any other. Its answers are only ever guesses, so it may be
//! optimistic wherever that is cheaper or sharper: unseen code is assumed to write nothing,
//! arithmetic on addresses and paths of exceptions are not followed, and a set that grows too large
//! is dropped.

mod fields;
mod graph;
mod helpers;
mod library;
mod objects;
mod signatures;
mod solver;
mod translate;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::merges;
use super::outline::Outlines;
use super::site::Site;
use super::tables::Tables;
use crate::ir::{Address, Function, Global, Inst, Module, Value};
use graph::{Graph, VptrStore};
use objects::Origin;
use solver::{Node, Object, Place, Precision, Solver};

/// What reaches a value.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Reach<T> {
    pub found: Vec<T>,
    /// Unless exact, something else may reach it too.
    precision: Precision,
}

impl<T> Reach<T> {
    fn nothing(precision: Precision) -> Reach<T> {
        Reach { found: Vec::new(), precision }
    }

    pub fn is_complete(&self) -> bool {
        self.precision == Precision::Exact && !self.found.is_empty()
    }

    pub fn has_overflowed(&self) -> bool {
        self.precision == Precision::Overflowed
    }

    pub fn filter_map<U>(self, convert: impl FnMut(T) -> Option<U>) -> Reach<U> {
        Reach {
            found: self.found.into_iter().filter_map(convert).collect(),
            precision: self.precision,
        }
    }

    fn merge(&mut self, other: Reach<T>)
    where
        T: PartialEq,
    {
        for item in other.found {
            if !self.found.contains(&item) {
                self.found.push(item);
            }
        }
        self.precision = self.precision.max(other.precision);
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
    pub fn solve(module: Module, outlines: &Outlines, tables: &Tables, sites: &[&Site]) -> Flow {
        let mut graph = Graph::new(module, outlines, tables, sites);
        let gave_up = !graph.solve();
        log::debug!("{} instructions took {} steps", outlines.module_size(), graph.solver.steps());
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
            None => Reach::nothing(Precision::Open),
            Some((_, Precision::Overflowed)) => Reach::nothing(Precision::Overflowed),
            Some((node, precision)) => {
                Reach { found: self.solver.places(node).to_vec(), precision }
            }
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
        let mut reach = Reach::nothing(Precision::Exact);
        for source in merges::choices(table) {
            reach.merge(match source.loaded_from() {
                Some(object) => self.vptrs_in(object, tables),
                None => self.address_points(self.node(source), tables),
            });
        }
        reach
    }

    /// The vptrs that finished objects at `pointer` may have.
    pub fn vptrs_in(&self, pointer: Value, tables: &Tables) -> Reach<Address> {
        let (base, offset) = self.module.split(pointer);
        self.vptrs_at(self.node(base), offset as i32, tables)
    }

    fn vptrs_at(&self, objects: Option<Node>, offset: i32, tables: &Tables) -> Reach<Address> {
        let Reach { found: places, precision } = self.places(objects);
        let mut reach = Reach::nothing(precision);
        for contents in
            places.into_iter().filter_map(|place| self.solver.existing_contents(place, offset))
        {
            // Each base's constructor stores its own vptr first, and only the last one stays.
            let mut stored = self.address_points(Some(contents), tables);
            tables.drop_bases(&mut stored.found);
            reach.merge(stored);
        }
        reach
    }
}
