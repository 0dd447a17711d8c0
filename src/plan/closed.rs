//! Chooses among the strategies for a call whose every target is known.

use itertools::Itertools;

use super::layout::Layout;
use crate::analysis::closed::ClosedCall;
use crate::analysis::knowledge::Proven;
use crate::ir::{Global, Symbol};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    /// Every vtable has the same function: call it.
    SingleImplementation,
    /// Every target returns the same constant: use it.
    UniformReturn,
    /// Only this member's boolean differs: compare the vptr.
    UniqueReturn { member: usize },
    /// Each class's constant goes this many bytes before its address point: load it.
    ConstantPropagation { distance: i64 },
}

pub struct ClosedPlan {
    pub call: Proven<ClosedCall>,
    pub strategy: Strategy,
}

impl ClosedPlan {
    /// What the call's function refers to afterwards.
    pub fn named_symbol(&self) -> Option<Symbol> {
        let members = &self.call.members;
        match self.strategy {
            Strategy::SingleImplementation => Some(*members[0].function),
            Strategy::UniqueReturn { member } => Some(*members[member].point.global),
            Strategy::UniformReturn | Strategy::ConstantPropagation { .. } => None,
        }
    }
}

pub fn choose(call: Proven<ClosedCall>, layout: &mut Layout<Global>) -> Option<ClosedPlan> {
    let strategy = match &call.results {
        _ if call.members.iter().map(|member| member.function).all_equal() => {
            Strategy::SingleImplementation
        }
        None => return None,
        Some(results) if results.values.iter().all_equal() => Strategy::UniformReturn,
        Some(_) if !call.has_vptr => return None,
        Some(results) => match odd_one_out(&results.values).filter(|_| results.width == 1) {
            Some(member) => Strategy::UniqueReturn { member },
            None if call.owns_vtables => {
                let points = call
                    .members
                    .iter()
                    .map(|member| (member.point.global, member.point.offset))
                    .collect_vec();
                Strategy::ConstantPropagation { distance: layout.reserve(&points, results.size())? }
            }
            None => return None,
        },
    };
    Some(ClosedPlan { call, strategy })
}

/// The position of a boolean that no other equals. A lone true is preferred, as it reads better.
fn odd_one_out(booleans: &[i64]) -> Option<usize> {
    [true, false].into_iter().find_map(|wanted| {
        booleans.iter().positions(|&value| (value != 0) == wanted).exactly_one().ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_one_boolean_that_differs() {
        assert_eq!(odd_one_out(&[0, -1, 0]), Some(1));
        assert_eq!(odd_one_out(&[-1, -1, 0]), Some(2));
        assert_eq!(odd_one_out(&[-1, -1, 0, 0]), None);
    }
}
