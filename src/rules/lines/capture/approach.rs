//! Captures that one piece makes alone by where it moves: up to an enemy, away
//! from one, or in between two.

use super::Settings;
use crate::rules::board::{Cell, Places};
use crate::rules::lines::compile::Builder;
use crate::rules::lines::position::Position;
use crate::rules::lines::rays::Rays;
use crate::rules::lines::turn::Step;

#[derive(PartialEq)]
pub struct Sweep {
    rays: Rays,
    run: bool,
}

impl Builder<'_> {
    pub(super) fn sweep(&mut self, path: &str, settings: &Settings) -> Sweep {
        Sweep {
            rays: self.rays(path, settings.along),
            run: settings.run,
        }
    }
}

impl Sweep {
    /// The enemies with which a way begins.
    fn enemies(&self, position: &Position, way: impl Iterator<Item = Cell>) -> Places {
        let most = if self.run { usize::MAX } else { 1 };
        way.take(most)
            .take_while(|&cell| position.enemy().has(cell))
            .collect()
    }

    pub fn ahead(&self, position: &Position, step: &Step) -> Places {
        let ray = self.rays.on(step.to, step.course);
        ray.map_or(Places::NONE, |ray| {
            self.enemies(position, self.rays.ahead(ray).iter().copied())
        })
    }

    pub fn behind(&self, position: &Position, step: &Step) -> Places {
        let ray = self.rays.on(step.from, step.course);
        ray.map_or(Places::NONE, |ray| {
            self.enemies(position, self.rays.behind(ray))
        })
    }

    pub fn on_both_sides(&self, position: &Position, step: &Step) -> Places {
        let mut victims = Places::NONE;
        for ray in self
            .rays
            .axes(step.to)
            .filter(|ray| position.enemy().has(ray.next))
        {
            let behind = self.enemies(position, self.rays.behind(ray));
            if behind.any() {
                victims |= behind | self.enemies(position, self.rays.ahead(ray).iter().copied());
            }
        }
        victims
    }
}
