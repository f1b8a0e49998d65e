//! Where a board's cells lie in a drawing.

use std::f64::consts::TAU;

use super::curve::bounds;
use crate::rules::{Board, Cell, Shape, Style, distance};

/// The side of a square cell, and the width of a ring.
pub const CELL: f64 = 44.0;
/// Room round the board for its coordinates.
pub const MARGIN: f64 = 26.0;

pub type Point = (f64, f64);

/// How far round a sector lies, in turns anticlockwise from the foot. The first
/// half of the sectors, where the first army usually stands, is at the bottom.
pub fn bearing(board: &Board, sector: f64) -> f64 {
    let sectors = f64::from(board.files);
    (sector + 0.5) / sectors - 0.25
}

/// A large board is seen reduced, so its lettering is made larger by this much.
pub fn magnification(board: &Board) -> f64 {
    let (width, height) = Geometry::size(board);
    (width.max(height) / 420.0).clamp(1.0, 1.45)
}

/// Whether a board is drawn by the positions of its places, and not as a grid
/// or rings of cells.
pub fn is_free(board: &Board) -> bool {
    let is_cells = matches!(board.shape, Shape::Grid | Shape::Rings | Shape::Cross);
    board.is_lined() || !is_cells || !board.is_lattice()
}

/// The distance between the two places that lie closest together.
pub fn closest(board: &Board) -> f64 {
    let pairs = board.all().flat_map(|a| (0..a).map(move |b| (a, b)));
    let apart = pairs.map(|(a, b)| distance(board.xy(a), board.xy(b)));
    apart.fold(f64::INFINITY, f64::min)
}

/// How the positions of a free board become those of the drawing.
#[derive(Clone, Copy)]
struct Projection {
    scale: f64,
    /// The position at the top left.
    origin: Point,
    /// Room for what stands on the outermost places, and for their names.
    border: f64,
    size: Point,
}

impl Projection {
    fn of(board: &Board) -> Option<Projection> {
        is_free(board).then_some(())?;
        let [low, high] = bounds(board);
        let (width, height) = (high.0 - low.0, high.1 - low.1);
        // Lines must show between the men, and a small board is not drawn tiny.
        let scale = match board.is_lined() {
            true => (1.1 * CELL / closest(board)).max(5.5 * CELL / width.max(height)),
            false => CELL / closest(board).min(1.0),
        };
        let border = if board.is_lattice() { 0.5 } else { 0.8 } * CELL;
        Some(Projection {
            scale,
            origin: (low.0, high.1),
            border,
            size: (scale * width + 2.0 * border, scale * height + 2.0 * border),
        })
    }
}

pub struct Geometry<'b> {
    board: &'b Board,
    free: Option<Projection>,
    /// The top left corner of the board itself.
    pub corner: Point,
}

impl<'b> Geometry<'b> {
    pub fn new(board: &'b Board, corner: Point) -> Geometry<'b> {
        let free = Projection::of(board);
        Geometry {
            board,
            free,
            corner,
        }
    }

    pub fn size(board: &Board) -> Point {
        if let Some(free) = Projection::of(board) {
            return free.size;
        }
        match board.shape {
            Shape::Rings => (2.0 * rim(board), 2.0 * rim(board)),
            _ => (
                CELL * f64::from(board.files),
                depth(board) * f64::from(board.ranks),
            ),
        }
    }

    /// The point at a file and a rank, of which whole numbers are the middles
    /// of cells.
    pub fn point(&self, file: f64, rank: f64) -> Point {
        let (left, top) = self.corner;
        if self.free.is_some() {
            return self.project((file + 1.0, rank + 1.0));
        }
        if self.board.shape != Shape::Rings {
            return (
                left + CELL * (file + 0.5),
                top + depth(self.board) * (f64::from(self.board.ranks) - rank - 0.5),
            );
        }
        let (angle, radius, rim) = (
            bearing(self.board, file) * TAU,
            self.radius(rank),
            rim(self.board),
        );
        (
            left + rim + radius * angle.sin(),
            top + rim + radius * angle.cos(),
        )
    }

    /// Where a position on the board lies in the drawing.
    pub fn project(&self, (x, y): Point) -> Point {
        let Some(free) = self.free else {
            return self.point(x - 1.0, y - 1.0);
        };
        (
            self.corner.0 + free.border + free.scale * (x - free.origin.0),
            self.corner.1 + free.border + free.scale * (free.origin.1 - y),
        )
    }

    pub fn radius(&self, rank: f64) -> f64 {
        rim(self.board) - CELL * (rank + 0.5)
    }

    pub fn middle(&self) -> Point {
        let (width, height) = Geometry::size(self.board);
        (self.corner.0 + width / 2.0, self.corner.1 + height / 2.0)
    }

    pub fn centre(&self, cell: Cell) -> Point {
        if self.free.is_some() {
            return self.project(self.board.xy(cell));
        }
        let (file, rank) = self.board.place(cell);
        self.point(file.into(), rank.into())
    }

    /// Half the width of a cell, in cells.
    pub fn half_span(&self, cell: Cell) -> f64 {
        self.board
            .hub
            .filter(|&(hub, _)| hub == cell)
            .map_or(0.5, |(_, span)| f64::from(span) / 2.0)
    }

    /// Whether something of this size would cover no cell at the bottom left.
    pub fn has_empty_corner(&self, (width, height): Point) -> bool {
        let is_clear = |(file, rank)| {
            CELL * f64::from(file) >= width || depth(self.board) * f64::from(rank) >= height
        };
        let mut places = self.board.all().map(|cell| self.board.place(cell));
        self.free.is_none() && self.board.shape != Shape::Rings && places.all(is_clear)
    }

    /// A small triangle in a cell's lower right corner, as the data of an SVG path.
    pub fn dog_ear(&self, cell: Cell) -> String {
        if self.free.is_some() {
            let ((x, y), ear) = (self.centre(cell), 0.24 * CELL);
            let (x, y) = (x + CELL / 2.0, y + CELL / 2.0);
            return format!("M{x:.1} {y:.1}h-{ear:.1}l{ear:.1} -{ear:.1}Z");
        }
        let ((file, rank), half) = (self.board.place(cell), self.half_span(cell));
        let (file, rank) = (f64::from(file) + half, f64::from(rank) - half);
        // On a ring, the cells widen towards the rim.
        let (near, far) = (self.point(file, rank), self.point(file - 0.1, rank));
        let across = 0.1 * 0.24 * CELL / (near.0 - far.0).hypot(near.1 - far.1);
        let [a, b, c] = [
            near,
            self.point(file - across, rank),
            self.point(file, rank + 0.24 * CELL / depth(self.board)),
        ]
        .map(|(x, y)| format!("{x:.1} {y:.1}"));
        format!("M{a}L{b}L{c}Z")
    }

    /// A cell's edge, drawn in by a part of a cell, as the data of an SVG path.
    pub fn outline(&self, cell: Cell, inset: f64) -> String {
        if self.free.is_some() {
            let ((x, y), half) = (self.centre(cell), CELL * (0.5 - inset));
            let (left, side) = (x - half, 2.0 * half);
            let arc = format!("a{half:.1} {half:.1} 0 1 0");
            return match self.board.is_lined() {
                true => format!("M{left:.1} {y:.1}{arc} {side:.1} 0{arc} -{side:.1} 0Z"),
                false => format!("M{left:.1} {:.1}h{side:.1}v{side:.1}h-{side:.1}Z", y - half),
            };
        }
        let ((file, rank), half) = (self.board.place(cell), self.half_span(cell) - inset);
        let (file, rank) = (f64::from(file), f64::from(rank));
        let corners = [(-half, -half), (half, -half), (half, half), (-half, half)];
        let [a, b, c, d] = corners
            .map(|(across, up)| self.point(file + across, rank + up))
            .map(|(x, y)| format!("{x:.1} {y:.1}"));
        if self.board.shape != Shape::Rings {
            return format!("M{a}L{b}L{c}L{d}Z");
        }
        let (outer, inner) = (self.radius(rank - half), self.radius(rank + half));
        format!("M{a}A{outer:.1} {outer:.1} 0 0 0 {b}L{c}A{inner:.1} {inner:.1} 0 0 1 {d}Z")
    }
}

/// The height of a cell. Where the men stand on lines, these must show past them.
fn depth(board: &Board) -> f64 {
    if board.style == Style::Lines {
        2.2 * CELL
    } else {
        CELL
    }
}

/// The hole in the middle is just wide enough for the inner cells to hold a piece.
fn rim(board: &Board) -> f64 {
    let hole = (f64::from(board.files) * CELL / TAU - CELL / 2.0).max(CELL / 2.0);
    hole + CELL * f64::from(board.ranks)
}
