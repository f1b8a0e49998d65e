//! How men come onto the board.

use serde::Deserialize;

use super::position::Position;
use super::wiring::{Bars, Wiring};
use super::worth::Stride;
use crate::rules::events::Event;
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::flag(
        "entry.needs_grace",
        "a man enters only by a throw that can start one",
    )
    .otherwise("a man enters by any throw, on the step of that number")
    .mechanism("entry-throw", "A man enters only by a certain throw")
    .about("Such a throw has a grace, or `enters`."),
    Setting::flag("entry.grace_first", "a grace must start a man if it can")
        .otherwise("a grace may move any man"),
    Setting::flag(
        "entry.hit_first",
        "a man that was hit must enter before any other moves",
    )
    .mechanism(
        "hit-enters-first",
        "A man that was hit must enter before any other moves",
    ),
];

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Written {
    pub needs_grace: bool,
    grace_first: bool,
    hit_first: bool,
}

#[derive(PartialEq)]
pub struct Entry {
    pub grace_first: bool,
    no_grace: Bars,
    hit_waits: Bars,
    pub entered: Event,
    pub refused: Event,
}

impl Entry {
    /// `men_wait` says whether any man is ever off the board.
    pub fn compile(written: Written, men_wait: bool, wiring: &mut Wiring) -> Entry {
        let (graced, bars) = (written.needs_grace, &mut wiring.bars);
        Entry {
            grace_first: written.grace_first,
            no_grace: bars.add_fixed_if(
                graced,
                "entry.needs_grace",
                "a man enters only with a grace",
            ),
            hit_waits: bars.add_if(
                written.hit_first,
                "entry.hit_first",
                "a man that was hit must enter first",
            ),
            entered: wiring.event_if(men_wait, "entry", "a man enters"),
            refused: wiring.event_if(
                graced,
                "entry.needs_grace",
                "no man can enter, for that needs a grace",
            ),
        }
    }

    pub fn needs_grace(&self) -> bool {
        self.no_grace != 0
    }

    #[inline]
    pub fn hit_first(&self) -> bool {
        self.hit_waits != 0
    }

    /// The bars before a man that sets out from this step.
    pub fn leaving(&self, step: u8, stride: Stride) -> Bars {
        match step {
            0 if stride.grace => 0,
            0 => self.no_grace,
            _ => self.hit_waits,
        }
    }

    #[inline]
    pub fn closed(&self, position: &Position, army: u8) -> Bars {
        if position.state.hit[usize::from(army & 3)] > 0 {
            self.hit_waits
        } else {
            0
        }
    }
}
