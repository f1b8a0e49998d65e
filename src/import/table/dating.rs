//! A row's date, from its wording, its years or its EDTF.

use super::heading::Target;
use super::row::{Given, Row};
use crate::evidence::date::{Date, Year};
use crate::evidence::field::{Field, yes_or_no};
use crate::evidence::text::{fold, quoted};

/// Counts of years that we do not convert. A date gets their name like an era's,
/// so that it is not read as a year CE.
const CALENDARS: [&str; 6] = ["BP", "AH", "Hijri", "Saka", "VS", "AUC"];

impl<'a> Row<'a> {
    /// Wording that says its years is trusted before any other column.
    pub(super) fn read_date(&mut self, cells: &[&'a str]) {
        let (era, periods) = (self.era(&Target::Era), &self.layout.periods);
        let wording = self
            .take(&Target::Field(Field::Date))
            .map(|given| periods.read(&in_era(&given, era)));
        self.has_wording = wording.is_some();
        let mut sources = Vec::new();
        let years = self
            .edtf(&mut sources)
            .or_else(|| self.years(era, &mut sources));
        let date = match (wording, years) {
            (Some(wording), Some(years)) if years.has_years() && self.yields(&wording, &years) => {
                if wording.has_years() && lie_apart(&wording, &years) {
                    let name = quoted(&wording.text);
                    self.warn(
                        &sources[0],
                        format!("the years lie outside the period {name}, and are used"),
                    );
                }
                Some(Date::glossed(
                    Some(&wording.text),
                    years.start,
                    years.end,
                    years.approximate,
                ))
            }
            (Some(wording), Some(years)) => {
                if (wording.start, wording.end) != (years.start, years.end) {
                    self.overrule(&sources, &wording, &years);
                }
                Some(wording)
            }
            (wording, years) => wording.or(years),
        };
        if let Some(date) = &date {
            self.check_other_dates(date, era, cells);
        }
        let date = date.or_else(|| self.named_period(cells));
        self.record.date = date.map(|date| self.approximated(date));
    }

    /// A table's own years for a period are better than the conventional ones.
    fn yields(&self, wording: &Date, years: &Date) -> bool {
        let is_exported =
            self.layout.is_ours && (wording.start, wording.end) == (years.start, years.end);
        !wording.has_years() || (wording.is_from_name() && !is_exported)
    }

    /// Museums widen *circa* in their columns of years, and close an open end,
    /// which is no mistake. In our own export any difference means that someone
    /// edited one column.
    fn overrule(&mut self, sources: &[Given], wording: &Date, years: &Date) {
        let leeway = wording.leeway();
        let differs = |ours: Option<Year>, theirs: Option<Year>| {
            ours.zip(theirs)
                .is_some_and(|(a, b)| (a.astronomical() - b.astronomical()).abs() > leeway)
        };
        // Their one year may be any of a range, as a year to sort by is.
        let is_within = years.start == years.end && !lie_apart(wording, years);
        let is_mistake = self.layout.is_ours
            || (!is_within
                && (differs(wording.start, years.start) || differs(wording.end, years.end)));
        sources.iter().for_each(|given| self.set_aside(given));
        if let Some(given) = sources.first().filter(|_| is_mistake) {
            self.warn(given, disagreement(wording, years));
        }
    }

    /// A `year` beside a `date` is kept aside, and must not lie outside it.
    fn check_other_dates(&mut self, date: &Date, era: Option<&str>, cells: &[&'a str]) {
        for given in self.kept_aside(&Target::Field(Field::Date), cells) {
            let other = Date::read(&in_era(&given, era));
            if given.text.parse::<f64>().is_ok() && gap(date, &other) > date.leeway() {
                self.warn(&given, disagreement(date, &other));
            }
        }
    }

    /// The shortest period that a column such as `Dynasty` or `Culture` names.
    fn named_period(&self, cells: &[&'a str]) -> Option<Date> {
        let names = self.kept_aside(&Target::Period, cells);
        let dates = names
            .iter()
            .map(|name| self.layout.periods.read(&name.text));
        let length = |date: &Date| {
            date.start
                .zip(date.end)
                .map_or(i32::MAX, |(a, b)| b.get() - a.get())
        };
        dates.filter(Date::is_from_name).min_by_key(length)
    }

    fn edtf(&mut self, sources: &mut Vec<Given<'a>>) -> Option<Date> {
        let given = self.take(&Target::Edtf)?;
        let date = Date::from_edtf(&given.text);
        if date.is_some() {
            sources.push(given);
        } else {
            self.warn(
                &given,
                format!(
                    "{} is no EDTF date, and is only kept as text",
                    quoted(&given.text)
                ),
            );
            self.set_aside(&given);
        }
        date
    }

    /// Each end is a date of its own, so neither leans on the other.
    fn years(&mut self, era: Option<&'static str>, sources: &mut Vec<Given<'a>>) -> Option<Date> {
        let mut read = |year: Target, own_era: Target| {
            let era = self.era(&own_era).or(era);
            let given = self.take(&year)?;
            let date = Date::read(&in_era(&given, era));
            sources.push(given);
            Some(date)
        };
        let (start, end) = (
            read(Target::StartYear, Target::StartEra),
            read(Target::EndYear, Target::EndEra),
        );
        let text = |date: &Option<Date>| date.as_ref().map_or("", |date| &date.text).to_owned();
        let wording = if start == end {
            start.as_ref()?.text.clone()
        } else {
            format!("{} - {}", text(&start), text(&end))
        };
        if start.iter().chain(&end).any(|date| !date.has_years()) {
            return Some(Date::read(&wording));
        }
        let approximate = start.iter().chain(&end).any(|date| date.approximate);
        let first = start.and_then(|date| date.start.or(date.end));
        let last = end.and_then(|date| date.end.or(date.start));
        Some(Date::glossed(Some(&wording), first, last, approximate))
    }

    /// What to add to a date for the era in this column. Anything else there,
    /// such as `Edo`, is kept aside.
    fn era(&mut self, target: &Target) -> Option<&'static str> {
        let given = self.take(target)?;
        match (
            fold(&given.text).replace(' ', "").as_str(),
            yes_or_no(&given.text),
        ) {
            ("bc" | "bce", _) | (_, Ok(true)) => Some("BCE"),
            ("ad" | "ce", _) | (_, Ok(false)) => Some("CE"),
            (name, _) => {
                self.set_aside(&given);
                calendar_ending(name)
            }
        }
    }

    fn approximated(&mut self, date: Date) -> Date {
        let Some(given) = self.take(&Target::Approximate) else {
            return date;
        };
        match yes_or_no(&given.text) {
            Ok(true) if date.has_years() => {
                return Date::glossed(Some(&date.text), date.start, date.end, true);
            }
            Ok(_) => {}
            Err(_) => self.set_aside(&given),
        }
        date
    }
}

/// The years between two dates, or 0 if they overlap.
fn gap(a: &Date, b: &Date) -> i32 {
    let between = |a: &Date, b: &Date| {
        let ends = a.end.zip(b.start);
        ends.map_or(0, |(end, start)| start.astronomical() - end.astronomical())
    };
    between(a, b).max(between(b, a)).max(0)
}

fn lie_apart(a: &Date, b: &Date) -> bool {
    gap(a, b) > 0
}

fn disagreement(wording: &Date, years: &Date) -> String {
    format!(
        "the years differ from the date {}, which is used: it is read as {wording}, and they say {years}",
        quoted(&wording.text)
    )
}

/// The calendar that a folded name ends in, as `cal BP` and `Date (AH)` do.
fn calendar_ending(name: &str) -> Option<&'static str> {
    CALENDARS.into_iter().find(|calendar| {
        let before = name.strip_suffix(&calendar.to_lowercase());
        before.is_some_and(|before| {
            before.is_empty()
                || ["cal", "date", "year", "years", "age"]
                    .iter()
                    .any(|word| before.ends_with(word))
        })
    })
}

/// A date with the era that another column gives, or a heading like `Date (BC)`.
fn in_era(given: &Given, era: Option<&str>) -> String {
    let heading = &given.column.key;
    let ends_in = |eras: [&str; 2]| eras.iter().any(|era| heading.ends_with(era));
    // `Date (AD/BC)` leaves the era to each cell.
    let is_bce = ends_in(["bc", "bce"]) && !ends_in(["adbc", "cebce"]);
    let by_heading = is_bce.then_some("BCE").or(calendar_ending(heading));
    let has_own = |text: String| {
        text.split(|c: char| !c.is_alphabetic())
            .any(|word| ["bc", "bce", "ad", "ce"].contains(&word))
    };
    // A period's name, such as `Dynasty 18`, takes no era.
    let is_name = || match Date::read(&given.text) {
        date if date.has_years() => date.is_from_name(),
        _ => !given.text.contains(char::is_numeric),
    };
    match era.or(by_heading) {
        Some(era) if !has_own(given.text.to_lowercase().replace('.', "")) && !is_name() => {
            format!("{} {era}", given.text)
        }
        _ => given.text.to_string(),
    }
}
