//! What is doubtful about the dates and places of one file's records.

use rustc_hash::FxHashMap;

use super::record_sink::Tally;
use super::{Position, Result, Sink};
use crate::evidence::date::Doubt;
use crate::evidence::place::{Gazetteer, Point, Stated};
use crate::evidence::record::Record;

#[derive(Default)]
pub struct Doubts {
    gazetteer: Gazetteer,
    /// The countries of each set of named areas so far.
    stated: FxHashMap<Vec<String>, Stated>,
    bare_minus: Tally,
    from_name: Tally,
    placeholders: Tally,
}

impl Doubts {
    /// What to say of this record. What many records share is said once, at the end.
    pub fn of(&mut self, record: &mut Record, at: Position) -> Vec<String> {
        let mut messages = Vec::new();
        if let Some(date) = &record.date {
            for doubt in date.doubts(&[]) {
                match doubt.kind {
                    Doubt::INFERRED => self.from_name.count(at),
                    _ => messages.push(doubt.message),
                }
            }
            if date.has_bare_minus() {
                self.bare_minus.count(at);
            }
        }
        if record.points.iter().any(Point::is_placeholder) {
            drop_placeholders(record);
            self.placeholders.count(at);
        }
        if !record.points.is_empty() && !record.areas.is_empty() {
            if !self.stated.contains_key(&record.areas) {
                let stated = self.gazetteer.stated(&record.areas);
                self.stated.insert(record.areas.clone(), stated);
            }
            messages.extend(self.stated[&record.areas].doubt(&record.points));
        }
        messages
    }

    pub fn finish(self, sink: &mut Sink) -> Result {
        self.bare_minus.warn(
            "a minus sign is read as BCE, so -500 is 500 BCE; for ISO 8601 years, --map the column to edtf",
            sink,
        )?;
        self.from_name.warn(
            "the years are inferred from the name of a period; `lint` lists such dates",
            sink,
        )?;
        self.placeholders.warn(
            "latitude 0, longitude 0 is taken for no point; leave an unknown point empty",
            sink,
        )
    }
}

fn drop_placeholders(record: &mut Record) {
    record.points.retain(|point| !point.is_placeholder());
    let wording = |point: &Point| format!("{}, {}", point.latitude, point.longitude);
    let wordings = Vec::from_iter(record.points.iter().map(wording));
    record.location = (!wordings.is_empty()).then(|| wordings.join("; "));
}
