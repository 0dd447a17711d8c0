//! Rewrites that leave no fallback, and so take a proof. Check mode puts a test back in.

use itertools::Itertools;

use super::constants::Constants;
use super::gate::Check;
use super::{direct, guard, inline};
use crate::analysis::knowledge::{Proven, Target};
use crate::analysis::names;
use crate::analysis::site::Site;
use crate::ir::{Builder, Call, Intrinsic, Value};
use crate::plan::closed::{ClosedPlan, Strategy};

const ALMOST_ALWAYS: f64 = 0.999;
const STANDARD_ERROR: i64 = 2;

pub fn known_object(site: &Site, target: &Proven<Target>, check: Check) {
    let call = checked(site, check, || guard::condition(site.call, target));
    inline::request(call, 0);
    direct::to_known(call, target);
}

pub fn closed(site: &Site, plan: &ClosedPlan, check: Check, constants: &mut Constants) {
    let members = &plan.call.members;
    let is_member = || match plan.strategy {
        Strategy::SingleImplementation | Strategy::UniformReturn => guard::is_one_of(
            site.call,
            site.call.callee(),
            members.iter().map(|member| member.function.value()).unique(),
        ),
        _ => guard::vptr_is_one_of(
            site.call,
            &members.iter().map(|member| member.point).collect_vec(),
        ),
    };
    let call = checked(site, check, is_member);
    let results =
        || plan.call.results.as_ref().expect("only a single implementation needs no results");
    let builder = Builder::before(call.inst());
    let result = match plan.strategy {
        Strategy::SingleImplementation => {
            return direct::to_only_member(call, &plan.call);
        }
        Strategy::UniformReturn => call.ty().int(results().values[0]),
        Strategy::UniqueReturn { member } => {
            let compare =
                if results().values[member] != 0 { Builder::equal } else { Builder::unequal };
            compare(&builder, guard::vptr(call), guard::comparable(members[member].point.pointer()))
        }
        Strategy::ConstantPropagation { distance } => {
            constants.add(members, distance, results());
            let stored = results().stored_type(site.function().module());
            builder.resize(
                builder.load_unaligned(stored, builder.offset(guard::vptr(call), -distance)),
                call.ty(),
            )
        }
    };
    let callee = call.callee();
    call.replace_with(result);
    direct::discard(callee);
}

/// The call to rewrite: the site's own, or in check mode a copy that runs when `test` passes.
fn checked(site: &Site, check: Check, test: impl FnOnce() -> Value) -> Call {
    if check == Check::Off {
        return site.call;
    }
    let copy = site.call.version(test(), ALMOST_ALWAYS);
    guard::settle(site.call);
    if check == Check::Trap {
        report_and_trap(site);
    }
    copy
}

fn report_and_trap(site: &Site) {
    let module = site.function().module();
    let function = names::demangle(&site.function().name());
    let place = site.call.location().unwrap_or_else(|| module.source_file());
    let message = format!(
        "{place}: devirt: call {} in {function} has a target that was ruled out\n",
        site.number
    );
    let (builder, int) = (Builder::before(site.call.inst()), module.int_type(32));
    builder.call_library(
        "dprintf",
        int,
        2,
        &[int.int(STANDARD_ERROR), module.add_c_string("%s"), module.add_c_string(&message)],
    );
    builder.call(module.intrinsic(Intrinsic::Trap), &[]);
}
