//! Merging claims.
//!
//! The history keeps a record's claims as one thing. So those of a file are
//! gathered, and each record's are read and written once.

use std::collections::HashMap;
use std::mem;

use super::Merger;
use super::identity::with_ids;
use crate::catalogue::Result;
use crate::evidence::claim::Claim;
use crate::evidence::record::Record;
use crate::import::Locus;
use crate::store::{Kind, Provenance, RecordClaims, Stored};

/// The claims of one record, by id.
pub(super) struct ClaimSet {
    pub all: RecordClaims,
    places: HashMap<String, usize>,
}

impl ClaimSet {
    pub fn new(record: &str, stored: Option<&RecordClaims>) -> ClaimSet {
        let claims = stored.map(|all| all.claims.clone()).unwrap_or_default();
        let ids = claims.iter().map(|claim| claim.id.clone());
        ClaimSet {
            places: ids.zip(0..).collect(),
            all: RecordClaims {
                record: record.to_owned(),
                claims,
            },
        }
    }

    fn get(&self, id: &str) -> Option<&Claim> {
        self.places.get(id).map(|&place| &self.all.claims[place])
    }

    /// In the place of the claim of its id, or else last.
    pub fn put(&mut self, claim: Claim) {
        let claims = &mut self.all.claims;
        let place = self.places.entry(claim.id.clone()).or_insert(claims.len());
        match claims.get_mut(*place) {
            Some(old) => *old = claim,
            None => claims.push(claim),
        }
    }
}

/// Each record's claims in their order, and the records in that of their first.
pub(super) fn by_record<T>(claims: Vec<(Claim, T)>) -> Vec<(String, Vec<(Claim, T)>)> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for (claim, with) in claims {
        let place = *places.entry(claim.record.clone()).or_insert_with(|| {
            groups.push((claim.record.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push((claim, with));
    }
    groups
}

impl Merger<'_> {
    pub(super) fn take_claim(&mut self, claim: Claim, at: &Locus) -> Result {
        let claim = self.with_id_here(claim)?;
        self.file.claims.push((claim, at.clone()));
        Ok(())
    }

    /// The claim, under the id that its record has here.
    pub(super) fn with_id_here(&mut self, mut claim: Claim) -> Result<Claim> {
        self.settle_rows()?;
        let id = self.renamed.get(&claim.record).unwrap_or(&claim.record);
        let successor = match self.removed[&Kind::Record].contains_key(id) {
            true => self.resolve::<Record>(id)?.map(|record| record.id),
            false => None,
        };
        claim.record = successor.unwrap_or_else(|| id.clone());
        Ok(claim)
    }

    /// The history names the first claim of a new set, and the last to alter an old one.
    pub(super) fn store_claims(&mut self) -> Result {
        for (record, offered) in by_record(mem::take(&mut self.file.claims)) {
            let stored = RecordClaims::load(self.change.store, &record)?;
            let (mut set, mut origin) = (ClaimSet::new(&record, stored.as_ref()), None);
            for (claim, at) in offered {
                if origin.is_none() || (stored.is_some() && set.get(&claim.id) != Some(&claim)) {
                    origin = Some(at.to_string());
                }
                set.put(claim);
            }
            self.put(stored.as_ref(), &set.all, Provenance::at(origin.as_deref()))?;
        }
        Ok(())
    }

    /// A claim whose id is taken gets the old record's id after its own.
    pub(super) fn move_claims(&mut self, from: &str, into: &str, by: &Provenance) -> Result {
        let (store, origin) = (self.change.store, by.origin.as_deref());
        let mut ids = HashMap::new();
        if let Some(moved) = RecordClaims::load(store, from)? {
            let stored = RecordClaims::load(store, into)?;
            let mut set = ClaimSet::new(into, stored.as_ref());
            for mut claim in moved.claims.iter().cloned() {
                let old = format!("{from}#{}", claim.id);
                into.clone_into(&mut claim.record);
                while set.get(&claim.id).is_some_and(|other| *other != claim) {
                    claim.id = format!("{}-{}", claim.id, from.replace('#', "-"));
                }
                ids.insert(old, format!("{into}#{}", claim.id));
                set.put(claim);
            }
            self.put(stored.as_ref(), &set.all, Provenance::at(origin))?;
            self.change
                .remove(from, Some(&moved), Provenance::following(origin))?;
            ids.insert(from.to_owned(), into.to_owned());
        }
        for old in store.rulesets()? {
            let mut new = old.clone();
            new.toml = with_ids(&old.toml, &ids);
            self.change
                .put(Some(&old), &new, Provenance::following(origin))?;
        }
        Ok(())
    }
}
