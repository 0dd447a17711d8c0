//! The module, and what depends on its data layout.

use std::ffi::{CStr, CString};
use std::iter::successors;

use num_integer::gcd;

use super::sys::prelude::LLVMContextRef;
use super::sys::target::{LLVMByteOrdering, LLVMTargetDataRef};
use super::sys::{LLVMLinkage, LLVMModule};
use super::{Function, Global, Intrinsic, Kind, Symbol, Type, Value, bridge, copy_text};

handle!(Module(LLVMModule));

impl Module {
    pub(super) fn context(self) -> LLVMContextRef {
        llvm!(LLVMGetModuleContext(self.raw()))
    }

    pub(super) fn layout(self) -> LLVMTargetDataRef {
        llvm!(LLVMGetModuleDataLayout(self.raw()))
    }

    pub fn source_file(self) -> String {
        copy_text(|size| llvm!(LLVMGetSourceFileName(self.raw(), size)))
    }

    /// A number that no other module of a link has. It comes from the symbols that only this
    /// module defines, and there is none without such a symbol.
    pub fn unique_id(self) -> Option<u64> {
        bridge::devirt_unique_module_id(self).map(u64::from)
    }

    pub fn triple(self) -> String {
        // SAFETY: LLVM returns the module's own NUL-terminated string, which is copied at once.
        unsafe { CStr::from_ptr(super::sys::core::LLVMGetTarget(self.raw())) }
            .to_string_lossy()
            .into_owned()
    }

    pub(super) fn is_shared_library_code(self) -> bool {
        self.flag("PIC Level").is_some() && self.flag("PIE Level").is_none()
    }

    /// Whether clang will write this module as bitcode for full or thin LTO.
    pub fn is_for_lto(self) -> bool {
        self.flag("EnableSplitLTOUnit").is_some()
    }

    /// Whether that bitcode is already stored for a fat object, whose machine code comes next.
    pub fn has_stored_bitcode(self) -> bool {
        let objects = self.named_metadata(c"llvm.embedded.objects").into_iter();
        objects.filter_map(|it| it.operand(1)?.as_string()).any(|section| section == ".llvm.lto")
    }

    pub fn is_for_full_lto(self) -> bool {
        self.flag("ThinLTO") == Some(0)
    }

    /// Whether clang will write its vtables apart from its code, where no ThinLTO back end sees them.
    pub fn will_be_split(self) -> bool {
        self.flag("EnableSplitLTOUnit") == Some(1) && !self.is_for_full_lto()
    }

    pub fn functions(self) -> impl Iterator<Item = Function> {
        let first = Function::wrap(llvm!(LLVMGetFirstFunction(self.raw())));
        successors(first, |function| Function::wrap(llvm!(LLVMGetNextFunction(function.raw()))))
    }

    pub fn globals(self) -> impl Iterator<Item = Global> {
        let first = Value::wrap(llvm!(LLVMGetFirstGlobal(self.raw())));
        successors(first, |global| Value::wrap(llvm!(LLVMGetNextGlobal(global.raw()))))
            .filter_map(Value::as_global)
    }

    /// The function, variable or alias of that name.
    pub fn symbol(self, name: &str) -> Option<Symbol> {
        let terminated = CString::new(name).ok()?;
        Value::wrap(llvm!(LLVMGetNamedFunction(self.raw(), terminated.as_ptr())))
            .or_else(|| Value::wrap(llvm!(LLVMGetNamedGlobal(self.raw(), terminated.as_ptr()))))
            .or_else(|| {
                Value::wrap(llvm!(LLVMGetNamedGlobalAlias(
                    self.raw(),
                    name.as_ptr().cast(),
                    name.len()
                )))
            })
            .map(Symbol)
    }

    /// Reports an error that fails the compile once the running pass has returned.
    pub fn error(self, message: &str) {
        bridge::devirt_error(self, message.into());
    }

    // Types and layout.

    pub fn pointer_type(self) -> Type {
        Type::new(llvm!(LLVMPointerTypeInContext(self.context(), 0)))
    }

    pub fn int_type(self, bits: u32) -> Type {
        Type::new(llvm!(LLVMIntTypeInContext(self.context(), bits)))
    }

    pub fn void_type(self) -> Type {
        Type::new(llvm!(LLVMVoidTypeInContext(self.context())))
    }

    pub fn pointer_size(self) -> i64 {
        llvm!(LLVMPointerSize(self.layout())).into()
    }

    /// Pointers also travel as integers, and inside small structs and vectors.
    pub fn may_hold_pointer(self, ty: Type) -> bool {
        let is_word = |width: u32| i64::from(width) == 8 * self.pointer_size();
        let is_scalar = |ty: Type| ty.is_pointer() || ty.int_width().is_some_and(is_word);
        is_scalar(ty) || ty.element().is_some_and(is_scalar) || ty.fields().any(is_scalar)
    }

    pub fn is_big_endian(self) -> bool {
        llvm!(LLVMByteOrder(self.layout())) == LLVMByteOrdering::LLVMBigEndian
    }

    /// The bytes that a value of this type occupies in memory, if that is a known constant.
    pub fn size_of(self, ty: Type) -> Option<u64> {
        bridge::devirt_size_of(self, ty).try_into().ok()
    }

    // Addresses.

    /// Splits a pointer into a base and a constant offset.
    pub fn split(self, pointer: Value) -> (Value, i64) {
        let mut offset = 0;
        // Most pointers are their own base, which LLVM is slow to find.
        let is_base =
            matches!(pointer.kind(), Kind::Load | Kind::Alloca | Kind::Function | Kind::Global);
        if is_base || !pointer.ty().is_pointer() {
            return (pointer, offset);
        }
        (bridge::devirt_strip_offsets(self, pointer, &mut offset), offset)
    }

    /// The function that a constant points to, perhaps through an alias.
    pub fn function_at(self, pointer: Value) -> Option<Function> {
        pointer.as_function().or_else(|| {
            let (base, offset) = self.split(pointer);
            let function =
                base.as_function().filter(|it| offset == 0 && it.ty() == pointer.ty())?;
            // An alias names this very body, so neither name may come to mean another.
            let is_fixed = !function.is_replaceable()
                && pointer.as_symbol().is_none_or(|alias| !alias.is_replaceable());
            is_fixed.then_some(function)
        })
    }

    /// What a GEP adds to its base: a constant, plus any multiple of a stride (zero if none).
    pub fn gep_steps(self, gep: Value) -> (i64, u64) {
        assert_eq!(gep.kind(), Kind::Gep);
        let mut ty = Type::new(llvm!(LLVMGetGEPSourceElementType(gep.raw())));
        let (mut offset, mut stride) = (0_i64, 0);
        for (position, index) in gep.operands().skip(1).enumerate() {
            if position > 0 && ty.is_struct() {
                let field = index.as_int().unwrap_or(0) as usize;
                let Some(inner) = ty.fields().nth(field) else { break };
                offset = offset.wrapping_add(self.field_offset(ty, field));
                ty = inner;
                continue;
            }
            if position > 0 {
                ty = ty.element().unwrap_or(ty);
            }
            let size = self.size_of(ty).unwrap_or(0);
            match index.as_int() {
                Some(count) => offset = offset.wrapping_add(count.wrapping_mul(size as i64)),
                None => stride = gcd(stride, size.saturating_mul(index.known_factor())),
            }
        }
        (offset, stride)
    }

    pub fn field_offset(self, ty: Type, field: usize) -> i64 {
        self.size_of(ty)
            .map_or(0, |_| llvm!(LLVMOffsetOfElement(self.layout(), ty.raw(), field as u32)) as i64)
    }

    /// The leaves of a constant with their offsets, in order.
    pub fn pieces(self, constant: Value) -> Vec<(i64, Value)> {
        let (mut pieces, mut pending) = (Vec::new(), vec![(0, constant)]);
        while let Some((start, piece)) = pending.pop() {
            if piece.kind() != Kind::Aggregate {
                pieces.push((start, piece));
                continue;
            }
            let ty = piece.ty();
            let stride = ty.element().and_then(|element| self.size_of(element));
            let count = piece.operand_count();
            pieces.reserve(count as usize);
            pending.reserve(count as usize);
            for index in (0..count).rev() {
                let offset = match stride {
                    Some(stride) => stride as i64 * i64::from(index),
                    None => self.field_offset(ty, index as usize),
                };
                pending.push((start + offset, piece.operand(index)));
            }
        }
        pieces
    }

    /// The bytes known to be readable at a pointer, and whether it may be null instead.
    pub fn dereferenceable_bytes(self, pointer: Value) -> (u64, bool) {
        assert!(pointer.ty().is_pointer());
        let mut may_be_null = true;
        (bridge::devirt_dereferenceable_bytes(self, pointer, &mut may_be_null), may_be_null)
    }

    pub fn known_alignment(self, pointer: Value) -> u64 {
        assert!(pointer.ty().is_pointer());
        bridge::devirt_known_alignment(self, pointer)
    }

    // New symbols.

    pub(super) fn bytes(self, bytes: &[u8]) -> Value {
        bridge::devirt_bytes(self, bytes.into())
    }

    pub fn add_variable(self, name: &str, contents: Value) -> Global {
        let global =
            Value::new(llvm!(LLVMAddGlobal(self.raw(), contents.ty().raw(), c"".as_ptr())));
        global.set_name(name);
        llvm!(LLVMSetInitializer(global.raw(), contents.raw()));
        llvm!(LLVMSetLinkage(global.raw(), LLVMLinkage::LLVMPrivateLinkage));
        Global(Symbol(global))
    }

    pub fn add_constant(self, name: &str, contents: Value) -> Global {
        let global = self.add_variable(name, contents);
        llvm!(LLVMSetGlobalConstant(global.raw(), 1));
        global
    }

    pub fn add_c_string(self, text: &str) -> Value {
        self.add_constant("devirt.text", self.bytes(format!("{text}\0").as_bytes())).value()
    }

    /// Declares a function. LLVM adds a suffix if the name is taken.
    pub fn add_function(self, name: &str, signature: Type) -> Function {
        let function =
            Value::new(llvm!(LLVMAddFunction(self.raw(), c"".as_ptr(), signature.raw())));
        function.set_name(name);
        Function(Symbol(function))
    }

    pub fn add_internal_function(self, name: &str, signature: Type) -> Function {
        let function = self.add_function(name, signature);
        function.make_internal();
        function
    }

    /// Finds or declares a function of the C library, renaming a `static` namesake.
    pub fn library_function(self, name: &str, signature: Type) -> Value {
        match self.symbol(name) {
            Some(symbol) if !symbol.is_local() => return symbol.value(),
            Some(namesake) => namesake.set_name(&format!("{name}.local")),
            None => {}
        }
        self.add_function(name, signature).value()
    }

    /// An intrinsic that is not overloaded, if the module declares it.
    pub fn declared_intrinsic(self, which: Intrinsic) -> Option<Function> {
        Function::wrap(llvm!(LLVMGetNamedFunction(self.raw(), which.name().as_ptr())))
    }

    /// Declares an intrinsic that is not overloaded.
    pub fn intrinsic(self, which: Intrinsic) -> Function {
        let declaration =
            llvm!(LLVMGetIntrinsicDeclaration(self.raw(), which.id(), std::ptr::null_mut(), 0));
        Function(Symbol(Value::new(declaration)))
    }

    /// Takes borrowed definitions off `llvm.compiler.used`, so that they can be dropped.
    pub fn release_borrowed_globals(self) {
        extern "C" fn is_borrowed(value: Value) -> bool {
            value.as_global().is_some_and(|global| global.is_borrowed())
        }
        bridge::devirt_remove_from_used_lists(self, is_borrowed);
    }
}
