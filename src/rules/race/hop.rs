//! A hop: one man, or one group, moved by one part of a throw.

use super::Race;
use super::position::{Man, Position, count_in};
use super::routes::Route;
use super::wiring::Bars;
use super::worth::Part;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    /// The hindmost of the men that move.
    pub from: Man,
    /// The step on which it lands, before any link carries it on.
    pub to: u8,
    pub men: u8,
    /// Of the men, `others` are like `other`, and the rest like `from`.
    pub other: Man,
    pub others: u8,
}

impl Hop {
    #[inline]
    pub const fn single(from: Man, to: u8) -> Hop {
        Hop {
            from,
            to,
            men: 1,
            other: Man::WAITING,
            others: 0,
        }
    }

    pub fn members(self) -> impl Iterator<Item = Man> {
        (0..self.men).map(move |index| {
            if index < self.men - self.others {
                self.from
            } else {
                self.other
            }
        })
    }
}

/// The bars that are closed to one army in one position.
#[derive(Clone, Copy, Default)]
pub struct Closed {
    bars: Bars,
    /// Some of them, each with the one man to which it is open.
    exceptions: [(Bars, Man); 2],
}

impl Closed {
    #[inline]
    pub fn to(&self, man: Man) -> Bars {
        let open = |(bars, excepted): (Bars, Man)| if man == excepted { bars } else { 0 };
        self.bars & !(open(self.exceptions[0]) | open(self.exceptions[1]))
    }
}

impl Race {
    #[inline]
    pub(super) fn closed(&self, position: &Position, army: u8) -> Closed {
        let closed = Closed {
            bars: self.bars.fixed,
            exceptions: [(0, Man::LOST); 2],
        };
        if self.bars.vary {
            self.close_more(closed, position, army)
        } else {
            closed
        }
    }

    fn close_more(&self, mut closed: Closed, position: &Position, army: u8) -> Closed {
        closed.bars |= self.entry.closed(position, army)
            | self.closed_by_home(position, army)
            | self.closed_by_stragglers(position, army)
            | self.shut_gates(position, army)
            | self.kept().map_or(0, |kept| kept.closed(position))
            | self.finish.not_hindmost;
        closed.exceptions[0] = (self.finish.not_hindmost, position.hindmost(army));
        if let Some(wake) = &self.wake {
            let (bars, next) = self.sleepers(wake, position, army);
            closed.bars |= bars | wake.not_next;
            closed.exceptions[1] = (wake.not_next, next.unwrap_or(Man::LOST));
        }
        closed
    }

    /// Visits every hop that `part` allows, even those that a more urgent one
    /// rules out.
    #[inline]
    pub(super) fn hops(
        &self,
        position: &Position,
        army: u8,
        part: Part,
        mut visit: impl FnMut(Hop, &Route),
    ) {
        let (routes, closed) = (self.routes(army, part), self.closed(position, army));
        let mut last = Man::LOST;
        for man in position.runners(army) {
            if std::mem::replace(&mut last, man) == man {
                continue;
            }
            let standing = match part.sizes {
                Part::SINGLE => 1,
                _ if man == Man::WAITING => 1,
                _ => count_in(position.crowd(self.track(army).stop(man).spot), army),
            };
            let alone = part.moves(1) && (standing == 1 || self.may_part(part, 1, standing));
            let closed = closed.to(man);
            for route in routes.from(man).filter(|route| route.bars & closed == 0) {
                if alone && route.has_room_for_one(position) {
                    visit(Hop::single(man, route.aim), route);
                }
                if standing > 1 {
                    self.groups(position, army, part, man, route, &mut |hop| {
                        visit(hop, route)
                    });
                }
            }
        }
    }

    /// Visits the hops that `part` allows; only the urgent, if there are any.
    #[inline]
    pub(super) fn due_hops(
        &self,
        position: &Position,
        army: u8,
        part: Part,
        mut visit: impl FnMut(Hop, &Route),
    ) {
        let mut any_urgent = false;
        if self.routes(army, part).any_urgent {
            self.hops(position, army, part, |_, route| any_urgent |= route.urgent);
        }
        self.hops(position, army, part, |hop, route| {
            if route.urgent || !any_urgent {
                visit(hop, route);
            }
        });
    }

    /// Whether a hop would move a man that an earlier one has moved, in a throw
    /// whose parts are for different men.
    #[inline]
    pub(super) fn moves_twice(&self, army: u8, earlier: &[Hop], hop: Hop) -> bool {
        let from = self.track(army).step(hop.from);
        earlier.iter().any(|earlier| earlier.to == from) && !self.is_lone(army, hop.from)
    }
}
