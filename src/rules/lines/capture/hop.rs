//! Capture by hopping.

use super::{Settings, Sort};
use crate::rules::board::{Cell, Places};
use crate::rules::lines::compile::Builder;
use crate::rules::lines::position::Position;
use crate::rules::lines::rays::{Course, Rays};
use crate::rules::lines::turn::{Act, Step};
use crate::rules::lines::wording::specific;
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::flag(
        "capture.*.from_afar",
        "a piece hops an enemy from any distance",
    )
    .otherwise("a piece hops only an enemy that is next to it")
    .mechanism("flying-king", "A king captures from a distance")
    .worded(specific),
    Setting::flag(
        "capture.*.lands_afar",
        "a piece that hops may land any distance beyond the enemy",
    )
    .otherwise("a piece that hops lands just beyond the enemy")
    .worded(specific),
    Setting::flag(
        "capture.*.turns_at_edge",
        "between two hops a piece changes direction only at the edge of the board",
    )
    .otherwise("between two hops a piece may change direction anywhere")
    .worded(specific),
];

#[derive(PartialEq)]
pub struct Hop {
    /// For each side.
    pub rays: [Rays; 2],
    from_afar: bool,
    lands_afar: bool,
    /// It hops one of its own, and lands on the enemy.
    pub over_own: bool,
    turns_at_edge: bool,
}

impl Builder<'_> {
    pub(super) fn hop(&mut self, path: &str, settings: &Settings) -> Hop {
        Hop {
            rays: self.headed_rays(path, settings.along, settings.heading),
            from_afar: settings.from_afar,
            lands_afar: settings.lands_afar,
            over_own: settings.kind == Some(Sort::HopOwn),
            turns_at_edge: settings.turns_at_edge,
        }
    }
}

impl Hop {
    /// The hops of the piece on `from`. `index` is this part's among the captures.
    #[inline]
    pub fn steps(
        &self,
        index: u8,
        position: &Position,
        blocked: &Places,
        from: Cell,
        emit: &mut impl FnMut(Step),
    ) {
        let (rays, enemy) = (&self.rays[position.mover()], position.enemy());
        for ray in rays.from(from) {
            let mut hop = |victim, to| {
                emit(
                    Step::new(Act::Hop(index), from, to)
                        .on(ray.course)
                        .taking(victim),
                )
            };
            if self.over_own {
                if let [over, to, ..] = *rays.ahead(ray)
                    && position.own().has(over)
                    && enemy.has(to)
                {
                    hop(to, to);
                }
                continue;
            }
            if !self.from_afar && !enemy.has(ray.next) {
                continue;
            }
            let mut way = rays
                .ahead(ray)
                .iter()
                .copied()
                .skip_while(|&cell| !blocked.has(cell));
            let Some(victim) = way.next().filter(|&cell| enemy.has(cell)) else {
                continue;
            };
            let landings = if self.lands_afar { usize::MAX } else { 1 };
            way.take(landings)
                .take_while(|&to| !blocked.has(to))
                .for_each(|to| hop(victim, to));
        }
    }

    /// Whether this hop may follow one that ended on its start, going `last`.
    #[inline]
    pub fn may_follow(&self, side: usize, last: Course, step: &Step) -> bool {
        !self.turns_at_edge || step.course == last || self.rays[side].on(step.from, last).is_none()
    }
}
