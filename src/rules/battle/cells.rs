//! Sets of cells as bits, in three widths, so that a small board never pays
//! for a large one.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, Not};

use super::piece::Piece;

/// An index into the board's cells. A battle has no more than a byte can name.
pub type Cell = u8;

pub trait Cells:
    Copy
    + Debug
    + Default
    + Eq
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
{
    /// How many cells it can hold: a power of two.
    const MOST: usize;
    const NONE: Self;
    const ALL: Self;

    /// What stands on each of that many cells.
    type Pieces: AsRef<[Piece]> + AsMut<[Piece]> + Clone + Debug + PartialEq + Send + Sync;
    const NO_PIECES: Self::Pieces;

    fn of(cell: Cell) -> Self;
    fn several(self) -> bool;
    fn size(self) -> usize;
    /// The lowest first.
    fn each(self) -> impl Iterator<Item = Cell>;
    /// Those met going up, as far as the first of `stops` among them.
    fn up_to(self, stops: Self) -> Self;
    /// Those met going down, as far as the first of `stops` among them.
    fn down_to(self, stops: Self) -> Self;

    #[inline]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline]
    fn has(self, cell: Cell) -> bool {
        (self & Self::of(cell)).any()
    }

    #[inline]
    fn with(self, cell: Cell) -> Self {
        self | Self::of(cell)
    }

    #[inline]
    fn without(self, cell: Cell) -> Self {
        self & !Self::of(cell)
    }

    fn gather(cells: impl IntoIterator<Item = Cell>) -> Self {
        cells.into_iter().fold(Self::NONE, Self::with)
    }
}

/// What is written alike for one word and for two.
macro_rules! integer_set {
    ($bits:ty) => {
        const MOST: usize = <$bits>::BITS as usize;
        const NONE: $bits = 0;
        const ALL: $bits = <$bits>::MAX;

        type Pieces = [Piece; <$bits>::BITS as usize];
        const NO_PIECES: Self::Pieces = [Piece::NONE; <$bits>::BITS as usize];

        #[inline]
        fn several(self) -> bool {
            self & self.wrapping_sub(1) != 0
        }

        #[inline]
        fn up_to(self, stops: $bits) -> $bits {
            let stops = self & stops;
            self & (stops ^ stops.wrapping_sub(1))
        }

        #[inline]
        fn down_to(self, stops: $bits) -> $bits {
            self & Self::of((self & stops | 1).ilog2() as Cell).wrapping_neg()
        }
    };
}

impl Cells for u64 {
    integer_set!(u64);

    #[inline]
    fn size(self) -> usize {
        self.count_ones() as usize
    }

    #[inline]
    fn of(cell: Cell) -> u64 {
        1 << (cell & 63)
    }

    #[inline]
    fn each(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || (self != 0).then(|| take_lowest(&mut self)))
    }
}

/// Looking a cell up is quicker than a shift across two words.
static SINGLES: [u128; 128] = {
    let (mut singles, mut cell) = ([0; 128], 0);
    while cell < singles.len() {
        singles[cell] = 1 << cell;
        cell += 1;
    }
    singles
};

impl Cells for u128 {
    integer_set!(u128);

    #[inline]
    fn size(self) -> usize {
        // A piece's moves mostly lie in one word, and counting bits is not one
        // instruction on every processor that we build for.
        match (self as u64, (self >> 64) as u64) {
            (word, 0) | (0, word) => word.size(),
            (low, high) => low.size() + high.size(),
        }
    }

    #[inline]
    fn of(cell: Cell) -> u128 {
        SINGLES[usize::from(cell & 127)]
    }

    #[inline]
    fn each(self) -> impl Iterator<Item = Cell> {
        let (mut low, mut high) = (self as u64, (self >> 64) as u64);
        std::iter::from_fn(move || match low {
            0 => (high != 0).then(|| 64 + take_lowest(&mut high)),
            _ => Some(take_lowest(&mut low)),
        })
    }
}

#[inline]
fn take_lowest(word: &mut u64) -> Cell {
    let bit = word.trailing_zeros() as Cell;
    *word &= *word - 1;
    bit
}

/// The low half and the high half of 256 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wide(u128, u128);

impl Cells for Wide {
    const MOST: usize = 256;
    const NONE: Wide = Wide(0, 0);
    const ALL: Wide = Wide(u128::MAX, u128::MAX);

    type Pieces = [Piece; 256];
    const NO_PIECES: Self::Pieces = [Piece::NONE; 256];

    #[inline]
    fn of(cell: Cell) -> Wide {
        match cell {
            ..128 => Wide(u128::of(cell), 0),
            _ => Wide(0, u128::of(cell)),
        }
    }

    #[inline]
    fn several(self) -> bool {
        self.0.several() || self.1.several() || self.0.any() && self.1.any()
    }

    #[inline]
    fn size(self) -> usize {
        self.0.size() + self.1.size()
    }

    #[inline]
    fn each(self) -> impl Iterator<Item = Cell> {
        self.0.each().chain(self.1.each().map(|cell| cell + 128))
    }

    #[inline]
    fn up_to(self, stops: Wide) -> Wide {
        match self.0 & stops.0 {
            0 => Wide(self.0, self.1.up_to(stops.1)),
            _ => Wide(self.0.up_to(stops.0), 0),
        }
    }

    #[inline]
    fn down_to(self, stops: Wide) -> Wide {
        match self.1 & stops.1 {
            0 => Wide(self.0.down_to(stops.0), self.1),
            _ => Wide(0, self.1.down_to(stops.1)),
        }
    }
}

impl BitAnd for Wide {
    type Output = Wide;

    #[inline]
    fn bitand(self, other: Wide) -> Wide {
        Wide(self.0 & other.0, self.1 & other.1)
    }
}

impl BitOr for Wide {
    type Output = Wide;

    #[inline]
    fn bitor(self, other: Wide) -> Wide {
        Wide(self.0 | other.0, self.1 | other.1)
    }
}

impl Not for Wide {
    type Output = Wide;

    #[inline]
    fn not(self) -> Wide {
        Wide(!self.0, !self.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees_with_a_list<C: Cells>() {
        let line: Vec<Cell> = (0..C::MOST).step_by(7).map(|cell| cell as Cell).collect();
        let set = C::gather(line.iter().copied());
        assert_eq!(set.each().collect::<Vec<_>>(), line);
        assert_eq!((set.up_to(C::of(1)), set.down_to(C::of(1))), (set, set));
        for (index, &stop) in line.iter().enumerate() {
            assert_eq!(set.up_to(C::of(stop)).size(), index + 1);
            assert_eq!(set.down_to(C::of(stop)).size(), line.len() - index);
            assert_eq!(C::of(stop).with(0).several(), stop != 0);
        }
    }

    #[test]
    fn every_width_agrees_with_a_list() {
        agrees_with_a_list::<u64>();
        agrees_with_a_list::<u128>();
        agrees_with_a_list::<Wide>();
    }
}
