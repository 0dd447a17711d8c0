//! Metadata nodes and strings.

use std::ffi::c_void;

use super::sys::prelude::{LLVMMetadataRef, LLVMValueRef};
use super::{Module, Value, bridge, copy_text};

/// A node, a string, or a constant inside a node. LLVM's C API presents each as a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Metadata(pub(super) Value);

/// The name under which a node is attached, interned by the module's context.
#[derive(Clone, Copy)]
pub struct MetadataKind(pub(super) u32);

impl MetadataKind {
    // LLVM fixes these numbers, in FixedMetadataKinds.def.
    pub const ALIAS_TAG: MetadataKind = MetadataKind(1);
    pub const PROFILE: MetadataKind = MetadataKind(2);
}

impl Metadata {
    /// The operand of an intrinsic that takes metadata, or a constant to put in a node.
    pub fn from_value(value: Value) -> Metadata {
        Metadata(value)
    }

    pub fn as_value(self) -> Value {
        self.0
    }

    pub fn as_int(self) -> Option<i64> {
        self.0.as_int()
    }

    pub fn as_string(self) -> Option<String> {
        let string = Value::wrap(llvm!(LLVMIsAMDString(self.0.raw())))?;
        Some(copy_text(|size| llvm!(LLVMGetMDString(string.raw(), size))))
    }

    /// The operands of a node. Anything else has none.
    pub fn operands(self) -> Vec<Option<Metadata>> {
        let Some(node) = Value::wrap(llvm!(LLVMIsAMDNode(self.0.raw()))) else {
            return Vec::new();
        };
        let mut operands =
            vec![std::ptr::null_mut(); llvm!(LLVMGetMDNodeNumOperands(node.raw())) as usize];
        llvm!(LLVMGetMDNodeOperands(node.raw(), operands.as_mut_ptr()));
        operands.into_iter().map(|operand| Value::wrap(operand).map(Metadata)).collect()
    }

    pub fn operand(self, index: usize) -> Option<Metadata> {
        bridge::devirt_metadata_operand(self.0, index).map(Metadata)
    }

    fn unwrap(self) -> LLVMMetadataRef {
        llvm!(LLVMValueAsMetadata(self.0.raw()))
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

    pub(super) fn wrap_metadata(self, raw: LLVMMetadataRef) -> Metadata {
        Metadata(Value::new(llvm!(LLVMMetadataAsValue(self.context(), raw))))
    }

    pub fn node(self, operands: impl IntoIterator<Item = Metadata>) -> Metadata {
        self.wrap_metadata(self.raw_node(operands))
    }

    /// Wrapping would turn a node of one constant into that constant, which only instructions undo.
    pub(super) fn raw_node(self, operands: impl IntoIterator<Item = Metadata>) -> LLVMMetadataRef {
        let mut operands: Vec<_> = operands.into_iter().map(Metadata::unwrap).collect();
        llvm!(LLVMMDNodeInContext2(self.context(), operands.as_mut_ptr(), operands.len()))
    }

    pub fn has_flag(self, name: &str) -> bool {
        !llvm!(LLVMGetModuleFlag(self.raw(), name.as_ptr().cast(), name.len())).is_null()
    }

    pub fn named_metadata(self, name: &std::ffi::CStr) -> Vec<Metadata> {
        let count = llvm!(LLVMGetNamedMetadataNumOperands(self.raw(), name.as_ptr()));
        let mut nodes: Vec<LLVMValueRef> = vec![std::ptr::null_mut(); count as usize];
        llvm!(LLVMGetNamedMetadataOperands(self.raw(), name.as_ptr(), nodes.as_mut_ptr()));
        nodes.into_iter().map(|node| Metadata(Value::new(node))).collect()
    }

    /// Removes the nodes of a named list that `keep` rejects, and the list when it ends up empty.
    pub fn retain_named_metadata(self, name: &std::ffi::CStr, keep: impl FnMut(&Metadata) -> bool) {
        let kept = self.named_metadata(name).into_iter().filter(keep);
        let nodes: Vec<*mut c_void> = kept.map(|node| node.unwrap().cast()).collect();
        let name = name.to_string_lossy();
        // SAFETY: the pointer and length describe `nodes`, and a named list holds only nodes.
        unsafe {
            bridge::devirt_set_named_metadata(self, (*name).into(), nodes.as_ptr(), nodes.len())
        }
    }
}
