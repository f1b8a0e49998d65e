//! The SQLite file that is the catalogue. All SQL is here and in `schema.sql`.

mod change;
mod corrections;
mod format;
mod games;
mod gazetteer;
mod history;
mod open;
mod pictures;
mod record_rows;
mod records;
mod select;
mod shelf;
mod sources;
mod sql;
mod stored;

use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rustc_hash::FxHashMap;

pub use change::{Action, Attribution, Change, Overruled, Provenance};
pub use corrections::{Removal, Removals};
pub use history::{ChangeNote, Effect, Revision};
pub use records::{Place, Prose};
pub use select::{Condition, Period};
pub use shelf::{RecordClaims, StoredRuleset};
pub use stored::{Difference, Kind, Stored};

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    pub path: PathBuf,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("there is no catalogue here; `init` or `import` creates one")]
    Missing,
    #[error("there is a catalogue here already")]
    Exists,
    #[error("this is not a Ludarium catalogue")]
    Foreign,
    #[error(
        "this catalogue has format {found}, from a newer Ludarium; \
         this version reads formats up to {known}"
    )]
    Newer { found: usize, known: usize },
    #[error("it cannot be changed: it or its folder is read-only, or the disk is full")]
    ReadOnly,
    #[error(
        "it could not be brought from format {found} to the current one, and is as it was: {cause}"
    )]
    Migration { found: usize, cause: Box<Cause> },
    #[error("another process has been writing to the catalogue for too long")]
    Busy,
    #[error("the catalogue is damaged ({0}); restore it from a copy")]
    Damaged(String),
    #[error("{0}: is the disk full?")]
    Disk(rusqlite::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for Cause {
    fn from(error: rusqlite::Error) -> Cause {
        use rusqlite::ErrorCode as Code;
        match error.sqlite_error_code() {
            Some(Code::NotADatabase) => Cause::Foreign,
            Some(Code::ReadOnly) => Cause::ReadOnly,
            Some(Code::DatabaseBusy) => Cause::Busy,
            Some(Code::DatabaseCorrupt) => Cause::Damaged(error.to_string()),
            Some(Code::DiskFull | Code::SystemIoFailure) => Cause::Disk(error),
            _ => Cause::Sqlite(error),
        }
    }
}

pub type Result<T = ()> = std::result::Result<T, Error>;

type AreasAndCountries = (Vec<String>, Vec<String>);

/// An open catalogue. It reads one snapshot, whatever other processes commit,
/// until it is refreshed or itself makes a [`Change`].
pub struct Store {
    connection: Connection,
    path: PathBuf,
    alterations: Cell<u64>,
    /// The numbers of the places that this transaction has met.
    places: RefCell<FxHashMap<AreasAndCountries, i64>>,
    /// For a read-only file of an older format: the migrated copy that is read instead.
    copy: Option<tempfile::TempDir>,
}

impl Store {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How often it has changed or removed a stored thing, or given a record claims.
    /// Adding anything else leaves what is there as it was.
    pub fn alterations(&self) -> u64 {
        self.alterations.get()
    }

    /// Moves on to what is committed now.
    pub fn refresh(&self) -> Result {
        self.restart("BEGIN")
    }

    fn restart(&self, begin: &str) -> Result {
        self.places.take();
        if !self.connection.is_autocommit() {
            self.run("ROLLBACK", [])?;
        }
        self.run(begin, [])
    }

    /// The release of the bundled records last merged in, or `None` if the
    /// catalogue goes without them.
    pub fn bundled_release(&self) -> Result<Option<String>> {
        self.value("SELECT bundled FROM catalogue", [])
    }

    pub fn set_bundled_release(&self, release: &str) -> Result {
        self.restart("BEGIN IMMEDIATE")?;
        self.run("UPDATE catalogue SET bundled = ?", [release])?;
        self.run("COMMIT", [])?;
        self.refresh()
    }

    fn error(&self, cause: impl Into<Cause>) -> Error {
        Error {
            path: self.path.clone(),
            cause: cause.into(),
        }
    }
}
