//! What a rule rests on, as it is shown to a reader.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::pin::pin;
use super::verdict::given_up;
use super::{Check, Library, Verdict};
use crate::evidence::claim::Claim;
use crate::rules::{self, Alteration, Basis, Game, InForce, Reading, Rule, Ruleset};

/// The basis that a rule has earned, from the firmest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    Attested,
    #[serde(rename = "partly attested")]
    PartlyAttested,
    Described,
    Inferred,
    Proposed,
    Assumed,
    Unsupported,
}

/// A rule's basis, with the claims that it cites run against the game.
pub struct Support {
    pub basis: Label,
    pub checks: Vec<Check>,
    /// Claims that it cites and that nobody has written.
    pub missing: Vec<String>,
    /// What its claims leave open, in words.
    pub open: Vec<String>,
    /// The neighbours under which one of its claims fails, and the others.
    pub caught: Vec<Alteration>,
    pub uncaught: Vec<Alteration>,
}

/// A rule or an option, with its evidence weighed.
pub struct Weighed<'r> {
    pub rule: &'r Rule,
    pub support: Support,
    pub in_force: bool,
}

/// All the rules and options of a game, weighed.
pub struct Explanation<'g> {
    pub game: &'g Game,
    pub rules: Vec<Weighed<'g>>,
    /// For each reading.
    pub options: Vec<Vec<Weighed<'g>>>,
    /// What its records say and it cannot play, each with the reason as `unplayed`.
    pub unplayed: Vec<Claim>,
}

impl<'g> Explanation<'g> {
    /// Each option is weighed in the game that it would make.
    pub fn new(library: &Library, game: &'g Game) -> Result<Explanation<'g>, rules::Error> {
        let weigh = |game: &Game, rule, reading, in_force| Weighed {
            rule,
            support: library.support(game, InForce { rule, reading }),
            in_force,
        };
        let chosen = game.choices();
        let options = |reading: &'g Reading| {
            let options = reading.options.iter().zip(reading.choices());
            options
                .map(|(rule, choice)| {
                    Ok(weigh(
                        &game.with(&choice)?,
                        rule,
                        Some(reading),
                        chosen.contains(&choice),
                    ))
                })
                .collect()
        };
        let Ruleset {
            rules, readings, ..
        } = &*game.ruleset;
        Ok(Explanation {
            game,
            unplayed: library.unplayed(game),
            rules: rules
                .par_iter()
                .map(|rule| weigh(game, rule, None, true))
                .collect(),
            options: readings.par_iter().map(options).collect::<Result<_, _>>()?,
        })
    }

    /// Each rule and option with its name: `elephant`, or `stalemate=draw`.
    pub fn named(&self) -> impl Iterator<Item = (String, &Weighed<'g>)> {
        let readings = self.game.ruleset.readings.iter().zip(&self.options);
        let options = readings.flat_map(|(reading, options)| {
            reading
                .choices()
                .map(|choice| choice.to_string())
                .zip(options)
        });
        (self.rules.iter().map(|one| (one.rule.id.clone(), one))).chain(options)
    }
}

impl Library {
    pub fn support(&self, game: &Game, in_force: InForce) -> Support {
        let rule = in_force.rule;
        let cited = rule.basis.claims().iter();
        let cited = cited.flat_map(|reference| self.named_by(&game.ruleset, reference));
        let mut support = Support {
            basis: Label::Unsupported,
            checks: cited.map(|claim| self.check(game, claim.clone())).collect(),
            missing: self.missing_claims(&game.ruleset, rule),
            open: Vec::new(),
            caught: Vec::new(),
            uncaught: Vec::new(),
        };
        support.basis = match rule.basis {
            Basis::Attested(_) => support.pin(game, in_force),
            Basis::Described(_) => Label::Described,
            Basis::Inferred(_) => Label::Inferred,
            Basis::Proposed(_) => Label::Proposed,
            Basis::Assumed(_) => Label::Assumed,
        };
        support
    }

    /// The passages that a rule cites, without running their claims.
    pub(super) fn passages(&self, game: &Game, rule: &Rule) -> String {
        let cited = rule.basis.claims().iter();
        passages(&Vec::from_iter(
            cited.flat_map(|reference| self.named_by(&game.ruleset, reference)),
        ))
    }

    /// The claims of a game's own records that it is said not to play.
    pub fn unplayed(&self, game: &Game) -> Vec<Claim> {
        let claims = game
            .ruleset
            .header
            .records
            .iter()
            .flat_map(|record| self.claims_of(record));
        let unplayed = |claim: &Claim| {
            let why = claim
                .unplayed
                .clone()
                .or_else(|| given_up(game, claim, |rule| &rule.unplayed));
            Some(Claim {
                unplayed: Some(why?),
                ..claim.clone()
            })
        };
        claims
            .filter(|claim| claim.repeats.is_none())
            .filter_map(unplayed)
            .collect()
    }

    pub fn missing_claims(&self, ruleset: &Ruleset, rule: &Rule) -> Vec<String> {
        let references = rule.basis.claims().iter();
        references
            .filter(|reference| self.named_by(ruleset, reference).is_empty())
            .cloned()
            .collect()
    }

    fn named_by(&self, ruleset: &Ruleset, reference: &str) -> Vec<&Claim> {
        let (records, id) = match reference.rsplit_once('#') {
            Some((record, id)) => (&[record.to_owned()][..], id),
            None => (&ruleset.header.records[..], reference),
        };
        let named = |record: &String| {
            self.claims_of(record)
                .into_iter()
                .find(|claim| claim.id == id)
        };
        records.iter().filter_map(named).collect()
    }
}

impl Label {
    /// Whether it is earned by a rule that is said to be attested.
    pub fn cites_claims(self) -> bool {
        matches!(
            self,
            Label::Attested | Label::PartlyAttested | Label::Unsupported
        )
    }

    pub fn name(self) -> &'static str {
        match self {
            Label::Attested => "attested",
            Label::PartlyAttested => "partly attested",
            Label::Described => "described",
            Label::Inferred => "inferred",
            Label::Proposed => "proposed",
            Label::Assumed => "assumed",
            Label::Unsupported => "unsupported",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Label::Attested => {
                "a source says so, and every small change to the rule goes against it"
            }
            Label::PartlyAttested => "a source says part of this, and leaves open what is listed",
            Label::Described => {
                "a standard rule of the modern game, which no old record is claimed for"
            }
            Label::Inferred => "reasoned from the sources, which do not state it",
            Label::Proposed => "a modern scholar’s suggestion",
            Label::Assumed => "chosen so that the game can be played",
            Label::Unsupported => "said to be attested, but its claims do not show it",
        }
    }
}

impl Support {
    /// The label of a rule that is said to be attested.
    fn pin(&mut self, game: &Game, in_force: InForce) -> Label {
        let is_broken = |check: &Check| match check.verdict {
            Verdict::Contradicted | Verdict::Differs => true,
            Verdict::Untestable => check.claim.has_tests(),
            _ => false,
        };
        let mut held: Vec<&Claim> = Vec::new();
        for Check { claim, .. } in self
            .checks
            .iter()
            .filter(|check| check.verdict == Verdict::Holds)
        {
            if !held
                .iter()
                .any(|other| other.id == claim.id && other.witness() == claim.witness())
            {
                held.push(claim);
            }
        }
        if held.is_empty() || !self.missing.is_empty() || self.checks.iter().any(is_broken) {
            return Label::Unsupported;
        }
        let pins = pin(game, in_force, &held);
        (self.caught, self.uncaught) = (pins.caught, pins.uncaught);
        // A rule that only qualifies others need not answer for all that they say.
        if in_force.rule.set.is_empty() && in_force.reading.is_none() && !self.caught.is_empty() {
            self.uncaught.clear();
        }
        for alteration in &self.uncaught {
            if !self.open.contains(&alteration.open) {
                self.open.push(alteration.open.clone());
            }
        }
        match (self.caught.is_empty(), self.uncaught.is_empty()) {
            (false, true) => Label::Attested,
            (false, false) => Label::PartlyAttested,
            (true, false) => Label::Unsupported,
            (true, true) => {
                self.open
                    .push("nothing in play depends on it alone, so no test shows it".to_owned());
                Label::PartlyAttested
            }
        }
    }

    pub fn sources(&self) -> String {
        passages(&Vec::from_iter(
            self.checks.iter().map(|check| &check.claim),
        ))
    }
}

/// Each record with its locators. Records that have the same share them:
/// `A and B, verse 8; verse 9. C, p. 184`.
fn passages(claims: &[&Claim]) -> String {
    let mut places: Vec<(Vec<&str>, Vec<&str>)> = Vec::new();
    for claim in claims {
        let of_record = claims.iter().filter(|other| other.record == claim.record);
        let mut locators = Vec::new();
        for locator in of_record.flat_map(|other| other.locator.split("; ")) {
            add_once(&mut locators, locator);
        }
        match places.iter_mut().find(|(_, theirs)| *theirs == locators) {
            Some((records, _)) => add_once(records, &claim.record),
            None => places.push((vec![&claim.record], locators)),
        }
    }
    let place = |(records, locators): &(Vec<&str>, Vec<&str>)| match records.split_last() {
        Some((last, first @ [_, ..])) => {
            format!("{} and {last}, {}", first.join(", "), locators.join("; "))
        }
        _ => format!("{}, {}", records[0], locators.join("; ")),
    };
    places.iter().map(place).collect::<Vec<_>>().join(". ")
}

fn add_once<'t>(list: &mut Vec<&'t str>, item: &'t str) {
    if !list.contains(&item) {
        list.push(item);
    }
}
