//! Every way to play a throw.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Race;
use super::events::earns_throw;
use super::hop::{Hop, Move};
use super::position::Position;
use super::settings::Duty;
use super::throws::{Part, Way};
use crate::rules::family::scramble;
use crate::rules::legacy::Events;

/// Whether plays that reach the same position are listed once, or all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Orders {
    One,
    All,
}

/// The weight of a play that leaves nothing owing.
const WHOLE: u8 = u8::MAX;

impl Race {
    #[inline]
    pub(super) fn list(&self, position: &Position, orders: Orders, moves: &mut Vec<Move>) {
        moves.clear();
        let may_decline = self.rules.play.duty == Duty::None;
        let ways = self.ways(position);
        match ways {
            // Different men moved by the same one part reach different positions.
            [Way { parts, .. }]
                if parts.len() == 1 && self.rules.links.is_empty() && self.rules.laps.is_none() =>
            {
                for army in self.colours_of(self.mover(position)) {
                    self.due_hops(position, army, parts[0], |hop| {
                        moves.push(Move::by(army).then(hop))
                    });
                }
            }
            _ => Search::run(self, position, ways, orders, moves),
        }
        if may_decline || moves.is_empty() {
            moves.push(Move::PASS);
        }
    }

    /// The ways to divide the throw, of which a void one has none.
    #[inline]
    pub(super) fn ways(&self, position: &Position) -> &[Way] {
        match position.throw {
            Some(throw) if !self.is_void(position) => &self.meanings[usize::from(throw)].ways,
            _ => &[],
        }
    }

    #[inline]
    pub(super) fn is_void(&self, position: &Position) -> bool {
        position.run.is_some_and(|(last, times)| {
            Some(last) == position.throw && Some(times + 1) == self.rules.play.void_run
        })
    }

    /// Visits the hops that `part` allows; only the urgent, if there are any.
    #[inline]
    pub(super) fn due_hops(
        &self,
        position: &Position,
        army: u8,
        part: Part,
        mut visit: impl FnMut(Hop),
    ) {
        let must_enter = part.grace && self.rules.entry.grace_first;
        if !(must_enter || self.rules.safe.must_leave) {
            return self.hops(position, army, part, visit);
        }
        let track = &self.army(army).track;
        let is_urgent = |hop: Hop| {
            (must_enter && hop.from == 0)
                || (self.rules.safe.must_leave && track.stop(hop.from).safe)
        };
        let mut any_urgent = false;
        self.hops(position, army, part, |hop| any_urgent |= is_urgent(hop));
        self.hops(position, army, part, |hop| {
            if !any_urgent || is_urgent(hop) {
                visit(hop);
            }
        });
    }
}

/// Plays the parts of a throw in every order, by every man.
struct Search<'a> {
    race: &'a Race,
    orders: Orders,
    moves: &'a mut Vec<Move>,
    /// The weight of the plays in `moves`. A lighter one is not allowed.
    best: u8,
    may_stop_short: bool,
    /// The positions that `moves` reach.
    reached: FxHashSet<u64>,
    /// The half-made plays that have been followed up.
    followed: FxHashSet<u64>,
}

/// A play so far.
#[derive(Clone, Copy)]
struct Begun {
    play: Move,
    /// A bit for each part that is spent.
    used: u8,
    weight: u8,
    events: Events,
}

impl<'a> Search<'a> {
    fn run(
        race: &'a Race,
        position: &Position,
        ways: &[Way],
        orders: Orders,
        moves: &'a mut Vec<Move>,
    ) {
        let [reached, followed] =
            [(); 2].map(|()| FxHashSet::with_capacity_and_hasher(56, FxBuildHasher));
        let mut search = Search {
            race,
            orders,
            moves,
            best: 0,
            may_stop_short: false,
            reached,
            followed,
        };
        if race.rules.play.duty == Duty::None {
            search.best = WHOLE;
            search
                .reached
                .insert(search.key_after(position, Events::NONE));
        }
        for army in race.colours_of(race.mover(position)) {
            search.may_stop_short =
                race.rules.play.duty == Duty::None || race.may_stop_short(position, army);
            for way in ways {
                search.followed.clear();
                search.extend(
                    position,
                    way,
                    Begun {
                        play: Move::by(army),
                        used: 0,
                        weight: 0,
                        events: Events::NONE,
                    },
                );
            }
        }
    }

    fn extend(&mut self, position: &Position, way: &Way, begun: Begun) {
        let (race, army) = (self.race, begun.play.army);
        let is_free = |index: usize| begun.used >> index & 1 == 0;
        for (index, &part) in way.parts.iter().enumerate() {
            // Parts are sorted, and equal ones need be tried only once.
            if !is_free(index) || (index > 0 && is_free(index - 1) && way.parts[index - 1] == part)
            {
                continue;
            }
            race.due_hops(position, army, part, |hop| {
                if way.apart
                    && begun
                        .play
                        .hops()
                        .iter()
                        .any(|earlier| earlier.to == hop.from)
                {
                    return;
                }
                let mut after = position.clone();
                let events = Events(begun.events.0 | race.apply(&mut after, army, hop).0);
                let (used, weight) = (begun.used | 1 << index, begun.weight + part.weight);
                self.arrive(
                    &after,
                    way,
                    Begun {
                        play: begun.play.then(hop),
                        used,
                        weight,
                        events,
                    },
                );
            });
        }
    }

    fn arrive(&mut self, position: &Position, way: &Way, begun: Begun) {
        let (race, rules) = (self.race, &self.race.rules);
        let spent = begun.used.count_ones() as usize == way.parts.len();
        let won = race.outcome_after(position, begun.events).is_some();
        let excused = rules.home.spare_dice_void && position.hindmost(begun.play.army) >= race.goal;
        if spent || won || excused || self.may_stop_short {
            self.offer(position, begun, WHOLE);
        } else if rules.play.duty == Duty::Most {
            self.offer(position, begun, begun.weight);
        }
        let path = || {
            position.key()
                ^ scramble(u64::from(begun.used) << 1 | u64::from(earns_throw(begun.events)))
        };
        if !(spent || won)
            && (self.orders == Orders::All || way.apart || self.followed.insert(path()))
        {
            self.extend(position, way, begun);
        }
    }

    fn offer(&mut self, position: &Position, begun: Begun, weight: u8) {
        if weight > self.best {
            self.best = weight;
            self.moves.clear();
            self.reached.clear();
        }
        if weight == self.best
            && (self.orders == Orders::All
                || self.reached.insert(self.key_after(position, begun.events)))
        {
            self.moves.push(begun.play);
        }
    }

    fn key_after(&self, position: &Position, events: Events) -> u64 {
        let mut after = position.clone();
        self.race.end_turn(&mut after, events);
        after.key()
    }
}
