//! Plays the parts of a throw in every order, by every man.
//!
//! Most hops only shift a man. Their results are known by their hashes, and the
//! position is touched only where the search goes on from them.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Race;
use super::hop::{Hop, Move};
use super::play::Effects;
use super::plays::{Duty, Orders};
use super::position::{Man, Position, term};
use super::worth::{Part, Way};
use crate::rules::family::scramble;

/// The weight of a play that leaves nothing owing.
const WHOLE: u8 = u8::MAX;

struct Search<'a> {
    race: &'a Race,
    position: Position,
    orders: Orders,
    /// Those before `first` are another throw's.
    moves: &'a mut Vec<Move>,
    first: usize,
    /// The weight of the plays in `moves`. A lighter one is not allowed.
    best: u8,
    may_stop_short: bool,
    /// The further throws that the throw itself earns.
    by_throw: u8,
    /// The positions that `moves` reach.
    reached: FxHashSet<u64>,
    /// The half-made plays that have been followed up.
    followed: FxHashSet<u64>,
    /// The hops that are yet to be tried, each with its man as it will stand if
    /// nothing else comes of it.
    pending: Vec<(Hop, Option<Man>)>,
}

/// A play so far.
#[derive(Clone, Copy)]
struct Begun {
    play: Move,
    /// A bit for each part that is left.
    left: u8,
    weight: u8,
    effects: Effects,
    /// A hash of the parts that are left, whichever way they belong to.
    left_key: u64,
    /// A hash of all that the hops have changed besides the men.
    state_key: u64,
}

pub fn run(race: &Race, position: &Position, ways: &[Way], orders: Orders, moves: &mut Vec<Move>) {
    let room = if ways.iter().any(|way| way.parts.len() > 2) {
        112
    } else {
        28
    };
    let [reached, followed] =
        [(); 2].map(|()| FxHashSet::with_capacity_and_hasher(room, FxBuildHasher));
    let mut search = Search {
        race,
        position: position.clone(),
        orders,
        first: moves.len(),
        moves,
        best: 0,
        may_stop_short: false,
        by_throw: race.earned_by_throw(position),
        reached,
        followed,
        pending: Vec::with_capacity(32),
    };
    let state_key = search.state_key(Effects::default(), false);
    if race.duty == Duty::None {
        search.best = WHOLE;
        // Hops that leave all as it was are the same as a pass, unless they
        // spend a saved throw.
        search
            .reached
            .extend(race.saving.is_none().then_some(position.sum() ^ state_key));
    }
    for army in race.colours_of(race.mover(position)) {
        search.may_stop_short = race.duty == Duty::None || race.may_stop_short(position, army);
        search.followed.clear();
        for way in ways {
            let begun = Begun {
                play: Move::by(army),
                left: (1 << way.parts.len()) - 1,
                weight: 0,
                effects: Effects::default(),
                left_key: way
                    .parts
                    .iter()
                    .fold(0, |sum, &part| sum.wrapping_add(key_of(part))),
                state_key,
            };
            search.extend(way, &begun);
        }
    }
}

#[inline]
fn key_of(part: Part) -> u64 {
    term(u64::from(part.sizes) << 32 | u64::from(part.table) << 8 | u64::from(part.weight))
}

impl Search<'_> {
    fn extend(&mut self, way: &Way, begun: &Begun) {
        let (race, army) = (self.race, begun.play.army);
        let is_left = |index: usize| begun.left >> index & 1 != 0;
        for (index, &part) in way.parts.iter().enumerate() {
            // Parts are sorted, and equal ones need be tried only once.
            if !is_left(index) || (index > 0 && is_left(index - 1) && way.parts[index - 1] == part)
            {
                continue;
            }
            let next = Begun {
                left: begun.left & !(1 << index),
                weight: begun.weight + part.weight,
                left_key: begun.left_key.wrapping_sub(key_of(part)),
                ..*begun
            };
            let (start, position, track) = (self.pending.len(), &self.position, race.track(army));
            race.due_hops(position, army, part, |hop, route| {
                if !(way.apart && race.moves_twice(army, begun.play.hops(), hop)) {
                    let captures = position.crowd(route.spot) & track.stop(route.man).prey != 0;
                    let quiet = route.quiet && hop.men == 1 && !captures;
                    self.pending.push((hop, quiet.then_some(route.man)));
                }
            });
            for index in start..self.pending.len() {
                match self.pending[index] {
                    (hop, Some(landed)) => self.shift(way, &next, hop, landed),
                    (hop, None) => self.apply(way, &next, hop),
                }
            }
            self.pending.truncate(start);
        }
    }

    /// Tries a hop of which nothing comes but that a man moves.
    #[inline]
    fn shift(&mut self, way: &Way, begun: &Begun, hop: Hop, landed: Man) {
        let army = begun.play.army;
        let key = self.position.sum_after(army, hop.from, landed) ^ begun.state_key;
        if self.arrive(way, begun, hop, key, false) {
            let track = self.race.track(army);
            self.position.shift(army, track, hop.from, landed);
            self.extend(
                way,
                &Begun {
                    play: begun.play.then(hop),
                    ..*begun
                },
            );
            self.position.shift(army, track, landed, hop.from);
        }
    }

    fn apply(&mut self, way: &Way, begun: &Begun, hop: Hop) {
        let (race, army, before) = (self.race, begun.play.army, self.position.clone());
        let mut effects = begun.effects;
        race.apply(&mut self.position, army, hop, &mut effects, &mut ());
        let won = effects.could_end && race.judge(&self.position).is_some();
        let begun = Begun {
            effects,
            state_key: self.state_key(effects, won),
            ..*begun
        };
        let excused = race.drops_spare_dice(&self.position, army, won) && !way.whole;
        let key = self.position.sum() ^ begun.state_key;
        if self.arrive(way, &begun, hop, key, excused) && !won {
            self.extend(
                way,
                &Begun {
                    play: begun.play.then(hop),
                    ..begun
                },
            );
        }
        self.position = before;
    }

    /// Lists a play that ends with `hop` if it may, and says whether to go on from it.
    #[inline]
    fn arrive(&mut self, way: &Way, begun: &Begun, hop: Hop, key: u64, excused: bool) -> bool {
        let spent = begun.left == 0;
        let weight = match self.race.duty {
            _ if spent || excused || self.may_stop_short => Some(WHOLE),
            Duty::Most if !way.whole => Some(begun.weight),
            _ => None,
        };
        let every = self.orders == Orders::All;
        if let Some(weight) = weight.filter(|&weight| weight >= self.best) {
            if weight > self.best {
                self.best = weight;
                self.moves.truncate(self.first);
                self.reached.clear();
            }
            if every || self.reached.insert(key) {
                self.moves.push(begun.play.then(hop));
            }
        }
        let path = key ^ begun.left_key.wrapping_add(begun.weight.into());
        !spent && (every || way.apart || self.followed.insert(path))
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
        scramble(u64::from_le_bytes([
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
