//! Narrows a build to the calls that the user asks about.

use crate::build::{Build, Site};
use crate::fate::{Fate, Names, SiteNumber, demangle};
use rayon::prelude::*;
use std::path::{Component, Path, PathBuf};

/// A site matches if one of its copies meets every condition given.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Asking about some calls")]
pub struct Query {
    /// Only calls in this file, or on this line of it
    #[arg(long, value_name = "FILE[:LINE[:COLUMN]]")]
    at: Option<Place>,

    /// Only calls in functions whose name, mangled or not, contains TEXT
    #[arg(long, value_name = "TEXT")]
    function: Option<String>,

    /// Only the call with this site number
    #[arg(long, value_name = "NUMBER")]
    site: Option<SiteNumber>,
}

impl Query {
    pub fn is_empty(&self) -> bool {
        self.at.is_none() && self.function.is_none() && self.site.is_none()
    }

    /// The sites that match, in the order of their numbers.
    pub fn select<'a>(&self, build: &'a Build) -> Vec<Site<'a>> {
        let matches = |site: &Site| site.copies.iter().any(|copy| self.admits(copy, &build.names));
        let sites: Vec<_> = build.sites().collect();
        if self.is_empty() {
            return sites;
        }
        // In parallel, because `--function` demangles every name.
        sites.into_par_iter().filter(matches).collect()
    }

    fn admits(&self, copy: &Fate, names: &Names) -> bool {
        let function = &names[copy.function];
        let is_in = |text: &str| function.contains(text) || demangle(function).contains(text);
        self.site.is_none_or(|site| site == copy.site)
            && self.at.as_ref().is_none_or(|place| place.holds(copy, names))
            && self.function.as_deref().is_none_or(is_in)
    }

    /// What to tell a user whose query matched nothing.
    pub fn explain_no_match(&self, build: &Build) -> String {
        let nearest = self.at.as_ref().and_then(|place| {
            let line = place.line?;
            let in_file = build.fates.iter().filter(|fate| place.is_file(&build.names[fate.file]));
            in_file.min_by_key(|fate| fate.line.abs_diff(line))
        });
        let hint = nearest.map_or_else(String::new, |fate| {
            format!(" The nearest is at {}:{}.", &build.names[fate.file], fate.line)
        });
        format!(
            "no recorded call matches. A call has no record if clang made it direct by itself, \
             or if its code is unused.{hint}"
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    file: PathBuf,
    line: Option<u32>,
    column: Option<u32>,
}

impl From<&str> for Place {
    fn from(text: &str) -> Self {
        fn split_number(text: &str) -> Option<(&str, u32)> {
            let (rest, number) = text.rsplit_once(':')?;
            Some((rest, number.parse().ok()?))
        }
        // A location copied from a diagnostic ends in a colon.
        let text = text.trim_end_matches(':');
        let (file, line, column) = match split_number(text) {
            None => (text, None, None),
            Some((rest, last)) => match split_number(rest) {
                None => (rest, Some(last), None),
                Some((file, line)) => (file, Some(line), Some(last)),
            },
        };
        Self { file: significant_tail(file), line, column }
    }
}

impl Place {
    fn holds(&self, copy: &Fate, names: &Names) -> bool {
        self.line.is_none_or(|line| line == copy.line)
            && self.column.is_none_or(|column| column == copy.column)
            && self.is_file(&names[copy.file])
    }

    /// The compiler and the user start from different folders, so either path may be the longer.
    fn is_file(&self, recorded: &str) -> bool {
        let recorded = significant_tail(recorded);
        recorded.file_name().is_some()
            && (recorded.ends_with(&self.file) || self.file.ends_with(&recorded))
    }
}

/// The path with its `.` and `..` resolved, less any that lead out of an unknown folder.
fn significant_tail(path: &str) -> PathBuf {
    let mut tail = PathBuf::new();
    for component in Path::new(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = tail.pop(),
            _ => tail.push(component),
        }
    }
    tail
}

#[cfg(test)]
mod tests {
    use super::Place;
    use proptest::prelude::*;

    #[test]
    fn files_match_by_whole_trailing_components() {
        assert!(Place::from("a.cpp").is_file("../src/a.cpp"));
        assert!(Place::from("/home/me/src/a.cpp").is_file("./lib/../src/a.cpp"));
        assert!(!Place::from("a.cpp").is_file("src/data.cpp"));
        assert!(!Place::from("lib/a.cpp").is_file("src/a.cpp"));
        assert!(!Place::from("a.cpp").is_file(""));
    }

    proptest! {
        #[test]
        fn places_round_trip(file in "[a-z :]{0,8}\\.cpp", line: u32, column: Option<u32>) {
            let column_text = column.map_or_else(String::new, |column| format!(":{column}"));
            let place = Place::from(format!("{file}:{line}{column_text}").as_str());
            prop_assert_eq!(place, Place { file: file.into(), line: Some(line), column });
        }
    }
}
