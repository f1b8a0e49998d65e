//! Reading the log of changes.

use std::collections::BTreeMap;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Row, params};

use super::sql::{Json, json};
use super::{Action, Kind, Overruled, Result, Store, Stored};
use crate::evidence::contribution::Signature;

/// A change as the log tells it.
#[derive(Clone, Debug)]
pub struct ChangeNote {
    pub number: i64,
    /// In UTC, as ISO 8601 writes it.
    pub at: String,
    pub action: Action,
    pub target: String,
    pub author: Option<String>,
    pub reason: Option<String>,
    pub undone: bool,
    pub token: String,
}

impl ChangeNote {
    /// An undo is not: it only gives other changes back their say.
    pub fn is_in_force(&self) -> bool {
        !self.undone && self.action != Action::Undo
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Added,
    Changed,
    Removed,
}

impl Effect {
    pub fn name(self) -> &'static str {
        match self {
            Effect::Added => "added",
            Effect::Changed => "changed",
            Effect::Removed => "removed",
        }
    }
}

/// What one change did to one thing.
#[derive(Clone, Debug)]
pub struct Revision {
    pub change: i64,
    pub kind: Kind,
    pub name: String,
    pub origin: Option<String>,
    pub effect: Effect,
    /// Those changed; none if it was added or removed.
    pub fields: Vec<String>,
    /// This and the rest are as [`Provenance`](super::Provenance) has them.
    pub signatures: Option<Vec<Signature>>,
    pub successor: Option<String>,
    pub overruled: Vec<Overruled>,
}

const NOTES: &str = "SELECT number, at, action, target, reason, undone, token, author FROM changes";

fn note(row: &Row) -> rusqlite::Result<ChangeNote> {
    Ok(ChangeNote {
        number: row.get(0)?,
        at: row.get(1)?,
        action: row.get(2)?,
        target: row.get(3)?,
        reason: row.get(4)?,
        undone: row.get(5)?,
        token: row.get(6)?,
        author: row.get(7)?,
    })
}

const REVISIONS: &str = "
    SELECT change, kind, name, origin, earlier IS NULL AND fields IS NULL, fields,
           signatures, successor, overruled
    FROM revisions";

const IS_ADDITION: &str = "earlier IS NULL AND fields IS NULL";

fn revision(row: &Row) -> rusqlite::Result<Revision> {
    let fields: Vec<String> = json(row, 5)?;
    Ok(Revision {
        change: row.get(0)?,
        kind: row.get(1)?,
        name: row.get(2)?,
        origin: row.get(3)?,
        effect: match (row.get(4)?, fields.is_empty()) {
            (true, _) => Effect::Added,
            (false, false) => Effect::Changed,
            (false, true) => Effect::Removed,
        },
        fields,
        signatures: json(row, 6)?,
        successor: row.get(7)?,
        overruled: json(row, 8)?,
    })
}

impl Store {
    /// Oldest first.
    pub fn changes(&self) -> Result<Vec<ChangeNote>> {
        self.rows(&format!("{NOTES} ORDER BY number"), [], note)
    }

    pub fn change(&self, number: i64) -> Result<Option<ChangeNote>> {
        self.row(&format!("{NOTES} WHERE number = ?"), [number], note)
    }

    pub fn last_change(&self) -> Result<Option<ChangeNote>> {
        self.row(&format!("{NOTES} ORDER BY number DESC LIMIT 1"), [], note)
    }

    /// In the order in which the change made them.
    pub fn revisions_by(&self, change: i64) -> Result<Vec<Revision>> {
        let sql = format!("{REVISIONS} WHERE change = ? ORDER BY rowid");
        self.rows(&sql, [change], revision)
    }

    /// The same without the additions, of which an import may make millions.
    pub fn alterations_by(&self, change: i64) -> Result<Vec<Revision>> {
        let sql = format!("{REVISIONS} WHERE change = ? AND NOT ({IS_ADDITION}) ORDER BY rowid");
        self.rows(&sql, [change], revision)
    }

    /// How many things of each kind a change added.
    pub fn additions_by(&self, change: i64) -> Result<BTreeMap<Kind, usize>> {
        let sql = format!("SELECT kind FROM revisions WHERE change = ? AND {IS_ADDITION}");
        let mut counts = BTreeMap::new();
        self.stream(
            &sql,
            [change],
            |row| row.get(0),
            |kind| {
                *counts.entry(kind).or_default() += 1;
                Result::Ok(())
            },
        )?;
        Ok(counts)
    }

    /// Oldest first, each with its change.
    pub fn revisions_of(&self, kind: Kind, name: &str) -> Result<Vec<(ChangeNote, Revision)>> {
        let sql = format!("{REVISIONS} WHERE name = ? AND kind = ? ORDER BY change");
        let mut noted = Vec::new();
        for revision in self.rows(&sql, [name, kind.name()], revision)? {
            noted.extend(self.change(revision.change)?.map(|note| (note, revision)));
        }
        Ok(noted)
    }

    /// The thing as it was before a change, if that change touched it.
    pub fn earlier<T: Stored>(&self, change: i64, name: &str) -> Result<Option<Option<T>>> {
        self.row(
            "SELECT earlier FROM revisions WHERE name = ? AND kind = ? AND change = ?",
            params![name, T::KIND.name(), change],
            version,
        )
    }

    /// The thing as a change left it, which is how the next one found it.
    pub fn later<T: Stored>(&self, change: i64, name: &str) -> Result<Option<T>> {
        let next = self.row(
            "SELECT earlier FROM revisions WHERE name = ? AND kind = ? AND change > ?
             ORDER BY change",
            params![name, T::KIND.name(), change],
            version,
        )?;
        next.map_or_else(|| T::load(self, name), Ok)
    }

    /// Whether nothing but the bundled records had touched the thing before this revision.
    pub fn was_as_bundled(&self, revision: &Revision) -> Result<bool> {
        self.value(
            "SELECT NOT EXISTS (SELECT 1 FROM revisions JOIN changes ON number = change
                 WHERE name = ? AND kind = ? AND change < ? AND NOT undone
                       AND action NOT IN ('bundle', 'undo'))",
            params![revision.name, revision.kind.name(), revision.change],
        )
    }

    /// Whether anything of the kind has ever had the name here.
    pub fn has_had(&self, kind: Kind, name: &str) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM revisions WHERE name = ? AND kind = ?)";
        self.value(sql, [name, kind.name()])
    }

    /// Every id that a record has ever had, of those that are `stem` or `stem-…`.
    pub fn ids_from(&self, stem: &str) -> Result<Vec<String>> {
        self.column(
            "SELECT DISTINCT name FROM revisions
             WHERE name >= ?1 AND name < ?1 || '.' AND kind = 'record' ORDER BY length(name), name",
            [stem],
        )
    }
}

fn version<T: Stored>(row: &Row) -> rusqlite::Result<Option<T>> {
    Ok(row.get::<_, Option<Json<T>>>(0)?.map(|Json(thing)| thing))
}

impl FromSql for Action {
    fn column_result(value: ValueRef) -> FromSqlResult<Action> {
        let name = value.as_str()?;
        let action = Action::ALL.into_iter().find(|action| action.name() == name);
        action.ok_or(FromSqlError::InvalidType)
    }
}

impl FromSql for Kind {
    fn column_result(value: ValueRef) -> FromSqlResult<Kind> {
        let name = value.as_str()?;
        let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name);
        kind.ok_or(FromSqlError::InvalidType)
    }
}
