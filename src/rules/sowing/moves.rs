//! The moves on offer, and the making of one.

use rand::RngExt;

use super::Sowing;
use super::holes::{Hole, Holes};
use super::position::{Phase, Position};
use super::special::Use;
use super::turn::{Lap, Pending, Question, Sower, Step, Witness};
use crate::rules::family::{Random, pick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Start(Start),
    /// In the middle of a turn: sow on from a hole, clockwise or not.
    Onward(Hole, bool),
    /// In the middle of a turn: capture this hole.
    Take(Hole),
    /// Lay out seeds from the hand.
    Place(Hole),
    /// Turn the board round.
    Swap,
    /// Begin the next round.
    Deal,
    Pass,
}

/// The choice that begins a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub hole: Hole,
    pub clockwise: bool,
    /// The index of a special move, or none for a plain sowing.
    pub special: Option<u8>,
    /// How many seeds, where the player says; or else 0.
    pub seeds: u8,
}

impl Start {
    #[inline]
    fn plain(hole: Hole, clockwise: bool) -> Start {
        Start {
            hole,
            clockwise,
            special: None,
            seeds: 0,
        }
    }
}

impl Sowing {
    /// The direction, in a game where a hole offers one move and no more.
    #[inline]
    fn sole_way(&self) -> Option<bool> {
        self.has_one_move_a_hole.then(|| self.ways.usual())
    }

    /// The holes that could be lifted and sown.
    #[inline(always)]
    fn full_holes(&self, position: &Position) -> Holes {
        self.open_holes(position, self.idle(position.mover)) & position.occupied(self.layout.holes)
    }

    /// The holes at which the player might begin, were there seeds in them.
    #[inline(always)]
    pub(super) fn open_holes(&self, position: &Position, sower: &Sower) -> Holes {
        (self.sow.from.holes(self, position, sower) & self.layout.all) - position.locked()
    }

    /// Offers `accept` each start, before bans are applied, until it takes one.
    #[inline]
    pub(super) fn any_start(
        &self,
        position: &Position,
        mut accept: impl FnMut(Start) -> bool,
    ) -> bool {
        let (sower, mut plain) = (self.idle(position.mover), self.full_holes(position));
        for (index, special) in (0..).zip(&self.specials) {
            for hole in self.special_holes(special, position).iter() {
                for seeds in self.special_amounts(special, position, hole) {
                    plain -= match special.r#use {
                        Use::Compulsory => Holes::EVERY,
                        Use::Instead => Holes::of(hole),
                        Use::Optional => Holes::NONE,
                    };
                    let way = self
                        .way(position, hole)
                        .or((!special.has_direction()).then_some(false));
                    let start = |clockwise| Start {
                        hole,
                        clockwise,
                        special: Some(index),
                        seeds,
                    };
                    if accept(start(way.unwrap_or(false))) || (way.is_none() && accept(start(true)))
                    {
                        return true;
                    }
                }
            }
        }
        plain.iter().any(|hole| {
            let start = |clockwise| Start::plain(hole, clockwise);
            let way = self.way(position, hole);
            let first = way.unwrap_or(false);
            accept(start(first))
                || ((way.is_none() || self.reversed(position, sower, Lap::lift(hole)).is_some())
                    && accept(start(!first)))
        })
    }

    /// The holes that are the legal moves, if that is plain to see.
    #[inline(always)]
    pub(super) fn playable(&self, position: &Position) -> Holes {
        if !self.has_one_move_a_hole {
            return Holes::NONE;
        }
        let occupied = position.occupied(self.layout.holes);
        match self.is_unrestricted(position, occupied) {
            true => self.open_holes(position, self.idle(position.mover)) & occupied,
            false => Holes::NONE,
        }
    }

    pub(super) fn can_start(&self, position: &Position) -> bool {
        let is_allowed = self.allowed(position);
        match self.sole_way() {
            Some(clockwise) => self
                .full_holes(position)
                .iter()
                .any(|hole| is_allowed(Start::plain(hole, clockwise))),
            None => self.any_start(position, is_allowed),
        }
    }

    pub(super) fn list(&self, position: &Position, moves: &mut Vec<Move>) {
        moves.clear();
        match (position.phase, &position.pending) {
            (Phase::Play, None) => self.list_starts(position, moves),
            (Phase::Play, Some(pending)) => self.list_answers(position, pending, moves),
            (Phase::Arrange, _) => {
                moves.extend(self.places_to_fill(position).iter().map(Move::Place))
            }
            (Phase::Swap, _) => moves.extend([Move::Swap, Move::Pass]),
            (Phase::Deal(_), _) => moves.push(Move::Deal),
            (Phase::Over(_), _) => {}
        }
    }

    fn list_starts(&self, position: &Position, moves: &mut Vec<Move>) {
        let is_allowed = self.allowed(position);
        self.any_start(position, |start| {
            moves.extend(is_allowed(start).then_some(Move::Start(start)));
            false
        });
        for soft in &self.restrictions.soft {
            let meets = |play: &Move| matches!(*play, Move::Start(start) if !self.breaks(soft, position, start));
            let is_reversed = |play: &Move| matches!(play, Move::Start(start) if start.clockwise != self.ways.usual());
            if moves
                .iter()
                .any(|play| !(soft.ignores_reverse && is_reversed(play)) && meets(play))
            {
                moves.retain(meets);
            }
        }
        // A round that goes on with a player who cannot move is one in which he passes.
        if moves.is_empty() {
            moves.push(Move::Pass);
        }
    }

    fn list_answers(
        &self,
        position: &Position,
        Pending { question, sower }: &Pending,
        moves: &mut Vec<Move>,
    ) {
        match *question {
            Question::Offer(index) | Question::Take(index, _) => {
                let capture = &self.captures[usize::from(index)];
                let most = if let Question::Offer(_) = question {
                    1
                } else {
                    usize::MAX
                };
                moves.extend(
                    self.prey(capture, position, sower)
                        .iter()
                        .take(most)
                        .map(Move::Take),
                );
                if capture.optional || moves.is_empty() {
                    moves.push(Move::Pass);
                }
            }
            Question::Way(lap) => moves.extend(
                [false, true]
                    .map(|way| Move::Onward(self.lap_going(position, sower, lap, way).hole, way)),
            ),
            Question::Stop => moves.extend([Move::Onward(sower.last, sower.clockwise), Move::Pass]),
        }
    }

    /// One legal move at random.
    #[inline(always)]
    pub(super) fn draw(
        &self,
        position: &Position,
        random: &mut Random,
        moves: &mut Vec<Move>,
    ) -> Option<Move> {
        if position.playable.is_empty() {
            return self.draw_and_test(position, random, moves);
        }
        let index = random.random_range(0..position.playable.len() as u32);
        let hole = position.playable.nth(index as usize);
        Some(Move::Start(Start::plain(hole, self.ways.usual())))
    }

    /// Only the moves that are drawn are held against the bans.
    #[inline(never)]
    fn draw_and_test(
        &self,
        position: &Position,
        random: &mut Random,
        moves: &mut Vec<Move>,
    ) -> Option<Move> {
        if position.phase != Phase::Play
            || position.pending.is_some()
            || !self.restrictions.soft.is_empty()
        {
            self.list(position, moves);
            return pick(moves.len(), random).map(|index| moves[index]);
        }
        let is_allowed = self.allowed(position);
        if let Some(clockwise) = self.sole_way() {
            let mut holes = self.full_holes(position);
            while let Some(hole) = pick(holes.len(), random).map(|index| holes.nth(index)) {
                if is_allowed(Start::plain(hole, clockwise)) {
                    return Some(Move::Start(Start::plain(hole, clockwise)));
                }
                holes -= Holes::of(hole);
            }
            return Some(Move::Pass);
        }
        moves.clear();
        self.any_start(position, |start| {
            moves.push(Move::Start(start));
            false
        });
        while let Some(index) = pick(moves.len(), random) {
            match moves.swap_remove(index) {
                Move::Start(start) if !is_allowed(start) => {}
                play => return Some(play),
            }
        }
        Some(Move::Pass)
    }

    /// Plays the first lap of a turn, or the steps of a special move.
    #[inline(always)]
    pub(super) fn begin(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        start: Start,
        witness: &mut impl Witness,
    ) -> Step {
        self.settle_way(position, start.clockwise);
        if self.memory.lifted {
            position.lifted = Some(start.hole).filter(|&hole| self.layout.all.has(hole));
        }
        if self.memory.last_mover {
            position.heir = Some(position.mover);
        }
        if let Some(index) = start.special {
            return self.play_special(
                &self.specials[usize::from(index)],
                start,
                position,
                sower,
                witness,
            );
        }
        self.sow_lap(position, sower, Lap::lift(start.hole), witness);
        Step::Land
    }

    /// Takes up a turn that was waiting for a choice, or else passes.
    #[inline(never)]
    fn answer(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        play: Move,
        witness: &mut impl Witness,
    ) -> Step {
        let Some(pending) = position.pending.take() else {
            self.ends.pass.inspect(|&event| witness.note(event));
            return Step::End;
        };
        *sower = pending.sower;
        match (pending.question, play) {
            (Question::Offer(index), Move::Take(_)) => self
                .capture_last(position, sower, Some(index), witness)
                .unwrap_or(Step::End),
            (Question::Offer(_), _) => self.land_unasked(position, sower, witness),
            (Question::Take(index, left), Move::Take(hole)) => {
                self.capture_chosen((index, left), hole, position, sower, witness)
            }
            (Question::Way(lap), Move::Onward(_, clockwise)) => {
                let lap = self.lap_going(position, sower, lap, clockwise);
                sower.clockwise = clockwise;
                Step::Sow(lap)
            }
            (Question::Stop, Move::Onward(..)) => self.relay(position, sower, witness),
            _ => Step::End,
        }
    }

    /// Makes a legal move, and returns whether it was progress.
    #[inline(never)]
    pub(super) fn make(
        &self,
        position: &mut Position,
        play: Move,
        witness: &mut impl Witness,
    ) -> bool {
        if position.phase != Phase::Play {
            self.prepare(position, play, witness);
            self.settle_in_doubt(position, None, witness);
            return true;
        }
        position.playable = Holes::NONE;
        let (heaps, sower) = (position.heaps(), &mut Sower::new(position.mover, false));
        let step = match play {
            Move::Start(start) => {
                sower.clockwise = start.clockwise;
                self.begin(position, sower, start, witness)
            }
            _ => self.answer(position, sower, play, witness),
        };
        // An extra move that cannot be made is lost.
        if self.run(position, sower, step, witness) && !self.can_start(position) {
            (position.mover, position.bound) = (self.layout.after(sower.seat), None);
        }
        self.settle(position, Some(sower), witness);
        sower.has_captured() || heaps != position.heaps() || position.phase != Phase::Play
    }
}
