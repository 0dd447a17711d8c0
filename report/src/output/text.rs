//! Reports for a terminal or a CI log.

use super::call::{Call, CallCopy};
use super::{grouped, hit_rate, shares};
use crate::build::{Build, Site};
use crate::diff::{Change, Diff};
use crate::fate::Status;
use crate::summary::{Summary, top};
use std::io::{Result, Write};

/// `writeln!` for lines that hold the user's names.
macro_rules! say {
    ($out:expr, $($format:tt)*) => {
        writeln!($out, "{}", printable(&format!($($format)*)))
    };
}

/// Spells out control characters, which a terminal would obey.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The overview of a build, with at most `limit` entries in each ranking.
pub fn report(out: &mut impl Write, build: &Build, sites: &[Site], limit: usize) -> Result<()> {
    let summary = Summary::new(build, sites);
    totals(out, &summary)?;
    remaining_calls(out, build, sites, limit)?;
    final_advice(out, &summary, limit)?;
    measured(out, build, sites, &summary, limit)?;
    if !build.notes.is_empty() {
        writeln!(out, "\nNotes from the plugin")?;
    }
    for (name, note) in &build.notes {
        say!(out, "  {name} ({}): {}", grouped(note.count), note.message)?;
    }
    Ok(())
}

/// Every copy of every one of `sites`, in source order.
pub fn details(out: &mut impl Write, build: &Build, sites: &[Site]) -> Result<()> {
    let mut sites = sites.to_vec();
    sites.sort_by_key(|site| {
        let fate = site.located();
        (&build.names[fate.file], fate.line, fate.column)
    });
    for site in sites {
        call(out, &Call::new(build, site), usize::MAX)?;
    }
    Ok(())
}

pub fn diff(out: &mut impl Write, build: &Build, diff: &Diff, limit: usize) -> Result<()> {
    writeln!(out, "{:10}{:>10}{:>10}{:>10}", "", "before", "after", "change")?;
    for status in Status::BEST_FIRST {
        let (before, after) = (diff.before.of(status), diff.after.of(status));
        let change = after as i64 - before as i64;
        writeln!(out, "{status:10}{before:>10}{after:>10}{change:>+10}")?;
    }
    writeln!(out, "Calls added: {}, removed: {}", grouped(diff.added), grouped(diff.removed))?;
    for alike in diff.changes.chunk_by(|a, b| a.change == b.change) {
        let title = match alike[0].change {
            Change::Worse => "Calls that are less direct",
            Change::NewIndirect => "New indirect calls",
            Change::Better => "Calls that are more direct",
        };
        heading(out, title, alike.len(), limit)?;
        for changed in alike.iter().take(limit) {
            call(out, &Call::new(build, changed.site), 1)?;
            if let Some(before) = changed.before {
                writeln!(out, "    was {before}")?;
            }
        }
    }
    Ok(())
}

fn totals(out: &mut impl Write, summary: &Summary) -> Result<()> {
    writeln!(out, "Calls: {}", grouped(summary.totals.calls))?;
    for (status, calls, share) in shares(&summary.totals) {
        writeln!(out, "  {status:24}{:>10} {share:5.1}%", grouped(calls))?;
        for outcome in summary.outcomes.iter().filter(|outcome| outcome.status == status) {
            say!(out, "    {:22}{:>10}", outcome.name, grouped(outcome.calls))?;
        }
    }
    Ok(())
}

fn remaining_calls(
    out: &mut impl Write,
    build: &Build,
    sites: &[Site],
    limit: usize,
) -> Result<()> {
    let remaining = || sites.iter().copied().filter(|site| site.status() == Status::Indirect);
    heading(out, "Hottest calls that are still indirect", remaining().count(), limit)?;
    for site in top(remaining(), limit, |site| site.heat()) {
        call(out, &Call::new(build, site), 1)?;
    }
    Ok(())
}

fn final_advice(out: &mut impl Write, summary: &Summary, limit: usize) -> Result<()> {
    if summary.final_advice.is_empty() {
        return Ok(());
    }
    let title = "Where `final` or an anonymous namespace would free the most calls";
    heading(out, title, summary.final_advice.len(), limit)?;
    writeln!(out, "{:>8} {:>14}", "calls", "heat")?;
    for advice in summary.final_advice.iter().take(limit) {
        let (calls, heat) = (grouped(advice.calls), grouped(advice.heat));
        say!(out, "{calls:>8} {heat:>14}  {} {}", advice.kind, advice.name)?;
    }
    Ok(())
}

fn measured(
    out: &mut impl Write,
    build: &Build,
    sites: &[Site],
    summary: &Summary,
    limit: usize,
) -> Result<()> {
    let Some(total) = summary.measured else {
        return Ok(());
    };
    writeln!(out, "\nMeasured: {}", hits_and_misses(total.hits, total.misses))?;
    let executions = |site: Site| {
        build.counts_of(site).map_or((0, 0), |counts| (counts.misses, counts.total_hits()))
    };
    let ran = || sites.iter().copied().filter(|&site| executions(site) != (0, 0));
    heading(out, "Counted calls, most misses first", ran().count(), limit)?;
    for site in top(ran(), limit, executions) {
        call(out, &Call::new(build, site), 1)?;
    }
    Ok(())
}

fn heading(out: &mut impl Write, title: &str, entries: usize, limit: usize) -> Result<()> {
    match entries {
        0 => Ok(()),
        _ if entries <= limit => writeln!(out, "\n{title}"),
        _ => writeln!(out, "\n{title} ({limit} of {}; --top shows more)", grouped(entries)),
    }
}

fn hits_and_misses(hits: u64, misses: u64) -> String {
    let rate = hit_rate(hits, misses);
    format!("hits {}, misses {} ({rate:.1}% hit)", grouped(hits), grouped(misses))
}

fn call(out: &mut impl Write, call: &Call, max_copies: usize) -> Result<()> {
    let on = call.static_type.map_or_else(String::new, |class| format!(" on {class}"));
    let (location, heat) = (call.location(), grouped(call.heat));
    say!(out, "{location}: {}{on} (heat {heat}, site {})", call.kind, call.site)?;
    for shown in call.copies.iter().take(max_copies) {
        copy(out, shown)?;
    }
    if call.copies.len() > max_copies {
        let others = call.copies.len() - max_copies;
        writeln!(out, "    other copies: {others}, shown by --site {}", call.site)?;
    }
    if let Some(counts) = call.counts {
        writeln!(out, "    {}", hits_and_misses(counts.total_hits(), counts.misses))?;
        for (target, &hits) in &counts.hits {
            say!(out, "      {} to {target}", grouped(hits))?;
        }
    }
    Ok(())
}

fn copy(out: &mut impl Write, copy: &CallCopy) -> Result<()> {
    say!(out, "    {} ({}) in {}", copy.status, copy.outcome, copy.function)?;
    for target in &copy.targets {
        say!(out, "      calls {target}")?;
    }
    if let Some(advice) = copy.advice {
        say!(out, "      {advice}")?;
    }
    let finals: Vec<_> = copy.final_class.into_iter().chain(copy.final_method).collect();
    if !finals.is_empty() {
        say!(out, "      direct if final: {}", finals.join(", or "))?;
    }
    Ok(())
}
