//! Taking in a colleague's work. Each signed field arrives as a correction
//! under its author's name, unless it would replace one that the author never saw.

mod records;
mod shared;

use super::authors::is_a_name;
use super::claims::{ClaimSet, by_record};
use super::{Authors, Conflict, Merger};
use crate::catalogue::Result;
use crate::evidence::claim::Claim;
use crate::evidence::contribution::{Contribution, Signature, Signed, value_mark};
use crate::import::Locus;
use crate::store::{Provenance, RecordClaims, Stored};

impl Merger<'_> {
    /// What records refer to is corrected before they are, and removed after.
    pub(super) fn receive(&mut self, work: Contribution, at: &Locus) -> Result {
        let origin = &at.to_string();
        let (games_gone, games) = by_removal(work.games);
        let (sources_gone, sources) = by_removal(work.sources);
        let (games_merged, games_gone): (Vec<_>, _) =
            games_gone.into_iter().partition(|g| g.into.is_some());
        let (sources_merged, sources_gone): (Vec<_>, _) =
            sources_gone.into_iter().partition(|s| s.into.is_some());
        let (records_gone, records) = by_removal(work.records);
        for game in games_merged.iter().chain(&games) {
            self.receive_game(game, origin)?;
        }
        for source in sources.iter().chain(&sources_merged) {
            self.receive_source(source, origin)?;
        }
        for record in records.into_iter().chain(records_gone) {
            self.receive_record(record, at)?;
        }
        for game in &games_gone {
            self.receive_game(game, origin)?;
        }
        for source in &sources_gone {
            self.receive_source(source, origin)?;
        }
        self.receive_claims(work.claims, origin)?;
        for ruleset in work.rulesets {
            let value = self.admit_ruleset(&ruleset.value, origin)?;
            self.receive_thing(&value, &ruleset.signatures, origin)?;
        }
        for period in work.periods {
            self.receive_thing(&period.value, &period.signatures, origin)?;
        }
        for area in work.areas {
            self.receive_thing(&area.value, &area.signatures, origin)?;
        }
        Ok(())
    }

    fn receive_claims(&mut self, theirs: Vec<Signed<Claim>>, origin: &str) -> Result {
        self.store_claims()?;
        let mut claims = Vec::new();
        for signed in theirs {
            claims.push((self.with_id_here(signed.value)?, signed.signatures));
        }
        for (record, offered) in by_record(claims) {
            let stored = RecordClaims::load(self.change.store, &record)?;
            let (mut set, mut all) = (ClaimSet::new(&record, stored.as_ref()), Vec::new());
            for (claim, signatures) in offered {
                all.extend(signatures.into_iter().map(|signature| Signature {
                    fields: vec![claim.id.clone()],
                    ..signature
                }));
                set.put(claim);
            }
            self.receive_thing(&set.all, &all, origin)?;
        }
        Ok(())
    }

    fn receive_thing<T: Stored>(
        &mut self,
        theirs: &T,
        signatures: &[Signature],
        origin: &str,
    ) -> Result {
        let Some(stored) = T::load(self.change.store, theirs.name())? else {
            return self.put(None, theirs, signed(signatures, origin));
        };
        let (merged, taken) = self.reconcile(&stored, theirs, signatures)?;
        self.put(Some(&stored), &merged, signed(&taken, origin))
    }

    /// The stored thing with the signed fields that it may take, and their signatures.
    fn reconcile<T: Stored>(
        &mut self,
        stored: &T,
        theirs: &T,
        signatures: &[Signature],
    ) -> Result<(T, Vec<Signature>)> {
        let authors = Authors::of(self.change.store, T::KIND, stored.name())?;
        let (own, offered) = (stored.texts(), theirs.texts());
        let mut taken = Vec::new();
        for signature in signatures {
            let mut fields = Vec::new();
            for field in &signature.fields {
                if is_a_name(T::KIND, field) || authors.has_heard(field, &signature.token) {
                    continue;
                }
                let (own, offered) = (own.get(field), offered.get(field));
                match authors.correction(field, own.is_some()) {
                    Some(_) if own == offered => {}
                    Some(say)
                        if !self.overwrite && !replaces(signature, &say.signature, field, own) =>
                    {
                        let values = [own, offered].map(Option::<&String>::cloned);
                        self.conflict::<T>(stored.name(), field, values, signature);
                    }
                    _ => fields.push(field.clone()),
                }
            }
            if !fields.is_empty() {
                taken.push(Signature {
                    fields,
                    ..signature.clone()
                });
            }
        }
        let mut merged = stored.clone();
        merged.copy_all(taken.iter().flat_map(|taken| &taken.fields), theirs);
        Ok((merged, taken))
    }

    /// Whether the thing may go. It may not with a correction that its remover never saw.
    fn may_remove<T: Stored>(
        &mut self,
        stored: &T,
        signature: &Signature,
        fate: &str,
    ) -> Result<bool> {
        if self.overwrite {
            return Ok(true);
        }
        let authors = Authors::of(self.change.store, T::KIND, stored.name())?;
        let (own, mut may) = (stored.texts(), true);
        for correction in &authors.signatures(stored) {
            for field in &correction.fields {
                if !replaces(signature, correction, field, own.get(field)) {
                    let values = [own.get(field).cloned(), Some(fate.to_owned())];
                    self.conflict::<T>(stored.name(), field, values, signature);
                    may = false;
                }
            }
        }
        Ok(may)
    }

    /// Tells of the corrections to a thing that somebody here has removed or merged.
    fn miss<T: Stored>(&mut self, name: &str, theirs: &T, signatures: &[Signature]) -> Result {
        let authors = Authors::of(self.change.store, T::KIND, name)?;
        let successor = self.removed[&T::KIND]
            .get(name)
            .and_then(|r| r.successor.as_deref());
        let (fate, offered) = (fate(successor), theirs.texts());
        for signature in signatures {
            for field in &signature.fields {
                if !authors.has_heard(field, &signature.token) {
                    let values = [Some(fate.clone()), offered.get(field).cloned()];
                    self.conflict::<T>(name, field, values, signature);
                }
            }
        }
        Ok(())
    }

    fn conflict<T: Stored>(
        &mut self,
        name: &str,
        field: &str,
        [kept, offered]: [Option<String>; 2],
        by: &Signature,
    ) {
        self.report.conflicts.push(Conflict {
            kind: T::KIND.name(),
            name: name.to_owned(),
            field: field.to_owned(),
            kept,
            offered,
            author: by.author.clone(),
            reason: by.reason.clone(),
        });
    }
}

/// Whether the author of `theirs` had seen this correction, or its value.
fn replaces(theirs: &Signature, own: &Signature, field: &str, value: Option<&String>) -> bool {
    let mark = value_mark(field, value.map(String::as_str));
    theirs.token == own.token
        || theirs
            .replaces
            .iter()
            .any(|seen| *seen == own.token || *seen == mark)
}

/// In a conflict, this stands for the value of a thing that has gone.
fn fate(successor: Option<&str>) -> String {
    successor.map_or_else(
        || "(removed)".to_owned(),
        |name| format!("(merged into {name})"),
    )
}

fn signed(signatures: &[Signature], origin: &str) -> Provenance {
    let received = |signature: &Signature| Signature {
        received: true,
        ..signature.clone()
    };
    Provenance {
        signatures: (!signatures.is_empty()).then(|| signatures.iter().map(received).collect()),
        ..Provenance::at(Some(origin))
    }
}

/// The removed things, and the others.
fn by_removal<T>(things: Vec<Signed<T>>) -> (Vec<Signed<T>>, Vec<Signed<T>>) {
    things.into_iter().partition(|thing| thing.removed)
}
