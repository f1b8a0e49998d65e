//! The race family: men that run along tracks by the throws of dice.
//!
//! A man's place is its step along its own track: 0 while it waits to enter,
//! and one past the track's end when it is home.

mod compile;
mod endings;
mod evaluate;
mod events;
mod explain;
mod home;
mod hop;
mod notation;
mod play;
mod plays;
mod position;
mod settings;
mod throws;
mod track;
mod view;

use std::ops::Range;

use super::board::Cell;
use super::components::Components;
use super::ending::{Ending, Outcome};
use super::events::{Event, Log};
use super::family::Compile;
use super::family::{Family, MOST_SEATS, Turn};
use super::faults::Faults;
use super::legacy::{self, Events};
use super::setting::Setting;
use hop::Move;
use position::Position;
use settings::Settings;
use throws::Meaning;
use track::Track;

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

pub struct Race {
    listed: Vec<(Events, Event)>,
    components: Components,
    /// The settings that need no compiling are obeyed as they were written.
    rules: Settings,
    armies: Vec<Army>,
    /// For each seat, its armies, in the order in which they must finish.
    colours: Vec<Range<u8>>,
    /// For each number of players, a bit for each seat that is taken.
    seatings: Vec<u8>,
    partners: [Option<u8>; MOST_SEATS],
    /// For each throw.
    meanings: Vec<Meaning>,
    /// In each army.
    men: usize,
    /// The step at which a man is home.
    goal: u8,
    goal_cell: Option<Cell>,
    /// The steps that a throw gives on average, and at least 1.
    pace: i32,
    start: Position,
}

struct Army {
    name: String,
    seat: u8,
    track: Track,
}

impl Race {
    #[inline]
    fn army(&self, army: u8) -> &Army {
        &self.armies[usize::from(army)]
    }

    #[inline]
    fn colours_of(&self, seat: u8) -> Range<u8> {
        self.colours[usize::from(seat)].clone()
    }

    fn seats(&self, position: &Position) -> impl Iterator<Item = u8> + use<> {
        let playing = position.playing;
        (0..self.components.seats.len() as u8).filter(move |seat| playing >> seat & 1 != 0)
    }

    fn armies_in_play(&self, position: &Position) -> impl Iterator<Item = u8> {
        self.seats(position).flat_map(|seat| self.colours_of(seat))
    }
}

impl Family for Race {
    type Position = Position;
    type Move = Move;

    fn components(&self) -> &Components {
        &self.components
    }

    fn start(&self, players: usize) -> Position {
        let seating = self
            .seatings
            .iter()
            .find(|seats| seats.count_ones() as usize == players);
        self.seated(*seating.unwrap_or(&self.seatings[0]))
    }

    #[inline]
    fn turn(&self, position: &Position) -> Turn {
        match (position.outcome, position.throw) {
            (Some(outcome), _) => Turn::Over(outcome),
            (None, None) => Turn::Throw(position.turn),
            (None, Some(_)) => Turn::Move(position.turn),
        }
    }

    /// A seat can always pass, so this is never reached in play.
    fn stuck(&self, _position: &Position) -> Outcome {
        Outcome::drawn(Ending::LIMIT)
    }

    #[inline]
    fn throw(&self, position: &mut Position, throw: u8) {
        position.throw = Some(throw);
    }

    fn thrown(&self, position: &Position) -> Option<u8> {
        position.throw
    }

    #[inline]
    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.list(position, plays::Orders::One, moves);
    }

    #[inline]
    fn play(&self, position: &mut Position, play: Move, log: &mut impl Log) -> bool {
        legacy::report(self.make(position, play), &self.listed, log)
    }

    fn can_move(&self, _position: &Position) -> bool {
        true
    }

    fn key(&self, position: &Position) -> u64 {
        position.key()
    }

    fn evaluate(&self, position: &Position) -> [Option<i32>; MOST_SEATS] {
        self.weigh(position)
    }
}

impl PartialEq for Race {
    fn eq(&self, _other: &Race) -> bool {
        false
    }
}

impl Compile for Race {
    type Settings = settings::Settings;

    const SETTINGS: &[&[Setting]] = &[crate::rules::dice::SETTINGS];
    const SEATS: &str = "seats";
    const PIECES: &str = "men";

    fn compile(settings: Self::Settings, faults: &mut Faults) -> Option<Race> {
        let terms = settings.terms.clone();
        let mut game = Race::build(settings, faults)?;
        game.listed = legacy::register(game.list_mechanisms(), &mut game.components.events);
        game.components.endings.rename(&terms, faults);
        Some(game)
    }
}
