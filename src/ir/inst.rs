//! Instructions.

use std::iter::successors;

use super::sys::{LLVMAtomicOrdering, debuginfo};
use super::{Block, Function, Kind, Metadata, MetadataKind, Type, Value, bridge, copy_text};

handle!(Inst: Value);

impl Inst {
    pub fn inst(self) -> Inst {
        self
    }

    pub fn kind(self) -> Kind {
        Kind::of(llvm!(LLVMGetInstructionOpcode(self.raw())))
    }

    pub fn block(self) -> Block {
        Block::new(llvm!(LLVMGetInstructionParent(self.raw())))
    }

    pub fn function(self) -> Function {
        self.block().function()
    }

    pub(super) fn wrap(raw: *mut super::sys::LLVMValue) -> Option<Inst> {
        Value::wrap(raw).map(Inst)
    }

    /// Debug intrinsics are hidden from every walk, so that `-g` changes no decision.
    fn is_visible(&self) -> bool {
        super::LLVM_MAJOR >= 19 || llvm!(LLVMIsADbgInfoIntrinsic(self.raw())).is_null()
    }

    /// This instruction and the rest of its block.
    pub fn onward(self) -> impl Iterator<Item = Inst> {
        successors(Some(self), |inst| Inst::wrap(llvm!(LLVMGetNextInstruction(inst.raw()))))
            .filter(Inst::is_visible)
    }

    /// This instruction and those before it in its block, nearest first.
    pub fn backward(self) -> impl Iterator<Item = Inst> {
        successors(Some(self), |inst| Inst::wrap(llvm!(LLVMGetPreviousInstruction(inst.raw()))))
            .filter(Inst::is_visible)
    }

    /// A phi's edges.
    pub fn incoming(self) -> impl Iterator<Item = (Block, Value)> {
        (0..).zip(self.operands()).map(move |(index, value)| (self.incoming_block(index), value))
    }

    pub fn incoming_block(self, index: u32) -> Block {
        assert!(self.kind() == Kind::Phi && index < self.operand_count());
        Block::new(llvm!(LLVMGetIncomingBlock(self.raw(), index)))
    }

    /// Makes each use of this instruction, or of its copy in another block, take the one that ran
    /// last.
    pub fn merge_with_copy(self, copy: Inst) {
        let distant = [self, copy].into_iter().flat_map(|definition| {
            let is_distant =
                move |user: Inst| user.kind() == Kind::Phi || user.block() != definition.block();
            definition.uses().filter(move |it| it.user().as_inst().is_some_and(is_distant))
        });
        let uses: Vec<_> = distant.collect();
        // SAFETY: the pointer and length describe `uses`, which are live.
        unsafe { bridge::devirt_update_ssa(self, copy, uses.as_ptr(), uses.len()) }
    }

    pub fn is_invoke(self) -> bool {
        !llvm!(LLVMIsAInvokeInst(self.raw())).is_null()
    }

    /// Whether this is a `br` or a `switch`.
    pub fn is_branch(self) -> bool {
        !llvm!(LLVMIsABranchInst(self.raw())).is_null()
            || !llvm!(LLVMIsASwitchInst(self.raw())).is_null()
    }

    /// Whether this is a load or store that is neither volatile nor atomic.
    pub fn is_simple_access(self) -> bool {
        matches!(self.kind(), Kind::Load | Kind::Store)
            && llvm!(LLVMGetVolatile(self.raw())) == 0
            && llvm!(LLVMGetOrdering(self.raw())) == LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic
    }

    /// The alignment of a load or store.
    pub fn alignment(self) -> u64 {
        assert!(matches!(self.kind(), Kind::Load | Kind::Store));
        llvm!(LLVMGetAlignment(self.raw())).into()
    }

    pub fn allocated_type(self) -> Type {
        assert_eq!(self.kind(), Kind::Alloca);
        Type::new(llvm!(LLVMGetAllocatedType(self.raw())))
    }

    /// The field that an `extractvalue` takes.
    pub fn extracted_field(self) -> Option<u32> {
        Value::wrap(llvm!(LLVMIsAExtractValueInst(self.raw()))).and_then(|_| self.element_index())
    }

    /// The constant position at which a struct or vector is read or written.
    pub fn element_index(self) -> Option<u32> {
        use super::sys::LLVMOpcode::*;
        match llvm!(LLVMGetInstructionOpcode(self.raw())) {
            LLVMExtractValue | LLVMInsertValue => {
                // SAFETY: these instructions have at least one index.
                Some(unsafe { *super::sys::core::LLVMGetIndices(self.raw()) })
            }
            LLVMExtractElement | LLVMInsertElement => {
                self.operands().next_back()?.as_int()?.try_into().ok()
            }
            _ => None,
        }
    }

    pub fn may_write(self) -> bool {
        bridge::devirt_may_write(self)
    }

    pub fn may_read(self) -> bool {
        bridge::devirt_may_read(self)
    }

    /// Whether it may write, throw or never return.
    pub fn has_side_effects(self) -> bool {
        bridge::devirt_has_side_effects(self)
    }

    pub fn metadata(self, kind: MetadataKind) -> Option<Metadata> {
        bridge::devirt_metadata(self, kind)
    }

    pub fn set_metadata(self, kind: MetadataKind, node: Option<Metadata>) {
        bridge::devirt_set_metadata(self, kind, node);
    }

    pub(super) fn has_location(self) -> bool {
        !llvm!(debuginfo::LLVMInstructionGetDebugLoc(self.raw())).is_null()
    }

    /// `file:line:column`, given debug information.
    pub fn location(self) -> Option<String> {
        if !self.has_location() {
            return None;
        }
        let file = copy_text(|size| llvm!(LLVMGetDebugLocFilename(self.raw(), size)));
        let line = llvm!(LLVMGetDebugLocLine(self.raw()));
        Some(format!("{file}:{line}:{}", llvm!(LLVMGetDebugLocColumn(self.raw()))))
    }

    /// Moves this instruction to the top of `block`, after its phis.
    pub fn sink_into(self, block: Block) {
        bridge::devirt_sink(self, block);
    }

    pub fn erase(self) {
        assert!(self.uses().next().is_none());
        llvm!(LLVMInstructionEraseFromParent(self.raw()));
    }
}
