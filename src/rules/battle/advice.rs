//! What the player to move should know: what the throw moves, and why a move
//! is forced or lost.

use super::cells::Cells;
use super::piece::Kinds;
use super::{Battle, Position};
use crate::rules::scene::Advice;

impl<C: Cells> Battle<C> {
    pub(super) fn advise(&self, position: &Position<C>) -> Vec<Advice> {
        let mut advice = Vec::new();
        if let Some((throw, dice)) = position
            .throw
            .map(usize::from)
            .zip(self.components.dice.as_ref())
        {
            let faces = dice.throws[throw].faces.iter().zip(&self.throws[throw]);
            advice.extend(faces.map(|(&face, &kinds)| self.advise_on_face(position, face, kinds)));
            advice.dedup();
        }
        if let Some(king) = self.king.filter(|_| self.in_check(position, position.turn)) {
            let name = &self.kind(king).name;
            advice.push(match self.king_alone_answers {
                true => Advice::by(
                    "king.alone_answers_check",
                    format!("the {name} is in check, and only it may move"),
                ),
                false => Advice::by("king.safety", format!("the {name} is in check")),
            });
        }
        advice.extend(self.advise_on_deployment(position));
        advice
    }

    fn advise_on_face(&self, position: &Position<C>, face: u8, kinds: Kinds) -> Advice {
        let names: Vec<&str> = kinds
            .each()
            .map(|kind| self.kind(kind).name.as_str())
            .collect();
        let mut can_move = false;
        self.steps(position, kinds, |_| can_move = true);
        let hindrance = match position.kinds(position.turn).any(|kind| kinds.has(kind)) {
            _ if can_move => String::new(),
            false => format!(", and {} has none", self.army_name(position.turn)),
            true if self.in_check(position, position.turn) => {
                ", which cannot answer the check".to_owned()
            }
            true => ", which is blocked".to_owned(),
        };
        let text = match names[..] {
            [] => format!("a {face} moves nothing"),
            _ => format!("a {face} moves the {}{hindrance}", names.join(" or the ")),
        };
        Advice::by(format!("throws.{face}"), text)
    }
}
