//! Parts of the track on which throws count otherwise: a slow stretch, and the
//! last steps, from which only certain throws bring a man home.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Value;

use super::throw_names::{self, throws_named};
use super::wiring::{Bars, Wiring};
use super::worth::Stride;
use crate::rules::setting::{Setting, list};

pub const SETTINGS: &[Setting] = &[
    Setting::number(
        "stretch.from",
        "some throws count otherwise for a man that has reached step {value}",
    )
    .heads_table(),
    Setting::numbers(
        "stretch.values",
        "on that stretch of the track the throws that change are {value}",
    ),
    Setting::number(
        "stretch.count",
        "on that stretch of the track such a throw counts {value}",
    ),
    Setting::other(
        "goal.exits.*",
        "from step {1} a man goes home only by {value}",
        throw_names::neighbours,
    )
    .worded(|given| {
        format!(
            "from step {{1}} a man goes home by {}, and by no other",
            throw_names::listed(given)
        )
    })
    .about("Any of these throws will do, however much too large it is."),
];

/// The last stretch of the track, on which some throws count less.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stretch {
    from: u8,
    values: Vec<u8>,
    count: u8,
}

impl Stretch {
    pub fn compile(&self, strides: &[Stride], wiring: &mut Wiring) -> Stretch {
        wiring.step("stretch.from", self.from);
        (wiring.faults).require(self.count > 0, "stretch.count", "must be 1 or more");
        let mut stretch = self.clone();
        (stretch.values).retain(|&value| strides.iter().any(|stride| stride.steps == value));
        stretch
    }

    /// What a throw of this value counts from a step, if not its value.
    pub fn counts(&self, value: u8, from: u8) -> Option<u8> {
        (from >= self.from && self.values.contains(&value)).then_some(self.count)
    }
}

#[derive(PartialEq)]
struct Exit {
    step: u8,
    throws: Vec<u8>,
    bar: Bars,
}

#[derive(PartialEq)]
pub struct Exits(Vec<Exit>);

impl Exits {
    pub fn compile(written: &BTreeMap<String, Vec<String>>, wiring: &mut Wiring) -> Exits {
        let mut exits = Vec::new();
        for (step, names) in wiring.named("goal.exits", written.iter()) {
            let (setting, step) = (format!("goal.exits.{step}"), step.parse().unwrap_or(0));
            wiring.step(&setting, step);
            let throws = throws_named(names, wiring.dice);
            let throws = wiring.faults.take(&setting, throws).unwrap_or_default();
            let names = list(&Value::from(names.clone())).replace(" and ", " or ");
            let why = format!("from step {step} a man goes home only by a throw of {names}");
            exits.push(Exit {
                step,
                throws,
                bar: wiring.bars.add_fixed(setting, why),
            });
        }
        Exits(exits)
    }

    /// A bit for each exit that this throw opens.
    pub fn opened_by(&self, throw: u8) -> u8 {
        let opened = (0..)
            .zip(&self.0)
            .filter(|(_, exit)| exit.throws.contains(&throw));
        opened.fold(0, |bits, (index, _)| bits | 1 << index)
    }

    /// For a step that is an exit, what bars the way home when these are `opened`.
    pub fn bar(&self, step: u8, opened: u8) -> Option<Bars> {
        let (index, exit) = (0..).zip(&self.0).find(|(_, exit)| exit.step == step)?;
        Some(if opened >> index & 1 == 0 {
            exit.bar
        } else {
            0
        })
    }
}
