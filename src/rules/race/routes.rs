//! Where each stride can take each man. All that does not depend on the
//! position is worked out here, once, when a stride is first played.

use std::sync::OnceLock;

use super::Race;
use super::forks::When;
use super::position::{Crowd, Man, Position, crowd_of};
use super::track::Mark;
use super::wiring::Bars;
use super::worth::{Part, Stride};

/// For one man and one stride, so that all can be numbered.
const MOST_ROUTES: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
pub struct Route {
    /// It is open unless one of these is closed.
    pub bars: Bars,
    /// Added to the crowd at its end, this sets the top bit of the army's own
    /// byte if there is no room for one more.
    filling: Crowd,
    /// The bits of that sum which keep a single man from landing.
    obstacles: Crowd,
    /// The place of the same man's next route among the others, from 1.
    next: u16,
    /// The step at its end, before any link carries the man on.
    pub aim: u8,
    /// The man as it then stands, unless it has captured.
    pub man: Man,
    pub spot: u8,
    /// The last fork that it takes.
    pub fork: Option<u8>,
    /// It must be taken rather than any that is not urgent.
    pub urgent: bool,
    /// Nothing comes of it but that the man moves, unless it captures.
    pub quiet: bool,
}

/// The routes of one army by one stride.
pub struct Routes {
    /// The first route of each man, by man.
    first: Box<[Route; 256]>,
    others: Vec<Route>,
    /// Whether each man has one route, and all are equally urgent and distinct.
    pub plain: bool,
    /// Whether no two hops can have the same result.
    pub distinct: bool,
    pub any_urgent: bool,
}

/// The routes by each stride, which follow from the rest of a game.
pub struct RouteCache(Vec<OnceLock<Routes>>);

impl RouteCache {
    pub fn new(strides: usize) -> RouteCache {
        RouteCache((0..strides).map(|_| OnceLock::new()).collect())
    }

    /// Those of a part, if they have been worked out.
    #[inline]
    pub fn get(&self, part: Part) -> Option<&Routes> {
        self.0[usize::from(part.table)].get()
    }
}

impl PartialEq for RouteCache {
    fn eq(&self, _other: &RouteCache) -> bool {
        true
    }
}

impl Route {
    #[inline]
    pub fn has_room_for_one(&self, position: &Position) -> bool {
        (position.crowd(self.spot) + self.filling) & self.obstacles == 0
    }
}

impl Routes {
    /// The routes of a man that is still in the race, of which it has one at least.
    #[inline]
    pub fn from(&self, man: Man) -> impl Iterator<Item = &Route> {
        std::iter::successors(Some(self.first(man)), |route| self.after(route))
    }

    /// The same man's next route.
    #[inline]
    pub fn after(&self, route: &Route) -> Option<&Route> {
        self.others.get(usize::from(route.next).checked_sub(1)?)
    }

    /// That of a man who is out of the race has every bar.
    #[inline]
    pub fn first(&self, man: Man) -> &Route {
        &self.first[man.index()]
    }
}

/// A man part of the way along a route.
#[derive(Clone, Copy, PartialEq)]
struct Walk {
    step: u8,
    bars: Bars,
    fork: Option<u8>,
    /// It has come home with steps to spare.
    spare: bool,
}

impl Race {
    #[inline]
    pub(super) fn routes(&self, army: u8, part: Part) -> &Routes {
        let cached = &self.army(army).routes.0[usize::from(part.table)];
        cached.get_or_init(|| self.survey(army, part.stride))
    }

    #[cold]
    fn survey(&self, army: u8, stride: Stride) -> Routes {
        let track = self.track(army);
        let last = track.man(track.goal - 1, true);
        let mut first = Box::new(
            [Route {
                bars: Bars::MAX,
                ..Route::default()
            }; 256],
        );
        let (mut others, mut distinct) = (Vec::new(), true);
        for man in (0..=last.0).map(Man) {
            let walks = self.walks(army, man, stride).into_iter().take(MOST_ROUTES);
            let mut own: Vec<Route> = walks
                .map(|walk| self.route(army, man, stride, walk))
                .collect();
            for index in 0..own.len() {
                let end = own[index].man;
                distinct &= end != man && own[..index].iter().all(|earlier| earlier.man != end);
                if index + 1 < own.len() {
                    own[index].next = (others.len() + index + 1) as u16;
                }
            }
            first[man.index()] = own[0];
            others.extend_from_slice(&own[1..]);
        }
        let any_urgent = first.iter().any(|route| route.urgent);
        Routes {
            plain: distinct && others.is_empty() && !any_urgent,
            first,
            others,
            distinct,
            any_urgent,
        }
    }

    /// Every way in which a man can go a stride.
    fn walks(&self, army: u8, man: Man, stride: Stride) -> Vec<Walk> {
        let track = self.track(army);
        let (from, marked) = (track.step(man), track.stop(man).marked);
        let mut bars = self.entry.leaving(from, stride) | self.gates.leaving(from);
        bars |= (self.wake.as_ref().filter(|_| marked)).map_or(0, |wake| wake.waking(stride));
        let start = Walk {
            step: from,
            bars,
            fork: None,
            spare: false,
        };
        if stride.backward {
            let bars = bars | if from == 0 { self.at_start } else { 0 };
            return vec![Walk {
                step: from.saturating_sub(stride.steps),
                bars,
                ..start
            }];
        }
        // A last man goes as far as the next of its own cells.
        let lone = self.lone.as_ref().filter(|_| marked);
        let has_leapt = |walk: &Walk| {
            lone.zip(track.cell(walk.step))
                .is_some_and(|(lone, cell)| lone.cells.contains(&cell))
        };
        let slowed = self
            .stretch
            .as_ref()
            .and_then(|stretch| stretch.counts(stride.steps, from));
        let steps = lone.map_or(slowed.unwrap_or(stride.steps), |_| track.goal);
        let (mut walks, mut further) = (vec![start], Vec::new());
        for made in 0..steps {
            for walk in walks.drain(..) {
                let mut add = |walk: Walk| {
                    if further
                        .iter()
                        .all(|other: &Walk| (other.step, other.bars) != (walk.step, walk.bars))
                    {
                        further.push(walk);
                    }
                };
                match walk.step == track.goal {
                    true => add(Walk {
                        spare: lone.is_none(),
                        ..walk
                    }),
                    false if made > 0 && has_leapt(&walk) => add(walk),
                    false => self.step_on(walk, made == 0, marked, add),
                }
            }
            std::mem::swap(&mut walks, &mut further);
        }
        for walk in walks.iter_mut().filter(|walk| walk.step == track.goal) {
            let too_large = if walk.spare { self.finish.too_large } else { 0 };
            walk.bars |= self.exits.bar(from, stride.exits).unwrap_or(too_large);
            walk.bars |= self.finish.stragglers | self.home.finish_order;
        }
        walks
    }

    /// Visits each step that can follow a walk's own.
    fn step_on(&self, walk: Walk, first: bool, marked: bool, mut visit: impl FnMut(Walk)) {
        let bars = walk.bars | self.kept().map_or(0, |kept| kept.leaving(walk.step, first));
        let mut reach = |step: u8, bars: Bars, fork: Option<u8>| {
            let bars = bars | self.gates.reaching(step) | self.home.reaching(step, marked);
            visit(Walk {
                step,
                bars,
                fork,
                spare: false,
            });
        };
        for (index, fork) in self.forks.at(walk.step) {
            match fork.when {
                When::Landed if !first => {}
                When::Barred => reach(fork.to, bars | self.home.lapping(marked), Some(index)),
                _ => reach(fork.to, bars, Some(index)),
            }
        }
        if self.forks.runs_on(walk.step) {
            reach(walk.step + 1, bars, walk.fork);
        }
    }

    fn route(&self, army: u8, man: Man, stride: Stride, walk: Walk) -> Route {
        let track = self.track(army);
        let landed = self.landed(army, man, walk.step, false);
        let (from, stop) = (track.stop(man), track.stop(landed));
        let (mut filling, mut obstacles) = (0, 0);
        if track.cell(stop.step).is_some() {
            obstacles = self.capture.obstacles(self.army(army).foes, stop.safe, 1)
                | self.rivals_in_lane(army, stop.step);
            if let Some(most) = self.most_on(stop) {
                filling = crowd_of(
                    army,
                    0x80 - most.min(100) - u8::from(from.spot == stop.spot),
                );
                obstacles |= crowd_of(army, 0x80);
            }
        }
        let starts = self.starts(army, man);
        let pays = self.kept().is_some_and(|kept| kept.has_toll(from.step));
        let changes_more = (starts && (self.entry.hit_first() || self.wake.is_some()))
            || pays
            || self.capture.rules.passing;
        let could_end = landed == Man::HOME || self.aim.gather.contains(&stop.step);
        Route {
            bars: walk.bars,
            filling,
            obstacles,
            next: 0,
            aim: walk.step,
            man: landed,
            spot: stop.spot,
            fork: walk.fork,
            urgent: (starts && stride.grace && self.entry.grace_first)
                || (from.safe && self.capture.must_leave),
            quiet: !(changes_more || could_end || stop.again || stop.hazard),
        }
    }

    /// Whether this man has yet to enter, or to wake.
    pub(super) fn starts(&self, army: u8, man: Man) -> bool {
        man == Man::WAITING || (self.wake.is_some() && self.track(army).stop(man).marked)
    }

    /// A man as it stands after landing on a step.
    #[inline]
    pub(super) fn landed(&self, army: u8, man: Man, aim: u8, captures: bool) -> Man {
        let track = self.track(army);
        let marked = match self.mark {
            None | Some(Mark::Asleep) => return track.arrival(aim),
            Some(Mark::Captor) => captures || track.stop(man).marked,
            Some(Mark::Lone) => track.stop(man).marked,
        };
        track.man(track.step(track.arrival(aim)), marked)
    }
}
