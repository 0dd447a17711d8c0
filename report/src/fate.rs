//! What happened to one copy of a call, in a form small enough to keep millions of.

use serde::{Deserialize, Serialize};
use string_interner::{DefaultStringInterner, DefaultSymbol};

/// The number that the plugin gives a call in the source. Inlined copies share it.
pub type SiteNumber = u32;

/// How a call ended up, from the least direct to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Still an indirect call.
    Indirect,
    /// Left for the link, and no record says what the link did.
    Deferred,
    /// Direct calls to the likely targets, with the indirect call as fallback.
    Guarded,
    /// The indirect call is gone.
    Direct,
}

impl Status {
    pub const BEST_FIRST: [Self; 4] = [Self::Direct, Self::Guarded, Self::Indirect, Self::Deferred];

    /// The status that a remark stands for. Unknown strategies and reasons are welcome.
    pub fn of_remark(passed: bool, name: &str) -> Self {
        match (passed, name) {
            (true, "Guard") => Self::Guarded,
            (true, _) => Self::Direct,
            (false, "Deferred") => Self::Deferred,
            (false, _) => Self::Indirect,
        }
    }

    pub fn is_rewritten(self) -> bool {
        self >= Self::Guarded
    }
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Indirect => "indirect",
            Self::Deferred => "deferred",
            Self::Guarded => "guarded",
            Self::Direct => "direct",
        })
    }
}

/// A string in [`Names`]. What a remark does not say is the empty string.
pub type Name = DefaultSymbol;

/// Every distinct string of a build, stored once.
#[derive(Default)]
pub struct Names(DefaultStringInterner);

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        self.0.get_or_intern(text)
    }
}

impl std::ops::Index<Name> for Names {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        self.0.resolve(name).expect("a build has one set of names")
    }
}

/// One remark about one copy of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub site: SiteNumber,
    /// Index of the record file that it came from.
    pub origin: u32,
    pub status: Status,
    /// The strategy, or the reason that the call stayed.
    pub outcome: Name,
    pub file: Name,
    pub line: u32,
    pub column: u32,
    /// The mangled name of the function that holds this copy.
    pub function: Name,
    pub kind: Name,
    pub static_type: Name,
    /// One target on each line.
    pub targets: Name,
    pub advice: Name,
    pub final_class: Name,
    pub final_method: Name,
    /// Estimated executions.
    pub heat: u64,
}

/// The readable form of a C++ or Rust symbol. Anything else stays as it is.
pub fn demangle(symbol: &str) -> String {
    if let Ok(rust) = rustc_demangle::try_demangle(symbol) {
        return format!("{rust:#}");
    }
    // Without the prefix test, a C function named `f` would be read as the type `float`.
    symbol
        .starts_with("_Z")
        .then(|| cpp_demangle::Symbol::new(symbol).ok()?.demangle().ok())
        .flatten()
        .unwrap_or_else(|| symbol.to_owned())
}

#[cfg(test)]
mod tests {
    use super::demangle;

    #[test]
    fn demangles_cpp_and_rust_but_not_c() {
        assert_eq!(demangle("_ZNK1AltERKS_"), "A::operator<(A const&) const");
        assert_eq!(demangle("_ZN3app4draw17h0123456789abcdefE"), "app::draw");
        assert_eq!(demangle("f"), "f");
        assert_eq!(demangle("_Zbroken"), "_Zbroken");
    }
}
