//! A set of holes, as one word.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::rules::bits;

/// A cell of the board, or one of the heaps beside it.
pub type Hole = u8;

/// Four rows of as many files as there are letters.
pub const MOST_HOLES: usize = 104;
pub const MOST_SEEDS: usize = 255;
/// The holes and the heaps beside the board are numbered together.
pub const PLACES: usize = 128;

const STORES: Hole = 112;
const HANDS: Hole = 116;
/// Seeds that have left play and count for nobody.
pub const OUT: Hole = 120;
/// Captured seeds that are about to be sown again.
pub const HELD: Hole = 121;
/// Stands for a hole that the board lacks. It is always empty.
pub const NOWHERE: Hole = 127;

pub const fn store(seat: u8) -> Hole {
    STORES + seat
}

/// A seat's seeds that have yet to come into play.
pub const fn hand(seat: u8) -> Hole {
    HANDS + seat
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holes(pub u128);

impl Holes {
    pub const NONE: Holes = Holes(0);
    pub const EVERY: Holes = Holes(u128::MAX);

    #[inline]
    pub fn of(hole: Hole) -> Holes {
        // Shifting a double word takes longer than looking the result up.
        static BITS: [u128; PLACES] = {
            let (mut sets, mut index) = ([0; PLACES], 0);
            while index < PLACES {
                sets[index] = 1 << index;
                index += 1;
            }
            sets
        };
        Holes(BITS[usize::from(hole) % PLACES])
    }

    #[inline]
    pub fn has(self, hole: Hole) -> bool {
        self.meets(Holes::of(hole))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn meets(self, other: Holes) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        match u16::try_from(self.0) {
            Ok(small) => bits::count_small(small),
            Err(_) => self.0.count_ones() as usize,
        }
    }

    /// The hole that has `index` others before it, which there must be.
    #[inline(always)]
    pub fn nth(self, index: usize) -> Hole {
        if let Ok(small) = u16::try_from(self.0) {
            return bits::nth_small(small, index) as Hole;
        }
        let (low, index) = (self.0 as u64, index as u32);
        (match index.checked_sub(low.count_ones()) {
            None => bits::nth(low, index),
            Some(index) => 64 + bits::nth((self.0 >> 64) as u64, index),
        }) as Hole
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Hole> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            (rest != 0).then(|| {
                let hole = rest.trailing_zeros() as Hole;
                rest &= rest - 1;
                hole
            })
        })
    }

    #[inline]
    pub fn filter(self, mut keep: impl FnMut(Hole) -> bool) -> Holes {
        self.iter().filter(|&hole| keep(hole)).collect()
    }
}

impl FromIterator<Hole> for Holes {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Holes {
        let add = |set, hole| set | Holes::of(hole);
        holes.into_iter().fold(Holes::NONE, add)
    }
}

macro_rules! operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $value:expr) => {
        impl $op for Holes {
            type Output = Holes;
            #[inline]
            fn $method(self, Holes($b): Holes) -> Holes {
                let $a = self.0;
                Holes($value)
            }
        }

        impl $assign for Holes {
            #[inline]
            fn $assign_method(&mut self, other: Holes) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
