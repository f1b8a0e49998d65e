//! A claim: one thing that a record says about play.

mod count;
mod demonstration;
mod equipment;
mod extract;
mod file;
mod line;
mod stated;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use count::Count;
pub use demonstration::Demonstration;
pub use equipment::{Equipment, Grid};
pub use extract::extract;
pub use file::apply_defaults;
pub use stated::states_play;

/// The role, such as `elephant`, that each letter of a demonstration stands for.
pub type Roles = BTreeMap<String, String>;

/// One thing a record says about play, in our words. It knows no ruleset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The record that says it, which need not be in the catalogue yet.
    pub record: String,
    /// Other records that say the same at the same locator.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also_in: Vec<String>,
    /// Those are texts of their own, and so each is a witness. Otherwise they
    /// repeat one summary or point to one text.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub independent: bool,
    /// The record whose text this one repeats or points to, so that the two
    /// are one witness. `also_in` sets it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats: Option<String>,
    /// Unique among the claims of its record.
    pub id: String,
    /// Where the record says it: `verse 25`, `rule 14`.
    pub locator: String,
    pub statement: String,
    /// Who read the record so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// Why no play can test it: it is advice, or the passage is lost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub untestable: Option<String>,
    /// Why no test can be written for a rule of play: the engine lacks the means.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unplayed: Option<String>,
    #[serde(default, skip_serializing_if = "Roles::is_empty")]
    pub roles: Roles,
    /// A quarrel with another passage of the same record, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conflict: Option<String>,
    /// The record's own words, when a program and not a reader made the claim.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extracted_from: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub equipment: Option<Equipment>,
    #[serde(
        default,
        rename = "demonstration",
        deserialize_with = "line::tables_or_lines",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub demonstrations: Vec<Demonstration>,
}

impl Claim {
    /// What stops it from being checked as written.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let words = [
            ("record", &self.record),
            ("id", &self.id),
            ("locator", &self.locator),
            ("statement", &self.statement),
        ];
        for (key, _) in words.iter().filter(|(_, text)| text.trim().is_empty()) {
            faults.push(format!("`{key}` is empty"));
        }
        if self.id.contains('#') {
            faults.push("a claim's `id` cannot hold `#`".to_owned());
        }
        match (self.has_tests(), self.untestable.as_ref().or(self.unplayed.as_ref())) {
            (false, None) => faults.push(
                "a claim needs a `[[claim.demonstration]]`, `equipment`, or the reason it is `untestable` or `unplayed`"
                    .to_owned(),
            ),
            (true, Some(_)) => faults.push("this claim has a test, so remove `untestable` or `unplayed`".to_owned()),
            _ => {}
        }
        if self.equipment == Some(Equipment::default()) {
            faults.push("`equipment` is empty".to_owned());
        }
        for (number, demonstration) in (1..).zip(&self.demonstrations) {
            let fault = demonstration.fault();
            faults.extend(fault.map(|fault| format!("demonstration {number} {fault}")));
        }
        faults
    }

    pub fn has_tests(&self) -> bool {
        self.equipment.is_some() || !self.demonstrations.is_empty()
    }

    /// The record that is its first source.
    pub fn witness(&self) -> &str {
        self.repeats.as_ref().unwrap_or(&self.record)
    }

    /// One claim for each record that makes it.
    pub fn per_record(mut self) -> impl Iterator<Item = Claim> {
        let mut records = std::mem::take(&mut self.also_in);
        records.insert(0, self.record.clone());
        records.into_iter().map(move |record| Claim {
            repeats: Some(self.witness().to_owned())
                .filter(|first| *first != record && !self.independent),
            record,
            ..self.clone()
        })
    }
}
