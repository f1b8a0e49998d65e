//! A set of cells, as bits.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// An index into a board's cells.
pub type Cell = u16;

pub const MOST_CELLS: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells(u128);

/// Looking a cell up is quicker than a shift across two words.
static SINGLES: [Cells; MOST_CELLS] = {
    let (mut singles, mut cell) = ([Cells::NONE; MOST_CELLS], 0);
    while cell < MOST_CELLS {
        singles[cell] = Cells(1 << cell);
        cell += 1;
    }
    singles
};

impl Cells {
    pub const NONE: Cells = Cells(0);
    pub const ALL: Cells = Cells(u128::MAX);

    #[inline]
    pub fn of(cell: Cell) -> Cells {
        SINGLES[usize::from(cell & 127)]
    }

    #[inline]
    pub fn has(self, cell: Cell) -> bool {
        (self & Cells::of(cell)).any()
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn size(self) -> usize {
        // Most boards fit the low word, and counting bits is not one instruction
        // on every processor that we build for.
        match u64::try_from(self.0) {
            Ok(low) => low.count_ones() as usize,
            Err(_) => self.0.count_ones() as usize,
        }
    }

    /// Those met going up, as far as the first of `stops` among them.
    #[inline]
    pub fn up_to(self, stops: Cells) -> Cells {
        let stops = self.0 & stops.0;
        Cells(self.0 & (stops ^ stops.wrapping_sub(1)))
    }

    /// Those met going down, as far as the first of `stops` among them.
    #[inline]
    pub fn down_to(self, stops: Cells) -> Cells {
        let highest = (self.0 & stops.0 | 1).ilog2();
        Cells(self.0 & (u128::MAX << highest))
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = Each;

    #[inline]
    fn into_iter(self) -> Each {
        Each {
            low: self.0 as u64,
            high: (self.0 >> 64) as u64,
        }
    }
}

/// The cells of a set, the lowest first.
pub struct Each {
    low: u64,
    high: u64,
}

impl Iterator for Each {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.low != 0 {
            Some(take_lowest(&mut self.low))
        } else {
            (self.high != 0).then(|| 64 + take_lowest(&mut self.high))
        }
    }
}

#[inline]
fn take_lowest(word: &mut u64) -> Cell {
    let bit = word.trailing_zeros() as Cell;
    *word &= *word - 1;
    bit
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Cells {
        cells
            .into_iter()
            .map(Cells::of)
            .fold(Cells::NONE, BitOr::bitor)
    }
}

impl BitOr for Cells {
    type Output = Cells;

    #[inline]
    fn bitor(self, other: Cells) -> Cells {
        Cells(self.0 | other.0)
    }
}

impl BitAnd for Cells {
    type Output = Cells;

    #[inline]
    fn bitand(self, other: Cells) -> Cells {
        Cells(self.0 & other.0)
    }
}

impl Not for Cells {
    type Output = Cells;

    #[inline]
    fn not(self) -> Cells {
        Cells(!self.0)
    }
}

impl BitOrAssign for Cells {
    #[inline]
    fn bitor_assign(&mut self, other: Cells) {
        self.0 |= other.0;
    }
}

impl BitAndAssign for Cells {
    #[inline]
    fn bitand_assign(&mut self, other: Cells) {
        self.0 &= other.0;
    }
}
