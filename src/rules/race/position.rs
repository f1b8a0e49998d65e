//! A position in a race.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::again::Throws;
use super::men::Men;
pub use super::men::{MOST_MEN, Man};
use super::saving::Saved;
use super::track::Track;
use crate::rules::ending::Outcome;
use crate::rules::family::{MOST_SEATS, scramble};

/// The men on one spot: a byte for each army, so that one test tells whether a
/// man may land there, and another whether it captures.
pub type Crowd = u32;

/// A crowd of `men` of one army.
#[inline]
pub fn crowd_of(army: u8, men: u8) -> Crowd {
    Crowd::from(men) << (8 * (army & 3))
}

/// How many of an army are in a crowd.
#[inline]
pub fn count_in(crowd: Crowd, army: u8) -> u8 {
    (crowd >> (8 * (army & 3))) as u8
}

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    men: [Men; MOST_SEATS],
    /// A bit for each army that has men still in the race.
    running: u8,
    /// By spot. This, `running` and `sum` follow from `men`.
    crowds: [Crowd; 256],
    /// The sum of every man's hash, which a move changes by two terms.
    sum: u64,
    pub state: State,
    pub outcome: Option<Outcome>,
}

/// Everything but the men. What a game has no use for keeps its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// A bit for each seat that is taken.
    pub playing: u8,
    pub turn: u8,
    pub throw: Option<u8>,
    /// The players have yet to throw for the start.
    pub opening: bool,
    pub throws: Throws,
    pub saved: Saved,
    /// How many of each army's waiting men were hit.
    pub hit: [u8; MOST_SEATS],
    /// A bit for each army that has captured.
    pub captured: u8,
    /// The seats that have brought all their men home, the first one first.
    pub finished: [Option<u8>; MOST_SEATS],
}

/// A hash that may be added to others. Without the constant, that of a doubled
/// word would often be the doubled hash.
#[inline]
pub fn term(word: u64) -> u64 {
    scramble(word ^ 0x9e37_79b9_7f4a_7c15)
}

/// What a shift changes besides the crowds.
pub struct Unshifted(Men, u8, u64);

impl Position {
    /// With no men at all.
    pub fn empty(playing: u8, size: u8) -> Position {
        Position {
            men: [Men::lost(size); MOST_SEATS],
            running: 0,
            crowds: [0; 256],
            sum: 0,
            state: State {
                playing,
                turn: playing.trailing_zeros() as u8,
                ..State::default()
            },
            outcome: None,
        }
    }

    #[inline]
    pub fn army(&self, army: u8) -> &[Man] {
        self.men[usize::from(army & 3)].all()
    }

    #[inline]
    pub fn men(&self, army: u8) -> Men {
        self.men[usize::from(army & 3)]
    }

    /// Whether any of the armies with these bits has a man still in the race.
    #[inline]
    pub fn runs(&self, armies: u8) -> bool {
        self.running & armies != 0
    }

    /// An army's men that are still in the race, the hindmost first.
    #[inline]
    pub fn runners(&self, army: u8) -> impl Iterator<Item = Man> + use<'_> {
        let men = self.army(army).iter().copied();
        men.take_while(|&man| man < Man::HOME)
    }

    /// The man at an index among an army's. All beyond the last are lost.
    #[inline]
    pub fn man(&self, army: u8, index: usize) -> Man {
        self.men[usize::from(army & 3)].at(index)
    }

    /// An army's men that have not been taken for good.
    pub fn survivors(&self, army: u8) -> &[Man] {
        let men = self.army(army);
        &men[..men.partition_point(|&man| man < Man::LOST)]
    }

    pub fn count(&self, army: u8, man: Man) -> u8 {
        let men = self.army(army).iter();
        men.map(|&other| u8::from(other == man)).sum()
    }

    #[inline]
    pub fn hindmost(&self, army: u8) -> Man {
        self.man(army, 0)
    }

    #[inline]
    pub fn crowd(&self, spot: u8) -> Crowd {
        self.crowds[usize::from(spot)]
    }

    /// Replaces a man, which must be there, keeping the army sorted.
    #[inline(always)]
    pub fn shift(&mut self, army: u8, track: &Track, from: Man, to: Man) {
        let men = &mut self.men[usize::from(army & 3)];
        men.replace(from, to);
        self.running =
            self.running & !(1 << (army & 3)) | u8::from(men.at(0) < Man::HOME) << (army & 3);
        self.sum = self.sum_after(track, from, to);
        let (from, to) = (track.stop(from), track.stop(to));
        self.crowds[usize::from(from.spot)] -= from.crowd;
        self.crowds[usize::from(to.spot)] += to.crowd;
    }

    #[inline(always)]
    pub fn unshifted(&self, army: u8) -> Unshifted {
        Unshifted(self.men[usize::from(army & 3)], self.running, self.sum)
    }

    /// Takes back the last shift, more quickly than another would.
    #[inline(always)]
    pub fn unshift(&mut self, army: u8, track: &Track, from: Man, to: Man, before: Unshifted) {
        Unshifted(self.men[usize::from(army & 3)], self.running, self.sum) = before;
        let (from, to) = (track.stop(from), track.stop(to));
        self.crowds[usize::from(to.spot)] -= to.crowd;
        self.crowds[usize::from(from.spot)] += from.crowd;
    }

    /// Gives an army these men instead of its own.
    pub fn set(&mut self, army: u8, track: &Track, men: &[Man]) {
        while self.hindmost(army) != Man::LOST {
            self.shift(army, track, self.hindmost(army), Man::LOST);
        }
        for &man in men {
            self.shift(army, track, Man::LOST, man);
        }
    }

    /// A hash of where the men stand.
    #[inline]
    pub fn sum(&self) -> u64 {
        self.sum
    }

    /// The same, had one man been shifted.
    #[inline]
    pub fn sum_after(&self, track: &Track, from: Man, to: Man) -> u64 {
        let without = self.sum.wrapping_sub(track.stop(from).hash);
        without.wrapping_add(track.stop(to).hash)
    }

    pub fn key(&self) -> u64 {
        self.sum ^ scramble(FxBuildHasher.hash_one(self.state))
    }
}
