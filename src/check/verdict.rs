//! Runs a claim against a game.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::Library;
use crate::evidence::claim::Claim;
use crate::evidence::text::fold;
use crate::rules::{
    Basis, Choice, Game, Header, Rule, Standing, Trial, compare_equipment, demonstrate,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Holds,
    Contradicted,
    Differs,
    Departs,
    Unplayed,
    Untestable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum About {
    Play,
    Equipment,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub claim: Claim,
    pub ruleset: String,
    pub verdict: Verdict,
    /// For any verdict but `holds`, why.
    pub detail: Option<String>,
    /// The option under which it was run, if it is written for another of the
    /// boards that the source allows.
    pub under: Option<Choice>,
}

impl Library {
    pub fn check(&self, game: &Game, claim: Claim) -> Check {
        let header = &game.ruleset.header;
        let is_own = claim.extracted_from.is_none() && header.is_built_from(&claim.record);
        let (mut trial, mut under) = (run(game, &claim, is_own), None);
        let elsewhere = match trial {
            Trial::Unfit(_) if is_own => other_board(game, &claim, None),
            Trial::Failed(_) if is_own => board_that_cites(game, &claim),
            _ => None,
        };
        if let Some((choice, other)) = elsewhere {
            (trial, under) = (run(&other, &claim, is_own), Some(choice));
        }
        let unplayed = claim
            .unplayed
            .clone()
            .or_else(|| given_up(game, &claim, |rule| &rule.unplayed));
        let (verdict, detail) = match (trial, unplayed) {
            (Trial::Passed, _) if claim.has_tests() => (Verdict::Holds, None),
            (_, Some(why)) => (Verdict::Unplayed, Some(why)),
            (Trial::Passed, None) => (Verdict::Untestable, claim.untestable.clone()),
            (Trial::Unfit(why), None) => (Verdict::Untestable, Some(why)),
            (Trial::Failed(why), None) => match given_up(game, &claim, |rule| &rule.departs) {
                Some(reason) => (Verdict::Departs, Some(reason)),
                None if !is_own && self.is_finding(header, &claim) => (Verdict::Differs, Some(why)),
                None => (Verdict::Contradicted, Some(why)),
            },
        };
        let ruleset = game.id().to_owned();
        Check {
            claim,
            ruleset,
            verdict,
            detail,
            under,
        }
    }

    /// A ruleset is not at fault for an object, for a text that a modern author
    /// did not use, or for another place's way of playing the game.
    fn is_finding(&self, header: &Header, claim: &Claim) -> bool {
        claim.demonstrations.is_empty()
            || matches!(header.standing, Standing::Proposal | Standing::Standard)
            || self.is_other_account(header, &claim.record)
    }

    /// Whether the record has a ruleset of its own for the same game as this one.
    pub(super) fn is_other_account(&self, header: &Header, record: &str) -> bool {
        let names = |header: &Header| {
            Vec::from_iter(
                [&header.game]
                    .into_iter()
                    .chain(&header.aliases)
                    .map(|name| fold(name)),
            )
        };
        let ours = names(header);
        let is_sibling = |own: &Header| names(own).iter().any(|name| ours.contains(name));
        !header.is_built_from(record) && self.built_from(record).any(|own| is_sibling(&own.header))
    }
}

/// The reason, if a rule in force lists the claim among those `of` one kind.
pub(super) fn given_up(
    game: &Game,
    claim: &Claim,
    of: fn(&Rule) -> &BTreeMap<String, String>,
) -> Option<String> {
    let mut all = game.rules().flat_map(|in_force| of(in_force.rule));
    let named = all.find(|(reference, _)| game.ruleset.refers(reference, &claim.record, &claim.id));
    named.map(|(_, why)| why.clone())
}

/// All of a claim's tests as one: a failure outweighs a test that does not fit.
/// Equipment that the ruleset only assumes is compared with its own records alone.
pub(super) fn run(game: &Game, claim: &Claim, is_own: bool) -> Trial {
    let mut trial = Trial::Passed;
    if let Some(stated) = &claim.equipment {
        let (assumed, compared): (Vec<_>, Vec<_>) = compare_equipment(game.components(), stated)
            .into_iter()
            .partition(|comparison| !is_own && game.only_assumes(comparison.item));
        let misfits = Vec::from_iter(compared.iter().filter_map(|one| one.misfit.as_deref()));
        if !misfits.is_empty() {
            return Trial::Failed(format!("in this ruleset {}", misfits.join(", and ")));
        }
        if let Some(comparison) = assumed.first().filter(|_| claim.demonstrations.is_empty()) {
            let item = comparison.item.words();
            trial = Trial::Unfit(format!(
                "this ruleset only assumes {item}, so a match or a mismatch would show nothing"
            ));
        }
    }
    for shown in &claim.demonstrations {
        match demonstrate(game, shown, &claim.roles, |_| {}) {
            failed @ Trial::Failed(_) => return failed,
            Trial::Unfit(why) if trial == Trial::Passed => {
                trial = Trial::Unfit(format!("it is not written for this ruleset: {why}"));
            }
            _ => {}
        }
    }
    trial
}

/// A source may allow several boards, and a demonstration is written for one.
/// This finds the game on that board, by changing one attested option for
/// another. The option `fixed` stays in force.
pub(super) fn other_board(
    game: &Game,
    claim: &Claim,
    fixed: Option<&Rule>,
) -> Option<(Choice, Game)> {
    let is_fixed = |option: &Rule| fixed.is_some_and(|fixed| std::ptr::eq(fixed, option));
    let free = game
        .rules()
        .filter(|one| is_attested_board(one.rule) && !is_fixed(one.rule));
    let readings = free.filter_map(|in_force| in_force.reading);
    let options = readings.flat_map(|reading| reading.choices().zip(&reading.options));
    options
        .filter(|(_, option)| is_attested_board(option))
        .find_map(|(choice, _)| {
            let other = game.with(&choice).ok()?;
            (!matches!(run(&other, claim, true), Trial::Unfit(_))).then_some((choice, other))
        })
}

fn is_attested_board(option: &Rule) -> bool {
    matches!(option.basis, Basis::Attested(_)) && option.set.contains_key("board")
}

/// The same for a claim that states the size of another of those boards.
fn board_that_cites(game: &Game, claim: &Claim) -> Option<(Choice, Game)> {
    let cites = |rule: &Rule| match &rule.basis {
        Basis::Attested(cited) => {
            (cited.iter()).any(|one| game.ruleset.refers(one, &claim.record, &claim.id))
        }
        _ => false,
    };
    (claim.equipment.is_some() && !game.rules().any(|one| cites(one.rule))).then_some(())?;
    let boards = game.rules().filter(|one| is_attested_board(one.rule));
    let mut options = boards
        .filter_map(|one| one.reading)
        .flat_map(|reading| reading.choices().zip(&reading.options));
    let (choice, _) = options.find(|(_, option)| is_attested_board(option) && cites(option))?;
    game.with(&choice).ok().map(|other| (choice, other))
}

impl Check {
    /// Whether it was really put to the test.
    pub fn is_tested(&self) -> bool {
        !matches!(self.verdict, Verdict::Untestable | Verdict::Unplayed)
    }

    pub fn about(&self) -> About {
        About::of(&self.claim)
    }
}

impl About {
    pub fn of(claim: &Claim) -> About {
        let names_things = claim.equipment.is_some() || claim.extracted_from.is_some();
        match names_things && claim.demonstrations.is_empty() {
            true => About::Equipment,
            false => About::Play,
        }
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Holds => "holds",
            Verdict::Contradicted => "contradicted",
            Verdict::Differs => "differs",
            Verdict::Departs => "departs",
            Verdict::Unplayed => "unplayed",
            Verdict::Untestable => "untestable",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Verdict::Holds => "the ruleset does what the record says",
            Verdict::Contradicted => "the ruleset goes against the record, and does not say so",
            Verdict::Differs => {
                "the record does not fit a ruleset that is not built from it: a finding, not a fault"
            }
            Verdict::Departs => {
                "the ruleset gives this up, because it conflicts with another passage or source"
            }
            Verdict::Unplayed => "the record says this, but Ludarium cannot play it",
            Verdict::Untestable => "this could not be tested, so it counts neither way",
        }
    }

    /// What follows a claim's name in a sentence.
    pub(super) fn predicate(self) -> String {
        match self {
            Verdict::Holds | Verdict::Differs => self.name().to_owned(),
            Verdict::Departs => "is given up for a conflict".to_owned(),
            _ => format!("is {}", self.name()),
        }
    }
}

/// How many checks have each verdict. It reads `9 hold, 1 departs`.
#[derive(Debug, Default)]
pub struct Counts(BTreeMap<Verdict, usize>);

impl Counts {
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.0.keys().copied()
    }
}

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
