//! A position in a race.

use crate::rules::ending::Outcome;
use crate::rules::family::{MOST_SEATS, scramble};

pub const MOST_MEN: usize = 16;
pub const LONGEST_TRACK: usize = 125;

/// A man's step, and whether it has itself captured. Men sort by step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Man(u8);

impl Man {
    pub const WAITING: Man = Man(0);
    /// Taken for good. The unused places of an army hold this too.
    pub const LOST: Man = Man(254);

    #[inline]
    pub fn new(step: u8, has_captured: bool) -> Man {
        Man(step << 1 | u8::from(has_captured))
    }

    #[inline]
    pub fn step(self) -> u8 {
        self.0 >> 1
    }

    #[inline]
    pub fn has_captured(self) -> bool {
        self.0 & 1 != 0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    /// Each army's men, sorted, so that equal positions are equal.
    pub men: [[Man; MOST_MEN]; MOST_SEATS],
    /// How many of each army's waiting men were hit, where that matters.
    pub hit: [u8; MOST_SEATS],
    /// A bit for each seat that is taken.
    pub playing: u8,
    /// A bit for each army that has captured, where that matters.
    pub captured: u8,
    pub turn: u8,
    pub throw: Option<u8>,
    /// The seat's last throw in this turn, and how often it fell running.
    pub run: Option<(u8, u8)>,
    pub outcome: Option<Outcome>,
}

impl Position {
    pub fn empty() -> Position {
        Position {
            men: [[Man::LOST; MOST_MEN]; MOST_SEATS],
            hit: [0; MOST_SEATS],
            playing: 0,
            captured: 0,
            turn: 0,
            throw: None,
            run: None,
            outcome: None,
        }
    }

    #[inline]
    pub fn army(&self, army: u8) -> &[Man; MOST_MEN] {
        &self.men[usize::from(army & 3)]
    }

    /// The step of an army's hindmost man.
    #[inline]
    pub fn hindmost(&self, army: u8) -> u8 {
        self.army(army)[0].step()
    }

    /// Replaces the man at `index`, keeping the army sorted.
    #[inline]
    pub fn replace(&mut self, army: u8, mut index: usize, man: Man) {
        let men = &mut self.men[usize::from(army & 3)];
        while index + 1 < MOST_MEN && men[index + 1] < man {
            men[index] = men[index + 1];
            index += 1;
        }
        while index > 0 && men[index - 1] > man {
            men[index] = men[index - 1];
            index -= 1;
        }
        men[index] = man;
    }

    pub fn key(&self) -> u64 {
        let (last, times) = self.run.unwrap_or_default();
        let [a, b, c, d] = self.hit;
        let throw = self.throw.unwrap_or(u8::MAX);
        let state = [
            self.captured << 4 | self.turn,
            throw,
            last,
            times,
            a,
            b,
            c,
            d,
        ];
        let (words, _) = self.men.as_flattened().as_chunks::<8>();
        let mut key = scramble(u64::from_le_bytes(state));
        // Each word is hashed apart from the rest, so that none waits for another.
        for (place, word) in (1..).zip(words).filter(|(_, word)| word[0] != Man::LOST) {
            key ^= scramble(u64::from_le_bytes(word.map(|man| man.0)) ^ scramble(place));
        }
        key
    }
}
