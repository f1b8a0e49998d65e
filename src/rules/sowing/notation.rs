//! Moves in writing. A move is the name of its hole, with a suffix only where
//! that hole offers a choice: `c1+` and `c1-` for the direction, `c1*3` for the
//! number of seeds, `c1:heap` for a special move.

use super::Sowing;
use super::fields::way_sign;
use super::holes::{Hole, hand, store};
use super::moves::Move;
use super::position::Position;
use crate::evidence::text::quoted;
use crate::rules::family::{Notation, Refusal};
use crate::rules::scene::{Advice, Frame, Gesture, Scene};

/// A move that begins at a hole, as far as its text says.
#[derive(Clone, Copy, PartialEq)]
pub struct Written<'t> {
    pub hole: Hole,
    pub clockwise: Option<bool>,
    pub seeds: u8,
    pub special: Option<&'t str>,
}

impl Sowing {
    pub(super) fn legal(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.list(position, &mut moves);
        moves
    }

    /// All that could be written of a move that begins at a hole.
    pub(super) fn in_full(&self, play: Move) -> Option<Written<'_>> {
        let plain = |hole, clockwise| Written {
            hole,
            clockwise,
            seeds: 0,
            special: None,
        };
        match play {
            Move::Start(start) => Some(Written {
                seeds: start.seeds,
                special: start
                    .special
                    .map(|index| self.specials[usize::from(index)].name.as_str()),
                ..plain(start.hole, Some(start.clockwise))
            }),
            Move::Onward(hole, clockwise) => Some(plain(hole, Some(clockwise))),
            Move::Place(hole) => Some(plain(hole, None)),
            _ => None,
        }
    }

    /// A move with those suffixes that tell it from the others of `legal`.
    pub(super) fn spell(&self, play: Move, legal: &[Move]) -> String {
        let Some(own) = self.in_full(play) else {
            return match play {
                Move::Take(hole) => format!("x{}", self.name(hole)),
                Move::Swap => "swap".to_owned(),
                Move::Deal => "deal".to_owned(),
                _ => "pass".to_owned(),
            };
        };
        let rivals = legal.iter().filter_map(|&other| self.in_full(other));
        let mut rivals = rivals.filter(|other| other.hole == own.hole);
        let mut text = self.name(own.hole);
        if own.seeds > 0 {
            text += &format!("*{}", own.seeds);
        }
        if rivals
            .clone()
            .any(|other| other.special == own.special && other.clockwise != own.clockwise)
        {
            text += way_sign(own.clockwise == Some(true));
        }
        match own
            .special
            .filter(|_| rivals.any(|other| other.special != own.special))
        {
            Some(name) => format!("{text}:{name}"),
            None => text,
        }
    }

    fn parse<'t>(&self, text: &'t str, seat: u8) -> Result<Written<'t>, String> {
        let (text, special) = text
            .split_once(':')
            .map_or((text, None), |(text, name)| (text, Some(name)));
        let clockwise = text.ends_with(['+', '-']).then(|| text.ends_with('-'));
        let text = &text[..text.len() - usize::from(clockwise.is_some())];
        let (name, seeds) = match text.split_once('*') {
            Some((name, seeds)) => {
                let seeds = seeds.parse().ok().filter(|&seeds| seeds > 0);
                (
                    name,
                    seeds.ok_or("a number of seeds is written as in `c1*3`")?,
                )
            }
            None => (text, 0),
        };
        let hole = match name {
            "store" => store(seat),
            "hand" => hand(seat),
            _ => self.hole(name)?,
        };
        Ok(Written {
            hole,
            clockwise,
            seeds,
            special,
        })
    }

    /// Those of `moves` that a text may mean. With no name it means the plain
    /// sowing, if its hole has one.
    pub(super) fn meant(&self, written: Written, moves: &[Move]) -> Vec<Move> {
        let fits = |play: &Move| {
            self.in_full(*play).is_some_and(|full| {
                (full.hole, full.seeds) == (written.hole, written.seeds)
                    && written
                        .clockwise
                        .is_none_or(|way| full.clockwise == Some(way))
                    && written
                        .special
                        .is_none_or(|name| full.special == Some(name))
            })
        };
        let is_plain = |play: &Move| {
            self.in_full(*play)
                .is_some_and(|full| full.special.is_none())
        };
        let mut meant: Vec<Move> = moves.iter().copied().filter(fits).collect();
        if meant.iter().any(is_plain) {
            meant.retain(is_plain);
        }
        meant
    }
}

impl Notation for Sowing {
    fn write_position(&self, position: &Position) -> String {
        self.write(position)
    }

    fn read_position(&self, text: &str) -> Result<Position, String> {
        self.read(text)
    }

    fn write_move(&self, position: &Position, play: Move) -> String {
        self.spell(play, &self.legal(position))
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, Refusal> {
        let legal = self.legal(position);
        let taken = text.strip_prefix('x').and_then(|name| self.hole(name).ok());
        let play = match (text, taken) {
            ("pass", _) => Move::Pass,
            ("deal", _) => Move::Deal,
            ("swap", _) => Move::Swap,
            (_, Some(hole)) => Move::Take(hole),
            _ => {
                let written = self
                    .parse(text, position.mover)
                    .map_err(Refusal::unreadable)?;
                return match &self.meant(written, &legal)[..] {
                    [] => Err(self.refuse_start(position, written)),
                    [play] => Ok(*play),
                    several => {
                        let names: Vec<String> = several
                            .iter()
                            .map(|&play| self.spell(play, &legal))
                            .collect();
                        Err(Refusal::plain(format!(
                            "{} may be {}: say which",
                            quoted(text),
                            names.join(" or ")
                        )))
                    }
                };
            }
        };
        legal
            .contains(&play)
            .then_some(play)
            .ok_or_else(|| self.refuse_other(position, play))
    }

    fn orderings(&self, position: &Position) -> Vec<Move> {
        self.legal(position)
    }

    fn gestures(&self, position: &Position, play: Move) -> Vec<Gesture> {
        Vec::from_iter((play != Move::Pass).then(|| self.gesture(position, play)))
    }

    fn midway(&self, position: &Position, play: Move, gestures: usize) -> Position {
        let mut after = position.clone();
        if gestures > 0 {
            self.make(&mut after, play, &mut ());
        }
        after
    }

    fn scene(&self, position: &Position) -> Scene {
        self.picture(position)
    }

    fn frames(&self, position: &Position, play: Move) -> Vec<Frame> {
        self.film(position, play)
    }

    fn advice(&self, position: &Position) -> Vec<Advice> {
        self.advise(position)
    }

    fn muster(
        &self,
        position: &Position,
        field: &str,
        wanted: &str,
    ) -> Result<[String; 2], String> {
        self.compare(position, field, wanted)
    }

    fn details(&self, position: &Position) -> serde_json::Map<String, serde_json::Value> {
        self.json(position)
    }
}
