//! A colleague's records: added, corrected, removed and merged.

use super::{fate, signed};
use crate::catalogue::Result;
use crate::catalogue::merge::identity::is_counted;
use crate::catalogue::merge::{Authors, Merger, keep_citations};
use crate::evidence::contribution::{Signature, Signed};
use crate::evidence::record::Record;
use crate::evidence::text::quoted;
use crate::import::Locus;
use crate::store::{Kind, Stored};

impl Merger<'_> {
    pub(super) fn receive_record(&mut self, theirs: Signed<Record>, at: &Locus) -> Result {
        let Signed {
            value: mut record,
            signatures,
            ..
        } = theirs;
        if let Some(uid) = record.uid.as_ref().filter(|_| theirs.removed)
            && self.change.store.id_of_uid(uid)?.is_none()
        {
            return Ok(());
        }
        self.identify(&mut record)?;
        let stored = Record::load(self.change.store, &record.id)?;
        if let Some(stored) = &stored
            && self.refuse_if_other(stored, &record, &signatures, at)?
        {
            return Ok(());
        }
        if let Some(signature) = signatures.first().filter(|_| theirs.removed) {
            return self.receive_removal(&record.id, stored, theirs.into, signature, at);
        }
        let origin = at.to_string();
        self.keep_known_pictures(&mut record, at)?;
        let Some(stored) = stored else {
            if let Some(removal) = self.removed[&Kind::Record].get(&record.id) {
                self.report
                    .left_removed
                    .insert(record.id.clone(), removal.change);
                return self.miss(&record.id, &record, &signatures);
            }
            self.link(&mut record, Some(&origin))?;
            return self.put(None, &record, signed(&signatures, &origin));
        };
        // What is not signed, or has arrived before, must add no game and no source.
        let authors = Authors::of(self.change.store, Kind::Record, &stored.id)?;
        let mut offered = Record::default();
        for Signature { fields, token, .. } in &signatures {
            for field in fields
                .iter()
                .filter(|field| !authors.has_heard(field, token))
            {
                offered.copy(field, &record);
            }
        }
        self.sources.is_tentative = true;
        self.link(&mut offered, Some(&origin))?;
        self.sources.is_tentative = false;
        keep_citations(&stored, &mut offered, false);
        let (mut merged, taken) = self.reconcile(&stored, &offered, &signatures)?;
        merged.uid = merged.uid.or(record.uid);
        self.put(Some(&stored), &merged, signed(&taken, &origin))
    }

    /// An id from a spreadsheet may mean another object here than there.
    fn refuse_if_other(
        &mut self,
        stored: &Record,
        theirs: &Record,
        signatures: &[Signature],
        at: &Locus,
    ) -> Result<bool> {
        let mut uncorrected = theirs.clone();
        for field in signatures.iter().flat_map(|signature| &signature.fields) {
            uncorrected.copy(field, &Record::default());
        }
        let likeness = self.doubt(stored, &uncorrected)?;
        let Some(likeness) = likeness.filter(|likeness| likeness.is_other()) else {
            return Ok(false);
        };
        self.report.faults.push(at.clone().remark(format!(
            "the id {} is that of another object here: they differ in {}. \
             To keep both, use --id-prefix TEXT",
            quoted(&stored.id),
            likeness.differences.join(", ")
        )));
        Ok(true)
    }

    fn receive_removal(
        &mut self,
        id: &str,
        stored: Option<Record>,
        into: Option<Record>,
        signature: &Signature,
        at: &Locus,
    ) -> Result {
        let by = signed(std::slice::from_ref(signature), &at.to_string());
        let mut successor = None;
        if let Some(mut into) = into {
            self.receive_record(Signed::new(into.clone(), Vec::new()), at)?;
            self.identify(&mut into)?;
            successor = self.resolve::<Record>(&into.id)?;
        }
        let name = successor.as_ref().map(|record| record.id.clone());
        let Some(stored) = stored else {
            // The id of a record that was never here is not to be used up.
            let is_known = self.removed[&Kind::Record].contains_key(id);
            return match is_known || is_counted(id) {
                true => Ok(()),
                false => self.retire::<Record>(id, None, name.as_deref(), by),
            };
        };
        if name.as_deref() == Some(id)
            || !self.may_remove(&stored, signature, &fate(name.as_deref()))?
        {
            return Ok(());
        }
        match successor {
            Some(successor) => self.absorb_record(&stored, &successor, by),
            None => self.retire(id, Some(&stored), None, by),
        }
    }
}
