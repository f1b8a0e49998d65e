//! Named periods, such as dynasties, and the years that they stand for.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::lexer::plain_tokens;
use super::token::Token;
use super::wording::{FROM_NAME, GLOSS};
use super::{Date, Reading, Unread, range};
use crate::evidence::text::{fold, quoted};

/// Words that a name may have or leave out: `Tang`, `Tang dynasty`, `dynastie des Tang`.
const GENERIC: &str = "the period periods dynasty dynasties era zeit dynastie periode epoque des \
    dinastia periodo epoca";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NamedPeriod {
    pub name: String,
    pub aliases: Vec<String>,
    /// Its years, written as any date is.
    pub date: String,
    /// Whose years they are.
    pub chronology: Option<String>,
}

impl NamedPeriod {
    /// What keeps it from dating anything.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        if fold(&self.name).is_empty() || self.token().is_none() {
            faults.push(
                "a period needs a `name`, and a `date` with both its ends, as in \"1603-1868\""
                    .to_owned(),
            );
        }
        let is_date = |name: &&String| {
            !fold(name).is_empty() && dynasty_key(name).is_none() && plain_tokens(name).is_some()
        };
        let dates = self.names().filter(is_date);
        faults
            .extend(dates.map(|name| format!("{} is itself the wording of a date", quoted(name))));
        faults
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.aliases.iter().chain([&self.name])
    }

    fn token(&self) -> Option<Token> {
        let reading = range::read(&plain_tokens(&self.date)?).ok()?;
        let (first, last) = reading.start.zip(reading.end)?;
        (first <= last).then_some(Token::Period(first, last))
    }
}

/// For each name its period, or `None` if its years depend on the region.
#[derive(Clone, Debug, Default)]
struct Index(HashMap<String, Option<Token>>);

impl Index {
    fn add(&mut self, name: &str, period: Option<Token>) {
        if let Some(key) = dynasty_key(name) {
            self.0.insert(key, period);
            return;
        }
        let name = fold(name);
        // The `Late` of `Late Period` is no name.
        let core = Some(core(&name)).filter(|core| plain_tokens(core).is_none());
        self.0
            .extend(core.into_iter().chain([name]).map(|key| (key, period)));
    }

    fn of(periods: &[NamedPeriod]) -> Index {
        let mut index = Index::default();
        for period in periods {
            period
                .names()
                .for_each(|name| index.add(name, period.token()));
        }
        index
    }
}

fn core(folded: &str) -> String {
    let is_generic = |word: &&str| GENERIC.split(' ').any(|generic| generic == *word);
    Vec::from_iter(folded.split(' ').filter(|word| !is_generic(word))).join(" ")
}

/// `#18` for `Dynasty XVIII`. No folded name looks like it.
fn dynasty_key(name: &str) -> Option<String> {
    match plain_tokens(name)?[..] {
        [Token::Dynasty, n] | [n, Token::Dynasty] => Some(format!("#{}", n.count()?)),
        _ => None,
    }
}

#[derive(Deserialize)]
struct Bundled {
    regional: Vec<String>,
    period: Vec<NamedPeriod>,
}

fn bundled() -> Bundled {
    toml::from_str(include_str!("../../../data/gazetteer/periods.toml"))
        .expect("a test reads the bundled periods")
}

static BUNDLED: LazyLock<Index> = LazyLock::new(|| {
    let Bundled { regional, period } = bundled();
    let mut index = Index::of(&period);
    regional.iter().for_each(|name| index.add(name, None));
    index
});

/// The bundled periods, read when first needed, and a user's own, which overrule them.
#[derive(Clone, Debug, Default)]
pub struct Periods {
    own: Option<Index>,
}

impl Periods {
    pub const BUNDLED: Periods = Periods { own: None };

    pub fn new(own: &[NamedPeriod]) -> Periods {
        Periods::BUNDLED.and(own)
    }

    /// With more of a user's, which overrule those so far.
    pub fn and(mut self, more: &[NamedPeriod]) -> Periods {
        if !more.is_empty() {
            self.own.get_or_insert_default().0.extend(Index::of(more).0);
        }
        self
    }

    /// The date with the years that these periods give its wording, if it has
    /// none of its own. Those of a user's period are written into a gloss, so
    /// that the text still carries the date to any other catalogue.
    pub fn apply(&self, date: &Date) -> Option<Date> {
        self.own.as_ref()?;
        if date.has_years() && !date.is_from_name() {
            return None;
        }
        let wording = date.wording();
        let ours = Date::new(wording.to_owned(), super::wording::read(wording, self));
        let plain = Date::read(wording);
        let dated = match ours == plain {
            true => plain,
            false => Date::read(&format!("{wording} {GLOSS}{ours}{FROM_NAME}]")),
        };
        (dated.has_years() && dated != *date).then_some(dated)
    }

    /// Reads a date, with a user's periods.
    pub fn read(&self, text: &str) -> Date {
        let date = Date::read(text);
        self.apply(&date).unwrap_or(date)
    }

    fn find(&self, keys: &[&str]) -> Option<Result<Token, Unread>> {
        let mut indexes = self.own.iter().chain([&*BUNDLED]);
        let found = indexes.find_map(|index| keys.iter().find_map(|key| index.0.get(*key)))?;
        Some(found.ok_or(Unread::Regional))
    }

    pub(super) fn named(&self, name: &str) -> Option<Result<Token, Unread>> {
        let name = fold(name);
        self.find(&[&name, &core(&name)])
    }

    pub(super) fn dynasty(&self, n: i32) -> Option<Result<Token, Unread>> {
        self.find(&[&format!("#{n}")])
    }

    /// The reading of a text that is nothing but a period's name.
    pub(super) fn whole(&self, text: &str) -> Option<Result<Reading, Unread>> {
        if text.contains(['?', '<', '>', '+', '/']) || text.trim().ends_with('-') {
            return None;
        }
        let period = match dynasty_key(text) {
            Some(key) => self.find(&[&key]),
            None if text.contains(|c: char| c.is_ascii_digit()) => None,
            None => self.named(text),
        };
        Some(period?.and_then(|period| range::read(&[period])))
    }
}

#[test]
fn bundled_periods_are_sound_and_no_name_means_two_things() {
    let Bundled { regional, period } = bundled();
    for period in &period {
        assert_eq!(period.faults(), [""; 0], "{}", period.name);
        assert!(period.chronology.is_some(), "{}", period.name);
        let years = Date::read(&period.date);
        assert_eq!(years.doubts(&[]), [], "{}", period.name);
        for name in period.names() {
            let date = Date::read(name);
            assert_eq!((date.start, date.end), (years.start, years.end), "{name}");
        }
    }
    for name in regional {
        assert_eq!(
            Date::read(&name).reading().err(),
            Some(Unread::Regional),
            "{name}"
        );
    }
}
