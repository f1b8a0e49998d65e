//! What a rule rests on, as it is shown to a reader.

use super::{Check, Library, Verdict};
use crate::evidence::claim::Claim;
use crate::rules::{self, Basis, Game, Reading, Rule, Ruleset};

/// A rule's basis, with the claims that it names run against the game.
pub struct Support {
    /// The basis as declared, unless the evidence fails to bear it out:
    /// `attested`, `proposed`, `inferred`, `assumed`, or `unsupported`.
    pub basis: &'static str,
    pub checks: Vec<Check>,
    /// Claims that it names and that nobody has written.
    pub missing: Vec<String>,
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
}

impl<'g> Explanation<'g> {
    /// Each option is weighed in the game that it would make.
    pub fn new(library: &Library, game: &'g Game) -> Result<Explanation<'g>, rules::Error> {
        let weigh = |game: &Game, rule, in_force| Weighed {
            rule,
            support: library.support(game, rule),
            in_force,
        };
        let chosen = game.choices();
        let options = |reading: &'g Reading| {
            let options = reading.options.iter().zip(reading.choices());
            options
                .map(|(rule, choice)| {
                    Ok(weigh(&game.with(&choice)?, rule, chosen.contains(&choice)))
                })
                .collect()
        };
        Ok(Explanation {
            game,
            rules: game
                .ruleset
                .rules
                .iter()
                .map(|rule| weigh(game, rule, true))
                .collect(),
            options: game
                .ruleset
                .readings
                .iter()
                .map(options)
                .collect::<Result<_, _>>()?,
        })
    }
}

impl Library {
    /// `game` must have the rule in force.
    pub fn support(&self, game: &Game, rule: &Rule) -> Support {
        let named = rule
            .basis
            .claims()
            .iter()
            .flat_map(|reference| self.named_by(&game.ruleset, reference));
        let checks: Vec<Check> = named.map(|claim| Check::run(game, claim)).collect();
        let missing = self.missing_claims(&game.ruleset, rule);
        let any = |verdict| checks.iter().any(|check| check.verdict == verdict);
        let borne_out = any(Verdict::Holds) && !any(Verdict::Contradicted) && missing.is_empty();
        let basis = match rule.basis {
            Basis::Attested(_) if !borne_out => "unsupported",
            _ => rule.basis.name(),
        };
        Support {
            basis,
            checks,
            missing,
        }
    }

    pub fn missing_claims(&self, ruleset: &Ruleset, rule: &Rule) -> Vec<String> {
        let references = rule.basis.claims().iter();
        references
            .filter(|reference| self.named_by(ruleset, reference).is_empty())
            .cloned()
            .collect()
    }

    fn named_by(&self, ruleset: &Ruleset, reference: &str) -> Vec<Claim> {
        let (records, id) = match reference.rsplit_once('#') {
            Some((record, id)) => (&[record.to_owned()][..], id),
            None => (&ruleset.header.records[..], reference),
        };
        let named = |record: &String| {
            self.claims_of(record)
                .into_iter()
                .find(|claim| claim.id == id)
                .cloned()
        };
        records.iter().filter_map(named).collect()
    }
}

impl Support {
    /// Each record with its locators. Records that have the same share them:
    /// `A and B, verse 8; verse 9. C, p. 184`.
    pub fn sources(&self) -> String {
        let mut places: Vec<(Vec<&str>, Vec<&str>)> = Vec::new();
        for Check { claim, .. } in &self.checks {
            let of_record = self
                .checks
                .iter()
                .filter(|check| check.claim.record == claim.record);
            let mut locators = Vec::new();
            for locator in of_record.flat_map(|check| check.claim.locator.split("; ")) {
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
}

fn add_once<'t>(list: &mut Vec<&'t str>, item: &'t str) {
    if !list.contains(&item) {
        list.push(item);
    }
}
