//! A throw that is kept from turn to turn as a credit, and the tolls that are
//! paid with it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Race;
use super::hop::Hop;
use super::moves::Move;
use super::position::{Man, Position};
use super::routes::Route;

use super::throw_names;
use super::wiring::{Bars, Wiring};
use super::worth::Part;
use crate::rules::components::Components;
use crate::rules::events::{Event, Log};
use crate::rules::setting::{Given, Neighbour, Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::other("kept.throw", "a throw of {value} is kept as a credit for later turns", other_throws)
        .worded(|given| format!("{} is not played as it falls, but is kept as a credit", throw_names::listed(given)))
        .mechanism("kept-throws", "A throw is kept as a credit for later turns")
        .about("A credit is worth one step, and is spent only as `kept.uses` allows. This needs `saving.throws`.")
        .heads_table(),
    Setting::words("kept.uses", "a credit may be spent to {value}", &[
        Word::new("waking", "start a man"),
        Word::new("capture", "make up the steps to a capture"),
        Word::new("arrival", "make the last step to a toll or to home"),
    ]),
    Setting::number("kept.tolls.*", "a man must stop at step {1}, and leaves it only for {value} credits")
        .worded(|given| {
            let price = if given.value.as_integer() == Some(1) { "a credit" } else { "{value} credits" };
            match given.key(1) {
                "0" => format!("a man enters only for {price}"),
                _ => format!("a man must stop at step {{1}}, and leaves it only for {price}"),
            }
        })
        .mechanism("tolls", "A man must pay in throws to leave a cell"),
    Setting::flag("kept.all_at_tolls", "a player who waits at a toll on the board keeps every throw that cannot be played"),
];

/// No more credits than this are spent on one hop.
const MOST_AT_ONCE: u8 = 12;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Written {
    throw: String,
    #[serde(default)]
    uses: Vec<Use>,
    #[serde(default)]
    tolls: BTreeMap<String, u8>,
    #[serde(default)]
    all_at_tolls: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Use {
    Waking,
    Capture,
    Arrival,
}

#[derive(PartialEq)]
struct Toll {
    step: u8,
    price: u8,
    unpaid: Bars,
    passed: Bars,
    paid: Event,
}

#[derive(PartialEq)]
pub struct Kept {
    pub throw: u8,
    uses: Vec<Use>,
    /// What one credit can do, two together, and so on.
    pub parts: Vec<Part>,
    tolls: Vec<Toll>,
    all_at_tolls: bool,
    pub spent: Event,
}

fn other_throws(given: &Given, components: &Components) -> Vec<Neighbour> {
    let throws = components.dice.iter().flat_map(|dice| &dice.throws);
    let others = throws.filter(|throw| throw.text != given.text());
    others
        .map(|throw| Neighbour::new(throw.text.as_str()))
        .collect()
}

impl Kept {
    pub fn compile(written: &Written, wiring: &mut Wiring) -> Kept {
        let mut tolls = Vec::new();
        for (step, &price) in wiring.named("kept.tolls", written.tolls.iter()) {
            let (setting, length) = (format!("kept.tolls.{step}"), wiring.length);
            let on_track = step.parse().ok().filter(|&step| step <= length);
            let step = on_track.ok_or(format!("a toll is on a step from 0 to {length}"));
            let step = wiring.faults.take(&setting, step).unwrap_or(0);
            tolls.push(Toll {
                step,
                price,
                unpaid: wiring.bars.add(
                    &setting,
                    format!(
                        "a man leaves step {step} only for {price} of the throws that are kept"
                    ),
                ),
                passed: wiring
                    .bars
                    .add_fixed(&setting, format!("a man must stop at step {step}")),
                paid: wiring
                    .events
                    .add(&setting, format!("the toll at step {step} is paid")),
            });
        }
        let most = if written.uses.contains(&Use::Capture) {
            MOST_AT_ONCE
        } else {
            1
        };
        let mut parts: Vec<Part> = (1..=most).map(|steps| Part::single(steps, 1)).collect();
        parts[0].stride.grace = true;
        let throw = wiring
            .faults
            .take("kept.throw", wiring.dice.read(&written.throw));
        Kept {
            throw: throw.unwrap_or(0),
            uses: written.uses.clone(),
            parts,
            tolls,
            all_at_tolls: written.all_at_tolls,
            spent: wiring.event_if(
                !written.uses.is_empty(),
                "kept.uses",
                "a throw that was kept is spent",
            ),
        }
    }

    fn toll(&self, step: u8) -> Option<&Toll> {
        self.tolls.iter().find(|toll| toll.step == step)
    }

    pub fn has_toll(&self, step: u8) -> bool {
        self.toll(step).is_some()
    }

    /// The bars before a man that goes on from a step, where it stood or not.
    pub fn leaving(&self, step: u8, stood: bool) -> Bars {
        (self.toll(step)).map_or(0, |toll| if stood { toll.unpaid } else { toll.passed })
    }

    pub fn closed(&self, position: &Position) -> Bars {
        let credits = position.saved()[usize::from(self.throw)];
        let dear = self.tolls.iter().filter(|toll| toll.price > credits);
        dear.fold(0, |bars, toll| bars | toll.unpaid)
    }

    /// Pays for leaving a step, if that has a price.
    pub fn pay(&self, position: &mut Position, step: u8, log: &mut impl Log) {
        if let Some(toll) = self.toll(step) {
            let credits = &mut position.saved_mut()[usize::from(self.throw)];
            *credits = credits.saturating_sub(toll.price);
            log.note(true, toll.paid);
        }
    }
}

impl Race {
    pub(super) fn kept(&self) -> Option<&Kept> {
        self.saving.as_ref()?.kept.as_ref()
    }

    /// Adds the moves that credits can make.
    pub(super) fn list_kept(&self, kept: &Kept, position: &Position, moves: &mut Vec<Move>) {
        let credits = position.saved()[usize::from(kept.throw)];
        for army in self.colours_of(self.mover(position)) {
            for (times, &part) in (1..=credits).zip(&kept.parts) {
                self.hops(position, army, part, |hop, route| {
                    let toll = kept
                        .toll(self.track(army).step(hop.from))
                        .map_or(0, |toll| toll.price);
                    if toll <= credits - times
                        && self.is_worth_credits(kept, position, army, hop, route, times)
                    {
                        let mut play = Move::by(army).then(hop);
                        play = play.spending((kept.throw, times));
                        moves.push(play);
                    }
                });
            }
        }
    }

    fn is_worth_credits(
        &self,
        kept: &Kept,
        position: &Position,
        army: u8,
        hop: Hop,
        route: &Route,
        times: u8,
    ) -> bool {
        let stop = self.track(army).stop(route.man);
        kept.uses.iter().any(|usage| match usage {
            Use::Waking => times == 1 && self.starts(army, hop.from),
            Use::Capture => position.crowd(stop.spot) & stop.prey != 0,
            Use::Arrival => times == 1 && (route.man == Man::HOME || kept.has_toll(stop.step)),
        })
    }

    /// Whether the seat keeps even the throws that it could not play.
    pub(super) fn keeps_all(&self, kept: &Kept, position: &Position) -> bool {
        let waits = |army| {
            (position.runners(army))
                .any(|man| man != Man::WAITING && kept.has_toll(self.track(army).step(man)))
        };
        kept.all_at_tolls && self.colours_of(self.mover(position)).any(waits)
    }
}
