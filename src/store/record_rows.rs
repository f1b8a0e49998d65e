//! Writing records, and telling two versions of one apart.

use rusqlite::params;

use super::sql::Json;
use super::{Difference, Kind, Result, Store, Stored};
use crate::evidence::date::Year;
use crate::evidence::field::Field;
use crate::evidence::place::countries_of;
use crate::evidence::record::Record;
use crate::evidence::source::Citation;

/// The names, in the history, of the two parts of a record that are no [`Field`].
const UID: &str = "uid";
const ATTACHMENTS: &str = "attachments";

impl Store {
    fn place_number(&self, record: &Record) -> Result<i64> {
        let place = (record.areas.clone(), countries_of(&record.points));
        let mut met = self.places.borrow_mut();
        if let Some(&number) = met.get(&place) {
            return Ok(number);
        }
        let values = || (Json(&place.0), Json(&place.1));
        let known = "SELECT number FROM places WHERE areas = ? AND countries = ?";
        let number = match self.row(known, values(), |row| row.get(0))? {
            Some(number) => number,
            None => {
                self.run(
                    "INSERT INTO places (areas, countries) VALUES (?, ?)",
                    values(),
                )?;
                self.connection.last_insert_rowid()
            }
        };
        met.insert(place, number);
        Ok(number)
    }

    fn insert_details(&self, number: i64, record: &Record) -> Result {
        self.run(
            "INSERT INTO record_details
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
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
                record.uid,
                unless_empty(&record.or_games),
                unless_empty(&record.attachments),
            ],
        )
    }
}

fn unless_empty<T>(members: &[T]) -> Option<Json<&[T]>> {
    (!members.is_empty()).then_some(Json(members))
}

impl Record {
    /// SQLite chooses the number if none is given.
    fn insert_as(&self, number: Option<i64>, store: &Store) -> Result {
        let date = self.date.as_ref();
        store.run(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                number,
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
            let url = citation.source.url.as_ref().filter(|_| citation.own_url);
            let values = (number, position, &citation.source.key, &citation.pages, url);
            store.run("INSERT INTO citations VALUES (?, ?, ?, ?, ?)", values)?;
        }
        if let Some(uid) = &self.uid {
            store.run(
                "INSERT OR REPLACE INTO identities VALUES (?, ?)",
                [uid, &self.id],
            )?;
        }
        Ok(())
    }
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
        self.insert_as(None, store)
    }

    /// It keeps its number, by which the search index knows it.
    fn update(&self, store: &Store) -> Result {
        let number = store.record_number(&self.id)?;
        Record::delete(store, &self.id)?;
        self.insert_as(number, store)
    }

    fn delete(store: &Store, id: &str) -> Result {
        store.run("DELETE FROM records WHERE id = ?", [id])
    }

    fn copy(&mut self, field: &str, from: &Record) {
        match (field, field.parse::<Field>()) {
            (UID, _) => self.uid.clone_from(&from.uid),
            (ATTACHMENTS, _) => self.attachments.clone_from(&from.attachments),
            (_, Ok(field)) => field.copy(from, self),
            (_, Err(_)) => {}
        }
    }

    fn differences(&self, later: &Record) -> Vec<Difference> {
        let told = |field: &str, text: &dyn Fn(&Record) -> Option<String>| Difference {
            field: field.to_owned(),
            before: text(self),
            after: text(later),
        };
        let mut fields = Field::differing(self, later);
        fields.retain(|field| *field != Field::Sources);
        let reread = (!fields.contains(&Field::Date) && self.date != later.date)
            .then(|| told(Field::Date.name(), &reading));
        let others = [
            told(Field::Sources.name(), &cited),
            told(ATTACHMENTS, &attached),
            told(UID, &|record| record.uid.clone()),
        ];
        (fields.iter())
            .map(|field| told(&field.to_string(), &|record| field.get(record)))
            .chain(reread)
            .chain(others.into_iter().filter(|d| d.before != d.after))
            .collect()
    }
}

/// For a wording that one release reads otherwise than another did.
fn reading(record: &Record) -> Option<String> {
    let date = record.date.as_ref()?;
    Some(format!("{}, read as {date}", date.text))
}

/// `murray1913: 57; bell1979 <URL>`. What a source itself says has its own history.
fn cited(record: &Record) -> Option<String> {
    let one = |citation: &Citation| {
        let mut text = citation.source.name().to_owned();
        text.extend(citation.pages.iter().map(|pages| format!(": {pages}")));
        let url = citation.source.url.iter().filter(|_| citation.own_url);
        text.extend(url.map(|url| format!(" <{url}>")));
        text
    };
    let all = Vec::from_iter(record.sources.iter().map(one));
    (!all.is_empty()).then(|| all.join("; "))
}

fn attached(record: &Record) -> Option<String> {
    let all = Vec::from_iter(record.attachments.iter().map(ToString::to_string));
    (!all.is_empty()).then(|| all.join("\n"))
}
