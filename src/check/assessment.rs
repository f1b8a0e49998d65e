//! A game with every claim that bears on it, weighed the same for every view.

use std::sync::Arc;

use super::{About, Check, Library, Verdict};
use crate::evidence::claim::Claim;
use crate::evidence::record::Record;
use crate::rules::{Choice, Error, Game, Reading};

pub struct Assessment<'l> {
    library: &'l Library,
    pub game: Arc<Game>,
    /// Record by record.
    pub checks: Vec<Check>,
    /// The records of its game that state rules which nobody has read yet.
    pub unread: Vec<String>,
}

/// One text, however many records repeat it or point to it.
pub struct Witness<'a> {
    pub record: &'a str,
    pub repeated_in: Vec<&'a str>,
    pub checks: Vec<&'a Check>,
}

impl Library {
    /// Against all its evidence, given the `records` of its game.
    pub fn assess(&self, game: Arc<Game>, records: &[Record]) -> Assessment<'_> {
        let claims = self.evidence_for(&game.ruleset.header, records);
        let unread = records.iter().filter(|record| self.is_unread(record));
        Assessment {
            unread: unread.map(|record| record.id.clone()).collect(),
            ..self.assess_claims(game, claims)
        }
    }

    pub fn assess_claims(&self, game: Arc<Game>, claims: Vec<Claim>) -> Assessment<'_> {
        Assessment {
            library: self,
            checks: claims
                .into_iter()
                .map(|claim| self.check(&game, claim))
                .collect(),
            game,
            unread: Vec::new(),
        }
    }
}

impl<'l> Assessment<'l> {
    /// The same claims in the same order, under another option.
    pub fn under(&self, choice: &Choice) -> Result<Assessment<'l>, Error> {
        let claims = self
            .checks
            .iter()
            .map(|check| check.claim.clone())
            .collect();
        Ok(self
            .library
            .assess_claims(Arc::new(self.game.with(choice)?), claims))
    }

    /// Under each option of a reading, in order.
    pub fn under_each(&self, reading: &Reading) -> Result<Vec<Assessment<'l>>, Error> {
        reading
            .choices()
            .map(|choice| self.under(&choice))
            .collect()
    }

    /// What fails a check: a claim that is contradicted, or one that a rule
    /// rests on and whose tests can no longer be run.
    pub fn failures(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| match check.verdict {
            Verdict::Contradicted => true,
            Verdict::Untestable => check.claim.has_tests() && self.is_cited(&check.claim),
            _ => false,
        })
    }

    fn is_cited(&self, claim: &Claim) -> bool {
        let mut cited = self
            .game
            .rules()
            .flat_map(|in_force| in_force.rule.basis.claims());
        cited.any(|reference| {
            self.game
                .ruleset
                .refers(reference, &claim.record, &claim.id)
        })
    }

    /// Those that speak of play, or those that speak of equipment. A claim that
    /// several records share is counted once, under the first of them.
    pub fn witnesses(&self, about: About) -> Vec<Witness<'_>> {
        let mut all: Vec<Witness> = Vec::new();
        let (mut places, mut heard) = (
            std::collections::HashMap::new(),
            std::collections::HashSet::new(),
        );
        for check in self.checks.iter().filter(|check| check.about() == about) {
            let (record, text) = (check.claim.record.as_str(), check.claim.witness());
            let place = *places.entry(text).or_insert_with(|| {
                all.push(Witness {
                    record,
                    repeated_in: Vec::new(),
                    checks: Vec::new(),
                });
                all.len() - 1
            });
            let witness = &mut all[place];
            if record != witness.record && !witness.repeated_in.contains(&record) {
                witness.repeated_in.push(record);
            }
            if heard.insert((text, &check.claim.id)) {
                witness.checks.push(check);
            }
        }
        all
    }
}
