//! Proves the targets of a call on a closed hierarchy.
//!
//! A type is closed when every vtable that has it is in this module. Only internal linkage or the
//! user's promise shows that. A missing or internalized symbol shows nothing, because a library
//! can derive from a header-only class and name no symbol at all.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::knowledge::Proven;
use super::names;
use super::site::Site;
use super::tables::{TypeMembers, is_abstract};
use super::type_tests::{Bound, Scope};
use crate::ir::{Address, Analyses, Function, Global, Inst, Intrinsic, Kind, Module, Value};

/// The widest result that is worth evaluating, in bits.
const MAX_RESULT_WIDTH: u32 = 64;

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

#[derive(Debug)]
pub struct Results {
    /// In bits.
    pub width: u32,
    /// Sign-extended, in the order of the members.
    pub values: Vec<i64>,
}

impl Results {
    /// The bytes that one takes in memory.
    pub fn size(&self) -> i64 {
        self.width.div_ceil(8).next_power_of_two().into()
    }
}

/// All that the answer depends on, so that equal questions are answered once.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Question {
    bound: Bound,
    /// A zero of the result type and the arguments after `this`, if all are integer constants.
    constants: Option<Vec<Value>>,
    /// How far the slot is from the value that the call takes for its table.
    slot_offset: Option<i64>,
}

impl Question {
    pub fn new(site: &Site, bound: Bound) -> Question {
        let call = site.call;
        let is_evaluable = call.ty().int_width().is_some_and(|width| width <= MAX_RESULT_WIDTH)
            && call.arguments().next().is_some()
            && call.arguments().skip(1).all(|argument| argument.kind() == Kind::Integer);
        let constants = is_evaluable
            .then(|| [call.ty().zero()].into_iter().chain(call.arguments().skip(1)).collect());
        Question { bound, constants, slot_offset: site.slot().map(|slot| slot.offset) }
    }
}

/// An address point, the offset of a slot from it, and the function there.
type Filled = (Address, i64, Function);

pub struct Hierarchies {
    module: Module,
    analyses: Analyses,
    horizon: Horizon,
    types: TypeMembers,
    members: FxHashMap<Bound, Option<Rc<[Filled]>>>,
}

impl Hierarchies {
    pub fn new(module: Module, analyses: Analyses, horizon: Horizon) -> Hierarchies {
        Hierarchies {
            module,
            analyses,
            horizon,
            types: TypeMembers::of(module),
            members: FxHashMap::default(),
        }
    }

    pub fn may_have_closed_class(&self) -> bool {
        self.module.globals().any(|global| self.is_closed(global))
    }

    pub fn prove(&mut self, question: &Question) -> Option<Proven<ClosedCall>> {
        let slots = self.slots(&question.bound)?;
        let members: Vec<Member> =
            slots.iter().map(|&(point, _, function)| Member { point, function }).collect();
        let results = question.constants.as_deref().and_then(|constants| {
            let mut known = FxHashMap::default();
            let result = |member: &Member| {
                *known
                    .entry(member.function)
                    .or_insert_with(|| self.evaluate(member.function, constants))
            };
            Some(Results {
                width: constants[0].ty().int_width()?,
                values: members.iter().map(result).collect::<Option<_>>()?,
            })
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
                let points = self.types.points(id);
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

    fn evaluate(&self, function: Function, constants: &[Value]) -> Option<i64> {
        let (result_zero, arguments) = constants.split_first()?;
        let this = function.parameters().next()?;
        if !function.has_trusted_body() || this.undroppable_uses().next().is_some() {
            return None;
        }
        let arguments: Vec<Value> = [this.ty().zero()].iter().chain(arguments).copied().collect();
        self.analyses
            .evaluate(function, &arguments)
            .filter(|result| result.ty() == result_zero.ty())?
            .as_int()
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
