//! Reports for tools. Fields may be added within a version, but not removed or changed.

use super::call::Call;
use crate::build::{Build, Note, Site};
use crate::diff::{Change, Diff, JSON_VERSION};
use crate::fate::Status;
use crate::summary::{Summary, Totals};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use std::io::{self, Write};

/// A list whose items are made as they are written, so that it is never in memory as a whole.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(Serialize)]
struct Report<'a, Calls> {
    version: u32,
    problems: &'a [String],
    notes: &'a BTreeMap<String, Note>,
    #[serde(flatten)]
    summary: Summary<'a>,
    calls: Calls,
}

#[derive(Serialize)]
struct Comparison<'a, Changes> {
    version: u32,
    problems: &'a [String],
    before: Totals,
    after: Totals,
    added: usize,
    removed: usize,
    changes: Changes,
}

#[derive(Serialize)]
struct ChangedCall<'a> {
    change: Change,
    before: Option<Status>,
    call: Call<'a>,
}

pub fn report(out: &mut impl Write, build: &Build, sites: &[Site]) -> io::Result<()> {
    let report = Report {
        version: JSON_VERSION,
        problems: &build.problems,
        notes: &build.notes,
        summary: Summary::new(build, sites),
        calls: Streamed(sites.iter().map(|&site| Call::new(build, site))),
    };
    write(out, &report)
}

pub fn diff(out: &mut impl Write, build: &Build, diff: &Diff) -> io::Result<()> {
    let comparison = Comparison {
        version: JSON_VERSION,
        problems: &build.problems,
        before: diff.before,
        after: diff.after,
        added: diff.added,
        removed: diff.removed,
        changes: Streamed(diff.changes.iter().map(|it| ChangedCall {
            change: it.change,
            before: it.before,
            call: Call::new(build, it.site),
        })),
    };
    write(out, &comparison)
}

fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
