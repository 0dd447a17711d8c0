//! Symbols, global variables and constant addresses.

use super::sys::{LLVMLinkage, LLVMUnnamedAddr, LLVMVisibility, comdat};
use super::{Function, Kind, Metadata, MetadataKind, Module, Type, Value, bridge};

handle!(
    /// A function, global variable or alias.
    Symbol: Value
);
handle!(
    /// A variable, or a [part](super::part) of one.
    Global: Symbol
);

/// A place in a global variable, such as a vtable's address point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub global: Global,
    pub offset: i64,
}

impl Symbol {
    pub fn module(self) -> Module {
        Module::new(llvm!(LLVMGetGlobalParent(self.raw())))
    }

    pub fn value_type(self) -> Type {
        Type::new(llvm!(LLVMGlobalGetValueType(self.raw())))
    }

    fn linkage(self) -> LLVMLinkage {
        llvm!(LLVMGetLinkage(self.raw()))
    }

    pub fn is_declaration(self) -> bool {
        llvm!(LLVMIsDeclaration(self.raw())) != 0
    }

    pub fn is_local(self) -> bool {
        matches!(self.linkage(), LLVMLinkage::LLVMInternalLinkage | LLVMLinkage::LLVMPrivateLinkage)
    }

    /// Whether its definition here is only a copy of one that another module emits.
    pub fn is_borrowed(self) -> bool {
        self.linkage() == LLVMLinkage::LLVMAvailableExternallyLinkage
    }

    /// Whether other modules rely on this definition. Each has its own copy of an inline one.
    pub fn is_exported(self) -> bool {
        !(self.is_local()
            || self.is_borrowed()
            || self.linkage() == LLVMLinkage::LLVMLinkOnceODRLinkage)
    }

    /// Whether it is a shared library's exported definition, which the loader may override.
    ///
    /// A virtual call to such a function reaches the override. A direct one may not, because LLVM
    /// inlines it or uses its result unless told `-fsemantic-interposition`.
    pub fn is_preemptible(self) -> bool {
        (self.linkage() == LLVMLinkage::LLVMExternalLinkage || self.is_borrowed())
            && !self.is_declaration()
            && !bridge::devirt_is_dso_local(self)
            && self.module().is_shared_library_code()
    }

    /// Whether the linker or the loader may put a different definition in its place.
    pub fn is_replaceable(self) -> bool {
        self.is_preemptible() || bridge::devirt_is_interposable(self)
    }

    /// Whether code anywhere in the module may refer to it. A local member of a shared comdat is
    /// discarded whenever the linker keeps another module's copy of the comdat.
    pub fn can_be_named(self) -> bool {
        !self.is_local() || bridge::devirt_comdat_key(self).is_none_or(Symbol::is_local)
    }

    /// Forbids LLVM and the linker to give anything else the same address.
    pub fn make_address_significant(self) {
        llvm!(LLVMSetUnnamedAddress(self.raw(), LLVMUnnamedAddr::LLVMNoUnnamedAddr));
    }

    pub(super) fn make_internal(self) {
        llvm!(LLVMSetVisibility(self.raw(), LLVMVisibility::LLVMDefaultVisibility));
        llvm!(LLVMSetLinkage(self.raw(), LLVMLinkage::LLVMInternalLinkage));
        llvm!(comdat::LLVMSetComdat(self.raw(), std::ptr::null_mut()));
    }

    pub fn metadata(self, kind: MetadataKind) -> Vec<Metadata> {
        if self.is_alias() {
            return Vec::new();
        }
        let mut count = 0;
        let entries = llvm!(LLVMGlobalCopyAllMetadata(self.raw(), &mut count));
        let nodes = (0..count as u32)
            .filter(|&index| llvm!(LLVMValueMetadataEntriesGetKind(entries, index)) == kind.0)
            .map(|index| Metadata::new(llvm!(LLVMValueMetadataEntriesGetMetadata(entries, index))))
            .collect();
        llvm!(LLVMDisposeValueMetadataEntries(entries));
        nodes
    }

    pub fn erase_metadata(self, kind: MetadataKind) {
        llvm!(LLVMGlobalEraseMetadata(self.raw(), kind.0));
    }

    /// Attaches a node of these operands.
    pub fn set_metadata(self, kind: MetadataKind, operands: impl IntoIterator<Item = Metadata>) {
        llvm!(LLVMGlobalSetMetadata(self.raw(), kind.0, self.module().node(operands).raw()));
    }

    /// Gives a definition a second name, which other modules of the same link can use.
    pub fn export_as(self, name: &str) {
        let alias = self.add_alias(self.value());
        llvm!(LLVMSetVisibility(alias.raw(), LLVMVisibility::LLVMHiddenVisibility));
        alias.set_name(name);
    }

    /// An unnamed external alias with this symbol's type.
    fn add_alias(self, aliasee: Value) -> Symbol {
        let (module, ty) = (self.module().raw(), self.value_type().raw());
        Symbol(Value::new(llvm!(LLVMAddAlias2(module, ty, 0, aliasee.raw(), c"".as_ptr()))))
    }

    /// Lets a declaration stay undefined, in which case its address is null.
    pub fn make_weak_reference(self) {
        assert!(self.is_declaration());
        llvm!(LLVMSetLinkage(self.raw(), LLVMLinkage::LLVMExternalWeakLinkage));
    }
}

impl Global {
    pub fn initializer(self) -> Option<Value> {
        if self.is_alias() {
            return self.at(0).load(self.value_type());
        }
        Value::wrap(llvm!(LLVMGetInitializer(self.raw())))
    }

    /// Whether it holds its initializer for the whole run.
    pub fn is_immutable(self) -> bool {
        let variable = self.home().global;
        llvm!(LLVMIsGlobalConstant(variable.raw())) != 0
            && llvm!(LLVMIsThreadLocal(variable.raw())) == 0
            && bridge::devirt_has_definitive_initializer(variable)
    }

    pub fn at(self, offset: i64) -> Address {
        Address { global: self, offset }
    }

    pub fn alignment(self) -> u64 {
        assert!(!self.is_alias());
        llvm!(LLVMPreferredAlignmentOfGlobal(self.module().layout(), self.raw())).into()
    }

    /// The scalar constants of the initializer with their offsets, in order. Plain data and runs
    /// of zeros come as one piece.
    pub fn pieces(self) -> Vec<(i64, Value)> {
        self.initializer().map_or_else(Vec::new, |constant| self.module().pieces(constant))
    }

    /// In bytes.
    pub fn size(self) -> u64 {
        self.module().size_of(self.value_type()).expect("a definition has a size")
    }

    /// Makes one constant of several, each after some bytes that keep it aligned. The whole is
    /// placed as the first was. Each name, linkage and use passes to an alias, and the handles go.
    pub fn join(parts: &[(Vec<u8>, Global)]) {
        let (first, module) = (parts[0].1, parts[0].1.module());
        let pieces = parts.iter().flat_map(|(bytes, global)| {
            [module.bytes(bytes), global.initializer().expect("a definition")].map(Value::raw)
        });
        let mut pieces: Vec<_> = pieces.collect();
        let (list, count) = (pieces.as_mut_ptr(), pieces.len() as u32);
        let packed = Value::new(llvm!(LLVMConstStructInContext(module.context(), list, count, 1)));
        // GlobalSplit would take a plain struct apart again, so it goes inside an array.
        let contents = packed.ty().array(&[packed]);
        let whole = module.add_constant(&format!("{}.devirt", first.name()), contents);
        let alignment = parts.iter().fold(1, |most, (_, global)| global.alignment().max(most));
        llvm!(LLVMSetAlignment(whole.raw(), alignment as u32));
        llvm!(comdat::LLVMSetComdat(whole.raw(), comdat::LLVMGetComdat(first.raw())));
        let section = llvm!(LLVMGetSection(first.raw()));
        if !section.is_null() {
            llvm!(LLVMSetSection(whole.raw(), section));
        }
        let mut end = 0;
        for (bytes, global) in parts {
            let start = end + bytes.len() as u64;
            end = start + global.size();
            global.move_to(whole.at(start as i64));
        }
    }

    fn move_to(self, place: Address) {
        bridge::devirt_copy_metadata(place.global, self, place.offset as u32);
        let alias = self.add_alias(place.pointer());
        llvm!(LLVMSetLinkage(alias.raw(), self.linkage()));
        llvm!(LLVMSetVisibility(alias.raw(), LLVMGetVisibility(self.raw())));
        bridge::devirt_set_dso_local(alias, bridge::devirt_is_dso_local(*self));
        bridge::devirt_take_name(alias.value(), self.value());
        self.replace_uses_with(alias.value());
        llvm!(LLVMDeleteGlobal(self.raw()));
    }
}

impl Address {
    pub fn plus(self, bytes: i64) -> Address {
        self.global.at(self.offset.wrapping_add(bytes))
    }

    /// In the default address space, wherever the variable is.
    pub fn pointer(self) -> Value {
        let module = self.global.module();
        let (byte, mut index) = (module.int_type(8), module.int_type(64).int(self.offset).raw());
        let pointer = llvm!(LLVMConstGEP2(byte.raw(), self.global.raw(), &mut index, 1));
        Value::new(llvm!(LLVMConstPointerCast(pointer, module.pointer_type().raw())))
    }

    /// Gives it a private symbol of its own, whose address is significant.
    pub fn add_label(self, name: &str) -> Value {
        let alias = self.global.add_alias(self.pointer());
        llvm!(LLVMSetLinkage(alias.raw(), LLVMLinkage::LLVMPrivateLinkage));
        alias.set_name(name);
        alias.value()
    }

    /// Whether its variable may move within a constant of our own, so that this is at any word. A
    /// sanitizer that has put red zones or tags on a variable has also raised its alignment.
    pub fn can_be_moved(self) -> bool {
        let (global, module) = (self.global, self.global.module());
        global.is_local()
            && !global.is_alias()
            && global.ty() == module.pointer_type()
            && llvm!(LLVMGetSection(global.raw())).is_null()
            && bridge::devirt_comdat_size(*global) <= 1
            && i64::from(llvm!(LLVMGetAlignment(global.raw()))) <= module.pointer_size()
            && self.offset % module.pointer_size() == 0
    }

    /// This place in the variable that holds it, if `size` bytes here lie within an immutable global.
    fn readable(self, size: u64) -> Option<Address> {
        let end = u64::try_from(self.offset).ok().and_then(|start| start.checked_add(size));
        let limit = || self.global.module().size_of(self.global.value_type());
        (self.global.is_immutable() && end.is_some_and(|end| Some(end) <= limit()))
            .then(|| self.global.home().plus(self.offset))
    }

    /// What a load from here always yields.
    pub fn load(self, ty: Type) -> Option<Value> {
        let Address { global, offset } = self.readable(self.global.module().size_of(ty)?)?;
        bridge::devirt_load_constant(global, offset, ty)
    }

    pub fn load_pointer(self) -> Option<Value> {
        self.load(self.global.module().pointer_type())
    }

    /// Reads a pointer-sized integer, which a vtable holds as a pointer.
    pub fn load_word(self) -> Option<i64> {
        let word = self.load_pointer()?;
        match word.kind() {
            Kind::Cast => word.operand(0).as_int(),
            _ => word.is_zero().then_some(0),
        }
    }

    pub fn load_function(self) -> Option<Function> {
        self.global.module().function_at(self.load_pointer()?)
    }

    /// Reads a slot of a relative vtable.
    pub fn load_relative_function(self) -> Option<Function> {
        let Address { global, offset } = self.readable(4)?;
        global.module().function_at(bridge::devirt_relative_pointer(global, offset as u64)?)
    }
}
