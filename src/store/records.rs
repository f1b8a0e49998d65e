//! Reading records: whole, in outline, and as the prose that is searched.

use rusqlite::Row;

use super::sources::source;
use super::sql::json;
use super::{Error, Result, Store};
use crate::evidence::date::{Date, Year};
use crate::evidence::place::Point;
use crate::evidence::record::Record;
use crate::evidence::source::Citation;

/// What a list or a map shows of a record.
pub struct Outline {
    pub id: String,
    pub evidence_type: Option<String>,
    pub game: Option<String>,
    pub or_games: Vec<String>,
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
        or_games: json(row, 8)?,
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
        or_games: outline.or_games,
        confidence: row.get(25)?,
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
        uid: row.get(26)?,
        attachments: json(row, 27)?,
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

const PROSE: &str = "
    SELECT number, id, game, rules, content, summary, extra,
           (SELECT json_group_array(source) FROM citations c WHERE c.record = number),
           named_ruleset, features, uncertainty,
           (SELECT areas FROM places WHERE places.number = place)
    FROM records JOIN record_details ON record = number";

/// The ids of the records whose prose at change `?1` no longer holds: their
/// own, their claims, their game's names or a source's wording.
const STALE: &str = "
    WITH altered AS (SELECT kind, name FROM revisions WHERE change > ?1 AND earlier IS NOT NULL)
    SELECT name FROM altered WHERE kind = 'record'
    UNION SELECT name FROM revisions WHERE change > ?1 AND kind = 'claims'
    UNION SELECT id FROM records WHERE game IN (SELECT name FROM altered WHERE kind = 'game')
    UNION SELECT id FROM records JOIN citations ON record = number
          WHERE source IN (SELECT name FROM altered WHERE kind = 'source')";

impl Store {
    pub fn record_number(&self, id: &str) -> Result<Option<i64>> {
        let sql = "SELECT number FROM records WHERE id = ?";
        self.row(sql, [id], |row| row.get(0))
    }

    /// The id that the record of this uid has here, or last had.
    pub fn id_of_uid(&self, uid: &str) -> Result<Option<String>> {
        self.row("SELECT id FROM identities WHERE uid = ?", [uid], |row| {
            row.get(0)
        })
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
                    or_games, areas, named_ruleset, location, rules, content, summary,
                    uncertainty, ages, social_status, genders, spaces, features,
                    compiler, compiled_on, verified, extra, confidence, uid, attachments
             FROM records JOIN record_details ON record = records.number
                          JOIN places ON places.number = place
             WHERE records.number = ?",
            [number],
            record,
        )?;
        record.points = self.points(number)?;
        record.sources = self.rows(
            "SELECT key, text, ifnull(citations.url, sources.url), work, pages,
                    citations.url IS NOT NULL
             FROM citations JOIN sources ON key = source
             WHERE record = ? ORDER BY position",
            [number],
            |row| {
                Ok(Citation {
                    source: source(row)?,
                    pages: row.get(4)?,
                    own_url: row.get(5)?,
                })
            },
        )?;
        Ok((record, place))
    }

    pub fn outline(&self, number: i64) -> Result<Outline> {
        self.one(
            "SELECT id, type, game, date, start_year, end_year, approximate, place,
                    (SELECT or_games FROM record_details INDEXED BY records_with_or_games
                     WHERE record = number AND or_games IS NOT NULL)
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

    /// 0 if there is none. A record that is added gets a higher number.
    pub fn last_record_number(&self) -> Result<i64> {
        self.value("SELECT coalesce(max(number), 0) FROM records", [])
    }

    /// Visits the prose of the records with a higher number, in order.
    pub fn each_prose_after<E: From<Error>>(
        &self,
        number: i64,
        visit: impl FnMut(Prose) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        self.stream(
            &format!("{PROSE} WHERE number > ? ORDER BY number"),
            [number],
            prose,
            visit,
        )
    }

    /// Visits the prose that is new since a change. Since change 0, all is.
    pub fn each_prose_since<E: From<Error>>(
        &self,
        change: i64,
        visit: impl FnMut(Prose) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        if change == 0 {
            return self.stream(PROSE, [], prose, visit);
        }
        let new = format!(
            "{PROSE} WHERE number IN (
                 SELECT number FROM revisions JOIN records ON id = name
                 WHERE change > ?1 AND kind = 'record'
                 UNION ALL SELECT number FROM records WHERE id IN ({STALE}))"
        );
        self.stream(&new, [change], prose, visit)
    }
}

/// From the first two columns of a row.
pub(super) fn point(row: &Row) -> rusqlite::Result<Point> {
    Ok(Point {
        longitude: row.get(0)?,
        latitude: row.get(1)?,
    })
}
