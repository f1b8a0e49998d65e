//! Historians' dates. One grammar reads those of files and of filters.
//!
//! The wording is the truth: a date's years are always what [`Date::read`]
//! makes of its text, so that the text alone carries it through any format.

mod calendar;
mod century;
mod doubt;
mod edtf;
mod end;
mod lexer;
mod links;
mod mask;
mod period;
mod range;
mod reading;
mod remark;
#[cfg(test)]
mod tests;
mod token;
mod vocabulary;
mod wording;
mod year;

use std::cell::RefCell;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::text::{one_line, quoted};

pub use century::Century;
pub use doubt::Doubt;
use doubt::Unread;
pub use period::{NamedPeriod, Periods};
use reading::{Precision, Reading};
pub use remark::ERA_FLAG;
pub use vocabulary::month_named;
pub use year::Year;

/// A date as written, beside the years it spans. Wording that could not be
/// read has neither year; an open end lacks one; a reversed range stays so.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Date {
    pub text: String,
    pub start: Option<Year>,
    pub end: Option<Year>,
    pub approximate: bool,
}

/// Wording that says no date.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct DateError(String);

/// Reads with the bundled periods. A date that has just been read is asked for
/// its doubts and its precision next, so the last reading is remembered.
fn reading_of(text: &str) -> Result<Reading, Unread> {
    thread_local! {
        static LAST: RefCell<(String, Result<Reading, Unread>)> =
            const { RefCell::new((String::new(), Err(Unread::Wording))) };
    }
    LAST.with_borrow_mut(|(last, reading)| {
        if last != text {
            *reading = wording::read(text, &Periods::BUNDLED);
            text.clone_into(last);
        }
        reading.clone()
    })
}

impl Date {
    /// Keeps the wording, and gives it the years that it says, if any.
    pub fn read(text: &str) -> Date {
        let text = one_line(text);
        let reading = reading_of(&text);
        Date::new(text, reading)
    }

    fn new(text: String, reading: Result<Reading, Unread>) -> Date {
        match reading {
            Ok(Reading {
                start,
                end,
                approximate,
                ..
            }) => Date {
                text,
                start,
                end,
                approximate,
            },
            Err(_) => Date {
                text,
                start: None,
                end: None,
                approximate: false,
            },
        }
    }

    /// A date whose years are known apart from its wording. Where the wording
    /// does not say them, they are added: `New Kingdom [= 1550–1069 BCE]`.
    pub fn glossed(
        wording: Option<&str>,
        start: Option<Year>,
        end: Option<Year>,
        approximate: bool,
    ) -> Date {
        let years = Date {
            text: String::new(),
            start,
            end,
            approximate,
        };
        match wording.map(Date::read) {
            Some(date) if (date.start, date.end, date.approximate) == (start, end, approximate) => {
                date
            }
            Some(date) => {
                let (wording, _) = wording::split_gloss(&date.text);
                Date::read(&format!("{wording} {}{years}]", wording::GLOSS))
            }
            None => Date::read(&years.to_string()),
        }
    }

    /// The text without a gloss.
    pub fn wording(&self) -> &str {
        wording::split_gloss(&self.text).0.trim_end()
    }

    fn reading(&self) -> Result<Reading, Unread> {
        reading_of(&self.text)
    }

    /// Whether its years are inferred from the name of a period.
    pub fn is_from_name(&self) -> bool {
        self.approximate && self.reading().is_ok_and(|reading| reading.by_name)
    }

    /// How far, in years, someone else's numbers for the same wording may
    /// fairly lie from ours. Museums differ on *circa* and on *early*.
    pub fn leeway(&self) -> i32 {
        let of_unit = match self.reading().map(|reading| reading.precision) {
            Ok(Precision::Decade) => 5,
            Ok(Precision::Century) => 25,
            Ok(Precision::Period | Precision::Millennium) => 250,
            _ => 1,
        };
        let age = 2000 - self.start.or(self.end).map_or(0, Year::get);
        of_unit
            + if self.approximate {
                (age / 20).max(25)
            } else {
                0
            }
    }

    pub fn has_years(&self) -> bool {
        self.start.or(self.end).is_some()
    }

    /// Whether a minus sign was taken for BCE, where ISO 8601 would mean the year before.
    pub fn has_bare_minus(&self) -> bool {
        self.start.min(self.end).is_none_or(|year| year.get() < 0)
            && self.reading().is_ok_and(|reading| reading.bare_minus)
    }

    /// The unit it is given in: `day`, `month`, `year`, `decade`, `century`, `period`
    /// or `millennium`.
    pub fn precision(&self) -> Option<&'static str> {
        Some(match self.reading().ok()?.precision {
            Precision::Day => "day",
            Precision::Month => "month",
            Precision::Year => "year",
            Precision::Decade => "decade",
            Precision::Century => "century",
            Precision::Period => "period",
            Precision::Millennium => "millennium",
        })
    }
}

/// For filters: refuses what [`Date::read`] would keep without years, and a
/// range that runs backwards.
impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Date, DateError> {
        let refusal =
            |cause: &dyn fmt::Display| DateError(format!("{} is no date: {cause}", quoted(text)));
        match reading_of(text.trim()) {
            Ok(Reading {
                start: Some(start),
                end: Some(end),
                ..
            }) if start > end => Err(refusal(&"it ends before it starts")),
            Ok(_) => Ok(Date::read(text)),
            Err(unread) => Err(refusal(&unread)),
        }
    }
}

/// The years, briefly: `2592–1 BCE`. Unread wording is shown as it is.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let with_era = |year: Year| {
            if year.get() > 0 {
                format!("{year} CE")
            } else {
                year.to_string()
            }
        };
        // A bare number of two digits does not look like a year.
        let plain = |year: Year| {
            if year.get() < 100 {
                with_era(year)
            } else {
                year.to_string()
            }
        };
        let circa = if self.approximate { "c. " } else { "" };
        f.pad(&match (self.start, self.end) {
            (None, None) => return f.pad(&self.text),
            (Some(start), None) => format!("from {circa}{}", plain(start)),
            (None, Some(end)) => format!("until {circa}{}", plain(end)),
            (Some(start), Some(end)) if start == end => format!("{circa}{}", plain(start)),
            (Some(start), Some(end))
                if start > end || start.get().signum() != end.get().signum() =>
            {
                format!("{circa}{}–{}", with_era(start), with_era(end))
            }
            (Some(start), Some(end)) => format!("{circa}{}–{}", start.get().abs(), plain(end)),
        })
    }
}
