//! A scene as an SVG figure: a warning if there is one, the board, the armies
//! and a key.

use maud::{Markup, html};

use super::figure::{self, ACCENT, FAINT, INK, fixed};
use super::geometry::{Geometry, MARGIN, Point, magnification};
use super::kinds;
use crate::play::words::{capital, status};
use crate::rules::{Match, Place, Scene};

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// Each has lining figures, which sit in the middle of a piece.
const FONT: &str = "Palatino, 'Palatino Linotype', P052, 'Times New Roman', serif";
const NARROWEST: f64 = 360.0;

// The measures of the print, before it is magnified to suit the board.
const PRINT: f64 = 12.5;
const LINE: f64 = 17.0;
/// A generous width for one character.
const CHARACTER: f64 = 6.0;
const ROW: f64 = 30.0;
const ROW_WIDTH: f64 = 240.0;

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
    /// Something stands there that can move.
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
    let (width, height) = Geometry::size(&scene.board);
    let at = Geometry::new(&scene.board, (EDGE, EDGE));
    html! {
        svg xmlns=(NAMESPACE)
            viewBox=(format!("0 0 {:.0} {:.0}", width + 2.0 * EDGE, height + 2.0 * EDGE)) font-family=(FONT) {
            (figure::board(scene, &at))
            @for cell in scene.board.all() { (figure::pieces(scene, &at, cell)) }
        }
    }
}

/// Where each part of the figure lies.
struct Layout<'s> {
    scene: &'s Scene,
    board: Geometry<'s>,
    /// How much the print is magnified.
    scale: f64,
    /// The top left of the rows that show each army.
    armies: Point,
    /// The foot of the board and those rows.
    foot: f64,
}

impl Svg<'_> {
    pub fn draw(&self, scene: &Scene) -> Markup {
        let width = (Geometry::size(&scene.board).0 + 2.0 * MARGIN).max(NARROWEST);
        let scale = magnification(&scene.board);
        let wrap = |text: &str| -> Vec<String> {
            let room = (width - 2.0 * MARGIN) / (CHARACTER * scale);
            textwrap::wrap(text, room as usize)
                .into_iter()
                .map(String::from)
                .collect()
        };
        let warning = self.warning.map(wrap).unwrap_or_default();
        let caption = self
            .caption
            .map(|caption| wrap(&format!("{caption} {}", key(scene))));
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
                (figure::board(scene, &layout.board))
                (figure::labels(scene, &layout.board))
                @for cell in scene.board.all() { (figure::pieces(scene, &layout.board, cell)) }
                (layout.armies())
                g fill=(FAINT) { (lines(&caption, layout.foot)) }
                @for hotspot in self.hotspots { (layout.hotspot(hotspot, is_holding)) }
            }
        }
    }
}

impl<'s> Layout<'s> {
    /// The armies go under the board, or in its empty corner if it has one.
    fn new(scene: &'s Scene, width: f64, top: f64) -> Layout<'s> {
        let (size, scale) = (Geometry::size(&scene.board), magnification(&scene.board));
        let board = Geometry::new(&scene.board, ((width - size.0) / 2.0, top));
        let rows = ROW * scale * scene.reserves.len().max(1) as f64;
        let bottom = top + size.1;
        let is_race = !scene.reserves.is_empty();
        let (armies, foot) = if is_race && board.has_empty_corner((ROW_WIDTH * scale, rows)) {
            ((board.corner.0, bottom - rows), bottom + MARGIN / 2.0)
        } else {
            // A battle's files are lettered under the board.
            let below = bottom + if is_race { MARGIN / 2.0 } else { MARGIN };
            ((MARGIN, below), below + rows)
        };
        Layout {
            scene,
            board,
            scale,
            armies,
            foot,
        }
    }

    /// The men off the board, an army to a row; in a battle, just the armies.
    fn armies(&self) -> Markup {
        let scene = self.scene;
        let words = |(x, y): Point, text: &str| {
            html! {
                text x=(fixed(x + 16.0)) y=(fixed(y + 4.4)) fill=(INK) { (text) }
            }
        };
        let men = |army, at, count: u8, text: &str| {
            html! {
                (figure::token(scene, army, at, 10.5, &count.to_string()))
                (words(at, text))
            }
        };
        html! {
            g transform=(self.print()) font-size=(PRINT) {
                @for (army, name) in scene.armies.iter().enumerate().filter(|_| scene.reserves.is_empty()) {
                    @let at = (8.0 + 80.0 * army as f64, ROW / 2.0);
                    (figure::token(scene, army, at, 7.5, "")) (words(at, &capital(name)))
                }
                @for reserve in &scene.reserves {
                    @let (waiting, home) = (self.pile(reserve.army, false), self.pile(reserve.army, true));
                    @let lost = if reserve.lost > 0 { format!(", {} lost", reserve.lost) } else { String::new() };
                    (words((-16.0, waiting.1), &capital(&scene.armies[reserve.army])))
                    @if reserve.is_used {
                        (men(reserve.army, waiting, reserve.waiting, "waiting"))
                        (men(reserve.army, home, reserve.home, &format!("home{lost}")))
                    } @else {
                        (figure::token(scene, reserve.army, waiting, 7.5, ""))
                    }
                }
            }
        }
    }

    /// From the measures of the armies' rows to those of the figure.
    fn print(&self) -> String {
        format!(
            "translate({:.1} {:.1}) scale({:.2})",
            self.armies.0, self.armies.1, self.scale
        )
    }

    /// Where in those rows an army's men are shown, waiting or home.
    fn pile(&self, army: usize, is_home: bool) -> Point {
        let row = self
            .scene
            .reserves
            .iter()
            .position(|reserve| reserve.army == army);
        (
            if is_home { 158.0 } else { 68.0 },
            ROW * (row.unwrap_or(0) as f64 + 0.5),
        )
    }

    /// While a piece is held, the others can be clicked but are not outlined.
    fn hotspot(&self, hotspot: &Hotspot, is_holding: bool) -> Markup {
        let round = |(x, y): Point| {
            (
                format!("M{:.1} {:.1}h82v28h-82Z", x - 16.0, y - 14.0),
                Some(self.print()),
            )
        };
        // Drawn in, so that neighbours do not merge, but not over a step's number.
        let inset = if self.scene.numbers.is_empty() {
            0.05
        } else {
            0.015
        };
        let (outline, transform) = match hotspot.place {
            Place::Cell(cell) => (self.board.outline(cell, inset), None),
            Place::Waiting(army) => round(self.pile(army, false)),
            Place::Home(army) => round(self.pile(army, true)),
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
                path.reach d=(outline) transform=[transform] fill=(ACCENT) fill-opacity=(tint)
                    stroke=(ACCENT) stroke-width=(width) stroke-dasharray=(dashes) {}
            }
        }
    }
}

/// What the letters and signs of a figure mean, and what it cannot show.
pub fn key(scene: &Scene) -> String {
    let turned = if scene.reserves.is_empty() {
        "faces the other way"
    } else {
        "is in the home lane"
    };
    // The space within an entry must not break.
    let kinds = Vec::from_iter(kinds(scene).iter().map(|kind| kind.replace(' ', "\u{a0}")));
    let pieces = || scene.pieces.iter();
    let signs = [
        (!kinds.is_empty()).then(|| kinds.join(", ")),
        scene
            .numbered_for
            .as_ref()
            .map(|seat| format!("The numbers are {}’s steps", capital(seat))),
        (!scene.links.is_empty()).then(|| "An arrow carries a man along it".to_owned()),
        pieces()
            .any(|piece| piece.turned)
            .then(|| format!("A piece with a dot {turned}")),
        pieces()
            .any(|piece| piece.frozen)
            .then(|| "A piece in a dashed ring is frozen".to_owned()),
        scene
            .turning_ring
            .map(|ring| format!("Ring {} can be turned", ring + 1)),
        (!scene.highlights.is_empty()).then(|| "Dark corners mark the last move".to_owned()),
    ];
    let notes = scene.notes.iter().map(|note| capital(note));
    let sentences = signs.into_iter().flatten().chain(notes);
    Vec::from_iter(sentences.map(|sentence| sentence + ".")).join(" ")
}
