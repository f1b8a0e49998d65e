//! Merging games.

use super::{Authors, Merger};
use crate::catalogue::{Error, Result};
use crate::evidence::field::distinct;
use crate::evidence::game::Game;
use crate::evidence::record::Record;
use crate::evidence::text::quoted;
use crate::store::{Kind, Provenance, Stored};

impl Merger<'_> {
    /// A game that was merged into another only fills that one's gaps, and
    /// one that was removed stays out.
    pub(super) fn take_game(&mut self, offered: &Game, origin: &str) -> Result {
        let (store, provenance) = (self.change.store, Provenance::at(Some(origin)));
        let removal = self.removed[&Kind::Game].get(&offered.name);
        let Some(stored) = self.resolve::<Game>(&offered.name)? else {
            return match removal {
                Some(_) => Ok(()),
                None => self.put(None, offered, provenance),
            };
        };
        let is_itself = match removal.filter(|_| stored.name != offered.name) {
            Some(removal) => store.earlier::<Game>(removal.change, &stored.name)? == Some(None),
            None => true,
        };
        let authors = Authors::of(store, Kind::Game, &stored.name)?;
        let mut merged = stored.clone();
        for difference in stored.differences(offered) {
            let (field, has_value) = (&difference.field, difference.before.is_some());
            if difference.after.is_some()
                && (is_itself || !has_value)
                && field != "name"
                && authors
                    .guardian(field, has_value, self.change.action)
                    .is_none()
            {
                merged.copy(field, offered);
            }
        }
        // No compiler knows every name of a game, so theirs add up: all but
        // those that somebody has taken out.
        let past = authors.before_corrections::<Game>(store)?;
        let is_new = |alias: &&String| !past.iter().any(|old| old.aliases.contains(alias));
        let aliases = stored
            .aliases
            .iter()
            .chain(offered.aliases.iter().filter(is_new));
        merged.aliases = distinct(aliases.cloned());
        let only_adds_names = stored
            .differences(&merged)
            .iter()
            .all(|d| d.field == "aliases");
        let provenance = match only_adds_names && !past.is_empty() {
            true => Provenance::following(Some(origin)),
            false => provenance,
        };
        self.put(Some(&stored), &merged, provenance)
    }

    /// The name under which a record's game is stored, adding the game if need be.
    pub(super) fn game_name(&mut self, name: &str, origin: Option<&str>) -> Result<String> {
        if let Some(stored) = self.games.get(name) {
            return Ok(stored.clone());
        }
        let stored = match self.known_game(name)? {
            Some(stored) => stored,
            None => {
                let game = self.last_version(name)?.unwrap_or_else(|| Game {
                    name: name.to_owned(),
                    ..Game::default()
                });
                self.put(None, &game, Provenance::at(origin))?;
                game.name
            }
        };
        self.games.insert(name.to_owned(), stored.clone());
        Ok(stored)
    }

    /// The stored name for this one, which may be a former name or in another case.
    pub fn known_game(&self, name: &str) -> Result<Option<String>> {
        if let Some(stored) = self.change.store.game_named(name)? {
            return Ok(Some(stored));
        }
        let mut former = self.removed[&Kind::Game].keys();
        let Some(former) = former.find(|former| former.eq_ignore_ascii_case(name)) else {
            return Ok(None);
        };
        Ok(self.resolve::<Game>(former)?.map(|game| game.name))
    }

    /// Refuses a list where one game is meant. Whether it is a doubt or a board
    /// with two faces, only its author knows.
    pub fn check_game(&self, record: &Record) -> Result {
        let Some((game, (first, others))) =
            (record.game.as_ref()).and_then(|game| Some((game, game.split_once(';')?)))
        else {
            return Ok(());
        };
        if first.contains('(') && !first.contains(')') || self.known_game(game)?.is_some() {
            return Ok(());
        }
        Err(Error::Refused(format!(
            "{} names several games, and a record has one: for other possible \
             identifications, write game={} and or_games={}; for an object that bears \
             several games, make a record of each",
            quoted(game),
            first.trim(),
            others.trim()
        )))
    }
}
