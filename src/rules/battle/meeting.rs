//! Pawns that go round a ring both ways: two of one army that meet head on
//! block each other for good, and are taken off.

use super::cells::{Cell, Cells};
use super::compile::Context;
use super::{Battle, Position};
use crate::rules::events::Event;
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[Setting::flag(
    "pieces.*.lost_on_meeting",
    "the {1} that meets another of its own army head on is lost, and so is the other",
)];

pub fn register(setting: String, context: &mut Context) -> Event {
    context.events.add(setting, "two pieces meet and are lost")
}

impl<C: Cells> Battle<C> {
    /// Removes the piece that has come to `cell` and the one it faces, if
    /// that is its like, facing back.
    pub(super) fn meet(&self, position: &mut Position<C>, cell: Cell) -> bool {
        let piece = position.at(cell);
        let (ahead, _) = self.reach(piece, cell).sight(C::ALL);
        let met = ahead
            .each()
            .find(|&other| position.at(other).fresh(false) == piece.turned_if(true));
        if let Some(other) = met {
            position.lift(cell);
            position.lift(other);
        }
        met.is_some()
    }
}
