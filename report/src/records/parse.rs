//! Parses one YAML record of the plugin.
//!
//! This walks the parser's events and builds no tree, since a build can have millions of records.

use crate::fate::{SiteNumber, Status};
use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use saphyr_parser::{Event, Parser, StrInput};
use std::borrow::Cow;
use std::str::FromStr;
use std::sync::LazyLock;

type Text<'a> = Cow<'a, str>;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Remark<'a> {
    /// `None` for a remark that is not about one call.
    pub call: Option<(SiteNumber, Status)>,
    pub name: Text<'a>,
    pub file: Text<'a>,
    pub line: u32,
    pub column: u32,
    pub function: Text<'a>,
    /// The pieces of the message, each with its key.
    pub args: Vec<(Text<'a>, Text<'a>)>,
    pub heat: u64,
}

impl Remark<'_> {
    pub fn all(&self, key: &str) -> impl Iterator<Item = &str> {
        let matching = self.args.iter().filter(move |(k, _)| k == key);
        matching.map(|(_, value)| value.as_ref())
    }

    /// The first argument with this key, or the empty string.
    pub fn arg(&self, key: &str) -> &str {
        self.all(key).next().unwrap_or_default()
    }

    pub fn message(&self) -> String {
        self.args.iter().map(|(_, value)| value.as_ref()).collect()
    }
}

/// LLVM writes `{ File: a,b.cpp, Line: 1 }` without the quotes that YAML needs. This adds them.
pub fn quote_file_names(record: &mut String) {
    static BARE_COMMA: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)^( *DebugLoc: +\{ File: )([^'"\n]*,[^'"\n]*?)(,\s+Line: )"#)
            .expect("the pattern is valid")
    });
    if let Cow::Owned(quoted) = BARE_COMMA.replace_all(record, "$1'$2'$3") {
        *record = quoted;
    }
}

pub fn remark(record: &str) -> Result<Remark<'_>> {
    let mut events = Events(Parser::new_from_str(record));
    let tag = loop {
        match events.next()? {
            Event::StreamStart | Event::DocumentStart(..) => {}
            Event::MappingStart(_, Some(tag)) => break tag,
            _ => bail!("it is not a remark"),
        }
    };
    let mut remark = Remark::default();
    while let Some(key) = events.key()? {
        match key.as_ref() {
            "Name" => remark.name = events.scalar()?,
            "Function" => remark.function = events.scalar()?,
            "DebugLoc" => read_location(&mut events, &mut remark)?,
            "Args" => read_args(&mut events, &mut remark)?,
            _ => events.skip_value()?,
        }
    }
    ensure!(!remark.name.is_empty(), "it has no Name");
    if let "Passed" | "Missed" = tag.suffix.as_str() {
        let status = Status::of_remark(tag.suffix == "Passed", &remark.name);
        remark.call = Some((number("Site", remark.arg("Site"))?, status));
        let heat = remark.all("Heat").next().map(|heat| number("Heat", heat));
        remark.heat = heat.transpose()?.unwrap_or(0);
    }
    Ok(remark)
}

fn read_location<'a>(events: &mut Events<'a>, remark: &mut Remark<'a>) -> Result<()> {
    ensure!(
        matches!(events.next()?, Event::MappingStart(..)),
        "its DebugLoc is not a mapping"
    );
    while let Some(key) = events.key()? {
        let value = events.scalar()?;
        match key.as_ref() {
            "File" => remark.file = value,
            "Line" => remark.line = number("Line", &value)?,
            "Column" => remark.column = number("Column", &value)?,
            _ => {}
        }
    }
    Ok(())
}

fn read_args<'a>(events: &mut Events<'a>, remark: &mut Remark<'a>) -> Result<()> {
    ensure!(
        matches!(events.next()?, Event::SequenceStart(..)),
        "its Args are not a list"
    );
    loop {
        match events.next()? {
            Event::SequenceEnd => return Ok(()),
            Event::MappingStart(..) => {}
            _ => bail!("one of its Args is not a mapping"),
        }
        while let Some(key) = events.key()? {
            if key == "DebugLoc" {
                events.skip_value()?;
            } else {
                remark.args.push((key, events.scalar()?));
            }
        }
    }
}

fn number<T: FromStr>(key: &str, text: &str) -> Result<T> {
    ensure!(!text.is_empty(), "it has no {key}");
    text.parse()
        .ok()
        .with_context(|| format!("its {key} `{text}` is not a valid number"))
}

struct Events<'a>(Parser<'a, StrInput<'a>>);

impl<'a> Events<'a> {
    fn next(&mut self) -> Result<Event<'a>> {
        match self.0.next().context("it ends early")? {
            Ok((event, _)) => Ok(event),
            Err(error) => bail!("it is not valid YAML: {}", error.info()),
        }
    }

    /// The next key of the current mapping, or `None` at its end.
    fn key(&mut self) -> Result<Option<Text<'a>>> {
        match self.next()? {
            Event::Scalar(text, ..) => Ok(Some(text)),
            Event::MappingEnd => Ok(None),
            _ => bail!("it has a list or a mapping where text belongs"),
        }
    }

    fn scalar(&mut self) -> Result<Text<'a>> {
        self.key()?.context("a value is missing")
    }

    fn skip_value(&mut self) -> Result<()> {
        let mut depth = 0;
        loop {
            match self.next()? {
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Status, quote_file_names, remark};
    use proptest::prelude::*;

    const RECORD: &str = r#"--- !Passed
Pass:            devirt
Name:            Guard
DebugLoc:        { File: "it's\t.h", 
                   Line: 5, Column: 61 }
Function:        _Z1gP1A
Hotness:         30
Args:
  - Target:          'A::operator<(A const&)'
    DebugLoc:        { File: 'other/file.h', Line: 195, Column: 0 }
  - String:          ''''
  - Target:          |
      two
      lines
  - Site:            '4294967295'
  - Heat:            '12'
"#;

    #[test]
    fn reads_wrapped_quoted_and_block_values() {
        let remark = remark(RECORD).unwrap();
        assert_eq!(remark.call, Some((u32::MAX, Status::Guarded)));
        assert_eq!(
            (&*remark.file, remark.line, remark.column),
            ("it's\t.h", 5, 61)
        );
        let targets: Vec<_> = remark.all("Target").collect();
        assert_eq!(targets, ["A::operator<(A const&)", "two\nlines\n"]);
        assert_eq!(remark.heat, 12);
    }

    #[test]
    fn names_a_bad_site() {
        let error = remark(&RECORD.replace("4294967295", "4294967296")).unwrap_err();
        assert_eq!(
            error.to_string(),
            "its Site `4294967296` is not a valid number"
        );
    }

    proptest! {
        #[test]
        fn quoted_text_survives(target in "[ -~]*") {
            let record = RECORD.replace("A::operator<(A const&)", &target.replace('\'', "''"));
            let remark = remark(&record).unwrap();
            prop_assert_eq!(remark.arg("Target"), target);
        }

        #[test]
        fn bare_file_names_survive(file in "[a-z][a-zA-Z0-9_^., -]*[a-z]", wrapped: bool) {
            let mut record = RECORD.replace(r#""it's\t.h""#, &file);
            if !wrapped {
                record = record.replace(", \n                   ", ", ");
            }
            quote_file_names(&mut record);
            prop_assert_eq!(remark(&record).unwrap().file, file);
        }

        #[test]
        fn a_damaged_record_is_refused_or_has_a_name(
            at in 0..RECORD.len(),
            noise in "[\\[\\]{}:,'\"|&*!#\n a-c0-9-]{0,6}",
        ) {
            let record = format!("{}{noise}{}", &RECORD[..at], &RECORD[at + 1..]);
            prop_assert!(remark(&record).map_or(true, |remark| !remark.name.is_empty()));
        }
    }
}
