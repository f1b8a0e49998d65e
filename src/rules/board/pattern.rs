//! The generators: each lays out the places of one shape, and the links
//! between them.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use serde::Deserialize;

use super::Point;

/// A file and a rank, from 0, which give a place its name.
pub type Name = (i32, i32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Diagonals {
    #[default]
    None,
    /// Through every other point, beginning with the corners.
    Alquerque,
    /// Both diagonals of every square, with a point where they cross.
    Crossed,
}

/// Where a triangle is attached to a board of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
    /// One at each of the four.
    Corners,
}

#[derive(Default)]
pub struct Pattern {
    /// Keyed by rank and then file, which is the order of a board's cells.
    points: BTreeMap<(i32, i32), Point>,
    pub links: Vec<[Name; 2]>,
    pub circles: Vec<Vec<Name>>,
    /// The hub of a wheel.
    pub centre: Option<Name>,
}

/// Where its name puts a place: `c5` is at 3, 5.
pub fn on_lattice((file, rank): Name) -> Point {
    (f64::from(file + 1), f64::from(rank + 1))
}

impl Pattern {
    pub fn put(&mut self, (file, rank): Name, at: Point) {
        self.points.insert((rank, file), at);
    }

    pub fn retain(&mut self, keep: impl Fn(Name) -> bool) {
        self.points.retain(|&(rank, file), _| keep((file, rank)));
    }

    pub fn points(&self) -> impl Iterator<Item = (Name, Point)> {
        (self.points.iter()).map(|(&(rank, file), &at)| ((file, rank), at))
    }

    /// How many files and ranks the names run over.
    pub fn frame(&self) -> Name {
        let wider = |(files, ranks): Name, ((file, rank), _): (Name, Point)| {
            (files.max(file + 1), ranks.max(rank + 1))
        };
        self.points().fold((0, 0), wider)
    }

    fn join(&mut self, names: &[Name]) {
        (self.links).extend(names.windows(2).map(|pair| [pair[0], pair[1]]));
    }

    pub fn of(names: impl IntoIterator<Item = Name>) -> Pattern {
        let placed = |name: Name| ((name.1, name.0), on_lattice(name));
        Pattern {
            points: names.into_iter().map(placed).collect(),
            ..Pattern::default()
        }
    }

    pub fn grid(files: i32, ranks: i32) -> Pattern {
        Pattern::of((0..ranks).flat_map(|rank| (0..files).map(move |file| (file, rank))))
    }

    /// Four arms of `files` by `ranks` cells about one middle cell.
    pub fn cross(files: i32, ranks: i32) -> Pattern {
        let side = files + 2 * ranks;
        let in_arm = |n: i32| (ranks..ranks + files).contains(&n);
        let mut cross = Pattern::grid(side, side);
        cross.retain(|(file, rank)| {
            in_arm(file) != in_arm(rank) || (file, rank) == (side / 2, side / 2)
        });
        cross
    }

    /// Lines that cross. Only the outer files cross a river, which runs above
    /// the rank of that number.
    pub fn crossing_lines(files: i32, ranks: i32, diagonals: Diagonals, river: i32) -> Pattern {
        // The points within the squares need files and ranks of their own.
        let pitch = if diagonals == Diagonals::Crossed {
            2
        } else {
            1
        };
        let (last_file, last_rank) = (pitch * (files - 1), pitch * (ranks - 1));
        let mut pattern = Pattern::grid(last_file + 1, last_rank + 1);
        pattern.retain(|(file, rank)| file % pitch == rank % pitch);
        for ((file, rank), _) in Vec::from_iter(pattern.points()) {
            let is_bank = rank + 1 == river && file != 0 && file != last_file;
            let is_oblique = diagonals != Diagonals::None && (file + rank) % 2 == 0;
            let steps = [
                (file % pitch == 0, (pitch, 0)),
                (file % pitch == 0 && !is_bank, (0, pitch)),
                (is_oblique, (1, 1)),
                (is_oblique, (-1, 1)),
            ];
            for (_, (across, up)) in steps.into_iter().filter(|&(drawn, _)| drawn) {
                let to = (file + across, rank + up);
                if (0..=last_file).contains(&to.0) && to.1 <= last_rank {
                    pattern.links.push([(file, rank), to]);
                }
            }
        }
        pattern
    }

    /// Attaches triangles by their apexes, each with `rows` rows of three
    /// points. Files and ranks are then counted from the triangles' edges.
    pub fn attach(&mut self, sides: &[Side], rows: i32) {
        let (files, ranks) = self.frame();
        let (right, top) = (files - 1, ranks - 1);
        // Eight triangles must be drawn small, and share the names between them.
        let is_crowded = sides.contains(&Side::Corners);
        let (size, spread) = if is_crowded { (0.7, 1) } else { (1.0, rows) };
        for side in sides {
            let (apex, (x, y)) = match side {
                Side::Top => ((right / 2, top), (0, 1)),
                Side::Bottom => ((right / 2, 0), (0, -1)),
                Side::Left => ((0, top / 2), (-1, 0)),
                Side::Right => ((right, top / 2), (1, 0)),
                Side::Corners => {
                    for corner in [(0, 0), (right, 0), (0, top), (right, top)] {
                        self.corner_triangle(corner, rows);
                    }
                    continue;
                }
            };
            self.triangle(apex, rows, |row, ray| {
                let offset = |wide: i32| (x * row + y * ray * wide, y * row + x * ray * wide);
                let (across, up) = offset(row);
                let at = (size * f64::from(across), size * f64::from(up));
                (offset(row.min(spread)), at)
            });
        }
        self.rename_from_corner();
    }

    /// The sides and the diagonal are prolonged beyond the corner.
    fn corner_triangle(&mut self, corner: Name, rows: i32) {
        let outward = |n: i32| if n == 0 { -1 } else { 1 };
        self.triangle(corner, rows, |row, ray| {
            let across = outward(corner.0) * row * i32::from(ray <= 0);
            let up = outward(corner.1) * row * i32::from(ray >= 0);
            let size = if ray == 0 { 0.45 } else { 0.9 };
            (
                (across, up),
                (size * f64::from(across), size * f64::from(up)),
            )
        });
    }

    /// `offset` takes a row, from 1, and a ray, from -1 to 1, and says how far
    /// that point's name and position are from those of the apex.
    fn triangle(&mut self, apex: Name, rows: i32, offset: impl Fn(i32, i32) -> (Name, Point)) {
        let (x, y) = on_lattice(apex);
        let mut inner = [apex; 3];
        for row in 1..=rows {
            let outer = [-1, 0, 1].map(|ray| {
                let (name, at) = offset(row, ray);
                let name = (apex.0 + name.0, apex.1 + name.1);
                self.put(name, (x + at.0, y + at.1));
                name
            });
            self.join(&outer);
            (self.links).extend(inner.into_iter().zip(outer).map(<[Name; 2]>::from));
            inner = outer;
        }
    }

    fn rename_from_corner(&mut self) {
        let lower =
            |least: Name, (name, _): (Name, Point)| (least.0.min(name.0), least.1.min(name.1));
        let (left, bottom) = self.points().fold((0, 0), lower);
        let renamed = |(file, rank): Name| (file - left, rank - bottom);
        for ((rank, file), (x, y)) in std::mem::take(&mut self.points) {
            let at = (x - f64::from(left), y - f64::from(bottom));
            self.put(renamed((file, rank)), at);
        }
        for link in &mut self.links {
            *link = link.map(renamed);
        }
    }

    /// Squares one within another, joined at the middles of their sides.
    pub fn squares(count: i32, has_centre: bool) -> Pattern {
        const ROUND: [Name; 8] = [
            (-1, -1),
            (0, -1),
            (1, -1),
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
            (-1, 0),
        ];
        let at = |(x, y): Name, square: i32| (count + x * square, count + y * square);
        let squares = i32::from(!has_centre)..=count;
        let mut pattern = Pattern::of(
            squares
                .clone()
                .flat_map(|square| ROUND.map(|way| at(way, square))),
        );
        for (index, &way) in ROUND.iter().enumerate() {
            for square in 1..=count {
                pattern.join(&[at(way, square), at(ROUND[(index + 1) % 8], square)]);
            }
            if index % 2 == 1 {
                pattern.join(&Vec::from_iter(
                    squares.clone().map(|square| at(way, square)),
                ));
            }
        }
        pattern
    }

    /// Spokes are files, running anticlockwise with the first half at the
    /// bottom. Circles are ranks, from the rim.
    pub fn wheel(spokes: i32, circles: i32, has_centre: bool) -> Pattern {
        let mut pattern = Pattern::default();
        let innermost = (0.5 / (PI / f64::from(spokes)).sin()).max(1.0);
        if has_centre {
            pattern.centre = Some((0, circles));
            pattern.put((0, circles), (0.0, 0.0));
        }
        for spoke in 0..spokes {
            let turns = (f64::from(spoke) + 0.5) / f64::from(spokes) - 0.25;
            let mut names = Vec::from_iter((0..circles).map(|circle| (spoke, circle)));
            for &name in &names {
                pattern.put(
                    name,
                    polar(turns, innermost + f64::from(circles - 1 - name.1)),
                );
            }
            names.extend(pattern.centre);
            pattern.join(&names);
        }
        let circle = |circle| Vec::from_iter((0..spokes).map(|spoke| (spoke, circle)));
        pattern.circles = (0..circles).map(circle).collect();
        pattern
    }

    /// Each tip is joined to the next but one. The tips are rank 1, running
    /// anticlockwise from the top; the crossing after each is rank 2.
    pub fn star(tips: i32) -> Pattern {
        let mut pattern = Pattern::default();
        let half = PI / f64::from(tips);
        let inner = 0.6 / half.sin();
        let outer = inner * half.cos() / (2.0 * half).cos();
        for tip in 0..tips {
            let turns = 0.5 + f64::from(tip) / f64::from(tips);
            pattern.put((tip, 0), polar(turns, outer));
            pattern.put((tip, 1), polar(turns + half / TAU, inner));
            let (next, beyond) = ((tip + 1) % tips, (tip + 2) % tips);
            pattern.join(&[(tip, 0), (tip, 1), (next, 1), (beyond, 0)]);
        }
        pattern
    }
}

/// `turns` are counted anticlockwise from the foot.
fn polar(turns: f64, radius: f64) -> Point {
    let (sin, cos) = (turns * TAU).sin_cos();
    (radius * sin, -radius * cos)
}
