//! Calls and invokes.

use std::ffi::CStr;
use std::sync::LazyLock;

use super::sys::{LLVMAttributeFunctionIndex, LLVMAttributeReturnIndex, debuginfo};
use super::{Attribute, Function, Inst, Type, Value, bridge};

handle!(
    /// A `call` or an `invoke`.
    Call: Inst
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    Assume,
    TypeTest,
    PublicTypeTest,
    CheckedLoad,
    CheckedLoadRelative,
    LoadRelative,
    /// `memcpy` or `memmove`.
    Copy,
    /// Returns the pointer that it is given.
    Identity,
    Lifetime,
    Trap,
    SetJump,
    LocalEscape,
    Other,
}

const INTRINSICS: [(&CStr, Intrinsic); 17] = [
    (c"llvm.assume", Intrinsic::Assume),
    (c"llvm.type.test", Intrinsic::TypeTest),
    (c"llvm.public.type.test", Intrinsic::PublicTypeTest),
    (c"llvm.type.checked.load", Intrinsic::CheckedLoad),
    (c"llvm.type.checked.load.relative", Intrinsic::CheckedLoadRelative),
    (c"llvm.load.relative", Intrinsic::LoadRelative),
    (c"llvm.memcpy", Intrinsic::Copy),
    (c"llvm.memmove", Intrinsic::Copy),
    (c"llvm.launder.invariant.group", Intrinsic::Identity),
    (c"llvm.strip.invariant.group", Intrinsic::Identity),
    (c"llvm.threadlocal.address", Intrinsic::Identity),
    (c"llvm.ptrmask", Intrinsic::Identity),
    (c"llvm.lifetime.start", Intrinsic::Lifetime),
    (c"llvm.lifetime.end", Intrinsic::Lifetime),
    (c"llvm.trap", Intrinsic::Trap),
    (c"llvm.eh.sjlj.setjmp", Intrinsic::SetJump),
    (c"llvm.localescape", Intrinsic::LocalEscape),
];

/// LLVM's number for each row of `INTRINSICS`.
static INTRINSIC_IDS: LazyLock<[u32; INTRINSICS.len()]> = LazyLock::new(|| {
    INTRINSICS.map(|(name, _)| llvm!(LLVMLookupIntrinsicID(name.as_ptr(), name.count_bytes())))
});

impl Intrinsic {
    pub(super) fn from_id(id: u32) -> Option<Intrinsic> {
        let row = || INTRINSIC_IDS.iter().position(|&known| known == id);
        (id != 0).then(|| row().map_or(Intrinsic::Other, |row| INTRINSICS[row].1))
    }

    fn row(self) -> usize {
        let row = INTRINSICS.iter().position(|&(_, intrinsic)| intrinsic == self);
        row.expect("only named intrinsics are declared")
    }

    pub(super) fn id(self) -> u32 {
        INTRINSIC_IDS[self.row()]
    }

    pub(super) fn name(self) -> &'static CStr {
        INTRINSICS[self.row()].0
    }
}

impl Call {
    pub fn callee(self) -> Value {
        Value::new(llvm!(LLVMGetCalledValue(self.raw())))
    }

    pub fn called_function(self) -> Option<Function> {
        bridge::devirt_called_function(self)
    }

    pub fn is_indirect(self) -> bool {
        bridge::devirt_is_indirect(self)
    }

    pub(super) fn is_assembly(self) -> bool {
        !llvm!(LLVMIsAInlineAsm(self.callee().raw())).is_null()
    }

    pub fn intrinsic(self) -> Option<Intrinsic> {
        self.called_function()?.intrinsic()
    }

    pub fn signature(self) -> Type {
        Type::new(llvm!(LLVMGetCalledFunctionType(self.raw())))
    }

    /// Whether `function` has the type and calling convention that this call uses.
    pub fn fits(self, function: Function) -> bool {
        self.signature() == function.signature()
            && self.callee().ty() == function.ty()
            && llvm!(LLVMGetInstructionCallConv(self.raw()))
                == llvm!(LLVMGetFunctionCallConv(function.raw()))
    }

    /// Whether `function` may become the callee without a promise from the user.
    pub fn may_name(self, function: Function) -> bool {
        self.fits(function) && function.can_be_named() && !function.is_preemptible()
    }

    /// The position of `this` in a method's call: first, or after the address of a returned struct.
    pub fn this_position(self) -> usize {
        self.argument_attribute(0, Attribute::StructReturn).is_some().into()
    }

    pub fn this(self) -> Option<Value> {
        self.arguments().nth(self.this_position())
    }

    /// Whether its function may have two of it, on different paths.
    pub fn can_be_copied(self) -> bool {
        !self.has_attribute(Attribute::Convergent) && !self.has_attribute(Attribute::NoDuplicate)
    }

    /// Whether control may come back here from a later `longjmp`.
    pub fn returns_twice(self) -> bool {
        self.has_attribute(Attribute::ReturnsTwice) || self.intrinsic() == Some(Intrinsic::SetJump)
    }

    pub fn arguments(self) -> impl ExactSizeIterator<Item = Value> {
        (0..llvm!(LLVMGetNumArgOperands(self.raw()))).map(move |index| self.operand(index))
    }

    pub fn is_must_tail(self) -> bool {
        bridge::devirt_is_must_tail(self)
    }

    pub fn has_bundles(self) -> bool {
        bridge::devirt_has_bundles(self)
    }

    pub fn has_bundle(self, tag: &str) -> bool {
        bridge::devirt_has_bundle(self, tag.into())
    }

    /// An attribute's number, from the call or else from the function that it calls.
    fn attribute(self, index: u32, which: Attribute) -> Option<u64> {
        let kind = which.kind();
        let mut attribute = llvm!(LLVMGetCallSiteEnumAttribute(self.raw(), index, kind));
        if attribute.is_null() {
            let function = self.called_function().filter(|&function| self.fits(function))?;
            attribute = llvm!(LLVMGetEnumAttributeAtIndex(function.raw(), index, kind));
        }
        if attribute.is_null() {
            return None;
        }
        let holds_type = llvm!(LLVMIsTypeAttribute(attribute)) != 0;
        Some(if holds_type { 0 } else { llvm!(LLVMGetEnumAttributeValue(attribute)) })
    }

    pub fn has_attribute(self, which: Attribute) -> bool {
        self.attribute(LLVMAttributeFunctionIndex, which).is_some()
    }

    pub fn result_has_attribute(self, which: Attribute) -> bool {
        self.attribute(LLVMAttributeReturnIndex, which).is_some()
    }

    /// Whether it returns fresh memory, as `malloc` and `operator new` do.
    pub fn is_allocation(self) -> bool {
        self.ty().is_pointer() && self.result_has_attribute(Attribute::NoAlias)
    }

    pub fn argument_attribute(self, argument: usize, which: Attribute) -> Option<u64> {
        self.attribute(argument as u32 + 1, which)
    }

    pub fn add_attribute(self, which: Attribute) {
        let attribute = llvm!(LLVMCreateEnumAttribute(self.context(), which.kind(), 0));
        llvm!(LLVMAddCallSiteAttribute(self.raw(), LLVMAttributeFunctionIndex, attribute));
    }

    pub fn remove_attribute(self, which: Attribute) {
        let kind = which.kind();
        llvm!(LLVMRemoveCallSiteEnumAttribute(self.raw(), LLVMAttributeFunctionIndex, kind));
    }

    /// In a function with debug information, a direct call must have a location, if only line 0.
    pub fn ensure_location(self) {
        let scope = llvm!(debuginfo::LLVMGetSubprogram(self.function().raw()));
        if !scope.is_null() && !self.has_location() {
            let location = llvm!(debuginfo::LLVMDIBuilderCreateDebugLocation(
                self.context(),
                0,
                0,
                scope,
                std::ptr::null_mut()
            ));
            llvm!(debuginfo::LLVMInstructionSetDebugLoc(self.raw(), location));
        }
    }

    fn context(self) -> super::sys::prelude::LLVMContextRef {
        llvm!(LLVMGetTypeContext(self.ty().raw()))
    }

    /// Changes only the callee. Arguments, attributes, bundles and `musttail` stay.
    pub fn set_callee(self, function: Function) {
        assert_eq!(self.callee().ty(), function.ty());
        bridge::devirt_set_callee(self, function.value());
    }

    /// Turns the call into `if (condition) copy else call`, and returns the copy.
    pub fn version(self, condition: Value, probability: f64) -> Call {
        const SCALE: f64 = 1000.0;
        let taken = (probability * SCALE).clamp(1.0, SCALE - 1.0);
        let copy = bridge::devirt_version_call(self, taken as u32, (SCALE - taken) as u32);
        // LLVM's utility compares the callee with itself; put the real condition in its place.
        let branch = copy.block().unique_predecessor().expect("a new arm").terminator();
        let placeholder = Value::new(llvm!(LLVMGetCondition(branch.raw())));
        llvm!(LLVMSetCondition(branch.raw(), condition.raw()));
        if let Some(placeholder) = placeholder.as_inst() {
            placeholder.erase();
        }
        copy
    }

    /// Erases the call in favour of `result`. An invoke loses its unwind edge.
    pub fn replace_with(self, result: Value) {
        let call = if self.is_invoke() { bridge::devirt_invoke_to_call(self) } else { self };
        call.replace_uses_with(result);
        call.erase();
    }
}
