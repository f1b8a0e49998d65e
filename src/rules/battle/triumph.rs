//! The triumph: a piece that completes a square of four of its kind takes the
//! other three, whoever owns them.

use super::cells::{Cell, Cells};
use super::compile::Context;
use super::{Battle, Position};
use crate::rules::events::Event;
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[Setting::flag(
    "pieces.*.triumph",
    "the {1} that completes a square of four of its kind takes the other three",
)
.otherwise("nothing happens when the {1} completes a square of four of its kind")
.mechanism("triumph", "Capture by completing a square of four")];

pub fn register(setting: String, context: &mut Context) -> Event {
    context.events.add(setting, "a square of four is completed")
}

impl<C: Cells> Battle<C> {
    pub(super) fn triumph(&self, position: &mut Position<C>, cell: Cell) -> bool {
        let kind = position.at(cell).kind();
        let like = |(across, up)| {
            let other = self.board().step(cell.into(), across, up)?.0 as Cell;
            (other != cell && position.at(other).kind() == kind).then_some(other)
        };
        let square = |(across, up)| Some([like((across, 0))?, like((0, up))?, like((across, up))?]);
        let others = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
            .into_iter()
            .find_map(square);
        // On very small rings two of the three can be the same cell.
        for other in C::gather(others.into_iter().flatten()).each() {
            self.capture(position, other);
        }
        others.is_some()
    }
}
