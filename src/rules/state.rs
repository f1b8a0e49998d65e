//! The state of one game: its position, and what the limits must remember.

use super::ending::{Ending, Outcome};
use super::events::Log;
use super::family::{Family, Turn};
use super::limits::Limit;
use super::seen::Seen;

pub struct GameState<'g, F: Family> {
    pub family: &'g F,
    position: F::Position,
    moves: u32,
    seen: Seen,
    stopped: bool,
}

impl<F: Family> Clone for GameState<'_, F> {
    fn clone(&self) -> Self {
        GameState {
            position: self.position.clone(),
            seen: self.seen.clone(),
            ..*self
        }
    }
}

impl<'g, F: Family> GameState<'g, F> {
    pub fn new(family: &'g F, position: F::Position) -> Self {
        let mut seen = Seen::default();
        seen.add(family.key(&position));
        GameState {
            family,
            position,
            moves: 0,
            seen,
            stopped: false,
        }
    }

    pub fn position(&self) -> &F::Position {
        &self.position
    }

    /// The keys of the positions that could be repeated.
    pub fn seen(&self) -> &[u64] {
        self.seen.keys()
    }

    /// What comes next. A seat that is to move may yet prove to have no move.
    #[inline]
    pub fn next(&self) -> Turn {
        if self.stopped {
            Turn::Over(Outcome::drawn(Ending::LIMIT))
        } else {
            self.family.turn(&self.position)
        }
    }

    /// What comes next, having looked for a move.
    pub fn turn(&self) -> Turn {
        match self.next() {
            Turn::Move(_) if !self.family.can_move(&self.position) => {
                Turn::Over(self.family.stuck(&self.position))
            }
            turn => turn,
        }
    }

    pub fn moves(&self) -> Vec<F::Move> {
        let mut moves = Vec::new();
        if let Turn::Move(_) = self.next() {
            self.family.moves(&self.position, &mut moves);
        }
        moves
    }

    #[inline]
    pub fn throw(&mut self, throw: u8) {
        self.family.throw(&mut self.position, throw);
    }

    #[inline(always)]
    pub fn play(&mut self, play: F::Move, log: &mut impl Log) {
        let progress = self.family.play(&mut self.position, play, log);
        self.moves += 1;
        if self.at_limit(progress) {
            self.stop(log);
        }
    }

    #[cold]
    fn stop(&mut self, log: &mut impl Log) {
        let has_moves_left = self.moves < self.family.components().limits.moves;
        if has_moves_left && self.family.deadlock(&mut self.position, log) {
            self.seen.clear();
        } else {
            // A move that ends the game by its own rules counts as that.
            self.stopped = !matches!(self.turn(), Turn::Over(_));
        }
    }

    #[inline(always)]
    fn at_limit(&mut self, progress: bool) -> bool {
        let limits = &self.family.components().limits;
        if limits.repetitions.is_none() && limits.quiet_moves.is_none() {
            return self.moves >= limits.moves;
        }
        if progress {
            self.seen.clear();
        }
        let stood = self.seen.add(self.family.key(&self.position));
        self.moves >= limits.moves
            || limits
                .quiet_moves
                .is_some_and(|most| self.seen().len() > most as usize)
            || limits.repetitions.is_some_and(|most| stood >= most.into())
    }

    /// The limit that has stopped play, if one has.
    pub fn limit(&self) -> Option<Limit> {
        let limits = &self.family.components().limits;
        let stood = self.seen.times_of_last();
        let repeated = limits.repetitions.filter(|&most| stood >= most.into());
        let quiet = limits
            .quiet_moves
            .filter(|&most| self.seen().len() > most as usize);
        let reached = repeated
            .map(Limit::Repetitions)
            .or(quiet.map(Limit::QuietMoves));
        self.stopped
            .then(|| reached.unwrap_or(Limit::Moves(limits.moves)))
    }

    /// The number of ways to play `depth` more moves, ignoring the limits.
    /// Every throw is followed, and uses up no depth.
    pub fn perft(&self, depth: usize) -> u64 {
        perft(self.family, &self.position, &mut vec![Vec::new(); depth])
    }
}

fn perft<F: Family>(family: &F, position: &F::Position, plies: &mut [Vec<F::Move>]) -> u64 {
    if plies.is_empty() {
        return 1;
    }
    match family.turn(position) {
        Turn::Over(_) => 0,
        Turn::Throw(_) => {
            let throws = family
                .components()
                .dice
                .as_ref()
                .map_or(0, |dice| dice.throws.len());
            let after = |throw| {
                let mut next = position.clone();
                family.throw(&mut next, throw);
                perft(family, &next, plies)
            };
            (0..throws as u8).map(after).sum()
        }
        Turn::Move(_) if plies.len() == 1 => family.count_moves(position, &mut plies[0]) as u64,
        Turn::Move(_) => {
            let (moves, deeper) = plies.split_at_mut(1);
            family.moves(position, &mut moves[0]);
            let after = |&play| perft(family, &family.after(position, play), deeper);
            moves[0].iter().map(after).sum()
        }
    }
}
