//! Finds the record files of a build.
//!
//! | Written by | Name |
//! |---|---|
//! | clang | `unit.opt.yaml` |
//! | lld, full LTO | `prog.opt.ld.yaml`, or `prog-opt.ld.yaml` in newer versions |
//! | lld, ThinLTO | the same, and that name with `.thin.N.yaml` for each back end |
//! | lld with `--opt-remarks-filename NAME` | `NAME`, and `NAME.thin.N.` |

use anyhow::{Context, Result, bail};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub const HOW_TO_RECORD: &str = "add `-fsave-optimization-record \
    -foptimization-record-passes=devirt` to the compile and link flags, and rebuild";

/// What a file's name says about its writer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    Compiler,
    Linker,
    /// A name that the user chose.
    Unknown,
}

#[derive(Debug)]
pub struct RecordFile {
    pub path: PathBuf,
    pub size: u64,
    pub writer: Writer,
    /// False for a YAML file that the search came across, which may hold anything.
    pub must_hold_records: bool,
}

fn writer(name: &str) -> Writer {
    let stem = name.strip_suffix("yaml").unwrap_or(name);
    let is_back_end = stem
        .strip_suffix('.')
        .and_then(|stem| stem.rsplit_once(".thin."))
        .is_some_and(|(_, task)| task.parse::<u32>().is_ok());
    if is_back_end || name.ends_with("opt.ld.yaml") {
        Writer::Linker
    } else if name.ends_with(".opt.yaml") {
        Writer::Compiler
    } else {
        Writer::Unknown
    }
}

/// Lists the files at or below `roots` that may hold records, each once and in a fixed order.
/// What cannot be listed goes to `problems`.
pub fn record_files(roots: &[PathBuf], problems: &mut Vec<String>) -> Result<Vec<RecordFile>> {
    let mut files = Vec::new();
    let mut seen = HashSet::new();
    let mut bitstream = None;
    for root in roots {
        root.metadata().with_context(|| format!("cannot read {}", root.display()))?;
        for entry in WalkDir::new(root).sort_by_file_name() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    problems.push(error.to_string());
                    continue;
                }
            };
            let name = entry.file_name().to_string_lossy();
            let writer = writer(&name);
            let must_hold_records = writer != Writer::Unknown || entry.depth() == 0;
            if name.ends_with(".bitstream") {
                bitstream = Some(entry.into_path());
            } else if (must_hold_records || name.ends_with(".yaml"))
                && let Some(size) = file_size(entry.path())
                && seen.insert(entry.path().canonicalize()?)
            {
                let path = entry.into_path();
                files.push(RecordFile { path, size, writer, must_hold_records });
            }
        }
    }
    if let Some(path) = bitstream {
        let problem = format!(
            "{} is in the bitstream format: build with `-fsave-optimization-record=yaml`",
            path.display()
        );
        if files.is_empty() {
            bail!(problem);
        }
        problems.push(problem);
    }
    Ok(files)
}

/// Follows links, because some build systems fill their output trees with them.
fn file_size(path: &Path) -> Option<u64> {
    let metadata = path.metadata().ok()?;
    metadata.is_file().then_some(metadata.len())
}

#[cfg(test)]
mod tests {
    use super::{Writer, writer};

    #[test]
    fn knows_the_names_that_clang_and_lld_write() {
        for name in [
            "prog.opt.ld.yaml",
            "prog-opt.ld.yaml",
            "prog-opt.ld.yaml.thin.12.yaml",
            "remarks.thin.1.",
        ] {
            assert_eq!(writer(name), Writer::Linker, "{name}");
        }
        assert_eq!(writer("a.cpp.opt.yaml"), Writer::Compiler);
        assert_eq!(writer("a.thin.1.opt.yaml"), Writer::Compiler);
        assert_eq!(writer("config.yaml"), Writer::Unknown);
    }
}
