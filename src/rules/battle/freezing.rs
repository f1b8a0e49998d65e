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
    /// Works out what is frozen, when no cells but those `changed` can have
    /// gained a piece that freezes.
    #[inline]
    pub(super) fn refreeze(&self, position: &mut Position<C>, changed: C, log: &mut impl Log) {
        let (mut frozen, mut freezers) = (C::NONE, C::NONE);
        for cell in ((position.freezers | changed) & position.occupied).each() {
            if self.freezers.has(position.at(cell).kind())
                && let Some((cells, froze)) = self.frozen_by(position, cell)
            {
                log.note((cells & !position.frozen).any(), froze);
                (frozen, freezers) = (frozen | cells, freezers.with(cell));
            }
        }
        (position.frozen, position.freezers) = (frozen, freezers);
    }

    #[inline]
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
