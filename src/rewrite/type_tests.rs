//! Changes to type tests: recording what they say, and removing those that LLVM must not see.

use itertools::chain;

use crate::analysis::declared;
use crate::analysis::ownership::{self, Ownership};
use crate::analysis::site::{Site, Tags, tag_holders};
use crate::analysis::type_tests::{as_checked_load, as_type_test};
use crate::ir::{Builder, Call, Global, Intrinsic, Metadata, Module, Value};

/// Gives a call the number and static type that it keeps until the link.
pub fn tag(site: &Site, static_type: Option<Metadata>) {
    let module = site.function().module();
    let number = Metadata::from_value(module.int_type(32).int(site.number.into()));
    let node = module.node([number].into_iter().chain(static_type.or(site.static_type)));
    let kind = Tags::of(module).site;
    tag_holders(site.call).for_each(|holder| holder.set_metadata(kind, Some(node)));
}

/// Lists the types of vtables where they outlast LLVM's lowering of the user's type tests.
pub fn keep_types(module: Module) {
    let entry = |global: Global| {
        let nodes = Some(declared::nodes(global)).filter(|nodes| !nodes.is_empty())?;
        let layout = Metadata::from_value(global.value_type().zero());
        Some(module.node(chain([module.metadata_string(&global.name()), layout], nodes)))
    };
    module.set_named_metadata(declared::KEPT_TYPES, module.globals().filter_map(entry));
}

/// Forgetting a fact is always safe.
pub fn drop_assume(assume: Call) {
    let condition = assume.operand(0);
    assume.erase();
    condition.erase_if_dead();
}

/// LLVM drops the check of a checked load that has no indirect call left. A plain test stays.
pub fn keep_cfi_check(call: Call) {
    let callee = call.callee().as_inst().filter(|callee| callee.extracted_field() == Some(0));
    if let Some(load) = callee.and_then(|callee| as_checked_load(callee.operand(0))) {
        replace_field(load, 1, |builder| plain_test(builder, load));
    }
}

fn plain_test(builder: &Builder, load: Call) -> Value {
    builder.call(
        load.function().module().intrinsic(Intrinsic::TypeTest),
        &[load.operand(0), load.operand(2)],
    )
}

fn replace_field(pair: Call, field: u32, make: impl FnOnce(&Builder) -> Value) {
    let extracts: Vec<_> = pair
        .users()
        .filter_map(Value::as_inst)
        .filter(|user| user.extracted_field() == Some(field))
        .collect();
    if !extracts.is_empty() {
        let replacement = make(&Builder::before(pair.inst()));
        for extract in extracts {
            extract.replace_uses_with(replacement);
            extract.erase();
        }
    }
}

/// Leaves the module as clang would have made it without our config file. The assumes of the
/// tests are already gone, and tests that CFI branches on stay.
pub fn undo_config(module: Module, ownership: &Ownership) {
    if ownership.command_line_is_ours {
        module.retain_named_metadata(ownership::COMMAND_LINE, |_| false);
    }
    if !ownership.tests_are_ours {
        return;
    }
    let intrinsics = module.functions().filter(|function| function.intrinsic().is_some());
    let calls: Vec<Value> = intrinsics.flat_map(|intrinsic| intrinsic.users()).collect();
    // With our flag, clang fuses a CFI check and the load after it, and LLVM may then drop the check.
    let loads = calls.iter().filter_map(|&call| call.as_intrinsic(Intrinsic::CheckedLoad));
    let fused: Vec<Call> = loads.collect();
    let tests: Vec<Call> = calls.into_iter().filter_map(as_type_test).collect();
    for &load in &fused {
        replace_field(load, 0, |builder| {
            builder.load(module.pointer_type(), builder.add_bytes(load.operand(0), load.operand(1)))
        });
        replace_field(load, 1, |builder| plain_test(builder, load));
    }
    fused
        .into_iter()
        .chain(tests)
        .filter(|call| call.uses().next().is_none())
        .for_each(|call| call.erase());

    module
        .globals()
        .for_each(|global| global.erase_metadata(module.metadata_kind("vcall_visibility")));
    module.release_borrowed_globals();
    // The flag must agree in all modules of a link, and bitcode built without us may have it on.
    let is_elimination = |flag: &Metadata| {
        flag.operand(1)
            .and_then(Metadata::as_string)
            .is_some_and(|name| name == "Virtual Function Elim")
    };
    module.retain_named_metadata(c"llvm.module.flags", |flag| !is_elimination(flag));
}
