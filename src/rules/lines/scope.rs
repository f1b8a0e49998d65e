//! To whom a part applies, and when.

use super::position::{Piece, Position};
use crate::rules::board::Places;

/// A set of the four kinds of piece: each side's men and its kings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u8);

impl Kinds {
    #[inline]
    pub fn has(self, side: usize, piece: Piece) -> bool {
        self.0 >> (2 * side + piece as usize) & 1 != 0
    }

    #[inline]
    pub fn has_side(self, side: usize) -> bool {
        self.0 >> (2 * side) & 3 != 0
    }

    pub fn those(test: impl Fn(usize, Piece) -> bool) -> Kinds {
        let bit = |bit: usize| u8::from(test(bit / 2, Piece::BOTH[bit % 2])) << bit;
        Kinds((0..4).map(bit).sum())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    /// Only those that the game has, so that equal rules compile alike.
    pub kinds: Kinds,
    /// The side must have no more men left than this.
    pub men: Option<u16>,
    /// The first move of the game in which it applies.
    pub from_move: u8,
}

impl Scope {
    /// Whether it applies to any piece of the side to move.
    #[inline]
    pub fn is_open(&self, position: &Position) -> bool {
        self.kinds.has_side(position.mover()) && self.unmet(position).is_none()
    }

    /// Those of the mover's `pieces` that it applies to now.
    #[inline]
    pub fn among(&self, position: &Position, pieces: &Places) -> Places {
        match Piece::BOTH.map(|piece| self.kinds.has(position.mover(), piece)) {
            _ if self.unmet(position).is_some() => Places::NONE,
            [true, true] => *pieces,
            [true, false] => *pieces - position.kings,
            [false, true] => *pieces & position.kings,
            [false, false] => Places::NONE,
        }
    }

    /// The condition that does not hold, by its setting's key.
    #[inline]
    pub fn unmet(&self, position: &Position) -> Option<&'static str> {
        if position.number < self.from_move {
            return Some("from_move");
        }
        let has_more = |most: u16| position.has_more_left(position.mover(), most.into());
        self.men.is_some_and(has_more).then_some("men")
    }
}
