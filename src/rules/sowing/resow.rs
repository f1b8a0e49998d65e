//! Captured seeds that stay in play, sown on the captor's own side.

use serde::Deserialize;

use super::Sowing;
use super::holes::{HELD, Hole};
use super::position::Position;
use super::relay::Then;
use super::turn::{Entry, Lap, LapKind, Question, Sower, Step};
use super::wording::part_sentence;
use crate::rules::setting::{Setting, Word};

const fn word(word: &'static str, sentence: &'static str) -> Word {
    Word::new(word, sentence).mechanism(
        "captures-sown-again",
        "Captured seeds are sown on the captor's side",
    )
}

pub const SETTINGS: &[Setting] = &[Setting::choice(
    "capture.*.resow",
    &[
        word(
            "after-last",
            "the seeds of the capture “{1}” are sown on from the hole after the last",
        ),
        word(
            "with-last",
            "the seeds of the capture “{1}” are sown on together with those of the last hole",
        ),
        word(
            "after-origin",
            "the seeds of the capture “{1}” are sown from the hole after the one last lifted",
        ),
        word(
            "into-origin",
            "the seeds of the capture “{1}” are sown beginning in the hole last lifted",
        ),
        word(
            "left-in-origin",
            "the seeds of the capture “{1}” are left in the hole last lifted",
        ),
        word(
            "after-outer",
            "the seeds of the capture “{1}” are sown from the hole after the player's outer hole in that file",
        ),
        word(
            "with-outer",
            "the seeds of the capture “{1}” are sown together with those of the player's outer hole in that file",
        ),
        word(
            "end",
            "the seeds of the capture “{1}” are sown from an end of the inner row: the nearer one from the two holes at each end, and otherwise the one that keeps the direction",
        ),
        word(
            "chosen-end",
            "the seeds of the capture “{1}” are sown from an end of the inner row: the nearer one from the two holes at each end, and otherwise the one that the player chooses",
        ),
    ],
).worded(part_sentence)];

/// This many holes at each end of the inner row send their captures to that end.
const NEAR_END: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Resow {
    AfterLast,
    WithLast,
    AfterOrigin,
    IntoOrigin,
    LeftInOrigin,
    AfterOuter,
    WithOuter,
    End,
    ChosenEnd,
}

impl Resow {
    pub fn needs_four_rows(self) -> bool {
        matches!(
            self,
            Resow::AfterOuter | Resow::WithOuter | Resow::End | Resow::ChosenEnd
        )
    }
}

impl Sowing {
    pub(super) fn resow(
        &self,
        resow: Resow,
        then: Then,
        position: &mut Position,
        sower: &mut Sower,
    ) -> Step {
        let (layout, last) = (&self.layout, sower.last);
        let on_board = |hole: Hole| if layout.all.has(hole) { hole } else { last };
        let origin = on_board(sower.origin);
        let outer = on_board(layout.facing(layout.facing(last).opposite).behind);
        let (hole, entry) = match resow {
            Resow::AfterLast => (last, Entry::After),
            Resow::WithLast => (last, Entry::Lift),
            Resow::AfterOrigin => (origin, Entry::After),
            Resow::IntoOrigin => (origin, Entry::Into),
            Resow::AfterOuter => (outer, Entry::After),
            Resow::WithOuter => (outer, Entry::Lift),
            Resow::End | Resow::ChosenEnd => (last, Entry::End),
            Resow::LeftInOrigin => {
                position.shift(HELD, origin, u8::MAX);
                return self.follow(then, position, sower);
            }
        };
        let lap = Lap { hole, entry };
        sower.lap = LapKind::Resown;
        if entry == Entry::End {
            let inner = || layout.along(sower.seat, layout.inner);
            if inner().take(NEAR_END).any(|hole| hole == last) {
                sower.clockwise = false;
            } else if inner().rev().take(NEAR_END).any(|hole| hole == last) {
                sower.clockwise = true;
            } else if resow == Resow::ChosenEnd {
                return Step::Ask(Question::Way(lap));
            }
        }
        Step::Begin(lap)
    }

    /// The end of the inner row from which the sower's direction leads along it.
    pub(super) fn inner_end(&self, position: &Position, sower: &Sower) -> Option<Hole> {
        let mut inner = self
            .layout
            .along(sower.seat, self.layout.inner - position.closed);
        if sower.clockwise {
            inner.next_back()
        } else {
            inner.next()
        }
    }
}
