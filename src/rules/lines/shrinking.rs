//! A board that grows smaller as its ends are left empty.

use super::Lines;
use super::position::Position;
use crate::rules::board::Cell;
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[Setting::flag(
    "shrinking",
    "a rank at either end of the board goes out of play once it is empty",
)
.mechanism("shrinking-board", "The board shrinks as it empties")];

impl Lines {
    /// No man can enter a rank that has gone, so the men themselves show which have.
    pub(super) fn is_out_of_play(&self, position: &Position, cell: Cell) -> bool {
        let rank = |cell| self.board().place(cell).1;
        let lies = |beyond: fn(&i32, &i32) -> bool| {
            let men = position.occupied();
            men.any() && men.iter().all(|man| beyond(&rank(cell), &rank(man)))
        };
        self.parts.shrinks && (lies(i32::lt) || lies(i32::gt))
    }
}
