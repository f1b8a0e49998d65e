//! Merging games.

use serde_json::Value;

use super::Merger;
use super::authors::Authors;
use crate::catalogue::{Error, Result};
use crate::evidence::field::distinct;
use crate::evidence::game::Game;
use crate::store::Stored;

impl Merger<'_> {
    pub(super) fn take_game(&mut self, offered: &Game, origin: &str) -> Result {
        let Some(stored) = Game::load(self.change.store, &offered.name)? else {
            return self.put(None, offered, Some(origin));
        };
        let authors = Authors::of(&stored, self.change)?;
        let mut fields = stored.fields();
        for (field, value) in offered.fields() {
            if authors
                .guardian(&field, fields.contains_key(&field))
                .is_none()
            {
                fields.insert(field, value);
            }
        }
        let mut merged: Game = serde_json::from_value(Value::Object(fields))
            .map_err(|error| Error::Refused(format!("{origin}: {error}")))?;
        // No compiler knows every name of a game, so theirs add up.
        merged.aliases = distinct(stored.aliases.iter().chain(&offered.aliases).cloned());
        self.put(Some(&stored), &merged, Some(origin))
    }

    /// The name under which a record's game is stored, adding the game if need be.
    pub(super) fn game_name(&mut self, name: &str, origin: Option<&str>) -> Result<String> {
        if let Some(stored) = self.games.get(name) {
            return Ok(stored.clone());
        }
        let stored = match self.change.store.game_named(name)? {
            Some(stored) => stored,
            None => {
                let game = Game {
                    name: name.to_owned(),
                    ..Game::default()
                };
                self.put(None, &game, origin)?;
                game.name
            }
        };
        self.games.insert(name.to_owned(), stored.clone());
        Ok(stored)
    }
}
