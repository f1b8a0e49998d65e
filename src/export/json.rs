//! A record as JSON, the same in every command. It imports without loss.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::Entry;
use crate::evidence::attachment::Attachment;
use crate::evidence::date::{Date, Year};
use crate::evidence::game::Game;
use crate::evidence::record::Record;
use crate::evidence::source::Citation;

#[derive(Serialize)]
struct RecordJson<'a> {
    id: &'a str,
    #[serde(rename = "type")]
    evidence_type: &'a Option<String>,
    game: &'a Option<String>,
    or_games: &'a [String],
    named_ruleset: &'a Option<String>,
    date: Option<DateJson<'a>>,
    location: &'a Option<String>,
    points: Vec<[f64; 2]>,
    areas: &'a [String],
    countries: &'a [&'static str],
    regions: &'a [&'static str],
    regions_inferred: bool,
    rules: &'a Option<String>,
    content: &'a Option<String>,
    summary: &'a Option<String>,
    confidence: Option<u8>,
    uncertainty: &'a [String],
    ages: &'a [String],
    social_status: &'a [String],
    genders: &'a [String],
    spaces: &'a [String],
    features: &'a [String],
    sources: &'a [Citation],
    compiler: &'a Option<String>,
    compiled_on: &'a Option<String>,
    verified: Option<bool>,
    #[serde(serialize_with = "as_object")]
    extra: &'a [(String, String)],
    attachments: &'a [Attachment],
    uid: &'a Option<String>,
    rulesets: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    game_details: Option<GameJson<'a>>,
}

#[derive(Serialize)]
struct DateJson<'a> {
    text: &'a str,
    edtf: Option<String>,
    start_year: Option<i32>,
    end_year: Option<i32>,
    approximate: bool,
    /// The years are those of a period that the text names.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    inferred: bool,
}

/// What a record's links, regions and search draw from its game.
#[derive(Serialize)]
struct GameJson<'a> {
    aliases: &'a [String],
    categories: &'a [String],
    periods: &'a [String],
    regions: &'a [String],
}

pub fn record<'a>(entry: &Entry<'a>) -> impl Serialize + use<'a> {
    let record = entry.record;
    RecordJson {
        id: &record.id,
        evidence_type: &record.evidence_type,
        game: &record.game,
        or_games: &record.or_games,
        named_ruleset: &record.named_ruleset,
        date: record.date.as_ref().map(date),
        location: &record.location,
        points: positions(record),
        areas: &record.areas,
        countries: &entry.placement.countries,
        regions: &entry.placement.regions,
        regions_inferred: entry.placement.inferred,
        rules: &record.rules,
        content: &record.content,
        summary: &record.summary,
        confidence: record.confidence,
        uncertainty: &record.uncertainty,
        ages: &record.ages,
        social_status: &record.social_status,
        genders: &record.genders,
        spaces: &record.spaces,
        features: &record.features,
        sources: &record.sources,
        compiler: &record.compiler,
        compiled_on: &record.compiled_on,
        verified: record.verified,
        extra: &record.extra,
        attachments: &record.attachments,
        uid: &record.uid,
        rulesets: entry.rulesets,
        game_details: entry.game.map(game),
    }
}

/// `[longitude, latitude]` for each point.
pub(super) fn positions(record: &Record) -> Vec<[f64; 2]> {
    let points = record.points.iter();
    points
        .map(|point| [point.longitude, point.latitude])
        .collect()
}

fn date(date: &Date) -> DateJson<'_> {
    DateJson {
        text: &date.text,
        edtf: date.edtf(),
        start_year: date.start.map(Year::get),
        end_year: date.end.map(Year::get),
        approximate: date.approximate,
        inferred: date.is_from_name(),
    }
}

fn game(game: &Game) -> GameJson<'_> {
    GameJson {
        aliases: &game.aliases,
        categories: &game.categories,
        periods: &game.periods,
        regions: &game.regions,
    }
}

fn as_object<S: Serializer>(pairs: &&[(String, String)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(heading, value)| (heading, value)))
}

/// A JSON array written as it grows, an element to a line.
pub struct Array<W> {
    out: W,
    is_empty: bool,
}

impl<W: Write> Array<W> {
    pub fn new(out: W) -> Array<W> {
        Array {
            out,
            is_empty: true,
        }
    }

    pub fn push(&mut self, element: &impl Serialize) -> io::Result<()> {
        let opening = if self.is_empty { "[\n" } else { ",\n" };
        self.is_empty = false;
        self.out.write_all(opening.as_bytes())?;
        Ok(serde_json::to_writer(&mut self.out, element)?)
    }

    /// Closes the array, and gives the writer back.
    pub fn finish(mut self) -> io::Result<W> {
        let closing = if self.is_empty { "[]\n" } else { "\n]\n" };
        self.out.write_all(closing.as_bytes())?;
        self.out.flush()?;
        Ok(self.out)
    }
}
