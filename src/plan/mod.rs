//! Chooses at most one strategy for each call, within budgets. Nothing here touches the IR.

pub mod budget;
pub mod chains;
pub mod closed;
pub mod guard;
pub mod inlining;
pub mod layout;
pub mod specialize;

use std::rc::Rc;

use indexmap::IndexMap;

use crate::analysis::closed::Member;
use crate::analysis::knowledge::{Outcome, Proven, Target};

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
            Plan::Guard(chains::Chain { lookup: Some(lookup), .. }) => by_function(&lookup.members),
            Plan::Guard(chain) => chain.arms.iter().map(|arm| arm.target.clone()).collect(),
            Plan::Closed(plan) => by_function(&plan.call.members),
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

fn by_function(members: &[Member]) -> Vec<Target> {
    let mut points = IndexMap::<_, Vec<_>>::new();
    for member in members {
        points.entry(Outcome::Call(member.function)).or_default().push(member.point);
    }
    points.into_iter().map(|(outcome, points)| Target { outcome, points }).collect()
}
