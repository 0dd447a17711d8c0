//! The hints file, which carries whole-program guesses to the compiles of a ThinLTO build.
//!
//! ```text
//! devirt-hints 1
//! 2741953317 0.62 _ZNK6Circle4areaEv
//! ```
//!
//! Each line has a site number, a share and a symbol. A hint only picks a function to compare the
//! callee with, so a stale one costs a compare and can never be wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::names;
use super::site::Tags;
use crate::ir::Function;

const HEADER: &str = "devirt-hints 1";

#[derive(Debug, Default, PartialEq)]
pub struct Hints(BTreeMap<u32, BTreeMap<String, f64>>);

#[derive(Debug, PartialEq)]
pub struct Damage {
    pub line: usize,
    pub problem: String,
}

impl Hints {
    /// Inlined copies of a site share its number, and the highest share among them counts.
    pub fn add(&mut self, site: u32, symbol: &str, share: f64) {
        let known = self.0.entry(site).or_default().entry(symbol.to_owned()).or_default();
        *known = known.max(share);
    }

    pub fn symbols(&self) -> BTreeSet<&str> {
        self.0.values().flat_map(BTreeMap::keys).map(String::as_str).collect()
    }

    /// The symbols and shares of a site, likeliest first.
    pub fn of(&self, site: u32) -> Vec<(&str, f64)> {
        let hints = self
            .0
            .get(&site)
            .into_iter()
            .flatten()
            .map(|(symbol, &share)| (symbol.as_str(), share));
        hints.sorted_by(|a, b| b.1.total_cmp(&a.1)).collect()
    }
}

impl fmt::Display for Hints {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{HEADER}")?;
        for (site, targets) in &self.0 {
            targets
                .iter()
                .try_for_each(|(symbol, share)| writeln!(out, "{site} {share:.2} {symbol}"))?;
        }
        Ok(())
    }
}

impl FromStr for Hints {
    type Err = Damage;

    fn from_str(text: &str) -> Result<Hints, Damage> {
        let numbered = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let mut lines = numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let (line, first) = lines.next().unwrap_or((1, ""));
        if !first.split_whitespace().eq(HEADER.split_whitespace()) {
            return Err(Damage { line, problem: format!("expected '{HEADER}', found '{first}'") });
        }
        let mut hints = Hints::default();
        for (line, text) in lines {
            let (site, share, symbol) =
                parse_hint(text).map_err(|problem| Damage { line, problem })?;
            hints.add(site, symbol, share);
        }
        Ok(hints)
    }
}

fn parse_hint(line: &str) -> Result<(u32, f64, &str), String> {
    let Some((site, share, symbol)) = line.split_whitespace().collect_tuple() else {
        return Err(format!("expected a site number, a share and a symbol, found '{line}'"));
    };
    let site = site.parse().map_err(|_| format!("'{site}' is not a site number"))?;
    let parsed = share.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    let share = parsed.ok_or_else(|| format!("'{share}' is not a share between 0 and 1"))?;
    if !is_symbol(symbol) {
        return Err(format!("'{symbol}' is not a function's symbol"));
    }
    Ok((site, share, symbol))
}

/// The name of a function in hints. A local one also needs the number of its module.
pub fn symbol_of(function: Function) -> Option<String> {
    let name = function.name();
    let unit = function
        .metadata(Tags::of(function.module()).unit)
        .first()
        .and_then(|tag| tag.operand(0)?.as_int());
    let suffix = unit.map_or(String::new(), |unit| format!(".devirt.{}", unit as u64));
    Some(format!("{}{suffix}", names::without_suffix(&name))).filter(|symbol| is_symbol(symbol))
}

/// Whether a name can stand in a hint. LLVM reserves those that begin with `llvm.`.
fn is_symbol(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with("llvm.")
        && name.chars().all(|c| c.is_alphanumeric() || "_$.".contains(c))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn names_the_damaged_line() {
        let damage = "devirt-hints 1\n\n7 0.5 f\n8 1.5 g\n".parse::<Hints>().unwrap_err();
        assert_eq!(
            damage,
            Damage { line: 4, problem: "'1.5' is not a share between 0 and 1".into() }
        );
    }

    #[test]
    fn rejects_another_version() {
        assert_eq!("devirt-hints 2\n".parse::<Hints>().unwrap_err().line, 1);
    }

    proptest! {
        #[test]
        fn survives_a_windows_editor(rows in prop::collection::vec((any::<u32>(), 0..=100_u32, "_Z[A-Za-z0-9_$]{1,20}"), 0..20)) {
            let mut hints = Hints::default();
            for (site, percent, symbol) in &rows {
                hints.add(*site, symbol, f64::from(*percent) / 100.0);
            }
            let saved = format!("\u{feff}{}", hints.to_string().replace('\n', " \r\n\r\n"));
            prop_assert_eq!(saved.parse::<Hints>(), Ok(hints));
        }

        #[test]
        fn damage_is_on_a_real_line(text in "(devirt-hints 1\n)?(\\PC{0,20}\n){0,4}") {
            if let Err(damage) = text.parse::<Hints>() {
                prop_assert!(damage.line <= text.lines().count().max(1));
            }
        }
    }
}
