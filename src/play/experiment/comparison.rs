//! The options of one reading, played on the same seeds.

use rayon::prelude::*;

use super::statistics::{Estimate, Sums, chance_of_split};
use super::{Plan, Played, Tally, play, transcript};
use crate::rules::{Ending, Match};

/// The chance, over all the differences together, of calling noise real.
const LEVEL: f64 = 0.05;
/// How many pairs with different winners are looked at for the best example.
const EXAMPLES: usize = 40;

pub struct Comparison {
    /// One for each option.
    pub tallies: Vec<Tally>,
    /// Each other option against the first, measure by measure.
    pub differences: Vec<Difference>,
    /// For each option, the games whose winner differs from the first's.
    pub changed: Vec<Vec<u64>>,
}

pub struct Difference {
    pub option: usize,
    pub measure: Measure,
    /// This option less the first: in shares of the games, or in moves.
    pub change: Estimate,
    /// The chance of so large a change from noise alone.
    pub chance: f64,
    /// It stands even after allowing for the number of differences tested.
    pub beyond_noise: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Wins(u8),
    Draws,
    Limits,
    Length,
}

/// One game under two options, with different winners.
pub struct Decided<'g> {
    pub option: usize,
    /// Under the first option, and under this one.
    pub tables: [Match<'g>; 2],
    /// How many moves the two have in common.
    pub shared: usize,
}

impl Measure {
    fn of(self, played: &Played) -> i64 {
        let (winner, limit) = (
            played.outcome.winner,
            played.outcome.ending == Ending::LIMIT,
        );
        match self {
            Measure::Wins(seat) => (winner == Some(seat)).into(),
            Measure::Draws => (winner.is_none() && !limit).into(),
            Measure::Limits => limit.into(),
            Measure::Length => played.moves as i64,
        }
    }
}

/// `starts` has a match for each option. `progress` is called after each game.
pub fn compare(starts: &[Match], plan: &Plan, progress: &(dyn Fn() + Sync)) -> Comparison {
    let play_all = |start| {
        (0..plan.games)
            .into_par_iter()
            .map(|number| play(start, plan, number))
            .inspect(|_| progress())
            .collect()
    };
    let games: Vec<Vec<Played>> = starts.iter().map(play_all).collect();
    let wins = starts[0].seats().into_iter().map(Measure::Wins);
    let measures: Vec<Measure> = wins
        .chain([Measure::Draws, Measure::Limits, Measure::Length])
        .collect();
    let level = LEVEL / (measures.len() * (starts.len() - 1)) as f64;
    let pairs = |option: usize| games[0].iter().zip(&games[option]);

    let difference = |option: usize, measure: Measure| {
        let (mut sums, mut split) = (Sums::default(), [0, 0]);
        for change in pairs(option).map(|(first, other)| measure.of(other) - measure.of(first)) {
            sums.add(change, 1);
            split[usize::from(change > 0)] += u64::from(change != 0);
        }
        let chance = if measure == Measure::Length {
            sums.chance_of_mean()
        } else {
            chance_of_split(split[0], split[1])
        };
        Difference {
            option,
            measure,
            change: sums.ratio(),
            chance,
            beyond_noise: chance < level,
        }
    };
    let changed = |option| {
        (0..)
            .zip(pairs(option))
            .filter(|(_, (a, b))| a.outcome.winner != b.outcome.winner)
            .map(|(number, _)| number)
            .collect()
    };
    Comparison {
        tallies: games
            .iter()
            .map(|games| games.iter().fold(Tally::default(), Tally::with))
            .collect(),
        differences: (1..starts.len())
            .flat_map(|option| {
                measures
                    .iter()
                    .map(move |&measure| difference(option, measure))
            })
            .collect(),
        changed: (0..starts.len()).map(changed).collect(),
    }
}

impl Comparison {
    /// The game in which the reading most plainly decided the winner: of the
    /// first few that it changed, the one that ended soonest after they parted.
    pub fn decided<'g>(&self, starts: &[Match<'g>], plan: &Plan) -> Option<Decided<'g>> {
        let changed = self.changed.iter().enumerate();
        let candidates: Vec<(usize, u64)> = changed
            .flat_map(|(option, numbers)| {
                numbers
                    .iter()
                    .take(EXAMPLES)
                    .map(move |&number| (option, number))
            })
            .collect();
        let examples = candidates.into_par_iter().map(|(option, number)| {
            let tables = [0, option].map(|option| transcript(&starts[option], plan, number));
            let common = tables[0]
                .entries()
                .iter()
                .zip(tables[1].entries())
                .take_while(|(a, b)| a.text == b.text);
            let shared = common.filter(|(entry, _)| !entry.is_throw()).count();
            (
                number,
                Decided {
                    option,
                    tables,
                    shared,
                },
            )
        });
        let rank = |(number, decided): &(u64, Decided)| {
            let lengths = decided.tables.each_ref().map(Match::moves_made);
            (
                lengths[0].min(lengths[1]) - decided.shared,
                lengths[0] + lengths[1],
                decided.option,
                *number,
            )
        };
        examples.min_by_key(rank).map(|(_, decided)| decided)
    }
}
