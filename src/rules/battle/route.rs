//! The cells that one stride passes on an empty board.

use super::betza::{self, Path, Stride};
use super::cells::Cell;
use crate::rules::board::Board;

/// A cell that must be empty for the piece to go further.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub cell: Cell,
    /// The centre of the rings lies behind.
    pub crossed: bool,
    /// Whether a move can end here, and whether a capture can.
    pub moves: bool,
    pub captures: bool,
}

/// Visits each line of a stride whose directions are files and ranks. Only a
/// bent one has more than one. `line` is room to work in.
pub fn each(
    board: &Board,
    from: Cell,
    stride: &Stride,
    may_cross: bool,
    line: &mut Vec<Stop>,
    mut visit: impl FnMut(&[Stop]),
) {
    let mut walk = Walk {
        board,
        from,
        may_cross,
        stride,
        line,
    };
    let leap = (stride.right, stride.forward);
    let Path::Bent(onward) = stride.path else {
        walk.line.clear();
        walk.repeat(leap);
        return visit(walk.line);
    };
    let outwardness = |&(across, up): &(i32, i32)| across * leap.0 + up * leap.1;
    let ways = betza::all_directions(onward);
    let most = ways.iter().map(outwardness).max();
    for &way in ways.iter().filter(|way| Some(outwardness(way)) == most) {
        walk.line.clear();
        if walk.go(leap, Some(0)) {
            walk.repeat(way);
        }
        visit(walk.line);
    }
}

struct Walk<'w> {
    board: &'w Board,
    from: Cell,
    may_cross: bool,
    stride: &'w Stride,
    line: &'w mut Vec<Stop>,
}

impl Walk<'_> {
    fn repeat(&mut self, (across, up): (i32, i32)) {
        let (long, short) = self.stride.leap();
        let diagonal = (across.signum(), up.signum());
        let straight = if across.abs() > up.abs() {
            (diagonal.0, 0)
        } else {
            (0, diagonal.1)
        };
        for count in 1..=self.stride.range() {
            let went = match self.stride.path {
                Path::Blockable => (1..=long).all(|step| {
                    let way = if step <= long - short {
                        straight
                    } else {
                        diagonal
                    };
                    self.go(way, (step == long).then_some(count))
                }),
                _ => self.go((across, up), Some(count)),
            };
            if !went {
                return;
            }
        }
    }

    /// Goes on to the next cell, if there is one. `count` says which repeat
    /// ends there, if any. A line round a ring ends short of where it began.
    fn go(&mut self, (across, up): (i32, i32), count: Option<u8>) -> bool {
        let (at, crossed) = self
            .line
            .last()
            .map_or((self.from, false), |stop| (stop.cell, stop.crossed));
        let next = self
            .board
            .step(at.into(), across, if crossed { -up } else { up });
        let Some((cell, crosses)) = next.map(|(cell, crosses)| (cell as Cell, crosses)) else {
            return false;
        };
        // A diagonal through the centre may cross itself, and still goes on.
        let round = up == 0 && self.line.first().is_some_and(|first| first.cell == cell);
        let again = cell == self.from || round;
        if again || crosses && !self.may_cross {
            return false;
        }
        let ends = |range: u8| {
            range > 0 && count.is_some_and(|count| (self.stride.least..=range).contains(&count))
        };
        let (moves, captures) = (ends(self.stride.moves), ends(self.stride.captures));
        self.line.push(Stop {
            cell,
            crossed: crossed || crosses,
            moves,
            captures,
        });
        true
    }
}
