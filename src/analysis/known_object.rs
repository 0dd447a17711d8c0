//! Proves the target of a call on an object whose construction is in sight.
//!
//! ```text
//! %object = alloca %Outer
//! store ptr @vtable + 16, ptr %object + 8      ; an inlined constructor
//! store i32 0, ptr %object + 16                ; another field: no overlap
//! ...                                          ; any blocks that leave the vptr alone
//! %vptr = load ptr, ptr %object + 8
//! call (load %vptr + 8)                        ; the second function of @vtable
//! ```
//!
//! The search runs backwards from the load, and every path must end at a store of one constant.
//! It assumes nothing about C++: any call that alias analysis lets write the vptr stops it, since
//! that call may put another object in the same storage.

use rustc_hash::{FxHashMap, FxHashSet};

use super::knowledge::{Outcome, Proven, Target};
use super::limits::Limit;
use super::rtti::Subobject;
use super::site::Dispatch;
use crate::ir::{Analyses, Call, Function, Inst, Intrinsic, Kind, Module, Value};

/// The function's calls that have a proof.
pub fn prove(function: Function, analyses: Analyses) -> FxHashMap<Call, Proven<Target>> {
    let prove = |(call, dispatch)| Some((call, prove_one(call, dispatch, analyses)?));
    let mut proven: FxHashMap<_, _> = Dispatch::all_in(function).filter_map(prove).collect();
    // A `longjmp` is an edge that the search cannot see.
    if !proven.is_empty() && function.calls().any(Call::returns_twice) {
        proven.clear();
    }
    proven
}

fn prove_one(call: Call, dispatch: Dispatch, analyses: Analyses) -> Option<Proven<Target>> {
    let module = call.function().module();
    let loaded = |value: Value| {
        let load =
            value.as_inst().filter(|load| load.kind() == Kind::Load && load.is_simple_access())?;
        Search::new(module, analyses, load.operand(0), Some(load))?.constant_before(load)
    };
    let target = match dispatch {
        Dispatch::Slot(slot) => match loaded(slot.table).and_then(|table| module.address_of(table))
        {
            Some(point) => {
                Target { outcome: Outcome::Call(slot.function_in(point)?), points: vec![point] }
            }
            None => Target {
                outcome: Outcome::Call(module.function_at(loaded(call.callee())?)?),
                points: Vec::new(),
            },
        },
        Dispatch::Cast(cast) => {
            let vptr =
                Search::new(module, analyses, cast.object, None)?.constant_before(call.inst())?;
            let point = module.address_of(vptr)?;
            let outcome = Subobject::with_vptr(point)?.cast(cast.from, cast.to)?;
            Target { outcome, points: vec![point] }
        }
        Dispatch::Pointer => return None,
    };
    let fits = target.outcome.function().is_none_or(|function| call.may_name(function));
    fits.then(|| Proven::new(target))
}

/// What one instruction does to the word that is searched for.
enum Effect {
    None,
    Sets(Value),
    Unknown,
}

struct Search {
    module: Module,
    analyses: Analyses,
    address: Value,
    base: Value,
    offset: i64,
    reader: Option<Inst>,
}

impl Search {
    /// Only objects that this function makes are worth a search.
    fn new(
        module: Module,
        analyses: Analyses,
        address: Value,
        reader: Option<Inst>,
    ) -> Option<Search> {
        let (base, offset) = module.split(address);
        let is_fresh =
            base.kind() == Kind::Alloca || base.as_call().is_some_and(Call::is_allocation);
        is_fresh.then_some(Search { module, analyses, address, base, offset, reader })
    }

    fn constant_before(&self, start: Inst) -> Option<Value> {
        let (mut found, mut steps) = (None, 0);
        let mut seen = FxHashSet::default();
        // The start's own block may come up again, whole, through a loop.
        let mut paths = vec![(start, 1)];
        'paths: while let Some((from, skipped)) = paths.pop() {
            for inst in from.backward().skip(skipped) {
                steps += 1;
                match self.effect(inst) {
                    Effect::None if Limit::Search.allows(steps, start) => {}
                    Effect::Sets(constant) if *found.get_or_insert(constant) == constant => {
                        continue 'paths;
                    }
                    _ => return None,
                }
            }
            let unseen = from.block().predecessors().filter(|&block| seen.insert(block));
            paths.extend(unseen.map(|block| (block.terminator(), 0)));
        }
        found
    }

    fn effect(&self, inst: Inst) -> Effect {
        if inst.value() == self.base {
            return Effect::Unknown;
        }
        if !inst.may_write() {
            return Effect::None;
        }
        let word = self.module.pointer_size();
        let Some((start, size)) = self.bytes_written(inst) else {
            let clobbers = self.analyses.may_clobber(inst, self.address, word as u64, self.reader);
            return if clobbers { Effect::Unknown } else { Effect::None };
        };
        // Where the word lies within the write.
        let (position, word, size) =
            (i128::from(self.offset) - i128::from(start), i128::from(word), i128::from(size));
        if position + word <= 0 || position >= size {
            return Effect::None;
        }
        let written = match inst.kind() {
            _ if position < 0 || position + word > size => None,
            Kind::Store => {
                Some(inst.operand(0)).filter(|value| value.ty() == self.module.pointer_type())
            }
            _ => self
                .module
                .address_of(inst.operand(1))
                .and_then(|image| image.plus(position as i64).load_pointer()),
        };
        written.filter(|value| value.is_constant()).map_or(Effect::Unknown, Effect::Sets)
    }

    /// The offset and size of a plain store or block copy into the object.
    fn bytes_written(&self, inst: Inst) -> Option<(i64, u64)> {
        let (destination, size) = match inst.as_intrinsic(Intrinsic::Copy) {
            Some(copy) if copy.operand(3).is_zero() => {
                (copy.operand(0), copy.operand(2).as_int()?.try_into().ok()?)
            }
            None if inst.is_simple_access() => {
                (inst.operand(1), self.module.size_of(inst.operand(0).ty())?)
            }
            _ => return None,
        };
        let (base, start) = self.module.split(destination);
        (base == self.base).then_some((start, size))
    }
}
