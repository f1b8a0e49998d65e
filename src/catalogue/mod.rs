//! The library's front door: import, query, correct, link and lint.

mod bundle;
mod correct;
mod entry;
mod error;
mod export;
mod facets;
mod filter;
mod fit;
mod history;
mod indexing;
mod library;
mod lint;
mod mechanisms;
mod merge;
mod mine;
mod names;
mod overview;
mod search;
mod selection;
mod summary;
mod target;
#[cfg(test)]
mod tests;
mod undo;
mod vocabulary;
pub mod wording;

use std::path::Path;

use crate::evidence::claim::Claim;
use crate::evidence::date::NamedPeriod;
use crate::evidence::place::{Area, Gazetteer};
use crate::store::{Cause, Store};

pub use crate::search::{Query, Snippet};
pub use crate::store::{Attribution, ChangeNote, Difference, Effect, Kind, Period, StoredRuleset};
pub use correct::{Attach, Done, Edit, Request};
pub use entry::{Entry, Row};
pub use error::{Error, Result};
pub use export::{Exporter, Scope};
pub use facets::{Aspect, Facet, Facets, reaches};
pub use filter::Filter;
pub use fit::Candidate;
pub use history::Step;
pub use lint::Finding;
pub use merge::{Import, Report, Tally};
pub use overview::GameCount;
pub use selection::{Noted, Selection};
pub use summary::{Dated, Group, Key};
pub use undo::Undone;

/// An open catalogue. It shows the moment at which it was opened, and its own
/// changes; to see those of other processes, open it again, which is cheap.
pub struct Catalogue {
    store: Store,
    /// The change by which opening it brought its bundled records up to date.
    pub updated: Option<i64>,
}

impl Catalogue {
    /// Also merges in this release's bundled records, if they are new to it.
    pub fn open(path: &Path) -> Result<Catalogue> {
        Catalogue::on(Store::open(path)?)
    }

    /// `None` if there is no catalogue at the path.
    pub fn open_if_there(path: &Path) -> Result<Option<Catalogue>> {
        match Store::open(path) {
            Err(error) if matches!(error.cause, Cause::Missing) => Ok(None),
            store => Catalogue::on(store?).map(Some),
        }
    }

    pub fn create(path: &Path, with_bundled: bool) -> Result<Catalogue> {
        Catalogue::on(Store::create(path, with_bundled)?)
    }

    pub fn open_or_create(path: &Path) -> Result<Catalogue> {
        if let Some(catalogue) = Catalogue::open_if_there(path)? {
            return Ok(catalogue);
        }
        match Store::create(path, true) {
            // Another process was quicker.
            Err(error) if matches!(error.cause, Cause::Exists) => Catalogue::open(path),
            store => Catalogue::on(store?),
        }
    }

    /// For a dry run: where there is no catalogue, a new one in memory.
    pub fn open_or_imagine(path: &Path) -> Result<Catalogue> {
        Catalogue::open_if_there(path)?.map_or_else(|| Catalogue::on(Store::imagine(path)?), Ok)
    }

    fn on(store: Store) -> Result<Catalogue> {
        let updated = bundle::merge_if_new(&store)?;
        Ok(Catalogue { store, updated })
    }

    /// The rulesets that a user has imported, by id.
    pub fn stored_rulesets(&self) -> Result<Vec<StoredRuleset>> {
        Ok(self.store.rulesets()?)
    }

    /// The claims that a user has imported, record by record and in order.
    pub fn stored_claims(&self) -> Result<Vec<Claim>> {
        Ok(self.store.claims()?)
    }

    /// The areas that a user has added to the gazetteer, by name.
    pub fn stored_areas(&self) -> Result<Vec<Area>> {
        Ok(self.store.areas()?)
    }

    /// The periods that a user has added.
    pub fn stored_periods(&self) -> Result<Vec<NamedPeriod>> {
        Ok(self.store.periods()?)
    }

    pub fn gazetteer(&self) -> Result<Gazetteer> {
        Ok(Gazetteer::new(self.stored_areas()?))
    }
}
