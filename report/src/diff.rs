//! Compares a build with an earlier one, site by site.

use crate::build::{Build, Site};
use crate::fate::{SiteNumber, Status};
use crate::records;
use crate::summary::Totals;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::cmp::{Ordering, Reverse};
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

/// The version of the JSON that is written, and accepted as a baseline.
pub const JSON_VERSION: u32 = 1;

/// As much of the earlier build as a comparison needs. This is a subset of the JSON report.
#[derive(Deserialize)]
pub struct Baseline {
    version: u32,
    pub problems: Vec<String>,
    /// In the order of their numbers.
    calls: Vec<EarlierCall>,
}

#[derive(Clone, Copy, Deserialize)]
struct EarlierCall {
    site: SiteNumber,
    status: Status,
}

impl Baseline {
    /// Reads a saved `.json` report, or a build's records.
    pub fn load(path: &Path) -> Result<Self> {
        if path.is_file() && path.extension().is_some_and(|extension| extension == "json") {
            return Self::from_json(path)
                .with_context(|| format!("cannot use {} as a `--json` report", path.display()));
        }
        let build = records::load(&[path.to_owned()])?;
        let call = |site: Site| EarlierCall { site: site.number(), status: site.status() };
        let calls = build.sites().map(call).collect();
        Ok(Self { version: JSON_VERSION, calls, problems: build.problems })
    }

    fn from_json(path: &Path) -> Result<Self> {
        let mut baseline: Self = serde_json::from_reader(BufReader::new(File::open(path)?))?;
        let version = baseline.version;
        ensure!(version == JSON_VERSION, "it has version {version}, not {JSON_VERSION}");
        baseline.calls.sort_unstable_by_key(|call| call.site);
        Ok(baseline)
    }

    fn status(&self, site: SiteNumber) -> Option<Status> {
        let index = self.calls.binary_search_by_key(&site, |call| call.site).ok()?;
        Some(self.calls[index].status)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// A call is less direct than it was
    Worse,
    /// A call that the earlier build did not have is indirect
    NewIndirect,
    #[value(skip)]
    Better,
}

impl Change {
    fn between(before: Option<Status>, now: Status) -> Option<Self> {
        // A deferred call's code was not linked, so it is as if that build did not have it.
        match (before, now) {
            (_, Status::Deferred) => None,
            (None | Some(Status::Deferred), _) => {
                (now == Status::Indirect).then_some(Self::NewIndirect)
            }
            (Some(before), _) => match now.cmp(&before) {
                Ordering::Less => Some(Self::Worse),
                Ordering::Equal => None,
                Ordering::Greater => Some(Self::Better),
            },
        }
    }
}

pub struct ChangedSite<'a> {
    pub change: Change,
    pub before: Option<Status>,
    pub site: Site<'a>,
}

pub struct Diff<'a> {
    pub before: Totals,
    pub after: Totals,
    /// Grouped by kind of change, the hottest of each first.
    pub changes: Vec<ChangedSite<'a>>,
    pub added: usize,
    pub removed: usize,
}

impl<'a> Diff<'a> {
    pub fn new(baseline: &Baseline, build: &'a Build) -> Self {
        let mut changes = Vec::new();
        let mut added = 0;
        for site in build.sites() {
            let before = baseline.status(site.number());
            added += usize::from(before.is_none());
            if let Some(change) = Change::between(before, site.status()) {
                changes.push(ChangedSite { change, before, site });
            }
        }
        changes.sort_unstable_by_key(|it| (it.change, Reverse(it.site.heat()), it.site.number()));
        Self {
            before: Totals::count(baseline.calls.iter().map(|call| call.status)),
            after: Totals::count(build.sites().map(Site::status)),
            changes,
            added,
            removed: baseline.calls.iter().filter(|call| !build.has_site(call.site)).count(),
        }
    }

    pub fn has(&self, change: Change) -> bool {
        self.changes.iter().any(|it| it.change == change)
    }
}
