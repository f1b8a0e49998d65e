//! Finding doubtful data. Nothing is mended: that is for the historian.

use serde::Serialize;

use super::{Catalogue, Filter, Noted, Result};
use crate::evidence::place::{Gazetteer, Point};
use crate::evidence::record::Record;
use crate::evidence::source::{Source, near_duplicates, unmatched_citations};
use crate::evidence::text::quoted;
use crate::store::Stored;

#[derive(Debug, Serialize)]
pub struct Finding {
    /// `None` for a finding about sources.
    pub record: Option<String>,
    pub kind: &'static str,
    pub message: String,
}

impl Catalogue {
    /// Findings on the records that pass the filter, then on their sources.
    pub fn lint(&self, filter: &Filter) -> Result<Noted<Vec<Finding>>> {
        let Noted { found, notes } = self.select(filter)?;
        let gazetteer = self.gazetteer()?;
        let mut findings = Vec::new();
        for entry in self.entries(&found)? {
            let record = entry?.record;
            let doubts = doubts(&record, &gazetteer).into_iter();
            findings.extend(doubts.map(|(kind, message)| Finding {
                record: Some(record.id.clone()),
                kind,
                message,
            }));
        }
        let sources = self
            .sources(filter)?
            .found
            .into_iter()
            .map(|cited| cited.source);
        let doubts = source_doubts(&Vec::from_iter(sources)).into_iter();
        findings.extend(doubts.map(|(kind, message)| Finding {
            record: None,
            kind,
            message,
        }));
        Ok(Noted {
            found: findings,
            notes,
        })
    }
}

fn doubts(record: &Record, gazetteer: &Gazetteer) -> Vec<(&'static str, String)> {
    let mut doubts = Vec::new();
    if let Some(date) = &record.date {
        let works = record
            .sources
            .iter()
            .filter_map(|cited| cited.source.work.as_ref());
        let years = Vec::from_iter(works.filter_map(|work| Some(work.issued?.year)));
        doubts.extend(
            date.doubts(&years)
                .into_iter()
                .map(|doubt| (doubt.kind, doubt.message)),
        );
    }
    if record.sources.is_empty() {
        doubts.push(("no-source", "it cites no source".to_owned()));
    }
    if let Some(content) = &record.content {
        let unmatched = unmatched_citations(content, &record.sources).into_iter();
        doubts.extend(unmatched.map(|message| ("unmatched-citation", message)));
    }
    if record.points.iter().any(Point::is_placeholder) {
        let message = "latitude 0, longitude 0 most likely stands for no point";
        doubts.push(("suspect-point", message.to_owned()));
    } else if let Some(message) = gazetteer.stated(&record.areas).doubt(&record.points) {
        doubts.push(("suspect-point", message));
    }
    for area in record.areas.iter().filter(|area| !gazetteer.knows(area)) {
        doubts.push((
            "unknown-area",
            format!("{} is not in the gazetteer", quoted(area)),
        ));
    }
    doubts
}

fn source_doubts(sources: &[Source]) -> Vec<(&'static str, String)> {
    let unparsed = sources
        .iter()
        .filter(|source| source.work.is_none())
        .map(|source| {
            let (key, text) = (source.name(), quoted(&source.text));
            (
                "unparsed-source",
                format!("{key} could not be parsed, and is cited as given: {text}"),
            )
        });
    let duplicates = near_duplicates(sources).into_iter().map(|(a, b)| {
        let [a, b] =
            [a, b].map(|at| format!("{} ({})", sources[at].name(), quoted(&sources[at].text)));
        (
            "near-duplicate-source",
            format!("{a} and {b} look like one work"),
        )
    });
    unparsed.chain(duplicates).collect()
}
