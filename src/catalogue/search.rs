//! Searching, and keeping the index in step with the store.
//!
//! The store commits first. The index then catches up with the changes that it
//! lacks, here, before any search: so a crash between the two loses nothing.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::{Catalogue, Entry, Error, Filter, Noted, Result, Selection};
use crate::evidence::game::Game;
use crate::evidence::record::Record;
use crate::search::{Document, Folder, Highlighter, Index, Match, Query, Snippet, Stamp};
use crate::store::{Prose, RecordClaims, Stored};

/// Each removal from an index takes a kilobyte of memory until its commit.
const MOST_STALE: usize = 20_000;

/// Stands in where the folder cannot be written. It is kept for the process,
/// so that a server does not build it for every request.
static IN_MEMORY: Mutex<Option<Index>> = Mutex::new(None);

impl Catalogue {
    /// Every match that passes the filter. The `best` so many come first and in
    /// order; ranking the rest as well would take most of a search's time.
    pub fn search(&self, query: &Query, filter: &Filter, best: usize) -> Result<Noted<Selection>> {
        // The index is closed here, before a rebuilding deletes its files.
        let matches = self.index()?.matches(query);
        let matches = match matches {
            Ok(matches) => matches,
            Err(_damaged) => self.rebuilt_index()?.matches(query)?,
        };
        let Noted { found, notes } = self.narrow(matches, |found| found.number, filter)?;
        let found = ranked(found, best);
        Ok(Noted { found, notes })
    }

    /// The selection's records, each with the passage that best shows its match.
    pub fn hits(
        &self,
        query: &Query,
        selection: &Selection,
    ) -> Result<Vec<(Entry, Option<Snippet>)>> {
        let mut highlighter = Highlighter::new(query);
        let hit = |entry: Result<Entry>| {
            let entry = entry?;
            let game = entry.record.game.as_ref();
            let game = game
                .map(|name| self.store.labels_of_game(name))
                .transpose()?;
            let names = game.flatten().map(|game| names(game).join(", "));
            let claims = RecordClaims::load(&self.store, &entry.record.id)?
                .unwrap_or_default()
                .claims;
            let mut fields = searched(&entry.record, names.as_deref());
            fields.extend(
                claims
                    .iter()
                    .map(|claim| ("claim", claim.statement.as_str())),
            );
            let snippet = highlighter.snippet(&fields);
            Ok((entry, snippet))
        };
        self.entries(selection)?.map(hit).collect()
    }

    /// Saves the next search the wait.
    pub fn update_index(&self) -> Result {
        self.catch_up_on_disk(Folder::open).map(drop)
    }

    fn index(&self) -> Result<Index> {
        let stamp = self.stamp()?;
        match self.folder().open().filter(|index| *index.stamp() == stamp) {
            Some(index) => Ok(index),
            None => self
                .catch_up_on_disk(Folder::open)
                .or_else(|_| self.rebuilt_index()),
        }
    }

    fn rebuilt_index(&self) -> Result<Index> {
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
            Some(index) => self.stale_ids(index.stamp())?,
            None => None,
        };
        // One that is of no use is closed first: Windows will not delete a mapped file.
        let usable = found.zip(stale);
        let (index, stale) = match usable {
            Some(usable) => usable,
            None => (empty()?, Vec::new()),
        };
        let since = index.stamp().change;
        let update = index.update()?;
        stale.iter().for_each(|id| update.remove(id));
        let games = self.store.game_labels()?.into_iter();
        let games = HashMap::from_iter(games.map(|game| (game.name.clone(), names(game))));
        let sources = self.store.sources()?.into_iter();
        let sources = HashMap::from_iter(sources.map(|s| (s.name().to_owned(), s.text)));
        let mut claims = HashMap::<String, Vec<String>>::new();
        for claim in self.stored_claims()? {
            claims
                .entry(claim.record)
                .or_default()
                .push(claim.statement);
        }
        self.store.each_prose_since(since, |mut prose| {
            prose
                .texts
                .extend(claims.remove(&prose.id).unwrap_or_default());
            update
                .add(document(&prose, &games, &sources))
                .map_err(Error::from)
        })?;
        Ok(update.commit(stamp)?)
    }

    fn folder(&self) -> Folder {
        Folder::beside(self.store.path())
    }

    /// It changes whenever the catalogue does.
    pub fn stamp(&self) -> Result<Stamp> {
        let last = self.store.last_change()?.map(|change| Stamp {
            change: change.number,
            token: change.token,
        });
        Ok(last.unwrap_or_default())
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

/// By falling score, and among equals in the order in which they were stored.
fn ranked(mut matches: Vec<Match>, best: usize) -> Selection {
    let order = |a: &Match, b: &Match| b.score.total_cmp(&a.score).then(a.number.cmp(&b.number));
    let best = best.min(matches.len());
    if best < matches.len() {
        matches.select_nth_unstable_by(best, order);
    }
    matches[..best].sort_unstable_by(order);
    Selection {
        numbers: matches.into_iter().map(|found| found.number).collect(),
    }
}

fn names(game: Game) -> Vec<String> {
    let names = [game.name]
        .into_iter()
        .chain(game.native_name)
        .chain(game.aliases);
    crate::evidence::field::distinct(names)
}

fn document(
    prose: &Prose,
    games: &HashMap<String, Vec<String>>,
    sources: &HashMap<String, String>,
) -> Document {
    let mut document = Document::new(prose.number, &prose.id);
    prose.texts.iter().for_each(|text| document.add_text(text));
    let names = prose.game.iter().filter_map(|game| games.get(game));
    names.flatten().for_each(|name| document.add_game(name));
    let wordings = prose.sources.iter().filter_map(|key| sources.get(key));
    wordings.for_each(|text| document.add_source(text));
    document
}

/// The fields that search looks in, the most telling first.
fn searched<'a>(record: &'a Record, game: Option<&'a str>) -> Vec<(&'a str, &'a str)> {
    let own = [
        ("rules", &record.rules),
        ("content", &record.content),
        ("summary", &record.summary),
    ];
    let own = own
        .into_iter()
        .filter_map(|(field, text)| Some((field, text.as_deref()?)));
    let extra = record
        .extra
        .iter()
        .map(|(heading, text)| (heading.as_str(), text.as_str()));
    let sources = record
        .sources
        .iter()
        .map(|cited| ("source", cited.source.text.as_str()));
    let sets = [
        ("features", &record.features[..]),
        ("named_ruleset", record.named_ruleset.as_slice()),
        ("areas", &record.areas),
        ("uncertainty", &record.uncertainty),
    ];
    let labels = sets.into_iter();
    let labels =
        labels.flat_map(|(field, set)| set.iter().map(move |label| (field, label.as_str())));
    own.chain(extra)
        .chain(game.map(|names| ("game", names)))
        .chain(sources)
        .chain(labels)
        .chain([("id", record.id.as_str())])
        .collect()
}
