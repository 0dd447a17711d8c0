//! Small, copyable handles to LLVM's IR.
//!
//! LLVM owns everything here. A handle is valid from the moment LLVM returns it until the object
//! is erased or the running pass ends, and its Rust type says which C++ class it points to.
//! Analyses never erase, and no handle outlives its pass, so only `rewrite/` has to take care: it
//! never touches a value again after erasing it.
//!
//! The handles wrap the C API directly, and not inkwell's values. Those are typed by what they
//! hold and panic on anything else, such as a token, while we must pass over any IR unharmed.

/// Calls LLVM's C API with handles and plain numbers.
macro_rules! llvm {
    ($($name:ident)::+ ($($argument:expr),* $(,)?)) => {{
        use $crate::ir::sys::core as api;
        #[allow(unused_imports)]
        use {api::*, $crate::ir::sys::target::*};
        // SAFETY: the arguments are live handles (see the module's documentation) of the classes
        // that the function expects, or buffers that live until it returns.
        unsafe { $($name)::+($($argument),*) }
    }};
}

/// Defines a non-null handle, which may refine another.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident($target:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(std::ptr::NonNull<$target>);

        #[allow(dead_code)]
        impl $name {
            pub(super) fn wrap(raw: *mut $target) -> Option<Self> {
                std::ptr::NonNull::new(raw).map(Self)
            }
            pub(super) fn new(raw: *mut $target) -> Self {
                Self::wrap(raw).expect(concat!("LLVM returned a null ", stringify!($name)))
            }
            pub(super) fn raw(self) -> *mut $target {
                self.0.as_ptr()
            }
        }
    };
    ($(#[$doc:meta])* $name:ident: $parent:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(pub(super) $parent);

        impl std::ops::Deref for $name {
            type Target = $parent;
            fn deref(&self) -> &$parent {
                &self.0
            }
        }
    };
}

mod analyses;
mod attribute;
mod block;
pub mod bridge;
mod builder;
mod call;
mod function;
mod global;
mod inst;
mod metadata;
mod module;
mod part;
mod remark;
mod types;
mod value;

pub use analyses::{Analyses, Loop};
pub use attribute::Attribute;
pub use block::Block;
pub use builder::Builder;
pub use call::{Call, Intrinsic};
pub use function::Function;
pub use global::{Address, Global, Symbol};
pub use inst::Inst;
pub use metadata::{Metadata, MetadataKind};
pub use module::Module;
pub use remark::{Remark, RemarkKind};
pub use types::Type;
pub use value::{Kind, Use, Value};

#[cfg(feature = "llvm16")]
pub use llvm_sys_160 as sys;
#[cfg(feature = "llvm17")]
pub use llvm_sys_170 as sys;
#[cfg(feature = "llvm18")]
pub use llvm_sys_180 as sys;
#[cfg(feature = "llvm19")]
pub use llvm_sys_191 as sys;
#[cfg(feature = "llvm20")]
pub use llvm_sys_201 as sys;
#[cfg(feature = "llvm21")]
pub use llvm_sys_211 as sys;
#[cfg(feature = "llvm22")]
pub use llvm_sys_221 as sys;

/// The LLVM that this library was built for.
pub const LLVM_MAJOR: u32 = match u32::from_str_radix(env!("DEVIRT_LLVM_MAJOR"), 10) {
    Ok(major) => major,
    Err(_) => panic!("build.rs sets a number"),
};

/// The major version of the LLVM that loaded this library.
pub fn host_llvm_major() -> u32 {
    let (mut major, mut minor, mut patch) = (0, 0, 0);
    llvm!(LLVMGetVersion(&mut major, &mut minor, &mut patch));
    major
}

/// Ends the compile at once, as an error and not as a crash.
pub fn fatal_error(message: &str) -> ! {
    bridge::devirt_fatal_error(message.into())
}

/// Views an array of LLVM's, which is null when it is empty.
///
/// # Safety
/// Unless null, `data` points to `size` elements that outlive `'a`.
unsafe fn borrow<'a, T>(data: *const T, size: usize) -> &'a [T] {
    if data.is_null() {
        return &[];
    }
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(data, size) }
}

/// Copies a string of LLVM's. `get` returns its address and stores its length.
fn copy_text<Size: Default + TryInto<usize>>(
    get: impl FnOnce(&mut Size) -> *const std::ffi::c_char,
) -> String {
    let mut size = Size::default();
    let data = get(&mut size);
    // SAFETY: LLVM returned `size` bytes at `data`, and they are copied at once.
    String::from_utf8_lossy(unsafe { borrow(data.cast(), size.try_into().unwrap_or(0)) })
        .into_owned()
}
