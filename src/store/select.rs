//! Conditions on records, and the queries that take them.

use std::collections::HashMap;

use rusqlite::params_from_iter;
use rusqlite::types::Value;

use super::records::point;
use super::{Result, Store};
use crate::evidence::date::Year;
use crate::evidence::place::Bounds;

/// The years that a filter asks for. Either end may be open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    pub from: Option<Year>,
    pub to: Option<Year>,
}

impl Period {
    fn bounds(self, rest: Condition, from: fn(i32) -> String, to: fn(i32) -> String) -> Condition {
        let bounds = [
            self.from.map(Year::get).map(from),
            self.to.map(Year::get).map(to),
        ];
        let bounds = bounds.into_iter().flatten().map(Condition::new);
        bounds.rfold(rest, |rest, bound| bound.and(rest))
    }
}

/// A test of a record, as SQL with its parameters.
#[derive(Clone)]
pub struct Condition {
    pub(super) sql: String,
    values: Vec<Value>,
}

impl Condition {
    fn new(sql: impl Into<String>) -> Condition {
        Condition {
            sql: sql.into(),
            values: Vec::new(),
        }
    }

    /// `sql` ends in `IN`, and may be closed by `tail`.
    fn among(sql: &str, members: impl Into<serde_json::Value>, tail: &str) -> Condition {
        Condition {
            sql: format!("{sql} (SELECT value FROM json_each(?)){tail}"),
            values: vec![Value::Text(members.into().to_string())],
        }
    }

    pub fn always() -> Condition {
        Condition::new("1")
    }

    pub fn numbers(numbers: &[i64]) -> Condition {
        Condition::among("number IN", numbers, "")
    }

    pub fn ids(ids: &[&str]) -> Condition {
        Condition::among("id IN", ids, "")
    }

    pub fn games(names: &[&str]) -> Condition {
        Condition::among("game IN", names, "")
    }

    pub fn types(types: &[&str]) -> Condition {
        Condition::among("type IN", types, "")
    }

    pub fn places(numbers: &[i64]) -> Condition {
        Condition::among("place IN", numbers, "")
    }

    pub fn citing(keys: &[&str]) -> Condition {
        Condition::among(
            "number IN (SELECT record FROM citations WHERE source IN",
            keys,
            ")",
        )
    }

    pub fn confidence_from(least: u8) -> Condition {
        Condition::new(format!("confidence >= {least}"))
    }

    pub fn undated() -> Condition {
        Condition::new("start_year IS NULL AND end_year IS NULL")
    }

    pub fn without_points() -> Condition {
        Condition::new(
            "place IN (SELECT number FROM places WHERE countries = '[]')
             AND NOT EXISTS (SELECT 1 FROM points WHERE record = number)",
        )
    }

    pub fn with_points() -> Condition {
        Condition::new("EXISTS (SELECT 1 FROM points WHERE record = number)")
    }

    /// An open end overlaps all on its side. A reversed range stands for the
    /// years between its ends.
    pub fn overlapping(period: Period) -> Condition {
        period.bounds(
            Condition::new("start_year IS NOT NULL OR end_year IS NOT NULL"),
            |from| format!("end_year >= {from} OR end_year IS NULL OR start_year >= {from}"),
            |to| format!("start_year <= {to} OR start_year IS NULL OR end_year <= {to}"),
        )
    }

    /// It overlaps the period by an open end, and by no year that is known.
    pub fn open_towards(period: Period) -> Condition {
        let before = period
            .from
            .map(|from| format!("end_year IS NULL AND start_year < {}", from.get()));
        let after = period
            .to
            .map(|to| format!("start_year IS NULL AND end_year > {}", to.get()));
        let sides = before.into_iter().chain(after).map(Condition::new);
        sides.fold(Condition::new("0"), Condition::or)
    }

    pub fn within(period: Period) -> Condition {
        period.bounds(
            Condition::always(),
            |from| format!("start_year >= {from} AND (end_year >= {from} OR end_year IS NULL)"),
            |to| format!("end_year <= {to} AND (start_year <= {to} OR start_year IS NULL)"),
        )
    }

    pub fn and(self, other: Condition) -> Condition {
        self.join("AND", other)
    }

    pub fn or(self, other: Condition) -> Condition {
        self.join("OR", other)
    }

    /// True also where a missing value leaves the condition unknown.
    pub fn not(self) -> Condition {
        Condition {
            sql: format!("({}) IS NOT TRUE", self.sql),
            values: self.values,
        }
    }

    fn join(mut self, operator: &str, other: Condition) -> Condition {
        self.sql = format!("({}) {operator} ({})", self.sql, other.sql);
        self.values.extend(other.values);
        self
    }

    pub(super) fn params(&self) -> impl rusqlite::Params {
        params_from_iter(&self.values)
    }
}

impl Store {
    pub fn count(&self, condition: &Condition) -> Result<usize> {
        let sql = format!("SELECT count(*) FROM records WHERE {}", condition.sql);
        self.one(&sql, condition.params(), |row| count(row, 0))
    }

    /// The numbers of the records, in no order.
    pub fn select(&self, condition: &Condition) -> Result<Vec<i64>> {
        let sql = format!("SELECT number FROM records WHERE {}", condition.sql);
        self.column(&sql, condition.params())
    }

    /// Oldest first and the undated last. Ids settle ties, `x.9` before `x.10`,
    /// so that the order does not depend on how the records came in.
    pub fn select_by_date(&self, condition: &Condition) -> Result<Vec<i64>> {
        let sql = format!(
            "SELECT number FROM records WHERE {}
             ORDER BY ifnull(start_year, end_year) NULLS LAST, end_year NULLS LAST,
                      rtrim(id, '0123456789'), length(id), id",
            condition.sql
        );
        self.column(&sql, condition.params())
    }

    /// The numbers of the records that have one of the games among their `or_games`.
    pub fn select_possibly(&self, games: &[&str]) -> Result<Vec<i64>> {
        let among = Condition::among("possible.value IN", games, "");
        let sql = format!(
            "SELECT DISTINCT record
             FROM record_details INDEXED BY records_with_or_games, json_each(or_games) possible
             WHERE or_games IS NOT NULL AND {}",
            among.sql
        );
        self.column(&sql, among.params())
    }

    /// The numbers of the records with a point inside the bounds.
    pub fn select_inside(&self, bounds: &Bounds) -> Result<Vec<i64>> {
        let band = self.rows(
            "SELECT longitude, latitude, record FROM points WHERE latitude BETWEEN ? AND ?",
            bounds.latitudes(),
            |row| Ok((point(row)?, row.get(2)?)),
        )?;
        let inside = band
            .into_iter()
            .filter(|(point, _)| bounds.contains(*point));
        Ok(inside.map(|(_, record)| record).collect())
    }

    /// Each game of the records, with how many it has.
    pub fn count_by_game(&self, condition: &Condition) -> Result<HashMap<String, usize>> {
        let sql = format!(
            "SELECT game, count(*) FROM records WHERE game IS NOT NULL AND ({}) GROUP BY game",
            condition.sql
        );
        self.rows(&sql, condition.params(), counted)
            .map(HashMap::from_iter)
    }

    /// The key of each source that the records cite, with how many do.
    pub fn count_by_source(&self, condition: &Condition) -> Result<HashMap<String, usize>> {
        let sql = format!(
            "SELECT source, count(DISTINCT record) FROM records JOIN citations ON record = number
             WHERE {} GROUP BY source",
            condition.sql
        );
        self.rows(&sql, condition.params(), counted)
            .map(HashMap::from_iter)
    }
}

fn count(row: &rusqlite::Row, column: usize) -> rusqlite::Result<usize> {
    Ok(row.get::<_, u32>(column)? as usize)
}

fn counted(row: &rusqlite::Row) -> rusqlite::Result<(String, usize)> {
    Ok((row.get(0)?, count(row, 1)?))
}
