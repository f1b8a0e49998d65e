//! All that the grammar makes of a wording.

use super::{Doubt, Unread, Year};

/// The unit that a date is given in. A range has that of its coarser end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    Day,
    Month,
    Year,
    Decade,
    Century,
    Period,
    Millennium,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub start: Option<Year>,
    pub end: Option<Year>,
    pub approximate: bool,
    pub precision: Precision,
    /// The month and the day, if it names one single day.
    pub day: Option<(i32, i32)>,
    pub bare_minus: bool,
    /// It says its era, and does not leave CE to be assumed.
    pub has_era: bool,
    /// A year of it is that of a named period.
    pub by_name: bool,
    /// It is a period's name with the period's years: `Ming (1368-1644)`.
    pub is_label: bool,
    /// Their messages lack a subject until `Date::doubts` gives them one.
    pub doubts: Vec<Doubt>,
}

impl Reading {
    /// Whether the two have a year in common.
    pub fn overlaps(&self, other: &Reading) -> bool {
        let precedes = |a: &Reading, b: &Reading| a.end.zip(b.start).is_some_and(|(a, b)| a < b);
        !precedes(self, other) && !precedes(other, self)
    }

    pub fn contains(&self, other: &Reading) -> bool {
        let ends_later = self
            .end
            .is_none_or(|end| other.end.is_some_and(|own| own <= end));
        self.start <= other.start && ends_later
    }

    pub fn is_closed(&self) -> bool {
        self.start.is_some() && self.end.is_some()
    }

    /// `15thC (board); 18thC (chessmen)` spans both, but `after 1400, before
    /// 1450` what lies between.
    pub fn covering(self, other: Reading) -> Result<Reading, Unread> {
        let (start, end) = match (self.start, self.end, other.start, other.end) {
            (Some(start), None, None, Some(end)) | (None, Some(end), Some(start), None)
                if start <= end =>
            {
                (Some(start), Some(end))
            }
            (a, b, c, d) => (a.min(c), b.zip(d).map(|(b, d)| b.max(d))),
        };
        start.or(end).ok_or(Unread::Wording)?;
        Ok(Reading {
            start,
            end,
            approximate: self.approximate || other.approximate,
            precision: self.precision.max(other.precision),
            day: None,
            bare_minus: self.bare_minus || other.bare_minus,
            has_era: self.has_era || other.has_era,
            by_name: self.by_name || other.by_name,
            is_label: self.is_label && other.is_label,
            doubts: [self.doubts, other.doubts].concat(),
        })
    }

    /// Doubts it if it lies outside the period that is named with it.
    pub fn hold_against(&mut self, period: &Reading) {
        if !self.overlaps(period) {
            let doubt =
                Doubt::suspect("lies outside the period that it names; its own years are used");
            self.doubts.push(doubt);
        }
    }
}
