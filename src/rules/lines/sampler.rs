//! A random move in a game like morris, drawn without listing the moves.
//!
//! Each removal is a move of its own, so a list must try every step for a row.
//! On a small board the steps are the bits of one word, and so those that close
//! a row can be counted. Nearly all of it is looked up, and does not branch.

use std::ops::BitOr;

use super::Parts;
use super::capture::Kind as Capture;
use super::capture::mill::Mill;
use super::capturing::Duty;
use super::moves::{Kind, Mover};
use super::position::{Piece, Position};
use super::scope::Kinds;
use super::turn::{Act, Step};
use super::whole::{Move, Route};
use crate::rules::bits;
use crate::rules::board::{Board, Cell, Places};
use crate::rules::family::{Random, pick};

const WORD: usize = 64;
const BYTES: usize = 3;
/// The most rows through one place.
const LAYERS: usize = 4;

/// A set of places for each layer, 32 bits apart. A place in the first stands
/// for the first row through it, in the second for its second, and so on.
type Layers = u128;

pub struct Sampler {
    everywhere: u64,
    /// Every step that the board has.
    steps: Vec<Step>,
    steps_from: Table<u64>,
    steps_to: Table<u64>,
    /// By place, the rows through it.
    rows: Vec<Vec<u64>>,
    every_row: Layers,
    /// The rows that need a man on these places, as seen from their others.
    needing: Table<Layers>,
    /// For each layer in use, the steps that come into a row from outside it.
    entering: Vec<u64>,
    mill: Mill,
    on_placing: bool,
    /// The number of the part that places.
    place: u8,
    /// That of the part that flies, with the most men that a side may have for it.
    fly: Option<(u8, usize)>,
}

/// The union of a set for each of some places, looked up eight places at a time.
struct Table<T>(Box<[[T; 256]; BYTES]>);

impl<T: Copy + Default + BitOr<Output = T>> Table<T> {
    fn new(of: impl Fn(Cell) -> T) -> Self {
        Table(Box::new(std::array::from_fn(|byte| {
            let each: [T; 8] = std::array::from_fn(|bit| of((8 * byte + bit) as Cell));
            std::array::from_fn(|set| {
                bits::each(set as u64).fold(T::default(), |all, bit| all | each[bit])
            })
        })))
    }

    #[inline]
    fn get(&self, places: u64) -> T {
        let sets = self.0.iter().zip(places.to_le_bytes());
        sets.fold(T::default(), |all, (sets, byte)| {
            all | sets[usize::from(byte)]
        })
    }
}

#[inline]
fn word(places: &Places) -> u64 {
    places.words(WORD)[0]
}

#[inline]
fn layer(layers: Layers, index: usize) -> u64 {
    (layers >> (32 * index)) as u32 as u64
}

/// The places that are in any layer.
#[inline]
fn flat(layers: Layers) -> u64 {
    (0..LAYERS).fold(0, |all, index| all | layer(layers, index))
}

/// The indices of the items that pass a test.
fn set_of<T>(items: &[T], test: impl Fn(&T) -> bool) -> u64 {
    (items.iter().rev()).fold(0, |set, item| set << 1 | u64::from(test(item)))
}

/// Whether nothing limits placing, moving and the removal of one man for a row.
fn is_plain(board: &Board, parts: &Parts) -> bool {
    let (all, men) = (
        Places::from_iter(board.all()),
        Kinds::those(|_, piece| piece == Piece::Man),
    );
    let is_free = |mover: &Mover| {
        (mover.from, mover.to) == (all, all)
            && mover.guarded.is_none()
            && (mover.scope.kinds, mover.scope.from_move) == (men, 1)
    };
    board.size() <= 8 * BYTES
        && parts.traits.kinds == men
        && parts.traits.removes_one
        && !parts.traits.restricts
        && parts
            .captors
            .iter()
            .all(|captor| (captor.scope.kinds, captor.scope.men) == (men, None))
        && parts.capturing.duty == Duty::Optional
        && parts.turns.passed.is_none()
        && parts.movers.iter().all(is_free)
}

impl Sampler {
    /// None unless the game has just these parts: placing, then steps, perhaps
    /// flight, and capture by a row.
    pub fn new(board: &Board, parts: &Parts) -> Option<Sampler> {
        let captor = parts.captors.first().filter(|_| is_plain(board, parts))?;
        let Capture::Row(
            mill @ Mill {
                by_leaving: false, ..
            },
        ) = captor.kind
        else {
            return None;
        };
        let (mut place, mut step, mut fly) = (None, None, None);
        for (part, mover) in (0..).zip(&parts.movers) {
            let is_first = match (&mover.kind, mover.scope.men) {
                (Kind::Place(placing), None) if mover.compulsory && placing.is_plain() => {
                    place.replace(part).is_none()
                }
                (Kind::Slide { rays, range: 1, .. }, None) if rays[0] == rays[1] => {
                    step.replace((part, &rays[0])).is_none()
                }
                // A flight that is listed first stands for a step to the same place.
                (Kind::Fly, Some(most)) if step.is_none() => {
                    fly.replace((part, most.into())).is_none()
                }
                _ => false,
            };
            is_first.then_some(())?;
        }
        let (part, rays) = step?;
        let from = |cell| {
            rays.from(cell)
                .iter()
                .map(move |ray| Step::new(Act::Move(part), cell, ray.next).on(ray.course))
        };
        let mut steps = Vec::from_iter(board.all().flat_map(from));
        steps.dedup_by_key(|step| (step.from, step.to));
        let all = parts.rows.as_ref()?.shortest(board)?;
        let through = |cell| all.iter().filter(|row| row.has(cell)).map(word).collect();
        let rows: Vec<Vec<u64>> = board.all().map(through).collect();
        let layers = rows.iter().map(Vec::len).max()?;
        (steps.len() <= WORD && layers <= LAYERS).then_some(())?;
        let rows_where = |test: &dyn Fn(usize, u64) -> bool| {
            let each = rows.iter().enumerate().flat_map(|(cell, rows)| {
                let rows = rows.iter().enumerate();
                rows.map(move |(layer, &row)| Layers::from(test(cell, row)) << (32 * layer + cell))
            });
            each.fold(0, BitOr::bitor)
        };
        let enters = |step: &Step, layer: usize| {
            let row = rows[usize::from(step.to)].get(layer);
            row.is_some_and(|row| row >> step.from & 1 == 0)
        };
        Some(Sampler {
            everywhere: word(&board.all().collect()),
            steps_from: Table::new(|cell| set_of(&steps, |step| step.from == cell)),
            steps_to: Table::new(|cell| set_of(&steps, |step| step.to == cell)),
            every_row: rows_where(&|_, _| true),
            needing: Table::new(|man| {
                rows_where(&|cell, row| cell != usize::from(man) && row >> man & 1 != 0)
            }),
            entering: (0..layers)
                .map(|layer| set_of(&steps, |step| enters(step, layer)))
                .collect(),
            steps,
            rows,
            mill,
            on_placing: captor.on_placing,
            place: place?,
            fly,
        })
    }

    /// The rows that have these men on all their other places.
    #[inline]
    fn completed(&self, men: u64) -> Layers {
        self.every_row & !self.needing.get(!men)
    }

    /// The position must have no heaps.
    #[inline(always)]
    pub fn sample(&self, position: &Position, random: &mut Random) -> Option<Move> {
        let (own, enemy) = (word(position.own()), word(position.enemy()));
        let (empty, open) = (self.everywhere & !own & !enemy, self.completed(own));
        let removals = self.removable(enemy).max(1);
        let is_placing = position.in_hand(position.mover()) > 0 && empty != 0;
        let (all, closing) = match self.fly {
            _ if is_placing => (empty, if self.on_placing { flat(open) } else { 0 }),
            Some((part, most)) if !position.own().exceeds(most) => {
                return self.flight(part, (own, empty), open, removals, random);
            }
            _ => {
                let closing = (self.entering.iter().enumerate())
                    .fold(0, |all, (index, entering)| {
                        all | entering & self.steps_to.get(layer(open, index))
                    });
                (self.steps_from.get(own) & self.steps_to.get(empty), closing)
            }
        };
        let closing = all & closing;
        let (index, removal) = draw(all.count_ones(), closing.count_ones(), removals, random)?;
        let chosen = bits::nth(if removal == 0 { all } else { closing }, index);
        let step = match is_placing {
            true => Step::new(
                Act::Place(self.place, Piece::Man),
                chosen as Cell,
                chosen as Cell,
            ),
            false => self.steps[chosen],
        };
        Some(with_removal(step, removal, removals))
    }

    fn flight(
        &self,
        part: u8,
        (own, empty): (u64, u64),
        open: Layers,
        removals: u32,
        random: &mut Random,
    ) -> Option<Move> {
        let closers = |cell: usize| {
            let rows = self.rows[cell].iter().enumerate();
            let open = rows.filter(|&(index, _)| layer(open, index) >> cell & 1 != 0);
            open.fold(0, |men, (_, row)| men | own & !row)
        };
        let gaps = || bits::each(flat(open) & empty);
        let (men, closings) = (
            own.count_ones(),
            gaps().map(|gap| closers(gap).count_ones()).sum(),
        );
        let (index, removal) = draw(men * empty.count_ones(), closings, removals, random)?;
        let (from, to) = match removal {
            0 => (bits::nth(own, index % men), bits::nth(empty, index / men)),
            _ => gaps()
                .flat_map(|gap| bits::each(closers(gap)).map(move |from| (from, gap)))
                .nth(index as usize)?,
        };
        Some(with_removal(
            Step::new(Act::Move(part), from as Cell, to as Cell),
            removal,
            removals,
        ))
    }

    #[inline]
    fn removable(&self, enemy: u64) -> u32 {
        let guarded = if self.mill.protected {
            flat(self.completed(enemy))
        } else {
            0
        };
        let loose = enemy & !guarded;
        (if loose == 0 && self.mill.unless_all {
            enemy
        } else {
            loose
        })
        .count_ones()
    }
}

/// A step's index, and which removal follows it. Every step is counted once,
/// with the first removal. One that closes a row is counted again for each
/// other removal, and its index is then among those that close one.
#[inline]
fn draw(steps: u32, closings: u32, removals: u32, random: &mut Random) -> Option<(u32, u32)> {
    let drawn = pick((steps + closings * (removals - 1)) as usize, random)? as u32;
    Some(match drawn.checked_sub(steps) {
        Some(extra) => (extra % closings, 1 + extra / closings),
        None => (drawn, 0),
    })
}

#[inline]
fn with_removal(step: Step, removal: u32, among: u32) -> Move {
    Route::new(step)
        .then(removal as usize, among as usize)
        .end(0)
}
