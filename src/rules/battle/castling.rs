//! Castling: the king goes two cells towards a piece on its rank, which passes
//! over it. Neither may have moved, and the king may not touch a check.

use super::cells::{Cell, Cells};
use super::moves::{Manner, Step};
use super::piece::{Kinds, letter_neighbours, naming};
use super::{Battle, Position};
use crate::evidence::text::quoted;
use crate::rules::events::{Event, Log};
use crate::rules::family::Refusal;
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[Setting::other(
    "castling",
    "the king may castle with a {value}",
    letter_neighbours,
)
.worded(naming)
.mechanism("castling", "King and rook move together in one turn")
.about("With the furthest such piece on each side of it. Neither may have moved, nothing may stand between, and the king may not leave, cross or enter check.")];

#[derive(Debug, PartialEq)]
pub struct Castling {
    ways: Vec<Way>,
    made: Event,
}

#[derive(Debug, PartialEq)]
struct Way {
    army: u8,
    king: Cell,
    partner: Cell,
    /// From the king outward: the partner lands on the first, the king on the second.
    between: Vec<Cell>,
    /// As a FEN has it: `K` to the right of the board, `Q` to the left.
    letter: char,
}

impl<C: Cells> Battle<C> {
    pub(super) fn compile_castling(
        &self,
        partners: Kinds,
        made: Event,
    ) -> Result<Castling, String> {
        let mut ways = Vec::new();
        for (army, letters) in self.armies().zip([['K', 'Q'], ['k', 'q']]) {
            let king = self
                .start
                .king(army)
                .ok_or("each army needs a king on the board")?;
            let (file, rank) = self.board().place(king.into());
            for (side, letter) in [1, -1].into_iter().zip(letters) {
                let outward = (1..).map_while(|steps| self.board().at(file + side * steps, rank));
                let mut between: Vec<Cell> = outward.map(|cell| cell as Cell).collect();
                let is_partner = |&cell: &Cell| {
                    self.start.army(army).has(cell) && partners.has(self.start.at(cell).kind())
                };
                if let Some(index @ 2..) = between.iter().rposition(is_partner) {
                    let partner = between[index];
                    between.truncate(index);
                    ways.push(Way {
                        army,
                        king,
                        partner,
                        between,
                        letter,
                    });
                }
            }
        }
        if ways.is_empty() {
            return Err(
                "no such piece starts on its king's rank, three or more cells away".to_owned(),
            );
        }
        Ok(Castling { ways, made })
    }

    /// Each way of castling, with its bit among a position's rights.
    fn ways(&self) -> impl Iterator<Item = (u8, &Way)> {
        let ways = self.castling.iter().flat_map(|castling| &castling.ways);
        ways.enumerate().map(|(index, way)| (1 << index, way))
    }

    fn open_ways(&self, position: &Position<C>) -> impl Iterator<Item = &Way> {
        let open = position.rights().castlings;
        self.ways()
            .filter_map(move |(bit, way)| (open & bit != 0).then_some(way))
    }

    /// The ways whose king and partner stand where they began.
    pub(super) fn castlings_in_place(&self, position: &Position<C>) -> u8 {
        let stands = |cell| position.at(cell).fresh(false) == self.start.at(cell).fresh(false);
        self.ways()
            .filter(|(_, way)| stands(way.king) && stands(way.partner))
            .map(|(bit, _)| bit)
            .sum()
    }

    pub(super) fn review_castling(&self, position: &mut Position<C>) {
        if position.rights().castlings != 0 {
            let kept = self.castlings_in_place(position);
            position.change_rights(|rights| rights.castlings &= kept);
        }
    }

    fn hindrance(&self, position: &Position<C>, way: &Way) -> Option<&'static str> {
        let (hunters, occupied) = (
            self.hunters(position, way.army),
            position.occupied.without(way.king),
        );
        let attacked = |cell| self.is_attacked(position, way.army, cell, hunters, occupied);
        if way.between.iter().any(|&cell| occupied.has(cell)) {
            Some("a piece stands in the way of castling")
        } else if position.frozen.has(way.king) || position.frozen.has(way.partner) {
            Some("a frozen piece cannot castle")
        } else {
            (attacked(way.king) || attacked(way.between[0]))
                .then_some("a king may not castle out of check, or through it")
        }
    }

    pub(super) fn castling_steps(
        &self,
        position: &Position<C>,
        kinds: Kinds,
        visit: &mut dyn FnMut(Step),
    ) {
        for way in self
            .open_ways(position)
            .filter(|way| way.army == position.turn)
        {
            let king = position.at(way.king);
            let is_ordinary = || self.reach(king, way.king).includes(way.between[1]);
            if position.king(way.army) == Some(way.king)
                && kinds.has(king.kind())
                && position.army(way.army).has(way.partner)
                && self.hindrance(position, way).is_none()
                && !is_ordinary()
            {
                visit(Step::by(Manner::Castling, way.king, way.between[1]));
            }
        }
    }

    fn way_of(&self, step: Step) -> Option<(u8, &Way)> {
        self.ways()
            .find(|(_, way)| (way.king, way.between[1]) == (step.from, step.to))
    }

    pub(super) fn castle(&self, position: &mut Position<C>, step: Step, log: &mut impl Log) {
        if let (Some((_, way)), Some(castling)) = (self.way_of(step), &self.castling) {
            for (from, to) in [(way.partner, way.between[0]), (way.king, way.between[1])] {
                let piece = position.lift(from);
                position.put(to, piece.fresh(false), self.king);
            }
            log.note(true, castling.made);
        }
    }

    pub(super) fn fault_in_castling(&self, position: &Position<C>, step: Step) -> Option<Refusal> {
        let (bit, way) = self
            .way_of(step)
            .filter(|_| position.king(position.turn) == Some(step.from))?;
        let why = match position.rights().castlings & bit {
            0 => "the king can no longer castle on that side",
            _ => self.hindrance(position, way)?,
        };
        Some(Refusal::by("castling", why))
    }

    /// `KQkq`, or `-`.
    pub(super) fn write_castlings(&self, position: &Position<C>) -> String {
        let letters: String = self.open_ways(position).map(|way| way.letter).collect();
        if letters.is_empty() {
            "-".to_owned()
        } else {
            letters
        }
    }

    pub(super) fn read_castlings(&self, position: &Position<C>, text: &str) -> Result<u8, String> {
        let possible = self.castlings_in_place(position);
        text.chars()
            .filter(|&letter| letter != '-')
            .try_fold(0, |open, letter| {
                let way = self
                    .ways()
                    .find(|(bit, way)| way.letter == letter && possible & bit != 0);
                let (bit, _) = way.ok_or_else(|| {
                    format!(
                        "{} names a castling that these pieces cannot make",
                        quoted(text)
                    )
                })?;
                Ok(open | bit)
            })
    }
}
