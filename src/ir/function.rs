//! Functions.

use std::cell::Cell;
use std::iter::successors;

use rustc_hash::FxHashSet;

use super::sys::LLVMAttributeFunctionIndex;
use super::{Attribute, Block, Call, Inst, Intrinsic, Symbol, Type, Value, bridge, copy_text};

handle!(Function: Symbol);

thread_local! {
    static CURRENT: Cell<Option<Function>> = const { Cell::new(None) };
}

impl Function {
    /// The function that this thread last walked or looked up, for the report of a panic.
    pub fn current() -> Option<Function> {
        CURRENT.get()
    }

    pub(super) fn visited(self) -> Function {
        CURRENT.set(Some(self));
        self
    }

    pub fn forget_current() {
        CURRENT.set(None);
    }

    pub(super) fn wrap(raw: *mut super::sys::LLVMValue) -> Option<Function> {
        Value::wrap(raw)?.as_function()
    }

    pub fn signature(self) -> Type {
        self.value_type()
    }

    pub fn intrinsic(self) -> Option<Intrinsic> {
        Intrinsic::from_id(llvm!(LLVMGetIntrinsicID(self.raw())))
    }

    pub fn parameters(self) -> impl Iterator<Item = Value> {
        (0..llvm!(LLVMCountParams(self.raw())))
            .map(move |index| Value::new(llvm!(LLVMGetParam(self.raw(), index))))
    }

    /// As [`Call::this_position`].
    pub fn this_position(self) -> usize {
        self.has_attribute_at(1, Attribute::StructReturn).into()
    }

    pub fn this(self) -> Option<Value> {
        self.parameters().nth(self.this_position())
    }

    pub fn blocks(self) -> impl Iterator<Item = Block> {
        let first = Block::wrap(llvm!(LLVMGetFirstBasicBlock(self.visited().raw())));
        successors(first, |block| Block::wrap(llvm!(LLVMGetNextBasicBlock(block.raw()))))
    }

    /// Whether some edge leads to a block that is no later. This spares LLVM's loop analysis.
    pub fn may_have_loop(self) -> bool {
        let mut passed = FxHashSet::default();
        self.blocks().any(|block| {
            passed.insert(block);
            block.successors().any(|next| passed.contains(&next))
        })
    }

    pub fn instructions(self) -> impl Iterator<Item = Inst> {
        self.blocks().flat_map(Block::instructions)
    }

    pub fn first_instruction(self) -> Inst {
        self.instructions().next().expect("a definition has instructions")
    }

    pub fn calls(self) -> impl Iterator<Item = Call> {
        let first = bridge::devirt_next_call(self.visited(), None);
        successors(first, move |&call| bridge::devirt_next_call(self, Some(call)))
    }

    /// The calls whose callee this function is.
    pub fn callers(self) -> impl Iterator<Item = Call> {
        self.users().filter_map(Value::as_call).filter(move |call| call.callee() == self.value())
    }

    pub fn is_address_taken(self) -> bool {
        bridge::devirt_is_address_taken(self)
    }

    /// How often it ran in the profile, if there is one.
    pub fn entry_count(self) -> Option<u64> {
        bridge::devirt_entry_count(self).try_into().ok()
    }

    /// Whether null is an ordinary address for `pointer` in this function.
    pub fn null_is_valid(self, pointer: Value) -> bool {
        assert!(pointer.ty().is_pointer());
        bridge::devirt_null_is_valid(self, pointer)
    }

    fn has_attribute_at(self, index: u32, which: Attribute) -> bool {
        !llvm!(LLVMGetEnumAttributeAtIndex(self.raw(), index, which.kind())).is_null()
    }

    pub fn has_attribute(self, which: Attribute) -> bool {
        self.has_attribute_at(LLVMAttributeFunctionIndex, which)
    }

    pub fn parameter_has_attribute(self, position: usize, which: Attribute) -> bool {
        self.has_attribute_at(position as u32 + 1, which)
    }

    /// The processor features that it is compiled for, as a list such as `+avx,+sse2`.
    pub fn target_features(self) -> Option<String> {
        self.string_attribute("target-features")
    }

    fn string_attribute(self, name: &str) -> Option<String> {
        let attribute = llvm!(LLVMGetStringAttributeAtIndex(
            self.raw(),
            LLVMAttributeFunctionIndex,
            name.as_ptr().cast(),
            name.len() as u32
        ));
        (!attribute.is_null())
            .then(|| copy_text(|size| llvm!(LLVMGetStringAttributeValue(attribute, size))))
    }

    /// Whether we may change its body.
    pub fn is_optimizable(self) -> bool {
        !self.is_declaration() && !self.has_attribute(Attribute::OptNone)
    }

    pub fn is_optimized_for_size(self) -> bool {
        self.has_attribute(Attribute::OptSize) || self.has_attribute(Attribute::MinSize)
    }

    /// Whether the body here is the one that runs, so that it may be inlined or evaluated.
    pub fn has_trusted_body(self) -> bool {
        !self.is_declaration() && !self.is_replaceable()
    }

    /// Whether a copy behaves as the original does. Labels, in C or assembly, would be shared.
    pub fn can_be_duplicated(self) -> bool {
        let is_unique =
            |call: Call| call.is_assembly() || call.has_attribute(Attribute::NoDuplicate);
        self.has_trusted_body()
            && !self.has_attribute(Attribute::PresplitCoroutine)
            && bridge::devirt_is_inline_viable(self)
            && !self.calls().any(is_unique)
    }

    /// What it returns for these arguments, if LLVM can run it. That follows every call, for as
    /// long as it takes, and finds each variable at its initial value.
    pub fn evaluate(self, arguments: &[Value]) -> Option<Value> {
        assert!(!self.is_declaration() && arguments.iter().all(|argument| argument.is_constant()));
        if !self.parameters().map(Value::ty).eq(arguments.iter().map(|argument| argument.ty())) {
            return None;
        }
        // SAFETY: the pointer and length describe `arguments`: one constant for each parameter.
        unsafe { bridge::devirt_evaluate(self, arguments.as_ptr(), arguments.len()) }
    }

    /// Makes an internal copy.
    pub fn duplicate(self, suffix: &str) -> Function {
        let copy = bridge::devirt_clone_function(self);
        copy.set_name(&format!("{}.{suffix}", self.name()));
        copy.make_internal();
        copy
    }

    pub fn append_block(self) -> Block {
        let context = llvm!(LLVMGetTypeContext(self.ty().raw()));
        Block::new(llvm!(LLVMAppendBasicBlockInContext(context, self.raw(), c"".as_ptr())))
    }

    pub fn run_at_exit(self) {
        bridge::devirt_run_at_exit(self);
    }
}
