//! Makes a move, and tells a log what happens in it.

use super::cells::{Cell, Cells};
use super::moves::{Manner, Move, Step};
use super::piece::{Kinds, Piece};
use super::{Battle, Position};
use crate::rules::events::Log;

impl<C: Cells> Battle<C> {
    /// Gives whether no earlier position can come again.
    #[inline]
    pub(super) fn make(&self, position: &mut Position<C>, play: Move, log: &mut impl Log) -> bool {
        let before = self.remembers.then(|| self.before_move(position));
        let mut progress = false;
        for step in play.steps() {
            progress |= self.apply(position, step, log);
        }
        if let (Move::PASS, Some(pass)) = (play, self.pass) {
            log.note(true, pass);
        }
        position.throw = None;
        let mover = position.turn;
        position.turn = self.next_army(position);
        if let Some(before) = before {
            self.expire_privileges(position, mover, play, before);
            self.review_castling(position);
            self.note_passing(position, play);
            self.count_down(position, Some(mover), log);
            progress |= self.eliminate(position, log);
        }
        if position.outcome.is_none() {
            position.outcome = self.judge(position);
        }
        progress
    }

    /// Makes one step and all that follows from it, but does not end the turn.
    #[inline]
    pub(super) fn apply(&self, position: &mut Position<C>, step: Step, log: &mut impl Log) -> bool {
        let progress = match step.manner {
            Manner::Plain => self.shift(position, step, log),
            _ => self.apply_special(position, step, log),
        };
        if self.freezers != Kinds::NONE {
            self.refreeze_after(position, step, log);
        }
        progress
    }

    fn apply_special(&self, position: &mut Position<C>, step: Step, log: &mut impl Log) -> bool {
        match step.manner {
            Manner::Plain | Manner::Privileged => return self.shift(position, step, log),
            Manner::Anticlockwise | Manner::Clockwise => {
                self.rotate(position, step, log);
                return false;
            }
            Manner::Castling => self.castle(position, step, log),
            Manner::InPassing => self.capture_in_passing(position, step, log),
            Manner::InPlace => self.promote_in_place(position, step, log),
            Manner::Placing => self.deploy(position, step, log),
        }
        true
    }

    #[inline]
    pub(super) fn shift(&self, position: &mut Position<C>, step: Step, log: &mut impl Log) -> bool {
        let Step {
            from,
            to,
            becomes,
            manner,
        } = step;
        if becomes != 0 {
            self.note_promotion(position, step, log);
        }
        let piece = position.lift(from);
        let kind = self.kind(piece.kind());
        let reach = match &kind.privilege {
            Some(privilege) if manner == Manner::Privileged => {
                log.note(true, privilege.gait.used);
                self.privileged_reach(piece, from)
            }
            _ => {
                self.note_gait(piece, step, log);
                self.reach(piece, from)
            }
        };
        let victim = position.at(to);
        if victim != Piece::NONE {
            self.capture(position, to);
            log.note(true, kind.captures);
        }
        let crossed = reach.crossings.has(to);
        if let (true, Some(crossing)) = (crossed, self.crossing) {
            log.note(true, crossing);
        }
        let fresh = piece.is_fresh()
            && kind
                .privilege
                .as_ref()
                .is_some_and(|it| it.outlasts(manner));
        let arrival = match becomes {
            0 => piece.fresh(fresh).turned_if(crossed && kind.faces),
            kind => Piece::new(piece.army(), kind),
        };
        position.put(to, arrival, self.king);

        let mut progress = kind.advances || victim != Piece::NONE || becomes != 0;
        let forfeit = self.forfeits
            && becomes == 0
            && reach.promotions.has(to)
            && self.forfeit(position, to, log);
        if self.side_effects && !forfeit {
            if let Some(meeting) = kind.meeting {
                log.note(self.meet(position, to), meeting);
            }
            if let Some(triumph) = kind.triumph {
                let triumphs = self.triumph(position, to);
                log.note(triumphs, triumph);
                progress |= triumphs;
            }
        }
        if let Some(court) = &self.court {
            progress |= self.hold_court(court, position, piece, to, victim, log);
        }
        progress
    }

    /// Tells which of a piece's gaits takes it where it goes.
    #[inline]
    fn note_gait(&self, piece: Piece, Step { from, to, .. }: Step, log: &mut impl Log) {
        let kind = self.kind(piece.kind());
        log.note(true, kind.usual.used);
        if let Some(first) = &kind.first {
            log.note(piece.is_fresh(), first.used);
        }
        for (index, extra) in kind.extras.iter().enumerate() {
            log.note(self.extra_includes(index, piece, from, to), extra.used);
        }
    }

    fn extra_includes(&self, index: usize, piece: Piece, from: Cell, to: Cell) -> bool {
        let make = || {
            self.work_out(
                piece,
                from,
                self.kind(piece.kind()).extras.get(index).into_iter(),
            )
        };
        self.tables.extras[index]
            .get(piece, from, make)
            .includes(to)
    }

    /// The army to move takes the piece on `cell`.
    #[inline]
    pub(super) fn capture(&self, position: &mut Position<C>, cell: Cell) {
        let victim = position.lift(cell);
        if let Some(court) = &self.court {
            self.credit_capture(court, position, victim);
        }
    }
}
