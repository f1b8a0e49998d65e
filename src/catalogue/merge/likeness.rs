//! Whether two records with one id describe one object.

use std::collections::HashSet;

use crate::evidence::date::{Date, Year};
use crate::evidence::place::Point;
use crate::evidence::record::Record;
use crate::evidence::source::identity;
use crate::evidence::text::fold;

/// Degrees, or some 25 km. Nearer points may be one site, placed by two people.
const FAR: f64 = 0.25;

/// Words that any two descriptions may share.
const COMMON_WORDS: [&str; 16] = [
    "a", "an", "and", "at", "board", "for", "found", "from", "game", "in", "is", "of", "on", "the",
    "to", "with",
];

/// What speaks for and against. Only what both records give can do either,
/// and little speaks for: the finds of one dig share their game, date and place.
#[derive(Debug, Default)]
pub struct Likeness {
    /// What differs, in words.
    pub differences: Vec<&'static str>,
    against: u8,
    alike: u8,
}

impl Likeness {
    pub fn of(old: &Record, new: &Record) -> Likeness {
        let mut likeness = Likeness::default();
        let game = both(&old.game, &new.game).map(|(a, b)| same_game(a, b) || may_be_it(old, new));
        likeness.weigh("game", game, 2, 0);
        let date = both(&old.date, &new.date).and_then(|(a, b)| same_time(a, b));
        likeness.weigh("date", date, 2, 1);
        likeness.weigh("place", same_place(old, new), 2, 1);
        let texts = both(&old.content, &new.content)
            .or(both(&old.summary, &new.summary))
            .or(both(&old.rules, &new.rules));
        if let Some((a, b)) = texts {
            let is_telling = a.split_whitespace().nth(4).is_some();
            likeness.weigh("text", same_text(a, b), 2, if is_telling { 7 } else { 1 });
        }
        let kinds = both(&old.evidence_type, &new.evidence_type);
        likeness.weigh("type", kinds.map(|(a, b)| same_words(a, b)), 1, 0);
        likeness.weigh("sources", share_a_source(old, new), 1, 0);
        likeness.weigh("other columns", Some(same_extras(old, new)), 2, 0);
        likeness
    }

    fn weigh(&mut self, aspect: &'static str, same: Option<bool>, against: u8, alike: u8) {
        match same {
            Some(true) => self.alike += alike,
            Some(false) => {
                self.against += against;
                self.differences.push(aspect);
            }
            None => {}
        }
    }

    pub fn differs_in(&self, aspect: &str) -> bool {
        self.differences.contains(&aspect)
    }

    /// It may be another object, or this one corrected.
    pub fn is_doubtful(&self) -> bool {
        let differs = |aspects: [&str; 2]| aspects.iter().any(|aspect| self.differs_in(aspect));
        (differs(["game", "text"]) && self.against >= self.alike)
            || (differs(["date", "place"]) && self.against > self.alike)
    }

    /// It is plainly another object.
    pub fn is_other(&self) -> bool {
        let enough = if self.differs_in("text") { 3 } else { 4 };
        self.is_doubtful() && self.against >= enough && self.against > self.alike
    }

    /// It is so unlike that even an edited copy of the same table cannot account for it.
    pub fn is_wholly_other(&self) -> bool {
        self.is_other()
            && (self.against >= 6 || (self.differs_in("game") && self.differs_in("text")))
    }

    /// Something shows that it is the same object.
    pub fn is_familiar(&self) -> bool {
        self.alike > 0 && !self.is_doubtful()
    }
}

fn both<'a, T>(a: &'a Option<T>, b: &'a Option<T>) -> Option<(&'a T, &'a T)> {
    a.as_ref().zip(b.as_ref())
}

fn same_words(a: &str, b: &str) -> bool {
    a == b || identity(a) == identity(b)
}

/// A variant counts as its game.
fn same_game(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| name.split(" (").next().unwrap_or(name));
    same_words(a, b)
}

fn may_be_it(old: &Record, new: &Record) -> bool {
    old.games().any(|a| new.games().any(|b| same_game(a, b)))
}

/// `None` for dates that only overlap.
fn same_time(a: &Date, b: &Date) -> Option<bool> {
    if a.text == b.text || (a.has_years() && (a.start, a.end) == (b.start, b.end)) {
        return Some(true);
    }
    let span = |date: &Date| {
        let start = date.start.map_or(i32::MIN, Year::get);
        let end = date.end.map_or(i32::MAX, Year::get);
        (start.min(end), start.max(end))
    };
    let (a, b) = (span(a), span(b));
    (a.1 < b.0 || b.1 < a.0).then_some(false)
}

fn same_place(old: &Record, new: &Record) -> Option<bool> {
    let near = |a: &Point, b: &Point| {
        (a.latitude - b.latitude).abs() < FAR && (a.longitude - b.longitude).abs() < FAR
    };
    let points = any_pair(&old.points, &new.points, near);
    let areas = || any_pair(&old.areas, &new.areas, |a, b| same_words(a, b));
    points.or_else(areas)
}

fn share_a_source(old: &Record, new: &Record) -> Option<bool> {
    any_pair(&old.sources, &new.sources, |a, b| {
        same_words(&a.source.text, &b.source.text) || a.source.key.as_ref() == Some(&b.source.text)
    })
}

/// `None` if either list is empty. Their first members are enough.
fn any_pair<T>(a: &[T], b: &[T], alike: impl Fn(&T, &T) -> bool) -> Option<bool> {
    const MOST: usize = 20;
    let has_match = |a| b.iter().take(MOST).any(|b| alike(a, b));
    (!a.is_empty() && !b.is_empty()).then(|| a.iter().take(MOST).any(has_match))
}

fn same_extras(old: &Record, new: &Record) -> bool {
    old.extra == new.extra
        || old.extra.iter().all(|(heading, a)| {
            let other = new.extra.iter().find(|(other, _)| other == heading);
            other.is_none_or(|(_, b)| same_text(a, b) != Some(false))
        })
}

/// By the words that they share. `None` for texts that are partly alike.
fn same_text(a: &str, b: &str) -> Option<bool> {
    if a == b {
        return Some(true);
    }
    let (a, b) = (fold(a), fold(b));
    let [a, b] = [&a, &b].map(|text| {
        let words = text.split(' ').filter(|word| !COMMON_WORDS.contains(word));
        HashSet::<&str>::from_iter(words)
    });
    let shared = a.intersection(&b).count();
    let (all, fewer) = (a.len() + b.len() - shared, a.len().min(b.len()));
    match () {
        () if fewer == 0 => None,
        () if shared * 10 >= all * 7 => Some(true),
        // One text may be the other with more added.
        () if shared * 3 < all && shared * 4 < fewer * 3 => Some(false),
        () => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::field::Field;

    fn likeness(old: &str, new: &str) -> Likeness {
        let [old, new] = [old, new].map(|values| {
            let mut record = Record::default();
            for (field, value) in values.split('|').map(|v| Field::assignment(v).unwrap()) {
                field.set(&mut record, &value).unwrap();
            }
            record
        });
        Likeness::of(&old, &new)
    }

    const BOARD: &str = "game=Senet|date=1400 BCE|areas=Thebes|content=An ivory box with a drawer";

    #[test]
    fn another_object_differs_in_several_things() {
        for other in [
            "game=Mehen|date=2900 BCE",
            "game=Senet|date=600 BCE|areas=Kition",
            "game=Mehen|date=1400 BCE|areas=Thebes|content=A coiled snake of limestone",
        ] {
            assert!(likeness(BOARD, other).is_other(), "{other}");
        }
    }

    #[test]
    fn a_correction_is_no_other_object() {
        for corrected in [
            "game=Mehen",
            "date=1300 BCE|areas=Thebes",
            "game=Mehen|date=900|areas=Ur|content=An ivory box with a drawer.",
            "game=Senet (Kendall)|date=15th century BCE|content=An ivory box, its drawer lost",
        ] {
            assert!(!likeness(BOARD, corrected).is_other(), "{corrected}");
        }
    }
}
