//! Chooses at most one strategy for each call, within budgets. Nothing here touches the IR.

pub mod budget;
pub mod chains;
pub mod closed;
pub mod guard;
pub mod inlining;
pub mod layout;
pub mod specialize;

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use crate::analysis::knowledge::{Outcome, Proven, Target};
use crate::ir::Address;

pub enum Plan {
    /// The object's construction is in sight.
    KnownObject(Proven<Target>),
    Closed(Rc<closed::ClosedPlan>),
    /// The only plan that can hold a guess, and it keeps the original call.
    Guard(chains::Chain),
}

impl Plan {
    /// Where the call goes afterwards, or whose results stand in for it.
    pub fn targets(&self) -> Vec<Target> {
        match self {
            Plan::KnownObject(target) => vec![Target::clone(target)],
            Plan::Guard(chains::Chain { arms, lookup }) => {
                let guarded =
                    arms.iter().map(|arm| (arm.target.outcome, arm.target.points.clone()));
                let answered = lookup.iter().flat_map(|lookup| lookup.outcomes());
                by_outcome(guarded.chain(answered.map(|(point, outcome)| (outcome, vec![point]))))
            }
            Plan::Closed(plan) => by_outcome(
                plan.call.members.iter().map(|it| (Outcome::Call(it.function), vec![it.point])),
            ),
        }
    }

    /// The classes whose vtables a lookup moves, whether it answers for them or not.
    pub fn row(&self) -> &[Address] {
        match self {
            Plan::Guard(chains::Chain { lookup: Some(lookup), .. }) => &lookup.row.points,
            _ => &[],
        }
    }

    /// The strategy's one name in code, remarks and tests.
    pub fn name(&self) -> &'static str {
        match self {
            Plan::KnownObject(_) => "KnownObject",
            Plan::Guard(_) => "Guard",
            Plan::Closed(plan) => match plan.strategy {
                closed::Strategy::SingleImplementation => "SingleImplementation",
                closed::Strategy::UniformReturn => "UniformReturn",
                closed::Strategy::UniqueReturn { .. } => "UniqueReturn",
                closed::Strategy::ConstantPropagation { .. } => "ConstantPropagation",
            },
        }
    }
}

fn by_outcome(outcomes: impl Iterator<Item = (Outcome, Vec<Address>)>) -> Vec<Target> {
    let mut points = IndexMap::<_, IndexSet<_>>::new();
    for (outcome, more) in outcomes {
        points.entry(outcome).or_default().extend(more);
    }
    points
        .into_iter()
        .map(|(outcome, points)| Target { outcome, points: Vec::from_iter(points) })
        .collect()
}
