//! Finds the legal moves, or just their number.

use super::cells::{Cell, Cells};
use super::piece::{KindId, Kinds};
use super::{Battle, Position};

/// One piece moved or placed, or the ring turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub from: Cell,
    pub to: Cell,
    /// The kind that it is promoted to or that is placed, or 0.
    pub becomes: KindId,
    pub manner: Manner,
}

/// The mechanism that makes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Plain,
    Privileged,
    Castling,
    InPassing,
    /// A promotion that is a move by itself.
    InPlace,
    Placing,
    Anticlockwise,
    Clockwise,
}

impl Step {
    #[inline]
    pub const fn new(from: Cell, to: Cell) -> Step {
        Step::by(Manner::Plain, from, to)
    }

    #[inline]
    pub const fn by(manner: Manner, from: Cell, to: Cell) -> Step {
        Step {
            from,
            to,
            becomes: 0,
            manner,
        }
    }

    #[inline]
    pub fn is_rotation(self) -> bool {
        matches!(self.manner, Manner::Anticlockwise | Manner::Clockwise)
    }
}

/// A step for each die that is played, and none for a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub [Option<Step>; 2]);

impl Move {
    pub const PASS: Move = Move([None; 2]);

    #[inline]
    pub fn of(step: Step) -> Move {
        Move([Some(step), None])
    }

    #[inline]
    pub fn steps(self) -> impl Iterator<Item = Step> {
        (0..2).map_while(move |index| self.0[index])
    }
}

impl<C: Cells> Battle<C> {
    /// The kinds that may move, unless two dice are to be played.
    #[inline]
    pub(super) fn movers(&self, position: &Position<C>) -> Option<Kinds> {
        match position
            .throw
            .map(|throw| &self.throws[usize::from(throw)][..])
        {
            None => Some(Kinds::ALL),
            Some(&[kinds]) => Some(kinds),
            Some(_) => None,
        }
    }

    /// Visits the steps that the reach of these pieces lists, the king's safety aside.
    #[inline]
    fn survey(&self, position: &Position<C>, pieces: C, mut visit: impl FnMut(Step)) {
        let prey = self.prey(position);
        for from in pieces.each() {
            let reach = self.reach(position.at(from), from);
            let targets = self.targets(position, from, reach, prey);
            (targets & !reach.promotions)
                .each()
                .for_each(|to| visit(Step::new(from, to)));
            for to in (targets & reach.promotions).each() {
                self.promotion_steps(position, Step::new(from, to), &mut visit);
            }
        }
    }

    /// Visits the steps that no piece's reach lists, the king's safety aside.
    pub(super) fn special_steps(
        &self,
        position: &Position<C>,
        kinds: Kinds,
        visit: &mut dyn FnMut(Step),
    ) {
        self.castling_steps(position, kinds, visit);
        for from in position.free_pieces(kinds).each() {
            self.privileged_steps(position, from, visit);
            self.passing_step(position, from)
                .into_iter()
                .for_each(&mut *visit);
            self.promotions_in_place(position, from, visit);
        }
    }

    /// Visits every step of these kinds that leaves the king safe.
    #[inline]
    pub(super) fn steps(&self, position: &Position<C>, kinds: Kinds, mut visit: impl FnMut(Step)) {
        let exposure = self.exposure(position);
        let mut test = |step| {
            if self.is_safe(position, &exposure, step) {
                visit(step);
            }
        };
        if self.is_deploying(position) {
            return self.placings(position, &mut test);
        }
        self.survey(position, position.free_pieces(kinds), &mut test);
        if self.has_special_steps {
            self.special_steps(position, kinds, &mut test);
        }
        self.rotation_steps(position, test);
    }

    pub(super) fn has_step(&self, position: &Position<C>) -> bool {
        let (exposure, prey) = (self.exposure(position), self.prey(position));
        let has_plain_step = |from| {
            let reach = self.reach(position.at(from), from);
            let mut plain = (self.targets(position, from, reach, prey) & !reach.promotions).each();
            plain.any(|to| self.is_safe(position, &exposure, Step::new(from, to)))
        };
        let mut movers = (position.army(position.turn) & !position.frozen).each();
        let mut found = !self.is_deploying(position) && movers.any(has_plain_step);
        if !found {
            self.steps(position, Kinds::ALL, |_| found = true);
        }
        found
    }

    pub(super) fn list(&self, position: &Position<C>, moves: &mut Vec<Move>) {
        moves.clear();
        match self.movers(position) {
            Some(kinds) => self.steps(position, kinds, |step| moves.push(Move::of(step))),
            None => self.plays_of_two_dice(position, moves),
        }
        if self.endings.forbid_stalemate() {
            self.drop_stalemates(position, moves);
        }
        if moves.is_empty() && self.pass.is_some() {
            moves.push(Move::PASS);
        }
    }

    /// Whether only [`Battle::list`] can tell which moves are legal.
    #[inline]
    pub(super) fn must_list(&self, position: &Position<C>) -> bool {
        self.endings.forbid_stalemate() || self.is_deploying(position)
    }

    /// Counts most pieces' moves without looking at each.
    pub(super) fn count(&self, position: &Position<C>, scratch: &mut Vec<Move>) -> usize {
        let Some(kinds) = self.movers(position).filter(|_| !self.must_list(position)) else {
            self.list(position, scratch);
            return scratch.len();
        };
        let (exposure, prey) = (self.exposure(position), self.prey(position));
        let pieces = position.free_pieces(kinds);
        let (mut doubtful, mut sure, mut tested) = (pieces & exposure.doubtful, 0, 0);
        for from in (pieces & !doubtful).each() {
            let reach = self.reach(position.at(from), from);
            if reach.promotions.any() {
                doubtful = doubtful.with(from);
            } else {
                sure += self.targets(position, from, reach, prey).size();
            }
        }
        let mut test = |step| tested += usize::from(self.is_safe(position, &exposure, step));
        if doubtful.any() {
            self.survey(position, doubtful, &mut test);
        }
        if self.has_special_steps {
            self.special_steps(position, kinds, &mut test);
        }
        self.rotation_steps(position, test);
        (sure + tested).max(self.pass.is_some().into())
    }
}
