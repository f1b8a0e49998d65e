//! A man that reaches the far rank becomes a king.

use serde::Deserialize;

use super::compile::Builder;
use super::position::Position;
use super::wording::of_kings;
use crate::rules::board::{Cell, Places};
use crate::rules::events::{Event, Log};
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::flag(
        "promotion.far_rank",
        "a man that reaches the far rank becomes a king",
    )
    .mechanism("crowning", "A man is crowned on the far rank")
    .worded(of_kings),
    Setting::flag(
        "promotion.at_once",
        "a man that reaches the far rank while capturing goes on as a king",
    )
    .otherwise("a man becomes a king only if its turn ends on the far rank")
    .worded(of_kings),
];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub far_rank: bool,
    at_once: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    EndOfTurn,
    AtOnce,
}

#[derive(PartialEq)]
pub struct Promotion {
    when: When,
    /// For each side.
    far_rank: [Places; 2],
    event: Event,
}

impl Builder<'_> {
    pub fn promotion(&mut self, settings: &Settings) -> Promotion {
        let board = &self.components.board;
        let [low, high] = board.extent();
        let level = |y: f64| board.all().filter(|&cell| board.xy(cell).1 == y).collect();
        Promotion {
            when: if settings.at_once {
                When::AtOnce
            } else {
                When::EndOfTurn
            },
            far_rank: [level(high.1), level(low.1)],
            event: self
                .components
                .events
                .add("promotion.far_rank", "a man is crowned"),
        }
    }
}

impl Promotion {
    /// Crowns the mover's man on `cell` if it is due, `now` being a moment of the turn.
    #[inline]
    pub fn crown(
        &self,
        position: &mut Position,
        cell: Cell,
        now: When,
        log: &mut impl Log,
    ) -> bool {
        let is_due = now == self.when
            && self.far_rank[position.mover()].has(cell)
            && !position.kings.has(cell);
        if is_due {
            position.kings.insert(cell);
        }
        log.note(is_due, self.event);
        is_due
    }
}
