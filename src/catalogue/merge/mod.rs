//! Taking things in. What is offered adds to what is stored and may replace
//! it, but never blanks it, and never overrides a user's correction.

mod authors;
mod files;
mod games;
mod records;
mod report;
mod sources;

use std::collections::{HashMap, HashSet};

use super::Result;
use crate::check::Library;
use crate::evidence::claim::Claim;
use crate::evidence::field::Field;
use crate::evidence::source::Source;
use crate::import::Item;
use crate::rules::Ruleset;
use crate::store::{Change, Kind, RecordClaims, Stored, StoredRuleset};

pub use files::Import;
pub use records::copy_field;
pub use report::{Correction, Report, Tally};

/// The merging done by one change.
pub struct Merger<'a> {
    change: &'a Change<'a>,
    /// The ids that the user has removed, each with the change that did so.
    removed: HashMap<String, i64>,
    /// The fields of which the file at hand gives only some of the members.
    partial: Vec<Field>,
    /// For each record in which the file at hand breaks off, the field.
    cut_off: HashMap<String, Field>,
    /// For each name offered, the name stored.
    games: HashMap<String, String>,
    /// For each wording offered, the source as it was offered and its key.
    sources: HashMap<String, (Source, String)>,
    seen: HashMap<Kind, HashSet<String>>,
    report: Report,
}

impl<'a> Merger<'a> {
    pub fn new(change: &'a Change<'a>) -> Result<Merger<'a>> {
        Ok(Merger {
            change,
            removed: change.store.removed_ids()?.into_iter().collect(),
            partial: Vec::new(),
            cut_off: HashMap::new(),
            games: HashMap::new(),
            sources: HashMap::new(),
            seen: HashMap::new(),
            report: Report::default(),
        })
    }

    pub fn take(&mut self, item: Item, origin: &str) -> Result {
        match item {
            Item::Record(record) => self.take_record(*record, origin),
            Item::Game(game) => self.take_game(&game, origin),
            Item::Source(source) => self.take_source(&source, Some(origin)).map(drop),
            Item::Claim(claim) => self.take_claim(*claim, origin),
            Item::Area(area) => self.replace(&area, origin),
            Item::Ruleset(toml) => self.take_ruleset(&toml, origin),
        }
    }

    fn take_ruleset(&mut self, toml: &str, origin: &str) -> Result {
        let Ruleset { header, text, .. } = Library::admit(origin, toml)?;
        if Library::bundled()
            .find(&header.id)
            .is_some_and(|bundled| bundled.ruleset().is_ok_and(|bundled| bundled.text != text))
        {
            self.report.displaced.push(header.id.clone());
        }
        let ruleset = StoredRuleset {
            id: header.id,
            game: header.game,
            toml: text,
        };
        self.replace(&ruleset, origin)
    }

    fn take_claim(&mut self, claim: Claim, origin: &str) -> Result {
        let record = claim.record.clone();
        let stored = RecordClaims::load(self.change.store, &record)?;
        let mut claims = stored.unwrap_or_default().claims;
        match claims.iter_mut().find(|stored| stored.id == claim.id) {
            Some(stored) => *stored = claim,
            None => claims.push(claim),
        }
        self.replace(&RecordClaims { record, claims }, origin)
    }

    fn replace<T: Stored>(&mut self, new: &T, origin: &str) -> Result {
        let old = T::load(self.change.store, new.name())?;
        self.put(old.as_ref(), new, Some(origin))
    }

    fn put<T: Stored>(&mut self, old: Option<&T>, new: &T, origin: Option<&str>) -> Result {
        self.seen
            .entry(T::KIND)
            .or_default()
            .insert(new.name().to_owned());
        Ok(self.change.put(old, new, origin)?)
    }
}
