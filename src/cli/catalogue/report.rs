//! What `import` says when it is done.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::change::{excerpt, step_json, write_step};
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
    let changed: usize = report.tallies.values().map(|tally| tally.changed).sum();
    if let more @ 1.. = changed - report.changed.len() {
        writeln!(
            out,
            "… and {more} more, which --json and `history --change` list"
        )?;
    }
    for kept in &report.corrections {
        let offered = excerpt(&kept.offered, &kept.kept).unwrap_or_default();
        let line = format!(
            "{}: kept your correction of {} (change {}); the file says: {offered}",
            kept.record, kept.field, kept.change
        );
        write_wrapped(out, "", &safe(&line))?;
    }
    for (id, change) in &report.left_removed {
        let line = format!(
            "{id}: left out, since you removed it; `ludarium undo {change}` brings it back"
        );
        write_wrapped(out, "", &safe(&line))?;
    }
    for (kind, tally) in &report.tallies {
        let Tally {
            added,
            changed,
            unchanged,
        } = tally;
        let things = plural(*kind).replace('_', " ");
        writeln!(
            out,
            "{things}: {added} added, {changed} changed, {unchanged} unchanged"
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
