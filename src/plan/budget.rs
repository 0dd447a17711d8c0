//! Shares out the code growth that a module may have.

use itertools::Itertools;

/// The instructions that any module may grow by, however small it is.
const ALLOWANCE: u64 = 150;

#[derive(Clone, Copy)]
pub struct Request {
    pub benefit: f64,
    /// The instructions added.
    pub growth: u32,
}

impl Request {
    /// `gain` is the cycles saved by one run.
    pub fn new(heat: f64, gain: f64, growth: u32) -> Request {
        // Heat is an estimate that can be wrong by orders of magnitude, while size is known.
        Request { benefit: heat.powf(super::guard::knob("HEATP", 0.25)) * gain, growth }
    }

    fn worth(&self) -> f64 {
        self.benefit / f64::from(self.growth.max(1))
    }
}

/// Grants the requests that give most for their size. Each list can only be granted from its
/// front, and the result says how much of each was.
pub fn grant(lists: &[Vec<Request>], module_size: u64, percent: u32) -> Vec<usize> {
    let all = lists.iter().enumerate().flat_map(|(list, requests)| {
        requests
            .iter()
            .enumerate()
            .map(move |(position, request)| (request.worth(), list, position))
    });
    let mut left =
        if percent == 0 { 0 } else { ALLOWANCE.max(module_size * u64::from(percent) / 100) };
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
        assert_eq!(grant(&lists, 10_000, 10), [0, 1, 1]);
        assert_eq!(grant(&lists, 10_000, 0), [0; 3]);
    }
}
