//! Keeping the search index in step with the store.
//!
//! The store commits first. The index then catches up with the changes that it
//! lacks, here, before any search: so a crash between the two loses nothing.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Catalogue, Error, Result};
use crate::check::profiles_digest;
use crate::evidence::game::Game;
use crate::evidence::source::Source;
use crate::search::{Document, Folder, Index, Stamp, Update, Writable};
use crate::store::{Prose, Store, Stored};

/// Each removal from an index takes a kilobyte of memory until its commit.
const MOST_STALE: usize = 20_000;

/// To index more than this from nothing is worth a second thread.
const MANY_RECORDS: i64 = 5_000;

/// Stands in where the folder cannot be written. It is kept for the process,
/// so that a server does not build it for every request.
static IN_MEMORY: Mutex<Option<Index>> = Mutex::new(None);

impl Catalogue {
    /// Saves the next search the wait.
    pub fn update_index(&self) -> Result {
        self.catch_up_on_disk(Folder::open).map(drop)
    }

    pub(super) fn index(&self) -> Result<Index> {
        let stamp = self.stamp()?;
        match self.folder().open().filter(|index| *index.stamp() == stamp) {
            Some(index) => Ok(index),
            None => self
                .catch_up_on_disk(Folder::open)
                .or_else(|_| self.rebuilt_index()),
        }
    }

    pub(super) fn rebuilt_index(&self) -> Result<Index> {
        self.catch_up_on_disk(|_| None).or_else(|_| {
            let mut kept = IN_MEMORY.lock().unwrap_or_else(PoisonError::into_inner);
            let index = self.catch_up(kept.take(), Index::in_memory)?;
            Ok(kept.insert(index).clone())
        })
    }

    fn catch_up_on_disk(&self, open: impl Fn(&Folder) -> Option<Index>) -> Result<Index> {
        let folder = self.folder();
        let writable = folder.lock().map_err(crate::search::Error::from)?;
        // With the lock held and a fresh snapshot, the index cannot be ahead.
        self.store.refresh()?;
        self.catch_up(open(&folder), || writable.reset())
    }

    fn catch_up(
        &self,
        found: Option<Index>,
        empty: impl FnOnce() -> std::result::Result<Index, crate::search::Error>,
    ) -> Result<Index> {
        let stamp = self.stamp()?;
        let stale = match &found {
            Some(index) if *index.stamp() == stamp => return Ok(index.clone()),
            Some(index) if index.stamp().rulesets == stamp.rulesets => {
                self.stale_ids(index.stamp())?
            }
            _ => None,
        };
        // One that is of no use is closed first: Windows will not delete a mapped file.
        let usable = found.zip(stale);
        let (index, stale) = match usable {
            Some(usable) => usable,
            None => (empty()?, Vec::new()),
        };
        let is_long = index.stamp().change == 0 && self.store.last_record_number()? > MANY_RECORDS;
        let mut indexer = Indexer::new(self, index, if is_long { 2 } else { 1 })?;
        indexer.catch_up(&stale)?;
        Ok(indexer.update.commit(stamp)?)
    }

    fn folder(&self) -> Folder {
        Folder::beside(self.store.path())
    }

    /// It changes whenever the catalogue does.
    pub fn stamp(&self) -> Result<Stamp> {
        let last = self.store.last_change()?;
        let (change, token) = last
            .map(|last| (last.number, last.token))
            .unwrap_or_default();
        let own = self.stored_rulesets()?;
        let rulesets = profiles_digest(own.iter().map(|stored| stored.toml.as_str()));
        Ok(Stamp {
            change,
            token,
            rulesets,
        })
    }

    /// What to take out of an index with this stamp. `None` if it is better
    /// built anew, or this very catalogue was never as the stamp says.
    fn stale_ids(&self, stamp: &Stamp) -> Result<Option<Vec<String>>> {
        let change = self.store.change(stamp.change)?;
        if change.is_none_or(|change| change.token != stamp.token) {
            return Ok(None);
        }
        let stale = self.store.ids_stale_since(stamp.change)?;
        Ok((stale.len() <= MOST_STALE).then_some(stale))
    }
}

/// Turns stored records into the documents of one update.
struct Indexer<'a> {
    store: &'a Store,
    update: Update,
    /// What the index held before.
    since: Stamp,
    /// The names of each game, and the wording of each source, once it has been met.
    games: FxHashMap<String, Vec<String>>,
    sources: FxHashMap<String, String>,
    /// By record, the mechanisms that it attests and what a user's claims state.
    claims: HashMap<String, Vec<String>>,
}

impl<'a> Indexer<'a> {
    fn new(catalogue: &'a Catalogue, index: Index, threads: usize) -> Result<Indexer<'a>> {
        let mut claims = catalogue.mechanism_names()?;
        for claim in catalogue.stored_claims()? {
            claims
                .entry(claim.record)
                .or_default()
                .push(claim.statement);
        }
        Ok(Indexer {
            store: &catalogue.store,
            since: index.stamp().clone(),
            update: index.update(threads)?,
            games: FxHashMap::default(),
            sources: FxHashMap::default(),
            claims,
        })
    }

    fn catch_up(&mut self, stale: &[String]) -> Result {
        stale.iter().for_each(|id| self.update.remove(id));
        self.store
            .each_prose_since(self.since.change, |prose| self.add(prose))
    }

    fn add(&mut self, prose: Prose) -> Result {
        let mut document = Document::new(prose.number, &prose.id);
        let claims = self.claims.remove(&prose.id).unwrap_or_default();
        prose
            .texts
            .iter()
            .chain(&claims)
            .for_each(|text| document.add_text(text));
        if let Some(game) = prose.game {
            let names = met(&mut self.games, game, |name| {
                Ok(self.store.labels_of_game(name)?.map(names))
            })?;
            names.iter().for_each(|name| document.add_game(name));
        }
        for key in prose.sources {
            let wording = |key: &str| Ok(Source::load(self.store, key)?.map(|source| source.text));
            document.add_source(met(&mut self.sources, key, wording)?);
        }
        self.update.add(document).map_err(Error::from)
    }
}

fn met<T: Default>(
    known: &mut FxHashMap<String, T>,
    name: String,
    load: impl FnOnce(&str) -> Result<Option<T>>,
) -> Result<&T> {
    Ok(match known.entry(name) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(new) => {
            let value = load(new.key())?.unwrap_or_default();
            new.insert(value)
        }
    })
}

/// Indexes records while a large import is still storing others, which would
/// otherwise leave one processor idle.
///
/// It is only a head start. It gives up at any failure, or when the import
/// alters something that it may have indexed; the index then catches up as usual.
pub(super) struct HeadStart<'a> {
    work: Option<(Indexer<'a>, Writable)>,
    /// The last record that it has indexed.
    last: i64,
    /// [`Store::alterations`] when it began.
    alterations: u64,
}

impl<'a> HeadStart<'a> {
    /// Before the change begins, so that others can search the catalogue as it was.
    pub fn new(catalogue: &'a Catalogue, is_worthwhile: bool) -> HeadStart<'a> {
        let begin = || {
            catalogue.update_index().ok()?;
            let writable = catalogue.folder().lock().ok()?;
            // One thread keeps pace with the store, and a second would only hold that up.
            let indexer = Indexer::new(catalogue, catalogue.folder().open()?, 1).ok()?;
            // The number and the stamp must be of one state of the catalogue.
            let last = catalogue.store.last_record_number().ok()?;
            (catalogue.stamp().ok()? == indexer.since).then_some(((indexer, writable), last))
        };
        let (work, last) = is_worthwhile.then(begin).flatten().unzip();
        HeadStart {
            work,
            last: last.unwrap_or(0),
            alterations: catalogue.store.alterations(),
        }
    }

    /// Indexes the records that `change` has added since the last call.
    pub fn keep_up(&mut self, change: i64) {
        let Some((indexer, _)) = &mut self.work else {
            return;
        };
        let store = indexer.store;
        let only_adds =
            change == indexer.since.change + 1 && store.alterations() == self.alterations;
        let after = self.last;
        let add = |prose: Prose| {
            self.last = prose.number;
            indexer.add(prose)
        };
        if !only_adds || store.each_prose_after(after, add).is_err() {
            self.give_up();
        }
    }

    /// Runs the store's commit, and then the index's if that kept the change.
    pub fn finish(
        mut self,
        change: i64,
        commit: impl FnOnce() -> Result<Option<i64>>,
    ) -> Result<Option<i64>> {
        self.keep_up(change);
        let Some((indexer, _)) = &mut self.work else {
            return commit();
        };
        let token = indexer.store.change(change)?.map(|note| note.token);
        let (flushed, committed) = indexer.update.flush_during(commit);
        if let (Ok(()), Ok(Some(_)), Some(token)) = (flushed, &committed, token)
            && let Some((indexer, _writable)) = self.work.take()
        {
            let rulesets = indexer.since.rulesets;
            let _ = indexer.update.commit(Stamp {
                change,
                token,
                rulesets,
            });
        }
        committed
    }

    fn give_up(&mut self) {
        if let Some((indexer, _writable)) = self.work.take() {
            let _ = indexer.update.abandon();
        }
    }
}

impl Drop for HeadStart<'_> {
    fn drop(&mut self) {
        self.give_up();
    }
}

/// All that a game is called.
pub(super) fn names(game: Game) -> Vec<String> {
    let names = [game.name]
        .into_iter()
        .chain(game.native_name)
        .chain(game.aliases);
    crate::evidence::field::distinct(names)
}
