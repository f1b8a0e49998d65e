//! A colleague's corrections to what records share: games and sources.

use super::{fate, signed};
use crate::catalogue::Result;
use crate::catalogue::merge::Merger;
use crate::catalogue::merge::sources::Found;
use crate::evidence::contribution::{Signature, Signed};
use crate::evidence::game::Game;
use crate::evidence::source::Source;
use crate::store::{Kind, Provenance, Stored};

impl Merger<'_> {
    pub(super) fn receive_game(&mut self, theirs: &Signed<Game>, origin: &str) -> Result {
        let (name, signatures) = (&theirs.value.name, &theirs.signatures);
        let by = signed(signatures, origin);
        let is_gone = self.removed[&Kind::Game].contains_key(name);
        let stored = self.resolve::<Game>(name)?;
        let Some(signature) = signatures.first().filter(|_| theirs.removed) else {
            return match stored {
                None if is_gone => self.miss(name, &theirs.value, signatures),
                None => self.put(None, &theirs.value, by),
                Some(stored) => {
                    let (merged, taken) = self.reconcile(&stored, &theirs.value, signatures)?;
                    self.put(Some(&stored), &merged, signed(&taken, origin))
                }
            };
        };
        let Some(into) = &theirs.into else {
            return match stored.filter(|stored| stored.name == *name) {
                None if is_gone => Ok(()),
                stored => self.remove_if_unused(name, stored, signature, by),
            };
        };
        match (stored, self.resolve::<Game>(&into.name)?) {
            (Some(stored), Some(into)) if stored.name == into.name => Ok(()),
            (Some(stored), _) if stored.name != *name && !self.overwrite => {
                let values = [Some(stored.name), Some(into.name.clone())];
                self.conflict::<Game>(name, "name", values, signature);
                Ok(())
            }
            (Some(stored), None) => {
                let renamed = Game {
                    name: into.name.clone(),
                    ..stored.clone()
                };
                self.rename_game(&stored, renamed, Signature::default(), by)
            }
            (Some(stored), Some(into)) => {
                match self.may_remove(&stored, signature, &fate(Some(&into.name)))? {
                    true => self.absorb_game(&stored, &into, by),
                    false => Ok(()),
                }
            }
            (None, _) if is_gone => Ok(()),
            (None, Some(into)) => self.retire::<Game>(name, None, Some(&into.name), by),
            (None, None) => {
                self.put(None, into, Provenance::at(Some(origin)))?;
                self.retire::<Game>(name, None, Some(&into.name), by)
            }
        }
    }

    /// Keys differ between catalogues, so a source is found by what it says.
    pub(super) fn receive_source(&mut self, theirs: &Signed<Source>, origin: &str) -> Result {
        let (signatures, mut by) = (&theirs.signatures, signed(&theirs.signatures, origin));
        let was = theirs.was.as_ref().unwrap_or(&theirs.value);
        let found = match self.find_source(was)? {
            Found::New => self.find_source(&theirs.value)?,
            found => found,
        };
        let removal = signatures.first().filter(|_| theirs.removed);
        let stored = match found {
            Found::Removed if removal.is_some() => return Ok(()),
            Found::Removed => return self.miss(was.name(), &theirs.value, signatures),
            Found::Stored(stored) | Found::Former(stored) => stored,
            Found::New => {
                let into = theirs
                    .into
                    .as_ref()
                    .map(|into| self.source_like(into, origin));
                let into = into.transpose()?;
                let key = Some(self.free_key(&theirs.value)?);
                let former = Source {
                    key: key.clone(),
                    ..was.clone()
                };
                self.forget_source(&former);
                by.formerly = Some(Box::new(former));
                let new = Source {
                    key,
                    ..theirs.value.clone()
                };
                return match removal {
                    Some(_) => {
                        self.retire::<Source>(new.name(), None, into.as_ref().map(Source::name), by)
                    }
                    None => self.put(None, &new, by),
                };
            }
        };
        let Some(signature) = removal else {
            let (merged, taken) = self.reconcile(&stored, &theirs.value, signatures)?;
            return self.correct_source(&stored, &merged, signed(&taken, origin));
        };
        let Some(into) = &theirs.into else {
            return self.remove_if_unused(stored.clone().name(), Some(stored), signature, by);
        };
        let into = self.source_like(into, origin)?;
        if into.key != stored.key
            && self.may_remove(&stored, signature, &fate(Some(into.name())))?
        {
            self.absorb_source(&stored, &into, by)?;
        }
        Ok(())
    }

    /// The stored source that this is, once it is added if need be.
    fn source_like(&mut self, theirs: &Source, origin: &str) -> Result<Source> {
        if let Found::Stored(stored) | Found::Former(stored) = self.find_source(theirs)? {
            return Ok(stored);
        }
        let new = Source {
            key: Some(self.free_key(theirs)?),
            ..theirs.clone()
        };
        self.put(None, &new, Provenance::at(Some(origin)))?;
        Ok(new)
    }

    fn remove_if_unused<T: Stored>(
        &mut self,
        name: &str,
        stored: Option<T>,
        signature: &Signature,
        by: Provenance,
    ) -> Result {
        if T::is_in_use(self.change.store, name)? {
            let values = [Some("(in use)".to_owned()), Some(fate(None))];
            self.conflict::<T>(name, "records", values, signature);
            return Ok(());
        }
        match &stored {
            Some(stored) if !self.may_remove(stored, signature, &fate(None))? => Ok(()),
            _ => self.retire(name, stored.as_ref(), None, by),
        }
    }
}
