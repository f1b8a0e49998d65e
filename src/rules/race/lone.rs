//! An army's last man, which has a way of its own.

use serde::Deserialize;

use super::Race;
use super::position::{Man, Position};
use super::wiring::Wiring;
use crate::rules::board::Cell;
use crate::rules::events::Event;
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[Setting::places(
    "lone.cells",
    "a player's last man leaps from one to the next of {value}",
)
.mechanism("last-man", "A player's last man moves in a way of its own")
.about("Each part of a throw is one leap, whatever its number.")];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Written {
    pub cells: String,
}

#[derive(PartialEq)]
pub struct Lone {
    pub cells: Vec<Cell>,
    pub leapt: Event,
}

impl Lone {
    pub fn compile(written: &Written, wiring: &mut Wiring) -> Option<Lone> {
        let cells = wiring.cells("lone.cells", &written.cells);
        (!cells.is_empty()).then(|| Lone {
            cells,
            leapt: wiring.events.add("lone.cells", "a player's last man leaps"),
        })
    }
}

impl Race {
    /// Marks an army's last man, in a game where that matters.
    #[inline]
    pub(super) fn mark_lone(&self, position: &mut Position, army: u8) {
        if self.lone.is_some()
            && let &[man] = position.survivors(army)
        {
            let track = self.track(army);
            position.shift(army, track, man, track.man(track.step(man), true));
        }
    }

    pub(super) fn is_lone(&self, army: u8, man: Man) -> bool {
        self.lone.is_some() && self.track(army).stop(man).marked
    }
}
