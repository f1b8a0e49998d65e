//! Opening and creating the file.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use rusqlite::{Connection, ErrorCode, OpenFlags};
use tempfile::TempDir;

use super::{Cause, Error, Result, Store, format};

/// How long a writer waits for another to finish.
const PATIENCE: Duration = Duration::from_secs(600);
const SMALLEST_PAGE: u64 = 512;

type Opened = std::result::Result<Connection, Cause>;

impl Store {
    pub fn open(path: &Path) -> Result<Store> {
        let mut copy = None;
        let store = Store::ready(path, open(path, &mut copy))?;
        Ok(Store { copy, ..store })
    }

    /// Refuses to replace anything but an empty file.
    pub fn create(path: &Path, with_bundled: bool) -> Result<Store> {
        Store::ready(path, create(path, with_bundled))
    }

    /// What `create` would make, but in memory.
    pub fn imagine(path: &Path) -> Result<Store> {
        let connection = Connection::open_in_memory().map_err(Cause::from);
        let created = |connection| format::create(&connection, true).map(|()| connection);
        Store::ready(path, connection.and_then(created))
    }

    fn ready(path: &Path, connection: Opened) -> Result<Store> {
        let path = path.to_owned();
        let store = match connection {
            Ok(connection) => Store {
                connection,
                path,
                copy: None,
                alterations: 0.into(),
                places: Default::default(),
            },
            Err(cause) => return Err(Error { path, cause }),
        };
        store.connection.set_prepared_statement_cache_capacity(64);
        store.run("PRAGMA foreign_keys = ON", [])?;
        store.run("PRAGMA temp_store = MEMORY", [])?;
        store.run("PRAGMA cache_size = -32000", [])?;
        store.refresh()?;
        Ok(store)
    }

    pub fn is_read_only(&self) -> bool {
        self.copy.is_some() || self.connection.is_readonly("main").unwrap_or(true)
    }
}

fn open(path: &Path, copy: &mut Option<TempDir>) -> Opened {
    if !is_there(path)? {
        return Err(Cause::Missing);
    }
    let mut connection = connect(path, OpenFlags::empty())?;
    if !can_use_log(&connection) && !has_log(path) {
        connection = connect_immutable(path)?;
    }
    let found = format::version(&connection)?.ok_or(Cause::Missing)?;
    if format::is_older(found) && connection.is_readonly("main")? {
        return migrated_copy(&connection, found, copy.insert(TempDir::new()?).path());
    }
    format::upgrade(&connection, found)?;
    Ok(connection)
}

/// The copy is as read-only as the file, since a change to it would be lost.
fn migrated_copy(original: &Connection, found: usize, folder: &Path) -> Opened {
    let path = folder.join("catalogue.db");
    original.execute("VACUUM INTO ?", [path.to_string_lossy()])?;
    let copy = connect(&path, OpenFlags::empty())?;
    format::upgrade(&copy, found)?;
    copy.pragma_update(None, "query_only", true)?;
    Ok(copy)
}

fn create(path: &Path, with_bundled: bool) -> Opened {
    if !is_there(path)? {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
    }
    let connection = connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;
    if format::version(&connection)?.is_some() {
        return Err(Cause::Exists);
    }
    // Most records then fit a page, several times over.
    connection.pragma_update(None, "page_size", 8192)?;
    start_log(&connection)?;
    format::create(&connection, with_bundled)?;
    Ok(connection)
}

/// Refuses the files that SQLite would report obscurely, or take for empty.
fn is_there(path: &Path) -> std::result::Result<bool, Cause> {
    match fs::metadata(path) {
        Ok(file) if !file.is_file() || (1..SMALLEST_PAGE).contains(&file.len()) => {
            Err(Cause::Foreign)
        }
        Ok(_) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error.into()),
    }
}

fn connect(path: &Path, flags: OpenFlags) -> Opened {
    let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // An absolute path cannot be mistaken for `:memory:` or a URI.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.busy_timeout(PATIENCE)?;
    Ok(connection)
}

/// The write-ahead log lets readers go on during an import. SQLite does not
/// wait for a lock to start it, so two first uses at once must retry.
fn start_log(connection: &Connection) -> rusqlite::Result<()> {
    let began = Instant::now();
    loop {
        let started = connection.pragma_update(None, "journal_mode", "WAL");
        let code = started.as_ref().err().and_then(|e| e.sqlite_error_code());
        if code != Some(ErrorCode::DatabaseBusy) || began.elapsed() > PATIENCE {
            return started;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Even a reader makes the log's files, which fails in a read-only folder or
/// on a full disk, and beside a read-only file would leave them unwritable.
fn can_use_log(connection: &Connection) -> bool {
    let unusable = |cause| matches!(cause, Cause::ReadOnly | Cause::Disk(_) | Cause::Sqlite(_));
    !connection.is_readonly("main").unwrap_or(true)
        && !format::version(connection).is_err_and(unusable)
}

/// A log may hold commits that are not in the file yet.
fn has_log(path: &Path) -> bool {
    let mut log = fs::canonicalize(path).map_or_else(|_| path.into(), PathBuf::into_os_string);
    log.push("-wal");
    fs::metadata(log).is_ok_and(|log| log.len() > 0)
}

fn connect_immutable(path: &Path) -> Opened {
    let path = std::path::absolute(path)?;
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let escaped: String = bytes.map(|byte| format!("%{byte:02X}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Ok(Connection::open_with_flags(
        format!("file:{escaped}?immutable=1"),
        flags,
    )?)
}
