//! The legal moves: every way to play a throw, as far as it has to be played.

use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::Deserialize;

use super::Race;
use super::moves::Move;
use super::position::{Position, term};
use super::search::{Arrival, Guide, Search, WHOLE};
use super::worth::{Part, Way};
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[Setting::choice(
    "play.duty",
    &[
        Word::new("most", "as much of a throw must be played as can be"),
        Word::new("none", "a throw, or any part of it, may be declined")
            .mechanism("declining", "A player need not play a throw"),
        Word::new(
            "all-or-nothing",
            "the whole throw must be played, or the turn is lost",
        ),
    ],
)
.about("The default is `most`.")];

/// How much of a throw has to be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Duty {
    #[default]
    Most,
    None,
    AllOrNothing,
}

/// Whether plays that reach the same position are listed once, or all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Orders {
    One,
    All,
}

/// Gathers the plays that a search comes to.
struct Listing<'m> {
    orders: Orders,
    /// Those before `first` are another throw's.
    moves: &'m mut Vec<Move>,
    first: usize,
    /// The weight of the plays in `moves`. A lighter one is not allowed.
    best: u8,
    /// The positions that `moves` reach.
    reached: FxHashSet<u64>,
    /// The half-made plays that have been followed up.
    followed: FxHashSet<u64>,
}

impl Guide for Listing<'_> {
    fn wants_every_order(&self) -> bool {
        self.orders == Orders::All
    }

    #[inline]
    fn arrive(&mut self, way: &Way, arrival: &Arrival) -> bool {
        let (every, begun) = (self.wants_every_order(), arrival.begun);
        if let Some(weight) = arrival.weight.filter(|&weight| weight >= self.best) {
            if weight > self.best {
                self.best = weight;
                self.moves.truncate(self.first);
                self.reached.clear();
            }
            if every || self.reached.insert(arrival.key) {
                self.moves.push(arrival.play());
            }
        }
        if begun.left == 0 {
            return false;
        }
        // The same parts may be left whichever way the throw was divided.
        let left = (0..)
            .zip(&way.parts)
            .filter(|(index, _)| begun.left >> index & 1 != 0);
        let path = left.fold(u64::from(begun.weight), |path, (_, part)| {
            term(
                path ^ (u64::from(part.sizes) << 32
                    | u64::from(part.table) << 16
                    | u64::from(part.weight) << 8),
            )
        });
        every || way.apart || self.followed.insert(arrival.key ^ path)
    }
}

impl Race {
    #[inline]
    pub(super) fn list(&self, position: &Position, orders: Orders, moves: &mut Vec<Move>) {
        moves.clear();
        if let Some(saving) = &self.saving {
            return self.list_saved(saving, position, orders, moves);
        }
        self.list_plays(position, self.ways(position), orders, moves);
        if moves.is_empty() || self.duty == Duty::None {
            moves.push(Move::PASS);
        }
    }

    /// Adds the plays of a throw that can be divided in these ways.
    #[inline]
    pub(super) fn list_plays(
        &self,
        position: &Position,
        ways: &[Way],
        orders: Orders,
        moves: &mut Vec<Move>,
    ) {
        let armies = self.colours_of(self.mover(position));
        match ways {
            [] => {}
            [way] if way.parts.is_empty() => {}
            [way] if way.parts.len() == 1 && self.routes(armies.start, way.parts[0]).distinct => {
                for army in armies {
                    self.due_hops(position, army, way.parts[0], |hop, _| {
                        moves.push(Move::by(army).then(hop))
                    });
                }
            }
            _ => self.search_plays(position, ways, orders, moves),
        }
    }

    fn search_plays(
        &self,
        position: &Position,
        ways: &[Way],
        orders: Orders,
        moves: &mut Vec<Move>,
    ) {
        let mut search = Search::new(self, position);
        let [reached, followed] =
            [(); 2].map(|()| FxHashSet::with_capacity_and_hasher(56, FxBuildHasher));
        let mut listing = Listing {
            orders,
            first: moves.len(),
            moves,
            best: 0,
            reached,
            followed,
        };
        if self.duty == Duty::None {
            listing.best = WHOLE;
            // Hops that leave all as it was are the same as a pass, unless they
            // spend a saved throw.
            listing
                .reached
                .extend(self.saving.is_none().then(|| search.idle_key()));
        }
        for army in self.colours_of(self.mover(position)) {
            listing.followed.clear();
            ways.iter()
                .for_each(|way| search.run(army, way, &mut listing));
        }
    }

    /// The ways to divide the throw that has fallen, of which a void one has none.
    #[inline]
    pub(super) fn ways(&self, position: &Position) -> &[Way] {
        match position.state.throw {
            Some(throw) if !(self.is_void(position) || self.only_opens(position)) => {
                &self.meaning(throw).ways
            }
            _ => &[],
        }
    }

    /// The throws that are to be played now, once any that is to be saved has been.
    pub(super) fn throws_in_hand(&self, position: &Position) -> impl Iterator<Item = u8> + use<'_> {
        let fallen = position
            .state
            .throw
            .filter(|_| !self.ways(position).is_empty());
        let saved = self
            .saving
            .as_ref()
            .map(|saving| self.due_throws(saving, position));
        fallen.into_iter().chain(saved.into_iter().flatten())
    }

    pub(super) fn parts_in_hand(
        &self,
        position: &Position,
    ) -> impl Iterator<Item = Part> + use<'_> {
        (self.throws_in_hand(position)).flat_map(|throw| self.meaning(throw).parts())
    }
}
