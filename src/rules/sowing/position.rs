//! Where every seed lies, whose each hole is, and what must be remembered.

use std::ops::{Index, IndexMut};

use super::holes::{Hole, Holes, PLACES, store};
use super::turn::Pending;
use crate::rules::ending::Outcome;
use crate::rules::family::{MOST_SEATS, fold, scramble};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Seeds in hand are being laid out.
    Arrange,
    /// The player who did not lay them out may turn the board round.
    Swap,
    Play,
    /// A round is over and the next is to be dealt, by a lot if one was thrown.
    Deal(Option<u8>),
    Over(Outcome),
}

/// What no rule of a game asks about stays at its starting value, so that
/// positions which play alike are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub seeds: [u8; PLACES],
    /// The holes that make up each seat's side in this round.
    pub sides: [Holes; MOST_SEATS],
    pub claims: [Holes; MOST_SEATS],
    /// Out of play for this round.
    pub closed: Holes,
    /// Dealt short, and neither lifted nor captured until they are full.
    pub waiting: Holes,
    pub marked: Holes,
    /// Not yet emptied in this round.
    pub unmoved: Holes,
    /// The mover's legal moves, where they were found to be just these holes
    /// while it was being seen whether he had any. Otherwise it is empty.
    pub playable: Holes,
    /// A choice that the mover has to make in the middle of a turn.
    pub pending: Option<Box<Pending>>,
    /// Every side is as it first was, and no hole is locked. It is false unless
    /// the rules keep them so, and lets most games skip looking.
    pub is_plain: bool,
    pub phase: Phase,
    pub mover: u8,
    /// Turns made in this round, counted as far as any rule asks.
    pub turns: [u8; MOST_SEATS],
    /// Whether each seat is bound to sow clockwise, or the other way.
    pub ways: [Option<bool>; MOST_SEATS],
    /// The way that an extra move must go.
    pub bound: Option<bool>,
    /// In an opening race, who is ahead and how many seeds he sowed.
    pub lead: Option<(u8, u16)>,
    /// The hole that the last move began at.
    pub lifted: Option<Hole>,
    /// The hole after the end of the last move, if that move captured.
    pub onward: Option<Hole>,
    /// Who would get the seeds that are left, where that depends on past play.
    pub heir: Option<u8>,
    pub round: u8,
    /// Who began this round.
    pub starter: u8,
    pub points: [u16; MOST_SEATS],
}

impl Index<Hole> for Position {
    type Output = u8;

    #[inline]
    fn index(&self, hole: Hole) -> &u8 {
        &self.seeds[usize::from(hole) % PLACES]
    }
}

impl IndexMut<Hole> for Position {
    #[inline]
    fn index_mut(&mut self, hole: Hole) -> &mut u8 {
        &mut self.seeds[usize::from(hole) % PLACES]
    }
}

impl Position {
    pub fn empty(sides: [Holes; MOST_SEATS]) -> Position {
        Position {
            seeds: [0; PLACES],
            sides,
            claims: [Holes::NONE; MOST_SEATS],
            closed: Holes::NONE,
            waiting: Holes::NONE,
            marked: Holes::NONE,
            unmoved: Holes::NONE,
            playable: Holes::NONE,
            pending: None,
            is_plain: false,
            phase: Phase::Play,
            mover: 0,
            turns: [0; MOST_SEATS],
            ways: [None; MOST_SEATS],
            bound: None,
            lead: None,
            lifted: None,
            onward: None,
            heir: None,
            round: 1,
            starter: 0,
            points: [0; MOST_SEATS],
        }
    }

    #[inline]
    pub fn side(&self, seat: u8) -> Holes {
        self.sides[usize::from(seat) % MOST_SEATS]
    }

    #[inline]
    pub fn claim(&self, seat: u8) -> Holes {
        self.claims[usize::from(seat) % MOST_SEATS]
    }

    #[inline]
    pub fn claimed(&self) -> Holes {
        self.claims.iter().fold(Holes::NONE, |all, &one| all | one)
    }

    #[inline]
    pub fn others(&self, seat: u8) -> Holes {
        self.sides.iter().fold(Holes::NONE, |all, &one| all | one) - self.side(seat)
    }

    /// The holes whose seeds can be neither lifted nor captured.
    #[inline(always)]
    pub fn locked(&self) -> Holes {
        match self.is_plain {
            true => Holes::NONE,
            false => self.claimed() | self.waiting | self.closed,
        }
    }

    pub fn owner(&self, hole: Hole) -> Option<u8> {
        (0..MOST_SEATS as u8).find(|&seat| self.side(seat).has(hole))
    }

    pub fn claimer(&self, hole: Hole) -> Option<u8> {
        (0..MOST_SEATS as u8).find(|&seat| self.claim(seat).has(hole))
    }

    pub fn sum(&self, holes: Holes) -> u8 {
        holes.iter().map(|hole| self[hole]).sum()
    }

    pub fn total(&self) -> usize {
        self.seeds.iter().map(|&seeds| usize::from(seeds)).sum()
    }

    /// Takes up to `most` seeds out of a hole.
    #[inline]
    pub fn take(&mut self, hole: Hole, most: u8) -> u8 {
        let taken = self[hole].min(most);
        self[hole] -= taken;
        if self[hole] == 0 {
            self.unmoved -= Holes::of(hole);
        }
        taken
    }

    #[inline]
    pub fn shift(&mut self, from: Hole, to: Hole, most: u8) -> u8 {
        let taken = self.take(from, most);
        self[to] += taken;
        taken
    }

    /// Eight places' seeds at once.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.seeds.as_chunks().0[index])
    }

    #[inline]
    fn set_word(&mut self, index: usize, word: u64) {
        self.seeds.as_chunks_mut().0[index] = word.to_le_bytes();
    }

    /// Empties a hole. A whole word is written, for one is about to be read, and
    /// a processor stalls on reading more than it has just written.
    #[inline(always)]
    pub fn lift(&mut self, hole: Hole) -> u8 {
        let (index, shift) = (usize::from(hole) % PLACES / 8, 8 * (hole % 8));
        let word = self.word(index);
        self.set_word(index, word & !(0xff << shift));
        self.unmoved -= Holes::of(hole);
        (word >> shift) as u8
    }

    /// Adds a seed to each of `places`, which are stores or among the first
    /// `holes` holes. No place can overflow, as a game's seeds all fit in one.
    #[inline(always)]
    pub fn add_one_each(&mut self, places: Holes, holes: u8) {
        /// Each bit of the index, as a byte.
        static ONES: [u64; 256] = {
            let (mut ones, mut set) = ([0; 256], 1);
            while set < 256 {
                ones[set] = ones[set >> 1] << 8 | (set & 1) as u64;
                set += 1;
            }
            ones
        };
        let sets = places.0.to_le_bytes();
        let mut add = |index: usize| {
            self.set_word(index, self.word(index) + ONES[usize::from(sets[index])]);
        };
        [0, 1, usize::from(store(0)) / 8]
            .into_iter()
            .for_each(&mut add);
        (2..usize::from(holes).div_ceil(8)).for_each(add);
    }

    /// Every store and hand.
    #[inline]
    pub fn heaps(&self) -> u64 {
        self.word(usize::from(store(0)) / 8)
    }

    /// Those of the first `holes` holes that have seeds.
    #[inline(always)]
    pub fn occupied(&self, holes: u8) -> Holes {
        const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        // The top bit of each byte that is not zero, gathered into one byte.
        let eight = |index| {
            let word = self.word(index);
            ((((word & LOW) + LOW) | word) & !LOW).wrapping_mul(0x0002_0408_1020_4081) >> 56
        };
        let rest = (2..usize::from(holes).div_ceil(8))
            .map(|index| u128::from(eight(index)) << (8 * index));
        Holes(rest.fold((eight(0) | eight(1) << 8).into(), |all, more| all | more))
    }

    /// A hash of the seeds in the first `holes` holes and in the heaps, and of who moves.
    #[inline(always)]
    pub fn seeds_key(&self, holes: u8) -> u64 {
        let first = fold(fold(self.heaps(), self.word(0)), self.word(1));
        let rest = (2..usize::from(holes).div_ceil(8)).map(|index| self.word(index));
        fold(rest.fold(first, fold), self.mover.into())
    }

    /// A hash of all else.
    pub fn memory_key(&self) -> u64 {
        let sets = [self.closed, self.waiting, self.marked, self.unmoved];
        let sets = sets.into_iter().chain(self.sides).chain(self.claims);
        let sets = sets.flat_map(|Holes(set)| [set as u64, (set >> 64) as u64]);
        let way = |way: Option<bool>| way.map_or(2, u8::from);
        let some = |value: Option<u8>| value.unwrap_or(u8::MAX);
        let phase = match self.phase {
            Phase::Arrange => 0,
            Phase::Swap => 1,
            Phase::Play => 2,
            Phase::Over(_) => 3,
            Phase::Deal(lot) => lot.map_or(4, |lot| 5 + lot),
        };
        let bytes = [
            self.turns,
            self.ways.map(way),
            [phase, way(self.bound), self.round, self.starter],
            [some(self.lifted), some(self.onward), some(self.heir), 0],
            self.pending
                .as_ref()
                .map_or([0; 4], |pending| pending.digest()),
        ];
        let small = bytes
            .into_iter()
            .map(|bytes| u32::from_le_bytes(bytes).into());
        let lead = self.lead.map_or(0, |(_, seeds)| seeds);
        let numbers = self.points.into_iter().chain([lead]).map(u64::from);
        scramble(sets.chain(small).chain(numbers).fold(1, fold))
    }
}
