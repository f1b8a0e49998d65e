//! Records: whole, in outline, and as the prose that is searched.

use rusqlite::{Row, params};

use super::sources::source;
use super::sql::{Json, json};
use super::{Difference, Error, Kind, Result, Store, Stored};
use crate::evidence::date::{Date, Year};
use crate::evidence::field::Field;
use crate::evidence::place::{Point, countries_of};
use crate::evidence::record::Record;
use crate::evidence::source::Citation;

/// What a list or a map shows of a record.
pub struct Outline {
    pub id: String,
    pub evidence_type: Option<String>,
    pub game: Option<String>,
    pub date: Option<Date>,
    /// The number of its [`Place`].
    pub place: i64,
}

/// Named areas, and the countries of points, that some records share.
pub struct Place {
    pub number: i64,
    pub areas: Vec<String>,
    pub countries: Vec<String>,
}

/// The text of a record that search looks in.
pub struct Prose {
    pub number: i64,
    pub id: String,
    pub game: Option<String>,
    /// Its rules, content, summary and extra columns, and the labels that say
    /// something of it alone: named ruleset, features, areas and uncertainty.
    pub texts: Vec<String>,
    /// The keys of its sources.
    pub sources: Vec<String>,
}

fn outline(row: &Row) -> rusqlite::Result<Outline> {
    let year =
        |column| Ok::<_, rusqlite::Error>(row.get::<_, Option<i32>>(column)?.and_then(Year::new));
    let (start, end, approximate) = (year(4)?, year(5)?, row.get(6)?);
    Ok(Outline {
        id: row.get(0)?,
        evidence_type: row.get(1)?,
        game: row.get(2)?,
        date: row.get::<_, Option<String>>(3)?.map(|text| Date {
            text,
            start,
            end,
            approximate,
        }),
        place: row.get(7)?,
    })
}

/// All but its points and sources, with the number of its place.
fn record(row: &Row) -> rusqlite::Result<(Record, i64)> {
    let outline = outline(row)?;
    let record = Record {
        id: outline.id,
        evidence_type: outline.evidence_type,
        game: outline.game,
        date: outline.date,
        confidence: row.get(8)?,
        areas: json(row, 9)?,
        named_ruleset: row.get(10)?,
        location: row.get(11)?,
        rules: row.get(12)?,
        content: row.get(13)?,
        summary: row.get(14)?,
        uncertainty: json(row, 15)?,
        ages: json(row, 16)?,
        social_status: json(row, 17)?,
        genders: json(row, 18)?,
        spaces: json(row, 19)?,
        features: json(row, 20)?,
        compiler: row.get(21)?,
        compiled_on: row.get(22)?,
        verified: row.get(23)?,
        extra: json(row, 24)?,
        points: Vec::new(),
        sources: Vec::new(),
    };
    Ok((record, outline.place))
}

fn place(row: &Row) -> rusqlite::Result<Place> {
    Ok(Place {
        number: row.get(0)?,
        areas: json(row, 1)?,
        countries: json(row, 2)?,
    })
}

fn prose(row: &Row) -> rusqlite::Result<Prose> {
    let extra: Vec<(String, String)> = json(row, 6)?;
    let own: [Option<String>; 4] = [row.get(3)?, row.get(4)?, row.get(5)?, row.get(8)?];
    let labels: [Vec<String>; 3] = [json(row, 9)?, json(row, 10)?, json(row, 11)?];
    let extra = extra.into_iter().map(|(_, value)| value);
    Ok(Prose {
        number: row.get(0)?,
        id: row.get(1)?,
        game: row.get(2)?,
        texts: own
            .into_iter()
            .flatten()
            .chain(extra)
            .chain(labels.concat())
            .collect(),
        sources: json(row, 7)?,
    })
}

/// The ids of the records whose prose at change `?1` no longer holds: their
/// own, their game's names or a source's wording.
const STALE: &str = "
    WITH altered AS (SELECT kind, name FROM revisions WHERE change > ?1 AND earlier IS NOT NULL)
    SELECT name FROM altered WHERE kind = 'record'
    UNION SELECT id FROM records WHERE game IN (SELECT name FROM altered WHERE kind = 'game')
    UNION SELECT id FROM records JOIN citations ON record = number
          WHERE source IN (SELECT name FROM altered WHERE kind = 'source')";

impl Store {
    pub fn record_number(&self, id: &str) -> Result<Option<i64>> {
        let sql = "SELECT number FROM records WHERE id = ?";
        self.row(sql, [id], |row| row.get(0))
    }

    pub fn record_ids(&self) -> Result<Vec<String>> {
        self.column("SELECT id FROM records", [])
    }

    pub fn record_types(&self) -> Result<Vec<String>> {
        self.column(
            "SELECT DISTINCT type FROM records WHERE type IS NOT NULL",
            [],
        )
    }

    /// A record, with the number of its place.
    pub fn record(&self, number: i64) -> Result<(Record, i64)> {
        let (mut record, place) = self.one(
            "SELECT id, type, game, date, start_year, end_year, approximate, place,
                    confidence, areas, named_ruleset, location, rules, content, summary,
                    uncertainty, ages, social_status, genders, spaces, features,
                    compiler, compiled_on, verified, extra
             FROM records JOIN record_details ON record = records.number
                          JOIN places ON places.number = place
             WHERE records.number = ?",
            [number],
            record,
        )?;
        record.points = self.points(number)?;
        record.sources = self.rows(
            "SELECT key, text, url, work, pages FROM citations JOIN sources ON key = source
             WHERE record = ? ORDER BY position",
            [number],
            |row| {
                let (source, pages) = (source(row)?, row.get(4)?);
                Ok(Citation { source, pages })
            },
        )?;
        Ok((record, place))
    }

    pub fn outline(&self, number: i64) -> Result<Outline> {
        self.one(
            "SELECT id, type, game, date, start_year, end_year, approximate, place
             FROM records WHERE number = ?",
            [number],
            outline,
        )
    }

    pub fn points(&self, record: i64) -> Result<Vec<Point>> {
        let sql = "SELECT longitude, latitude FROM points WHERE record = ? ORDER BY position";
        self.rows(sql, [record], point)
    }

    pub fn places(&self) -> Result<Vec<Place>> {
        self.rows("SELECT number, areas, countries FROM places", [], place)
    }

    pub fn place(&self, number: i64) -> Result<Place> {
        let sql = "SELECT number, areas, countries FROM places WHERE number = ?";
        self.one(sql, [number], place)
    }

    /// Those of removed records too.
    pub fn ids_stale_since(&self, change: i64) -> Result<Vec<String>> {
        self.column(STALE, [change])
    }

    /// Visits the prose that is new since a change. Since change 0, all is.
    pub fn each_prose_since<E: From<Error>>(
        &self,
        change: i64,
        visit: impl FnMut(Prose) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let all = "
            SELECT number, id, game, rules, content, summary, extra,
                   (SELECT json_group_array(source) FROM citations c WHERE c.record = number),
                   named_ruleset, features, uncertainty,
                   (SELECT areas FROM places WHERE places.number = place)
            FROM records JOIN record_details ON record = number";
        if change == 0 {
            return self.stream(all, [], prose, visit);
        }
        let new = format!(
            "{all} WHERE number IN (
                 SELECT number FROM revisions JOIN records ON id = name
                 WHERE change > ?1 AND kind = 'record'
                 UNION ALL SELECT number FROM records WHERE id IN ({STALE}))"
        );
        self.stream(&new, [change], prose, visit)
    }

    fn place_number(&self, record: &Record) -> Result<i64> {
        let place = (Json(&record.areas), Json(countries_of(&record.points)));
        let known = "SELECT number FROM places WHERE areas = ? AND countries = ?";
        if let Some(number) = self.row(known, (&place.0, &place.1), |row| row.get(0))? {
            return Ok(number);
        }
        self.run("INSERT INTO places (areas, countries) VALUES (?, ?)", place)?;
        Ok(self.connection.last_insert_rowid())
    }

    fn insert_details(&self, number: i64, record: &Record) -> Result {
        self.run(
            "INSERT INTO record_details VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                number,
                record.named_ruleset,
                record.location,
                record.rules,
                record.content,
                record.summary,
                Json(&record.uncertainty),
                Json(&record.ages),
                Json(&record.social_status),
                Json(&record.genders),
                Json(&record.spaces),
                Json(&record.features),
                record.compiler,
                record.compiled_on,
                record.verified,
                Json(&record.extra),
            ],
        )
    }
}

/// From the first two columns of a row.
pub(super) fn point(row: &Row) -> rusqlite::Result<Point> {
    Ok(Point {
        longitude: row.get(0)?,
        latitude: row.get(1)?,
    })
}

/// Its game and its sources must be stored too, and the sources have their keys.
impl Stored for Record {
    const KIND: Kind = Kind::Record;

    fn name(&self) -> &str {
        &self.id
    }

    fn load(store: &Store, id: &str) -> Result<Option<Record>> {
        let whole = |number| store.record(number).map(|(record, _)| record);
        store.record_number(id)?.map(whole).transpose()
    }

    fn insert(&self, store: &Store) -> Result {
        let date = self.date.as_ref();
        store.run(
            "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                self.id,
                self.evidence_type,
                self.game,
                date.map(|date| &date.text),
                date.and_then(|date| date.start).map(Year::get),
                date.and_then(|date| date.end).map(Year::get),
                date.is_some_and(|date| date.approximate),
                store.place_number(self)?,
                self.confidence,
            ],
        )?;
        let number = store.connection.last_insert_rowid();
        store.insert_details(number, self)?;
        for (position, point) in (0..).zip(&self.points) {
            let values = (number, position, point.longitude, point.latitude);
            store.run("INSERT INTO points VALUES (?, ?, ?, ?)", values)?;
        }
        for (position, citation) in (0..).zip(&self.sources) {
            let values = (number, position, &citation.source.key, &citation.pages);
            store.run("INSERT INTO citations VALUES (?, ?, ?, ?)", values)?;
        }
        Ok(())
    }

    fn delete(store: &Store, id: &str) -> Result {
        store.run("DELETE FROM records WHERE id = ?", [id])
    }

    fn differences(&self, later: &Record) -> Vec<Difference> {
        let mut fields = Field::differing(self, later);
        fields.retain(|field| *field != Field::Sources);
        let told = |field: Field| Difference {
            field: field.to_string(),
            before: field.get(self),
            after: field.get(later),
        };
        let sources = Difference {
            field: Field::Sources.to_string(),
            before: cited(self),
            after: cited(later),
        };
        let sources = Some(sources).filter(|sources| sources.before != sources.after);
        fields.into_iter().map(told).chain(sources).collect()
    }
}

/// `murray1913: 57; bell1979`. What a source itself says has its own history.
fn cited(record: &Record) -> Option<String> {
    let one = |citation: &Citation| match &citation.pages {
        Some(pages) => format!("{}: {pages}", citation.source.name()),
        None => citation.source.name().to_owned(),
    };
    let all = Vec::from_iter(record.sources.iter().map(one));
    (!all.is_empty()).then(|| all.join("; "))
}
