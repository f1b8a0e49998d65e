//! The dump's evidence.

use super::links::{Index, Junction, term};
use super::scan::{Row, Tables};
use crate::evidence::date::ERA_FLAG;
use crate::evidence::field::Field;
use crate::evidence::record::Record;
use crate::evidence::source::Citation;
use crate::import::record_sink::RecordSink;
use crate::import::{Options, Position, Result, Sink, dlp};

pub const JUNCTIONS: [Junction; 7] = [
    Junction::new(
        "EvidenceUncertaintyFactors",
        "EvidenceId",
        "UncertaintyFactorId",
        "UncertaintyFactors",
    ),
    Junction::new("EvidenceAges", "EvidenceId", "AgeId", "Ages"),
    Junction::new(
        "EvidenceSocialStatuses",
        "EvidenceId",
        "SocialStatusId",
        "SocialStatuses",
    ),
    Junction::new("EvidenceGenders", "EvidenceId", "GenderId", "Genders"),
    Junction::new("EvidenceSpaces", "EvidenceId", "SpaceId", "Spaces"),
    Junction::new(
        "EvidenceLudemeInfos",
        "EvidenceId",
        "LudemeInfoId",
        "LudemeInfos",
    ),
    Junction::new("EvidenceSources", "EvidenceId", "SourceId", "Sources"),
];

/// The columns that are a field as they stand. Areas come first, as a location may add to them.
const PLAIN: [(&str, Field); 6] = [
    ("KML", Field::Areas),
    ("Location", Field::Location),
    ("Rules", Field::Rules),
    ("Misc", Field::Content),
    ("ConfidenceMultiplier", Field::Confidence),
    ("Verified", Field::Verified),
];

/// The columns that point at the row of a table which names a field.
const KEYS: [(&str, &str, Field); 3] = [
    ("TypeId", "EvidenceTypes", Field::Type),
    ("GameId", "Games", Field::Game),
    ("RulesetId", "GameRulesets", Field::NamedRuleset),
];

/// The other columns that we know. Any more are kept as extra fields.
const OTHERS: [&str; 7] = [
    "Id",
    "DateStart",
    "DateStartBC",
    "DateEnd",
    "DateEndBC",
    "Username",
    "DateAdded",
];

pub fn read(tables: &Tables, options: &Options, sink: &mut Sink) -> Result {
    let [
        uncertainty,
        ages,
        social_status,
        genders,
        spaces,
        features,
        sources,
    ] = super::sets(tables, &JUNCTIONS, sink)?;
    let indexes = KEYS
        .each_ref()
        .map(|(_, table, _)| Index::new(tables, table));
    let mut records = RecordSink::new(options);
    for row in tables.rows("Evidence") {
        let at = Position::Line(row.line);
        let Some(number) = row.get("Id") else {
            sink.fault(at, "this row of Evidence has no Id")?;
            continue;
        };
        let mut record = Record {
            id: dlp::id(number),
            uncertainty: uncertainty.terms(row),
            ages: ages.terms(row),
            social_status: social_status.terms(row),
            genders: genders.terms(row),
            spaces: spaces.terms(row),
            features: features.terms(row),
            sources: citations(sources.rows(row)),
            ..Record::default()
        };
        for ((column, table, field), index) in KEYS.iter().zip(&indexes) {
            let Some(id) = row.get(column) else { continue };
            match index.row(id).and_then(term) {
                Some(name) => dlp::fill(&mut record, field, &name, at, sink)?,
                None => sink.warn(
                    at,
                    format!(
                        "{}: its {field} is row {id} of {table}, which the dump lacks",
                        record.id
                    ),
                )?,
            }
        }
        for (field, text) in own_fields(row) {
            dlp::fill(&mut record, &field, &text, at, sink)?;
        }
        records.take(record, None, at, sink)?;
    }
    records.finish(sink)
}

fn citations(rows: &[&Row]) -> Vec<Citation> {
    let mut seen = std::collections::HashSet::new();
    let sources = rows.iter().filter_map(|row| super::source(row));
    sources
        .filter(|source| seen.insert(source.text.clone()))
        .map(Citation::from)
        .collect()
}

fn own_fields(row: &Row) -> Vec<(Field, String)> {
    let plain = PLAIN.map(|(column, field)| (field, row.get(column).map(str::to_owned)));
    let worked = [
        (Field::Date, date(row)),
        (
            Field::Compiler,
            row.get("Username").map(|name| name.replace('.', " ")),
        ),
        (
            Field::CompiledOn,
            moment(row, "DateAdded").map(str::to_owned),
        ),
    ];
    let known = || {
        PLAIN
            .iter()
            .map(|plain| plain.0)
            .chain(KEYS.iter().map(|key| key.0))
            .chain(OTHERS)
    };
    let unknown = row
        .cells()
        .filter(|(column, _)| !known().any(|name| name.eq_ignore_ascii_case(column)));
    let extra = unknown.map(|(column, value)| (Field::Extra(column.to_owned()), value.to_owned()));
    plain
        .into_iter()
        .chain(worked)
        .filter_map(|(field, text)| Some((field, text?)))
        .chain(extra)
        .collect()
}

/// MySQL writes zeros for a date that was never given.
fn moment<'a>(row: &'a Row, column: &str) -> Option<&'a str> {
    row.get(column)
        .filter(|moment| !moment.starts_with("0000-00-00"))
}

/// The range in the portal's wording, so that both give the same record.
fn date(row: &Row) -> Option<String> {
    let end = |column, flag| {
        let day = moment(row, column)?;
        Some(match row.get(flag) {
            None | Some("0") => day.to_owned(),
            Some("1") => format!("{day}BCE"),
            Some(flag) => format!("{day} ({ERA_FLAG} {flag})"),
        })
    };
    match (end("DateStart", "DateStartBC"), end("DateEnd", "DateEndBC")) {
        (None, None) => None,
        (start, end) => Some(format!(
            "{} - {}",
            start.unwrap_or_default(),
            end.unwrap_or_default()
        )),
    }
}
