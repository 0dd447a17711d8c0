//! Shares out the code growth that a module may have.

use itertools::Itertools;

/// The instructions that guards may add to any module, however small it is, and for any gain.
const FLOOR: u64 = 150;
/// Hot code does not grow with the program, so the first instructions of a module count more.
const SMALL_MODULE: u64 = 50_000;
const SMALL_MODULE_FACTOR: u64 = 3;
/// The least benefit for each instruction if the growth is 1%. More growth lowers it.
const MIN_WORTH: f64 = 2.4;
/// A guard is outstanding if it is worth this many times the least. A large program that dispatches
/// everywhere has many, so for them the rest of a module counts more as well.
const OUTSTANDING: f64 = 8.0;
const OUTSTANDING_FACTOR: u64 = 2;
/// Heat is an estimate that can be wrong by orders of magnitude, while size is known. So only its
/// logarithm counts, to this power.
const HEAT_WEIGHT: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct Budget {
    instructions: u64,
    /// A module with little to gain leaves the rest unspent.
    min_worth: f64,
    outstanding_instructions: u64,
}

impl Budget {
    /// The total that a request of this worth may bring the spending to.
    fn limit(self, worth: f64) -> u64 {
        if worth < self.min_worth {
            self.instructions.min(FLOOR)
        } else if worth < self.min_worth * OUTSTANDING {
            self.instructions
        } else {
            self.outstanding_instructions
        }
    }
}

/// The instructions that code of this size may grow by.
pub fn allowance(size: u64, percent: u32) -> u64 {
    weighted_allowance(size, percent, 1)
}

fn weighted_allowance(size: u64, percent: u32, factor_of_rest: u64) -> u64 {
    let first = size.min(SMALL_MODULE);
    let weighted = first * SMALL_MODULE_FACTOR + (size - first) * factor_of_rest;
    if percent == 0 { 0 } else { FLOOR.max(weighted * u64::from(percent) / 100) }
}

pub fn for_guards(module_size: u64, percent: u32) -> Budget {
    Budget {
        instructions: allowance(module_size, percent),
        min_worth: MIN_WORTH / f64::from(percent),
        outstanding_instructions: weighted_allowance(module_size, percent, OUTSTANDING_FACTOR),
    }
}

/// For specialized functions.
pub fn for_copies(module_size: u64, percent: u32) -> Budget {
    let instructions = allowance(module_size, percent) / 3;
    Budget { instructions, min_worth: 0.0, outstanding_instructions: instructions }
}

#[derive(Clone, Copy)]
pub struct Request {
    pub benefit: f64,
    /// The instructions added.
    pub growth: u32,
}

impl Request {
    /// `gain` is the cycles saved by one run.
    pub fn new(heat: f64, gain: f64, growth: u32) -> Request {
        Request { benefit: heat.ln_1p().powf(HEAT_WEIGHT) * gain, growth }
    }

    fn worth(&self) -> f64 {
        self.benefit / f64::from(self.growth.max(1))
    }
}

/// Grants the requests that give most for their size. Each list can only be granted from its
/// front, and the result says how much of each was.
pub fn grant(lists: &[Vec<Request>], budget: Budget) -> Vec<usize> {
    let all = lists.iter().enumerate().flat_map(|(list, requests)| {
        requests
            .iter()
            .enumerate()
            .map(move |(position, request)| (request.worth(), list, position))
    });
    let (mut granted, mut spent) = (vec![0; lists.len()], 0);
    for (worth, list, position) in all.sorted_by(|a, b| b.0.total_cmp(&a.0)) {
        let total = spent + u64::from(lists[list][position].growth);
        if granted[list] == position && total <= budget.limit(worth) {
            (spent, granted[list]) = (total, position + 1);
        }
    }
    granted
}

#[cfg(test)]
mod tests {
    use super::*;

    fn request(heat: f64, growth: u32) -> Request {
        Request::new(heat, 10.0, growth)
    }

    #[test]
    fn hot_and_small_requests_go_first() {
        let lists = [
            vec![request(10.0, 600)],
            vec![request(1e6, 600)],
            vec![request(10.0, 5), request(10.0, 500)],
        ];
        assert_eq!(grant(&lists, for_copies(25_000, 4)), [0, 1, 1]);
        assert_eq!(grant(&lists, for_guards(10_000, 0)), [0; 3]);
    }

    #[test]
    fn only_outstanding_guards_get_more_and_only_in_a_large_module() {
        let spent = |heat, budget| {
            grant(&vec![vec![request(heat, 50)]; 5_000], budget).iter().sum::<usize>() * 50
        };
        assert_eq!(spent(1e6, for_guards(10_000, 4)), 1_200);
        assert_eq!(spent(1e6, for_guards(1_000_000, 4)), 82_000);
        assert_eq!(spent(100.0, for_guards(1_000_000, 4)), 44_000);
        assert_eq!(spent(1e6, for_copies(1_000_000, 4)), 14_650);
    }

    #[test]
    fn poor_requests_get_only_the_floor_unless_growth_is_raised() {
        let lists = vec![vec![request(10.0, 100)]; 3];
        assert_eq!(grant(&lists, for_guards(10_000, 4)), [1, 0, 0]);
        assert_eq!(grant(&lists, for_guards(10_000, 40)), [1, 1, 1]);
    }
}
