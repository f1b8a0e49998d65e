//! What a record says of the board, the men and the dice.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Count;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Equipment {
    /// The whole board's sides, in either order. A board with gaps fits only
    /// if `cells` is given too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Grid>,
    /// A block of cells that the board holds somewhere: a part, or a fragment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<Grid>,
    /// The board's shorter side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<Count>,
    /// The most cells that stand side by side in a rank or a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row_length: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Count>,
    /// Whether the men stand where lines meet, and not in cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_points: Option<bool>,
    /// Every marked cell, by name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marked: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<Count>,
    /// For each player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pieces: Option<Count>,
    /// The pieces of each side, in any order, where they are unequal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sides: Option<Vec<u16>>,
    /// In all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeds: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeds_per_hole: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stores: Option<Count>,
    /// How many dice, shells or sticks are thrown together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dice: Option<Count>,
    /// The numbers that one die bears.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faces: Option<Vec<u8>>,
}

/// A rectangle of cells, written `3x10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Grid(pub u16, pub u16);

impl Grid {
    /// Its sides, the shorter first.
    pub fn sides(self) -> (u16, u16) {
        (self.0.min(self.1), self.0.max(self.1))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.0, self.1)
    }
}

impl From<Grid> for String {
    fn from(grid: Grid) -> String {
        grid.to_string()
    }
}

impl TryFrom<String> for Grid {
    type Error = String;

    fn try_from(text: String) -> Result<Grid, String> {
        let side = |side: &str| side.trim().parse().ok().filter(|&side| side > 0);
        let sides = text.split_once(['x', '×']);
        let grid = sides.and_then(|(rows, columns)| Some(Grid(side(rows)?, side(columns)?)));
        grid.ok_or_else(|| format!("`{text}` is no size: write it as `3x10`"))
    }
}
