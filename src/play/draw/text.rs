//! A scene in characters. Colour only repeats what the letters say.

use std::f64::consts::TAU;

use anstyle::{AnsiColor, Style};

use super::canvas::{Canvas, FAINT, Label, label};
use super::geometry::{bearing, is_free};
use super::{Colour, file_letter, holes_text, key, lines_text};
use crate::rules::{self, Cell, Labels, Mark, Piece, Scene, Shape, Surface};

/// The board, and under it a key to what is on it. It holds ANSI styles.
pub fn text(scene: &Scene) -> String {
    let mut canvas = Canvas::default();
    match (&scene.surface, scene.board.shape) {
        (Surface::Holes { holes, stores }, _) => {
            holes_text::draw(scene, holes, stores, &mut canvas)
        }
        _ if is_free(&scene.board) => lines_text::draw(scene, &mut canvas),
        (Surface::Board, Shape::Rings) => draw_rings(scene, &mut canvas),
        (Surface::Board, _) => draw_grid(scene, &mut canvas),
    }
    let key = key::lines(scene).into_iter().map(|line| line + "\n");
    canvas.finish() + &String::from_iter(key)
}

fn draw_grid(scene: &Scene, canvas: &mut Canvas) {
    let board = &scene.board;
    let labels: Vec<Label> = board.all().map(|cell| cell_label(scene, cell)).collect();
    let width = labels.iter().map(Vec::len).max().unwrap_or(0).max(2) + 1;
    let column = |file: i32| 3 + width / 2 + width * file as usize;
    let row = |rank: i32| (i32::from(board.ranks) - 1 - rank) as usize;
    for (cell, label) in board.all().zip(&labels) {
        let (file, rank) = board.place(cell);
        canvas.centre(row(rank), column(file), label);
    }
    if matches!(scene.labels, Labels::Coordinates) {
        for rank in 0..board.ranks.into() {
            canvas.centre(row(rank), 1, &label(&format!("{:>2}", rank + 1), FAINT));
        }
        for file in 0..board.files.into() {
            canvas.centre(
                board.ranks.into(),
                column(file),
                &[(file_letter(file), FAINT)],
            );
        }
    }
}

/// A character is about twice as tall as it is wide.
fn draw_rings(scene: &Scene, canvas: &mut Canvas) {
    let (sectors, rings) = (f64::from(scene.board.files), f64::from(scene.board.ranks));
    let innermost = (sectors * 0.3).max(3.0);
    let radius = |ring: f64| innermost + 2.0 * (rings - 1.0 - ring);
    let middle = radius(-1.0).ceil();
    let spot = |angle: f64, radius: f64| {
        let (row, column) = (
            middle + radius * angle.cos(),
            2.0 + 2.2 * (middle + radius * angle.sin()),
        );
        (row.round() as usize, column.round() as usize)
    };
    let has_coordinates = matches!(scene.labels, Labels::Coordinates);
    let (row, column) = spot(0.0, 0.0);
    canvas.centre(row, column, &label("+", FAINT));
    for sector in (0..scene.board.files).filter(|_| has_coordinates) {
        let (row, column) = spot(bearing(&scene.board, sector.into()) * TAU, radius(-1.0));
        canvas.centre(row, column, &[(file_letter(sector.into()), FAINT)]);
    }
    for cell in scene.board.all() {
        let (sector, ring) = scene.board.place(cell);
        let (row, column) = spot(
            bearing(&scene.board, sector.into()) * TAU,
            radius(ring.into()),
        );
        let label = match scene.pieces_on(cell).next() {
            Some(_) => [
                label("[", Style::new()),
                cell_label(scene, cell),
                label("]", Style::new()),
            ]
            .concat(),
            None if has_coordinates => {
                label(&scene.board.name(cell), highlighted(scene, cell, FAINT))
            }
            None => cell_label(scene, cell),
        };
        canvas.centre(row, column, &label);
    }
}

pub fn highlighted(scene: &Scene, cell: Cell, style: Style) -> Style {
    if scene.highlights.contains(&cell) {
        style.underline()
    } else {
        style
    }
}

pub fn cell_label(scene: &Scene, cell: Cell) -> Label {
    let styled = |piece: &Piece| {
        let style = piece
            .army
            .map_or(Style::new(), |army| army_style(scene, army));
        label(&piece_label(scene, piece), highlighted(scene, cell, style))
    };
    let pieces: Label = scene.pieces_on(cell).flat_map(styled).collect();
    if !pieces.is_empty() {
        return pieces;
    }
    let (file, rank) = scene.board.place(cell);
    let dark = scene.board.style == rules::Style::Chequered && (file + rank) % 2 == 0;
    let text = match (
        scene.steps_on(cell).next(),
        scene.board.mark(cell).map(mark_sign),
    ) {
        (Some(number), Some(mark)) => format!("{number:>2}{mark}"),
        (Some(number), None) => format!("{number:>2} "),
        (None, Some(mark)) => mark.to_string(),
        (None, None) => if dark { ":" } else { "." }.to_owned(),
    };
    label(&text, highlighted(scene, cell, FAINT))
}

fn mark_sign(mark: Mark) -> char {
    match mark {
        Mark::Cross => 'x',
        Mark::Rosette => '*',
        Mark::Dot => 'o',
    }
}

/// The first letter of an army's name that no earlier army has taken.
pub fn initial(scene: &Scene, army: usize) -> char {
    let taken = Vec::from_iter((0..army).map(|earlier| initial(scene, earlier)));
    let mut letters = scene.armies[army].chars();
    letters
        .find(|letter| !taken.contains(letter))
        .unwrap_or('?')
}

/// Stands for a plain man that belongs to nobody.
pub const NOBODYS: char = '@';

fn piece_label(scene: &Scene, piece: &Piece) -> String {
    let mut text = match (&piece.kind, piece.army) {
        (None, None) => NOBODYS.to_string(),
        (None, Some(army)) => initial(scene, army).to_ascii_uppercase().to_string(),
        (Some((letter, _)), None) => format!("{NOBODYS}{letter}"),
        (Some((letter, _)), Some(army)) => match (scene.armies.len(), army) {
            (2, 0) => letter.to_string(),
            (2, _) => letter.to_ascii_lowercase().to_string(),
            _ => format!("{}{letter}", initial(scene, army)),
        },
    };
    text.extend((piece.count > 1).then(|| piece.count.to_string()));
    text.extend(piece.dot.map(|_| '^'));
    text.extend(piece.frozen.then_some('#'));
    text
}

pub fn army_style(scene: &Scene, army: usize) -> Style {
    let colour = match Colour::of(scene, army) {
        Colour::White => return Style::new().bold(),
        // Black itself would vanish on most terminals.
        Colour::Black => AnsiColor::Cyan,
        Colour::Red => AnsiColor::Red,
        Colour::Green => AnsiColor::Green,
        Colour::Yellow => AnsiColor::Yellow,
        Colour::Blue => AnsiColor::Blue,
    };
    colour.on_default().bold()
}
