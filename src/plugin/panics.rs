//! Turns a Rust panic into a compiler error, so that it never unwinds into LLVM.

use std::cell::RefCell;
use std::ffi::CStr;
use std::panic::{self, AssertUnwindSafe};

use crate::analysis::names;
use crate::ir::{Function, Module};

thread_local! {
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// The hook belongs to this library's own copy of the Rust runtime, even inside rustc.
pub fn install_hook() {
    panic::set_hook(Box::new(|info| LAST_PANIC.set(info.to_string().replace('\n', " "))));
}

/// Returns whether the IR may have changed.
pub fn contain(pass: &CStr, module: Module, body: impl FnOnce() -> bool) -> bool {
    Function::forget_current();
    panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|_| {
        let place = Function::current().map_or("before any function".into(), |function| {
            format!("in function '{}'", names::demangle(&function.name()))
        });
        module.error(&format!(
            "{} failed {place}: {}; this is a bug in libdevirt",
            pass.to_string_lossy(),
            LAST_PANIC.take()
        ));
        true
    })
}
