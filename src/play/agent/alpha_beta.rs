//! Alpha-beta search with iterative deepening, for two seats and no dice.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use crate::rules::{Family, GameState, Outcome, Random, Turn};

const WIN: i32 = 1_000_000;
const DEEPEST: i32 = 40;
/// How far captures are followed past the horizon.
const CAPTURES: i32 = 4;

/// The best of `moves`, of which there are several.
pub fn choose<F: Family>(
    state: &GameState<F>,
    mut moves: Vec<F::Move>,
    budget: u32,
    random: &mut Random,
) -> F::Move {
    let repeats_stop = state.family.components().limits.repetitions.is_some();
    let mut search = Search {
        family: state.family,
        seen: if repeats_stop { state.seen() } else { &[] },
        left: budget.into(),
        killers: vec![None; (DEEPEST + CAPTURES + 2) as usize],
    };
    // Equal moves are told apart by lot, so that games differ by seed.
    moves.shuffle(random);
    for depth in 1..=DEEPEST {
        let mut best = -WIN - 1;
        for index in 0..moves.len() {
            let Some(value) =
                search.after(state.position(), moves[index], depth, 0, [best, WIN + 1])
            else {
                return moves[0];
            };
            if value > best {
                best = value;
                moves[..=index].rotate_right(1);
            }
        }
        if best.abs() > WIN / 2 {
            break;
        }
    }
    moves[0]
}

struct Search<'a, F: Family> {
    family: &'a F,
    /// Positions that have stood before. Going back to one counts as a draw.
    seen: &'a [u64],
    /// Positions that may still be looked at.
    left: i64,
    /// At each ply, the last quiet move that caused a cut-off.
    killers: Vec<Option<F::Move>>,
}

impl<F: Family> Search<'_, F> {
    /// The value of a move to the seat that makes it; `None` when the budget
    /// has run out.
    fn after(
        &mut self,
        position: &F::Position,
        play: F::Move,
        depth: i32,
        ply: i32,
        [alpha, beta]: [i32; 2],
    ) -> Option<i32> {
        self.left -= 1;
        (self.left >= 0).then_some(())?;
        let Turn::Move(seat) = self.family.turn(position) else {
            return Some(0);
        };
        let next = self.family.after(position, play);
        match self.family.turn(&next) {
            Turn::Over(outcome) => Some(value_of(outcome, seat, ply)),
            _ if self.seen.contains(&self.family.key(&next)) => Some(0),
            Turn::Move(same) if same == seat => {
                self.best(&next, seat, depth - 1, ply + 1, [alpha, beta])
            }
            _ => Some(-self.best(&next, seat ^ 1, depth - 1, ply + 1, [-beta, -alpha])?),
        }
    }

    fn best(
        &mut self,
        position: &F::Position,
        seat: u8,
        depth: i32,
        ply: i32,
        [mut alpha, beta]: [i32; 2],
    ) -> Option<i32> {
        let mut moves = Vec::with_capacity(48);
        self.family.moves(position, &mut moves);
        if moves.is_empty() {
            return Some(value_of(self.family.stuck(position), seat, ply));
        }
        let gain = |play: F::Move| self.family.gain(position, play);
        if depth <= 0 {
            let standing = self
                .family
                .evaluate(position)
                .map(Option::unwrap_or_default);
            alpha = alpha.max(standing[usize::from(seat)] - standing[usize::from(seat ^ 1)]);
            if alpha >= beta || depth <= -CAPTURES {
                return Some(alpha);
            }
            moves.retain(|&play| gain(play) > 0);
        }
        let killer = self.killers[ply as usize];
        moves.sort_by_cached_key(|&play| Reverse(2 * gain(play) + i32::from(Some(play) == killer)));
        for play in moves {
            alpha = alpha.max(self.after(position, play, depth, ply, [alpha, beta])?);
            if alpha >= beta {
                if self.family.gain(position, play) == 0 {
                    self.killers[ply as usize] = Some(play);
                }
                break;
            }
        }
        Some(alpha)
    }
}

/// A sooner win is better, and so is a later loss.
fn value_of(outcome: Outcome, seat: u8, ply: i32) -> i32 {
    match outcome.winner {
        None => 0,
        Some(winner) if winner == seat => WIN - ply,
        Some(_) => ply - WIN,
    }
}
