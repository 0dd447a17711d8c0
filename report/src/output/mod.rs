//! Writes reports for people and for tools.

mod call;
pub mod html;
pub mod json;
mod source;
pub mod text;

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

/// The share of executions that a guard caught, in percent.
fn hit_rate(hits: u64, misses: u64) -> f64 {
    percent(hits as f64, hits as f64 + misses as f64)
}
