//! Reads a build's optimization records, in memory that depends on its calls and not on its files.

mod find;
mod parse;
mod split;
mod stage;

use crate::build::{Build, Note};
use crate::fate::{Fate, Status};
use crate::merge;
use anyhow::{Result, ensure};
use find::{HOW_TO_RECORD, RecordFile};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parse::Remark;
use rayon::prelude::*;
use split::{Piece, Splitter};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::PathBuf;

/// How much text is gathered before all cores parse it.
const BATCH_BYTES: usize = 2 << 20;
const READ_BUFFER_BYTES: usize = 256 << 10;

/// Reads and merges the records at or below `roots`. Damage is noted in the build's problems.
pub fn load(roots: &[PathBuf]) -> Result<Build> {
    let mut loader = Loader::default();
    let files = find::record_files(roots, &mut loader.build.problems)?;
    let progress = progress_bar(files.iter().map(|file| file.size).sum());
    let mut found_records = false;
    for (origin, file) in (0..).zip(&files) {
        match loader.read(origin, file, &progress) {
            Ok(holds_records) => found_records |= holds_records,
            Err(error) => loader.damage(origin, 0, format!("cannot be read: {error}")),
        }
    }
    loader.parse_batch();
    let mut build = loader.finish(files);

    let roots = roots.iter().map(|root| root.display().to_string());
    let roots = roots.collect::<Vec<_>>().join(", ");
    if build.fates.is_empty() {
        ensure!(
            build.problems.is_empty(),
            "no usable records in {roots}:\n{}",
            build.problems.join("\n")
        );
        ensure!(found_records, "no optimization records in {roots}: {HOW_TO_RECORD}");
    }
    build.problems.extend(missing_records(&build).map(String::from));
    Ok(build)
}

/// Notices a build that lacks a flag, which would otherwise look like one with little to report.
fn missing_records(build: &Build) -> Option<&'static str> {
    if build.fates.is_empty() {
        return Some(
            "no record is about a call: either the code has no indirect calls, or it was not built \
             with the plugin (`--config=devirt.cfg` or `-fpass-plugin=`) at -O1 or above",
        );
    }
    let from_link = |fate| build.origin_of(fate).from_link;
    let mut statuses = build.fates.iter().map(|fate| fate.status);
    (statuses.any(|status| status == Status::Deferred) && !build.fates.iter().any(from_link))
        .then_some(
            "calls were left for the link, which recorded nothing about them: link with the \
             plugin's config file and `-fsave-optimization-record` too",
        )
}

/// Draws only when standard error is a terminal.
fn progress_bar(bytes: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("reading records {wide_bar} {bytes}/{total_bytes}")
        .expect("the template is valid");
    ProgressBar::new(bytes).with_style(style).with_finish(ProgressFinish::AndClear)
}

struct Unparsed {
    origin: u32,
    line: u64,
    text: String,
}

/// The first thing wrong with a file, and how many things are.
struct Damage {
    line: u64,
    what: String,
    places: usize,
}

#[derive(Default)]
struct Loader {
    build: Build,
    batch: Vec<Unparsed>,
    batch_bytes: usize,
    damage: BTreeMap<u32, Damage>,
}

impl Loader {
    /// Returns whether this is a record file.
    fn read(&mut self, origin: u32, file: &RecordFile, progress: &ProgressBar) -> io::Result<bool> {
        let reader = progress.wrap_read(File::open(&file.path)?);
        let mut splitter = Splitter::new(BufReader::with_capacity(READ_BUFFER_BYTES, reader));
        while let Some(piece) = splitter.next_piece()? {
            match piece {
                Piece::Record { line, text } => {
                    let text = String::from_utf8(text)
                        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
                    self.enqueue(Unparsed { origin, line, text });
                }
                Piece::Stray { .. } if !file.must_hold_records && !splitter.saw_a_record() => break,
                Piece::Stray { line } => {
                    self.damage(origin, line, "is not an optimization record in UTF-8 YAML".into());
                }
                Piece::Truncated { line } => {
                    self.damage(origin, line, "is truncated: this record has no end".into());
                }
            }
        }
        Ok(file.must_hold_records || splitter.saw_a_record())
    }

    fn enqueue(&mut self, record: Unparsed) {
        self.batch_bytes += record.text.len();
        self.batch.push(record);
        if self.batch_bytes >= BATCH_BYTES {
            self.parse_batch();
        }
    }

    /// Parses in parallel and stores in order, so that the result does not depend on timing.
    fn parse_batch(&mut self) {
        let mut batch = std::mem::take(&mut self.batch);
        self.batch_bytes = 0;
        let remarks: Vec<_> = batch
            .par_iter_mut()
            .map(|record| {
                parse::quote_file_names(&mut record.text);
                (record.origin, record.line, parse::remark(&record.text))
            })
            .collect();
        for (origin, line, remark) in remarks {
            match remark {
                Ok(remark) => self.store(origin, &remark),
                Err(error) => self.damage(origin, line, format!("has a bad record: {error}")),
            }
        }
    }

    fn store(&mut self, origin: u32, remark: &Remark) {
        let Some((site, status)) = remark.call else {
            let note = self.build.notes.entry(remark.name.to_string());
            note.or_insert_with(|| Note { message: remark.message(), count: 0 }).count += 1;
            return;
        };
        let names = &mut self.build.names;
        self.build.fates.push(Fate {
            site,
            origin,
            status,
            outcome: names.intern(&remark.name),
            file: names.intern(&remark.file),
            line: remark.line,
            column: remark.column,
            function: names.intern(&remark.function),
            kind: names.intern(remark.arg("Kind")),
            static_type: names.intern(remark.arg("StaticType")),
            targets: names.intern(&remark.all("Target").collect::<Vec<_>>().join("\n")),
            advice: names.intern(remark.arg("Advice")),
            final_class: names.intern(remark.arg("FinalClass")),
            final_method: names.intern(remark.arg("FinalMethod")),
            heat: remark.heat,
        });
    }

    fn damage(&mut self, origin: u32, line: u64, what: String) {
        self.damage.entry(origin).or_insert(Damage { line, what, places: 0 }).places += 1;
    }

    fn finish(self, files: Vec<RecordFile>) -> Build {
        let mut build = self.build;
        for (origin, Damage { line, what, places }) in self.damage {
            let path = files[origin as usize].path.display();
            let line = if line == 0 { String::new() } else { format!(" (line {line})") };
            let more = match places - 1 {
                0 => String::new(),
                more => format!(", and {more} more"),
            };
            build.problems.push(format!("{path} {what}{line}{more}"));
        }
        build.origins = stage::origins(files, &build.fates);
        merge::merge(&mut build.fates, &build.origins);
        build
    }
}
