//! Who gave each field its value, and so who may replace it.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::catalogue::Result;
use crate::evidence::contribution::{Signature, value_mark};
use crate::store::{Action, ChangeNote, Effect, Kind, Revision, Store, Stored};

/// The changes to one thing, oldest first.
pub struct Authors {
    revisions: Vec<(ChangeNote, Revision)>,
    /// By change. Each claim is a field, so one revision may name thousands.
    named: HashMap<i64, Named>,
}

/// The fields that a revision names.
struct Named {
    changed: HashSet<String>,
    /// Each with the place of the last signature that has it.
    signed: HashMap<String, usize>,
}

impl Named {
    fn by(revision: &Revision) -> Named {
        let mut signed = HashMap::new();
        for (place, signature) in revision.signatures.iter().flatten().enumerate() {
            signed.extend(signature.fields.iter().map(|field| (field.clone(), place)));
        }
        Named {
            changed: revision.fields.iter().cloned().collect(),
            signed,
        }
    }
}

/// The word of one change on a field.
pub struct Say {
    pub change: i64,
    rank: Rank,
    /// It names no fields, unless it came with the revision.
    pub signature: Signature,
}

/// The bundled records are our summary of what an import has at first hand.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rank {
    Bundled,
    Imported,
    Corrected,
}

impl Rank {
    fn of(action: Action) -> Rank {
        match action {
            Action::Bundle => Rank::Bundled,
            Action::Import => Rank::Imported,
            _ => Rank::Corrected,
        }
    }
}

impl Say {
    fn of(note: &ChangeNote, rank: Rank) -> Say {
        Say {
            change: note.number,
            rank,
            signature: Signature {
                author: note.author.clone(),
                reason: note.reason.clone(),
                at: note.at.clone(),
                token: note.token.clone(),
                ..Signature::default()
            },
        }
    }

    fn signed(note: &ChangeNote, signature: &Signature) -> Say {
        Say {
            change: note.number,
            rank: Rank::Corrected,
            signature: signature.clone(),
        }
    }
}

impl Authors {
    pub fn of(store: &Store, kind: Kind, name: &str) -> Result<Authors> {
        let revisions = store.revisions_of(kind, name)?;
        let named = revisions
            .iter()
            .map(|(note, revision)| (note.number, Named::by(revision)));
        Ok(Authors {
            named: named.collect(),
            revisions,
        })
    }

    /// `None` if the revision gave the field no value of its own. A field that
    /// was left empty when the thing was added is nobody's.
    fn say(
        &self,
        field: &str,
        has_value: bool,
        (note, revision): &(ChangeNote, Revision),
    ) -> Option<Say> {
        let named = &self.named[&note.number];
        if let Some((&place, signatures)) =
            named.signed.get(field).zip(revision.signatures.as_ref())
        {
            return Some(Say::signed(note, &signatures[place]));
        }
        let rank = match revision.kind {
            // These can only be imported, and are always somebody's own work.
            Kind::Ruleset | Kind::Claims | Kind::Area | Kind::Period
                if note.action == Action::Import =>
            {
                Rank::Corrected
            }
            _ => Rank::of(note.action),
        };
        // A game or a source is added on the way, when a record names it.
        let is_incidental =
            revision.signatures.is_some() || matches!(revision.kind, Kind::Game | Kind::Source);
        match revision.effect {
            Effect::Added if !has_value => None,
            Effect::Added if is_incidental && rank == Rank::Corrected => {
                Some(Say::of(note, Rank::Imported))
            }
            Effect::Added => Some(Say::of(note, rank)),
            _ if revision.signatures.is_some() || !named.changed.contains(field) => None,
            _ => Some(Say::of(note, rank)),
        }
    }

    /// Newest first, and back to the latest that added the thing.
    pub fn in_force(&self) -> impl Iterator<Item = &(ChangeNote, Revision)> {
        let is_in_force = |(note, _): &&(ChangeNote, Revision)| note.is_in_force();
        let mut all = self.revisions.iter();
        let added = all.rposition(|r| is_in_force(&r) && r.1.effect == Effect::Added);
        let since = self.revisions[added.unwrap_or(0)..].iter();
        since.filter(is_in_force).rev()
    }

    fn last_say(&self, field: &str, has_value: bool) -> Option<Say> {
        let mut revisions = self.in_force();
        revisions.find_map(|revision| self.say(field, has_value, revision))
    }

    /// The word on this field that outranks a newcomer's, if there is one.
    pub fn guardian(&self, field: &str, has_value: bool, newcomer: Action) -> Option<Say> {
        let say = self.last_say(field, has_value);
        say.filter(|say| say.rank > Rank::of(newcomer))
    }

    /// The correction that gave the field its value, if one did.
    pub fn correction(&self, field: &str, has_value: bool) -> Option<Say> {
        self.guardian(field, has_value, Action::Import)
    }

    /// The corrections in force on the thing as it is, each with its fields.
    pub fn signatures<T: Stored>(&self, thing: &T) -> Vec<Signature> {
        let texts = thing.texts();
        let mut fields = BTreeSet::from_iter(texts.keys());
        fields.extend(self.in_force().flat_map(|(_, revision)| &revision.fields));
        let mut signatures: Vec<Signature> = Vec::new();
        for field in fields
            .into_iter()
            .filter(|field| !is_a_name(T::KIND, field))
        {
            let Some(Say { mut signature, .. }) = self.correction(field, texts.contains_key(field))
            else {
                continue;
            };
            // Each claim travels by itself, with only what it replaces.
            let joins = if T::KIND == Kind::Claims {
                0
            } else {
                usize::MAX
            };
            match signatures
                .iter_mut()
                .take(joins)
                .find(|s| s.token == signature.token)
            {
                Some(same) => same.fields.push(field.clone()),
                None => {
                    signature.fields = vec![field.clone()];
                    signatures.push(signature);
                }
            }
        }
        signatures.sort_by(|a, b| a.at.cmp(&b.at));
        signatures
    }

    /// Who removed the thing, if that is the last that was done to it.
    pub fn removal(&self) -> Option<Say> {
        let (note, revision) = self.in_force().next()?;
        let say = match revision.signatures.iter().flatten().next_back() {
            Some(signature) => Say::signed(note, signature),
            None => Say::of(note, Rank::Corrected),
        };
        (revision.effect == Effect::Removed).then_some(say)
    }

    /// Whether the correction with this token has had its say on the field
    /// already, or was replaced before it came.
    pub fn has_heard(&self, field: &str, token: &str) -> bool {
        let mut says = self
            .in_force()
            .filter_map(|revision| self.say(field, true, revision));
        says.any(|Say { signature, .. }| {
            signature.token == token || signature.replaces.iter().any(|other| other == token)
        })
    }

    /// The thing as it stood before each correction in force, newest first.
    pub fn before_corrections<T: Stored>(&self, store: &Store) -> Result<Vec<T>> {
        let mut versions = Vec::new();
        for (note, revision) in self.in_force() {
            if note.action.is_by_hand() || revision.signatures.is_some() {
                versions.extend(store.earlier(note.number, &revision.name)?.flatten());
            }
        }
        Ok(versions)
    }

    /// Adds to each signature all that this catalogue had in its fields before.
    /// That of a removal replaces what any field had.
    pub fn complete<T: Stored>(&self, signatures: &mut [Signature], store: &Store) -> Result {
        let own = signatures
            .iter_mut()
            .map(|signature| signature.replaces.drain(..));
        let mut replaced = Vec::from_iter(own.map(BTreeSet::from_iter));
        for noted @ (note, revision) in &self.revisions {
            let earlier = store.earlier::<T>(note.number, &revision.name)?.flatten();
            let texts = earlier.as_ref().map(T::texts).unwrap_or_default();
            for (signature, replaces) in signatures.iter().zip(&mut replaced) {
                let fields = match &signature.fields[..] {
                    [] => Vec::from_iter(texts.keys().chain(&revision.fields)),
                    fields => Vec::from_iter(fields),
                };
                for field in fields {
                    let value = texts.get(field).map(String::as_str);
                    replaces.extend(value.map(|value| value_mark(field, Some(value))));
                    let say = self.say(field, true, noted);
                    let say = say.filter(|say| say.rank == Rank::Corrected);
                    if let Some(Say { signature, .. }) = say {
                        replaces.extend(signature.replaces.into_iter().chain([signature.token]));
                    }
                }
            }
        }
        for (signature, mut replaces) in signatures.iter_mut().zip(replaced) {
            replaces.remove(&signature.token);
            signature.replaces = Vec::from_iter(replaces);
        }
        Ok(())
    }
}

/// What a thing is known by is no field to correct.
pub fn is_a_name(kind: Kind, field: &str) -> bool {
    kind != Kind::Claims && matches!(field, "name" | "uid" | "id")
}
