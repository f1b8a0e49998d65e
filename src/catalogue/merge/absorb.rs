//! Making one of two records, games or sources, and what follows from a
//! correction to a game or a source.
//!
//! The second thing keeps its values and gains what only the first has. The
//! first goes, and its removal names the second, so its name still leads there.

use std::collections::HashSet;

use super::{Authors, Merger};
use crate::catalogue::Result;
use crate::evidence::contribution::Signature;
use crate::evidence::field::distinct;
use crate::evidence::game::Game;
use crate::evidence::record::Record;
use crate::evidence::source::Source;
use crate::store::{Condition, Kind, Provenance, Removal, Stored};

impl Merger<'_> {
    /// `by` is that of the removal: it says where the merge was decided, and by whom.
    pub fn absorb_record(&mut self, from: &Record, into: &Record, by: Provenance) -> Result {
        let mut merged = filled(into, from);
        for (own, other) in [
            (&mut merged.areas, &from.areas),
            (&mut merged.or_games, &from.or_games),
            (&mut merged.uncertainty, &from.uncertainty),
            (&mut merged.ages, &from.ages),
            (&mut merged.social_status, &from.social_status),
            (&mut merged.genders, &from.genders),
            (&mut merged.spaces, &from.spaces),
            (&mut merged.features, &from.features),
        ] {
            add_members(own, other);
        }
        merged.sources.extend_from_slice(&from.sources);
        merged.attachments.extend_from_slice(&from.attachments);
        drop_repeats(&mut merged);
        self.put_gains(into, &merged, &by)?;
        self.move_claims(&from.id, &into.id, &by)?;
        self.retire(&from.id, Some(from), Some(&into.id), by)
    }

    /// The old name becomes an alias, by which rulesets and search find the game.
    pub fn absorb_game(&mut self, from: &Game, into: &Game, by: Provenance) -> Result {
        let mut merged = filled(into, from);
        add_members(&mut merged.aliases, std::slice::from_ref(&from.name));
        for (own, other) in [
            (&mut merged.aliases, &from.aliases),
            (&mut merged.categories, &from.categories),
            (&mut merged.periods, &from.periods),
            (&mut merged.regions, &from.regions),
            (&mut merged.sources, &from.sources),
        ] {
            add_members(own, other);
        }
        merged.aliases.retain(|alias| *alias != into.name);
        for ruleset in &from.described_rulesets {
            if !merged.described_rulesets.contains(ruleset) {
                merged.described_rulesets.push(ruleset.clone());
            }
        }
        self.put_gains(into, &merged, &by)?;
        self.retire_game(from, &into.name, by)
    }

    /// The corrections of the old game stay corrections of the new.
    /// `with` is for those made with the renaming.
    pub fn rename_game(
        &mut self,
        old: &Game,
        mut new: Game,
        with: Signature,
        by: Provenance,
    ) -> Result {
        add_members(&mut new.aliases, std::slice::from_ref(&old.name));
        new.aliases.retain(|alias| *alias != new.name);
        let authors = Authors::of(self.change.store, Kind::Game, &old.name)?;
        let mut inherited = authors.signatures(old);
        inherited.extend(Some(with).filter(|with| !with.fields.is_empty()));
        authors.complete::<Game>(&mut inherited, self.change.store)?;
        let provenance = Provenance {
            signatures: Some(inherited),
            ..Provenance::at(by.origin.as_deref())
        };
        self.put(None, &new, provenance)?;
        self.retire_game(old, &new.name, by)
    }

    fn retire_game(&mut self, game: &Game, successor: &str, by: Provenance) -> Result {
        let possibly = self.change.store.select_possibly(&[&game.name])?;
        let its_records = Condition::games(&[&game.name]).or(Condition::numbers(&possibly));
        self.follow(&its_records, &by, |record| {
            let names = record.game.iter_mut().chain(&mut record.or_games);
            names
                .filter(|name| **name == game.name)
                .for_each(|name| successor.clone_into(name));
        })?;
        self.games.clear();
        self.retire(&game.name, Some(game), Some(successor), by)
    }

    /// A link that only the first source had stays with its citations.
    pub fn absorb_source(&mut self, from: &Source, into: &Source, by: Provenance) -> Result {
        let merged = match into.work {
            Some(_) => filled(into, from),
            None => Source {
                url: into.url.clone().or(from.url.clone()),
                ..into.clone()
            },
        };
        self.put_gains(into, &merged, &by)?;
        self.follow(&Condition::citing(&[from.name()]), &by, |record| {
            for citation in record
                .sources
                .iter_mut()
                .filter(|c| c.source.key == from.key)
            {
                citation.source.key.clone_from(&into.key);
                citation.own_url |=
                    citation.source.url.is_some() && citation.source.url != merged.url;
            }
        })?;
        self.forget_source(from);
        self.retire(from.name(), Some(from), Some(into.name()), by)
    }

    /// The citations that gave the source's old link take the new one.
    pub fn correct_source(&mut self, old: &Source, new: &Source, by: Provenance) -> Result {
        if old.url.is_some() && old.url != new.url {
            self.follow(&Condition::citing(&[old.name()]), &by, |record| {
                for citation in &mut record.sources {
                    if citation.source.key == old.key && citation.source.url == old.url {
                        citation.source.url.clone_from(&new.url);
                        citation.own_url &= new.url.is_some();
                    }
                }
            })?;
        }
        self.forget_source(old);
        self.put(Some(old), new, by)
    }

    /// Removes a thing for good: no import brings it back.
    pub fn retire<T: Stored>(
        &mut self,
        name: &str,
        thing: Option<&T>,
        successor: Option<&str>,
        by: Provenance,
    ) -> Result {
        let successor = successor.map(str::to_owned);
        let removal = Removal {
            change: self.change.number,
            successor: successor.clone(),
        };
        self.removed
            .entry(T::KIND)
            .or_default()
            .insert(name.to_owned(), removal);
        self.see(T::KIND, name);
        Ok(self
            .change
            .remove(name, thing, Provenance { successor, ..by })?)
    }

    /// What the second thing gains is signed by whoever merged them.
    fn put_gains<T: Stored>(&mut self, old: &T, new: &T, by: &Provenance) -> Result {
        let fields = Vec::from_iter(old.differences(new).into_iter().map(|d| d.field));
        let mut provenance = by.clone();
        for signature in provenance.signatures.iter_mut().flatten() {
            signature.fields.clone_from(&fields);
        }
        provenance.formerly = None;
        match fields.is_empty() {
            true => Ok(()),
            false => self.put(Some(old), new, provenance),
        }
    }

    fn follow(
        &mut self,
        records: &Condition,
        by: &Provenance,
        alter: impl Fn(&mut Record),
    ) -> Result {
        for number in self.change.store.select_by_date(records)? {
            let (old, _) = self.change.store.record(number)?;
            let mut new = old.clone();
            alter(&mut new);
            drop_repeats(&mut new);
            self.put(
                Some(&old),
                &new,
                Provenance::following(by.origin.as_deref()),
            )?;
        }
        Ok(())
    }
}

/// `own`, with the values that only `other` has.
fn filled<T: Stored>(own: &T, other: &T) -> T {
    let mut filled = own.clone();
    for difference in own.differences(other) {
        if difference.before.is_none() && !matches!(&*difference.field, "uid" | "from_bibliography")
        {
            filled.copy(&difference.field, other);
        }
    }
    filled
}

fn add_members(own: &mut Vec<String>, others: &[String]) {
    *own = distinct(own.iter().chain(others).cloned());
}

/// Leaves each game, citation and picture of a record once.
pub(super) fn drop_repeats(record: &mut Record) {
    if !record.or_games.is_empty() {
        record.or_games = distinct(record.or_games.drain(..));
        record
            .or_games
            .retain(|game| Some(game) != record.game.as_ref());
    }
    if record.sources.len() > 1 {
        let mut seen = HashSet::new();
        record.sources.retain(|cited| {
            let link = cited.source.url.clone().filter(|_| cited.own_url);
            seen.insert((cited.source.key.clone(), cited.pages.clone(), link))
        });
    }
    if record.attachments.len() > 1 {
        let mut seen = HashSet::new();
        record
            .attachments
            .retain(|picture| seen.insert(picture.sha256.clone()));
    }
}
