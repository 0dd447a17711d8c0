//! The attributes of functions, calls and their arguments that we read or set.

use std::sync::LazyLock;

macro_rules! attributes {
    ($($variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy)]
        pub enum Attribute {
            $($variant,)*
        }

        const NAMES: &[&str] = &[$($name,)*];
    };
}

attributes! {
    Align = "align",
    AlwaysInline = "alwaysinline",
    ByVal = "byval",
    Cold = "cold",
    Convergent = "convergent",
    Dereferenceable = "dereferenceable",
    MinSize = "minsize",
    NoAlias = "noalias",
    NoDuplicate = "noduplicate",
    NoFree = "nofree",
    NoInline = "noinline",
    NonNull = "nonnull",
    NoUndef = "noundef",
    NoUnwind = "nounwind",
    OptNone = "optnone",
    OptSize = "optsize",
    PresplitCoroutine = "presplitcoroutine",
    ReturnsTwice = "returns_twice",
    StrictFp = "strictfp",
    StructReturn = "sret",
}

impl Attribute {
    /// LLVM's number for it, which differs between versions and is slow to look up.
    pub(super) fn kind(self) -> u32 {
        static KINDS: LazyLock<Vec<u32>> = LazyLock::new(|| NAMES.iter().map(look_up).collect());
        KINDS[self as usize]
    }
}

fn look_up(name: &&str) -> u32 {
    let kind = llvm!(LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()));
    assert_ne!(kind, 0, "LLVM has no attribute {name}");
    kind
}
