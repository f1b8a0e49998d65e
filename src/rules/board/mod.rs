//! A board is a graph: named places with positions, lines through them, and
//! named regions. Each shape is a generator of one, and any other can be listed.
//!
//! A name is a letter and a number, which on a grid are a file and a rank. A
//! place's position in the drawing is apart from its name.

mod compile;
mod line;
mod pattern;
mod places;
mod region;
mod settings;
mod shape;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use line::{Line, distance};
pub use places::Places;
pub use region::region_neighbours;
pub use settings::{Crossing, SETTINGS, Settings};

use super::faults::Faults;
use crate::evidence::text::quoted;

pub const MOST_PLACES: usize = 400;
/// The name of the hub of a wheel, which lies on no one spoke.
const CENTRE: &str = "o";

/// An index into a board's places.
pub type Cell = u16;

/// Across and up, where neighbouring places are about 1 apart.
pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    #[default]
    Grid,
    /// Files are sectors, running anticlockwise; ranks are rings, from the rim.
    Rings,
    /// Four arms about one large cell, named as on the grid that encloses them.
    Cross,
    /// Files and ranks are lines, and the places are where they cross.
    Points,
    /// Squares one within another, named as on the grid that encloses them.
    Squares,
    /// Files are spokes, running anticlockwise; ranks are circles, from the rim.
    Wheel,
    /// The tips are rank 1, and the crossings between them rank 2.
    Star,
    Listed,
}

/// How the cells are drawn. It does not affect play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    #[default]
    Plain,
    Chequered,
    Holes,
    /// Each file is a line, on which the men stand.
    Lines,
    /// The board's lines are drawn, and the men stand where they meet.
    Points,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Cross,
    Rosette,
    Dot,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub shape: Shape,
    pub style: Style,
    /// Those that the names run over.
    pub files: u8,
    pub ranks: u8,
    /// The files and ranks that the ruleset gave to the shape's generator.
    pub stated: (u8, u8),
    pub crossing: Crossing,
    pub marks: Vec<(Cell, Mark)>,
    /// The middle of a cross, and how many cells wide it is.
    pub hub: Option<(Cell, u8)>,
    /// The hub of a wheel.
    centre: Option<Cell>,
    /// Each cell's file and rank, from 0.
    places: Vec<(u8, u8)>,
    points: Vec<Point>,
    /// The cell at each file and rank, rank by rank.
    grid: Vec<Option<Cell>>,
    lines: Vec<Line>,
    regions: Vec<(String, Places)>,
}

impl Board {
    pub fn size(&self) -> usize {
        self.places.len()
    }

    pub fn all(&self) -> impl Iterator<Item = Cell> + use<> {
        0..self.size() as Cell
    }

    pub fn place(&self, cell: Cell) -> (i32, i32) {
        let (file, rank) = self.places[usize::from(cell)];
        (file.into(), rank.into())
    }

    pub fn at(&self, file: i32, rank: i32) -> Option<Cell> {
        let (files, ranks) = (i32::from(self.files), i32::from(self.ranks));
        let inside = (0..files).contains(&file) && (0..ranks).contains(&rank);
        inside.then(|| self.grid[(rank * files + file) as usize])?
    }

    /// For a family that plays on smaller boards than [`MOST_PLACES`] only.
    pub fn at_most(self, most: usize, faults: &mut Faults) -> Option<Board> {
        let size = self.size();
        let why =
            format!("this board has {size} cells, and in this family may have from 2 to {most}");
        faults.require(size <= most, "board.files", why);
        (size <= most).then_some(self)
    }

    /// A place's position. Rings are given unrolled, as a grid.
    pub fn xy(&self, cell: Cell) -> Point {
        self.points[usize::from(cell)]
    }

    /// The lowest and the highest position, each way.
    pub fn extent(&self) -> [Point; 2] {
        let widen = |[low, high]: [Point; 2], &(x, y): &Point| {
            [(low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))]
        };
        self.points.iter().fold([self.points[0]; 2], widen)
    }

    /// Whether every place lies at the file and rank of its name.
    pub fn is_lattice(&self) -> bool {
        (self.all()).all(|cell| self.xy(cell) == pattern::on_lattice(self.place(cell)))
    }

    /// Whether the men stand where lines meet, and not in cells.
    pub fn is_lined(&self) -> bool {
        self.style == Style::Points
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The pairs of places that are next to each other on a line, each once.
    pub fn links(&self) -> Vec<(Cell, Cell)> {
        let links = self.lines.iter().flat_map(Line::links);
        let mut links = Vec::from_iter(links.map(|(a, b)| (a.min(b), a.max(b))));
        links.sort_unstable();
        links.dedup();
        links
    }

    pub fn name(&self, cell: Cell) -> String {
        if self.centre == Some(cell) {
            return CENTRE.to_owned();
        }
        let (file, rank) = self.places[usize::from(cell)];
        format!("{}{}", char::from(b'a' + file), rank + 1)
    }

    pub fn names(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        let names: Vec<String> = cells.into_iter().map(|cell| self.name(cell)).collect();
        names.join(" ")
    }

    pub fn mark(&self, cell: Cell) -> Option<Mark> {
        let marked = self.marks.iter().find(|&&(marked, _)| marked == cell);
        marked.map(|&(_, mark)| mark)
    }

    pub fn cell(&self, name: &str) -> Result<Cell, String> {
        let cell = coordinates(name).and_then(|(file, rank)| self.at(file, rank));
        let cell = cell.filter(|&cell| Some(cell) != self.centre);
        cell.or(self.centre.filter(|_| name == CENTRE))
            .ok_or_else(|| {
                if !matches!(self.shape, Shape::Grid | Shape::Rings | Shape::Cross)
                    && self.size() < self.grid.len()
                {
                    let places = self.names(self.all());
                    return format!(
                        "{} is no place of this board, which has {places}",
                        quoted(name)
                    );
                }
                let last = char::from(b'a' + self.files - 1);
                let extent = format!("files a to {last} and ranks 1 to {}", self.ranks);
                format!(
                    "{} is no cell of this board, which has {extent}",
                    quoted(name)
                )
            })
    }

    /// The cells of a list such as `a1 c1-c4-f4`, in order. A hyphen runs along
    /// a file, rank or diagonal.
    pub fn cells(&self, list: &str) -> Result<Vec<Cell>, String> {
        let mut cells = Vec::new();
        for run in list.split_whitespace() {
            let corners: Result<Vec<Cell>, String> =
                run.split('-').map(|name| self.cell(name)).collect();
            let corners = corners?;
            cells.push(corners[0]);
            for pair in corners.windows(2) {
                cells.extend(self.line(pair[0], pair[1])?);
            }
        }
        Ok(cells)
    }

    /// The cells after `from`, as far as `to`.
    fn line(&self, from: Cell, to: Cell) -> Result<Vec<Cell>, String> {
        let ((file, rank), end) = (self.place(from), self.place(to));
        let (across, up) = (end.0 - file, end.1 - rank);
        let straight = across == 0 || up == 0 || across.abs() == up.abs();
        let steps = 1..=across.abs().max(up.abs());
        let cells: Option<Vec<Cell>> = steps
            .map(|n| self.at(file + n * across.signum(), rank + n * up.signum()))
            .collect();
        cells.filter(|_| straight).ok_or_else(|| {
            format!(
                "no unbroken file, rank or diagonal joins {} to {}",
                self.name(from),
                self.name(to)
            )
        })
    }

    /// Where a step or leap lands, and whether it went through the centre of
    /// the rings. One that does comes out in the opposite sector, heading out.
    pub fn step(&self, from: Cell, across: i32, up: i32) -> Option<(Cell, bool)> {
        let (file, rank) = self.place(from);
        let (file, rank) = (file + across, rank + up);
        let (files, ranks) = (i32::from(self.files), i32::from(self.ranks));
        if self.shape != Shape::Rings {
            return Some((self.at(file, rank)?, false));
        }
        if rank < ranks {
            return Some((self.at(file.rem_euclid(files), rank)?, false));
        }
        let open =
            self.crossing == Crossing::Any || (self.crossing == Crossing::Straight && across == 0);
        let beyond = self.at((file + files / 2).rem_euclid(files), 2 * ranks - 1 - rank);
        Some((beyond.filter(|_| open)?, true))
    }

    /// Where a cell comes to lie when the board is turned anticlockwise.
    pub fn turned(&self, cell: Cell, quarter_turns: u8) -> Option<Cell> {
        let (file, rank) = self.place(cell);
        let (last_file, last_rank) = (i32::from(self.files) - 1, i32::from(self.ranks) - 1);
        match quarter_turns % 4 {
            0 => Some(cell),
            2 => self.at(last_file - file, last_rank - rank),
            _ if self.files != self.ranks => None,
            1 => self.at(last_rank - rank, file),
            _ => self.at(rank, last_file - file),
        }
    }
}

/// The file and rank that a name such as `c10` gives, from 0.
fn coordinates(name: &str) -> Option<(i32, i32)> {
    let file = name.bytes().next().filter(u8::is_ascii_lowercase)?;
    let rank: u8 = name[1..].parse().ok().filter(|_| !name.contains('+'))?;
    Some(((file - b'a').into(), i32::from(rank) - 1))
}
