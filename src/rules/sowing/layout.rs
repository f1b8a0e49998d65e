//! The shape of play: the track that seeds follow, each player's side, and
//! which holes face which.

use serde::Deserialize;

use super::circuit::Circuit;
use super::holes::{Hole, Holes, MOST_HOLES, NOWHERE, PLACES, store};
use super::track::Settings;
use crate::rules::board::{Board, Cell};
use crate::rules::family::MOST_SEATS;
use crate::rules::faults::Faults;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stores {
    pub count: u8,
    pub sown: Option<Sown>,
    pub end: StoreEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sown {
    Own,
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoreEnd {
    #[default]
    Right,
    Left,
}

#[derive(Debug, PartialEq)]
pub struct Layout {
    pub holes: u8,
    pub seats: u8,
    pub ranks: u8,
    pub all: Holes,
    pub inner: Holes,
    /// Each seat's side in the first round.
    pub homes: [Holes; MOST_SEATS],
    pub stores: Stores,
    pub facing: Vec<Facing>,
    views: Vec<View>,
}

/// What lies across the board from one hole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facing {
    /// On four rows, the other player's inner hole.
    pub opposite: Hole,
    /// On four rows, his outer hole.
    pub behind: Hole,
    pub file: Holes,
}

/// The board as one seat has it.
#[derive(Debug, PartialEq)]
struct View {
    /// For each hole as the first seat would name it, the one that this seat means.
    turned: Vec<Hole>,
    /// Anticlockwise, from the first hole of its own side.
    track: Vec<Hole>,
    /// Anticlockwise and clockwise, with the stores that it sows.
    circuits: [Circuit; 2],
    /// The left and right halves, without a middle file.
    halves: [Holes; 2],
}

/// The holes of a list such as `a1-z1 y2`. The last letters of the alphabet
/// count files from the right, so that one rule suits boards of any length.
pub fn cells(board: &Board, list: &str) -> Result<Vec<Hole>, String> {
    let spare = 26_u8.saturating_sub(board.files);
    let own = |letter: char| match letter {
        'u'..='z' if letter as u8 - b'a' >= board.files.max(spare) => {
            char::from(letter as u8 - spare)
        }
        _ => letter,
    };
    let is_names = |word: &&str| word.split('-').all(|name| name.len() <= 3);
    let words = list.split_whitespace().map(|word| match is_names(&word) {
        true => word.chars().map(own).collect(),
        false => word.to_owned(),
    });
    let cells = board.cells(&words.collect::<Vec<String>>().join(" "))?;
    Ok(cells.into_iter().map(|cell| cell as Hole).collect())
}

impl Layout {
    pub fn compile(
        settings: &Settings,
        stores: Stores,
        board: &Board,
        faults: &mut Faults,
    ) -> Option<Layout> {
        let size = board.size();
        if size > MOST_HOLES {
            let most = format!("this board has {size} holes, and may have at most {MOST_HOLES}");
            faults.add("board.files", most);
            return None;
        }
        let seats = settings.players.unwrap_or(2);
        let can_play = (2..=MOST_SEATS).contains(&seats.into());
        faults.require(
            can_play,
            "holes.players",
            format!("must be from 2 to {MOST_SEATS}"),
        );
        can_play.then_some(())?;

        let track = faults.take("holes.track", settings.track(board))?;
        let turned = (0..seats).map(|seat| turning(board, seat, seats));
        let turned = faults.take("board", turned.collect::<Result<Vec<_>, _>>())?;
        let homes = faults.take("holes.sides", settings.homes(board, &track, &turned))?;
        let mut views = Vec::new();
        for (seat, turned) in (0..).zip(turned) {
            let view = View::new(board, seat, turned, &track, &homes, stores);
            views.push(faults.take("holes.track", view)?);
        }
        let all: Holes = (0..size as Hole).collect();
        let rank = |hole: Hole| board.place(hole.into()).1;
        Some(Layout {
            holes: size as u8,
            seats,
            ranks: board.ranks,
            all,
            inner: all.filter(|hole| (1..i32::from(board.ranks) - 1).contains(&rank(hole))),
            homes,
            stores,
            facing: all.iter().map(|hole| Facing::new(board, hole)).collect(),
            views,
        })
    }

    fn view(&self, seat: u8) -> &View {
        &self.views[usize::from(seat)]
    }

    #[inline]
    pub fn steps(&self, seat: u8, clockwise: bool) -> &[Hole; PLACES] {
        &self.circuit(seat, clockwise).next
    }

    #[inline]
    pub fn circuit(&self, seat: u8, clockwise: bool) -> &Circuit {
        &self.view(seat).circuits[usize::from(clockwise)]
    }

    /// The hole that `seat` means by a name that is written for the first seat.
    pub fn turned(&self, seat: u8, hole: Hole) -> Hole {
        self.view(seat).turned[usize::from(hole)]
    }

    pub fn track(&self, seat: u8) -> &[Hole] {
        &self.view(seat).track
    }

    /// Those of `holes` that are on a seat's track, anticlockwise from its left.
    pub fn along(&self, seat: u8, holes: Holes) -> impl DoubleEndedIterator<Item = Hole> {
        let track = self.track(seat).iter().copied();
        track.filter(move |&hole| holes.has(hole))
    }

    pub fn half(&self, seat: u8, right: bool) -> Holes {
        self.view(seat).halves[usize::from(right)]
    }

    #[inline]
    pub fn facing(&self, hole: Hole) -> Facing {
        let none = Facing {
            opposite: NOWHERE,
            behind: NOWHERE,
            file: Holes::NONE,
        };
        self.facing.get(usize::from(hole)).copied().unwrap_or(none)
    }

    /// The seat that plays after this one.
    #[inline]
    pub fn after(&self, seat: u8) -> u8 {
        if seat + 1 < self.seats { seat + 1 } else { 0 }
    }

    pub fn before(&self, seat: u8) -> u8 {
        (seat + self.seats - 1) % self.seats
    }

    /// Whether each player sows only his own holes.
    pub fn is_divided(&self) -> bool {
        self.track(0).iter().all(|&hole| !self.homes[1].has(hole))
    }
}

/// Where each of the first seat's holes lies for another seat.
fn turning(board: &Board, seat: u8, seats: u8) -> Result<Vec<Hole>, String> {
    let turn = |cell: Cell| match (board.ranks, seats) {
        (1, _) => {
            let shift = usize::from(seat) * board.size() / usize::from(seats);
            Some((cell + shift as Cell) % board.size() as Cell)
        }
        (_, 2) => board.turned(cell, 2 * seat),
        _ => Some(cell),
    };
    let turned = board.all().map(|cell| turn(cell).map(|cell| cell as Hole));
    let turned: Option<Vec<Hole>> = turned.collect();
    turned.ok_or("the board must look the same from both sides".to_owned())
}

impl View {
    fn new(
        board: &Board,
        seat: u8,
        turned: Vec<Hole>,
        track: &[Hole],
        homes: &[Holes; MOST_SEATS],
        stores: Stores,
    ) -> Result<View, String> {
        let mut track: Vec<Hole> = track
            .iter()
            .map(|&hole| turned[usize::from(hole)])
            .collect();
        let home = homes[usize::from(seat)];
        if !(home - track.iter().copied().collect()).is_empty() {
            return Err("the track must pass through every hole of a player's side".to_owned());
        }
        let length = track.len();
        let begins = |&index: &usize| {
            home.has(track[index]) && !home.has(track[(index + length - 1) % length])
        };
        let first = (0..length).find(begins).unwrap_or(0);
        track.rotate_left(first);

        let mut places = track.clone();
        for (owner, home) in (0..).zip(homes) {
            let is_sown = stores
                .sown
                .is_some_and(|sown| sown == Sown::All || owner == seat);
            let at = match stores.end {
                StoreEnd::Left => places.iter().position(|&hole| home.has(hole)),
                StoreEnd::Right => places
                    .iter()
                    .rposition(|&hole| home.has(hole))
                    .map(|at| at + 1),
            };
            if let Some(at) = at.filter(|_| is_sown) {
                places.insert(at, store(owner));
            }
        }
        // From a place that is off the track, sowing joins it at an end.
        let anticlockwise = Circuit::new(&places, track[0]);
        places.reverse();
        let circuits = [anticlockwise, Circuit::new(&places, track[length - 1])];
        let twice_middle = i32::from(board.files) - 1;
        let half = |sign: i32| {
            let is_in = |cell: &Cell| (2 * board.place(*cell).0 - twice_middle).signum() == sign;
            board
                .all()
                .filter(is_in)
                .map(|cell| turned[usize::from(cell)])
                .collect()
        };
        Ok(View {
            halves: [half(-1), half(1)],
            turned,
            track,
            circuits,
        })
    }
}

impl Facing {
    fn new(board: &Board, hole: Hole) -> Facing {
        let (file, rank) = board.place(hole.into());
        let (files, ranks) = (i32::from(board.files), i32::from(board.ranks));
        let at = |rank| board.at(file, rank);
        let (opposite, behind) = match (ranks, rank) {
            (1, _) => (board.at((file + files / 2) % files, 0), None),
            (4, 0 | 1) => (at(2), at(3)),
            (4, _) => (at(1), at(0)),
            _ => (at(ranks - 1 - rank), None),
        };
        let other =
            |cell: Option<Cell>| cell.map(|cell| cell as Hole).filter(|&other| other != hole);
        Facing {
            opposite: other(opposite).unwrap_or(NOWHERE),
            behind: other(behind).unwrap_or(NOWHERE),
            file: (0..ranks).filter_map(|rank| other(at(rank))).collect(),
        }
    }
}
