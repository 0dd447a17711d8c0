//! Parses one YAML record of the plugin.

mod usual;
mod yaml;

use crate::fate::{SiteNumber, Status};
use anyhow::{Context, Result, ensure};
use regex::Regex;
use std::borrow::Cow;
use std::str::FromStr;
use std::sync::LazyLock;

type Text<'a> = Cow<'a, str>;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Remark<'a> {
    /// `Passed`, `Missed` or `Analysis`.
    pub tag: Text<'a>,
    /// `None` for a remark that gives no call's fate.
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

    /// The text that a compiler would print. From `Site` on, the arguments are for tools alone.
    pub fn message(&self) -> String {
        let shown = self.args.iter().take_while(|(key, _)| key != "Site");
        shown.map(|(_, value)| value.as_ref()).collect()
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
    let mut remark = usual::read(record).map_or_else(|| yaml::read(record), Ok)?;
    ensure!(!remark.name.is_empty(), "it has no Name");
    if let "Passed" | "Missed" = remark.tag.as_ref() {
        let status = Status::of_remark(remark.tag == "Passed", &remark.name);
        remark.call = Some((number("Site", remark.arg("Site"))?, status));
        let heat = remark.all("Heat").next().map(|heat| number("Heat", heat));
        remark.heat = heat.transpose()?.unwrap_or(0);
    }
    Ok(remark)
}

fn number<T: FromStr>(key: &str, text: &str) -> Result<T> {
    ensure!(!text.is_empty(), "it has no {key}");
    text.parse().ok().with_context(|| format!("its {key} `{text}` is not a valid number"))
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
        assert_eq!((&*remark.file, remark.line, remark.column), ("it's\t.h", 5, 61));
        let targets: Vec<_> = remark.all("Target").collect();
        assert_eq!(targets, ["A::operator<(A const&)", "two\nlines\n"]);
        assert_eq!(remark.heat, 12);
    }

    #[test]
    fn names_a_bad_site() {
        let error = remark(&RECORD.replace("4294967295", "4294967296")).unwrap_err();
        assert_eq!(error.to_string(), "its Site `4294967296` is not a valid number");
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
