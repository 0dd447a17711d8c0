//! Chooses the functions to copy for callers that always pass one class or one callback.
//!
//! A function whose loop calls through a parameter sees the targets of all its callers at once. A
//! copy for the callers that agree sees just one, which a single guard then covers.

use itertools::Itertools;

use super::budget::Request;

const MAX_FUNCTION_SIZE: u32 = 400;
const MAX_COPIES: usize = 4;
/// The cycles that one run of the call saves when it has one target instead of several.
const GAIN: f64 = 8.0;

/// A call of the function, and the one target that its argument leads to.
pub struct Caller<Call, Target> {
    pub call: Call,
    pub target: Target,
    pub heat: f64,
}

/// One copy of the function, for these calls.
pub struct Specialization<Call> {
    pub calls: Vec<Call>,
    pub request: Request,
}

pub fn is_small_enough(function_size: u32) -> bool {
    function_size <= MAX_FUNCTION_SIZE
}

/// `targets` is how many targets the site has for all callers together.
pub fn choose<Call: Copy, Target: PartialEq>(
    callers: &[Caller<Call, Target>],
    targets: usize,
    function_size: u32,
) -> Vec<Specialization<Call>> {
    // A chain of two guards serves two targets as well as copies would.
    if targets <= 2 {
        return Vec::new();
    }
    let mut groups: Vec<(&Target, Specialization<Call>)> = Vec::new();
    for caller in callers
        .iter()
        .sorted_by(|a, b| b.heat.total_cmp(&a.heat))
        .filter(|caller| caller.heat > 0.0)
    {
        match groups.iter().position(|(target, _)| **target == caller.target) {
            Some(group) => groups[group].1.calls.push(caller.call),
            None if groups.len() < MAX_COPIES => {
                let request = Request::new(caller.heat, GAIN, function_size);
                groups.push((&caller.target, Specialization { calls: vec![caller.call], request }));
            }
            None => {}
        }
    }
    groups.into_iter().map(|(_, copy)| copy).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn callers_that_agree_share_a_copy() {
        let callers = [(1, 'a', 5.0), (2, 'b', 9.0), (3, 'a', 1.0), (4, 'c', 0.0)]
            .map(|(call, target, heat)| Caller { call, target, heat });
        let copies: Vec<_> = choose(&callers, 3, 20).into_iter().map(|copy| copy.calls).collect();
        assert_eq!(copies, [vec![2], vec![1, 3]]);
        assert!(choose(&callers, 2, 20).is_empty());
    }
}
