//! libdevirt: an LLVM pass plugin that makes virtual and other indirect calls direct.
//!
//! Data flows one way, and each layer uses only those above it:
//!
//! - [`ir`] wraps LLVM.
//! - [`analysis`] reads the IR, and answers with a proof, a guess or a reason.
//! - [`plan`] chooses a strategy for each call, within budgets.
//! - [`rewrite`] applies plans, through one gate.
//! - [`passes`] put those three together.
//! - [`plugin`] hands the passes to opt, clang and lld.

mod analysis;
mod ir;
mod passes;
mod plan;
mod plugin;
mod rewrite;
