//! What `import` says when it is done.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::change::{attribution, excerpt, step_json, write_step};
use super::terminal::{counted, safe, write_wrapped};
use crate::catalogue::{Kind, Report, Tally};
use crate::import::Remark;

/// What the JSON report tells of the reading itself.
#[derive(Default)]
pub struct Seen {
    pub files: Vec<Value>,
    pub warnings: Vec<Remark>,
    /// For a dry run: how each record's date and place were read.
    pub readings: Vec<Value>,
}

fn plural(kind: Kind) -> &'static str {
    match kind {
        Kind::Record => "records",
        Kind::Game => "games",
        Kind::Source => "sources",
        Kind::Ruleset => "rulesets",
        Kind::Claims => "claim_sets",
        Kind::Area => "areas",
        Kind::Period => "periods",
    }
}

pub fn json(report: &Report, dry_run: bool, seen: Seen) -> Value {
    let tally = |kind| report.tallies.get(&kind).copied().unwrap_or_default();
    let remarks = |remarks: &[Remark]| -> Value {
        let remark = |r: &Remark| json!({"place": r.locus.to_string(), "message": r.message});
        remarks.iter().map(remark).collect()
    };
    let mut json = json!(tally(Kind::Record));
    json["skipped"] = json!(report.faults.len());
    for kind in Kind::ALL.into_iter().filter(|kind| *kind != Kind::Record) {
        json[plural(kind)] = json!(tally(kind));
    }
    json["dry_run"] = json!(dry_run);
    json["change"] = json!(report.change);
    json["files"] = seen.files.into();
    json["steps"] = report.changed.iter().map(step_json).collect();
    json["corrections_kept"] = json!(report.corrections);
    json["conflicts"] = json!(report.conflicts);
    json["renamed"] = report
        .renamed
        .iter()
        .map(|(from, to)| json!({"from": from, "to": to}))
        .collect();
    json["left_removed"] = report.left_removed.keys().map(String::as_str).collect();
    json["warnings"] = remarks(&seen.warnings);
    json["faults"] = remarks(&report.faults);
    json["readings"] = seen.readings.into();
    json
}

pub fn write(out: &mut dyn Write, report: &Report, dry_run: bool) -> io::Result<()> {
    report
        .changed
        .iter()
        .try_for_each(|step| write_step(out, step))?;
    let changed: usize = report
        .tallies
        .values()
        .map(|tally| tally.changed + tally.removed)
        .sum();
    let lists = match report.change {
        Some(change) => format!("--json and `history --change {change}` list"),
        None => "--json lists".to_owned(),
    };
    if let more @ 1.. = changed - report.changed.len() - report.bundled {
        writeln!(out, "… and {more} more, which {lists}")?;
    }
    if report.bundled > 0 {
        let changes = counted(report.bundled, "change");
        writeln!(
            out,
            "{changes} to the bundled records, games and sources, which {lists}"
        )?;
    }
    write_left_alone(out, report)?;
    for (kind, tally) in &report.tallies {
        let Tally {
            added,
            changed,
            removed,
            unchanged,
        } = tally;
        let removed = Some(removed)
            .filter(|&&count| count > 0)
            .map(|count| format!(", {count} removed"));
        let removed = removed.unwrap_or_default();
        let things = plural(*kind).replace('_', " ");
        writeln!(
            out,
            "{things}: {added} added, {changed} changed, {unchanged} unchanged{removed}"
        )?;
    }
    if !report.conflicts.is_empty() {
        let conflicts = counted(report.conflicts.len(), "conflict");
        writeln!(
            out,
            "{conflicts}: the values here stay; `edit` settles one, and --overwrite takes all of theirs"
        )?;
    }
    if !report.faults.is_empty() {
        writeln!(out, "skipped: {}", counted(report.faults.len(), "fault"))?;
    }
    if dry_run {
        writeln!(out, "This was a dry run: the catalogue is as it was.")?;
    }
    Ok(())
}

/// Where the catalogue did not simply take what the files say.
fn write_left_alone(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let mut tell = |line: String| write_wrapped(out, "", &safe(&line));
    let value = |value, other| excerpt(value, other).unwrap_or_else(|| "(none)".to_owned());
    for (from, to) in &report.renamed {
        tell(format!("{from} of the file is {to} here"))?;
    }
    for kept in &report.corrections {
        let whose = match (&kept.author, kept.received) {
            (_, false) => "your".to_owned(),
            (Some(author), true) => format!("{author}'s"),
            (None, true) => "a colleague's".to_owned(),
        };
        tell(format!(
            "{}: kept {whose} correction of {} (change {}): {}; the file says: {}",
            kept.record,
            kept.field,
            kept.change,
            value(&kept.kept, &kept.offered),
            value(&kept.offered, &kept.kept)
        ))?;
    }
    for (id, change) in &report.left_removed {
        tell(format!(
            "{id}: left out, since it was removed or merged here; `ludarium undo {change}` brings it back"
        ))?;
    }
    for conflict in &report.conflicts {
        tell(format!(
            "conflict: {} {}, {}\n  here:   {}\n  theirs: {}\n  changed{}",
            conflict.kind,
            conflict.name,
            conflict.field,
            value(&conflict.kept, &conflict.offered),
            value(&conflict.offered, &conflict.kept),
            attribution(
                conflict.author.as_deref().or(Some("a colleague")),
                conflict.reason.as_deref()
            )
        ))?;
    }
    Ok(())
}
