//! A position in a battle.

use std::hint::select_unpredictable;

use super::cells::{Cell, Cells};
use super::court::CourtState;
use super::piece::{KindId, Kinds, Piece};
use crate::rules::ending::Outcome;
use crate::rules::family::{MOST_SEATS, scramble};

#[derive(Clone, Debug, PartialEq)]
pub struct Position<C: Cells> {
    pieces: C::Pieces,
    armies: [C; MOST_SEATS],
    pub occupied: C,
    pub frozen: C,
    /// The pieces that freeze.
    pub freezers: C,
    /// Their cells, and those that they see.
    pub overlooked: C,
    /// A hash of the pieces, and of what [`Position::rights`] holds.
    hash: u64,
    pub kings: [Option<Cell>; MOST_SEATS],
    /// The army that moves next.
    pub turn: u8,
    pub throw: Option<u8>,
    pub outcome: Option<Outcome>,
    rights: Rights,
    pub court: CourtState,
}

/// What earlier moves have left behind that the board does not show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rights {
    /// A bit for each way of castling that is still open.
    pub castlings: u8,
    /// The cell on which a piece can be captured in passing.
    pub passed: Option<Cell>,
    /// How many more moves there are in which to mate a bare king.
    pub moves_left: Option<u8>,
    /// For each army, a bit for each piece that it has yet to place.
    pub hands: [u8; MOST_SEATS],
}

impl Rights {
    fn hash(self) -> u64 {
        let number = |some: Option<u8>| some.map_or(0, |number| u64::from(number) + 1);
        let hands = u64::from(u32::from_le_bytes(self.hands));
        let word =
            u64::from(self.castlings) | number(self.passed) << 8 | number(self.moves_left) << 17;
        scramble((word | hands << 26).reverse_bits())
    }
}

impl<C: Cells> Position<C> {
    pub fn empty() -> Self {
        Position {
            pieces: C::NO_PIECES,
            armies: [C::NONE; MOST_SEATS],
            occupied: C::NONE,
            frozen: C::NONE,
            freezers: C::NONE,
            overlooked: C::NONE,
            hash: 0,
            kings: [None; MOST_SEATS],
            turn: 0,
            throw: None,
            outcome: None,
            rights: Rights::default(),
            court: CourtState::default(),
        }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Piece {
        self.pieces.as_ref()[usize::from(cell) % C::MOST]
    }

    #[inline]
    pub fn army(&self, army: u8) -> C {
        self.armies[usize::from(army & 3)]
    }

    #[inline]
    pub fn king(&self, army: u8) -> Option<Cell> {
        self.kings[usize::from(army & 3)]
    }

    /// The seat that is to move.
    #[inline]
    pub fn seat(&self) -> u8 {
        self.court.commander(self.turn)
    }

    /// The mover's pieces of these kinds that are not frozen.
    #[inline(always)]
    pub fn free_pieces(&self, kinds: Kinds) -> C {
        let free = self.army(self.turn) & !self.frozen;
        if kinds == Kinds::ALL {
            return free;
        }
        let one =
            |cell| select_unpredictable(kinds.has(self.at(cell).kind()), C::of(cell), C::NONE);
        free.each().fold(C::NONE, |all, cell| all | one(cell))
    }

    /// The kind of each piece of an army.
    pub fn kinds(&self, army: u8) -> impl Iterator<Item = KindId> {
        self.army(army).each().map(|cell| self.at(cell).kind())
    }

    pub fn count(&self, army: u8, kind: KindId) -> usize {
        self.kinds(army).filter(|&other| other == kind).count()
    }

    #[inline]
    pub fn rights(&self) -> &Rights {
        &self.rights
    }

    pub fn change_rights(&mut self, change: impl FnOnce(&mut Rights)) {
        self.hash ^= self.rights.hash();
        change(&mut self.rights);
        self.hash ^= self.rights.hash();
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.hash ^ (u64::from(self.turn) | self.throw.map_or(0, |throw| u64::from(throw) + 1) << 2)
    }

    /// Puts a piece on an empty cell. `king` is the kind that is tracked.
    #[inline]
    pub fn put(&mut self, cell: Cell, piece: Piece, king: Option<KindId>) {
        let army = usize::from(piece.army());
        self.pieces.as_mut()[usize::from(cell) % C::MOST] = piece;
        self.armies[army] = self.armies[army].with(cell);
        self.occupied = self.occupied.with(cell);
        self.hash ^= hash(cell, piece);
        if Some(piece.kind()) == king {
            self.kings[army] = Some(cell);
        }
    }

    /// Takes the piece from a cell that has one.
    #[inline]
    pub fn lift(&mut self, cell: Cell) -> Piece {
        let place = &mut self.pieces.as_mut()[usize::from(cell) % C::MOST];
        let piece = std::mem::replace(place, Piece::NONE);
        let army = usize::from(piece.army());
        self.armies[army] = self.armies[army].without(cell);
        self.occupied = self.occupied.without(cell);
        self.hash ^= hash(cell, piece);
        if self.kings[army] == Some(cell) {
            self.kings[army] = None;
        }
        piece
    }
}

#[inline]
fn hash(cell: Cell, piece: Piece) -> u64 {
    scramble((piece.index() as u64) << 8 | u64::from(cell))
}
