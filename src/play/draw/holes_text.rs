//! A board of holes in characters. Each hole shows its number of seeds.

use std::f64::consts::TAU;

use anstyle::Style;

use super::canvas::{Canvas, FAINT, Label, label};
use super::file_letter;
use super::geometry::bearing;
use super::text::{army_style, highlighted, initial};
use crate::rules::{End, Hole, Scene, Shape, Store};

pub const CLOSED: &str = "x";

pub fn draw(scene: &Scene, holes: &[Hole], stores: &[Store], canvas: &mut Canvas) {
    let labels = Vec::from_iter(holes.iter().map(|hole| hole_label(scene, hole)));
    let width = labels.iter().map(Vec::len).max().unwrap_or(0).max(4) + 1;
    let store_width = stores
        .iter()
        .map(|store| store_label(scene, store).len() + 2)
        .max();
    let at = |end| stores.iter().filter(move |store: &&Store| store.end == end);
    let left = store_width
        .filter(|_| at(End::Left).count() > 0)
        .unwrap_or(0);
    let (files, ranks) = (
        usize::from(scene.board.files),
        usize::from(scene.board.ranks),
    );
    let is_ring = scene.board.shape == Shape::Rings;
    let innermost = (files as f64 * 0.45).max(if stores.is_empty() { 3.0 } else { 6.0 });
    let middle = (innermost + 2.5 * (ranks - 1) as f64 + 2.0).ceil();
    // A rank of -1 is where the files are lettered.
    let spot = |file: i32, rank: i32| {
        if !is_ring {
            let row = (ranks as i32 - 1 - rank) as usize;
            return (row, 3 + left + width / 2 + width * file as usize);
        }
        let (sin, cos) = (bearing(&scene.board, file.into()) * TAU).sin_cos();
        let radius = (middle - 2.0 - 2.5 * f64::from(rank)).min(middle);
        let (row, column) = (middle + radius * cos, 2.0 + 2.2 * (middle + radius * sin));
        (row.round() as usize, column.round() as usize)
    };
    for file in 0..files as i32 {
        let (row, column) = spot(file, -1);
        canvas.centre(row, column, &[(file_letter(file), FAINT)]);
    }
    for rank in (0..ranks as i32).filter(|_| !is_ring) {
        canvas.centre(
            spot(0, rank).0,
            1,
            &label(&format!("{:>2}", rank + 1), FAINT),
        );
    }
    for (hole, label) in holes.iter().zip(&labels) {
        let (file, rank) = scene.board.place(hole.cell);
        let (row, column) = spot(file, rank);
        canvas.centre(row, column, label);
    }
    let half = store_width.unwrap_or(0) / 2;
    let ends = [End::Left, End::Right].map(|end| at(end).enumerate());
    for (order, (index, store)) in ends.into_iter().flatten().enumerate() {
        let (row, column) = match store.end {
            _ if is_ring => (middle as usize - 1 + order, (2.0 + 2.2 * middle) as usize),
            End::Left => (index, 3 + half),
            End::Right => ((ranks - 1).abs_diff(index), 3 + left + width * files + half),
        };
        canvas.centre(row, column, &store_label(scene, store));
    }
}

/// `( 4)`, or `( 4s)` if South has claimed it.
fn hole_label(scene: &Scene, hole: &Hole) -> Label {
    let (inside, style) = match hole.seeds {
        0 if hole.closed => (CLOSED.to_owned(), FAINT),
        0 => (".".to_owned(), FAINT),
        seeds if hole.closed => (format!("{seeds}{CLOSED}"), FAINT),
        seeds => (seeds.to_string(), Style::new().bold()),
    };
    let style = hole.owner.map_or(style, |army| army_style(scene, army));
    let inside = inside + &String::from_iter(hole.owner.map(|army| initial(scene, army)));
    let inside = label(
        &format!("{inside:>2}"),
        highlighted(scene, hole.cell, style),
    );
    [label("(", FAINT), inside, label(")", FAINT)].concat()
}

/// `[south 12]`
fn store_label(scene: &Scene, store: &Store) -> Label {
    let text = format!("[{} {:>2}]", scene.armies[store.army], store.seeds);
    label(&text, army_style(scene, store.army))
}
