//! What the assumed type tests of a function say about the slot that a call reads.
//!
//! ```text
//! left:   %a = load ptr, ptr %x       right:  %b = load ptr, ptr %y
//!         %ta = type.test(%a, !"A")           %tb = type.test(%b, !"B")
//! join:   %vptr = phi [%a, %left], [%b, %right]
//!         %test = phi [%ta, %left], [%tb, %right]
//!         assume(%test)
//!         call (load %vptr + 8)       ; Either(A + 8, B + 8)
//! ```
//!
//! An assume speaks for a call that it dominates. Several of them all hold, so their bounds
//! intersect. Where the condition is a phi or select, each edge's test is paired with the vptr
//! that comes along the same edge, and the bounds unite. One edge that says nothing leaves the
//! whole unknown.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::limits::Limit;
use super::merges::sources;
use super::site::{Encoding, Slot};
use crate::ir::{Analyses, Block, Call, Function, Inst, Intrinsic, Kind, Metadata, Module, Value};

const MAX_STEPS: usize = Limit::Merges.value();

/// The slots that a callee may have been read from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// The slot at `offset` from any address point of a type.
    Type {
        id: Metadata,
        offset: i64,
        encoding: Encoding,
        scope: Scope,
    },
    Either(Vec<Bound>),
    Both(Vec<Bound>),
}

/// Whether the front end already knew that the class may be derived from anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Public,
    AsVtablesSay,
}

impl Bound {
    /// One type that is certain to describe the call.
    pub fn static_type(&self) -> Option<Metadata> {
        match self {
            Bound::Type { id, .. } => Some(*id),
            Bound::Either(bounds) => {
                bounds.iter().map(Bound::static_type).all_equal_value().ok()?
            }
            // Tests are in program order, and the last is the one that clang made for this call.
            Bound::Both(bounds) => bounds.iter().rev().find_map(Bound::static_type),
        }
    }

    fn both(bounds: impl Iterator<Item = Bound>) -> Option<Bound> {
        let mut bounds: Vec<_> = bounds.unique().collect();
        if bounds.len() > 1 { Some(Bound::Both(bounds)) } else { bounds.pop() }
    }
}

/// What is asked about: the callee itself, or the table that it is read from.
#[derive(Clone, Copy)]
enum Subject {
    Callee(Value),
    Slot(Slot),
}

impl Subject {
    fn value(self) -> Value {
        match self {
            Subject::Callee(value) | Subject::Slot(Slot { table: value, .. }) => value,
        }
    }

    /// The same question about one of the values that this subject merges.
    fn narrowed_to(self, module: Module, value: Value) -> Subject {
        match self {
            Subject::Callee(_) => {
                Slot::of(module, value).map_or(Subject::Callee(value), Subject::Slot)
            }
            Subject::Slot(slot) if slot.encoding == Encoding::Relative => {
                Subject::Slot(Slot { table: value, ..slot })
            }
            Subject::Slot(slot) => {
                let (table, offset) = module.split(value);
                Subject::Slot(Slot { table, offset: slot.offset.wrapping_add(offset), ..slot })
            }
        }
    }
}

pub fn as_type_test(value: Value) -> Option<Call> {
    value.as_call().filter(|call| {
        matches!(call.intrinsic(), Some(Intrinsic::TypeTest | Intrinsic::PublicTypeTest))
    })
}

pub fn as_checked_load(value: Value) -> Option<Call> {
    value.as_call().filter(|call| {
        matches!(call.intrinsic(), Some(Intrinsic::CheckedLoad | Intrinsic::CheckedLoadRelative))
    })
}

/// Whether any function of the module tests a type.
pub fn present_in(module: Module) -> bool {
    let is_tested = |function: Function| {
        function
            .users()
            .next()
            .is_some_and(|user| as_type_test(user).or(as_checked_load(user)).is_some())
    };
    module.functions().filter(|function| function.intrinsic().is_some()).any(is_tested)
}

/// The type tests that a condition is made of.
fn tests_in(condition: Value) -> impl Iterator<Item = Call> {
    let is_logic = |value: Value| value.kind() != Kind::Call && value.ty().int_width() == Some(1);
    let parts =
        |value: Value| if is_logic(value) { value.operands().collect() } else { Vec::new() };
    sources(condition, usize::MAX, parts).into_iter().filter_map(as_type_test)
}

/// Whether an assume is of a phi, a select or other logic over type tests.
pub fn is_merged(assume: Call) -> bool {
    let condition = assume.operand(0);
    as_type_test(condition).is_none() && tests_in(condition).next().is_some()
}

pub struct TypeTests {
    module: Module,
    analyses: Analyses,
    /// Every assume of a type test, in program order.
    assumes: Vec<Call>,
    by_vptr: FxHashMap<Value, Vec<Call>>,
}

impl TypeTests {
    pub fn of(function: Function, analyses: Analyses) -> TypeTests {
        let (mut assumes, mut by_vptr) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for assume in function.calls().filter(|call| call.intrinsic() == Some(Intrinsic::Assume)) {
            for test in tests_in(assume.operand(0)) {
                by_vptr.entry(test.operand(0)).or_default().push(assume);
                if assumes.last() != Some(&assume) {
                    assumes.push(assume);
                }
            }
        }
        TypeTests { module: function.module(), analyses, assumes, by_vptr }
    }

    pub fn assumes(&self) -> &[Call] {
        &self.assumes
    }

    /// The assumes that the bound of `call` may rest on.
    pub fn assumes_for(&self, call: Call) -> Vec<Call> {
        self.assumes_about(Subject::Callee(call.callee()))
    }

    pub fn bound(&self, call: Call) -> Option<Bound> {
        if !call.is_indirect() {
            return None;
        }
        let (callee, mut steps) = (call.callee(), MAX_STEPS);
        let bound = self.known_at(Subject::Callee(callee), callee, call.inst(), &mut steps);
        if bound.is_none() && steps == 0 {
            Limit::Merges.report(call.inst());
        }
        bound
    }

    /// All that is known of `value`, in the role of `outer`, when `at` runs.
    fn known_at(&self, outer: Subject, value: Value, at: Inst, steps: &mut usize) -> Option<Bound> {
        *steps = steps.checked_sub(1)?;
        let subject = outer.narrowed_to(self.module, value);
        let mut bounds = Vec::from_iter(checked_bound(value, subject));
        for assume in self.assumes_about(subject) {
            if self.analyses.dominates(assume.value(), at) {
                let mut own_steps = MAX_STEPS;
                bounds.extend(self.implied(assume.operand(0), subject, &mut own_steps));
                if own_steps == 0 {
                    *steps = 0;
                }
            }
        }
        Bound::both(bounds.into_iter()).or_else(|| {
            // The assumes may still stand apart, each on its own edge.
            let merge = subject.value().as_inst()?;
            let edges: Vec<(Value, Inst)> = match merge.kind() {
                Kind::Phi => {
                    merge.incoming().map(|(from, value)| (value, from.terminator())).collect()
                }
                _ => merge.alternatives()?.map(|value| (value, at)).collect(),
            };
            let bounds =
                edges.into_iter().map(|(value, at)| self.known_at(subject, value, at, steps));
            bounds.collect::<Option<_>>().map(Bound::Either)
        })
    }

    fn assumes_about(&self, subject: Subject) -> Vec<Call> {
        let parts = |value: Value| match value.alternatives() {
            Some(values) => values.map(|value| self.module.split(value).0).collect(),
            None if matches!(subject, Subject::Callee(_)) => {
                Vec::from_iter(Slot::of(self.module, value).map(|slot| slot.table))
            }
            None => Vec::new(),
        };
        let limit = if self.by_vptr.is_empty() { 0 } else { MAX_STEPS };
        let vptrs = sources(subject.value(), limit, parts);
        let assumes = vptrs.iter().filter_map(|vptr| self.by_vptr.get(vptr)).flatten();
        assumes.copied().unique().take(MAX_STEPS).collect()
    }

    /// What follows for `subject` from `condition` being true.
    fn implied(&self, condition: Value, subject: Subject, steps: &mut usize) -> Option<Bound> {
        *steps = steps.checked_sub(1)?;
        if let Some(test) = as_type_test(condition) {
            let Subject::Slot(Slot { table, offset, encoding }) = subject else { return None };
            let scope = if test.intrinsic() == Some(Intrinsic::TypeTest) {
                Scope::AsVtablesSay
            } else {
                Scope::Public
            };
            let id = Metadata::from_value(test.operand(1));
            return (test.operand(0) == table).then_some(Bound::Type {
                id,
                offset,
                encoding,
                scope,
            });
        }
        if condition.as_int() == Some(0) {
            // No execution takes this edge.
            return Some(Bound::Either(Vec::new()));
        }
        let merge = condition.as_inst()?;
        let edges: Vec<(Value, Option<Subject>)> = match merge.kind() {
            Kind::And => {
                return Bound::both(
                    merge.operands().filter_map(|part| self.implied(part, subject, steps)),
                );
            }
            Kind::Phi => merge
                .incoming()
                .map(|(from, test)| (test, self.along_edge(subject, from, merge)))
                .collect(),
            Kind::Select => [1, 2]
                .map(|arm| (merge.operand(arm), Some(self.along_arm(subject, arm, merge))))
                .into(),
            _ => return None,
        };
        let bounds = edges.into_iter().map(|(test, subject)| self.implied(test, subject?, steps));
        bounds.collect::<Option<_>>().map(Bound::Either)
    }

    fn along_edge(&self, subject: Subject, from: Block, phi: Inst) -> Option<Subject> {
        match subject.value().as_inst() {
            Some(twin) if twin.kind() == Kind::Phi && twin.block() == phi.block() => {
                let (_, value) = twin.incoming().find(|&(block, _)| block == from)?;
                Some(subject.narrowed_to(self.module, value))
            }
            // A value defined after the phi could be tested in one round of a loop and called
            // through in the next.
            _ => self.analyses.dominates(subject.value(), phi).then_some(subject),
        }
    }

    fn along_arm(&self, subject: Subject, arm: u32, select: Inst) -> Subject {
        let twin = subject.value();
        let is_twin = twin.kind() == Kind::Select && twin.operand(0) == select.operand(0);
        if is_twin { subject.narrowed_to(self.module, twin.operand(arm)) } else { subject }
    }
}

/// A checked load names the type itself.
fn checked_bound(callee: Value, subject: Subject) -> Option<Bound> {
    let Subject::Slot(Slot { table, offset, encoding }) = subject else { return None };
    let load = (callee.kind() == Kind::Extract).then(|| as_checked_load(callee.operand(0)))??;
    let id = Metadata::from_value(load.operand(2));
    (load.operand(0) == table).then_some(Bound::Type {
        id,
        offset,
        encoding,
        scope: Scope::AsVtablesSay,
    })
}
