//! The bits of a word, as a set of numbers.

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
