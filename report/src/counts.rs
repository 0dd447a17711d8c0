//! Reads the files that a program built in count mode appends to.

use crate::build::{Build, Counts};
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

const HEADER: &str = "devirt-counts";
const VERSION: &str = "1";

/// Adds up `files` and gives the build the counts of its own sites.
pub fn attach(build: &mut Build, files: &[PathBuf]) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    let mut counts = Counts::new();
    for path in files {
        let name = path.display();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        let cut = read(BufReader::new(file), &mut counts).with_context(|| name.to_string())?;
        build.problems.extend(cut.map(|line| format!("{name} is truncated (line {line})")));
    }
    let counted = counts.len();
    counts.retain(|&site, _| build.has_site(site));
    if counts.len() < counted {
        build.problems.push(format!(
            "{} of {counted} counted sites are not in the records and are left out: \
             are the counts from another build?",
            counted - counts.len()
        ));
    }
    build.counts = Some(counts);
    Ok(())
}

/// Returns the number of the last line if it is cut short, as when a program dies while writing.
fn read(mut reader: impl BufRead, counts: &mut Counts) -> Result<Option<usize>> {
    let mut bytes = Vec::new();
    let mut in_block = false;
    for number in 1.. {
        bytes.clear();
        if reader.read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        if line.is_empty() {
            continue;
        }
        if let Some(version) = line.strip_prefix(HEADER).map(str::trim) {
            ensure!(
                version == VERSION,
                "line {number}: counts of version `{version}`, and only {VERSION} is supported"
            );
            in_block = true;
            continue;
        }
        ensure!(in_block, "line {number}: a counts file starts with `{HEADER} {VERSION}`");
        // The tab after the count shows that no digit of it is missing.
        if !text.ends_with('\n') && text.matches('\t').count() < 3 {
            return Ok(Some(number));
        }
        add_counter(line, counts).with_context(|| format!("line {number}"))?;
    }
    Ok(None)
}

fn add_counter(line: &str, counts: &mut Counts) -> Result<()> {
    let fields: Vec<_> = line.splitn(4, '\t').map(str::trim).collect();
    let (site, count, target) = match fields[..] {
        [site, "hit", count, target] => (site, count, Some(target)),
        [site, "miss", count] => (site, count, None),
        _ => bail!("expected `SITE hit COUNT TARGET` or `SITE miss COUNT`, with tabs: `{line}`"),
    };
    let site = site.parse().with_context(|| format!("`{site}` is not a site number"))?;
    let count = count.parse().with_context(|| format!("`{count}` is not a count"))?;
    let site = counts.entry(site).or_default();
    let counter = match target {
        Some(target) => site.hits.entry(target.to_owned()).or_default(),
        None => &mut site.misses,
    };
    *counter = counter.saturating_add(count);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Counts, read};
    use proptest::prelude::*;

    fn error_of(text: &str) -> String {
        format!("{:#}", read(text.as_bytes(), &mut Counts::new()).unwrap_err())
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        assert!(error_of("7\tmiss\t1\t\n").starts_with("line 1: a counts file starts with"));
        assert!(error_of("devirt-counts 2\n").starts_with("line 1: counts of version `2`"));
        assert!(error_of("devirt-counts 1\n\n7\tmiss\t-1\t\n").starts_with("line 3: `-1` is not"));
        assert!(error_of("devirt-counts 1\n7 miss 1\n").contains("with tabs"));
    }

    #[test]
    fn a_count_that_may_lack_digits_is_left_out() {
        let mut counts = Counts::new();
        let text = "devirt-counts 1\n7\tmiss\t5\t\n7\tmiss\t12";
        assert_eq!(read(text.as_bytes(), &mut counts).unwrap(), Some(3));
        assert_eq!(counts[&7].misses, 5);
    }

    proptest! {
        #[test]
        fn equal_keys_add_up(
            counters in prop::collection::vec(
                (1..4u32, prop::option::of("[A-B]::operator< ?\\(\\)"), 0..1u64 << 50),
                0..30,
            ),
            newline in "\n|\r\n|\n\n",
        ) {
            let mut text = String::new();
            let mut expected = Counts::new();
            for (site, target, count) in counters {
                text += &format!("devirt-counts 1{newline}");
                let entry = expected.entry(site).or_default();
                if let Some(target) = target {
                    text += &format!("{site}\thit\t{count}\t{target}{newline}");
                    *entry.hits.entry(target).or_default() += count;
                } else {
                    text += &format!("{site}\tmiss\t{count}\t{newline}");
                    entry.misses += count;
                }
            }
            let mut counts = Counts::new();
            prop_assert_eq!(read(text.as_bytes(), &mut counts).unwrap(), None);
            prop_assert_eq!(counts, expected);
        }

        #[test]
        fn any_error_names_its_line(noise in "(hit|miss|[0-9\t\r\n é-]){0,30}") {
            let text = format!("devirt-counts 1\n{noise}");
            if let Err(error) = read(text.as_bytes(), &mut Counts::new()) {
                prop_assert!(error.to_string().starts_with("line "));
            }
        }
    }
}
