//! Filters, and how they become conditions on the store.

mod game;
mod place;

use super::error::suggest;
use super::names::nearest;
use super::wording::counted;
use super::{Catalogue, Error, Result, mechanisms};
use crate::evidence::date::Date;
use crate::evidence::game::Game;
use crate::evidence::place::Circle;
use crate::evidence::source::Source;
use crate::evidence::text::{fold, quoted};
use crate::store::{Condition, Period, Stored};

/// A record passes if it meets every part given, and any one value of each.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Names or aliases. A name includes its variants.
    pub games: Vec<String>,
    pub categories: Vec<String>,
    pub regions: Vec<String>,
    pub near: Option<Circle>,
    pub from: Option<Date>,
    pub to: Option<Date>,
    /// The record's dates must lie wholly between `from` and `to`.
    pub within: bool,
    pub types: Vec<String>,
    /// Keys, or words of the sources' wording.
    pub sources: Vec<String>,
    /// Ids. A record must attest one by its own claims.
    pub mechanisms: Vec<String>,
    pub min_confidence: Option<u8>,
    pub playable: bool,
}

impl Filter {
    pub fn is_empty(&self) -> bool {
        let lists = [
            &self.games,
            &self.categories,
            &self.regions,
            &self.types,
            &self.sources,
            &self.mechanisms,
        ];
        lists.iter().all(|list| list.is_empty())
            && (self.near.is_none() && self.from.is_none() && self.to.is_none())
            && self.min_confidence.is_none()
            && !self.playable
    }

    /// How a date that could mean something else was read.
    fn doubts(&self) -> Vec<String> {
        let dates = self.from.iter().chain(&self.to);
        let doubts = dates.flat_map(|date| date.doubts(&[]));
        doubts.map(|doubt| doubt.message).collect()
    }

    pub fn period(&self) -> Result<Option<Period>> {
        let bound = |date: &Date, year: Option<_>, flag: &str, other: &str| {
            let open = || {
                format!(
                    "{flag} {} is open on that side: did you mean {other}?",
                    quoted(&date.text)
                )
            };
            year.ok_or_else(|| Error::Refused(open()))
        };
        let from = self
            .from
            .as_ref()
            .map(|date| bound(date, date.start, "--from", "--to"));
        let to = self
            .to
            .as_ref()
            .map(|date| bound(date, date.end, "--to", "--from"));
        let (from, to) = (from.transpose()?, to.transpose()?);
        match (from, to) {
            (Some(from), Some(to)) if from > to => Err(Error::Refused(format!(
                "--from {from} is later than --to {to}"
            ))),
            (None, None) => Ok(None),
            _ => Ok(Some(Period { from, to })),
        }
    }
}

/// A filter made ready for the store.
pub(super) struct Sieve {
    pub passes: Condition,
    /// Records that the user should hear of, each kind with what to say.
    doubtful: Vec<(Condition, &'static str)>,
    /// Values that match nothing in the catalogue.
    misses: Vec<String>,
}

impl Sieve {
    /// What to tell the user, given a way to count the records in question.
    pub fn notes(&self, count: impl Fn(&Condition) -> Result<usize>) -> Result<Vec<String>> {
        let mut notes = self.misses.clone();
        for (condition, words) in &self.doubtful {
            match count(condition)? {
                0 => {}
                some => notes.push(format!("{} {words}", counted(some, "record"))),
            }
        }
        Ok(notes)
    }
}

struct Builder<'a> {
    catalogue: &'a Catalogue,
    filter: &'a Filter,
    games: Vec<Game>,
    misses: Vec<String>,
}

impl Catalogue {
    pub(super) fn sieve(&self, filter: &Filter) -> Result<Sieve> {
        let lists = [&filter.games, &filter.categories, &filter.regions];
        let needs_games = filter.playable || lists.iter().any(|list| !list.is_empty());
        let mut games = needs_games.then(|| self.store.game_labels()).transpose()?;
        if !filter.categories.is_empty() {
            let by_game = self.by_game(&self.library()?)?;
            for game in games.iter_mut().flatten() {
                game.categories = by_game.categories_of(game);
            }
        }
        let builder = Builder {
            catalogue: self,
            filter,
            games: games.unwrap_or_default(),
            misses: filter.doubts(),
        };
        builder.build()
    }
}

impl Builder<'_> {
    fn build(mut self) -> Result<Sieve> {
        let confidence = self.filter.min_confidence.map(Condition::confidence_from);
        let (games, possibly) = self.games()?.unzip();
        let parts = [
            games,
            self.types()?,
            self.sources()?,
            self.mechanisms()?,
            confidence,
        ];
        let mut passes = parts
            .into_iter()
            .flatten()
            .fold(Condition::always(), Condition::and);
        let mut doubtful = Vec::new();
        let dates = self
            .filter
            .period()?
            .map(|period| match self.filter.within {
                true => Condition::within(period),
                false => Condition::overlapping(period),
            });
        let in_time = dates.clone().unwrap_or_else(Condition::always);
        if let Some(place) = self.place()? {
            let maybe_in_time = in_time.clone().or(Condition::undated());
            let unplaced = passes.clone().and(place.lacks).and(maybe_in_time);
            doubtful.push((unplaced, "left out for lack of a place"));
            let left_out = passes
                .clone()
                .and(place.passes.clone().not())
                .and(in_time.clone());
            for (records, cause) in place.untested {
                self.tell_untested(&records.and(left_out.clone()), &cause)?;
            }
            passes = passes.and(place.passes);
            if let Some(only) = place.approximate {
                let only = passes.clone().and(only).and(in_time.clone());
                doubtful.push((only, "placed by an area's outline (approximate)"));
            }
            let inferred = place
                .inferred
                .map(|only| passes.clone().and(only).and(in_time.clone()));
            doubtful
                .extend(inferred.map(|only| (only, "placed only by the game's region (inferred)")));
        }
        if dates.is_some() {
            let undated = passes.clone().and(Condition::undated());
            doubtful.insert(0, (undated, "left out for lack of a date"));
        }
        if let Some(period) = self.filter.period()?.filter(|_| !self.filter.within) {
            let open = passes.clone().and(Condition::open_towards(period));
            doubtful.push((open, "let in only by a date with an open end"));
        }
        let passes = passes.and(in_time);
        if let Some(possibly) = possibly.flatten() {
            let words = "let in only by another possible identification (uncertain)";
            doubtful.push((passes.clone().and(possibly), words));
        }
        Ok(Sieve {
            passes,
            doubtful,
            misses: self.misses,
        })
    }

    fn mechanisms(&self) -> Result<Option<Condition>> {
        if self.filter.mechanisms.is_empty() {
            return Ok(None);
        }
        let all = mechanisms::vocabulary(&self.catalogue.library()?)?;
        let wanted = mechanisms::called(&self.filter.mechanisms, all)?;
        let records = wanted.iter().flat_map(|one| &one.records);
        Ok(Some(Condition::ids(&Vec::from_iter(
            records.map(String::as_str),
        ))))
    }

    fn types(&mut self) -> Result<Option<Condition>> {
        if self.filter.types.is_empty() {
            return Ok(None);
        }
        let known = self.catalogue.store.record_types()?;
        let wanted = chosen("type", &self.filter.types, &known, &mut self.misses);
        Ok(Some(Condition::types(&wanted)))
    }

    fn sources(&mut self) -> Result<Option<Condition>> {
        if self.filter.sources.is_empty() {
            return Ok(None);
        }
        let sources = self.catalogue.store.sources()?;
        let mut keys = Vec::new();
        for wanted in &self.filter.sources {
            let successor = self
                .catalogue
                .current::<Source>(wanted)?
                .and_then(|source| source.key);
            let found = sources_called(successor.as_ref().unwrap_or(wanted), &sources);
            if found.is_empty() {
                let near = suggest(&nearest(wanted, sources.iter().map(Source::name)));
                self.misses
                    .push(format!("no source matches {}{near}", quoted(wanted)));
            }
            keys.extend(found);
        }
        Ok(Some(Condition::citing(&keys)))
    }
}

fn named<'a>(games: impl IntoIterator<Item = &'a Game>) -> Condition {
    Condition::games(&Vec::from_iter(games.into_iter().map(Game::name)))
}

/// The known labels that each wanted one is, or else is some words of.
fn chosen<'a>(
    noun: &str,
    wanted: &[String],
    known: &'a [String],
    misses: &mut Vec<String>,
) -> Vec<&'a str> {
    let mut chosen = Vec::new();
    for name in wanted {
        let labels = known.iter().map(String::as_str);
        let mut found = Vec::from_iter(labels.clone().filter(|label| fold(label) == fold(name)));
        if found.is_empty() {
            found.extend(labels.clone().filter(|label| has_words(label, name)));
        }
        if found.is_empty() {
            let hint = match suggest(&nearest(name, labels)) {
                near if near.is_empty() && (1..30).contains(&known.len()) => {
                    format!("; it has {}", known.join(", "))
                }
                near => near,
            };
            misses.push(format!(
                "the catalogue has no {noun} {}{hint}",
                quoted(name)
            ));
        }
        chosen.extend(found);
    }
    chosen
}

/// The keys of the source of that key, or else of those with all these words.
fn sources_called<'a>(name: &str, sources: &'a [Source]) -> Vec<&'a str> {
    if let Some(source) = sources.iter().find(|source| source.name() == name) {
        return vec![source.name()];
    }
    let worded = sources
        .iter()
        .filter(|source| has_words(&source.text, name));
    worded.map(Source::name).collect()
}

fn has_words(text: &str, words: &str) -> bool {
    let text = fold(text);
    let has = |wanted: &str| text.split(' ').any(|word| word == wanted);
    fold(words).split(' ').all(has)
}
