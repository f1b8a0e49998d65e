//! Freezing: a piece stops the enemies on its lines from moving or capturing.
//! A frozen piece still freezes, or two that faced would have no answer.

use serde::Deserialize;

use super::cells::{Cell, Cells};
use super::compile::Context;
use super::moves::{Manner, Step};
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
    /// Most steps are made where no piece that freezes can see them.
    #[inline]
    pub(super) fn refreeze_after(
        &self,
        position: &mut Position<C>,
        step: Step,
        log: &mut impl Log,
    ) {
        let ends = C::of(step.from).with(step.to);
        if step.manner != Manner::Plain || self.side_effects || self.court.is_some() {
            self.refreeze(position, C::ALL, log);
        } else if (position.overlooked & ends).any() || step.becomes != 0 {
            self.refreeze(position, position.freezers.with(step.to), log);
        }
    }

    /// Works out what is frozen. Every piece that freezes is among `cells`.
    pub(super) fn refreeze(&self, position: &mut Position<C>, cells: C, log: &mut impl Log) {
        let (mut frozen, mut freezers, mut overlooked) = (C::NONE, C::NONE, C::NONE);
        for cell in (cells & position.occupied).each() {
            let piece = position.at(cell);
            if self.freezers.has(piece.kind())
                && let Some((seen, froze)) = self.overlooked_from(position, cell)
            {
                let enemies = seen & position.occupied & !position.army(piece.army());
                log.note((enemies & !position.frozen).any(), froze);
                let seen = if self.reach(piece, cell).is_lame {
                    C::ALL
                } else {
                    seen
                };
                (frozen, freezers) = (frozen | enemies, freezers.with(cell));
                overlooked = overlooked | seen;
            }
        }
        (position.frozen, position.freezers) = (frozen, freezers);
        position.overlooked = overlooked | freezers;
    }

    /// The cells on which the piece on `cell` freezes an enemy, and the event of that.
    #[inline(always)]
    pub(super) fn overlooked_from(&self, position: &Position<C>, cell: Cell) -> Option<(C, Event)> {
        let piece = position.at(cell);
        let freezing = self.kind(piece.kind()).freezing.as_ref()?;
        let in_the_way = match freezing.range {
            Range::FirstInLine => position.occupied,
            Range::ThroughPieces => C::NONE,
            Range::Adjacent => C::ALL,
        };
        let (moves, captures) = self.reach(piece, cell).sight(in_the_way);
        Some((moves | captures, freezing.froze))
    }
}
