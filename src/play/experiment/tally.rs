//! The counts of an experiment.

use std::collections::BTreeMap;

use super::Played;
use super::statistics::{Estimate, Sums};
use crate::rules::{Ending, Event, MOST_SEATS};

/// Legal moves are counted at one move in this many. Counting them at every
/// move would take longer than the games do. It is prime, so that it favours
/// no seat.
pub const BRANCHING_STRIDE: u64 = 31;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: u64,
    pub wins: [u64; MOST_SEATS],
    /// By the game's own rules; a game stopped at a limit is not one.
    pub draws: u64,
    pub endings: BTreeMap<Ending, u64>,
    /// How many games had each number of moves.
    lengths: BTreeMap<u64, u64>,
    length: Sums,
    branching: Sums,
    /// In how many games each event happened, by its index.
    events: BTreeMap<usize, u64>,
}

/// The games of from `shortest` to `longest` moves.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Bin {
    pub shortest: u64,
    pub longest: u64,
    pub games: u64,
}

impl Tally {
    pub(super) fn with(mut self, played: &Played) -> Tally {
        self.games += 1;
        match played.outcome.winner {
            Some(seat) => self.wins[usize::from(seat)] += 1,
            None => self.draws += u64::from(played.outcome.ending != Ending::LIMIT),
        }
        *self.endings.entry(played.outcome.ending).or_default() += 1;
        *self.lengths.entry(played.moves).or_default() += 1;
        self.length.add(played.moves as i64, 1);
        self.branching
            .add(played.branching[0] as i64, played.branching[1] as i64);
        for event in played.events.iter() {
            *self.events.entry(event.index()).or_default() += 1;
        }
        self
    }

    pub(super) fn merged(mut self, other: Tally) -> Tally {
        self.games += other.games;
        self.draws += other.draws;
        for (mine, theirs) in self.wins.iter_mut().zip(other.wins) {
            *mine += theirs;
        }
        add_up(&mut self.events, other.events);
        add_up(&mut self.endings, other.endings);
        add_up(&mut self.lengths, other.lengths);
        self.length.merge(other.length);
        self.branching.merge(other.branching);
        self
    }

    /// Of all games together; throws are not counted.
    pub fn moves(&self) -> u64 {
        self.length.total() as u64
    }

    pub fn limits(&self) -> u64 {
        self.endings.get(&Ending::LIMIT).copied().unwrap_or(0)
    }

    pub fn share(&self, games: u64) -> Estimate {
        Estimate::share(games, self.games)
    }

    pub fn length(&self) -> Estimate {
        self.length.ratio()
    }

    /// The length of the middle game, or the shorter of the middle two.
    pub fn median_length(&self) -> u64 {
        let mut passed = 0;
        let middle = self.lengths.iter().find(|&(_, games)| {
            passed += games;
            2 * passed >= self.games
        });
        middle.map_or(0, |(&moves, _)| moves)
    }

    /// The mean number of legal moves.
    pub fn branching(&self) -> Estimate {
        self.branching.ratio()
    }

    pub fn games_with(&self, event: Event) -> u64 {
        self.events.get(&event.index()).copied().unwrap_or(0)
    }

    /// The lengths, in a dozen bins at most, of a round width.
    pub fn histogram(&self) -> Vec<Bin> {
        let Some((&shortest, &longest)) = self
            .lengths
            .keys()
            .next()
            .zip(self.lengths.keys().next_back())
        else {
            return Vec::new();
        };
        let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|step| step * 10u64.pow(power)));
        let width = widths
            .find(|width| longest / width - shortest / width < 12)
            .unwrap_or(1);
        let bin = |index: u64| {
            let (shortest, longest) = (index * width, (index + 1) * width - 1);
            Bin {
                shortest,
                longest,
                games: self
                    .lengths
                    .range(shortest..=longest)
                    .map(|(_, games)| games)
                    .sum(),
            }
        };
        (shortest / width..=longest / width).map(bin).collect()
    }
}

fn add_up<K: Ord>(counts: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
    for (key, games) in more {
        *counts.entry(key).or_default() += games;
    }
}
