//! The straight ways out of each place, along which men move and capture.

use serde::Deserialize;

use crate::rules::board::{Board, Cell, Line};
use crate::rules::setting::Word;

pub const ALONG: &[Word] = &[
    Word::new("lines", "a piece does so along the lines of the board"),
    Word::new("orthogonal", "a piece does so along ranks and files"),
    Word::new("diagonal", "a piece does so along diagonals"),
    Word::new("all", "a piece does so along ranks, files and diagonals"),
    Word::new(
        "same-colour",
        "a piece does so along ranks and files, on the squares of its own colour",
    ),
];

pub const ABOUT_ALONG: &str = "The default is `lines` on a board of lines, and `orthogonal` on one of cells. Where a board draws diagonals, only those count.";

pub const HEADING: &[Word] = &[
    Word::new("any", "a piece does so in any direction"),
    Word::new("forward", "a piece does so only forward")
        .mechanism("forward-only", "Men may not move backward"),
    Word::new("not-backward", "a piece does so only forward or sideways")
        .mechanism("forward-only", "Men may not move backward"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Along {
    #[default]
    Lines,
    Orthogonal,
    Diagonal,
    All,
    SameColour,
}

/// Forward is up the board for the first side, and down it for the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Heading {
    #[default]
    Any,
    Forward,
    NotBackward,
}

/// One line of the board, taken in one direction. It is the same in every
/// table of rays for that board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Course(pub u16);

impl Course {
    pub fn reversed(self) -> Course {
        Course(self.0 ^ 1)
    }
}

/// The way from one place along a course, on which there is a further place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    pub next: Cell,
    pub course: Course,
    /// Where the place itself stands among the table's cells.
    index: u32,
    ahead: u16,
    behind: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rays {
    /// The places of each course in order. A closed one goes round three times.
    cells: Vec<Cell>,
    rays: Vec<Ray>,
    /// Where each place's rays begin.
    starts: Vec<u32>,
}

impl Rays {
    /// `side` matters only for a heading.
    pub fn new(board: &Board, along: Along, heading: Heading, side: usize) -> Rays {
        let mut table = Rays::default();
        let mut found: Vec<(Cell, Ray)> = Vec::new();
        let rises = |from: Cell, to: Cell| {
            let rise = (board.xy(to).1 - board.xy(from).1) * if side == 0 { 1.0 } else { -1.0 };
            match heading {
                Heading::Any => true,
                Heading::Forward => rise > LEVEL,
                Heading::NotBackward => rise > -LEVEL,
            }
        };
        for (number, mut line) in lines(board, along) {
            for direction in 0..2 {
                let (count, laps) = (line.places.len(), if line.closed { 3 } else { 1 });
                let first = table.cells.len() + count * (laps / 2);
                table
                    .cells
                    .extend(line.places.iter().cycle().take(count * laps));
                for (nth, (from, next)) in line.links().enumerate() {
                    let (ahead, behind) = if line.closed {
                        (count - 1, count - 1)
                    } else {
                        (count - 1 - nth, nth)
                    };
                    let ray = Ray {
                        next,
                        course: Course((2 * number + direction) as u16),
                        index: (first + nth) as u32,
                        ahead: ahead as u16,
                        behind: behind as u16,
                    };
                    found.extend(rises(from, next).then_some((from, ray)));
                }
                line.places.reverse();
            }
        }
        found.sort_by_key(|&(from, ray)| (from, ray.next));
        let start = |cell| found.partition_point(|&(from, _)| usize::from(from) < cell) as u32;
        table.starts = (0..=board.size()).map(start).collect();
        table.rays = found.into_iter().map(|(_, ray)| ray).collect();
        table
    }

    #[inline]
    pub fn from(&self, cell: Cell) -> &[Ray] {
        let cell = usize::from(cell);
        &self.rays[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// One ray for each line through a place.
    #[inline]
    pub fn axes(&self, cell: Cell) -> impl Iterator<Item = &Ray> {
        (self.from(cell).iter()).filter(|ray| ray.course.0 & 1 == 0 || ray.behind == 0)
    }

    pub fn on(&self, cell: Cell, course: Course) -> Option<&Ray> {
        self.from(cell).iter().find(|ray| ray.course == course)
    }

    /// The places that lie ahead, the nearest first.
    #[inline]
    pub fn ahead(&self, ray: &Ray) -> &[Cell] {
        &self.cells[ray.index as usize + 1..][..ray.ahead.into()]
    }

    /// The places that lie behind, the nearest first.
    #[inline]
    pub fn behind(&self, ray: &Ray) -> impl Iterator<Item = Cell> {
        let index = ray.index as usize;
        self.cells[index - usize::from(ray.behind)..index]
            .iter()
            .rev()
            .copied()
    }

    pub fn only_rise(&self, board: &Board) -> bool {
        let rises = |from: Cell, ray: &Ray| {
            self.ahead(ray)
                .iter()
                .all(|&to| board.xy(to).1 - board.xy(from).1 > LEVEL)
        };
        board
            .all()
            .all(|from| self.from(from).iter().all(|ray| rises(from, ray)))
    }

    pub fn is_empty(&self) -> bool {
        self.rays.is_empty()
    }
}

/// Positions that differ by less than this lie level with each other.
const LEVEL: f64 = 0.01;

/// The lines that `along` means, each with a number of its own.
fn lines(board: &Board, along: Along) -> Vec<(usize, Line)> {
    let slope = |line: &Line| {
        let (a, b) = (board.xy(line.places[0]), board.xy(line.places[1]));
        let is_square = (a.0 - b.0).abs() < LEVEL || (a.1 - b.1).abs() < LEVEL;
        (!line.curved).then_some(if is_square {
            Along::Orthogonal
        } else {
            Along::Diagonal
        })
    };
    let drawn = || board.lines().iter().cloned().enumerate();
    let sloping =
        |along: Along| Vec::from_iter(drawn().filter(|(_, line)| slope(line) == Some(along)));
    match along {
        Along::Lines if board.is_lined() => drawn().collect(),
        Along::Orthogonal if board.is_lined() => sloping(along),
        Along::Lines | Along::Orthogonal => lattice(board, 1, [(1, 0), (0, 1)]),
        Along::Diagonal if board.is_lined() && !sloping(along).is_empty() => sloping(along),
        Along::Diagonal => lattice(board, 2, [(1, 1), (-1, 1)]),
        Along::SameColour => lattice(board, 3, [(2, 0), (0, 2)]),
        Along::All => {
            let mut all = [Along::Orthogonal, Along::Diagonal]
                .map(|along| lines(board, along))
                .concat();
            all.sort_by_key(|&(number, _)| number);
            all
        }
    }
}

/// The lines that are not drawn, but follow from the names of the places.
/// `group` keeps their numbers apart from those of other lines.
fn lattice(board: &Board, group: usize, steps: [(i32, i32); 2]) -> Vec<(usize, Line)> {
    let mut lines = Vec::new();
    for (across, up) in steps.into_iter().filter(|_| board.is_lattice()) {
        let step = |cell: Cell, way: i32| {
            let (file, rank) = board.place(cell);
            board.at(file + way * across, rank + way * up)
        };
        for first in board
            .all()
            .filter(|&cell| step(cell, -1).is_none() && step(cell, 1).is_some())
        {
            let line = Line {
                places: std::iter::successors(Some(first), |&cell| step(cell, 1)).collect(),
                curved: false,
                closed: false,
            };
            lines.push((group << 13 | lines.len(), line));
        }
    }
    lines
}
