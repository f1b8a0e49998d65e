//! The lines family: two sides that place and move men from point to point,
//! as in alquerque, draughts, morris, the hunt games and tafl.
//!
//! A game is put together from parts: moves, captures and endings. A turn is
//! made of steps (`turn`), each of them one gesture of the hand, and the steps
//! are joined into whole moves (`whole`) before anything outside sees them.

mod barred;
mod blocked;
mod capture;
mod capturing;
mod compile;
mod endings;
mod evaluate;
mod explain;
mod explain_way;
mod moves;
mod notation;
mod offer;
mod placing;
mod position;
mod promotion;
mod rays;
mod rows;
mod sampler;
mod scope;
mod script;
mod setup;
mod shrinking;
#[cfg(test)]
mod tests;
mod turn;
mod view;
mod whole;
mod wording;

use std::sync::OnceLock;

use super::board::Board;
use super::components::Components;
use super::ending::Outcome;
use super::events::Log;
use super::family::{Compile, Family, MOST_SEATS, Random, Turn, pick};
use super::faults::Faults;
use super::setting::Setting;
use position::Position;
use sampler::Sampler;
use whole::Move;

pub struct Lines {
    components: Components,
    parts: Parts,
    names: wording::Names,
    guide: evaluate::Guide,
    /// Built when it is first wanted, since most games are compiled only to be checked.
    sampler: OnceLock<Option<Sampler>>,
}

/// All that bears on play, besides the board and the limits.
#[derive(PartialEq)]
struct Parts {
    start: Position,
    movers: Vec<moves::Mover>,
    captors: Vec<capture::Captor>,
    capturing: capturing::Capturing,
    barriers: Vec<barred::Barrier>,
    rows: Option<rows::Rows>,
    promotion: Option<promotion::Promotion>,
    turns: blocked::Turns,
    shrinks: bool,
    goals: endings::Goals,
    /// From this move on, no rule asks which move it is.
    opening: u8,
    traits: compile::Traits,
}

impl PartialEq for Lines {
    fn eq(&self, other: &Lines) -> bool {
        self.components == other.components && self.parts == other.parts
    }
}

impl Lines {
    fn board(&self) -> &Board {
        &self.components.board
    }

    fn side_name(&self, side: usize) -> &str {
        &self.components.seats[side]
    }
}

impl Compile for Lines {
    type Settings = compile::Settings;

    const SETTINGS: &[&[Setting]] = &[
        setup::SETTINGS,
        moves::SETTINGS,
        placing::SETTINGS,
        barred::SETTINGS,
        promotion::SETTINGS,
        capture::SETTINGS,
        capture::hop::SETTINGS,
        capture::custody::SETTINGS,
        capture::mill::SETTINGS,
        capture::enclosure::SETTINGS,
        capturing::SETTINGS,
        rows::SETTINGS,
        blocked::SETTINGS,
        shrinking::SETTINGS,
        endings::SETTINGS,
    ];
    const SEATS: &str = "sides";
    const PIECES: &str = "men";

    fn compile(settings: Self::Settings, faults: &mut Faults) -> Option<Lines> {
        Lines::build(&settings, faults)
    }
}

impl Family for Lines {
    type Position = Position;
    type Move = Move;

    fn components(&self) -> &Components {
        &self.components
    }

    fn start(&self, _players: usize) -> Position {
        self.parts.start.clone()
    }

    #[inline(always)]
    fn turn(&self, position: &Position) -> Turn {
        (self.outcome(position)).map_or(Turn::Move(position.side), Turn::Over)
    }

    fn stuck(&self, position: &Position) -> Outcome {
        self.outcome_of_block(position)
    }

    fn throw(&self, _position: &mut Position, _throw: u8) {}

    fn thrown(&self, _position: &Position) -> Option<u8> {
        None
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.whole_moves(position, whole::Routes::OneEach, moves);
    }

    #[inline(always)]
    fn sample(
        &self,
        position: &Position,
        random: &mut Random,
        scratch: &mut Vec<Move>,
    ) -> Option<Move> {
        let sampler = (self.sampler).get_or_init(|| Sampler::new(self.board(), &self.parts));
        if let Some(sampler) = sampler.as_ref().filter(|_| !position.has_heaps()) {
            return sampler.sample(position, random);
        }
        self.moves(position, scratch);
        pick(scratch.len(), random).map(|index| scratch[index])
    }

    fn can_move(&self, position: &Position) -> bool {
        let mut any = false;
        self.first_steps(position, &mut |_| any = true);
        any
    }

    #[inline(always)]
    fn play(&self, position: &mut Position, play: Move, log: &mut impl Log) -> bool {
        self.play_whole(position, play, log)
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        position.key(self.board().size())
    }

    fn evaluate(&self, position: &Position) -> [Option<i32>; MOST_SEATS] {
        std::array::from_fn(|side| (side < 2).then(|| self.standing(position, side)))
    }

    fn gain(&self, position: &Position, play: Move) -> i32 {
        evaluate::MAN * self.men_taken(position, play) as i32
    }

    fn scores(&self, position: &Position) -> Option<[u16; MOST_SEATS]> {
        let area = |side| self.area(position, side) as u16;
        (self.parts.goals.counts_area()).then(|| [area(0), area(1), 0, 0])
    }
}
