//! Merging a record with the stored one of its id, field by field.

use std::collections::HashSet;

use super::absorb::drop_repeats;
use super::values::{keep_citations, keep_whole, says_no_more};
use super::{Authors, Correction, Merger, numbered};
use crate::catalogue::Result;
use crate::evidence::field::{Field, distinct};
use crate::evidence::record::{DLP_PREFIX, Record};
use crate::evidence::text::quoted;
use crate::import::Locus;
use crate::store::{Kind, Overruled, Provenance, Stored};

impl Merger<'_> {
    pub(super) fn take_record(&mut self, mut offered: Record, at: &Locus) -> Result {
        if let Some(cause) = self.fault_of(&offered, at) {
            self.report.faults.push(at.clone().remark(cause));
            return Ok(());
        }
        self.identify(&mut offered)?;
        self.keep_known_pictures(&mut offered, at)?;
        if let Some(vocabulary) = &mut self.vocabulary
            && !offered.id.starts_with(DLP_PREFIX)
        {
            let slips = vocabulary.slips(&offered).into_iter();
            self.report
                .warnings
                .extend(slips.map(|slip| at.clone().remark(slip)));
        }
        if offered.uid.is_none() && numbered::stem(&offered.id).is_some() {
            return self.take_numbered(offered, at);
        }
        self.settle(Record::load(self.change.store, &offered.id)?, offered, at)
    }

    fn fault_of(&mut self, offered: &Record, at: &Locus) -> Option<String> {
        if let Err(error) = self.check_game(offered) {
            return Some(error.to_string());
        }
        let first = self.file.uids.insert(offered.uid.clone()?, at.clone())?;
        Some(format!(
            "it has the uid of {first}; if it is a record of its own, empty its `uid`"
        ))
    }

    /// Stores a record that has its id here, unless it may be of another object.
    pub(super) fn settle(&mut self, stored: Option<Record>, offered: Record, at: &Locus) -> Result {
        let removed = match stored {
            None => self.last_version::<Record>(&offered.id)?,
            Some(_) => None,
        };
        let doubt = stored
            .as_ref()
            .or(removed.as_ref())
            .map(|known| self.doubt(known, &offered));
        match doubt.transpose()?.flatten() {
            Some(likeness) => self.suspect(offered, likeness, at),
            None => self.store_record(stored, offered, at),
        }
    }

    pub(super) fn store_record(
        &mut self,
        stored: Option<Record>,
        mut offered: Record,
        at: &Locus,
    ) -> Result {
        let mut provenance = Provenance::at(None);
        let origin = &*provenance.origin.insert(at.to_string());
        let Some(stored) = stored else {
            if let Some(removal) = self.removed[&Kind::Record].get(&offered.id) {
                self.report.left_removed.insert(offered.id, removal.change);
                return Ok(());
            }
            self.link(&mut offered, Some(origin))?;
            return self.put(None, &offered, provenance);
        };
        if let Some(field) = self.file.cut_off.get(&offered.id) {
            keep_whole(field, &stored, &mut offered);
        }
        self.link(&mut offered, Some(origin))?;
        if self.file.partial.contains(&Field::Areas) {
            offered.areas = distinct(stored.areas.iter().cloned().chain(offered.areas));
        }
        keep_citations(&stored, &mut offered, true);
        let merged = self.merge(&stored, &offered)?;
        provenance.overruled = self.overruled(&stored, &merged)?;
        for lost in &provenance.overruled {
            self.report.warnings.push(at.clone().remark(format!(
                "{}: its {} replaces {} from {}, which the history keeps",
                stored.id,
                lost.field,
                quoted(&lost.value),
                lost.origin.as_deref().unwrap_or("an earlier file")
            )));
        }
        self.put(Some(&stored), &merged, provenance)
    }

    fn merge(&mut self, stored: &Record, offered: &Record) -> Result<Record> {
        let mut merged = stored.clone();
        merged.uid = merged.uid.or(offered.uid.clone());
        let mut fields = Field::differing(stored, offered);
        fields
            .retain(|field| field.get(offered).is_some() && !says_no_more(field, stored, offered));
        if fields.is_empty() && offered.attachments.is_empty() {
            return Ok(merged);
        }
        let authors = Authors::of(self.change.store, Kind::Record, &stored.id)?;
        for field in fields {
            let kept = field.get(stored);
            match authors.guardian(&field.to_string(), kept.is_some(), self.change.action) {
                None => field.copy(offered, &mut merged),
                Some(say) => self.report.corrections.push(Correction {
                    record: stored.id.clone(),
                    field: field.to_string(),
                    change: say.change,
                    author: say.signature.author,
                    received: say.signature.received,
                    kept,
                    offered: field.get(offered),
                }),
            }
        }
        // Pictures add up, but for those that somebody has taken off.
        let past = authors.before_corrections::<Record>(self.change.store)?;
        let had = HashSet::<&String>::from_iter(
            past.iter()
                .flat_map(|old| &old.attachments)
                .map(|old| &old.sha256),
        );
        let new = offered
            .attachments
            .iter()
            .filter(|new| !had.contains(&new.sha256));
        merged.attachments.extend(new.cloned());
        drop_repeats(&mut merged);
        Ok(merged)
    }

    /// The values that an earlier file of this import gave, and that now go.
    /// The change keeps only its net effect, so they would be in no history.
    pub(super) fn overruled(&self, stored: &Record, new: &Record) -> Result<Vec<Overruled>> {
        let (store, number) = (self.change.store, self.change.number);
        if self.file_that_held(&stored.id).is_none() {
            return Ok(Vec::new());
        }
        let Some(first) = store.earlier::<Record>(number, &stored.id)? else {
            return Ok(Vec::new());
        };
        let (first, revisions) = (
            first.unwrap_or_default().texts(),
            store.revisions_of(Kind::Record, &stored.id)?,
        );
        let origin = revisions
            .last()
            .and_then(|(_, revision)| revision.origin.as_ref());
        let lost = stored
            .differences(new)
            .into_iter()
            .filter_map(|difference| {
                let value = difference.before?;
                let is_kept = first.get(&difference.field) == Some(&value)
                    || difference
                        .after
                        .is_some_and(|after| after.starts_with(&format!("{value}; ")));
                (!is_kept).then(|| Overruled {
                    field: difference.field,
                    value,
                    origin: origin.cloned(),
                })
            });
        Ok(lost.collect())
    }

    /// Makes a record refer to stored games and stored sources.
    pub fn link(&mut self, record: &mut Record, origin: Option<&str>) -> Result {
        for game in record.game.iter_mut().chain(&mut record.or_games) {
            *game = self.game_name(game, origin)?;
        }
        for citation in &mut record.sources {
            self.link_citation(citation, origin)?;
        }
        drop_repeats(record);
        Ok(())
    }

    /// What a file says of a picture's kind and size is not trusted.
    pub(super) fn keep_known_pictures(&mut self, record: &mut Record, at: &Locus) -> Result {
        for mut attachment in std::mem::take(&mut record.attachments) {
            if let Some((media_type, bytes)) =
                self.change.store.picture_facts(&attachment.sha256)?
            {
                (attachment.media_type, attachment.bytes) = (media_type, bytes.into());
                record.attachments.push(attachment);
            } else {
                self.report.warnings.push(at.clone().remark(format!(
                    "{}: the picture {} is left out, since only its name is here; \
                     a data package holds the pictures",
                    record.id,
                    quoted(&attachment.name)
                )));
            }
        }
        Ok(())
    }
}
