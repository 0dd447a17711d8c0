//! Making instructions.

use std::ffi::c_char;

use super::sys::prelude::{LLVMBuilderRef, LLVMValueRef};
use super::sys::{LLVMAtomicOrdering, LLVMAtomicRMWBinOp, LLVMIntPredicate};
use super::{Block, Function, Inst, Module, Type, Value};

const UNNAMED: *const c_char = c"".as_ptr();

pub struct Builder {
    raw: LLVMBuilderRef,
    module: Module,
}

impl Builder {
    fn new(block: Block) -> Builder {
        let module = block.function().module();
        Builder { raw: llvm!(LLVMCreateBuilderInContext(module.context())), module }
    }

    /// New instructions take `inst`'s debug location.
    pub fn before(inst: Inst) -> Builder {
        let builder = Builder::new(inst.block());
        llvm!(LLVMPositionBuilderBefore(builder.raw, inst.raw()));
        builder
    }

    pub fn at_end(block: Block) -> Builder {
        let builder = Builder::new(block);
        llvm!(LLVMPositionBuilderAtEnd(builder.raw, block.raw()));
        builder
    }

    fn compare(&self, predicate: LLVMIntPredicate, left: Value, right: Value) -> Value {
        assert_eq!(left.ty(), right.ty());
        Value::new(llvm!(LLVMBuildICmp(self.raw, predicate, left.raw(), right.raw(), UNNAMED)))
    }

    pub fn equal(&self, left: Value, right: Value) -> Value {
        self.compare(LLVMIntPredicate::LLVMIntEQ, left, right)
    }

    pub fn unequal(&self, left: Value, right: Value) -> Value {
        self.compare(LLVMIntPredicate::LLVMIntNE, left, right)
    }

    pub fn or(&self, left: Value, right: Value) -> Value {
        Value::new(llvm!(LLVMBuildOr(self.raw, left.raw(), right.raw(), UNNAMED)))
    }

    pub fn select(&self, condition: Value, yes: Value, no: Value) -> Value {
        Value::new(llvm!(LLVMBuildSelect(self.raw, condition.raw(), yes.raw(), no.raw(), UNNAMED)))
    }

    /// Truncates or zero-extends an integer.
    pub fn resize(&self, value: Value, ty: Type) -> Value {
        Value::new(llvm!(LLVMBuildIntCast2(self.raw, value.raw(), ty.raw(), 0, UNNAMED)))
    }

    pub fn add_bytes(&self, pointer: Value, bytes: Value) -> Value {
        let (byte, mut index) = (self.module.int_type(8), [bytes.raw()]);
        Value::new(llvm!(LLVMBuildGEP2(
            self.raw,
            byte.raw(),
            pointer.raw(),
            index.as_mut_ptr(),
            1,
            UNNAMED
        )))
    }

    pub fn offset(&self, pointer: Value, bytes: i64) -> Value {
        self.add_bytes(pointer, self.module.int_type(64).int(bytes))
    }

    pub fn load(&self, ty: Type, address: Value) -> Value {
        Value::new(llvm!(LLVMBuildLoad2(self.raw, ty.raw(), address.raw(), UNNAMED)))
    }

    pub fn load_unaligned(&self, ty: Type, address: Value) -> Value {
        let load = self.load(ty, address);
        llvm!(LLVMSetAlignment(load.raw(), 1));
        load
    }

    /// Adds to a counter that threads share.
    pub fn atomic_add(&self, address: Value, amount: Value) {
        let (add, relaxed) = (
            LLVMAtomicRMWBinOp::LLVMAtomicRMWBinOpAdd,
            LLVMAtomicOrdering::LLVMAtomicOrderingMonotonic,
        );
        llvm!(LLVMBuildAtomicRMW(self.raw, add, address.raw(), amount.raw(), relaxed, 0));
    }

    pub fn call(&self, function: Function, arguments: &[Value]) -> Value {
        self.call_as(function.signature(), function.value(), arguments)
    }

    /// Calls a function of the C library. The first `fixed` arguments are its parameters.
    pub fn call_library(
        &self,
        name: &str,
        result: Type,
        fixed: usize,
        arguments: &[Value],
    ) -> Value {
        let parameters: Vec<Type> =
            arguments[..fixed].iter().map(|argument| argument.ty()).collect();
        let signature = result.function(&parameters, fixed < arguments.len());
        self.call_as(signature, self.module.library_function(name, signature), arguments)
    }

    fn call_as(&self, signature: Type, callee: Value, arguments: &[Value]) -> Value {
        let (list, count) = (arguments.as_ptr() as *mut LLVMValueRef, arguments.len() as u32);
        Value::new(llvm!(LLVMBuildCall2(
            self.raw,
            signature.raw(),
            callee.raw(),
            list,
            count,
            UNNAMED
        )))
    }

    pub fn branch(&self, condition: Value, yes: Block, no: Block) {
        llvm!(LLVMBuildCondBr(self.raw, condition.raw(), yes.raw(), no.raw()));
    }

    pub fn jump(&self, to: Block) {
        llvm!(LLVMBuildBr(self.raw, to.raw()));
    }

    pub fn return_void(&self) {
        llvm!(LLVMBuildRetVoid(self.raw));
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        llvm!(LLVMDisposeBuilder(self.raw));
    }
}
