//! Which way seeds are sown, and who chooses.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::compile::Builder;
use super::condition::{Condition, Stage, Written};
use super::holes::Hole;
use super::position::Position;
use super::turn::{Entry, Lap, LapKind, Question, Sower, Step};
use super::{Sowing, sow};
use crate::rules::setting::{Setting, Word};

const CHOSEN: [&str; 2] = ["chosen-direction", "A player chooses which way to sow"];

pub const SETTINGS: &[Setting] = &[
    Setting::choice("sow.direction", &[
        Word::new("anticlockwise", "seeds are sown anticlockwise")
            .mechanism("anticlockwise-sowing", "Sowing goes anticlockwise"),
        Word::new("clockwise", "seeds are sown clockwise")
            .mechanism("clockwise-sowing", "Sowing goes clockwise"),
        Word::new("either", "a player sows in either direction").mechanism(CHOSEN[0], CHOSEN[1]),
        Word::new("first-move", "the first move sets the direction for both players")
            .mechanism(CHOSEN[0], CHOSEN[1]),
        Word::new("each-player", "each player chooses a direction and keeps to it")
            .mechanism(CHOSEN[0], CHOSEN[1]),
        Word::new("outward", "the left half is sown clockwise, the right half anticlockwise, and a middle hole either way")
            .mechanism("direction-by-hole", "The hole decides which way its seeds are sown"),
    ]),
    Setting::number("sow.settled", "a player's direction is settled by his turn number {value}")
        .about("For `each-player`. The default is 1."),
Setting::flag("reverse.*.from_origin", "captured seeds that go the other way by “{1}” are sown from the hole last lifted"),
];

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    Anticlockwise,
    Clockwise,
    Either,
    FirstMove,
    EachPlayer,
    Outward,
}

impl Direction {
    fn is_fixed(self) -> bool {
        matches!(self, Direction::Anticlockwise | Direction::Clockwise)
    }
}

#[derive(Deserialize)]
pub struct ReverseSettings {
    #[serde(default)]
    from_origin: bool,
    #[serde(flatten)]
    when: Written,
}

#[derive(Debug, PartialEq)]
pub struct Reverse {
    pub path: String,
    when: Condition,
    from_origin: bool,
}

#[derive(Debug, PartialEq)]
pub struct Ways {
    pub direction: Direction,
    /// The turn from which a player keeps to his direction.
    settled: u8,
    /// When a lap may go against the usual direction.
    pub reverses: Vec<Reverse>,
}

impl Ways {
    pub fn compile(
        settings: &sow::Settings,
        reverses: &BTreeMap<String, ReverseSettings>,
        builder: &mut Builder,
    ) -> Option<Ways> {
        let direction = settings
            .direction
            .ok_or("say which way seeds are sown".to_owned());
        let direction = builder.faults.take("sow.direction", direction)?;
        let settled = settings.settled.unwrap_or(1);
        let fits = settled == 1 || (settled > 1 && direction == Direction::EachPlayer);
        builder.faults.require(
            fits,
            "sow.settled",
            "must be 1 or more, and needs the direction `each-player`",
        );
        builder.count_turns(settled.saturating_sub(1));
        let reverses = builder.parts("reverse", reverses, |path, reverse, builder| {
            let is_one_way = direction.is_fixed();
            builder
                .faults
                .require(is_one_way, path, "needs a usual direction to go against");
            Some(Reverse {
                path: path.to_owned(),
                when: Condition::compile(&reverse.when, path, &["from_origin"], builder),
                from_origin: reverse.from_origin,
            })
        });
        Some(Ways {
            direction,
            settled,
            reverses,
        })
    }

    pub fn is_fixed(&self) -> bool {
        self.direction.is_fixed()
    }

    /// Whether sowing is clockwise where nobody has chosen.
    #[inline]
    pub fn usual(&self) -> bool {
        self.direction == Direction::Clockwise
    }
}

impl Sowing {
    /// The one way that a move from `hole` must go, if there is no free choice.
    #[inline]
    pub(super) fn way(&self, position: &Position, hole: Hole) -> Option<bool> {
        let seat = position.mover;
        position.bound.or(match self.ways.direction {
            Direction::Anticlockwise | Direction::Clockwise => Some(self.ways.usual()),
            Direction::Either => None,
            Direction::FirstMove | Direction::EachPlayer => position.ways[usize::from(seat)],
            Direction::Outward => [true, false]
                .into_iter()
                .find(|&left| self.layout.half(seat, !left).has(hole)),
        })
    }

    /// Binds later moves to the direction of this one, where the rules do.
    #[inline]
    pub(super) fn settle_way(&self, position: &mut Position, clockwise: bool) {
        let seat = usize::from(position.mover);
        match self.ways.direction {
            Direction::FirstMove => position.ways[..self.layout.seats.into()].fill(Some(clockwise)),
            Direction::EachPlayer if position.turns[seat] >= self.ways.settled - 1 => {
                position.ways[seat] = Some(clockwise);
            }
            _ => {}
        }
    }

    /// The lap as it would go against the usual direction, if it may. `sower`
    /// still has the direction of the lap before.
    pub(super) fn reversed(&self, position: &Position, sower: &Sower, lap: Lap) -> Option<Lap> {
        self.ways.reverses.iter().find_map(
            |Reverse {
                 when, from_origin, ..
             }| {
                let lap = match *from_origin && sower.lap == LapKind::Resown {
                    true => Lap {
                        hole: sower.origin,
                        entry: Entry::After,
                    },
                    false => lap,
                };
                let met = |stage| when.met_in(stage, self, position, sower, lap.hole);
                (met(Stage::Hole) && met(Stage::State)).then_some(())?;
                let (mut after, mut sower) = (position.clone(), *sower);
                sower.clockwise = !self.ways.usual();
                self.sow_lap(&mut after, &mut sower, lap, &mut ());
                let captures = when
                    .captures
                    .is_none_or(|is| is == self.would_capture(&after, &sower));
                (captures && when.met_in(Stage::Lap, self, &after, &sower, lap.hole)).then_some(lap)
            },
        )
    }

    /// Sets the direction of a later lap, or asks for it.
    #[inline]
    pub(super) fn choose_way(&self, position: &Position, sower: &mut Sower, lap: Lap) -> Step {
        if self.ways.reverses.is_empty() || lap.entry == Entry::End {
            return Step::Sow(lap);
        }
        if self.reversed(position, sower, lap).is_some() {
            return Step::Ask(Question::Way(lap));
        }
        sower.clockwise = self.ways.usual();
        Step::Sow(lap)
    }

    /// The lap that was asked about, as it goes in one direction.
    pub(super) fn lap_going(
        &self,
        position: &Position,
        sower: &Sower,
        lap: Lap,
        clockwise: bool,
    ) -> Lap {
        let reversed = self.reversed(position, sower, lap);
        reversed
            .filter(|_| clockwise != self.ways.usual())
            .unwrap_or(lap)
    }
}
