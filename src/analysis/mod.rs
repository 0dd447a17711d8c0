//! Read-only questions about the IR. Each answer is proven, guessed, or a reason for neither.

pub mod body;
mod candidates;
pub mod closed;
pub mod detours;
pub mod finality;
mod flow;
pub mod frequency;
pub mod guess;
mod heat;
pub mod hints;
pub mod inlining;
pub mod knowledge;
pub mod known_object;
pub mod limits;
pub mod lookup;
mod merges;
pub mod names;
pub mod outline;
pub mod ownership;
mod population;
pub mod results;
pub mod role;
mod rtti;
pub mod sinking;
pub mod site;
mod tables;
pub mod type_tests;
