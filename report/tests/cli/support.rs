//! Writes records as LLVM does, and runs commands on them.

use serde_json::Value;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub const REPORT: &str = env!("CARGO_BIN_EXE_devirt-report");

#[derive(Clone)]
pub struct Record {
    tag: &'static str,
    name: String,
    file: String,
    line: u32,
    function: String,
    args: Vec<(&'static str, String)>,
}

/// A virtual call in `draw()`, on the line of `src/a.cpp` that has the site's number.
pub fn missed(site: u32, name: &str) -> Record {
    Record {
        tag: "Missed",
        name: name.into(),
        file: "src/a.cpp".into(),
        line: site,
        function: "_Z4drawv".into(),
        args: vec![("Kind", "virtual call".into()), ("Site", site.to_string())],
    }
}

pub fn passed(site: u32, name: &str) -> Record {
    Record { tag: "Passed", ..missed(site, name) }
}

impl Record {
    pub fn with(mut self, key: &'static str, value: impl Display) -> Self {
        self.args.push((key, value.to_string()));
        self
    }

    pub fn within(self, function: &str) -> Self {
        Self { function: function.into(), ..self }
    }

    pub fn at(self, file: &str, line: u32) -> Self {
        Self { file: file.into(), line, ..self }
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A JSON string is a double-quoted YAML string too.
        let quoted = |text: &str| Value::from(text).to_string();
        writeln!(f, "--- !{}\nPass:            devirt", self.tag)?;
        writeln!(f, "Name:            {}", quoted(&self.name))?;
        writeln!(f, "DebugLoc:        {{ File: {}, ", quoted(&self.file))?;
        writeln!(f, "                   Line: {}, Column: 3 }}", self.line)?;
        writeln!(f, "Function:        {}\nArgs:", quoted(&self.function))?;
        for (key, value) in &self.args {
            writeln!(f, "  - {key}: {}\n  - String:          ', '", quoted(value))?;
        }
        writeln!(f, "...")
    }
}

/// A build folder, with a space in its path.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("devirt build").unwrap())
    }

    pub fn of(records: &[Record]) -> Self {
        let folder = Self::new();
        folder.records("a.opt.yaml", records);
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn records(&self, name: &str, records: &[Record]) {
        self.write(name, records.iter().map(Record::to_string).collect::<String>());
    }

    pub fn report(&self, options: &[&str]) -> Run {
        Run::of(Command::new(REPORT).current_dir(self.path()).arg(self.path()).args(options))
    }

    pub fn json(&self, options: &[&str]) -> Value {
        serde_json::from_str(&self.report(&[&["--json"], options].concat()).expect(0).out).unwrap()
    }
}

pub struct Run {
    status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            out: String::from_utf8_lossy(&output.stdout).into(),
            err: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self
    }
}

/// One field of each object in a list.
pub fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// Asserts that `text` has these pieces, in this order.
#[track_caller]
pub fn assert_says(text: &str, pieces: &[&str]) {
    pieces.iter().fold(text, |rest, piece| match rest.split_once(piece) {
        Some((_, after)) => after,
        None => panic!("no `{piece}` at its place in:\n{text}"),
    });
}

/// The first of these programs that is on `PATH`.
pub fn program(names: &[&str]) -> PathBuf {
    let found = names.iter().find_map(|name| which::which(name).ok());
    found.unwrap_or_else(|| panic!("this test needs one of {names:?} on PATH"))
}
