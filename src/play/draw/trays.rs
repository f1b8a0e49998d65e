//! The armies and their piles, in an SVG figure: a row for each, or one row for
//! all if none has a pile.

use maud::{Markup, html};

use super::figure::{INK, fixed, token};
use super::geometry::Point;
use super::svg::PRINT;
use crate::play::words::capital;
use crate::rules::Scene;

// Before they are magnified to suit the board.
const ROW: f64 = 30.0;
const PILE: f64 = 90.0;

pub struct Trays<'s> {
    scene: &'s Scene,
    /// The top left.
    corner: Point,
    scale: f64,
}

impl<'s> Trays<'s> {
    pub fn new(scene: &'s Scene, corner: Point, scale: f64) -> Trays<'s> {
        Trays {
            scene,
            corner,
            scale,
        }
    }

    pub fn size(scene: &Scene, scale: f64) -> Point {
        let (width, rows) = match most_piles(scene) {
            0 => ((name_width(scene) + 28.0) * scene.trays.len() as f64, 1),
            piles => (
                name_width(scene) + 8.0 + PILE * piles as f64,
                scene.trays.len(),
            ),
        };
        (scale * width, scale * ROW * rows as f64)
    }

    pub fn draw(&self) -> Markup {
        let (scene, (left, top)) = (self.scene, self.corner);
        let words = |(x, y): Point, text: &str| {
            html! { text x=(fixed(x + 16.0)) y=(fixed(y + 4.4)) fill=(INK) { (text) } }
        };
        html! {
            g transform=(format!("translate({left:.1} {top:.1}) scale({:.2})", self.scale)) font-size=(PRINT) {
                @for (row, tray) in scene.trays.iter().enumerate() {
                    @let (army, name) = (Some(tray.army), capital(&scene.armies[tray.army]));
                    @if most_piles(scene) == 0 {
                        @let at = (8.0 + (name_width(scene) + 28.0) * row as f64, ROW / 2.0);
                        (token(scene, army, at, 7.5, "")) (words(at, &name))
                    } @else {
                        (words((-16.0, self.pile(row, 0).1), &name))
                        @if tray.piles.is_empty() { (token(scene, army, self.pile(row, 0), 7.5, "")) }
                        @for (column, pile) in tray.piles.iter().enumerate() {
                            @let at = self.pile(row, column);
                            (token(scene, army, at, 10.5, &pile.count.to_string())) (words(at, pile.name))
                        }
                    }
                }
            }
        }
    }

    /// The middle of a pile's counter, before it is magnified.
    fn pile(&self, row: usize, column: usize) -> Point {
        (
            name_width(self.scene) + 16.0 + PILE * column as f64,
            ROW * (row as f64 + 0.5),
        )
    }

    /// A box round a pile and its name, as the data of an SVG path.
    pub fn outline(&self, army: usize, name: &str) -> String {
        let mut trays = self.scene.trays.iter().enumerate();
        let found = trays
            .find(|(_, tray)| tray.army == army)
            .map(|(row, tray)| {
                let column = tray.piles.iter().position(|pile| pile.name == name);
                self.pile(row, column.unwrap_or(0))
            });
        let (x, y) = found.unwrap_or_else(|| self.pile(0, 0));
        let [left, top, width, height] =
            [x - 16.0, y - 14.0, PILE - 8.0, 28.0].map(|length| length * self.scale);
        let (left, top) = (self.corner.0 + left, self.corner.1 + top);
        format!("M{left:.1} {top:.1}h{width:.1}v{height:.1}h-{width:.1}Z")
    }
}

fn most_piles(scene: &Scene) -> usize {
    let piles = scene.trays.iter().map(|tray| tray.piles.len());
    piles.max().unwrap_or(0)
}

/// Room for the longest name of an army.
fn name_width(scene: &Scene) -> f64 {
    let longest = scene.armies.iter().map(|name| name.chars().count()).max();
    (7.0 * longest.unwrap_or(0) as f64).max(52.0)
}
