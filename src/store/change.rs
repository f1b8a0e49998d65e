//! A change: one transaction, which keeps whatever it replaces.

use rusqlite::params;

use super::sql::Json;
use super::{Result, Store, Stored};

/// What made a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The arrival of a release's bundled records.
    Bundle,
    Import,
    Add,
    Edit,
    Remove,
    Undo,
}

impl Action {
    pub(super) const ALL: [Action; 6] = [
        Action::Bundle,
        Action::Import,
        Action::Add,
        Action::Edit,
        Action::Remove,
        Action::Undo,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Action::Bundle => "bundle",
            Action::Import => "import",
            Action::Add => "add",
            Action::Edit => "edit",
            Action::Remove => "remove",
            Action::Undo => "undo",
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
    pub fn begin(&self, action: Action, reason: Option<&str>) -> Result<Change<'_>> {
        self.restart("BEGIN IMMEDIATE")?;
        self.run(
            "INSERT INTO changes (action, target, reason) VALUES (?, '', ?)",
            params![action.name(), reason],
        )?;
        Ok(Change {
            store: self,
            number: self.connection.last_insert_rowid(),
            action,
        })
    }
}

impl Change<'_> {
    /// Stores `new` in place of `old`, the version that is there now.
    pub fn put<T: Stored>(&self, old: Option<&T>, new: &T, origin: Option<&str>) -> Result {
        let Some(old) = old else {
            new.insert(self.store)?;
            return self.log(new.name(), None::<&T>, None, origin);
        };
        if old.differences(new).is_empty() {
            return Ok(());
        }
        T::delete(self.store, old.name())?;
        new.insert(self.store)?;
        // Only the net effect is logged of a thing that one change puts twice.
        let first = match self.store.earlier::<T>(self.number, new.name())? {
            Some(None) => return Ok(()),
            logged => logged.flatten(),
        };
        self.store.run(
            "DELETE FROM revisions WHERE name = ? AND kind = ? AND change = ?",
            params![new.name(), T::KIND.name(), self.number],
        )?;
        let earlier = first.as_ref().unwrap_or(old);
        let fields = Vec::from_iter(earlier.differences(new).into_iter().map(|d| d.field));
        if fields.is_empty() {
            return Ok(());
        }
        self.log(new.name(), Some(earlier), Some(fields), origin)
    }

    pub fn remove<T: Stored>(&self, old: &T) -> Result {
        T::delete(self.store, old.name())?;
        self.log(old.name(), Some(old), None, None)
    }

    fn log<T: Stored>(
        &self,
        name: &str,
        earlier: Option<&T>,
        fields: Option<Vec<String>>,
        origin: Option<&str>,
    ) -> Result {
        let (kind, earlier, fields) = (T::KIND.name(), earlier.map(Json), fields.map(Json));
        self.store.run(
            "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?)",
            params![self.number, kind, name, origin, earlier, fields],
        )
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
