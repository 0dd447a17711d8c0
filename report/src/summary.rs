//! Totals and rankings over call sites.

use crate::build::{Build, Site, saturating_sum};
use crate::fate::{Fate, Name, Status};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

#[derive(Serialize)]
pub struct Summary<'a> {
    pub totals: Totals,
    /// Strategies and then reasons, each with the most calls first.
    pub outcomes: Vec<Outcome<'a>>,
    /// With the most calls first.
    pub final_advice: Vec<FinalAdvice<'a>>,
    pub measured: Option<Measured>,
}

/// Numbers of sites. Each counts once, under its least direct copy.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Totals {
    pub calls: usize,
    pub direct: usize,
    pub guarded: usize,
    pub indirect: usize,
    pub deferred: usize,
}

#[derive(Serialize)]
pub struct Outcome<'a> {
    pub status: Status,
    pub name: &'a str,
    pub calls: usize,
}

#[derive(Serialize)]
pub struct FinalAdvice<'a> {
    /// `class` or `method`.
    pub kind: &'static str,
    pub name: &'a str,
    pub calls: usize,
    pub heat: u64,
}

/// What count mode saw at all sites together.
#[derive(Clone, Copy, Serialize)]
pub struct Measured {
    pub hits: u64,
    pub misses: u64,
}

impl Totals {
    pub fn count(statuses: impl IntoIterator<Item = Status>) -> Self {
        let mut totals = Self::default();
        for status in statuses {
            totals.calls += 1;
            match status {
                Status::Direct => totals.direct += 1,
                Status::Guarded => totals.guarded += 1,
                Status::Indirect => totals.indirect += 1,
                Status::Deferred => totals.deferred += 1,
            }
        }
        totals
    }

    pub fn of(&self, status: Status) -> usize {
        match status {
            Status::Direct => self.direct,
            Status::Guarded => self.guarded,
            Status::Indirect => self.indirect,
            Status::Deferred => self.deferred,
        }
    }
}

impl<'a> Summary<'a> {
    pub fn new(build: &'a Build, sites: &[Site]) -> Self {
        let mut final_advice = final_advice(build, sites, "class", |fate| fate.final_class);
        final_advice.extend(self::final_advice(build, sites, "method", |fate| fate.final_method));
        final_advice.sort_by_key(|it| (Reverse((it.calls, it.heat)), it.kind, it.name));
        Self {
            totals: Totals::count(sites.iter().map(|site| site.status())),
            outcomes: outcomes(build, sites),
            final_advice,
            measured: measured(build, sites),
        }
    }
}

fn outcomes<'a>(build: &'a Build, sites: &[Site]) -> Vec<Outcome<'a>> {
    let mut tally = BTreeMap::<_, usize>::new();
    for site in sites {
        *tally.entry((site.status(), site.lead().outcome)).or_default() += 1;
    }
    let outcome = |((status, name), calls)| Outcome { status, name: &build.names[name], calls };
    let mut outcomes: Vec<_> = tally.into_iter().map(outcome).collect();
    outcomes.sort_by_key(|it| (!it.status.is_rewritten(), Reverse(it.calls), it.name));
    outcomes
}

fn final_advice<'a>(
    build: &'a Build,
    sites: &[Site],
    kind: &'static str,
    subject: fn(&Fate) -> Name,
) -> Vec<FinalAdvice<'a>> {
    let mut advice = HashMap::new();
    for site in sites {
        let mut credited = Vec::new();
        for copy in site.copies.iter().filter(|copy| copy.status != Status::Direct) {
            let name = &build.names[subject(copy)];
            if name.is_empty() {
                continue;
            }
            let entry = advice.entry(name).or_insert(FinalAdvice { kind, name, calls: 0, heat: 0 });
            entry.heat = entry.heat.saturating_add(copy.heat);
            if !credited.contains(&name) {
                credited.push(name);
                entry.calls += 1;
            }
        }
    }
    advice.into_values().collect()
}

fn measured(build: &Build, sites: &[Site]) -> Option<Measured> {
    let counted = || sites.iter().filter_map(|&site| build.counts_of(site));
    build.counts.is_some().then(|| Measured {
        hits: saturating_sum(counted().map(|counts| counts.total_hits())),
        misses: saturating_sum(counted().map(|counts| counts.misses)),
    })
}

/// The `limit` sites with the greatest keys, greatest first. Ties go by site number.
pub fn top<'a, K: Ord>(
    sites: impl IntoIterator<Item = Site<'a>>,
    limit: usize,
    key: impl Fn(Site) -> K,
) -> Vec<Site<'a>> {
    let rank = |site: &Site| (Reverse(key(*site)), site.number());
    let mut sites: Vec<_> = sites.into_iter().collect();
    if limit < sites.len() {
        sites.select_nth_unstable_by_key(limit, rank);
        sites.truncate(limit);
    }
    sites.sort_by_cached_key(rank);
    sites
}
