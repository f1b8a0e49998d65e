//! The conditions that any part may carry. A part acts only when all are met.

use std::collections::BTreeMap;

use toml::Value;

use super::Sowing;
use super::compile::Builder;
use super::counts::Counts;
use super::holes::{Hole, Holes, hand, store};
use super::position::Position;
use super::region::Region;
use super::turn::{LapKind, Sower};
use super::wording::KEYS;
use crate::mistake::unknown;

/// The keys of a part's table that are not the part's own.
pub type Written = BTreeMap<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Holds,
    Opposite,
    Behind,
    Across,
    Next,
    AfterNext,
    OwnerHoles,
    Last,
    Lifted,
    Turn,
    Move,
    Won,
    Hand,
    Board,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Area {
    In,
    From,
    LastIn,
    Reached,
    Unreached,
    Empty,
    Occupied,
    Singles,
    Plural,
    Took,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Clockwise,
    Resown,
    Relayed,
    LastSeed,
    Skipped,
    Captured,
    OpenedByCapture,
    Captures,
    Starves,
    Stuck,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Count(Measure),
    Area(Area),
    Fact(Fact),
}

#[derive(Clone, Debug, PartialEq)]
enum Test {
    Count(Measure, Counts),
    Area(Area, Region),
    Fact(Fact, bool),
}

/// What a condition looks at. A rule about which moves are legal needs to know.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// One hole, and the hand that is at it.
    Hole,
    /// What has come of the lap.
    Lap,
    /// The game as a whole.
    State,
}

impl Kind {
    pub fn stage(self) -> Stage {
        use {Area::*, Measure::*};
        match self {
            Kind::Count(Last | Lifted) | Kind::Area(LastIn | Reached | Unreached) => Stage::Lap,
            Kind::Fact(Fact::Captures | Fact::Starves) => Stage::Lap,
            Kind::Count(Turn | Move | Won | Hand | Board) => Stage::State,
            Kind::Area(Empty | Occupied | Singles | Plural | Took) => Stage::State,
            Kind::Fact(Fact::Stuck) => Stage::State,
            _ => Stage::Hole,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Condition {
    /// Most parts ask only these two, and most holes fail the first.
    holds: Option<Counts>,
    within: Option<Region>,
    /// These two are the commonest that are asked after every move.
    won: Option<Counts>,
    empty: Option<Region>,
    /// The others, by stage.
    tests: [Vec<Test>; 3],
    /// These need a move to be tried, which is left to the part that asks.
    pub captures: Option<bool>,
    pub starves: Option<bool>,
    pub stuck: Option<bool>,
}

impl Condition {
    /// `path` is that of the part, and `own_keys` are its other keys.
    pub fn compile(
        written: &Written,
        path: &str,
        own_keys: &[&str],
        builder: &mut Builder,
    ) -> Condition {
        let part = path.split('.').next().unwrap_or_default();
        let suits = |kind: Kind| match kind {
            Kind::Fact(Fact::Starves) => ["ban", "must"].contains(&part),
            Kind::Fact(Fact::Captures) => ["ban", "must", "reverse"].contains(&part),
            Kind::Fact(Fact::Stuck) => part == "end",
            Kind::Fact(Fact::Captured) if part == "end" => true,
            _ if part == "special" => kind.stage() != Stage::Lap,
            _ => part != "end" || kind.stage() == Stage::State,
        };
        let keys = KEYS.iter().filter(|key| suits(key.kind));
        for name in written
            .keys()
            .filter(|name| keys.clone().all(|key| key.name != *name))
        {
            let known = own_keys
                .iter()
                .copied()
                .chain(keys.clone().map(|key| key.name));
            builder
                .faults
                .add(&format!("{path}.{name}"), unknown("key", name, known));
        }
        let mut condition = Condition::default();
        for key in keys {
            let Some(value) = written.get(key.name) else {
                continue;
            };
            let test = Test::read(key.kind, value, builder);
            match builder.faults.take(&format!("{path}.{}", key.name), test) {
                Some(Test::Fact(Fact::Captures, is)) => condition.captures = Some(is),
                Some(Test::Fact(Fact::Starves, is)) => condition.starves = Some(is),
                Some(Test::Fact(Fact::Stuck, is)) => condition.stuck = Some(is),
                Some(Test::Count(Measure::Holds, counts)) => condition.holds = Some(counts),
                Some(Test::Area(Area::In, region)) => condition.within = Some(region),
                Some(Test::Count(Measure::Won, counts)) => condition.won = Some(counts),
                Some(Test::Area(Area::Empty, region)) => condition.empty = Some(region),
                test => condition.tests[key.kind.stage() as usize].extend(test),
            }
        }
        condition
            .at_least(Measure::Behind, 0)
            .at_least(Measure::Last, 1)
            .at_least(Measure::Lifted, 1)
            .at_least(Measure::Turn, 1)
            .at_least(Measure::Move, 1)
            .at_least(Measure::OwnerHoles, 1)
    }

    /// The same where a measure is known to be `least` or more. Conditions that
    /// differ only in what cannot happen then compile alike.
    pub fn at_least(mut self, measure: Measure, least: u8) -> Condition {
        let still_asks = |counts: &mut Counts| {
            *counts = (0..least).fold(*counts, Counts::without);
            !(least..=u8::MAX).all(|count| counts.has(count))
        };
        self.holds
            .take_if(|counts| measure == Measure::Holds && !still_asks(counts));
        for tests in &mut self.tests {
            tests.retain_mut(|test| match test {
                Test::Count(own, counts) if *own == measure => still_asks(counts),
                _ => true,
            });
        }
        self
    }

    pub fn holds(&self) -> Option<Counts> {
        self.holds
    }

    /// Whether it might be met at a hole with so many seeds.
    #[inline]
    pub fn admits(&self, seeds: u8) -> bool {
        self.holds.as_ref().is_none_or(|counts| counts.has(seeds))
    }

    /// The region that `in` gives.
    #[inline]
    pub fn region(&self) -> Option<&Region> {
        self.within.as_ref()
    }

    /// The region that `empty` gives.
    pub fn empty(&self) -> Option<&Region> {
        self.empty.as_ref()
    }

    /// Whether it might be met by a player with so many seeds in store.
    #[inline]
    pub fn admits_store(&self, seeds: u8) -> bool {
        self.won.as_ref().is_none_or(|counts| counts.has(seeds))
    }

    /// Whether it might be met while these holes have seeds.
    #[inline(always)]
    pub fn admits_occupied(
        &self,
        occupied: Holes,
        game: &Sowing,
        position: &Position,
        sower: &Sower,
    ) -> bool {
        match &self.empty {
            Some(region) => !region.holes(game, position, sower).meets(occupied),
            None => true,
        }
    }

    /// The holes at which it might be met.
    #[inline(always)]
    pub fn range(&self, game: &Sowing, position: &Position, sower: &Sower) -> Holes {
        match &self.within {
            Some(region) => region.holes(game, position, sower),
            None => Holes::EVERY,
        }
    }

    #[inline]
    pub fn asks(&self, stage: Stage) -> bool {
        !self.tests[stage as usize].is_empty()
    }

    #[inline(always)]
    pub fn met_in(
        &self,
        stage: Stage,
        game: &Sowing,
        position: &Position,
        sower: &Sower,
        hole: Hole,
    ) -> bool {
        let is_possible = match stage {
            Stage::Hole => {
                self.admits(position[hole]) && self.range(game, position, sower).has(hole)
            }
            Stage::Lap => true,
            Stage::State => {
                self.admits_store(position[store(sower.seat)])
                    && (self.empty.is_none()
                        || self.admits_occupied(
                            position.occupied(game.layout.holes),
                            game,
                            position,
                            sower,
                        ))
            }
        };
        is_possible && (!self.asks(stage) || self.others_met(stage, game, position, sower, hole))
    }

    #[inline(never)]
    fn others_met(
        &self,
        stage: Stage,
        game: &Sowing,
        position: &Position,
        sower: &Sower,
        hole: Hole,
    ) -> bool {
        let tests = &self.tests[stage as usize];
        tests
            .iter()
            .all(|test| test.met(game, position, sower, hole))
    }

    #[inline]
    pub fn met(&self, game: &Sowing, position: &Position, sower: &Sower, hole: Hole) -> bool {
        let met = |stage| self.met_in(stage, game, position, sower, hole);
        met(Stage::Hole) && met(Stage::Lap) && met(Stage::State)
    }
}

impl Test {
    fn read(kind: Kind, value: &Value, builder: &mut Builder) -> Result<Test, String> {
        Ok(match kind {
            Kind::Count(measure) => {
                let counts = Counts::read(value)?;
                if let Measure::Turn | Measure::Move = measure {
                    builder.count_turns(counts.horizon().saturating_sub(1));
                }
                Test::Count(measure, counts)
            }
            Kind::Area(area) => {
                let text = value
                    .as_str()
                    .ok_or("give holes or words in quotes, such as \"own\"")?;
                Test::Area(area, builder.region(text)?)
            }
            Kind::Fact(fact) => Test::Fact(fact, value.as_bool().ok_or("give true or false")?),
        })
    }

    fn met(&self, game: &Sowing, position: &Position, sower: &Sower, hole: Hole) -> bool {
        match self {
            Test::Count(measure, counts) => counts.has(measure.of(game, position, sower, hole)),
            Test::Area(area, region) => {
                area.met(region.holes(game, position, sower), game, position, sower)
            }
            Test::Fact(fact, is) => fact.of(sower) == *is,
        }
    }
}

impl Measure {
    fn of(self, game: &Sowing, position: &Position, sower: &Sower, hole: Hole) -> u8 {
        let (layout, seat) = (&game.layout, sower.seat);
        let next = |hole| game.next(position, seat, sower.clockwise, hole);
        match self {
            Measure::Holds => position[hole],
            Measure::Opposite => position[layout.facing(hole).opposite],
            Measure::Behind => position[layout.facing(hole).behind],
            Measure::Across => position.sum(layout.facing(hole).file - position.side(seat)),
            Measure::Next => position[next(hole)],
            Measure::AfterNext => position[next(next(hole))],
            Measure::OwnerHoles => position
                .owner(hole)
                .map_or(0, |owner| position.side(owner).len() as u8),
            Measure::Last => position[sower.last],
            Measure::Lifted => sower.lifted,
            Measure::Turn => position.turns[usize::from(seat)].saturating_add(1),
            Measure::Move => position.turns.into_iter().fold(1, u8::saturating_add),
            Measure::Won => position[store(seat)],
            Measure::Hand => position[hand(seat)],
            Measure::Board => position.sum(layout.all - position.claimed()) + sower.left,
        }
    }
}

impl Area {
    fn met(self, holes: Holes, game: &Sowing, position: &Position, sower: &Sower) -> bool {
        let occupied = || holes & position.occupied(game.layout.holes);
        let is_plural = || occupied().iter().any(|hole| position[hole] > 1);
        match self {
            Area::In | Area::LastIn => holes.has(sower.last),
            Area::From => holes.has(sower.origin),
            Area::Reached => holes.meets(sower.reached),
            Area::Unreached => !holes.meets(sower.reached),
            Area::Empty => occupied().is_empty(),
            Area::Occupied => !occupied().is_empty(),
            Area::Singles => !is_plural(),
            Area::Plural => is_plural(),
            Area::Took => {
                !sower.took.is_empty() && ((holes & game.layout.all) - sower.took).is_empty()
            }
        }
    }
}

impl Fact {
    fn of(self, sower: &Sower) -> bool {
        match self {
            Fact::Clockwise => sower.clockwise,
            Fact::Resown => sower.lap == LapKind::Resown,
            Fact::Relayed => sower.relayed || sower.lap == LapKind::Relay,
            Fact::LastSeed => sower.left == 1,
            Fact::Skipped => sower.skipped,
            Fact::Captured => sower.has_captured(),
            Fact::OpenedByCapture => sower.lap == LapKind::First || sower.has_captured(),
            Fact::Captures | Fact::Starves | Fact::Stuck => false,
        }
    }
}
