//! Why a date deserves a second look, or could not be read at all.

use chrono::NaiveDate;

use super::{Date, Reading, Year};
use crate::evidence::text::quoted;

/// A reason to look at a date again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// For scripts: `reversed-date`, `suspect-date`, `ambiguous-date`, `unread-date`,
    /// `partly-read-date` or `inferred-date`.
    pub kind: &'static str,
    pub message: String,
}

impl Doubt {
    /// The kind of a date whose years are those of a named period.
    pub const INFERRED: &str = "inferred-date";

    fn new(kind: &'static str, predicate: &str) -> Doubt {
        Doubt {
            kind,
            message: predicate.to_owned(),
        }
    }

    pub(super) fn ambiguous(predicate: &str) -> Doubt {
        Doubt::new("ambiguous-date", predicate)
    }

    pub(super) fn suspect(predicate: &str) -> Doubt {
        Doubt::new("suspect-date", predicate)
    }

    /// Some words beside the date were not understood.
    pub(super) fn unknown_words(words: &str) -> Doubt {
        let predicate = format!(
            "has words that were not understood, {}; the years are those of the rest",
            quoted(words)
        );
        Doubt::new("partly-read-date", &predicate)
    }

    pub(super) fn reversed() -> Doubt {
        Doubt::new("reversed-date", "is reversed: it ends before it starts")
    }
}

/// Why wording gives no years.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unread {
    #[error("write it like 1892, 500 BCE, 1148-1149 or c. 9th century")]
    Wording,
    #[error("its year has two digits; write it in full, or give its era")]
    ShortYear,
    #[error("there is no year 0; 1 BCE is followed by 1 CE")]
    YearZero,
    #[error("its number is too great for a year; a spreadsheet may have counted days")]
    Future,
    #[error("calendars are not converted; add the year, as in AH 535 (1140 CE)")]
    Calendar,
    #[error("its years depend on the region; add them in brackets, or import a [[period]]")]
    Regional,
}

/// Evidence from after this year has most likely lost its `BCE`.
const HORIZON: i32 = 2100;
/// Before this year, two numbers have most likely run together, as in `300,200 BC`.
const DAWN: i32 = -50_000;

impl Date {
    /// What is doubtful about it, given the years of the record's sources.
    pub fn doubts(&self, source_years: &[Year]) -> Vec<Doubt> {
        let mut doubts = match self.reading() {
            Err(unread) => vec![Doubt::new(
                "unread-date",
                &format!("gives no years: {unread}"),
            )],
            Ok(reading) => {
                let mangled = spreadsheet_year(&reading, source_years).map(|year| {
                    Doubt::suspect(&format!(
                        "is suspect: a spreadsheet probably turned the year {year} into a day"
                    ))
                });
                let future = reading
                    .start
                    .max(reading.end)
                    .filter(|year| year.get() > HORIZON);
                let future = future.map(|_| {
                    Doubt::suspect(
                        "lies in the future; it may lack a BCE, or count a spreadsheet's days",
                    )
                });
                let remote = reading
                    .start
                    .or(reading.end)
                    .filter(|year| year.get() < DAWN);
                let remote =
                    remote.map(|_| Doubt::suspect("is very remote; it may be two numbers"));
                let inferred = reading.by_name.then(|| {
                    let years = Date::read(&self.text);
                    Doubt::new(
                        Doubt::INFERRED,
                        &format!("is given the years {years}, inferred from its name"),
                    )
                });
                let others = [mangled, future, remote, inferred];
                let others = others.into_iter().flatten();
                reading.doubts.into_iter().chain(others).collect()
            }
        };
        for doubt in &mut doubts {
            doubt.message = format!("the date {} {}", quoted(&self.text), doubt.message);
        }
        doubts
    }
}

/// A spreadsheet shows the year 1892, in a cell meant for days, as the 1,892nd
/// day of its calendar: 1905-03-06. We suspect this if the number is a source's
/// year, or if the day is later than every source.
fn spreadsheet_year(reading: &Reading, source_years: &[Year]) -> Option<i64> {
    let (year, (month, day)) = reading.start.zip(reading.day)?;
    let date = NaiveDate::from_ymd_opt(year.get(), month as u32, day as u32)?;
    let serial = (date - NaiveDate::from_ymd_opt(1899, 12, 30)?).num_days();
    let is_a_source = source_years
        .iter()
        .any(|source| i64::from(source.get()) == serial);
    let postdates = *source_years.iter().max()? < year;
    ((1..=i64::from(HORIZON)).contains(&serial) && (is_a_source || postdates)).then_some(serial)
}
