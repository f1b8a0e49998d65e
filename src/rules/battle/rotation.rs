//! A ring that a player may turn instead of moving, with all that stands on it.

use serde::Deserialize;

use super::cells::{Cell, Cells};
use super::compile::Context;
use super::moves::{Manner, Move, Step};
use super::piece::Piece;
use super::{Battle, Position};
use crate::rules::board::{Board, Shape};
use crate::rules::events::{Event, Log};
use crate::rules::family::{Family, Refusal};
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::number(
        "rotation.ring",
        "in place of a move, a player may turn ring {value} from the rim",
    )
    .heads_table()
    .mechanism("turning-ring", "A part of the board can be turned"),
    Setting::number("rotation.sectors", "the ring turns by {value} sectors").heads_table(),
    Setting::choice(
        "rotation.direction",
        &[
            Word::new("either", "the ring turns either way"),
            Word::new("anticlockwise", "the ring turns only anticlockwise"),
            Word::new("clockwise", "the ring turns only clockwise"),
        ],
    ),
    Setting::flag(
        "rotation.may_idle",
        "the ring may be turned even when that changes nothing",
    )
    .otherwise("a turn of the ring must change the position"),
];

pub const ANTICLOCKWISE: Step = Step::by(Manner::Anticlockwise, 0, 0);
pub const CLOCKWISE: Step = Step::by(Manner::Clockwise, 0, 0);
pub const ROTATIONS: [Step; 2] = [ANTICLOCKWISE, CLOCKWISE];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    ring: u8,
    sectors: u8,
    #[serde(default)]
    direction: Direction,
    #[serde(default)]
    may_idle: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Direction {
    #[default]
    Either,
    Anticlockwise,
    Clockwise,
}

#[derive(Debug, PartialEq)]
pub struct Rotation {
    pub rank: u8,
    /// Anticlockwise.
    pub cells: Vec<Cell>,
    sectors: usize,
    direction: Direction,
    may_idle: bool,
    turned: Event,
}

impl Rotation {
    pub fn compile(settings: &Settings, board: &Board, context: &mut Context) -> Option<Rotation> {
        let rank = i32::from(settings.ring) - 1;
        let cells: Option<Vec<Cell>> = (0..board.files.into())
            .map(|file| board.at(file, rank).map(|cell| cell as Cell))
            .collect();
        let cells = cells.filter(|_| board.shape == Shape::Rings);
        let cells = context.faults.take(
            "rotation.ring",
            cells.ok_or("this is no whole ring of a board of rings".to_owned()),
        )?;
        let sectors = usize::from(settings.sectors);
        context.faults.require(
            (1..cells.len()).contains(&sectors),
            "rotation.sectors",
            "must be less than a full turn, and at least 1",
        );
        Some(Rotation {
            rank: settings.ring - 1,
            cells,
            sectors,
            direction: settings.direction,
            may_idle: settings.may_idle,
            turned: context.events.add("rotation", "the ring is turned"),
        })
    }

    fn allows(&self, step: Step) -> bool {
        let barred = if step == CLOCKWISE {
            Direction::Anticlockwise
        } else {
            Direction::Clockwise
        };
        self.direction != barred
    }

    /// What each cell of the ring holds after a turn.
    fn after<C: Cells>(&self, position: &Position<C>, step: Step) -> impl Iterator<Item = Piece> {
        let behind = if step == CLOCKWISE {
            self.sectors
        } else {
            self.cells.len() - self.sectors
        };
        let cells = self.cells[behind..].iter().chain(&self.cells[..behind]);
        cells.map(|&cell| position.at(cell).fresh(false))
    }

    /// Whether the turn changes the position, or need not.
    fn counts<C: Cells>(&self, position: &Position<C>, step: Step) -> bool {
        self.may_idle
            || !self
                .after(position, step)
                .eq(self.cells.iter().map(|&cell| position.at(cell)))
    }

    /// Whether both ways are allowed and come to the same.
    fn either_way<C: Cells>(&self, position: &Position<C>) -> bool {
        let clockwise = self.after(position, CLOCKWISE);
        self.direction == Direction::Either && clockwise.eq(self.after(position, ANTICLOCKWISE))
    }

    /// The cell that is emptied and the one that is filled, if nothing else changes.
    fn lone_shift<C: Cells>(&self, position: &Position<C>, step: Step) -> Option<Step> {
        let cells = self.cells.iter().copied().zip(self.after(position, step));
        let mut changed = cells.filter(|&(cell, piece)| position.at(cell) != piece);
        match (changed.next()?, changed.next()?, changed.next()) {
            ((from, Piece::NONE), (to, _), None) | ((to, _), (from, Piece::NONE), None) => {
                Some(Step::new(from, to))
            }
            _ => None,
        }
    }
}

impl<C: Cells> Battle<C> {
    /// Visits the turns that can be made, the king's safety aside.
    #[inline]
    pub(super) fn rotation_steps(&self, position: &Position<C>, visit: impl FnMut(Step)) {
        if self.rotation.is_some() {
            ROTATIONS
                .into_iter()
                .filter(|&step| self.can_rotate(position, step))
                .for_each(visit);
        }
    }

    pub(super) fn can_rotate(&self, position: &Position<C>, step: Step) -> bool {
        let turns = |ring: &Rotation| ring.allows(step) && ring.counts(position, step);
        self.rotation.as_ref().is_some_and(turns) && self.twin(position, step).is_none()
    }

    /// The step that stands for a turn of the ring because it reaches the same
    /// position: the opposite turn, or a piece's own move along the ring.
    pub(super) fn twin(&self, position: &Position<C>, step: Step) -> Option<Step> {
        let ring = self
            .rotation
            .as_ref()
            .filter(|ring| step.is_rotation() && ring.allows(step))?;
        let own_move = ring.lone_shift(position, step).filter(|&shift| {
            let reach = self.reach(position.at(shift.from), shift.from);
            (position.army(position.turn) & !position.frozen).has(shift.from)
                && (self.targets(position, shift.from, reach, C::NONE) & !reach.promotions)
                    .has(shift.to)
                && self.after(position, Move::of(shift)) == self.after(position, Move::of(step))
        });
        own_move.or((step == CLOCKWISE && ring.either_way(position)).then_some(ANTICLOCKWISE))
    }

    pub(super) fn fault_in_rotation(&self, position: &Position<C>, step: Step) -> Option<Refusal> {
        match &self.rotation {
            None => Some(Refusal::plain("no part of this board turns")),
            Some(ring) if !ring.allows(step) => Some(Refusal::by(
                "rotation.direction",
                "the ring does not turn that way",
            )),
            Some(ring) => (!ring.counts(position, step))
                .then(|| Refusal::by("rotation.may_idle", "turning the ring would change nothing")),
        }
    }

    pub(super) fn rotate(&self, position: &mut Position<C>, step: Step, log: &mut impl Log) {
        let Some(ring) = &self.rotation else { return };
        log.note(true, ring.turned);
        let before = position.clone();
        for &cell in ring.cells.iter().filter(|&&cell| before.occupied.has(cell)) {
            position.lift(cell);
        }
        for (&cell, piece) in ring.cells.iter().zip(ring.after(&before, step)) {
            if piece != Piece::NONE {
                position.put(cell, piece, self.king);
            }
        }
    }
}
