//! What only a whole table shows: that no column gave a date or a place, that
//! half of a pair of columns is missing, or that a minus sign may be a dash.

use super::heading::Target;
use super::layout::Column;
use super::row::Row;
use crate::evidence::date::Date;
use crate::evidence::field::Field;
use crate::evidence::place::{Gazetteer, Location};
use crate::evidence::text::{fold, quoted};
use crate::import::{Options, Position, Result, Sink, limits};

/// So many values of a column are kept, of so many bytes, to judge it by.
const SAMPLES: usize = 20;
const LONGEST_SAMPLE: usize = 100;

/// How the words of a heading begin, if it may be of dates or of places.
const OF_DATES: &str =
    "dat year jahr anne anno fecha zeit time chronol cronol centur siecle epo period";
const OF_PLACES: &str =
    "place loca lieu luog lugar ort fundo site countr city town geo coord prove origin herkunft";
/// Dates and places of the museum's own doings.
const OF_KEEPING: &str =
    "acq access modif updat added enter record catalog regist repos exhib erwerb id no number";

#[derive(Default)]
pub struct Survey {
    has_date: bool,
    has_place: bool,
    /// The first column of first years, and of last years.
    ends: [Option<String>; 2],
    /// A column gives dates in full, so that no pair is needed.
    has_wording: bool,
    /// The columns that fill no field, with some of their values.
    unused: Vec<(String, Vec<String>)>,
    rows: usize,
    /// A range of years CE that is written with a dash, such as `1890-1931`.
    dashed: Option<String>,
    /// The dates like `-1950`.
    signed: Vec<(Position, String)>,
}

impl Survey {
    pub fn see(&mut self, row: &Row, cells: &[&str], at: Position) {
        let record = &row.record;
        self.has_date |= record.date.is_some() || row.layout.is_ours;
        self.has_place |=
            !record.points.is_empty() || !record.areas.is_empty() || row.layout.is_ours;
        if let Some(date) = record
            .date
            .as_ref()
            .filter(|_| row.has_wording && !row.layout.is_ours)
        {
            self.see_dashes(date, at);
        }
        self.rows += 1;
        if self.rows <= 10 * SAMPLES {
            let columns = row.layout.columns.iter().enumerate();
            columns.for_each(|(at, column)| {
                self.see_cell(column, cells.get(at).map_or("", |c| c.trim()))
            });
        }
    }

    fn see_dashes(&mut self, date: &Date, at: Position) {
        let is_year = |text: &str| {
            (3..=4).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
        };
        match date.text.split_once(['-', '–']) {
            Some(("", year)) if is_year(year) && date.has_bare_minus() => {
                self.signed.push((at, date.text.clone()));
            }
            Some((start, end)) if self.dashed.is_none() => {
                let is_range = is_year(start.trim()) && (end.is_empty() || is_year(end.trim()));
                self.dashed = is_range.then(|| date.text.clone());
            }
            _ => {}
        }
    }

    fn see_cell(&mut self, column: &Column, cell: &str) {
        let heading = || column.heading.clone();
        match column.target {
            Target::StartYear => drop(self.ends[0].get_or_insert_with(heading)),
            Target::EndYear => drop(self.ends[1].get_or_insert_with(heading)),
            Target::Field(Field::Date) | Target::Edtf => self.has_wording = true,
            // Rank 0 is the user's word.
            Target::Extra | Target::Period if column.rank > 0 && !cell.is_empty() => {
                let at = self
                    .unused
                    .iter()
                    .position(|(own, _)| *own == column.heading);
                if at.is_none() && self.unused.len() < limits::COLUMNS {
                    self.unused.push((heading(), Vec::new()));
                }
                let last = self.unused.len() - 1;
                let samples = &mut self.unused[at.unwrap_or(last)].1;
                if samples.len() < SAMPLES {
                    samples.push(cell[..cell.floor_char_boundary(LONGEST_SAMPLE)].to_owned());
                }
            }
            _ => {}
        }
    }

    pub fn finish(self, options: &Options, sink: &mut Sink) -> Result {
        for warning in self.half_pair().into_iter().chain(self.silence(options)) {
            sink.warn(Position::Whole, warning)?;
        }
        let Some(range) = &self.dashed else {
            return Ok(());
        };
        for (at, date) in &self.signed {
            let year = &date[1..];
            let doubt = format!(
                "the date `{date}` is read as {year} BCE, but beside `{range}` it may mean \
                 \"until {year}\": write `{year} BCE` or `until {year}`"
            );
            sink.warn(*at, doubt)?;
        }
        Ok(())
    }

    fn half_pair(&self) -> Option<String> {
        let (given, open, missing) = match &self.ends {
            _ if self.has_wording => return None,
            [Some(start), None] => (start, "end", "end_year"),
            [None, Some(end)] => (end, "start", "start_year"),
            _ => return None,
        };
        let other = self.likely_dates().unwrap_or("COLUMN");
        Some(format!(
            "the column {} is half of a pair, so its dates have no {open}: \
             use --map '{other}={missing}', or --map '{given}=date'",
            quoted(given)
        ))
    }

    /// A table whose columns are all in use has left nothing unread.
    fn silence(&self, options: &Options) -> Vec<String> {
        let is_set = |wanted: &[Field]| options.set.iter().any(|(field, _)| wanted.contains(field));
        let lacks_date = !self.has_date && !is_set(&[Field::Date]);
        let lacks_place = !self.has_place && !is_set(&[Field::Areas, Field::Location]);
        let dates = lacks_date.then(|| self.likely_dates()).flatten();
        let places = lacks_place.then(|| self.likely_places()).flatten();
        let mend = |what: &str, column: &str, field: &str| {
            let name = quoted(column);
            format!("no column gave a {what}; if {name} holds them, use --map '{column}={field}'")
        };
        let mut warnings = Vec::from_iter(dates.map(|column| mend("date", column, "date")));
        warnings.extend(places.map(|(column, field)| mend("place", column, field)));
        if warnings.is_empty() && lacks_date && lacks_place && !self.unused.is_empty() {
            let unused = self
                .unused
                .iter()
                .take(5)
                .map(|(heading, _)| quoted(heading));
            warnings.push(format!(
                "no column gave a date or a place; if one such as {} holds them, \
                 use --map 'COLUMN=date' or --map 'COLUMN=areas'",
                Vec::from_iter(unused).join(", ")
            ));
        }
        warnings
    }

    fn likely_dates(&self) -> Option<&str> {
        let is_date = |text: &str| {
            let date = Date::read(text);
            // Any small number would pass for a year.
            let is_year = text
                .parse()
                .is_ok_and(|year: i32| (500..2100).contains(&year.abs()));
            date.has_years() && (is_year || text.parse::<f64>().is_err())
        };
        self.likeliest(OF_DATES, is_date)
    }

    /// With the field that it would fill.
    fn likely_places(&self) -> Option<(&str, &'static str)> {
        let gazetteer = Gazetteer::default();
        let is_point = |text: &str| {
            text.contains(['.', '°']) && Location::read(text).is_ok_and(|at| !at.points.is_empty())
        };
        let is_name = |text: &str| text.len() > 2 && gazetteer.knows(text);
        match self.likeliest("", is_point) {
            Some(column) => Some((column, "location")),
            None => Some((self.likeliest(OF_PLACES, is_name)?, "areas")),
        }
    }

    /// The unused column whose heading and values fit best.
    fn likeliest(&self, hints: &str, fits: impl Fn(&str) -> bool) -> Option<&str> {
        let score = |(heading, samples): &(String, Vec<String>)| {
            let words = fold(heading);
            let has = |list: &str| {
                let mut hints = list.split_whitespace();
                hints.any(|hint| {
                    words.split(' ').any(|word| {
                        word == hint
                            || (hint.len() > 2 && (word.starts_with(hint) || word.ends_with(hint)))
                    })
                })
            };
            let is_mostly = 2 * samples.iter().filter(|text| fits(text)).count() > samples.len();
            match has(OF_KEEPING) {
                true => 0,
                false => u8::from(has(hints)) + 2 * u8::from(is_mostly),
            }
        };
        let scored = self
            .unused
            .iter()
            .map(|column| (score(column), column.0.as_str()));
        let best = scored.rev().max_by_key(|(score, _)| *score);
        best.filter(|(score, _)| *score > 0)
            .map(|(_, heading)| heading)
    }
}
