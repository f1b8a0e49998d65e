//! Reads a move, and when it is illegal, finds the rule that it breaks.

use super::moves::{Move, Step};
use super::piece::{Kinds, Piece};
use super::{Battle, Position};
use crate::evidence::text::quoted;
use crate::rules::board::Cells;
use crate::rules::family::{Notation, Refusal};

impl Battle {
    pub(super) fn write_step(&self, step: Step) -> String {
        match step {
            Step::ANTICLOCKWISE => "rot+".to_owned(),
            Step::CLOCKWISE => "rot-".to_owned(),
            Step { from, to, becomes } => {
                let mut text = self.components.board.name(from) + &self.components.board.name(to);
                text.extend((becomes != 0).then(|| self.kind(becomes).letter.to_ascii_lowercase()));
                text
            }
        }
    }

    fn read_step(&self, text: &str) -> Result<Step, String> {
        match text {
            "rot+" => return Ok(Step::ANTICLOCKWISE),
            "rot-" => return Ok(Step::CLOCKWISE),
            _ => {}
        }
        let plain = text.to_ascii_lowercase().replace('-', "");
        let letters: Vec<usize> = plain
            .match_indices(|c: char| !c.is_ascii_digit())
            .map(|(at, _)| at)
            .collect();
        let (second, end) = match letters[..] {
            [0, second] if second > 1 => (second, plain.len()),
            [0, second, last] if second > 1 && last > second + 1 => (second, last),
            _ => {
                return Err(format!(
                    "{} is no move: write the two cells, as in `e2e3`",
                    quoted(text)
                ));
            }
        };
        let (from, to) = (
            self.components.board.cell(&plain[..second])?,
            self.components.board.cell(&plain[second..end])?,
        );
        let becomes = match &plain[end..] {
            "" => 0,
            letter => self.letters().one(&letter.to_ascii_uppercase())?,
        };
        Ok(Step { from, to, becomes })
    }

    pub(super) fn interpret(&self, position: &Position, text: &str) -> Result<Move, Refusal> {
        let mut play = Move::PASS;
        if text != "pass" {
            let steps: Result<Vec<Step>, String> =
                text.split(',').map(|step| self.read_step(step)).collect();
            match steps.map_err(Refusal::unreadable)?[..] {
                [step] => play = Move::of(step),
                [first, second] => play = Move([first, second]),
                _ => return Err(Refusal::unreadable("a move has two steps at most")),
            }
        }
        play.0[0] = self.twin(position, play.0[0]).unwrap_or(play.0[0]);
        if !self.orderings(position).contains(&play) {
            return Err(self.fault_in_move(position, play));
        }
        Ok(play)
    }

    fn fault_in_move(&self, position: &Position, play: Move) -> Refusal {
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
        for step in play.steps() {
            if let Some(refusal) = self.fault_in_step(&midway, step, &mut dice) {
                return refusal;
            }
            self.apply(&mut midway, step);
        }
        match midway.outcome {
            Some(_) => Refusal::plain("the first step ends the game"),
            None => Refusal::by("dice", "the other die can be played too, and so it must be"),
        }
    }

    /// Uses up the one of `dice` that the step needs.
    fn fault_in_step(
        &self,
        position: &Position,
        step: Step,
        dice: &mut Vec<Kinds>,
    ) -> Option<Refusal> {
        let fault = if step.is_rotation() {
            self.fault_in_rotation(position, step)
        } else {
            self.fault_in_shift(position, step, dice)
        };
        fault.or_else(|| {
            let king = &self.kind(self.king?).name;
            if self.is_safe(position, &self.exposure(position), step) {
                None
            } else if self.king_alone_answers
                && self.in_check(position, position.turn)
                && position.king(position.turn) != Some(step.from)
            {
                Some(Refusal::by(
                    "king.alone_answers_check",
                    format!("only the {king} itself can answer a check"),
                ))
            } else {
                Some(Refusal::by(
                    "king.safety",
                    format!("it would leave the {king} in check"),
                ))
            }
        })
    }

    fn fault_in_rotation(&self, position: &Position, step: Step) -> Option<Refusal> {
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

    fn fault_in_shift(
        &self,
        position: &Position,
        step: Step,
        dice: &mut Vec<Kinds>,
    ) -> Option<Refusal> {
        let (piece, from) = (
            position.at(step.from),
            self.components.board.name(step.from),
        );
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
        if let Some(cell) = position
            .occupied
            .into_iter()
            .find(|&cell| self.frozen_by(position, cell).has(step.from))
        {
            let freezer = self.kind(position.at(cell).kind());
            let why = format!(
                "{it} is frozen by the {} on {}",
                freezer.name,
                self.components.board.name(cell)
            );
            return Some(Refusal::by(freezer.setting("freezes"), why));
        }
        self.fault_in_path(position, step, &it)
            .or_else(|| self.fault_in_promotion(position, step, &it))
    }

    fn fault_in_path(
        &self,
        position: &Position,
        Step { from, to, .. }: Step,
        it: &str,
    ) -> Option<Refusal> {
        let (piece, there) = (position.at(from), self.components.board.name(to));
        let (kind, reach) = (self.kind(piece.kind()), self.reach(piece, from));
        if reach
            .targets(position.occupied, self.prey(position))
            .has(to)
        {
            return None;
        }
        let (open, unhindered) = (reach.sight(position.occupied), reach.sight(Cells::NONE));
        let why = if !(unhindered.0 | unhindered.1).has(to) {
            format!("{it} cannot reach {there}")
        } else if !(open.0 | open.1).has(to) {
            format!("the way of {it} to {there} is blocked")
        } else if position.army(position.turn).has(to) {
            return Some(Refusal::plain(format!(
                "a piece of the same army stands on {there}"
            )));
        } else if !position.occupied.has(to) {
            format!("{it} can go to {there} only to capture")
        } else if open.1.has(to) {
            return Some(Refusal::by(
                "king.safety",
                "a king is mated, and never taken",
            ));
        } else {
            format!("{it} cannot capture on {there}")
        };
        Some(Refusal::by(
            kind.setting(if piece.is_unmoved() {
                "first_move"
            } else {
                "moves"
            }),
            why,
        ))
    }

    fn fault_in_promotion(&self, position: &Position, step: Step, it: &str) -> Option<Refusal> {
        let (piece, there) = (position.at(step.from), self.components.board.name(step.to));
        let kind = self.kind(piece.kind());
        let (choices, key) = match self.reach(piece, step.from).promotions.has(step.to) {
            true => self.promotions(position, step.from, step.to),
            false => (Kinds::of(0), ""),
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
        Some(Refusal::by(
            kind.setting(format!("promotion.{key}").trim_end_matches('.')),
            why,
        ))
    }
}
