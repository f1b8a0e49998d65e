//! Cells on which a man is lost unless it gets away at once.

use serde::Deserialize;

use super::Race;
use super::position::{Man, Position};
use super::wiring::Wiring;
use crate::rules::board::Cell;
use crate::rules::events::{Event, Log};
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::places(
        "hazard.cells",
        "a man on {value} is lost if its owner's next throw makes no move",
    )
    .mechanism("hazard", "A man can be lost on a dangerous cell")
    .heads_table(),
    Setting::flag("hazard.ends_turn", "landing on such a cell ends the turn"),
];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Written {
    cells: String,
    ends_turn: bool,
}

#[derive(PartialEq)]
pub struct Hazard {
    pub cells: Vec<Cell>,
    pub ends_turn: bool,
    pub halted: Event,
    lost: Event,
}

impl Hazard {
    pub fn compile(written: &Written, wiring: &mut Wiring) -> Hazard {
        let cells = wiring.cells("hazard.cells", &written.cells);
        let ends_turn = written.ends_turn && !cells.is_empty();
        Hazard {
            lost: wiring.event_if(
                !cells.is_empty(),
                "hazard.cells",
                "a man fails to get away, and is lost",
            ),
            halted: wiring.event_if(
                ends_turn,
                "hazard.ends_turn",
                "the turn ends on a dangerous cell",
            ),
            cells,
            ends_turn,
        }
    }
}

impl Race {
    /// Takes off the mover's men that stand on a hazard, and says if there were any.
    #[inline]
    pub(super) fn lose_stranded(&self, position: &mut Position, log: &mut impl Log) -> bool {
        if self.hazard.cells.is_empty() {
            return false;
        }
        let before = position.sum();
        for army in self.colours_of(self.mover(position)) {
            let track = self.track(army);
            for man in position
                .army(army)
                .to_owned()
                .into_iter()
                .filter(|&man| track.stop(man).hazard)
            {
                position.shift(army, track, man, Man::LOST);
            }
            self.mark_lone(position, army);
        }
        log.note(position.sum() != before, self.hazard.lost);
        position.sum() != before
    }
}
