//! The triumph: a piece that completes a square of four of its kind takes the
//! other three, whoever owns them.

use super::{Battle, Position};
use crate::rules::board::{Cell, Cells};

impl Battle {
    pub(super) fn triumph(&self, position: &mut Position, cell: Cell) -> bool {
        let kind = position.at(cell).kind();
        let like = |(across, up)| {
            let (other, _) = self.components.board.step(cell, across, up)?;
            (other != cell && position.at(other).kind() == kind).then_some(other)
        };
        let square = |(across, up)| Some([like((across, 0))?, like((0, up))?, like((across, up))?]);
        let others = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
            .into_iter()
            .find_map(square);
        // On very small rings two of the three can be the same cell.
        for other in others.into_iter().flatten().collect::<Cells>() {
            self.capture(position, other);
        }
        others.is_some()
    }
}
