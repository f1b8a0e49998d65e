//! The games and sources of the catalogue, with how many records each has.

use std::cmp::Reverse;

use super::names::games_called;
use super::{Catalogue, Filter, Noted, Result};
use crate::check::{Check, Library, LinkKind};
use crate::evidence::game::Game;
use crate::evidence::source::Source;
use crate::rules::Header;
use crate::store::{Condition, Stored};

pub struct GameCount {
    /// Unless it was asked for by name, with its labels only.
    pub game: Game,
    pub records: usize,
    /// How many of them have a claim that was tested against a ruleset.
    pub checked: usize,
    /// How many of those describe a reconstruction, which was held to their word.
    pub described: usize,
    pub rulesets: Vec<Header>,
}

impl GameCount {
    /// A record links to all the rulesets of its game.
    pub fn linked(&self) -> usize {
        if self.rulesets.is_empty() {
            0
        } else {
            self.records
        }
    }
}

#[derive(serde::Serialize)]
pub struct SourceCount {
    #[serde(flatten)]
    pub source: Source,
    pub records: usize,
    /// The links that its citations give. `None` stands for those that give none.
    #[serde(skip)]
    pub links: Vec<Option<String>>,
}

impl Catalogue {
    /// The best attested first. Without a filter, also those that have no record.
    /// A name or alias picks one game and its variants, which then come in full.
    pub fn games(&self, name: Option<&str>, filter: &Filter) -> Result<Noted<Vec<GameCount>>> {
        let mut games = self.store.game_labels()?;
        if let Some(name) = name {
            games = self.in_full(games_called(name, &games)?)?;
        }
        let (sieve, library) = (self.sieve(filter)?, self.library()?);
        let by_game = self.by_game(&library)?;
        let counts = self.store.count_by_game(&sieve.passes)?;
        let mut counted = Vec::new();
        for game in games {
            let records = counts.get(&game.name).copied().unwrap_or(0);
            if records == 0 && !filter.is_empty() {
                continue;
            }
            let rulesets = by_game.rulesets_of(&game.name, &game.aliases);
            let rulesets = Vec::from_iter(rulesets.iter().map(|r| r.header.clone()));
            let its_records = Condition::games(&[&game.name]).and(sieve.passes.clone());
            let (checked, described) = self.count_checked(&its_records, &rulesets, &library)?;
            counted.push(GameCount {
                checked,
                described,
                game,
                records,
                rulesets,
            });
        }
        counted.sort_by_key(|game| Reverse(game.records));
        self.noted(&sieve, counted)
    }

    fn count_checked(
        &self,
        records: &Condition,
        rulesets: &[Header],
        library: &Library,
    ) -> Result<(usize, usize)> {
        if rulesets.is_empty() {
            return Ok((0, 0));
        }
        let ids = Vec::from_iter(rulesets.iter().map(|header| header.id.clone()));
        let (mut checked, mut described) = (0, 0);
        for number in self.store.select(records)? {
            let links = library.links(&self.store.record(number)?.0, &ids)?;
            checked += usize::from(
                links
                    .iter()
                    .flat_map(|link| &link.checks)
                    .any(Check::is_tested),
            );
            described += usize::from(
                links
                    .iter()
                    .any(|link| link.kind == LinkKind::DescribesRules),
            );
        }
        Ok((checked, described))
    }

    /// Every game in full, by name.
    pub fn all_games(&self) -> Result<Vec<Game>> {
        self.in_full(&self.store.game_labels()?)
    }

    fn in_full<'a>(&self, games: impl IntoIterator<Item = &'a Game>) -> Result<Vec<Game>> {
        let load = |game: &Game| Game::load(&self.store, &game.name).transpose();
        Ok(games
            .into_iter()
            .filter_map(load)
            .collect::<std::result::Result<_, _>>()?)
    }

    /// By key. Without a filter, also those that no record cites.
    pub fn sources(&self, filter: &Filter) -> Result<Noted<Vec<SourceCount>>> {
        let sieve = self.sieve(filter)?;
        let counts = self.store.count_by_source(&sieve.passes)?;
        let mut links = self.store.links_by_source(&sieve.passes)?;
        let counted = self.store.sources()?.into_iter().map(|source| SourceCount {
            records: counts.get(source.name()).copied().unwrap_or(0),
            links: links.remove(source.name()).unwrap_or_default(),
            source,
        });
        let sources = counted.filter(|source| source.records > 0 || filter.is_empty());
        self.noted(&sieve, sources.collect())
    }
}
