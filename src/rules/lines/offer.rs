//! The steps that the parts offer at each stage of a turn.

use super::Lines;
use super::barred::Barrier;
use super::capture::{Captor, Kind as Capture};
use super::capturing::{Chain, Duty};
use super::moves::Kind;
use super::position::Position;
use super::rays::Course;
use super::turn::{Act, Progress, Stage, Step};
use crate::rules::board::{Cell, Places, distance};

/// A rule that forbids a step which a part offers.
pub enum Ban<'g> {
    /// It would stop in a barred place, or else slide over one.
    Barred(&'g Barrier, bool),
    OutOfPlay,
    /// A setting, and why.
    Said(&'static str, &'static str),
    /// The same, for a key of a capture.
    ByCaptor(&'g Captor, &'static str, &'static str),
}

impl Lines {
    #[inline]
    pub(super) fn first_steps(&self, position: &Position, emit: &mut impl FnMut(Step)) {
        if self.must_give_way(position) {
            return self.ways_out(position).into_iter().for_each(emit);
        }
        let can_move = self.ordinary_steps(position, emit);
        if self.parts.capturing.duty == Duty::Huff {
            position
                .liable
                .iter()
                .for_each(|cell| emit(Step::new(Act::Huff, cell, cell)));
        }
        if !can_move && self.must_pass(position) {
            emit(Step::new(Act::Pass(None), 0, 0));
        }
    }

    /// Adds the steps that can come next. After the first, there is always one.
    pub(super) fn next_steps(
        &self,
        position: &Position,
        progress: &Progress,
        steps: &mut Vec<Step>,
    ) {
        let (before, parts) = (steps.len(), &self.parts);
        let mut emit = |step| steps.push(step);
        match progress.stage {
            Stage::Begin => return self.first_steps(position, &mut emit),
            Stage::Huffed if self.outcome(position).is_none() => {
                self.ordinary_steps(position, &mut emit);
            }
            Stage::Place(part) => self.placings(position, part, &mut emit),
            Stage::Remove { part, .. } => {
                if let (Capture::Row(mill), Some(rows)) =
                    (&parts.captors[usize::from(part)].kind, &parts.rows)
                {
                    (mill.removable(rows, position).iter())
                        .for_each(|cell| emit(Step::new(Act::Remove(part), cell, cell)));
                }
            }
            Stage::Chain { at, course } => {
                if parts.capturing.chain == Chain::Optional {
                    emit(Step::STOP);
                }
                let pieces = if parts.capturing.any_piece {
                    *position.own()
                } else {
                    Places::of(at)
                };
                self.captures(
                    position,
                    &pieces,
                    &(position.occupied() | progress.lying),
                    &mut |step| {
                        if step.from != at || self.turning_ban(position, course, &step).is_none() {
                            emit(step);
                        }
                    },
                );
            }
            Stage::Huffed | Stage::Done => {}
        }
        if steps.len() == before {
            steps.push(Step::STOP);
        }
    }

    /// The steps that begin a move proper. Returns whether there are any.
    #[inline]
    pub(super) fn ordinary_steps(&self, position: &Position, emit: &mut impl FnMut(Step)) -> bool {
        let (parts, blocked) = (&self.parts, position.occupied());
        let any = std::cell::Cell::new(false);
        let mut emit = |step| {
            any.set(true);
            emit(step);
        };
        for (part, _) in (0..)
            .zip(&parts.movers)
            .filter(|(_, mover)| mover.compulsory)
        {
            self.placings(position, part, &mut emit);
        }
        if any.get() {
            return true;
        }
        if parts.capturing.duty == Duty::Compulsory {
            self.captures(position, position.own(), &blocked, &mut emit);
            if any.get() {
                return true;
            }
        } else {
            self.hops(position, position.own(), &blocked, &mut emit);
        }
        self.plain_moves(position, position.own(), &blocked, &mut emit);
        for (part, mover) in (0..)
            .zip(&parts.movers)
            .filter(|(_, mover)| !mover.compulsory)
        {
            match mover.kind {
                Kind::Place(_) => self.placings(position, part, &mut emit),
                Kind::Pass if mover.scope.is_open(position) => {
                    emit(Step::new(Act::Pass(Some(part)), 0, 0))
                }
                _ => {}
            }
        }
        any.get()
    }

    #[inline]
    pub(super) fn placings(&self, position: &Position, part: u8, emit: &mut impl FnMut(Step)) {
        let mover = &self.parts.movers[usize::from(part)];
        if let Kind::Place(placing) = &mover.kind
            && mover.scope.is_open(position)
        {
            placing.steps(mover, part, position, &mut |step| {
                if self.allows(position, &step) {
                    emit(step);
                }
            });
        }
    }

    /// The steps, slides and flights of `pieces`, whether or not they capture.
    #[inline]
    pub(super) fn plain_moves(
        &self,
        position: &Position,
        pieces: &Places,
        blocked: &Places,
        emit: &mut impl FnMut(Step),
    ) {
        let movers = (0..).zip(&self.parts.movers);
        let open = movers.filter(|(_, mover)| {
            matches!(mover.kind, Kind::Slide { .. } | Kind::Fly) && mover.scope.is_open(position)
        });
        let open = open.fold(0_u32, |bits, (part, _): (u8, _)| bits | 1 << part);
        for from in pieces.iter().take_while(|_| open != 0) {
            // Two parts, or the two ways round a circle, may lead to one place.
            let mut reached = Places::NONE;
            let mut offer = |step: Step| {
                if !reached.has(step.to) && self.allows(position, &step) {
                    reached.insert(step.to);
                    self.each_way(position, step, emit);
                }
            };
            let mut left = open;
            while left != 0 {
                let part = left.trailing_zeros() as u8;
                self.parts.movers[usize::from(part)]
                    .steps(part, position, blocked, from, &mut offer);
                left &= left - 1;
            }
        }
    }

    /// A step once for each exclusive capture that it can make, or else as it is.
    #[inline]
    fn each_way(&self, position: &Position, step: Step, emit: &mut impl FnMut(Step)) {
        let mut captures = false;
        if self.parts.traits.traps {
            for captor in self
                .parts
                .captors
                .iter()
                .filter(|captor| captor.is_exclusive())
            {
                let apart =
                    |&victim: &Cell| distance(self.board().xy(victim), self.board().xy(step.to));
                let victims = captor.victims(position, &step);
                if let Some(nearest) = victims.iter().min_by(|a, b| apart(a).total_cmp(&apart(b))) {
                    emit(step.taking(nearest));
                    captures = true;
                }
            }
        }
        if !captures {
            emit(step);
        }
    }

    #[inline]
    pub(super) fn hops(
        &self,
        position: &Position,
        pieces: &Places,
        blocked: &Places,
        emit: &mut impl FnMut(Step),
    ) {
        for (part, captor) in (0..).zip(&self.parts.captors) {
            let Capture::Hop(hop) = &captor.kind else {
                continue;
            };
            let able = captor.scope.among(position, pieces);
            for from in able.iter() {
                hop.steps(part, position, blocked, from, &mut |step| {
                    if self.allows(position, &step)
                        && !self.is_offered_earlier(position, blocked, part, &step)
                    {
                        emit(step);
                    }
                });
            }
        }
    }

    /// Two parts may allow one hop, as when a king also hops like a man.
    fn is_offered_earlier(
        &self,
        position: &Position,
        blocked: &Places,
        part: u8,
        step: &Step,
    ) -> bool {
        let mut is_offered = false;
        for earlier in &self.parts.captors[..usize::from(part)] {
            if let Capture::Hop(hop) = &earlier.kind
                && earlier.scope.among(position, position.own()).has(step.from)
            {
                hop.steps(part, position, blocked, step.from, &mut |other| {
                    is_offered |= other == *step
                });
            }
        }
        is_offered
    }

    /// The hops of `pieces`, and their moves that spring a trap.
    #[inline]
    pub(super) fn captures(
        &self,
        position: &Position,
        pieces: &Places,
        blocked: &Places,
        emit: &mut impl FnMut(Step),
    ) {
        self.hops(position, pieces, blocked, emit);
        if self.parts.traits.traps {
            self.plain_moves(position, pieces, blocked, &mut |step| {
                if self.is_capture(position, &step) {
                    emit(step);
                }
            });
        }
    }

    #[inline]
    pub(super) fn is_capture(&self, position: &Position, step: &Step) -> bool {
        step.victim().is_some()
            || (self.parts.traits.traps && self.trapped(position, step, &mut ()).any())
    }

    #[inline]
    fn allows(&self, position: &Position, step: &Step) -> bool {
        !self.parts.traits.restricts || self.ban(position, step).is_none()
    }

    pub(super) fn ban(&self, position: &Position, step: &Step) -> Option<Ban<'_>> {
        if let Some((barrier, on_the_way)) = self.barrier(position, step) {
            return Some(Ban::Barred(barrier, on_the_way));
        }
        if self.is_out_of_play(position, step.to) {
            return Some(Ban::OutOfPlay);
        }
        if let Some((setting, why)) = self
            .parts
            .rows
            .as_ref()
            .and_then(|rows| rows.forbids(position, step))
        {
            return Some(Ban::Said(setting, why));
        }
        self.parts.captors.iter().find_map(|captor| {
            let Capture::Enclosure(enclosure) = &captor.kind else {
                return None;
            };
            let (key, why) = enclosure.forbids(position, step.from, step.to)?;
            Some(Ban::ByCaptor(captor, key, why))
        })
    }

    /// What keeps a piece that has just captured, going `last`, from this capture.
    #[inline]
    pub(super) fn turning_ban(
        &self,
        position: &Position,
        last: Course,
        step: &Step,
    ) -> Option<Ban<'_>> {
        if let Act::Hop(part) = step.act
            && let captor @ Captor {
                kind: Capture::Hop(hop),
                ..
            } = &self.parts.captors[usize::from(part)]
            && !hop.may_follow(position.mover(), last, step)
        {
            let why = "between two hops it changes direction only at the edge of the board";
            return Some(Ban::ByCaptor(captor, "turns_at_edge", why));
        }
        let (setting, why) = self.parts.capturing.forbids(last, step.course)?;
        Some(Ban::Said(setting, why))
    }

    /// The places that a slide passes over.
    pub(super) fn passed(&self, position: &Position, step: &Step) -> &[Cell] {
        let Act::Move(part) = step.act else {
            return &[];
        };
        let Kind::Slide { rays, .. } = &self.parts.movers[usize::from(part)].kind else {
            return &[];
        };
        let rays = &rays[position.mover()];
        let way = rays
            .on(step.from, step.course)
            .map_or(&[][..], |ray| rays.ahead(ray));
        way.split(|&cell| cell == step.to)
            .next()
            .unwrap_or_default()
    }
}
