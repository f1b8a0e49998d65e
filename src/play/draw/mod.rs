//! Draws a scene, as text for a terminal or as SVG.

mod canvas;
mod curve;
mod figure;
mod geometry;
mod holes;
mod holes_text;
mod key;
mod lines;
mod lines_text;
mod surface;
mod svg;
mod text;
mod trays;

pub use key::{colours, key, notes};
pub use svg::{Hotspot, Role, Svg, plate, thumbnail};
pub use text::text;

use crate::rules::Scene;

/// The colours that armies are commonly named after.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Colour {
    White,
    Black,
    Red,
    Green,
    Yellow,
    Blue,
}

impl Colour {
    /// An army's own colour, or else one by its place in the order of play.
    fn of(scene: &Scene, army: usize) -> Colour {
        use Colour::{Black, Blue, Green, Red, White, Yellow};
        match scene.armies[army].as_str() {
            "white" => White,
            "black" => Black,
            "red" => Red,
            "green" => Green,
            "yellow" => Yellow,
            "blue" => Blue,
            _ if scene.armies.len() == 2 => [White, Black][army],
            _ => [White, Red, Black, Green][army],
        }
    }
}

fn file_letter(file: i32) -> char {
    char::from(b'a' + file as u8)
}
