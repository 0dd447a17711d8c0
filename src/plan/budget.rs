//! Shares out the code growth that a module may have.

/// The instructions that any module may grow by, however small it is.
const ALLOWANCE: u64 = 150;

pub struct Request {
    pub heat: f64,
    /// The cycles saved by one run.
    pub gain: f64,
    pub growth: u32,
}

/// Says for each request whether it is granted. Those that give most for their size go first.
pub fn grant(requests: &[Request], module_size: u64, percent: u32) -> Vec<bool> {
    // Heat is an estimate that can be wrong by orders of magnitude, while size is known.
    let worth = |request: &Request| {
        request.heat.powf(0.25) * request.gain / f64::from(request.growth.max(1))
    };
    let mut order: Vec<usize> = (0..requests.len()).collect();
    order.sort_by(|&a, &b| worth(&requests[b]).total_cmp(&worth(&requests[a])));

    let mut left =
        if percent == 0 { 0 } else { ALLOWANCE.max(module_size * u64::from(percent) / 100) };
    let mut granted = vec![false; requests.len()];
    for index in order {
        if let Some(rest) = left.checked_sub(requests[index].growth.into()) {
            (left, granted[index]) = (rest, true);
        }
    }
    granted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hot_and_small_requests_go_first() {
        let request = |heat, growth| Request { heat, gain: 10.0, growth };
        let requests = [request(10.0, 600), request(1e6, 600), request(10.0, 5)];
        assert_eq!(grant(&requests, 10_000, 10), [false, true, true]);
        assert_eq!(grant(&requests, 10_000, 0), [false; 3]);
    }
}
