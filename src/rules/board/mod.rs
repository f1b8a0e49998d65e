//! Boards: grids with or without holes, rings, and crosses.

mod cells;
mod settings;

use serde::{Deserialize, Serialize};

pub use cells::{Cell, Cells, MOST_CELLS};
pub use settings::{Crossing, SETTINGS, Settings};

use crate::evidence::text::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    #[default]
    Grid,
    /// Files are sectors, running anticlockwise; ranks are rings, from the rim.
    Rings,
    /// Four arms about one large cell, named as on the grid that encloses them.
    Cross,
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
    pub files: u8,
    pub ranks: u8,
    pub crossing: Crossing,
    pub marks: Vec<(Cell, Mark)>,
    /// The middle of a cross, and how many cells wide it is.
    pub hub: Option<(Cell, u8)>,
    /// Each cell's file and rank, from 0.
    places: Vec<(u8, u8)>,
    /// The cell at each file and rank, rank by rank.
    grid: Vec<Option<Cell>>,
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

    pub fn name(&self, cell: Cell) -> String {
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
        cell.ok_or_else(|| {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::faults::Faults;

    fn board(settings: &str) -> Option<Board> {
        Board::compile(&toml::from_str(settings).unwrap(), &mut Faults::default())
    }

    #[test]
    fn a_step_through_the_centre_comes_out_opposite() {
        let rings = board("shape = 'rings'\nfiles = 10\nranks = 4\ncrossing = 'any'").unwrap();
        let from = rings.cell("a4").unwrap();
        let beyond = [-1, 0, 1].map(|across| rings.step(from, across, 1).unwrap().0);
        assert_eq!(rings.names(beyond), "e4 f4 g4");
        assert_eq!(
            rings.step(from, -1, 0),
            Some((rings.cell("j4").unwrap(), false))
        );
    }

    #[test]
    fn a_run_turns_corners_but_crosses_no_hole() {
        let grid = board("files = 3\nranks = 3\nmissing = 'b2'").unwrap();
        assert_eq!(
            grid.names(grid.cells("a1-c1-c3 a3").unwrap()),
            "a1 b1 c1 c2 c3 a3"
        );
        assert!(grid.cells("a1-c3").is_err() && grid.cells("a1-b3").is_err());
    }

    #[test]
    fn a_cross_has_four_arms_and_one_middle() {
        let cross = board("shape = 'cross'\nfiles = 3\nranks = 8").unwrap();
        assert_eq!(cross.size(), 97);
        assert_eq!(cross.name(cross.hub.unwrap().0), "j10");
        let tip = cross.cell("j1").unwrap();
        assert_eq!(
            cross.names((1..4).map(|turns| cross.turned(tip, turns).unwrap())),
            "s10 j19 a10"
        );
    }

    #[test]
    fn a_board_past_the_limit_is_refused() {
        assert!(board("files = 12\nranks = 12").is_none());
        assert!(board("files = 255\nranks = 255").is_none());
    }
}
