//! A random move in a game like morris, drawn without listing the moves.
//!
//! Each removal is a move of its own, so a list must try every step for a row.
//! On a small board the steps, and the gaps in rows, are each the bits of one
//! word, and the few steps that close a row can be counted.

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
use crate::rules::board::{Board, Cell, Places};
use crate::rules::family::{Random, pick};

const WORD: usize = 64;
const BYTES: usize = 3;

pub struct Sampler {
    everywhere: u64,
    /// Every step that the board has.
    steps: Vec<Step>,
    /// Each place of each row, as the one that is still to be filled.
    gaps: Vec<Gap>,
    /// For each byte of a set of places, what those places touch.
    touched: Vec<[Touched; 256]>,
    mill: Mill,
    on_placing: bool,
    /// The number of the part that places.
    place: u8,
    /// That of the part that flies, with the most men that a side may have for it.
    fly: Option<(u8, u32)>,
}

struct Gap {
    cell: Cell,
    row: u64,
    /// The places from which a man can step into it.
    near: u64,
    /// The earlier gaps at the same place.
    twins: u64,
}

/// Sets of steps and of gaps.
#[derive(Clone, Copy, Default)]
struct Touched {
    steps_from: u64,
    steps_to: u64,
    gaps_at: u64,
    /// The gaps whose rows need a man there.
    gaps_beside: u64,
}

impl BitOr for Touched {
    type Output = Touched;

    #[inline]
    fn bitor(self, other: Touched) -> Touched {
        Touched {
            steps_from: self.steps_from | other.steps_from,
            steps_to: self.steps_to | other.steps_to,
            gaps_at: self.gaps_at | other.gaps_at,
            gaps_beside: self.gaps_beside | other.gaps_beside,
        }
    }
}

#[inline]
fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

#[inline]
fn nth(set: u64, index: u32) -> usize {
    (0..index)
        .fold(set, |set, _| set & (set - 1))
        .trailing_zeros() as usize
}

#[inline]
fn word(places: &Places) -> u64 {
    places.words(WORD)[0]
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
        let rows = parts.rows.as_ref()?.shortest(board)?;
        (steps.len() <= WORD && rows.iter().map(Places::size).sum::<usize>() <= WORD)
            .then_some(())?;
        let mut gaps: Vec<Gap> = Vec::new();
        for (cell, row) in rows
            .iter()
            .flat_map(|row| row.iter().map(|cell| (cell, word(row))))
        {
            let near = word(&rays.from(cell).iter().map(|ray| ray.next).collect());
            gaps.push(Gap {
                cell,
                row,
                near,
                twins: set_of(&gaps, |gap| gap.cell == cell),
            });
        }
        let touch = |cell: Cell| Touched {
            steps_from: set_of(&steps, |step| step.from == cell),
            steps_to: set_of(&steps, |step| step.to == cell),
            gaps_at: set_of(&gaps, |gap| gap.cell == cell),
            gaps_beside: set_of(&gaps, |gap| gap.cell != cell && gap.row >> cell & 1 != 0),
        };
        let table = |byte: usize| {
            let each: [Touched; 8] = std::array::from_fn(|bit| touch((8 * byte + bit) as Cell));
            std::array::from_fn(|set| {
                bits(set as u64).fold(Touched::default(), |all, bit| all | each[bit])
            })
        };
        Some(Sampler {
            everywhere: word(&board.all().collect()),
            touched: (0..BYTES).map(table).collect(),
            steps,
            gaps,
            mill,
            on_placing: captor.on_placing,
            place: place?,
            fly,
        })
    }

    #[inline]
    fn touch(&self, places: u64) -> Touched {
        let (bytes, tables) = (places.to_le_bytes(), &self.touched[..BYTES]);
        (0..BYTES).fold(Touched::default(), |all, byte| {
            all | tables[byte][usize::from(bytes[byte])]
        })
    }

    /// The position must have no heaps.
    #[inline]
    pub fn sample(&self, position: &Position, random: &mut Random) -> Option<Move> {
        let (own, enemy) = (word(position.own()), word(position.enemy()));
        let (empty, in_hand) = (
            self.everywhere & !own & !enemy,
            position.in_hand(position.mover()),
        );
        let is_placing = in_hand > 0 && empty != 0;
        let men = own.count_ones();
        let fly = self.fly.filter(|&(_, most)| men <= most && !is_placing);
        let steps = self.touch(own).steps_from & self.touch(empty).steps_to;
        let plain = match (is_placing, fly) {
            (true, _) => empty.count_ones(),
            (false, Some(_)) => men * empty.count_ones(),
            (false, None) => steps.count_ones(),
        };

        let open = self.touch(empty).gaps_at & !self.touch(!own).gaps_beside;
        let open = if is_placing && !self.on_placing {
            0
        } else {
            open
        };
        // The men that can close a gap, of which one in hand is the first bit.
        // One that closes two rows at once counts for the first.
        let closers = |gap: usize| {
            let able = |gap: &Gap| match (is_placing, fly) {
                (true, _) => 1,
                (false, Some(_)) => own & !gap.row,
                (false, None) => own & !gap.row & gap.near,
            };
            let gap = &self.gaps[gap];
            bits(open & gap.twins).fold(able(gap), |men, twin| men & !able(&self.gaps[twin]))
        };
        let closings: u32 = bits(open).map(|gap| closers(gap).count_ones()).sum();
        let removals = if closings > 0 {
            self.removable(enemy).max(1)
        } else {
            1
        };

        // Every step is counted once, and one that closes a row once more for
        // each removal after the first.
        let drawn = pick((plain + closings * (removals - 1)) as usize, random)? as u32;
        let (from, to, removal) = match (drawn.checked_sub(plain), fly) {
            (Some(extra), _) => {
                let mut all =
                    bits(open).flat_map(|gap| bits(closers(gap)).map(move |from| (from, gap)));
                let (from, gap) = all.nth((extra % closings) as usize)?;
                (from, self.gaps[gap].cell.into(), 1 + extra / closings)
            }
            (None, _) if is_placing => (0, nth(empty, drawn), 0),
            (None, Some(_)) => (nth(own, drawn % men), nth(empty, drawn / men), 0),
            (None, None) => return Some(Route::new(self.steps[nth(steps, drawn)]).end(0)),
        };
        let (from, to) = (from as Cell, to as Cell);
        let step = match fly {
            _ if is_placing => Step::new(Act::Place(self.place, Piece::Man), to, to),
            Some((part, _)) => Step::new(Act::Move(part), from, to),
            None => {
                self.steps[bits(steps)
                    .find(|&step| (self.steps[step].from, self.steps[step].to) == (from, to))?]
            }
        };
        Some(
            Route::new(step)
                .then(removal as usize, removals as usize)
                .end(0),
        )
    }

    #[inline]
    fn removable(&self, enemy: u64) -> u32 {
        let whole = self.touch(enemy).gaps_at & !self.touch(!enemy).gaps_beside;
        let guarded = bits(whole).filter(|_| self.mill.protected);
        let loose = guarded.fold(enemy, |loose, gap| loose & !self.gaps[gap].row);
        (if loose == 0 && self.mill.unless_all {
            enemy
        } else {
            loose
        })
        .count_ones()
    }
}
