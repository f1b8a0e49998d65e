//! Points that do not lie where their record says that they do.

use super::Gazetteer;
use super::region::Region;
use crate::evidence::place::boundaries::{countries_around, country_near};
use crate::evidence::place::{Point, country_name};

/// The countries that a record's named areas lie in.
#[derive(Clone, Debug, Default)]
pub struct Stated {
    codes: Vec<&'static str>,
    /// They are all named themselves. An area's are only those of its heartland.
    is_firm: bool,
}

impl Gazetteer {
    /// What is doubtful about a record's points.
    pub fn doubt(&self, points: &[Point], areas: &[String]) -> Option<String> {
        points.first()?;
        if points.iter().any(Point::is_placeholder) {
            return Some("latitude 0, longitude 0 most likely stands for no point".to_owned());
        }
        self.stated(areas).doubt(points)
    }

    pub fn stated(&self, areas: &[String]) -> Stated {
        let mut stated = Stated {
            codes: Vec::new(),
            is_firm: true,
        };
        for known in areas.iter().filter_map(|name| self.find(name)) {
            stated.is_firm &= known.is_modern;
            for region in known.within {
                match region {
                    Region::Country(code) => stated.codes.push(code),
                    _ => stated.is_firm = false,
                }
            }
        }
        stated
    }
}

impl Stated {
    /// What is wrong if none of the points lies in these countries or near
    /// their borders, with the slip that would explain it.
    pub fn doubt(&self, points: &[Point]) -> Option<String> {
        let (&point, &code) = points.first().zip(self.codes.first())?;
        let is_stated = |code: &str| self.codes.contains(&code);
        let lies_in = |point: Point| country_near(point).is_some_and(is_stated);
        if points
            .iter()
            .any(|&p| lies_in(p) || countries_around(p).any(is_stated))
        {
            return None;
        }
        let (north, east) = (point.latitude, point.longitude);
        let slips = [
            (east, north, "its latitude and longitude look swapped"),
            (north, -east, "its longitude seems to have the wrong sign"),
            (-north, east, "its latitude seems to have the wrong sign"),
            (
                -north,
                -east,
                "its latitude and longitude seem to have the wrong signs",
            ),
        ];
        let slip = slips.into_iter().find(|&(latitude, longitude, _)| {
            latitude.abs() <= 90.0
                && lies_in(Point {
                    latitude,
                    longitude,
                })
        });
        let mend = match slip {
            Some((latitude, longitude, slip)) => format!("{slip}; write {latitude}, {longitude}"),
            None if self.is_firm => "correct the point or the country".to_owned(),
            None => return None,
        };
        let found = country_near(point).and_then(country_name);
        let found = found.map_or("at sea".to_owned(), |name| format!("in {name}"));
        let stated = country_name(code)?;
        Some(format!(
            "the point {north}, {east} lies {found}, not in {stated}: {mend}"
        ))
    }
}
