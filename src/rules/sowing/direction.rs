//! Which way seeds are sown, and who chooses.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::compile::Builder;
use super::condition::{Condition, Stage, Written};
use super::holes::Hole;
use super::position::Position;
use super::turn::{Entry, Lap, Question, Sower, Step};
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

#[derive(Debug, PartialEq)]
pub struct Ways {
    pub direction: Direction,
    /// The turn from which a player keeps to his direction.
    settled: u8,
    /// When a lap may go against the usual direction.
    pub reverses: Vec<(Condition, String)>,
}

impl Ways {
    pub fn compile(
        settings: &sow::Settings,
        reverses: &BTreeMap<String, Written>,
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
        let reverses = builder.parts("reverse", reverses, |path, written, builder| {
            let is_one_way = direction.is_fixed();
            builder
                .faults
                .require(is_one_way, path, "needs a usual direction to go against");
            Some((
                Condition::compile(written, path, &[], builder),
                path.to_owned(),
            ))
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

    /// Whether a lap may go against the usual direction. `sower` still has the
    /// direction of the lap before.
    pub(super) fn may_reverse(&self, position: &Position, sower: &Sower, lap: Lap) -> bool {
        self.ways.reverses.iter().any(|(when, _)| {
            let met = |stage| when.met_in(stage, self, position, sower, lap.hole);
            met(Stage::Hole) && met(Stage::State) && {
                let (mut after, mut sower) = (position.clone(), *sower);
                sower.clockwise = !self.ways.usual();
                self.sow_lap(&mut after, &mut sower, lap, &mut ());
                when.met_in(Stage::Lap, self, &after, &sower, lap.hole)
                    && when
                        .captures
                        .is_none_or(|is| is == self.would_capture(&after, &sower))
            }
        })
    }

    /// Sets the direction of a later lap, or asks for it.
    #[inline]
    pub(super) fn choose_way(&self, position: &Position, sower: &mut Sower, lap: Lap) -> Step {
        if self.ways.reverses.is_empty() || lap.entry == Entry::End {
            return Step::Sow(lap);
        }
        let is_open = self.may_reverse(position, sower, lap);
        sower.clockwise = self.ways.usual();
        if is_open {
            Step::Ask(Question::Way(lap))
        } else {
            Step::Sow(lap)
        }
    }
}
