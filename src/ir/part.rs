//! Variables that LLVM has merged.
//!
//! For CFI and for its own devirtualization, LLVM moves vtables into one unnamed constant and leaves
//! an alias for each. Such a *part* is still a [`Global`] here, with its own name and contents.

use std::iter::successors;

use super::{Address, Global, Kind, Module, Symbol, Value};

impl Module {
    pub fn parts(self) -> impl Iterator<Item = Global> {
        let first = Value::wrap(llvm!(LLVMGetFirstGlobalAlias(self.raw())));
        successors(first, |alias| Value::wrap(llvm!(LLVMGetNextGlobalAlias(alias.raw()))))
            .filter_map(|alias| Symbol(alias).as_part())
    }

    /// It is in a part if `pointer` is made from one.
    pub fn address_of(self, pointer: Value) -> Option<Address> {
        let (base, offset) = self.split(pointer);
        let variable = base.as_global()?;
        Some(match pointer.symbols().find_map(Symbol::as_part) {
            Some(part) => part.at(offset.wrapping_sub(part.home().offset)),
            None => variable.at(offset),
        })
    }
}

impl Symbol {
    /// An alias of a part is none, just as that of a variable is no variable.
    pub fn as_part(self) -> Option<Global> {
        let is_unnamed = |symbol: Symbol| symbol.has_name("");
        if !self.is_alias() || is_unnamed(self) || !self.symbols().skip(1).all(is_unnamed) {
            return None;
        }
        let (whole, offset) = self.module().split(self.value());
        let contents = whole.as_global()?.at(offset).load(self.value_type())?;
        (contents.kind() == Kind::Aggregate).then_some(Global(self))
    }
}

impl Global {
    /// Where it starts in the variable that holds it, which is itself unless it is a part.
    pub(super) fn home(self) -> Address {
        let (variable, offset) = self.module().split(self.value());
        variable.as_global().expect("a part lies in a variable").at(offset)
    }
}
