//! Distances on the globe.

use std::str::FromStr;

use super::{Axis, PlaceError, Point};
use crate::evidence::text::quoted;

/// The Earth's mean radius. Taking it for a sphere errs by 0.5% at most.
const RADIUS_KM: f64 = 6371.0088;

/// All that lies within `km` of a point: `--near LAT,LON,KM`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub centre: Point,
    pub km: f64,
}

impl Point {
    /// By the haversine formula, to which the date line and the poles are nothing special.
    pub fn km_to(self, b: Point) -> f64 {
        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let a = self;
        let widths = a.latitude.to_radians().cos() * b.latitude.to_radians().cos();
        let h = haversine(b.latitude - a.latitude) + widths * haversine(b.longitude - a.longitude);
        2.0 * RADIUS_KM * h.sqrt().min(1.0).asin()
    }
}

impl Circle {
    pub fn contains(&self, point: Point) -> bool {
        self.centre.km_to(point) <= self.km
    }

    /// The southmost and northmost latitudes, for narrowing by an index.
    pub fn latitudes(&self) -> (f64, f64) {
        let reach = (self.km / RADIUS_KM).to_degrees();
        (
            (self.centre.latitude - reach).max(-90.0),
            (self.centre.latitude + reach).min(90.0),
        )
    }
}

impl FromStr for Circle {
    type Err = PlaceError;

    fn from_str(text: &str) -> Result<Circle, PlaceError> {
        let [latitude, longitude, km] = text.split(',').collect::<Vec<_>>()[..] else {
            return Err(PlaceError(format!(
                "{} is not LAT,LON,KM, as in 29.98,31.13,50",
                quoted(text)
            )));
        };
        let centre = Point {
            latitude: Axis::Latitude.read(latitude)?,
            longitude: Axis::Longitude.read(longitude)?,
        };
        match km.trim().trim_end_matches("km").trim_end().parse::<f64>() {
            Ok(km) if km.is_finite() && km >= 0.0 => Ok(Circle { centre, km }),
            _ => Err(PlaceError(format!(
                "{} is no distance in kilometres",
                quoted(km)
            ))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reaches(circle: &str, latitude: f64, longitude: f64) -> bool {
        circle.parse::<Circle>().unwrap().contains(Point {
            latitude,
            longitude,
        })
    }

    #[test]
    fn a_degree_of_the_equator_is_111_km_even_across_the_date_line() {
        assert!(reaches("0,179.5,112", 0.0, -179.5));
        assert!(!reaches("0,179.5,111", 0.0, -179.5));
    }

    #[test]
    fn a_circle_may_cover_a_pole() {
        assert!(reaches("89.5,0,112km", 89.5, 180.0));
        assert_eq!("89.5,0,112".parse::<Circle>().unwrap().latitudes().1, 90.0);
    }

    #[test]
    fn what_is_no_circle_is_refused() {
        for text in ["30,31", "95,31,10", "30,31,-1", "30,31,NaN", "Giza"] {
            assert!(text.parse::<Circle>().is_err(), "{text}");
        }
    }
}
