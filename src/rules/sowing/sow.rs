//! One lap: seeds dropped one by one along the track, past the holes that are skipped.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Sowing;
use super::compile::Builder;
use super::condition::{Condition, Written};
use super::counts::Counts;
use super::direction::Direction;
use super::holes::{HELD, Hole, Holes, PLACES};
use super::position::Position;
use super::region::Region;
use super::turn::{Entry, Lap, LapKind, Sight, Sower, Witness};
use super::wording::{count_neighbours, region_neighbours, region_sentence};
use crate::rules::ending::Ending;
use crate::rules::events::Event;
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::other(
        "sow.from",
        "a move begins at a hole that is {value}",
        region_neighbours,
    )
    .worded(region_sentence)
    .about("The default is `own`."),
    Setting::other(
        "sow.into_origin",
        "the first seed goes back into the hole it came from",
        count_neighbours,
    )
    .worded(|given| match Counts::read(given.value) {
        Ok(counts) if counts.horizon() > 1 => {
            format!(
                "{}, if the number lifted is {}",
                given.setting.sentence,
                counts.words()
            )
        }
        _ => given.setting.sentence.to_owned(),
    })
    .about("The value is the numbers of seeds for which it does: `\"1+\"` for always.")
    .mechanism(
        "origin-sown-first",
        "The first seed goes back into the emptied hole",
    ),
    Setting::choice(
        "sow.endless",
        &[
            Word::new("draw", "a relay that would never end draws the game"),
            Word::new("loses", "a player whose relay would never end has lost"),
            Word::new(
                "turn-ends",
                "a relay that would never end is broken off, and the turn passes",
            ),
        ],
    )
    .about(
        "A relay is endless when it repeats itself or passes 2,000 laps. The default is `draw`.",
    ),
];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub direction: Option<Direction>,
    pub settled: Option<u8>,
    from: Option<String>,
    into_origin: Option<toml::Value>,
    endless: Endless,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Endless {
    #[default]
    Draw,
    Loses,
    TurnEnds,
}

#[derive(Debug, PartialEq)]
pub struct Sow {
    pub from: Region,
    pub into_origin: Counts,
    pub skips: Vec<(Condition, Event)>,
    pub endless: Endless,
    pub endless_event: Event,
    pub endless_ending: Ending,
}

impl Sow {
    pub fn compile(
        settings: &Settings,
        skips: &BTreeMap<String, Written>,
        builder: &mut Builder,
    ) -> Option<Sow> {
        let from = builder.region(settings.from.as_deref().unwrap_or("own"));
        let into_origin = settings
            .into_origin
            .as_ref()
            .map_or(Ok(Counts::default()), Counts::read);
        let skips = builder.parts("skip", skips, |path, written, builder| {
            let event = builder.event(path, "a hole is skipped");
            Some((Condition::compile(written, path, &[], builder), event))
        });
        let endings = &mut builder.components.endings;
        Some(Sow {
            endless_ending: endings.add("endless-relay", "sow.endless", "a relay that never ends"),
            endless_event: builder.event("sow.endless", "a relay would never end"),
            from: builder.faults.take("sow.from", from)?,
            into_origin: builder
                .faults
                .take("sow.into_origin", into_origin)?
                .without(0),
            skips,
            endless: settings.endless,
        })
    }
}

impl Sowing {
    /// The next place that is in play.
    #[inline]
    pub(super) fn next(&self, position: &Position, seat: u8, clockwise: bool, from: Hole) -> Hole {
        let steps = self.layout.steps(seat, clockwise);
        let mut hole = steps[usize::from(from) % PLACES];
        for _ in 0..self.layout.holes {
            if !position.closed.has(hole) {
                break;
            }
            hole = steps[usize::from(hole) % PLACES];
        }
        hole
    }

    #[inline(always)]
    pub(super) fn sow_lap(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        lap: Lap,
        witness: &mut impl Witness,
    ) {
        let (mut hole, mut into) = (lap.hole, lap.entry != Entry::After);
        let mut seeds = 0;
        match lap.entry {
            Entry::Lift => {
                if self.acts_in_mid_lap {
                    self.capture_on_lifting(position, sower, hole, witness);
                }
                seeds = position.lift(hole);
                sower.origin = hole;
                sower.relayed |= sower.lap == LapKind::Relay;
                sower.emptied |= Holes::of(hole);
                into = self.sow.into_origin.has(seeds);
            }
            Entry::End => hole = self.inner_end(position, sower).unwrap_or(hole),
            Entry::After | Entry::Into => {}
        }
        seeds += std::mem::take(&mut position[HELD]);
        let after = if into { self.before(sower, hole) } else { hole };
        self.scatter(position, sower, after, seeds, Holes::NONE, witness);
    }

    /// The place from which one step leads to `hole`.
    pub(super) fn before(&self, sower: &Sower, hole: Hole) -> Hole {
        self.layout.steps(sower.seat, !sower.clockwise)[usize::from(hole) % PLACES]
    }

    /// Drops `seeds` in the places that follow `hole`, leaving out those `barred`.
    #[inline(always)]
    pub(super) fn scatter(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        hole: Hole,
        seeds: u8,
        barred: Holes,
        witness: &mut impl Witness,
    ) {
        (sower.lifted, sower.skipped) = (seeds, false);
        let barred = barred | position.closed;
        // Most holes are sown with no rule looking on.
        let mut watched = barred | position.waiting;
        if self.acts_in_mid_lap {
            watched |= self.watched_in_passing(position, sower);
        }
        for (skip, _) in &self.sow.skips {
            watched |= skip.range(self, position, sower);
        }
        let run = self
            .layout
            .circuit(sower.seat, sower.clockwise)
            .run(hole, seeds);
        let (hole, sown) = match run.filter(|(_, sown)| !sown.meets(watched)) {
            Some((last, sown)) => {
                position.add_one_each(sown, self.layout.holes);
                (last, sown)
            }
            None => self.scatter_singly(position, sower, hole, watched, barred, witness),
        };
        (sower.last, sower.left, sower.sown) = (hole, 0, sown);
        sower.reached |= sower.sown;
        sower.dropped = sower.dropped.saturating_add(seeds.into());
        witness.see(position, sower, Sight::Lap);
    }

    /// Drops the seeds that were lifted one by one, after `hole`. Gives the
    /// last place sown, and all of them.
    #[inline(never)]
    fn scatter_singly(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        mut hole: Hole,
        watched: Holes,
        barred: Holes,
        witness: &mut impl Witness,
    ) -> (Hole, Holes) {
        let steps = self.layout.steps(sower.seat, sower.clockwise);
        let mut sown = Holes::NONE;
        for after in (0..sower.lifted).rev() {
            hole = steps[usize::from(hole) % PLACES];
            if watched.has(hole) {
                (sower.left, sower.sown) = (after + 1, sown);
                hole = self.drop_watched(position, sower, hole, barred, witness);
            } else {
                position[hole] += 1;
            }
            sown |= Holes::of(hole);
        }
        (hole, sown)
    }

    fn skips(
        &self,
        position: &Position,
        sower: &mut Sower,
        hole: Hole,
        witness: &mut impl Witness,
    ) -> bool {
        let mut skips = self.sow.skips.iter();
        let Some((_, event)) = skips.find(|(skip, _)| skip.met(self, position, sower, hole)) else {
            return false;
        };
        witness.note(*event);
        sower.skipped |= sower.left == 1;
        true
    }

    /// Drops one seed in `hole` or in the first after it that is not skipped, and says where.
    #[inline(never)]
    fn drop_watched(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        mut hole: Hole,
        barred: Holes,
        witness: &mut impl Witness,
    ) -> Hole {
        // Where every hole would be skipped, the seed must fall somewhere.
        for _ in 0..PLACES {
            if !barred.has(hole) && !self.skips(position, sower, hole, witness) {
                break;
            }
            hole = self.next(position, sower.seat, sower.clockwise, hole);
        }
        position[hole] += 1;
        sower.left -= 1;
        sower.sown |= Holes::of(hole);
        if position.waiting.has(hole) && position[hole] >= self.start.seeds(hole) {
            position.waiting -= Holes::of(hole);
        }
        if sower.left > 0 {
            sower.last = hole;
            sower.reached |= sower.sown;
            self.capture_in_passing(position, sower, witness);
        }
        hole
    }
}
