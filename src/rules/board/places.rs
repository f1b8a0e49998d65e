//! A set of places on a board of any size, as bits.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use super::{Cell, MOST_PLACES};

const WORDS: usize = MOST_PLACES.div_ceil(64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Places([u64; WORDS]);

impl Places {
    pub const NONE: Places = Places([0; WORDS]);

    pub fn of(cell: Cell) -> Places {
        Places::from_iter([cell])
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] &= !(1 << (cell % 64));
    }

    #[inline]
    pub fn any(&self) -> bool {
        self.0.iter().fold(0, BitOr::bitor) != 0
    }

    #[inline]
    pub fn size(&self) -> usize {
        // Most boards fit the first word, and counting bits is not one instruction
        // on every processor that we build for.
        let used = if self.0[1..].iter().fold(0, BitOr::bitor) == 0 {
            1
        } else {
            WORDS
        };
        self.0[..used]
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    /// Most often the first word is enough to tell.
    #[inline(always)]
    pub fn exceeds(&self, most: usize) -> bool {
        self.0[0].count_ones() as usize > most || self.size() > most
    }

    /// The places, the lowest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let bit = word.trailing_zeros();
            word &= word - 1;
            Some(index as Cell * 64 + bit as Cell)
        })
    }

    /// Those that pass a test, on whose answer it does not branch.
    #[inline]
    pub fn filter(&self, keep: impl Fn(Cell) -> bool) -> Places {
        let mut kept = Places::NONE;
        for cell in self.iter() {
            kept.0[usize::from(cell / 64)] |= u64::from(keep(cell)) << (cell % 64);
        }
        kept
    }

    /// The bits that a board of `size` places uses, for hashing.
    #[inline]
    pub fn words(&self, size: usize) -> &[u64] {
        &self.0[..size.div_ceil(64)]
    }
}

impl FromIterator<Cell> for Places {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Places {
        let mut places = Places::NONE;
        cells.into_iter().for_each(|cell| places.insert(cell));
        places
    }
}

impl BitOr for Places {
    type Output = Places;

    #[inline]
    fn bitor(self, other: Places) -> Places {
        Places(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Places {
    type Output = Places;

    #[inline]
    fn bitand(self, other: Places) -> Places {
        Places(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for Places {
    type Output = Places;

    #[inline]
    fn sub(self, other: Places) -> Places {
        Places(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl BitOrAssign for Places {
    #[inline]
    fn bitor_assign(&mut self, other: Places) {
        *self = *self | other;
    }
}

impl SubAssign for Places {
    #[inline]
    fn sub_assign(&mut self, other: Places) {
        *self = *self - other;
    }
}
