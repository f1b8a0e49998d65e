//! Undoing a change, by a further change that can itself be undone.

use super::history::Task;
use super::merge::{Merger, copy_field};
use super::{Catalogue, Error, Result};
use crate::evidence::record::Record;
use crate::store::{Action, Change, ChangeNote, Effect, Kind, Revision, Stored};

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
    pub fn undo(&self, number: Option<i64>, reason: Option<&str>) -> Result<Undone> {
        let change = self.store.begin(Action::Undo, reason)?;
        let undone = self.change_to_undo(number, change.number)?;
        let mut revisions = self.store.revisions_by(undone.number)?;
        // What records refer to comes back before they do, and goes after.
        revisions.sort_by_key(|revision| match (revision.kind, revision.effect) {
            (Kind::Record, _) => 1,
            (_, Effect::Added) => 2,
            _ => 0,
        });
        let mut merger = Merger::new(&change)?;
        for revision in &revisions {
            match revision.kind {
                Kind::Record => undo_record(&mut merger, &change, revision)?,
                _ => Restore(&change).run_on(revision)?,
            }
        }
        change.undoes(undone.number)?;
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
        match (&self.later, &self.now) {
            (Some(later), Some(now)) => (later.differences(now).iter())
                .any(|difference| fields.is_empty() || fields.contains(&difference.field)),
            (later, now) => later.is_some() != now.is_some(),
        }
    }
}

/// A record goes back field by field, so later changes to other fields stay.
fn undo_record(merger: &mut Merger, change: &Change, revision: &Revision) -> Result {
    let versions = Versions::<Record>::of(change, revision)?;
    if versions.has_moved_on(&revision.fields) {
        return Err(conflict(change, revision)?);
    }
    let Some(mut restored) = versions.earlier else {
        return Ok(versions.now.map_or(Ok(()), |now| change.remove(&now))?);
    };
    if let Some(now) = &versions.now {
        let earlier = std::mem::replace(&mut restored, now.clone());
        for field in &revision.fields {
            copy_field(&field.parse()?, &earlier, &mut restored);
        }
    }
    merger.link(&mut restored, None)?;
    Ok(change.put(versions.now.as_ref(), &restored, None)?)
}

struct Restore<'a>(&'a Change<'a>);

impl Task for Restore<'_> {
    type Output = ();

    fn run<T: Stored>(self, revision: &Revision) -> Result {
        let change = self.0;
        let versions = Versions::<T>::of(change, revision)?;
        // A game or source that other records have come to need simply stays.
        if versions.earlier.is_none() && T::is_in_use(change.store, &revision.name)? {
            return Ok(());
        }
        if versions.has_moved_on(&[]) {
            return Err(conflict(change, revision)?);
        }
        match (versions.earlier, versions.now) {
            (Some(earlier), now) => Ok(change.put(now.as_ref(), &earlier, None)?),
            (None, now) => Ok(now.map_or(Ok(()), |now| change.remove(&now))?),
        }
    }
}

fn conflict(change: &Change, revision: &Revision) -> Result<Error> {
    let overlaps = |later: &Revision| {
        let whole = revision.fields.is_empty() || later.fields.is_empty();
        whole
            || later
                .fields
                .iter()
                .any(|field| revision.fields.contains(field))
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
