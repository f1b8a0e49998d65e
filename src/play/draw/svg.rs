//! A scene as an SVG figure: a warning if there is one, the board, the trays
//! and a key.

use maud::{Markup, html};

use super::figure::{ACCENT, FAINT, INK, fixed};
use super::geometry::MARGIN;
use super::key;
use super::surface::Plan;
use super::trays::Trays;
use crate::play::words::status;
use crate::rules::{Labels, Match, Place, Scene};

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// Each has lining figures, which sit in the middle of a piece.
const FONT: &str = "Palatino, 'Palatino Linotype', P052, 'Times New Roman', serif";
const NARROWEST: f64 = 360.0;

// The measures of the print, before it is magnified to suit the board.
pub const PRINT: f64 = 12.5;
const LINE: f64 = 17.0;
/// A generous width for one character.
const CHARACTER: f64 = 6.0;

/// How a scene is to be drawn.
#[derive(Default)]
pub struct Svg<'a> {
    /// For those who cannot see it.
    pub title: &'a str,
    /// Printed above the board.
    pub warning: Option<&'a str>,
    /// Printed below, after the key. With none, the key is left to the page too.
    pub caption: Option<&'a str>,
    pub hotspots: &'a [Hotspot],
}

/// A place that is a link.
pub struct Hotspot {
    pub place: Place,
    pub role: Role,
    pub href: String,
    pub label: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Something stands there that can move, or a tap does something.
    Movable,
    Selected,
    /// What is selected can go there.
    Target,
}

/// A position as a figure that stands by itself, in a paper or a file.
pub fn plate(current: &Match) -> Markup {
    let header = &current.game.ruleset.header;
    let (warning, caption) = (header.warning(), status(current));
    let svg = Svg {
        title: &format!("{}: {}", header.title, current.position()),
        warning: warning.as_deref(),
        caption: Some(&caption),
        hotspots: &[],
    };
    svg.draw(&current.scene())
}

/// The board and what stands on it, to be seen small.
pub fn thumbnail(scene: &Scene) -> Markup {
    const EDGE: f64 = 8.0;
    let (width, height) = Plan::size(scene);
    html! {
        svg xmlns=(NAMESPACE)
            viewBox=(format!("0 0 {:.0} {:.0}", width + 2.0 * EDGE, height + 2.0 * EDGE)) font-family=(FONT) {
            (Plan::new(scene, (EDGE, EDGE)).draw(html! {}))
        }
    }
}

/// Where each part of the figure lies.
struct Layout<'s> {
    plan: Plan<'s>,
    trays: Trays<'s>,
    /// The foot of the board and the trays.
    foot: f64,
}

impl Svg<'_> {
    pub fn draw(&self, scene: &Scene) -> Markup {
        let width = (Plan::size(scene).0 + 2.0 * MARGIN).max(NARROWEST);
        let scale = Plan::magnification(scene);
        let wrap = |text: &str| -> Vec<String> {
            let room = (width - 2.0 * MARGIN) / (CHARACTER * scale);
            textwrap::wrap(text, room as usize)
                .into_iter()
                .map(String::from)
                .collect()
        };
        let warning = self.warning.map(wrap).unwrap_or_default();
        let caption = self.caption.map(|caption| {
            wrap(&format!(
                "{caption} {} {}",
                key::key(scene),
                key::notes(scene)
            ))
        });
        let caption = caption.unwrap_or_default();
        let leading = LINE * scale;
        let lines = |lines: &[String], top: f64| {
            html! {
                @for (number, line) in (1..).zip(lines) {
                    text x=(MARGIN) y=(fixed(top + leading * f64::from(number)))
                        font-size=(fixed(PRINT * scale)) { (line) }
                }
            }
        };
        let is_holding = self.hotspots.iter().any(|spot| spot.role == Role::Selected);
        let layout = Layout::new(scene, width, leading * warning.len() as f64 + MARGIN);
        let height = layout.foot + leading * caption.len() as f64 + 8.0 * scale;
        html! {
            svg xmlns=(NAMESPACE) viewBox=(format!("0 0 {width:.0} {height:.0}"))
                width=(format!("{width:.0}")) height=(format!("{height:.0}"))
                role=(if self.hotspots.is_empty() { "img" } else { "group" }) aria-label=(self.title)
                    font-family=(FONT) {
                @if self.caption.is_some() { title { (self.title) } }
                g font-style="italic" fill=(INK) { (lines(&warning, 0.0)) }
                (layout.plan.draw(layout.plan.labels()))
                (layout.trays.draw())
                g fill=(FAINT) { (lines(&caption, layout.foot)) }
                @for hotspot in self.hotspots { (layout.hotspot(hotspot, is_holding)) }
            }
        }
    }
}

impl<'s> Layout<'s> {
    /// The trays go under the board, or in its empty corner if it has one.
    fn new(scene: &'s Scene, width: f64, top: f64) -> Layout<'s> {
        let (size, scale) = (Plan::size(scene), Plan::magnification(scene));
        let (left, bottom) = ((width - size.0) / 2.0, top + size.1);
        let (plan, room) = (Plan::new(scene, (left, top)), Trays::size(scene, scale));
        let (corner, foot) = match scene.labels {
            // The files are lettered under the board.
            Labels::Coordinates => ((MARGIN, bottom + MARGIN), bottom + MARGIN + room.1),
            Labels::Steps { .. } if plan.has_empty_corner(room) => {
                ((left, bottom - room.1), bottom + MARGIN / 2.0)
            }
            Labels::Steps { .. } => {
                let below = bottom + MARGIN / 2.0;
                ((MARGIN, below), below + room.1)
            }
        };
        let trays = Trays::new(scene, corner, scale);
        Layout { plan, trays, foot }
    }

    /// While a piece is held, the others can be clicked but are not outlined.
    fn hotspot(&self, hotspot: &Hotspot, is_holding: bool) -> Markup {
        let outline = match hotspot.place {
            Place::Cell(cell) => self.plan.outline(cell),
            Place::Pile(army, name) => self.trays.outline(army, name),
        };
        let (class, tint, width, dashes) = match hotspot.role {
            Role::Movable if is_holding => ("movable", 0.0, 0.0, "none"),
            Role::Movable => ("movable", 0.0, 1.6, "none"),
            Role::Selected => ("selected", 0.12, 3.5, "none"),
            Role::Target => ("target", 0.22, 2.2, "5 3"),
        };
        html! {
            a href=(hotspot.href) class=(class) aria-label=(hotspot.label) {
                title { (hotspot.label) }
                path.reach d=(outline) fill=(ACCENT) fill-opacity=(tint)
                    stroke=(ACCENT) stroke-width=(width) stroke-dasharray=(dashes) {}
            }
        }
    }
}
