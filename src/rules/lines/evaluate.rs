//! How well a side stands, judged from the goals that its game gives it.

use std::sync::OnceLock;

use super::endings::Aim;
use super::position::Position;
use super::rays::{Along, Heading, Rays};
use super::{Lines, Parts};
use crate::rules::board::{Board, Cell, Places, distance};

pub const MAN: i32 = 100;
/// What a king is worth beyond a man.
const CROWN: i32 = 120;
/// For each place that a hunted piece could still reach.
const ROOM: i32 = 12;

/// What is worked out once for a game.
pub struct Guide {
    /// For each side, whether blocking the other is its only way to win.
    hunts: [bool; 2],
    /// Which places are neighbours. Most games never ask.
    neighbours: OnceLock<Rays>,
    ranks: [f64; 2],
}

impl Guide {
    pub fn new(board: &Board, parts: &Parts) -> Guide {
        let hunts = |side: usize| {
            let captures = parts
                .captors
                .iter()
                .any(|captor| captor.scope.kinds.has_side(side));
            let mut aims = parts.goals.0[side].iter();
            !captures && aims.any(|(aim, _)| matches!(aim, Aim::Blocked | Aim::Confined(_)))
        };
        Guide {
            hunts: [hunts(0), hunts(1)],
            neighbours: OnceLock::new(),
            ranks: board.extent().map(|corner| corner.1),
        }
    }
}

impl Lines {
    /// Both sides start near 0, so that a draw is neither sought nor shunned.
    pub(super) fn standing(&self, position: &Position, side: usize) -> i32 {
        let (start, own) = (&self.parts.start, &position.men[side]);
        let mut value = 0;
        if !self.parts.goals.counts_area() {
            value += MAN * (position.left(side) as i32 - start.left(side) as i32);
        }
        if self.parts.promotion.is_some() {
            let home = self.guide.ranks[side];
            let advance = |cell| (self.board().xy(cell).1 - home).abs() as i32;
            value += CROWN * (*own & position.kings).size() as i32;
            value += 2 * (*own - position.kings).iter().map(advance).sum::<i32>();
        }
        if self.guide.hunts[side] {
            value += ROOM * (self.board().size() as i32 - self.room(position, side ^ 1));
        }
        let aims = self.parts.goals.0[side].iter();
        value
            + aims
                .map(|(aim, _)| self.nearness(position, side, aim))
                .sum::<i32>()
    }

    /// How free a side is: its moves, and the places that it could walk to.
    fn room(&self, position: &Position, side: usize) -> i32 {
        let (own, blocked) = (&position.men[side], position.occupied());
        let next = |cell: Cell| {
            self.neighbours()
                .from(cell)
                .iter()
                .filter(|ray| !blocked.has(ray.next))
                .count()
        };
        let moves: usize = own.iter().map(next).sum();
        (2 * moves + self.spread(own, &blocked).size()) as i32 / 2
    }

    fn nearness(&self, position: &Position, side: usize, aim: &Aim) -> i32 {
        let own = position.men[side];
        let apart = |men: Places, goal: Places| {
            let nearest = |man| {
                goal.iter()
                    .map(|cell| distance(self.board().xy(man), self.board().xy(cell)))
                    .reduce(f64::min)
            };
            (10.0 * men.iter().filter_map(nearest).sum::<f64>()) as i32
        };
        match *aim {
            Aim::Filled(goal) => 30 * (own & goal).size() as i32 - apart(own - goal, goal - own),
            Aim::Arrived(goal) => -apart(own - goal, goal) / 2,
            Aim::Escaped(goal) => -2 * apart(own & position.kings, goal),
            Aim::Confined(pen) => -apart(position.men[side ^ 1], pen),
            Aim::Area => MAN * self.area(position, side) as i32 / 4,
            Aim::Rows { count: 2.., .. } => (self.parts.rows.iter())
                .map(|rows| MAN * rows.all(&own).count() as i32)
                .sum(),
            _ => 0,
        }
    }

    fn neighbours(&self) -> &Rays {
        (self.guide.neighbours)
            .get_or_init(|| Rays::new(self.board(), Along::Lines, Heading::Any, 0))
    }

    /// The empty places that can be reached from `men` through empty places.
    fn spread(&self, men: &Places, blocked: &Places) -> Places {
        let (rays, mut reached, mut edge) = (self.neighbours(), Places::NONE, *men);
        while edge.any() {
            let next = edge
                .iter()
                .flat_map(|cell| rays.from(cell))
                .map(|ray| ray.next);
            edge = Places::from_iter(next) - *blocked - reached;
            reached |= edge;
        }
        reached
    }

    /// The places that a side holds, and the empty ones that only it can reach.
    pub(super) fn area(&self, position: &Position, side: usize) -> usize {
        let spread = |side: usize| self.spread(&position.men[side], &position.occupied());
        position.men[side].size() + (spread(side) - spread(side ^ 1)).size()
    }
}
