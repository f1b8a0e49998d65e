//! A game in progress, read from its address.

use maud::html;

use crate::mistake::unknown;
use crate::play::agent::Agent;
use crate::rules::{Entry, Game, Illegal, Match, Turn};
use crate::web::address::Address;
use crate::web::grounds::{self, Grounds};
use crate::web::problem::{Answer, Problem};

/// Throws and moves together.
const MOST_ENTRIES: usize = 5_000;

/// Those that say which game this is, and who plays it.
pub const PARAMETERS: [&str; 9] = [
    "reading", "hash", "players", "position", "moves", "at", "computer", "level", "seed",
];

pub struct Progress<'g> {
    /// The game so far.
    pub whole: Match<'g>,
    /// The moment that is shown: an earlier one, if the address has `at`.
    pub current: Match<'g>,
    /// The seats that the computer plays.
    pub computer: Vec<u8>,
    pub level: Agent,
    pub seed: Option<u64>,
    /// The game before its first move, with who plays it.
    pub start: Address,
}

impl<'g> Progress<'g> {
    pub fn read(game: &'g Game, address: &Address, grounds: &Grounds) -> Answer<Progress<'g>> {
        let entries = entries(address)?;
        let (position, players) = (address.text("position")?, address.value("players")?);
        if position.is_some() && players.is_some() {
            return Err(Problem::bad(
                "`players` does not go with `position`, which says who plays",
            ));
        }
        let mut current = Match::new(game, position, players).map_err(Problem::bad)?;
        let computer = address
            .all("computer")
            .map(|name| game.components().seat(name).map_err(Problem::bad));
        let computer = computer.collect::<Answer<_>>()?;
        let start = address
            .at(Address::of("play", game.id()).path())
            .keeping(|name, value| {
                PARAMETERS.contains(&name) && !["moves", "at"].contains(&name) && !value.is_empty()
            });
        let enter = |current: &mut Match, entries: &[&str]| {
            let entered = entries.iter().try_for_each(|text| current.enter(text));
            entered.map_err(|illegal| refusal(&illegal, current, &start, grounds))
        };
        let shown = address
            .number("at", 0, entries.len())?
            .unwrap_or(entries.len());
        enter(&mut current, &entries[..shown])?;
        let mut whole = current.clone();
        enter(&mut whole, &entries[shown..])?;
        let (level, seed) = (level(address)?, address.value("seed")?);
        Ok(Progress {
            whole,
            current,
            computer,
            level,
            seed,
            start,
        })
    }

    /// The moment that is shown, with whatever followed it forgotten.
    pub fn here(&self) -> Address {
        self.start.and("moves", script(self.current.entries()))
    }

    /// Where one more throw or move leads.
    pub fn after(&self, text: &str, grounds: &Grounds) -> Answer<Address> {
        let mut current = self.current.clone();
        let entered = current.enter(text);
        entered.map_err(|illegal| refusal(&illegal, &current, &self.start, grounds))?;
        Ok(self.start.and("moves", script(current.entries())))
    }

    /// The whole game, shown after so many throws and moves.
    pub fn review(&self, shown: usize) -> Address {
        let entries = self.whole.entries();
        let whole = self.start.and("moves", script(entries));
        whole.and_each("at", (shown < entries.len()).then_some(shown))
    }

    pub fn is_in_review(&self) -> bool {
        self.current.entries().len() < self.whole.entries().len()
    }

    /// The seat whose turn it is, if the computer plays it.
    pub fn computers_turn(&self) -> Option<u8> {
        match self.current.turn() {
            Turn::Throw(seat) | Turn::Move(seat) => self.computer.contains(&seat).then_some(seat),
            Turn::Over(_) => None,
        }
    }

    /// Takes back the last move that a person made, and all that followed it.
    /// The throw for that move stands.
    pub fn undo(&self) -> Option<Address> {
        let entries = self.current.entries();
        let last = entries
            .iter()
            .rposition(|entry| !entry.is_throw() && !self.computer.contains(&entry.seat))?;
        Some(self.start.and("moves", script(&entries[..last])))
    }
}

fn script(entries: &[Entry]) -> String {
    Vec::from_iter(entries.iter().map(|entry| entry.text.as_str())).join(" ")
}

/// Where play goes on at this match. The start is spelt out only if it has to be.
pub fn address(current: &Match) -> Address {
    let (game, page) = (current.game, grounds::address("play", current.game));
    let starts_so = |&&players: &&usize| {
        Match::new(game, None, Some(players)).is_ok_and(|new| new.start() == current.start())
    };
    let numbers = &game.components().players;
    let start = match numbers.iter().find(starts_so) {
        Some(&players) => page.and_each("players", (players != numbers[0]).then_some(players)),
        None => page.and("position", current.start()),
    };
    start.and("moves", script(current.entries()))
}

fn entries(address: &Address) -> Answer<Vec<&str>> {
    let entries = Vec::from_iter(
        address
            .text("moves")?
            .unwrap_or_default()
            .split_whitespace(),
    );
    match entries.len() {
        ..=MOST_ENTRIES => Ok(entries),
        many => Err(Problem::bad(format!(
            "`moves` has {many} throws and moves, and the limit is {MOST_ENTRIES}"
        ))),
    }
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

/// Names the rule that was broken, and leads back to `match`, where all was well.
fn refusal(illegal: &Illegal, current: &Match, start: &Address, grounds: &Grounds) -> Problem {
    let broken = illegal
        .refusal
        .setting
        .as_ref()
        .and_then(|setting| current.game.rule_of(setting));
    Problem::bad(illegal).with_help(html! {
        (grounds::warning(&current.game.ruleset.header))
        @if let Some(rule) = broken { (grounds.rule(rule)) }
        p { a.button href=(start.and("moves", script(current.entries()))) { "Back to the position before it" } }
    })
}
