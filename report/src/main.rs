//! The `devirt-report` command.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use devirt_report::build::{Build, Site};
use devirt_report::diff::{Baseline, Change, Diff};
use devirt_report::output::{html, json, text};
use devirt_report::query::Query;
use devirt_report::{counts, records};
use std::fs::File;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The answer is no: a `--fail-on` condition holds, or no call matches the query.
const EXIT_NO: u8 = 1;
const EXIT_ERROR: u8 = 2;

/// Says what libdevirt did with every indirect call of a build.
///
/// Compile and link with `-fsave-optimization-record -foptimization-record-passes=devirt` first.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Folders to search for optimization records, or record files
    #[arg(value_name = "BUILD_DIR", required = true)]
    records: Vec<PathBuf>,

    /// Entries in each ranking
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,

    /// Hits and misses from a program built in count mode; may be repeated
    #[arg(long, value_name = "FILE")]
    counts: Vec<PathBuf>,

    /// Print JSON instead of text
    #[arg(long)]
    json: bool,

    /// Write a self-contained page instead of text
    #[arg(long, value_name = "FILE.html", help_heading = "The page", value_parser = page_path)]
    html: Option<PathBuf>,

    /// Where to look first for source files with relative paths; may be repeated
    #[arg(long, value_name = "DIR", requires = "html", help_heading = "The page")]
    source_root: Vec<PathBuf>,

    /// Calls in the table, hottest first
    #[arg(long, value_name = "N", default_value_t = 5000, help_heading = "The page")]
    rows: usize,

    /// Compare with an earlier build: its folder, or its saved report, named *.json
    #[arg(
        long,
        value_name = "OLD",
        conflicts_with_all = ["html", "at", "function", "site"],
        help_heading = "Comparing builds"
    )]
    diff: Option<PathBuf>,

    /// Exit with status 1 on these changes
    #[arg(
        long,
        value_name = "CHANGE,...",
        value_delimiter = ',',
        requires = "diff",
        help_heading = "Comparing builds"
    )]
    fail_on: Vec<Change>,

    #[command(flatten)]
    query: Query,
}

/// Keeps `--html a.opt.yaml b.opt.yaml` from overwriting records.
fn page_path(text: &str) -> Result<PathBuf> {
    ensure!(!text.ends_with(".yaml"), "this names the page to write, such as report.html");
    Ok(text.into())
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match &arguments.diff {
        Some(old) => compare(&arguments, old),
        None => report(&arguments),
    };
    result.unwrap_or_else(|error| {
        complain("error", &format!("{error:#}"));
        ExitCode::from(EXIT_ERROR)
    })
}

fn report(arguments: &Arguments) -> Result<ExitCode> {
    let build = load(arguments, Vec::new())?;
    let query = &arguments.query;
    let sites = query.select(&build);
    if sites.is_empty() && !query.is_empty() {
        complain("note", &query.explain_no_match(&build));
        return Ok(ExitCode::from(EXIT_NO));
    }
    if let Some(path) = &arguments.html {
        write_page(path, arguments, &build, &sites)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    print(|out| match (arguments.json, &arguments.html) {
        (true, _) => json::report(out, &build, &sites),
        (false, Some(path)) => writeln!(out, "Wrote {}", path.display()),
        (false, None) if query.is_empty() => text::report(out, &build, &sites, arguments.top),
        (false, None) => text::details(out, &build, &sites),
    })?;
    Ok(ExitCode::SUCCESS)
}

fn compare(arguments: &Arguments, old: &Path) -> Result<ExitCode> {
    let baseline = Baseline::load(old)?;
    let earlier = baseline.problems.iter().map(|problem| format!("earlier build: {problem}"));
    let build = load(arguments, earlier.collect())?;
    let diff = Diff::new(&baseline, &build);
    print(|out| {
        if arguments.json {
            json::diff(out, &build, &diff)
        } else {
            text::diff(out, &build, &diff, arguments.top)
        }
    })?;
    if arguments.fail_on.iter().any(|&change| diff.has(change)) {
        return Ok(ExitCode::from(EXIT_NO));
    }
    ensure!(
        arguments.fail_on.is_empty() || build.problems.is_empty(),
        "--fail-on cannot pass on incomplete records: see the warnings above"
    );
    Ok(ExitCode::SUCCESS)
}

fn load(arguments: &Arguments, earlier_problems: Vec<String>) -> Result<Build> {
    let mut build = records::load(&arguments.records)?;
    counts::attach(&mut build, &arguments.counts)?;
    build.problems.extend(earlier_problems);
    for problem in &build.problems {
        complain("warning", problem);
    }
    Ok(build)
}

fn write_page(path: &Path, arguments: &Arguments, build: &Build, sites: &[Site]) -> io::Result<()> {
    let folder = arguments.records[0].canonicalize()?;
    let options = html::Options {
        title: &folder.file_name().unwrap_or_default().to_string_lossy(),
        source_roots: &arguments.source_root,
        max_rows: arguments.rows,
        max_advice: arguments.top,
    };
    let mut out = BufWriter::new(File::create(path)?);
    html::report(&mut out, build, sites, &options)?;
    out.flush()
}

/// Writes to standard output. A reader that stops early, such as `head`, is not an error.
fn print(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the report"),
    }
}

fn complain(severity: &str, message: &str) {
    for line in message.lines() {
        eprintln!("devirt-report: {severity}: {}", text::printable(line));
    }
}
