//! Metadata nodes and strings.

use std::ffi::CStr;

use super::sys::LLVMOpaqueMetadata;
use super::sys::prelude::LLVMValueRef;
use super::{Module, Value, bridge};

handle!(
    /// A node, a string, or a constant inside a node. The C API reads one only through a wrapper
    /// that the context keeps for good, so the bridge reads them instead.
    Metadata(LLVMOpaqueMetadata)
);

/// The name under which a node is attached, interned by the module's context.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct MetadataKind(pub(super) u32);

impl MetadataKind {
    // LLVM fixes these numbers, in FixedMetadataKinds.def.
    pub const ALIAS_TAG: MetadataKind = MetadataKind(1);
    pub const PROFILE: MetadataKind = MetadataKind(2);
}

impl Metadata {
    /// The operand of an intrinsic that takes metadata, or a constant to put in a node.
    pub fn from_value(value: Value) -> Metadata {
        Metadata::new(llvm!(LLVMValueAsMetadata(value.raw())))
    }

    pub fn as_constant(self) -> Option<Value> {
        bridge::devirt_metadata_constant(self)
    }

    pub fn as_int(self) -> Option<i64> {
        self.as_constant()?.as_int()
    }

    pub fn as_string(self) -> Option<String> {
        let mut text = "".into();
        bridge::devirt_metadata_string(self, &mut text).then(|| text.to_str().into_owned())
    }

    /// The operands of a node. Anything else has none.
    pub fn operands(self) -> impl Iterator<Item = Option<Metadata>> {
        (0..bridge::devirt_metadata_operand_count(self)).map(move |index| self.operand(index))
    }

    pub fn operand(self, index: usize) -> Option<Metadata> {
        bridge::devirt_metadata_operand(self, index)
    }
}

impl Module {
    pub fn metadata_kind(self, name: &str) -> MetadataKind {
        MetadataKind(llvm!(LLVMGetMDKindIDInContext(
            self.context(),
            name.as_ptr().cast(),
            name.len() as u32
        )))
    }

    pub fn metadata_string(self, text: &str) -> Metadata {
        Metadata::new(llvm!(LLVMMDStringInContext2(
            self.context(),
            text.as_ptr().cast(),
            text.len()
        )))
    }

    pub fn node(self, operands: impl IntoIterator<Item = Metadata>) -> Metadata {
        let mut operands: Vec<_> = operands.into_iter().map(Metadata::raw).collect();
        let (list, count) = (operands.as_mut_ptr(), operands.len());
        Metadata::new(llvm!(LLVMMDNodeInContext2(self.context(), list, count)))
    }

    /// The value of a module flag that holds a number.
    pub(super) fn flag(self, name: &str) -> Option<i64> {
        let value = llvm!(LLVMGetModuleFlag(self.raw(), name.as_ptr().cast(), name.len()));
        Metadata::wrap(value)?.as_int()
    }

    pub fn named_metadata(self, name: &CStr) -> Vec<Metadata> {
        let count = llvm!(LLVMGetNamedMetadataNumOperands(self.raw(), name.as_ptr()));
        let mut nodes: Vec<LLVMValueRef> = vec![std::ptr::null_mut(); count as usize];
        llvm!(LLVMGetNamedMetadataOperands(self.raw(), name.as_ptr(), nodes.as_mut_ptr()));
        nodes.into_iter().map(Value::new).map(Metadata::from_value).collect()
    }

    pub fn retain_named_metadata(self, name: &CStr, keep: impl FnMut(&Metadata) -> bool) {
        self.set_named_metadata(name, self.named_metadata(name).into_iter().filter(keep));
    }

    /// Without nodes, the list goes.
    pub fn set_named_metadata(self, name: &CStr, nodes: impl IntoIterator<Item = Metadata>) {
        let nodes: Vec<_> = nodes.into_iter().collect();
        let name = name.to_string_lossy();
        // SAFETY: the pointer and length describe `nodes`, and a named list holds only nodes.
        unsafe {
            bridge::devirt_set_named_metadata(self, (*name).into(), nodes.as_ptr(), nodes.len())
        }
    }
}
