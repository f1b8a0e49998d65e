//! One end of a range, or a date that stands alone.

use chrono::NaiveDate;

use super::token::{Era, Link, Number, Part, Token};
use super::{Doubt, Precision, Unread, Year};

/// The numbers of an end, before its era and its part are applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Core {
    Year(Number),
    /// A month or day of 0 is not known.
    Day {
        year: i32,
        month: i32,
        day: i32,
    },
    Decade(i32),
    /// The `n`th century or millennium.
    Nth {
        n: i32,
        years: i32,
    },
    Period(Year, Year),
}

/// An end as written. It may lean on the other end for what it leaves out.
#[derive(Clone, Debug, Default)]
pub struct End {
    /// What is left when the fields below are taken out.
    pub words: Vec<Token>,
    pub era: Option<Era>,
    /// The era stands before the number, as in `BC 300`.
    pub era_leads: bool,
    pub minus: bool,
    pub part: Option<Part>,
    /// The part is counted, as `2nd half` is and `late` is not.
    pub is_fraction: bool,
    pub circa: bool,
    pub after: bool,
    pub before: bool,
    /// Its `after` is the *from* of `from 1500 to 1600`.
    pub from: bool,
    /// Its `after` or `before` stands behind it, as in `1500 or later`.
    pub limit_trails: bool,
    pub is_timestamp: bool,
    /// The `120` of `750 ± 120`.
    pub margin: i32,
}

/// The years that an end covers.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub first: Year,
    pub last: Year,
    pub precision: Precision,
    /// The month and the day, where both are given.
    pub day: Option<(i32, i32)>,
}

impl End {
    pub fn gather(mut tokens: &[Token]) -> Result<End, Unread> {
        let mut end = End::default();
        while !tokens.is_empty() {
            tokens = end.take(tokens)?;
        }
        Ok(end)
    }

    /// Takes what the tokens begin with, and returns the rest.
    fn take<'a>(&mut self, tokens: &'a [Token]) -> Result<&'a [Token], Unread> {
        use Token::*;
        if let Some(part) = self.fraction(tokens).filter(|_| self.part.is_none()) {
            (self.part, self.is_fraction) = (Some(part), true);
            return Ok(&tokens[2..]);
        }
        let mut used = 1;
        match *tokens {
            [PlusMinus, Number(margin), ..] => {
                (self.margin, self.circa, used) = (margin.value, true, 2);
            }
            [C, ..] if self.awaits_unit() => self.words.push(Unit(100)),
            [Plural, ..] if matches!(self.words[..], [Ordinal(_)]) => self.words.push(Unit(100)),
            [Plural, Ordinal(_), ..] if self.words.is_empty() => self.words.push(Unit(100)),
            [C | Circa, ..] => self.circa = true,
            [Era(era), ..] if self.era.is_none_or(|earlier| earlier == era) => {
                (self.era, self.era_leads) = (Some(era), self.words.is_empty());
            }
            [Part(part), ..] if self.part.is_none() => self.part = Some(part),
            [HalfOrMiddle, ..] if self.part.is_none() => {
                self.part = Some(self::Part { index: 1, of: 3 });
            }
            [limit @ (From | After | Before), ..] => {
                self.before |= limit == Before;
                self.after |= limit != Before;
                self.from = limit == From;
                self.limit_trails = !self.words.is_empty();
            }
            [Link(self::Link::Minus), Number(_) | Day(_), ..] if self.words.is_empty() => {
                self.minus = true
            }
            [Time, ..] => self.is_timestamp = true,
            [Making, ..] => {}
            [Years, year @ Number(n), ..] if n.value % 10 == 0 => {
                self.words.extend([year, Plural]);
                used = 2;
            }
            [Years, Number(_), ..] => {}
            [word, ..] if word.is_dated() || matches!(word, Plural | Unit(_)) => {
                self.words.push(word);
            }
            _ => return Err(Unread::Wording),
        }
        Ok(&tokens[used..])
    }

    /// The part that two tokens name: `2nd half`, `last third`, `primo quarto`.
    fn fraction(&self, tokens: &[Token]) -> Option<Part> {
        use Token::{Fraction, HalfOrMiddle, Last, Ordinal, Unit};
        // In `sec. II terzo quarto` the first ordinal is the century's.
        if matches!(self.words[..], [Unit(_)]) {
            return None;
        }
        let of = match *tokens.get(1..)? {
            [Fraction(of), ..] => of,
            [HalfOrMiddle, ..] => 2,
            [Ordinal(of @ 3..=4), ref rest @ ..] if !rest.is_empty() || !self.words.is_empty() => {
                of
            }
            _ => return None,
        };
        let n = if tokens[0] == Last {
            of
        } else {
            tokens[0].count()?
        };
        (1..=of).contains(&n).then_some(Part { index: n - 1, of })
    }

    /// Whether it says nothing of when.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.part.is_none()
    }

    pub fn is_period(&self) -> bool {
        matches!(self.words[..], [Token::Period(..)])
    }

    /// A minus sign that is taken for BCE, and not for ISO 8601's.
    pub fn has_bare_minus(&self) -> bool {
        self.minus && !self.is_timestamp
    }

    fn awaits_unit(&self) -> bool {
        match self.words[..] {
            [Token::Ordinal(_)] => true,
            [Token::Number(number)] => number.value <= 21 && self.era.is_none(),
            _ => false,
        }
    }

    pub fn is_bce(&self) -> bool {
        self.minus || self.era == Some(Era::Bce)
    }

    /// The number of an end that is a bare year.
    pub fn year(&self) -> Option<Number> {
        match self.words[..] {
            [Token::Number(number)] => Some(number),
            _ => None,
        }
    }

    pub fn core(&self, doubts: &mut Vec<Doubt>) -> Result<Core, Unread> {
        use Token::{Day, Month, Number, Plural, Unit};
        let on = |year: self::Number, month, day| {
            if year.digits <= 2 && self.era.is_none() {
                return Err(Unread::ShortYear);
            }
            Ok(Core::Day {
                year: year.value,
                month,
                day,
            })
        };
        let count = |token: Token| token.count().ok_or(Unread::Wording);
        match self.words[..] {
            // Two eras, as in `-500 AD`.
            _ if self.minus && self.era == Some(Era::Ce) => Err(Unread::Wording),
            [Token::Period(first, last)] if self.era.is_none() => Ok(Core::Period(first, last)),
            [Number(year)] => Ok(Core::Year(year)),
            [Number(year), Plural] if year.digits <= 2 && self.era.is_none() => {
                Err(Unread::ShortYear)
            }
            [Number(year), Plural] if year.value % 10 == 0 => Ok(Core::Decade(year.value)),
            [n, Unit(years)] | [Unit(years), n] => match count(n)? {
                n @ 1..=99 => Ok(Core::Nth { n, years }),
                _ => Err(Unread::Wording),
            },
            [Day([a, b, year])] if year.digits > 2 => {
                if a.value != b.value && (1..=12).contains(&a.value) && (1..=12).contains(&b.value)
                {
                    doubts.push(Doubt::ambiguous(
                        "may have the day or the month first; only the year is used",
                    ));
                }
                let (month, day) = if b.value > 12 { (a, b) } else { (b, a) };
                on(year, month.value, day.value)
            }
            [Day([year, month, day])] => on(year, month.value, day.value),
            [Month(month), Number(year)] | [Number(year), Month(month)] => on(year, month, 0),
            [Number(year), Month(month), day] if year.digits > 2 => on(year, month, count(day)?),
            [day, Month(month), Number(year)] | [Month(month), day, Number(year)] => {
                on(year, month, count(day)?)
            }
            _ => Err(Unread::Wording),
        }
    }

    pub fn span(&self, doubts: &mut Vec<Doubt>) -> Result<Span, Unread> {
        let core = self.core(doubts)?;
        let (low, high, precision) = core.numbers(doubts);
        let (first, last) = match core {
            // ISO 8601 has a year 0, which is 1 BCE.
            Core::Day {
                year, month: 1.., ..
            } if self.is_timestamp && self.era.is_none() => {
                let year = Year::from_astronomical(if self.minus { -year } else { year });
                (year.get(), year.get())
            }
            _ if self.is_bce() => (-high, -low),
            _ => (low, high),
        };
        let (first, last) = match self.part {
            Some(Part { index, of }) if last > first => {
                let length = last - first + 1;
                let start = first + length * index / of;
                let end = (first + length * (index + 1) / of - 1).max(start);
                // A part of a period may end where a year 0 would be.
                match core {
                    Core::Period(..) if start == 0 => (1, end.max(1)),
                    Core::Period(..) if end == 0 => (start, -1),
                    _ => (start, end),
                }
            }
            _ => (first, last),
        };
        let shifted = |year, by| match Year::new(year) {
            Some(year) if year.get() > 9999 => Err(Unread::Future),
            Some(year) => Ok(Year::from_astronomical(year.astronomical() + by)),
            None => Err(Unread::YearZero),
        };
        let (first, last) = (shifted(first, -self.margin)?, shifted(last, self.margin)?);
        let day = match core {
            Core::Day { month, day, .. } if !exists(first, month, day) => {
                doubts.push(Doubt::suspect(
                    "names a day that no calendar has; only the year is used",
                ));
                None
            }
            Core::Day { month, day, .. } if precision == Precision::Day => Some((month, day)),
            _ => None,
        };
        Ok(Span {
            first,
            last,
            precision,
            day,
        })
    }
}

impl Core {
    /// The least and the greatest number of a year in it, in either era.
    fn numbers(self, doubts: &mut Vec<Doubt>) -> (i32, i32, Precision) {
        match self {
            Core::Year(Number { value: year, .. }) | Core::Day { year, month: 0, .. } => {
                (year, year, Precision::Year)
            }
            Core::Day { year, day: 0, .. } => (year, year, Precision::Month),
            Core::Day { year, .. } => (year, year, Precision::Day),
            Core::Decade(year) if year % 100 == 0 && year != 2000 => {
                doubts.push(Doubt::ambiguous(
                    "may be ten years or a hundred; it is read as a hundred",
                ));
                (year, year + 99, Precision::Century)
            }
            Core::Period(first, last) => (first.get(), last.get(), Precision::Period),
            Core::Decade(year) => (year, year + 9, Precision::Decade),
            Core::Nth { n, years } => {
                let precision = if years == 100 {
                    Precision::Century
                } else {
                    Precision::Millennium
                };
                ((n - 1) * years + 1, n * years, precision)
            }
        }
    }
}

/// We convert no calendars, so a day of the Julian one will do: 1500-02-29.
fn exists(year: Year, month: i32, day: i32) -> bool {
    let like = if year.astronomical() % 4 == 0 {
        2000
    } else {
        2001
    };
    NaiveDate::from_ymd_opt(like, month.max(1) as u32, day.max(1) as u32).is_some()
}
