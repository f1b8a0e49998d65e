//! Who gave each field its value, and so who may replace it.

use crate::catalogue::Result;
use crate::store::{Action, Change, ChangeNote, Effect, Revision, Stored};

/// The changes in force on one thing, oldest first.
pub struct Authors {
    revisions: Vec<(ChangeNote, Revision)>,
    newcomer: Action,
}

impl Authors {
    pub fn of<T: Stored>(thing: &T, change: &Change) -> Result<Authors> {
        let mut revisions = change.store.revisions_of(T::KIND, thing.name())?;
        revisions.retain(|(note, _)| note.is_in_force());
        Ok(Authors {
            revisions,
            newcomer: change.action,
        })
    }

    /// The change whose word on this field outranks that of the change at
    /// hand, if there is one. A field that was left empty is nobody's.
    pub fn guardian(&self, field: &str, has_value: bool) -> Option<&ChangeNote> {
        let (author, revision) = self.revisions.iter().rfind(|(_, revision)| {
            revision.effect == Effect::Added || revision.fields.iter().any(|f| f == field)
        })?;
        let gave_it = has_value || revision.effect == Effect::Changed;
        (gave_it && rank(author.action) > rank(self.newcomer)).then_some(author)
    }
}

/// The bundled records are our summary of what an import has at first hand.
fn rank(action: Action) -> u8 {
    match action {
        Action::Bundle => 0,
        Action::Import => 1,
        Action::Add | Action::Edit | Action::Remove | Action::Undo => 2,
    }
}
