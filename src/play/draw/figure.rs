//! The parts of an SVG figure: cells, marks and pieces. Armies differ in shape
//! as well as in colour, so that a figure survives being printed in grey.

use maud::{Markup, html};

use super::geometry::{CELL, Geometry, Point, is_free, magnification};
use super::{Colour, file_letter, lines};
use crate::rules::{Board, Cell, Labels, Mark, Piece, Scene, Shape, Style, Tag};

pub const INK: &str = "#2b2620";
pub const FAINT: &str = "#6b6052";
pub const LIGHT: &str = "#faf5ea";
pub const DARK: &str = "#e0d2b6";
pub const LAST_MOVE: &str = "#f5e3a3";
pub const ACCENT: &str = "#1f5c8b";

pub fn fixed(number: f64) -> String {
    format!("{number:.1}")
}

/// Centred on a point. The shift stands in for `dominant-baseline`, which some
/// programs that place figures do not know.
pub fn lettering((x, y): Point, size: f64, fill: &str, text: &str) -> Markup {
    html! {
        text x=(fixed(x)) y=(fixed(y + 0.35 * size)) font-size=(fixed(size)) fill=(fill)
            text-anchor="middle" { (text) }
    }
}

pub fn board(scene: &Scene, at: &Geometry) -> Markup {
    let board = &scene.board;
    if board.is_lined() {
        return html! {
            (lines::board(scene, at))
            @for &(from, to) in &scene.links { (link(at.centre(from), at.centre(to))) }
            @for &(cell, mark) in &board.marks { (sign(scene, at, cell, mark)) }
        };
    }
    let ruled = is_ruled(board);
    let (width, height) = Geometry::size(board);
    let fill = |cell: Cell| {
        let (file, rank) = board.place(cell);
        match board.style {
            _ if scene.highlights.contains(&cell) => LAST_MOVE,
            Style::Chequered if (file + rank) % 2 == 0 => DARK,
            _ => LIGHT,
        }
    };
    html! {
        @if !ruled && board.shape == Shape::Grid {
            rect x=(fixed(at.corner.0 - 6.0)) y=(fixed(at.corner.1 - 6.0)) width=(fixed(width + 12.0))
                height=(fixed(height + 12.0)) rx="14" fill=(LIGHT) stroke=(INK) {}
        }
        g stroke=(if ruled { INK } else { "none" }) stroke-width="0.8" stroke-linejoin="round" {
            @for cell in board.all() { path d=(at.outline(cell, 0.0)) fill=(fill(cell)) {} }
        }
        @for &cell in &scene.highlights { path d=(at.dog_ear(cell)) fill=(FAINT) {} }
        @if !board.lines().is_empty() { (lines::strokes(board, at, FAINT)) }
        @if board.style == Style::Lines {
            @for file in (0..board.files).map(f64::from) {
                (segment(at.point(file, -0.4), at.point(file, f64::from(board.ranks) - 0.6), INK, 2.0))
            }
        }
        @for &(from, to) in &scene.links { (link(at.centre(from), at.centre(to))) }
        @if board.style == Style::Holes {
            @for (x, y) in board.all().map(|cell| at.centre(cell)) {
                circle cx=(fixed(x)) cy=(fixed(y)) r="4.5" fill=(FAINT) {}
            }
        }
        @for &(cell, mark) in &board.marks { (sign(scene, at, cell, mark)) }
        @if let Some(ring) = scene.turning_ring {
            @for edge in [-0.5, 0.5] {
                circle cx=(fixed(at.middle().0)) cy=(fixed(at.middle().1))
                    r=(fixed(at.radius(f64::from(ring) + edge))) fill="none" stroke=(INK) stroke-width="2.6" {}
            }
        }
    }
}

pub fn segment((x1, y1): Point, (x2, y2): Point, stroke: &str, width: f64) -> Markup {
    html! {
        line x1=(fixed(x1)) y1=(fixed(y1)) x2=(fixed(x2)) y2=(fixed(y2)) stroke=(stroke)
            stroke-width=(width) stroke-linecap="round" {}
    }
}

/// An arrow, bowed so that it clears the cells between.
fn link((x1, y1): Point, (x2, y2): Point) -> Markup {
    let (dx, dy) = (x2 - x1, y2 - y1);
    let bow = 1.1 * CELL / dx.hypot(dy).max(1.0);
    let (x, y) = ((x1 + x2) / 2.0 - dy * bow, (y1 + y2) / 2.0 + dx * bow);
    let heading = (y2 - y).atan2(x2 - x);
    let back = |reach: f64, turn: f64| {
        let (sin, cos) = (heading + turn).sin_cos();
        format!("{:.1} {:.1}", x2 - reach * cos, y2 - reach * sin)
    };
    html! {
        path d=(format!("M{x1:.1} {y1:.1}Q{x:.1} {y:.1} {}", back(20.0, 0.0))) fill="none"
            stroke=(FAINT) stroke-width="1.4" {}
        path d=(format!("M{}L{}L{}Z", back(12.0, 0.0), back(23.0, 0.19), back(23.0, -0.19))) fill=(FAINT) {}
    }
}

/// Where a piece stands in a cell: aside, if a step's number has the corner.
fn stand(scene: &Scene, at: &Geometry, cell: Cell) -> Point {
    let (x, y) = at.centre(cell);
    let is_aside = has_steps(scene) && is_ruled(&scene.board) && !has_large_steps(&scene.board);
    if is_aside { (x + 2.0, y + 4.0) } else { (x, y) }
}

pub fn has_steps(scene: &Scene) -> bool {
    matches!(scene.labels, Labels::Steps { .. })
}

/// Half a rank, from this one towards the middle of the board.
fn inward(board: &Board, rank: i32) -> f64 {
    if 2 * rank < board.ranks.into() {
        0.5
    } else {
        -0.5
    }
}

fn is_ruled(board: &Board) -> bool {
    matches!(board.style, Style::Plain | Style::Chequered)
}

fn sign(scene: &Scene, at: &Geometry, cell: Cell, mark: Mark) -> Markup {
    let (file, rank) = scene.board.place(cell);
    let ((x, y), reach) = match (scene.board.style, mark) {
        // Towards the middle of the line, where no man hides it.
        (Style::Lines, _) => (
            at.point(file.into(), f64::from(rank) + inward(&scene.board, rank)),
            11.0,
        ),
        (Style::Points, _) => (at.centre(cell), 11.0),
        (_, Mark::Cross) => (at.centre(cell), CELL * at.half_span(cell)),
        _ => (stand(scene, at, cell), 11.0),
    };
    html! {
        @match mark {
            Mark::Cross => @for slope in [-1.0, 1.0] {
                (segment((x - reach, y - slope * reach), (x + reach, y + slope * reach), FAINT, 0.9))
            },
            Mark::Dot => circle cx=(fixed(x)) cy=(fixed(y)) r=(reach) fill="none" stroke=(FAINT)
                stroke-width="1.6" {},
            Mark::Rosette => @for petal in 0..8 {
                ellipse cx=(fixed(x)) cy=(fixed(y - 9.0)) rx="3.1" ry="6.8" fill=(DARK) stroke=(FAINT)
                    stroke-width="0.7" transform=(format!("rotate({} {x:.1} {y:.1})", 45 * petal)) {}
            },
        }
    }
}

/// On a board of many cells, the steps are written large, where the men stand.
fn has_large_steps(board: &Board) -> bool {
    board.shape == Shape::Cross && board.style != Style::Holes
}

/// The numbers of the steps on which a track comes to one cell.
fn steps(board: &Board, at: &Geometry, cell: Cell, numbers: &[String]) -> Markup {
    let ((x, y), text) = (at.centre(cell), numbers.join("/"));
    if has_large_steps(board) {
        let size = if numbers.len() == 1 { 17.0 } else { 15.0 };
        let top = y - size * (numbers.len() - 1) as f64 / 2.0;
        return html! {
            @if board.mark(cell).is_some() {
                circle cx=(fixed(x)) cy=(fixed(y)) r=(7 + 4 * numbers.len()) fill=(LIGHT) {}
            }
            @for (line, number) in (0..).zip(numbers) {
                (lettering((x, top + size * f64::from(line)), size, FAINT, number))
            }
        };
    }
    if board.style == Style::Lines {
        let (file, rank) = board.place(cell);
        let end = at.point(
            f64::from(file) - 0.25,
            f64::from(rank) - 0.8 * inward(board, rank),
        );
        return lettering(end, 10.0, FAINT, &text);
    }
    let size = 10.0 * magnification(board).min(1.2);
    let is_crossed = board.mark(cell) == Some(Mark::Cross);
    let left = match (is_crossed, text.len()) {
        (false, ..3) => 14.5,
        (false, 3) => 11.0,
        _ => 0.0,
    };
    lettering(
        (x - left, y - CELL * at.half_span(cell) + 7.0),
        size,
        FAINT,
        &text,
    )
}

pub fn labels(scene: &Scene, at: &Geometry) -> Markup {
    match scene.labels {
        Labels::Coordinates if is_free(&scene.board) => lines::names(&scene.board, at),
        Labels::Coordinates => coordinates(&scene.board, at),
        Labels::Steps { .. } => {
            let is_hidden = |cell| {
                let is_covered =
                    has_large_steps(&scene.board) && scene.pieces_on(cell).next().is_some();
                is_covered || shown_tags(scene).any(|tag| tag.cell == cell)
            };
            html! { @for cell in scene.board.all().filter(|&cell| !is_hidden(cell)) {
                @let numbers = Vec::from_iter(scene.steps_on(cell).map(|step| step.to_string()));
                @if !numbers.is_empty() { (steps(&scene.board, at, cell, &numbers)) }
            } }
        }
    }
}

/// The tags whose numbers the board does not show already.
pub fn shown_tags(scene: &Scene) -> impl Iterator<Item = &Tag> {
    let is_new = |tag: &&Tag| scene.steps_on(tag.cell).all(|step| step != tag.step);
    scene.tags.iter().filter(is_new)
}

pub fn tag(scene: &Scene, at: &Geometry, tag: &Tag) -> Markup {
    let ((x, y), text) = (at.centre(tag.cell), tag.step.to_string());
    let (size, (fill, ink)) = (
        10.5 * magnification(&scene.board),
        colours(scene, Some(tag.army)),
    );
    let width = size * (0.6 + 0.5 * text.len() as f64);
    let (left, top) = (x - CELL / 2.0, y - CELL / 2.0);
    html! {
        rect.tag x=(fixed(left)) y=(fixed(top)) width=(fixed(width)) height=(fixed(1.2 * size)) rx="3"
            fill=(fill) stroke=(INK) stroke-width="0.8" {}
        (lettering((left + width / 2.0, top + 0.6 * size), size, ink, &text))
    }
}

fn coordinates(board: &Board, at: &Geometry) -> Markup {
    let size = 13.0 * magnification(board).min(1.25);
    html! {
        @for file in 0..board.files {
            (lettering(at.point(file.into(), -0.82), size, FAINT, &file_letter(file.into()).to_string()))
        }
        @for rank in 0..board.ranks {
            @let number = (rank + 1).to_string();
            @if board.shape == Shape::Rings {
                @let (x, y) = at.point(-0.5, rank.into());
                circle cx=(fixed(x)) cy=(fixed(y)) r="7.5" fill="#fff" stroke=(INK) stroke-width="0.8" {}
                (lettering((x, y), 11.0, INK, &number))
            } @else {
                (lettering(at.point(-0.82, rank.into()), size, FAINT, &number))
            }
        }
    }
}

/// An army's own colour, and one that can be read on it.
fn colours(scene: &Scene, army: Option<usize>) -> (&'static str, &'static str) {
    match army.map(|army| Colour::of(scene, army)) {
        None => ("#b9ad94", INK),
        Some(Colour::White) => ("#fff", INK),
        Some(Colour::Black) => (INK, "#fff"),
        Some(Colour::Red) => ("#a8322a", "#fff"),
        Some(Colour::Green) => ("#2f6f45", "#fff"),
        Some(Colour::Yellow) => ("#f0c84a", INK),
        Some(Colour::Blue) => ("#2f5596", "#fff"),
    }
}

/// A counter of an army, or of nobody, bearing some text.
pub fn token(scene: &Scene, army: Option<usize>, (x, y): Point, radius: f64, text: &str) -> Markup {
    let (fill, ink) = colours(scene, army);
    let size = radius * if text.len() > 2 { 0.9 } else { 1.1 };
    let polygon = |corners: u8, turn: f64, scale: f64| {
        let angles = (0..corners)
            .map(|corner| (f64::from(corner) + turn) * std::f64::consts::TAU / f64::from(corners));
        let points: Vec<String> = angles
            .map(|angle| {
                format!(
                    "{:.1},{:.1}",
                    x + scale * radius * angle.sin(),
                    y - scale * radius * angle.cos()
                )
            })
            .collect();
        html! { polygon points=(points.join(" ")) {} }
    };
    html! {
        g fill=(fill) stroke=(INK) stroke-width="1.3" stroke-linejoin="round" {
            @match army {
                None => (polygon(8, 0.5, 1.05)),
                Some(1) if scene.armies.len() > 2 => (polygon(4, 0.5, 1.24)),
                Some(2) => (polygon(6, 0.0, 1.1)),
                Some(3) => (polygon(4, 0.0, 1.22)),
                _ => circle cx=(fixed(x)) cy=(fixed(y)) r=(fixed(radius)) {},
            }
        }
        @if !text.is_empty() { g font-weight="bold" { (lettering((x, y), size, ink, text)) } }
    }
}

/// Everything that stands on a cell. Several stacks share it in miniature.
pub fn pieces(scene: &Scene, at: &Geometry, cell: Cell) -> Markup {
    let pieces: Vec<&Piece> = scene.pieces_on(cell).collect();
    let (board, (x, y)) = (&scene.board, stand(scene, at, cell));
    let spot = |index: usize| match pieces.len() {
        count if board.style == Style::Lines => {
            let radius = (40.0 / count as f64).min(13.5);
            (
                (
                    x,
                    y + 2.1 * radius * (index as f64 - (count - 1) as f64 / 2.0),
                ),
                radius,
            )
        }
        1 if has_large_steps(board) => ((x, y), 17.0),
        1 if !has_steps(scene) => ((x, y), 16.0),
        // Small enough for the petals to show.
        1 if board.mark(cell) == Some(Mark::Rosette) => ((x, y), 11.5),
        1 => ((x, y), 13.5),
        count => {
            let angle = (index as f64 + 0.25) * std::f64::consts::TAU / count as f64;
            ((x + 9.5 * angle.sin(), y - 9.5 * angle.cos()), 9.0)
        }
    };
    html! {
        @for (index, piece) in pieces.iter().enumerate() {
            @let ((x, y), radius) = spot(index);
            @let text = match &piece.kind {
                Some((letter, _)) => letter.to_string(),
                None if piece.count > 1 => piece.count.to_string(),
                None => String::new(),
            };
            @if piece.frozen {
                circle cx=(fixed(x)) cy=(fixed(y)) r=(fixed(radius + 3.5)) fill="none" stroke=(ACCENT)
                    stroke-width="2.2" stroke-dasharray="3 2.5" {}
            }
            (token(scene, piece.army, (x, y), radius, &text))
            @if piece.dot.is_some() {
                circle cx=(fixed(x + 0.75 * radius)) cy=(fixed(y - 0.75 * radius)) r="3.6" fill="#fff"
                    stroke=(INK) stroke-width="1.3" {}
            }
        }
    }
}
