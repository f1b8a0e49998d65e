//! A battle's positions in writing.
//!
//! One is written as a FEN, `4k3/8/8/8/8/8/8/R3K3 w`, or army by army,
//! `white: Ke1 Ra1; black: Ke8; turn: white`. Further fields may follow either.

use super::piece::Piece;
use super::setup::{MOVED, TURNED};
use super::{Battle, Position};
use crate::evidence::text::quoted;
use crate::rules::board::Cell;
use crate::rules::ending::Outcome;
use crate::rules::fields::{self, append, counted, items};

const MISSING: char = '*';

impl Battle {
    pub(super) fn write(&self, position: &Position) -> String {
        let rows: Vec<String> = (0..self.components.board.ranks.into())
            .rev()
            .map(|rank| self.write_rank(position, rank))
            .collect();
        let mut text = format!("{} {}", rows.join("/"), self.initial(position.turn));
        let (court, name) = (&position.court, |army| self.army_name(army));
        let throw = position.throw.zip(self.components.dice.as_ref());
        append(
            &mut text,
            "throw",
            throw.map(|(throw, dice)| dice.throws[usize::from(throw)].text.clone()),
        );
        let held = self
            .armies()
            .zip(court.holders)
            .filter_map(|(army, holder)| Some((army, holder?)));
        append(
            &mut text,
            "held",
            held.map(|(army, holder)| format!("{} by {}", name(army), name(holder))),
        );
        let commanded = self
            .armies()
            .filter(|&army| position.commander(army) != army);
        append(
            &mut text,
            "commanded",
            commanded.map(|army| name(army).to_owned()),
        );
        let ransomed = self
            .armies()
            .filter(|&army| court.ransomed[usize::from(army)]);
        append(
            &mut text,
            "ransomed",
            ransomed.map(|army| name(army).to_owned()),
        );
        let scores = self
            .armies()
            .zip(court.scores)
            .filter(|&(_, score)| score > 0);
        append(
            &mut text,
            "score",
            scores.map(|(seat, score)| format!("{} {score}", name(seat))),
        );
        // A throne is won by a move, and cannot be told from the board alone.
        let unseen = position
            .outcome
            .filter(|&outcome| self.judge(position) != Some(outcome));
        let result = |outcome: Outcome| {
            format!(
                "{} by {}",
                outcome.winner.map_or("draw", name),
                self.components.reason(outcome.ending)
            )
        };
        append(&mut text, "result", unseen.map(result));
        text
    }

    fn initial(&self, army: u8) -> char {
        self.army_name(army).chars().next().unwrap_or('?')
    }

    fn write_rank(&self, position: &Position, rank: i32) -> String {
        let cells: Vec<Option<Cell>> = (0..self.components.board.files.into())
            .map(|file| self.components.board.at(file, rank))
            .collect();
        let vacant =
            |cell: &Option<Cell>| cell.is_some_and(|cell| position.at(cell) == Piece::NONE);
        let runs = cells.chunk_by(|a, b| vacant(a) && vacant(b));
        let write = |run: &[Option<Cell>]| match run[0] {
            None => MISSING.to_string(),
            cell if vacant(&cell) => run.len().to_string(),
            Some(cell) => {
                let piece = position.at(cell);
                let letter = self.kind(piece.kind()).letter;
                let name = match (self.components.seats.len(), piece.army()) {
                    (2, 0) => letter.to_string(),
                    (2, _) => letter.to_ascii_lowercase().to_string(),
                    (_, army) => format!("{}{letter}", self.initial(army)),
                };
                name + &self.marks(piece, cell)
            }
        };
        runs.map(write).collect()
    }

    pub(super) fn marks(&self, piece: Piece, cell: Cell) -> String {
        let moved = !piece.is_unmoved() && self.starts_unmoved(piece, cell);
        [(piece.is_turned(), TURNED), (moved, MOVED)]
            .into_iter()
            .filter_map(|(marked, mark)| marked.then_some(mark))
            .collect()
    }

    pub(super) fn read(&self, text: &str) -> Result<Position, String> {
        let mut position = Position::empty();
        let (head, tail) = text.split_once(';').unwrap_or((text, ""));
        let mut known = vec!["throw", "held", "commanded", "ransomed", "score", "result"];
        let rest = if head.contains(':') {
            position.turn = self.start.turn;
            known.extend(
                self.components
                    .seats
                    .iter()
                    .map(String::as_str)
                    .chain(["turn"]),
            );
            text
        } else {
            self.read_fen(&mut position, head)?;
            tail
        };
        for (name, value) in fields::split(rest, &known)? {
            self.read_field(&mut position, name, value)
                .map_err(|why| format!("in `{name}`, {why}"))?;
        }
        self.complete(position)
    }

    fn read_fen(&self, position: &mut Position, fen: &str) -> Result<(), String> {
        let mut words = fen.split_whitespace();
        let rows: Vec<&str> = words.next().unwrap_or_default().split('/').collect();
        let ranks = usize::from(self.components.board.ranks);
        if rows.len() != ranks {
            return Err(format!(
                "the board has {ranks} ranks, but {} are given",
                rows.len()
            ));
        }
        for (rank, row) in (0..ranks as i32).rev().zip(rows) {
            self.read_rank(position, rank, row)
                .map_err(|why| format!("in rank {} ({}), {why}", rank + 1, quoted(row)))?;
        }
        position.turn = match words.next() {
            Some(word) => self.army_by(word)?,
            None => {
                return Err(format!(
                    "say who is to move after the board, as in ` {}`",
                    self.initial(0)
                ));
            }
        };
        // Chess programs add dashes and move counters, which hold nothing for us.
        match words.find(|&word| word != "-" && word.parse::<u32>().is_err()) {
            Some(word) => Err(format!(
                "{} after the side to move means nothing here",
                quoted(word)
            )),
            None => Ok(()),
        }
    }

    /// The army that a name or an initial stands for.
    fn army_by(&self, word: &str) -> Result<u8, String> {
        let by_initial = self
            .armies()
            .find(|&army| word.parse() == Ok(self.initial(army)));
        by_initial.map_or_else(|| self.components.seat(word), Ok)
    }

    fn read_rank(&self, position: &mut Position, rank: i32, row: &str) -> Result<(), String> {
        let (board, letters) = (&self.components.board, self.letters());
        let files = i32::from(board.files);
        let (mut file, mut rest) = (0, row);
        let cell = |file: i32| match board.at(file, rank) {
            None if file >= files => Err(format!("there are more than {files} cells")),
            cell => cell.ok_or_else(|| {
                format!(
                    "cell {} is missing from the board, so write `{MISSING}` there",
                    file + 1
                )
            }),
        };
        while let Some(first) = rest.chars().next() {
            if first.is_ascii_digit() {
                let digits;
                (digits, rest) = rest.split_at(
                    rest.find(|c: char| !c.is_ascii_digit())
                        .unwrap_or(rest.len()),
                );
                for _ in 0..digits.parse().unwrap_or(u32::MAX) {
                    cell(file)?;
                    file += 1;
                }
                continue;
            }
            let mut chars = rest[first.len_utf8()..].chars();
            if first == MISSING {
                if file >= files || board.at(file, rank).is_some() {
                    return Err(format!("cell {} is not one that the board lacks", file + 1));
                }
                rest = chars.as_str();
            } else {
                let (army, letter) = match self.components.seats.len() {
                    2 => (u8::from(first.is_lowercase()), first.to_ascii_uppercase()),
                    _ => (
                        self.army_by(&first.to_string())?,
                        chars.next().ok_or("the last piece has no letter")?,
                    ),
                };
                rest = chars.as_str().trim_start_matches([TURNED, MOVED]);
                let marks = &chars.as_str()[..chars.as_str().len() - rest.len()];
                self.place_marked(position, army, letters.kind(letter)?, cell(file)?, marks)?;
            }
            file += 1;
        }
        if file < files {
            return Err(format!("there are {file} cells, not {files}"));
        }
        Ok(())
    }

    fn place_marked(
        &self,
        position: &mut Position,
        army: u8,
        kind: u8,
        cell: Cell,
        marks: &str,
    ) -> Result<(), String> {
        let piece = self.piece(army, kind, marks.contains(TURNED));
        self.place(
            position,
            cell,
            piece.unmoved(self.starts_unmoved(piece, cell) && !marks.contains(MOVED)),
        )
    }

    /// Places pieces that are written as `Ke1 Pf4^`.
    pub(super) fn read_army(
        &self,
        position: &mut Position,
        army: u8,
        list: &str,
    ) -> Result<(), String> {
        for word in list.split_whitespace() {
            let mut chars = word.chars();
            let kind = self.letters().kind(chars.next().unwrap_or_default())?;
            let name = chars.as_str().trim_end_matches([TURNED, MOVED]);
            self.place_marked(
                position,
                army,
                kind,
                self.components.board.cell(name)?,
                &chars.as_str()[name.len()..],
            )?;
        }
        Ok(())
    }

    fn read_field(&self, position: &mut Position, name: &str, value: &str) -> Result<(), String> {
        fn by(item: &str) -> Result<(&str, &str), String> {
            item.split_once(" by ")
                .ok_or_else(|| format!("{} should read `… by …`", quoted(item)))
        }
        let army = |name: &str| self.army_by(name.trim());
        match name {
            "turn" => position.turn = army(value)?,
            "throw" => {
                position.throw = Some(
                    self.components
                        .dice
                        .as_ref()
                        .ok_or("this game has no dice")?
                        .read(value)?,
                )
            }
            "held" => {
                for item in items(value) {
                    let (held, holder) = by(item)?;
                    position.court.holders[usize::from(army(held)?)] = Some(army(holder)?);
                }
            }
            "commanded" => {
                for item in items(value) {
                    let index = usize::from(army(item)?);
                    let ally = self.allies[index].filter(|&ally| position.commander(ally) == ally);
                    position.court.commanders[index] =
                        ally.ok_or_else(|| format!("{item} has no free ally to command it"))?;
                }
            }
            "ransomed" => {
                for item in items(value) {
                    position.court.ransomed[usize::from(army(item)?)] = true;
                }
            }
            "score" => {
                for item in items(value) {
                    let (seat, score) = counted(item)?;
                    position.court.scores[usize::from(army(seat)?)] = score;
                }
            }
            "result" => {
                let (winner, reason) = by(value)?;
                let ending = self.components.endings.find(reason);
                let ending = ending
                    .ok_or_else(|| format!("{} is no way for this game to end", quoted(reason)))?;
                let winner = (winner != "draw").then(|| army(winner)).transpose()?;
                position.outcome = Some(Outcome { winner, ending });
            }
            _ => self.read_army(position, army(name)?, value)?,
        }
        Ok(())
    }
}
