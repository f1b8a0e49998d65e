//! A change: one transaction, which keeps whatever it replaces.

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::sql::{Json, json};
use super::{Kind, Result, Store, Stored};
use crate::evidence::contribution::Signature;
use crate::evidence::field::distinct;
use crate::evidence::source::Source;

/// What made a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The arrival of a release's bundled records.
    Bundle,
    Import,
    Add,
    Edit,
    Remove,
    Merge,
    Undo,
}

impl Action {
    pub(super) const ALL: [Action; 7] = [
        Action::Bundle,
        Action::Import,
        Action::Add,
        Action::Edit,
        Action::Remove,
        Action::Merge,
        Action::Undo,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Action::Bundle => "bundle",
            Action::Import => "import",
            Action::Add => "add",
            Action::Edit => "edit",
            Action::Remove => "remove",
            Action::Merge => "merge",
            Action::Undo => "undo",
        }
    }

    /// Whether the values are the user's own word, and not a file's.
    pub fn is_by_hand(self) -> bool {
        !matches!(self, Action::Bundle | Action::Import | Action::Undo)
    }
}

/// Who makes a change, and why.
#[derive(Clone, Debug, Default)]
pub struct Attribution {
    pub author: Option<String>,
    pub reason: Option<String>,
}

/// What the history keeps of a revision besides the earlier values.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    /// The file and the place in it that the new values came from.
    pub origin: Option<String>,
    /// Whose word the new values are. If there is no list, all are the word of
    /// the change; so an empty one is for what merely follows from another revision.
    pub signatures: Option<Vec<Signature>>,
    /// What a removed thing was merged into, or renamed to.
    pub successor: Option<String>,
    /// A source as it stood before it was corrected in another catalogue.
    pub formerly: Option<Box<Source>>,
    pub overruled: Vec<Overruled>,
}

/// A value that one file gave, and a later file of the same import replaced.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Overruled {
    pub field: String,
    pub value: String,
    pub origin: Option<String>,
}

impl Provenance {
    pub fn at(origin: Option<&str>) -> Provenance {
        Provenance {
            origin: origin.map(str::to_owned),
            ..Provenance::default()
        }
    }

    /// For what is nobody's correction, but follows from one.
    pub fn following(origin: Option<&str>) -> Provenance {
        Provenance {
            signatures: Some(Vec::new()),
            ..Provenance::at(origin)
        }
    }

    fn is_signed(&self) -> bool {
        self.signatures.iter().flatten().next().is_some()
    }

    /// Of two revisions of one thing by one change, taken together.
    fn then(self, later: Provenance) -> Provenance {
        let both_listed = self.signatures.is_some() && later.signatures.is_some();
        let signatures = self.signatures.into_iter().chain(later.signatures);
        let signatures = Vec::from_iter(signatures.flatten());
        Provenance {
            origin: later.origin.or(self.origin),
            signatures: (both_listed || !signatures.is_empty()).then_some(signatures),
            successor: later.successor,
            formerly: self.formerly.or(later.formerly),
            overruled: [self.overruled, later.overruled].concat(),
        }
    }
}

/// Dropped without [`Change::commit`], it leaves the catalogue as it was.
pub struct Change<'a> {
    pub store: &'a Store,
    pub number: i64,
    pub action: Action,
}

impl Store {
    /// Waits for any other writer.
    pub fn begin(&self, action: Action, by: &Attribution) -> Result<Change<'_>> {
        self.restart("BEGIN IMMEDIATE")?;
        self.run(
            "INSERT INTO changes (action, target, reason, author) VALUES (?, '', ?, ?)",
            params![action.name(), by.reason, by.author],
        )?;
        Ok(Change {
            store: self,
            number: self.connection.last_insert_rowid(),
            action,
        })
    }
}

impl Change<'_> {
    /// Stores `new` in place of `old`, the version that is there now. A signed
    /// field is logged even if its value stays, since it is a correction from now on.
    pub fn put<T: Stored>(&self, old: Option<&T>, new: &T, provenance: Provenance) -> Result {
        match old {
            None => new.insert(self.store)?,
            Some(old) if !old.differences(new).is_empty() => new.update(self.store)?,
            Some(_) if provenance.is_signed() => {}
            Some(_) => return Ok(()),
        }
        self.log(new.name(), old, Some(new), provenance)
    }

    /// A signed removal is logged even of a thing that is not here, to keep it out.
    pub fn remove<T: Stored>(&self, name: &str, old: Option<&T>, provenance: Provenance) -> Result {
        T::delete(self.store, name)?;
        self.log(name, old, None, provenance)
    }

    /// Only the net effect is logged of a thing that one change revises twice.
    fn log<T: Stored>(
        &self,
        name: &str,
        old: Option<&T>,
        new: Option<&T>,
        provenance: Provenance,
    ) -> Result {
        if old.is_some() || T::KIND == Kind::Claims {
            self.store.alterations.update(|count| count + 1);
        }
        if self.insert_revision(name, old, new, &provenance)? {
            return Ok(());
        }
        let (first, so_far): (Option<T>, _) = self.store.one(
            "DELETE FROM revisions WHERE name = ? AND kind = ? AND change = ?
             RETURNING earlier, origin, signatures, formerly, overruled",
            params![name, T::KIND.name(), self.number],
            |row| {
                let provenance = Provenance {
                    origin: row.get(1)?,
                    signatures: json(row, 2)?,
                    successor: None,
                    formerly: json(row, 3)?,
                    overruled: json(row, 4)?,
                };
                Ok((json(row, 0)?, provenance))
            },
        )?;
        let added_at = so_far.origin.clone().filter(|_| first.is_none());
        let mut provenance = so_far.then(provenance);
        provenance.origin = added_at.or(provenance.origin);
        let is_nothing = match (&first, new) {
            (Some(first), Some(new)) => first.differences(new).is_empty(),
            (first, new) => first.is_none() && new.is_none(),
        };
        if !is_nothing || provenance.is_signed() {
            self.insert_revision(name, first.as_ref(), new, &provenance)?;
        }
        Ok(())
    }

    /// False if this change has logged the thing already.
    fn insert_revision<T: Stored>(
        &self,
        name: &str,
        old: Option<&T>,
        new: Option<&T>,
        provenance: &Provenance,
    ) -> Result<bool> {
        let fields = match (old, new) {
            (Some(old), Some(new)) => {
                let changed = old.differences(new).into_iter().map(|d| d.field);
                let signatures = provenance.signatures.iter().flatten();
                let signed = signatures.flat_map(|signature| signature.fields.clone());
                Some(distinct(changed.chain(signed)))
            }
            (None, None) => Some(Vec::new()),
            _ => None,
        };
        let overruled = Some(&provenance.overruled).filter(|values| !values.is_empty());
        self.store.run(
            "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            params![
                self.number,
                T::KIND.name(),
                name,
                provenance.origin,
                old.map(Json),
                fields.map(Json),
                provenance.signatures.as_ref().map(Json),
                provenance.successor,
                provenance.formerly.as_ref().map(Json),
                overruled.map(Json),
            ],
        )?;
        Ok(self.store.connection.changes() > 0)
    }

    /// Says that this change undoes another. If that was itself an undo, what
    /// it undid is in force again, and so on down the chain.
    pub fn undoes(&self, change: i64) -> Result {
        self.store.run(
            "UPDATE changes SET undoes = ? WHERE number = ?",
            [change, self.number],
        )?;
        self.store.run(
            "WITH RECURSIVE chain(link) AS (
                 SELECT ? UNION SELECT undoes FROM changes JOIN chain ON number = link)
             UPDATE changes SET undone = NOT undone WHERE number IN chain",
            [change],
        )
    }

    /// The change's number, or `None` if it did nothing and so is not kept.
    /// `target` is the files or records that the command named.
    pub fn commit(self, target: &str) -> Result<Option<i64>> {
        let did_something = self.store.value(
            "SELECT undoes IS NOT NULL OR EXISTS (SELECT 1 FROM revisions WHERE change = number)
             FROM changes WHERE number = ?",
            [self.number],
        )?;
        if did_something {
            let sql = "UPDATE changes SET target = ? WHERE number = ?";
            self.store.run(sql, (target, self.number))?;
            self.store.run("COMMIT", [])?;
        }
        Ok(bool::then_some(did_something, self.number))
    }
}

impl Drop for Change<'_> {
    fn drop(&mut self) {
        // Should this fail, closing the connection rolls back all the same.
        let _ = self.store.refresh();
    }
}
