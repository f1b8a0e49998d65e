//! A rough guess at how well a player stands, for opponents to search by.

use super::Sowing;
use super::holes::{hand, store};
use super::position::{Phase, Position};

/// A seed that is safely won. Four of them are a clear edge.
const SEED: i32 = 24;
/// A seed on one's own side of a shared track, from where it may yet be sown away.
const LOOSE_SEED: i32 = 3;

impl Sowing {
    pub(super) fn wealth(&self, position: &Position, seat: u8) -> i32 {
        let side = position.side(seat) - position.claimed();
        let safe =
            position[store(seat)] + position[hand(seat)] + position.sum(position.claim(seat));
        let own = i32::from(position.sum(side));
        let loose = match self.layout.is_divided() {
            // A side with only single seeds is all but beaten.
            true => SEED * own + LOOSE_SEED * side.filter(|hole| position[hole] > 1).len() as i32,
            false => LOOSE_SEED * own,
        };
        // The holes of a later round stand for the seeds that won them.
        let dealt: i32 = match position.phase {
            Phase::Play => (position.side(seat) - position.closed)
                .iter()
                .map(|hole| i32::from(self.start.seeds(hole)))
                .sum(),
            _ => 0,
        };
        let points = i32::from(position.points[usize::from(seat)]);
        SEED * (i32::from(safe) + points) + loose + (SEED - LOOSE_SEED) * dealt / 2
    }
}
