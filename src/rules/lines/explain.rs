//! Why a step is refused, and by which setting.

use super::Lines;
use super::capture::Kind as Capture;
use super::capturing::{Chain, Duty};
use super::moves::{Kind, Mover};
use super::offer::Ban;
use super::position::{Piece, Position};
use super::scope::Scope;
use super::script::Wish;
use super::turn::{Act, Progress, Stage, Step};
use crate::rules::board::Cell;
use crate::rules::family::Refusal;

pub fn by(path: &str, key: &str, why: impl Into<String>) -> Refusal {
    Refusal::by(format!("{path}.{key}"), why)
}

impl Lines {
    /// `steps` are those on offer, of which none is what was wished for.
    pub(super) fn refuse(
        &self,
        position: &Position,
        progress: &Progress,
        wish: Wish,
        steps: &[Step],
    ) -> Refusal {
        let example = || {
            steps
                .first()
                .map(|step| self.write_step(position, progress, step))
                .unwrap_or_default()
        };
        let is_over = steps == [Step::STOP];
        match (progress.stage, wish) {
            (Stage::Begin, _) if self.must_give_way(position) => Refusal::by(
                "turns.blocked",
                format!(
                    "a way must be opened for the other side, as by {}",
                    example()
                ),
            ),
            (Stage::Remove { part, .. }, _) => {
                let path = &self.parts.captors[usize::from(part)].path;
                match wish {
                    Wish::Remove(cell) if position.enemy().has(cell) => by(
                        path,
                        "protected",
                        format!("the piece on {} stands in a row", self.board().name(cell)),
                    ),
                    _ if is_over => by(path, "protected", "no enemy can be removed"),
                    _ => by(
                        path,
                        "kind",
                        format!(
                            "that makes a row, so an enemy must be removed: add {}, for one",
                            example()
                        ),
                    ),
                }
            }
            (Stage::Place(part), Wish::Stop | Wish::Go { .. } | Wish::Remove(_)) => by(
                &self.parts.movers[usize::from(part)].path,
                "count",
                format!(
                    "men are placed two at a time: add `,{}`, for one",
                    example()
                ),
            ),
            (Stage::Chain { .. }, Wish::Stop) => {
                let setting = if self.parts.capturing.most {
                    "capturing.most"
                } else {
                    "capturing.must_finish"
                };
                Refusal::by(
                    setting,
                    format!("the capture must go on, as by {}", example()),
                )
            }
            (Stage::Huffed, Wish::Stop) => Refusal::by(
                "capturing.duty",
                format!("a move follows the huff: add `,{}`, for one", example()),
            ),
            (Stage::Done, _) => self.refuse_more(position, progress, wish),
            (_, Wish::Remove(cell)) => Refusal::by(
                "capturing.duty",
                format!("no piece on {} can be huffed", self.board().name(cell)),
            ),
            (_, Wish::Pass | Wish::Stop) => {
                Refusal::by("turns.blocked", "a side that can move may not pass")
            }
            (stage, Wish::Place(piece, to)) => {
                self.refuse_placing(position, stage, piece, to, steps)
            }
            (_, Wish::Go { from, to, .. }) => {
                self.refuse_going(position, progress, wish, [from, to], steps)
            }
        }
    }

    /// The turn was over before its text was.
    fn refuse_more(&self, position: &Position, progress: &Progress, wish: Wish) -> Refusal {
        let parts = &self.parts;
        let mill = parts
            .captors
            .iter()
            .find(|captor| matches!(captor.kind, Capture::Row(_)));
        let placer = parts
            .movers
            .iter()
            .find(|mover| matches!(mover.kind, Kind::Place(_)));
        match (wish, mill, placer) {
            (Wish::Remove(_), Some(mill), _) if progress.taken > 0 => {
                by(&mill.path, "kind", "no further enemy may be removed")
            }
            (Wish::Remove(_), Some(mill), _) => by(&mill.path, "kind", "that earns no removal"),
            (Wish::Remove(_), None, _) => {
                Refusal::plain("a move names only the places that its piece goes to")
            }
            (Wish::Place(..), _, Some(placer)) => by(
                &placer.path,
                "kind",
                "no further man may be placed in this turn",
            ),
            _ if progress.taken == 0 => {
                Refusal::plain("a move that captures nothing ends the turn")
            }
            _ if parts.capturing.chain == Chain::None => {
                Refusal::by("capturing.chain", "a turn ends with its first capture")
            }
            _ if !self.chains(position) => Refusal::by(
                "capturing.chain_from_move",
                "this early in the game, a turn ends with its first capture",
            ),
            _ => Refusal::plain("the turn is over by then"),
        }
    }

    fn refuse_placing(
        &self,
        position: &Position,
        stage: Stage,
        piece: Piece,
        to: Cell,
        steps: &[Step],
    ) -> Refusal {
        let (side, name) = (position.mover(), self.board().name(to));
        if position.occupied().has(to) {
            return Refusal::plain(format!("{name} is occupied"));
        }
        let placers = (0..)
            .zip(&self.parts.movers)
            .filter_map(|(part, mover)| match &mover.kind {
                Kind::Place(placing)
                    if mover.scope.kinds.has(side, piece) && placing.has(position, piece) =>
                {
                    Some((part, mover, placing))
                }
                _ => None,
            });
        let refusals = placers.map(|(part, mover, placing)| {
            let (due, step) = (
                placing.due(position),
                Step::new(Act::Place(part, piece), to, to),
            );
            let full = || {
                by(
                    &mover.path,
                    "up_to",
                    "there are enough men on the board already",
                )
            };
            let first = || {
                by(
                    &mover.path,
                    "first",
                    format!(
                        "these must be filled first: {}",
                        self.board().names(due.iter())
                    ),
                )
            };
            (self.refuse_scope(position, &mover.path, &mover.scope))
                .or_else(|| placing.is_full(position).then(full))
                .or_else(|| self.refuse_end(mover, to))
                .or_else(|| (due.any() && !due.has(to)).then(first))
                .or_else(|| {
                    self.ban(position, &step)
                        .map(|ban| self.word_ban(&ban, position, &step))
                })
                .unwrap_or_else(|| self.refuse_by_duty(position, stage, steps))
        });
        let none = || {
            Refusal::by(
                "men",
                format!(
                    "there is no {} in hand to place",
                    self.names.of(side, piece)
                ),
            )
        };
        refusals.into_iter().next().unwrap_or_else(none)
    }

    fn refuse_going(
        &self,
        position: &Position,
        progress: &Progress,
        wish: Wish,
        [from, to]: [Cell; 2],
        steps: &[Step],
    ) -> Refusal {
        let (board, side) = (self.board(), position.mover());
        if !position.own().has(from) {
            return Refusal::plain(format!(
                "there is no {} on {}",
                self.names.men[side],
                board.name(from)
            ));
        }
        let (parts, blocked) = (&self.parts, position.occupied() | progress.lying);
        let mut offered = Vec::new();
        for (part, mover) in (0..)
            .zip(&parts.movers)
            .filter(|(_, mover)| mover.scope.is_open(position))
        {
            mover.steps(part, position, &blocked, from, &mut |step| {
                offered.push(step)
            });
        }
        for (part, captor) in (0..).zip(&parts.captors) {
            if let Capture::Hop(hop) = &captor.kind
                && captor.scope.among(position, position.own()).has(from)
            {
                hop.steps(part, position, &blocked, from, &mut |step| {
                    offered.push(step)
                });
            }
        }
        let Some(step) = offered.iter().find(|step| step.to == to) else {
            return self.refuse_way(position, progress, from, to);
        };
        if let Some(ban) = self.ban(position, step) {
            return self.word_ban(&ban, position, step);
        }
        if let Wish::Go {
            victim: Some(victim),
            ..
        } = wish
            && steps.iter().any(|step| (step.from, step.to) == (from, to))
        {
            return Refusal::plain(format!(
                "that step does not begin by taking {}",
                board.name(victim)
            ));
        }
        match progress.stage {
            Stage::Chain { at, .. } if at != from && !parts.capturing.any_piece => Refusal::by(
                "capturing.chain",
                "only the piece that has captured may go on",
            ),
            Stage::Chain { at, course } => match self
                .turning_ban(position, course, step)
                .filter(|_| at == from)
            {
                Some(ban) => self.word_ban(&ban, position, step),
                None => Refusal::by("capturing.chain", "a turn goes on only by capturing"),
            },
            stage => self.refuse_by_duty(position, stage, steps),
        }
    }

    /// A step that a part offers has given way to another that must be made.
    fn refuse_by_duty(&self, position: &Position, stage: Stage, steps: &[Step]) -> Refusal {
        let due = steps
            .iter()
            .find(|step| step.act != Act::Huff)
            .unwrap_or(&Step::STOP);
        match due.act {
            Act::Place(part, _) => by(
                &self.parts.movers[usize::from(part)].path,
                "compulsory",
                "a man must be placed",
            ),
            Act::Hop(_) | Act::Move(_)
                if self.parts.capturing.duty == Duty::Compulsory
                    && !matches!(stage, Stage::Chain { .. }) =>
            {
                let text = self.write_step(position, &Progress::BEGIN, due);
                Refusal::by(
                    "capturing.duty",
                    format!("a capture must be made, such as {text}"),
                )
            }
            _ => Refusal::plain("that cannot be done at this point of the turn"),
        }
    }

    pub(super) fn refuse_scope(
        &self,
        position: &Position,
        path: &str,
        scope: &Scope,
    ) -> Option<Refusal> {
        let key = scope.unmet(position)?;
        Some(by(
            path,
            key,
            match (key, scope.men) {
                ("men", Some(men)) => {
                    format!("that move is only for a side with {men} left, or fewer")
                }
                _ => format!("that move is allowed only from move {} on", scope.from_move),
            },
        ))
    }

    pub(super) fn refuse_end(&self, mover: &Mover, to: Cell) -> Option<Refusal> {
        let key = if mover.except.has(to) { "except" } else { "to" };
        let why = format!("that move may not end on {}", self.board().name(to));
        (!mover.to.has(to)).then(|| by(&mover.path, key, why))
    }

    fn word_ban(&self, ban: &Ban, position: &Position, step: &Step) -> Refusal {
        let (one, name) = (
            self.names.one(position.mover(), step.piece(position)),
            self.board().name(step.to),
        );
        match *ban {
            Ban::Barred(barrier, false) => by(
                &barrier.path,
                "places",
                format!("{one} may not stop on {name}"),
            ),
            Ban::Barred(barrier, true) => by(
                &barrier.path,
                "wall",
                format!("{one} may not pass over a place that is barred to it"),
            ),
            Ban::OutOfPlay => Refusal::by(
                "shrinking",
                format!("{name} is on a rank that has gone out of play"),
            ),
            Ban::Said(setting, why) => Refusal::by(setting, why),
            Ban::ByCaptor(captor, key, why) => by(&captor.path, key, why),
        }
    }
}
