//! A board of lines as SVG, and the names of places that lie off any grid.

use std::f64::consts::TAU;

use maud::{Markup, html};

use super::curve::course;
use super::figure::{FAINT, INK, LAST_MOVE, LIGHT, fixed, lettering};
use super::file_letter;
use super::geometry::{CELL, Geometry, Point, magnification};
use crate::rules::{Board, Cell, Line, Scene, distance};

/// The ground, the lines and the points, with the last move picked out.
pub fn board(scene: &Scene, at: &Geometry) -> Markup {
    let board = &scene.board;
    let (width, height) = Geometry::size(board);
    html! {
        rect x=(fixed(at.corner.0)) y=(fixed(at.corner.1)) width=(fixed(width)) height=(fixed(height))
            rx="8" fill=(LIGHT) {}
        @for (x, y) in scene.highlights.iter().map(|&cell| at.centre(cell)) {
            circle cx=(fixed(x)) cy=(fixed(y)) r=(fixed(0.47 * CELL)) fill=(LAST_MOVE) {}
        }
        @for &cell in &scene.highlights { path d=(at.dog_ear(cell)) fill=(FAINT) {} }
        (strokes(board, at, INK))
        g fill=(INK) {
            @for (x, y) in board.all().map(|cell| at.centre(cell)) {
                circle cx=(fixed(x)) cy=(fixed(y)) r="2.6" {}
            }
        }
    }
}

pub fn strokes(board: &Board, at: &Geometry, ink: &str) -> Markup {
    let points = |line: &Line| {
        let points = course(board, line)
            .into_iter()
            .map(|point| at.project(point));
        Vec::from_iter(points.map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ")
    };
    html! {
        g fill="none" stroke=(ink) stroke-width="1.3" stroke-linecap="round" stroke-linejoin="round" {
            @for line in board.lines() { polyline points=(points(line)) {} }
        }
    }
}

/// Files and ranks in the margin, or else each place's name beside it.
pub fn names(board: &Board, at: &Geometry) -> Markup {
    let size = 13.0 * magnification(board).min(1.25);
    if !board.is_lattice() {
        return html! { @for cell in board.all() {
            (lettering(beside(board, at, cell), 0.9 * size, FAINT, &board.name(cell)))
        } };
    }
    let (foot, left) = (
        at.corner.1 + Geometry::size(board).1 + 13.0,
        at.corner.0 - 13.0,
    );
    let is_used = |file, rank| board.at(file, rank).is_some();
    let (files, ranks) = (0..i32::from(board.files), 0..i32::from(board.ranks));
    html! {
        @for file in files.clone().filter(|&file| ranks.clone().any(|rank| is_used(file, rank))) {
            (lettering((at.point(file.into(), 0.0).0, foot), size, FAINT, &file_letter(file).to_string()))
        }
        @for rank in ranks.clone().filter(|&rank| files.clone().any(|file| is_used(file, rank))) {
            (lettering((left, at.point(0.0, rank.into()).1), size, FAINT, &(rank + 1).to_string()))
        }
    }
}

/// The spot next to a place that is furthest from every line and other place.
fn beside(board: &Board, at: &Geometry, cell: Cell) -> Point {
    let (x, y) = at.centre(cell);
    if !board.is_lined() {
        return (x - 0.26 * CELL, y - 0.36 * CELL);
    }
    let reach = 0.6 * CELL;
    let links = board
        .links()
        .into_iter()
        .filter(|&(a, b)| a == cell || b == cell);
    let on_lines = Vec::from_iter(links.map(|(a, b)| {
        let other = at.centre(if a == cell { b } else { a });
        let part = reach / distance((x, y), other);
        (x + part * (other.0 - x), y + part * (other.1 - y))
    }));
    let room = |spot: Point| {
        let men = board.all().filter(|&other| other != cell);
        let men = men.map(|other| distance(spot, at.centre(other)) - 0.4 * CELL);
        let lines = on_lines.iter().map(|&line| distance(spot, line));
        // Rounded, so that like places have their names on the same side.
        men.chain(lines).fold(reach, f64::min).round() as i32
    };
    let spots = (0..16).map(|step| (f64::from(step) * TAU / 16.0).sin_cos());
    let spots = spots.map(|(sin, cos)| (x + reach * cos, y + reach * sin));
    spots.max_by_key(|&spot| room(spot)).unwrap_or((x, y))
}
