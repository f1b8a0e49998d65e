//! Whether a value that is offered says anything that the stored one does not.

use std::collections::{HashMap, HashSet};

use crate::catalogue::entry::pages;
use crate::evidence::date::Date;
use crate::evidence::field::Field;
use crate::evidence::place::Point;
use crate::evidence::record::Record;
use crate::evidence::text::fold;
use crate::store::Stored;

/// Degrees. It is about a metre, and more than six decimals round away.
const SAME_SPOT: f64 = 1e-5;

/// A value that was cut off may fill a gap, but replaces nothing.
pub fn keep_whole(cut: &Field, stored: &Record, offered: &mut Record) {
    let areas = (*cut == Field::Location).then_some(&Field::Areas);
    for field in [cut].into_iter().chain(areas) {
        if field.get(stored).is_some() {
            field.copy(&Record::default(), offered);
        }
    }
}

/// A citation with the pages and the link that we show anyway alters neither.
/// Nor does one without them, if `blanks_nothing`.
pub fn keep_citations(stored: &Record, offered: &mut Record, blanks_nothing: bool) {
    // Each is filed under its link, and under none for those that give another.
    let (mut firsts, mut showing) = (HashMap::new(), HashMap::new());
    let gives_pages = offered.sources.iter().any(|new| new.pages.is_some());
    for old in &stored.sources {
        let found = (blanks_nothing && gives_pages).then(|| pages(old, stored.content.as_deref()));
        for link in [Some(old.source.url.clone()), None] {
            let cited = (old.source.key.clone(), link);
            for pages in found.iter().chain([&old.pages]) {
                showing.entry((cited.clone(), pages.clone())).or_insert(old);
            }
            firsts.entry(cited).or_insert(old);
        }
    }
    for new in &mut offered.sources {
        let same = [Some(new.source.url.clone()), None].map(|link| (new.source.key.clone(), link));
        let first = same.iter().find_map(|cited| firsts.get(cited));
        let shown = (same.into_iter()).find_map(|cited| showing.get(&(cited, new.pages.clone())));
        let unpaged = first.filter(|_| blanks_nothing && new.pages.is_none());
        if let Some(old) = shown.or(unpaged) {
            new.pages.clone_from(&old.pages);
        }
        let unlinked = blanks_nothing && new.source.url.is_none();
        if let Some(old) = first.filter(|old| unlinked || old.source.url == new.source.url) {
            (new.source.url, new.own_url) = (old.source.url.clone(), old.own_url);
        }
    }
}

/// Whether the offered value is the stored one in another layout or order.
pub fn says_no_more(field: &Field, stored: &Record, offered: &Record) -> bool {
    match field {
        Field::Date => {
            (stored.date.iter().zip(&offered.date)).any(|(old, new)| is_no_finer(new, old))
        }
        Field::Location => same_points(&stored.points, &offered.points),
        Field::Sources => cited(stored) == cited(offered),
        Field::Areas
        | Field::OrGames
        | Field::Uncertainty
        | Field::Ages
        | Field::SocialStatus
        | Field::Genders
        | Field::Spaces
        | Field::Features => field
            .get(stored)
            .zip(field.get(offered))
            .is_some_and(|(old, new)| {
                let members = |set| HashSet::<&str>::from_iter(str::split(set, "; "));
                members(&old) == members(&new)
            }),
        _ => (field.get(stored).zip(field.get(offered)))
            .is_some_and(|(old, new)| old.split_whitespace().eq(new.split_whitespace())),
    }
}

/// `840-1140` adds nothing to `0840-01-01 - 1140-12-31`.
fn is_no_finer(new: &Date, old: &Date) -> bool {
    let digits = |date: &Date| date.text.bytes().filter(u8::is_ascii_digit).count();
    let years = |date: &Date| (date.start, date.end, date.approximate);
    let rounder = new.start.or(new.end).is_some() && digits(new) < digits(old);
    years(new) == years(old) && (rounder || wording(new) == wording(old))
}

/// Without what only spells the era or joins the ends: `BC`, `B.C.E.`, `to`.
fn wording(date: &Date) -> Vec<String> {
    let text = fold(&date.text);
    let numbers = text
        .split(|c: char| !c.is_numeric())
        .filter(|number| !number.is_empty());
    let numbers = numbers.map(|number| number.trim_start_matches('0'));
    let words = text.split(|c: char| !c.is_alphabetic());
    let words = words.filter(|word| word.len() > 2 && *word != "bce");
    numbers.chain(words).map(str::to_owned).collect()
}

fn same_points(old: &[Point], new: &[Point]) -> bool {
    let close = |(a, b): (&Point, &Point)| {
        (a.longitude - b.longitude).abs() < SAME_SPOT && (a.latitude - b.latitude).abs() < SAME_SPOT
    };
    !old.is_empty() && old.len() == new.len() && old.iter().zip(new).all(close)
}

fn cited(record: &Record) -> HashSet<(&str, Option<&str>, Option<&str>)> {
    let links = record.sources.iter();
    links
        .map(|cited| {
            (
                cited.source.name(),
                cited.pages.as_deref(),
                cited.source.url.as_deref(),
            )
        })
        .collect()
}
