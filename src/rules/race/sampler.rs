//! Draws one of the legal moves, each as likely as any other, without listing them.
//!
//! For a throw of many parts, one path of the search is drawn blindly, and kept
//! only if no earlier path ends alike. Every move has just one such path.

use std::cmp::Ordering;

use rand::RngExt;

use super::Race;
use super::forks::When;
use super::moves::Move;
use super::plays::{Duty, Orders};
use super::position::{Man, Position};
use super::search::{Arrival, Begun, Choice, Guide, Search, Shift, WHOLE};
use super::track::Mark;
use super::worth::{MOST_PARTS, Part, Way};
use crate::rules::bits;
use crate::rules::family::{Random, pick};

/// After this many paths have been thrown away, the moves are listed after all.
const MOST_DRAWS: usize = 60;
/// With fewer paths than this, it is quicker to list the moves.
const FEWEST_PATHS: u32 = 40;

impl Race {
    #[inline(always)]
    pub(super) fn draw(
        &self,
        position: &Position,
        random: &mut Random,
        scratch: &mut Vec<Move>,
    ) -> Move {
        // A plain game has no partners, and no throw that is saved or void.
        let (ways, seat) = match position.state.throw {
            Some(throw) if self.plain => (&self.meaning(throw).ways[..], position.state.turn),
            _ if self.saving.is_some() => (&[][..], position.state.turn),
            _ => (self.ways(position), self.mover(position)),
        };
        let armies = self.colours_of(seat);
        let drawn = match ways {
            [] => None,
            [way] if way.parts.is_empty() => Some(Move::PASS),
            [way] if way.parts.len() == 1 && armies.len() == 1 => {
                self.draw_man(position, armies.start, way.parts[0], random)
            }
            _ => self.draw_path(position, ways, random),
        };
        drawn.unwrap_or_else(|| self.draw_listed(position, random, scratch))
    }

    #[inline(never)]
    fn draw_listed(&self, position: &Position, random: &mut Random, moves: &mut Vec<Move>) -> Move {
        self.list(position, Orders::One, moves);
        pick(moves.len(), random).map_or(Move::PASS, |index| moves[index])
    }

    /// Gives up where it is not sure of the most hops that a part can have, and
    /// where a play may stop although it could go on.
    #[inline(never)]
    fn draw_path(&self, position: &Position, ways: &[Way], random: &mut Random) -> Option<Move> {
        let armies = self.colours_of(self.mover(position));
        let one_route = self
            .forks
            .all
            .iter()
            .all(|fork| matches!(fork.when, When::Always | When::Barred));
        let suits = ways.last()?.parts.len() > 2
            && one_route
            && self.forks.links().is_empty()
            && self.mark != Some(Mark::Captor)
            && !self.stack.together
            && self.duty != Duty::None
            && !armies
                .clone()
                .any(|army| self.may_stop_short(position, army));
        suits.then_some(())?;
        let mut trees: Vec<Tree> = Vec::with_capacity(armies.len() * ways.len());
        let mut before = None;
        for army in armies {
            let runners = &position.army(army)[..position.runners(army).count()];
            let (runners, kinds) = (
                runners.len() as u32,
                runners.chunk_by(|a, b| a == b).count() as u32,
            );
            let first = trees.len();
            if before.replace((runners, kinds)) == Some((runners, kinds)) {
                trees.extend_from_within(first - ways.len()..);
                trees[first..].iter_mut().for_each(|tree| tree.army = army);
            } else {
                trees.extend(ways.iter().map(|way| Tree::new(army, way, runners, kinds)));
            }
        }
        let paths = trees
            .iter()
            .fold(0u32, |sum, tree| sum.saturating_add(tree.paths));
        (FEWEST_PATHS..u32::MAX).contains(&paths).then_some(())?;
        let (mut search, mut end) = (Search::new(self, position), End::NONE);
        for _ in 0..MOST_DRAWS {
            let mut ticket = random.random_range(0..paths);
            let mut index = 0;
            while ticket >= trees[index].paths {
                ticket -= trees[index].paths;
                index += 1;
            }
            let tree = &trees[index];
            if search.commutes() && self.is_cut(position, tree, ticket) {
                continue;
            }
            let mut path = Path {
                tree,
                ticket,
                end: &mut end,
            };
            search.run(tree.army, tree.way, &mut path);
            let Some(drawn) = end.drawn.take() else {
                continue;
            };
            let misplaced = end.count_misplaced(position.army(tree.army));
            let first_way = ways.iter().find(|way| {
                end.movable = Movable::of(way);
                if end.movable.by(u8::MAX) >= misplaced {
                    search.run(tree.army, way, &mut end);
                }
                end.is_done()
            });
            // Different parts can make the same hops, so the parts must agree too.
            if end.first.take() == Some(drawn)
                && first_way.is_some_and(|way| std::ptr::eq(way, tree.way))
            {
                return Some(drawn.0);
            }
        }
        None
    }

    /// Whether the search would surely cut a path short, as it does most: for a
    /// man that is not there, or for two shifts that it makes in the other order.
    /// This follows the men alone, and leaves anything else that happens to the search.
    #[inline]
    fn is_cut(&self, position: &Position, tree: &Tree, mut ticket: u32) -> bool {
        let (way, track) = (tree.way, self.track(tree.army));
        let (mut men, mut left, mut last) = (
            position.men(tree.army),
            (1_u8 << way.parts.len()) - 1,
            None::<Shift>,
        );
        for depth in 0..way.parts.len() {
            let [part, man] = tree.choice(depth, &mut ticket);
            let unlike = left & !(tree.repeats & left << 1);
            if part as usize >= bits::count_small(unlike.into()) {
                return true;
            }
            let index = bits::nth_small(unlike.into(), part as usize);
            let part = way.parts[index];
            if part.sizes != Part::SINGLE || way.apart {
                return false;
            }
            let Some(man) = men.nth_kind(man) else {
                return true;
            };
            let routes = self.routes(tree.army, part);
            let route = routes.first(man);
            if !route.quiet
                || routes.after(route).is_some()
                || position.crowd(route.spot) & track.stop(route.man).prey != 0
            {
                return false;
            }
            let shift = Shift {
                part,
                man,
                from: track.stop(man).spot,
                to: route.spot,
            };
            if last.is_some_and(|last| part <= last.part && last.gives_way_to(&shift)) {
                return true;
            }
            if depth + 1 < way.parts.len() {
                men.replace(man, route.man);
            }
            (left, last) = (left & !(1 << index), Some(shift));
        }
        false
    }
}

/// The paths of one army through one way, as if every part had its most hops.
#[derive(Clone)]
struct Tree<'w> {
    army: u8,
    way: &'w Way,
    /// For each depth, the most parts and the most hops to choose among.
    choices: [[u32; 2]; MOST_PARTS],
    paths: u32,
    /// A bit for each part that is like the one before it.
    repeats: u8,
}

impl<'w> Tree<'w> {
    /// Each hop can add one to the `kinds` of men that there are to move.
    #[inline]
    fn new(army: u8, way: &'w Way, runners: u32, kinds: u32) -> Tree<'w> {
        let (mut unlike, mut sizes, mut repeats) = (0, 0, 0);
        for (index, part) in way.parts.iter().enumerate() {
            let is_repeat = index > 0 && way.parts[index - 1] == *part;
            unlike += u32::from(!is_repeat);
            repeats |= u8::from(is_repeat) << index;
            sizes |= part.sizes;
        }
        let (mut choices, mut paths) = ([[1, 1]; MOST_PARTS], 1);
        for (depth, choices) in (0..).zip(&mut choices[..way.parts.len()]) {
            let hops = match sizes {
                Part::SINGLE => runners.min(kinds + depth),
                _ => way
                    .parts
                    .iter()
                    .map(|part| runners * part.sizes.count_ones())
                    .max()
                    .unwrap_or(0),
            };
            *choices = [unlike.min(way.parts.len() as u32 - depth), hops];
            paths = (choices[0] * hops).saturating_mul(paths);
        }
        Tree {
            army,
            way,
            choices,
            paths,
            repeats,
        }
    }

    /// Which part and which hop a path takes at a depth, from the lowest digits of its number.
    #[inline(always)]
    fn choice(&self, depth: usize, ticket: &mut u32) -> [u32; 2] {
        let [parts, hops] = self.choices[depth];
        let (part, rest) = (*ticket % parts, *ticket / parts);
        *ticket = rest / hops;
        [part, rest % hops]
    }
}

/// Follows the one path of a tree that has this number, as far as it exists.
struct Path<'t> {
    tree: &'t Tree<'t>,
    ticket: u32,
    end: &'t mut End,
}

impl Guide for Path<'_> {
    #[inline(always)]
    fn choose(&mut self, _way: &Way, begun: &Begun, _army: &[Man]) -> Choice {
        let [part, hop] = self.tree.choice(begun.play.size(), &mut self.ticket);
        Choice {
            parts: 1 << part,
            men: 1u32.unbounded_shl(hop),
            hop: Some(hop as u8),
        }
    }

    #[inline]
    fn arrive(&mut self, _way: &Way, arrival: &Arrival) -> bool {
        // A play that ends early must be no likelier than one that goes on.
        if arrival.weight == Some(WHOLE) && self.ticket == 0 {
            let (end, mut shifted) = (&mut *self.end, arrival.landed);
            end.drawn = Some((arrival.play(), arrival.begun.order));
            (end.key, end.unwanted) = (arrival.key, [true; 256]);
            for &man in arrival.position.army(self.tree.army) {
                let man = shifted.take_if(|_| man == arrival.hop.from).unwrap_or(man);
                end.unwanted[man.index()] = false;
            }
        }
        arrival.weight != Some(WHOLE)
    }
}

/// Looks for the first path that ends as a play does.
struct End {
    /// The play, and the order of its parts.
    drawn: Option<(Move, u8)>,
    key: u64,
    /// For each man, whether the army then has none such.
    unwanted: [bool; 256],
    first: Option<(Move, u8)>,
    /// At each depth, how many men stand where none is to end.
    misplaced: [u32; MOST_PARTS],
    /// For the way that is being searched.
    movable: Movable,
}

impl End {
    const NONE: End = End {
        drawn: None,
        key: 0,
        unwanted: [false; 256],
        first: None,
        misplaced: [0; MOST_PARTS],
        movable: Movable(0),
    };

    #[inline]
    fn is_misplaced(&self, man: Man) -> bool {
        self.unwanted[man.index()]
    }

    fn count_misplaced(&self, men: &[Man]) -> u32 {
        men.iter().filter(|&&man| self.is_misplaced(man)).count() as u32
    }
}

/// A byte for each part of a way: the most men that it can move.
#[derive(Clone, Copy)]
struct Movable(u32);

impl Movable {
    #[inline]
    fn of(way: &Way) -> Movable {
        let parts = way.parts.iter().rev();
        Movable(parts.fold(0, |bytes, part| bytes << 8 | (part.sizes | 1).ilog2()))
    }

    /// The sum of those of the parts with these bits.
    #[inline]
    fn by(self, parts: u8) -> u32 {
        let chosen = ((u32::from(parts & 15) * 0x0020_4081) & 0x0101_0101) * 0xff;
        (self.0 & chosen).wrapping_mul(0x0101_0101) >> 24
    }
}

impl Guide for End {
    #[inline]
    fn is_done(&self) -> bool {
        self.first.is_some()
    }

    #[inline(always)]
    fn choose(&mut self, _way: &Way, begun: &Begun, army: &[Man]) -> Choice {
        let (mut men, mut count, mut kind, mut last) = (0, 0, 0, army[0]);
        for &man in army {
            let is_misplaced = u32::from(self.is_misplaced(man));
            kind += u32::from(std::mem::replace(&mut last, man) != man);
            (men, count) = (men | is_misplaced << kind, count + is_misplaced);
        }
        self.misplaced[begun.play.size()] = count;
        match count.cmp(&self.movable.by(begun.left)) {
            Ordering::Less => Choice::ALL,
            Ordering::Equal => Choice { men, ..Choice::ALL },
            Ordering::Greater => Choice {
                parts: 0,
                ..Choice::ALL
            },
        }
    }

    #[inline(always)]
    fn arrive(&mut self, _way: &Way, arrival: &Arrival) -> bool {
        if arrival.key == self.key && arrival.weight == Some(WHOLE) {
            self.first
                .get_or_insert((arrival.play(), arrival.begun.order));
        }
        arrival.begun.left != 0 && self.first.is_none()
    }

    #[inline(always)]
    fn wants_shift(&self, begun: &Begun, from: Man, to: Man) -> bool {
        let is_misplaced = |man| u32::from(self.is_misplaced(man));
        self.misplaced[begun.play.size()] + is_misplaced(to) - is_misplaced(from)
            <= self.movable.by(begun.left)
    }
}
