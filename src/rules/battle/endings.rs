//! How a battle ends, apart from thrones and the taking of every king.

use super::piece::Kinds;
use super::settings::{BareKing, Safety, Stalemate};
use super::{Battle, Position};
use crate::rules::board::Cells;
use crate::rules::ending::{Ending, Outcome};

use crate::rules::ending::Endings;

pub const CHECKMATE: Ending = Ending::nth(0);
pub const STALEMATE: Ending = Ending::nth(1);
pub const BARE_KING: Ending = Ending::nth(2);
pub const KING_CAPTURED: Ending = Ending::nth(3);
pub const THRONE: Ending = Ending::nth(4);
pub const ALL_KINGS: Ending = Ending::nth(5);
pub const NO_FORCES: Ending = Ending::nth(6);

/// In the order of the constants above.
pub fn declare() -> Endings {
    let mut endings = Endings::default();
    endings.add("checkmate", "king.safety", "checkmate");
    endings.add("stalemate", "endings.stalemate", "stalemate");
    endings.add("bare-king", "endings.bare_king", "baring the king");
    endings.add("king-captured", "king.safety", "taking the king");
    endings.add("throne", "thrones.stake", "reaching a throne");
    endings.add("all-kings", "all_kings", "taking every other king");
    endings.add("no-forces", "endings.no_forces", "lack of forces");
    endings
}

impl Battle {
    /// The outcome that the pieces on the board decide. Without dice, mate and
    /// stalemate are left for whoever next looks for a move.
    #[inline]
    pub(super) fn judge(&self, position: &Position) -> Option<Outcome> {
        if self.endings.bare_king != BareKing::Off
            && !(position.army(0).several() && position.army(1).several())
            && let Some(outcome) = self.bared(position)
        {
            return Some(outcome);
        }
        if self.safety == Safety::Capture {
            let mut crowned = self.armies().filter(|&army| position.king(army).is_some());
            if let (Some(army), None) = (crowned.next(), crowned.next()) {
                return Some(Outcome::won(position.commander(army), KING_CAPTURED));
            }
        }
        if self.endings.no_forces {
            let kings: Cells = position.kings.iter().flatten().copied().collect();
            if !kings.any() || kings == position.occupied {
                return Some(self.by_points(position, Outcome::drawn(NO_FORCES)));
            }
        }
        // A bad throw only loses the turn: it is mate when no throw would help.
        let judged_now = !self.throws.is_empty()
            && (self.safety == Safety::Check || self.endings.stalemate.is_some());
        (judged_now && !self.has_step(position)).then(|| self.without_a_move(position))
    }

    /// Mate is tested first, then the bare king, and stalemate last.
    fn bared(&self, position: &Position) -> Option<Outcome> {
        let (mover, other) = (position.turn, position.turn ^ 1);
        let bare = |position: &Position, army| {
            position.king(army).map(Cells::of) == Some(position.army(army))
        };
        if self.in_check(position, mover) && !self.has_step(position) {
            return Some(Outcome::won(other, CHECKMATE));
        }
        let can_reply = || {
            let mut bares = false;
            self.steps(position, Kinds::ALL, |step| {
                let mut after = position.clone();
                self.apply(&mut after, step);
                bares |= bare(&after, other);
            });
            bares
        };
        match (bare(position, mover), bare(position, other)) {
            (false, false) => None,
            (true, true) => Some(Outcome::drawn(BARE_KING)),
            (true, false) if self.endings.bare_king == BareKing::ReplyDraws && can_reply() => None,
            (true, false) => Some(Outcome::won(other, BARE_KING)),
            (false, true) => Some(Outcome::won(mover, BARE_KING)),
        }
    }

    /// The outcome when the one of two armies that is to move cannot.
    pub(super) fn without_a_move(&self, position: &Position) -> Outcome {
        let (mover, other) = (position.turn, position.turn ^ 1);
        if self.in_check(position, mover) {
            return Outcome::won(other, CHECKMATE);
        }
        match self.endings.stalemate {
            Some(Stalemate::StalematedWins) => Outcome::won(mover, STALEMATE),
            Some(Stalemate::StalematedLoses) => Outcome::won(other, STALEMATE),
            Some(Stalemate::Draw) | None => Outcome::drawn(STALEMATE),
        }
    }
}
