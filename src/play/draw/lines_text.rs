//! A board of lines, or of places that lie off any grid, in characters.

use super::canvas::{Canvas, FAINT, Label, label};
use super::curve::{bounds, course};
use super::file_letter;
use super::geometry::{Point, closest};
use super::text::{cell_label, highlighted};
use crate::rules::{Board, Cell, Labels, Scene};

/// Columns on the left, for the ranks' numbers or half a label.
const INDENT: usize = 4;

/// In units of the board. A small board is drawn about this many rows high.
const LARGE: f64 = 13.0;

/// A row and a column.
type Spot = (usize, usize);

/// How many rows and columns one unit of the board takes. A character is about
/// twice as tall as it is wide.
fn pitch(board: &Board) -> Point {
    let [low, high] = bounds(board);
    let (span, closest) = ((high.0 - low.0).max(high.1 - low.1), closest(board));
    if board.is_lattice() && board.is_lined() {
        // A large board fits a screen only at half size, which leaves no room for
        // diagonals between places that are next to each other.
        let is_plain = board.lines().len() == usize::from(board.files) + usize::from(board.ranks);
        let is_halved = span > LARGE && (is_plain || closest >= 2.0);
        return if is_halved { (1.0, 2.0) } else { (2.0, 4.0) };
    }
    let is_round = board.lines().iter().any(|line| line.curved);
    let least = match (board.is_lined(), is_round) {
        (false, _) => 0.0,
        (true, false) => LARGE,
        (true, true) => 1.3 * LARGE,
    };
    let rows = (1.99 / closest).max(least / span).ceil();
    // Straight diagonals are even only at exactly two columns to a row.
    (
        rows,
        2.0 * rows + f64::from(u8::from(is_round || !board.is_lined())),
    )
}

pub fn draw(scene: &Scene, canvas: &mut Canvas) {
    let board = &scene.board;
    let ([low, high], (rows, columns)) = (bounds(board), pitch(board));
    // Rounding from the middle keeps a symmetrical board symmetrical.
    let scaled = |pitch: f64, from: f64, to: f64, at: f64| {
        let half = pitch * (to - from) / 2.0;
        let middle = if board.is_lattice() {
            half
        } else {
            (half - 1e-9).ceil()
        };
        let offset = pitch * (at - from) - half;
        (middle + offset * (1.0 + 1e-9)).round() as usize
    };
    let spot = |(x, y): Point| -> Spot {
        (
            scaled(rows, -high.1, -low.1, -y),
            INDENT + scaled(columns, low.0, high.0, x),
        )
    };
    // Curves go first, so that straight lines are drawn over them.
    for line in board.lines().iter().filter(|line| line.curved) {
        let mut last: Spot = (0, 0);
        for at in course(board, line).into_iter().map(spot) {
            if at.0 != last.0 || at.1.abs_diff(last.1) > 1 {
                canvas.centre(at.0, at.1, &[('.', FAINT)]);
                last = at;
            }
        }
    }
    let mut strokes: Vec<(Spot, char)> = Vec::new();
    let straight = board.lines().iter().filter(|line| !line.curved);
    for (a, b) in straight.flat_map(|line| line.links()) {
        for (at, sign) in stroke(spot(board.xy(a)), spot(board.xy(b))) {
            let crosses = |&(other, drawn): &(Spot, char)| {
                other == at && matches!((drawn, sign), ('/', '\\') | ('\\', '/'))
            };
            let sign = if sign != '-' && strokes.iter().any(crosses) {
                'X'
            } else {
                sign
            };
            canvas.centre(at.0, at.1, &[(sign, FAINT)]);
            strokes.extend((sign != '-').then_some((at, sign)));
        }
    }
    let has_coordinates = matches!(scene.labels, Labels::Coordinates);
    let has_margins = has_coordinates && board.is_lattice();
    let foot = spot(low).0 + 1;
    for cell in board.all() {
        let ((row, column), (file, rank)) = (spot(board.xy(cell)), board.place(cell));
        canvas.centre(
            row,
            column,
            &place(scene, cell, has_coordinates && !has_margins),
        );
        if has_margins {
            canvas.centre(row, 1, &label(&format!("{:>2}", rank + 1), FAINT));
            canvas.centre(foot, column, &[(file_letter(file), FAINT)]);
        }
    }
}

/// The characters of a straight link, without its ends.
fn stroke(a: Spot, b: Spot) -> Vec<(Spot, char)> {
    let (top, foot) = (a.min(b), a.max(b));
    let (down, across) = ((foot.0 - top.0) as f64, foot.1 as f64 - top.1 as f64);
    let (steps, sign) = match across.abs() {
        wide if wide > 3.2 * down => (wide, '-'),
        wide if wide < 0.6 * down => (down, '|'),
        _ => (down, if across > 0.0 { '\\' } else { '/' }),
    };
    let spot = |step: usize| {
        let part = step as f64 / steps;
        let (row, column) = (top.0 as f64 + part * down, top.1 as f64 + part * across);
        ((row.round() as usize, column.round() as usize), sign)
    };
    (1..steps as usize).map(spot).collect()
}

/// What stands on a place, followed by its name if the margins cannot give it.
fn place(scene: &Scene, cell: Cell, is_named: bool) -> Label {
    let (board, faint) = (&scene.board, highlighted(scene, cell, FAINT));
    let is_bare = scene.pieces_on(cell).next().is_none()
        && board.mark(cell).is_none()
        && scene.steps_on(cell).next().is_none();
    let standing = match (is_bare, is_named) {
        (true, true) => Label::new(),
        (true, false) if board.is_lined() => label("+", faint),
        _ => cell_label(scene, cell),
    };
    let name = if is_named {
        board.name(cell)
    } else {
        String::new()
    };
    [standing, label(&name, faint)].concat()
}
