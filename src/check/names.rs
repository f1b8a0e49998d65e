//! Which of the catalogue's games a ruleset belongs to.
//!
//! An alias links, unless it is also the name of a game that is described in
//! its own right: a race game may be nicknamed after a kind of chess, and a
//! medieval game after the modern one.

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

    /// With the aliases that a catalogue has for the game. `find` gives its
    /// game of a name.
    pub fn among<E>(
        header: &Header,
        find: impl Fn(&str) -> Result<Option<Game>, E>,
    ) -> Result<GameNames, E> {
        let described = |name: &str| Ok(find(name)?.filter(is_described));
        let mut names = GameNames::of(header);
        if let Some(game) = described(&header.game)? {
            names.described = true;
            names.names.push(fold(&game.name));
            for alias in game.aliases {
                if described(&alias)?.is_none() {
                    names.names.push(fold(&alias));
                }
            }
        }
        Ok(names)
    }

    /// Both `game` and its `aliases` are folded.
    pub fn include(&self, game: &str, aliases: &[String]) -> bool {
        self.names.iter().any(|name| name == game)
            || (!self.described && aliases.contains(&self.names[0]))
    }
}

/// More is known of it than that some record names it.
fn is_described(game: &Game) -> bool {
    !(game.aliases.is_empty() && game.categories.is_empty() && game.regions.is_empty())
}
