//! Gates: parts of the track that are open only while the men stand so.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Race;
use super::position::Position;
use super::steps::{self, Steps};
use super::wiring::{Bars, Wiring};
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::number(
        "gates.*.into",
        "the gate called {1} stops men from reaching step {value}",
    )
    .about("A gate has `into` or `from`, and is shut unless what it needs is so."),
    Setting::other(
        "gates.*.from",
        "the gate called {1} holds the men on {value}",
        steps::neighbours,
    )
    .worded(steps::worded),
    Setting::other(
        "gates.*.needs_clear",
        "the gate called {1} is shut while the player has a man on {value}",
        steps::neighbours,
    )
    .worded(steps::worded),
    Setting::flag(
        "gates.*.spares_stack",
        "men that stand together in one stack do not shut the gate called {1}",
    ),
    Setting::other(
        "gates.*.needs_enemy",
        "the gate called {1} is open only while an enemy stands on {value}",
        steps::neighbours,
    )
    .worded(steps::worded),
];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Written {
    into: Option<u8>,
    from: String,
    needs_clear: String,
    spares_stack: bool,
    needs_enemy: String,
}

#[derive(PartialEq)]
struct Gate {
    into: Option<u8>,
    from: Steps,
    needs_clear: Steps,
    spares_stack: bool,
    needs_enemy: Steps,
    bar: Bars,
}

#[derive(PartialEq)]
pub struct Gates(Vec<Gate>);

impl Gates {
    pub fn compile(written: &BTreeMap<String, Written>, wiring: &mut Wiring) -> Gates {
        let named = wiring.named("gates", written.iter());
        Gates(
            named
                .map(|(name, gate)| Gate::compile(&format!("gates.{name}"), gate, wiring))
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The bars before a man that sets out from this step.
    pub fn leaving(&self, step: u8) -> Bars {
        let here = self.0.iter().filter(|gate| gate.from.has(step));
        here.fold(0, |bars, gate| bars | gate.bar)
    }

    /// The bars before a man that comes to this step, to stay or to pass.
    pub fn reaching(&self, step: u8) -> Bars {
        let here = self.0.iter().filter(|gate| gate.into == Some(step));
        here.fold(0, |bars, gate| bars | gate.bar)
    }
}

impl Gate {
    fn compile(setting: &str, written: &Written, wiring: &mut Wiring) -> Gate {
        let mut read = |key: &str, list: &str| wiring.steps(&format!("{setting}.{key}"), list);
        let from = read("from", &written.from);
        let needs_clear = read("needs_clear", &written.needs_clear);
        let needs_enemy = read("needs_enemy", &written.needs_enemy);
        wiring.faults.require(
            written.into.is_some() == from.is_empty()
                && needs_clear.is_empty() != needs_enemy.is_empty(),
            setting,
            "a gate has either `into` or `from`, and either `needs_clear` or `needs_enemy`",
        );
        let what = match written.into {
            Some(step) => {
                wiring.step(&format!("{setting}.into"), step);
                format!("no man may reach step {step}")
            }
            None if from.iter().eq([0]) => "no man may enter".to_owned(),
            None => format!("no man may move from {from}"),
        };
        let bar = if needs_enemy.is_empty() {
            let why = format!("{what} while its owner has a man on {needs_clear}");
            wiring.bars.add(format!("{setting}.needs_clear"), why)
        } else {
            let why = format!("{what} unless an enemy stands on {needs_enemy}");
            wiring.bars.add(format!("{setting}.needs_enemy"), why)
        };
        Gate {
            into: written.into,
            from,
            needs_clear,
            spares_stack: written.spares_stack,
            needs_enemy,
            bar,
        }
    }
}

impl Race {
    #[inline]
    pub(super) fn shut_gates(&self, position: &Position, army: u8) -> Bars {
        let shut = (self.gates.0.iter()).filter(|gate| !self.is_open(gate, position, army));
        shut.fold(0, |bars, gate| bars | gate.bar)
    }

    fn is_open(&self, gate: &Gate, position: &Position, army: u8) -> bool {
        let (track, foes) = (self.track(army), self.army(army).foes);
        if !gate.needs_enemy.is_empty() {
            let mut spots =
                (gate.needs_enemy.iter()).map(|step| track.stop(track.man(step, false)).spot);
            return spots.any(|spot| position.crowd(spot) & foes != 0);
        }
        let steps = position.runners(army).map(|man| track.step(man));
        let mut there = steps.filter(|&step| gate.needs_clear.has(step));
        match (there.next(), there.next()) {
            (None, _) => true,
            (Some(first), second) => {
                gate.spares_stack && second == Some(first) && there.all(|step| step == first)
            }
        }
    }
}
