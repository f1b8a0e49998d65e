//! A scene's surface, laid out in an SVG figure.

use maud::{Markup, html};

use super::figure;
use super::geometry::{Geometry, Point, magnification};
use super::holes::Holes;
use crate::rules::{Cell, Scene, Surface};

pub enum Plan<'s> {
    Board(&'s Scene, Geometry<'s>),
    Holes(Holes<'s>),
}

impl<'s> Plan<'s> {
    /// `corner` is the top left of the board itself.
    pub fn new(scene: &'s Scene, corner: Point) -> Plan<'s> {
        match &scene.surface {
            Surface::Board => Plan::Board(scene, Geometry::new(&scene.board, corner)),
            Surface::Holes { holes, stores } => {
                Plan::Holes(Holes::new(scene, holes, stores, corner))
            }
        }
    }

    pub fn size(scene: &Scene) -> Point {
        match Plan::new(scene, (0.0, 0.0)) {
            Plan::Board(..) => Geometry::size(&scene.board),
            Plan::Holes(holes) => holes.size(),
        }
    }

    /// How much the print about the board is enlarged.
    pub fn magnification(scene: &Scene) -> f64 {
        match Plan::new(scene, (0.0, 0.0)) {
            Plan::Board(..) => magnification(&scene.board),
            Plan::Holes(holes) => holes.magnification(),
        }
    }

    /// The board and what is on it, with `labels` between the two.
    pub fn draw(&self, labels: Markup) -> Markup {
        match self {
            Plan::Board(scene, at) => html! {
                (figure::board(scene, at))
                (labels)
                @for cell in scene.board.all() { (figure::pieces(scene, at, cell)) }
                @for tag in figure::shown_tags(scene) { (figure::tag(scene, at, tag)) }
            },
            Plan::Holes(holes) => html! { (holes.draw()) (labels) },
        }
    }

    pub fn labels(&self) -> Markup {
        match self {
            Plan::Board(scene, at) => figure::labels(scene, at),
            Plan::Holes(holes) => holes.labels(),
        }
    }

    /// A place's edge, as the data of an SVG path.
    pub fn outline(&self, cell: Cell) -> String {
        match self {
            // Drawn in, so that neighbours do not merge, but not over a step's number.
            Plan::Board(scene, at) if figure::has_steps(scene) => at.outline(cell, 0.015),
            Plan::Board(_, at) => at.outline(cell, 0.05),
            Plan::Holes(holes) => holes.outline(cell),
        }
    }

    /// Whether something of this size would cover no place at the bottom left.
    pub fn has_empty_corner(&self, size: Point) -> bool {
        matches!(self, Plan::Board(_, at) if at.has_empty_corner(size))
    }
}
