//! Decides which remarks about a site still hold when the build is over.
//!
//! A site has many remarks: a call in a header is compiled in every unit that uses it, inlining
//! copies it into other functions, and LTO looks at it twice. Later remarks replace earlier ones,
//! repeats count once, and copies that ended differently all stay.

use crate::build::Origin;
use crate::fate::{Fate, Status};
use std::cmp::Reverse;

/// Leaves the fates that hold, grouped by site, with the least direct and hottest of each first.
/// Works in place, because the fates are most of the program's memory.
pub fn merge(fates: &mut Vec<Fate>, origins: &[Origin]) {
    let from_link = |fate: &Fate| origins[fate.origin as usize].from_link;
    let link_recorded = fates.iter().any(from_link);
    fates.sort_unstable_by_key(|fate| {
        let copy = (fate.function, fate.status, fate.outcome, fate.targets);
        (fate.site, copy, Reverse(fate.heat), fate.origin)
    });

    let mut holds = Vec::with_capacity(fates.len());
    for site in fates.chunk_by(|a, b| a.site == b.site) {
        // The link may have inlined the deferred copy anywhere, or dropped it as dead code.
        let settled = link_recorded && site.iter().any(|fate| fate.status != Status::Deferred);
        for in_function in site.chunk_by(|a, b| a.function == b.function) {
            let relinked = in_function.iter().any(from_link);
            holds.extend(in_function.iter().map(|fate| match fate.status {
                Status::Deferred => !settled,
                Status::Indirect => from_link(fate) || !relinked,
                Status::Guarded | Status::Direct => true,
            }));
        }
    }
    let mut holds = holds.into_iter();
    fates.retain(|_| holds.next() == Some(true));

    // The linker keeps one definition of an inline function, so heat does not add up over units.
    fates.dedup_by_key(|fate| (fate.site, fate.function, fate.status, fate.outcome, fate.targets));
    for site in fates.chunk_by_mut(|a, b| a.site == b.site) {
        site.sort_by_key(|fate| (fate.status, Reverse(fate.heat)));
    }
}
