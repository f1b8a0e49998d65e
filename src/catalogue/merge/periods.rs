//! Dating the stored records by the periods that an import brings.

use super::Merger;
use crate::catalogue::Result;
use crate::evidence::date::Periods;
use crate::evidence::record::Record;
use crate::store::{Kind, Provenance, Stored};

impl Merger<'_> {
    /// Those of the catalogue, with any that this change has added so far.
    pub fn periods(&self) -> Result<Periods> {
        Ok(Periods::new(&self.change.store.periods()?))
    }

    pub(super) fn apply_new_periods(&mut self) -> Result {
        if !self.seen.contains_key(&Kind::Period) {
            return Ok(());
        }
        let (store, periods) = (self.change.store, self.periods()?);
        for id in store.loosely_dated()? {
            let Some(old) = Record::load(store, &id)? else {
                continue;
            };
            if let Some(date) = old.date.as_ref().and_then(|date| periods.apply(date)) {
                let new = Record {
                    date: Some(date),
                    ..old.clone()
                };
                self.put(Some(&old), &new, Provenance::following(None))?;
            }
        }
        Ok(())
    }
}
