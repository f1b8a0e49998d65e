//! Freezing: a piece stops the enemies on its lines from moving or capturing.
//! A frozen piece still freezes, or two that faced would have no answer.

use serde::Deserialize;

use super::cells::{Cell, Cells};
use super::compile::Context;
use super::{Battle, Position};
use crate::rules::events::{Event, Log};
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[Setting::choice(
    "pieces.*.freezes",
    &[
        Word::new(
            "first-in-line",
            "the {1} freezes an enemy that is the first piece on one of its lines",
        ),
        Word::new(
            "through-pieces",
            "the {1} freezes every enemy on its lines, whatever stands between",
        ),
        Word::new("adjacent", "the {1} freezes the enemies next to it"),
    ],
)
.mechanism("freezing", "A piece stops enemies from moving")
.about("A frozen piece can neither move nor capture, but still freezes.")];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Range {
    FirstInLine,
    ThroughPieces,
    Adjacent,
}

#[derive(Debug, PartialEq)]
pub struct Freezing {
    range: Range,
    froze: Event,
}

impl Freezing {
    pub fn compile(range: Range, setting: String, context: &mut Context) -> Freezing {
        Freezing {
            range,
            froze: context.events.add(setting, "a piece is frozen"),
        }
    }
}

impl<C: Cells> Battle<C> {
    /// Each piece that freezes, as the cells that it freezes and the event of that.
    fn freezings(&self, position: &Position<C>) -> impl Iterator<Item = (C, Event)> {
        let freezers = position
            .occupied
            .each()
            .filter(|&cell| self.freezers.has(position.at(cell).kind()));
        freezers.filter_map(|cell| self.frozen_by(position, cell))
    }

    pub(super) fn frozen(&self, position: &Position<C>) -> C {
        self.freezings(position)
            .fold(C::NONE, |frozen, (cells, _)| frozen | cells)
    }

    pub(super) fn refreeze(&self, position: &mut Position<C>, log: &mut impl Log) {
        let mut frozen = C::NONE;
        for (cells, froze) in self.freezings(position) {
            log.note((cells & !position.frozen).any(), froze);
            frozen = frozen | cells;
        }
        position.frozen = frozen;
    }

    pub(super) fn frozen_by(&self, position: &Position<C>, cell: Cell) -> Option<(C, Event)> {
        let piece = position.at(cell);
        let freezing = self.kind(piece.kind()).freezing.as_ref()?;
        let in_the_way = match freezing.range {
            Range::FirstInLine => position.occupied,
            Range::ThroughPieces => C::NONE,
            Range::Adjacent => C::ALL,
        };
        let (moves, captures) = self.reach(piece, cell).sight(in_the_way);
        Some((
            (moves | captures) & position.occupied & !position.army(piece.army()),
            freezing.froze,
        ))
    }
}
