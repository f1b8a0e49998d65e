//! Other calendars. We convert none, but read our own year where it is given
//! beside theirs, and check that the two agree.

use super::remark::remarked;
use super::{Doubt, Periods, Reading, Unread};
use crate::evidence::text::fold;

/// The names of each calendar, with the year CE of its year 0 and the length
/// of its year in ours. Radiocarbon years have no such rule.
const CALENDARS: [(&str, Option<(f64, f64)>); 8] = [
    (
        "ah,a h,hijri,hijra,hegira,hegire,egira,hidschra",
        Some((621.6, 0.970_224)),
    ),
    ("saka,shaka", Some((78.0, 1.0))),
    ("samvat,vikram,vs,v s", Some((-57.0, 1.0))),
    ("auc,a u c", Some((-753.0, 1.0))),
    ("anno mundi", Some((-3760.0, 1.0))),
    ("buddhist era", Some((-543.0, 1.0))),
    ("seleucid era", Some((-311.0, 1.0))),
    ("bp,b p,calbp,before present,years ago", None),
];

/// Years begin at different seasons, and some are counted as elapsed.
const SLACK: f64 = 2.0;

/// `1010 AH.` for `1010 H.`, as a lone letter counts only behind a year.
fn spelt_out(text: &str) -> String {
    let is_hijra = |&(at, _): &(usize, &str)| {
        let before = text[..at].trim_end();
        let digits = before.bytes().rev().take_while(u8::is_ascii_digit).count();
        digits >= 3 && !text[at + 1..].starts_with(char::is_alphabetic)
    };
    match text.match_indices('H').find(is_hijra) {
        Some((at, _)) => format!("{}A{}", &text[..at], &text[at..]),
        None => text.to_owned(),
    }
}

/// Whether the text has one of the phrases, which commas part.
fn has_any(text: &str, phrases: &str) -> bool {
    let text = spelt_out(text);
    let words = fold(&text.replace(|c: char| c.is_ascii_digit(), " "));
    let words = format!(" {words} ");
    let stands_alone = |phrase: &str| {
        let mut found = words.match_indices(phrase);
        found.any(|(at, _)| {
            words[..at].ends_with(' ') && words[at + phrase.len()..].starts_with(' ')
        })
    };
    phrases.split(',').any(stands_alone)
}

pub fn is_named_in(text: &str) -> bool {
    CALENDARS.iter().any(|(names, _)| has_any(text, names))
}

pub fn says_bce(text: &str) -> bool {
    has_any(text, "bc,bce,b c,v chr,av j c,a c,before christ,до н э")
}

/// `1010 AH/AD 1601`, or `1601 CE = AH 1010`.
pub fn beside_another(text: &str, periods: &Periods) -> Option<Reading> {
    is_named_in(text).then_some(())?;
    let sides = text.match_indices(['/', '=']).take(8).flat_map(|(at, _)| {
        let (left, right) = (&text[..at], &text[at + 1..]);
        [(left, right), (right, left)]
    });
    // The longest, so that `AD 1601/2` stays whole.
    let mut sides = Vec::from_iter(sides.filter(|(_, theirs)| is_named_in(theirs)));
    sides.sort_by_key(|(_, theirs)| theirs.len());
    sides
        .into_iter()
        .find_map(|(ours, theirs)| checked(remarked(ours, periods).ok()?, theirs).ok())
}

/// A date, held against the same one in another calendar. A year that has no
/// era and does not agree may itself be of that calendar, as in `1010/1011 AH`.
pub fn checked(mut ours: Reading, theirs: &str) -> Result<Reading, Unread> {
    let numbers = theirs.split(|c: char| !c.is_ascii_digit());
    let years = Vec::from_iter(numbers.filter_map(|number| number.parse::<f64>().ok()));
    let rule = CALENDARS.iter().find(|(names, _)| has_any(theirs, names));
    let agrees = rule.and_then(|(_, rule)| *rule).map(|(zero, length)| {
        let side = |year: Option<super::Year>| year.map(|year| f64::from(year.astronomical()));
        let start = side(ours.start).unwrap_or(f64::MIN) - SLACK;
        let end = side(ours.end).unwrap_or(f64::MAX) + SLACK;
        years
            .iter()
            .any(|year| (start..=end).contains(&(zero + year * length)))
    });
    if years.is_empty() || !(ours.has_era || agrees == Some(true)) {
        return Err(Unread::Calendar);
    }
    // `10th century AH/16th century AD` counts no years.
    if agrees == Some(false) && ours.precision <= super::Precision::Year {
        ours.doubts.push(Doubt::suspect(
            "gives years in two calendars that do not agree; the year of the common era is used",
        ));
    }
    // Their side may hold the limit for both, as in `after AH 1010/AD 1601`.
    ours.doubts
        .extend(super::remark::has_limit(theirs).then(|| Doubt::unknown_words(theirs)));
    Ok(ours)
}
