//! Which of the catalogue's games a ruleset belongs to.
//!
//! An alias links, unless it is also the name of a game that is described in
//! its own right: a race game may be nicknamed after a kind of chess, and a
//! medieval game after the modern one.

use crate::catalogue::{Catalogue, Result};
use crate::evidence::game::Game;
use crate::evidence::text::fold;
use crate::rules::Header;

pub struct GameNames {
    /// Folded, the ruleset's own name for its game first.
    names: Vec<String>,
    /// That name is described in the catalogue, and so is no mere alias.
    described: bool,
}

impl GameNames {
    /// As far as the ruleset itself gives them.
    pub fn of(header: &Header) -> GameNames {
        let names = [&header.game].into_iter().chain(&header.aliases);
        GameNames {
            names: names.map(|name| fold(name)).collect(),
            described: false,
        }
    }

    /// With the aliases that the catalogue has for the game.
    pub fn in_catalogue(header: &Header, catalogue: &Catalogue) -> Result<GameNames> {
        let mut names = GameNames::of(header);
        if let Some(game) = described(catalogue, &header.game)? {
            names.described = true;
            for alias in game.aliases {
                if described(catalogue, &alias)?.is_none() {
                    names.names.push(fold(&alias));
                }
            }
        }
        Ok(names)
    }

    /// `game` is folded, and `aliases` are not.
    pub fn include(&self, game: &str, aliases: &[String]) -> bool {
        self.names.iter().any(|name| name == game)
            || (!self.described && aliases.iter().any(|alias| fold(alias) == self.names[0]))
    }
}

/// A game of which more is known than that some record names it.
fn described(catalogue: &Catalogue, name: &str) -> Result<Option<Game>> {
    let game = catalogue.store.labels_of_game(name)?;
    Ok(game.filter(|game| {
        !(game.aliases.is_empty() && game.categories.is_empty() && game.regions.is_empty())
    }))
}
