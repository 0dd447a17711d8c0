//! The passes. Each one analyses, plans and rewrites, and returns whether it changed the IR.

pub mod cleanup;
pub mod guard;
mod hints;
pub mod inline;
pub mod promote;
mod prospect;
pub mod sink;
pub mod specialize;
mod survey;
pub mod tag;
pub mod wpd;

use std::path::PathBuf;

use crate::ir::{Analyses, Module};
use crate::plan::guard::Limits;
use crate::rewrite::{Gate, Policy};

#[derive(Clone)]
pub struct Settings {
    pub whole_program_visibility: bool,
    /// Whether one of our config files turned type tests on.
    pub added_type_tests: bool,
    /// Whether a compile for LTO leaves its guesses to the link.
    pub defer: bool,
    pub hints: Option<PathBuf>,
    pub write_hints: Option<PathBuf>,
    pub limits: Limits,
    pub policy: Policy,
    pub simulate_panic: bool,
}

/// The pipeline that a pass runs in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Named in `opt -passes`.
    Named,
    /// Clang at -O0.
    Unoptimized,
    Compile,
    ThinBackend,
    Link,
}

pub struct Context<'a> {
    pub module: Module,
    pub analyses: Analyses,
    pub settings: &'a Settings,
    pub stage: Stage,
}

impl Context<'_> {
    fn gate(&self) -> Gate<'_> {
        Gate::new(self.module, self.analyses, &self.settings.policy)
    }

    /// Whether the linker has already dropped what nothing refers to.
    fn is_in_link(&self) -> bool {
        matches!(self.stage, Stage::Link | Stage::ThinBackend)
    }

    fn precedes_link(&self) -> bool {
        self.stage == Stage::Compile
            && self.module.is_for_lto()
            && !self.module.has_stored_bitcode()
    }

    /// Whether the link that follows loads the plugin too.
    fn defers_to_link(&self) -> bool {
        self.settings.defer && self.precedes_link()
    }

    fn defers_guesses(&self) -> bool {
        self.defers_to_link() && !self.module.will_be_split()
    }
}
