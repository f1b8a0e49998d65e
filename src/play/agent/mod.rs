//! Opponents. None knows any game by name, and budgets count positions rather
//! than time, so that a seed repeats exactly.

mod alpha_beta;
mod mcts;

use std::fmt;
use std::str::FromStr;

use rand::SeedableRng;

use crate::mistake::unknown;
use crate::rules::{Family, GameState, Match, Notation, Random, Turn, by_family};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    /// Uniform over the legal moves.
    Random,
    /// Looks at about this many positions for a move.
    Search(u32),
}

const MOST_NODES: u32 = 50_000_000;

impl Agent {
    pub const DEFAULT: Agent = Agent::Search(30_000);
    pub const NAMED: [(&str, Agent); 4] = [
        ("random", Agent::Random),
        ("weak", Agent::Search(1_500)),
        ("medium", Agent::DEFAULT),
        ("strong", Agent::Search(600_000)),
    ];

    /// `None` if the seat to move has no move.
    #[inline(always)]
    pub fn choose<F: Family>(
        self,
        state: &GameState<F>,
        random: &mut Random,
        scratch: &mut Vec<F::Move>,
    ) -> Option<F::Move> {
        match self {
            Agent::Random => state.family.sample(state.position(), random, scratch),
            Agent::Search(budget) => Agent::search(state, budget, random),
        }
    }

    #[inline(never)]
    fn search<F: Family>(
        state: &GameState<F>,
        budget: u32,
        random: &mut Random,
    ) -> Option<F::Move> {
        let (components, moves) = (state.family.components(), state.moves());
        match moves[..] {
            [] => None,
            [forced] => Some(forced),
            _ if components.dice.is_none() && components.seats.len() == 2 => {
                Some(alpha_beta::choose(state, moves, budget, random))
            }
            _ => mcts::choose(state, budget, random),
        }
    }

    /// The move it makes at a match where one is due.
    pub fn reply(self, current: &Match, seed: u64) -> Option<String> {
        matches!(current.turn(), Turn::Move(_)).then_some(())?;
        let mut random = generator(seed, 2 * current.moves_made() as u64 + 1);
        by_family!(current.state(), state => {
            let play = self.choose(state, &mut random, &mut Vec::new())?;
            Some(state.family.write_move(state.position(), play))
        })
    }
}

/// The throw at a match where one is due. Each move has generators of its own,
/// so a seed gives one game however often it is resumed, and an undo brings no
/// better throw.
pub fn throw(current: &Match, seed: u64) -> Option<String> {
    let dice = current
        .game
        .components()
        .dice
        .as_ref()
        .filter(|_| matches!(current.turn(), Turn::Throw(_)))?;
    let throw = dice.roll(&mut generator(seed, 2 * current.moves_made() as u64));
    Some(dice.throws[usize::from(throw)].text.clone())
}

/// One of the independent generators that a seed gives.
pub fn generator(seed: u64, stream: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(stream);
    random
}

impl FromStr for Agent {
    type Err = String;

    fn from_str(text: &str) -> Result<Agent, String> {
        if let Some(nodes) = text.strip_prefix("search:") {
            let nodes = nodes
                .parse()
                .ok()
                .filter(|nodes| (1..=MOST_NODES).contains(nodes));
            return nodes.map(Agent::Search).ok_or(format!(
                "`search:` takes a number of positions, from 1 to {MOST_NODES}"
            ));
        }
        let named = Agent::NAMED
            .into_iter()
            .chain([("search", Agent::DEFAULT), ("computer", Agent::DEFAULT)]);
        let found = named
            .into_iter()
            .find(|&(name, _)| name == text)
            .map(|(_, agent)| agent);
        found.ok_or_else(|| {
            unknown(
                "agent",
                text,
                Agent::NAMED
                    .map(|(name, _)| name)
                    .into_iter()
                    .chain(["search:N"]),
            )
        })
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (Agent::NAMED.iter().find(|(_, agent)| agent == self), self) {
            (None, Agent::Search(nodes)) => write!(f, "search:{nodes}"),
            (named, _) => f.write_str(named.map_or("random", |(name, _)| name)),
        }
    }
}
