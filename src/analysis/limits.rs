//! The budgets that keep each analysis linear. Past one, the analysis answers that it does not
//! know, which is always safe, and says so in a remark. `docs/design.md` lists them.

use crate::ir::{Inst, Remark, RemarkKind};

#[derive(Clone, Copy)]
pub enum Limit {
    /// Steps of the flow analysis for each instruction.
    FlowSteps,
    /// Places in one points-to set.
    Places,
    /// Instructions between a construction and a call.
    Search,
    /// Values that the type tests of one call merge. Clang's merges nest two or three deep.
    Merges,
    /// Inheritance paths of one class.
    Paths,
    /// Classes that the source of a cast may be. Each cast has an answer for each of them.
    CastClasses,
    /// Symbols of other modules that a link may not need.
    Imports,
    /// Instructions of a function whose guards are merged.
    MergedSize,
    /// Loops of a function in which loops are versioned, or lose their fallbacks.
    VersionedLoops,
}

impl Limit {
    pub const fn value(self) -> usize {
        match self {
            Limit::FlowSteps => 100,
            Limit::Places => 32,
            Limit::Search => 2000,
            Limit::Merges | Limit::Paths => 256,
            Limit::CastClasses => 1024,
            Limit::Imports => 4096,
            Limit::MergedSize => 20_000,
            Limit::VersionedLoops => 128,
        }
    }

    /// Whether `amount` is within the limit. If not, a remark at `inst` says so.
    pub fn allows(self, amount: usize, inst: Inst) -> bool {
        if amount > self.value() {
            self.report(inst);
        }
        amount <= self.value()
    }

    pub fn report(self, inst: Inst) {
        if !inst.function().module().wants_remarks() {
            return;
        }
        let (name, measure, consequence) = match self {
            Limit::FlowSteps => (
                "FlowBudget",
                "steps of flow analysis for each instruction",
                "guesses in this module come from static types alone",
            ),
            Limit::Places => {
                ("PlacesBudget", "objects reach this call", "it is guessed from its static type")
            }
            Limit::Search => (
                "SearchBudget",
                "instructions follow this object's creation",
                "its class is not proven",
            ),
            Limit::Merges => {
                ("MergeBudget", "values merge into this call", "its type tests prove nothing")
            }
            Limit::Paths => {
                ("PathBudget", "inheritance paths in a class", "casts have no guard for that class")
            }
            Limit::CastClasses => {
                ("CastBudget", "classes derive from this cast's source", "only flow can guess it")
            }
            Limit::Imports => (
                "ImportBudget",
                "symbols come from other modules",
                "no guard names what leads to the rest",
            ),
            Limit::MergedSize => {
                ("SizeBudget", "instructions in this function", "its guards are not merged")
            }
            Limit::VersionedLoops => ("LoopBudget", "loops in this function", "none is copied"),
        };
        let message = format!("more than {} {measure}, so {consequence}", self.value());
        Remark::new(RemarkKind::Analysis, name).text(&message).emit(inst, None);
    }
}
