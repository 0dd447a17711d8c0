//! A site with its names spelled out: what every format shows of a call.

use crate::build::{Build, Site, SiteCounts};
use crate::fate::{Fate, Name, SiteNumber, Status, demangle};
use serde::Serialize;

#[derive(Serialize)]
pub struct Call<'a> {
    pub site: SiteNumber,
    pub status: Status,
    pub outcome: &'a str,
    pub kind: &'a str,
    pub static_type: Option<&'a str>,
    pub file: Option<&'a str>,
    pub line: u32,
    pub column: u32,
    pub heat: u64,
    pub counts: Option<&'a SiteCounts>,
    /// The leading copy first.
    pub copies: Vec<CallCopy<'a>>,
}

#[derive(Serialize)]
pub struct CallCopy<'a> {
    pub function: String,
    pub status: Status,
    pub outcome: &'a str,
    /// `compile` or `link`.
    pub stage: &'static str,
    pub heat: u64,
    pub targets: Vec<&'a str>,
    pub advice: Option<&'a str>,
    pub final_class: Option<&'a str>,
    pub final_method: Option<&'a str>,
}

fn optional(build: &Build, name: Name) -> Option<&str> {
    Some(&build.names[name]).filter(|text| !text.is_empty())
}

/// Clang reaches system headers by detours such as `/usr/bin/../lib/gcc/../../include`.
fn shortened(file: &str) -> String {
    let has_detour = file.starts_with('/') && file.contains("/../");
    let direct = has_detour.then(|| std::fs::canonicalize(file).ok()).flatten();
    direct.map_or_else(|| file.to_owned(), |path| path.display().to_string())
}

impl<'a> Call<'a> {
    pub fn new(build: &'a Build, site: Site) -> Self {
        let (lead, located) = (site.lead(), site.located());
        Self {
            site: lead.site,
            status: lead.status,
            outcome: &build.names[lead.outcome],
            kind: optional(build, lead.kind).unwrap_or("call"),
            static_type: site.copies.iter().find_map(|copy| optional(build, copy.static_type)),
            file: optional(build, located.file),
            line: located.line,
            column: located.column,
            heat: site.heat(),
            counts: build.counts_of(site),
            copies: site.copies.iter().map(|copy| CallCopy::new(build, copy)).collect(),
        }
    }

    pub fn location(&self) -> String {
        match self.file {
            Some(file) => format!("{}:{}:{}", shortened(file), self.line, self.column),
            None => "(no location)".to_owned(),
        }
    }
}

impl<'a> CallCopy<'a> {
    fn new(build: &'a Build, fate: &Fate) -> Self {
        Self {
            function: demangle(&build.names[fate.function]),
            status: fate.status,
            outcome: &build.names[fate.outcome],
            stage: if build.origin_of(fate).from_link { "link" } else { "compile" },
            heat: fate.heat,
            targets: build.names[fate.targets].lines().collect(),
            advice: optional(build, fate.advice),
            final_class: optional(build, fate.final_class),
            final_method: optional(build, fate.final_method),
        }
    }
}
