//! Everything known about one build, by call site.

use crate::fate::{Fate, Names, SiteNumber, Status};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Default)]
pub struct Build {
    /// Grouped by site, each site's leading fate first.
    pub fates: Vec<Fate>,
    pub names: Names,
    pub origins: Vec<Origin>,
    /// Remarks that give no call's fate, such as those about budgets, by name.
    pub notes: BTreeMap<String, Note>,
    /// What count mode measured, if the user gave its files.
    pub counts: Option<Counts>,
    /// Reasons that the picture may be incomplete.
    pub problems: Vec<String>,
}

/// A record file.
pub struct Origin {
    pub path: PathBuf,
    pub from_link: bool,
}

#[derive(Serialize)]
pub struct Note {
    /// The text of the first remark of this name.
    pub message: String,
    pub count: usize,
}

pub type Counts = BTreeMap<SiteNumber, SiteCounts>;

#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct SiteCounts {
    /// How often each guard matched, by target.
    pub hits: BTreeMap<String, u64>,
    /// How often the indirect call ran.
    pub misses: u64,
}

impl SiteCounts {
    pub fn total_hits(&self) -> u64 {
        saturating_sum(self.hits.values().copied())
    }
}

impl Build {
    /// In the order of their numbers.
    pub fn sites(&self) -> impl Iterator<Item = Site<'_>> {
        self.fates.chunk_by(|a, b| a.site == b.site).map(|copies| Site { copies })
    }

    pub fn has_site(&self, number: SiteNumber) -> bool {
        self.fates.binary_search_by_key(&number, |fate| fate.site).is_ok()
    }

    pub fn origin_of(&self, fate: &Fate) -> &Origin {
        &self.origins[fate.origin as usize]
    }

    pub fn counts_of(&self, site: Site) -> Option<&SiteCounts> {
        self.counts.as_ref()?.get(&site.number())
    }
}

/// One call in the source, with each of its copies. There is at least one.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub copies: &'a [Fate],
}

impl<'a> Site<'a> {
    /// The fate that stands for the site: the hottest of its least direct copies.
    pub fn lead(self) -> &'a Fate {
        &self.copies[0]
    }

    pub fn number(self) -> SiteNumber {
        self.lead().site
    }

    pub fn status(self) -> Status {
        self.lead().status
    }

    /// Estimated executions of the copies that share the site's status.
    pub fn heat(self) -> u64 {
        let alike = self.copies.iter().filter(|copy| copy.status == self.status());
        saturating_sum(alike.map(|copy| copy.heat))
    }

    /// A copy that knows its line, if any does. Merging two calls into one loses it.
    pub fn located(self) -> &'a Fate {
        self.copies.iter().find(|copy| copy.line != 0).unwrap_or(self.lead())
    }
}

pub fn saturating_sum(numbers: impl IntoIterator<Item = u64>) -> u64 {
    numbers.into_iter().fold(0, u64::saturating_add)
}
