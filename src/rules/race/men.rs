//! A man, and the men of one army.

use std::hint::select_unpredictable;

pub const MOST_MEN: usize = 24;

/// All that there is to know of a man: its step, and whether it bears the
/// game's [`Mark`](super::track::Mark). Men sort by step. Only the army's
/// [`Track`] can tell the two apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Man(pub u8);

impl Man {
    pub const WAITING: Man = Man(0);
    pub const HOME: Man = Man(254);
    /// Taken for good. The unused places of an army hold this too.
    pub const LOST: Man = Man(255);

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Sorted, so that equal positions are equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Men {
    men: [Man; MOST_MEN + 1],
    /// How many there are, with those that are lost.
    size: u8,
}

impl Men {
    pub fn lost(size: u8) -> Men {
        let men = [Man::LOST; MOST_MEN + 1];
        Men { men, size }
    }

    #[inline]
    pub fn all(&self) -> &[Man] {
        &self.men[..usize::from(self.size).min(MOST_MEN)]
    }

    /// All beyond the last are lost.
    #[inline]
    pub fn at(&self, index: usize) -> Man {
        self.men[index.min(MOST_MEN)]
    }

    /// A man that is still in the race, by its place among those that differ.
    #[inline]
    pub fn nth_kind(&self, mut index: u32) -> Option<Man> {
        let mut at = 0;
        while index > 0 && at < MOST_MEN && self.men[at] < Man::HOME {
            index -= u32::from(self.men[at] != self.men[at + 1]);
            at += 1;
        }
        Some(self.at(at)).filter(|&man| man < Man::HOME)
    }

    /// Replaces a man, which must be there. Nothing branches on where it
    /// stands, which cannot be predicted.
    #[inline(always)]
    pub fn replace(&mut self, from: Man, to: Man) {
        if let Some(eight) = self.men.first_chunk_mut::<8>().filter(|_| self.size <= 8) {
            let word = replace_byte(u64::from_le_bytes(eight.map(|man| man.0)), from.0, to.0);
            *eight = word.to_le_bytes().map(Man);
            return;
        }
        let (men, mut before) = (&mut self.men, Man::WAITING);
        for index in 0..usize::from(self.size).min(MOST_MEN) {
            let left = select_unpredictable(men[index] < from, men[index], men[index + 1]);
            men[index] = Man(before.0.max(left.0.min(to.0)));
            before = left;
        }
    }
}

/// Takes one byte out of a word of rising bytes, and puts another in its order.
#[inline(always)]
fn replace_byte(word: u64, from: u8, to: u8) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const TOPS: u64 = 0x80 * ONES;
    // The bytes below the first whose top bit is marked.
    let below = |marks: u64| ((marks & marks.wrapping_neg()) >> 7).wrapping_sub(1);
    let unlike = word ^ (u64::from(from) * ONES);
    let kept = below(unlike.wrapping_sub(ONES) & !unlike & TOPS);
    let rest = word & kept | (word >> 8 | 0xff << 56) & !kept;
    let each = u64::from(to) * ONES;
    let not_less = ((rest | TOPS) - (each & !TOPS)) & !(rest ^ each) | rest & !each;
    let less = below(not_less & TOPS);
    rest & less | (u64::from(to) * less.wrapping_add(1)) | (rest & !less) << 8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::family::scramble;

    #[test]
    fn men_stay_sorted_and_their_kinds_are_found() {
        let steps = [0, 1, 2, 126, 127, 128, 129, 200, 254, 255];
        for size in [1, 4, 7, 8, 9, MOST_MEN] {
            let (mut men, mut list) = (Men::lost(size as u8), vec![Man::LOST; size]);
            for lot in (0..2000).map(|seed| scramble(seed) as usize) {
                let to = Man(steps[(lot >> 8) % steps.len()]);
                men.replace(std::mem::replace(&mut list[lot % size], to), to);
                list.sort();
                assert_eq!((men.all(), men.at(size)), (&list[..], Man::LOST));
                let kinds = list.chunk_by(|a, b| a == b).map(|alike| alike[0]);
                assert!(
                    (0..)
                        .map_while(|index| men.nth_kind(index))
                        .eq(kinds.filter(|&man| man < Man::HOME))
                );
            }
        }
    }
}
