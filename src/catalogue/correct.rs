//! A user's own changes: adding, editing and removing records.

use super::merge::Merger;
use super::{Catalogue, Error, Filter, Result};
use crate::evidence::field::Field;
use crate::evidence::record::Record;
use crate::store::{Action, Change, Kind};

/// The ids that `add` gives are this and a number.
const OWN_PREFIX: &str = "Local.";

/// Values for a record's fields, as text.
#[derive(Debug, Default)]
pub struct Edit {
    /// Blank text clears the field.
    pub set: Vec<(Field, String)>,
    /// Further members or lines, added after `set` has had its way.
    pub append: Vec<(Field, String)>,
    /// The file that a text came from, if one did.
    pub origin: Option<String>,
    pub reason: Option<String>,
}

impl Edit {
    fn apply(&self, record: &mut Record) -> Result {
        for (field, text) in &self.set {
            field.set(record, text)?;
        }
        for (field, text) in &self.append {
            let old = field.get(record).unwrap_or_default();
            field.set(record, &format!("{old}\n{text}"))?;
        }
        Ok(())
    }

    fn commit(&self, change: Change, old: Option<&Record>, mut new: Record) -> Result<Edited> {
        let origin = self.origin.as_deref();
        Merger::new(&change)?.link(&mut new, origin)?;
        change.put(old, &new, origin)?;
        let number = change.commit(&new.id)?;
        Ok((new.id, number))
    }
}

/// The record's id in full, and the number of the change unless it made none.
type Edited = (String, Option<i64>);

impl Catalogue {
    pub fn add(&self, edit: &Edit) -> Result<Edited> {
        let mut record = Record::default();
        edit.apply(&mut record)?;
        let change = self.store.begin(Action::Add, edit.reason.as_deref())?;
        if record.id.is_empty() {
            record.id = self.unused_id()?;
        } else if self.store.record_number(&record.id)?.is_some() {
            let id = record.id;
            return Err(Error::Refused(format!(
                "{id} exists already; `edit` changes it"
            )));
        }
        edit.commit(change, None, record)
    }

    pub fn edit(&self, id: &str, edit: &Edit) -> Result<Edited> {
        let change = self.store.begin(Action::Edit, edit.reason.as_deref())?;
        let (old, _) = self.store.record(self.number_of(id)?)?;
        let mut new = old.clone();
        edit.apply(&mut new)?;
        if new.id != old.id {
            let why = "an id cannot be changed, since citations and claims refer to it";
            return Err(Error::Refused(why.to_owned()));
        }
        edit.commit(change, Some(&old), new)
    }

    /// Removes all of the records or none.
    pub fn remove(
        &self,
        ids: &[String],
        reason: Option<&str>,
    ) -> Result<(Vec<String>, Option<i64>)> {
        let change = self.store.begin(Action::Remove, reason)?;
        let mut removed = Vec::new();
        for number in self.select_ids(ids, &Filter::default())?.found.numbers {
            let (record, _) = self.store.record(number)?;
            change.remove(&record)?;
            removed.push(record.id);
        }
        let number = change.commit(&removed.join(", "))?;
        Ok((removed, number))
    }

    /// One that no record has ever had here.
    fn unused_id(&self) -> Result<String> {
        let mut number = 1;
        loop {
            let id = format!("{OWN_PREFIX}{number}");
            if self.store.revisions_of(Kind::Record, &id)?.is_empty() {
                return Ok(id);
            }
            number += 1;
        }
    }
}
