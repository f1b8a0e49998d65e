//! Monte Carlo tree search with chance nodes, for any number of seats.
//!
//! Every simulation stops the same number of moves from the root and is scored
//! by the family's guess at the standing. Whole random games would say little
//! about one move of a long race, and some never end.

use std::ops::Range;

use crate::rules::{Family, GameState, MOST_SEATS, Outcome, Random, Turn};

/// Only this many moves, the best at first sight, are kept at a node.
const WIDEST: usize = 16;
const EXPLORATION: f32 = 0.35;
/// A change of standing by this much is worth half of what a win can be.
const SWING: f32 = 250.0;

type Rewards = [f32; MOST_SEATS];

struct Node<M> {
    /// `None` for the root and for throws.
    play: Option<M>,
    /// The moves, or every throw in the dice's order.
    children: Range<usize>,
    visits: f32,
    /// The sum of the rewards of the seat that chose it.
    reward: f32,
    /// That seat's reward at first sight, which steers the first visits.
    prior: f32,
}

struct Tree<'a, F: Family> {
    family: &'a F,
    nodes: Vec<Node<F::Move>>,
    /// Each seat's lead at the root. Rewards measure change from it, so that a
    /// seat far ahead or behind still tells good moves from bad.
    baseline: Rewards,
    horizon: usize,
    /// Positions that may still be looked at.
    left: i64,
    scratch: Vec<F::Move>,
}

pub fn choose<F: Family>(
    state: &GameState<F>,
    budget: u32,
    random: &mut Random,
) -> Option<F::Move> {
    let (family, root) = (state.family, state.position());
    let seats = family.evaluate(root).iter().flatten().count();
    let mut tree = Tree {
        family,
        nodes: vec![Node::new(None, 0.0)],
        baseline: leads(family, root),
        horizon: seats + 2,
        left: budget.into(),
        scratch: Vec::new(),
    };
    loop {
        tree.simulate(root.clone(), random);
        if tree.left <= 0 {
            break;
        }
    }
    // Of equally visited moves the first wins, which looked the best.
    let children = tree.nodes[tree.nodes[0].children.clone()].iter().rev();
    children.max_by(|a, b| a.visits.total_cmp(&b.visits))?.play
}

/// How far each seat's team stands above the average of the others.
fn leads<F: Family>(family: &F, position: &F::Position) -> Rewards {
    let standing = family.evaluate(position);
    std::array::from_fn(|seat| {
        let mean = |partners: bool| {
            let side = (0..).zip(standing).filter(|&(other, _)| {
                family.components().are_partners(seat as u8, other) == partners
            });
            let (sum, count) = side
                .filter_map(|(_, standing)| standing)
                .fold((0, 0), |(sum, count), standing| (sum + standing, count + 1));
            sum as f32 / count.max(1) as f32
        };
        mean(true) - mean(false)
    })
}

impl<M> Node<M> {
    fn new(play: Option<M>, prior: f32) -> Node<M> {
        Node {
            play,
            children: 0..0,
            visits: 0.0,
            reward: 0.0,
            prior,
        }
    }
}

impl<F: Family> Tree<'_, F> {
    /// Goes down the tree, adds a node, plays on at random to the horizon, and
    /// credits the path.
    fn simulate(&mut self, mut position: F::Position, random: &mut Random) {
        let (mut path, mut moves) = (Vec::new(), 0);
        let mut at = Some(0);
        self.left -= 1;
        while moves < self.horizon {
            let within = at.filter(|&node| node == 0 || self.nodes[node].visits > 0.0);
            match (self.family.turn(&position), &self.family.components().dice) {
                (Turn::Throw(seat), Some(dice)) => {
                    let throw = dice.roll(random);
                    self.family.throw(&mut position, throw);
                    at = within.map(|node| self.after_throw(node, dice.throws.len(), throw));
                    path.extend(at.map(|node| (node, seat)));
                }
                (Turn::Move(seat), _) => {
                    at = within.and_then(|node| self.select(node, &position, seat));
                    let Some(play) = at
                        .and_then(|node| self.nodes[node].play)
                        .or_else(|| self.any_move(&position, random))
                    else {
                        break;
                    };
                    self.family.play(&mut position, play, &mut ());
                    path.extend(at.map(|node| (node, seat)));
                    moves += 1;
                }
                _ => break,
            }
        }
        let rewards = self.rewards(&position);
        self.nodes[0].visits += 1.0;
        for (node, seat) in path {
            self.nodes[node].visits += 1.0;
            self.nodes[node].reward += rewards[usize::from(seat)];
        }
    }

    fn any_move(&mut self, position: &F::Position, random: &mut Random) -> Option<F::Move> {
        let play = self.family.sample(position, random, &mut self.scratch);
        self.left -= 1 + self.scratch.len() as i64;
        play
    }

    fn after_throw(&mut self, node: usize, throws: usize, throw: u8) -> usize {
        if self.nodes[node].children.is_empty() {
            self.adopt(node, (0..throws).map(|_| Node::new(None, 0.0)).collect());
        }
        self.nodes[node].children.start + usize::from(throw)
    }

    fn adopt(&mut self, parent: usize, children: Vec<Node<F::Move>>) {
        let first = self.nodes.len();
        self.nodes.extend(children);
        self.nodes[parent].children = first..self.nodes.len();
    }

    fn select(&mut self, node: usize, position: &F::Position, seat: u8) -> Option<usize> {
        if self.nodes[node].children.is_empty() {
            self.expand(node, position, seat);
        }
        self.left -= 1;
        // Square roots are exact on every machine, as logarithms are not.
        let eagerness = EXPLORATION * (self.nodes[node].visits + 1.0).sqrt().sqrt();
        let urgency = |&child: &usize| {
            let Node {
                visits,
                reward,
                prior,
                ..
            } = self.nodes[child];
            (reward + 2.0 * prior) / (visits + 2.0) + eagerness / (visits + 1.0).sqrt()
        };
        self.nodes[node]
            .children
            .clone()
            .rev()
            .max_by(|a, b| urgency(a).total_cmp(&urgency(b)))
    }

    fn expand(&mut self, node: usize, position: &F::Position, seat: u8) {
        self.family.moves(position, &mut self.scratch);
        self.left -= self.scratch.len() as i64;
        let child = |&play: &F::Move| {
            let next = self.family.after(position, play);
            Node::new(Some(play), self.rewards(&next)[usize::from(seat)])
        };
        let mut children: Vec<_> = self.scratch.iter().map(child).collect();
        children.sort_by(|a, b| b.prior.total_cmp(&a.prior));
        children.truncate(WIDEST);
        self.adopt(node, children);
    }

    /// From -1 for a loss to 1 for a win.
    fn rewards(&self, position: &F::Position) -> Rewards {
        let leads = match self.family.turn(position) {
            Turn::Over(Outcome {
                winner: Some(winner),
                ..
            }) => {
                return std::array::from_fn(|seat| {
                    if self.family.components().are_partners(winner, seat as u8) {
                        1.0
                    } else {
                        -1.0
                    }
                });
            }
            Turn::Over(_) => [0.0; MOST_SEATS],
            _ => leads(self.family, position),
        };
        std::array::from_fn(|seat| {
            let change = leads[seat] - self.baseline[seat];
            0.9 * change / (change.abs() + SWING)
        })
    }
}
