//! Finds calls that can sink toward their users, and what their arguments prove where they stand.
//!
//! ```text
//! %n = strlen(noundef nonnull %p)       assume(true) ["nonnull"(%p)]
//! br (%p == null), %fail, %use     =>   br (%p == null), %fail, %use     ; now folds
//! use: ret %n                           use: ret strlen(%p)
//! ```
//!
//! A fact holds at the old place only if breaking it there was undefined behaviour. A violated
//! `nonnull` or `align` is merely poison, so the argument must also be `noundef`.

use itertools::Itertools;

use crate::ir::{Analyses, Attribute, Block, Call, Function, Inst, Intrinsic, Kind, Use, Value};

/// The instructions that one call may sink past, and the users that may sink along.
const MAX_DISTANCE: usize = 64;
/// The uses of a pointer that are searched for one that a fact would help.
const MAX_USES: usize = 64;

/// C library functions, with how many of their first arguments are strings that they always read.
/// LLVM marks these only in the pass that also sinks the call.
const STRING_READERS: [(&str, usize); 8] = [
    ("strlen", 1),
    ("strchr", 1),
    ("strrchr", 1),
    ("strcmp", 2),
    ("strcoll", 2),
    ("strspn", 2),
    ("strcspn", 2),
    ("strstr", 2),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    NonNull(Value),
    Dereferenceable(Value, u64),
    Aligned(Value, u64),
}

pub struct Sinkable {
    /// The call, then the instructions that use its result and go with it, in order.
    pub moving: Vec<Inst>,
    pub destination: Block,
    pub facts: Vec<Fact>,
}

/// The calls that could run later than they do, or not at all.
pub fn candidates(function: Function) -> Vec<Call> {
    let is_pinned = |call: Call| {
        call.is_invoke()
            || call.intrinsic().is_some()
            || call.uses().next().is_none()
            || call.has_side_effects()
            || call.has_bundles()
            || call.is_must_tail()
            || call.has_attribute(Attribute::Convergent)
            // Even a call that reads no memory may depend on the thread, which a suspension can change.
            || function.has_attribute(Attribute::PresplitCoroutine)
    };
    function.calls().filter(|&call| !is_pinned(call)).collect()
}

/// `may_free` is [`may_free`] of the candidate's function, which the caller works out at most once.
pub fn find(call: Call, analyses: Analyses, may_free: &dyn Fn() -> bool) -> Option<Sinkable> {
    let (moving, destination) = with_users(call)?;
    if !analyses.is_reachable(call.block()) || !is_clear_path(call, destination) {
        return None;
    }
    let facts =
        call.arguments().enumerate().flat_map(|(position, _)| proven_by(call, position, analyses));
    let facts =
        facts.unique().filter(|&fact| is_new(fact, call) && is_useful(fact, may_free)).collect();
    Some(Sinkable { moving, destination, facts })
}

/// The block in which a use needs its value. A phi needs it at the end of a predecessor.
fn block_of(operand: Use) -> Option<Block> {
    let user = operand.user().as_inst()?;
    match user.kind() {
        Kind::Phi => Some(user.incoming_block(operand.index())),
        _ => Some(user.block()),
    }
}

/// The call with its pure users in the same block, and the one other block that needs them.
fn with_users(call: Call) -> Option<(Vec<Inst>, Block)> {
    let (mut moving, mut destination) = (vec![call.inst()], None);
    let mut next = 0;
    while let Some(&inst) = moving.get(next) {
        for operand in inst.undroppable_uses() {
            let (user, block) = (operand.user().as_inst()?, block_of(operand)?);
            if block != call.block() {
                (*destination.get_or_insert(block) == block).then_some(())?;
            } else if !is_pure(user) || moving.len() > MAX_DISTANCE {
                return None;
            } else if !moving.contains(&user) {
                moving.push(user);
            }
        }
        next += 1;
    }
    let in_order: Vec<_> =
        call.onward().take(MAX_DISTANCE).filter(|inst| moving.contains(inst)).collect();
    Some((in_order, destination?)).filter(|(in_order, _)| in_order.len() == moving.len())
}

fn is_pure(inst: Inst) -> bool {
    let is_fixed = matches!(inst.kind(), Kind::Phi | Kind::Alloca | Kind::Call)
        || inst == inst.block().terminator();
    !is_fixed && !inst.has_side_effects() && !inst.may_read()
}

/// Whether only `call`'s block leads to `destination`, with no write that the call would see.
fn is_clear_path(call: Call, destination: Block) -> bool {
    let mut passed: Vec<Inst> = call.onward().skip(1).take(MAX_DISTANCE + 1).collect();
    let mut block = destination;
    while passed.len() <= MAX_DISTANCE && !block.is_entered_abnormally() {
        match block.unique_predecessor() {
            Some(previous) if previous == call.block() => {
                let is_assume = |inst: &Inst| inst.as_intrinsic(Intrinsic::Assume).is_some();
                return !call.may_read()
                    || passed.iter().all(|inst| !inst.may_write() || is_assume(inst));
            }
            Some(previous) => block = previous,
            None => break,
        }
        passed.extend(block.instructions().take(MAX_DISTANCE + 1));
    }
    false
}

fn proven_by(call: Call, position: usize, analyses: Analyses) -> Vec<Fact> {
    let pointer = call.operand(position as u32);
    let attribute = |which| call.argument_attribute(position, which);
    // On an argument that is copied, the attributes describe the copy.
    if !pointer.ty().is_pointer() || pointer.is_constant() || attribute(Attribute::ByVal).is_some()
    {
        return Vec::new();
    }
    let is_string = call.called_function().is_some_and(|function| {
        STRING_READERS.iter().any(|&(name, strings)| function.has_name(name) && position < strings)
            && analyses.is_library_call(call)
    });
    let bytes = attribute(Attribute::Dereferenceable).or(is_string.then_some(1));
    let is_defined = attribute(Attribute::NoUndef).is_some();
    let is_non_null = is_defined && attribute(Attribute::NonNull).is_some()
        || bytes.is_some() && !call.function().null_is_valid(pointer);
    [
        is_non_null.then_some(Fact::NonNull(pointer)),
        bytes.map(|bytes| Fact::Dereferenceable(pointer, bytes)),
        attribute(Attribute::Align)
            .filter(|_| is_defined)
            .map(|alignment| Fact::Aligned(pointer, alignment)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn is_new(fact: Fact, call: Call) -> bool {
    let (function, module) = (call.function(), call.function().module());
    match fact {
        Fact::NonNull(pointer) => {
            let (bytes, may_be_null) = module.dereferenceable_bytes(pointer);
            let position = function.parameters().position(|parameter| parameter == pointer);
            let is_marked = position.is_some_and(|position| {
                function.parameter_has_attribute(position, Attribute::NonNull)
            }) || pointer
                .as_call()
                .is_some_and(|source| source.result_has_attribute(Attribute::NonNull));
            !is_marked && (bytes == 0 || may_be_null || function.null_is_valid(pointer))
        }
        Fact::Dereferenceable(pointer, wanted) => {
            let (bytes, may_be_null) = module.dereferenceable_bytes(pointer);
            bytes < wanted || may_be_null
        }
        Fact::Aligned(pointer, wanted) => module.known_alignment(pointer) < wanted,
    }
}

fn is_useful(fact: Fact, may_free: &dyn Fn() -> bool) -> bool {
    let users = |pointer: Value| {
        pointer.undroppable_uses().take(MAX_USES).filter_map(|operand| operand.user().as_inst())
    };
    // Loads and stores at constant offsets gain as much as those through the pointer itself.
    let accesses = |pointer: Value| {
        let addresses =
            users(pointer).filter(|user| user.kind() == Kind::Gep).map(|gep| gep.value());
        [pointer].into_iter().chain(addresses).flat_map(move |address| {
            users(address).filter(move |user| {
                user.is_simple_access() && user.operands().next_back() == Some(address)
            })
        })
    };
    match fact {
        Fact::NonNull(pointer) => users(pointer)
            .any(|user| user.kind() == Kind::Compare && user.operands().any(Value::is_zero)),
        Fact::Dereferenceable(pointer, _) => {
            accesses(pointer).any(|access| access.kind() == Kind::Load) && !may_free()
        }
        Fact::Aligned(pointer, alignment) => {
            accesses(pointer).any(|access| access.alignment() < alignment)
                || users(pointer).any(|user| user.kind() == Kind::Cast)
        }
    }
}

/// Older LLVMs trust an assumed `dereferenceable` even after the memory has been freed.
pub fn may_free(function: Function) -> bool {
    function.calls().any(|call| call.may_write() && !call.has_attribute(Attribute::NoFree))
}
