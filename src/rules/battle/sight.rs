//! The lines along which a piece runs from one cell, and how far it sees along
//! them past the pieces on the board.

use super::cells::{Cell, Cells};
use super::route::Stop;

/// Where the cells' indices only rise or only fall along a line, the first
/// piece in the way is found by arithmetic.
#[derive(Debug, Default)]
pub struct Lines<C> {
    /// Lines of that kind that share no cell, as a rook's on a grid.
    rising: Vec<C>,
    falling: Vec<C>,
    /// Those of their cells on which a move can end, and a capture.
    moves: C,
    captures: C,
    /// Any other line, such as one that bends or goes round a ring, in stretches.
    legs: Vec<Leg<C>>,
    hops: Vec<Box<[Stop]>>,
}

#[derive(Debug)]
struct Leg<C> {
    cells: C,
    moves: C,
    captures: C,
    rising: bool,
    /// It starts a line. Any other leg is open only if the one before is clear.
    first: bool,
}

pub fn cells_where<C: Cells>(line: &[Stop], is: impl Fn(&Stop) -> bool) -> C {
    C::gather(line.iter().filter(|stop| is(stop)).map(|stop| stop.cell))
}

impl<C: Cells> Lines<C> {
    pub fn add(&mut self, line: &[Stop]) {
        let mut rest = line;
        while !rest.is_empty() {
            let rising = rest.get(1).is_none_or(|second| rest[0].cell < second.cell);
            let steady = rest
                .windows(2)
                .take_while(|pair| (pair[0].cell < pair[1].cell) == rising);
            let (stops, tail) = rest.split_at(1 + steady.count());
            let leg = Leg {
                cells: cells_where(stops, |_| true),
                moves: cells_where(stops, |stop| stop.moves),
                captures: cells_where(stops, |stop| stop.captures),
                rising,
                first: rest.len() == line.len(),
            };
            let meets = |&other: &C| (other & leg.cells).any();
            if stops.len() < line.len() || self.rising.iter().chain(&self.falling).any(meets) {
                self.legs.push(leg);
            } else {
                (self.moves, self.captures) =
                    (self.moves | leg.moves, self.captures | leg.captures);
                let side = if rising {
                    &mut self.rising
                } else {
                    &mut self.falling
                };
                side.push(leg.cells);
            }
            rest = tail;
        }
    }

    pub fn add_hop(&mut self, line: &[Stop]) {
        self.hops.push(line.into());
    }

    pub fn hops_to(&self, to: Cell) -> bool {
        self.hops.iter().flatten().any(|stop| stop.cell == to)
    }

    /// The cells to move to and those to capture on, each as far as the first
    /// piece in the way. Hops are left out.
    #[inline(always)]
    pub fn sight(&self, occupied: C) -> (C, C) {
        let seen = self
            .rising
            .iter()
            .fold(C::NONE, |seen, line| seen | line.up_to(occupied));
        let seen = self
            .falling
            .iter()
            .fold(seen, |seen, line| seen | line.down_to(occupied));
        let (mut moves, mut captures) = (seen & self.moves, seen & self.captures);
        let mut open = true;
        for leg in &self.legs {
            if open || leg.first {
                let seen = if leg.rising {
                    leg.cells.up_to(occupied)
                } else {
                    leg.cells.down_to(occupied)
                };
                open = !(seen & occupied).any();
                moves = moves | seen & leg.moves;
                captures = captures | seen & leg.captures;
            }
        }
        (moves, captures)
    }

    /// The same for its hops, over the pieces that `is_screen` accepts.
    pub fn sight_by_hops(&self, occupied: C, is_screen: impl Fn(Cell) -> bool) -> (C, C) {
        let (mut moves, mut captures) = (C::NONE, C::NONE);
        for line in &self.hops {
            let first_piece = |line: &[Stop]| line.iter().position(|stop| occupied.has(stop.cell));
            if let Some(screen) = first_piece(line).filter(|&screen| is_screen(line[screen].cell)) {
                let beyond = &line[screen + 1..];
                let seen = first_piece(beyond).map_or(beyond, |last| &beyond[..=last]);
                moves = moves | cells_where(seen, |stop| stop.moves);
                captures = captures | cells_where(seen, |stop| stop.captures);
            }
        }
        (moves, captures)
    }
}
