//! What an import did.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Merger;
use crate::catalogue::{Result, Step};
use crate::import::Remark;
use crate::store::{Effect, Kind};

#[derive(Debug, Default)]
pub struct Report {
    /// `None` after a dry run, and when nothing changed.
    pub change: Option<i64>,
    /// For each kind of thing that the files held.
    pub tallies: BTreeMap<Kind, Tally>,
    /// The first of the things that were there before and are now different.
    pub changed: Vec<Step>,
    /// How many changed things it passes over for having been as they were
    /// bundled. It does so only if there are too many changes to hold.
    pub bundled: usize,
    pub corrections: Vec<Correction>,
    pub conflicts: Vec<Conflict>,
    /// The records that arrived under another id: the file's, and the one here.
    pub renamed: Vec<(String, String)>,
    /// Records not brought back, each with the change that removed it.
    pub left_removed: BTreeMap<String, i64>,
    /// The ids of bundled rulesets whose place an imported one takes.
    pub displaced: Vec<String>,
    /// Those of the merging, beside those of the reading.
    pub warnings: Vec<Remark>,
    /// The rows that were skipped.
    pub faults: Vec<Remark>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    pub added: usize,
    pub changed: usize,
    /// Only a colleague's changes remove anything.
    #[serde(skip_serializing_if = "is_zero")]
    pub removed: usize,
    pub unchanged: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// A correction that was kept, though the file says otherwise.
#[derive(Debug, Serialize)]
pub struct Correction {
    pub record: String,
    pub field: String,
    /// The change that made it.
    pub change: i64,
    pub author: Option<String>,
    /// It was made in another catalogue.
    pub received: bool,
    pub kept: Option<String>,
    pub offered: Option<String>,
}

/// A field that was corrected both here and by a colleague. The value here stays.
#[derive(Debug, Serialize)]
pub struct Conflict {
    pub kind: &'static str,
    pub name: String,
    pub field: String,
    pub kept: Option<String>,
    pub offered: Option<String>,
    /// Who offers it, and why.
    pub author: Option<String>,
    pub reason: Option<String>,
}

impl Merger<'_> {
    /// Reads back from the log, so that it tells just what a commit would keep.
    pub(super) fn into_report(self, most_steps: usize) -> Result<Report> {
        let mut report = self.report;
        for (kind, names) in self.seen {
            report.tallies.entry(kind).or_default().unchanged = names.len();
        }
        if report.tallies.is_empty() {
            report.tallies.insert(Kind::Record, Tally::default());
        }
        let store = self.change.store;
        for (kind, added) in store.additions_by(self.change.number)? {
            let tally = report.tallies.entry(kind).or_default();
            (tally.added, tally.unchanged) = (added, tally.unchanged.saturating_sub(added));
        }
        let alterations = store.alterations_by(self.change.number)?;
        let are_too_many = alterations.len() > most_steps;
        for revision in alterations {
            let tally = report.tallies.entry(revision.kind).or_default();
            tally.unchanged = tally.unchanged.saturating_sub(1);
            match revision.effect {
                Effect::Removed => tally.removed += 1,
                _ => tally.changed += 1,
            }
            if are_too_many
                && revision.effect == Effect::Changed
                && store.was_as_bundled(&revision)?
            {
                report.bundled += 1;
            } else if report.changed.len() < most_steps {
                report.changed.push(Step::of(revision, store)?);
            }
        }
        Ok(report)
    }
}
