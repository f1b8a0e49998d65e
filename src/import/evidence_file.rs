//! Our own format: TOML with games, records, claims, areas and periods.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::record_sink::RecordSink;
use super::{Event, Item, Options, Position, Result, Sink, limits};
use crate::evidence::claim::{Claim, apply_defaults};
use crate::evidence::date::NamedPeriod;
use crate::evidence::field::Field;
use crate::evidence::game::Game;
use crate::evidence::place::Area;
use crate::evidence::record::Record;
use crate::mistake::{self, Mistake};

const FORMAT: i64 = 2;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: i64,
    area: Vec<Spanned<Area>>,
    period: Vec<Spanned<NamedPeriod>>,
    game: Vec<Spanned<Game>>,
    record: Vec<Spanned<Keys>>,
    claim: Vec<Spanned<Claim>>,
}

/// A record's keys are the names of its fields.
type Keys = BTreeMap<Spanned<String>, Spanned<Value>>;

/// Whether the first line that is no comment is a key or a table of TOML's.
pub fn is_toml(head: &str) -> bool {
    let first = head
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with('#'));
    let is_key = |key: &str| {
        key.starts_with(char::is_alphabetic)
            && key
                .chars()
                .all(|c| c.is_alphanumeric() || "_-.".contains(c))
    };
    first.is_some_and(
        |line| match (line.strip_prefix("[["), line.split_once('=')) {
            (Some(table), _) => table
                .split_once("]]")
                .is_some_and(|(name, _)| is_key(name.trim())),
            // Excel's `sep=;` opens a CSV file.
            (None, Some((key, _))) => is_key(key.trim()) && key != "sep",
            (None, None) => false,
        },
    )
}

pub fn read(text: &str, options: &Options, sink: &mut Sink) -> Result {
    let lines = Lines::new(text);
    let is_key = |line: &str, key| {
        line.split_once('=')
            .is_some_and(|(name, _)| name.trim() == key)
    };
    let mut top = text
        .lines()
        .take_while(|line| !line.trim_start().starts_with('['));
    // A ruleset's mistakes, even those of syntax, are for its own reader to tell.
    if top.any(|line| is_key(line, "family")) {
        sink.send(Event::Format("a ruleset".to_owned()))?;
        return sink.item(Position::Whole, Item::Ruleset(text.to_owned()));
    }
    sink.send(Event::Format("an evidence file".to_owned()))?;
    let mut table = match mistake::parse(text) {
        Ok(table) => table,
        Err(mistakes) => return Err(refusal(text, &mistakes, sink)),
    };
    let format = table.get_ref().get("format");
    match format.map(|value| {
        (
            value.span(),
            value
                .get_ref()
                .as_integer()
                .and_then(|n| n.as_str().parse().ok()),
        )
    }) {
        Some((_, Some(1..=FORMAT))) => {}
        Some((span, Some(newer))) if newer > FORMAT => {
            let cause = format!(
                "format {newer} is newer than this version of Ludarium reads, which is {FORMAT}"
            );
            return Err(sink.refusal(lines.of(&span), cause));
        }
        _ => {
            return Err(sink.refusal(
                Position::Whole,
                format!("an evidence file begins with `format = {FORMAT}`"),
            ));
        }
    }
    let mut mistakes = Vec::new();
    apply_defaults(table.get_mut());
    let file: File = mistake::read(table, &mut mistakes).unwrap_or_default();
    let periods = Vec::from_iter(file.period.iter().map(|period| period.get_ref().clone()));
    let options = &Options {
        periods: options.periods.clone().and(&periods),
        ..options.clone()
    };
    let items = items(file, &mut mistakes);
    if !mistakes.is_empty() {
        return Err(refusal(text, &mistakes, sink));
    }
    let mut records = RecordSink::new(options);
    for (span, item) in items {
        match item {
            Item::Record(record) => records.take(*record, None, lines.of(&span), sink)?,
            item => sink.item(lines.of(&span), item)?,
        }
    }
    records.finish(sink)
}

/// What is left of a table once a misspelt key is cut out is not what its
/// writer meant, so no part of a file with mistakes is taken.
fn refusal(text: &str, mistakes: &[Mistake], sink: &Sink) -> super::Error {
    let file = sink.at(Position::Whole);
    let report = mistake::report(&file.file, text, mistakes);
    file.clone().refusal(format!(
        "it{}",
        report.strip_prefix(&*file.file).unwrap_or(&report)
    ))
}

fn items(file: File, mistakes: &mut Vec<Mistake>) -> Vec<(Range<usize>, Item)> {
    let mut items = Vec::new();
    let mut complain = |span: Range<usize>, faults: Vec<String>| {
        mistakes.extend(
            faults
                .into_iter()
                .map(|fault| Mistake::new(span.clone(), fault)),
        );
    };
    for area in file.area {
        complain(area.span(), area.get_ref().faults());
        items.push((area.span(), Item::Area(area.into_inner().completed())));
    }
    for period in file.period {
        complain(period.span(), period.get_ref().faults());
        items.push((period.span(), Item::Period(period.into_inner())));
    }
    for game in file.game {
        if game.get_ref().name.trim().is_empty() {
            complain(game.span(), vec!["the key `name` is missing".to_owned()]);
        }
        items.push((game.span(), Item::from(game.into_inner())));
    }
    for keys in file.record {
        let (span, mut record) = (keys.span(), Record::default());
        let mut keys: Vec<_> = keys.into_inner().into_iter().collect();
        // Areas come before a location, which may add to them.
        keys.sort_by_key(|(key, _)| key.get_ref() == "location");
        for (key, value) in keys {
            complain(
                key.span(),
                set(&mut record, key.get_ref(), value.into_inner())
                    .err()
                    .into_iter()
                    .collect(),
            );
        }
        items.push((span, Item::Record(Box::new(record))));
    }
    for claim in file.claim {
        let span = claim.span();
        complain(span.clone(), claim.get_ref().faults());
        items.extend(
            claim
                .into_inner()
                .per_record()
                .map(|claim| (span.clone(), Item::Claim(Box::new(claim)))),
        );
    }
    items
}

fn set(record: &mut Record, key: &str, value: Value) -> std::result::Result<(), String> {
    let values = match (key, value) {
        ("extra", Value::Table(extra)) => extra
            .into_iter()
            .map(|(heading, value)| (Field::Extra(heading), value))
            .collect(),
        (_, value) => {
            let all = Field::ALL;
            let unknown =
                |_| mistake::unknown("key", key, all.iter().map(Field::name).chain(["extra"]));
            vec![(key.parse().map_err(unknown)?, value)]
        }
    };
    for (field, value) in values {
        let text = text(value)
            .ok_or_else(|| format!("`{field}` is a text, a number or a list of texts"))?;
        if text.len() > limits::FIELD {
            return Err(limits::exceeded("the value", limits::FIELD));
        }
        field
            .set(record, &text)
            .map_err(|error| error.to_string())?;
    }
    Ok(())
}

fn text(value: Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text),
        Value::Array(list) => {
            let lines: Option<Vec<_>> = list.iter().map(Value::as_str).collect();
            Some(lines?.join("\n"))
        }
        Value::Table(_) => None,
        scalar => Some(scalar.to_string()),
    }
}

/// Where each line of a text ends.
struct Lines(Vec<usize>);

impl Lines {
    fn new(text: &str) -> Lines {
        Lines(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    fn of(&self, span: &Range<usize>) -> Position {
        Position::Line(self.0.partition_point(|&end| end < span.start) + 1)
    }
}
