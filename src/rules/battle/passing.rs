//! Capture in passing: a piece that opens with a double step can at once be
//! taken by an enemy of its kind, as if it had gone one cell.

use super::cells::{Cell, Cells};
use super::compile::Context;
use super::moves::{Manner, Move, Step};
use super::piece::Piece;
use super::{Battle, Position};
use crate::rules::events::{Event, Log};
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[Setting::flag(
    "pieces.*.en_passant",
    "the {1} that has just gone two cells ahead can be taken by an enemy {1} on the cell that it passed",
)
.mechanism("en-passant", "A soldier can be captured in passing")];

pub fn register(setting: String, context: &mut Context) -> Event {
    context
        .events
        .add(setting, "a piece is captured in passing")
}

impl<C: Cells> Battle<C> {
    /// Whether an enemy of this piece's kind could capture on a cell.
    pub(super) fn is_watched(&self, position: &Position<C>, piece: Piece, cell: Cell) -> bool {
        (position.occupied & !position.army(piece.army()))
            .each()
            .any(|from| {
                let enemy = position.at(from);
                enemy.kind() == piece.kind()
                    && self.reach(enemy, from).sight(position.occupied).1.has(cell)
            })
    }

    /// The piece that can be taken on `passed` by the army to move, and its cell.
    fn passer(&self, position: &Position<C>, passed: Cell) -> Option<(Piece, Cell)> {
        let army = position.turn ^ 1;
        let cell = self.heading(army).ahead(self.board(), passed, 1)?;
        let piece = position.at(cell);
        (position.army(army).has(cell)
            && !position.occupied.has(passed)
            && self.kind(piece.kind()).en_passant.is_some())
        .then_some((piece, cell))
    }

    /// Records a cell that was passed, if any piece is placed to capture there.
    /// Otherwise it would tell apart two positions that play alike.
    pub(super) fn set_passed(&self, position: &mut Position<C>, passed: Option<Cell>) {
        let passed = passed.filter(|&passed| {
            self.passer(position, passed)
                .is_some_and(|(piece, _)| self.is_watched(position, piece, passed))
        });
        if passed != position.rights().passed {
            position.change_rights(|rights| rights.passed = passed);
        }
    }

    pub(super) fn read_passed(&self, position: &mut Position<C>, name: &str) -> Result<(), String> {
        let passed = self.cell(name)?;
        self.passer(position, passed)
            .ok_or_else(|| format!("no piece has just passed {name}"))?;
        self.set_passed(position, Some(passed));
        Ok(())
    }

    pub(super) fn note_passing(&self, position: &mut Position<C>, play: Move) {
        if self.kinds.iter().any(|kind| kind.en_passant.is_some()) {
            let ahead = |step: Step, by| {
                self.heading(position.turn ^ 1)
                    .ahead(self.board(), step.from, by)
            };
            let double = play
                .steps()
                .last()
                .filter(|&step| !step.is_rotation() && ahead(step, 2) == Some(step.to));
            self.set_passed(position, double.and_then(|step| ahead(step, 1)));
        }
    }

    pub(super) fn passing_step(&self, position: &Position<C>, from: Cell) -> Option<Step> {
        let (piece, passed) = (position.at(from), position.rights().passed?);
        let (moves, captures) = self.reach(piece, from).sight(position.occupied);
        (self.passer(position, passed)?.0.kind() == piece.kind() && (captures & !moves).has(passed))
            .then_some(Step::by(Manner::InPassing, from, passed))
    }

    pub(super) fn capture_in_passing(
        &self,
        position: &mut Position<C>,
        step: Step,
        log: &mut impl Log,
    ) {
        if let Some((victim, cell)) = self.passer(position, step.to) {
            self.capture(position, cell);
            self.kind(victim.kind())
                .en_passant
                .into_iter()
                .for_each(|event| log.note(true, event));
        }
        self.shift(position, step, log);
    }
}
