//! Games of several rounds: when the match is over, and how holes change hands.

mod refill;
mod settings;

use settings::{Kind, OddHole, Origin, Remainder, Richer, Starter, Tie, Unfilled};
pub use settings::{SETTINGS, Settings};

use super::Sowing;
use super::counts::Counts;
use super::holes::{Hole, Holes, OUT, store};
use super::position::{Phase, Position};
use super::turn::Witness;
use crate::rules::ending::Ending;
use crate::rules::events::Event;
use crate::rules::family::MOST_SEATS;

#[derive(Debug, PartialEq)]
pub struct Rounds {
    kind: Kind,
    starter: Starter,
    odd_hole: Option<OddHole>,
    tie: Tie,
    from: Origin,
    /// The holes of either side that are filled before the others.
    first: Holes,
    remainder: Remainder,
    richer: Richer,
    unfilled: Unfilled,
    closing: Option<Counts>,
    shrinks: bool,
    least: u8,
    target: u16,
    per_hole: u8,
    ending: Ending,
    event: Event,
}

impl Rounds {
    pub fn is_scored(&self) -> bool {
        self.kind == Kind::Score
    }
}

impl Sowing {
    /// After the count: ends the match, or leaves the next round to be dealt.
    pub(super) fn end_round(&self, rounds: &Rounds, position: &mut Position) {
        let winner = self.richest(position);
        if let Some(winner) = winner.filter(|_| rounds.is_scored()) {
            let lead = position[store(winner)] - position[store(winner ^ 1)];
            let points = &mut position.points[usize::from(winner)];
            *points = points.saturating_add(lead.into());
        }
        if !self.is_lot_due(position) && self.is_decided(rounds, position, None) {
            return self.conclude(position, winner, rounds.ending);
        }
        let starter = match (rounds.starter, winner) {
            (Starter::Winner, Some(winner)) => winner,
            (Starter::Loser, Some(_)) => self.poorest(position),
            _ => self.layout.after(position.starter),
        };
        *position = Position {
            seeds: position.seeds,
            phase: Phase::Deal(None),
            mover: starter,
            starter,
            round: position.round,
            points: position.points,
            ..Position::empty(position.sides)
        };
    }

    fn poorest(&self, position: &Position) -> u8 {
        (0..self.layout.seats)
            .min_by_key(|&seat| position[store(seat)])
            .unwrap_or(0)
    }

    /// Whether each player has half of the odd hole, and the rules leave it to chance.
    pub(super) fn is_lot_due(&self, position: &Position) -> bool {
        self.rounds.as_ref().is_some_and(|rounds| {
            let has_half = |seat| position[store(seat)] % rounds.per_hole == rounds.per_hole / 2;
            rounds.tie == Tie::Lot && has_half(0) && has_half(1)
        })
    }

    /// Whether some player cannot go on, or has points enough.
    fn is_decided(&self, rounds: &Rounds, position: &Position, lot: Option<u8>) -> bool {
        let mut shared = position.clone();
        self.share_odd_hole(rounds, &mut shared, lot);
        let poorest = self.poorest(&shared);
        let seeds = shared[store(poorest)];
        match rounds.kind {
            Kind::Score => position
                .points
                .iter()
                .any(|&points| points >= rounds.target),
            Kind::WinOneHole => {
                self.richest(position).is_some() && position.side(poorest).len() <= 1
            }
            Kind::WinHoles => seeds < rounds.least.max(rounds.per_hole),
            _ => seeds < rounds.least.max(self.least_to_refill(rounds, poorest)),
        }
    }

    /// Gives one player both players' seeds towards the hole that neither can fill.
    fn share_odd_hole(&self, rounds: &Rounds, position: &mut Position, lot: Option<u8>) {
        let Some(odd_hole) = rounds.odd_hole.filter(|_| self.layout.seats == 2) else {
            return;
        };
        let loser = self.poorest(position);
        let over = |seat: u8| position[store(seat)] % rounds.per_hole;
        let taker = match odd_hole {
            OddHole::LargerShare if over(loser) == over(loser ^ 1) => lot.unwrap_or(loser),
            OddHole::LargerShare => u8::from(over(1) > over(0)),
            OddHole::Loser => loser,
        };
        position.shift(store(taker ^ 1), store(taker), over(taker ^ 1));
    }

    pub(super) fn deal(&self, position: &mut Position, witness: &mut impl Witness) {
        let (Some(rounds), Phase::Deal(lot)) = (&self.rounds, position.phase) else {
            return;
        };
        witness.note(rounds.event);
        if self.is_decided(rounds, position, lot) {
            return self.conclude(position, self.richest(position), rounds.ending);
        }
        let round = position.round.saturating_add(1);
        self.share_odd_hole(rounds, position, lot);
        match rounds.kind {
            Kind::Score => {
                *position = Position {
                    points: position.points,
                    ..self.dealt(position.starter)
                }
            }
            Kind::WinHoles | Kind::WinOneHole => self.deal_holes(rounds, position),
            _ => self.refill(rounds, position),
        }
        position.round = round;
    }

    /// Fills the whole board, and gives each player a run of it, the winner first.
    fn deal_holes(&self, rounds: &Rounds, position: &mut Position) {
        let layout = &self.layout;
        let winner = self.richest(position);
        let share = |seat: u8| match (rounds.kind, winner) {
            (Kind::WinHoles, _) => usize::from(position[store(seat)] / rounds.per_hole),
            _ => position.side(seat).len() + usize::from(winner == Some(seat)),
        };
        let leader = (0..layout.seats)
            .rev()
            .max_by_key(|&seat| share(seat))
            .unwrap_or(0);
        let mut track: Vec<Hole> = layout.track(leader).to_vec();
        if rounds.from == Origin::Right {
            track.rotate_left(layout.homes[usize::from(leader)].len());
            track.reverse();
        }
        let mut shares: [usize; MOST_SEATS] = std::array::from_fn(|seat| share(seat as u8));
        // Holes that nobody can fill alone fall to the poorest.
        let poorest = usize::from(self.poorest(position));
        shares[poorest] = 0;
        shares[poorest] = track.len().saturating_sub(shares.iter().sum());
        let (mut holes, mut seat) = (track.iter().copied(), leader);
        for _ in 0..layout.seats {
            position.sides[usize::from(seat)] = holes
                .by_ref()
                .take(shares[usize::from(seat)])
                .collect::<Holes>();
            seat = layout.after(seat);
        }
        for place in layout.all.iter().chain((0..layout.seats).map(store)) {
            position.shift(place, OUT, u8::MAX);
        }
        for hole in track {
            position.shift(OUT, hole, rounds.per_hole);
        }
        self.open_round(position);
    }
}
