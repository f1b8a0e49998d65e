//! The date of a work.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::evidence::date::Year;

/// When a work appeared, in historians' years: -116 is 116 BCE.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Issued {
    pub year: Year,
    pub month: Option<u8>,
    pub day: Option<u8>,
    /// The last year of a work that came out over several.
    pub end_year: Option<Year>,
    pub approximate: bool,
}

/// A date as a JSON file has it.
#[derive(Deserialize)]
struct Unchecked {
    year: i32,
    month: Option<i32>,
    day: Option<i32>,
    end_year: Option<i32>,
    #[serde(default)]
    approximate: bool,
}

impl TryFrom<Unchecked> for Issued {
    type Error = &'static str;

    fn try_from(date: Unchecked) -> Result<Issued, Self::Error> {
        let start = Issued::in_year(date.year).map(|year| year.on(date.month, date.day));
        let whole = start.and_then(|start| start.until(date.end_year.unwrap_or(date.year)));
        let whole = whole.ok_or("a work's years must be in order, from -9999 to 9999 and not 0")?;
        Ok(Issued {
            approximate: date.approximate,
            ..whole
        })
    }
}

impl Issued {
    /// `None` for year 0, and for more than four digits.
    pub fn in_year(year: i32) -> Option<Issued> {
        Some(Issued {
            year: Year::new(year).filter(|_| (-9999..=9999).contains(&year))?,
            month: None,
            day: None,
            end_year: None,
            approximate: false,
        })
    }

    /// Reads `1913`, `1846–50`, `1960/1964`, `c. 1030` and `116–27 BCE`.
    pub fn read(text: &str) -> Option<Issued> {
        let text = text.trim().trim_matches(['[', ']']);
        let circa = ["circa", "ca.", "c."];
        let exact = circa.iter().find_map(|word| text.strip_prefix(word));
        let years = exact.unwrap_or(text).trim_end_matches('?');
        // A librarian's `189?` is a decade.
        if text.ends_with('?')
            && exact.is_none()
            && years.len() == 3
            && ("145".."203").contains(&years)
        {
            return None;
        }
        let (first, last) = match years.split_once(['-', '–', '/']) {
            Some((first, last)) => (first, Some(last)),
            None => (years, None),
        };
        let (start, start_era) = year_and_era(first)?;
        let (end, end_era) = last.map_or(Some((start, start_era)), year_and_era)?;
        let start = start * start_era.or(end_era).unwrap_or(1);
        let end = match end * end_era.unwrap_or(1) {
            short @ 0..=9 if short < start => start - start % 10 + short,
            short @ 10..=99 if short < start => start - start % 100 + short,
            end => end,
        };
        let issued = Issued {
            approximate: exact.is_some() || text.ends_with('?'),
            ..Issued::in_year(start)?
        };
        issued.until(end)
    }

    /// The same with a last year, unless that comes before the first.
    pub fn until(self, end: i32) -> Option<Issued> {
        let end = Issued::in_year(end)
            .filter(|end| end.year >= self.year)?
            .year;
        Some(Issued {
            end_year: (end > self.year).then_some(end),
            ..self
        })
    }

    /// The same with as much of a month and a day as can be one.
    pub fn on(self, month: Option<i32>, day: Option<i32>) -> Issued {
        let within = |part: Option<i32>, last| {
            let part = u8::try_from(part?).ok()?;
            (1..=last).contains(&part).then_some(part)
        };
        let month = within(month, 12);
        Issued {
            month,
            day: month.and(within(day, 31)),
            ..self
        }
    }
}

/// A year's digits, and -1 or 1 if it names its era.
fn year_and_era(text: &str) -> Option<(i32, Option<i32>)> {
    let text = text.trim();
    let (digits, era) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let era = match era.replace(['.', ' '], "").as_str() {
        "" => None,
        "BC" | "BCE" => Some(-1),
        "AD" | "CE" => Some(1),
        _ => return None,
    };
    Some((digits.parse().ok().filter(|_| digits.len() <= 4)?, era))
}

/// The years alone, as [`Issued::read`] reads them.
impl fmt::Display for Issued {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.approximate {
            f.write_str("c. ")?;
        }
        let start = self.year.get();
        match self.end_year.map(Year::get) {
            None if start < 0 => write!(f, "{} BCE", -start),
            None => write!(f, "{start}"),
            Some(end) if end < 0 => write!(f, "{}–{} BCE", -start, -end),
            Some(end) if start < 0 => write!(f, "{} BCE–{end} CE", -start),
            Some(end) => write!(f, "{start}–{end}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn years_are_read_with_their_eras_and_ends() {
        for (text, start, end) in [
            ("1913", 1913, None),
            ("1846–50", 1846, Some(1850)),
            ("1148-9", 1148, Some(1149)),
            ("840/1140", 840, Some(1140)),
            ("116 B.C.", -116, None),
            ("116–27 BCE", -116, Some(-27)),
            ("27 BCE–14 CE", -27, Some(14)),
            ("c. 1030", 1030, None),
        ] {
            let issued = Issued::read(text).unwrap();
            let years = (issued.year.get(), issued.end_year.map(Year::get));
            assert_eq!(years, (start, end), "{text}");
            assert_eq!(Issued::read(&issued.to_string()), Some(issued));
        }
    }

    #[test]
    fn what_is_no_year_is_not_made_one() {
        for text in ["", "0", "19130", "1950-1940", "2015-04", "in press", "9th"] {
            assert_eq!(Issued::read(text), None, "{text}");
        }
        for json in [
            r#"{"year": 0}"#,
            r#"{"year": -2147483648}"#,
            r#"{"year": 9, "end_year": 8}"#,
        ] {
            assert!(serde_json::from_str::<Issued>(json).is_err(), "{json}");
        }
    }
}
