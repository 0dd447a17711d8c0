//! Looks through the instructions that merge values.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use crate::ir::Value;

/// The phis and selects that a guess looks through.
const MAX_MERGES: usize = 32;

/// The values that `start` is merged from, itself included. It opens up to `limit` of them.
pub fn sources<Parts: IntoIterator<Item = Value>>(
    start: Value,
    limit: usize,
    parts: impl Fn(Value) -> Parts,
) -> SmallVec<[Value; 2]> {
    let (mut found, mut seen): (SmallVec<_>, _) = (smallvec![start], FxHashSet::default());
    let mut next = 0;
    while let Some(&value) = found.get(next).filter(|_| next < limit) {
        found.extend(parts(value).into_iter().filter(|&part| part != start && seen.insert(part)));
        next += 1;
    }
    found
}

/// The values that `value` is chosen from, through phis and selects.
pub fn choices(value: Value) -> impl Iterator<Item = Value> {
    let alternatives = |merge: Value| merge.alternatives().into_iter().flatten().take(MAX_MERGES);
    let found = sources(value, MAX_MERGES, alternatives).into_iter().enumerate();
    found
        .filter(|(position, it)| *position >= MAX_MERGES || it.alternatives().is_none())
        .map(|it| it.1)
}
