//! From a selection of the catalogue to what a figure shows and says.

use std::collections::HashMap;

use super::{Item, Plot, USUAL_WIDTH, records};
use crate::catalogue::{Catalogue, Filter, Key, Period, Result, Row, Selection};
use crate::chart::period;
use crate::cite::{DLP, is_dlp};
use crate::evidence::date::{Date, Year};
use crate::evidence::place::{Circle, is_continent};

/// As many as there are signs to tell them apart.
const MOST_SPANS: i32 = 6;

impl Plot {
    /// `filter` made the selection, and `besides` words anything else that did.
    pub fn of(
        catalogue: &Catalogue,
        selection: &Selection,
        filter: &Filter,
        besides: &[String],
        by: Option<Key>,
    ) -> Result<Plot> {
        let (records, gazetteer) = (catalogue.facets(selection)?.records, catalogue.gazetteer()?);
        let rows = Vec::from_iter(records.iter().map(|(row, _)| row));
        let grouping = by.map(|key| catalogue.grouping(key, filter)).transpose()?;
        let spans = if by == Some(Key::Century) {
            spans(&rows)
        } else {
            Vec::new()
        };
        let keys = |row: &Row| {
            let Some(grouping) = &grouping else {
                return Vec::new();
            };
            let mut values = grouping.values(row);
            match grouping.key {
                Key::Century => values = Vec::from_iter(span_of(row, &spans).map(period::name)),
                Key::Region if !values.iter().all(|region| is_continent(region)) => {
                    values.retain(|region| !is_continent(region));
                }
                _ => {}
            }
            values
        };
        let mut centres = HashMap::new();
        let items = records.iter().map(|(row, points)| {
            let areas = row.areas.iter().filter(|_| points.is_empty());
            let rough = areas.filter_map(|area| {
                *centres
                    .entry(area)
                    .or_insert_with(|| gazetteer.centre(area))
            });
            let rough = Vec::from_iter(rough);
            Item {
                is_rough: !rough.is_empty(),
                points: [points.clone(), rough].concat(),
                date: row.date.clone(),
                keys: keys(row),
            }
        });
        let clauses = [query(filter), besides.to_vec()].concat();
        Ok(Plot {
            items: items.collect(),
            by: by.map(|key| key.name().to_owned()),
            order: spans.iter().map(|&span| period::name(span)).collect(),
            query: match clauses.join(", ") {
                none if none.is_empty() => "All records".to_owned(),
                clauses => format!("Records {clauses}"),
            },
            remarks: remarks(&rows, filter, by),
            width: USUAL_WIDTH,
        })
    }
}

/// The middle year of a closed date, counted from the start of 1 CE.
fn middle(row: &Row) -> Option<i32> {
    let date = row.date.as_ref()?;
    Some((date.start?.astronomical() + date.end?.astronomical()).div_euclid(2) - 1)
}

/// A few runs of whole centuries, which hold the middle of every date.
fn spans(rows: &[&Row]) -> Vec<Period> {
    let middles = || rows.iter().filter_map(|row| middle(row));
    let Some((first, last)) = middles().min().zip(middles().max()) else {
        return Vec::new();
    };
    let mut lengths = (2..8).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i32.pow(power)));
    let length =
        lengths.find(|&length| last.div_euclid(length) - first.div_euclid(length) < MOST_SPANS);
    let length = length.unwrap_or(100_000_000);
    let year = |offset: i32| Some(Year::from_astronomical(offset + 1));
    let span = |n: i32| Period {
        from: year(n * length),
        to: year((n + 1) * length - 1),
    };
    (first.div_euclid(length)..=last.div_euclid(length))
        .map(span)
        .collect()
}

fn span_of(row: &Row, spans: &[Period]) -> Option<Period> {
    let middle = Some(Year::from_astronomical(middle(row)? + 1));
    spans.iter().copied().find(|span| middle <= span.to)
}

/// Each part of a filter, in words that follow "Records".
fn query(filter: &Filter) -> Vec<String> {
    let any = |lead: &str, values: &[String]| {
        (!values.is_empty()).then(|| format!("{lead} {}", values.join(" or ")))
    };
    let text = |date: &Option<Date>| date.as_ref().map(|date| date.text.clone());
    let dated = if filter.within {
        "dated wholly"
    } else {
        "with dates"
    };
    let near = |Circle { centre, km }| {
        format!(
            "within {km} km of {}, {}",
            centre.latitude, centre.longitude
        )
    };
    let clauses = [
        any("of", &filter.games),
        any("in the category", &filter.categories),
        any("that attest", &filter.mechanisms),
        any("of the type", &filter.types),
        any("from", &filter.regions),
        filter.near.map(near),
        match (text(&filter.from), text(&filter.to)) {
            (Some(from), Some(to)) => Some(format!("{dated} between {from} and {to}")),
            (Some(from), None) => Some(format!("{dated} in or after {from}")),
            (None, Some(to)) => Some(format!("{dated} in or before {to}")),
            (None, None) => None,
        },
        any("that cite", &filter.sources),
        filter
            .min_confidence
            .map(|least| format!("with a confidence of {least} or more")),
        filter
            .playable
            .then(|| "whose game has a ruleset".to_owned()),
    ];
    clauses.into_iter().flatten().collect()
}

fn remarks(rows: &[&Row], filter: &Filter, by: Option<Key>) -> Vec<String> {
    let inferred = rows
        .iter()
        .filter(|row| by == Some(Key::Region) && row.placement.inferred)
        .count();
    let of_dlp = rows.iter().filter(|row| is_dlp(&row.id)).count();
    let data = match (of_dlp, rows.len() - of_dlp) {
        (0, _) => "the catalogue's own records".to_owned(),
        (_, 0) => format!("{DLP} Database, Maastricht University"),
        (_, others) => format!(
            "{DLP} Database, Maastricht University, and {} from elsewhere",
            records(others)
        ),
    };
    let remarks = [
        (by == Some(Key::Century)).then(|| "A record is grouped by the middle of its dates.".to_owned()),
        (inferred > 0).then(|| format!("For {} the region is only the game's.", records(inferred))),
        (by == Some(Key::Mechanism) || !filter.mechanisms.is_empty())
            .then(|| "Mechanisms are those that a record's claims attest; the bundled claims are model-written.".to_owned()),
        Some(format!("Data: {data}. Drawn with Ludarium {}.", env!("CARGO_PKG_VERSION"))),
    ];
    remarks.into_iter().flatten().collect()
}
