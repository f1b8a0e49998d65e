//! Sources, by key and by wording.

use std::collections::HashMap;

use rusqlite::{Connection, Row, params};
use serde_json::{Map, Value};

use super::sql::{Json, json};
use super::stored::{copy_member, members};
use super::{Condition, Kind, Result, Store, Stored};
use crate::evidence::source::{Name, Source, Work};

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

/// Works out again what sources are matched by, which a release may have refined.
pub(super) fn match_anew(connection: &Connection) -> rusqlite::Result<()> {
    let mut all = connection.prepare(SOURCES)?;
    let sources: Vec<Source> = all
        .query_map([], source)?
        .collect::<rusqlite::Result<_>>()?;
    let mut update =
        connection.prepare("UPDATE sources SET identity = ?, match_key = ? WHERE key = ?")?;
    for source in sources {
        update.execute((source.identity(), source.sort_key(), &source.key))?;
    }
    Ok(())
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

    /// For each source that the records cite, the links that its citations give.
    /// `None` stands for the citations that give none.
    pub fn links_by_source(
        &self,
        records: &Condition,
    ) -> Result<HashMap<String, Vec<Option<String>>>> {
        let sql = format!(
            "SELECT DISTINCT source, url FROM records JOIN citations ON record = number
             WHERE {} ORDER BY url",
            records.sql
        );
        let mut links = HashMap::<String, Vec<_>>::new();
        for (key, url) in self.rows(&sql, records.params(), |row| row.try_into())? {
            links.entry(key).or_default().push(url);
        }
        Ok(links)
    }

    /// Whether any citation of the source gives a link of its own: this one, if one is named.
    pub fn is_cited_with_link(&self, key: &str, url: Option<&str>) -> Result<bool> {
        self.value(
            "SELECT EXISTS (SELECT 1 FROM citations WHERE source = ? AND url = ifnull(?, url))",
            (key, url),
        )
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

    /// Its wording, its link, and each field of its work.
    fn fields(&self) -> Map<String, Value> {
        let mut fields = members(self);
        fields.retain(|name, _| name != "key" && name != "work");
        let Some(work) = &self.work else {
            return fields;
        };
        let blank = members(&Work::default());
        for (name, value) in members(work) {
            if blank.get(&name) != Some(&value) {
                let names = serde_json::from_value::<Vec<Name>>(value.clone());
                let names = names.map(|names| names.iter().map(Name::family_first).collect());
                fields.insert(name, names.unwrap_or(value));
            }
        }
        fields
    }

    fn copy(&mut self, field: &str, from: &Source) {
        if matches!(field, "text" | "url") {
            return copy_member(field, from, self);
        }
        let mut work = self.work.take().unwrap_or_default();
        copy_member(field, &from.work.clone().unwrap_or_default(), &mut work);
        self.work = Some(work).filter(|work| **work != Work::default());
    }

    fn is_in_use(store: &Store, key: &str) -> Result<bool> {
        store.value(
            "SELECT EXISTS (SELECT 1 FROM citations WHERE source = ?)",
            [key],
        )
    }
}
