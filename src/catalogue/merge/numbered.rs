//! Rows that share a museum's number.
//!
//! Their ids are made from it, and told apart by their order in the file:
//! `Local.39b13436fff4`, then `Local.39b13436fff4-2`. The order may change, so
//! each row goes to the record that it is most like.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::mem;

use super::likeness::Likeness;
use super::{Merger, unused_id};
use crate::catalogue::Result;
use crate::evidence::field::Field;
use crate::evidence::record::{LOCAL_PREFIX, Record};
use crate::import::Locus;
use crate::store::{Kind, Stored};

/// A row that was edited is held against so many records at most.
const MOST_COMPARED: usize = 100;

/// What such ids share: all up to the end of the hash.
pub fn stem(id: &str) -> Option<&str> {
    let start = id.rfind(LOCAL_PREFIX)? + LOCAL_PREFIX.len();
    let (stem, count) = id.split_at_checked(start + 12)?;
    let is_count = |count: &str| count.parse::<u32>().is_ok();
    (stem[start..].bytes().all(|byte| byte.is_ascii_hexdigit())
        && (count.is_empty() || count.strip_prefix('-').is_some_and(is_count)))
    .then_some(stem)
}

/// All that a record says.
fn content(record: &Record) -> Vec<Option<String>> {
    let fields = Field::ALL.into_iter().filter(|field| *field != Field::Id);
    let extra = record.extra.iter().map(|(_, value)| Some(value.clone()));
    fields.map(|field| field.get(record)).chain(extra).collect()
}

impl Merger<'_> {
    /// A row waits for the rest of its file, unless it is the first of its
    /// number or is just as it was.
    pub(super) fn take_numbered(&mut self, row: Record, at: &Locus) -> Result {
        let stored = Record::load(self.change.store, &row.id)?;
        let is_settled = match &stored {
            Some(stored) => !self.is_matched(&row.id) && content(stored) == content(&row),
            None => {
                stem(&row.id) == Some(&row.id) && !self.removed[&Kind::Record].contains_key(&row.id)
            }
        };
        if is_settled {
            return self.settle(stored, row, at);
        }
        self.file.unmatched.push((row, at.clone()));
        Ok(())
    }

    fn is_matched(&self, id: &str) -> bool {
        self.file_that_held(id) == Some(self.file.number)
    }

    pub(super) fn match_numbered(&mut self) -> Result {
        let mut groups = BTreeMap::<String, Vec<_>>::new();
        for (row, at) in mem::take(&mut self.file.unmatched) {
            let stem = stem(&row.id).unwrap_or_default().to_owned();
            groups.entry(stem).or_default().push((row, at));
        }
        for (stem, rows) in groups {
            let ids = self.change.store.ids_from(&stem)?;
            let is_alone = ids.len() == 1 && rows.len() == 1;
            let mut records = Vec::new();
            for id in ids.iter().filter(|id| !self.is_matched(id)) {
                records.extend(match Record::load(self.change.store, id)? {
                    None => self.last_version(id)?,
                    stored => stored,
                });
            }
            let bare = Vec::from_iter(rows.iter().map(|(row, _)| row));
            let matches = pair(&bare, &records, is_alone);
            for ((row, at), found) in rows.into_iter().zip(matches) {
                let id = match found {
                    Some(record) => records[record].id.clone(),
                    None if self.is_vacant(&row.id)? => row.id.clone(),
                    None => unused_id(self.change.store, &stem)?,
                };
                self.settle_as(id, row, &at)?;
            }
        }
        Ok(())
    }

    fn is_vacant(&self, id: &str) -> Result<bool> {
        Ok(self.change.store.record_number(id)?.is_none()
            && !self.removed[&Kind::Record].contains_key(id))
    }

    fn settle_as(&mut self, id: String, mut row: Record, at: &Locus) -> Result {
        let given = mem::replace(&mut row.id, id);
        let given = given
            .strip_prefix(self.id_prefix.unwrap_or_default())
            .unwrap_or(&given);
        self.note_id(given.to_owned(), &row.id);
        self.settle(Record::load(self.change.store, &row.id)?, row, at)
    }
}

/// For each row, the index of its record. Equals pair first, then the closest.
/// A row that is alone with its number has nowhere else to go.
fn pair(rows: &[&Record], records: &[Record], is_alone: bool) -> Vec<Option<usize>> {
    let mut by_content = HashMap::<_, VecDeque<usize>>::new();
    for (index, record) in records.iter().enumerate() {
        by_content
            .entry(content(record))
            .or_default()
            .push_back(index);
    }
    let equal = |row: &&Record| by_content.get_mut(&content(row))?.pop_front();
    let mut matches = Vec::from_iter(rows.iter().map(equal));
    let mut left = Vec::from_iter(by_content.into_values().flatten());
    left.sort_unstable();

    let mut pairs = Vec::new();
    let unmatched = (0..rows.len()).filter(|&row| matches[row].is_none());
    for (place, row) in unmatched.enumerate() {
        let nearby = left.iter().skip(place.saturating_sub(MOST_COMPARED / 2));
        for &record in nearby.take(MOST_COMPARED) {
            let likeness = Likeness::of(&records[record], rows[row]);
            if is_alone || !likeness.is_other() {
                let mut fields = Field::differing(&records[record], rows[row]);
                fields.retain(|field| *field != Field::Id);
                pairs.push((likeness.is_doubtful(), fields.len(), row, record));
            }
        }
    }
    pairs.sort_unstable();
    let mut is_taken = vec![false; records.len()];
    for (_, _, row, record) in pairs {
        if matches[row].is_none() && !is_taken[record] {
            (matches[row], is_taken[record]) = (Some(record), true);
        }
    }
    matches
}
