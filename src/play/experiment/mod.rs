//! Experiments: many games between opponents, counted.
//!
//! Game number `n` of a seed is always the same game, and every count is a
//! whole number, so the result does not depend on how threads share the work.

mod comparison;
mod statistics;
mod tally;

use rayon::prelude::*;

pub use comparison::{Comparison, Decided, Difference, Measure, compare};
pub use statistics::Estimate;
pub use tally::{BRANCHING_STRIDE, Tally};

use super::agent::{Agent, generator};
use crate::rules::{
    Events, Family, GameState, MOST_SEATS, Match, Notation, Outcome, Turn, by_family,
};

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub games: u64,
    pub seed: u64,
    /// By seat.
    pub agents: [Agent; MOST_SEATS],
}

/// What is kept of one game.
#[derive(Clone, Debug)]
struct Played {
    outcome: Outcome,
    moves: u64,
    events: Events,
    /// The sum of the numbers of legal moves where they were counted, and at
    /// how many moves that was.
    branching: [u64; 2],
}

/// Plays `plan.games` games from `start` on the current pool of threads.
/// `progress` is called after each.
pub fn simulate(start: &Match, plan: &Plan, progress: &(dyn Fn() + Sync)) -> Tally {
    let add = |tally: Tally, number| {
        let played = play(start, plan, number);
        progress();
        tally.with(&played)
    };
    (0..plan.games)
        .into_par_iter()
        .fold(Tally::default, add)
        .reduce(Tally::default, Tally::merged)
}

fn play(start: &Match, plan: &Plan, number: u64) -> Played {
    by_family!(start.state(), state => play_out(state.clone(), plan, number, None))
}

/// The same game again, with every throw and move written down.
fn transcript<'g>(start: &Match<'g>, plan: &Plan, number: u64) -> Match<'g> {
    let mut script = Vec::new();
    by_family!(start.state(), state => play_out(state.clone(), plan, number, Some(&mut |state, play| {
        let (family, position) = (state.family, state.position());
        let throw = family.thrown(position).zip(family.components().dice.as_ref());
        script.extend(throw.map(|(throw, dice)| dice.throws[usize::from(throw)].text.clone()));
        script.push(family.write_move(position, play));
    })));
    let mut current = start.clone();
    let mut script = script.iter().skip(start.throw().is_some().into());
    script
        .try_for_each(|text| current.enter(text))
        .expect("the engine accepts its own moves");
    current
}

/// Is shown each move before it is made. It is no type parameter, so that the
/// loop is compiled once for a family, with the family's own code inlined.
type Watch<'w, F> = &'w mut dyn FnMut(&GameState<F>, <F as Family>::Move);

/// Throws and choices have a generator each, so that two games of one number
/// get the same throws even after their players have chosen differently.
#[inline(never)]
fn play_out<F: Family>(
    mut state: GameState<F>,
    plan: &Plan,
    number: u64,
    mut watch: Option<Watch<F>>,
) -> Played {
    let (mut throws, mut choices) = (
        generator(plan.seed, 2 * number),
        generator(plan.seed, 2 * number + 1),
    );
    let (family, mut scratch) = (state.family, Vec::new());
    let (mut moves, mut events, mut branching) = (0, family.components().events.log(), [0, 0]);
    let outcome = loop {
        match state.next() {
            Turn::Over(outcome) => break outcome,
            Turn::Throw(_) => state.throw(
                family
                    .components()
                    .dice
                    .as_ref()
                    .map_or(0, |dice| dice.roll(&mut throws)),
            ),
            Turn::Move(seat) => {
                let Some(play) =
                    plan.agents[usize::from(seat)].choose(&state, &mut choices, &mut scratch)
                else {
                    break family.stuck(state.position());
                };
                if (moves + number).is_multiple_of(BRANCHING_STRIDE) {
                    branching = [
                        branching[0] + family.count_moves(state.position(), &mut scratch) as u64,
                        branching[1] + 1,
                    ];
                }
                if let Some(watch) = &mut watch {
                    watch(&state, play);
                }
                state.play(play, &mut events);
                moves += 1;
            }
        }
    };
    Played {
        outcome,
        moves,
        events,
        branching,
    }
}
