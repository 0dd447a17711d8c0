//! Puts guards in front of a call.
//!
//! ```text
//!                           if (vptr == &Circle::vtable)  Circle::area(shape)
//! vptr[2](shape)     =>     else if (vptr[2] == &Box::area)  Box::area(shape)
//!                           else  vptr[2](shape)
//! ```
//!
//! A guard trusts no analysis. An equal function pointer proves the target. An equal vptr proves
//! it only once the slot has been read from that constant vtable, which is done again here.

use super::counters::Counters;
use super::lookup::Rows;
use super::{describe, direct, inline};
use crate::analysis::knowledge::{Outcome, Target};
use crate::analysis::site::{Dispatch, Site, Tags};
use crate::ir::{Address, Builder, Call, Value};
use crate::plan::chains::Chain;

pub fn apply(site: &Site, chain: &Chain, rows: &mut Rows, mut counters: Option<&mut Counters>) {
    let call = site.call;
    let mut reaching = 1.0;
    for arm in &chain.arms {
        direct::behind_guard(call, &arm.target, arm.share / reaching, |copy| {
            if let Some(counters) = &mut counters {
                counters.count(copy, site.number, Some(describe(&arm.target)));
            }
            if let Some(size) = arm.inlined_size {
                inline::request(copy, size);
            }
        });
        reaching = (reaching - arm.share).max(0.01);
    }
    if let Some(lookup) = &chain.lookup {
        rows.look_up(call, lookup, |copy| {
            if let Some(counters) = &mut counters {
                let classes = lookup.outcomes().count();
                counters.count(copy, site.number, Some(format!("any of {classes} classes")));
            }
        });
    }
    if let Some(counters) = counters {
        counters.count(call, site.number, None);
    }
    settle(call);
}

/// Marks the original call as a fallback, which no later pass guards again.
pub fn settle(call: Call) {
    let module = call.function().module();
    call.set_metadata(Tags::of(module).settled, Some(module.node([])));
}

/// A test that, when true, shows that `call` comes to the target's outcome.
pub fn condition(call: Call, target: &Target) -> Value {
    match target.outcome {
        Outcome::Cast(_) => vptr_is_one_of(call, &target.points),
        Outcome::Call(function) => match (dispatch(call), &target.points[..]) {
            // Knowing the class also decides the calls that the callee makes on the same object.
            (Dispatch::Slot(slot), &[point])
                if slot.function_in(point) == Some(function) && !point.global.is_replaceable() =>
            {
                vptr_is_one_of(call, &[point])
            }
            _ => is_one_of(call, call.callee(), [function.value()]),
        },
    }
}

/// Earlier rewrites may have replaced the values that the analysis saw, so this looks again.
fn dispatch(call: Call) -> Dispatch {
    Dispatch::of(call.function().module(), call).unwrap_or(Dispatch::Pointer)
}

/// The vptr that decides the call, and how far from it the slot is.
pub fn table(call: Call) -> (Value, i64) {
    match dispatch(call) {
        Dispatch::Slot(slot) => (slot.table, slot.offset),
        Dispatch::Cast(cast) => {
            (Builder::before(call.inst()).load(cast.object.ty(), cast.object), 0)
        }
        Dispatch::Pointer => unreachable!("only a call through a slot is planned by its vptr"),
    }
}

pub fn vptr(call: Call) -> Value {
    table(call).0
}

pub fn vptr_is_one_of(call: Call, points: &[Address]) -> Value {
    is_one_of(call, vptr(call), points.iter().map(|point| point.pointer()))
}

pub fn is_one_of(call: Call, value: Value, constants: impl IntoIterator<Item = Value>) -> Value {
    let builder = Builder::before(call.inst());
    let tests = constants.into_iter().map(|constant| builder.equal(value, comparable(constant)));
    tests
        .reduce(|any, test| builder.or(any, test))
        .expect("a target is known by at least one address")
}

/// A linker may fold functions whose machine code is equal, and then their vtables, though what is
/// undefined in one is not in the other. It spares those whose address is significant.
pub fn comparable(address: Value) -> Value {
    address.symbols().next().expect("a function, or a place in a table").make_address_significant();
    address
}
