//! Inlines the calls that guards made direct.
//!
//! Guards go in after LLVM's inliner has run. Constructors are then inlined and sizes final, and
//! a function that gains guards cannot lose its own place in a caller. LLVM does not run the
//! inliner again, so this does its job for these calls alone.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::tidy::Tidier;
use crate::analysis::body::Body;
use crate::analysis::site::{Site, Tags};
use crate::ir::{Analyses, Call, Function, Metadata, Module, Value};

/// How often inlining may expose further calls. This also bounds the unrolling of wrappers.
const MAX_ROUNDS: usize = 3;
/// LLVM's inlining threshold at -O2, and what it charges for an instruction.
const THRESHOLD: u32 = 225;
const INSTRUCTION_COST: u32 = 5;
/// Inlining a callee of this size adds nothing, since the call goes.
const CALL_SIZE: u32 = 4;

/// Asks `devirt-inline` to inline a callee of this size.
pub(super) fn request(call: Call, size: u32) {
    let module = call.function().module();
    let size = module.int_type(32).int(size.into());
    call.set_metadata(Tags::of(module).inline, Some(module.node([Metadata::from_value(size)])));
}

/// The direct calls that we want inlined or that once were indirect, with the growth planned for
/// each.
pub fn pending(function: Function, tags: Tags) -> Vec<(Call, u32)> {
    let planned = |call: Call| match call.metadata(tags.inline) {
        Some(mark) => mark.operand(0)?.as_int().and_then(|size| u16::try_from(size).ok()),
        None => call.metadata(tags.site).map(|_| 0),
    };
    let direct = function
        .calls()
        .filter(|call| call.called_function().is_some_and(|callee| !callee.is_declaration()));
    direct.filter_map(|call| Some((call, planned(call)?.into()))).collect()
}

/// Keeps LLVM's inliner off a callee that a virtual call would have let an interposer replace.
pub fn protect_if_preemptible(call: Call) {
    if call.called_function().is_some_and(|callee| callee.is_preemptible()) {
        call.add_attribute("noinline");
    }
}

/// The functions that hold a request. Use lists lead there faster than a sweep over the module.
pub fn requesters(module: Module, tags: Tags) -> impl Iterator<Item = Function> {
    let callees = module.functions().filter(|function| !function.is_declaration());
    let calls = callees.flat_map(Function::callers);
    let requests = calls.filter(move |call| call.metadata(tags.inline).is_some());
    let holders: FxHashSet<_> = requests.map(|call| call.function()).collect();
    // The order of a use list depends on how the module was read.
    module.functions().filter(move |function| holders.contains(function))
}

pub struct Inliner {
    pub analyses: Analyses,
    pub tags: Tags,
    pub tidier: Tidier,
    /// The instructions that may still be added beyond what guards planned.
    pub spare: u64,
}

impl Inliner {
    pub fn finish(&mut self, function: Function) {
        let rounds = (0..MAX_ROUNDS).take_while(|_| self.inline_pending(function)).count();
        if rounds > 0 {
            if self.spare > 0 {
                self.spare = self.spare.saturating_sub(self.tidier.version_loops(function).into());
            }
            self.tidier.finish(function);
        }
        self.analyses.invalidate(function);
    }

    /// Returns whether it inlined anything.
    fn inline_pending(&mut self, function: Function) -> bool {
        let (mut has_inlined, mut known_objects) = (false, Vec::new());
        // From the end, so that splitting a block never moves much of it.
        for (call, planned) in pending(function, self.tags).into_iter().rev() {
            call.set_metadata(self.tags.inline, None);
            call.set_metadata(self.tags.site, None);
            let object = object_known_within(call);
            if self.try_inline(call, planned) {
                self.analyses.invalidate(function);
                has_inlined = true;
                known_objects.extend(object);
            }
        }
        if has_inlined {
            let calls =
                Site::with_fallbacks_in(function).iter().filter_map(Site::receiver).counts();
            let mergeable = known_objects.iter().filter(|object| calls.get(object) > Some(&1));
            self.tidier.after_inlining(function, mergeable.count());
        }
        has_inlined
    }

    fn try_inline(&mut self, call: Call, planned: u32) -> bool {
        let callee = call
            .called_function()
            .filter(|&callee| callee != call.function() && callee.has_trusted_body());
        let excess = callee.map(|callee| Body::of(callee).size.saturating_sub(planned + CALL_SIZE));
        let Some(spare) = excess.and_then(|excess| self.spare.checked_sub(excess.into())) else {
            return false;
        };
        // LLVM counts more than we do, and the callee may have gained guards of its own.
        let threshold = THRESHOLD + 2 * planned * INSTRUCTION_COST;
        let is_inlined = self.analyses.inline_cost_is_within(call, threshold as i32)
            && self.analyses.inline(call);
        if is_inlined {
            self.spare = spare;
        }
        is_inlined
    }
}

/// The call's object, if a test of its class could serve the next call on it. Any other call in
/// between might change the vptr.
fn object_known_within(call: Call) -> Option<Value> {
    let callee = call.called_function()?;
    let this = callee.this_position();
    let is_on_this = |site: &Site| site.receiver() == callee.parameters().nth(this);
    let is_clear =
        Body::of(callee).calls == 0 || Site::with_fallbacks_in(callee).iter().any(is_on_this);
    call.arguments().nth(this).filter(|_| is_clear)
}
