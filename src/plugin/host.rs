//! The host's pass builder and pass managers.
//!
//! Callbacks are registered through `llvm-plugin`'s API. That API has no CGSCC passes, gives all
//! passes one name and hides LLVM's analyses, so the passes themselves come from the bridge.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::NonNull;

use super::api::{self, OptimizationLevel, PipelineParsing};
use crate::ir::bridge::Text;
use crate::ir::{Analyses, Function, Module};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Point {
    PipelineStart,
    EarlySimplification,
    CgsccLate,
    ScalarLate,
    OptimizerEarly,
    OptimizerLast,
    FullLtoEarly,
    FullLtoLast,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Unoptimized,
    Optimized,
}

/// A pass manager that is being filled. It is valid during the callback that receives it.
#[derive(Clone, Copy)]
pub enum Manager {
    Module(RawManager),
    Cgscc(RawManager),
    Function(RawManager),
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct RawManager(NonNull<c_void>);

#[derive(Clone, Copy)]
pub enum Unit {
    Module(Module),
    Function(Function),
}

/// A boxed Rust closure that C++ owns. It calls `call` with `data`, and `drop` once at the end.
#[repr(C)]
pub(super) struct Closure<Call> {
    data: *mut c_void,
    drop: unsafe extern "C" fn(*mut c_void),
    call: Call,
}

pub(super) type Run<Ir> = Closure<unsafe extern "C" fn(*mut c_void, Ir, Analyses) -> bool>;
pub(super) type Extend = Closure<unsafe extern "C" fn(*mut c_void, RawManager, c_int)>;
pub(super) type Parse = Closure<unsafe extern "C" fn(*mut c_void, Text, RawManager) -> bool>;

fn closure<F, Call>(body: F, call: Call) -> Closure<Call> {
    unsafe extern "C" fn drop_box<F>(data: *mut c_void) {
        // SAFETY: `data` is the box made below, and C++ drops it once.
        drop(unsafe { Box::from_raw(data.cast::<F>()) });
    }
    Closure { data: Box::into_raw(Box::new(body)).cast(), drop: drop_box::<F>, call }
}

fn run<Ir, F: Fn(Ir, Analyses) -> bool + 'static>(body: F) -> Run<Ir> {
    unsafe extern "C" fn call<Ir, F: Fn(Ir, Analyses) -> bool>(
        data: *mut c_void,
        ir: Ir,
        analyses: Analyses,
    ) -> bool {
        // SAFETY: `data` is the boxed `F`, which lives until it is dropped.
        unsafe { (*data.cast::<F>())(ir, analyses) }
    }
    closure(body, call::<Ir, F>)
}

pub(super) fn extend<F: Fn(RawManager, OptimizationLevel) + 'static>(body: F) -> Extend {
    unsafe extern "C" fn call<F: Fn(RawManager, OptimizationLevel)>(
        data: *mut c_void,
        manager: RawManager,
        level: c_int,
    ) {
        use OptimizationLevel::{O0, O1, O2, O3, Os, Oz};
        // SAFETY: `data` is the boxed `F`, which lives until it is dropped.
        unsafe { (*data.cast::<F>())(manager, [O0, O1, O2, O3, Os, Oz][level as usize]) }
    }
    closure(body, call::<F>)
}

pub(super) fn parse<F: Fn(&str, RawManager) -> bool + 'static>(body: F) -> Parse {
    unsafe extern "C" fn call<F: Fn(&str, RawManager) -> bool>(
        data: *mut c_void,
        name: Text,
        manager: RawManager,
    ) -> bool {
        // SAFETY: `data` is the boxed `F`, which lives until it is dropped.
        unsafe { (*data.cast::<F>())(&name.to_str(), manager) }
    }
    closure(body, call::<F>)
}

// SAFETY: each signature matches its definition in `ir/bridge/passes.cpp` or `options.cpp`.
unsafe extern "C" {
    fn devirt_add_module_pass(
        manager: RawManager,
        row: c_uint,
        name: *const c_char,
        body: Run<Module>,
    );
    fn devirt_add_function_pass(
        manager: RawManager,
        row: c_uint,
        name: *const c_char,
        body: Run<Function>,
    );
    fn devirt_add_function_pass_to_module(
        manager: RawManager,
        row: c_uint,
        name: *const c_char,
        body: Run<Function>,
    );
    fn devirt_add_function_pass_to_cgscc(
        manager: RawManager,
        row: c_uint,
        name: *const c_char,
        body: Run<Function>,
    );
    fn devirt_announce_pass(builder: *mut c_void, name: *const c_char);
    fn devirt_parse_cgscc(builder: *mut c_void, body: Parse);
    fn devirt_at_cgscc_late(builder: *mut c_void, body: Extend);
    safe fn devirt_register_option(
        name: Text<'static>,
        help: Text<'static>,
        value: Text<'static>,
        set: extern "C" fn(*mut c_void, Text, Text) -> bool,
    );
    fn devirt_option_error(option: *mut c_void, message: Text);
}

pub struct Builder {
    raw: *mut c_void,
    api: api::PassBuilder,
}

impl Builder {
    /// # Safety
    /// `raw` is an `llvm::PassBuilder` that outlives the result.
    pub unsafe fn from_raw(raw: *mut c_void) -> Builder {
        // SAFETY: the caller's promise.
        Builder { raw, api: unsafe { api::PassBuilder::from_raw(raw) } }
    }

    /// Makes a pass known to options such as `-print-after`.
    pub fn announce(&mut self, name: &'static CStr) {
        // SAFETY: `raw` is a live pass builder, and the name is static.
        unsafe { devirt_announce_pass(self.raw, name.as_ptr()) }
    }

    /// `add` returns whether it knew the name.
    pub fn on_pass_name(&mut self, add: fn(&str, Manager) -> bool) {
        let answer =
            |is_known| if is_known { PipelineParsing::Parsed } else { PipelineParsing::NotParsed };
        self.api.add_module_pipeline_parsing_callback(move |name, manager| {
            answer(add(name, manager.into()))
        });
        self.api.add_function_pipeline_parsing_callback(move |name, manager| {
            answer(add(name, manager.into()))
        });
        // SAFETY: `raw` is a live pass builder.
        unsafe {
            devirt_parse_cgscc(
                self.raw,
                parse(move |name, manager| add(name, Manager::Cgscc(manager))),
            )
        }
    }

    pub fn at(&mut self, point: Point, add: impl Fn(Manager, Level) + 'static) {
        let add = move |manager, level| {
            add(
                manager,
                if matches!(level, OptimizationLevel::O0) {
                    Level::Unoptimized
                } else {
                    Level::Optimized
                },
            )
        };
        match point {
            Point::PipelineStart => self
                .api
                .add_pipeline_start_ep_callback(move |manager, level| add(manager.into(), level)),
            Point::EarlySimplification => {
                self.api.add_pipeline_early_simplification_ep_callback(move |manager, level| {
                    add(manager.into(), level)
                })
            }
            Point::ScalarLate => {
                self.api.add_scalar_optimizer_late_ep_callback(move |manager, level| {
                    add(manager.into(), level)
                })
            }
            Point::OptimizerEarly => self
                .api
                .add_optimizer_early_ep_callback(move |manager, level| add(manager.into(), level)),
            Point::OptimizerLast => self
                .api
                .add_optimizer_last_ep_callback(move |manager, level| add(manager.into(), level)),
            Point::FullLtoEarly => self
                .api
                .add_full_lto_early_ep_callback(move |manager, level| add(manager.into(), level)),
            Point::FullLtoLast => self
                .api
                .add_full_lto_last_ep_callback(move |manager, level| add(manager.into(), level)),
            // SAFETY: `raw` is a live pass builder.
            Point::CgsccLate => unsafe {
                devirt_at_cgscc_late(
                    self.raw,
                    extend(move |manager, level| add(Manager::Cgscc(manager), level)),
                )
            },
        }
    }
}

/// The crate keeps the address of LLVM's manager in a private field.
fn unwrap<Wrapper>(manager: &Wrapper) -> RawManager {
    const { assert!(size_of::<Wrapper>() == size_of::<RawManager>()) };
    // SAFETY: that address is the wrapper's only field, as its size confirms, and is not null.
    unsafe { std::mem::transmute_copy(manager) }
}

impl From<&mut api::ModulePassManager> for Manager {
    fn from(manager: &mut api::ModulePassManager) -> Manager {
        Manager::Module(unwrap(manager))
    }
}

impl From<&mut api::FunctionPassManager> for Manager {
    fn from(manager: &mut api::FunctionPassManager) -> Manager {
        Manager::Function(unwrap(manager))
    }
}

impl Manager {
    pub fn add_module_pass(
        self,
        row: usize,
        name: &'static CStr,
        body: impl Fn(Unit, Analyses) -> bool + 'static,
    ) {
        let Manager::Module(manager) = self else {
            unreachable!("a module pass runs only at a module's points")
        };
        let body = run(move |module, analyses| body(Unit::Module(module), analyses));
        // SAFETY: the manager is a live module pass manager, and the name is static.
        unsafe { devirt_add_module_pass(manager, row as c_uint, name.as_ptr(), body) }
    }

    /// In a CGSCC manager, the call graph is updated after the pass.
    pub fn add_function_pass(
        self,
        row: usize,
        name: &'static CStr,
        body: impl Fn(Unit, Analyses) -> bool + 'static,
    ) {
        let (row, name) = (row as c_uint, name.as_ptr());
        let body = run(move |function, analyses| body(Unit::Function(function), analyses));
        // SAFETY: each manager is live and of the kind that its function takes, and the name is static.
        unsafe {
            match self {
                Manager::Module(manager) => {
                    devirt_add_function_pass_to_module(manager, row, name, body)
                }
                Manager::Cgscc(manager) => {
                    devirt_add_function_pass_to_cgscc(manager, row, name, body)
                }
                Manager::Function(manager) => devirt_add_function_pass(manager, row, name, body),
            }
        }
    }
}

/// Adds `-NAME` to LLVM's command line. An empty `value` makes it a flag.
pub fn register_option(name: &'static str, help: &'static str, value: &'static str) {
    extern "C" fn set(option: *mut c_void, name: Text, value: Text) -> bool {
        let result = super::options::set_from_command_line(&name.to_str(), &value.to_str());
        // SAFETY: `option` is the option that is calling.
        result
            .inspect_err(|problem| unsafe { devirt_option_error(option, problem.as_str().into()) })
            .is_ok()
    }
    devirt_register_option(name.into(), help.into(), value.into(), set);
}
