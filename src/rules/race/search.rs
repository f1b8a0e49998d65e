//! Plays the parts of a throw in every order, by every man.
//!
//! Most hops only shift a man. Their results are known by their hashes, and the
//! position is touched only where the search goes on from them. Of two such
//! hops that do not meet, only one order is tried.

use super::hop::{Closed, Hop};
use super::moves::Move;
use super::play::Effects;
use super::plays::Duty;
use super::position::{Man, Position, count_in, term};
use super::routes::Route;
use super::worth::{Part, Way};
use super::{Army, Race};
use crate::rules::family::MOST_SEATS;

/// The weight of a play that leaves nothing owing.
pub const WHOLE: u8 = u8::MAX;

/// What a search is for: it chooses where to go, and is told where that led.
pub trait Guide {
    /// Whether every order of the same hops is wanted.
    fn wants_every_order(&self) -> bool {
        false
    }

    /// Whether the search has served its purpose.
    fn is_done(&self) -> bool {
        false
    }

    /// What to try after a play so far, which has left an army's men like this.
    fn choose(&mut self, _way: &Way, _begun: &Begun, _army: &[Man]) -> Choice {
        Choice::ALL
    }

    /// Whether it is worth being told where a shift of one man leads.
    fn wants_shift(&self, _begun: &Begun, _from: Man, _to: Man) -> bool {
        true
    }

    /// Whether to go on from a position that a hop has reached, or will reach by
    /// a shift.
    fn arrive(&mut self, way: &Way, arrival: &Arrival) -> bool;
}

/// Each has a bit for every one that is to be tried, by its place among those
/// that differ.
#[derive(Clone, Copy)]
pub struct Choice {
    pub parts: u8,
    pub men: u32,
    /// This stands for `men` where they do not move each for itself. None is all.
    pub hop: Option<u8>,
}

impl Choice {
    pub const ALL: Choice = Choice {
        parts: u8::MAX,
        men: u32::MAX,
        hop: None,
    };
}

/// A play so far.
#[derive(Clone, Copy)]
pub struct Begun {
    pub play: Move,
    /// A bit for each part that is left.
    pub left: u8,
    /// The index of the part of each hop, two bits for each.
    pub order: u8,
    pub weight: u8,
    effects: Effects,
    /// A hash of all that the hops have changed besides the men.
    state_key: u64,
    /// The last hop, if it could as well be made after the next.
    last: Option<Shift>,
}

/// A hop of which nothing comes but that a man goes from one spot to another.
#[derive(Clone, Copy)]
pub struct Shift {
    pub part: Part,
    pub man: Man,
    pub from: u8,
    pub to: u8,
}

impl Shift {
    /// Whether the search makes this and the next in the other order. The next
    /// one's part must be no greater.
    #[inline]
    pub fn gives_way_to(&self, next: &Shift) -> bool {
        let meet = next.to == self.from || next.to == self.to || next.from == self.to;
        !meet && (next.man < self.man || next.part != self.part)
    }
}

pub struct Arrival<'a> {
    /// The play without its last hop, but with that hop's part spent.
    pub begun: &'a Begun,
    pub hop: Hop,
    pub position: &'a Position,
    /// The man as it will stand, if the position has yet to be shifted.
    pub landed: Option<Man>,
    /// Equal for plays that end alike.
    pub key: u64,
    /// How much of the throw it counts as, if the play may end here.
    pub weight: Option<u8>,
}

impl Arrival<'_> {
    #[inline]
    pub fn play(&self) -> Move {
        self.begun.play.then(self.hop)
    }
}

pub struct Search<'r> {
    race: &'r Race,
    /// That whose plays are being searched.
    army: &'r Army,
    position: Position,
    closed: Closed,
    may_stop_short: bool,
    /// Those two as they are for each army, and the key of the state, before any hop.
    by_army: [Option<(Closed, bool)>; MOST_SEATS],
    state_key: u64,
    /// Whether two shifts that do not meet can be made in either order.
    commutes: bool,
    /// The further throws that the throw itself earns.
    by_throw: u8,
}

impl<'r> Search<'r> {
    pub fn new(race: &'r Race, position: &Position) -> Search<'r> {
        let urges = race.entry.grace_first || race.capture.must_leave;
        let mut search = Search {
            race,
            army: race.army(0),
            position: position.clone(),
            closed: Closed::default(),
            may_stop_short: false,
            by_army: [None; MOST_SEATS],
            state_key: 0,
            commutes: race.gates.is_empty() && !urges && !race.stack.bound,
            by_throw: race.earned_by_throw(position),
        };
        search.state_key = search.state_key(Effects::default(), false);
        search
    }

    pub fn commutes(&self) -> bool {
        self.commutes
    }

    /// The key of a play that changes nothing.
    pub fn idle_key(&self) -> u64 {
        self.position.sum() ^ self.state_key
    }

    /// Searches the plays of one army, with the throw divided in this way.
    #[inline]
    pub fn run(&mut self, army: u8, way: &Way, guide: &mut impl Guide) {
        let (race, position) = (self.race, &self.position);
        self.army = race.army(army);
        (self.closed, self.may_stop_short) =
            *self.by_army[usize::from(army)].get_or_insert_with(|| {
                (
                    race.closed(position, army),
                    race.duty == Duty::None || race.may_stop_short(position, army),
                )
            });
        let begun = Begun {
            play: Move::by(army),
            left: (1 << way.parts.len()) - 1,
            order: 0,
            weight: 0,
            effects: Effects::default(),
            state_key: self.state_key,
            last: None,
        };
        self.extend(way, &begun, guide);
    }

    fn extend(&mut self, way: &Way, begun: &Begun, guide: &mut impl Guide) {
        let army = begun.play.army();
        let Choice {
            mut parts,
            men,
            hop,
        } = guide.choose(way, begun, self.position.army(army));
        let mut earlier = None;
        for (index, &part) in way.parts.iter().enumerate() {
            // Parts are sorted, and equal ones need be tried only once.
            if begun.left >> index & 1 == 0
                || earlier
                    .replace(&way.parts[index])
                    .is_some_and(|earlier| earlier.table == part.table && *earlier == part)
            {
                continue;
            }
            if parts == 0 || guide.is_done() {
                return;
            }
            let is_chosen = parts & 1 != 0;
            parts >>= 1;
            if !is_chosen {
                continue;
            }
            let next = Begun {
                left: begun.left & !(1 << index),
                order: begun.order << 2 | index as u8,
                weight: begun.weight + part.weight,
                last: begun.last.filter(|last| part <= last.part),
                ..*begun
            };
            if self.commutes && part.sizes == Part::SINGLE {
                self.try_men(way, &next, part, men, guide);
            } else {
                self.try_hops(way, &next, part, hop, guide);
            }
        }
    }

    /// Tries the hops of single men, where none is more urgent than another.
    #[inline]
    fn try_men(
        &mut self,
        way: &Way,
        begun: &Begun,
        part: Part,
        mut chosen: u32,
        guide: &mut impl Guide,
    ) {
        let army = begun.play.army();
        let known = self.army.routes.get(part);
        let (routes, mut last) = (
            known.unwrap_or_else(|| self.race.routes(army, part)),
            Man::LOST,
        );
        for index in 0.. {
            let man = self.position.man(army, index);
            if man >= Man::HOME || chosen == 0 || guide.is_done() {
                break;
            }
            if std::mem::replace(&mut last, man) == man {
                continue;
            }
            let is_chosen = chosen & 1 != 0;
            chosen >>= 1;
            if !is_chosen {
                continue;
            }
            let mut next = Some(routes.first(man));
            while let Some(route) = next {
                next = routes.after(route);
                if route.bars & self.closed.to(man) == 0 && route.has_room_for_one(&self.position) {
                    self.try_hop(way, begun, part, Hop::single(man, route.aim), route, guide);
                }
            }
        }
    }

    #[inline(never)]
    fn try_hops(
        &mut self,
        way: &Way,
        begun: &Begun,
        part: Part,
        chosen: Option<u8>,
        guide: &mut impl Guide,
    ) {
        let (race, army, mut hops) = (self.race, begun.play.army(), Vec::new());
        let is_stacked =
            |man| count_in(self.position.crowd(race.track(army).stop(man).spot), army) > 1;
        if part.moves(1) || self.position.runners(army).any(is_stacked) {
            race.due_hops(&self.position, army, part, |hop, route| {
                hops.push((hop, *route))
            });
        }
        for (index, (hop, route)) in hops.iter().enumerate() {
            if chosen.is_none_or(|chosen| usize::from(chosen) == index) {
                self.try_hop(way, begun, part, *hop, route, guide);
            }
        }
    }

    #[inline(always)]
    fn try_hop(
        &mut self,
        way: &Way,
        begun: &Begun,
        part: Part,
        hop: Hop,
        route: &Route,
        guide: &mut impl Guide,
    ) {
        let track = &self.army.track;
        let is_shift = route.quiet
            && hop.men == 1
            && self.position.crowd(route.spot) & track.stop(route.man).prey == 0;
        if (is_shift && !guide.wants_shift(begun, hop.from, route.man))
            || (way.apart && self.moves_twice(begun, hop))
        {
            return;
        }
        if !is_shift {
            return self.apply(way, begun, hop, guide);
        }
        let tried = begun.last.is_some_and(|last| {
            last.gives_way_to(&Shift {
                part,
                man: hop.from,
                from: track.stop(hop.from).spot,
                to: route.spot,
            })
        });
        if !tried {
            self.shift(way, begun, part, hop, route.man, guide);
        }
    }

    #[inline(never)]
    fn moves_twice(&self, begun: &Begun, hop: Hop) -> bool {
        self.race
            .moves_twice(begun.play.army(), &begun.play.hops(), hop)
    }

    /// Tries a hop of which nothing comes but that a man moves.
    #[inline(always)]
    fn shift(
        &mut self,
        way: &Way,
        begun: &Begun,
        part: Part,
        hop: Hop,
        landed: Man,
        guide: &mut impl Guide,
    ) {
        let (track, position) = (&self.army.track, &self.position);
        let key = position.sum_after(track, hop.from, landed) ^ begun.state_key;
        let weight = self.weight(way, begun, false);
        let arrival = Arrival {
            begun,
            hop,
            position,
            landed: Some(landed),
            key,
            weight,
        };
        if guide.arrive(way, &arrival) && begun.left != 0 {
            self.go_on(way, begun, part, hop, landed, guide);
        }
    }

    /// Makes a shift, searches on from it, and takes it back.
    #[inline(never)]
    fn go_on(
        &mut self,
        way: &Way,
        begun: &Begun,
        part: Part,
        hop: Hop,
        landed: Man,
        guide: &mut impl Guide,
    ) {
        let (race, army, track) = (self.race, begun.play.army(), &self.army.track);
        let shift = Shift {
            part,
            man: hop.from,
            from: track.stop(hop.from).spot,
            to: track.stop(landed).spot,
        };
        let last = (self.commutes && !way.apart && !guide.wants_every_order()).then_some(shift);
        let (unshifted, closed) = (self.position.unshifted(army), self.closed);
        self.position.shift(army, track, hop.from, landed);
        if race.finish.heeds_hindmost() {
            self.closed = race.closed(&self.position, army);
        }
        let play = begun.play.then(hop);
        self.extend(
            way,
            &Begun {
                play,
                last,
                ..*begun
            },
            guide,
        );
        self.position
            .unshift(army, track, hop.from, landed, unshifted);
        self.closed = closed;
    }

    #[inline(never)]
    fn apply(&mut self, way: &Way, begun: &Begun, hop: Hop, guide: &mut impl Guide) {
        let (race, army, before) = (
            self.race,
            begun.play.army(),
            (self.position.clone(), self.closed),
        );
        let mut effects = begun.effects;
        race.apply(&mut self.position, army, hop, &mut effects, &mut ());
        let position = &self.position;
        let won = effects.could_end && race.judge(position).is_some();
        let begun = &Begun {
            effects,
            state_key: self.state_key(effects, won),
            last: None,
            ..*begun
        };
        let weight = self.weight(
            way,
            begun,
            race.drops_spare_dice(position, army, won) && !way.whole,
        );
        let key = position.sum() ^ begun.state_key;
        let arrival = Arrival {
            begun,
            hop,
            position,
            landed: None,
            key,
            weight,
        };
        if guide.arrive(way, &arrival) && begun.left != 0 && !won {
            self.closed = race.closed(position, army);
            self.extend(
                way,
                &Begun {
                    play: begun.play.then(hop),
                    ..*begun
                },
                guide,
            );
        }
        (self.position, self.closed) = before;
    }

    #[inline]
    fn weight(&self, way: &Way, begun: &Begun, excused: bool) -> Option<u8> {
        match self.race.duty {
            _ if begun.left == 0 || excused || self.may_stop_short => Some(WHOLE),
            Duty::Most if !way.whole => Some(begun.weight),
            _ => None,
        }
    }

    /// What will tell two positions apart once the move is over, besides their men.
    fn state_key(&self, effects: Effects, won: bool) -> u64 {
        let (race, position) = (self.race, &self.position);
        let goes_on = !won && !effects.halted && race.has_men(position, race.mover(position));
        let throws = if goes_on {
            race.earned(self.by_throw, effects)
        } else {
            0
        };
        let credits = race
            .kept()
            .map_or(0, |kept| position.saved()[usize::from(kept.throw)]);
        let [a, b, c, d] = position.state.hit;
        term(u64::from_le_bytes([
            a,
            b,
            c,
            d,
            position.state.captured,
            throws,
            credits,
            1,
        ]))
    }
}
