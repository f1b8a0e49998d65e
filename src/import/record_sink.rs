//! What happens to every record, whatever format it came in.

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::doubts::Doubts;
use super::{Event, Item, Options, Position, Result, Sink};
use crate::evidence::date::{Periods, Year};
use crate::evidence::field::Field;
use crate::evidence::record::{LOCAL_PREFIX, Record, UID_PREFIX};
use crate::evidence::text::{fold, quoted};

/// Completes and checks the records of one file.
pub struct RecordSink<'a> {
    set: &'a [(Field, String)],
    /// Where each id was first seen, and how often since.
    ids: FxHashMap<String, (Position, usize)>,
    periods: &'a Periods,
    doubts: Doubts,
}

impl RecordSink<'_> {
    pub fn new(options: &Options) -> RecordSink<'_> {
        RecordSink {
            set: &options.set,
            ids: FxHashMap::default(),
            periods: &options.periods,
            doubts: Doubts::default(),
        }
    }

    /// A record with no id gets one from `key`, such as a museum's number for
    /// it, or else from all that it says.
    pub fn take(
        &mut self,
        mut record: Record,
        key: Option<&str>,
        at: Position,
        sink: &mut Sink,
    ) -> Result {
        take_uid(&mut record);
        let derived = record.id.is_empty().then(|| derived_id(&record, key));
        for (field, value) in self.set {
            if field.get(&record).is_none() {
                field.set(&mut record, value).map_err(sink.failure())?;
            }
        }
        let is_named = !record.id.is_empty();
        if record.game.is_none() && !(is_named && says_something(&record)) {
            return sink.fault(at, "it names no game: give it one, or use --set game=NAME");
        }
        if let Some(id) = derived.filter(|_| !is_named) {
            record.id = id;
        }
        let (first, count) = self.ids.entry(record.id.clone()).or_insert((at, 0));
        *count += 1;
        if *count > 1 && is_named {
            return sink.fault(
                at,
                format!("the id {} was already used at {first}", quoted(&record.id)),
            );
        } else if *count > 1 {
            record.id += &format!("-{count}");
            sink.warn(
                at,
                format!("it repeats {first}, and is kept as a record of its own"),
            )?;
        }
        if let Some(date) = record
            .date
            .as_ref()
            .and_then(|date| self.periods.apply(date))
        {
            record.date = Some(date);
        }
        let of_date_and_place = self.doubts.of(&mut record, at);
        for doubt in of_date_and_place.into_iter().chain(doubts(&record)) {
            sink.warn(
                at,
                if is_named {
                    format!("{}: {doubt}", record.id)
                } else {
                    doubt
                },
            )?;
        }
        sink.item(at, Item::Record(Box::new(record)))
    }

    pub fn has_seen(&self, id: &str) -> bool {
        self.ids.contains_key(id)
    }

    pub fn finish(self, sink: &mut Sink) -> Result {
        self.doubts.finish(sink)
    }
}

/// A column `uid` is ours only if it holds one of ours. Any other stays an extra.
fn take_uid(record: &mut Record) {
    let is_ours =
        |(heading, value): &(String, String)| heading == "uid" && value.starts_with(UID_PREFIX);
    if let Some(at) = record.extra.iter().position(is_ours) {
        record.uid = Some(record.extra.remove(at).1);
    }
}

fn says_something(record: &Record) -> bool {
    let texts = [
        &record.evidence_type,
        &record.rules,
        &record.content,
        &record.summary,
    ];
    record.date.is_some() || texts.iter().any(|text| text.is_some())
}

fn doubts(record: &Record) -> Vec<String> {
    let mut doubts = Vec::new();
    if record.game.is_none() {
        doubts.push("it names no game".to_owned());
    }
    if record.confidence == Some(1) {
        doubts.push("its confidence of 1 is read as 1 in 100, not as certainty".to_owned());
    }
    doubts
}

/// `Local.` and 48 bits of a hash. Catalogues hold these ids, so this must
/// never change. It leaves out what saving a table again may alter: headings,
/// the order of columns, punctuation, and the wording of dates and points.
fn derived_id(record: &Record, key: Option<&str>) -> String {
    let value = |field: &Field| match (field, &record.date) {
        // The years of a name follow the table of periods, so the name counts, and only once.
        (Field::Date, Some(date)) if date.is_from_name() => {
            let name = date.wording();
            let is_extra = record.extra.iter().any(|(_, text)| text == name);
            (!is_extra).then(|| fold(name))
        }
        (Field::Date, Some(date)) if date.has_years() => {
            let year = |year: Option<Year>| year.map_or(0, Year::get);
            Some(format!("{}/{}", year(date.start), year(date.end)))
        }
        (Field::Location, _) => {
            let points = record.points.iter();
            let points =
                points.map(|point| format!("{:.5},{:.5};", point.latitude, point.longitude));
            Some(points.collect::<String>()).filter(|points| !points.is_empty())
        }
        _ => field.get(record).map(|text| fold(&text)),
    };
    let extra = record.extra.iter().map(|(_, text)| fold(text));
    let mut values: Vec<String> = match key {
        Some(key) => vec![fold(key)],
        None => Field::ALL.iter().filter_map(value).chain(extra).collect(),
    };
    values.sort_unstable();
    let hash = values.iter().fold(Sha256::new(), |hash, value| {
        hash.chain_update(value).chain_update([0])
    });
    let digits: String = hash.finalize()[..6]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    format!("{LOCAL_PREFIX}{digits}")
}

/// Something that many rows may share, to be told once.
#[derive(Default)]
pub struct Tally(Option<(Position, usize)>);

impl Tally {
    pub fn count(&mut self, at: Position) {
        self.0.get_or_insert((at, 0)).1 += 1;
    }

    pub fn warn(self, message: &str, sink: &mut Sink) -> Result {
        let Some((first, count)) = self.0 else {
            return Ok(());
        };
        let others = if count > 1 {
            format!(" (here and in {} more)", count - 1)
        } else {
            String::new()
        };
        sink.send(Event::Warning(
            sink.at(first).remark(format!("{message}{others}")),
        ))
    }
}
