//! A board as a ruleset writes it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Board, Cell, MOST_CELLS, Mark, Shape, Style};
use crate::rules::faults::Faults;

use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "board.shape",
        &[
            Word::new("grid", "the board is a grid"),
            Word::new("rings", "the board is round, in rings and sectors")
                .mechanism("round-board", "The board is round"),
            Word::new("cross", "the board is a cross")
                .mechanism("cross-board", "The board is a cross"),
        ],
    ),
    Setting::number("board.files", "the board has {value} files"),
    Setting::number("board.ranks", "the board has {value} ranks"),
    Setting::other("board.missing", "the board lacks {value}", |_, _| {
        Vec::new()
    }),
    Setting::other("board.cells", "the board has only {value}", |_, _| {
        Vec::new()
    }),
    Setting::choice(
        "board.crossing",
        &[
            Word::new("none", "no move passes through the centre"),
            Word::new("straight", "only straight moves pass through the centre"),
            Word::new("any", "any move may pass through the centre"),
        ],
    ),
    Setting::label("board.style", "the board is drawn in the style {value}"),
    Setting::places("board.marks.*", "a {1} marks {value}"),
];

/// Files are named by one letter.
const LONGEST_SIDE: usize = 26;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    shape: Shape,
    style: Style,
    /// For a cross, those of one arm.
    files: u8,
    ranks: u8,
    missing: Option<String>,
    /// Every cell, where that is shorter than listing the missing ones.
    cells: Option<String>,
    crossing: Crossing,
    marks: BTreeMap<Mark, String>,
}

/// Which moves may pass through the centre of a board of rings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crossing {
    #[default]
    None,
    Straight,
    Any,
}

impl Board {
    pub fn compile(settings: &Settings, faults: &mut Faults) -> Option<Board> {
        let (files, ranks) = (usize::from(settings.files), usize::from(settings.ranks));
        let sides = match settings.shape {
            Shape::Cross => [files + 2 * ranks; 2],
            _ => [files, ranks],
        };
        if files == 0 || ranks == 0 || sides.iter().any(|&side| side > LONGEST_SIDE) {
            faults.add("board.files", format!("a board needs `files` and `ranks`, and may be from 1 to {LONGEST_SIDE} cells across"));
            return None;
        }
        let rings = settings.shape == Shape::Rings;
        let opposite = settings.crossing == Crossing::None || (rings && files % 2 == 0);
        faults.require(
            opposite,
            "board.crossing",
            "only rings with an even number of sectors have a centre to cross",
        );
        faults.require(
            settings.shape != Shape::Cross || files % 2 == 1,
            "board.files",
            "the arms of a cross need an odd number of files",
        );

        let places = settings.places(sides.map(|side| side as u8), faults)?;
        if !(2..=MOST_CELLS).contains(&places.len()) {
            faults.add(
                "board.files",
                format!(
                    "this board has {} cells, and may have from 2 to {MOST_CELLS}",
                    places.len()
                ),
            );
            return None;
        }
        let mut grid = vec![None; sides[0] * sides[1]];
        for (cell, &(file, rank)) in (0..).zip(&places) {
            grid[usize::from(rank) * sides[0] + usize::from(file)] = Some::<Cell>(cell);
        }
        let mut board = Board {
            shape: settings.shape,
            style: settings.style,
            files: sides[0] as u8,
            ranks: sides[1] as u8,
            crossing: settings.crossing,
            marks: Vec::new(),
            hub: None,
            places,
            grid,
        };
        if settings.shape == Shape::Cross {
            let middle = i32::from(board.files / 2);
            board.hub = board.at(middle, middle).map(|cell| (cell, settings.files));
        }
        for (&mark, list) in &settings.marks {
            let cells = faults
                .take("board.marks", board.cells(list))
                .unwrap_or_default();
            board
                .marks
                .extend(cells.into_iter().map(|cell| (cell, mark)));
        }
        Some(board)
    }
}

impl Settings {
    /// The file and rank of each cell, rank by rank.
    fn places(&self, [files, ranks]: [u8; 2], faults: &mut Faults) -> Option<Vec<(u8, u8)>> {
        let mut listed = |setting, list: &Option<String>| match list {
            Some(list) => faults.take(setting, areas(list, files, ranks)).map(Some),
            None => Some(None),
        };
        let missing = listed("board.missing", &self.missing)?.unwrap_or_default();
        let present = listed("board.cells", &self.cells)?;
        let in_arm = |n: u8| (self.ranks..self.ranks + self.files).contains(&n);
        let in_shape = |(file, rank): (u8, u8)| {
            self.shape != Shape::Cross
                || in_arm(file) != in_arm(rank)
                || (file, rank) == (files / 2, ranks / 2)
        };
        let all = (0..ranks).flat_map(|rank| (0..files).map(move |file| (file, rank)));
        let kept = all.filter(|&place| in_shape(place) && !missing.contains(&place));
        Some(
            kept.filter(|place| {
                present
                    .as_ref()
                    .is_none_or(|present| present.contains(place))
            })
            .collect(),
        )
    }
}

/// The places in a list such as `a9 e1-h2`, where a hyphen spans a rectangle.
fn areas(list: &str, files: u8, ranks: u8) -> Result<Vec<(u8, u8)>, String> {
    let corner = |name: &str| {
        let inside =
            |&(file, rank): &(i32, i32)| file < files.into() && (0..ranks.into()).contains(&rank);
        let place = super::coordinates(name).filter(inside);
        place
            .map(|(file, rank)| (file as u8, rank as u8))
            .ok_or_else(|| format!("`{name}` is not on the board"))
    };
    let mut places = Vec::new();
    for area in list.split_whitespace() {
        let (from, to) = area.split_once('-').unwrap_or((area, area));
        let (from, to) = (corner(from)?, corner(to)?);
        for rank in from.1.min(to.1)..=from.1.max(to.1) {
            places.extend((from.0.min(to.0)..=from.0.max(to.0)).map(|file| (file, rank)));
        }
    }
    Ok(places)
}
