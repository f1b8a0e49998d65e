//! Capture by shutting an enemy in: on two opposite sides, or on all.

use super::Settings;
use crate::rules::board::{Cell, Places, region_neighbours};
use crate::rules::lines::compile::Builder;
use crate::rules::lines::position::{Piece, Position};
use crate::rules::lines::rays::{Ray, Rays};
use crate::rules::lines::wording::{king, specific};
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "capture.*.victim",
        &[
            Word::new("man", "when a piece does so, it can take a man"),
            Word::new("king", "when a piece does so, it can take the king"),
        ],
    )
    .worded(|given| specific(given).replace("the king", &format!("the {}", king(given))))
    .about("The default is both."),
    Setting::other(
        "capture.*.safe",
        "a piece never does so when its victim stands on {value}",
        region_neighbours,
    )
    .worded(specific)
    .about("It is a region, and so is `hostile`."),
    Setting::other(
        "capture.*.hostile",
        "when a piece does so, {value} stands in for one of the captors while it is empty",
        region_neighbours,
    )
    .worded(specific)
    .mechanism("hostile-place", "An empty place helps to capture"),
    Setting::flag(
        "capture.*.besieged",
        "such a place helps even with an enemy on it, if he is shut in on every other side",
    ),
    Setting::flag(
        "capture.*.round_corners",
        "a piece does so round a corner of the board, too",
    )
    .worded(specific),
];

#[derive(PartialEq)]
pub struct Custody {
    rays: Rays,
    victim: Option<Piece>,
    safe: Places,
    besieged: bool,
    hostile: Places,
    run: bool,
    round_corners: bool,
}

impl Builder<'_> {
    pub(super) fn custody(&mut self, path: &str, settings: &Settings) -> Custody {
        Custody {
            rays: self.rays(path, settings.along),
            victim: settings.victim,
            safe: self
                .region(path, "safe", &settings.safe)
                .unwrap_or_default(),
            hostile: self
                .region(path, "hostile", &settings.hostile)
                .unwrap_or_default(),
            besieged: settings.besieged,
            run: settings.run,
            round_corners: settings.round_corners,
        }
    }
}

impl Custody {
    fn is_prey(&self, position: &Position, cell: Cell) -> bool {
        position.enemy().has(cell)
            && !self.safe.has(cell)
            && self
                .victim
                .is_none_or(|piece| piece == position.piece(cell))
    }

    fn closes(&self, position: &Position, own: &Places, cell: Cell) -> bool {
        let is_besieged = || {
            let open = self.rays.from(cell).iter().filter(|ray| !own.has(ray.next));
            self.besieged && open.count() == 1
        };
        own.has(cell) || (self.hostile.has(cell) && (!position.enemy().has(cell) || is_besieged()))
    }

    /// The enemies that lie between the piece that has come to `at` and another of `own`.
    pub fn between(&self, position: &Position, own: &Places, at: Cell) -> Places {
        let mut victims = Places::NONE;
        for ray in self
            .rays
            .from(at)
            .iter()
            .filter(|ray| self.is_prey(position, ray.next))
        {
            let mut run = Places::NONE;
            for cell in self.way(ray).take_while(|&cell| cell != at) {
                if self.is_prey(position, cell) && !run.has(cell) && (self.run || !run.any()) {
                    run.insert(cell);
                    continue;
                }
                if self.closes(position, own, cell) {
                    victims |= run;
                }
                break;
            }
        }
        victims
    }

    /// The places ahead. Round corners, the way may never end.
    fn way<'r>(&'r self, ray: &'r Ray) -> impl Iterator<Item = Cell> {
        let turn = |ray: &&'r Ray| match self.rays.from(*self.rays.ahead(ray).last()?) {
            both @ [_, _] if self.round_corners => both
                .iter()
                .find(|other| other.course != ray.course.reversed()),
            _ => None,
        };
        std::iter::successors(Some(ray), turn)
            .flat_map(|ray| self.rays.ahead(ray))
            .copied()
    }

    /// The enemies next to `at` that are closed in. One at the edge cannot be.
    pub fn surrounded(&self, position: &Position, own: &Places, at: Cell) -> Places {
        let is_closed = |ray: &Ray| {
            self.closes(position, own, ray.next) && self.rays.behind(ray).next().is_some()
        };
        let neighbours = self.rays.from(at).iter().map(|ray| ray.next);
        neighbours
            .filter(|&cell| {
                self.is_prey(position, cell) && self.rays.from(cell).iter().all(is_closed)
            })
            .collect()
    }
}
