//! Which id an offered record has in this catalogue.

use std::collections::HashMap;

use super::Merger;
use super::likeness::Likeness;
use crate::catalogue::Result;
use crate::evidence::attachment::digest;
use crate::evidence::record::{DLP_PREFIX, LOCAL_PREFIX, Record, UID_PREFIX};
use crate::store::{Kind, Store, Stored};

impl Merger<'_> {
    /// Gives the record its id here. A uid outranks an id: whatever a record
    /// is called, it is the one here that has its uid, or else a new one.
    pub(super) fn identify(&mut self, record: &mut Record) -> Result {
        let given = record.id.clone();
        if let Some(prefix) = self.id_prefix.filter(|_| !given.starts_with(DLP_PREFIX)) {
            record.id.insert_str(0, prefix);
        }
        if record.uid.is_none() && is_counted(&record.id) {
            self.give_uid_if_other(record)?;
        }
        if let Some(uid) = &record.uid {
            record.id = match self.id_of_uid(uid)? {
                Some(id) => id,
                None if self.is_free_for(record)? => record.id.clone(),
                None => unused_id(self.change.store, &record.id)?,
            };
            if record.id != given && !self.change.store.has_had(Kind::Record, &record.id)? {
                self.report.renamed.push((given.clone(), record.id.clone()));
            }
        }
        self.note_id(given, &record.id);
        Ok(())
    }

    /// The claims and rulesets that follow go by this.
    pub(super) fn note_id(&mut self, given: String, here: &str) {
        if given != here {
            self.renamed.insert(given, here.to_owned());
        } else if !self.renamed.is_empty() {
            self.renamed.remove(&given);
        }
    }

    /// `None` also if its record has gone, and another has taken the id.
    fn id_of_uid(&self, uid: &str) -> Result<Option<String>> {
        let Some(id) = self.change.store.id_of_uid(uid)? else {
            return Ok(None);
        };
        let holder = Record::load(self.change.store, &id)?;
        let is_taken = holder.is_some_and(|holder| holder.uid.as_deref() != Some(uid));
        Ok((!is_taken).then_some(id))
    }

    /// Nothing has had its id, but perhaps itself, by an export that had no uids.
    fn is_free_for(&self, record: &Record) -> Result<bool> {
        let store = self.change.store;
        Ok(match Record::load(store, &record.id)? {
            Some(stored) => stored.uid.is_none() && Likeness::of(&stored, record).is_familiar(),
            None => !store.has_had(Kind::Record, &record.id)?,
        })
    }

    /// An export of format 1 has no uids, yet its `Local.1` is not ours. What it
    /// says then stands in for one, so that it arrives once.
    fn give_uid_if_other(&mut self, record: &mut Record) -> Result {
        let stored = match Record::load(self.change.store, &record.id)? {
            None => self.last_version(&record.id)?,
            stored => stored,
        };
        if let Some(stored) = stored.filter(|_| !self.overwrite)
            && self.doubt(&stored, record)?.is_some()
        {
            let content = digest(format!("{:?}", record.texts()));
            record.uid = Some(format!("{UID_PREFIX}{}", &content[..24]));
        }
        Ok(())
    }
}

/// Whether it is an id such as `add` gives. Those made from a hash are longer.
pub fn is_counted(id: &str) -> bool {
    let number = id.strip_prefix(LOCAL_PREFIX);
    number.is_some_and(|number| number.len() < 10 && number.parse::<u32>().is_ok())
}

/// An id like this one that no record has ever had here: the next `Local.N`,
/// or else the id with `-2` after it.
pub fn unused_id(store: &Store, like: &str) -> Result<String> {
    let (stem, first) = match is_counted(like) {
        true => (LOCAL_PREFIX.to_owned(), 1),
        false => (format!("{like}-"), 2),
    };
    let id = |number: u64| format!("{stem}{number}");
    // Numbers are given out in order, so doubling and halving finds the end of them.
    let (mut used, mut unused) = (first - 1, first);
    while store.has_had(Kind::Record, &id(unused))? {
        (used, unused) = (unused, unused * 2);
    }
    while unused - used > 1 {
        let middle = used.midpoint(unused);
        match store.has_had(Kind::Record, &id(middle))? {
            true => used = middle,
            false => unused = middle,
        }
    }
    Ok(id(unused))
}

/// A ruleset's text with other ids for some records. It names a record as
/// `"ID"` or `"ID#CLAIM"`; the replacing is done in one pass, since ids may swap.
pub fn with_ids(toml: &str, ids: &HashMap<String, String>) -> String {
    let replace = |piece: &str| {
        let text = piece.trim_end_matches(['"', '\'']);
        let id = text.split('#').next().unwrap_or(text);
        let new = [text, id]
            .into_iter()
            .find_map(|old| Some((ids.get(old)?, old)));
        match new {
            Some((new, old)) => format!("{new}{}", &piece[old.len()..]),
            None => piece.to_owned(),
        }
    };
    toml.split_inclusive(['"', '\'']).map(replace).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ruleset_follows_ids_that_swap() {
        let ids = [("Local.1", "Local.2"), ("Local.2", "Local.1")];
        let ids = HashMap::from(ids.map(|(old, new)| (old.to_owned(), new.to_owned())));
        assert_eq!(
            with_ids(r#"a = ["Local.1", 'Local.2#board', "Local.12"]"#, &ids),
            r#"a = ["Local.2", 'Local.1#board', "Local.12"]"#
        );
    }
}
