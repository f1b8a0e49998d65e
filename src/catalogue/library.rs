//! The rulesets and claims of a catalogue, and the records that they bear on.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::{Catalogue, Filter, Noted, Result, Selection, mechanisms};
use crate::check::{ByGame, Coverage, Described, GameNames, Library, Listed};
use crate::evidence::claim::Claim;
use crate::evidence::game::Game;
use crate::evidence::record::Record;
use crate::evidence::text::fold;
use crate::rules::Header;
use crate::store::{Condition, Kind};

impl Catalogue {
    pub fn library(&self) -> Result<Library> {
        let rulesets = self
            .stored_rulesets()?
            .into_iter()
            .map(|stored| stored.toml);
        Ok(Library::with_own(rulesets, self.stored_claims()?))
    }

    pub fn by_game(&self, library: &Library) -> Result<ByGame> {
        let headers = library.rulesets().iter().map(|listed| &listed.header);
        Ok(ByGame::new(library, &self.described(headers)?))
    }

    /// The games that the rulesets name, and those that these have as aliases.
    fn described<'h>(&self, headers: impl Iterator<Item = &'h Header>) -> Result<Described> {
        let removals = self.store.removals(Kind::Game)?;
        let look_up = |mut names: Vec<&String>| -> Result<Described> {
            names.sort_unstable();
            names.dedup();
            let games = self.store.described_games(&names)?.into_iter();
            let mut games = Described::from_iter(games.map(|game| (game.0.clone(), game)));
            // A ruleset follows its game through a renaming or a merge.
            for name in names
                .into_iter()
                .filter(|name| removals.contains_key(*name))
            {
                if let Some(game) = self.store.resolve::<Game>(name, &removals)? {
                    let now = self.store.described_games(&[&game.name])?.pop();
                    games.extend(now.map(|now| (name.clone(), now)));
                }
            }
            Ok(games)
        };
        let mut games = look_up(headers.map(|header| &header.game).collect())?;
        let aliased = look_up(games.values().flat_map(|(_, aliases)| aliases).collect())?;
        games.extend(aliased);
        Ok(games)
    }

    /// For each ruleset, the records of its game, oldest first.
    pub fn records_of<'h>(
        &self,
        headers: impl IntoIterator<Item = &'h Header>,
    ) -> Result<Vec<Vec<Record>>> {
        let games = self.store.game_labels()?;
        let folded = games.iter().map(|game| {
            let aliases = Vec::from_iter(game.aliases.iter().map(|alias| fold(alias)));
            (game.name.as_str(), fold(&game.name), aliases)
        });
        let folded = Vec::from_iter(folded);
        let headers = Vec::from_iter(headers);
        let described = self.described(headers.iter().copied())?;
        let records = |header| {
            let names = GameNames::among(header, &described);
            let its = folded
                .iter()
                .filter(|(_, name, aliases)| names.include(name, aliases));
            let its = Vec::from_iter(its.map(|(name, ..)| *name));
            let numbers = self.store.select_by_date(&Condition::games(&its))?;
            numbers
                .into_iter()
                .map(|number| Ok(self.store.record(number)?.0))
                .collect()
        };
        headers.into_iter().map(records).collect()
    }

    /// The rulesets that are built from a record which passes the filter. One
    /// that is built from none goes by the records of its game. A mechanism is
    /// asked of the ruleset itself, whatever its basis there.
    pub fn rulesets<'l>(
        &self,
        library: &'l Library,
        filter: &Filter,
    ) -> Result<Noted<Vec<&'l Listed>>> {
        let mut all = Vec::from_iter(library.rulesets().iter().map(|listed| &**listed));
        if !filter.mechanisms.is_empty() {
            let wanted = mechanisms::called(&filter.mechanisms, mechanisms::vocabulary(library)?)?;
            all.retain(|listed| {
                wanted
                    .iter()
                    .any(|one| one.rulesets.contains(&listed.header.id))
            });
        }
        let filter = &Filter {
            mechanisms: Vec::new(),
            ..filter.clone()
        };
        if filter.is_empty() {
            return Ok(Noted {
                found: all,
                notes: Vec::new(),
            });
        }
        let sieve = self.sieve(filter)?;
        let (by_game, mut passing) = (self.by_game(library)?, HashSet::new());
        for game in self.store.game_labels()? {
            let its = by_game.rulesets_of(&game.name, &game.aliases);
            if its.is_empty() {
                continue;
            }
            let records = Condition::games(&[&game.name]).and(sieve.passes.clone());
            for number in self.store.select(&records)? {
                let id = self.store.outline(number)?.id;
                let rest_on_it = its.iter().map(|listed| &listed.header);
                let rest_on_it = rest_on_it
                    .filter(|header| header.records.is_empty() || header.is_built_from(&id));
                passing.extend(rest_on_it.map(|header| &header.id));
            }
        }
        all.retain(|listed| passing.contains(&listed.header.id));
        self.noted(&sieve, all)
    }

    /// The claims that bear on a ruleset, each once, from the records that pass
    /// the filter.
    pub fn evidence(
        &self,
        library: &Library,
        header: &Header,
        filter: &Filter,
    ) -> Result<Noted<Vec<Claim>>> {
        let records = self.records_of([header])?.concat();
        if filter.is_empty() {
            return Ok(Noted {
                found: library.evidence_once(header, &records),
                notes: Vec::new(),
            });
        }
        let ids = Vec::from_iter(records.into_iter().map(|record| record.id));
        let Noted { found, notes } = self.select_ids(&ids, filter)?;
        let records = found
            .numbers
            .iter()
            .map(|&number| Ok(self.store.record(number)?.0));
        let records: Vec<Record> = records.collect::<Result<_>>()?;
        let header = Header {
            records: Vec::new(),
            ..header.clone()
        };
        Ok(Noted {
            found: library.evidence_once(&header, &records),
            notes,
        })
    }

    /// How far each of the selected records that states rules of play is played.
    pub fn coverage(&self, selection: &Selection) -> Result<Vec<Coverage>> {
        let library = self.library()?;
        let by_game = self.by_game(&library)?;
        let games = self.store.game_labels()?;
        let aliases =
            HashMap::<_, _>::from_iter(games.iter().map(|game| (&game.name, &game.aliases[..])));
        let mut records = Vec::new();
        for &number in &selection.numbers {
            let (record, _) = self.store.record(number)?;
            records.extend(library.may_state_rules(&record).then_some(record));
        }
        let covered = records.par_iter().map(|record| {
            let game = record.game.as_ref();
            let aliases = game
                .and_then(|game| aliases.get(game))
                .copied()
                .unwrap_or_default();
            let rulesets = by_game.rulesets_of(game.map_or("", String::as_str), aliases);
            library.coverage(record, &rulesets).transpose()
        });
        Ok(covered.flatten().collect::<std::result::Result<_, _>>()?)
    }
}
