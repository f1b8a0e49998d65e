//! The battle family: armies of pieces with Betza-style moves, which capture
//! by replacement, with or without dice.

mod advice;
mod armies;
mod betza;
mod castling;
mod cells;
mod check;
mod compile;
mod counting;
mod court;
mod deployment;
mod endings;
mod evaluate;
mod explain;
mod freezing;
mod gait;
mod kind;
mod meeting;
mod moves;
mod notation;
mod passing;
mod piece;
mod play;
mod position;
mod privilege;
mod promotion;
mod reach;
mod region;
mod rotation;
mod route;
mod sampler;
mod settings;
mod setup;
mod sight;
#[cfg(test)]
mod tests;
mod throws;
mod triumph;
mod view;
mod width;

pub use width::{AnyBattle, AnyBattleState, ByWidth};

use super::board::Board;
use super::components::Components;
use super::ending::Outcome;
use super::events::{Event, Log};
use super::family::{Family, MOST_SEATS, Random, Turn};
use cells::{Cell, Cells};
use kind::Kind;
use moves::Move;
use piece::{KindId, Kinds, Letters};
use position::Position;
use region::Heading;

/// A game on a board whose sets of cells are `C`.
#[derive(PartialEq)]
pub struct Battle<C: Cells> {
    components: Components,
    headings: Vec<Heading>,
    allies: [Option<u8>; MOST_SEATS],
    prey: armies::Prey,
    /// Indexed by [`KindId`], less one.
    kinds: Vec<Kind>,
    letters: Letters,
    start: Position<C>,
    slots: Vec<deployment::Slot>,
    /// For each throw, the kinds that each of its dice moves.
    throws: Vec<Vec<Kinds>>,

    king: Option<KindId>,
    safety: check::Safety,
    king_alone_answers: bool,
    kings_never_face: bool,
    endings: endings::Conditions,

    castling: Option<castling::Castling>,
    counting: Option<counting::Counting>,
    rotation: Option<rotation::Rotation>,
    court: Option<court::Court>,
    freezers: Kinds,
    /// A piece can cross the centre of the rings.
    crossing: Option<Event>,
    /// A mated army leaves the game, and the others play on.
    elimination: Option<Event>,
    /// A seat with nothing to play passes, rather than ending the game.
    pass: Option<Event>,

    // These four let the common game skip what only others need.
    /// Only playing a move shows whether it leaves the king in check.
    side_effects: bool,
    /// The same, but only for a move to a cell of promotion.
    forfeits: bool,
    /// Some steps are in no piece's reach.
    has_special_steps: bool,
    /// Something must be settled between one turn and the next.
    remembers: bool,
    tables: compile::Tables<C>,
}

impl<C: Cells> Battle<C> {
    #[inline]
    fn kind(&self, kind: KindId) -> &Kind {
        &self.kinds[usize::from(kind) - 1]
    }

    fn heading(&self, army: u8) -> Heading {
        self.headings[usize::from(army)]
    }

    fn board(&self) -> &Board {
        &self.components.board
    }

    fn cell(&self, name: &str) -> Result<Cell, String> {
        self.board().cell(name).map(|cell| cell as Cell)
    }

    fn cell_name(&self, cell: Cell) -> String {
        self.board().name(cell.into())
    }
}

impl<C: Cells> Family for Battle<C> {
    type Position = Position<C>;
    type Move = Move;

    fn components(&self) -> &Components {
        &self.components
    }

    fn start(&self, _players: usize) -> Position<C> {
        self.start.clone()
    }

    #[inline]
    fn turn(&self, position: &Position<C>) -> Turn {
        match position.outcome {
            Some(outcome) => Turn::Over(outcome),
            None if position.throw.is_none() && !self.throws.is_empty() => {
                Turn::Throw(position.seat())
            }
            None => Turn::Move(position.seat()),
        }
    }

    fn stuck(&self, position: &Position<C>) -> Outcome {
        self.without_a_move(position)
    }

    #[inline]
    fn throw(&self, position: &mut Position<C>, throw: u8) {
        position.throw = Some(throw);
    }

    fn thrown(&self, position: &Position<C>) -> Option<u8> {
        position.throw
    }

    fn moves(&self, position: &Position<C>, moves: &mut Vec<Move>) {
        self.list(position, moves);
    }

    fn count_moves(&self, position: &Position<C>, scratch: &mut Vec<Move>) -> usize {
        self.count(position, scratch)
    }

    fn can_move(&self, position: &Position<C>) -> bool {
        self.pass.is_some() || self.has_step(position)
    }

    fn sample(
        &self,
        position: &Position<C>,
        random: &mut Random,
        scratch: &mut Vec<Move>,
    ) -> Option<Move> {
        self.draw(position, random, scratch)
    }

    #[inline]
    fn play(&self, position: &mut Position<C>, play: Move, log: &mut impl Log) -> bool {
        self.make(position, play, log)
    }

    #[inline]
    fn key(&self, position: &Position<C>) -> u64 {
        position.key()
    }

    fn evaluate(&self, position: &Position<C>) -> [Option<i32>; MOST_SEATS] {
        self.weigh(position)
    }

    fn gain(&self, position: &Position<C>, play: Move) -> i32 {
        self.spoils(position, play)
    }

    fn scores(&self, position: &Position<C>) -> Option<[u16; MOST_SEATS]> {
        let scored = self.court.as_ref().is_some_and(court::Court::is_scored);
        scored.then_some(position.court.get().scores)
    }
}
