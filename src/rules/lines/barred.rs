//! Regions that some pieces may not enter.

use serde::Deserialize;

use super::Lines;
use super::compile::Builder;
use super::moves::other_side;
use super::position::{Piece, Position};
use super::scope::Kinds;
use super::turn::Step;
use super::wording::specific;
use crate::rules::board::{Places, region_neighbours};
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::other(
        "barred.*.places",
        "a piece may not stop on {value}",
        region_neighbours,
    )
    .worded(specific)
    .mechanism("barred-places", "Some places are barred to some pieces")
    .heads_table(),
    Setting::other("barred.*.side", "only a piece is barred so", other_side).worded(specific),
    Setting::choice(
        "barred.*.piece",
        &[
            Word::new("man", "only a piece is barred so"),
            Word::new("king", "only a piece is barred so"),
        ],
    )
    .worded(specific),
    Setting::flag(
        "barred.*.wall",
        "a piece may not even slide over a place that is barred to it",
    )
    .otherwise("a piece may slide over a place that is barred to it")
    .worded(specific),
];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    places: Option<String>,
    side: Option<String>,
    piece: Option<Piece>,
    wall: bool,
}

#[derive(PartialEq)]
pub struct Barrier {
    pub path: String,
    kinds: Kinds,
    places: Places,
    wall: bool,
}

impl Builder<'_> {
    pub fn barrier(&mut self, path: String, settings: &Settings) -> Option<Barrier> {
        if settings.places.is_none() {
            self.fault(&path, "places", "say which `places` are barred");
        }
        Some(Barrier {
            kinds: self.kinds(&path, &settings.side, settings.piece),
            places: self.region(&path, "places", &settings.places)?,
            wall: settings.wall,
            path,
        })
    }
}

impl Lines {
    /// The barrier that stops a step, and whether it does so on the way.
    pub(super) fn barrier(&self, position: &Position, step: &Step) -> Option<(&Barrier, bool)> {
        let piece = step.piece(position);
        let barriers = self.parts.barriers.iter();
        let mut barriers = barriers.filter(|barrier| barrier.kinds.has(position.mover(), piece));
        barriers.find_map(|barrier| {
            let is_crossed = || {
                barrier.wall
                    && self
                        .passed(position, step)
                        .iter()
                        .any(|&cell| barrier.places.has(cell))
            };
            match barrier.places.has(step.to) {
                true => Some((barrier, false)),
                false => is_crossed().then_some((barrier, true)),
            }
        })
    }
}
