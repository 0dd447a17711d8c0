//! Applies plans. Every change to how a call dispatches goes through the [`Gate`].

pub mod cleanup;
mod constants;
mod counters;
mod detour;
mod direct;
mod gate;
mod guard;
pub mod hints;
pub mod inline;
mod lookup;
mod remarks;
mod replace;
pub mod sink;
mod skip;
mod tidy;
pub mod type_tests;

pub use gate::{Check, Gate, Policy};
pub use remarks::{Notes, describe};
