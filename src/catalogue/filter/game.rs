//! The filters of games: `--game`, `--category` and `--playable`.

use super::{Builder, chosen, named};
use crate::catalogue::Result;
use crate::catalogue::names::{also_called, games_called};
use crate::evidence::game::Game;
use crate::store::{Condition, Stored};

impl Builder<'_> {
    /// By name, category and playability together. With it, the records that
    /// pass only by their `or_games`, if any do.
    pub(super) fn games(&mut self) -> Result<Option<(Condition, Option<Condition>)>> {
        let filter = self.filter;
        if filter.games.is_empty() && filter.categories.is_empty() && !filter.playable {
            return Ok(None);
        }
        let mut games = Vec::new();
        for name in &filter.games {
            let called = games_called(name, &self.games);
            match self
                .catalogue
                .current::<Game>(name)?
                .filter(|game| game.name != *name)
            {
                // A game that was renamed leaves its variants under the old name.
                Some(successor) => {
                    games.extend(games_called(&successor.name, &self.games)?);
                    games.extend(called.unwrap_or_default());
                }
                None => games.extend(called?),
            }
        }
        for name in &filter.games {
            self.misses.extend(also_called(name, &self.games, &games));
        }
        if filter.games.is_empty() {
            games.extend(&self.games);
        }
        if !filter.categories.is_empty() {
            let mut known =
                Vec::from_iter(self.games.iter().flat_map(|game| &game.categories).cloned());
            known.sort();
            known.dedup();
            let wanted = chosen("category", &filter.categories, &known, &mut self.misses);
            games.retain(|game| game.categories.iter().any(|c| wanted.contains(&c.as_str())));
        }
        if filter.playable {
            let by_game = self.catalogue.by_game(&self.catalogue.library()?)?;
            games.retain(|game| !by_game.rulesets_of(&game.name, &game.aliases).is_empty());
        }
        let possibly = match filter.games.is_empty() {
            true => Vec::new(),
            false => self
                .catalogue
                .store
                .select_possibly(&Vec::from_iter(games.iter().map(|game| game.name())))?,
        };
        let certainly = named(games);
        if possibly.is_empty() {
            return Ok(Some((certainly, None)));
        }
        let only_possibly = certainly.clone().not();
        Ok(Some((
            certainly.or(Condition::numbers(&possibly)),
            Some(only_possibly),
        )))
    }
}
