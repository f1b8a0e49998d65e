//! A saved game: the ruleset by id and hash, the readings, and every throw and
//! move. It replays without a random generator.

use std::fmt;

use super::words;
use crate::evidence::text::quoted;
use crate::mistake::unknown;
use crate::rules::{Choice, Game, Illegal, Match};

const MAGIC: &str = "ludarium game";
const FORMAT: u32 = 1;
const KEYS: [&str; 6] = ["ruleset", "file", "hash", "readings", "start", "result"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedGame {
    pub ruleset: String,
    /// The ruleset's file, if it was played from one.
    pub file: Option<String>,
    pub hash: String,
    pub readings: Vec<Choice>,
    pub start: Option<String>,
    /// Each move's throw, if it has one, and the move.
    pub moves: Vec<Vec<String>>,
    pub result: Option<String>,
    /// Written as comments.
    pub notes: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("{0}")]
    Start(String),
    #[error(transparent)]
    Move(#[from] Illegal),
}

impl SavedGame {
    pub fn of(current: &Match) -> SavedGame {
        let moves = current.entries().split_inclusive(|entry| !entry.is_throw());
        SavedGame {
            ruleset: current.game.id().to_owned(),
            file: None,
            hash: current.game.ruleset.hash(),
            readings: current.game.choices(),
            start: Some(current.start().to_owned()),
            moves: moves
                .map(|entries| entries.iter().map(|entry| entry.text.clone()).collect())
                .collect(),
            result: current
                .outcome()
                .map(|outcome| words::result(current, outcome)),
            notes: Vec::from_iter(current.game.ruleset.header.warning()),
        }
    }

    pub fn parse(text: &str) -> Result<SavedGame, String> {
        let lines = (1..).zip(
            text.trim_start_matches('\u{feff}')
                .split('\n')
                .flat_map(|line| line.trim_end().split('\r')),
        );
        let mut lines = lines
            .map(|(number, line)| (number, line.trim()))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let (first, head) = lines.next().unwrap_or((1, ""));
        match head
            .strip_prefix(MAGIC)
            .and_then(|version| version.trim().parse::<u32>().ok())
        {
            Some(FORMAT) => {}
            Some(newer) if newer > FORMAT => {
                return Err(format!(
                    "line {first}: this game is saved in format {newer}, and this release reads format {FORMAT}: upgrade Ludarium"
                ));
            }
            _ => {
                return Err(format!(
                    "line {first}: this is no saved game, which starts `{MAGIC} {FORMAT}`"
                ));
            }
        }
        let mut saved = SavedGame::default();
        for (number, line) in lines {
            saved
                .read_line(line)
                .map_err(|why| format!("line {number}: {why}"))?;
        }
        if saved.ruleset.is_empty() || saved.hash.is_empty() {
            return Err("it needs a `ruleset:` line and a `hash:` line".to_owned());
        }
        Ok(saved)
    }

    fn read_line(&mut self, line: &str) -> Result<(), String> {
        if let Some((number, rest)) = line
            .split_once('.')
            .and_then(|(number, rest)| Some((number.parse::<usize>().ok()?, rest)))
        {
            let due = self.moves.len() + 1;
            self.moves
                .push(rest.split_whitespace().map(str::to_owned).collect());
            return if number == due {
                Ok(())
            } else {
                Err(format!("move {due} should come here, not move {number}"))
            };
        }
        let (key, value) = line.split_once(':').ok_or_else(|| {
            format!(
                "{} is neither `KEY: VALUE` nor a numbered move",
                quoted(line)
            )
        })?;
        let value = value.trim().to_owned();
        match key.trim() {
            "ruleset" => self.ruleset = value,
            "file" => self.file = Some(value),
            "hash" => self.hash = value,
            "readings" => {
                self.readings = value
                    .split_whitespace()
                    .map(str::parse)
                    .collect::<Result<_, _>>()?
            }
            "start" => self.start = Some(value),
            "result" => self.result = Some(value),
            key => return Err(unknown("key", key, KEYS)),
        }
        Ok(())
    }

    /// Says so if `game` is not made from the very file that was played.
    pub fn change_in(&self, game: &Game) -> Option<String> {
        let now = game.ruleset.hash();
        (now != self.hash).then(|| format!("the ruleset {} has changed since this game was saved: its hash was {} and is now {now}", self.ruleset, self.hash))
    }

    /// Plays the game again, showing `watch` the start and each step.
    pub fn replay<'g>(
        &self,
        game: &'g Game,
        mut watch: impl FnMut(&Match<'g>),
    ) -> Result<Match<'g>, ReplayError> {
        let mut current =
            Match::new(game, self.start.as_deref(), None).map_err(ReplayError::Start)?;
        watch(&current);
        for text in self.moves.iter().flatten() {
            current.enter(text)?;
            watch(&current);
        }
        Ok(current)
    }
}

impl fmt::Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{MAGIC} {FORMAT}")?;
        for line in self.notes.iter().flat_map(|note| note.lines()) {
            writeln!(f, "# {line}")?;
        }
        let readings: Vec<String> = self.readings.iter().map(Choice::to_string).collect();
        let readings = Some(readings.join(" ")).filter(|readings| !readings.is_empty());
        let values = [
            Some(&self.ruleset),
            self.file.as_ref(),
            Some(&self.hash),
            readings.as_ref(),
            self.start.as_ref(),
            self.result.as_ref(),
        ];
        for (key, value) in KEYS.iter().zip(values) {
            value.map_or(Ok(()), |value| writeln!(f, "{key}: {value}"))?;
        }
        writeln!(f)?;
        (1..)
            .zip(&self.moves)
            .try_for_each(|(number, entries)| writeln!(f, "{number}. {}", entries.join(" ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVED: &str = "ludarium game 1\nruleset: ladder\nhash: 00ff\nreadings: dice=two\n\n1. 6,1 red:0-6,0-1\n2. 3,3\n";

    #[test]
    fn a_game_is_written_as_it_was_read_whatever_its_line_ends() {
        let saved = SavedGame::parse(SAVED).unwrap();
        assert_eq!(saved.moves, [vec!["6,1", "red:0-6,0-1"], vec!["3,3"]]);
        assert_eq!(saved.to_string(), SAVED);
        for ending in ["\r\n", "\r"] {
            assert_eq!(
                SavedGame::parse(&SAVED.replace('\n', ending)).unwrap(),
                saved
            );
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        let fault = |from, to| SavedGame::parse(&SAVED.replace(from, to)).unwrap_err();
        assert!(fault("game 1", "game 2").contains("format 2"));
        assert!(fault("2. ", "3. ").starts_with("line 7: move 2 should come here"));
        assert!(fault("readings", "redings").contains("did you mean `readings`"));
    }
}
