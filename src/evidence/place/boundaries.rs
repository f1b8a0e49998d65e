//! The country that a point lies in. Borders are © OpenStreetMap contributors
//! (ODbL), by way of the `country-boundaries` crate.

use std::sync::LazyLock;

use country_boundaries::{BOUNDARIES_ODBL_60X30, CountryBoundaries, LatLon};

use super::{Point, country_name};
use crate::evidence::field::distinct;

/// The coarsest raster is as exact as the others, and the quickest to load.
static BORDERS: LazyLock<CountryBoundaries> = LazyLock::new(|| {
    CountryBoundaries::from_reader(BOUNDARIES_ODBL_60X30).expect("the crate reads its own data")
});

/// How far out to sea a wreck, an islet or a rounded coordinate may lie, in
/// degrees of latitude: about 11, 28 and 56 km.
const REACHES: [f64; 3] = [0.1, 0.25, 0.5];

/// The codes of the countries that the points lie in, each once.
pub fn countries_of(points: &[Point]) -> Vec<String> {
    distinct(
        points
            .iter()
            .filter_map(|&point| country_near(point))
            .map(str::to_owned),
    )
}

pub fn country_near(point: Point) -> Option<&'static str> {
    country_at(point).or_else(|| countries_around(point).next())
}

/// The countries within reach of a point, the nearest first and many of them again.
pub fn countries_around(point: Point) -> impl Iterator<Item = &'static str> {
    let narrowing = point.latitude.to_radians().cos().max(0.01);
    let around = move |reach: f64| {
        (0..8).map(move |eighth| {
            let (east, north) = (f64::from(eighth) * 45.0).to_radians().sin_cos();
            Point {
                longitude: point.longitude + reach * east / narrowing,
                latitude: point.latitude + reach * north,
            }
        })
    };
    REACHES.into_iter().flat_map(around).filter_map(country_at)
}

/// The smallest territory comes first, so Greenland is not Denmark.
fn country_at(point: Point) -> Option<&'static str> {
    let territories = BORDERS.ids(LatLon::new(point.latitude, point.longitude).ok()?);
    let code = territories
        .into_iter()
        .find(|code| country_name(code).is_some())?;
    // The British bases on Cyprus hold Kourion, which is not in Northern Europe.
    let on_cyprus =
        (34.0..36.0).contains(&point.latitude) && (32.0..35.0).contains(&point.longitude);
    Some(if code == "GB" && on_cyprus {
        "CY"
    } else {
        code
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coasts_islands_and_territories_have_their_countries() {
        for (place, latitude, longitude, code) in [
            ("Episkopi", 34.66, 32.90, "CY"),
            ("Famagusta", 35.12, 33.94, "CY"),
            ("the sea off Alexandria", 31.5, 29.7, "EG"),
            ("Malé", 4.175, 73.509, "MV"),
            ("Nuuk", 64.18, -51.72, "GL"),
            ("Tenerife", 28.3, -16.5, "ES"),
            ("Taveuni, east of the date line", -16.8, -179.95, "FJ"),
            ("Rapa Nui", -27.12, -109.35, "CL"),
        ] {
            assert_eq!(
                countries_of(&[Point {
                    latitude,
                    longitude
                }]),
                [code],
                "{place}"
            );
        }
    }

    #[test]
    fn the_open_ocean_has_none() {
        assert!(
            countries_of(&[Point {
                latitude: 30.0,
                longitude: -45.0
            }])
            .is_empty()
        );
    }
}
