//! Sowing games, the mancalas. A game is a layout and any number of named
//! parts, each of which acts when its conditions are met.

mod capture;
mod circuit;
mod claim;
mod compile;
mod condition;
mod counts;
mod direction;
mod ending;
mod evaluate;
mod fields;
mod holes;
mod layout;
mod moves;
mod notation;
mod pending;
mod position;
mod quiet;
mod refusal;
mod region;
mod relay;
mod report;
mod resow;
mod restriction;
mod rounds;
mod sow;
mod special;
mod spelling;
mod start;
mod track;
mod transfer;
mod turn;
mod view;
mod wording;

use moves::Move;
use position::{Phase, Position};
use turn::Logged;

use super::components::Components;
use super::ending::Outcome;
use super::events::Log;
use super::family::{Family, MOST_SEATS, Random, Turn};

#[derive(Debug, PartialEq)]
pub struct Sowing {
    components: Components,
    layout: layout::Layout,
    start: start::Start,
    ways: direction::Ways,
    sow: sow::Sow,
    sequels: relay::Sequels,
    captures: Vec<capture::Capture>,
    claims: Vec<claim::Claim>,
    marks: Vec<condition::Condition>,
    specials: Vec<special::Special>,
    restrictions: restriction::Restrictions,
    ends: ending::Ends,
    rounds: Option<rounds::Rounds>,
    memory: Memory,
    /// There are no special moves, and no direction is ever chosen or turned.
    has_one_move_a_hole: bool,
    /// Something may be captured before the last seed of a lap falls.
    acts_in_mid_lap: bool,
    /// The last seed of a lap can do nothing but capture, unasked.
    only_captures: bool,
    quiet: Option<quiet::Quiet>,
}

/// What some rule of this game needs a position to remember.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Memory {
    /// How many of each player's turns are told apart.
    turns: u8,
    moved: bool,
    lifted: bool,
    onward: bool,
    capturer: bool,
    last_mover: bool,
    /// Two positions of one game may differ in more than their seeds and their turn.
    is_needed: bool,
}

impl Family for Sowing {
    type Position = Position;
    type Move = Move;

    fn components(&self) -> &Components {
        &self.components
    }

    fn start(&self, _players: usize) -> Position {
        let mut position = self.dealt(self.start.starter());
        self.settle(&mut position, None, &mut ());
        position
    }

    #[inline(always)]
    fn turn(&self, position: &Position) -> Turn {
        match position.phase {
            Phase::Over(outcome) => Turn::Over(outcome),
            Phase::Deal(None) if self.is_lot_due(position) => Turn::Throw(position.mover),
            _ => Turn::Move(position.mover),
        }
    }

    /// Every move is followed by a look at whether play can go on, so a seat
    /// that is to move always has a move.
    fn stuck(&self, _position: &Position) -> Outcome {
        Outcome::drawn(self.ends.counted)
    }

    fn throw(&self, position: &mut Position, throw: u8) {
        position.phase = Phase::Deal(Some(throw));
    }

    fn thrown(&self, position: &Position) -> Option<u8> {
        match position.phase {
            Phase::Deal(lot) => lot,
            _ => None,
        }
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.list(position, moves);
    }

    fn count_moves(&self, position: &Position, scratch: &mut Vec<Move>) -> usize {
        if position.playable.is_empty() {
            self.list(position, scratch);
            return scratch.len();
        }
        position.playable.len()
    }

    fn can_move(&self, position: &Position) -> bool {
        !matches!(position.phase, Phase::Over(_))
    }

    #[inline(always)]
    fn sample(
        &self,
        position: &Position,
        random: &mut Random,
        scratch: &mut Vec<Move>,
    ) -> Option<Move> {
        self.draw(position, random, scratch)
    }

    #[inline(always)]
    fn play(&self, position: &mut Position, play: Move, log: &mut impl Log) -> bool {
        if let Move::Start(start) = play
            && let Some(progress) = self.make_quietly(position, start.hole, &mut Logged(log))
        {
            return progress;
        }
        self.make(position, play, &mut Logged(log))
    }

    fn deadlock(&self, position: &mut Position, log: &mut impl Log) -> bool {
        self.break_deadlock(position, &mut Logged(log))
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        let seeds = position.seeds_key(self.layout.holes);
        match self.memory.is_needed || position.pending.is_some() {
            true => seeds ^ position.memory_key(),
            false => seeds,
        }
    }

    fn evaluate(&self, position: &Position) -> [Option<i32>; MOST_SEATS] {
        std::array::from_fn(|seat| {
            (seat < self.layout.seats.into()).then(|| self.wealth(position, seat as u8))
        })
    }

    fn scores(&self, position: &Position) -> Option<[u16; MOST_SEATS]> {
        self.rounds.as_ref()?.is_scored().then_some(position.points)
    }
}
