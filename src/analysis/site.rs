//! Finds the calls that dispatch at run time, and how each one picks its target.

use std::cell::LazyCell;
use std::iter::once;
use std::path::Path;

use xxhash_rust::xxh32::xxh32;

use super::knowledge::Reason;
use crate::ir::{
    Address, Call, Function, Inst, Intrinsic, Kind, Metadata, MetadataKind, Module, Value,
};

/// The metadata that carries our notes on a call from one pass to the next. LLVM may drop any of
/// it, so nothing is ever proven from it.
#[derive(Clone, Copy)]
pub struct Tags {
    /// `!{i32 number}` or `!{i32 number, type identifier}`, on each of a call's [`tag_holders`].
    pub site: MetadataKind,
    /// On the fallback of a guard, which must not be guarded again.
    pub settled: MetadataKind,
    /// `!{i32 size}` on a direct call that we made, with the growth that its plan allowed for.
    pub inline: MetadataKind,
    /// `!{i64 module}` on a local function whose address is taken, so that hints can name it.
    pub unit: MetadataKind,
    /// On an assume that `devirt-sink` left.
    pub assume: MetadataKind,
}

impl Tags {
    pub fn of(module: Module) -> Tags {
        Tags {
            site: module.metadata_kind("devirt.site"),
            settled: module.metadata_kind("devirt.settled"),
            inline: module.metadata_kind("devirt.inline"),
            unit: module.metadata_kind("devirt.unit"),
            assume: module.metadata_kind("devirt.assume"),
        }
    }
}

/// A call, and the load of its callee. Inlining drops the call's metadata whenever it makes an
/// invoke of it, and the load keeps the tag unless it merges with another.
pub fn tag_holders(call: Call) -> impl Iterator<Item = Inst> {
    let load = call.callee().as_inst().filter(|callee| callee.kind() == Kind::Load);
    once(call.inst()).chain(load)
}

#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub call: Call,
    /// Names the call in remarks, hints and counts. Inlined copies share it.
    pub number: u32,
    /// The type identifier of the class that the source calls through.
    pub static_type: Option<Metadata>,
    pub dispatch: Dispatch,
    /// Whether its number comes from `devirt-tag`, and not from where it is now.
    pub is_tagged: bool,
    /// Whether it stands behind guards already.
    pub is_fallback: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Dispatch {
    Slot(Slot),
    /// Any other computed callee.
    Pointer,
    Cast(Cast),
}

/// The callee is read at a constant offset from `table`, which may or may not be a vtable.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub table: Value,
    pub offset: i64,
    pub encoding: Encoding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Pointer,
    Relative,
}

/// A call to `__dynamic_cast`. `from` and `to` are type-info objects.
#[derive(Clone, Copy, Debug)]
pub struct Cast {
    pub object: Value,
    pub from: Value,
    pub to: Value,
}

/// The virtual arm of a call through a pointer to member: the slot is at `index + offset`.
pub struct MemberSlot {
    pub table: Value,
    pub index: Value,
    pub offset: i64,
}

impl Site {
    /// The sites of a function that no pass has settled yet.
    pub fn all_in(function: Function) -> Vec<Site> {
        Site::with_fallbacks_in(function).into_iter().filter(|site| !site.is_fallback).collect()
    }

    /// The calls that stand behind guards.
    pub fn fallbacks_in(function: Function) -> Vec<Site> {
        Site::with_fallbacks_in(function).into_iter().filter(|site| site.is_fallback).collect()
    }

    fn with_fallbacks_in(function: Function) -> Vec<Site> {
        let found: Vec<_> = Dispatch::all_in(function).collect();
        if found.is_empty() {
            return Vec::new();
        }
        let (tags, count) = (Tags::of(function.module()), found.len() as u32);
        let seed = LazyCell::new(|| name_hash(function).wrapping_add(count));
        let site = |(position, (call, dispatch)): (u32, (Call, Dispatch))| {
            let tag = tag_holders(call).find_map(|holder| holder.metadata(tags.site));
            let tagged = tag.and_then(|tag| tag.operand(0)?.as_int()).map(|number| number as u32);
            let number = tagged.unwrap_or_else(|| xxh32(&position.to_le_bytes(), *seed)).max(1);
            let static_type = tag.and_then(|tag| tag.operand(1));
            let is_fallback = call.metadata(tags.settled).is_some();
            Site { call, number, static_type, dispatch, is_tagged: tagged.is_some(), is_fallback }
        };
        (0..).zip(found).map(site).collect()
    }

    /// The sites of every function that we may change.
    pub fn all(module: Module) -> Vec<Site> {
        module
            .functions()
            .filter(|function| function.is_optimizable())
            .flat_map(Site::all_in)
            .collect()
    }

    pub fn function(&self) -> Function {
        self.call.function()
    }

    pub fn slot(&self) -> Option<Slot> {
        match self.dispatch {
            Dispatch::Slot(slot) => Some(slot),
            _ => None,
        }
    }

    pub fn is_cast(&self) -> bool {
        matches!(self.dispatch, Dispatch::Cast(_))
    }

    /// The object whose first word is the table, if the call passes it as `this`.
    pub fn receiver(&self) -> Option<Value> {
        let object = self.slot()?.table.loaded_from()?;
        self.call.arguments().take(2).find(|&argument| argument == object)
    }

    /// The value that decides the target: the receiver, or else the callee.
    pub fn subject(&self) -> Value {
        self.receiver().unwrap_or(self.call.callee())
    }

    /// Whether it is a C++ virtual call, by its tag, or else by its alias tag or its shape.
    pub fn looks_virtual(&self) -> bool {
        let Some(slot) = self.slot() else { return false };
        let alias_type = || {
            let tag = slot.table.as_inst()?.metadata(MetadataKind::ALIAS_TAG)?;
            tag.operand(0)?.operand(0)?.as_string()
        };
        self.static_type.is_some()
            || alias_type().map_or(self.receiver().is_some(), |name| name == "vtable pointer")
    }

    pub fn member_slot(&self) -> Option<MemberSlot> {
        let module = self.function().module();
        self.call.callee().alternatives()?.find_map(|arm| {
            let (element, offset) = module.split(arm.loaded_from()?);
            let is_byte_index = element.kind() == Kind::Gep
                && element.operands().count() == 2
                && module.gep_steps(element).1 == 1;
            let index = is_byte_index.then(|| element.operand(1))?;
            // The ABI stores the slot's offset plus one, and the subtraction may be on either side.
            let bias = (index.kind() == Kind::Add).then(|| index.operand(1).as_int()).flatten();
            let index = if bias.is_some() { index.operand(0) } else { index };
            let (table, inner) = module.split(element.operand(0));
            Some(MemberSlot {
                table,
                index,
                offset: offset.wrapping_add(inner).wrapping_add(bias.unwrap_or(0)),
            })
        })
    }

    /// Declines calls whose target is checked or signed as part of the call, calls that cannot
    /// be copied, and ABIs other than Itanium's.
    pub fn check_abi(&self) -> Result<(), Reason> {
        const OPAQUE_BUNDLES: [&str; 6] = [
            "ptrauth",
            "kcfi",
            "cfguardtarget",
            "preallocated",
            "clang.arc.attachedcall",
            "deactivation-symbol",
        ];
        let (call, module) = (self.call, self.function().module());
        // A guard would split the entry block, where this intrinsic must stay.
        let escapes = module.declared_intrinsic(Intrinsic::LocalEscape).into_iter();
        let mut escapes = escapes.flat_map(Function::callers);
        let unsupported = module.triple().contains("windows-msvc")
            || call.callee().ty() != module.pointer_type()
            || self.slot().is_some_and(|slot| slot.table.ty() != module.pointer_type())
            || call.has_bundles() && OPAQUE_BUNDLES.iter().any(|tag| call.has_bundle(tag))
            || !call.can_be_copied()
            || escapes.any(|escape| escape.block() == call.block());
        if unsupported { Err(Reason::UnsupportedAbi) } else { Ok(()) }
    }
}

/// Stable across builds and build folders. Local functions of different files may share a name.
fn name_hash(function: Function) -> u32 {
    let path = if function.is_local() { function.module().source_file() } else { String::new() };
    let file = Path::new(&path).file_name().unwrap_or_default();
    function.with_name(|name| xxh32(name, xxh32(file.as_encoded_bytes(), 0)))
}

impl Dispatch {
    pub fn all_in(function: Function) -> impl Iterator<Item = (Call, Dispatch)> {
        let module = function.module();
        function.calls().filter_map(move |call| Some((call, Dispatch::of(module, call)?)))
    }

    pub fn of(module: Module, call: Call) -> Option<Dispatch> {
        if call.is_indirect() {
            return Some(Slot::of(module, call.callee()).map_or(Dispatch::Pointer, Dispatch::Slot));
        }
        Cast::of(module, call).map(Dispatch::Cast)
    }
}

impl Slot {
    pub fn of(module: Module, callee: Value) -> Option<Slot> {
        let inst = callee.as_inst()?;
        if let Some(address) = callee.loaded_from() {
            let (table, offset) = module.split(address);
            return inst.is_simple_access().then_some(Slot {
                table,
                offset,
                encoding: Encoding::Pointer,
            });
        }
        let load =
            if inst.extracted_field() == Some(0) { callee.operand(0) } else { callee }.as_call()?;
        let encoding = match load.intrinsic()? {
            Intrinsic::CheckedLoad => Encoding::Pointer,
            Intrinsic::CheckedLoadRelative | Intrinsic::LoadRelative => Encoding::Relative,
            _ => return None,
        };
        Some(Slot { table: load.operand(0), offset: load.operand(1).as_int()?, encoding })
    }

    /// The callee when the table is at `point`.
    pub fn function_in(&self, point: Address) -> Option<Function> {
        self.encoding.read(point.plus(self.offset))
    }
}

impl Encoding {
    pub fn read(self, slot: Address) -> Option<Function> {
        match self {
            Encoding::Pointer => slot.load_function(),
            Encoding::Relative => slot.load_relative_function(),
        }
    }
}

impl Cast {
    fn of(module: Module, call: Call) -> Option<Cast> {
        let function = call.called_function()?;
        if call.arguments().len() != 4
            || !function.is_declaration()
            || !function.has_name("__dynamic_cast")
        {
            return None;
        }
        let [object, from, to] = [0, 1, 2].map(|index| call.operand(index));
        let well_formed = object.ty() == module.pointer_type() && call.ty() == object.ty();
        (well_formed && from.as_global().is_some() && to.as_global().is_some()).then_some(Cast {
            object,
            from,
            to,
        })
    }
}
