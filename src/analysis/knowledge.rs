//! The two kinds of knowledge about a call.
//!
//! Only `analysis/` can make a [`Proven`], and every rewrite that removes the indirect call
//! demands one. A [`Guess`] has no way to become one, so it always ends up behind a guard.

use std::ops::Deref;

use crate::ir::{Address, Function};

/// A fact that holds in every execution.
#[derive(Clone, Debug)]
pub struct Proven<T>(T);

impl<T> Proven<T> {
    pub(super) fn new(fact: T) -> Self {
        Proven(fact)
    }
}

impl<T> Deref for Proven<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

/// What a call comes to for some class of objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Call(Function),
    /// A `dynamic_cast` moves the pointer by this many bytes, or fails.
    Cast(Option<i64>),
}

/// An outcome, and the vtable address points that are known to lead to it.
#[derive(Clone, Debug)]
pub struct Target {
    pub outcome: Outcome,
    /// Empty when the target is known only as a function pointer.
    pub points: Vec<Address>,
}

#[derive(Clone, Debug)]
pub struct Guess {
    pub target: Target,
    /// The estimated fraction of the site's calls that go there.
    pub share: f64,
}

/// Why a call stays as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    Deferred,
    NoCandidates,
    TooManyTargets,
    LargeTargets,
    OpaqueTargets,
    NewImports,
    Cold,
    OptimizedForSize,
    Budget,
    Profiled,
    Skipped,
    UnsupportedAbi,
}

impl Target {
    /// The compares in its guard. A cast has no function pointer that could stand for its classes.
    pub fn compares(&self) -> u32 {
        if self.outcome.function().is_some() { 1 } else { self.points.len() as u32 }
    }
}

impl Outcome {
    pub fn function(self) -> Option<Function> {
        match self {
            Outcome::Call(function) => Some(function),
            Outcome::Cast(_) => None,
        }
    }
}
