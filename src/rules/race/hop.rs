//! A hop: one man, or one group, moved by one part of a throw.

use super::Race;
use super::position::{Man, Position};
use super::settings::{Enemy, Finish, Stacks};
use super::throws::{LARGEST_GROUP, MOST_PARTS, Part};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hop {
    pub from: u8,
    /// Where it lands, before any link carries it on.
    pub to: u8,
    pub men: u8,
    /// How many of them have captured, where each man must do so itself.
    pub credited: u8,
}

/// The whole play of one throw, all by one army.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub army: u8,
    count: u8,
    hops: [Hop; MOST_PARTS],
}

impl Move {
    pub const PASS: Move = Move::by(0);

    /// A move that has yet to be given its hops.
    #[inline]
    pub const fn by(army: u8) -> Move {
        Move {
            army,
            count: 0,
            hops: [Hop {
                from: 0,
                to: 0,
                men: 0,
                credited: 0,
            }; MOST_PARTS],
        }
    }

    #[inline]
    pub fn then(mut self, hop: Hop) -> Move {
        self.hops[usize::from(self.count)] = hop;
        self.count += 1;
        self
    }

    #[inline]
    pub fn hops(&self) -> &[Hop] {
        &self.hops[..self.count.into()]
    }
}

/// Why a hop cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    NeedsGrace,
    GroupEnters,
    HitFirst,
    NeedsCapture,
    ColourOrder,
    Overshoot,
    Stragglers,
    OwnStack,
    SafeEnemy,
    Blocked,
    EnemyStack,
}

impl Race {
    /// An army's men that are still in the race.
    #[inline]
    pub(super) fn runners<'p>(
        &self,
        position: &'p Position,
        army: u8,
    ) -> impl Iterator<Item = Man> + use<'p> {
        let goal = self.goal;
        position
            .army(army)
            .iter()
            .copied()
            .take_while(move |man| man.step() < goal)
    }

    /// Visits every hop that `part` allows, even those that a more urgent one
    /// rules out.
    #[inline]
    pub(super) fn hops(
        &self,
        position: &Position,
        army: u8,
        part: Part,
        mut visit: impl FnMut(Hop),
    ) {
        let men = &position.army(army)[..self.men];
        for (index, man) in self.runners(position, army).enumerate() {
            let mut credited = 0;
            for size in 1..=LARGEST_GROUP {
                let last = index + usize::from(size) - 1;
                let Some(&fellow) = men
                    .get(last)
                    .filter(|fellow| fellow.step() == man.step() && part.sizes >> size != 0)
                else {
                    break;
                };
                credited += u8::from(fellow.has_captured());
                // Men are sorted, so the same group would have begun one earlier.
                let repeat = index > 0 && men[index - 1] == fellow;
                if part.moves(size) && !repeat {
                    let setting_out = Hop {
                        from: man.step(),
                        to: 0,
                        men: size,
                        credited,
                    };
                    self.landings(position, army, setting_out, part, |hop| {
                        hop.into_iter().for_each(&mut visit)
                    });
                }
            }
        }
    }

    /// Visits each place at which `part` could set the men down: at most one on
    /// the way home and one on a further lap.
    #[inline]
    pub(super) fn landings(
        &self,
        position: &Position,
        army: u8,
        hop: Hop,
        part: Part,
        mut visit: impl FnMut(Result<Hop, Bar>),
    ) {
        if let Some(bar) = self.bar_to_leaving(position, army, hop, part) {
            return visit(Err(bar));
        }
        let onward = Hop {
            to: hop.from + part.steps,
            ..hop
        };
        let bar = self.bar_to_home(position, army, onward);
        let (homeward, lap) = self.lap(onward, bar.is_some());
        if let Some(lap) = lap {
            visit(self.land(position, army, lap));
        }
        if homeward {
            visit(bar.map_or_else(|| self.land(position, army, onward), Err));
        }
    }

    #[inline]
    fn bar_to_leaving(&self, position: &Position, army: u8, hop: Hop, part: Part) -> Option<Bar> {
        match hop.from {
            0 if self.rules.entry.needs_grace && !part.grace => Some(Bar::NeedsGrace),
            0 => (hop.men > 1).then_some(Bar::GroupEnters),
            _ => (position.hit[usize::from(army & 3)] > 0).then_some(Bar::HitFirst),
        }
    }

    #[inline]
    fn land(&self, position: &Position, army: u8, hop: Hop) -> Result<Hop, Bar> {
        if hop.to >= self.goal {
            return self.finish(position, army, hop);
        }
        let track = &self.army(army).track;
        let step = track.stop(hop.to).leads_to;
        let stop = track.stop(step);
        if let Some(most) = self.rules.stack.most {
            let returning = if track.stop(hop.from).spot == stop.spot {
                hop.men
            } else {
                0
            };
            let own = self.standing_on(position, army, stop.spot) - returning;
            if own > 0 && own + hop.men > most {
                return Err(Bar::OwnStack);
            }
        }
        if self.crowds_home_lane(position, army, step) {
            return Err(Bar::ColourOrder);
        }
        let enemies = self
            .enemies(position, army)
            .map(|enemy| self.standing_on(position, enemy, stop.spot));
        let capture = &self.rules.capture;
        match enemies.max().unwrap_or(0) {
            0 => Ok(hop),
            _ if stop.safe && !self.rules.safe.shared => Err(Bar::SafeEnemy),
            _ if stop.safe || capture.enemy == Enemy::Shares => Ok(hop),
            _ if capture.enemy == Enemy::Blocks => Err(Bar::Blocked),
            2.. if capture.stacks == Stacks::Immune => Err(Bar::EnemyStack),
            2.. if capture.stacks == Stacks::TakenByGroup && hop.men == 1 => Err(Bar::EnemyStack),
            _ => Ok(hop),
        }
    }

    fn finish(&self, position: &Position, army: u8, hop: Hop) -> Result<Hop, Bar> {
        let goal = &self.rules.goal;
        if hop.to > self.goal && goal.finish == Finish::Exact {
            Err(Bar::Overshoot)
        } else if goal
            .all_from
            .is_some_and(|step| position.hindmost(army) < step)
        {
            Err(Bar::Stragglers)
        } else if self.waits_for_colour(position, army, self.goal) {
            Err(Bar::ColourOrder)
        } else {
            Ok(Hop {
                to: self.goal,
                ..hop
            })
        }
    }

    /// How many of an army's men are on a spot.
    #[inline]
    pub(super) fn standing_on(&self, position: &Position, army: u8, spot: u16) -> u8 {
        let track = &self.army(army).track;
        let men = position.army(army)[..self.men].iter();
        men.map(|man| u8::from(track.stop(man.step()).spot == spot))
            .sum()
    }

    /// The armies in play that are neither this one's seat's nor its partner's.
    #[inline]
    pub(super) fn enemies(
        &self,
        position: &Position,
        army: u8,
    ) -> impl Iterator<Item = u8> + use<'_> {
        let seats =
            position.playing & !self.components.teams[usize::from(self.army(army).seat & 3)];
        (0..)
            .zip(&self.armies)
            .filter(move |(_, other)| seats >> other.seat & 1 != 0)
            .map(|(other, _)| other)
    }
}
