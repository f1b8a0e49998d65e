//! Where the men stand between two turns.

use serde::Deserialize;

use crate::rules::board::{Cell, Places};
use crate::rules::family::{fold, scramble};

/// Men are never heaped up in play, so this limits only how they are set out.
pub const MOST_HEAPS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Piece {
    Man,
    King,
}

impl Piece {
    pub const BOTH: [Piece; 2] = [Piece::Man, Piece::King];
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// Each side's pieces, kings and all.
    pub men: [Places; 2],
    pub kings: Places,
    /// The pieces that failed to capture in the last turn, and may be huffed.
    pub liable: Places,
    /// By side, and then by [`Piece`].
    pub hand: [[u16; 2]; 2],
    /// How many men lie under the top one, by place, in order. The unused
    /// entries come last, with none.
    heaps: [(Cell, u8); MOST_HEAPS],
    /// Where a man may not be placed in this turn, as it would undo the last.
    pub ko: Option<Cell>,
    /// The side to move.
    pub side: u8,
    /// How many turns in a row have been passed.
    pub passes: u8,
    /// The number of the move to be made, while any rule asks.
    pub number: u8,
}

impl Position {
    #[inline]
    pub fn mover(&self) -> usize {
        usize::from(self.side & 1)
    }

    #[inline]
    pub fn own(&self) -> &Places {
        &self.men[self.mover()]
    }

    #[inline]
    pub fn enemy(&self) -> &Places {
        &self.men[self.mover() ^ 1]
    }

    #[inline]
    pub fn occupied(&self) -> Places {
        self.men[0] | self.men[1]
    }

    #[inline]
    pub fn piece(&self, cell: Cell) -> Piece {
        if self.kings.has(cell) {
            Piece::King
        } else {
            Piece::Man
        }
    }

    /// How many pieces stand on an occupied place.
    pub fn height(&self, cell: Cell) -> u8 {
        1 + self.heap(cell).map_or(0, |heap| self.heaps[heap].1)
    }

    #[inline]
    pub fn has_heaps(&self) -> bool {
        self.heaps[0].1 > 0
    }

    #[inline]
    fn heap(&self, cell: Cell) -> Option<usize> {
        let mut used = self.heaps.iter().take_while(|heap| heap.1 > 0);
        used.position(|heap| heap.0 == cell)
    }

    /// Lays more men under one, unless there are too many heaps already.
    pub fn heap_up(&mut self, cell: Cell, under: u8) -> Option<()> {
        *self.heaps.iter_mut().find(|heap| heap.1 == 0)? = (cell, under);
        self.heaps
            .sort_unstable_by_key(|&(cell, under)| (under == 0, cell));
        Some(())
    }

    #[inline]
    pub fn on_board(&self, side: usize) -> usize {
        if !self.has_heaps() {
            return self.men[side].size();
        }
        let used = self.heaps.iter().take_while(|heap| heap.1 > 0);
        let under = used.filter(|heap| self.men[side].has(heap.0));
        self.men[side].size() + under.map(|heap| usize::from(heap.1)).sum::<usize>()
    }

    #[inline]
    pub fn in_hand(&self, side: usize) -> usize {
        usize::from(self.hand[side][0]) + usize::from(self.hand[side][1])
    }

    /// On the board and in hand.
    #[inline]
    pub fn left(&self, side: usize) -> usize {
        self.on_board(side) + self.in_hand(side)
    }

    #[inline(always)]
    pub fn has_more_left(&self, side: usize, most: usize) -> bool {
        self.men[side].exceeds(most) || self.left(side) > most
    }

    #[inline]
    pub fn put(&mut self, side: usize, piece: Piece, cell: Cell) {
        self.men[side].insert(cell);
        if piece == Piece::King {
            self.kings.insert(cell);
        }
    }

    /// Takes up the top piece.
    #[inline(always)]
    pub fn lift(&mut self, side: usize, cell: Cell) -> Piece {
        let piece = self.piece(cell);
        match self.heap(cell) {
            Some(heap) if self.heaps[heap].1 > 1 => self.heaps[heap].1 -= 1,
            Some(heap) => {
                self.heaps[heap] = (0, 0);
                self.heaps[heap..].rotate_left(1);
            }
            None => {
                self.men[side].remove(cell);
                self.kings.remove(cell);
            }
        }
        piece
    }

    /// `size` is that of the board.
    #[inline(always)]
    pub fn key(&self, size: usize) -> u64 {
        let hands = self.hand.as_flattened().iter();
        let hands = hands.fold(0, |word, &count| word << 16 | u64::from(count));
        let [low, high] = self.ko.unwrap_or(Cell::MAX).to_le_bytes();
        let rest = u64::from_le_bytes([self.side, self.passes, self.number, low, high, 0, 0, 0]);
        let mut key = fold(hands, rest);
        for (index, &first) in self.men[0].words(size).iter().enumerate() {
            let word = |places: &Places| places.words(size)[index];
            key = fold(fold(key, first), word(&self.men[1]));
            if word(&self.kings) | word(&self.liable) != 0 {
                key = fold(fold(key, word(&self.kings)), word(&self.liable));
            }
        }
        let heaps = self.heaps.iter().take_while(|heap| heap.1 > 0);
        heaps.fold(key, |key, heap| {
            scramble(key ^ u64::from(heap.0) << 8 ^ u64::from(heap.1))
        })
    }
}

#[inline]
pub fn mix(key: u64, places: &Places, size: usize) -> u64 {
    (places.words(size).iter()).fold(key, |key, &word| scramble(key ^ word))
}
