//! A user's own rulesets and claims.

use std::collections::{HashMap, HashSet};

use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::sql::{Json, json};
use super::{Kind, Result, Store, Stored};
use crate::evidence::claim::Claim;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredRuleset {
    pub id: String,
    pub game: String,
    pub toml: String,
}

/// The claims of one record, in their order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RecordClaims {
    pub record: String,
    pub claims: Vec<Claim>,
}

fn ruleset(row: &Row) -> rusqlite::Result<StoredRuleset> {
    let (id, game, toml) = row.try_into()?;
    Ok(StoredRuleset { id, game, toml })
}

impl Store {
    pub fn rulesets(&self) -> Result<Vec<StoredRuleset>> {
        self.rows(
            "SELECT id, game, toml FROM rulesets ORDER BY id",
            [],
            ruleset,
        )
    }

    pub fn claims(&self) -> Result<Vec<Claim>> {
        let sql = "SELECT claim FROM claims ORDER BY record, position";
        self.rows(sql, [], |row| json(row, 0))
    }
}

impl Stored for StoredRuleset {
    const KIND: Kind = Kind::Ruleset;

    fn name(&self) -> &str {
        &self.id
    }

    fn load(store: &Store, id: &str) -> Result<Option<StoredRuleset>> {
        store.row(
            "SELECT id, game, toml FROM rulesets WHERE id = ?",
            [id],
            ruleset,
        )
    }

    fn insert(&self, store: &Store) -> Result {
        let values = [&self.id, &self.game, &self.toml];
        store.run("INSERT INTO rulesets VALUES (?, ?, ?)", values)
    }

    fn delete(store: &Store, id: &str) -> Result {
        store.run("DELETE FROM rulesets WHERE id = ?", [id])
    }
}

impl Stored for RecordClaims {
    const KIND: Kind = Kind::Claims;

    fn name(&self) -> &str {
        &self.record
    }

    fn load(store: &Store, record: &str) -> Result<Option<RecordClaims>> {
        let sql = "SELECT claim FROM claims WHERE record = ? ORDER BY position";
        let claims: Vec<Claim> = store.rows(sql, [record], |row| json(row, 0))?;
        let record = record.to_owned();
        Ok((!claims.is_empty()).then_some(RecordClaims { record, claims }))
    }

    fn insert(&self, store: &Store) -> Result {
        (0..).zip(&self.claims).try_for_each(|(position, claim)| {
            let values = params![self.record, claim.id, position, Json(claim)];
            store.run("INSERT INTO claims VALUES (?, ?, ?, ?)", values)
        })
    }

    fn delete(store: &Store, record: &str) -> Result {
        store.run("DELETE FROM claims WHERE record = ?", [record])
    }

    fn copy(&mut self, id: &str, from: &RecordClaims) {
        self.copy_all([&id.to_owned()], from);
    }

    /// A claim that is new here takes the place that it has there.
    fn copy_all<'f>(&mut self, ids: impl IntoIterator<Item = &'f String>, from: &RecordClaims) {
        let ids = HashSet::<&String>::from_iter(ids);
        let theirs = from.claims.iter().filter(|claim| ids.contains(&claim.id));
        let mut new = HashMap::<_, _>::from_iter(theirs.map(|claim| (&claim.id, claim)));
        let kept = self
            .claims
            .drain(..)
            .filter_map(|own| match ids.contains(&own.id) {
                true => new.remove(&own.id).cloned(),
                false => Some(own),
            });
        let mut kept = Vec::from_iter(kept).into_iter();
        for (place, claim) in from.claims.iter().enumerate() {
            if new.contains_key(&claim.id) {
                let before = place.saturating_sub(self.claims.len());
                self.claims.extend(kept.by_ref().take(before));
                self.claims.push(claim.clone());
            }
        }
        self.claims.extend(kept);
    }

    /// Each claim counts as a field.
    fn fields(&self) -> Map<String, Value> {
        let field = |claim: &Claim| Some((claim.id.clone(), serde_json::to_value(claim).ok()?));
        self.claims.iter().filter_map(field).collect()
    }
}
