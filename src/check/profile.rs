//! What a ruleset comes to under its default readings, for the questions that
//! are asked of all rulesets at once.
//!
//! Pinning every bundled rule takes seconds, so `data/profiles.tsv` keeps the
//! answers. A line is used only while the ruleset and its claims are those that
//! it was made from, and the sweep holds every line against the engine.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use rustc_hash::FxHasher;
use serde::{Deserialize, Serialize};

use super::pin::pin;
use super::{Explanation, Label, Library, Listed, Played, Support, Verdict, bundled};
use crate::evidence::claim::Claim;
use crate::rules::{Alteration, Error, Game, InForce, Mechanism};

static KEPT: &str = include_str!("../../data/profiles.tsv");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub played: Played,
    /// Those of its default game, and of any option that a source attests.
    pub mechanisms: Vec<Attestation>,
    /// Each rule and option, by name.
    pub rules: Vec<(String, Label)>,
    /// What is left open in those that are not fully attested.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub open: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attestation {
    pub id: String,
    pub text: String,
    /// The records whose own claims show it. With none, it is only assumed,
    /// inferred or proposed.
    pub records: BTreeSet<String>,
}

impl Library {
    pub fn profile(&self, listed: &Listed) -> Result<Profile, Error> {
        if !listed.is_bundled || self.has_own_claims_for(listed) {
            return self.work_out_profile(listed);
        }
        let known = listed.profile.get().cloned().or_else(|| kept(listed));
        let profile = known.map_or_else(|| self.work_out_profile(listed), Ok)?;
        Ok(listed.profile.get_or_init(|| profile).clone())
    }

    /// One for each of [`Library::rulesets`].
    pub fn profiles(&self) -> Result<Vec<Profile>, Error> {
        self.rulesets()
            .par_iter()
            .map(|listed| self.profile(listed))
            .collect()
    }

    /// The label of each rule and option of a game, by name.
    pub fn labels(&self, game: &Game) -> Result<Vec<(String, Label)>, Error> {
        let is_its = |listed: &&Listed| {
            listed
                .ruleset()
                .is_ok_and(|own| Arc::ptr_eq(&own, &game.ruleset))
        };
        match self
            .find(game.id())
            .filter(is_its)
            .filter(|_| game.changed_choices().is_empty())
        {
            Some(listed) => Ok(self.profile(listed)?.rules),
            None => Ok(Explanation::new(self, game)?
                .named()
                .map(|(name, one)| (name, one.support.basis))
                .collect()),
        }
    }

    pub fn work_out_profile(&self, listed: &Listed) -> Result<Profile, Error> {
        let game = listed.game()?;
        let explanation = Explanation::new(self, &game)?;
        let mut found = BTreeMap::new();
        for one in &explanation.rules {
            attest(
                &game,
                InForce {
                    rule: one.rule,
                    reading: None,
                },
                &one.support,
                &mut found,
            );
        }
        for (reading, options) in game.ruleset.readings.iter().zip(&explanation.options) {
            for (choice, one) in reading.choices().zip(options) {
                if one.in_force || one.support.basis <= Label::PartlyAttested {
                    let in_force = InForce {
                        rule: one.rule,
                        reading: Some(reading),
                    };
                    attest(&game.with(&choice)?, in_force, &one.support, &mut found);
                }
            }
        }
        let attestation = |(Mechanism { id, text }, records): (Mechanism, _)| Attestation {
            id: id.to_owned(),
            text: text.to_owned(),
            records,
        };
        let open = explanation
            .named()
            .filter(|(_, one)| !one.support.open.is_empty());
        Ok(Profile {
            played: self.plays_its_records(&game),
            mechanisms: found.into_iter().map(attestation).collect(),
            rules: explanation
                .named()
                .map(|(name, one)| (name, one.support.basis))
                .collect(),
            open: open
                .map(|(name, one)| (name, one.support.open.clone()))
                .collect(),
        })
    }
}

/// A record attests a mechanism if its own claims bear on the setting, and rule
/// out every neighbour that lacks the mechanism.
fn attest(
    game: &Game,
    in_force: InForce,
    support: &Support,
    found: &mut BTreeMap<Mechanism, BTreeSet<String>>,
) {
    let mut mechanisms = Vec::new();
    game.each_setting(|given| {
        if in_force.rule.makes(given.path) {
            mechanisms.extend(
                given
                    .mechanisms()
                    .into_iter()
                    .map(|one| (given.path.to_owned(), one)),
            );
        }
    });
    for &(_, mechanism) in &mechanisms {
        found.entry(mechanism).or_default();
    }
    if mechanisms.is_empty() || support.basis > Label::PartlyAttested {
        return;
    }
    let mut held: BTreeMap<&String, Vec<&Claim>> = BTreeMap::new();
    for check in support
        .checks
        .iter()
        .filter(|check| check.verdict == Verdict::Holds)
    {
        held.entry(&check.claim.record)
            .or_default()
            .push(&check.claim);
    }
    for (record, claims) in held {
        let pins = pin(game, in_force, &claims);
        for (path, mechanism) in &mechanisms {
            let loses_it =
                |other: &Alteration| other.path == *path && !other.mechanisms.contains(mechanism);
            if pins.caught.iter().any(|other| other.path == *path)
                && !pins.uncaught.iter().any(loses_it)
            {
                found.entry(*mechanism).or_default().insert(record.clone());
            }
        }
    }
}

/// The start of a bundled ruleset's line: its id, and a digest of all that its
/// profile is made from.
pub fn key(listed: &Listed) -> String {
    let mut digest = FxHasher::default();
    let claims = listed
        .header
        .records
        .iter()
        .flat_map(|record| bundled::files_of(record));
    for text in [&*listed.text]
        .into_iter()
        .chain(claims.map(|file| file.text))
    {
        text.hash(&mut digest);
    }
    format!("{}\t{:016x}\t", listed.header.id, digest.finish())
}

/// It changes when the bundled profiles do, or the texts of a user's `own` rulesets.
pub fn profiles_digest<'t>(own: impl Iterator<Item = &'t str>) -> u64 {
    let mut digest = FxHasher::default();
    own.chain([KEPT]).for_each(|text| text.hash(&mut digest));
    digest.finish()
}

fn kept(listed: &Listed) -> Option<Profile> {
    static LINES: LazyLock<Vec<&str>> = LazyLock::new(|| KEPT.lines().collect());
    let key = key(listed);
    serde_json::from_str(LINES.iter().find_map(|line| line.strip_prefix(&key))?).ok()
}
