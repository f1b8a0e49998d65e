//! Merging sources, and giving each a key for good.

use super::Merger;
use super::authors::Authors;
use crate::catalogue::Result;
use crate::evidence::source::Source;
use crate::store::{Action, Stored};

impl Merger<'_> {
    /// The key of the stored source that this is, once it is added or enriched.
    pub(super) fn take_source(&mut self, offered: &Source, origin: Option<&str>) -> Result<String> {
        if let Some((earlier, key)) = self.sources.get(&offered.text)
            && earlier == offered
        {
            return Ok(key.clone());
        }
        let (stored, merged) = self.merge_source(offered)?;
        self.put(stored.as_ref(), &merged, origin)?;
        let key = merged.name().to_owned();
        self.sources
            .insert(offered.text.clone(), (offered.clone(), key.clone()));
        Ok(key)
    }

    /// The source as it is stored, if it is, and as it is to be.
    fn merge_source(&self, offered: &Source) -> Result<(Option<Source>, Source)> {
        let store = self.change.store;
        if let Some(stored) = self.source_by_key(offered)? {
            return Ok((Some(stored.clone()), stored));
        }
        let mut new = offered.clone().parsed();
        let Some(stored) = store.source_matching(&new)? else {
            new.key = Some(new.free_key(|key| store.has_source(key))?);
            return Ok((None, new));
        };
        let mut merged = stored.clone();
        if merged.enrich(&new) && !self.may_enrich(&stored)? {
            merged = stored.clone();
        }
        Ok((Some(stored), merged))
    }

    /// A key may stand for the wording, as in `--set source=murray1913`. And
    /// an undo knows the key of a source whose wording may since have grown.
    fn source_by_key(&self, offered: &Source) -> Result<Option<Source>> {
        let store = self.change.store;
        if self.change.action != Action::Undo {
            return Ok(Source::load(store, &offered.text)?);
        }
        let stored = Source::load(store, offered.name())?;
        Ok(stored.filter(|stored| stored.match_key() == offered.match_key()))
    }

    /// An undo brings back a record's link to a source, not the source's past.
    fn may_enrich(&self, stored: &Source) -> Result<bool> {
        Ok(match self.change.action {
            Action::Undo => false,
            Action::Bundle => Authors::of(stored, self.change)?
                .guardian("work", true)
                .is_none(),
            _ => true,
        })
    }
}
