//! The types that clang declared for each address point of a vtable.
//!
//! They are in `!type` metadata, which LLVM drops from the vtables that it merges. So a link first
//! lists them under [`KEPT_TYPES`].

use std::ffi::CStr;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::ir::{Address, Global, Metadata, Module, Type};

/// A named list with a node for each vtable: its name, a constant of its type, and its `!type` nodes.
pub const KEPT_TYPES: &CStr = c"devirt.types";

pub type Declared = (Metadata, Address);

pub fn nodes(global: Global) -> Vec<Metadata> {
    global.metadata(global.module().metadata_kind("type"))
}

pub fn on(global: Global) -> impl Iterator<Item = Declared> {
    nodes(global).into_iter().filter_map(move |node| read(node, global.at(0)))
}

/// A malformed offset becomes one that cannot be read, which leaves its type unknown.
fn read(node: Metadata, start: Address) -> Option<Declared> {
    let offset = node.operand(0).and_then(Metadata::as_int);
    Some((node.operand(1)?, start.plus(offset.unwrap_or(i64::MIN))))
}

/// The types of merged vtables. They are found by name, so they are good only for guesses.
pub fn kept(module: Module) -> FxHashMap<Global, Vec<Declared>> {
    let entries = |vtable: Metadata| {
        let (name, ty) = (vtable.operand(0)?.as_string()?, vtable.operand(1)?.as_constant()?.ty());
        Some(starts(module, &name, ty).into_iter().map(move |start| {
            let nodes = vtable.operands().skip(2).flatten();
            (start.global, nodes.filter_map(|node| read(node, start)).collect())
        }))
    };
    module.named_metadata(KEPT_TYPES).into_iter().filter_map(entries).flatten().collect()
}

/// Where a vtable group started, as seen from each part that is left of it. LLVM may first have
/// split it into `NAME.0`, `NAME.1` and so on.
fn starts(module: Module, name: &str, ty: Type) -> Vec<Address> {
    let start = |name: &str, offset: i64| Some(module.symbol(name)?.as_part()?.at(-offset));
    let of_piece = |field| start(&format!("{name}.{field}"), module.field_offset(ty, field));
    match module.symbol(name) {
        Some(_) => start(name, 0).into_iter().collect_vec(),
        None => (0..ty.fields().count()).filter_map(of_piece).collect(),
    }
}
