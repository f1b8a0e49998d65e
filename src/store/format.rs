//! The version of the file's format, and the steps from each to the next.

use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::{Cause, sources};

const SCHEMA: &str = include_str!("../../schema.sql");
const APPLICATION_ID: i64 = 0x4C55_4441;

/// `STEPS[0]` is the SQL that takes format 1 to format 2, and so on. A change
/// to `schema.sql` adds a step here and raises its `user_version`.
const STEPS: &[&str] = &[include_str!("format-2.sql")];

/// The file's format, or `None` for a database with nothing in it.
pub fn version(connection: &Connection) -> Result<Option<usize>, Cause> {
    let (application, version, objects): (i64, i64, i64) = connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    match (application, usize::try_from(version)) {
        (0, Ok(0)) if objects == 0 => Ok(None),
        (APPLICATION_ID, Ok(version @ 1..)) => Ok(Some(version)),
        _ => Err(Cause::Foreign),
    }
}

/// Lays out an empty database, unless another process has just done so.
pub fn create(connection: &Connection, with_bundled: bool) -> Result<(), Cause> {
    let transaction = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
    if version(connection)?.is_some() {
        return Err(Cause::Exists);
    }
    connection.execute_batch(SCHEMA)?;
    let no_release_yet = with_bundled.then_some("");
    connection.execute("INSERT INTO catalogue VALUES (?)", [no_release_yet])?;
    Ok(transaction.commit()?)
}

/// Brings a catalogue of format `found` to the current one, or leaves it as it is.
pub fn upgrade(connection: &Connection, found: usize) -> Result<(), Cause> {
    migrate(connection, found, STEPS).map_err(|cause| match cause {
        Cause::Newer { .. } => cause,
        cause => Cause::Migration {
            found,
            cause: Box::new(cause),
        },
    })
}

pub fn is_older(found: usize) -> bool {
    found <= STEPS.len()
}

fn migrate(connection: &Connection, found: usize, steps: &[&str]) -> Result<(), Cause> {
    let known = steps.len() + 1;
    if found > known {
        return Err(Cause::Newer { found, known });
    }
    if found == known {
        return Ok(());
    }
    // A step may make a table anew, which others refer to.
    connection.pragma_update(None, "foreign_keys", false)?;
    let transaction = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
    // Another process may have migrated it while we waited.
    let found = version(connection)?.unwrap_or(found);
    for (from, step) in steps.iter().enumerate().skip(found - 1) {
        connection.execute_batch(step)?;
        connection.pragma_update(None, "user_version", from as i64 + 2)?;
    }
    sources::match_anew(connection)?;
    Ok(transaction.commit()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fresh() -> Connection {
        let connection = Connection::open_in_memory().unwrap();
        create(&connection, false).unwrap();
        connection
    }

    fn format_1() -> Connection {
        let connection = fresh();
        connection.pragma_update(None, "user_version", 1).unwrap();
        connection
    }

    #[test]
    fn the_schema_states_the_current_format() {
        assert_eq!(version(&fresh()).unwrap(), Some(STEPS.len() + 1));
    }

    #[test]
    fn steps_run_in_order_and_once() {
        let connection = format_1();
        let steps = ["CREATE TABLE a (b)", "ALTER TABLE a ADD c"];
        migrate(&connection, 1, &steps[..1]).unwrap();
        migrate(&connection, 1, &steps).unwrap();
        assert_eq!(version(&connection).unwrap(), Some(3));
        assert!(connection.column_exists(None, "a", "c").unwrap());
    }

    #[test]
    fn a_failed_step_leaves_the_old_format() {
        let connection = format_1();
        migrate(&connection, 1, &["CREATE TABLE a (b)", "DROP TABLE absent"]).unwrap_err();
        assert_eq!(version(&connection).unwrap(), Some(1));
        assert!(!connection.table_exists(None, "a").unwrap());
    }
}
