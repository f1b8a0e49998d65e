//! A game in progress, read from its address.

use maud::html;

use super::line::{self, Lines};
use crate::mistake::unknown;
use crate::play::agent::Agent;
use crate::play::seating::{Player, Seating};
use crate::rules::{Frame, Game, Illegal, MOST_SEATS, Match, Turn};
use crate::web::address::Address;
use crate::web::basis::{self, Bases};
use crate::web::problem::{Answer, Problem};

/// Those that say which game this is, and who plays it.
pub const PARAMETERS: [&str; 10] = [
    "reading", "hash", "players", "position", "moves", "was", "at", "computer", "level", "seed",
];

pub struct Progress<'g> {
    /// The game so far.
    pub whole: Match<'g>,
    /// The moment that is shown: an earlier one, if the address has `at`.
    pub current: Match<'g>,
    /// The moments of the move that led to it, if that was a long one.
    pub frames: Vec<Frame>,
    pub lines: Lines,
    pub seating: Seating,
    pub level: Agent,
    pub seed: Option<u64>,
    /// The game before its first move, with who plays it.
    pub start: Address,
}

impl<'g> Progress<'g> {
    pub fn read(game: &'g Game, address: &Address, bases: &Bases) -> Answer<Progress<'g>> {
        let mut lines = Lines::read(address)?;
        let (position, players) = (address.text("position")?, address.value("players")?);
        if position.is_some() && players.is_some() {
            return Err(Problem::bad(
                "`players` does not go with `position`, which says who plays",
            ));
        }
        let mut whole = Match::new(game, position, players).map_err(Problem::bad)?;
        let start = address.at(Address::of("play", game.id()).path());
        let start = start.keeping(|name, value| {
            PARAMETERS.contains(&name)
                && !["moves", "was", "at"].contains(&name)
                && !value.is_empty()
        });
        let all = lines.played.len();
        let shown = address.number("at", 0, all)?.unwrap_or(all);
        let (mut earlier, mut frames) = (None, Vec::new());
        for (made, text) in lines.played.iter().enumerate() {
            if made + 1 == shown {
                frames = whole.frames(text);
            }
            if made == shown {
                earlier = Some(whole.clone());
            }
            let entered = whole.enter(text);
            entered.map_err(|illegal| refusal(&illegal, &whole, &start, bases))?;
        }
        lines.played = line::of(whole.entries());
        let level = level(address)?;
        Ok(Progress {
            current: earlier.unwrap_or_else(|| whole.clone()),
            whole,
            frames,
            lines,
            seating: seating(game, address, level)?,
            level,
            seed: address.value("seed")?,
            start,
        })
    }

    /// The moment that is shown, within the whole game.
    pub fn here(&self) -> Address {
        self.review(self.current.entries().len())
    }

    /// The whole game, shown after so many throws and moves.
    pub fn review(&self, shown: usize) -> Address {
        self.showing(&self.lines, shown)
    }

    pub fn showing(&self, lines: &Lines, shown: usize) -> Address {
        let at = (shown < lines.played.len()).then_some(shown);
        lines.write(&self.start).and_each("at", at)
    }

    pub fn is_in_review(&self) -> bool {
        self.current.entries().len() < self.whole.entries().len()
    }

    /// Where one more throw or move leads.
    pub fn after(&self, text: &str, bases: &Bases) -> Answer<Address> {
        let mut after = self.current.clone();
        if let Err(illegal) = after.enter(text) {
            return Err(refusal_at(&illegal, &after, &self.here(), bases));
        }
        Ok(self.reaching(&after))
    }

    /// The address of a match that has gone on from the moment shown. Only a
    /// move that differs from the one played there starts a new line.
    pub fn reaching(&self, after: &Match) -> Address {
        let (shown, made) = (self.current.entries().len(), after.entries().len());
        let mut before = self.current.clone();
        let played = self.lines.played.get(shown..made);
        let is_same = played.is_some_and(|played| {
            before.enter_all(&played.join(" ")).is_ok() && before.position() == after.position()
        });
        match is_same {
            true => self.review(made),
            false => self.showing(&self.lines.switched(line::of(after.entries())), made),
        }
    }

    /// The seat whose turn it is, if the computer plays it.
    pub fn computers_turn(&self) -> Option<u8> {
        match self.current.turn() {
            Turn::Throw(seat) | Turn::Move(seat) => (!self.seating.is_human(seat)).then_some(seat),
            Turn::Over(_) => None,
        }
    }

    /// There is none while looking back, where it would drop all the later moves.
    pub fn undo(&self) -> Option<Address> {
        let entries = self.current.entries();
        let new_line = self
            .lines
            .left
            .first()
            .map(|left| line::shared(left, &self.lines.played));
        let new_line = new_line.filter(|&parting| parting < entries.len());
        // A throw or a move of the computer's may start a line too.
        let kept = self.seating.undo(entries).max(new_line);
        let kept = kept.filter(|_| !self.is_in_review())?;
        Some(self.showing(&self.lines.undone(kept), kept))
    }
}

/// Where play goes on in this match. The start is spelt out only if it has to be.
pub fn address(current: &Match) -> Address {
    let (game, page) = (current.game, basis::address("play", current.game));
    let starts_so = |&&players: &&usize| {
        Match::new(game, None, Some(players)).is_ok_and(|new| new.start() == current.start())
    };
    let numbers = &game.components().players;
    let start = match numbers.iter().find(starts_so) {
        Some(&players) => page.and_each("players", (players != numbers[0]).then_some(players)),
        None => page.and("position", current.start()),
    };
    start.and("moves", line::of(current.entries()).join(" "))
}

fn seating(game: &Game, address: &Address, level: Agent) -> Answer<Seating> {
    let mut players = [Player::Human; MOST_SEATS];
    for name in address.all("computer") {
        let seat = game.components().seat(name).map_err(Problem::bad)?;
        players[usize::from(seat)] = Player::Computer(level);
    }
    Ok(Seating {
        players,
        real_dice: false,
    })
}

/// The named levels alone, so that no address can ask for longer thought.
fn level(address: &Address) -> Answer<Agent> {
    let Some(name) = address.text("level")? else {
        return Ok(Agent::DEFAULT);
    };
    let named = Agent::NAMED.into_iter().find(|(known, _)| *known == name);
    let unknown = || Problem::bad(unknown("level", name, Agent::NAMED.map(|(name, _)| name)));
    named.map(|(_, agent)| agent).ok_or_else(unknown)
}

/// Leads back to `current`, where all was well.
fn refusal(illegal: &Illegal, current: &Match, start: &Address, bases: &Bases) -> Problem {
    let back = start.and("moves", line::of(current.entries()).join(" "));
    refusal_at(illegal, current, &back, bases)
}

/// Names the rule that was broken.
fn refusal_at(illegal: &Illegal, current: &Match, back: &Address, bases: &Bases) -> Problem {
    Problem::bad(illegal).with_help(html! {
        (basis::warning(&current.game.ruleset.header))
        @if let Some(setting) = &illegal.refusal.setting { (bases.under(setting)) }
        p { a.button href=(back) { "Back to the position before it" } }
    })
}
