//! Merging sources, and giving each a key for good.
//!
//! A link that a citation gives stays with that citation. The source shares it
//! for as long as no citation gives another.

use std::collections::{HashMap, HashSet};

use rustc_hash::FxHashMap;

use super::{Authors, Merger};
use crate::catalogue::Result;
use crate::evidence::source::{Citation, Source, identity};
use crate::store::{Action, Kind, Provenance, Store, Stored};

/// What saves asking the store again.
pub struct Known {
    /// For each wording cited, the source as it was offered, and its key.
    cited: FxHashMap<String, (Source, String)>,
    /// Sources as they stood before corrections, by what they are matched by.
    former: HashMap<String, Vec<Source>>,
    /// The key and the link of each of those.
    former_links: HashSet<(String, String)>,
    /// The keys of the sources whose own link no citation can change.
    settled_links: HashSet<String>,
    /// The citations at hand may yet be declined, so they give a source no link.
    pub(super) is_tentative: bool,
}

impl Known {
    pub fn new(store: &Store) -> Result<Known> {
        let mut known = Known {
            cited: FxHashMap::default(),
            former: HashMap::new(),
            former_links: HashSet::new(),
            settled_links: HashSet::new(),
            is_tentative: false,
        };
        store
            .former_sources()?
            .into_iter()
            .for_each(|source| known.remember(source));
        Ok(known)
    }

    /// Takes note of a source that is being corrected or removed.
    pub fn remember(&mut self, former: Source) {
        self.cited.clear();
        let key = former.name().to_owned();
        self.former_links
            .extend(former.url.clone().map(|url| (key, url)));
        for mark in [identity(&former.text), former.match_key()] {
            self.former.entry(mark).or_default().push(former.clone());
        }
    }
}

/// What an offered source is to the catalogue.
pub enum Found {
    Stored(Source),
    /// It is this one, as it was before a correction or a merge.
    Former(Source),
    Removed,
    New,
}

impl Merger<'_> {
    /// An entry of a bibliography or a package. One that was removed stays out.
    pub(super) fn take_source(&mut self, offered: &Source, origin: &str) -> Result {
        let new = offered.clone().parsed();
        match self.find_source(&new)? {
            Found::Removed => Ok(()),
            found => self.store_source(found, new, Some(origin)).map(drop),
        }
    }

    /// Makes a citation refer to a stored source, which it adds or enriches.
    pub(super) fn link_citation(
        &mut self,
        citation: &mut Citation,
        origin: Option<&str>,
    ) -> Result {
        let offered = &citation.source;
        let key = match self.sources.cited.get(&offered.text) {
            Some((earlier, key)) if earlier == offered => key.clone(),
            _ => {
                let key = self.cite(offered, origin)?;
                let cited = (offered.clone(), key.clone());
                self.sources.cited.insert(offered.text.clone(), cited);
                key
            }
        };
        if self.change.action != Action::Undo {
            let url = &mut citation.source.url;
            if !self.change.action.is_by_hand() && self.is_corrected_link(&key, url)? {
                *url = Source::load(self.change.store, &key)?.and_then(|source| source.url);
            }
            citation.own_url = url.is_some();
        }
        citation.source.key = Some(key);
        Ok(())
    }

    /// Whether the source had this link until somebody gave it another.
    fn is_corrected_link(&self, key: &str, url: &Option<String>) -> Result<bool> {
        let links = &self.sources.former_links;
        let url = url.as_ref().filter(|_| !links.is_empty());
        Ok(
            url.is_some_and(|url| links.contains(&(key.to_owned(), url.clone())))
                && Authors::of(self.change.store, Kind::Source, key)?
                    .correction("url", true)
                    .is_some(),
        )
    }

    fn cite(&mut self, offered: &Source, origin: Option<&str>) -> Result<String> {
        if let Some(stored) = self.source_by_key(offered)? {
            self.see(Kind::Source, stored.name());
            return Ok(stored.name().to_owned());
        }
        let mut new = offered.clone().parsed();
        let found = self.find_cited(&new)?;
        let Found::Stored(stored) = found else {
            return self.store_source(found, new, origin);
        };
        let link = new.url.take();
        let mut merged = self.enriched(&stored, &new)?;
        if let Some(link) = link.filter(|link| stored.url.as_ref() != Some(link)) {
            merged.url = self.shared_link(&stored, link)?;
        }
        self.put_enriched(&stored, &merged, origin)
    }

    /// The source's own link, now that a citation gives it another.
    fn shared_link(&mut self, stored: &Source, link: String) -> Result<Option<String>> {
        let (store, key) = (self.change.store, stored.name());
        let has_value = stored.url.is_some();
        if self.change.action == Action::Undo || self.sources.settled_links.contains(key) {
            return Ok(stored.url.clone());
        }
        let is_an_entry = stored
            .work
            .as_ref()
            .is_some_and(|work| work.from_bibliography);
        let is_fixed = (is_an_entry && has_value)
            || Authors::of(store, Kind::Source, key)?
                .correction("url", has_value)
                .is_some();
        let is_cited_so = store.is_cited_with_link(key, stored.url.as_deref())?;
        // A source whose citations have once disagreed takes no link from them again.
        let had_a_link = Authors::of(store, Kind::Source, key)?
            .in_force()
            .any(|(_, revision)| revision.fields.iter().any(|field| field == "url"));
        if !is_fixed && !has_value && !is_cited_so && !had_a_link {
            return Ok(Some(link).filter(|_| !self.sources.is_tentative));
        }
        self.sources.settled_links.insert(key.to_owned());
        Ok(stored.url.clone().filter(|_| is_fixed || !is_cited_so))
    }

    fn store_source(
        &mut self,
        found: Found,
        mut new: Source,
        origin: Option<&str>,
    ) -> Result<String> {
        match found {
            Found::Stored(stored) => {
                let merged = self.enriched(&stored, &new)?;
                self.put_enriched(&stored, &merged, origin)
            }
            Found::Former(stored) => self.put_enriched(&stored, &stored, origin),
            Found::Removed | Found::New => {
                new.key = Some(self.free_key(&new)?);
                self.put(None, &new, Provenance::at(origin))?;
                Ok(new.name().to_owned())
            }
        }
    }

    fn put_enriched(
        &mut self,
        stored: &Source,
        merged: &Source,
        origin: Option<&str>,
    ) -> Result<String> {
        let provenance = match self.change.action.is_by_hand() {
            true => Provenance::following(origin),
            false => Provenance::at(origin),
        };
        self.put(Some(stored), merged, provenance)?;
        Ok(merged.name().to_owned())
    }

    /// `new` has been parsed.
    pub(super) fn find_source(&self, new: &Source) -> Result<Found> {
        let store = self.change.store;
        if let Some(stored) = store.source_matching(new)? {
            return Ok(Found::Stored(stored));
        }
        if self.sources.former.is_empty() {
            return Ok(Found::New);
        }
        let marks = [identity(&new.text), new.match_key()];
        let versions = marks
            .iter()
            .filter_map(|mark| self.sources.former.get(mark));
        let mut versions = versions.flat_map(|all| all.iter().rev());
        Ok(match versions.find(|former| former.is_same_work(new)) {
            Some(former) => self
                .resolve(former.name())?
                .map_or(Found::Removed, Found::Former),
            None => Found::New,
        })
    }

    /// Another link makes no other source, unless an export has the two apart.
    fn find_cited(&self, new: &Source) -> Result<Found> {
        let found = self.find_source(new)?;
        if !matches!(found, Found::New) || new.url.is_none() {
            return Ok(found);
        }
        let is_an_entry = new.work.as_ref().is_some_and(|work| work.from_bibliography);
        Ok(
            match self.find_source(&Source {
                url: None,
                ..new.clone()
            })? {
                Found::Stored(stored) if is_an_entry && stored.key != new.key => Found::New,
                found => found,
            },
        )
    }

    /// A key may stand for the wording, as in `--set source=murray1913`. And
    /// an undo knows the key of a source whose wording may since have grown.
    fn source_by_key(&self, offered: &Source) -> Result<Option<Source>> {
        if self.change.action != Action::Undo {
            return self.resolve(&offered.text);
        }
        let stored = Source::load(self.change.store, offered.name())?;
        Ok(stored.filter(|stored| stored.match_key() == offered.match_key()))
    }

    /// An undo brings back a record's link to a source, not the source's past.
    fn enriched(&self, stored: &Source, new: &Source) -> Result<Source> {
        let mut merged = stored.clone();
        if self.change.action == Action::Undo || !merged.enrich(new) {
            return Ok(stored.clone());
        }
        let authors = Authors::of(self.change.store, Kind::Source, stored.name())?;
        let is_imported = authors.guardian("text", true, Action::Bundle).is_some()
            || (authors.in_force()).any(|(note, _)| note.action == Action::Import);
        if self.change.action == Action::Bundle && is_imported {
            return Ok(stored.clone());
        }
        for difference in stored.differences(&merged) {
            if authors
                .correction(&difference.field, difference.before.is_some())
                .is_some()
            {
                merged.copy(&difference.field, stored);
            }
        }
        Ok(merged)
    }

    /// The key of a source that was merged away still leads to its successor.
    pub(super) fn free_key(&self, source: &Source) -> Result<String> {
        source.free_key(|key| {
            Ok(self.removed[&Kind::Source].contains_key(key)
                || self.change.store.has_source(key)?)
        })
    }

    /// Takes note that a source is no longer as it was.
    pub(super) fn forget_source(&mut self, former: &Source) {
        self.sources.remember(former.clone());
    }
}
