//! A gait: some of a piece's strides, and the setting that gives them.

use super::betza::{self, Path, Stride, UNLIMITED};
use super::cells::Cell;
use super::compile::Context;
use super::region::{Heading, Region, all_cells};
use crate::rules::board::{Board, Crossing, Shape};
use crate::rules::events::Event;

#[derive(Debug, PartialEq)]
pub struct Gait {
    pub strides: Vec<Stride>,
    /// Every cell of such a move must lie in it.
    pub within: Option<Region>,
    pub setting: String,
    pub used: Event,
}

impl Gait {
    pub fn compile(text: &str, setting: String, what: String, context: &mut Context) -> Gait {
        Gait {
            strides: context
                .faults
                .take(&setting, betza::parse(text))
                .unwrap_or_default(),
            within: None,
            used: context.events.add(&setting, what),
            setting,
        }
    }

    /// Makes equal what plays alike: a range that the board or the region would
    /// cut short anyway is no limit, and a stride with no room is no stride.
    pub fn fit(
        &mut self,
        board: &Board,
        headings: &[Heading],
        crosses: bool,
        confined: Option<&Region>,
    ) {
        let region = self.within.as_ref().or(confined);
        self.strides.retain_mut(|stride| {
            if !matches!(stride.path, Path::Direct | Path::Hop) {
                return true;
            }
            let room = |(army, heading): (u8, &Heading)| {
                let step = heading.orient(stride.right, stride.forward);
                // A line round a ring, or through its centre, may have no end.
                let ends =
                    board.shape != Shape::Rings || step.1 != 0 && board.crossing == Crossing::None;
                match region {
                    Some(region) if ends => room_within(board, step, |cell| region.has(army, cell)),
                    _ => room(board, step, crosses).max(1),
                }
            };
            let most = (0..).zip(headings).map(room).max().unwrap_or(0);
            for range in [&mut stride.moves, &mut stride.captures] {
                if i32::from(*range) >= most {
                    *range = UNLIMITED;
                }
            }
            most > 0
        });
    }
}

/// How often a step can be repeated on a board, at most.
fn room(board: &Board, (across, up): (i32, i32), crosses: bool) -> i32 {
    let (files, ranks) = (i32::from(board.files), i32::from(board.ranks));
    let length = if crosses && board.crossing != Crossing::None {
        2 * ranks
    } else {
        ranks
    };
    let sideways = (across != 0 && board.shape != Shape::Rings).then(|| (files - 1) / across.abs());
    let upward = (up != 0).then(|| (length - 1) / up.abs());
    sideways
        .into_iter()
        .chain(upward)
        .min()
        .unwrap_or(files - 1)
}

/// The same, in one part of it.
fn room_within(board: &Board, (across, up): (i32, i32), inside: impl Fn(Cell) -> bool) -> i32 {
    let next = |&cell: &Cell| {
        Some(board.step(cell.into(), across, up)?.0 as Cell).filter(|&cell| inside(cell))
    };
    let run = |cell| std::iter::successors(Some(cell), next).count() as i32 - 1;
    all_cells(board)
        .filter(|&cell| inside(cell))
        .map(run)
        .max()
        .unwrap_or(0)
}
