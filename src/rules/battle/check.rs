//! The king, and check: no move may leave one's own king attacked.

use serde::Deserialize;

use super::cells::{Cell, Cells};
use super::moves::{Manner, Step};
use super::piece::naming;
use super::{Battle, Position};
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::other("king.piece", "the {value} is the king", |_, _| Vec::new()).worded(|given| match naming(given) {
        same if same.eq_ignore_ascii_case("the king is the king") => String::new(),
        sentence => sentence,
    }),
    Setting::choice(
        "king.safety",
        &[
            Word::new("none", "a king is taken like any other piece, and play goes on"),
            Word::new("check", "no move may leave one's own king attacked, and a player who cannot escape has lost")
                .mechanism("checkmate", "The game is won by checkmate"),
            Word::new("capture", "the game ends when only one king is left uncaptured")
                .mechanism("king-capture", "The game is won by capturing the king"),
        ],
    )
    .about("With dice it is mate only when no throw would help. Of more than two armies, one that is mated is taken off, and the last wins."),
    Setting::flag("king.alone_answers_check", "only the king's own move can answer a check"),
    Setting::flag("king.never_faces", "two kings may not stand on one file with nothing between them")
        .mechanism("facing-kings", "Kings check each other along an open file"),
];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub piece: Option<String>,
    pub safety: Safety,
    pub alone_answers_check: bool,
    pub never_faces: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Safety {
    #[default]
    None,
    Check,
    Capture,
}

/// What is known of the king of the army to move, before any move is tried.
pub struct Exposure<C> {
    /// The pieces whose moves have to be tested one by one.
    pub doubtful: C,
    /// It is in check, and only its own move can answer.
    king_must_move: bool,
}

impl<C: Cells> Exposure<C> {
    pub const UNKNOWN: Self = Exposure::of(C::ALL);

    const fn of(doubtful: C) -> Self {
        Exposure {
            doubtful,
            king_must_move: false,
        }
    }
}

impl<C: Cells> Battle<C> {
    #[inline]
    pub(super) fn exposure(&self, position: &Position<C>) -> Exposure<C> {
        let Some(king) = position
            .king(position.turn)
            .filter(|_| self.safety == Safety::Check)
        else {
            return Exposure::of(C::NONE);
        };
        let (own, throne) = (position.army(position.turn), C::of(king));
        let mut doubtful = if self.side_effects { C::ALL } else { throne };
        if self.forfeits {
            let may_vanish = |&from: &Cell| self.reach(position.at(from), from).promotions.any();
            doubtful = doubtful | C::gather(own.each().filter(may_vanish));
        }
        if self.kings_never_face && self.kings_face(position, position.turn, king, C::NONE) {
            doubtful = C::ALL;
        }
        for from in
            (self.tables.zones[usize::from(king)] & self.hunters(position, position.turn)).each()
        {
            let reach = self.reach(position.at(from), from);
            if !(reach.threats & throne).any() {
                continue;
            }
            let (_, seen) = self.sight(position, from, reach, position.occupied);
            if (seen & throne).any() {
                return Exposure {
                    doubtful: C::ALL,
                    king_must_move: self.king_alone_answers,
                };
            }
            let shields = seen & own;
            if reach.indirect {
                doubtful = C::ALL;
            } else if shields.any() && (reach.sight(position.occupied & !shields).1 & throne).any()
            {
                doubtful = doubtful | shields;
            }
        }
        Exposure::of(doubtful)
    }

    /// Whether a step that is otherwise sound leaves the king out of check.
    #[inline]
    pub(super) fn is_safe(
        &self,
        position: &Position<C>,
        exposure: &Exposure<C>,
        step: Step,
    ) -> bool {
        let sure = match step.manner {
            Manner::Plain => !exposure.doubtful.has(step.from),
            _ => self.safety != Safety::Check,
        };
        sure || self.proves_safe(position, exposure, step)
    }

    fn proves_safe(&self, position: &Position<C>, exposure: &Exposure<C>, step: Step) -> bool {
        let Some(king) = position.king(position.turn) else {
            return true;
        };
        if exposure.king_must_move && (step.is_rotation() || step.from != king) {
            return false;
        }
        let may_vanish = || {
            self.reach(position.at(step.from), step.from)
                .promotions
                .has(step.to)
        };
        if self.side_effects || step.manner != Manner::Plain || self.forfeits && may_vanish() {
            let mut after = position.clone();
            self.apply(&mut after, step, &mut ());
            return !self.in_check(&after, position.turn);
        }
        let king = if step.from == king { step.to } else { king };
        let occupied = position.occupied.without(step.from).with(step.to);
        let hunters = self.hunters(position, position.turn).without(step.to);
        !self.is_attacked(position, position.turn, king, hunters, occupied)
    }

    pub(super) fn in_check(&self, position: &Position<C>, army: u8) -> bool {
        let attacked = |king| {
            self.is_attacked(
                position,
                army,
                king,
                self.hunters(position, army),
                position.occupied,
            )
        };
        self.safety == Safety::Check && position.king(army).is_some_and(attacked)
    }

    /// Whether the king of `army` would be in check on `cell`.
    #[inline]
    pub(super) fn is_attacked(
        &self,
        position: &Position<C>,
        army: u8,
        cell: Cell,
        hunters: C,
        occupied: C,
    ) -> bool {
        let attacks = |from| {
            let reach = self.reach(position.at(from), from);
            reach.threats.has(cell) && self.sight(position, from, reach, occupied).1.has(cell)
        };
        (self.tables.zones[usize::from(cell)] & hunters)
            .each()
            .any(attacks)
            || self.kings_never_face && self.kings_face(position, army, cell, occupied)
    }

    /// Whether the king of one of two armies would face the other from `cell`.
    pub(super) fn kings_face(
        &self,
        position: &Position<C>,
        army: u8,
        cell: Cell,
        occupied: C,
    ) -> bool {
        let Some(other) = position.king(army ^ 1) else {
            return false;
        };
        let board = self.board();
        let ((file, rank), (other_file, other_rank)) =
            (board.place(cell.into()), board.place(other.into()));
        let is_empty = |rank| {
            board
                .at(file, rank)
                .is_some_and(|cell| !occupied.has(cell as Cell))
        };
        file == other_file && (rank.min(other_rank) + 1..rank.max(other_rank)).all(is_empty)
    }
}
