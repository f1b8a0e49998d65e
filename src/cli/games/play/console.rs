//! A game at the terminal: throws, the computer's moves, and what a
//! person asks for.

use std::io::{self, Write};
use std::path::Path;

use super::input::Input;
use crate::check::Library;
use crate::cli::Outcome;
use crate::cli::catalogue::terminal::{self, BAD, FAINT, counted, safe, write_wrapped};
use crate::cli::failure::Failure;
use crate::cli::games::narrate;
use crate::cli::games::saving::SaveFile;
use crate::play::agent::Agent;
use crate::play::draw;
use crate::play::seating::{Player, Seating};
use crate::play::words;
use crate::rules::{Match, Turn};

const HELP: &str = "\
Type a move as `moves` spells it, or its number in that list.
  moves        the legal moves, numbered
  hint         the computer's choice
  why          the rules that the last move used, with their sources
  steps        the last move step by step, such as the laps of a relay
  undo         take back your last move, and the replies to it
  board        draw the board again
  position     the position, as --position takes it
  save [FILE]  save now and after every move; --resume FILE goes on with it
  help, quit";

/// A list no longer than this is shown without being asked for.
const SHORT_LIST: usize = 12;

pub struct Console<'a> {
    library: &'a Library,
    current: Match<'a>,
    seating: Seating,
    seed: u64,
    file: Option<SaveFile>,
    out: Box<dyn Write>,
    /// The board has changed since it was drawn.
    stale: bool,
    refused: usize,
}

impl<'a> Console<'a> {
    pub fn new(
        library: &'a Library,
        current: Match<'a>,
        seating: Seating,
        seed: u64,
        file: Option<SaveFile>,
    ) -> Console<'a> {
        Console {
            library,
            current,
            seating,
            seed,
            file,
            out: Box::new(io::sink()),
            stale: true,
            refused: 0,
        }
    }

    /// With `json`, nothing is printed but the last position.
    pub fn run(mut self, json: bool) -> Outcome {
        if !json {
            self.out = Box::new(terminal::unbuffered());
        }
        self.introduce()?;
        self.save()?;
        let mut input = Input::new()?;
        let attended = self.seating.real_dice
            || self
                .current
                .seats()
                .into_iter()
                .any(|seat| self.seating.is_human(seat));
        loop {
            while self.play_unasked()? {}
            self.show_if_stale()?;
            let word = if attended {
                input.word(&self.prompt())?
            } else {
                None
            };
            match word.as_deref() {
                None | Some("quit" | "exit" | "q") => break,
                Some(word) => self.obey(word, &mut input)?,
            }
        }
        if let Some(file) = &self.file {
            writeln!(self.out, "The game is saved in {}.", file.path().display())?;
        }
        if json {
            terminal::print_json(&narrate::match_json(&self.current))?;
        }
        match self.refused {
            refused @ 1.. if !input.is_typed() => Err(Failure::Refused(format!(
                "{} refused",
                counted(refused, "input")
            ))),
            _ => Ok(()),
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        narrate::write_heading(&mut self.out, self.current.game)?;
        let seated = |seat: u8| match self.seating.players[usize::from(seat)] {
            Player::Human => format!("{}: human", self.current.seat_name(seat)),
            Player::Computer(agent) => {
                format!("{}: computer ({agent})", self.current.seat_name(seat))
            }
        };
        let seats: Vec<String> = self.current.seats().into_iter().map(seated).collect();
        write_wrapped(
            &mut self.out,
            "",
            &format!(
                "{}. Seed {}. Type `help` for help.",
                words::capital(&seats.join(", ")),
                self.seed
            ),
        )
    }

    /// Throws, moves for the computer, or makes a pass that is forced.
    fn play_unasked(&mut self) -> Outcome<bool> {
        let text = self.seating.unasked(&self.current, self.seed);
        let Some(text) = text else { return Ok(false) };
        self.current.enter(&text)?;
        self.entered()?;
        Ok(true)
    }

    fn entered(&mut self) -> Outcome {
        self.stale = true;
        if self
            .current
            .entries()
            .last()
            .is_some_and(|entry| !entry.is_throw())
        {
            write_wrapped(&mut self.out, "", &narrate::last_move(&self.current))?;
        }
        self.save()
    }

    fn save(&self) -> Outcome {
        self.file
            .as_ref()
            .map_or(Ok(()), |file| file.write(&self.current, &[]))
    }

    fn show_if_stale(&mut self) -> io::Result<()> {
        if !std::mem::take(&mut self.stale) {
            return Ok(());
        }
        writeln!(self.out)?;
        narrate::write_board(&mut self.out, &self.current)?;
        for advice in self.current.advice() {
            write_wrapped(
                &mut self.out,
                "",
                &format!("{}.", safe(&words::capital(&advice.text))),
            )?;
        }
        let listed = self.current.throw().is_some() && self.current.moves().len() <= SHORT_LIST;
        if listed { self.list_moves() } else { Ok(()) }
    }

    fn prompt(&self) -> String {
        match self.current.turn() {
            Turn::Throw(seat) => format!("{} throws> ", self.current.seat_name(seat)),
            Turn::Move(seat) => format!(
                "{}. {}> ",
                self.current.moves_made() + 1,
                self.current.seat_name(seat)
            ),
            Turn::Over(_) => "undo, save or quit> ".to_owned(),
        }
    }

    fn obey(&mut self, word: &str, input: &mut Input) -> Outcome {
        match word {
            "help" | "?" => writeln!(self.out, "{HELP}")?,
            "moves" => self.list_moves()?,
            "hint" => self.hint()?,
            "why" => self.explain()?,
            "steps" => self.show_steps()?,
            "undo" => self.undo()?,
            "board" => self.stale = true,
            "position" => writeln!(self.out, "{}", self.current.position())?,
            "save" => {
                if let Err(Failure::Refused(why)) = self.save_as(&input.rest()) {
                    self.refuse(&why);
                }
            }
            // A script may spell out a pass that was made for it.
            text if self.seating.real_dice && self.has_just_passed(text) => {}
            text => {
                if !self.enter(text)? && input.is_typed() {
                    input.rest();
                }
            }
        }
        Ok(())
    }

    fn has_just_passed(&self, text: &str) -> bool {
        matches!(self.current.turn(), Turn::Throw(_))
            && self
                .current
                .entries()
                .last()
                .is_some_and(|entry| entry.is_pass() && entry.text == text)
    }

    fn refuse(&mut self, why: &str) {
        self.refused += 1;
        // With standard error closed there is nobody left to tell.
        let _ = write_wrapped(
            &mut terminal::stderr(),
            &format!("{BAD}refused:{BAD:#} "),
            why,
        );
    }

    fn enter(&mut self, text: &str) -> Outcome<bool> {
        let moves = self.current.moves();
        let numbered = text
            .parse::<usize>()
            .ok()
            .and_then(|number| moves.get(number.checked_sub(1)?));
        match self.current.enter(numbered.map_or(text, String::as_str)) {
            Ok(()) => self.entered().map(|()| true),
            Err(illegal) => {
                let hint = if illegal.refusal.unreadable {
                    "\n`moves` lists the legal moves, and `help` the commands."
                } else {
                    ""
                };
                self.refuse(&(narrate::illegal(self.library, self.current.game, &illegal) + hint));
                Ok(false)
            }
        }
    }

    fn list_moves(&mut self) -> io::Result<()> {
        let numbered = !matches!(self.current.turn(), Turn::Throw(_));
        let item = |(number, text)| {
            if numbered {
                format!("{FAINT}{number}){FAINT:#}\u{a0}{text}")
            } else {
                text
            }
        };
        let items: Vec<String> = (1..)
            .zip(narrate::choices(&self.current))
            .map(item)
            .collect();
        let mut lines = Vec::new();
        write_wrapped(&mut lines, "  ", &items.join("  "))?;
        write!(
            self.out,
            "{}",
            String::from_utf8_lossy(&lines).replace('\u{a0}', " ")
        )
    }

    fn hint(&mut self) -> io::Result<()> {
        let mut after = self.current.clone();
        let hint = Agent::DEFAULT.reply(&after, self.seed);
        match hint
            .and_then(|text| after.enter(&text).ok())
            .and(after.entries().last())
        {
            Some(entry) => writeln!(
                self.out,
                "Hint: {}  {FAINT}{}{FAINT:#}",
                entry.text,
                safe(&words::deed(entry))
            ),
            None => writeln!(self.out, "No move is due."),
        }
    }

    fn explain(&mut self) -> io::Result<()> {
        let used = words::rules_used(&self.current);
        if used.is_empty() {
            return writeln!(self.out, "No rule has come into play in the last move.");
        }
        for same in used.chunk_by(|a, b| a.0 == b.0) {
            writeln!(self.out, "{}.", safe(&words::capital(&same[0].0)))?;
            for &(_, in_force) in same {
                let rule = narrate::rule_with_source(self.library, self.current.game, in_force);
                write_wrapped(&mut self.out, "  ", &rule)?;
            }
        }
        Ok(())
    }

    /// Draws each moment of the last move, such as the laps of a relay.
    fn show_steps(&mut self) -> Outcome {
        let entries = self.current.entries();
        let frames = match entries.iter().rposition(|entry| !entry.is_throw()) {
            Some(last) => self.earlier(last)?.frames(&entries[last].text),
            None => Vec::new(),
        };
        if frames.is_empty() {
            writeln!(self.out, "The last move was made in one step.")?;
        }
        for (number, frame) in (1..).zip(frames) {
            writeln!(
                self.out,
                "\n{number}. {}.",
                safe(&words::capital(&frame.caption))
            )?;
            write!(self.out, "{}", draw::text(&frame.scene))?;
        }
        Ok(())
    }

    /// The match after its first `entries`.
    fn earlier(&self, entries: usize) -> Outcome<Match<'a>> {
        let start = Match::new(self.current.game, Some(self.current.start()), None);
        let mut earlier = start.map_err(Failure::Refused)?;
        for entry in &self.current.entries()[..entries] {
            earlier.enter(&entry.text)?;
        }
        Ok(earlier)
    }

    fn undo(&mut self) -> Outcome {
        let Some(kept) = self.seating.undo(self.current.entries()) else {
            return Ok(writeln!(self.out, "There is nothing to take back.")?);
        };
        (self.current, self.stale) = (self.earlier(kept)?, true);
        writeln!(self.out, "Back to move {}.", self.current.moves_made() + 1)?;
        self.save()
    }

    fn save_as(&mut self, name: &str) -> Outcome {
        let path = Path::new(name);
        let file = match &self.file {
            Some(file) if name.is_empty() || file.path() == path => SaveFile::resumed(file.path()),
            None if name.is_empty() => {
                return Err(Failure::Refused(
                    "say where, as in `save evening.game`".to_owned(),
                ));
            }
            _ => SaveFile::claim(path)?,
        };
        file.write(&self.current, &[])?;
        writeln!(self.out, "Saved, and it will be after every move.")?;
        self.file = Some(file);
        Ok(())
    }
}
