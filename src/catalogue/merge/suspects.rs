//! Rows that have the id of a stored record, and may be of another object.
//!
//! One row cannot always tell a correction from another object, but its file
//! can: an edited copy of a table agrees in most rows, and a stranger in none.

use std::mem;

use super::likeness::Likeness;
use super::{Authors, Merger};
use crate::catalogue::Result;
use crate::evidence::record::{DLP_PREFIX, Record};
use crate::evidence::text::quoted;
use crate::import::Locus;
use crate::store::{Action, Effect, Kind, Provenance, Stored};

/// The fields by which an object is told.
const TELLING: [&str; 5] = ["game", "date", "location", "areas", "content"];

#[derive(Default)]
pub struct Suspects {
    rows: Vec<Suspect>,
    /// How many rows were of the object that their id names.
    familiar: usize,
}

struct Suspect {
    row: Record,
    at: Locus,
    likeness: Likeness,
    /// Where the stored record is from, in words.
    whence: String,
    relation: Relation,
}

/// How the stored record stands to the file at hand.
#[derive(PartialEq)]
enum Relation {
    SameImport,
    SameFile,
    Earlier,
}

impl Merger<'_> {
    /// How a row differs from the stored record, unless it is of the same object.
    /// The DLP's ids and the bundled ones mean one object wherever they are met.
    pub(super) fn doubt(&mut self, stored: &Record, row: &Record) -> Result<Option<Likeness>> {
        let has_its_uid = row.uid.is_some() && row.uid == stored.uid;
        if has_its_uid || row.id.starts_with(DLP_PREFIX) || self.change.action != Action::Import {
            return Ok(None);
        }
        let likeness = Likeness::of(stored, row);
        if !likeness.is_doubtful() {
            self.file.suspects.familiar += usize::from(likeness.is_familiar());
            return Ok(None);
        }
        let authors = Authors::of(self.change.store, Kind::Record, &stored.id)?;
        let is_bundled = (authors.in_force()).any(|(note, _)| note.action == Action::Bundle);
        let uncorrected = authors.before_corrections::<Record>(self.change.store)?;
        let was_so = (uncorrected.iter()).any(|old| !Likeness::of(old, row).is_doubtful());
        Ok((!is_bundled && !was_so).then_some(likeness))
    }

    /// Keeps the row until the end of its file.
    pub(super) fn suspect(&mut self, row: Record, likeness: Likeness, at: &Locus) -> Result {
        let authors = Authors::of(self.change.store, Kind::Record, &row.id)?;
        let described = authors.in_force().find(|(note, revision)| {
            let is_telling = |field: &String| TELLING.contains(&field.as_str());
            revision.effect == Effect::Added
                || (note.action == Action::Import && revision.fields.iter().any(is_telling))
        });
        let origin = described.and_then(|(_, revision)| revision.origin.as_deref());
        let whence = match (origin, described) {
            (Some(origin), _) => format!("from {origin}"),
            (None, Some((note, _))) => format!("added by change {}", note.number),
            (None, None) => "in the catalogue".to_owned(),
        };
        let is_from_this_file = self.file.path.as_ref().is_some_and(|(given, whole)| {
            let file = origin.and_then(|origin| origin.split(", ").next());
            described.is_some_and(|(note, _)| note.target.contains(whole))
                && file.is_some_and(|file| given.starts_with(file) || whole.ends_with(file))
        });
        let relation = match self.file_that_held(&row.id) {
            Some(_) => Relation::SameImport,
            None if is_from_this_file => Relation::SameFile,
            None => Relation::Earlier,
        };
        self.file.suspects.rows.push(Suspect {
            row,
            at: at.clone(),
            likeness,
            whence,
            relation,
        });
        Ok(())
    }

    pub(super) fn judge_suspects(&mut self) -> Result {
        let Suspects { rows, familiar } = mem::take(&mut self.file.suspects);
        let is_a_copy = familiar >= rows.len();
        let all_differ_in_text = rows.iter().all(|row| row.likeness.differs_in("text"));
        let is_a_stranger = familiar == 0
            && (rows.iter().any(|row| row.likeness.is_other())
                || (rows.len() > 1 && all_differ_in_text));
        for suspect in rows {
            let is_other = match suspect.relation {
                Relation::SameImport => true,
                Relation::SameFile => self.overwrite && suspect.likeness.is_other(),
                Relation::Earlier if is_a_copy => suspect.likeness.is_wholly_other(),
                Relation::Earlier => is_a_stranger || suspect.likeness.is_other(),
            };
            match (is_other, self.overwrite) {
                (false, _) => self.clear(suspect)?,
                (true, true) => self.replace_object(suspect.row, &suspect.at)?,
                (true, false) => self.report.faults.push(suspect.refusal()),
            }
        }
        Ok(())
    }

    fn clear(
        &mut self,
        Suspect {
            row,
            at,
            likeness,
            relation,
            ..
        }: Suspect,
    ) -> Result {
        if relation == Relation::SameFile && likeness.is_wholly_other() {
            self.report.warnings.push(at.clone().remark(format!(
                "{} is taken as edited, though it differs in {}; \
                 if it is another object, undo this and give the row an id of its own",
                quoted(&row.id),
                likeness.differences.join(", ")
            )));
        }
        let stored = Record::load(self.change.store, &row.id)?;
        self.store_record(stored, row, &at)
    }

    /// The row takes the record's place whole, so that no hybrid comes of them.
    fn replace_object(&mut self, mut row: Record, at: &Locus) -> Result {
        let stored = Record::load(self.change.store, &row.id)?;
        let origin = at.to_string();
        self.link(&mut row, Some(&origin))?;
        let mut provenance = Provenance::at(Some(&origin));
        if let Some(stored) = &stored {
            provenance.overruled = self.overruled(stored, &row)?;
        }
        self.put(stored.as_ref(), &row, provenance)
    }
}

impl Suspect {
    fn refusal(self) -> crate::import::Remark {
        let mend = match self.relation {
            Relation::SameImport => {
                "To keep both, import this file by itself with --id-prefix TEXT"
            }
            _ => "To keep both, use --id-prefix TEXT",
        };
        self.at.remark(format!(
            "the id {} is that of another object, {}: they differ in {}. \
             {mend}; --overwrite puts this one in the other's place",
            quoted(&self.row.id),
            self.whence,
            self.likeness.differences.join(", ")
        ))
    }
}
