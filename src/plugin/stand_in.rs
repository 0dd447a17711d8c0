//! The few names that we use from the `llvm-plugin` crate, for the LLVMs that it does not cover
//! yet. This file goes when the crate catches up.

use std::ffi::c_void;

use super::host::{Extend, Parse, RawManager, extend, parse};

#[derive(Clone, Copy)]
pub enum OptimizationLevel {
    O0,
    O1,
    O2,
    O3,
    Os,
    Oz,
}

#[derive(PartialEq)]
pub enum PipelineParsing {
    Parsed,
    NotParsed,
}

#[repr(transparent)]
pub struct ModulePassManager(RawManager);
#[repr(transparent)]
pub struct FunctionPassManager(RawManager);

pub struct PassBuilder(*mut c_void);

impl PassBuilder {
    /// # Safety
    /// `raw` is an `llvm::PassBuilder` that outlives the result.
    pub unsafe fn from_raw(raw: *mut c_void) -> PassBuilder {
        PassBuilder(raw)
    }
}

macro_rules! parsers {
    ($($method:ident($manager:ident) => $bridge:ident,)*) => {$(
        // SAFETY: the signature matches its definition in `ir/bridge/passes.cpp`.
        unsafe extern "C" {
            fn $bridge(builder: *mut c_void, body: Parse);
        }

        impl PassBuilder {
            pub fn $method(&mut self, body: impl Fn(&str, &mut $manager) -> PipelineParsing + 'static) {
                let body = parse(move |name, raw| body(name, &mut $manager(raw)) == PipelineParsing::Parsed);
                // SAFETY: the pass builder is live, as `from_raw` demands.
                unsafe { $bridge(self.0, body) }
            }
        }
    )*};
}

macro_rules! extension_points {
    ($($method:ident($manager:ident) => $bridge:ident,)*) => {$(
        // SAFETY: the signature matches its definition in `ir/bridge/passes.cpp`.
        unsafe extern "C" {
            fn $bridge(builder: *mut c_void, body: Extend);
        }

        impl PassBuilder {
            pub fn $method(&mut self, body: impl Fn(&mut $manager, OptimizationLevel) + 'static) {
                let body = extend(move |raw, level| body(&mut $manager(raw), level));
                // SAFETY: the pass builder is live, as `from_raw` demands.
                unsafe { $bridge(self.0, body) }
            }
        }
    )*};
}

parsers! {
    add_module_pipeline_parsing_callback(ModulePassManager) => devirt_parse_module,
    add_function_pipeline_parsing_callback(FunctionPassManager) => devirt_parse_function,
}

extension_points! {
    add_pipeline_start_ep_callback(ModulePassManager) => devirt_at_pipeline_start,
    add_pipeline_early_simplification_ep_callback(ModulePassManager) => devirt_at_early_simplification,
    add_scalar_optimizer_late_ep_callback(FunctionPassManager) => devirt_at_scalar_late,
    add_optimizer_early_ep_callback(ModulePassManager) => devirt_at_optimizer_early,
    add_optimizer_last_ep_callback(ModulePassManager) => devirt_at_optimizer_last,
    add_full_lto_early_ep_callback(ModulePassManager) => devirt_at_full_lto_early,
    add_full_lto_last_ep_callback(ModulePassManager) => devirt_at_full_lto_last,
}
