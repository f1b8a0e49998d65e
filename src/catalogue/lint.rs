//! Finding doubtful data. Nothing is mended: that is for the historian.

use std::collections::HashMap;

use serde::Serialize;

use super::overview::SourceCount;
use super::wording::shell_word;
use super::{Catalogue, Filter, Noted, Result};
use crate::evidence::date::{Date, Year};
use crate::evidence::field::Field;
use crate::evidence::place::Gazetteer;
use crate::evidence::record::Record;
use crate::evidence::source::{near_duplicates, unmatched_citations};
use crate::evidence::text::quoted;
use crate::store::Stored;

#[derive(Debug, Serialize)]
pub struct Finding {
    /// `None` for a finding about sources.
    pub record: Option<String>,
    pub kind: &'static str,
    pub message: String,
    /// The command that would mend it. A word in capitals is for the user to fill in.
    pub mend: String,
}

impl Catalogue {
    /// Findings on the records that pass the filter, then on their sources.
    pub fn lint(&self, filter: &Filter) -> Result<Noted<Vec<Finding>>> {
        let Noted { found, notes } = self.select(filter)?;
        let gazetteer = self.gazetteer()?;
        let (mut findings, mut mended_areas) = (Vec::new(), HashMap::new());
        for entry in self.entries(&found)? {
            let record = entry?.record;
            findings.extend(date_doubts(&record));
            findings.extend(citation_doubts(&record));
            findings.extend(point_doubt(&record, &gazetteer));
            findings.extend(area_doubts(&record, &gazetteer, &mut mended_areas));
        }
        findings.extend(source_doubts(self.sources(filter)?.found));
        Ok(Noted {
            found: findings,
            notes,
        })
    }
}

impl Finding {
    /// `mend` is the flag of `edit`, the field and its value.
    fn on(
        record: &Record,
        kind: &'static str,
        message: String,
        mend: (&str, Field, &str),
    ) -> Finding {
        let (flag, field, value) = mend;
        let (id, assignment) = (
            shell_word(&record.id),
            shell_word(&format!("{field}={value}")),
        );
        Finding {
            record: Some(record.id.clone()),
            kind,
            message,
            mend: format!("ludarium edit {id} {flag} {assignment}"),
        }
    }
}

fn date_doubts(record: &Record) -> Vec<Finding> {
    let Some(date) = &record.date else {
        return Vec::new();
    };
    let finding = |kind, message, value: &str| {
        Finding::on(record, kind, message, ("--set", Field::Date, value))
    };
    let today = Date::read(&date.text);
    if today != *date && today.has_years() {
        let message = format!(
            "{} was stored as {date}, and this release reads it as {today}",
            quoted(&date.text)
        );
        return vec![finding("stale-date", message, &date.text)];
    }
    let works = record
        .sources
        .iter()
        .filter_map(|cited| cited.source.work.as_ref());
    let years = Vec::from_iter(works.filter_map(|work| Some(work.issued?.year)));
    let doubts = date.doubts(&years).into_iter().map(|doubt| {
        let value = match (doubt.kind, date.start, date.end) {
            ("reversed-date", Some(start), Some(end)) if start > end => {
                format!("{} - {}", with_era(end), with_era(start))
            }
            _ => "DATE".to_owned(),
        };
        finding(doubt.kind, doubt.message, &value)
    });
    doubts.collect()
}

fn with_era(year: Year) -> String {
    format!(
        "{} {}",
        year.get().abs(),
        if year.get() < 0 { "BCE" } else { "CE" }
    )
}

fn citation_doubts(record: &Record) -> Vec<Finding> {
    let finding = |kind, message| {
        Finding::on(
            record,
            kind,
            message,
            ("--append", Field::Sources, "KEY-OR-REFERENCE"),
        )
    };
    let none = record
        .sources
        .is_empty()
        .then(|| finding("no-source", "it cites no source".to_owned()));
    let unmatched =
        (record.content.iter()).flat_map(|content| unmatched_citations(content, &record.sources));
    none.into_iter()
        .chain(unmatched.map(|message| finding("unmatched-citation", message)))
        .collect()
}

fn point_doubt(record: &Record, gazetteer: &Gazetteer) -> Option<Finding> {
    let message = gazetteer.doubt(&record.points, &record.areas)?;
    let value = match &record.points[..] {
        [only] if only.is_placeholder() => "",
        _ => "LATITUDE, LONGITUDE",
    };
    Some(Finding::on(
        record,
        "suspect-point",
        message,
        ("--set", Field::Location, value),
    ))
}

/// `mended` remembers, for each unknown name, what to write in its place.
fn area_doubts(
    record: &Record,
    gazetteer: &Gazetteer,
    mended: &mut HashMap<String, String>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for area in record.areas.iter().filter(|area| !gazetteer.knows(area)) {
        let better = mended.entry(area.clone()).or_insert_with(|| {
            let distance = |name: &&str| {
                (
                    strsim::osa_distance(name, area),
                    name.len().abs_diff(area.len()),
                )
            };
            let near = gazetteer
                .names()
                .into_iter()
                .filter(|name| name.len().abs_diff(area.len()) <= 2);
            let slip = near
                .min_by_key(distance)
                .filter(|name| distance(name).0 * 5 <= area.len());
            slip.unwrap_or("AREA").to_owned()
        });
        let areas = record
            .areas
            .iter()
            .map(|own| if own == area { &**better } else { own });
        let mend = ("--set", Field::Areas, &*Vec::from_iter(areas).join("; "));
        let message = format!("{} is not in the gazetteer", quoted(area));
        findings.push(Finding::on(record, "unknown-area", message, mend));
    }
    findings
}

fn source_doubts(counted: Vec<SourceCount>) -> Vec<Finding> {
    let (sources, records): (Vec<_>, Vec<_>) =
        counted.into_iter().map(|c| (c.source, c.records)).unzip();
    let finding = |kind, message, mend| Finding {
        record: None,
        kind,
        message,
        mend,
    };
    let unparsed = sources.iter().filter(|source| source.work.is_none()).map(|source| {
        let (key, text) = (source.name(), quoted(&source.text));
        finding(
            "unparsed-source",
            format!("{key} could not be parsed, and is cited as given: {text}"),
            format!("ludarium edit source:{key} --set 'author=FAMILY, GIVEN' --set year=YEAR --set title=TITLE"),
        )
    });
    let duplicates = near_duplicates(&sources).into_iter().map(|(a, b)| {
        // The one that fewer records cite is the likelier slip.
        let [from, into] = if records[a] < records[b] {
            [a, b]
        } else {
            [b, a]
        }
        .map(|at| sources[at].name());
        let [a, b] =
            [a, b].map(|at| format!("{} ({})", sources[at].name(), quoted(&sources[at].text)));
        finding(
            "near-duplicate-source",
            format!("{a} and {b} look like one work"),
            format!("ludarium merge source:{from} source:{into}"),
        )
    });
    unparsed.chain(duplicates).collect()
}
