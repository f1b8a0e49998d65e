//! A turn, step by step: what each step does, and what it leaves to be done.

use super::Lines;
use super::capture::Kind as Capture;
use super::capturing::{Chain, Duty};
use super::moves::Kind;
use super::position::{Piece, Position};
use super::promotion::When;
use super::rays::Course;
use crate::rules::board::{Cell, Places};
use crate::rules::events::{Event, Log};

/// One gesture of the hand. A step that has one place has it as both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub act: Act,
    pub from: Cell,
    pub to: Cell,
    pub course: Course,
    /// The piece hopped, or one of those taken by approach or withdrawal.
    victim: Cell,
}

/// The numbers are those of a move or a capture among the game's parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Place(u8, Piece),
    Move(u8),
    Hop(u8),
    /// An enemy is removed for a row.
    Remove(u8),
    Huff,
    GiveWay,
    /// By a part that allows it, or else for want of a move.
    Pass(Option<u8>),
    /// The turn ends where it might have gone on.
    Stop,
}

impl Step {
    pub const STOP: Step = Step::new(Act::Stop, 0, 0);
    const NOTHING: u16 = u16::MAX;

    #[inline]
    pub const fn new(act: Act, from: Cell, to: Cell) -> Step {
        Step {
            act,
            from,
            to,
            course: Course(Step::NOTHING),
            victim: Step::NOTHING,
        }
    }

    #[inline]
    pub fn on(self, course: Course) -> Step {
        Step { course, ..self }
    }

    #[inline]
    pub fn taking(self, victim: Cell) -> Step {
        Step { victim, ..self }
    }

    #[inline]
    pub fn victim(&self) -> Option<Cell> {
        (self.victim != Step::NOTHING).then_some(self.victim)
    }

    /// The piece that makes it, before it is made.
    #[inline]
    pub fn piece(&self, position: &Position) -> Piece {
        match self.act {
            Act::Place(_, piece) => piece,
            _ => position.piece(self.from),
        }
    }
}

/// What a turn that has begun still holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Begin,
    /// A piece has been huffed, and the move itself is still to come.
    Huffed,
    /// A second man is to be placed by this part.
    Place(u8),
    Remove {
        part: u8,
        count: u8,
    },
    /// The piece on `at` has captured, and may go on.
    Chain {
        at: Cell,
        course: Course,
    },
    Done,
}

#[derive(Clone)]
pub struct Progress {
    pub stage: Stage,
    /// Captured pieces that stay in the way until the turn ends.
    pub lying: Places,
    pub taken: u16,
    /// Where the piece that last moved or was placed stands.
    moved: Option<Cell>,
    has_placed: bool,
    is_irreversible: bool,
}

impl Progress {
    pub const BEGIN: Progress = Progress {
        stage: Stage::Begin,
        lying: Places::NONE,
        taken: 0,
        moved: None,
        has_placed: false,
        is_irreversible: false,
    };
}

fn note(log: &mut impl Log, happened: bool, event: Option<Event>) {
    event
        .into_iter()
        .for_each(|event| log.note(happened, event));
}

impl Lines {
    /// Makes one of the steps that can come next.
    #[inline(always)]
    pub(super) fn make(
        &self,
        position: &mut Position,
        progress: &mut Progress,
        step: &Step,
        log: &mut impl Log,
    ) {
        let (parts, side, stage) = (&self.parts, position.mover(), progress.stage);
        let passes = std::mem::take(&mut position.passes);
        position.ko = None;
        progress.stage = Stage::Done;
        match step.act {
            Act::Place(..) | Act::Move(_) | Act::Hop(_) => {
                self.shift(position, progress, stage, step, log)
            }
            Act::Remove(part) => {
                position.lift(side ^ 1, step.to);
                progress.taken += 1;
                log.note(true, parts.captors[usize::from(part)].event);
                if let Stage::Remove {
                    count: count @ 2.., ..
                } = stage
                {
                    progress.stage = Stage::Remove {
                        part,
                        count: count - 1,
                    };
                }
            }
            Act::Huff => {
                position.lift(side ^ 1, step.to);
                position.liable = Places::NONE;
                (progress.stage, progress.is_irreversible) = (Stage::Huffed, true);
                note(log, true, parts.capturing.huffed);
            }
            Act::GiveWay => {
                position.lift(side, step.to);
                progress.is_irreversible = true;
                note(log, true, parts.turns.gave_way);
            }
            Act::Pass(part) => {
                position.passes = (passes + 1).min(2);
                position.liable = Places::NONE;
                let chosen = part.map(|part| parts.movers[usize::from(part)].event);
                note(log, true, chosen.or(parts.turns.passed));
            }
            Act::Stop => {}
        }
    }

    /// Places or moves a piece, and takes what that captures.
    #[inline(always)]
    fn shift(
        &self,
        position: &mut Position,
        progress: &mut Progress,
        stage: Stage,
        step: &Step,
        log: &mut impl Log,
    ) {
        let (parts, side) = (&self.parts, position.mover());
        let (piece, taken) = (step.piece(position), progress.taken);
        let earned = self.earned(position, step);
        let trapped = parts
            .traits
            .traps
            .then(|| self.trapped(position, step, log));
        if parts.capturing.duty == Duty::Huff {
            position.liable = self.neglected(position, stage, step);
        }
        match step.act {
            Act::Place(part, _) => {
                let mover = &parts.movers[usize::from(part)];
                if let Kind::Place(placing) = &mover.kind {
                    position.hand[side][piece as usize] -= u16::from(!placing.unlimited);
                    if placing.count > 1 && stage != Stage::Place(part) {
                        progress.stage = Stage::Place(part);
                    }
                }
                (progress.has_placed, progress.is_irreversible) = (true, true);
                log.note(true, mover.event);
            }
            Act::Move(part) => {
                position.lift(side, step.from);
                progress.is_irreversible |= parts.traits.one_way.has(side, piece);
                log.note(true, parts.movers[usize::from(part)].event);
            }
            Act::Hop(part) => {
                position.lift(side, step.from);
                self.capture(position, progress, step.victim, step, log);
                log.note(true, parts.captors[usize::from(part)].event);
            }
            _ => {}
        }
        position.put(side, piece, step.to);
        progress.moved = Some(step.to);
        if let Some(trapped) = trapped {
            trapped
                .iter()
                .for_each(|victim| self.capture(position, progress, victim, step, log));
            position.ko = parts.captors.iter().find_map(|captor| match &captor.kind {
                Capture::Enclosure(enclosure) => enclosure.ko(position, step.to, &trapped),
                _ => None,
            });
        }
        if let Some(promotion) = &parts.promotion {
            progress.is_irreversible |= promotion.crown(position, step.to, When::AtOnce, log);
        }
        note(
            log,
            matches!(stage, Stage::Chain { .. }),
            parts.capturing.chained,
        );
        if let Some((part, count)) = earned {
            progress.stage = Stage::Remove { part, count };
        } else if progress.taken > taken && !progress.has_placed && self.chains(position) {
            progress.stage = Stage::Chain {
                at: step.to,
                course: step.course,
            };
        }
    }

    #[inline]
    fn capture(
        &self,
        position: &mut Position,
        progress: &mut Progress,
        victim: Cell,
        step: &Step,
        log: &mut impl Log,
    ) {
        let (capturing, side) = (&self.parts.capturing, position.mover());
        position.lift(side ^ 1, victim);
        progress.taken += 1;
        if victim == step.to || position.enemy().has(victim) {
            return;
        }
        if let Some(replaced) = capturing.replaced {
            position.put(side, Piece::Man, victim);
            log.note(true, replaced);
        } else if capturing.lifted_after {
            progress.lying.insert(victim);
        }
    }

    /// Hands the turn over. Returns whether no earlier position can come again.
    #[inline(always)]
    pub(super) fn finish(
        &self,
        position: &mut Position,
        progress: &Progress,
        log: &mut impl Log,
    ) -> bool {
        let parts = &self.parts;
        let promotion = parts.promotion.as_ref().zip(progress.moved);
        let is_crowned = promotion
            .is_some_and(|(promotion, cell)| promotion.crown(position, cell, When::EndOfTurn, log));
        let moves_again = parts.turns.moves_again.is_some()
            && progress.has_placed
            && position.in_hand(0) + position.in_hand(1) == 0;
        note(log, moves_again, parts.turns.moves_again);
        position.side ^= u8::from(!moves_again);
        position.number += u8::from(position.number < parts.opening);
        progress.is_irreversible || progress.taken > 0 || is_crowned
    }

    #[inline]
    pub(super) fn chains(&self, position: &Position) -> bool {
        let capturing = &self.parts.capturing;
        capturing.chain != Chain::None && position.number >= capturing.chain_from_move
    }

    /// The part by which a step earns the removal of enemies, and how many.
    #[inline(always)]
    pub(super) fn earned(&self, position: &Position, step: &Step) -> Option<(u8, u8)> {
        let rows = self.parts.rows.as_ref()?;
        for (part, captor) in self.parts.captors.iter().enumerate() {
            if let Capture::Row(mill) = &captor.kind
                && let count @ 1.. = mill.earned(rows, position, step)
                && captor.answers(position, step)
            {
                return Some((part as u8, count));
            }
        }
        None
    }

    /// The enemies that a step takes by every trap.
    pub(super) fn trapped(&self, position: &Position, step: &Step, log: &mut impl Log) -> Places {
        let mut all = Places::NONE;
        for captor in self.parts.captors.iter().filter(|captor| captor.is_trap()) {
            let victims = captor.victims(position, step);
            if !captor.is_exclusive() || step.victim().is_some_and(|chosen| victims.has(chosen)) {
                log.note(victims.any(), captor.event);
                all |= victims;
            }
        }
        all
    }

    /// The pieces that could have captured, where they stand after a step that does not.
    fn neglected(&self, position: &Position, stage: Stage, step: &Step) -> Places {
        let mut able = Places::NONE;
        if matches!(stage, Stage::Begin | Stage::Huffed) && !self.is_capture(position, step) {
            self.captures(
                position,
                position.own(),
                &position.occupied(),
                &mut |capture| able.insert(capture.from),
            );
        }
        if able.has(step.from) {
            able.remove(step.from);
            able.insert(step.to);
        }
        able
    }
}
