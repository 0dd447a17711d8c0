//! Finds the source line of a call.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Generated code can have lines that would swamp the page.
const MAX_LINE_CHARS: usize = 240;

pub struct Sources<'a> {
    roots: &'a [PathBuf],
    /// The lines of each file that was tried, or `None` if it is not there.
    files: HashMap<PathBuf, Option<Vec<String>>>,
}

impl<'a> Sources<'a> {
    pub fn new(roots: &'a [PathBuf]) -> Self {
        Self { roots, files: HashMap::new() }
    }

    /// Line `number` of `file`, as the record file at `record` names it.
    ///
    /// Records do not say where the compiler ran. That is nearly always a folder above its
    /// output, so those are tried after the user's roots, and the current folder is tried last.
    pub fn line(&mut self, record: &Path, file: &str, number: u32) -> Option<String> {
        let index = (number as usize).checked_sub(1)?;
        let record = std::path::absolute(record).ok()?;
        let roots = self.roots.iter().map(PathBuf::as_path);
        for folder in roots.chain(record.ancestors().skip(1)).chain([Path::new(".")]) {
            let lines = self.files.entry(folder.join(file)).or_insert_with_key(|path| read(path));
            if let Some(lines) = lines {
                return lines.get(index).cloned();
            }
        }
        None
    }
}

fn read(path: &Path) -> Option<Vec<String>> {
    let bytes = path.is_file().then(|| std::fs::read(path).ok())??;
    let excerpt = |line: &str| line.trim().chars().take(MAX_LINE_CHARS).collect();
    Some(String::from_utf8_lossy(&bytes).lines().map(excerpt).collect())
}
