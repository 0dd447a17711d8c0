//! Making instructions.

use std::ffi::c_char;

use super::sys::prelude::{LLVMBuilderRef, LLVMValueRef};
use super::sys::{LLVMAtomicOrdering, LLVMAtomicRMWBinOp, LLVMIntPredicate};
use super::{Block, Function, Global, Inst, Module, Type, Value};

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

    /// Compares as unsigned numbers.
    pub fn below(&self, left: Value, right: Value) -> Value {
        self.compare(LLVMIntPredicate::LLVMIntULT, left, right)
    }

    /// The bytes from one pointer to another.
    pub fn distance(&self, from: Value, to: Value) -> Value {
        let word = self.module.int_type(8 * self.module.pointer_size() as u32);
        let [from, to] =
            [from, to].map(|it| llvm!(LLVMBuildPtrToInt(self.raw, it.raw(), word.raw(), UNNAMED)));
        Value::new(llvm!(LLVMBuildSub(self.raw, to, from, UNNAMED)))
    }

    pub fn rotate_right(&self, value: Value, bits: u32) -> Value {
        let width = value.ty().int_width().expect("an integer");
        assert!((1..width).contains(&bits));
        let [right, left] = [bits, width - bits].map(|bits| value.ty().int(bits.into()).raw());
        let low = llvm!(LLVMBuildLShr(self.raw, value.raw(), right, UNNAMED));
        let high = llvm!(LLVMBuildShl(self.raw, value.raw(), left, UNNAMED));
        self.or(Value::new(low), Value::new(high))
    }

    pub fn or(&self, left: Value, right: Value) -> Value {
        Value::new(llvm!(LLVMBuildOr(self.raw, left.raw(), right.raw(), UNNAMED)))
    }

    pub fn select(&self, condition: Value, yes: Value, no: Value) -> Value {
        Value::new(llvm!(LLVMBuildSelect(self.raw, condition.raw(), yes.raw(), no.raw(), UNNAMED)))
    }

    /// Truncates or sign-extends an integer.
    pub fn resize(&self, value: Value, ty: Type) -> Value {
        Value::new(llvm!(LLVMBuildIntCast2(self.raw, value.raw(), ty.raw(), 1, UNNAMED)))
    }

    fn step(&self, ty: Type, pointer: Value, indices: &[Value]) -> Value {
        let (list, count) = (indices.as_ptr() as *mut LLVMValueRef, indices.len() as u32);
        Value::new(llvm!(LLVMBuildGEP2(self.raw, ty.raw(), pointer.raw(), list, count, UNNAMED)))
    }

    pub fn add_bytes(&self, pointer: Value, bytes: Value) -> Value {
        self.step(self.module.int_type(8), pointer, &[bytes])
    }

    pub fn offset(&self, pointer: Value, bytes: i64) -> Value {
        self.add_bytes(pointer, self.module.int_type(64).int(bytes))
    }

    /// The address of an element of an array.
    pub fn element(&self, array: Global, index: Value) -> Value {
        self.step(array.value_type(), array.value(), &[index.ty().zero(), index])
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
