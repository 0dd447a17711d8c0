//! Values of any kind, and their uses.

use std::iter::successors;

use num_integer::gcd;

use super::sys::{LLVMOpcode, LLVMUse, LLVMValue, LLVMValueKind};
use super::{Call, Function, Global, Inst, Intrinsic, Symbol, Type, borrow, bridge};

handle!(Value(LLVMValue));
handle!(
    /// One operand slot of an instruction or constant.
    Use(LLVMUse)
);

/// What a value is, as far as we care. An instruction and a constant expression share a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Function,
    Global,
    Integer,
    /// A constant struct, array or vector whose elements are its operands.
    Aggregate,
    Alloca,
    Load,
    Store,
    /// `cmpxchg` or `atomicrmw`: the address is the first operand and the new value the last.
    Exchange,
    Gep,
    Phi,
    Select,
    /// A conversion that keeps the bits of a pointer, or `freeze`.
    Cast,
    /// Takes a struct or a vector apart.
    Extract,
    /// Builds a struct or a vector from its first two operands.
    Combine,
    Add,
    Multiply,
    ShiftLeft,
    And,
    Or,
    Compare,
    Call,
    Return,
    Unreachable,
    Other,
}

impl Value {
    pub fn kind(self) -> Kind {
        use LLVMValueKind::*;
        match llvm!(LLVMGetValueKind(self.raw())) {
            LLVMInstructionValueKind => Kind::of(llvm!(LLVMGetInstructionOpcode(self.raw()))),
            LLVMConstantExprValueKind => Kind::of(llvm!(LLVMGetConstOpcode(self.raw()))),
            LLVMFunctionValueKind => Kind::Function,
            LLVMGlobalVariableValueKind => Kind::Global,
            LLVMConstantIntValueKind => Kind::Integer,
            LLVMConstantStructValueKind
            | LLVMConstantArrayValueKind
            | LLVMConstantVectorValueKind => Kind::Aggregate,
            _ => Kind::Other,
        }
    }

    pub fn ty(self) -> Type {
        Type::new(llvm!(LLVMTypeOf(self.raw())))
    }

    pub fn name(self) -> String {
        self.with_name(|name| String::from_utf8_lossy(name).into_owned())
    }

    /// Looks at the name without a copy. Those of templates run to thousands of bytes.
    pub fn with_name<T>(self, read: impl FnOnce(&[u8]) -> T) -> T {
        let mut size = 0;
        let name = llvm!(LLVMGetValueName2(self.raw(), &mut size));
        // SAFETY: LLVM returned `size` bytes, which stay until the value is renamed or erased.
        read(unsafe { borrow(name.cast(), size) })
    }

    pub fn name_starts_with(self, prefix: &str) -> bool {
        self.with_name(|name| name.starts_with(prefix.as_bytes()))
    }

    pub fn has_name(self, wanted: &str) -> bool {
        self.with_name(|name| name == wanted.as_bytes())
    }

    pub fn set_name(self, name: &str) {
        llvm!(LLVMSetValueName2(self.raw(), name.as_ptr().cast(), name.len()));
    }

    /// Forgets what a more specific handle knew.
    pub fn value(self) -> Value {
        self
    }

    pub fn is_constant(self) -> bool {
        llvm!(LLVMIsConstant(self.raw())) != 0
    }

    pub fn is_zero(self) -> bool {
        llvm!(LLVMIsNull(self.raw())) != 0
    }

    /// The sign-extended value of an integer constant of up to 64 bits.
    pub fn as_int(self) -> Option<i64> {
        (self.kind() == Kind::Integer && self.ty().int_width()? <= 64)
            .then(|| llvm!(LLVMConstIntGetSExtValue(self.raw())))
    }

    /// A number that this integer is plainly a multiple of.
    pub fn known_factor(self) -> u64 {
        let is_step = |next: Value| next.kind() == Kind::Add && next.operand(0) == self;
        let factor = match self.kind() {
            Kind::Multiply => self.operand(1).as_int().map(i64::unsigned_abs),
            Kind::ShiftLeft => {
                self.operand(1).as_int().and_then(|bits| 1_u64.checked_shl(bits as u32))
            }
            // LLVM turns a pointer that walks over a known array into a count of bytes.
            Kind::Phi if self.operands().any(is_step) => {
                self.operands().try_fold(0, |factor, next| {
                    let amount = if is_step(next) { next.operand(1) } else { next }.as_int()?;
                    Some(gcd(factor, amount.unsigned_abs()))
                })
            }
            _ => None,
        };
        factor.unwrap_or(1)
    }

    pub fn as_inst(self) -> Option<Inst> {
        Value::wrap(llvm!(LLVMIsAInstruction(self.raw()))).map(Inst)
    }

    pub fn as_call(self) -> Option<Call> {
        (self.kind() == Kind::Call).then_some(Call(Inst(self)))
    }

    pub fn as_intrinsic(self, which: Intrinsic) -> Option<Call> {
        self.as_call().filter(|call| call.intrinsic() == Some(which))
    }

    pub fn as_symbol(self) -> Option<Symbol> {
        Value::wrap(llvm!(LLVMIsAGlobalValue(self.raw()))).map(Symbol)
    }

    pub fn is_alias(self) -> bool {
        !llvm!(LLVMIsAGlobalAlias(self.raw())).is_null()
    }

    /// The symbols that a constant address is made from: any aliases, then a variable or function.
    pub fn symbols(self) -> impl Iterator<Item = Symbol> {
        let is_last = |value: &Value| matches!(value.kind(), Kind::Global | Kind::Function);
        let next = move |value: &Value| value.operands().next().filter(|_| !is_last(value));
        successors(self.is_constant().then_some(self), next).filter_map(Value::as_symbol)
    }

    pub fn as_function(self) -> Option<Function> {
        (self.kind() == Kind::Function).then_some(Function(Symbol(self)))
    }

    pub fn as_global(self) -> Option<Global> {
        (self.kind() == Kind::Global).then_some(Global(Symbol(self)))
    }

    /// The address that this value is loaded from, if it is a load.
    pub fn loaded_from(self) -> Option<Value> {
        (self.kind() == Kind::Load).then(|| self.operand(0))
    }

    pub(super) fn operand_count(self) -> u32 {
        bridge::devirt_operand_count(self)
    }

    pub fn operand(self, index: u32) -> Value {
        bridge::devirt_operand(self, index).expect("the value has that operand")
    }

    pub fn operands(self) -> impl DoubleEndedIterator<Item = Value> {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    /// The values that a phi or select chooses from.
    pub fn alternatives(self) -> Option<impl Iterator<Item = Value>> {
        let kind = self.kind();
        let conditions = usize::from(kind == Kind::Select);
        matches!(kind, Kind::Phi | Kind::Select).then(|| self.operands().skip(conditions))
    }

    /// Not for integers and null pointers, which have no list of uses in newer LLVMs.
    pub fn uses(self) -> impl Iterator<Item = Use> {
        let first = Use::wrap(llvm!(LLVMGetFirstUse(self.raw())));
        successors(first, |current| Use::wrap(llvm!(LLVMGetNextUse(current.raw()))))
    }

    pub fn users(self) -> impl Iterator<Item = Value> {
        self.uses().map(Use::user)
    }

    /// The uses that count: an assume never blocks a transformation.
    pub fn undroppable_uses(self) -> impl Iterator<Item = Use> {
        self.uses().filter(|operand| !operand.is_droppable())
    }

    pub fn replace_uses_with(self, replacement: Value) {
        assert_eq!(self.ty(), replacement.ty());
        llvm!(LLVMReplaceAllUsesWith(self.raw(), replacement.raw()));
    }

    /// Erases this instruction if nothing needs it, and likewise its operands.
    pub fn erase_if_dead(self) {
        bridge::devirt_erase_if_dead(self);
    }
}

impl Use {
    pub fn user(self) -> Value {
        Value::new(llvm!(LLVMGetUser(self.raw())))
    }

    /// The operand's position in its user.
    pub fn index(self) -> u32 {
        bridge::devirt_operand_number(self)
    }

    pub fn is_droppable(self) -> bool {
        self.user().as_intrinsic(Intrinsic::Assume).is_some()
    }

    /// Makes an assume's condition true, or retags its bundle `"ignore"` with a poison operand.
    pub fn drop_from_assume(self) {
        assert!(self.is_droppable());
        // SAFETY: the use is live, and its user is an assume, as the function requires.
        unsafe { bridge::devirt_drop_droppable_use(self.raw()) }
    }
}

impl Kind {
    pub(super) fn of(opcode: LLVMOpcode) -> Kind {
        use LLVMOpcode::*;
        match opcode {
            LLVMAlloca => Kind::Alloca,
            LLVMLoad => Kind::Load,
            LLVMStore => Kind::Store,
            LLVMAtomicCmpXchg | LLVMAtomicRMW => Kind::Exchange,
            LLVMGetElementPtr => Kind::Gep,
            LLVMPHI => Kind::Phi,
            LLVMSelect => Kind::Select,
            LLVMBitCast | LLVMPtrToInt | LLVMIntToPtr | LLVMAddrSpaceCast | LLVMFreeze => {
                Kind::Cast
            }
            LLVMExtractValue | LLVMExtractElement => Kind::Extract,
            LLVMInsertValue | LLVMInsertElement | LLVMShuffleVector => Kind::Combine,
            LLVMAdd => Kind::Add,
            LLVMMul => Kind::Multiply,
            LLVMShl => Kind::ShiftLeft,
            LLVMAnd => Kind::And,
            LLVMOr => Kind::Or,
            LLVMICmp => Kind::Compare,
            LLVMCall | LLVMInvoke => Kind::Call,
            LLVMRet => Kind::Return,
            LLVMUnreachable => Kind::Unreachable,
            _ => Kind::Other,
        }
    }
}
