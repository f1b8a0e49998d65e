//! An army's track: the cell of each step, and what a man finds there.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::forks::Forks;
use super::position::{Crowd, Man, crowd_of, term};
use crate::rules::board::{Board, Cell};
use crate::rules::components::Components;
use crate::rules::faults::{Faults, index_of};
use crate::rules::setting::{Given, Neighbour, Setting};

pub const SETTINGS: &[Setting] = &[
    Setting::other("track.cells", "the track runs through {value}", other_ways)
        .about("Its cells are steps 1, 2 and so on. A man waits at step 0, and is home one step past the last."),
    Setting::number("track.turns.*", "the track of {1} is the same, turned anticlockwise by {value} quarter turns")
        .worded(|given| match given.value.as_integer().map(|turns| turns % 4) {
            Some(0) => "{1} has that same track",
            Some(1) => "{1} has that track turned a quarter anticlockwise",
            Some(2) => "{1} has that track turned half round",
            _ => "{1} has that track turned a quarter clockwise",
        }.to_owned()),
    Setting::other("track.own.*", "the track of {1} runs through {value}", other_ways),
    Setting::number("track.steps_per_cell", "each cell of the track stands for {value} steps")
        .mechanism("scoring-board", "The board only keeps the score")
        .about("A man is drawn in the last cell that it has earned in full, and home is one cell past the last."),
];

/// Steps and marks share the numbers below those of [`Man::HOME`].
const LONGEST_TRACK: usize = 250;

/// The spot of men that are off the board, where none meets another.
const NOWHERE: u8 = 0;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The way of every seat that has none of its own.
    pub cells: String,
    turns: BTreeMap<String, u8>,
    own: BTreeMap<String, String>,
    steps_per_cell: Option<u8>,
}

/// What sets a man apart from others on its step. A game has one kind at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It has itself captured.
    Captor,
    /// It has yet to move.
    Asleep,
    /// It is the last of its army.
    Lone,
}

/// The cell of each step from 1, where a man on it is drawn.
pub type Way = Vec<Option<Cell>>;

#[derive(Clone, PartialEq)]
pub struct Track {
    way: Way,
    /// The step at which a man is home.
    pub goal: u8,
    /// Men can bear the mark on the steps up to this one.
    marked_to: u8,
    /// By man.
    stops: [Stop; 256],
    /// By step, the unmarked man that landing there makes, after any link.
    arrivals: [Man; 256],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stop {
    pub step: u8,
    pub marked: bool,
    /// Men meet only where this is the same. The home lane is a place apart
    /// from the way out, even where both run over the same cells.
    pub spot: u8,
    pub safe: bool,
    pub again: bool,
    pub hazard: bool,
    /// The part of a crowd that a man captures by landing here.
    pub prey: Crowd,
    /// What the man adds to the crowd, and to the hash of a position.
    pub crowd: Crowd,
    pub hash: u64,
}

/// Numbers the places at which men can meet, over all tracks.
pub struct Spots {
    known: FxHashMap<(Cell, bool, u8), usize>,
    lane: Option<u8>,
    steps_per_cell: u8,
}

impl Spots {
    pub fn new(settings: &Settings, lane: Option<u8>) -> Spots {
        let steps_per_cell = settings.steps_per_cell.unwrap_or(1);
        Spots {
            known: FxHashMap::default(),
            lane,
            steps_per_cell,
        }
    }

    fn of(&mut self, cell: Cell, step: u8) -> u8 {
        let homeward = self.lane.is_some_and(|lane| step >= lane);
        let next = self.known.len() + 1;
        *(self
            .known
            .entry((cell, homeward, step % self.steps_per_cell)))
        .or_insert(next) as u8
    }

    pub fn are_too_many(&self) -> bool {
        self.known.len() > u8::MAX.into()
    }
}

impl Track {
    /// `furnish` says what a cell does to a man that lands on it.
    pub fn new(
        army: u8,
        way: Way,
        forks: &Forks,
        marked_to: u8,
        spots: &mut Spots,
        furnish: impl Fn(Cell) -> Stop,
    ) -> Result<Track, String> {
        let length = way.len() as u8;
        let marked_to = marked_to.min(length);
        if way.len() + usize::from(marked_to) >= Man::HOME.index() {
            return Err(
                "this track is too long for a game that tells apart the men on one step".to_owned(),
            );
        }
        let mut track = Track {
            way,
            goal: length + 1,
            marked_to,
            stops: [Stop::default(); 256],
            arrivals: [Man::HOME; 256],
        };
        for step in 0..=track.goal {
            track.arrivals[usize::from(step)] = track.man(forks.leads_to(step), false);
            let stop = track.cell(step).map_or(
                Stop {
                    spot: NOWHERE,
                    ..Stop::default()
                },
                |cell| Stop {
                    spot: spots.of(cell, step),
                    ..furnish(cell)
                },
            );
            for marked in [true, false] {
                let man = track.man(step, marked);
                let (crowd, hash) = (
                    crowd_of(army, 1),
                    term(u64::from(army) << 8 | u64::from(man.0)),
                );
                track.stops[man.index()] = Stop {
                    step,
                    marked,
                    crowd,
                    hash,
                    ..stop
                };
            }
        }
        track.stops[Man::LOST.index()].step = u8::MAX;
        Ok(track)
    }

    #[inline]
    pub fn stop(&self, man: Man) -> &Stop {
        &self.stops[man.index()]
    }

    #[inline]
    pub fn step(&self, man: Man) -> u8 {
        self.stop(man).step
    }

    #[inline]
    pub fn arrival(&self, step: u8) -> Man {
        self.arrivals[usize::from(step)]
    }

    /// The man on a step, with the mark if it is wanted and can be borne there.
    #[inline]
    pub fn man(&self, step: u8, marked: bool) -> Man {
        let marked = marked && (1..=self.marked_to).contains(&step);
        let number = step
            .wrapping_add(step.saturating_sub(1).min(self.marked_to))
            .wrapping_add(marked.into());
        if step < self.goal {
            Man(number)
        } else {
            Man::HOME
        }
    }

    pub fn cell(&self, step: u8) -> Option<Cell> {
        *self.way.get(usize::from(step).checked_sub(1)?)?
    }

    /// Whether a cell stands for several steps, so that a drawing cannot show all.
    pub fn keeps_score(&self) -> bool {
        self.cell(1).is_none()
    }

    /// Each step that has a cell.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (Cell, u8)> + use<'_> {
        (1..self.goal).filter_map(|step| Some((self.cell(step)?, step)))
    }
}

impl Settings {
    /// The way of each seat.
    pub fn ways(&self, seats: &[String], board: &Board, faults: &mut Faults) -> Option<Vec<Way>> {
        let turned = self.turns.keys().map(|seat| ("turns", seat));
        for (key, seat) in turned.chain(self.own.keys().map(|seat| ("own", seat))) {
            faults.take(
                &format!("track.{key}.{seat}"),
                index_of("seat", seat, seats),
            );
        }
        let each = usize::from(self.steps_per_cell.unwrap_or(1));
        faults.require(each > 0, "track.steps_per_cell", "must be 1 or more");
        let mut way = |seat: &String| {
            let cells = self.cells_of(seat, board, faults)?;
            let steps = 1..(cells.len() + 1) * each;
            if cells.is_empty() || !(1..=LONGEST_TRACK).contains(&steps.len()) {
                let why = format!(
                    "a track has from 1 to {LONGEST_TRACK} steps, and that of {seat} has {}",
                    steps.len()
                );
                faults.add("track", why);
                return None;
            }
            Some(
                steps
                    .map(|step| Some(cells[(step / each).checked_sub(1)?]))
                    .collect(),
            )
        };
        seats.iter().map(&mut way).collect()
    }

    fn cells_of(&self, seat: &str, board: &Board, faults: &mut Faults) -> Option<Vec<Cell>> {
        if let Some(own) = self.own.get(seat) {
            return faults.take(&format!("track.own.{seat}"), board.cells(own));
        }
        let cells = faults.take("track.cells", board.cells(&self.cells))?;
        let turns = self.turns.get(seat).copied().unwrap_or(0);
        let turned: Option<Vec<Cell>> = (cells.into_iter())
            .map(|cell| board.turned(cell, turns))
            .collect();
        faults.take(
            &format!("track.turns.{seat}"),
            turned.ok_or("turned so, the track leaves the board".to_owned()),
        )
    }
}

/// The track run backward, a cell short at either end, and with each of its
/// runs turned about.
fn other_ways(given: &Given, components: &Components) -> Vec<Neighbour> {
    let board = &components.board;
    let read = |run| board.cells(run).unwrap_or_default();
    let runs: Vec<Vec<Cell>> = given.text().split_whitespace().map(read).collect();
    let cells = runs.concat();
    let Some((&first, &last)) = cells.first().zip(cells.last()) else {
        return Vec::new();
    };
    let way =
        |cells: Vec<Cell>, open: String| Neighbour::new(board.names(cells)).leaving_open(open);
    let mut all = vec![
        way(
            cells.iter().rev().copied().collect(),
            "nothing shows which way the track is run".to_owned(),
        ),
        way(
            cells[1..].to_vec(),
            format!(
                "nothing shows that the track begins at {}",
                board.name(first)
            ),
        ),
        way(
            cells[..cells.len() - 1].to_vec(),
            format!("nothing shows that the track ends at {}", board.name(last)),
        ),
    ];
    for (index, run) in runs.iter().enumerate().filter(|(_, run)| run.len() > 1) {
        let mut runs = runs.clone();
        runs[index].reverse();
        let [from, to] = [run[0], run[run.len() - 1]].map(|cell| board.name(cell));
        all.push(way(
            runs.concat(),
            format!("nothing shows that the track runs from {from} to {to}"),
        ));
    }
    all
}
