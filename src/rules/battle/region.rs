//! The board as an army sees it: which way is forward, and named regions such
//! as a palace, which each army has on its own side.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::cells::{Cell, Cells};
use crate::mistake::unknown;
use crate::rules::board::{Board, Shape};
use crate::rules::components::Components;
use crate::rules::faults::{Faults, index_of};
use crate::rules::setting::{Given, Neighbour, Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "headings.*",
        &[
            Word::new("up", "{1} heads up the board"),
            Word::new("down", "{1} heads down the board"),
            Word::new("left", "{1} heads to the left"),
            Word::new("right", "{1} heads to the right"),
            Word::new("inward", "{1} heads for the centre"),
            Word::new("clockwise", "{1} heads clockwise"),
            Word::new("anticlockwise", "{1} heads anticlockwise"),
        ],
    )
    .about("Two armies on a grid face each other unless told, and on rings all head inward."),
    Setting::other("regions.*", "“{1}” means {value}, as each army sees the board", other_regions)
        .worded(|given| given.setting.sentence.replace("{1}", &given.key(1).replace('-', " ")))
        .about("A hyphen spans a rectangle. On a grid a1 is the corner at the army's own left; on rings the cells are the same for all."),
];

/// Which way is forward for an army.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Heading {
    #[serde(alias = "inward")]
    Up,
    Down,
    #[serde(alias = "clockwise")]
    Left,
    #[serde(alias = "anticlockwise")]
    Right,
}

impl Heading {
    pub fn of_each(
        armies: &[String],
        given: &BTreeMap<String, Heading>,
        board: &Board,
        faults: &mut Faults,
    ) -> Vec<Heading> {
        for army in given.keys() {
            faults.take(&format!("headings.{army}"), index_of("army", army, armies));
        }
        let heading = |(index, army): (usize, &String)| match given.get(army) {
            Some(&heading) => heading,
            None if board.shape == Shape::Rings => Heading::Up,
            None => {
                let why = "say which way it heads: up, down, left or right";
                faults.require(armies.len() == 2, &format!("headings.{army}"), why);
                if index == 0 {
                    Heading::Up
                } else {
                    Heading::Down
                }
            }
        };
        armies.iter().enumerate().map(heading).collect()
    }

    /// A step to the piece's right and forward, as files and ranks.
    pub fn orient(self, right: i32, forward: i32) -> (i32, i32) {
        match self {
            Heading::Up => (right, forward),
            Heading::Down => (-right, -forward),
            Heading::Left => (-forward, right),
            Heading::Right => (forward, -right),
        }
    }

    /// The cell so many steps straight ahead of another.
    pub fn ahead(self, board: &Board, cell: Cell, steps: i32) -> Option<Cell> {
        let (across, up) = self.orient(0, steps);
        board
            .step(cell.into(), across, up)
            .map(|(cell, _)| cell as Cell)
    }
}

/// A cell's file and rank from 0, and how many there are, as a piece sees them.
pub struct Bearings {
    pub file: i32,
    pub files: i32,
    pub rank: i32,
    pub ranks: i32,
}

impl Bearings {
    pub fn of(board: &Board, heading: Heading, cell: Cell, turned: bool) -> Bearings {
        let (x, y) = board.place(cell.into());
        let (width, height) = (i32::from(board.files), i32::from(board.ranks));
        let (file, files, rank, ranks) = match heading {
            // A file of rings runs in to the centre and out at the far side.
            Heading::Up if board.shape == Shape::Rings => (x, width, y, 2 * height),
            Heading::Up => (x, width, y, height),
            Heading::Down => (width - 1 - x, width, height - 1 - y, height),
            Heading::Left => (y, height, width - 1 - x, width),
            Heading::Right => (height - 1 - y, height, x, width),
        };
        let rank = if turned { ranks - 1 - rank } else { rank };
        Bearings {
            file,
            files,
            rank,
            ranks,
        }
    }
}

pub fn all_cells(board: &Board) -> impl Iterator<Item = Cell> + use<> {
    board.all().map(|cell| cell as Cell)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    /// In words.
    pub name: String,
    /// For each army, in order. A region that has a fault has none.
    cells: Vec<Vec<Cell>>,
}

impl Region {
    fn cells(&self, army: u8) -> &[Cell] {
        self.cells.get(usize::from(army)).map_or(&[], Vec::as_slice)
    }

    pub fn has(&self, army: u8, cell: Cell) -> bool {
        self.cells(army).binary_search(&cell).is_ok()
    }

    pub fn of<C: Cells>(&self, army: u8) -> C {
        C::gather(self.cells(army).iter().copied())
    }

    pub fn size(&self) -> usize {
        self.cells.iter().map(Vec::len).min().unwrap_or(0)
    }
}

pub struct Regions(BTreeMap<String, Region>);

impl Regions {
    /// With no board there are only their names.
    pub fn compile(
        lists: &BTreeMap<String, String>,
        board: Option<&Board>,
        headings: &[Heading],
        faults: &mut Faults,
    ) -> Regions {
        let region = |(name, list): (&String, &String)| {
            let cells = board.map(|board| {
                let of_army = |&heading| cells_of(&rectangles(list)?, board, heading);
                headings.iter().map(of_army).collect()
            });
            let cells = cells.and_then(|cells| faults.take(&format!("regions.{name}"), cells));
            let region = Region {
                name: name.replace('-', " "),
                cells: cells.unwrap_or_default(),
            };
            (name.clone(), region)
        };
        Regions(lists.iter().map(region).collect())
    }

    pub fn find(&self, name: &str) -> Result<Region, String> {
        let known = self.0.keys().map(String::as_str);
        self.0
            .get(name)
            .cloned()
            .ok_or_else(|| unknown("region", name, known))
    }
}

/// A setting's sentence, with its region's name as words.
pub fn naming(given: &Given) -> String {
    given
        .setting
        .sentence
        .replace("{value}", &given.text().replace('-', " "))
}

/// The first and last file, and the first and last rank, from 0.
type Rectangle = [i32; 4];

fn rectangles(list: &str) -> Result<Vec<Rectangle>, String> {
    let corner = |name: &str| {
        let file = name.bytes().next().filter(u8::is_ascii_lowercase);
        let place = file
            .and_then(|file| Some((file - b'a', name[1..].parse::<u8>().ok()?.checked_sub(1)?)));
        place.ok_or_else(|| format!("`{name}` is not the name of a cell"))
    };
    let rectangle = |area: &str| {
        let (from, to) = area.split_once('-').unwrap_or((area, area));
        let ((a, b), (c, d)) = (corner(from)?, corner(to)?);
        Ok([a.min(c), a.max(c), b.min(d), b.max(d)].map(i32::from))
    };
    list.split_whitespace().map(rectangle).collect()
}

fn cells_of(areas: &[Rectangle], board: &Board, heading: Heading) -> Result<Vec<Cell>, String> {
    let heading = if board.shape == Shape::Rings {
        Heading::Up
    } else {
        heading
    };
    let Bearings { files, ranks, .. } = Bearings::of(board, heading, 0, false);
    if let Some(area) = areas
        .iter()
        .find(|area| area[1] >= files || area[3] >= ranks)
    {
        return Err(format!("`{}` is not on the board", write(&[*area])));
    }
    let inside = |&cell: &Cell| {
        let Bearings { file, rank, .. } = Bearings::of(board, heading, cell, false);
        areas
            .iter()
            .any(|&[a, b, c, d]| (a..=b).contains(&file) && (c..=d).contains(&rank))
    };
    let cells: Vec<Cell> = all_cells(board).filter(inside).collect();
    if cells.is_empty() {
        return Err("this region has no cells".to_owned());
    }
    Ok(cells)
}

fn write(areas: &[Rectangle]) -> String {
    let name = |file: i32, rank: i32| format!("{}{}", char::from(b'a' + file as u8), rank + 1);
    let area = |&[a, b, c, d]: &Rectangle| match (a, c) == (b, d) {
        true => name(a, c),
        false => format!("{}-{}", name(a, c), name(b, d)),
    };
    areas.iter().map(area).collect::<Vec<_>>().join(" ")
}

/// Each rectangle left out, and each side of one moved in or out by a cell.
fn other_regions(given: &Given, _: &Components) -> Vec<Neighbour> {
    let areas = rectangles(given.text()).unwrap_or_default();
    let mut all = Vec::new();
    for (index, &area) in areas.iter().enumerate() {
        let mut instead = |new: &[Rectangle]| {
            all.push(Neighbour::new(write(
                &[&areas[..index], new, &areas[index + 1..]].concat(),
            )));
        };
        instead(&[]);
        // A region of single cells has no sides; the first of them is widened.
        let is_single = area[0] == area[1] && area[2] == area[3];
        for (side, by) in (0..4).flat_map(|side| [(side, -1), (side, 1)]) {
            let mut moved = area;
            moved[side] += by;
            let [a, b, c, d] = moved;
            if (0..=b).contains(&a)
                && (0..=d).contains(&c)
                && (!is_single || index == 0 && side < 2)
            {
                instead(&[moved]);
            }
        }
    }
    all
}
