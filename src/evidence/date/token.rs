//! What the words and signs of a date stand for.

use super::Year;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub value: i32,
    /// As written, so `03` has two.
    pub digits: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Era {
    Bce,
    Ce,
}

/// The `index`th of `of` equal parts, from 0: `early` is the first of three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub index: i32,
    pub of: i32,
}

/// What stands between the ends of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// Tight on both sides: `1148-9`.
    Hyphen,
    /// Tight only to the number behind it: `-1550`, but also `1500 -1600`.
    Minus,
    Slash,
    /// `to`, a long dash, or a hyphen with a space behind it.
    To,
    And,
    /// The Romance *a* or *au*, which is "to" between two dates and "in" before one.
    Towards,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Number(Number),
    /// Three numbers in the order written: `1892-03-04`, `3/4/1892`.
    Day([Number; 3]),
    /// The time of day that makes a day a timestamp.
    Time,
    Ordinal(i32),
    Month(i32),
    /// The `s` of `1890s`, or of `s. XV`.
    Plural,
    /// The *années* of `années 1890`.
    Years,
    /// The first and the last year of a named period.
    Period(Year, Year),
    /// With a number, an Egyptian one. The lexer makes a period of the two.
    Dynasty,
    /// The years in a century or a millennium.
    Unit(i32),
    /// A lone `c`, which is *century* or *circa* by its place.
    C,
    Circa,
    Era(Era),
    Part(Part),
    /// `half`, `quarter`: so many to the whole.
    Fraction(i32),
    /// *Metà*, which is a half after an ordinal.
    HalfOrMiddle,
    Last,
    /// Opens a date that stands alone, but not a range.
    From,
    After,
    Before,
    /// A limit in `1500 or later`, a part in `later 15th century`.
    Later,
    Earlier,
    Present,
    /// A step in making a thing, such as `engraved`. Its date is one of the thing's.
    Making,
    PlusMinus,
    Link(Link),
}

impl Token {
    /// Whether it says when, and does not only qualify what does.
    pub fn is_dated(&self) -> bool {
        use Token::{Day, Month, Number, Ordinal, Period};
        matches!(
            self,
            Number(_) | Day(_) | Ordinal(_) | Month(_) | Period(..)
        )
    }

    /// The number of `15th`, `XV` or the German `15.`.
    pub fn count(&self) -> Option<i32> {
        match *self {
            Token::Ordinal(n) => Some(n),
            Token::Number(number) if number.digits <= 2 => Some(number.value),
            _ => None,
        }
    }
}
