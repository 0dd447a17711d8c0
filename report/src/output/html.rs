//! One self-contained page.
//!
//! The template escapes every name into markup, and the script only reorders and hides rows. No
//! text of the user's passes through JavaScript source or `innerHTML`.

use super::call::Call;
use super::source::Sources;
use super::{grouped, hit_rate, percent, shares};
use crate::build::{Build, Site};
use crate::fate::Status;
use crate::summary::{Outcome, Summary, top};
use askama::Template;
use std::io::{self, Write};
use std::path::PathBuf;

/// A small inline function can be copied into thousands of callers.
const MAX_COPIES: usize = 20;

pub struct Options<'a> {
    pub title: &'a str,
    pub source_roots: &'a [PathBuf],
    /// Rows in the table of calls.
    pub max_rows: usize,
    /// Rows in the table of `final` advice.
    pub max_advice: usize,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    options: &'a Options<'a>,
    build: &'a Build,
    summary: Summary<'a>,
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    call: Call<'a>,
    source: Option<String>,
}

pub fn report(
    out: &mut impl Write,
    build: &Build,
    sites: &[Site],
    options: &Options,
) -> io::Result<()> {
    let mut sources = Sources::new(options.source_roots);
    let row = |site: Site| {
        let call = Call::new(build, site);
        let record = &build.origin_of(site.located()).path;
        let source = call.file.and_then(|file| sources.line(record, file, call.line));
        Row { call, source }
    };
    let importance =
        |site: Site| (build.counts_of(site).map_or(0, |counts| counts.misses), site.heat());
    let rows = top(sites.iter().copied(), options.max_rows, importance);
    let page = Page {
        options,
        build,
        summary: Summary::new(build, sites),
        rows: rows.into_iter().map(row).collect(),
    };
    page.write_into(out)
}

impl Page<'_> {
    fn bar_width(&self, outcome: &Outcome) -> f64 {
        let longest = self.summary.outcomes.iter().map(|outcome| outcome.calls).max();
        percent(outcome.calls as f64, longest.unwrap_or(0) as f64)
    }
}

fn meaning(status: &Status) -> &'static str {
    match status {
        Status::Direct => "the indirect call is gone",
        Status::Guarded => "likely targets are called directly",
        Status::Indirect => "left as they were",
        Status::Deferred => "left for a link that has no record of them",
    }
}
