//! A century as historians count it: the 13th runs from 1201 to 1300.

use std::fmt;

use super::Year;

/// 0 is the 1st century CE, and -1 the 1st century BCE.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Century(i32);

impl Century {
    pub fn of(year: Year) -> Century {
        Century((year.astronomical() - 1).div_euclid(100))
    }

    pub fn first(self) -> Year {
        Year::from_astronomical(self.0 * 100 + 1)
    }

    pub fn last(self) -> Year {
        Year::from_astronomical(self.0 * 100 + 100)
    }

    /// Each century from `first` to `last`, with its share of those years.
    pub fn shares(first: Year, last: Year) -> impl Iterator<Item = (Century, f64)> {
        let years =
            |first: Year, last: Year| f64::from(last.astronomical() - first.astronomical() + 1);
        (Century::of(first).0..=Century::of(last).0)
            .map(Century)
            .map(move |century| {
                (
                    century,
                    years(first.max(century.first()), last.min(century.last()))
                        / years(first, last),
                )
            })
    }
}

/// `13th century BCE`
impl fmt::Display for Century {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (number, era) = if self.0 < 0 {
            (-self.0, " BCE")
        } else {
            (self.0 + 1, "")
        };
        let ending = match (number % 10, number % 100) {
            (_, 11..=13) => "th",
            (1, _) => "st",
            (2, _) => "nd",
            (3, _) => "rd",
            _ => "th",
        };
        write!(f, "{number}{ending} century{era}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(first: i32, last: i32) -> Vec<(String, f64)> {
        let shares = Century::shares(Year::new(first).unwrap(), Year::new(last).unwrap());
        shares
            .map(|(century, share)| (century.to_string(), share))
            .collect()
    }

    #[test]
    fn a_century_ends_on_its_round_year_in_our_era_and_begins_on_it_before() {
        assert_eq!(shares(1201, 1300), [("13th century".to_owned(), 1.0)]);
        assert_eq!(shares(-1300, -1201), [("13th century BCE".to_owned(), 1.0)]);
        assert_eq!(shares(2001, 2001)[0].0, "21st century");
    }

    #[test]
    fn no_year_lies_between_the_eras() {
        let both = [
            ("1st century BCE".to_owned(), 0.25),
            ("1st century".to_owned(), 0.75),
        ];
        assert_eq!(shares(-10, 30), both);
    }
}
