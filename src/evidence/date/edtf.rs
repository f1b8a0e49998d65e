//! The Extended Date/Time Format, to the year. Its year 0 is 1 BCE.

use super::{Date, Year};

impl Date {
    /// `-2591/-2565`. Unread wording and reversed ranges have no such form.
    pub fn edtf(&self) -> Option<String> {
        let write = |year: Option<Year>| match year {
            None => "..".to_owned(),
            Some(year) => {
                let long = if year.astronomical().abs() > 9999 {
                    "Y"
                } else {
                    ""
                };
                format!(
                    "{long}{}{}",
                    year.iso(),
                    if self.approximate { "~" } else { "" }
                )
            }
        };
        match (self.start, self.end) {
            (None, None) => None,
            (Some(start), Some(end)) if start > end => None,
            (start, end) if start == end => Some(write(start)),
            (start, end) => Some(format!("{}/{}", write(start), write(end))),
        }
    }

    /// Reads a date, an interval or a set, with `~ ? %`, open ends and `19XX`.
    /// A set spans its members. A year of which no digit is known gives none.
    pub fn from_edtf(text: &str) -> Option<Date> {
        let text = text.trim();
        let set = text.strip_prefix(['[', '{']);
        let (start, end) = match set.and_then(|set| set.strip_suffix([']', '}'])) {
            Some(set) => {
                let members = set.split(',').map(|member| interval(member, ".."));
                let (starts, ends): (Vec<_>, Vec<_>) = members.collect::<Option<_>>()?;
                let ends: Option<Vec<Year>> = ends.into_iter().collect();
                (starts.into_iter().min()?, ends.into_iter().flatten().max())
            }
            None => interval(text, "/")?,
        };
        if start.or(end).is_none() {
            return text.contains("XXXX").then(|| Date::read(text));
        }
        let approximate = text.contains(['~', '?', '%']);
        Some(Date::glossed(Some(text), start, end, approximate))
    }
}

fn interval(text: &str, mark: &str) -> Option<(Option<Year>, Option<Year>)> {
    let (left, right) = text.split_once(mark).unwrap_or((text, text));
    let side = |text: &str| match text.trim() {
        "" | ".." => Some(None),
        date if date
            .trim_start_matches(['-', '~', '?', '%'])
            .starts_with("XXXX") =>
        {
            Some(None)
        }
        date => years(date).map(Some),
    };
    Some((
        side(left)?.map(|(first, _)| first),
        side(right)?.map(|(_, last)| last),
    ))
}

/// The first and the last year that one date may mean.
fn years(date: &str) -> Option<(Year, Year)> {
    let date = date.replace(['~', '?', '%'], "").replace('−', "-");
    let date = date.strip_prefix(['Y', '+']).unwrap_or(&date);
    let (sign, date) = date.strip_prefix('-').map_or((1, date), |date| (-1, date));
    let (year, rest) = date.split_once('-').unwrap_or((date, ""));
    let figure = |c: char| c.is_ascii_digit() || c == 'X';
    let month = rest.split(['-', 'T']).next().unwrap_or_default();
    if year.len() > 6 || month.len() > 2 || !year.chars().chain(month.chars()).all(figure) {
        return None;
    }
    let with = |digit| {
        Some(Year::from_astronomical(
            sign * year.replace('X', digit).parse::<i32>().ok()?,
        ))
    };
    let (a, b) = (with("0")?, with("9")?);
    Some((a.min(b), a.max(b)))
}
