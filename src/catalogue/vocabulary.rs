//! The games, types and areas that a catalogue knows, to catch a new name that
//! is a slip for one of them.

use std::collections::HashSet;

use super::error::suggest;
use super::names::nearest;
use super::{Catalogue, Result};
use crate::evidence::field::distinct;
use crate::evidence::record::Record;
use crate::evidence::source::identity;
use crate::evidence::text::quoted;
use crate::store::Kind;

/// Each new name is held against every known one, so an import looks at no more.
const MOST_NEW_NAMES: usize = 300;

pub struct Vocabulary {
    games: Names,
    types: Names,
    areas: Names,
}

struct Names {
    noun: &'static str,
    /// Each way of writing a name, reduced to its letters, with the name.
    known: Vec<(String, String)>,
    /// In lower case: the known names, and the new ones that have been looked at.
    met: HashSet<String>,
    new: usize,
}

impl Names {
    fn new(noun: &'static str, names: Vec<String>, aliases: Vec<(String, String)>) -> Names {
        let own = names.iter().map(|name| (name.clone(), name.clone()));
        let known = own
            .chain(aliases)
            .map(|(written, name)| (identity(&written), name));
        Names {
            noun,
            known: known.collect(),
            met: names.iter().map(|name| name.to_lowercase()).collect(),
            new: 0,
        }
    }

    fn is_new(&mut self, name: &str) -> bool {
        let is_new = self.new < MOST_NEW_NAMES && self.met.insert(name.to_lowercase());
        self.new += usize::from(is_new);
        is_new
    }

    /// The names that are a letter or two from this one. Numbers are never slips.
    fn close_to(&self, name: &str) -> Vec<String> {
        let name = identity(name);
        let allowed = [5, 8]
            .iter()
            .filter(|&&length| name.len() >= length)
            .count();
        let digits = |text: &str| String::from_iter(text.chars().filter(char::is_ascii_digit));
        let is_close = |known: &str| {
            known.len().abs_diff(name.len()) <= allowed
                && strsim::osa_distance(known, &name) <= allowed
                && digits(known) == digits(&name)
        };
        let close = self.known.iter().filter(|(written, _)| is_close(written));
        distinct(close.take(3).map(|(_, name)| name.clone()))
    }

    /// Also those that it is only somewhat like.
    fn like(&self, name: &str) -> Vec<String> {
        match self.close_to(name) {
            none if none.is_empty() => nearest(name, self.known.iter().map(|(_, name)| &**name)),
            close => close,
        }
    }

    fn tell(&self, name: &str, near: &[String]) -> String {
        format!("the {} {} is new{}", self.noun, quoted(name), suggest(near))
    }
}

impl Vocabulary {
    pub fn of(catalogue: &Catalogue) -> Result<Vocabulary> {
        let store = &catalogue.store;
        let games = store.game_labels()?;
        let aliases = games.iter().flat_map(|game| {
            let others = game.native_name.iter().chain(&game.aliases);
            others.map(|alias| (alias.clone(), game.name.clone()))
        });
        let aliases = aliases.collect();
        let gazetteer = catalogue.gazetteer()?;
        let areas = gazetteer.names().into_iter().map(str::to_owned);
        let areas = areas.chain(store.places()?.into_iter().flat_map(|place| place.areas));
        let mut vocabulary = Vocabulary {
            games: Names::new(
                "game",
                games.into_iter().map(|game| game.name).collect(),
                aliases,
            ),
            types: Names::new("type", store.record_types()?, Vec::new()),
            areas: Names::new("area", distinct(areas), Vec::new()),
        };
        let former = store.removals(Kind::Game)?.into_keys();
        vocabulary
            .games
            .met
            .extend(former.map(|name| name.to_lowercase()));
        Ok(vocabulary)
    }

    fn new_names<'r>(&mut self, record: &'r Record) -> Vec<(&Names, &'r String)> {
        let games = Vec::from_iter(record.games().filter(|name| self.games.is_new(name)));
        let types = record
            .evidence_type
            .as_ref()
            .filter(|name| self.types.is_new(name));
        let areas = Vec::from_iter(record.areas.iter().filter(|name| self.areas.is_new(name)));
        (games.into_iter().map(|name| (&self.games, name)))
            .chain(types.map(|name| (&self.types, name)))
            .chain(areas.into_iter().map(|name| (&self.areas, name)))
            .collect()
    }

    /// For an import, where new names are the rule: the likely slips, each told once.
    pub fn slips(&mut self, record: &Record) -> Vec<String> {
        let slip = |(names, name): (&Names, &String)| {
            let close = names.close_to(name);
            (!close.is_empty()).then(|| names.tell(name, &close))
        };
        self.new_names(record)
            .into_iter()
            .filter_map(slip)
            .collect()
    }

    /// For a record typed by hand: every new name, each told once.
    pub fn novelties(&mut self, record: &Record) -> Vec<String> {
        let novelty = |(names, name): (&Names, &String)| names.tell(name, &names.like(name));
        self.new_names(record).into_iter().map(novelty).collect()
    }
}
