//! An index of the module's constant tables of functions: C++ vtables, Rust vtables and C tables
//! of operations. It answers which of them a call could use when nothing else is known.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::declared::{self, Declared};
use super::knowledge::Outcome;
use super::limits::Limit;
use super::rtti::Subobject;
use super::site::{Dispatch, Site};
use super::{names, rtti};
use crate::ir::{Address, Function, Global, Metadata, Module, Type, Value};

/// The address points of each type, from `!type` metadata.
pub struct TypeMembers(FxHashMap<Metadata, Vec<Address>>);

impl TypeMembers {
    pub fn of(module: Module) -> TypeMembers {
        let mut members = FxHashMap::<_, Vec<_>>::default();
        for (id, point) in module.globals().flat_map(declared::on) {
            members.entry(id).or_default().push(point);
        }
        TypeMembers(members)
    }

    pub fn points(&self, id: Metadata) -> &[Address] {
        self.0.get(&id).map_or(&[], Vec::as_slice)
    }
}

/// A C++ class whose vtable group is defined here.
pub struct Class {
    pub is_abstract: bool,
    /// The class and its bases.
    lineage: FxHashSet<ClassId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ClassId {
    Declared(Metadata),
    /// For a vtable without `!type` metadata.
    TypeInfo(Global),
}

/// The set of calls that the same tables could serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// A slot of a class that clang named.
    Typed {
        id: Metadata,
        offset: i64,
        signature: Type,
    },
    /// A slot known only by its place and signature, in vtables or else in other tables.
    Shaped {
        offset: i64,
        signature: Type,
        is_virtual: bool,
    },
    Cast {
        from: Value,
        to: Value,
    },
}

impl Family {
    pub fn of(site: &Site) -> Option<Family> {
        let signature = site.call.signature();
        match (site.dispatch, site.static_type) {
            (Dispatch::Slot(slot), Some(id)) => {
                Some(Family::Typed { id, offset: slot.offset, signature })
            }
            (Dispatch::Slot(slot), None) => Some(Family::Shaped {
                offset: slot.offset,
                signature,
                is_virtual: site.looks_virtual(),
            }),
            (Dispatch::Cast(cast), _) => Some(Family::Cast { from: cast.from, to: cast.to }),
            (Dispatch::Pointer, _) => None,
        }
    }
}

pub type Members = Rc<[(Address, Outcome)]>;

#[derive(Default)]
pub struct Tables {
    classes: IndexMap<Global, Class, FxBuildHasher>,
    /// The functions that follow each address point of a class.
    methods: IndexMap<Address, Vec<Function>, FxBuildHasher>,
    /// The functions of each table that is laid out as rustc lays out a vtable.
    traits: FxHashMap<Global, Vec<Function>>,
    trait_methods: FxHashSet<Function>,
    by_type: FxHashMap<Metadata, Vec<Address>>,
    types_at: FxHashMap<Address, FxHashSet<Metadata>>,
    by_shape: FxHashMap<Family, Vec<Address>>,
    by_type_info: OnceCell<FxHashMap<Value, Vec<Address>>>,
    subobjects: RefCell<FxHashMap<Address, Option<Rc<Subobject>>>>,
    /// How many classes have each element of a lineage.
    heirs: FxHashMap<ClassId, u32>,
    members: RefCell<FxHashMap<Family, Members>>,
}

impl Tables {
    pub fn of(module: Module) -> Tables {
        let (mut tables, mut kept) = (Tables::default(), declared::kept(module));
        // A borrowed table may name functions that are hidden in the library that emits it.
        for global in module.globals().chain(module.parts()).filter(|global| {
            global.is_immutable() && !global.is_borrowed() && global.can_be_named()
        }) {
            let pieces = global.pieces().into_iter();
            let slots: Vec<_> = pieces
                .filter_map(|(offset, piece)| Some((offset, module.function_at(piece)?)))
                .collect();
            if names::is_vtable(global) {
                let types = kept.remove(&global).unwrap_or_else(|| declared::on(global).collect());
                tables.add_class(global, &slots, types);
            } else if !names::is_construction_vtable(global) {
                tables.add_other(global, &slots);
            }
        }
        tables
    }

    fn add_class(&mut self, vtable: Global, slots: &[(i64, Function)], types: Vec<Declared>) {
        let mut points = rtti::address_points(vtable);
        if points.is_empty() {
            // Without RTTI, each run of functions begins at an address point.
            let word = vtable.module().pointer_size();
            let starts_run =
                |index: usize| index == 0 || slots[index - 1].0 + word != slots[index].0;
            points = (0..slots.len())
                .filter(|&index| starts_run(index))
                .map(|index| vtable.at(slots[index].0))
                .collect();
        }
        for (index, &point) in points.iter().enumerate() {
            let position =
                |point: &Address| slots.partition_point(|&(offset, _)| offset < point.offset);
            let own = &slots[position(&point)..points.get(index + 1).map_or(slots.len(), position)];
            self.add_slots(point, own, true);
            self.methods.insert(point, own.iter().map(|&(_, function)| function).collect());
        }

        let mut lineage = FxHashSet::default();
        for (id, point) in types.into_iter().filter(|(_, point)| points.contains(point)) {
            self.by_type.entry(id).or_default().push(point);
            self.types_at.entry(point).or_default().insert(id);
            lineage.insert(ClassId::Declared(id));
        }
        if let Some(class) = points
            .first()
            .filter(|_| lineage.is_empty())
            .and_then(|&point| rtti::type_info_at(point))
        {
            lineage.extend(rtti::ancestors(class).into_iter().map(ClassId::TypeInfo));
        }
        for &element in &lineage {
            *self.heirs.entry(element).or_default() += 1;
        }
        let is_abstract = slots.iter().any(|&(_, function)| names::is_pure_virtual(function));
        self.classes.insert(vtable, Class { is_abstract, lineage });
    }

    fn add_other(&mut self, table: Global, slots: &[(i64, Function)]) {
        self.add_slots(table.at(0), slots, false);
        // A drop function or null, then a size and an alignment, then the methods.
        let word = table.module().pointer_size();
        let is_trait = table.value_type().is_packed_struct()
            && !slots.is_empty()
            && slots.iter().all(|&(offset, _)| offset == 0 || offset >= 3 * word);
        if is_trait {
            let methods = slots.iter().map(|&(_, function)| function);
            self.trait_methods.extend(methods.clone());
            self.traits.insert(table, methods.collect());
        }
    }

    fn add_slots(&mut self, point: Address, slots: &[(i64, Function)], is_virtual: bool) {
        for &(offset, function) in slots {
            let shape = Family::Shaped {
                offset: offset - point.offset,
                signature: function.signature(),
                is_virtual,
            };
            self.by_shape.entry(shape).or_default().push(point);
        }
    }

    pub fn classes(&self) -> impl Iterator<Item = (Global, &Class)> {
        self.classes.iter().map(|(&vtable, class)| (vtable, class))
    }

    /// The functions of a class's vtable, if `point` is one's address point.
    pub fn methods(&self, point: Address) -> Option<&[Function]> {
        self.methods.get(&point).map(Vec::as_slice)
    }

    /// The functions of a Rust vtable, if `table` is one.
    pub fn trait_methods(&self, table: Value) -> Option<&[Function]> {
        self.traits.get(&table.as_global()?).map(Vec::as_slice)
    }

    pub fn is_trait_method(&self, function: Function) -> bool {
        self.trait_methods.contains(&function)
    }

    /// The most inheritance paths that any class has.
    pub fn most_paths(&self) -> usize {
        let classes = self.methods.keys().filter_map(|&point| rtti::type_info_at(point));
        classes.map(|class| rtti::ancestors(class).len()).max().unwrap_or(0)
    }

    /// Removes each point whose class is a base of another's.
    pub fn drop_bases(&self, points: &mut Vec<Address>) {
        if points.len() < 2 {
            return;
        }
        let lineage = |point: &Address| &self.classes[&point.global].lineage;
        let all = points.iter().map(lineage).collect_vec();
        points.retain(|point| {
            let own = lineage(point);
            own.is_empty() || !all.iter().any(|it| own.len() < it.len() && own.is_subset(it))
        });
    }

    pub fn has_subclass(&self, vtable: Global) -> bool {
        self.classes[&vtable].lineage.iter().map(|element| self.heirs[element]).min() > Some(1)
    }

    /// What a call of this family comes to with the table at `point`, if it can use that table.
    pub fn outcome(&self, family: Family, point: Address) -> Option<Outcome> {
        let has_type = |id| self.types_at.get(&point).is_some_and(|types| types.contains(&id));
        match family {
            Family::Typed { id, .. } if !has_type(id) && self.by_type.contains_key(&id) => None,
            _ => self.outcome_at(family, point),
        }
    }

    /// As `outcome`, without a look at the table's declared types.
    pub fn outcome_at(&self, family: Family, point: Address) -> Option<Outcome> {
        match family {
            Family::Cast { from, to } => self.subobject(point)?.cast(from, to),
            Family::Typed { offset, signature, .. } | Family::Shaped { offset, signature, .. } => {
                let function = point.plus(offset).load_function()?;
                (function.signature() == signature && !names::is_pure_virtual(function))
                    .then_some(Outcome::Call(function))
            }
        }
    }

    fn subobject(&self, point: Address) -> Option<Rc<Subobject>> {
        let read = || Subobject::with_vptr(point).map(Rc::new);
        self.subobjects.borrow_mut().entry(point).or_insert_with(read).clone()
    }

    /// Every table that could serve the family, with the outcome there.
    pub fn members(&self, family: Family) -> Members {
        let find = || {
            let points = match family {
                // Bitcode that was built without a config file declares no types.
                Family::Typed { offset, signature, .. } if self.by_type.is_empty() => {
                    self.by_shape.get(&Family::Shaped { offset, signature, is_virtual: true })
                }
                Family::Typed { id, .. } => self.by_type.get(&id),
                Family::Shaped { .. } => self.by_shape.get(&family),
                Family::Cast { from, .. } => {
                    self.by_type_info().get(&from).filter(|_| !self.is_too_wide(family))
                }
            };
            points
                .into_iter()
                .flatten()
                .filter_map(|&point| Some((point, self.outcome_at(family, point)?)))
                .collect()
        };
        self.members.borrow_mut().entry(family).or_insert_with(find).clone()
    }

    /// Each cast has its own answer for each class, so this keeps their product in check.
    pub fn is_too_wide(&self, family: Family) -> bool {
        let Family::Cast { from, .. } = family else { return false };
        self.by_type_info().get(&from).is_some_and(|it| it.len() > Limit::CastClasses.value())
    }

    fn by_type_info(&self) -> &FxHashMap<Value, Vec<Address>> {
        self.by_type_info.get_or_init(|| {
            let views = |&point| {
                Some(
                    self.subobject(point)?.static_types().map(|class| (class, point)).collect_vec(),
                )
            };
            self.methods.keys().filter_map(views).flatten().into_group_map().into_iter().collect()
        })
    }
}
