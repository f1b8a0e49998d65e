//! Finds the legal moves, or just their number.

use super::piece::{KindId, Kinds};
use super::settings::Safety;
use super::{Battle, Position};
use crate::rules::board::{Cell, Cells};

/// One piece moved, or the ring turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub from: Cell,
    pub to: Cell,
    /// The kind it is promoted to, or 0.
    pub becomes: KindId,
}

impl Step {
    pub const NONE: Step = Step::new(Cell::MAX, 0);
    pub const ANTICLOCKWISE: Step = Step::new(Cell::MAX - 1, 0);
    pub const CLOCKWISE: Step = Step::new(Cell::MAX - 1, 1);

    #[inline]
    pub const fn new(from: Cell, to: Cell) -> Step {
        Step {
            from,
            to,
            becomes: 0,
        }
    }

    #[inline]
    pub fn is_rotation(self) -> bool {
        self.from == Step::CLOCKWISE.from
    }
}

/// A step for each die that is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub [Step; 2]);

impl Move {
    pub const PASS: Move = Move([Step::NONE; 2]);

    #[inline]
    pub fn of(step: Step) -> Move {
        Move([step, Step::NONE])
    }

    #[inline]
    pub fn steps(self) -> impl Iterator<Item = Step> {
        self.0
            .into_iter()
            .take_while(|step| step.from != Step::NONE.from)
    }
}

impl Battle {
    /// The kinds that may move, unless two dice are to be played.
    #[inline]
    pub(super) fn movers(&self, position: &Position) -> Option<Kinds> {
        match position
            .throw
            .map(|throw| &self.throws[usize::from(throw)][..])
        {
            None => Some(Kinds::ALL),
            Some(&[kinds]) => Some(kinds),
            Some(_) => None,
        }
    }

    /// Whether a seat with nothing to play passes, rather than ending the game.
    #[inline]
    pub(super) fn passes(&self) -> bool {
        !self.throws.is_empty() || self.components.seats.len() > 2
    }

    /// The pieces that the army to move may capture.
    #[inline]
    pub(super) fn prey(&self, position: &Position) -> Cells {
        let others = position.occupied & !position.army(position.turn);
        // With dice a king can be left in check, but still is never taken.
        match position.king(position.turn ^ 1) {
            Some(king) if self.safety == Safety::Check => others & !Cells::of(king),
            _ => others,
        }
    }

    /// Visits each piece that may move, with the cells that it can simply go
    /// to and those at which it is promoted, its king's safety aside.
    #[inline]
    fn survey(&self, position: &Position, kinds: Kinds, mut visit: impl FnMut(Cell, Cells, Cells)) {
        let prey = self.prey(position);
        for from in position.army(position.turn) & !position.frozen {
            let piece = position.at(from);
            if kinds.has(piece.kind()) {
                let reach = self.reach(piece, from);
                let targets = reach.targets(position.occupied, prey);
                visit(
                    from,
                    targets & !reach.promotions,
                    targets & reach.promotions,
                );
            }
        }
    }

    /// Visits every legal step of these kinds.
    #[inline]
    pub(super) fn steps(&self, position: &Position, kinds: Kinds, mut visit: impl FnMut(Step)) {
        let exposure = self.exposure(position);
        let mut test = |step| {
            if self.is_safe(position, &exposure, step) {
                visit(step);
            }
        };
        self.survey(position, kinds, |from, plain, promoting| {
            plain.into_iter().for_each(|to| test(Step::new(from, to)));
            self.promotion_steps(position, from, promoting, &mut test);
        });
        self.rotation_steps(position, test);
    }

    pub(super) fn has_step(&self, position: &Position) -> bool {
        let mut found = false;
        self.steps(position, Kinds::ALL, |_| found = true);
        found
    }

    pub(super) fn list(&self, position: &Position, moves: &mut Vec<Move>) {
        moves.clear();
        match self.movers(position) {
            Some(kinds) => self.steps(position, kinds, |step| moves.push(Move::of(step))),
            None => self.plays_of_two_dice(position, moves),
        }
        if moves.is_empty() && self.passes() {
            moves.push(Move::PASS);
        }
    }

    /// Counts most pieces' moves without looking at each.
    pub(super) fn count(&self, position: &Position, scratch: &mut Vec<Move>) -> usize {
        let Some(kinds) = self.movers(position) else {
            self.list(position, scratch);
            return scratch.len();
        };
        let exposure = self.exposure(position);
        let (mut sure, mut tested) = (0, 0);
        let mut test = |step| tested += usize::from(self.is_safe(position, &exposure, step));
        self.survey(position, kinds, |from, plain, promoting| {
            if exposure.doubtful.has(from) {
                plain.into_iter().for_each(|to| test(Step::new(from, to)));
            } else {
                sure += plain.size();
            }
            self.promotion_steps(position, from, promoting, &mut test);
        });
        self.rotation_steps(position, test);
        (sure + tested).max(self.passes().into())
    }
}
