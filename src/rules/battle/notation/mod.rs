//! A battle's positions in writing.
//!
//! One is written as a FEN, `4k3/8/8/8/8/8/8/R3K3 w`, or army by army,
//! `white: Ke1 Ra1; black: Ke8; turn: white`. Further fields may follow either.

mod adapt;
mod fen;
mod muster;
mod steps;

use super::cells::{Cell, Cells};
use super::piece::{KindId, Piece};
use super::{Battle, Position, court};
use crate::evidence::text::quoted;
use crate::rules::ending::Outcome;
use crate::rules::fields::{self, append};

/// The words that no army may take as its name. Later fields have two words,
/// which no name has.
pub const RESERVED: &[&str] = &[
    "turn",
    "throw",
    "result",
    "score",
    "held",
    "commanded",
    "ransomed",
];

/// Follows the letter of a piece that faces the other way from its army.
pub const TURNED: char = '^';
/// Follows a piece on its starting cell that has spent its first move or privilege.
const SPENT: char = '~';
/// Follows a piece elsewhere that has not.
const FRESH: char = '+';
const MARKS: [char; 3] = [TURNED, SPENT, FRESH];

const CASTLINGS: &str = "may castle";
const PASSED: &str = "en passant";
const MOVES_LEFT: &str = "moves left";
/// What a FEN gives after the side to move, in order.
const FEN_FIELDS: [&str; 2] = [CASTLINGS, PASSED];
/// Follows an army's name, for the pieces that it has yet to place.
const HAND: &str = " hand";

impl<C: Cells> Battle<C> {
    pub(super) fn write(&self, position: &Position<C>) -> String {
        let mut text = self.write_fen(position);
        let throw = position.throw.zip(self.components.dice.as_ref());
        append(
            &mut text,
            "throw",
            throw.map(|(throw, dice)| dice.throws[usize::from(throw)].text.clone()),
        );
        for army in self.armies() {
            let hand: String = self
                .hand(position, army)
                .map(|kind| self.kind(kind).letter)
                .collect();
            append(
                &mut text,
                &format!("{}{HAND}", self.army_name(army)),
                (!hand.is_empty()).then_some(hand),
            );
        }
        append(
            &mut text,
            MOVES_LEFT,
            position.rights().moves_left.map(|left| left.to_string()),
        );
        self.write_court(position, &mut text);
        // A throne is won by a move, and cannot be told from the board alone.
        let unseen = position
            .outcome
            .filter(|&outcome| self.judge(position) != Some(outcome));
        let result = |outcome: Outcome| {
            let winner = outcome.winner.map_or("draw", |seat| self.army_name(seat));
            format!("{winner} by {}", self.components.reason(outcome.ending))
        };
        append(&mut text, "result", unseen.map(result));
        text
    }

    fn initial(&self, army: u8) -> char {
        self.army_name(army).chars().next().unwrap_or('?')
    }

    fn marks(&self, piece: Piece, cell: Cell) -> String {
        let usual = self.starts_fresh(piece, cell);
        let marks = [
            piece.is_turned(),
            usual && !piece.is_fresh(),
            !usual && piece.is_fresh(),
        ];
        MARKS
            .into_iter()
            .zip(marks)
            .filter_map(|(mark, marked)| marked.then_some(mark))
            .collect()
    }

    /// The names of the fields that this game's positions can have.
    fn known_fields(&self, lists_armies: bool) -> Vec<String> {
        let mut known = vec!["throw", "result"];
        known.extend(court::FIELDS);
        known.extend(self.counting.as_ref().map(|_| MOVES_LEFT));
        if lists_armies {
            known.extend(
                self.components
                    .seats
                    .iter()
                    .map(String::as_str)
                    .chain(["turn"]),
            );
            known.extend(self.castling.as_ref().map(|_| CASTLINGS));
            known.extend(
                self.kinds
                    .iter()
                    .find_map(|kind| kind.en_passant)
                    .map(|_| PASSED),
            );
        }
        let hands = self.armies().filter(|_| !self.slots.is_empty());
        let hands = hands.map(|army| format!("{}{HAND}", self.army_name(army)));
        known.into_iter().map(str::to_owned).chain(hands).collect()
    }

    pub(super) fn read(&self, text: &str) -> Result<Position<C>, String> {
        let (head, tail) = text.split_once(';').unwrap_or((text, ""));
        let (mut position, mut fields) = (Position::empty(), Vec::new());
        let (rest, known) = if head.contains(':') {
            (text, self.known_fields(true))
        } else if head.trim() == "start" {
            position = self.start.clone();
            position.turn = 0;
            (tail, vec!["turn".to_owned(), "throw".to_owned()])
        } else {
            fields = self.read_fen(&mut position, head)?;
            (tail, self.known_fields(false))
        };
        fields.extend(fields::split(
            rest,
            &known.iter().map(String::as_str).collect::<Vec<_>>(),
        )?);
        // These depend on where the pieces stand, and on whose turn it is.
        let (late, early): (Vec<_>, Vec<_>) = fields
            .into_iter()
            .partition(|(name, _)| FEN_FIELDS.contains(name));
        self.read_fields(&mut position, &early)?;
        let castlings = self.castlings_in_place(&position);
        position.change_rights(|rights| rights.castlings = castlings);
        self.read_fields(&mut position, &late)?;
        self.complete(position)
    }

    fn read_fields(
        &self,
        position: &mut Position<C>,
        fields: &[(&str, &str)],
    ) -> Result<(), String> {
        fields.iter().try_for_each(|(name, value)| {
            self.read_field(position, name, value)
                .map_err(|why| format!("in `{name}`, {why}"))
        })
    }

    /// The army that a name or an initial stands for. Chess programs write `w`
    /// for the first of two, whatever its colour.
    pub(super) fn army_by(&self, word: &str) -> Result<u8, String> {
        let by_initial = self
            .armies()
            .find(|&army| word.parse() == Ok(self.initial(army)));
        let by_custom = (word == "w" && self.armies().end == 2).then_some(0);
        by_initial
            .or(by_custom)
            .map_or_else(|| self.components.seat(word), Ok)
    }

    fn place_marked(
        &self,
        position: &mut Position<C>,
        army: u8,
        kind: KindId,
        cell: Cell,
        marks: &str,
    ) -> Result<(), String> {
        let piece = self.piece(army, kind, marks.contains(TURNED));
        let fresh = match marks.contains(FRESH) {
            true => self.kind(kind).starts_fresh(),
            false => self.starts_fresh(piece, cell) && !marks.contains(SPENT),
        };
        self.place(position, cell, piece.fresh(fresh))
    }

    /// Places pieces that are written as `Ke1 Pf4^`.
    fn read_army(&self, position: &mut Position<C>, army: u8, list: &str) -> Result<(), String> {
        for word in list.split_whitespace() {
            let mut chars = word.chars();
            let kind = self.letters.kind(chars.next().unwrap_or_default())?;
            let name = chars.as_str().trim_end_matches(MARKS);
            self.place_marked(
                position,
                army,
                kind,
                self.cell(name)?,
                &chars.as_str()[name.len()..],
            )?;
        }
        Ok(())
    }

    fn read_field(
        &self,
        position: &mut Position<C>,
        name: &str,
        value: &str,
    ) -> Result<(), String> {
        match name {
            "turn" => position.turn = self.army_by(value)?,
            "throw" => {
                let dice = self
                    .components
                    .dice
                    .as_ref()
                    .ok_or("this game has no dice")?;
                position.throw = Some(dice.read(value)?);
            }
            "result" => position.outcome = Some(self.read_result(value)?),
            CASTLINGS => {
                let castlings = self.read_castlings(position, value)?;
                position.change_rights(|rights| rights.castlings = castlings);
            }
            PASSED if value == "-" => {}
            PASSED => self.read_passed(position, value)?,
            MOVES_LEFT => {
                let left = value
                    .parse()
                    .map_err(|_| format!("{} is no number from 0 to 255", quoted(value)))?;
                position.change_rights(|rights| rights.moves_left = Some(left));
            }
            _ if court::FIELDS.contains(&name) => self.read_court(position, name, value)?,
            _ => match name.strip_suffix(HAND) {
                Some(army) => {
                    let (army, hand) = (usize::from(self.army_by(army)?), self.read_hand(value)?);
                    position.change_rights(|rights| rights.hands[army] = hand);
                }
                None => self.read_army(position, self.components.seat(name)?, value)?,
            },
        }
        Ok(())
    }

    fn read_result(&self, text: &str) -> Result<Outcome, String> {
        let parts = text.split_once(" by ");
        let (winner, reason) =
            parts.ok_or_else(|| format!("{} should read `… by …`", quoted(text)))?;
        let ending = self.components.endings.find(reason);
        let ending =
            ending.ok_or_else(|| format!("{} is no way for this game to end", quoted(reason)))?;
        Ok(Outcome {
            winner: (winner != "draw")
                .then(|| self.army_by(winner.trim()))
                .transpose()?,
            ending: self.on_points(ending),
        })
    }
}
