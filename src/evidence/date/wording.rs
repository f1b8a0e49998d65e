//! The wording around dates: glosses, lists, and labels.

use super::remark::{self, remarked};
use super::{Doubt, Periods, Reading, Unread, calendar, mask};
use crate::evidence::text::{fold, split_outside_brackets};

/// Opens an editor's reading, which overrules the wording before it:
/// `New Kingdom [= 1550-1069 BCE]`.
pub const GLOSS: &str = "[= ";

/// Ends a gloss that gives the years of a user's own period.
pub const FROM_NAME: &str = ", from its name";

/// Longer wording is prose, and not worth searching for a date.
const LONGEST: usize = 400;
const MOST_CLAUSES: usize = 12;

/// The wording, and the gloss behind it if there is one.
pub fn split_gloss(text: &str) -> (&str, Option<&str>) {
    match text
        .strip_suffix(']')
        .and_then(|text| text.rsplit_once(GLOSS))
    {
        Some((wording, gloss)) => (wording, Some(gloss)),
        None => (text, None),
    }
}

pub fn read(text: &str, periods: &Periods) -> Result<Reading, Unread> {
    let (wording, gloss) = split_gloss(text);
    let of_name = gloss.and_then(|gloss| gloss.strip_suffix(FROM_NAME));
    let text = of_name.or(gloss).unwrap_or(wording);
    if text.len() > LONGEST {
        return Err(Unread::Wording);
    }
    let mut reading = if text.contains(';') {
        let dates = split_outside_brackets(text, &[';']).filter(|date| !date.trim().is_empty());
        let dates = dates.map(|date| Ok((date, statement(date, periods)?)));
        listed(dates.collect::<Result<_, _>>()?, periods)?
    } else {
        statement(text, periods)?
    };
    reading.by_name |= of_name.is_some();
    reading.approximate |= reading.by_name;
    Ok(reading)
}

/// One date, with all that is said beside it.
fn statement(text: &str, periods: &Periods) -> Result<Reading, Unread> {
    if let Some(reading) = mask::read(text) {
        return Ok(reading);
    }
    remarked(text, periods).or_else(|unread| {
        calendar::beside_another(text, periods)
            .or_else(|| in_clauses(text, periods))
            .or_else(|| behind_name(text, periods))
            .ok_or(unread)
    })
}

/// Several dates together. One that leaves out its era beside one BCE takes
/// that only in a list of calibrated ranges, where the era is written once.
fn listed(mut dates: Vec<(&str, Reading)>, periods: &Periods) -> Result<Reading, Unread> {
    let is_bce = |date: &Reading| date.end.or(date.start).is_some_and(|year| year.get() < 0);
    let has_bce = dates.iter().any(|(_, date)| is_bce(date));
    let shares_era = dates.iter().all(|(_, date)| is_bce(date) || !date.has_era)
        && dates
            .iter()
            .any(|(text, _)| text.contains('%') || fold(text).split(' ').any(|word| word == "cal"));
    for (text, date) in dates
        .iter_mut()
        .filter(|(_, date)| has_bce && !date.has_era)
    {
        if shares_era {
            *date = remarked(&format!("{text} BCE"), periods)?;
        } else {
            let doubt = Doubt::ambiguous("gives one of its dates no era; that one is read as CE");
            date.doubts.push(doubt);
        }
    }
    let mut dates = dates.into_iter().map(|(_, date)| date);
    let first = dates.next().ok_or(Unread::Wording)?;
    dates.try_fold(first, Reading::covering)
}

/// Dates, names of periods and labels, parted by commas or colons:
/// `1835, engraved 1840`, `New Kingdom, Dynasty 18, ca. 1550–1295 B.C.`.
fn in_clauses(text: &str, periods: &Periods) -> Option<Reading> {
    let (mut dates, mut names, mut labels) = (Vec::new(), Vec::<Reading>::new(), Vec::new());
    for (clause, reading) in clauses(text, periods)? {
        match reading {
            Some(name) if name.by_name || name.is_label => names.push(name),
            Some(_) if remark::is_small_number(clause) => return None,
            Some(date) => dates.push((clause, date)),
            None => labels.push(clause),
        }
    }
    let mut reading = match dates.is_empty() {
        true => narrowest(&names)?,
        false => listed(dates, periods).ok()?,
    };
    names.iter().for_each(|name| reading.hold_against(name));
    for label in labels {
        reading = remark::labelled(reading, label, periods).ok()?;
    }
    Some(reading)
}

/// The clauses of a text, each with its reading if it has one. A date may
/// run over several, as `June 17, 1996` does, so the longest run is taken.
fn clauses<'a>(text: &'a str, periods: &Periods) -> Option<Vec<(&'a str, Option<Reading>)>> {
    let (mut ends, mut depth) = (Vec::new(), 0);
    for (at, c) in text.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        ends.extend((depth == 0 && [',', ':'].contains(&c)).then_some(at));
    }
    (1..MOST_CLAUSES).contains(&ends.len()).then_some(())?;
    ends.push(text.len());
    let (mut clauses, mut start) = (Vec::new(), 0);
    while let Some(&next) = ends.iter().find(|&&end| end >= start) {
        let mut runs = ends.iter().rev().take_while(|&&end| end >= start);
        let dated = runs.find_map(|&end| Some((end, remarked(&text[start..end], periods).ok()?)));
        let (end, reading) = dated.map_or((next, None), |(end, date)| (end, Some(date)));
        clauses.push((&text[start..end], reading));
        start = end + 1;
    }
    Some(clauses)
}

/// Of `New Kingdom, Dynasty 18` the dynasty; of periods side by side, all.
fn narrowest(names: &[Reading]) -> Option<Reading> {
    let mut names = names.iter().cloned();
    let first = names.next()?;
    names.try_fold(first, |a, b| match (a.contains(&b), b.contains(&a)) {
        (true, _) => Some(b),
        (_, true) => Some(a),
        _ => a.covering(b).ok(),
    })
}

/// `Tang dynasty 618-907`, with no mark between the two.
fn behind_name(text: &str, periods: &Periods) -> Option<Reading> {
    text.rmatch_indices(' ').find_map(|(at, _)| {
        let (name, date) = text.split_at(at);
        let period = periods.whole(name)?;
        let mut date = remarked(date, periods).ok().filter(|date| !date.by_name)?;
        if remark::is_small_number(&text[at..]) {
            return None;
        }
        period.iter().for_each(|period| date.hold_against(period));
        Some(date)
    })
}
