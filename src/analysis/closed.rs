//! Proves the targets of a call on a closed hierarchy.
//!
//! A type is closed when every vtable that has it is in this module. Only internal linkage or the
//! user's promise shows that. A missing or internalized symbol shows nothing, because a library
//! can derive from a header-only class and name no symbol at all.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::knowledge::Proven;
use super::names;
use super::results::{Inputs, Results};
use super::site::Site;
use super::tables::TypeMembers;
use super::type_tests::{Bound, Scope};
use crate::ir::{Address, Function, Global, Inst, Intrinsic, Kind, Module};

/// How much of the program the module stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Horizon {
    /// Only classes with internal linkage are closed.
    TranslationUnit,
    /// So are those whose `!vcall_visibility` is the linkage unit.
    LinkageUnit,
    /// The user promised that every class is.
    WholeProgram,
}

/// One way that a call can go.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub point: Address,
    pub function: Function,
}

/// Every way that a call can go.
#[derive(Debug)]
pub struct ClosedCall {
    pub members: Vec<Member>,
    /// What each member returns for this call's arguments, if all are constants without effects.
    pub results: Option<Results>,
    /// Whether the call has one vptr, which tells the members apart.
    pub has_vptr: bool,
    /// Whether we may put data in front of every member's vtable.
    pub owns_vtables: bool,
}

/// All that the answer depends on, so that equal questions are answered once.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Question {
    bound: Bound,
    inputs: Option<Inputs>,
    /// How far the slot is from the value that the call takes for its table.
    slot_offset: Option<i64>,
}

impl Question {
    pub fn new(site: &Site, bound: Bound) -> Question {
        let slot_offset = site.slot().map(|slot| slot.offset);
        Question { bound, inputs: Inputs::of(site.call), slot_offset }
    }
}

/// An address point, the offset of a slot from it, and the function there.
type Filled = (Address, i64, Function);

pub struct Hierarchies {
    module: Module,
    horizon: Horizon,
    types: OnceCell<TypeMembers>,
    members: FxHashMap<Bound, Option<Rc<[Filled]>>>,
}

impl Hierarchies {
    pub fn new(module: Module, horizon: Horizon) -> Hierarchies {
        Hierarchies { module, horizon, types: OnceCell::new(), members: FxHashMap::default() }
    }

    pub fn may_have_closed_class(&self) -> bool {
        self.module.globals().any(|global| self.is_closed(global))
    }

    pub fn prove(&mut self, question: &Question) -> Option<Proven<ClosedCall>> {
        let slots = self.slots(&question.bound)?;
        let members: Vec<Member> =
            slots.iter().map(|&(point, _, function)| Member { point, function }).collect();
        let results = question.inputs.as_ref().and_then(|inputs| {
            let mut known = FxHashMap::default();
            let result = |&Member { function, .. }| {
                *known.entry(function).or_insert_with(|| inputs.result_of(function))
            };
            let values = members.iter().map(result).collect::<Option<_>>()?;
            Some(Results { width: inputs.width(), values })
        });
        let owns_vtables = members.iter().all(|member| self.owns(member.point.global));
        // Where slot addresses are merged, the call's table is no address point.
        let has_vptr = slots.iter().all(|&(_, offset, _)| Some(offset) == question.slot_offset);
        (!members.is_empty())
            .then(|| Proven::new(ClosedCall { members, results, has_vptr, owns_vtables }))
    }

    /// Each address point and offset that the bound allows, with the function there.
    fn slots(&mut self, bound: &Bound) -> Option<Rc<[Filled]>> {
        if let Some(known) = self.members.get(bound) {
            return known.clone();
        }
        let slots = self.find_slots(bound).map(Rc::from);
        self.members.insert(bound.clone(), slots.clone());
        slots
    }

    fn find_slots(&mut self, bound: &Bound) -> Option<Vec<Filled>> {
        match bound {
            &Bound::Type { id, offset, encoding, scope } => {
                let points = self.types.get_or_init(|| TypeMembers::of(self.module)).points(id);
                let may_be_closed =
                    scope == Scope::AsVtablesSay || self.horizon == Horizon::WholeProgram;
                // A type with a name has one in other translation units too.
                let is_local = self.horizon != Horizon::TranslationUnit || id.as_string().is_none();
                if points.is_empty()
                    || !may_be_closed
                    || !is_local
                    || !points.iter().all(|point| self.is_closed(point.global))
                {
                    return None;
                }
                let slots = points
                    .iter()
                    .map(|&point| Some((point, offset, encoding.read(point.plus(offset))?)));
                let mut slots: Vec<_> = slots.collect::<Option<_>>()?;
                slots.retain(|&(point, _, function)| !is_never_called(function, point.global));
                Some(slots)
            }
            Bound::Either(bounds) => {
                let parts: Vec<_> =
                    bounds.iter().map(|part| self.slots(part)).collect::<Option<_>>()?;
                let mut seen = FxHashSet::default();
                Some(
                    parts
                        .iter()
                        .flat_map(|part| part.iter().copied())
                        .filter(|&slot| seen.insert(slot))
                        .collect(),
                )
            }
            Bound::Both(bounds) => {
                let mut parts = bounds.iter().filter_map(|part| self.slots(part));
                let mut common = parts.next()?.to_vec();
                for part in parts {
                    let allowed: FxHashSet<_> = part.iter().collect();
                    common.retain(|slot| allowed.contains(slot));
                }
                Some(common)
            }
        }
    }

    fn is_closed(&self, vtable: Global) -> bool {
        const LINKAGE_UNIT: i64 = 1;
        const TRANSLATION_UNIT: i64 = 2;
        // ThinLTO makes a local vtable global when another module imports its users.
        if self.horizon == Horizon::TranslationUnit && !vtable.is_local() {
            return false;
        }
        let nodes = vtable.metadata(self.module.metadata_kind("vcall_visibility"));
        let visibility = nodes.first().and_then(|node| node.operand(0)?.as_int());
        match self.horizon {
            Horizon::TranslationUnit => visibility == Some(TRANSLATION_UNIT),
            Horizon::LinkageUnit => matches!(visibility, Some(LINKAGE_UNIT | TRANSLATION_UNIT)),
            Horizon::WholeProgram => true,
        }
    }

    fn owns(&self, vtable: Global) -> bool {
        !vtable.is_borrowed()
            && !vtable.is_replaceable()
            && vtable.ty() == self.module.pointer_type()
    }
}

/// A pure virtual function, or the trap that clang makes of an abstract class's destructor. To
/// call either is undefined. Any other target stays, even if it never returns.
fn is_never_called(function: Function, vtable: Global) -> bool {
    let is_trap = |inst: Inst| {
        inst.as_intrinsic(Intrinsic::Trap).is_some() || inst.kind() == Kind::Unreachable
    };
    names::is_pure_virtual(function)
        || function.has_trusted_body()
            && function.instructions().all(is_trap)
            && names::is_destructor(function)
            && is_abstract(vtable)
}

fn is_abstract(vtable: Global) -> bool {
    let mut functions = vtable.pieces().into_iter().filter_map(|(_, piece)| piece.as_function());
    functions.any(names::is_pure_virtual)
}
