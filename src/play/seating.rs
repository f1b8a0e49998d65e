//! Who plays each seat: who acts next, and what an undo takes back. The
//! terminal and the browser both go by this.

use super::agent::{self, Agent};
use crate::rules::{Entry, EntryKind, MOST_SEATS, Match, Turn};

#[derive(Clone, Copy, PartialEq)]
pub enum Player {
    Human,
    Computer(Agent),
}

pub struct Seating {
    pub players: [Player; MOST_SEATS],
    /// People throw dice of their own, for every seat.
    pub real_dice: bool,
}

/// What must happen for a game to go on.
#[derive(Debug, PartialEq)]
pub enum Next {
    Throw(u8),
    /// A person chooses a move.
    Move(u8),
    /// A person has nothing to choose. It holds the pass, in notation.
    Pass(String),
    Computer(u8, Agent),
    Nothing,
}

impl Seating {
    pub fn is_human(&self, seat: u8) -> bool {
        self.players[usize::from(seat)] == Player::Human
    }

    pub fn next(&self, current: &Match) -> Next {
        match current.turn() {
            Turn::Over(_) => Next::Nothing,
            Turn::Throw(seat) => Next::Throw(seat),
            Turn::Move(seat) => match self.players[usize::from(seat)] {
                Player::Computer(agent) => Next::Computer(seat, agent),
                Player::Human => current.forced_pass().map_or(Next::Move(seat), Next::Pass),
            },
        }
    }

    /// The next throw or move, if it is one that nobody need be asked for.
    pub fn unasked(&self, current: &Match, seed: u64) -> Option<String> {
        match self.next(current) {
            Next::Throw(_) if !self.real_dice => agent::throw(current, seed),
            Next::Computer(_, agent) => agent.reply(current, seed),
            Next::Pass(pass) => Some(pass),
            Next::Throw(_) | Next::Move(_) | Next::Nothing => None,
        }
    }

    /// How many entries an undo leaves: all before the last thing that a person
    /// chose. The throw for a move stands, and a forced pass is no choice.
    pub fn undo(&self, entries: &[Entry]) -> Option<usize> {
        entries.iter().rposition(|entry| match entry.kind {
            EntryKind::Throw => self.real_dice,
            EntryKind::Move | EntryKind::Pass => self.is_human(entry.seat),
            EntryKind::ForcedPass => false,
        })
    }
}
