//! Moves in writing: `e2e3`, `e7e8q`, `N@b1`, `rot+`, `pass`.

use crate::evidence::text::quoted;
use crate::rules::battle::Battle;
use crate::rules::battle::cells::Cells;
use crate::rules::battle::moves::{Manner, Move, Step};
use crate::rules::battle::rotation::{ANTICLOCKWISE, CLOCKWISE};

pub(super) const PLACING: char = '@';
const PASS: &str = "pass";

/// A step such as `e7e8q` as its two cells and its letter, if it has that form.
pub(super) fn parts(text: &str) -> Option<[&str; 3]> {
    let letters: Vec<usize> = text
        .match_indices(|c: char| !c.is_ascii_digit())
        .map(|(at, _)| at)
        .collect();
    let (second, end) = match letters[..] {
        [0, second] if second > 1 => (second, text.len()),
        [0, second, last] if second > 1 && last > second + 1 => (second, last),
        _ => return None,
    };
    Some([&text[..second], &text[second..end], &text[end..]])
}

impl<C: Cells> Battle<C> {
    pub(crate) fn write_steps(&self, play: Move) -> String {
        let steps: Vec<String> = play.steps().map(|step| self.write_step(step)).collect();
        if steps.is_empty() {
            PASS.to_owned()
        } else {
            steps.join(",")
        }
    }

    pub(crate) fn write_step(&self, step: Step) -> String {
        let letter = (step.becomes != 0).then(|| self.kind(step.becomes).letter);
        match (step.manner, letter) {
            (Manner::Anticlockwise, _) => "rot+".to_owned(),
            (Manner::Clockwise, _) => "rot-".to_owned(),
            (Manner::Placing, Some(letter)) => {
                format!("{letter}{PLACING}{}", self.cell_name(step.to))
            }
            _ => {
                let mut text = self.cell_name(step.from) + &self.cell_name(step.to);
                text.extend(letter.map(|letter| letter.to_ascii_lowercase()));
                text
            }
        }
    }

    /// A move as it is written, whatever mechanisms would have to make it.
    pub(crate) fn read_steps(&self, text: &str) -> Result<Move, String> {
        if text == PASS {
            return Ok(Move::PASS);
        }
        let steps: Result<Vec<Step>, String> =
            text.split(',').map(|step| self.read_step(step)).collect();
        match steps?[..] {
            [step] => Ok(Move::of(step)),
            [first, second] => Ok(Move([Some(first), Some(second)])),
            _ => Err("a move has two steps at most".to_owned()),
        }
    }

    fn read_step(&self, text: &str) -> Result<Step, String> {
        match text {
            "rot+" => return Ok(ANTICLOCKWISE),
            "rot-" => return Ok(CLOCKWISE),
            _ => {}
        }
        let kind = |letter: &str| self.letters.one(&letter.to_ascii_uppercase());
        let plain = text.to_ascii_lowercase().replace('-', "");
        if let Some((letter, cell)) = plain.split_once(PLACING) {
            let to = self.cell(cell)?;
            return Ok(Step {
                becomes: kind(letter)?,
                ..Step::by(Manner::Placing, to, to)
            });
        }
        let [from, to, letter] = parts(&plain).ok_or_else(|| {
            format!(
                "{} is no move: write the two cells, as in `e2e3`",
                quoted(text)
            )
        })?;
        let step = Step::new(self.cell(from)?, self.cell(to)?);
        Ok(Step {
            becomes: if letter.is_empty() { 0 } else { kind(letter)? },
            ..step
        })
    }
}
