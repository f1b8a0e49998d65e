//! Sources, by key and by wording.

use rusqlite::{Row, params};

use super::sql::{Json, json};
use super::{Kind, Result, Store, Stored};
use crate::evidence::source::Source;

const SOURCES: &str = "SELECT key, text, url, work FROM sources";

/// From the first four columns of a row.
pub(super) fn source(row: &Row) -> rusqlite::Result<Source> {
    Ok(Source {
        key: row.get(0)?,
        text: row.get(1)?,
        url: row.get(2)?,
        work: json(row, 3)?,
    })
}

impl Store {
    /// Every source, cited or not, by key.
    pub fn sources(&self) -> Result<Vec<Source>> {
        self.rows(&format!("{SOURCES} ORDER BY key"), [], source)
    }

    /// The stored source that this is another account of, if there is one.
    ///
    /// Thousands may share a wording, or an author and a year, so only the
    /// nearest few in each order are looked at.
    pub fn source_matching(&self, new: &Source) -> Result<Option<Source>> {
        let own = new.identity();
        let same = self.row(&format!("{SOURCES} WHERE identity = ?"), [&own], source)?;
        if same.is_some() {
            return Ok(same);
        }
        let is_it = |stored: &Source| stored.is_same_work(new);
        let worded = self.sources_near("identity", &own)?.into_iter().find(is_it);
        if worded.is_some() {
            return Ok(worded);
        }
        let mut alike = self.sources_near("match_key", &new.sort_key())?;
        alike.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(alike.into_iter().find(is_it))
    }

    /// Of the sources whose column agrees with `value` up to its first tab: the
    /// one that has no more than that, and those on either side of `value`.
    fn sources_near(&self, column: &str, value: &str) -> Result<Vec<Source>> {
        const NEIGHBOURS: usize = 6;
        let head = value.split('\t').next().unwrap_or(value);
        let sql = format!(
            "SELECT * FROM ({SOURCES} WHERE {column} = ?1 LIMIT {NEIGHBOURS} * 10)
             UNION ALL SELECT * FROM ({SOURCES} WHERE {column} > ?1 AND {column} <= ?2
                                      ORDER BY {column} DESC LIMIT {NEIGHBOURS})
             UNION ALL SELECT * FROM ({SOURCES} WHERE {column} > ?2 AND {column} < ?3
                                      ORDER BY {column} LIMIT {NEIGHBOURS})"
        );
        self.rows(&sql, [head, value, &format!("{head}\n")], source)
    }

    pub fn has_source(&self, key: &str) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM sources WHERE key = ?)", [key])
    }
}

impl Stored for Source {
    const KIND: Kind = Kind::Source;

    fn name(&self) -> &str {
        self.key.as_deref().unwrap_or_default()
    }

    fn load(store: &Store, key: &str) -> Result<Option<Source>> {
        store.row(&format!("{SOURCES} WHERE key = ?"), [key], source)
    }

    fn insert(&self, store: &Store) -> Result {
        store.run(
            "INSERT INTO sources VALUES (?, ?, ?, ?, ?, ?)",
            params![
                self.key,
                self.text,
                self.url,
                self.work.as_ref().map(Json),
                self.identity(),
                self.sort_key(),
            ],
        )
    }

    fn delete(store: &Store, key: &str) -> Result {
        store.run("DELETE FROM sources WHERE key = ?", [key])
    }

    fn is_in_use(store: &Store, key: &str) -> Result<bool> {
        store.value(
            "SELECT EXISTS (SELECT 1 FROM citations WHERE source = ?)",
            [key],
        )
    }
}
