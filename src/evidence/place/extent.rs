//! Where an area lies: an outline, a circle round a site, or only a centre.

use serde::{Deserialize, Serialize};

use super::{Circle, Location, Point, countries_of};

/// An outline is sampled on a grid of so many points a side.
const GRID: usize = 24;
/// The share of an area that must lie in another for it to count as inside.
const MOSTLY: f64 = 0.8;
/// The share of an area that must lie in a country for that to be named.
const NOTABLY: f64 = 0.05;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extent {
    /// Written as a `location` is.
    pub centre: Option<String>,
    /// In kilometres round the centre.
    pub radius: Option<f64>,
    /// Rings of `[longitude, latitude]`. A ring inside another is a hole.
    pub outline: Vec<Vec<[f64; 2]>>,
}

impl Extent {
    pub fn is_empty(&self) -> bool {
        *self == Extent::default()
    }

    pub fn faults(&self) -> Vec<String> {
        let corners = || self.outline.iter().flatten();
        let is_on_globe = |[east, north]: &[f64; 2]| east.abs() <= 180.0 && north.abs() <= 90.0;
        let leaps = |side: &[[f64; 2]]| (180.0..360.0).contains(&(side[0][0] - side[1][0]).abs());
        let checks = [
            (
                self.centre.is_some() && self.given_centre().is_none(),
                "a `centre` is one point, as in \"34.0, 71.5\"",
            ),
            (
                self.radius
                    .is_some_and(|km| !(km > 0.0 && km.is_finite()) || self.centre.is_none()),
                "a `radius` is a number of kilometres round a `centre`",
            ),
            (
                self.outline.iter().any(|ring| ring.len() < 3),
                "each ring of an outline needs three corners",
            ),
            (
                !corners().all(is_on_globe),
                "an outline's corners are [longitude, latitude] in degrees (WGS 84): reproject it",
            ),
            (
                corners().all(is_on_globe)
                    && self.outline.iter().any(|ring| ring.windows(2).any(leaps)),
                "an outline that crosses the date line must be cut in two there",
            ),
        ];
        let failed = checks.into_iter().filter(|(fails, _)| *fails);
        failed.map(|(_, fault)| fault.to_owned()).collect()
    }

    fn given_centre(&self) -> Option<Point> {
        match Location::read(self.centre.as_ref()?).ok()?.points[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The centre that is given, or else the point inside that is nearest the middle.
    pub fn centre(&self) -> Option<Point> {
        self.given_centre().or_else(|| {
            let inside = self.samples();
            let mean =
                |of: fn(&Point) -> f64| inside.iter().map(of).sum::<f64>() / inside.len() as f64;
            let (east, north) = (mean(|p| p.longitude), mean(|p| p.latitude));
            let off = |p: &Point| (p.longitude - east).hypot(p.latitude - north);
            inside.into_iter().min_by(|a, b| off(a).total_cmp(&off(b)))
        })
    }

    /// The bounds made ready for testing many points.
    pub fn bounds(&self) -> Option<Bounds<'_>> {
        if self.outline.is_empty() {
            let (centre, km) = self.given_centre().zip(self.radius)?;
            return Some(Bounds::Circle(Circle { centre, km }));
        }
        let span = |axis: usize| {
            let values = self.outline.iter().flatten().map(|corner| corner[axis]);
            values.fold((f64::MAX, f64::MIN), |(least, most), v| {
                (least.min(v), most.max(v))
            })
        };
        Some(Bounds::Outline {
            rings: &self.outline,
            longitudes: span(0),
            latitudes: span(1),
        })
    }

    /// Points spread over the outline, or else the centre alone.
    fn samples(&self) -> Vec<Point> {
        let Some(
            bounds @ Bounds::Outline {
                longitudes,
                latitudes,
                ..
            },
        ) = self.bounds()
        else {
            return Vec::from_iter(self.given_centre());
        };
        let step = |(least, most): (f64, f64), n: usize| {
            least + (most - least) * (n as f64 + 0.5) / GRID as f64
        };
        let grid = (0..GRID * GRID).map(|n| Point {
            longitude: step(longitudes, n % GRID),
            latitude: step(latitudes, n / GRID),
        });
        let mut inside = Vec::from_iter(grid.filter(|&point| bounds.contains(point)));
        // Small islands far apart may all fall between the points of the grid.
        if inside.is_empty() {
            let corners = self.outline.iter().filter_map(|ring| ring.first());
            inside.extend(corners.map(|&[longitude, latitude]| Point {
                longitude,
                latitude,
            }));
        }
        inside
    }

    /// Whether it lies inside the bounds, if most of it does or none of it.
    /// A bare centre may be that of a wide area, so it tells only of other wide ones.
    pub fn lies_in(&self, bounds: &Bounds) -> Option<bool> {
        let samples = self.samples();
        let inside = samples.iter().filter(|&&point| bounds.contains(point));
        match (bounds, inside.count()) {
            (Bounds::Circle(site), _) if self.radius.is_none() => self
                .bounds()
                .filter(|own| !own.contains(site.centre))
                .map(|_| false),
            (_, 0) => Some(false),
            (_, count) => (count as f64 >= MOSTLY * samples.len() as f64).then_some(true),
        }
    }

    /// The codes of the countries that it lies in, that with most of it first.
    pub fn countries(&self) -> Vec<String> {
        let samples = self.samples().into_iter();
        let mut codes = Vec::from_iter(samples.flat_map(|point| countries_of(&[point])));
        codes.sort();
        let mut shares = Vec::from_iter(codes.chunk_by(|a, b| a == b));
        shares.retain(|share| share.len() as f64 >= NOTABLY * codes.len() as f64);
        shares.sort_by_key(|share| std::cmp::Reverse(share.len()));
        shares.into_iter().map(|share| share[0].clone()).collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Bounds<'a> {
    Circle(Circle),
    Outline {
        rings: &'a [Vec<[f64; 2]>],
        longitudes: (f64, f64),
        latitudes: (f64, f64),
    },
}

impl Bounds<'_> {
    /// An outline's sides are straight in degrees, as GeoJSON's are.
    pub fn contains(&self, point: Point) -> bool {
        let (x, y) = (point.longitude, point.latitude);
        match *self {
            Bounds::Circle(circle) => circle.contains(point),
            Bounds::Outline {
                longitudes: (west, east),
                ..
            } if x < west || x > east => false,
            Bounds::Outline { rings, .. } => {
                let sides = rings
                    .iter()
                    .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
                let crossed = sides.filter(|([x0, y0], [x1, y1])| {
                    (*y0 > y) != (*y1 > y) && x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
                });
                crossed.count() % 2 == 1
            }
        }
    }

    /// The southmost and northmost latitudes, for narrowing by an index.
    pub fn latitudes(&self) -> (f64, f64) {
        match self {
            Bounds::Circle(circle) => circle.latitudes(),
            Bounds::Outline { latitudes, .. } => *latitudes,
        }
    }
}
