//! Adding and editing records.

use super::{Edit, Job};
use crate::catalogue::merge::{keep_citations, unused_id};
use crate::catalogue::target::written;
use crate::catalogue::vocabulary::Vocabulary;
use crate::catalogue::wording::shell_word;
use crate::catalogue::{Error, Result};
use crate::evidence::field::{Field, FieldError};
use crate::evidence::game::Game;
use crate::evidence::record::{DLP_PREFIX, LOCAL_PREFIX, Record, UID_PREFIX};
use crate::evidence::source::identity;
use crate::evidence::text::one_line;
use crate::store::{Effect, Kind, Provenance, Stored};

/// Whether the field can hold several values, or several lines.
fn grows(field: &Field) -> bool {
    use Field::*;
    !matches!(
        field,
        Id | Type | Game | NamedRuleset | Date | Confidence | Compiler | CompiledOn | Verified
    )
}

fn apply(edit: &Edit, record: &mut Record) -> Result {
    let field = |name: &str| name.parse().map_err(|FieldError(cause)| cause);
    for assignment in edit.assignments(field, grows)? {
        let (field, text) = (assignment.field, assignment.text);
        match field.get(record).filter(|_| assignment.appends) {
            Some(old) => field.set(record, &format!("{old}\n{text}"))?,
            None => field.set(record, text)?,
        }
    }
    Ok(())
}

impl Job<'_> {
    /// The change's token makes the uid, so a copy of the catalogue has the same.
    pub(super) fn add_record(&mut self, edit: &Edit) -> Result {
        let mut record = Record::default();
        apply(edit, &mut record)?;
        let store = self.change.store;
        if record.id.is_empty() {
            record.id = unused_id(store, &format!("{LOCAL_PREFIX}1"))?;
        } else if store.record_number(&record.id)?.is_some() {
            let cause = format!("{} exists already; `edit` changes it", record.id);
            return Err(Error::Refused(cause));
        }
        if !record.id.starts_with(DLP_PREFIX) {
            let token = self.catalogue.change(self.change.number)?.token;
            record.uid = Some(format!("{UID_PREFIX}{}", token.to_lowercase()));
        }
        self.done.names = vec![record.id.clone()];
        self.store_record(None, record, edit, &mut None)
    }

    /// `vocabulary` is that of the catalogue before the first of many records.
    pub(super) fn edit_record(
        &mut self,
        old: &Record,
        edit: &Edit,
        vocabulary: &mut Option<Vocabulary>,
    ) -> Result {
        let mut new = old.clone();
        apply(edit, &mut new)?;
        if new.id != old.id {
            let why = "an id cannot be changed, since citations and claims refer to it";
            return Err(Error::Refused(why.to_owned()));
        }
        self.store_record(Some(old), new, edit, vocabulary)
    }

    fn store_record(
        &mut self,
        old: Option<&Record>,
        mut new: Record,
        edit: &Edit,
        vocabulary: &mut Option<Vocabulary>,
    ) -> Result {
        let origin = edit.origin.as_deref();
        self.merger.check_game(&new)?;
        let vocabulary = match vocabulary {
            Some(vocabulary) => vocabulary,
            None => vocabulary.insert(Vocabulary::of(self.catalogue)?),
        };
        self.done.warnings.extend(vocabulary.novelties(&new));
        if let Some(date) = new
            .date
            .as_ref()
            .filter(|_| old.is_none_or(|old| old.date != new.date))
        {
            new.date = self.merger.periods()?.apply(date).or(new.date);
        }
        self.tell_of_doubts(old, &new)?;
        self.merger.link(&mut new, origin)?;
        if let Some(old) = old {
            self.respell_sources(old, &new)?;
            keep_citations(old, &mut new, false);
        }
        Ok(self.change.put(old, &new, Provenance::at(origin))?)
    }

    fn tell_of_doubts(&mut self, old: Option<&Record>, new: &Record) -> Result {
        let mut doubts = Vec::new();
        if let Some(date) = new
            .date
            .as_ref()
            .filter(|_| old.is_none_or(|old| old.date != new.date))
        {
            doubts.extend(date.doubts(&[]).into_iter().map(|doubt| doubt.message));
        }
        if !new.areas.is_empty()
            && new.points.is_empty()
            && old.is_none_or(|old| old.areas != new.areas)
        {
            let gazetteer = self.catalogue.gazetteer()?;
            if !new.areas.iter().any(|area| gazetteer.knows(area)) {
                doubts.push(format!(
                    "the gazetteer cannot place {}, so any regions shown are only the game's; \
                     give a location or a country too",
                    new.areas.join("; ")
                ));
            }
        }
        if old.is_none_or(|old| (&old.points, &old.areas) != (&new.points, &new.areas)) {
            doubts.extend(self.catalogue.gazetteer()?.doubt(&new.points, &new.areas));
        }
        doubts.retain(|doubt| !self.done.warnings.contains(doubt));
        self.done.warnings.extend(doubts);
        Ok(())
    }

    /// To give a source that the record cites with other accents, case or
    /// punctuation is to correct the source.
    fn respell_sources(&mut self, old: &Record, new: &Record) -> Result {
        for given in new.sources.iter().map(|citation| &citation.source) {
            let is_respelt = |stored: &str| {
                one_line(stored) != one_line(&given.text)
                    && identity(stored) == identity(&given.text)
            };
            let mut cited = old.sources.iter().map(|citation| &citation.source);
            if cited.any(|old| old.key == given.key && is_respelt(&old.text))
                && let Some(stored) = Stored::load(self.change.store, given.name())?
            {
                let set = vec![("text".to_owned(), given.text.clone())];
                self.edit_source(
                    &stored,
                    &Edit {
                        set,
                        ..Edit::default()
                    },
                )?;
            }
        }
        Ok(())
    }

    /// To move a game's last record to a new game is most likely meant to rename it.
    pub(super) fn tell_of_abandoned_games(&mut self) -> Result {
        let (store, number) = (self.change.store, self.change.number);
        let revisions = store.revisions_by(number)?;
        let added = revisions
            .iter()
            .find(|r| (r.kind, r.effect) == (Kind::Game, Effect::Added));
        let Some(new) = added.map(|revision| &revision.name) else {
            return Ok(());
        };
        let mut left = Vec::new();
        for revision in revisions
            .iter()
            .filter(|r| r.fields.iter().any(|field| field == "game"))
        {
            let earlier = store.earlier::<Record>(number, &revision.name)?.flatten();
            left.extend(
                earlier
                    .and_then(|record| record.game)
                    .filter(|game| !left.contains(game)),
            );
        }
        if let [old] = &left[..]
            && Game::load(store, old)?.is_some()
        {
            let [from, into] = [old, new].map(|name| shell_word(&written(Kind::Game, name)));
            self.done.warnings.push(format!(
                "{new} has none of the description and regions of {old}; \
                 if they are one game, `ludarium merge {from} {into}` moves all of it"
            ));
        }
        Ok(())
    }
}
