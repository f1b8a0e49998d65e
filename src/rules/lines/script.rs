//! Moves in writing: `d2`, `a1,b2`, `a1-a4`, `a1xc3xe5`, `a1-a4xg7`, `xe5,a1-b2`.

use std::collections::VecDeque;

use super::Lines;
use super::notation::KING;
use super::position::{Piece, Position};
use super::turn::{Act, Progress, Stage, Step};
use super::whole::{Move, Route, Routes};
use crate::evidence::text::quoted;
use crate::rules::board::Cell;
use crate::rules::family::Refusal;

const PASS: &str = "pass";

/// A place in a written move, with the signs about it.
#[derive(Clone, Copy)]
struct Token {
    /// `-`, `x` or `,`.
    sign: Option<char>,
    piece: Piece,
    cell: Cell,
    /// The piece that is to be taken, where there is a choice.
    victim: Option<Cell>,
}

/// What a player asks for as the next step.
#[derive(Clone, Copy)]
pub enum Wish {
    Place(Piece, Cell),
    Go {
        from: Cell,
        to: Cell,
        victim: Option<Cell>,
    },
    Remove(Cell),
    Pass,
    Stop,
}

impl Wish {
    pub fn is_met_by(self, step: &Step) -> bool {
        match (self, step.act) {
            (Wish::Place(wished, to), Act::Place(_, piece)) => (wished, to) == (piece, step.to),
            (Wish::Go { from, to, victim }, Act::Move(_) | Act::Hop(_)) => {
                (from, to) == (step.from, step.to) && (victim.is_none() || victim == step.victim())
            }
            (Wish::Remove(cell), Act::Remove(_) | Act::Huff | Act::GiveWay) => cell == step.to,
            (Wish::Pass, Act::Pass(_)) | (Wish::Stop, Act::Stop) => true,
            _ => false,
        }
    }
}

impl Lines {
    /// One step as a gesture is written, which always names its own start.
    pub(super) fn write_step(
        &self,
        position: &Position,
        progress: &Progress,
        step: &Step,
    ) -> String {
        let (from, to) = (self.board().name(step.from), self.board().name(step.to));
        let text = match step.act {
            Act::Place(_, Piece::King) => format!("{KING}{to}"),
            Act::Place(..) => to,
            Act::Move(_) => format!("{from}-{to}"),
            Act::Hop(_) => format!("{from}x{to}"),
            Act::Remove(_) | Act::Huff | Act::GiveWay => format!("x{to}"),
            Act::Pass(_) => PASS.to_owned(),
            Act::Stop => String::new(),
        };
        let Some(victim) = step.victim() else {
            return text;
        };
        let mut steps = Vec::new();
        self.next_steps(position, progress, &mut steps);
        let is_rival = |other: &Step| {
            (other.from, other.to) == (step.from, step.to) && other.victim() != Some(victim)
        };
        match steps.iter().any(is_rival) {
            true => format!("{text}/{}", self.board().name(victim)),
            false => text,
        }
    }

    pub(super) fn write_whole(&self, position: &Position, play: Move) -> String {
        let mut text = String::new();
        self.walk(
            &mut position.clone(),
            play,
            &mut (),
            |position, progress, step| {
                let written = self.write_step(position, progress, step);
                match (progress.stage, step.act) {
                    (Stage::Begin, _) | (_, Act::Remove(_) | Act::Stop) => text += &written,
                    (Stage::Chain { at, .. }, _) if at == step.from => {
                        text += &written[self.board().name(at).len()..]
                    }
                    _ => text += &format!(",{written}"),
                }
                true
            },
        );
        text
    }

    pub(super) fn read_whole(&self, start: &Position, text: &str) -> Result<Move, Refusal> {
        let mut tokens = if text == PASS {
            VecDeque::new()
        } else {
            self.tokens(text).map_err(Refusal::unreadable)?
        };
        let (mut position, mut progress) = (start.clone(), Progress::BEGIN);
        let (mut route, mut steps) = (None::<Route>, Vec::new());
        while progress.stage != Stage::Done || !tokens.is_empty() {
            let wish = next_wish(&mut tokens, &position, progress.stage);
            steps.clear();
            self.next_steps(&position, &progress, &mut steps);
            let choice = self.choose(&position, &progress, wish, &steps)?;
            route = Some(route.map_or(Route::new(steps[choice]), |route| {
                route.then(choice, steps.len())
            }));
            self.make(&mut position, &mut progress, &steps[choice], &mut ());
        }
        if self.parts.capturing.most && progress.taken > 0 {
            let mut moves = Vec::new();
            self.whole_moves(start, Routes::OneEach, &mut moves);
            if let Some(&best) = moves
                .iter()
                .find(|&&play| self.men_taken(start, play) > progress.taken.into())
            {
                let why = format!(
                    "the capture that takes the most must be made, such as {}",
                    self.write_whole(start, best)
                );
                return Err(Refusal::by("capturing.most", why));
            }
        }
        route
            .map(|route| route.end(progress.taken))
            .ok_or_else(|| Refusal::unreadable("there is no move here"))
    }

    /// Which of the steps on offer is wished for.
    fn choose(
        &self,
        position: &Position,
        progress: &Progress,
        wish: Wish,
        steps: &[Step],
    ) -> Result<usize, Refusal> {
        let met = Vec::from_iter((0..steps.len()).filter(|&choice| wish.is_met_by(&steps[choice])));
        let plain = met.iter().find(|&&choice| steps[choice].victim().is_none());
        match met[..] {
            [] => Err(self.refuse(position, progress, wish, steps)),
            [first, ..]
                if met
                    .iter()
                    .all(|&other| steps[other].victim() == steps[first].victim()) =>
            {
                Ok(first)
            }
            _ => plain.copied().ok_or_else(|| {
                let ways = met
                    .iter()
                    .map(|&choice| self.write_step(position, progress, &steps[choice]));
                Refusal::plain(format!(
                    "it can capture in more than one way: write {}",
                    Vec::from_iter(ways).join(" or ")
                ))
            }),
        }
    }

    fn tokens(&self, text: &str) -> Result<VecDeque<Token>, String> {
        let (mut tokens, mut rest) = (VecDeque::new(), text);
        while !rest.is_empty() || tokens.is_empty() {
            // On a wide board, `x` before a digit is the name of a file.
            let is_file =
                rest.starts_with('x') && rest[1..].starts_with(|c: char| c.is_ascii_digit());
            let sign = rest
                .chars()
                .next()
                .filter(|&sign| "-x,".contains(sign) && !is_file);
            rest = &rest[usize::from(sign.is_some())..];
            let is_king = rest.starts_with(KING);
            rest = &rest[usize::from(is_king)..];
            let cell = self.take_place(&mut rest, text)?;
            let mut victim = None;
            if let Some(after) = rest.strip_prefix('/') {
                rest = after;
                victim = Some(self.take_place(&mut rest, text)?);
            }
            let piece = if is_king { Piece::King } else { Piece::Man };
            tokens.push_back(Token {
                sign,
                piece,
                cell,
                victim,
            });
        }
        Ok(tokens)
    }

    fn take_place(&self, rest: &mut &str, whole: &str) -> Result<Cell, String> {
        let digits = rest.strip_prefix(|c: char| c.is_ascii_lowercase());
        let length = digits.map(|digits| 1 + digits.bytes().take_while(u8::is_ascii_digit).count());
        let (name, after) = rest.split_at(length.unwrap_or(0));
        *rest = after;
        self.board().cell(name).map_err(|why| match name.len() {
            ..2 => format!(
                "{} is no move: write one as `d2`, `a1-b2` or `a1xc3`",
                quoted(whole)
            ),
            _ => why,
        })
    }
}

/// Takes the places of one step. A hyphen, an `x` or nothing may join the two
/// ends of any step, so that a claim need not know how a game captures.
fn next_wish(tokens: &mut VecDeque<Token>, position: &Position, stage: Stage) -> Wish {
    let Some(first) = tokens.pop_front() else {
        return if stage == Stage::Begin {
            Wish::Pass
        } else {
            Wish::Stop
        };
    };
    let go = |from, to: Token| Wish::Go {
        from,
        to: to.cell,
        victim: to.victim,
    };
    let is_on_enemy = position.enemy().has(first.cell);
    match (stage, first.sign) {
        (Stage::Chain { at, .. }, sign) if sign != Some(',') => return go(at, first),
        (Stage::Done, Some('-') | None) => return go(first.cell, first),
        (Stage::Done, Some('x')) if !is_on_enemy => return go(first.cell, first),
        (_, Some('x')) => return Wish::Remove(first.cell),
        _ => {}
    }
    let goes_on = |next: &Token| match next.sign {
        Some('x') => position.occupied().has(first.cell) || !position.enemy().has(next.cell),
        sign => sign != Some(','),
    };
    match tokens.pop_front_if(|next| goes_on(next)) {
        Some(to) => go(first.cell, to),
        None => Wish::Place(first.piece, first.cell),
    }
}
