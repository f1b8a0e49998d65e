//! The throw for the start, in which each of two players throws one die.
//!
//! It is written like any throw, the first seat's die first.

use serde::Deserialize;

use super::Race;
use super::position::Position;
use super::wiring::Wiring;
use crate::rules::events::{Event, Log};
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[Setting::choice("opening", &[
    Word::new("played", "each player throws one die, and the higher starts by playing both"),
    Word::new("thrown-again", "each player throws one die, and the higher starts with a fresh throw"),
])
.mechanism("throw-for-start", "The players throw to see who starts")
.about("Equal dice are thrown again. The dice then keep their order in every throw, the first seat's first.")];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Played,
    ThrownAgain,
}

#[derive(PartialEq)]
pub struct Opening {
    kind: Kind,
    thrown: Event,
}

impl Opening {
    pub fn compile(kind: Kind, seats: usize, wiring: &mut Wiring) -> Opening {
        let fits = seats == 2 && wiring.dice.count == 2 && wiring.dice.faces.is_some();
        (wiring.faults).require(fits, "opening", "this needs two seats and two like dice");
        Opening {
            kind,
            thrown: wiring
                .events
                .add("opening", "the players throw for the start"),
        }
    }
}

impl Race {
    /// The seat whose die is the higher in the opening throw.
    pub(super) fn opener(&self, position: &Position) -> Option<u8> {
        match self.dice().throws[usize::from(position.state.throw?)].faces[..] {
            [first, second] if first != second => Some(u8::from(second > first)),
            _ => None,
        }
    }

    /// Whether the throw that has fallen only decides who starts, or not even that.
    #[inline]
    pub(super) fn only_opens(&self, position: &Position) -> bool {
        let is_played = || {
            self.opening
                .as_ref()
                .is_some_and(|opening| opening.kind == Kind::Played)
        };
        position.state.opening && !(is_played() && self.opener(position).is_some())
    }

    /// Settles the opening throw, and says whether it is spent by that.
    pub(super) fn open(&self, position: &mut Position, log: &mut impl Log) -> bool {
        let spent = self.only_opens(position);
        if let Some(opening) = &self.opening {
            log.note(true, opening.thrown);
        }
        position.state.opening = self.opener(position).is_none();
        position.state.throw.take_if(|_| spent);
        spent
    }
}
