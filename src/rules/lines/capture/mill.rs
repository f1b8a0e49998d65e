//! Capture by making a row, which lets the player remove an enemy.

use super::Settings;
use crate::rules::board::Places;
use crate::rules::lines::position::Position;
use crate::rules::lines::rows::Rows;
use crate::rules::lines::turn::Step;
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::flag(
        "capture.*.protected",
        "an enemy that stands in a row may not be removed",
    )
    .otherwise("any enemy may be removed, even from a row")
    .mechanism("protected-row", "Men in a row are safe from removal"),
    Setting::flag(
        "capture.*.unless_all",
        "if every enemy stands in a row, any may be removed",
    )
    .otherwise("if every enemy stands in a row, none is removed"),
    Setting::flag(
        "capture.*.each_row",
        "a move that makes two rows removes two enemies",
    )
    .otherwise("a move that makes two rows removes only one enemy"),
    Setting::flag(
        "capture.*.by_leaving",
        "a row is also made by moving a man off the end of a longer line",
    ),
];

#[derive(Clone, Copy, PartialEq)]
pub struct Mill {
    pub protected: bool,
    pub unless_all: bool,
    pub each_row: bool,
    pub by_leaving: bool,
}

impl Mill {
    pub(super) fn new(settings: &Settings) -> Mill {
        Mill {
            protected: settings.protected,
            unless_all: settings.protected && settings.unless_all,
            each_row: settings.each_row,
            by_leaving: settings.by_leaving,
        }
    }

    /// How many enemies a step earns.
    #[inline(always)]
    pub fn earned(&self, rows: &Rows, position: &Position, step: &Step) -> u8 {
        let men = position.own();
        let left = if self.by_leaving {
            rows.left(men, step)
        } else {
            0
        };
        match self.each_row {
            true => (rows.made(men, step) + left).min(2) as u8,
            false => u8::from(left > 0 || rows.makes_one(men, step)),
        }
    }

    /// The enemies that may be removed.
    pub fn removable(&self, rows: &Rows, position: &Position) -> Places {
        let enemy = position.enemy();
        if !self.protected {
            return *enemy;
        }
        let loose = enemy.filter(|cell| !rows.holds(enemy, cell));
        if loose.any() || !self.unless_all {
            loose
        } else {
            *enemy
        }
    }
}
