//! The race family: men that run along tracks by the throws of dice.
//!
//! A man's place is its step along its own track: 0 while it waits to enter,
//! and one past the track's end when it is home.
//!
//! A throw has a meaning (`throws`): ways to divide it into parts. A part takes
//! a man along one of its `routes`, which are tables, and that is a `hop`. A
//! move is the hops of one throw (`plays`, `search`), and `play` makes it. Each
//! mechanism has a file with its settings, its events and the bars that it lays
//! across routes (`wiring`).

mod advice;
mod again;
mod capture;
mod compile;
mod endings;
mod entry;
mod evaluate;
mod explain;
mod finish;
mod forks;
mod gates;
mod groups;
mod hazard;
mod home;
mod hop;
mod kept;
mod lone;
mod men;
mod moves;
mod notation;
mod opening;
mod plain;
mod play;
mod plays;
mod position;
mod routes;
mod sampler;
mod saving;
mod search;
mod seats;
mod settings;
mod steps;
mod stretch;
mod throw_names;
mod throws;
mod track;
mod view;
mod wake;
mod wiring;
mod worth;

use std::ops::Range;

use super::components::Components;
use super::dice::Dice;
use super::ending::{Ending, Outcome};
use super::events::Log;
use super::family::{Compile, Family, MOST_SEATS, Random, Turn};
use super::faults::Faults;
use super::setting::Setting;
use moves::Move;
use position::{Crowd, Position};
use throws::Meaning;
use track::{Mark, Track};
use wiring::{BarList, Bars};

#[derive(PartialEq)]
pub struct Race {
    components: Components,
    seats: seats::Seats,
    armies: Vec<Army>,
    mark: Option<Mark>,
    /// It has none of the rarer mechanisms, so most moves can go the short way.
    plain: bool,
    /// For each throw.
    meanings: Vec<Meaning>,
    /// The steps that a throw gives on average, and at least 1.
    pace: i32,
    bars: BarList,
    /// The bar before a man that is sent back from step 0.
    at_start: Bars,
    happenings: play::Happenings,
    forks: forks::Forks,
    gates: gates::Gates,
    stretch: Option<stretch::Stretch>,
    exits: stretch::Exits,
    opening: Option<opening::Opening>,
    duty: plays::Duty,
    again: again::Again,
    saving: Option<saving::Saving>,
    entry: entry::Entry,
    wake: Option<wake::Wake>,
    stack: groups::Stack,
    capture: capture::Capture,
    hazard: hazard::Hazard,
    lone: Option<lone::Lone>,
    home: home::Home,
    finish: finish::Finish,
    aim: endings::Aim,
}

#[derive(PartialEq)]
struct Army {
    name: String,
    seat: u8,
    /// The part of a crowd that is neither its seat's nor its partner's.
    foes: Crowd,
    /// The steps of the men that begin on the board.
    start: Vec<u8>,
    track: Track,
    /// By step, how many steps of the shortest way home lie behind a man.
    headway: Vec<i32>,
    routes: routes::RouteCache,
}

impl Race {
    #[inline]
    fn army(&self, army: u8) -> &Army {
        &self.armies[usize::from(army)]
    }

    #[inline]
    fn track(&self, army: u8) -> &Track {
        &self.army(army).track
    }

    #[inline]
    fn meaning(&self, throw: u8) -> &Meaning {
        &self.meanings[usize::from(throw)]
    }

    fn dice(&self) -> &Dice {
        (self.components.dice.as_ref()).expect("a race is compiled with dice")
    }

    #[inline]
    fn colours_of(&self, seat: u8) -> Range<u8> {
        self.seats.colours[usize::from(seat & 3)].clone()
    }

    fn seats_in_play(&self, position: &Position) -> impl Iterator<Item = u8> + use<> {
        let playing = position.state.playing;
        (0..MOST_SEATS as u8).filter(move |seat| playing >> seat & 1 != 0)
    }

    fn armies_in_play(&self, position: &Position) -> impl Iterator<Item = u8> + use<'_> {
        (self.seats_in_play(position)).flat_map(|seat| self.colours_of(seat))
    }
}

impl Family for Race {
    type Position = Position;
    type Move = Move;

    fn components(&self) -> &Components {
        &self.components
    }

    fn start(&self, players: usize) -> Position {
        let seatings = &self.seats.seatings;
        let seating = seatings
            .iter()
            .find(|seats| seats.count_ones() as usize == players);
        let mut position = self.seated(*seating.unwrap_or(&seatings[0]));
        position.state.opening = self.opening.is_some();
        position
    }

    #[inline]
    fn turn(&self, position: &Position) -> Turn {
        let state = &position.state;
        match position.outcome {
            Some(outcome) => Turn::Over(outcome),
            None if state.throw.is_some() || state.saved.spending => Turn::Move(state.turn),
            None => Turn::Throw(state.turn),
        }
    }

    /// A seat can always pass, so this is never reached in play.
    fn stuck(&self, _position: &Position) -> Outcome {
        Outcome::drawn(Ending::LIMIT)
    }

    #[inline]
    fn throw(&self, position: &mut Position, throw: u8) {
        position.state.throw = Some(throw);
        if position.state.opening {
            position.state.turn = self.opener(position).unwrap_or(0);
        }
    }

    fn thrown(&self, position: &Position) -> Option<u8> {
        position.state.throw
    }

    #[inline]
    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.list(position, plays::Orders::One, moves);
    }

    #[inline(always)]
    fn sample(
        &self,
        position: &Position,
        random: &mut Random,
        scratch: &mut Vec<Move>,
    ) -> Option<Move> {
        Some(self.draw(position, random, scratch))
    }

    #[inline(always)]
    fn play(&self, position: &mut Position, play: Move, log: &mut impl Log) -> bool {
        self.make(position, play, log)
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

    fn scores(&self, position: &Position) -> Option<[u16; MOST_SEATS]> {
        self.points(position)
    }
}

impl Compile for Race {
    type Settings = settings::Settings;

    const SETTINGS: &[&[Setting]] = settings::ALL;
    const SEATS: &str = "seats";
    const PIECES: &str = "men";

    fn compile(settings: Self::Settings, faults: &mut Faults) -> Option<Race> {
        compile::compile(&settings, faults)
    }
}
