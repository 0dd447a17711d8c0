//! Lets one module name another's functions, as hints ask it to.

use std::collections::BTreeSet;

use crate::analysis::hints::symbol_of;
use crate::analysis::site::Tags;
use crate::ir::{Call, Function, Metadata, Module};

/// Records which module each local target came from, since a link forgets that, and exports
/// those that are `wanted` under the names that hints give them.
pub fn name_local_targets(module: Module, wanted: &BTreeSet<&str>) {
    let is_target = |function: &Function| {
        function.is_local() && function.can_be_named() && function.is_address_taken()
    };
    let targets: Vec<_> = module.functions().filter(is_target).collect();
    let Some(id) = targets.first().and_then(|_| module.unique_id()) else { return };
    let tag = [Metadata::from_value(module.int_type(64).int(id as i64))];
    for function in targets {
        function.set_metadata(Tags::of(module).unit, tag);
        if let Some(symbol) = symbol_of(function).filter(|symbol| wanted.contains(symbol.as_str()))
        {
            function.export_as(&symbol);
        }
    }
}

/// The function that a hint names. One of another module is declared weak, so that a stale hint
/// cannot break the link.
pub fn target_for(call: Call, symbol: &str) -> Option<Function> {
    let module = call.function().module();
    let function = match module.symbol(symbol) {
        Some(known) => module.function_at(known.value())?,
        None => {
            let declaration = module.add_function(symbol, call.signature());
            declaration.make_weak_reference();
            declaration
        }
    };
    call.may_name(function).then_some(function)
}
