//! Types, and the constants that belong to them.

use super::sys::{LLVMType, LLVMTypeKind};
use super::{Value, bridge, sys};

handle!(Type(LLVMType));

impl Type {
    fn kind(self) -> LLVMTypeKind {
        llvm!(LLVMGetTypeKind(self.raw()))
    }

    pub fn is_pointer(self) -> bool {
        self.kind() == LLVMTypeKind::LLVMPointerTypeKind
    }

    pub fn is_token(self) -> bool {
        self.kind() == LLVMTypeKind::LLVMTokenTypeKind
    }

    pub fn is_struct(self) -> bool {
        self.kind() == LLVMTypeKind::LLVMStructTypeKind
    }

    pub fn is_packed_struct(self) -> bool {
        self.is_struct() && llvm!(LLVMIsPackedStruct(self.raw())) != 0
    }

    /// The width in bits, if this is an integer type.
    pub fn int_width(self) -> Option<u32> {
        (self.kind() == LLVMTypeKind::LLVMIntegerTypeKind)
            .then(|| llvm!(LLVMGetIntTypeWidth(self.raw())))
    }

    /// The element type of an array or a fixed-length vector.
    pub fn element(self) -> Option<Type> {
        use LLVMTypeKind::{LLVMArrayTypeKind, LLVMVectorTypeKind};
        matches!(self.kind(), LLVMArrayTypeKind | LLVMVectorTypeKind)
            .then(|| Type::new(llvm!(LLVMGetElementType(self.raw()))))
    }

    /// The fields of a struct. Other types have none.
    pub fn fields(self) -> impl Iterator<Item = Type> {
        let count =
            if self.is_struct() { llvm!(LLVMCountStructElementTypes(self.raw())) } else { 0 };
        (0..count).map(move |index| Type::new(llvm!(LLVMStructGetTypeAtIndex(self.raw(), index))))
    }

    /// What a function of this type returns.
    pub fn result(self) -> Type {
        assert_eq!(self.kind(), LLVMTypeKind::LLVMFunctionTypeKind);
        Type::new(llvm!(LLVMGetReturnType(self.raw())))
    }

    pub fn zero(self) -> Value {
        Value::new(llvm!(LLVMConstNull(self.raw())))
    }

    /// A constant of this integer type.
    pub fn int(self, number: i64) -> Value {
        assert!(self.int_width().is_some());
        Value::new(llvm!(LLVMConstInt(self.raw(), number as u64, 1)))
    }

    /// A constant array of these constants.
    pub fn array(self, elements: &[Value]) -> Value {
        assert!(elements.iter().all(|element| element.is_constant() && element.ty() == self));
        // SAFETY: the pointer and length describe `elements`, which are constants of this type.
        unsafe { bridge::devirt_array(self, elements.as_ptr(), elements.len()) }
    }

    /// The type of a function that returns this one.
    pub fn function(self, parameters: &[Type], variadic: bool) -> Type {
        let list = parameters.as_ptr() as *mut sys::prelude::LLVMTypeRef;
        Type::new(llvm!(LLVMFunctionType(
            self.raw(),
            list,
            parameters.len() as u32,
            variadic.into()
        )))
    }
}
