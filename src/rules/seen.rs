//! The positions that could be repeated, by their keys.

/// Each key since the last position that cannot come again, in order.
#[derive(Clone, Default)]
pub struct Seen {
    keys: Vec<u64>,
    /// A bit for each key, so that most new ones need not be looked for.
    sieve: [u64; 8],
}

impl Seen {
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    #[inline]
    pub fn clear(&mut self) {
        self.keys.clear();
        self.sieve = [0; 8];
    }

    /// Adds a key, and returns how often it is then there.
    #[inline]
    pub fn add(&mut self, key: u64) -> usize {
        // Keys may differ in their low bits alone.
        let bit = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55;
        let (word, bit) = (&mut self.sieve[(bit / 64) as usize], 1 << (bit % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        self.keys.push(key);
        if is_new { 1 } else { self.times_of_last() }
    }

    pub fn times_of_last(&self) -> usize {
        let last = self.keys.last().copied().unwrap_or(0);
        self.keys.iter().filter(|&&key| key == last).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_counted_however_full_the_sieve_is() {
        let mut seen = Seen::default();
        for times in 1..=3 {
            assert!((0..2000).all(|key| seen.add(key) == times));
        }
        seen.clear();
        assert_eq!(seen.add(7), 1);
    }
}
