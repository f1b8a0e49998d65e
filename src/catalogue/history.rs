//! What was changed, when, and from what.

use std::collections::BTreeSet;

use super::names::spellings;
use super::{Catalogue, Error, Result};
use crate::evidence::contribution::Signature;
use crate::evidence::date::NamedPeriod;
use crate::evidence::game::Game;
use crate::evidence::place::Area;
use crate::evidence::record::Record;
use crate::evidence::source::Source;
use crate::store::{
    ChangeNote, Difference, Effect, Kind, Overruled, RecordClaims, Revision, Store, Stored,
    StoredRuleset,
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
    /// The corrections that it brought from another catalogue.
    pub received: Vec<Signature>,
    /// It only follows from a correction to something else.
    pub is_incidental: bool,
    /// What the thing was merged into, or renamed to.
    pub successor: Option<String>,
    pub overruled: Vec<Overruled>,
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
            Kind::Period => self.run::<NamedPeriod>(revision),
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
        let is_incidental = revision.signatures.as_ref().is_some_and(Vec::is_empty);
        let signatures = revision.signatures.into_iter().flatten();
        Ok(Step {
            received: signatures.filter(|signature| signature.received).collect(),
            is_incidental,
            successor: revision.successor,
            overruled: revision.overruled,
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

    /// All that has happened to a record, `source:KEY` or `game:NAME`, oldest
    /// first. It may have been removed.
    pub fn history(&self, text: &str) -> Result<Vec<(ChangeNote, Step)>> {
        let (kind, name) = self.kind_of(text)?;
        let names = spellings(name)
            .into_iter()
            .take(if kind == Kind::Record { 2 } else { 1 });
        for name in names {
            let mut revisions = self.store.revisions_of(kind, &name)?;
            if revisions.is_empty() {
                continue;
            }
            if kind == Kind::Game {
                revisions.extend(self.revisions_under_former_names(&name)?);
                revisions.sort_by_key(|(note, revision)| (note.number, revision.name == name));
            }
            let step = |(note, revision)| Ok((note, Step::of(revision, &self.store)?));
            return revisions.into_iter().map(step).collect();
        }
        match self.target(text)?.name() {
            meant if meant == text => Ok(Vec::new()),
            meant => self.history(&meant),
        }
    }

    fn revisions_under_former_names(&self, game: &str) -> Result<Vec<(ChangeNote, Revision)>> {
        let removals = self.store.removals(Kind::Game)?;
        let mut revisions = Vec::new();
        for former in BTreeSet::from_iter(removals.keys().filter(|former| *former != game)) {
            let successor = self.store.resolve::<Game>(former, &removals)?;
            if successor.is_some_and(|successor| successor.name == game) {
                revisions.extend(self.store.revisions_of(Kind::Game, former)?);
            }
        }
        Ok(revisions)
    }
}
