//! The dates of entries.

use crate::evidence::date::{Year, month_named};
use crate::evidence::source::Issued;
use crate::evidence::text::fold;

/// What a field is meant to hold, which decides what `-116` and `1911/12` are.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Years as they are printed: 116 BCE, and 1911 to 1912.
    Year,
    /// A day, in historians' years: 116 BCE, and December 1911.
    Day,
    /// ISO 8601: 117 BCE, and 1911 to 1912. `1912-21` is the spring of 1912.
    Iso,
}

pub fn read(text: &str, form: Form) -> Option<Issued> {
    let exact = text.replace(['~', '%'], "");
    let exact = match form {
        Form::Iso if exact.contains(['-', '/']) => exact.replace('?', ""),
        _ => exact,
    };
    let range = || {
        let (start, end) = exact.split_once('/')?;
        match end {
            "" | ".." => day(start, form),
            _ => day(start, form)?.until(day(end, form)?.year.get()),
        }
    };
    let date = two_years(&exact, form)
        .or_else(|| day(&exact, form))
        .or_else(|| Issued::read(&exact))
        .or_else(range)
        .or_else(|| lone_year(&exact))?;
    Some(Issued {
        approximate: date.approximate || exact != text,
        ..date
    })
}

/// The years that an ISO date such as `1922-34` may have been meant for. ISO
/// 8601 makes 21 to 24 the seasons, and 25 to 41 rarer parts of one year.
pub fn mistakable_span(text: &str) -> Option<Issued> {
    let part: u8 = text.split_once('-')?.1.parse().ok()?;
    Issued::read(text).filter(|span| (25..=41).contains(&part) && span.end_year.is_some())
}

/// `2015-04-27` for `April 27, 2015` or `27.4.2015`, and `2015-04` for `avril 2015`.
/// `None` where the day and the month could be taken for each other.
pub fn in_iso(text: &str) -> Option<String> {
    let text = fold(text);
    let (mut years, mut months, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
    for word in text.split(' ').filter(|word| !matches!(*word, "de" | "of")) {
        let mut endings = ["st", "nd", "rd", "th", "er"].into_iter();
        let digits = endings.find_map(|ending| word.strip_suffix(ending));
        match digits.unwrap_or(word).parse::<i32>() {
            Ok(year @ 1000..=9999) => years.push(year),
            Ok(number @ 1..=31) => numbers.push(number),
            _ => months.push(month_named(word)?),
        }
    }
    let [year] = years[..] else { return None };
    match (&months[..], &numbers[..]) {
        (&[month], &[]) => Some(format!("{year}-{month:02}")),
        (&[month], &[day]) => Some(format!("{year}-{month:02}-{day:02}")),
        (&[], &[a, b]) if a.min(b) <= 12 && (a.max(b) > 12 || a == b) => {
            Some(format!("{year}-{:02}-{:02}", a.min(b), a.max(b)))
        }
        _ => None,
    }
}

/// `1911/12`: a year and the next, though the second could be a month.
fn two_years(text: &str, form: Form) -> Option<Issued> {
    let (first, second) = match form {
        Form::Year => text.split_once(['/', '-', '–'])?,
        Form::Iso => text.split_once('/')?,
        Form::Day => return None,
    };
    let year: i32 = first.parse().ok().filter(|_| first.len() == 4)?;
    let next = (year + 1).to_string();
    let follows = !second.is_empty() && next.ends_with(second);
    Issued::in_year(year).filter(|_| follows)?.until(year + 1)
}

/// `2015`, `-0115`, `2015-04-27`, or RIS's `2015/04/27/`.
fn day(text: &str, form: Form) -> Option<Issued> {
    let text = text
        .split(['T', ' '])
        .next()
        .filter(|day| day.len() >= 10)
        .unwrap_or(text);
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let parts = unsigned.trim_end_matches('/').split(['-', '/']);
    let parts: Vec<i32> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let (&year, rest) = parts.split_first()?;
    let is_season =
        |part: i32| form == Form::Iso && (21..=41).contains(&part) && !text.contains('/');
    let is_day = rest
        .first()
        .is_none_or(|&month| (month <= 12 || is_season(month)) && year > 31)
        && rest.get(1).is_none_or(|day| *day <= 31)
        && rest.len() <= 2;
    let year = if unsigned == text { year } else { -year };
    let year = match form {
        Form::Iso => Year::from_astronomical(year.clamp(-99_999, 99_999)).get(),
        Form::Year | Form::Day => year,
    };
    let issued = Issued::in_year(year).filter(|_| is_day)?;
    Some(issued.on(rest.first().copied(), rest.get(1).copied()))
}

/// The year of `Spring 1990` or `03/04/1892`, whose day and month we do not guess.
fn lone_year(text: &str) -> Option<Issued> {
    let numbers = text.split(|c: char| !c.is_ascii_digit());
    let years: Vec<&str> = numbers.filter(|number| number.len() > 2).collect();
    // A month or a season may stand beside it, but no era, calendar or limit.
    let is_hedge = |word: &str| {
        [
            "h", "ah", "sh", "vs", "saka", "samvat", "hijri", "before", "after",
        ]
        .contains(&word)
    };
    let hedged =
        text.contains(['B', 'ه']) || fold(text).split(|c: char| !c.is_alphabetic()).any(is_hedge);
    match years[..] {
        [year] if year.len() == 4 && !hedged && !text.starts_with('-') => Issued::read(year),
        _ => None,
    }
}
