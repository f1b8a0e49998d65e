//! No old text limits a game's length, so a ruleset does.

use serde::Deserialize;

use super::faults::Faults;
use super::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::number(
        "limits.repetitions",
        "play is stopped when a position has stood {value} times",
    ),
    Setting::number(
        "limits.quiet_moves",
        "play is stopped after {value} moves in a row without a capture or other progress",
    )
    .about(
        "Progress is any move after which no earlier position can come again, such as a pawn's.",
    ),
    Setting::number("limits.moves", "play is stopped after {value} moves in all").about(
        "The default is 20,000, and the most is 100,000. At any limit the reason is `limit`.",
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// Play stops when a position stands for this many times.
    pub repetitions: Option<u8>,
    /// Moves in a row with no progress.
    pub quiet_moves: Option<u32>,
    /// Moves in all. Each throw is followed by one, if only a pass.
    pub moves: u32,
}

/// The one of the limits that has stopped a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Repetitions(u8),
    QuietMoves(u32),
    Moves(u32),
}

impl Limit {
    pub fn setting(self) -> &'static str {
        match self {
            Limit::Repetitions(_) => "limits.repetitions",
            Limit::QuietMoves(_) => "limits.quiet_moves",
            Limit::Moves(_) => "limits.moves",
        }
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            repetitions: None,
            quiet_moves: None,
            moves: 20_000,
        }
    }
}

impl Limits {
    pub fn check(&self, faults: &mut Faults) {
        faults.require(
            self.repetitions.is_none_or(|n| n >= 2),
            "limits.repetitions",
            "must be 2 or more",
        );
        faults.require(
            self.quiet_moves != Some(0),
            "limits.quiet_moves",
            "must be 1 or more",
        );
        faults.require(
            (1..=100_000).contains(&self.moves),
            "limits.moves",
            "must be from 1 to 100000",
        );
    }
}
