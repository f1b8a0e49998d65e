//! The lines of a board. A hop or a row follows a line, so links that carry
//! straight on from one another are joined into one.

use super::{Board, Cell, Point};

/// How far a place may lie from a straight line and still be on it.
const ASIDE: f64 = 0.04;
/// The cosine of the sharpest bend that still counts as straight: ten degrees.
const STRAIGHT: f64 = 0.985;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// In order, each once.
    pub places: Vec<Cell>,
    /// It is drawn in arcs.
    pub curved: bool,
    /// It runs on from its last place to its first.
    pub closed: bool,
}

impl Line {
    /// Each place with the next.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let onward = self.places.iter().cycle().skip(1).copied();
        let count = self.places.len() - usize::from(!self.closed);
        self.places.iter().copied().zip(onward).take(count)
    }
}

pub fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

impl Board {
    /// The places on the straight way between two, with both ends.
    pub(super) fn between(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let (start, end) = (self.xy(from), self.xy(to));
        let length = distance(start, end);
        let way = ((end.0 - start.0) / length, (end.1 - start.1) / length);
        let along = |cell| {
            let (x, y) = (self.xy(cell).0 - start.0, self.xy(cell).1 - start.1);
            let (along, aside) = (x * way.0 + y * way.1, x * way.1 - y * way.0);
            (aside.abs() <= ASIDE && (-ASIDE..=length + ASIDE).contains(&along))
                .then_some((along, cell))
        };
        let mut met = Vec::from_iter(self.all().filter_map(along));
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        met.into_iter().map(|(_, cell)| cell).collect()
    }

    /// The longest straight lines that these links make.
    pub(super) fn straight_lines(&self, mut links: Vec<(Cell, Cell)>) -> Vec<Line> {
        for link in &mut links {
            *link = (link.0.min(link.1), link.0.max(link.1));
        }
        links.sort_unstable();
        links.dedup();
        let mut unused = vec![Vec::new(); if links.is_empty() { 0 } else { self.size() }];
        for &(a, b) in &links {
            unused[usize::from(a)].push(b);
            unused[usize::from(b)].push(a);
        }
        let mut lines = Vec::new();
        for (a, b) in links {
            if !take(&mut unused, a, b) {
                continue;
            }
            let mut places = vec![b, a];
            self.extend(&mut places, &mut unused);
            places.reverse();
            self.extend(&mut places, &mut unused);
            lines.push(Line {
                places,
                curved: false,
                closed: false,
            });
        }
        lines
    }

    fn extend(&self, places: &mut Vec<Cell>, unused: &mut [Vec<Cell>]) {
        while let [.., before, last] = places[..] {
            let carries_on =
                |&next: &Cell| self.is_straight([before, last, next]) && !places.contains(&next);
            let Some(next) = unused[usize::from(last)].iter().copied().find(carries_on) else {
                return;
            };
            take(unused, last, next);
            places.push(next);
        }
    }

    fn is_straight(&self, cells: [Cell; 3]) -> bool {
        let [a, b, c] = cells.map(|cell| self.xy(cell));
        let dot = (b.0 - a.0) * (c.0 - b.0) + (b.1 - a.1) * (c.1 - b.1);
        dot > 0.0 && dot >= STRAIGHT * distance(a, b) * distance(b, c)
    }

    /// The links of `a1-c1-c3`, which runs straight from each place to the next.
    pub(super) fn read_line(&self, text: &str) -> Result<Vec<(Cell, Cell)>, String> {
        let corners = text.split('-').map(|name| self.cell(name.trim()));
        let corners = corners.collect::<Result<Vec<Cell>, String>>()?;
        if corners.len() < 2 || corners.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err("a line joins two different places or more, as in `a1-c3`".to_owned());
        }
        let links = corners
            .windows(2)
            .flat_map(|pair| self.links_between(pair[0], pair[1]));
        Ok(links.collect())
    }

    pub(super) fn links_between(&self, from: Cell, to: Cell) -> Vec<(Cell, Cell)> {
        let places = self.between(from, to);
        places.windows(2).map(|pair| (pair[0], pair[1])).collect()
    }

    /// A curve lists every place on it, and is closed if it ends where it began.
    pub(super) fn read_curve(&self, text: &str) -> Result<Line, String> {
        let places = text.split_whitespace().map(|name| self.cell(name));
        let mut places = places.collect::<Result<Vec<Cell>, String>>()?;
        let closed = places.len() > 1 && places.first() == places.last();
        places.truncate(places.len() - usize::from(closed));
        if let Some(again) = (1..places.len()).find(|&n| places[..n].contains(&places[n])) {
            return Err(format!("it passes {} twice", self.name(places[again])));
        }
        if places.len() < 3 {
            return Err("a curve lists three places or more, as in `a1 b2 c1`".to_owned());
        }
        Ok(Line {
            places,
            curved: true,
            closed,
        })
    }
}

/// Uses up a link, if it was unused.
fn take(unused: &mut [Vec<Cell>], a: Cell, b: Cell) -> bool {
    let was_unused = unused[usize::from(a)].contains(&b);
    unused[usize::from(a)].retain(|&other| other != b);
    unused[usize::from(b)].retain(|&other| other != a);
    was_unused
}
