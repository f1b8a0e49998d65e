//! Gathering what was done by hand in this catalogue, to send to a colleague.

use std::collections::{BTreeSet, HashMap};

use super::merge::Authors;
use super::{Catalogue, Result, Selection};
use crate::check::Library;
use crate::evidence::contribution::{Contribution, FORMAT, Signature, Signed};
use crate::evidence::date::NamedPeriod;
use crate::evidence::game::Game;
use crate::evidence::place::Area;
use crate::evidence::record::{DLP_PREFIX, Record};
use crate::evidence::source::Source;
use crate::store::{Kind, RecordClaims, Stored, StoredRuleset};

pub struct Mine {
    pub contribution: Contribution,
    /// The records that were added or corrected, and are still here.
    pub selection: Selection,
    /// Those whose changes were left out, since one author was asked for.
    pub other_authors: BTreeSet<String>,
}

struct Gatherer<'a> {
    catalogue: &'a Catalogue,
    author: Option<&'a str>,
    other_authors: BTreeSet<String>,
}

impl Catalogue {
    /// The work in force that was done here: never what was bundled, or came
    /// from a file of records or from a colleague. With an author, theirs only.
    pub fn mine(&self, author: Option<&str>) -> Result<Mine> {
        let mut gatherer = Gatherer {
            catalogue: self,
            author,
            other_authors: BTreeSet::new(),
        };
        let mut work = Contribution {
            format: FORMAT,
            records: gatherer.corrected()?,
            games: gatherer.corrected()?,
            sources: gatherer.corrected()?,
            areas: gatherer
                .gather::<Area>(self.stored_areas()?.into_iter().map(|area| area.name))?,
            periods: gatherer.gather::<NamedPeriod>(
                self.stored_periods()?.into_iter().map(|period| period.name),
            )?,
            ..Contribution::default()
        };
        let present = work.records.iter().filter(|record| !record.removed);
        let ids = Vec::from_iter(present.map(|record| record.value.id.clone()));
        for record in work
            .records
            .iter_mut()
            .filter(|r| r.removed && r.into.is_none())
        {
            withhold(&mut record.value);
        }
        for source in &mut work.sources {
            let authors = Authors::of(&self.store, Kind::Source, source.value.name())?;
            source.was = authors.before_corrections::<Source>(&self.store)?.pop();
        }
        gatherer.add_claims_and_rulesets(&mut work)?;
        self.add_what_it_rests_on(&mut work)?;
        Ok(Mine {
            contribution: work,
            selection: self.select_ids(&ids, &Default::default())?.found,
            other_authors: gatherer.other_authors,
        })
    }

    /// Unsigned: the records that claims and rulesets name, whose ids may be
    /// others elsewhere, and the games of the records.
    fn add_what_it_rests_on(&self, work: &mut Contribution) -> Result {
        let claimants = work.claims.iter().map(|claim| claim.value.record.as_str());
        let quoted = work
            .rulesets
            .iter()
            .flat_map(|toml| toml.value.split(['"', '\'', '#']));
        let mut ids = BTreeSet::from_iter(
            claimants
                .chain(quoted)
                .filter(|id| !id.starts_with(DLP_PREFIX)),
        );
        work.records
            .iter()
            .for_each(|record| _ = ids.remove(&*record.value.id));
        let mut records = Vec::new();
        for id in ids {
            records.extend(
                Record::load(&self.store, id)?.map(|record| Signed::new(record, Vec::new())),
            );
        }
        work.records.extend(records);
        let present = work.records.iter().filter(|record| !record.removed);
        let mut names = BTreeSet::from_iter(present.flat_map(|record| record.value.games()));
        work.games
            .iter()
            .for_each(|game| _ = names.remove(&game.value.name));
        for name in names {
            work.games
                .extend(Game::load(&self.store, name)?.map(|game| Signed::new(game, Vec::new())));
        }
        Ok(())
    }
}

/// A removed record that has a uid is known by that, and need not be shown.
fn withhold(record: &mut Record) {
    if record.uid.is_some() {
        *record = Record {
            id: record.id.clone(),
            uid: record.uid.clone(),
            ..Record::default()
        };
    }
}

impl Gatherer<'_> {
    fn corrected<T: Stored>(&mut self) -> Result<Vec<Signed<T>>> {
        self.gather(self.catalogue.store.corrected(T::KIND)?)
    }

    fn gather<T: Stored>(
        &mut self,
        names: impl IntoIterator<Item = String>,
    ) -> Result<Vec<Signed<T>>> {
        let store = &self.catalogue.store;
        let (removals, mut all) = (store.removals(T::KIND)?, Vec::new());
        for name in names {
            let authors = Authors::of(store, T::KIND, &name)?;
            let mut signed = match (T::load(store, &name)?, authors.removal()) {
                (Some(thing), _) => {
                    let signatures = authors.signatures(&thing);
                    Signed::new(thing, signatures)
                }
                (None, Some(say)) if let Some(Some(last)) = store.earlier(say.change, &name)? => {
                    Signed {
                        removed: true,
                        into: store.resolve(&name, &removals)?,
                        ..Signed::new(last, vec![say.signature])
                    }
                }
                (None, _) => continue,
            };
            signed
                .signatures
                .retain(|signature| self.is_mine(signature));
            authors.complete::<T>(&mut signed.signatures, store)?;
            all.extend(Some(signed).filter(|signed| !signed.signatures.is_empty()));
        }
        Ok(all)
    }

    /// The changes of format 1 have no author, and count as anyone's.
    fn is_mine(&mut self, signature: &Signature) -> bool {
        match (self.author, &signature.author) {
            _ if signature.received => false,
            (Some(wanted), Some(author)) if wanted != author => {
                self.other_authors.insert(author.clone());
                false
            }
            _ => true,
        }
    }

    /// A package brings copies of bundled ones, which are nobody's here.
    fn add_claims_and_rulesets(&mut self, work: &mut Contribution) -> Result {
        let (catalogue, bundled) = (self.catalogue, Library::bundled());
        let records = BTreeSet::from_iter(
            catalogue
                .stored_claims()?
                .into_iter()
                .map(|claim| claim.record),
        );
        for set in self.gather::<RecordClaims>(records)? {
            let theirs = bundled.written_claims(&set.value.record);
            let signed = set.signatures.into_iter();
            let signed = signed.filter_map(|one| Some((one.fields.first()?.clone(), one)));
            let mut signatures = HashMap::<_, _>::from_iter(signed);
            for claim in set
                .value
                .claims
                .into_iter()
                .filter(|claim| !theirs.contains(claim))
            {
                let signature = signatures.remove(&claim.id);
                work.claims
                    .extend(signature.map(|signature| Signed::new(claim, vec![signature])));
            }
        }
        let ids = catalogue
            .stored_rulesets()?
            .into_iter()
            .map(|ruleset| ruleset.id);
        for Signed {
            value, signatures, ..
        } in self.gather::<StoredRuleset>(ids)?
        {
            let theirs = bundled
                .find(&value.id)
                .and_then(|theirs| theirs.ruleset().ok());
            if theirs.is_none_or(|theirs| theirs.text != value.toml) {
                work.rulesets.push(Signed::new(value.toml, signatures));
            }
        }
        Ok(())
    }
}
