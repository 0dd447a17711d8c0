//! The entry points that LLVM calls when it loads the library.

mod host;
mod options;
mod panics;
mod registry;
#[cfg(not(llvm_plugin_crate))]
mod stand_in;

use std::ffi::{c_char, c_int, c_void};

#[cfg(llvm_plugin_crate)]
use llvm_plugin as api;
#[cfg(not(llvm_plugin_crate))]
use stand_in as api;

use crate::ir::{LLVM_MAJOR, host_llvm_major};

#[repr(C)]
pub struct PassPluginLibraryInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: unsafe extern "C" fn(*mut c_void),
    #[cfg(feature = "llvm22")]
    before_code_generation: *const c_void,
}

#[unsafe(no_mangle)]
pub extern "C" fn llvmGetPassPluginInfo() -> PassPluginLibraryInfo {
    PassPluginLibraryInfo {
        api_version: if LLVM_MAJOR >= 22 { 2 } else { 1 },
        name: c"devirt".as_ptr(),
        version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        register,
        #[cfg(feature = "llvm22")]
        before_code_generation: std::ptr::null(),
    }
}

/// # Safety
/// `builder` is an `llvm::PassBuilder`.
unsafe extern "C" fn register(builder: *mut c_void) {
    // SAFETY: the caller's promise.
    registry::register(&mut unsafe { host::Builder::from_raw(builder) });
}

/// Runs as the library is loaded, because `-mllvm` options are parsed before any pass is asked for.
#[cfg_attr(not(test), used, unsafe(link_section = ".init_array"))]
#[cfg_attr(test, allow(dead_code))]
static ON_LOAD: extern "C" fn() = on_load;

// SAFETY: this is the signature in POSIX, and any status is valid.
unsafe extern "C" {
    safe fn _exit(status: c_int) -> !;
}

extern "C" fn on_load() {
    // Only the C API is safe to call until this has passed: C++ layouts differ between versions.
    let host = host_llvm_major();
    if host != LLVM_MAJOR {
        eprintln!(
            "error: libdevirt.so was built for LLVM {LLVM_MAJOR}, but LLVM {host} loaded it; install it with --llvm {host}"
        );
        // `exit` would run LLVM's destructors under the feet of lld's other threads.
        _exit(1);
    }
    let logging = env_logger::Env::new().filter_or("DEVIRT_LOG", "off");
    env_logger::Builder::from_env(logging).init();
    panics::install_hook();
    options::register();
}
