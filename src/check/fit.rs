//! Which rules agree with a record, and which readings keep most of a ruleset's
//! evidence. A fit is no attestation: a thin record fits many games.

use std::cmp::Reverse;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Check, Library, Listed, Verdict};
use crate::evidence::claim::Claim;
use crate::rules::{Choice, Error, Game, Reading};

pub const FIT_CAVEAT: &str =
    "A fit is no attestation: it shows only that these rules do not go against what is said.";

/// Past this many combinations of readings, they are improved one at a time.
const MOST_COMBINATIONS: usize = 512;

pub struct Fit {
    pub game: Arc<Game>,
    /// One for each claim, in order.
    pub verdicts: Vec<Verdict>,
}

/// The lesser is the better: the most that hold beyond those that fail, and
/// then the fewest that fail.
pub type Score = (Reverse<isize>, usize);

impl Fit {
    pub fn holds(&self) -> usize {
        self.count(|verdict| verdict == Verdict::Holds)
    }

    /// To declare a departure does not make the claim fit.
    pub fn fails(&self) -> usize {
        self.count(|verdict| {
            matches!(
                verdict,
                Verdict::Contradicted | Verdict::Differs | Verdict::Departs
            )
        })
    }

    pub fn untested(&self) -> usize {
        self.verdicts.len() - self.holds() - self.fails()
    }

    fn count(&self, wanted: impl Fn(Verdict) -> bool) -> usize {
        self.verdicts
            .iter()
            .filter(|&&verdict| wanted(verdict))
            .count()
    }

    pub fn score(&self) -> Score {
        (
            Reverse(self.holds() as isize - self.fails() as isize),
            self.fails(),
        )
    }
}

/// The ways to choose among the readings that some claim decides, best first.
pub struct Combinations {
    pub fits: Vec<Fit>,
    /// The readings on which every verdict is the same under each option.
    pub undecided: Vec<String>,
    /// There were too many to try, so this is only the best that was found.
    pub is_partial: bool,
}

impl Library {
    fn fit(&self, game: Arc<Game>, claims: &[Claim]) -> Fit {
        let verdict = |claim: &Claim| match self.check(&game, claim.clone()) {
            // It was run under another option, and so is nothing for this one.
            Check { under: Some(_), .. } => Verdict::Untestable,
            check => check.verdict,
        };
        Fit {
            verdicts: claims.iter().map(verdict).collect(),
            game,
        }
    }

    /// Each ruleset of which any claim holds, under its best readings.
    pub fn fits(&self, claims: &[Claim], rulesets: &[&Listed]) -> Result<Vec<Fit>, Error> {
        let best = rulesets
            .par_iter()
            .map(|listed| Ok(self.improved(listed.game()?, claims)));
        let mut fits: Vec<Fit> = best.collect::<Result<_, Error>>()?;
        fits.retain(|fit| fit.holds() > 0);
        Ok(fits)
    }

    /// Changes one reading at a time for as long as that does better.
    fn improved(&self, game: Arc<Game>, claims: &[Claim]) -> Fit {
        let mut best = self.fit(game, claims);
        while best.holds() < claims.iter().filter(|claim| claim.has_tests()).count() {
            let (game, in_force) = (&best.game, best.game.choices());
            let choices = game.ruleset.readings.iter().flat_map(Reading::choices);
            let others = choices.filter(|choice| !in_force.contains(choice));
            let others = others
                .filter_map(|choice| Some(self.fit(Arc::new(game.with(&choice).ok()?), claims)));
            match others
                .min_by_key(Fit::score)
                .filter(|other| other.score() < best.score())
            {
                Some(better) => best = better,
                None => break,
            }
        }
        best
    }

    pub fn combinations(&self, game: Arc<Game>, claims: &[Claim]) -> Result<Combinations, Error> {
        let (mut all, mut undecided) = (vec![game.choices()], Vec::new());
        let base = self.fit(game.clone(), claims);
        for reading in &game.ruleset.readings {
            let under = |choice| Ok(self.fit(Arc::new(game.with(&choice)?), claims).verdicts);
            let options: Vec<_> = reading.choices().map(under).collect::<Result<_, Error>>()?;
            if options.iter().all(|verdicts| *verdicts == base.verdicts) {
                undecided.push(reading.name.clone());
            } else if all.len() <= MOST_COMBINATIONS {
                all = all
                    .iter()
                    .flat_map(|chosen| reading.choices().map(|choice| replaced(chosen, choice)))
                    .collect();
            }
        }
        if all.len() > MOST_COMBINATIONS {
            let fits = vec![self.improved(game, claims)];
            return Ok(Combinations {
                fits,
                undecided,
                is_partial: true,
            });
        }
        // Some options cannot be had together.
        let games = all
            .par_iter()
            .filter_map(|chosen| Game::new(game.ruleset.clone(), chosen).ok());
        let mut fits: Vec<Fit> = games.map(|game| self.fit(Arc::new(game), claims)).collect();
        fits.sort_by_key(|fit| (fit.score(), fit.game.changed_choices().len()));
        Ok(Combinations {
            fits,
            undecided,
            is_partial: false,
        })
    }
}

fn replaced(chosen: &[Choice], choice: Choice) -> Vec<Choice> {
    let others = chosen
        .iter()
        .filter(|other| other.reading != choice.reading);
    others.cloned().chain([choice.clone()]).collect()
}

/// The rank of each of some fits that are in order. Ties share one.
pub fn ranks<'f>(fits: impl IntoIterator<Item = &'f Fit>) -> Vec<usize> {
    let scores = Vec::from_iter(fits.into_iter().map(Fit::score));
    scores
        .iter()
        .map(|score| 1 + scores.partition_point(|better| better < score))
        .collect()
}
