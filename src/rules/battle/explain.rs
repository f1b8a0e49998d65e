//! Finds the legal move that a text names, or else the rule that it breaks.

use super::cells::Cells;
use super::moves::{Manner, Move, Step};
use super::piece::{Kinds, Piece};
use super::{Battle, Position};
use crate::rules::family::{Notation, Refusal};

/// Whether two steps are written alike. Writing does not say by which
/// mechanism a piece gets from one cell to another.
fn look_alike(one: Step, other: Step) -> bool {
    let written = |step: Step| match step.manner {
        Manner::Placing | Manner::Anticlockwise | Manner::Clockwise => step,
        _ => Step {
            manner: Manner::Plain,
            ..step
        },
    };
    written(one) == written(other)
}

impl<C: Cells> Battle<C> {
    pub(super) fn interpret(&self, position: &Position<C>, text: &str) -> Result<Move, Refusal> {
        let mut play = self.read_steps(text).map_err(Refusal::unreadable)?;
        let is_meant = |legal: &Move| {
            legal.steps().count() == play.steps().count()
                && legal
                    .steps()
                    .zip(play.steps())
                    .all(|(one, other)| look_alike(one, other))
        };
        let legal = self.orderings(position).into_iter().find(is_meant);
        play.0[0] = play.0[0].map(|step| self.twin(position, step).unwrap_or(step));
        legal.ok_or_else(|| self.fault_in_move(position, play))
    }

    fn fault_in_move(&self, position: &Position<C>, play: Move) -> Refusal {
        if play == Move::PASS {
            let setting = if self.throws.is_empty() {
                "armies"
            } else {
                "throws"
            };
            return Refusal::by(setting, "a player who can move may not pass");
        }
        let mut dice = position.throw.map_or(vec![Kinds::ALL], |throw| {
            self.throws[usize::from(throw)].clone()
        });
        if play.steps().count() > dice.len() {
            return Refusal::by("armies", "one piece moves in a turn");
        }
        let mut midway = position.clone();
        for mut step in play.steps() {
            let mut manner = step.manner;
            self.special_steps(&midway, Kinds::ALL, &mut |special| {
                if look_alike(
                    Step {
                        becomes: step.becomes,
                        ..special
                    },
                    step,
                ) {
                    manner = special.manner;
                }
            });
            step.manner = manner;
            if let Some(refusal) = self.fault_in_step(&midway, step, &mut dice) {
                return refusal;
            }
            self.apply(&mut midway, step, &mut ());
        }
        match midway.outcome {
            Some(_) => Refusal::plain("the first step ends the game"),
            None if self.endings.forbid_stalemate() => Refusal::by(
                "endings.stalemate",
                "it would leave the opponent stalemated",
            ),
            None => Refusal::by("dice", "the other die can be played too, and so it must be"),
        }
    }

    /// Uses up the one of `dice` that the step needs.
    fn fault_in_step(
        &self,
        position: &Position<C>,
        step: Step,
        dice: &mut Vec<Kinds>,
    ) -> Option<Refusal> {
        let fault = self
            .fault_in_deployment(position, step)
            .or_else(|| match step.manner {
                Manner::Placing => None,
                Manner::Anticlockwise | Manner::Clockwise => self.fault_in_rotation(position, step),
                _ => self.fault_in_shift(position, step, dice),
            });
        fault.or_else(|| self.fault_in_safety(position, step))
    }

    fn fault_in_safety(&self, position: &Position<C>, step: Step) -> Option<Refusal> {
        let (king, army) = (&self.kind(self.king?).name, position.turn);
        if self.is_safe(position, &self.exposure(position), step) {
            return None;
        }
        let mut after = position.clone();
        self.apply(&mut after, step, &mut ());
        let by_king = !step.is_rotation() && position.king(army) == Some(step.from);
        Some(
            if self.king_alone_answers && self.in_check(position, army) && !by_king {
                Refusal::by(
                    "king.alone_answers_check",
                    format!("only the {king} itself can answer a check"),
                )
            } else if self.kings_never_face
                && self.kings_face(&after, army, after.king(army)?, after.occupied)
            {
                Refusal::by(
                    "king.never_faces",
                    format!("it would leave one {king} facing the other"),
                )
            } else {
                Refusal::by("king.safety", format!("it would leave the {king} in check"))
            },
        )
    }

    fn fault_in_shift(
        &self,
        position: &Position<C>,
        step: Step,
        dice: &mut Vec<Kinds>,
    ) -> Option<Refusal> {
        let (piece, from) = (position.at(step.from), self.cell_name(step.from));
        if piece == Piece::NONE {
            return Some(Refusal::plain(format!("no piece stands on {from}")));
        }
        let it = format!("the {} on {from}", self.kind(piece.kind()).name);
        if piece.army() != position.turn {
            let (owner, mover) = (self.army_name(piece.army()), self.army_name(position.turn));
            return Some(Refusal::by(
                "armies",
                format!("{it} belongs to {owner}, and {mover} is to move"),
            ));
        }
        let Some(die) = dice.iter().position(|kinds| kinds.has(piece.kind())) else {
            return Some(Refusal::by(
                "throws",
                format!("this throw does not move {it}"),
            ));
        };
        dice.remove(die);
        let freezes = |&cell: &u8| {
            position.at(cell).army() != position.at(step.from).army()
                && self
                    .overlooked_from(position, cell)
                    .is_some_and(|(cells, _)| cells.has(step.from))
        };
        if let Some(cell) = position.occupied.each().find(freezes) {
            let freezer = self.kind(position.at(cell).kind());
            let why = format!(
                "{it} is frozen by the {} on {}",
                freezer.name,
                self.cell_name(cell)
            );
            return Some(Refusal::by(freezer.setting("freezes"), why));
        }
        let path = (step.manner == Manner::Plain).then(|| self.fault_in_path(position, step, &it));
        path.flatten()
            .or_else(|| self.fault_in_promotion(position, step, &it))
    }

    fn fault_in_path(&self, position: &Position<C>, step: Step, it: &str) -> Option<Refusal> {
        let Step { from, to, .. } = step;
        let (piece, there) = (position.at(from), self.cell_name(to));
        let (kind, reach) = (self.kind(piece.kind()), self.reach(piece, from));
        if self
            .targets(position, from, reach, self.prey(position))
            .has(to)
        {
            return None;
        }
        let (moves, captures) = self.sight(position, from, reach, position.occupied);
        let why = if !reach.includes(to) {
            let special = self
                .fault_in_castling(position, step)
                .or_else(|| self.fault_in_privilege(position, step, it));
            if let Some(refusal) = special.or_else(|| self.fault_in_place(position, step, it)) {
                return Some(refusal);
            }
            format!("{it} cannot reach {there}")
        } else if position.army(position.turn).has(to) && (moves | captures).has(to) {
            return Some(Refusal::plain(format!(
                "a piece of the same army stands on {there}"
            )));
        } else if reach.hops_to(to)
            && !captures.has(to)
            && (position.occupied.has(to) || !reach.sight(C::NONE).0.has(to))
        {
            format!("{it} must hop over exactly one fit piece to get to {there}")
        } else if !(moves | captures).has(to) {
            format!("the way of {it} to {there} is blocked")
        } else if !position.occupied.has(to) {
            format!("{it} can go to {there} only to capture")
        } else if captures.has(to) {
            return Some(self.fault_in_victim(position, step, it));
        } else {
            format!("{it} cannot capture on {there}")
        };
        Some(Refusal::by(
            &kind.gaits(piece.is_fresh()).next()?.setting,
            why,
        ))
    }

    /// Why a piece cannot go to a cell that is outside its reach, if a region
    /// or a promotion is the cause.
    fn fault_in_place(&self, position: &Position<C>, step: Step, it: &str) -> Option<Refusal> {
        let kind = self.kind(position.at(step.from).kind());
        if step.from == step.to
            && kind
                .promotion
                .as_ref()
                .is_some_and(|promotion| promotion.in_place)
        {
            return Some(Refusal::by(
                kind.setting("promotion"),
                format!("{it} cannot be promoted there now"),
            ));
        }
        let region = kind
            .within
            .as_ref()
            .filter(|region| !region.has(position.turn, step.to))?;
        Some(Refusal::by(
            kind.setting("within"),
            format!("{it} may not leave the {}", region.name),
        ))
    }

    /// Why a piece that is attacked cannot be captured.
    fn fault_in_victim(&self, position: &Position<C>, step: Step, it: &str) -> Refusal {
        let (kind, victim) = (
            self.kind(position.at(step.from).kind()),
            position.at(step.to),
        );
        if kind.spares.has(victim.kind()) {
            Refusal::by(
                kind.setting("spares"),
                format!("{it} can capture no {}", self.kind(victim.kind()).name),
            )
        } else if victim.army() != self.next_army(position)
            && self.prey == super::armies::Prey::Next
        {
            Refusal::by(
                "prey",
                format!(
                    "only the pieces of {} may be captured",
                    self.army_name(self.next_army(position))
                ),
            )
        } else {
            Refusal::by("king.safety", "a king is mated, and never taken")
        }
    }

    fn fault_in_promotion(&self, position: &Position<C>, step: Step, it: &str) -> Option<Refusal> {
        let (piece, there) = (position.at(step.from), self.cell_name(step.to));
        let is_due = match step.manner {
            Manner::Plain => self.reach(piece, step.from).promotions.has(step.to),
            Manner::Privileged => self
                .privileged_reach(piece, step.from)
                .promotions
                .has(step.to),
            manner => manner == Manner::InPlace,
        };
        let (choices, key) = match is_due.then(|| self.promotions(position, step)) {
            Some((choices, clause)) => (choices, format!("promotion.{}", clause.key())),
            None => (Kinds::of(0), "promotion".to_owned()),
        };
        let options: Vec<String> = choices
            .each()
            .map(|becomes| self.write_step(Step { becomes, ..step }))
            .collect();
        let why = match choices {
            _ if choices.has(step.becomes) => return None,
            Kinds::NONE => {
                format!("{it} could not be promoted on {there}, and so may not go there")
            }
            _ if choices.has(0) => format!("{it} is not promoted on {there}"),
            _ => format!("{it} is promoted on {there}: play {}", options.join(" or ")),
        };
        Some(Refusal::by(self.kind(piece.kind()).setting(&key), why))
    }
}
