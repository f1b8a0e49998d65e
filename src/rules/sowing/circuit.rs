//! The places that one seat's seeds go round in one direction.

use super::holes::{Hole, Holes, PLACES};

#[derive(Debug, PartialEq)]
pub struct Circuit {
    /// The place after each. From one that is off the circuit, sowing joins it.
    pub next: [Hole; PLACES],
    /// For each place, where the one after it stands in `stages`.
    onward: [u8; PLACES],
    /// Twice round: the place before this stage, and all that have been passed
    /// an odd number of times. Two stages differ by the places between them.
    stages: Vec<(Hole, Holes)>,
}

impl Circuit {
    /// `entry` is one of `places`.
    pub fn new(places: &[Hole], entry: Hole) -> Circuit {
        let mut next = [entry; PLACES];
        let mut index = [0; PLACES];
        for (at, (&from, &to)) in (0..).zip(places.iter().zip(places.iter().cycle().skip(1))) {
            (next[usize::from(from)], index[usize::from(from)]) = (to, at);
        }
        let mut passed = Holes::NONE;
        let twice = places.iter().chain(places).map(|&place| {
            passed.0 ^= Holes::of(place).0;
            (place, passed)
        });
        Circuit {
            next,
            onward: next.map(|place| index[usize::from(place)]),
            stages: [(entry, Holes::NONE)].into_iter().chain(twice).collect(),
        }
    }

    /// The last of the `count` places that follow `from`, and all of them, if
    /// there are some and none comes twice.
    #[inline(always)]
    pub fn run(&self, from: Hole, count: u8) -> Option<(Hole, Holes)> {
        let (first, count) = (self.onward[usize::from(from) % PLACES], usize::from(count));
        (1..=self.stages.len() / 2).contains(&count).then_some(())?;
        let stage = |index: usize| self.stages[usize::from(first) + index];
        let ((_, before), (last, after)) = (stage(0), stage(count));
        Some((last, Holes(before.0 ^ after.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_the_places_that_single_steps_reach() {
        let circuit = Circuit::new(&[112, 3, 70, 5, 0], 3);
        for from in [0, 3, 5, 70, 112, 9] {
            let (mut last, mut all) = (from, Holes::NONE);
            for count in 1..=5 {
                last = circuit.next[usize::from(last)];
                all |= Holes::of(last);
                assert_eq!(circuit.run(from, count), Some((last, all)));
            }
            assert_eq!([0, 6].map(|count| circuit.run(from, count)), [None; 2]);
        }
    }
}
