//! Which holes a capture would take from.

use super::super::Sowing;
use super::super::holes::{Hole, Holes};
use super::super::position::Position;
use super::super::turn::Sower;
use super::{At, Capture, Chain, Takes};

impl Sowing {
    /// The holes that a capture takes from when it is tested at one hole.
    #[inline]
    fn prey_at(&self, capture: &Capture, position: &Position, sower: &Sower, hole: Hole) -> Holes {
        if !capture.when.met(self, position, sower, hole) {
            return Holes::NONE;
        }
        let locked = if capture.raids {
            position.closed
        } else {
            position.locked()
        };
        let (free, facing) = (self.layout.all - locked, self.layout.facing(hole));
        let holes = match capture.takes {
            _ if !free.has(hole) => Holes::NONE,
            Takes::Hole => Holes::of(hole),
            Takes::Opposite => Holes::of(facing.opposite),
            Takes::Both => Holes::of(hole) | Holes::of(facing.opposite),
            Takes::File => facing.file - position.side(sower.seat),
            Takes::Behind => Holes::of(facing.behind),
            Takes::Next => Holes::of(self.next(position, sower.seat, sower.clockwise, hole)),
        };
        (holes & free).filter(|hole| position[hole] > 0)
    }

    /// The same, with all that its chain adds.
    #[inline]
    pub(super) fn prey_from(
        &self,
        capture: &Capture,
        position: &Position,
        sower: &Sower,
        mut hole: Hole,
    ) -> Holes {
        let mut prey = self.prey_at(capture, position, sower, hole);
        let Some(chain) = capture.chain.filter(|_| !prey.is_empty()) else {
            return prey;
        };
        let clockwise = sower.clockwise ^ (chain == Chain::Backward);
        let mut tried = Holes::of(hole);
        for _ in 0..capture.links {
            hole = self.next(position, sower.seat, clockwise, hole);
            if chain == Chain::Alternate {
                hole = self.next(position, sower.seat, clockwise, hole);
            }
            let more = self.prey_at(capture, position, sower, hole);
            if tried.has(hole) || (more - prey).is_empty() {
                break;
            }
            tried |= Holes::of(hole);
            prey |= more;
        }
        prey
    }

    /// What a capture takes at the end of a lap.
    #[inline]
    pub(in super::super) fn prey(
        &self,
        capture: &Capture,
        position: &Position,
        sower: &Sower,
    ) -> Holes {
        let beside = |clockwise| Holes::of(self.next(position, sower.seat, clockwise, sower.last));
        let holes = match capture.at {
            At::Last | At::Any => return self.prey_from(capture, position, sower, sower.last),
            At::Passing | At::Lift => Holes::NONE,
            At::Next => beside(sower.clockwise),
            At::Beside => beside(true) | beside(false),
            At::Sown => sower.sown,
            At::Board => self.layout.all,
        };
        let add = |prey, hole| prey | self.prey_from(capture, position, sower, hole);
        holes.iter().fold(Holes::NONE, add)
    }

    pub(in super::super) fn would_capture(&self, position: &Position, sower: &Sower) -> bool {
        let mut leaders = self
            .captures
            .iter()
            .filter(|capture| capture.after.is_none());
        leaders.any(|capture| !self.prey(capture, position, sower).is_empty())
    }
}
