//! A board of holes in an SVG figure: rows or a ring, with its stores. Each heap
//! is drawn seed by seed, and has its number beside it.

use std::f64::consts::TAU;

use maud::{Markup, html};

use super::figure::{DARK, FAINT, INK, LAST_MOVE, LIGHT, fixed, lettering, segment, token};
use super::file_letter;
use super::geometry::{Point, bearing};
use crate::play::words::capital;
use crate::rules::{Cell, End, Hole, Scene, Shape, Store};

const RADIUS: f64 = 22.0;
/// From hole to hole: along a row, and between rows, where the numbers go.
const ACROSS: f64 = 54.0;
const DOWN: f64 = 73.0;
/// Bare wood round the outer holes.
const EDGE: f64 = 9.0;
/// The room that a store takes at an end of the board.
const STORE: f64 = 66.0;
const SEED: &str = "#5b4128";
/// More would not fit. The number says how many there are.
const MOST_SEEDS_DRAWN: u16 = 22;

pub struct Holes<'s> {
    scene: &'s Scene,
    holes: &'s [Hole],
    stores: &'s [Store],
    /// The top left of the board.
    corner: Point,
}

impl<'s> Holes<'s> {
    pub fn new(scene: &'s Scene, holes: &'s [Hole], stores: &'s [Store], corner: Point) -> Self {
        Holes {
            scene,
            holes,
            stores,
            corner,
        }
    }

    pub fn size(&self) -> Point {
        let board = &self.scene.board;
        if self.is_ring() {
            let across = 2.0 * (self.radius(0.0) + RADIUS + EDGE);
            return (across, across);
        }
        let ends = self.room_at(End::Left) + self.room_at(End::Right);
        (
            2.0 * EDGE + ends + ACROSS * f64::from(board.files),
            2.0 * EDGE + DOWN * f64::from(board.ranks),
        )
    }

    pub fn magnification(&self) -> f64 {
        (self.size().0 / 480.0).clamp(1.0, 1.45)
    }

    fn is_ring(&self) -> bool {
        self.scene.board.shape == Shape::Rings
    }

    fn stores_at(&self, end: End) -> impl Iterator<Item = &Store> {
        self.stores.iter().filter(move |store| store.end == end)
    }

    fn room_at(&self, end: End) -> f64 {
        self.stores_at(end).next().map_or(0.0, |_| STORE)
    }

    /// Of a ring, counted from the rim. The innermost leaves room for the stores.
    fn radius(&self, rank: f64) -> f64 {
        let board = &self.scene.board;
        let least = if self.stores.is_empty() { 70.0 } else { 125.0 };
        let innermost = (ACROSS * 1.08 * f64::from(board.files) / TAU).max(least);
        innermost + DOWN * (f64::from(board.ranks) - 1.0 - rank)
    }

    /// The point at a file and a rank, of which whole numbers are the middles of holes.
    fn point(&self, file: f64, rank: f64) -> Point {
        let ((left, top), (width, height)) = (self.corner, self.size());
        if self.is_ring() {
            let (sin, cos) = (bearing(&self.scene.board, file) * TAU).sin_cos();
            let radius = self.radius(rank);
            return (
                left + width / 2.0 + radius * sin,
                top + height / 2.0 + radius * cos,
            );
        }
        (
            left + EDGE + self.room_at(End::Left) + ACROSS * (file + 0.5),
            top + height - EDGE - DOWN * (rank + 0.5) - 7.0,
        )
    }

    fn centre(&self, cell: Cell) -> Point {
        let (file, rank) = self.scene.board.place(cell);
        self.point(file.into(), rank.into())
    }

    pub fn outline(&self, cell: Cell) -> String {
        let ((x, y), radius) = (self.centre(cell), RADIUS + 1.5);
        let half = |by: f64| format!("a{radius} {radius} 0 1 0 {by} 0");
        format!(
            "M{:.1} {y:.1}{}{}Z",
            x - radius,
            half(2.0 * radius),
            half(-2.0 * radius)
        )
    }

    pub fn draw(&self) -> Markup {
        let ((x, y), (width, height)) = (self.corner, self.size());
        let rounding = if self.is_ring() { width / 2.0 } else { 26.0 };
        html! {
            rect x=(fixed(x)) y=(fixed(y)) width=(fixed(width)) height=(fixed(height)) rx=(fixed(rounding))
                fill=(DARK) stroke=(INK) {}
            @for hole in self.holes { (self.hole(hole)) (self.arrow(hole)) }
            @for end in [End::Left, End::Right] {
                @let count = self.stores_at(end).count();
                @for (index, store) in self.stores_at(end).enumerate() { (self.store(store, index, count)) }
            }
        }
    }

    fn hole(&self, hole: &Hole) -> Markup {
        let ((x, y), (file, rank)) = (self.centre(hole.cell), self.scene.board.place(hole.cell));
        let (fill, rim) = match self.scene.highlights.contains(&hole.cell) {
            true => (LAST_MOVE, 2.6),
            false if hole.closed => (DARK, 0.8),
            false => (LIGHT, 0.8),
        };
        // Under the hole, or on a ring towards the middle.
        let inward = if self.is_ring() { 0.44 } else { -0.425 };
        let number = self.point(file.into(), f64::from(rank) + inward);
        html! {
            circle cx=(fixed(x)) cy=(fixed(y)) r=(RADIUS) fill=(fill) stroke=(INK) stroke-width=(rim) {}
            @if hole.closed {
                @for slope in [-14.0, 14.0] { (segment((x - 14.0, y - slope), (x + 14.0, y + slope), FAINT, 1.6)) }
            }
            (heap((x, y), hole.seeds.min(MOST_SEEDS_DRAWN), 1.0))
            @if hole.seeds > 0 { g font-weight="bold" { (lettering(number, 15.0, INK, &hole.seeds.to_string())) } }
            @if hole.owner.is_some() { (token(self.scene, hole.owner, (x - 16.5, y - 16.5), 7.0, "")) }
        }
    }

    /// A small arrowhead between a hole and the next in its row.
    fn arrow(&self, hole: &Hole) -> Markup {
        let board = &self.scene.board;
        let in_row = |&next: &Cell| board.place(next).1 == board.place(hole.cell).1;
        let Some(next) = hole.next.filter(in_row) else {
            return html! {};
        };
        let (from, to) = (self.centre(hole.cell), self.centre(next));
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let length = dx.hypot(dy);
        let at = |along: f64, aside: f64| {
            let x = from.0 + dx / 2.0 + (along * dx - aside * dy) / length;
            let y = from.1 + dy / 2.0 + (along * dy + aside * dx) / length;
            format!("{x:.1} {y:.1}")
        };
        html! {
            @if length > 0.0 && (self.is_ring() || length < 1.5 * ACROSS) {
                path d=(format!("M{}L{}L{}Z", at(-2.4, -3.6), at(2.8, 0.0), at(-2.4, 3.6))) fill=(FAINT) {}
            }
        }
    }

    /// One of the `count` that share an end.
    fn store(&self, store: &Store, index: usize, count: usize) -> Markup {
        let ((left, top), (width, height)) = (self.corner, self.size());
        let (aside, all) = match self.is_ring() {
            true => (STORE / 2.0, 124.0),
            false => (width / 2.0 - EDGE - STORE / 2.0, height - 2.0 * EDGE),
        };
        let x = left
            + width / 2.0
            + if store.end == End::Left {
                -aside
            } else {
                aside
            };
        let room = all / count as f64;
        let y = top + (height - all) / 2.0 + room * (index as f64 + 0.5);
        // The name goes above it, and the number below.
        let tall = (room - 36.0).max(30.0);
        let stretch = (tall / 54.0).min(1.7);
        let drawn = store
            .seeds
            .min((f64::from(MOST_SEEDS_DRAWN) * stretch * 1.3) as u16);
        html! {
            (lettering((x, y - tall / 2.0 - 9.0), 12.0, INK, &capital(&self.scene.armies[store.army])))
            rect x=(fixed(x - 27.0)) y=(fixed(y - tall / 2.0)) width="54" height=(fixed(tall)) rx="26"
                fill=(LIGHT) stroke=(INK) stroke-width="0.8" {}
            (heap((x, y), drawn, stretch))
            g font-weight="bold" { (lettering((x, y + tall / 2.0 + 10.0), 15.0, INK, &store.seeds.to_string())) }
        }
    }

    pub fn labels(&self) -> Markup {
        let (board, size) = (&self.scene.board, 13.0 * self.magnification().min(1.25));
        let below = if self.is_ring() { -0.6 } else { -0.89 };
        html! {
            @for file in 0..board.files {
                (lettering(self.point(file.into(), below), size, FAINT, &file_letter(file.into()).to_string()))
            }
            @for rank in (0..board.ranks).filter(|_| !self.is_ring()) {
                @let (_, y) = self.point(0.0, rank.into());
                (lettering((self.corner.0 - 12.0, y), size, FAINT, &(rank + 1).to_string()))
            }
        }
    }
}

/// Seeds packed as in a sunflower's head, made taller by `stretch`.
fn heap((x, y): Point, seeds: u16, stretch: f64) -> Markup {
    const GOLDEN_ANGLE: f64 = 2.399_963;
    // A few seeds lie in a circle, where they can be counted at a glance.
    let spot = |seed: f64| match seeds {
        1 => (0.0, 0.0),
        2..=6 => (
            3.4 + 1.1 * f64::from(seeds),
            TAU * (seed + 0.5) / f64::from(seeds),
        ),
        _ => (3.8 * ((seed + 0.5) / stretch).sqrt(), GOLDEN_ANGLE * seed),
    };
    let (size, tall) = if seeds <= 6 {
        (4.0, 1.0)
    } else {
        (3.1, stretch)
    };
    html! {
        g fill=(SEED) { @for (radius, angle) in (0..seeds).map(|seed| spot(seed.into())) {
            circle cx=(fixed(x + radius * angle.sin())) cy=(fixed(y - tall * radius * angle.cos())) r=(size) {}
        } }
    }
}
