//! Basic blocks and the edges between them.

use super::sys::LLVMBasicBlock;
use super::{Function, Inst, Kind, Metadata, MetadataKind, Symbol, Value, bridge};

handle!(Block(LLVMBasicBlock));

impl Block {
    pub fn function(self) -> Function {
        Function(Symbol(Value::new(llvm!(LLVMGetBasicBlockParent(self.raw()))))).visited()
    }

    pub fn instructions(self) -> impl Iterator<Item = Inst> {
        Inst::wrap(llvm!(LLVMGetFirstInstruction(self.raw()))).into_iter().flat_map(Inst::onward)
    }

    pub fn terminator(self) -> Inst {
        Inst::wrap(llvm!(LLVMGetBasicBlockTerminator(self.raw())))
            .expect("a block has a terminator")
    }

    pub fn predecessors(self) -> impl Iterator<Item = Block> {
        let label = Value::new(llvm!(LLVMBasicBlockAsValue(self.raw())));
        label.users().filter_map(Value::as_inst).map(Inst::block)
    }

    pub fn successors(self) -> impl Iterator<Item = Block> {
        let terminator = self.terminator().raw();
        (0..llvm!(LLVMGetNumSuccessors(terminator)))
            .map(move |index| Block::new(llvm!(LLVMGetSuccessor(terminator, index))))
    }

    /// Where control goes next unless something throws, in the order of `branch_weights`.
    pub fn normal_successors(self) -> impl Iterator<Item = Block> {
        self.successors().take(if self.terminator().is_invoke() { 1 } else { usize::MAX })
    }

    /// Copies blocks within their function. The copies use each other where the originals do, but
    /// nothing else leads to them and no other block's phis know them.
    pub fn copy_all(blocks: &[Block]) -> Vec<Block> {
        let mut copies = blocks.to_vec();
        // SAFETY: the pointer and length describe `copies`, into which LLVM writes only blocks.
        unsafe { bridge::devirt_clone_blocks(copies.as_mut_ptr(), copies.len()) };
        copies
    }

    /// Takes one edge out of this block's phis.
    pub fn forget_edge_from(self, predecessor: Block) {
        bridge::devirt_remove_incoming(self, predecessor);
    }

    /// Gives this block's phis an edge from `new`, with the values that they have for `known`.
    pub fn add_edge_like(self, known: Block, new: Block) {
        for phi in self.instructions().take_while(|inst| inst.kind() == Kind::Phi) {
            let (_, value) = phi.incoming().find(|&(from, _)| from == known).expect("an edge");
            llvm!(LLVMAddIncoming(phi.raw(), &mut value.raw(), &mut new.raw(), 1));
        }
    }

    /// Leaves the phis of both successors as they are.
    pub fn replace_successor(self, old: Block, new: Block) {
        bridge::devirt_replace_successor(self.terminator(), old, new);
    }

    /// Puts a new block in front of this one, for these of its predecessors.
    pub fn gather_edges_from(self, predecessors: &[Block]) {
        // SAFETY: the pointer and length describe `predecessors`.
        unsafe {
            bridge::devirt_split_predecessors(self, predecessors.as_ptr(), predecessors.len())
        }
    }

    /// What a profile or `__builtin_expect` says of each successor. Most blocks have nothing.
    pub fn branch_weights(self) -> Vec<u32> {
        let weights = self.terminator().metadata(MetadataKind::PROFILE).map(Metadata::operands);
        let numbers = weights.into_iter().flatten().filter_map(|operand| operand?.as_int());
        numbers.map(|weight| weight as u32).collect()
    }

    pub fn unique_predecessor(self) -> Option<Block> {
        bridge::devirt_unique_predecessor(self)
    }

    /// Whether an exception or a `blockaddress` enters this block.
    pub fn is_entered_abnormally(self) -> bool {
        !self.predecessors().map(Block::terminator).all(Inst::is_branch)
    }
}
