//! What was changed, when, and from what.

use super::names::spellings;
use super::{Catalogue, Error, Result};
use crate::evidence::game::Game;
use crate::evidence::place::Area;
use crate::evidence::record::Record;
use crate::evidence::source::Source;
use crate::store::{
    ChangeNote, Difference, Effect, Kind, RecordClaims, Revision, Store, Stored, StoredRuleset,
};

/// What one change did to one thing, field by field.
#[derive(Debug)]
pub struct Step {
    pub kind: Kind,
    pub name: String,
    pub effect: Effect,
    /// The file and the place in it that the new values came from.
    pub origin: Option<String>,
    /// None for an addition. A removal has each value that went.
    pub differences: Vec<Difference>,
}

/// Something to be done with a revision, whatever kind of thing it is of.
pub(super) trait Task {
    type Output;

    fn run<T: Stored>(self, revision: &Revision) -> Result<Self::Output>;

    fn run_on(self, revision: &Revision) -> Result<Self::Output>
    where
        Self: Sized,
    {
        match revision.kind {
            Kind::Record => self.run::<Record>(revision),
            Kind::Game => self.run::<Game>(revision),
            Kind::Source => self.run::<Source>(revision),
            Kind::Ruleset => self.run::<StoredRuleset>(revision),
            Kind::Claims => self.run::<RecordClaims>(revision),
            Kind::Area => self.run::<Area>(revision),
        }
    }
}

struct Compare<'a>(&'a Store);

impl Task for Compare<'_> {
    type Output = Vec<Difference>;

    fn run<T: Stored>(self, revision: &Revision) -> Result<Vec<Difference>> {
        let earlier = self.0.earlier::<T>(revision.change, &revision.name)?;
        let later = self.0.later::<T>(revision.change, &revision.name)?;
        Ok(earlier
            .flatten()
            .unwrap_or_default()
            .differences(&later.unwrap_or_default()))
    }
}

impl Step {
    /// The names of the fields that differ: `date, rules`.
    pub fn fields(&self) -> String {
        let names = self.differences.iter().map(|difference| &*difference.field);
        Vec::from_iter(names).join(", ")
    }

    pub(super) fn of(revision: Revision, store: &Store) -> Result<Step> {
        let differences = match revision.effect {
            Effect::Added => Vec::new(),
            Effect::Changed | Effect::Removed => Compare(store).run_on(&revision)?,
        };
        Ok(Step {
            kind: revision.kind,
            name: revision.name,
            effect: revision.effect,
            origin: revision.origin,
            differences,
        })
    }
}

impl Catalogue {
    /// Every change, oldest first.
    pub fn changes(&self) -> Result<Vec<ChangeNote>> {
        Ok(self.store.changes()?)
    }

    pub fn change(&self, number: i64) -> Result<ChangeNote> {
        self.store.change(number)?.ok_or(Error::NoChange(number))
    }

    /// All that one change did.
    pub fn steps(&self, change: i64) -> Result<Vec<Step>> {
        let revisions = self.store.revisions_by(change)?.into_iter();
        revisions
            .map(|revision| Step::of(revision, &self.store))
            .collect()
    }

    /// All that has happened to a record, oldest first. It may have been removed.
    pub fn history(&self, id: &str) -> Result<Vec<(ChangeNote, Step)>> {
        for id in spellings(id) {
            let revisions = self.store.revisions_of(Kind::Record, &id)?;
            if !revisions.is_empty() {
                let step = |(note, revision)| Ok((note, Step::of(revision, &self.store)?));
                return revisions.into_iter().map(step).collect();
            }
        }
        let meant = self.store.outline(self.number_of(id)?)?.id;
        if meant == id {
            Ok(Vec::new())
        } else {
            self.history(&meant)
        }
    }
}
