//! Rows: men of one side that stand next to each other along a line.

use serde::Deserialize;

use super::compile::Builder;
use super::position::Position;
use super::rays::{Along, Ray, Rays};
use super::turn::{Act, Step};
use crate::rules::board::{Board, Cell, Places};
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::number(
        "rows.length",
        "a row is {value} men of one side, next to each other in a line",
    )
    .about("Captures and endings of the kind `row` need it."),
    Setting::choice(
        "rows.along",
        &[
            Word::new("lines", "a row lies along a line of the board"),
            Word::new("orthogonal", "a row lies along a rank or a file"),
            Word::new("diagonal", "a row lies along a diagonal"),
            Word::new("all", "a row lies along a rank, a file or a diagonal"),
        ],
    ),
    Setting::choice(
        "rows.longer",
        &[
            Word::new("counts", "a longer line of men is a row too"),
            Word::new("void", "a longer line of men is no row"),
            Word::new(
                "forbidden",
                "no move may make a line of men that is longer than a row",
            ),
        ],
    )
    .about("The default is `counts`."),
    Setting::flag(
        "rows.not_by_placing",
        "no man may be placed so as to make a row",
    )
    .mechanism("forbidden-row", "No row may be made by placing"),
    Setting::flag(
        "rows.fixed",
        "a man that stands in a row may not move again",
    ),
];

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Longer {
    #[default]
    Counts,
    Void,
    Forbidden,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    length: u8,
    along: Option<Along>,
    longer: Longer,
    not_by_placing: bool,
    fixed: bool,
}

#[derive(PartialEq)]
pub struct Rows {
    pub length: usize,
    rays: Rays,
    /// For each place, the pairs of others of which a row through it must hold one.
    pairs: Vec<Vec<[Cell; 2]>>,
    /// The same as sets, on a board whose places fit in one word.
    small_pairs: Vec<Vec<u64>>,
    longer: Longer,
    not_by_placing: bool,
    fixed: bool,
}

impl Builder<'_> {
    pub fn rows(&mut self, settings: &Settings) -> Rows {
        if settings.length < 2 {
            self.fault("rows", "length", "a row needs a `length` of 2 or more");
        }
        let rays = self.rays("rows", settings.along);
        let pairs = |cell| {
            let mut pairs = Vec::new();
            for ray in rays.from(cell) {
                let beyond = rays.ahead(ray).get(usize::from(settings.length > 2));
                pairs.extend(beyond.map(|&beyond| [ray.next, beyond]));
                pairs.extend(
                    rays.behind(ray)
                        .next()
                        .filter(|&back| back < ray.next)
                        .map(|back| [ray.next, back]),
                );
            }
            pairs
        };
        let pairs: Vec<Vec<[Cell; 2]>> = self.components.board.all().map(pairs).collect();
        let as_sets = |pairs: &Vec<[Cell; 2]>| pairs.iter().map(|[a, b]| 1 << a | 1 << b).collect();
        Rows {
            length: settings.length.into(),
            small_pairs: pairs
                .iter()
                .filter(|_| pairs.len() <= 64)
                .map(as_sets)
                .collect(),
            pairs,
            rays,
            longer: settings.longer,
            not_by_placing: settings.not_by_placing,
            fixed: settings.fixed,
        }
    }
}

impl Rows {
    /// How many men stand in an unbroken line ahead of a place, and behind it.
    #[inline]
    fn reach(&self, ray: &Ray, is_own: impl Fn(Cell) -> bool) -> (usize, usize) {
        let ahead = self.rays.ahead(ray);
        let count = ahead.iter().take_while(|&&cell| is_own(cell)).count();
        let is_whole_circle =
            count == ahead.len() && self.rays.behind(ray).next() == ahead.last().copied();
        match is_whole_circle {
            true => (count, 0),
            false => (
                count,
                self.rays
                    .behind(ray)
                    .take_while(|&cell| is_own(cell))
                    .count(),
            ),
        }
    }

    #[inline]
    fn is_row(&self, length: usize) -> bool {
        length == self.length || (length > self.length && self.longer == Longer::Counts)
    }

    /// The length of each line of men that a step makes through its end.
    #[inline]
    fn lengths(&self, men: &Places, step: &Step) -> impl Iterator<Item = usize> {
        self.rays.axes(step.to).map(move |ray| {
            let (ahead, behind) = self.reach(ray, |cell| men.has(cell) && cell != step.from);
            1 + ahead + behind
        })
    }

    /// How many rows a step makes. `men` may be as before it or as after.
    #[inline]
    pub fn made(&self, men: &Places, step: &Step) -> usize {
        if !self.may_make(men, step) {
            return 0;
        }
        self.lengths(men, step)
            .filter(|&length| self.is_row(length))
            .count()
    }

    #[inline(always)]
    pub fn makes_one(&self, men: &Places, step: &Step) -> bool {
        match self.length <= 3 && self.longer == Longer::Counts {
            true => self.may_make(men, step),
            false => self.made(men, step) > 0,
        }
    }

    /// A quick test, which nearly every step fails.
    #[inline(always)]
    fn may_make(&self, men: &Places, step: &Step) -> bool {
        let Some(pairs) = self.small_pairs.get(usize::from(step.to)) else {
            return self.has_pair(men, step);
        };
        let lacking = !men.words(64)[0] | 1 << step.from;
        match pairs[..] {
            [one, other] => (one & lacking == 0) | (other & lacking == 0),
            _ => pairs.iter().any(|pair| pair & lacking == 0),
        }
    }

    #[inline(never)]
    fn has_pair(&self, men: &Places, step: &Step) -> bool {
        let is_own = |cell: Cell| men.has(cell) & (cell != step.from);
        (self.pairs[usize::from(step.to)].iter())
            .fold(false, |any, &[a, b]| any | (is_own(a) & is_own(b)))
    }

    /// How many rows a step leaves, by taking a man from the end of a longer line.
    pub fn left(&self, men: &Places, step: &Step) -> usize {
        let is_left = |ray: &&Ray| {
            let (ahead, behind) = self.reach(ray, |cell| men.has(cell) && cell != step.to);
            step.from != step.to && (ahead == self.length || behind == self.length)
        };
        self.rays.axes(step.from).filter(is_left).count()
    }

    #[inline]
    pub fn holds(&self, men: &Places, cell: Cell) -> bool {
        self.makes_one(men, &Step::new(Act::Stop, cell, cell))
    }

    /// Every row of these men.
    pub fn all(&self, men: &Places) -> impl Iterator<Item = Places> {
        men.iter().flat_map(move |cell| {
            self.rays.axes(cell).filter_map(move |ray| {
                let (ahead, behind) = self.reach(ray, |cell| men.has(cell));
                self.is_row(1 + ahead + behind).then_some(())?;
                let others = self
                    .rays
                    .behind(ray)
                    .take(behind)
                    .chain(self.rays.ahead(ray)[..ahead].iter().copied());
                let row: Places = others.chain([cell]).collect();
                (row.iter().next() == Some(cell)).then_some(row)
            })
        })
    }

    /// The sets of places that are just long enough for a row, if every row holds one.
    pub fn shortest(&self, board: &Board) -> Option<Vec<Places>> {
        let from = |cell: Cell| {
            let onward = self
                .rays
                .from(cell)
                .iter()
                .filter(|ray| ray.course.0 & 1 == 0);
            let rests =
                onward.filter_map(|ray| self.rays.ahead(ray).get(..self.length.checked_sub(1)?));
            rests.map(move |rest| rest.iter().copied().chain([cell]).collect())
        };
        (self.longer == Longer::Counts).then(|| board.all().flat_map(from).collect())
    }

    pub fn restricts(&self) -> bool {
        self.fixed || self.not_by_placing || self.longer == Longer::Forbidden
    }

    /// The setting that forbids a step, and why.
    pub fn forbids(
        &self,
        position: &Position,
        step: &Step,
    ) -> Option<(&'static str, &'static str)> {
        let (men, is_placed) = (position.own(), matches!(step.act, Act::Place(..)));
        if self.fixed && !is_placed && self.holds(men, step.from) {
            return Some(("rows.fixed", "a man that stands in a row may not move"));
        }
        if self.not_by_placing && is_placed && self.makes_one(men, step) {
            return Some(("rows.not_by_placing", "no row may be made by placing"));
        }
        let is_too_long = self.longer == Longer::Forbidden
            && self.lengths(men, step).any(|length| length > self.length);
        is_too_long.then_some((
            "rows.longer",
            "that would make a line of men longer than a row",
        ))
    }
}
