//! Spans of years, as facets and timelines divide and name them.

use crate::catalogue::Period;
use crate::evidence::date::{Date, Year};

pub const ALL_TIME: Period = Period {
    from: None,
    to: None,
};
/// The first year of each era after the earliest.
const TURNS: [i32; 7] = [-2000, -1000, 1, 501, 1001, 1501, 1801];

/// All of time in a few spans, the earliest first.
pub fn eras() -> impl Iterator<Item = Period> {
    let turns = TURNS.map(Year::new);
    let eve = |year: Year| Year::from_astronomical(year.astronomical() - 1);
    let ends = turns.map(|turn| turn.map(eve)).into_iter().chain([None]);
    let starts = [None].into_iter().chain(turns);
    starts.zip(ends).map(|(from, to)| Period { from, to })
}

/// `500–1 BCE`, `from 1801`
pub fn name(period: Period) -> String {
    let date = Date {
        text: String::new(),
        start: period.from,
        end: period.to,
        approximate: false,
    };
    // A small number by itself would not look like a year.
    match period.to.map(Year::get) {
        Some(100..=1000) => format!("{date} CE"),
        _ => date.to_string(),
    }
}

/// The years that both hold, if there are any.
pub fn common(a: Period, b: Period) -> Option<Period> {
    let from = a.from.max(b.from);
    let to = a.to.into_iter().chain(b.to).min();
    let is_empty = from.zip(to).is_some_and(|(from, to)| from > to);
    (!is_empty).then_some(Period { from, to })
}
