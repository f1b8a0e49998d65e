//! Runs a claim against a game.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::evidence::claim::Claim;
use crate::rules::{Game, Standing, Trial, compare_equipment, demonstrate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Holds,
    /// The only one that fails a check.
    Contradicted,
    /// The ruleset declares that it gives the claim up.
    Departs,
    /// An object does not fit the ruleset, or a text a modern proposal.
    Differs,
    Untestable,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub claim: Claim,
    pub ruleset: String,
    pub verdict: Verdict,
    /// For any verdict but `holds`, why.
    pub detail: Option<String>,
}

impl Check {
    pub fn run(game: &Game, claim: Claim) -> Check {
        let equipment = claim
            .equipment
            .iter()
            .map(|equipment| compare_equipment(game.components(), equipment));
        let trials: Vec<Trial> = equipment
            .chain(
                claim
                    .demonstrations
                    .iter()
                    .map(|shown| demonstrate(game, shown, |_| {})),
            )
            .collect();
        let failed = trials.iter().find_map(|trial| {
            if let Trial::Failed(why) = trial {
                Some(why)
            } else {
                None
            }
        });
        let unfit = trials.iter().find_map(|trial| {
            if let Trial::Unfit(why) = trial {
                Some(why)
            } else {
                None
            }
        });
        let (verdict, detail) = match (failed, unfit) {
            (Some(why), _) => failure(game, &claim, why),
            (None, Some(why)) => (
                Verdict::Untestable,
                Some(format!("it is not written for this ruleset: {why}")),
            ),
            (None, None) if trials.is_empty() => (Verdict::Untestable, claim.untestable.clone()),
            (None, None) => (Verdict::Holds, None),
        };
        Check {
            claim,
            ruleset: game.id().to_owned(),
            verdict,
            detail,
        }
    }

    /// Whether it was really put to the test.
    pub fn is_tested(&self) -> bool {
        self.verdict != Verdict::Untestable
    }
}

fn failure(game: &Game, claim: &Claim, why: &str) -> (Verdict, Option<String>) {
    let mut departures = game.rules().flat_map(|in_force| &in_force.rule.departs);
    let given_up =
        departures.find(|(reference, _)| game.ruleset.refers(reference, &claim.record, &claim.id));
    let built_from_it =
        claim.extracted_from.is_none() && game.ruleset.header.records.contains(&claim.record);
    // A modern proposal is not at fault for a text that its author did not use.
    let modern = game.ruleset.header.standing == Standing::Proposal;
    let is_finding = !built_from_it && (modern || claim.demonstrations.is_empty());
    match given_up {
        Some((_, reason)) => (Verdict::Departs, Some(reason.clone())),
        None if is_finding => (Verdict::Differs, Some(why.to_owned())),
        None => (Verdict::Contradicted, Some(why.to_owned())),
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Holds => "holds",
            Verdict::Contradicted => "contradicted",
            Verdict::Departs => "departs",
            Verdict::Differs => "differs",
            Verdict::Untestable => "untestable",
        }
    }
}

/// How many checks have each verdict. It reads `9 hold, 1 departs`.
#[derive(Debug, Default)]
pub struct Counts(BTreeMap<Verdict, usize>);

impl<'c> FromIterator<&'c Check> for Counts {
    fn from_iter<I: IntoIterator<Item = &'c Check>>(checks: I) -> Counts {
        let mut counts = Counts::default();
        checks
            .into_iter()
            .for_each(|check| *counts.0.entry(check.verdict).or_default() += 1);
        counts
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = |(verdict, &count): (&Verdict, &usize)| match verdict.name().strip_suffix('s') {
            Some(plural) if count > 1 => format!("{count} {plural}"),
            _ => format!("{count} {}", verdict.name()),
        };
        let counts: Vec<String> = self.0.iter().map(count).collect();
        f.write_str(if counts.is_empty() { "no claims" } else { "" })?;
        f.write_str(&counts.join(", "))
    }
}
