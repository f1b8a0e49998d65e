//! Whose turn it is, where that is not simply the other side's.

use serde::Deserialize;

use super::Lines;
use super::compile::Builder;
use super::position::Position;
use super::turn::{Act, Progress, Step};
use crate::rules::ending::{Ending, Outcome};
use crate::rules::events::Event;
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "turns.blocked",
        &[
            Word::new("loses", "a side that has no move loses, unless another rule decides"),
            Word::new("draws", "the game is drawn when a side has no move"),
            Word::new("passes", "a side that has no move passes"),
            Word::new("is-opened", "when a side has no move, the other must make a further move that opens a way")
                .mechanism("giving-way", "A blocked side must be given a way out"),
            Word::new("is-let-out", "when a side has no move, the other must give up a man to open a way")
                .mechanism("giving-way", "A blocked side must be given a way out"),
        ],
    )
    .about("An ending of the kind `blocked` comes first. The default is `draws`. If neither side can move, the game is drawn."),
    Setting::flag("turns.last_placer_moves", "the side that places the last man has the next turn too")
        .otherwise("turns still alternate when the last man has been placed"),
];

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blocked {
    Loses,
    #[default]
    Draws,
    Passes,
    IsOpened,
    IsLetOut,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    blocked: Blocked,
    last_placer_moves: bool,
}

#[derive(PartialEq)]
pub struct Turns {
    pub blocked: Blocked,
    ending: Ending,
    pub passed: Option<Event>,
    pub gave_way: Option<Event>,
    /// Set if the side that places the last man moves again.
    pub moves_again: Option<Event>,
}

impl Builder<'_> {
    pub fn turns(&mut self, settings: &Settings) -> Turns {
        let blocked = settings.blocked;
        let mut event = |is_used: bool, key, what| is_used.then(|| self.event("turns", key, what));
        Turns {
            blocked,
            passed: event(
                !matches!(blocked, Blocked::Loses | Blocked::Draws),
                "blocked",
                "a side has no move, and passes",
            ),
            gave_way: event(
                blocked == Blocked::IsLetOut,
                "blocked",
                "a man is given up to open a way",
            ),
            moves_again: event(
                settings.last_placer_moves,
                "last_placer_moves",
                "the side that placed the last man moves again",
            ),
            ending: self
                .components
                .endings
                .add("no-move", "turns.blocked", "lack of a move"),
        }
    }
}

impl Lines {
    /// Whether the side to move, having no move, passes.
    pub(super) fn must_pass(&self, position: &Position) -> bool {
        self.parts.turns.passed.is_some()
            && position.passes == 0
            && position.own().any()
            && self
                .parts
                .goals
                .for_blocking(position.mover() ^ 1)
                .is_none()
    }

    pub(super) fn must_give_way(&self, position: &Position) -> bool {
        position.passes > 0
            && matches!(
                self.parts.turns.blocked,
                Blocked::IsOpened | Blocked::IsLetOut
            )
    }

    /// The steps that give the other side a move. If none does, any may be made.
    pub(super) fn ways_out(&self, position: &Position) -> Vec<Step> {
        let mut steps = Vec::new();
        if self.parts.turns.blocked == Blocked::IsLetOut {
            steps.extend(
                position
                    .own()
                    .iter()
                    .map(|cell| Step::new(Act::GiveWay, cell, cell)),
            );
        } else {
            self.ordinary_steps(position, &mut |step| steps.push(step));
        }
        let opens = |step: &Step| {
            let (mut opened, mut progress) = (position.clone(), Progress::BEGIN);
            self.make(&mut opened, &mut progress, step, &mut ());
            opened.side ^= 1;
            self.ordinary_steps(&opened, &mut |_| {})
        };
        if steps.iter().any(opens) {
            steps.retain(opens);
        }
        steps
    }

    pub(super) fn outcome_of_block(&self, position: &Position) -> Outcome {
        let (turns, other) = (&self.parts.turns, position.side ^ 1);
        if let Some(ending) = self.parts.goals.for_blocking(other.into()) {
            return Outcome::won(other, ending);
        }
        self.parts
            .goals
            .at_standstill(position)
            .unwrap_or(match turns.blocked {
                Blocked::Loses => Outcome::won(other, turns.ending),
                _ => Outcome::drawn(turns.ending),
            })
    }
}
