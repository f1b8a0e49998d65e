//! A user's own areas and periods.

use rusqlite::{Row, params};

use super::sql::{Json, json};
use super::{Kind, Result, Store, Stored};
use crate::evidence::date::NamedPeriod;
use crate::evidence::place::Area;

const AREAS: &str = "SELECT name, aliases, within, ifnull(extent, '{}') FROM areas";
const PERIODS: &str = "SELECT name, aliases, date, chronology FROM periods";

fn area(row: &Row) -> rusqlite::Result<Area> {
    let area = Area {
        name: row.get(0)?,
        aliases: json(row, 1)?,
        within: json(row, 2)?,
        ..Area::default()
    };
    Ok(area.with_extent(json(row, 3)?))
}

fn period(row: &Row) -> rusqlite::Result<NamedPeriod> {
    Ok(NamedPeriod {
        name: row.get(0)?,
        aliases: json(row, 1)?,
        date: row.get(2)?,
        chronology: row.get(3)?,
    })
}

impl Store {
    pub fn areas(&self) -> Result<Vec<Area>> {
        self.rows(&format!("{AREAS} ORDER BY name"), [], area)
    }

    /// The last to be stored comes last, and so prevails if two mean one period.
    pub fn periods(&self) -> Result<Vec<NamedPeriod>> {
        self.rows(&format!("{PERIODS} ORDER BY rowid"), [], period)
    }

    /// The ids of the records whose dates may name a period.
    pub fn loosely_dated(&self) -> Result<Vec<String>> {
        self.column(
            "SELECT id FROM records WHERE date IS NOT NULL
             AND (approximate OR (start_year IS NULL AND end_year IS NULL))",
            [],
        )
    }
}

impl Stored for Area {
    const KIND: Kind = Kind::Area;

    fn name(&self) -> &str {
        &self.name
    }

    fn load(store: &Store, name: &str) -> Result<Option<Area>> {
        store.row(&format!("{AREAS} WHERE name = ?"), [name], area)
    }

    fn insert(&self, store: &Store) -> Result {
        let extent = Some(self.extent()).filter(|extent| !extent.is_empty());
        let values = params![
            self.name,
            Json(&self.aliases),
            Json(&self.within),
            extent.as_ref().map(Json)
        ];
        store.run("INSERT INTO areas VALUES (?, ?, ?, ?)", values)
    }

    fn delete(store: &Store, name: &str) -> Result {
        store.run("DELETE FROM areas WHERE name = ?", [name])
    }
}

impl Stored for NamedPeriod {
    const KIND: Kind = Kind::Period;

    fn name(&self) -> &str {
        &self.name
    }

    fn load(store: &Store, name: &str) -> Result<Option<NamedPeriod>> {
        store.row(&format!("{PERIODS} WHERE name = ?"), [name], period)
    }

    fn insert(&self, store: &Store) -> Result {
        let values = params![self.name, Json(&self.aliases), self.date, self.chronology];
        store.run("INSERT INTO periods VALUES (?, ?, ?, ?)", values)
    }

    fn delete(store: &Store, name: &str) -> Result {
        store.run("DELETE FROM periods WHERE name = ?", [name])
    }
}
