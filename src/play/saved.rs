//! A saved game: the ruleset by id and hash, the readings, and every throw and
//! move. It replays without a random generator.

use std::fmt;
use std::sync::Arc;

use super::words;
use crate::evidence::text::quoted;
use crate::mistake::unknown;
use crate::rules::{self, Choice, Game, Illegal, Match, Ruleset};

const MAGIC: &str = "ludarium game";
const FORMAT: u32 = 2;
/// The last line, since format 2. A file without it was cut off.
const END: &str = "end";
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
    /// A file of format 1 that stops in the middle of a line.
    pub may_be_cut_off: bool,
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
            may_be_cut_off: false,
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
        let version = head
            .strip_prefix(MAGIC)
            .and_then(|version| version.trim().parse().ok());
        let mut lines = Vec::from_iter(lines);
        let mut saved = SavedGame::default();
        match version {
            Some(1) => saved.may_be_cut_off = !text.trim_end_matches(' ').ends_with(['\n', '\r']),
            Some(FORMAT) => {
                let end = lines.iter().position(|&(_, line)| line == END).ok_or_else(|| {
                    let last = lines.last().map_or(first, |&(number, _)| number);
                    format!(
                        "line {last}: the file is cut off, for its last line should be `{END}`. \
                         To keep what is left, delete any broken move and add that line"
                    )
                })?;
                if let Some((number, _)) = lines.get(end + 1) {
                    return Err(format!("line {number}: nothing may follow `{END}`"));
                }
                lines.truncate(end);
            }
            Some(newer) if newer > FORMAT => {
                return Err(format!(
                    "line {first}: this game is saved in format {newer}, and this release reads formats up to {FORMAT}: upgrade Ludarium"
                ));
            }
            _ => {
                return Err(format!(
                    "line {first}: this is no saved game, which starts `{MAGIC} {FORMAT}`"
                ));
            }
        }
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

    /// The rules that it was played by, as far as `ruleset` still has them, but
    /// with `others` in place of its own options.
    pub fn game(&self, ruleset: Arc<Ruleset>, others: &[Choice]) -> Result<Game, rules::Error> {
        let mut choices = ruleset.choices_of_saved_game(&self.readings);
        choices.retain(|own| {
            has(&ruleset, own) && others.iter().all(|other| other.reading != own.reading)
        });
        Game::new(ruleset, &[&choices, others].concat())
    }

    /// Says so if `game` is not made from the very file that was played.
    pub fn change_in(&self, game: &Game) -> Option<String> {
        change(game, &self.hash)
    }

    /// What else a reader should know before it is replayed in `game`.
    pub fn doubts(&self, game: &Game) -> Vec<String> {
        let gone = self.readings.iter().filter(|own| !has(&game.ruleset, own));
        let gone = gone
            .map(|own| format!("the game was played with {own}, which the ruleset no longer has"));
        let cut = "the file stops in the middle of a line, so it may have been cut off";
        gone.chain(self.may_be_cut_off.then(|| cut.to_owned()))
            .collect()
    }

    /// What to say before a [`ReplayError`] in `game`.
    pub fn excuse(&self, game: &Game) -> &'static str {
        match self.change_in(game) {
            _ if self.may_be_cut_off => "the file may have been cut off, and this is not legal: ",
            Some(_) => "the ruleset has changed, and this is no longer legal: ",
            None => "",
        }
    }

    /// Says so if the replay has another winner. The words for an ending may change.
    pub fn change_of_result(&self, replayed: &Match) -> Option<String> {
        let now = replayed
            .outcome()
            .map(|outcome| words::result(replayed, outcome));
        let (then, now) = (
            self.result.as_deref()?,
            now.as_deref().unwrap_or("unfinished"),
        );
        let winner =
            |result| str::split(result, ' ').take_while(|word| !["by", "on", "at"].contains(word));
        (!winner(then).eq(winner(now)))
            .then(|| format!("the result was saved as \"{then}\", and is now \"{now}\""))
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

fn has(ruleset: &Ruleset, choice: &Choice) -> bool {
    ruleset.choose(std::slice::from_ref(choice)).is_ok()
}

/// Says so if `game`'s ruleset no longer has the hash that it had `then`.
pub fn change(game: &Game, then: &str) -> Option<String> {
    let (id, now) = (game.id(), game.ruleset.hash());
    (now != then).then(|| {
        format!("the ruleset has changed since this game was saved: the hash of {id} was {then} and is now {now}")
    })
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
            .try_for_each(|(number, entries)| writeln!(f, "{number}. {}", entries.join(" ")))?;
        writeln!(f, "{END}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVED: &str = "ludarium game 2\nruleset: ladder\nhash: 00ff\nreadings: dice=two\n\n1. 6,1 red:0-6,0-1\n2. 3,3\nend\n";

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
    fn a_file_that_is_cut_off_anywhere_is_refused() {
        for length in "ludarium game 2".len()..SAVED.trim_end().len() {
            let why = SavedGame::parse(&SAVED[..length]).unwrap_err();
            assert!(why.contains("cut off"), "{length}: {why}");
        }
    }

    #[test]
    fn format_1_has_no_last_line_so_only_a_broken_line_is_doubted() {
        let old = SAVED.replace("game 2", "game 1").replace("end\n", "");
        assert_eq!(SavedGame::parse(&old), SavedGame::parse(SAVED));
        assert!(
            SavedGame::parse(&old[..old.len() - 3])
                .unwrap()
                .may_be_cut_off
        );
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        let fault = |from, to| SavedGame::parse(&SAVED.replace(from, to)).unwrap_err();
        assert!(fault("game 2", "game 3").contains("format 3"));
        assert!(fault("end", "end\n3. 1,1").starts_with("line 9: nothing may follow"));
        assert!(fault("2. ", "3. ").starts_with("line 7: move 2 should come here"));
        assert!(fault("readings", "redings").contains("did you mean `readings`"));
    }
}
