//! The outline of the land, cut to a view so that a figure holds no more of it
//! than it shows.

use std::fmt::Write;

use super::map::{SQUEEZE, View};

/// Natural Earth's land, as one path of straight lines.
pub const LAND: &str = include_str!("land.svg");

type Point = (f64, f64);

/// The land in `view` as the data of an SVG path, at `scale` of the map's units
/// to one of the figure's, with the view's top left at the origin.
pub fn path(view: &View, scale: f64) -> String {
    // Cut a little outside the view, where the cut will not be seen as a coast.
    const BLEED: f64 = 3.0;
    const FINEST: f64 = 0.35;
    let (width, height) = (view.width / scale, view.height / scale);
    let mut path = String::new();
    for ring in rings() {
        let place = |(x, y): Point| ((x * SQUEEZE - view.left) / scale, (y - view.top) / scale);
        let mut ring = Vec::from_iter(ring.into_iter().map(place));
        ring = cut(&ring, |(x, _)| x + BLEED);
        ring = cut(&ring, |(x, _)| width + BLEED - x);
        ring = cut(&ring, |(_, y)| y + BLEED);
        ring = cut(&ring, |(_, y)| height + BLEED - y);
        ring.dedup_by(|a, b| (a.0 - b.0).hypot(a.1 - b.1) < FINEST);
        if ring.len() > 2 {
            for (index, (x, y)) in ring.into_iter().enumerate() {
                let _ = write!(path, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { ' ' });
            }
            path.push('Z');
        }
    }
    path
}

/// Each is written `Mx yl` and then steps, as in `M9 8l-8 7-5 7z`.
fn rings() -> impl Iterator<Item = Vec<Point>> {
    let data = LAND
        .split(" d=\"")
        .nth(1)
        .and_then(|rest| rest.split('"').next());
    data.unwrap_or_default().split('M').map(|ring| {
        let spaced = ring.replace('-', " -");
        let numbers = spaced
            .split([' ', 'l', 'z'])
            .filter_map(|number| number.parse().ok());
        let numbers: Vec<f64> = numbers.collect();
        let points = numbers.chunks_exact(2).scan((0.0, 0.0), |at, step| {
            *at = (at.0 + step[0], at.1 + step[1]);
            Some(*at)
        });
        points.collect()
    })
}

/// The part of a ring where `depth` is not negative (Sutherland and Hodgman).
fn cut(ring: &[Point], depth: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let (before, after) = (depth(from), depth(to));
        if before >= 0.0 {
            kept.push(from);
        }
        if (before >= 0.0) != (after >= 0.0) {
            let share = before / (before - after);
            kept.push((
                from.0 + share * (to.0 - from.0),
                from.1 + share * (to.1 - from.1),
            ));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::place;

    fn around(longitude: f64, latitude: f64) -> String {
        let corner = |by: f64| place::Point {
            longitude: longitude + by,
            latitude: latitude + by,
        };
        path(&View::holding([corner(-1.0), corner(1.0)]), 1.0)
    }

    #[test]
    fn the_ocean_has_no_land_and_the_desert_no_coast() {
        assert_eq!(around(-30.0, 20.0), "");
        let corners = |path: &str| path.trim_matches(['M', 'Z']).split(' ').count() / 2;
        let (desert, cyprus) = (around(10.0, 22.0), around(33.0, 35.0));
        assert!((4..40).contains(&corners(&desert)), "{desert}");
        assert!(corners(&cyprus) > corners(&desert).max(9), "{cyprus}");
    }
}
