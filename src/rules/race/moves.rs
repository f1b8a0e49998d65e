//! A move: the whole play of one throw, all by one army.

use std::num::NonZeroU64;
use std::ops::Deref;

use super::hop::Hop;
use super::position::Man;
use super::worth::MOST_PARTS;

/// Packed into two numbers, so that it is passed in registers. Written to
/// memory byte by byte and then copied whole, it would stall the processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// A byte each: the army, the number of hops, the two of `spends`, and the
    /// number of men in each hop. [`Move::MARK`] leaves room for an `Option`.
    head: NonZeroU64,
    /// The other four bytes of each hop.
    hops: u128,
}

/// A move's hops, unpacked.
pub struct Hops([Hop; MOST_PARTS], usize);

impl Deref for Hops {
    type Target = [Hop];

    fn deref(&self) -> &[Hop] {
        &self.0[..self.1]
    }
}

impl Move {
    pub const PASS: Move = Move::by(0);
    const MARK: NonZeroU64 = NonZeroU64::new(0x80).unwrap();

    /// A move that has yet to be given its hops.
    #[inline]
    pub const fn by(army: u8) -> Move {
        Move {
            head: NonZeroU64::new(Move::MARK.get() | army as u64).unwrap(),
            hops: 0,
        }
    }

    #[inline]
    fn byte(self, index: usize) -> u8 {
        (self.head.get() >> (8 * index)) as u8
    }

    #[inline]
    pub fn army(self) -> u8 {
        self.byte(0) & !(Move::MARK.get() as u8)
    }

    /// The number of its hops.
    #[inline]
    pub fn size(self) -> usize {
        self.byte(1).into()
    }

    #[inline]
    pub fn is_pass(self) -> bool {
        self.size() == 0
    }

    /// Where throws are saved: which it spends, and how many of them.
    #[inline]
    pub fn spends(self) -> (u8, u8) {
        (self.byte(2), self.byte(3))
    }

    pub fn spending(self, (throw, times): (u8, u8)) -> Move {
        let spends = u64::from(throw) << 16 | u64::from(times) << 24;
        Move {
            head: Move::MARK | self.head.get() & !0xffff_0000 | spends,
            ..self
        }
    }

    #[inline]
    pub fn then(self, hop: Hop) -> Move {
        let index = self.size();
        assert!(index < MOST_PARTS, "a throw has no more parts");
        let rest = u32::from_le_bytes([hop.from.0, hop.to, hop.other.0, hop.others]);
        Move {
            head: Move::MARK
                | (self.head.get() + (1 << 8))
                | u64::from(hop.men) << (32 + 8 * index),
            hops: self.hops | u128::from(rest) << (32 * index),
        }
    }

    #[inline]
    pub fn hop(self, index: usize) -> Hop {
        let [from, to, other, others] = ((self.hops >> (32 * index)) as u32).to_le_bytes();
        Hop {
            from: Man(from),
            to,
            men: self.byte(4 + index),
            other: Man(other),
            others,
        }
    }

    #[inline]
    pub fn hops(self) -> Hops {
        Hops(std::array::from_fn(|index| self.hop(index)), self.size())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_gives_back_all_that_it_was_given() {
        let hops = [255, 0, 24, 131].map(|byte: u8| Hop {
            from: Man(byte),
            to: !byte,
            men: byte,
            other: Man(byte ^ 1),
            others: byte ^ 2,
        });
        let play = hops.into_iter().fold(Move::by(3), Move::then);
        let play = play.spending((255, 255)).spending((200, 2));
        assert_eq!((play.army(), play.spends()), (3, (200, 2)));
        assert_eq!(*play.hops(), hops);
        assert!(Move::PASS.is_pass() && !play.is_pass());
    }
}
