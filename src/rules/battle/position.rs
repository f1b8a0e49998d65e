//! A position in a battle.

use super::piece::{KindId, Piece};
use crate::rules::board::{Cell, Cells, MOST_CELLS};
use crate::rules::ending::Outcome;
use crate::rules::family::{MOST_SEATS, scramble};

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    cells: [Piece; MOST_CELLS],
    armies: [Cells; MOST_SEATS],
    pub occupied: Cells,
    pub frozen: Cells,
    /// A hash of the pieces.
    hash: u64,
    pub kings: [Option<Cell>; MOST_SEATS],
    /// The army that moves next.
    pub turn: u8,
    pub throw: Option<u8>,
    pub outcome: Option<Outcome>,
    pub court: Court,
}

/// What has become of the kings, in games that go on without them.
#[derive(Clone, Debug, PartialEq)]
pub struct Court {
    /// For each army, the one that took its king.
    pub holders: [Option<u8>; MOST_SEATS],
    /// For each army, the seat that moves it.
    pub commanders: [u8; MOST_SEATS],
    pub ransomed: [bool; MOST_SEATS],
    /// By seat.
    pub scores: [u16; MOST_SEATS],
}

impl Position {
    pub fn empty() -> Position {
        Position {
            cells: [Piece::NONE; MOST_CELLS],
            armies: [Cells::NONE; MOST_SEATS],
            occupied: Cells::NONE,
            frozen: Cells::NONE,
            hash: 0,
            kings: [None; MOST_SEATS],
            turn: 0,
            throw: None,
            outcome: None,
            court: Court {
                holders: [None; MOST_SEATS],
                commanders: [0, 1, 2, 3],
                ransomed: [false; MOST_SEATS],
                scores: [0; MOST_SEATS],
            },
        }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Piece {
        self.cells[usize::from(cell & 127)]
    }

    #[inline]
    pub fn army(&self, army: u8) -> Cells {
        self.armies[usize::from(army & 3)]
    }

    #[inline]
    pub fn king(&self, army: u8) -> Option<Cell> {
        self.kings[usize::from(army & 3)]
    }

    /// The seat that commands an army.
    #[inline]
    pub fn commander(&self, army: u8) -> u8 {
        self.court.commanders[usize::from(army & 3)]
    }

    #[inline]
    pub fn seat(&self) -> u8 {
        self.commander(self.turn)
    }

    pub fn count(&self, army: u8, kind: KindId) -> usize {
        self.army(army)
            .into_iter()
            .filter(|&cell| self.at(cell).kind() == kind)
            .count()
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.hash ^ (u64::from(self.turn) | self.throw.map_or(0, |throw| u64::from(throw) + 1) << 2)
    }

    /// Puts a piece on an empty cell. `king` is the kind that is tracked.
    #[inline]
    pub fn put(&mut self, cell: Cell, piece: Piece, king: Option<KindId>) {
        self.cells[usize::from(cell & 127)] = piece;
        self.armies[usize::from(piece.army())] |= Cells::of(cell);
        self.occupied |= Cells::of(cell);
        self.hash ^= hash(cell, piece);
        if Some(piece.kind()) == king {
            self.kings[usize::from(piece.army())] = Some(cell);
        }
    }

    /// Takes the piece from a cell that has one.
    #[inline]
    pub fn lift(&mut self, cell: Cell) -> Piece {
        let piece = std::mem::replace(&mut self.cells[usize::from(cell & 127)], Piece::NONE);
        self.armies[usize::from(piece.army())] &= !Cells::of(cell);
        self.occupied &= !Cells::of(cell);
        self.hash ^= hash(cell, piece);
        if self.king(piece.army()) == Some(cell) {
            self.kings[usize::from(piece.army())] = None;
        }
        piece
    }
}

#[inline]
fn hash(cell: Cell, piece: Piece) -> u64 {
    scramble((piece.index() as u64) << 8 | u64::from(cell))
}
