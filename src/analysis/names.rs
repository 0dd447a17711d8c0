//! What mangled names say, and how to show them.

use crate::ir::{Function, Global, Metadata, Value};

/// The source-level spelling of a C++ or Rust symbol. Other names come back unchanged.
pub fn demangle(symbol: &str) -> String {
    // Rust's legacy mangling is also valid C++, but ends in a hash that only this one hides.
    if let Ok(rust) = rustc_demangle::try_demangle(symbol) {
        return format!("{rust:#}");
    }
    let stem = without_suffix(symbol);
    let parsed = stem.starts_with("_Z").then(|| cpp_demangle::Symbol::new(stem).ok()).flatten();
    parsed.and_then(|parsed| parsed.demangle().ok()).unwrap_or_else(|| symbol.to_owned())
}

/// LLVM appends `.123` to tell local symbols of different modules apart.
pub fn without_suffix(symbol: &str) -> &str {
    &symbol[..stem(symbol.as_bytes()).len()]
}

fn stem(symbol: &[u8]) -> &[u8] {
    &symbol[..memchr::memchr(b'.', symbol).unwrap_or(symbol.len())]
}

/// Whether two symbols had one name in their own modules.
pub fn are_namesakes(first: Value, second: Value) -> bool {
    first.with_name(|first| second.with_name(|second| stem(first) == stem(second)))
}

/// The class that a vtable (`_ZTV`), type-info (`_ZTI`) or type-name (`_ZTS`) symbol belongs to.
fn class_in(symbol: &str) -> Option<String> {
    let mangled =
        without_suffix(symbol).get("_ZTV".len()..).filter(|_| symbol.starts_with("_ZT"))?;
    cpp_demangle::Symbol::new(mangled).ok()?.demangle().ok()
}

pub fn class_of(global: Global) -> Option<String> {
    class_in(&global.name())
}

/// The class that a type identifier stands for. A class with internal linkage has no name there.
pub fn class_of_type(type_id: Metadata) -> Option<String> {
    class_in(&type_id.as_string()?)
}

/// Whether a type identifier names a class, and not the one that has this vtable.
pub fn is_other_class(type_id: Metadata, vtable: Global) -> bool {
    let prefix = "_ZTV".len();
    type_id.as_string().is_some_and(|id| id.get(prefix..) != vtable.name().get(prefix..))
}

/// Whether it is the vtable group of a complete object, and not a construction vtable.
pub fn is_vtable(global: Global) -> bool {
    global.name_starts_with("_ZTV")
}

pub fn is_type_info(global: Global) -> bool {
    global.name_starts_with("_ZTI")
}

/// Whether it is a table of vtables, which constructors of classes with virtual bases pass around.
pub fn is_vtt(global: Global) -> bool {
    global.name_starts_with("_ZTT")
}

pub fn is_construction_vtable(global: Global) -> bool {
    global.name_starts_with("_ZTC")
}

pub fn is_destructor(function: Function) -> bool {
    let is_named_so = |name: String| name.rsplit("::").next().is_some_and(|it| it.starts_with('~'));
    looks_like_destructor(function) && is_named_so(demangle(&function.name()))
}

/// Much faster than `is_destructor`, but also true of a method such as `setLED1()`.
pub fn looks_like_destructor(function: Function) -> bool {
    function.with_name(|name| matches!(stem(name), [.., b'D', b'0'..=b'2', b'E', b'v']))
}

/// Whether it is `free` or any `operator delete`.
pub fn is_deallocation(function: Function) -> bool {
    function.has_name("free") || ["_Zdl", "_Zda"].iter().any(|it| function.name_starts_with(it))
}

/// Whether the ABI puts it in the slot of a pure virtual function, which no valid program calls.
pub fn is_pure_virtual(function: Function) -> bool {
    function.is_declaration() && function.has_name("__cxa_pure_virtual")
}

/// Whether only the compiler and its run-time libraries may define a symbol of this name.
pub fn is_reserved(symbol: &[u8]) -> bool {
    let Some(mangled) = symbol.strip_prefix(b"_Z") else {
        return matches!(symbol, [b'_', b'_' | b'A'..=b'Z', ..]) || symbol.starts_with(b"llvm.");
    };
    let entity = match mangled {
        // `new` and `delete`, unless they take one of the program's classes.
        [b'n', b'w' | b'a', types @ ..] | [b'd', b'l' | b'a', types @ ..] => {
            let class = types.iter().position(u8::is_ascii_digit);
            return class.is_none_or(|start| types[..start].ends_with(b"St"));
        }
        // The type-info of a fundamental type.
        [b'T', b'I', b'a'..=b'z'] | [b'T', b'I', b'P', b'K', b'a'..=b'z'] => return true,
        [b'T', b'I' | b'V' | b'T', entity @ ..] | entity => entity,
    };
    let ([b'N', b'K', scope @ ..] | [b'N', scope @ ..] | scope) = entity;
    // A name can begin with no substitution but one of those for `std::`.
    [&b"S"[..], b"9__gnu_cxx", b"10__cxxabiv1"].iter().any(|it| scope.starts_with(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn demangles_each_language() {
        assert_eq!(demangle("_ZNK5Shape4areaEv.12"), "Shape::area() const");
        assert_eq!(demangle("_ZN4core3fmt5write17h0123456789abcdefE"), "core::fmt::write");
        assert_eq!(demangle("i"), "i");
    }

    #[test]
    fn tells_the_run_time_libraries_from_the_program() {
        let libraries = "__cxa_throw _Unwind_Resume llvm.trap _Znwm _ZdlPvm _ZTIi _ZSt4cout _ZTVSo \
            _ZnwmSt11align_val_t _ZNKSt9exception4whatEv _ZTVN10__cxxabiv117__class_type_infoE";
        let program = "Setup _start _Z4drawSs _ZN5Stack3popEv _ZTV5Shape _ZTIN2ui3BoxE _ZnwmR4Pool";
        assert!(libraries.split(' ').all(|symbol| is_reserved(symbol.as_bytes())));
        assert!(!program.split(' ').any(|symbol| is_reserved(symbol.as_bytes())));
    }

    #[test]
    fn names_classes() {
        assert_eq!(class_in("_ZTVN2ui6ButtonE.devirt").as_deref(), Some("ui::Button"));
        assert_eq!(class_in("typeid"), None);
    }
}
