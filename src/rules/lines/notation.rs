//! Positions in writing: `white: a1 b2 Kc3; black: d4*5; hand: white 3; turn: black`.

use super::Lines;
use super::position::{MOST_HEAPS, Piece, Position};
use super::setup::MOST_IN_HAND;
use crate::evidence::text::quoted;
use crate::mistake::unknown;
use crate::rules::board::{Cell, Places};
use crate::rules::fields;

/// The words that name a field of a position or of a claim, which no side may take.
pub const POSITION_WORDS: &[&str] = &[
    "start", "hand", "turn", "move", "passed", "huff", "ko", "empty", "count",
];
const KINGS_IN_HAND: &str = "kings in hand";
const HANDS: [(&str, Piece); 2] = [("hand", Piece::Man), (KINGS_IN_HAND, Piece::King)];
pub const KING: char = 'K';

/// A place, what stands on it, and how many.
type Standing = (Cell, Piece, u8);

impl Lines {
    pub(super) fn write(&self, position: &Position) -> String {
        let side = |side: usize| {
            format!(
                "{}: {}",
                self.side_name(side),
                self.spell_men(self.standing_of(position, side))
            )
        };
        let mut text = format!("{}; {}", side(0), side(1));
        for (field, piece) in HANDS {
            let holding = (0..2).filter(|&side| position.hand[side][piece as usize] > 0);
            let held = |side| {
                format!(
                    "{} {}",
                    self.side_name(side),
                    position.hand[side][piece as usize]
                )
            };
            fields::append(&mut text, field, holding.map(held));
        }
        let board = self.board();
        fields::append(
            &mut text,
            "huff",
            position
                .liable
                .any()
                .then(|| board.names(position.liable.iter())),
        );
        fields::append(&mut text, "ko", position.ko.map(|cell| board.name(cell)));
        fields::append(
            &mut text,
            "passed",
            (position.passes > 0).then(|| position.passes.to_string()),
        );
        fields::append(
            &mut text,
            "move",
            (position.number < self.parts.opening).then(|| position.number.to_string()),
        );
        text + "; turn: " + self.side_name(position.mover())
    }

    fn standing_of(&self, position: &Position, side: usize) -> Vec<Standing> {
        let standing = |cell| (cell, position.piece(cell), position.height(cell));
        position.men[side].iter().map(standing).collect()
    }

    fn spell_men(&self, mut men: Vec<Standing>) -> String {
        men.sort_by_key(|&(cell, ..)| cell);
        let spell = |&(cell, piece, height): &Standing| {
            let mut text = String::from_iter((piece == Piece::King).then_some(KING))
                + &self.board().name(cell);
            text.extend((height > 1).then(|| format!("*{height}")));
            text
        };
        let all = Vec::from_iter(men.iter().map(spell)).join(" ");
        if all.is_empty() {
            "none".to_owned()
        } else {
            all
        }
    }

    /// Reads `a1 b2-c3 Kd4 e5*5`, where a hyphen spans a rectangle.
    fn read_men(&self, list: &str) -> Result<Vec<Standing>, String> {
        let mut men = Vec::new();
        for item in list
            .split([' ', ','])
            .filter(|item| !["", "none"].contains(item))
        {
            let (piece, rest) = item
                .strip_prefix(KING)
                .map_or((Piece::Man, item), |rest| (Piece::King, rest));
            let (places, height) = rest.split_once('*').unwrap_or((rest, "1"));
            let height = height
                .parse()
                .ok()
                .filter(|&height| height == 1 || (height > 1 && piece == Piece::Man));
            let height = height.ok_or_else(|| {
                format!(
                    "{} should be a place and a number of men, as in `b2*5`",
                    quoted(item)
                )
            })?;
            if places.is_empty() {
                return Err(format!("{} names no place", quoted(item)));
            }
            men.extend(
                self.board()
                    .region(places)?
                    .iter()
                    .map(|cell| (cell, piece, height)),
            );
        }
        Ok(men)
    }

    pub(super) fn read(&self, text: &str) -> Result<Position, String> {
        let (first, rest) = text.split_once(';').unwrap_or((text, ""));
        let is_start = first.trim() == "start";
        let mut position = Position::default();
        position.number = self.parts.opening;
        let mut known = vec![
            "hand",
            KINGS_IN_HAND,
            "huff",
            "ko",
            "passed",
            "move",
            "turn",
        ];
        if is_start {
            position = self.parts.start.clone();
            position.side = 0;
        } else {
            known.splice(..0, [self.side_name(0), self.side_name(1)]);
        }
        let given = fields::split(if is_start { rest } else { text }, &known)?;
        if given.is_empty() && !is_start {
            return Err(format!(
                "it is empty: write it as `{}`",
                self.write(&self.parts.start)
            ));
        }
        for (name, value) in given {
            self.read_field(&mut position, name, value)?;
        }
        if (position.liable - *position.enemy()).any()
            || (position.liable.any() && self.parts.capturing.huffed.is_none())
        {
            return Err(
                "`huff` lists pieces of the side that has just moved, in a game with the huff"
                    .to_owned(),
            );
        }
        if position
            .ko
            .is_some_and(|cell| position.occupied().has(cell))
        {
            return Err("`ko` names an empty place".to_owned());
        }
        Ok(position)
    }

    fn read_field(&self, position: &mut Position, name: &str, value: &str) -> Result<(), String> {
        let number = |range: std::ops::RangeInclusive<u32>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                format!(
                    "`{name}` takes a number from {} to {}",
                    range.start(),
                    range.end()
                )
            })
        };
        match name {
            "turn" => position.side = self.components.seat(value)?,
            "move" => position.number = number(1..=100_000)?.min(self.parts.opening.into()) as u8,
            "passed" => position.passes = number(0..=2)? as u8,
            "ko" => position.ko = Some(self.board().cell(value)?),
            "huff" => position.liable = self.board().region(value)?,
            "hand" | KINGS_IN_HAND => {
                let piece = if name == "hand" {
                    Piece::Man
                } else {
                    Piece::King
                };
                for (side, count) in self.read_counts(value)? {
                    self.check_kind(side, piece)?;
                    position.hand[side][piece as usize] = count;
                }
            }
            side => self.set_men(position, self.components.seat(side)?.into(), value)?,
        }
        Ok(())
    }

    /// Reads `white 3, black 2`.
    fn read_counts(&self, list: &str) -> Result<Vec<(usize, u16)>, String> {
        let read = |item| {
            let (side, count): (_, u16) = fields::counted(item)?;
            match count <= MOST_IN_HAND {
                true => Ok((self.components.seat(side)?.into(), count)),
                false => Err(format!("{} is more than {MOST_IN_HAND} men", quoted(item))),
            }
        };
        fields::items(list).map(read).collect()
    }

    fn check_kind(&self, side: usize, piece: Piece) -> Result<(), String> {
        match self.parts.traits.kinds.has(side, piece) {
            true => Ok(()),
            false => Err(format!(
                "the side {} has no {} in this game",
                self.side_name(side),
                self.names.king
            )),
        }
    }

    fn set_men(&self, position: &mut Position, side: usize, list: &str) -> Result<(), String> {
        for (cell, piece, height) in self.read_men(list)? {
            self.check_kind(side, piece)?;
            if position.occupied().has(cell) {
                return Err(format!("{} is given twice", self.board().name(cell)));
            }
            position.put(side, piece, cell);
            if height > 1 {
                let too_many = || format!("there may be up to {MOST_HEAPS} heaps");
                position.heap_up(cell, height - 1).ok_or_else(too_many)?;
            }
        }
        Ok(())
    }

    /// What a claim wants of one field, and what is so. A list of men that ends
    /// in `...` speaks only of the places that it names.
    pub(super) fn compare(
        &self,
        position: &Position,
        field: &str,
        wanted: &str,
    ) -> Result<[String; 2], String> {
        let counts = |count: &dyn Fn(usize) -> usize| -> Result<[String; 2], String> {
            let wanted = self.read_counts(wanted)?;
            let spell = |side: usize, count: usize| format!("{} {count}", self.side_name(side));
            let (said, found): (Vec<_>, Vec<_>) = (wanted.iter())
                .map(|&(side, said)| (spell(side, said.into()), spell(side, count(side))))
                .unzip();
            Ok([said.join(", "), found.join(", ")])
        };
        match field {
            "hand" => counts(&|side| position.in_hand(side)),
            "count" => counts(&|side| position.on_board(side)),
            "empty" => {
                let places = self.board().region(wanted)?;
                Ok([places, places - position.occupied()]
                    .map(|places| self.board().names(places.iter())))
            }
            _ => {
                let fields = [
                    self.side_name(0),
                    self.side_name(1),
                    "hand",
                    "count",
                    "empty",
                ];
                let side = self
                    .components
                    .seat(field)
                    .map_err(|_| unknown("field", field, fields))?;
                let part = wanted.trim_end().strip_suffix("...");
                let said = self.read_men(part.unwrap_or(wanted))?;
                let named: Places = said.iter().map(|&(cell, ..)| cell).collect();
                let mut found = self.standing_of(position, side.into());
                found.retain(|&(cell, ..)| part.is_none() || named.has(cell));
                Ok([self.spell_men(said), self.spell_men(found)])
            }
        }
    }
}
