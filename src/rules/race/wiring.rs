//! What a mechanism joins as it is compiled: the game's events, and the bars
//! that it puts in a man's way.

use super::steps::Steps;
use super::track::Way;
use crate::rules::board::{Board, Cell};
use crate::rules::dice::Dice;
use crate::rules::events::{Event, EventList};
use crate::rules::family::Refusal;
use crate::rules::faults::Faults;

/// A set of reasons why a hop cannot be made, a bit each. A route has the bars
/// that lie across it, and a position has those that are closed.
pub type Bars = u64;

/// No mechanism may have more named parts than this, so that bars fit their set.
pub const MOST_NAMED: usize = 8;

/// Every bar of one game, the one to be named first first.
#[derive(Default, PartialEq)]
pub struct BarList {
    refusals: Vec<Refusal>,
    /// Those that no position opens.
    pub fixed: Bars,
    /// Whether there are others.
    pub vary: bool,
}

impl BarList {
    /// A bar that is closed in some positions.
    pub fn add(&mut self, setting: impl Into<String>, why: impl Into<String>) -> Bars {
        self.vary = true;
        self.push(Refusal::by(setting, why))
    }

    /// The same, in a game that has use for it.
    pub fn add_if(&mut self, used: bool, setting: &str, why: &str) -> Bars {
        if used { self.add(setting, why) } else { 0 }
    }

    /// A bar that is always closed.
    pub fn add_fixed(&mut self, setting: impl Into<String>, why: impl Into<String>) -> Bars {
        let bar = self.push(Refusal::by(setting, why));
        self.fixed |= bar;
        bar
    }

    pub fn add_fixed_if(&mut self, used: bool, setting: &str, why: &str) -> Bars {
        if used {
            self.add_fixed(setting, why)
        } else {
            0
        }
    }

    fn push(&mut self, refusal: Refusal) -> Bars {
        self.refusals.push(refusal);
        1 << (self.refusals.len() - 1)
    }

    pub fn refusal(&self, closed: Bars) -> Option<Refusal> {
        self.refusals.get(closed.trailing_zeros() as usize).cloned()
    }
}

pub struct Wiring<'w> {
    pub board: &'w Board,
    pub dice: &'w Dice,
    /// For each seat.
    pub ways: &'w [Way],
    /// The number of steps on the shortest track.
    pub length: u8,
    pub events: EventList,
    pub bars: BarList,
    pub faults: &'w mut Faults,
}

impl Wiring<'_> {
    /// An event, in a game where it can happen.
    pub fn event_if(&mut self, can_happen: bool, setting: &str, what: &str) -> Event {
        if can_happen {
            self.events.add(setting, what)
        } else {
            Event::default()
        }
    }

    /// Requires a step to be on the track.
    pub fn step(&mut self, setting: &str, step: u8) {
        let length = self.length;
        if !(1..=length).contains(&step) {
            (self.faults).add(setting, format!("the track has steps 1 to {length}"));
        }
    }

    /// A list of steps, of which 0 is where men wait.
    pub fn steps(&mut self, setting: &str, list: &str) -> Steps {
        let steps = Steps::read(list, self.length);
        self.faults.take(setting, steps).unwrap_or_default()
    }

    pub fn tracks_through(&self, cell: Cell) -> usize {
        self.ways
            .iter()
            .filter(|way| way.contains(&Some(cell)))
            .count()
    }

    /// A set of cells, in the board's order, without those that no man comes to.
    pub fn cells(&mut self, setting: &str, list: &str) -> Vec<Cell> {
        let cells = self.faults.take(setting, self.board.cells(list));
        let mut cells = cells.unwrap_or_default();
        cells.sort_unstable();
        cells.dedup();
        cells.retain(|&cell| self.tracks_through(cell) > 0);
        cells
    }

    /// The parts of a mechanism, of which too many are a fault.
    pub fn named<I: ExactSizeIterator>(&mut self, setting: &str, parts: I) -> std::iter::Take<I> {
        let message = format!("there may be {MOST_NAMED} at most");
        (self.faults).require(parts.len() <= MOST_NAMED, setting, message);
        parts.take(MOST_NAMED)
    }
}
