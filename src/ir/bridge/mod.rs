//! Declarations of the C++ bridge. The pass-manager part is declared in `plugin/host.rs`.
//!
//! A function is `safe` when all it needs of its arguments is what their types already say.

use std::marker::PhantomData;

use super::sys::prelude::LLVMUseRef;
use super::{
    Analyses, Block, Call, Function, Global, Inst, Loop, Metadata, MetadataKind, Module,
    RemarkKind, Symbol, Type, Use, Value,
};

/// Borrowed text, which need not end in a NUL.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text<'a> {
    data: *const u8,
    size: usize,
    owner: PhantomData<&'a str>,
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(text: &'a str) -> Self {
        text.as_bytes().into()
    }
}

impl<'a> From<&'a [u8]> for Text<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self { data: bytes.as_ptr(), size: bytes.len(), owner: PhantomData }
    }
}

impl<'a> Text<'a> {
    pub fn to_str(self) -> std::borrow::Cow<'a, str> {
        // SAFETY: both sides of the bridge make a `Text` from a string that outlives it.
        String::from_utf8_lossy(unsafe { super::borrow(self.data, self.size) })
    }
}

#[repr(C)]
pub struct RemarkArgument<'a> {
    pub key: Text<'a>,
    pub value: Text<'a>,
}

#[repr(C)]
pub struct Bundle<'a> {
    pub tag: Text<'a>,
    pub pointer: Value,
    pub amount: Option<Value>,
}

// SAFETY: each signature matches its definition beside this file. Handles are transparent,
// non-null pointers, and `Option` of one is the nullable pointer.
unsafe extern "C" {
    // values.cpp
    pub safe fn devirt_strip_offsets(module: Module, pointer: Value, offset: &mut i64) -> Value;
    pub safe fn devirt_dereferenceable_bytes(
        module: Module,
        pointer: Value,
        may_be_null: &mut bool,
    ) -> u64;
    pub safe fn devirt_known_alignment(module: Module, pointer: Value) -> u64;
    pub safe fn devirt_size_of(module: Module, ty: Type) -> i64;
    pub safe fn devirt_is_interposable(symbol: Symbol) -> bool;
    pub safe fn devirt_comdat_key(symbol: Symbol) -> Option<Symbol>;
    pub safe fn devirt_comdat_size(symbol: Symbol) -> usize;
    pub safe fn devirt_is_dso_local(symbol: Symbol) -> bool;
    pub safe fn devirt_has_definitive_initializer(global: Global) -> bool;
    pub safe fn devirt_is_address_taken(function: Function) -> bool;
    pub safe fn devirt_null_is_valid(function: Function, pointer: Value) -> bool;
    pub safe fn devirt_load_constant(global: Global, offset: i64, loaded: Type) -> Option<Value>;
    pub safe fn devirt_bytes(module: Module, bytes: Text) -> Value;
    pub fn devirt_array(element: Type, elements: *const Value, count: usize) -> Value;
    pub safe fn devirt_relative_pointer(global: Global, offset: u64) -> Option<Value>;
    pub safe fn devirt_operand(value: Value, index: u32) -> Option<Value>;
    pub safe fn devirt_operand_count(value: Value) -> u32;
    pub safe fn devirt_operand_number(operand: Use) -> u32;
    pub safe fn devirt_metadata_operand_count(node: Metadata) -> usize;
    pub safe fn devirt_metadata_operand(node: Metadata, index: usize) -> Option<Metadata>;
    pub safe fn devirt_metadata_constant(metadata: Metadata) -> Option<Value>;
    pub safe fn devirt_metadata_string(metadata: Metadata, contents: &mut Text) -> bool;
    pub safe fn devirt_metadata(inst: Inst, kind: MetadataKind) -> Option<Metadata>;
    pub safe fn devirt_next_call(function: Function, previous: Option<Call>) -> Option<Call>;
    pub safe fn devirt_called_function(call: Call) -> Option<Function>;
    pub safe fn devirt_is_indirect(call: Call) -> bool;
    pub safe fn devirt_may_write(inst: Inst) -> bool;
    pub safe fn devirt_may_read(inst: Inst) -> bool;
    pub safe fn devirt_has_side_effects(inst: Inst) -> bool;
    pub safe fn devirt_is_must_tail(call: Call) -> bool;
    pub safe fn devirt_has_bundles(call: Call) -> bool;
    pub safe fn devirt_has_bundle(call: Call, tag: Text) -> bool;
    pub safe fn devirt_unique_predecessor(block: Block) -> Option<Block>;
    pub safe fn devirt_unique_module_id(module: Module) -> Option<std::num::NonZeroU64>;

    // diagnostics.cpp
    pub safe fn devirt_remarks_enabled(module: Module) -> bool;
    pub fn devirt_remark(
        analyses: Option<Analyses>,
        kind: RemarkKind,
        at: Inst,
        name: Text,
        arguments: *const RemarkArgument,
        count: usize,
        shown: usize,
    );
    pub safe fn devirt_error(module: Module, message: Text);
    pub safe fn devirt_fatal_error(message: Text) -> !;

    // analyses.cpp
    pub safe fn devirt_invalidate(analyses: Analyses, function: Function);
    pub safe fn devirt_dominates(analyses: Analyses, earlier: Value, later: Inst) -> bool;
    pub safe fn devirt_is_reachable(analyses: Analyses, block: Block) -> bool;
    pub safe fn devirt_assume_count(analyses: Analyses, function: Function) -> usize;
    pub safe fn devirt_assume_at(
        analyses: Analyses,
        function: Function,
        index: usize,
    ) -> Option<Call>;
    pub safe fn devirt_may_clobber(
        analyses: Analyses,
        writer: Inst,
        address: Value,
        size: u64,
        reader: Option<Inst>,
    ) -> bool;
    pub safe fn devirt_block_frequency(analyses: Analyses, block: Block) -> f64;
    pub safe fn devirt_entry_count(function: Function) -> i64;
    pub safe fn devirt_loop_of(analyses: Analyses, block: Block) -> Option<Loop>;
    pub safe fn devirt_loop_depth(analyses: Analyses, block: Block) -> u32;
    pub safe fn devirt_loop_header(cycle: Loop) -> Block;
    pub safe fn devirt_loop_contains(cycle: Loop, block: Block) -> bool;
    pub safe fn devirt_is_library_call(analyses: Analyses, call: Call) -> bool;
    pub fn devirt_evaluate(
        function: Function,
        arguments: *const Value,
        count: usize,
    ) -> Option<Value>;
    pub safe fn devirt_is_inline_viable(function: Function) -> bool;
    pub safe fn devirt_inline_cost_is_within(
        analyses: Analyses,
        call: Call,
        threshold: i32,
    ) -> bool;

    // transforms.cpp
    pub safe fn devirt_version_call(call: Call, taken: u32, not_taken: u32) -> Call;
    pub safe fn devirt_invoke_to_call(invoke: Call) -> Call;
    pub safe fn devirt_set_callee(call: Call, callee: Value);
    pub fn devirt_clone_blocks(blocks: *mut Block, count: usize);
    pub fn devirt_split_predecessors(block: Block, predecessors: *const Block, count: usize);
    pub safe fn devirt_remove_incoming(block: Block, predecessor: Block);
    pub safe fn devirt_replace_successor(terminator: Inst, old: Block, new: Block);
    pub fn devirt_update_ssa(first: Inst, second: Inst, uses: *const Use, count: usize);
    pub safe fn devirt_erase_if_dead(value: Value);
    pub fn devirt_drop_droppable_use(operand: LLVMUseRef);
    pub safe fn devirt_sink(inst: Inst, into: Block);
    pub fn devirt_assume(
        analyses: Analyses,
        before: Inst,
        bundles: *const Bundle,
        count: usize,
    ) -> Call;
    pub safe fn devirt_inline(analyses: Analyses, call: Call) -> bool;
    pub safe fn devirt_erase_function(analyses: Analyses, function: Function);
    pub safe fn devirt_clone_function(function: Function) -> Function;
    pub safe fn devirt_set_metadata(inst: Inst, kind: MetadataKind, node: Option<Metadata>);
    pub safe fn devirt_copy_metadata(to: Global, from: Global, offset: u32);
    pub safe fn devirt_take_name(to: Value, from: Value);
    pub safe fn devirt_set_dso_local(symbol: Symbol, local: bool);
    pub safe fn devirt_run_at_exit(function: Function);
    pub safe fn devirt_remove_from_used_lists(module: Module, chosen: extern "C" fn(Value) -> bool);
    pub fn devirt_set_named_metadata(
        module: Module,
        name: Text,
        nodes: *const Metadata,
        count: usize,
    );

    // passes.cpp
    pub safe fn devirt_run_pipeline(analyses: Analyses, pipeline: Text, function: Function)
    -> bool;
}
