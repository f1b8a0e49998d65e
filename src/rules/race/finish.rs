//! How a man leaves the end of its track.

use serde::Deserialize;

use super::Race;
use super::position::Position;
use super::settings::Goal;
use super::wiring::{Bars, Wiring};
use crate::rules::board::Cell;
use crate::rules::events::Event;
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::label("goal.cell", "home is the cell {value}"),
    Setting::choice(
        "goal.finish",
        &[
            Word::new("exact", "a man goes home only by an exact count")
                .mechanism("exact-finish", "A man goes home only by an exact count"),
            Word::new(
                "overshoot",
                "any throw that is large enough brings a man home",
            ),
            Word::new(
                "hindmost",
                "a throw that is too large brings home only the hindmost man",
            ),
        ],
    )
    .about("The default is `exact`."),
    Setting::number(
        "goal.all_from",
        "no man goes home until all have reached step {value}",
    )
    .mechanism(
        "bearing-off",
        "Men are borne off only when all are near home",
    ),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Count {
    #[default]
    Exact,
    Overshoot,
    Hindmost,
}

#[derive(PartialEq)]
pub struct Finish {
    pub cell: Option<Cell>,
    all_from: u8,
    /// The bar before a throw that is too large.
    pub too_large: Bars,
    /// The same, if it is open to the hindmost man.
    pub not_hindmost: Bars,
    pub stragglers: Bars,
    pub finished: Event,
}

impl Finish {
    /// Whether moving the hindmost man can open the way home to others.
    #[inline]
    pub fn heeds_hindmost(&self) -> bool {
        self.stragglers | self.not_hindmost != 0
    }

    pub fn compile(goal: &Goal, men_finish: bool, wiring: &mut Wiring) -> Finish {
        if let Some(step) = goal.all_from {
            wiring.step("goal.all_from", step);
        }
        let cell = (goal.cell.as_ref())
            .and_then(|cell| wiring.faults.take("goal.cell", wiring.board.cell(cell)));
        let (bars, hindmost) = (&mut wiring.bars, goal.finish == Count::Hindmost);
        let inexact = bars.add_fixed_if(
            goal.finish == Count::Exact,
            "goal.finish",
            "a man finishes only by an exact throw",
        );
        let not_hindmost = bars.add_if(
            hindmost,
            "goal.finish",
            "only the hindmost man finishes by a throw that is too large",
        );
        Finish {
            cell,
            all_from: goal.all_from.unwrap_or(0),
            too_large: inexact | not_hindmost,
            not_hindmost,
            stragglers: bars.add_if(
                goal.all_from.is_some(),
                "goal.all_from",
                "no man finishes while another is far behind",
            ),
            finished: wiring.event_if(men_finish, "goal.finish", "a man finishes"),
        }
    }
}

impl Race {
    #[inline]
    pub(super) fn closed_by_stragglers(&self, position: &Position, army: u8) -> Bars {
        let behind = self.track(army).step(position.hindmost(army)) < self.finish.all_from;
        if behind { self.finish.stragglers } else { 0 }
    }
}
