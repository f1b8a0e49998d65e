//! Capture of a group that has no empty place next to it.

use super::Settings;
use crate::rules::board::{Cell, Places};
use crate::rules::lines::compile::Builder;
use crate::rules::lines::position::Position;
use crate::rules::lines::rays::Rays;
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[Setting::flag("capture.*.ko", "no man may be placed so as to bring back the position before the last move")
    .about("Longer cycles are left to the limits. With or without it, no man may be placed where its own group would be enclosed.")];

#[derive(PartialEq)]
pub struct Enclosure {
    rays: Rays,
    ko: bool,
}

impl Builder<'_> {
    pub(super) fn enclosure(&mut self, path: &str, settings: &Settings) -> Enclosure {
        Enclosure {
            rays: self.rays(path, settings.along),
            ko: settings.ko,
        }
    }
}

impl Enclosure {
    /// The group of `men` that holds `first`, if `others` enclose it.
    fn dead_group(&self, men: &Places, others: &Places, first: Cell) -> Option<Places> {
        let is_free = |cell: Cell| {
            self.rays
                .from(cell)
                .iter()
                .any(|ray| !men.has(ray.next) && !others.has(ray.next))
        };
        (!is_free(first)).then_some(())?;
        let (mut group, mut open) = (Places::of(first), vec![first]);
        while let Some(cell) = open.pop() {
            for next in self.rays.from(cell).iter().map(|ray| ray.next) {
                if men.has(next) && !group.has(next) {
                    (!is_free(next)).then_some(())?;
                    group.insert(next);
                    open.push(next);
                }
            }
        }
        Some(group)
    }

    /// The groups of `enemy` next to `at` that `own` enclose.
    pub fn enclosed(&self, own: &Places, enemy: &Places, at: Cell) -> Places {
        let neighbours = self.rays.from(at).iter().filter(|ray| enemy.has(ray.next));
        let groups = neighbours.filter_map(|ray| self.dead_group(enemy, own, ray.next));
        groups.fold(Places::NONE, |all, group| all | group)
    }

    /// The key of the setting that forbids a man to come to `to`, and why.
    pub fn forbids(
        &self,
        position: &Position,
        from: Cell,
        to: Cell,
    ) -> Option<(&'static str, &'static str)> {
        if position.ko == Some(to) {
            return Some((
                "ko",
                "that would bring back the position before the last move",
            ));
        }
        let (mut own, enemy) = (*position.own(), position.enemy());
        own.remove(from);
        own.insert(to);
        let is_lost =
            self.dead_group(&own, enemy, to).is_some() && !self.enclosed(&own, enemy, to).any();
        is_lost.then_some((
            "kind",
            "a man may not go where its own group would be enclosed",
        ))
    }

    /// Where the other side may not retake, now that a man on `at` has taken `victims`.
    pub fn ko(&self, position: &Position, at: Cell, victims: &Places) -> Option<Cell> {
        let taken = victims
            .iter()
            .next()
            .filter(|_| self.ko && victims.size() == 1)?;
        let mut neighbours = self.rays.from(at).iter();
        neighbours
            .all(|ray| ray.next == taken || position.enemy().has(ray.next))
            .then_some(taken)
    }
}
