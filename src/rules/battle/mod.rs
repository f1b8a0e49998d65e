//! The battle family: armies of pieces with Betza-style moves, which capture
//! by replacement, with or without dice.

mod betza;
mod check;
mod compile;
mod endings;
mod evaluate;
mod explain;
mod freezing;
mod kings;
mod meeting;
mod moves;
mod notation;
mod piece;
mod play;
mod position;
mod promotion;
mod reach;
mod rotation;
mod sampler;
mod settings;
mod setup;
mod thrones;
mod throws;
mod triumph;
mod view;

use std::sync::OnceLock;

use super::board::{Cell, Cells};
use super::components::Components;
use super::ending::Outcome;
use super::events::{Event, Log};
use super::family::Compile;
use super::family::{Family, MOST_SEATS, Random, Turn};
use super::faults::Faults;
use super::legacy::{self, Events};
use super::setting::Setting;
use moves::Move;
use piece::{Kind, KindId, Kinds, Piece};
use position::Position;
use reach::Reach;
use settings::{Endings, Heading, Safety};

/// The words that name a field of a position, which no army may take as its name.
const POSITION_WORDS: &[&str] = &[
    "turn",
    "throw",
    "result",
    "score",
    "held",
    "commanded",
    "ransomed",
    "captured",
    "hit",
    "run",
];

pub struct Battle {
    listed: Vec<(Events, Event)>,
    components: Components,
    headings: Vec<Heading>,
    /// Indexed by [`KindId`], less one.
    kinds: Vec<Kind>,
    /// By piece and then by cell; empty for a piece that cannot exist.
    reach: Box<[Box<[Reach]>; 256]>,
    /// For each cell, those from which some piece could capture on it.
    zones: Vec<Cells>,
    start: Position,
    king: Option<KindId>,
    safety: Safety,
    /// Only the king's own move can answer a check.
    king_alone_answers: bool,
    /// A move can change more than its two cells, so only playing it shows
    /// whether it leaves the king in check.
    side_effects: bool,
    endings: Endings,
    allies: [Option<u8>; MOST_SEATS],
    /// For each throw, the kinds that each of its dice moves.
    throws: Vec<Vec<Kinds>>,
    rotation: Option<rotation::Rotation>,
    thrones: Option<thrones::Thrones>,
    kings: kings::Kings,
    freezers: Kinds,
    /// What each piece is worth on each cell. Only opponents need it.
    worth: OnceLock<Vec<Vec<i16>>>,
}

impl Battle {
    #[inline]
    fn kind(&self, kind: KindId) -> &Kind {
        &self.kinds[usize::from(kind) - 1]
    }

    #[inline]
    fn reach(&self, piece: Piece, cell: Cell) -> &Reach {
        &self.reach[piece.index()][usize::from(cell)]
    }

    #[inline]
    fn armies(&self) -> std::ops::Range<u8> {
        0..self.components.seats.len() as u8
    }

    fn army_name(&self, army: u8) -> &str {
        &self.components.seats[usize::from(army)]
    }
}

impl Family for Battle {
    type Position = Position;
    type Move = Move;

    fn components(&self) -> &Components {
        &self.components
    }

    fn start(&self, _players: usize) -> Position {
        self.start.clone()
    }

    #[inline]
    fn turn(&self, position: &Position) -> Turn {
        match position.outcome {
            Some(outcome) => Turn::Over(outcome),
            None if position.throw.is_none() && !self.throws.is_empty() => {
                Turn::Throw(position.seat())
            }
            None => Turn::Move(position.seat()),
        }
    }

    fn stuck(&self, position: &Position) -> Outcome {
        self.without_a_move(position)
    }

    #[inline]
    fn throw(&self, position: &mut Position, throw: u8) {
        position.throw = Some(throw);
    }

    fn thrown(&self, position: &Position) -> Option<u8> {
        position.throw
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.list(position, moves);
    }

    fn count_moves(&self, position: &Position, scratch: &mut Vec<Move>) -> usize {
        self.count(position, scratch)
    }

    fn sample(
        &self,
        position: &Position,
        random: &mut Random,
        scratch: &mut Vec<Move>,
    ) -> Option<Move> {
        self.draw(position, random, scratch)
    }

    #[inline]
    fn play(&self, position: &mut Position, play: Move, log: &mut impl Log) -> bool {
        legacy::report(self.make(position, play), &self.listed, log)
    }

    #[inline]
    fn key(&self, position: &Position) -> u64 {
        position.key()
    }

    fn evaluate(&self, position: &Position) -> [Option<i32>; MOST_SEATS] {
        self.weigh(position)
    }

    fn gain(&self, position: &Position, play: Move) -> i32 {
        self.spoils(position, play)
    }

    fn scores(&self, position: &Position) -> Option<[u16; MOST_SEATS]> {
        (self.thrones.is_some() || self.kings.are_scored()).then_some(position.court.scores)
    }
}

impl PartialEq for Battle {
    fn eq(&self, _other: &Battle) -> bool {
        false
    }
}

impl Compile for Battle {
    type Settings = settings::Settings;

    const SETTINGS: &[&[Setting]] = &[];
    const SEATS: &str = "armies";
    const PIECES: &str = "setup";

    fn compile(settings: Self::Settings, faults: &mut Faults) -> Option<Battle> {
        let terms = settings.terms.clone();
        let mut game = Battle::build(settings, faults)?;
        game.listed = legacy::register(game.list_mechanisms(), &mut game.components.events);
        game.components.endings.rename(&terms, faults);
        Some(game)
    }
}
