//! Find-spots on an outline of the world.
//!
//! The projection is equirectangular, true to shape at 30°, near which most of
//! the evidence lies.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::cluster::{self, LAST_LEVEL, clusters};
use crate::evidence::place::{Circle, Point, countries_of, country_name};

/// To a degree of latitude, as in the outline of the land.
const UNITS: f64 = 50.0;
/// The cosine of 30°.
pub const SQUEEZE: f64 = 0.866;
/// In degrees: the least that a view spans, and what it spans round one point alone.
const NEAREST: f64 = 2.5;
const SURROUNDINGS: f64 = 14.0;
/// With more dots than this, neighbours are merged at any zoom.
const MOST_DOTS: usize = 2_500;
pub const KM_TO_A_DEGREE: f64 = 111.2;
/// The room that a country's name takes, across and down, in spaces between dots.
const NAME_ROOM: (f64, f64) = (9.0, 1.8);

/// A record at one of its points.
pub struct Find<'a> {
    pub record: &'a str,
    pub game: Option<&'a str>,
    pub point: Point,
}

/// A circle on the ground, drawn as a dot at its centre.
pub struct Dot<'a> {
    /// Its figures are short enough to be written out exactly.
    pub circle: Circle,
    /// One for each record that has a point in the circle.
    pub finds: Vec<&'a Find<'a>>,
    pub levels: RangeInclusive<u8>,
}

/// The name of a country that has finds, to find one's way by.
pub struct Name {
    pub text: String,
    pub point: Point,
    pub levels: RangeInclusive<u8>,
}

/// A rectangle in the map's units.
#[derive(Clone, Copy)]
pub struct View {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

pub fn project(point: Point) -> (f64, f64) {
    (point.longitude * UNITS * SQUEEZE, -point.latitude * UNITS)
}

pub fn unproject((x, y): (f64, f64)) -> Point {
    Point {
        longitude: x / (UNITS * SQUEEZE),
        latitude: -y / UNITS,
    }
}

impl View {
    /// The view that holds every point, or else the inhabited world.
    pub fn holding(points: impl IntoIterator<Item = Point>) -> View {
        let mut points = Vec::from_iter(points.into_iter().map(project));
        if points.is_empty() {
            let corner = |(longitude, latitude)| {
                project(Point {
                    longitude,
                    latitude,
                })
            };
            points.extend([(-150.0, 65.0), (160.0, -45.0)].map(corner));
        }
        points.dedup();
        let narrowest = UNITS
            * if points.len() == 1 {
                SURROUNDINGS
            } else {
                NEAREST
            };
        let extent = |values: Vec<f64>| {
            let least = values.iter().copied().fold(f64::INFINITY, f64::min);
            let most = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            let size = ((most - least) * 1.12).max(narrowest);
            ((least + most - size) / 2.0, size)
        };
        let (xs, ys) = points.into_iter().unzip();
        let ((left, width), (top, height)) = (extent(xs), extent(ys));
        View {
            left,
            top,
            width,
            height,
        }
    }

    /// The map's units to a pixel, when it is fitted into a frame of this size.
    pub fn scale(&self, (width, height): (f64, f64)) -> f64 {
        (self.width / width).max(self.height / height)
    }

    /// As an SVG `viewBox`.
    pub fn text(&self) -> String {
        let View {
            left,
            top,
            width,
            height,
        } = self;
        format!("{left:.0} {top:.0} {width:.0} {height:.0}")
    }
}

/// The dots of every level. Each counts all that its circle holds, which may
/// include a find that is merged into a neighbour too.
pub fn dots<'a>(finds: &'a [Find]) -> Vec<Dot<'a>> {
    let points = Vec::from_iter(finds.iter().map(|find| project(find.point)));
    let mut northwards = Vec::from_iter(finds);
    northwards.sort_by(|a, b| a.point.latitude.total_cmp(&b.point.latitude));
    let dot = |cluster: cluster::Cluster| {
        let circle = enclosing(cluster.members.iter().map(|&find| finds[find].point));
        let (south, north) = circle.latitudes();
        let band = northwards.partition_point(|find| find.point.latitude < south)
            ..northwards.partition_point(|find| find.point.latitude <= north);
        let mut seen = BTreeSet::new();
        let inside = northwards[band].iter().copied();
        let inside = inside.filter(|find| circle.contains(find.point) && seen.insert(find.record));
        Dot {
            circle,
            finds: inside.collect(),
            levels: cluster.levels,
        }
    };
    clusters(&points, MOST_DOTS).into_iter().map(dot).collect()
}

/// A circle about the first point that holds them all, with a little to spare.
fn enclosing(mut points: impl Iterator<Item = Point>) -> Circle {
    let round = |degrees: f64| (degrees * 1e5).round() / 1e5;
    let first = points.next().expect("a cluster has a member");
    let centre = Point {
        longitude: round(first.longitude),
        latitude: round(first.latitude),
    };
    let mut circle = Circle { centre, km: 0.01 };
    for point in points {
        circle.km = circle
            .km
            .max(KM_TO_A_DEGREE * (point.latitude - centre.latitude).abs());
        while !circle.contains(point) {
            circle.km *= 1.02;
        }
    }
    circle.km = (circle.km * 100.0 + 1.0).ceil() / 100.0;
    circle
}

/// Each country is named at its largest dot, at the levels where the name is
/// clear of those of countries with more finds.
pub fn names(dots: &[Dot]) -> Vec<Name> {
    let mut countries = BTreeMap::<String, Vec<&Dot>>::new();
    for dot in dots.iter().filter(|dot| dot.levels.contains(&0)) {
        for code in countries_of(&[dot.circle.centre]) {
            countries.entry(code).or_default().push(dot);
        }
    }
    let mut countries = Vec::from_iter(countries);
    countries
        .sort_by_key(|(_, dots)| Reverse(dots.iter().map(|dot| dot.finds.len()).sum::<usize>()));
    let mut names: Vec<Name> = Vec::new();
    for (code, dots) in countries {
        let largest = dots.iter().max_by_key(|dot| dot.finds.len());
        let (Some(text), Some(largest)) = (country_name(&code), largest) else {
            continue;
        };
        let (x, y) = project(largest.circle.centre);
        let collision = |other: &Name| {
            let (other_x, other_y) = project(other.point);
            let room = ((x - other_x).abs() / NAME_ROOM.0).max((y - other_y).abs() / NAME_ROOM.1);
            Some(cluster::level(room)).filter(|level| other.levels.contains(level))
        };
        let first_hidden = names.iter().filter_map(collision).min();
        names.push(Name {
            text: text.to_owned(),
            point: largest.circle.centre,
            levels: 0..=first_hidden.map_or(LAST_LEVEL, |level| level.saturating_sub(1)),
        });
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_finds_are_merged_into_circles_that_hold_them() {
        let ids = Vec::from_iter((0..6000).map(|n| n.to_string()));
        let finds = Vec::from_iter((0..).zip(&ids).map(|(n, record)| Find {
            record,
            game: None,
            point: Point {
                longitude: f64::from(n % 100) * 0.37,
                latitude: f64::from(n / 100) * 0.23 + record.len() as f64,
            },
        }));
        let dots = dots(&finds);
        let nearest = Vec::from_iter(dots.iter().filter(|dot| dot.levels.contains(&0)));
        assert!(nearest.len() <= MOST_DOTS);
        let held = nearest
            .iter()
            .flat_map(|dot| &dot.finds)
            .map(|find| find.record);
        assert_eq!(BTreeSet::from_iter(held).len(), 6000);
        for dot in dots.iter().step_by(50) {
            let inside = finds.iter().filter(|find| dot.circle.contains(find.point));
            assert_eq!(dot.finds.len(), inside.count());
        }
    }

    #[test]
    fn a_name_gives_way_to_that_of_a_country_with_more_finds() {
        let find = |record, longitude, latitude| Find {
            record,
            game: None,
            point: Point {
                longitude,
                latitude,
            },
        };
        let finds = [
            find("a", 31.1, 30.0),
            find("b", 31.1, 30.0),
            find("c", 35.9, 31.9),
        ];
        let names = names(&dots(&finds));
        assert_eq!([&names[0].text, &names[1].text], ["Egypt", "Jordan"]);
        assert!(names[0].levels.contains(&LAST_LEVEL) && !names[1].levels.contains(&LAST_LEVEL));
    }
}
