//! Taking things in. What is offered adds to what is stored and may replace
//! it, but never blanks it, and never overrides anybody's correction.

mod absorb;
mod authors;
mod claims;
mod files;
mod games;
mod identity;
mod likeness;
mod numbered;
mod periods;
mod received;
mod records;
mod report;
mod sources;
mod suspects;
mod values;

use std::collections::HashMap;

use rustc_hash::FxHashMap;

use super::Result;
use super::vocabulary::Vocabulary;
use crate::check::Library;
use crate::evidence::claim::Claim;
use crate::evidence::field::Field;
use crate::evidence::record::Record;
use crate::import::{Item, Locus};
use crate::rules::Ruleset;
use crate::store::{Change, Kind, Provenance, Removals, Stored, StoredRuleset};

pub use authors::Authors;
pub use files::Import;
pub use identity::unused_id;
pub use report::{Conflict, Correction, Report, Tally};
pub use values::keep_citations;

/// The merging done by one change.
pub struct Merger<'a> {
    change: &'a Change<'a>,
    /// Put before the ids that the files give.
    id_prefix: Option<&'a str>,
    /// Whether the files prevail where they and the catalogue are at odds.
    overwrite: bool,
    /// What an import's names are held against.
    vocabulary: Option<Vocabulary>,
    file: FileState,
    removed: FxHashMap<Kind, Removals>,
    /// For each id that the files give and that is another here, the id here.
    renamed: HashMap<String, String>,
    /// For each name offered, the name stored.
    games: FxHashMap<String, String>,
    sources: sources::Known,
    /// The things that the files held, each with the number of the last to hold it.
    seen: FxHashMap<Kind, FxHashMap<String, usize>>,
    report: Report,
}

/// What holds for the file at hand only.
#[derive(Default)]
struct FileState {
    number: usize,
    /// As the user named it, and in full. Standard input has neither.
    path: Option<(String, String)>,
    /// The fields of which it gives only some of the members.
    partial: Vec<Field>,
    /// For each record in which it breaks off, the field.
    cut_off: HashMap<String, Field>,
    /// For each uid, where it first stood.
    uids: HashMap<String, Locus>,
    /// Rows whose ids come from a museum's number, and are yet to be matched.
    unmatched: Vec<(Record, Locus)>,
    suspects: suspects::Suspects,
    /// Those that are yet to be stored.
    claims: Vec<(Claim, Locus)>,
}

impl<'a> Merger<'a> {
    pub fn new(change: &'a Change<'a>) -> Result<Merger<'a>> {
        let mut removed = FxHashMap::default();
        for kind in Kind::ALL {
            removed.insert(kind, change.store.removals(kind)?);
        }
        Ok(Merger {
            change,
            id_prefix: None,
            overwrite: false,
            vocabulary: None,
            file: FileState::default(),
            removed,
            renamed: HashMap::new(),
            games: FxHashMap::default(),
            sources: sources::Known::new(change.store)?,
            seen: FxHashMap::default(),
            report: Report::default(),
        })
    }

    pub fn take(&mut self, item: Item, at: &Locus) -> Result {
        let origin = || Provenance::at(Some(&at.to_string()));
        match item {
            Item::Record(record) => self.take_record(*record, at),
            Item::Game(game) => self.take_game(&game, &at.to_string()),
            Item::Source(source) => self.take_source(&source, &at.to_string()),
            Item::Claim(claim) => self.take_claim(*claim, at),
            Item::Area(area) => self.replace(&area, origin()),
            Item::Period(period) => self.replace(&period, origin()),
            Item::Ruleset(toml) => {
                let ruleset = self.admit_ruleset(&toml, &at.to_string())?;
                self.replace(&ruleset, origin())
            }
            Item::Picture(picture) => Ok(self.change.put_picture(&picture)?),
            Item::Contribution(contribution) => self.receive(*contribution, at),
        }
    }

    /// Settles all that waited for the rest of its file.
    fn settle_waiting(&mut self) -> Result {
        self.settle_rows()?;
        self.store_claims()
    }

    fn settle_rows(&mut self) -> Result {
        self.match_numbered()?;
        self.judge_suspects()
    }

    /// It cites records by the ids that they have here.
    fn admit_ruleset(&mut self, toml: &str, origin: &str) -> Result<StoredRuleset> {
        self.settle_waiting()?;
        let toml = identity::with_ids(toml, &self.renamed);
        let Ruleset { header, text, .. } = Library::admit(origin, &toml)?;
        if Library::bundled()
            .find(&header.id)
            .is_some_and(|bundled| bundled.ruleset().is_ok_and(|bundled| bundled.text != text))
        {
            self.report.displaced.push(header.id.clone());
        }
        Ok(StoredRuleset {
            id: header.id,
            game: header.game,
            toml: text,
        })
    }

    /// The thing of that name, or what it was merged into or renamed to.
    pub fn resolve<T: Stored>(&self, name: &str) -> Result<Option<T>> {
        Ok(self.change.store.resolve(name, &self.removed[&T::KIND])?)
    }

    /// A thing as it was when somebody removed it.
    fn last_version<T: Stored>(&self, name: &str) -> Result<Option<T>> {
        Ok(match self.removed[&T::KIND].get(name) {
            Some(removal) => self.change.store.earlier(removal.change, name)?.flatten(),
            None => None,
        })
    }

    fn replace<T: Stored>(&mut self, new: &T, provenance: Provenance) -> Result {
        let old = T::load(self.change.store, new.name())?;
        self.put(old.as_ref(), new, provenance)
    }

    fn put<T: Stored>(&mut self, old: Option<&T>, new: &T, provenance: Provenance) -> Result {
        self.see(T::KIND, new.name());
        Ok(self.change.put(old, new, provenance)?)
    }

    fn see(&mut self, kind: Kind, name: &str) {
        let seen = self.seen.entry(kind).or_default();
        seen.insert(name.to_owned(), self.file.number);
    }

    /// The number of the last file of this import to hold the record.
    fn file_that_held(&self, id: &str) -> Option<usize> {
        self.seen.get(&Kind::Record)?.get(id).copied()
    }
}
