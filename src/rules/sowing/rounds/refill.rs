//! A round for which each player fills his own side from his own store.

use super::super::Sowing;
use super::super::holes::{Hole, Holes, hand, store};
use super::super::position::{Phase, Position};
use super::{Kind, Origin, Remainder, Richer, Rounds, Unfilled};

/// A side shrinks by a hole for each of these shares of its first seeds that is not reached.
const SHRINKING: [u16; 3] = [2, 4, 8];

impl Rounds {
    /// Whether the poorer player lays out his seeds move by move.
    fn is_by_hand(&self) -> bool {
        self.kind == Kind::Arrange || self.from == Origin::Chosen
    }
}

impl Sowing {
    /// A player's holes in the order in which he fills them.
    fn filling_order(&self, rounds: &Rounds, seat: u8, closed: Holes) -> Vec<Hole> {
        let holes = self
            .layout
            .along(seat, self.layout.homes[usize::from(seat)] - closed);
        let mut holes: Vec<Hole> = match rounds.from {
            Origin::Right => holes.rev().collect(),
            Origin::Left | Origin::Chosen => holes.collect(),
        };
        holes.sort_by_key(|&hole| !rounds.first.has(hole));
        holes
    }

    pub(super) fn least_to_refill(&self, rounds: &Rounds, seat: u8) -> u8 {
        let needs_full_hole = rounds.kind == Kind::Refill && rounds.remainder == Remainder::Store;
        let holes = self.filling_order(rounds, seat, Holes::NONE).into_iter();
        let first = holes
            .map(|hole| self.start.seeds(hole))
            .find(|&seeds| seeds > 0);
        first.filter(|_| needs_full_hole).unwrap_or(1)
    }

    pub(super) fn refill(&self, rounds: &Rounds, position: &mut Position) {
        let poorer = self.poorest(position);
        let mut holes = self.filling_order(rounds, poorer, Holes::NONE);
        if rounds.shrinks {
            let first: u16 = holes
                .iter()
                .map(|&hole| u16::from(self.start.seeds(hole)))
                .sum();
            let seeds = u16::from(position[store(poorer)]);
            let lost = SHRINKING
                .iter()
                .filter(|&&share| seeds * share < first)
                .count();
            for hole in holes.split_off(holes.len().saturating_sub(lost).max(1)) {
                position.closed |= Holes::of(hole) | Holes::of(self.layout.facing(hole).opposite);
            }
            position.closed &= self.layout.all;
        }
        let has_choice = rounds.kind == Kind::Arrange || self.richest(position).is_some();
        if rounds.is_by_hand() && has_choice {
            if rounds.kind == Kind::Spread {
                let each = position[store(poorer)] / holes.len().max(1) as u8;
                for &hole in &holes {
                    position.shift(store(poorer), hole, each);
                }
            }
            position.shift(store(poorer), hand(poorer), u8::MAX);
            (position.phase, position.mover) = (Phase::Arrange, poorer);
            return;
        }
        match rounds.kind {
            Kind::Spread => spread(position, poorer, &holes),
            _ => self.fill(rounds.remainder, position, poorer, &holes),
        }
        self.answer_refill(rounds, position, poorer);
        self.open_round(position);
    }

    fn fill(&self, remainder: Remainder, position: &mut Position, seat: u8, holes: &[Hole]) {
        if remainder == Remainder::OneEach {
            for &hole in holes {
                position.shift(store(seat), hole, 1);
            }
        }
        let mut filled = 0;
        for &hole in holes {
            // A hole may still have seeds that were nobody's.
            let wanted = self.start.seeds(hole).saturating_sub(position[hole]);
            if position[store(seat)] < wanted {
                break;
            }
            position.shift(store(seat), hole, wanted);
            filled += 1;
        }
        let rest = &holes[filled..];
        match remainder {
            _ if rest.is_empty() => {}
            Remainder::Store => {}
            Remainder::NextHole | Remainder::OneEach => spread(position, seat, &rest[..1]),
            Remainder::Singly => spread(position, seat, rest),
        }
    }

    /// The richer player fills his side, and the holes that are short are dealt with.
    fn answer_refill(&self, rounds: &Rounds, position: &mut Position, poorer: u8) {
        let (layout, richer) = (&self.layout, poorer ^ 1);
        let (own, theirs) = (position.side(richer), position.side(poorer));
        let poorer_has = position.sum(theirs) + position[store(poorer)];
        let holes = self.filling_order(rounds, richer, position.closed);
        let used = (theirs & position.occupied(layout.holes))
            .len()
            .min(holes.len());
        let each = position[store(richer)] / holes.len().max(1) as u8;
        match rounds.richer {
            Richer::Fills => self.fill(Remainder::Store, position, richer, &holes),
            Richer::AsMany => self.fill(Remainder::Store, position, richer, &holes[..used]),
            Richer::Evenly | Richer::Matches | Richer::Faces => {
                for &hole in &holes {
                    let seeds = match rounds.richer {
                        Richer::Evenly => each,
                        // On a board that has shrunk, the holes in play are turned among themselves.
                        Richer::Matches => {
                            let nth = holes.iter().position(|&other| other == hole).unwrap_or(0);
                            let model = self.filling_order(rounds, poorer, position.closed);
                            model.get(nth).map_or(0, |&model| position[model])
                        }
                        _ => position[layout.facing(hole).opposite],
                    };
                    position.shift(store(richer), hole, seeds);
                }
            }
        }
        let short = (own | theirs).filter(|hole| position[hole] < self.start.seeds(hole));
        match rounds.unfilled {
            Unfilled::Closed if rounds.closing.is_none_or(|closing| closing.has(poorer_has)) => {
                position.closed |= short - position.occupied(layout.holes);
            }
            Unfilled::Waiting => position.waiting = short,
            Unfilled::Closed | Unfilled::Open => {}
        }
    }

    /// The rounds, if the seeds in hand are being laid out for a later one.
    fn refilling(&self, position: &Position) -> Option<&Rounds> {
        self.rounds
            .as_ref()
            .filter(|rounds| rounds.is_by_hand() && position.round > 1)
    }

    /// How many seeds one move lays in a hole, if it may have any.
    pub(in super::super) fn handful(&self, position: &Position, hole: Hole) -> Option<u8> {
        let Some(rounds) = self.refilling(position) else {
            return self.can_be_paired(position, hole).then_some(1);
        };
        let own = position.side(position.mover) - position.closed;
        match (rounds.kind, rounds.from) {
            (Kind::Spread, _) => {
                (own.iter().all(|other| position[other] >= position[hole])).then_some(1)
            }
            (_, Origin::Chosen) => {
                let is_wanting = |hole| position[hole] == 0 && self.start.seeds(hole) > 0;
                let due = (own & rounds.first).filter(is_wanting);
                (is_wanting(hole) && (due.is_empty() || due.has(hole)))
                    .then(|| self.start.seeds(hole))
            }
            _ => Some(1),
        }
    }

    /// Completes a round that the poorer player has laid out by hand.
    pub(in super::super) fn finish_refill(&self, position: &mut Position) {
        let (poorer, richer) = (position.mover, position.mover ^ 1);
        let is_awaited = position.sum(position.side(richer)) == 0;
        if let Some(rounds) = self.refilling(position).filter(|_| is_awaited) {
            position.shift(hand(poorer), store(poorer), u8::MAX);
            self.answer_refill(rounds, position, poorer);
        }
    }
}

/// Deals all of a player's store into these holes, one seed at a time.
fn spread(position: &mut Position, seat: u8, holes: &[Hole]) {
    for &hole in holes.iter().cycle().take(position[store(seat)].into()) {
        position.shift(store(seat), hole, 1);
    }
}
