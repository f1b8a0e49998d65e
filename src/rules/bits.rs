//! The bits of a word, as a set of numbers.

use std::hint::select_unpredictable;

/// The lowest first.
#[inline]
pub fn each(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

/// For each byte, its members in order.
static MEMBERS: [[u8; 8]; 256] = {
    let (mut members, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let (mut rest, mut index) = (byte, 0);
        while rest != 0 {
            members[byte][index] = rest.trailing_zeros() as u8;
            (rest, index) = (rest & (rest - 1), index + 1);
        }
        byte += 1;
    }
    members
};

/// Counting bits is not one instruction on every processor that we build for.
static SIZES: [u8; 256] = {
    let (mut sizes, mut byte) = ([0; 256], 0_usize);
    while byte < 256 {
        sizes[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    sizes
};

#[inline(always)]
pub fn count_small(set: u16) -> usize {
    let [low, high] = set.to_le_bytes().map(|byte| SIZES[usize::from(byte)]);
    usize::from(low + high)
}

/// As [`nth`], in fewer steps.
#[inline(always)]
pub fn nth_small(set: u16, index: usize) -> usize {
    let below = usize::from(SIZES[usize::from(set as u8)]);
    let (shift, within) =
        select_unpredictable(index < below, (0, index), (8, index.wrapping_sub(below)));
    shift + usize::from(MEMBERS[usize::from((set >> shift) as u8)][within % 8])
}

/// The member that has `index` others below it, which there must be. It has no
/// loop, since a processor cannot foresee where one would end.
#[inline]
pub fn nth(set: u64, index: u32) -> usize {
    const BYTES: u64 = 0x0101_0101_0101_0101;
    let pairs = set - (set >> 1 & (0x55 * BYTES));
    let nibbles = (pairs & (0x33 * BYTES)) + (pairs >> 2 & (0x33 * BYTES));
    // In each byte, the number of members in it and below it.
    let totals = ((nibbles + (nibbles >> 4)) & (0x0f * BYTES)).wrapping_mul(BYTES);
    let beyond = ((totals | (0x80 * BYTES)) - u64::from(index + 1) * BYTES) & (0x80 * BYTES);
    let shift = beyond.trailing_zeros() & 56;
    let within = index as usize - usize::from((totals << 8 >> shift) as u8);
    shift as usize + usize::from(MEMBERS[usize::from((set >> shift) as u8)][within % 8])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::family::scramble;

    #[test]
    fn every_small_set_is_counted_and_indexed() {
        for set in 0..=u16::MAX {
            let members = (0..count_small(set)).map(|index| nth_small(set, index));
            assert!(members.eq(each(set.into())));
        }
    }

    #[test]
    fn the_nth_member_is_the_nth_in_order() {
        let sparse = (0..500).map(|n| scramble(n) & scramble(!n) & scramble(n + 500));
        for set in sparse.chain([1, 1 << 63, u64::MAX, scramble(1)]) {
            assert!(
                (0..)
                    .zip(each(set))
                    .all(|(index, bit)| nth(set, index) == bit)
            );
        }
    }
}
