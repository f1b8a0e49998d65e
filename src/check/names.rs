//! Which of the catalogue's games a ruleset belongs to.
//!
//! An alias links, unless it is also the name of a game that is described in
//! its own right: a race game may be nicknamed after a kind of chess, and a
//! medieval game after the modern one.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Library, Listed};
use crate::evidence::field::distinct;
use crate::evidence::game::Game;
use crate::evidence::text::fold;
use crate::rules::{Header, Standing};

/// The games of which a catalogue knows more than that some record names them,
/// by their names or former names: each one's present name, and its aliases.
pub type Described = HashMap<String, (String, Vec<String>)>;

pub struct GameNames {
    /// Folded, the ruleset's own name for its game first.
    names: Vec<String>,
    /// That name is described in the catalogue, and so is no mere alias.
    described: bool,
}

impl GameNames {
    /// Those that the ruleset gives, with the aliases that a catalogue has for the game.
    pub fn among(header: &Header, games: &Described) -> GameNames {
        let own = [&header.game].into_iter().chain(&header.aliases);
        let game = games.get(&header.game);
        let catalogued = game.into_iter().flat_map(|(name, aliases)| {
            let aliases = aliases.iter().filter(|alias| !games.contains_key(*alias));
            aliases.chain([name])
        });
        GameNames {
            names: own.chain(catalogued).map(|name| fold(name)).collect(),
            described: game.is_some(),
        }
    }

    /// Both `game` and its `aliases` are folded.
    pub fn include(&self, game: &str, aliases: &[String]) -> bool {
        self.names.iter().any(|name| name == game)
            || (!self.described && aliases.contains(&self.names[0]))
    }
}

/// A library's rulesets, each with the games that it plays. It is apart from
/// the library because it asks the catalogue for every ruleset's game.
pub struct ByGame(Vec<(Arc<Listed>, GameNames)>);

impl ByGame {
    pub fn new(library: &Library, games: &Described) -> ByGame {
        let named =
            |listed: &Arc<Listed>| (listed.clone(), GameNames::among(&listed.header, games));
        ByGame(library.rulesets().iter().map(named).collect())
    }

    /// The rulesets of a game, given its name and its aliases in the catalogue.
    pub fn rulesets_of(&self, game: &str, aliases: &[String]) -> Vec<&Listed> {
        let game = fold(game);
        let aliases = Vec::from_iter(aliases.iter().map(|alias| fold(alias)));
        (self.0.iter())
            .filter_map(|(listed, names)| names.include(&game, &aliases).then_some(&**listed))
            .collect()
    }

    /// A game's own categories, and the kinds of game that its rulesets are.
    pub fn categories_of(&self, game: &Game) -> Vec<String> {
        let rulesets = self.rulesets_of(&game.name, &game.aliases).into_iter();
        // Rules that were made up for a board do not say what was played on it.
        let known = rulesets.filter(|listed| listed.header.standing != Standing::Conjecture);
        let kinds = known.flat_map(Listed::kinds).map(str::to_owned);
        distinct(game.categories.iter().cloned().chain(kinds))
    }
}
