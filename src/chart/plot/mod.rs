//! Figures for print: SVG files that stand alone, with a legend and a caption.

mod gather;
mod map;
mod series;
mod timeline;

use std::ops::RangeInclusive;

use maud::{Markup, html};

use crate::evidence::date::Date;
use crate::evidence::place::Point;

/// In millimetres. The usual one suits a column of a two-column journal.
pub const WIDTHS: RangeInclusive<u16> = 60..=300;
pub const USUAL_WIDTH: u16 = 85;

/// The figure's units to a millimetre.
const UNITS: f64 = 4.0;
/// Lettering is 7 points at any width.
const TEXT: f64 = 10.0;
const LEADING: f64 = 13.0;
/// A generous width for one character.
const CHARACTER: f64 = 5.3;
const FONT: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const INK: &str = "#222";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Map,
    Timeline,
}

/// A record, as far as a figure needs it.
pub struct Item {
    pub points: Vec<Point>,
    /// The points are only the middles of areas that it names.
    pub is_rough: bool,
    pub date: Option<Date>,
    /// Its values of whatever the figure is divided by.
    pub keys: Vec<String>,
}

pub struct Plot {
    pub items: Vec<Item>,
    /// What the figure is divided by, as a noun: `game`.
    pub by: Option<String>,
    /// Keys that are shown first and in this order. The commonest follow.
    pub order: Vec<String>,
    /// Which records these are, as a phrase.
    pub query: String,
    /// Sentences that follow: how the keys were given, and whose data it is.
    pub remarks: Vec<String>,
    /// In millimetres.
    pub width: u16,
}

/// A part of a figure, drawn from its own top left.
struct Part {
    drawing: Markup,
    height: f64,
}

impl Plot {
    /// Why [`Plot::draw`] has nothing to draw.
    pub fn lack(&self, kind: Kind) -> &'static str {
        match kind {
            _ if self.items.is_empty() => "nothing matched",
            Kind::Map => "nothing matched that has a place",
            Kind::Timeline => "nothing matched that has a date",
        }
    }

    /// `None` if no record has what this kind of figure shows.
    pub fn draw(&self, kind: Kind) -> Option<String> {
        let (width, series) = (UNITS * f64::from(self.width), series::divide(self));
        let (mut parts, mut caption) = match kind {
            Kind::Map => map::draw(self, &series, width)?,
            Kind::Timeline => timeline::draw(self, &series, width)?,
        };
        let by = self
            .by
            .as_ref()
            .map(|by| format!(", by {by}"))
            .unwrap_or_default();
        let title = format!("{}{by}.", self.query);
        caption.insert(0, title.clone());
        if series.iter().map(|one| one.items.len()).sum::<usize>() > self.items.len() {
            caption.push("A record may be in several groups.".to_owned());
        }
        caption.extend(self.remarks.iter().cloned());
        parts.push(paragraph(&caption.join(" "), width));
        let tops = Vec::from_iter(parts.iter().scan(0.0, |foot, part| {
            Some(std::mem::replace(foot, *foot + part.height))
        }));
        let height: f64 = parts.iter().map(|part| part.height).sum();
        let figure = html! {
            svg xmlns="http://www.w3.org/2000/svg" width={ (self.width) "mm" } height={ (fixed(height / UNITS)) "mm" }
                viewBox={ "0 0 " (width) " " (fixed(height)) } role="img" font-family=(FONT) font-size=(TEXT) fill=(INK) {
                title { (title) }
                rect width=(width) height=(fixed(height)) fill="#fff" {}
                @for (part, top) in parts.iter().zip(tops) {
                    g transform={ "translate(0 " (fixed(top)) ")" } { (part.drawing) }
                }
            }
        };
        Some(crate::escape::text(&figure.into_string()).into_owned() + "\n")
    }
}

fn paragraph(text: &str, width: f64) -> Part {
    let lines = textwrap::wrap(text, (width / (0.9 * CHARACTER)) as usize);
    Part {
        drawing: html! { @for (number, line) in (1..).zip(&lines) {
            text x="0" y=(fixed(3.0 + LEADING * 0.92 * f64::from(number))) { (line) " " }
        } },
        height: 8.0 + LEADING * 0.92 * lines.len() as f64,
    }
}

/// Entries of a legend, each a sign about its own origin and some words, in as
/// few lines as they fit.
fn legend(entries: Vec<(Markup, String)>, width: f64) -> Part {
    let (mut x, mut y, mut drawn) = (0.0, LEADING, Vec::new());
    for (sign, words) in entries {
        let words = shortened(&words, width - 16.0);
        let length = 24.0 + CHARACTER * words.chars().count() as f64;
        if x > 0.0 && x + length > width + 8.0 {
            (x, y) = (0.0, y + LEADING);
        }
        drawn.push(html! {
            g transform={ "translate(" (fixed(x + 6.5)) " " (fixed(y - 3.5)) ")" } { (sign) }
            text x=(fixed(x + 16.0)) y=(fixed(y)) { (words) }
        });
        x += length;
    }
    Part {
        height: if drawn.is_empty() { 0.0 } else { y + 2.0 },
        drawing: html! { @for entry in drawn { (entry) } },
    }
}

/// Cut in the middle, if it would be wider than `room`.
fn shortened(text: &str, room: f64) -> String {
    let (chars, most) = (
        Vec::from_iter(text.chars()),
        (room / (0.9 * CHARACTER)) as usize,
    );
    if chars.len() <= most {
        return text.to_owned();
    }
    let (head, tail) = (&chars[..most - 10], &chars[chars.len() - 9..]);
    format!("{}…{}", String::from_iter(head), String::from_iter(tail))
}

fn fixed(number: f64) -> String {
    format!("{number:.1}")
}

/// `1 record`, `12 records`
fn records(count: usize) -> String {
    crate::catalogue::wording::counted(count, "record")
}
