//! Shares out the code growth that a module may have.

use itertools::Itertools;

/// The instructions that guards may add to any module, however small it is.
const FLOOR: u64 = 150;
/// Hot code does not grow with the program, so the first instructions of a module count more.
const SMALL_MODULE: u64 = 7000;
const SMALL_MODULE_FACTOR: u64 = 3;
/// Heat is an estimate that can be wrong by orders of magnitude, while size is known.
const HEAT_DAMPING: f64 = 0.4;

/// The instructions that guards may add.
pub fn for_guards(module_size: u64, percent: u32) -> u64 {
    let weighted = module_size + module_size.min(SMALL_MODULE) * (SMALL_MODULE_FACTOR - 1);
    if percent == 0 { 0 } else { FLOOR.max(weighted * u64::from(percent) / 100) }
}

/// The instructions that specialized functions may add.
pub fn for_copies(module_size: u64, percent: u32) -> u64 {
    for_guards(module_size, percent) / 3
}

/// The instructions that inlining and copies of loops may add, beyond what guards planned, to
/// functions of this total size.
pub fn for_follow_up(guarded_size: u64, percent: u32) -> u64 {
    for_guards(guarded_size, percent) * 5 / 6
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
        Request { benefit: heat.powf(HEAT_DAMPING) * gain, growth }
    }

    fn worth(&self) -> f64 {
        self.benefit / f64::from(self.growth.max(1))
    }
}

/// Grants the requests that give most for their size. Each list can only be granted from its
/// front, and the result says how much of each was.
pub fn grant(lists: &[Vec<Request>], mut left: u64) -> Vec<usize> {
    let all = lists.iter().enumerate().flat_map(|(list, requests)| {
        requests
            .iter()
            .enumerate()
            .map(move |(position, request)| (request.worth(), list, position))
    });
    let mut granted = vec![0; lists.len()];
    for (_, list, position) in all.sorted_by(|a, b| b.0.total_cmp(&a.0)) {
        if let Some(rest) = left
            .checked_sub(lists[list][position].growth.into())
            .filter(|_| granted[list] == position)
        {
            (left, granted[list]) = (rest, position + 1);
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
        assert_eq!(grant(&lists, 1000), [0, 1, 1]);
        assert_eq!(grant(&lists, for_guards(10_000, 0)), [0; 3]);
    }
}
