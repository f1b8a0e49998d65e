//! Undoing a change, by a further change that can itself be undone.

use std::collections::BTreeSet;

use super::history::Task;
use super::merge::{Authors, Merger};
use super::{Catalogue, Error, Result};
use crate::evidence::game::Game;
use crate::evidence::source::Source;
use crate::store::{
    Action, Attribution, Change, ChangeNote, Effect, Kind, Provenance, Revision, Stored,
};

pub struct Undone {
    pub change: ChangeNote,
    /// The number of the change that undid it.
    pub by: i64,
    /// How many records the undo brought back, changed back and removed.
    pub restored: usize,
    pub changed: usize,
    pub removed: usize,
}

impl Catalogue {
    /// Undoes the change, or else the user's latest that is still in force.
    pub fn undo(&self, number: Option<i64>, by: &Attribution) -> Result<Undone> {
        let change = self.store.begin(Action::Undo, by)?;
        let undone = self.change_to_undo(number, change.number)?;
        let mut revisions = self.store.revisions_by(undone.number)?;
        // What records refer to comes back before they do, and goes after.
        revisions.sort_by_key(|revision| match (revision.kind, revision.effect) {
            (Kind::Record, _) => 1,
            (_, Effect::Added) => 2,
            _ => 0,
        });
        let mut merger = Merger::new(&change)?;
        // The games and sources that may now have nothing left to be here for.
        let mut freed = BTreeSet::new();
        for revision in &revisions {
            if revision.kind != Kind::Record {
                Restore(&change).run_on(revision)?;
                freed.insert((revision.kind, revision.name.clone()));
            } else if let Some(record) =
                restore(&change, revision, |record| merger.link(record, None))?
            {
                freed.extend(record.games().map(|game| (Kind::Game, game.clone())));
                let keys = record
                    .sources
                    .into_iter()
                    .filter_map(|cited| cited.source.key);
                freed.extend(keys.map(|key| (Kind::Source, key)));
            }
        }
        change.undoes(undone.number)?;
        // To undo an undo puts back just what that one took.
        for (kind, name) in freed.into_iter().filter(|_| undone.action != Action::Undo) {
            match kind {
                Kind::Game => remove_if_idle::<Game>(&change, &name)?,
                Kind::Source => remove_if_idle::<Source>(&change, &name)?,
                _ => {}
            }
        }
        let number = change.number;
        change.commit(&format!("change {}", undone.number))?;
        let of_records = revisions
            .iter()
            .filter(|revision| revision.kind == Kind::Record);
        let count = |effect| of_records.clone().filter(|r| r.effect == effect).count();
        Ok(Undone {
            change: undone,
            by: number,
            restored: count(Effect::Removed),
            changed: count(Effect::Changed),
            removed: count(Effect::Added),
        })
    }

    /// `own` is the number of the undo that is under way.
    fn change_to_undo(&self, number: Option<i64>, own: i64) -> Result<ChangeNote> {
        let mut changes = self
            .changes()?
            .into_iter()
            .filter(|change| change.number != own);
        let Some(number) = number else {
            let latest =
                changes.rfind(|change| change.is_in_force() && change.action != Action::Bundle);
            return latest.ok_or_else(|| Error::Refused("there is nothing to undo".to_owned()));
        };
        match changes.find(|change| change.number == number) {
            Some(change) if !change.undone => Ok(change),
            Some(_) => Err(Error::Refused(format!("change {number} is undone already"))),
            None => Err(Error::NoChange(number)),
        }
    }
}

/// A thing before a change, as that left it, and now.
struct Versions<T> {
    earlier: Option<T>,
    later: Option<T>,
    now: Option<T>,
}

impl<T: Stored> Versions<T> {
    fn of(change: &Change, revision: &Revision) -> Result<Versions<T>> {
        let (store, name) = (change.store, &revision.name);
        Ok(Versions {
            earlier: store.earlier(revision.change, name)?.flatten(),
            later: store.later(revision.change, name)?,
            now: T::load(store, name)?,
        })
    }

    /// Whether it has changed since: in one of `fields`, or at all if none is given.
    fn has_moved_on(&self, fields: &[String]) -> bool {
        let fields = BTreeSet::from_iter(fields);
        match (&self.later, &self.now) {
            (Some(later), Some(now)) => (later.differences(now).iter())
                .any(|difference| fields.is_empty() || fields.contains(&difference.field)),
            (later, now) => later.is_some() != now.is_some(),
        }
    }
}

/// A thing goes back field by field, so later changes to other fields stay.
/// Gives the version that it replaced.
fn restore<T: Stored>(
    change: &Change,
    revision: &Revision,
    link: impl FnOnce(&mut T) -> Result,
) -> Result<Option<T>> {
    let versions = Versions::<T>::of(change, revision)?;
    // A game or source that other records have come to need simply stays.
    if versions.earlier.is_none() && T::is_in_use(change.store, &revision.name)? {
        return Ok(None);
    }
    let fields = match (&versions.earlier, &versions.later) {
        (Some(earlier), Some(later)) => {
            Vec::from_iter(earlier.differences(later).into_iter().map(|d| d.field))
        }
        _ => Vec::new(),
    };
    // A correction may have confirmed a value, and altered nothing.
    if revision.effect == Effect::Changed && fields.is_empty() {
        return Ok(None);
    }
    if versions.has_moved_on(&fields) {
        return Err(conflict(change, revision)?);
    }
    let Versions { earlier, now, .. } = versions;
    match (earlier, &now) {
        (Some(earlier), _) => {
            let mut restored = now.clone().unwrap_or_else(|| earlier.clone());
            restored.copy_all(&fields, &earlier);
            link(&mut restored)?;
            change.put(now.as_ref(), &restored, Provenance::default())?;
        }
        (None, Some(now)) => change.remove(&revision.name, Some(now), Provenance::default())?,
        (None, None) => {}
    }
    Ok(now)
}

struct Restore<'a>(&'a Change<'a>);

impl Task for Restore<'_> {
    type Output = ();

    fn run<T: Stored>(self, revision: &Revision) -> Result {
        restore::<T>(self.0, revision, |_| Ok(())).map(drop)
    }
}

/// Removes what outlived the undoing of its own change for the sake of records
/// that have now gone too.
fn remove_if_idle<T: Stored>(change: &Change, name: &str) -> Result {
    let store = change.store;
    if let Some(thing) = T::load(store, name)?
        && !T::is_in_use(store, name)?
        && Authors::of(store, T::KIND, name)?
            .in_force()
            .next()
            .is_none()
    {
        change.remove(name, Some(&thing), Provenance::default())?;
    }
    Ok(())
}

fn conflict(change: &Change, revision: &Revision) -> Result<Error> {
    let fields = BTreeSet::from_iter(&revision.fields);
    let overlaps = |later: &Revision| {
        let whole = revision.fields.is_empty() || later.fields.is_empty();
        whole || later.fields.iter().any(|field| fields.contains(field))
    };
    let since = change.store.revisions_of(revision.kind, &revision.name)?;
    let mut since = since
        .iter()
        .filter(|(_, later)| later.change > revision.change && overlaps(later));
    let culprit = since
        .clone()
        .rfind(|(note, _)| note.is_in_force())
        .or_else(|| since.next_back());
    let advice = culprit.map(|(note, _)| format!(", by change {}; undo that first", note.number));
    Ok(Error::Refused(format!(
        "change {} cannot be undone: the {} {} has changed since{}",
        revision.change,
        revision.kind.name(),
        revision.name,
        advice.unwrap_or_default()
    )))
}
