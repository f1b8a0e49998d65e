//! What follows a lap that has captured nothing: a stop, another move, or a relay.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Sowing;
use super::compile::Builder;
use super::condition::{Condition, Measure, Written};
use super::holes::Hole;
use super::position::Position;
use super::turn::{Lap, LapKind, Question, Sower, Step, Witness};
use crate::rules::events::Event;
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "relay.*.lifts",
        &[
            Word::new(
                "last",
                "if the last seed falls among others, they are all lifted and sown on",
            )
            .mechanism(
                "relay-sowing",
                "Sowing goes on from the hole where it ended",
            ),
            Word::new(
                "next",
                "after the last seed, any seeds in the following hole are lifted and sown on",
            )
            .mechanism(
                "relay-from-next",
                "Sowing goes on from the hole after the one where it ended",
            ),
        ],
    )
    .heads_table(),
    Setting::flag(
        "relay.*.turns_back",
        "each lap goes the opposite way to the one before",
    )
    .mechanism(
        "alternating-laps",
        "Each lap goes the opposite way to the last",
    ),
    Setting::flag(
        "again.*.turns_back",
        "the extra move “{1}” goes the opposite way",
    ),
    Setting::flag(
        "stop.*.optional",
        "at the stop “{1}” the player may choose to sow on",
    ),
];

#[derive(Deserialize)]
pub struct RelaySettings {
    lifts: Option<Lifts>,
    #[serde(default)]
    turns_back: bool,
    #[serde(flatten)]
    when: Written,
}

#[derive(Deserialize)]
pub struct AgainSettings {
    #[serde(default)]
    turns_back: bool,
    #[serde(flatten)]
    when: Written,
}

#[derive(Deserialize)]
pub struct StopSettings {
    #[serde(default)]
    optional: bool,
    #[serde(flatten)]
    when: Written,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Lifts {
    Last,
    Next,
}

/// What a capture, a claim or a special move leads to. Where several act at
/// once, the last of these that any names is followed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Then {
    #[default]
    End,
    Again,
    Next,
    Last,
}

/// The words of a `then`, for a part that `$deed` describes.
macro_rules! then_words {
    ($deed:literal) => {
        &[
            Word::new("end", concat!($deed, " ends the turn")),
            Word::new("again", concat!($deed, " earns another move"))
                .mechanism("extra-move", "A sowing may earn another move"),
            Word::new(
                "next",
                concat!("after ", $deed, " the following hole is lifted and sown"),
            ),
            Word::new(
                "last",
                concat!("after ", $deed, " the last hole is lifted and sown"),
            ),
        ]
    };
}
pub(super) use then_words;

#[derive(Debug, PartialEq)]
struct Part<T> {
    when: Condition,
    how: T,
    event: Event,
}

#[derive(Debug, PartialEq)]
pub struct Sequels {
    /// Each with whether the player may sow on instead.
    stops: Vec<Part<bool>>,
    /// Each with whether it turns back.
    agains: Vec<Part<bool>>,
    relays: Vec<Part<(Lifts, bool)>>,
}

impl Sequels {
    pub fn compile(
        stops: &BTreeMap<String, StopSettings>,
        agains: &BTreeMap<String, AgainSettings>,
        relays: &BTreeMap<String, RelaySettings>,
        builder: &mut Builder,
    ) -> Sequels {
        let part = |path: &str, when, key, how, what, builder: &mut Builder| {
            Some(Part {
                when: Condition::compile(when, path, &[key], builder).at_least(Measure::Holds, 1),
                how,
                event: builder.event(path, what),
            })
        };
        Sequels {
            stops: builder.parts("stop", stops, |path, stop, builder| {
                part(
                    path,
                    &stop.when,
                    "optional",
                    stop.optional,
                    "the sowing stops",
                    builder,
                )
            }),
            agains: builder.parts("again", agains, |path, again, builder| {
                part(
                    path,
                    &again.when,
                    "turns_back",
                    again.turns_back,
                    "the player moves again",
                    builder,
                )
            }),
            relays: builder.parts("relay", relays, |path, relay, builder| {
                let when = Condition::compile(&relay.when, path, &["lifts", "turns_back"], builder);
                let lifts = builder.needed(path, "lifts", relay.lifts)?;
                let when = match lifts {
                    Lifts::Last => when.at_least(Measure::Holds, 2),
                    Lifts::Next => when.at_least(Measure::Holds, 1).at_least(Measure::Next, 1),
                };
                let event =
                    builder.event(&format!("{path}.lifts"), "the sowing goes on in a relay");
                Some(Part {
                    when,
                    how: (lifts, relay.turns_back),
                    event,
                })
            }),
        }
    }

    /// Whether an extra move may have its direction set.
    pub fn binds_way(&self) -> bool {
        self.agains.iter().any(|again| again.how)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.stops.is_empty() && self.agains.is_empty() && self.relays.is_empty()
    }

    pub fn has_relays(&self) -> bool {
        !self.relays.is_empty()
    }
}

impl Sowing {
    #[inline]
    pub(super) fn carry_on(
        &self,
        position: &Position,
        sower: &mut Sower,
        witness: &mut impl Witness,
    ) -> Step {
        let met = |part: &&Part<bool>| part.when.met(self, position, sower, sower.last);
        if let Some(stop) = self
            .sequels
            .stops
            .iter()
            .filter(met)
            .min_by_key(|stop| stop.how)
        {
            witness.note(stop.event);
            return if stop.how {
                Step::Ask(Question::Stop)
            } else {
                Step::End
            };
        }
        if let Some(again) = self.sequels.agains.iter().find(met) {
            witness.note(again.event);
            return Step::Again(again.how.then_some(!sower.clockwise));
        }
        self.relay(position, sower, witness)
    }

    #[inline]
    pub(super) fn relay(
        &self,
        position: &Position,
        sower: &mut Sower,
        witness: &mut impl Witness,
    ) -> Step {
        for relay in &self.sequels.relays {
            let (lifts, turns_back) = relay.how;
            let (hole, least) = match lifts {
                Lifts::Last => (sower.last, 2),
                Lifts::Next => (
                    self.next(position, sower.seat, sower.clockwise, sower.last),
                    1,
                ),
            };
            if position[hole] >= least
                && self.can_lift(position, hole)
                && relay.when.met(self, position, sower, sower.last)
            {
                witness.note(relay.event);
                sower.clockwise ^= turns_back;
                sower.lap = LapKind::Relay;
                return Step::Begin(Lap::lift(hole));
            }
        }
        Step::End
    }

    #[inline]
    fn can_lift(&self, position: &Position, hole: Hole) -> bool {
        (self.layout.all - position.locked()).has(hole)
    }

    pub(super) fn follow(&self, then: Then, position: &Position, sower: &mut Sower) -> Step {
        let next = self.next(position, sower.seat, sower.clockwise, sower.last);
        let hole = match then {
            Then::Again => return Step::Again(None),
            Then::Next if self.can_lift(position, next) => next,
            // A hole that has just been claimed may give up its seeds this once.
            Then::Last if self.layout.all.has(sower.last) => sower.last,
            _ => return Step::End,
        };
        sower.lap = LapKind::Relay;
        if position[hole] > 0 {
            Step::Begin(Lap::lift(hole))
        } else {
            Step::End
        }
    }
}
