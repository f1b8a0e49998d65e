//! Steps joined into whole moves.
//!
//! A move keeps its first step, and for each later one only which it is of
//! those on offer. So it is small and has no limit on its length, and most
//! moves, which are one step, are listed without being made.

use rustc_hash::FxHashSet;

use super::Lines;
use super::moves::Kind;
use super::position::{Position, mix};
use super::turn::{Act, Progress, Stage, Step};
use crate::rules::events::Log;
use crate::rules::family::scramble;

/// Past this many, the routes to one position are no longer all listed.
const MOST_ROUTES: usize = 20_000;

/// Room for this many saves a list from growing.
const USUAL_STEPS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub first: Step,
    /// How many pieces it takes, if it was made in order to be listed.
    taken: u16,
    /// The choices after the first, from the lowest bit, each in as many bits as
    /// it needs. Listing a move that overflowed them would never finish.
    choices: [u64; 2],
}

impl PartialEq for Move {
    fn eq(&self, other: &Move) -> bool {
        self.first == other.first && self.choices == other.choices
    }
}

/// A move that is being put together.
#[derive(Clone, Copy)]
pub struct Route {
    first: Step,
    choices: u128,
    used: u32,
}

impl Route {
    #[inline]
    pub fn new(first: Step) -> Route {
        Route {
            first,
            choices: 0,
            used: 0,
        }
    }

    #[inline]
    pub fn then(self, choice: usize, among: usize) -> Route {
        Route {
            choices: self.choices | (choice as u128).unbounded_shl(self.used),
            used: self.used + bits(among),
            ..self
        }
    }

    #[inline]
    pub fn end(self, taken: u16) -> Move {
        let choices = [self.choices as u64, (self.choices >> 64) as u64];
        Move {
            first: self.first,
            taken,
            choices,
        }
    }
}

#[inline]
fn bits(among: usize) -> u32 {
    among.next_power_of_two().trailing_zeros()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Routes {
    /// One move for each position that can be reached.
    OneEach,
    All,
}

struct Search<'a> {
    game: &'a Lines,
    routes: Routes,
    moves: &'a mut Vec<Move>,
    /// The steps on offer at each depth, one list after another.
    steps: Vec<Step>,
    /// The positions that have been reached, in the course of a turn or at its end.
    seen: FxHashSet<u64>,
}

impl Lines {
    #[inline]
    pub(super) fn whole_moves(&self, position: &Position, routes: Routes, moves: &mut Vec<Move>) {
        moves.clear();
        let mut search = Search {
            game: self,
            routes,
            moves,
            steps: Vec::new(),
            seen: FxHashSet::default(),
        };
        let may_huff = self.parts.capturing.huffed.is_some() && position.liable.any();
        self.first_steps(position, &mut |step| {
            if may_huff || self.may_go_on(position, &step) {
                search.follow(position, &Progress::BEGIN, &step, Route::new(step));
            } else {
                search.moves.push(Route::new(step).end(0));
            }
        });
        if self.parts.capturing.most {
            let most = moves.iter().map(|play| play.taken).max();
            moves.retain(|play| play.taken == 0 || Some(play.taken) == most);
        }
    }

    /// Whether a first step must be made to see what moves begin with it.
    #[inline]
    fn may_go_on(&self, position: &Position, step: &Step) -> bool {
        let parts = &self.parts;
        match step.act {
            Act::Hop(_) => true,
            Act::Place(part, _) if parts.movers[usize::from(part)].places_pairs() => true,
            Act::Place(..) | Act::Move(_) => {
                let is_weighed =
                    parts.traits.traps && (parts.capturing.most || self.chains(position));
                self.earned(position, step).is_some()
                    || (is_weighed && self.is_capture(position, step))
            }
            _ => false,
        }
    }

    /// Makes a move, showing `watch` each step before it is made. Stops if told to.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        position: &mut Position,
        play: Move,
        log: &mut impl Log,
        mut watch: impl FnMut(&Position, &Progress, &Step) -> bool,
    ) -> Progress {
        let (mut progress, mut step, mut steps) = (Progress::BEGIN, play.first, Vec::new());
        let mut choices = u128::from(play.choices[0]) | u128::from(play.choices[1]) << 64;
        while watch(position, &progress, &step) {
            self.make(position, &mut progress, &step, log);
            if progress.stage == Stage::Done {
                break;
            }
            steps.clear();
            steps.reserve(USUAL_STEPS);
            self.next_steps(position, &progress, &mut steps);
            let width = bits(steps.len());
            step = steps[choices as usize & ((1 << width) - 1)];
            choices >>= width;
        }
        progress
    }

    #[inline(always)]
    pub(super) fn play_whole(
        &self,
        position: &mut Position,
        play: Move,
        log: &mut impl Log,
    ) -> bool {
        let progress = self.walk(position, play, log, |_, _, _| true);
        self.finish(position, &progress, log)
    }

    pub(super) fn men_taken(&self, position: &Position, play: Move) -> usize {
        match play.taken {
            0 if self.parts.traits.traps => self.trapped(position, &play.first, &mut ()).size(),
            taken => taken.into(),
        }
    }
}

impl Search<'_> {
    /// Lists every move that goes on from `before` by `step`, the last of `route`.
    fn follow(&mut self, before: &Position, progress: &Progress, step: &Step, route: Route) {
        let (game, mut position, mut progress) = (self.game, before.clone(), progress.clone());
        game.make(&mut position, &mut progress, step, &mut ());
        if progress.stage == Stage::Done {
            game.finish(&mut position, &progress, &mut ());
            if self.is_new(position.key(game.board().size())) {
                self.moves.push(route.end(progress.taken));
            }
            return;
        }
        // Two routes can meet only after several steps.
        if let Stage::Chain { at, course } = progress.stage
            && progress.taken > 2
        {
            let size = game.board().size();
            let key = mix(position.key(size), &progress.lying, size);
            if !self.is_new(scramble(key ^ u64::from(at) << 16 ^ u64::from(course.0))) {
                return;
            }
        }
        let first = self.steps.len();
        game.next_steps(&position, &progress, &mut self.steps);
        let among = self.steps.len() - first;
        for choice in 0..among {
            let (next, route) = (self.steps[first + choice], route.then(choice, among));
            match self.shortcut(before, step, &next) {
                Some(true) => self
                    .moves
                    .push(route.end(progress.taken + u16::from(next.act != step.act))),
                Some(false) => {}
                None => self.follow(&position, &progress, &next, route),
            }
        }
        self.steps.truncate(first);
    }

    /// Whether to list a move of two steps, where it is plain without making
    /// the second that it ends the turn, and which other moves do the same.
    #[inline]
    fn shortcut(&self, before: &Position, first: &Step, second: &Step) -> Option<bool> {
        let parts = &self.game.parts;
        match (first.act, second.act) {
            (Act::Place(part, _), Act::Place(..))
                if first.act == second.act && parts.traits.pairs_commute =>
            {
                let Kind::Place(placing) = &parts.movers[usize::from(part)].kind else {
                    return None;
                };
                (!placing.due(before).any())
                    .then_some(self.routes == Routes::All || first.to < second.to)
            }
            (Act::Place(..) | Act::Move(_), Act::Remove(_)) if parts.traits.removes_one => {
                Some(true)
            }
            _ => None,
        }
    }

    fn is_new(&mut self, key: u64) -> bool {
        self.seen.insert(key) || (self.routes == Routes::All && self.moves.len() < MOST_ROUTES)
    }
}
