//! A position in writing: `holes: 4 4 4 / 0 5 5; stores: 2 0; turn: north`.
//!
//! Every field is read in every game, so that a demonstration can be held
//! against rules that have no use for one of them.

use super::Sowing;
use super::holes::{HELD, Hole, Holes, MOST_SEEDS, OUT, hand, store};
use super::layout::cells;
use super::position::{Phase, Position};
use super::spelling::{read_counts, write_rows};
use crate::evidence::text::quoted;
use crate::mistake::unknown;
use crate::rules::ending::Outcome;
use crate::rules::family::MOST_SEATS;
use crate::rules::fields;

/// In the order in which they are written. Each seat's name is a field too.
const FIELDS: [&str; 23] = [
    "holes", "stores", "hand", "out", "claimed", "closed", "waiting", "marked", "unmoved", "turns",
    "ways", "bound", "lead", "lifted", "onward", "heir", "round", "starter", "points", "phase",
    "pending", "result", "turn",
];

const PHASES: [(Phase, &str); 6] = [
    (Phase::Play, "play"),
    (Phase::Arrange, "arrange"),
    (Phase::Swap, "swap"),
    (Phase::Deal(None), "deal"),
    (Phase::Deal(Some(0)), "deal 1"),
    (Phase::Deal(Some(1)), "deal 2"),
];

pub fn join(items: impl Iterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    if items.is_empty() {
        "none".to_owned()
    } else {
        items.join(" ")
    }
}

pub fn way_sign(clockwise: bool) -> &'static str {
    if clockwise { "-" } else { "+" }
}

fn read_way(text: &str) -> Result<Option<bool>, String> {
    match text {
        "+" | "-" => Ok(Some(text == "-")),
        "none" => Ok(None),
        _ => Err(format!(
            "{} should be `+` (anticlockwise), `-` or `none`",
            quoted(text)
        )),
    }
}

pub fn number<N: std::str::FromStr>(text: &str) -> Result<N, String> {
    text.parse().map_err(|_| {
        format!(
            "{} should be a whole number, and not so large",
            quoted(text)
        )
    })
}

impl Sowing {
    pub(super) fn name(&self, hole: Hole) -> String {
        match hole {
            _ if self.layout.all.has(hole) => self.components.board.name(hole.into()),
            _ if (store(0)..hand(0)).contains(&hole) => "store".to_owned(),
            _ => "hand".to_owned(),
        }
    }

    pub(super) fn seat_name(&self, seat: u8) -> &str {
        &self.components.seats[usize::from(seat)]
    }

    pub(super) fn hole(&self, name: &str) -> Result<Hole, String> {
        self.components.board.cell(name).map(|cell| cell as Hole)
    }

    pub(super) fn field_names(&self) -> Vec<&str> {
        let seats = self.components.seats.iter().map(String::as_str);
        FIELDS[..4]
            .iter()
            .copied()
            .chain(seats)
            .chain(FIELDS[4..].iter().copied())
            .collect()
    }

    /// A position with nothing on the board, and its opening behind it.
    fn blank(&self) -> Position {
        let mut position = Position::empty(self.layout.homes);
        position.turns[..self.layout.seats.into()].fill(self.memory.turns);
        position
    }

    pub(super) fn write(&self, position: &Position) -> String {
        let blank = self.blank();
        let field = |name: &str| {
            let value = self.field(position, name);
            let is_told =
                ["holes", "stores", "turn"].contains(&name) || value != self.field(&blank, name);
            is_told.then(|| format!("{name}: {value}"))
        };
        let fields: Vec<String> = self.field_names().into_iter().filter_map(field).collect();
        fields.join("; ")
    }

    pub(super) fn field(&self, position: &Position, name: &str) -> String {
        let seats = || 0..self.layout.seats;
        let holes = |holes: Holes| join(holes.iter().map(|hole| self.name(hole)));
        let way = |way: Option<bool>| way.map_or("none", way_sign);
        match name {
            "holes" => write_rows(&self.components.board, |hole| position[hole].to_string()),
            "stores" => join(seats().map(|seat| position[store(seat)])),
            "hand" => join(seats().map(|seat| position[hand(seat)])),
            "out" => position[OUT].to_string(),
            "claimed" => join(self.layout.all.iter().filter_map(|hole| {
                Some(format!(
                    "{}={}",
                    self.name(hole),
                    self.seat_name(position.claimer(hole)?)
                ))
            })),
            "closed" => holes(position.closed),
            "waiting" => holes(position.waiting),
            "marked" => holes(position.marked),
            "unmoved" => holes(position.unmoved),
            "turns" => join(seats().map(|seat| position.turns[usize::from(seat)])),
            "ways" => join(seats().map(|seat| way(position.ways[usize::from(seat)]))),
            "bound" => way(position.bound).to_owned(),
            "lead" => join(
                position
                    .lead
                    .iter()
                    .map(|&(seat, seeds)| format!("{} {seeds}", self.seat_name(seat))),
            ),
            "lifted" => holes(position.lifted.into_iter().collect()),
            "onward" => holes(position.onward.into_iter().collect()),
            "heir" => join(position.heir.iter().map(|&seat| self.seat_name(seat))),
            "round" => position.round.to_string(),
            "starter" => self.seat_name(position.starter).to_owned(),
            "points" => join(seats().map(|seat| position.points[usize::from(seat)])),
            "phase" => PHASES
                .iter()
                .find(|phase| phase.0 == position.phase)
                .unwrap_or(&PHASES[0])
                .1
                .to_owned(),
            "pending" => join(
                position
                    .pending
                    .iter()
                    .map(|pending| self.write_pending(pending, position[HELD])),
            ),
            "result" => match position.phase {
                Phase::Over(Outcome { winner, ending }) => {
                    let winner = winner.map_or("draw", |seat| self.seat_name(seat));
                    format!("{winner} {}", self.components.reason(ending))
                }
                _ => "none".to_owned(),
            },
            "turn" => self.seat_name(position.mover).to_owned(),
            seat => holes(
                self.components
                    .seat(seat)
                    .map_or(Holes::NONE, |seat| position.side(seat)),
            ),
        }
    }

    /// `start` before the fields makes them changes to the starting position.
    pub(super) fn read(&self, text: &str) -> Result<Position, String> {
        let (first, rest) = text.split_once(';').unwrap_or((text, ""));
        let is_start = first.trim() == "start";
        let mut position = if is_start {
            self.dealt(self.start.starter())
        } else {
            self.blank()
        };
        let names = self.field_names();
        let mut fields = fields::split(if is_start { rest } else { text }, &names)?;
        if fields.is_empty() && !is_start {
            return Err("give `start`, or fields such as `holes: 4 4 4 / 4 4 4`".to_owned());
        }
        // A pending choice belongs to the seat whose turn it is.
        fields.sort_by_key(|&(name, _)| name != "turn");
        for &(name, value) in &fields {
            self.set(&mut position, name, value)
                .map_err(|why| format!("`{name}`: {why}"))?;
        }
        position.is_plain = self.is_plain(&position);
        if is_start
            && position.phase == Phase::Play
            && fields.iter().all(|&(name, _)| name != "starter")
        {
            position.starter = position.mover;
        }
        self.check(&position)?;
        self.settle(&mut position, None, &mut ());
        Ok(position)
    }

    fn check(&self, position: &Position) -> Result<(), String> {
        let (total, claims) = (position.total(), position.claims.map(Holes::len));
        Err(match position.phase {
            _ if total > MOST_SEEDS => {
                format!("it has {total} seeds, and may have at most {MOST_SEEDS}")
            }
            _ if position.sum(position.closed) > 0 => "a closed hole holds no seeds".to_owned(),
            _ if claims.iter().sum::<usize>() > position.claimed().len() => {
                "a hole is claimed twice".to_owned()
            }
            Phase::Deal(_) if self.rounds.is_none() => "this game has one round only".to_owned(),
            Phase::Deal(Some(_)) if !self.is_lot_due(position) => "no lot is due".to_owned(),
            Phase::Swap if self.layout.seats > 2 => {
                "only two players can turn the board round".to_owned()
            }
            phase if phase != Phase::Play && position.pending.is_some() => {
                "a choice is pending only in play".to_owned()
            }
            _ => return Ok(()),
        })
    }

    pub(super) fn by_seat<T: Copy + Default>(
        &self,
        text: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<[T; MOST_SEATS], String> {
        let values = text
            .split_whitespace()
            .map(read)
            .collect::<Result<Vec<T>, _>>()?;
        match values.len() == usize::from(self.layout.seats) {
            true => Ok(std::array::from_fn(|seat| {
                values.get(seat).copied().unwrap_or_default()
            })),
            false => Err(format!(
                "give one for each of the {} players",
                self.layout.seats
            )),
        }
    }

    fn read_holes(&self, text: &str) -> Result<Holes, String> {
        let list = if text == "none" { "" } else { text };
        Ok(cells(&self.components.board, list)?.into_iter().collect())
    }

    /// The counts that a `holes` field gives. Rows must all be there.
    pub(super) fn read_board(&self, text: &str) -> Result<Vec<(Hole, Option<u8>)>, String> {
        let (board, given) = (&self.components.board, text.split('/').count());
        match text.contains('=') || given == usize::from(board.ranks) {
            true => read_counts(text, board),
            false => Err(format!(
                "the board has {} rows, not {given}: put `/` between them",
                board.ranks
            )),
        }
    }

    pub(super) fn set(
        &self,
        position: &mut Position,
        name: &str,
        value: &str,
    ) -> Result<(), String> {
        let given = Some(value).filter(|&value| value != "none");
        let seat = |name: &str| self.components.seat(name);
        let pair = |text| {
            str::split_once(text, ' ').ok_or(format!("{} should be two words", quoted(text)))
        };
        match name {
            "holes" => {
                for (hole, count) in self.read_board(value)? {
                    position[hole] = count.ok_or("a position has no `?`")?;
                }
            }
            "stores" | "hand" => {
                for (seat, seeds) in (0..).zip(self.by_seat(value, number)?) {
                    position[if name == "hand" {
                        hand(seat)
                    } else {
                        store(seat)
                    }] = seeds;
                }
            }
            "out" => position[OUT] = number(value)?,
            "claimed" => {
                position.claims.fill(Holes::NONE);
                for item in given.unwrap_or_default().split_whitespace() {
                    let (holes, claimer) =
                        item.split_once('=').ok_or("write each as `c2=south`")?;
                    position.claims[usize::from(seat(claimer)?)] |= self.read_holes(holes)?;
                }
            }
            "closed" => position.closed = self.read_holes(value)?,
            "waiting" => position.waiting = self.read_holes(value)?,
            "marked" => position.marked = self.read_holes(value)?,
            "unmoved" => position.unmoved = self.read_holes(value)?,
            "turns" => {
                position.turns = self
                    .by_seat(value, number::<u8>)?
                    .map(|turns| turns.min(self.memory.turns))
            }
            "ways" => position.ways = self.by_seat(value, read_way)?,
            "bound" => position.bound = read_way(value)?,
            "lead" => {
                let lead =
                    |text| pair(text).and_then(|(name, seeds)| Ok((seat(name)?, number(seeds)?)));
                position.lead = given.map(lead).transpose()?;
            }
            "lifted" => position.lifted = given.map(|name| self.hole(name)).transpose()?,
            "onward" => position.onward = given.map(|name| self.hole(name)).transpose()?,
            "heir" => position.heir = given.map(seat).transpose()?,
            "round" => position.round = number::<std::num::NonZeroU8>(value)?.get(),
            "starter" => position.starter = seat(value)?,
            "points" => position.points = self.by_seat(value, number)?,
            "phase" => {
                let phase = PHASES.iter().find(|phase| phase.1 == value);
                position.phase = phase
                    .ok_or_else(|| unknown("phase", value, PHASES.map(|phase| phase.1)))?
                    .0;
            }
            "pending" => {
                let read = given
                    .map(|text| self.read_pending(text, position.mover))
                    .transpose()?;
                position[HELD] = read.as_ref().map_or(0, |&(_, held)| held);
                position.pending = read.map(|(pending, _)| Box::new(pending));
            }
            "result" if given.is_none() => {}
            "result" => {
                let (winner, reason) = pair(value)?;
                let winner = (winner != "draw").then(|| seat(winner)).transpose()?;
                let ending = self.components.endings.find(reason);
                self.conclude(
                    position,
                    winner,
                    ending.ok_or(format!("no game ends by {}", quoted(reason)))?,
                );
            }
            "turn" => position.mover = seat(value)?,
            side => {
                let holes = self.read_holes(value)?;
                position.sides.iter_mut().for_each(|side| *side -= holes);
                position.sides[usize::from(seat(side)?)] = holes;
            }
        }
        Ok(())
    }
}
