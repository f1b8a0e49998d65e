//! Rewrites a claim's demonstration in one game's own letters and seats, so
//! that a claim can be tried on any ruleset that has pieces in the same roles.

use std::collections::BTreeMap;

use super::HAND;
use super::steps::{PLACING, parts};
use crate::evidence::claim::{Demonstration, Roles};
use crate::rules::battle::cells::Cells;
use crate::rules::battle::{Battle, endings};

/// The names under which a claim about two armies may know the first and the second.
const CUSTOMARY: [&str; 2] = ["white", "black"];

struct Translation<'t, C: Cells> {
    game: &'t Battle<C>,
    roles: &'t Roles,
}

impl<C: Cells> Battle<C> {
    pub(crate) fn translate(
        &self,
        shown: &Demonstration,
        roles: &Roles,
    ) -> Result<Demonstration, String> {
        let into = Translation { game: self, roles };
        let moves =
            |list: &Option<String>| list.as_deref().map(|list| into.moves(list)).transpose();
        let seat = |name: &Option<String>| name.as_deref().map(|name| into.seat(name).to_owned());
        let stands = shown
            .stands
            .iter()
            .map(|(name, value)| into.field(name, value));
        let mut adapted = Demonstration {
            position: shown
                .position
                .as_deref()
                .map(|text| into.position(text))
                .transpose()?,
            moves: moves(&shown.moves)?,
            legal: moves(&shown.legal)?,
            illegal: moves(&shown.illegal)?,
            only: moves(&shown.only)?,
            stands: stands.collect::<Result<_, _>>()?,
            cells: into.by_seat(&shown.cells),
            turn: seat(&shown.turn),
            result: seat(&shown.result),
            reason: shown
                .reason
                .as_deref()
                .map(|name| into.reason(name).to_owned()),
            score: into.by_seat(&shown.score),
            ..shown.clone()
        };
        adapted.position = self.with_turn(&adapted).or(adapted.position);
        Ok(adapted)
    }

    /// A position that does not say whose turn it is gives it to the owner of
    /// the first piece that the demonstration names, whoever starts the game.
    fn with_turn(&self, shown: &Demonstration) -> Option<String> {
        let text = shown.position.as_deref().unwrap_or("start");
        let names: Vec<&str> = text
            .split(';')
            .map(|field| field.split(':').next().unwrap_or(field).trim())
            .collect();
        let is_fen = names[0] != "start" && !text.split(';').next()?.contains(':');
        if is_fen || names.contains(&"turn") || shown.players.is_some() {
            return None;
        }
        // At the start, a move that is only forbidden may be so because of who begins.
        let illegal = shown.illegal.as_ref().filter(|_| shown.position.is_some());
        let lists = [&shown.moves, &shown.legal, &shown.only]
            .into_iter()
            .flatten()
            .chain(illegal);
        let mut steps = lists
            .flat_map(|list| list.split([' ', ',']))
            .filter(|word| word.contains(char::is_alphabetic));
        let first = steps.next().map(|step| parts(step).map(|[from, ..]| from));
        let cell = match first {
            Some(from) => from.and_then(|from| self.cell(from).ok()),
            None => Some(self.cell(shown.from.as_deref()?).ok()?),
        };
        let written = |army| format!("{text}; turn: {}", self.army_name(army));
        let Some(cell) = cell else {
            // A piece placed, a ring turned or a pass is the first army's.
            return Some(written(0));
        };
        let owns = |&army: &u8| {
            self.read(&written(army))
                .is_ok_and(|position| position.army(army).has(cell))
        };
        self.armies().find(owns).map(written)
    }
}

impl<C: Cells> Translation<'_, C> {
    /// A piece keeps its letter unless both the claim and the game give roles.
    fn letter(&self, letter: char) -> Result<char, String> {
        let (kinds, capital) = (&self.game.kinds, letter.to_ascii_uppercase());
        let Some(role) = self.roles.get(&capital.to_string()) else {
            return Ok(letter);
        };
        let with_role = kinds.iter().filter(|kind| kind.role.as_ref() == Some(role));
        let by_letter = || {
            kinds
                .iter()
                .find(|kind| kind.letter == capital && kind.role.is_none())
        };
        match with_role
            .min_by_key(|kind| kind.letter != capital)
            .or_else(by_letter)
        {
            Some(kind) if letter == capital => Ok(kind.letter),
            Some(kind) => Ok(kind.letter.to_ascii_lowercase()),
            None if kinds.iter().all(|kind| kind.role.is_none()) => Ok(letter),
            None => Err(format!("this ruleset has no {role}")),
        }
    }

    fn letters(&self, text: &str, is_letter: impl Fn(&char) -> bool) -> Result<String, String> {
        text.chars()
            .map(|c| if is_letter(&c) { self.letter(c) } else { Ok(c) })
            .collect()
    }

    fn seat<'n>(&'n self, name: &'n str) -> &'n str {
        let seats = &self.game.components.seats;
        let is_known = |name: &str| seats.iter().any(|seat| seat == name);
        let Some(index) = CUSTOMARY
            .iter()
            .position(|&known| known == name && seats.len() == 2 && !is_known(name))
        else {
            return name;
        };
        // It is whichever seat the other customary name leaves.
        &seats[if seats[index] == CUSTOMARY[1 - index] {
            1 - index
        } else {
            index
        }]
    }

    /// An ending's name stands for the word that the game's own source has for it.
    fn reason<'n>(&'n self, name: &'n str) -> &'n str {
        endings::named(name).map_or(name, |ending| self.game.components.reason(ending))
    }

    fn by_seat<V: Clone>(&self, all: &BTreeMap<String, V>) -> BTreeMap<String, V> {
        all.iter()
            .map(|(name, value)| (self.seat(name).to_owned(), value.clone()))
            .collect()
    }

    fn field(&self, name: &str, value: &str) -> Result<(String, String), String> {
        let (owner, suffix) = name
            .strip_suffix(HAND)
            .map_or((name, ""), |army| (army, HAND));
        let owner = self.seat(owner);
        let value = match name {
            "turn" => self.seat(value).to_owned(),
            _ if self.game.components.seat(owner).is_ok() => {
                self.letters(value, char::is_ascii_uppercase)?
            }
            _ => value.to_owned(),
        };
        Ok((format!("{owner}{suffix}"), value))
    }

    fn position(&self, text: &str) -> Result<String, String> {
        let part = |part: &str| match part.split_once(':') {
            Some((name, value)) => self
                .field(name.trim(), value.trim())
                .map(|(name, value)| format!("{name}: {value}")),
            None => self.fen(part.trim()),
        };
        let parts: Result<Vec<String>, String> = text.split(';').map(part).collect();
        Ok(parts?.join("; "))
    }

    fn fen(&self, text: &str) -> Result<String, String> {
        let Some((board, rest)) = text.split_once(' ') else {
            return Ok(text.to_owned());
        };
        // With more than two armies, a small letter is an army's initial.
        let two = self.game.armies().end == 2;
        let board = self.letters(board, |c| {
            c.is_ascii_uppercase() || two && c.is_ascii_lowercase()
        })?;
        let (turn, rest) = rest.trim_start().split_at(
            rest.trim_start()
                .find(' ')
                .unwrap_or(rest.trim_start().len()),
        );
        let turn = CUSTOMARY
            .iter()
            .find(|name| two && name[..1] == *turn && self.game.army_by(turn).is_err())
            .map_or(turn, |name| self.seat(name));
        Ok(format!("{board} {turn}{rest}"))
    }

    fn moves(&self, list: &str) -> Result<String, String> {
        let step = |text: &str| match (text.split_once(PLACING), parts(text)) {
            (Some((letter, cell)), _) => Ok(format!(
                "{}{PLACING}{cell}",
                self.letters(letter, |_| true)?
            )),
            (_, Some([from, to, letter])) => {
                Ok(format!("{from}{to}{}", self.letters(letter, |_| true)?))
            }
            _ => Ok(text.to_owned()),
        };
        let play = |text: &str| {
            text.split(',')
                .map(step)
                .collect::<Result<Vec<_>, String>>()
                .map(|steps| steps.join(","))
        };
        Ok(list
            .split_whitespace()
            .map(play)
            .collect::<Result<Vec<_>, _>>()?
            .join(" "))
    }
}
