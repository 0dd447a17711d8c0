//! Writes reports for people and for tools.

mod call;
pub mod html;
pub mod json;
mod source;
pub mod text;

use crate::fate::Status;
use crate::summary::Totals;

/// `1234567` as `1,234,567`.
fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// `part` as a percentage of `whole`, which may be zero.
fn percent(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 0.0 } else { 100.0 * part / whole }
}

/// Each status worth showing, with its calls and their share of all, in percent.
fn shares(totals: &Totals) -> impl Iterator<Item = (Status, usize, f64)> {
    let share = |status| {
        let calls = totals.of(status);
        (status, calls, percent(calls as f64, totals.calls as f64))
    };
    let shares = Status::BEST_FIRST.into_iter().map(share);
    shares.filter(|&(status, calls, _)| status != Status::Deferred || calls > 0)
}

/// The share of executions that a guard caught, in percent.
fn hit_rate(hits: u64, misses: u64) -> f64 {
    percent(hits as f64, hits as f64 + misses as f64)
}
