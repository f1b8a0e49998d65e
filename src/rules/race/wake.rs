//! Men that begin on the board but asleep, until a throw wakes them.

use serde::Deserialize;

use super::Race;
use super::position::{Man, Position};
use super::wiring::{Bars, Wiring};
use super::worth::Stride;
use crate::rules::events::Event;
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice("wake.by", &[
        Word::new("grace", "a man makes its first move only by a throw that can start one")
            .mechanism("waking", "A man on the board cannot move until a certain throw wakes it"),
        Word::new("any", "a man makes its first move by any throw"),
    ])
    .about("With this setting, the men that begin on the board are asleep. A position marks them with `z`.")
    .heads_table(),
    Setting::choice("wake.order", &[
        Word::new("any", "the men may be started in any order"),
        Word::new("foremost", "the foremost of the men that have not moved must go first"),
        Word::new("hindmost", "the hindmost of the men that have not moved must go first"),
    ])
    .about("The default is `any`."),
    Setting::flag("wake.all_at_once", "once a player has made a move, all the men are free to move")
        .otherwise("each man must be started for itself"),
    Setting::flag("wake.one_at_a_time", "no man starts while another of its side is on its way"),
];

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Written {
    pub by: By,
    #[serde(default)]
    order: Order,
    #[serde(default)]
    all_at_once: bool,
    #[serde(default)]
    one_at_a_time: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum By {
    Grace,
    Any,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Order {
    #[default]
    Any,
    Foremost,
    Hindmost,
}

#[derive(PartialEq)]
pub struct Wake {
    order: Order,
    all_at_once: bool,
    no_grace: Bars,
    one_awake: Bars,
    /// Closed to every man but the next to wake.
    pub not_next: Bars,
    pub woken: Event,
}

impl Wake {
    pub fn compile(written: Written, wiring: &mut Wiring) -> Wake {
        let bars = &mut wiring.bars;
        let why = "a man that has not yet moved needs a throw that can start one";
        Wake {
            order: written.order,
            all_at_once: written.all_at_once,
            no_grace: bars.add_fixed_if(written.by == By::Grace, "wake.by", why),
            one_awake: bars.add_if(
                written.one_at_a_time,
                "wake.one_at_a_time",
                "no man starts while another is on its way",
            ),
            not_next: bars.add_if(
                written.order != Order::Any,
                "wake.order",
                "another man must start before that one",
            ),
            woken: wiring.events.add("wake.by", "a man makes its first move"),
        }
    }

    /// The bars before a man that is asleep.
    pub fn waking(&self, stride: Stride) -> Bars {
        self.one_awake | self.not_next | if stride.grace { 0 } else { self.no_grace }
    }
}

impl Race {
    /// The bars that are closed to every sleeper, and the one that is next to wake.
    pub(super) fn sleepers(
        &self,
        wake: &Wake,
        position: &Position,
        army: u8,
    ) -> (Bars, Option<Man>) {
        let is_asleep = |man: &Man| self.track(army).stop(*man).marked;
        let mut asleep = position.runners(army).filter(is_asleep);
        let next = if wake.order == Order::Foremost {
            asleep.last()
        } else {
            asleep.next()
        };
        let all_asleep = position.runners(army).all(|man| is_asleep(&man));
        (if all_asleep { 0 } else { wake.one_awake }, next)
    }

    /// What follows from one man's waking.
    pub(super) fn wake_others(&self, wake: &Wake, position: &mut Position, army: u8) {
        let track = self.track(army);
        for man in position.army(army).to_owned() {
            if wake.all_at_once && track.stop(man).marked {
                position.shift(army, track, man, track.man(track.step(man), false));
            }
        }
    }
}
