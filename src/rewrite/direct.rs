//! Makes a call direct, or folds a cast. Each way in takes a proof or adds a guard itself, so a
//! guess cannot lose its fallback.

use super::{guard, inline};
use crate::analysis::closed::ClosedCall;
use crate::analysis::knowledge::{Outcome, Proven, Target};
use crate::analysis::site::Tags;
use crate::ir::{Builder, Call, Function, Kind, MetadataKind, Value};

pub fn to_known(call: Call, target: &Proven<Target>) {
    with_outcome(call, target.outcome);
}

pub fn to_only_member(call: Call, closed: &Proven<ClosedCall>) {
    call_directly(call, closed.members[0].function);
}

/// Puts a guard for `target` in front of the call. `prepare` sees the copy that runs on a hit.
pub fn behind_guard(call: Call, target: &Target, probability: f64, prepare: impl FnOnce(Call)) {
    let copy = call.version(guard::condition(call, target), probability);
    prepare(copy);
    with_outcome(copy, target.outcome);
}

fn with_outcome(call: Call, outcome: Outcome) {
    match outcome {
        Outcome::Call(function) => call_directly(call, function),
        Outcome::Cast(None) => call.replace_with(call.ty().zero()),
        Outcome::Cast(Some(offset)) => {
            call.replace_with(Builder::before(call.inst()).offset(call.operand(0), offset))
        }
    }
}

fn call_directly(call: Call, function: Function) {
    let (module, callee) = (function.module(), call.callee());
    call.set_callee(function);
    call.ensure_location();
    discard(callee);
    for stale in [MetadataKind::PROFILE, module.metadata_kind("callees"), Tags::of(module).site] {
        call.set_metadata(stale, None);
    }
    if function.is_declaration() {
        // ThinLTO may yet bring its body, and only then is it known whether that can be trusted.
        inline::request(call, 0);
    }
    inline::protect(call, function);
}

/// Erases the load of a callee that nothing calls any more, and its address computation.
pub fn discard(callee: Value) {
    let is_unused = |value: &Value| {
        value.as_inst().is_some_and(|inst| inst.uses().next().is_none() && !inst.has_side_effects())
    };
    if let Some((load, address)) =
        Some(callee).filter(is_unused).and_then(|load| load.as_inst().zip(load.loaded_from()))
    {
        load.erase();
        Some(address)
            .filter(|address| address.kind() == Kind::Gep && is_unused(address))
            .and_then(Value::as_inst)
            .inspect(|gep| gep.erase());
    }
}
