//! Coordinates as people write them: `51°31'10"N, 0°7'37"W`, `27.49, 77.67`.

mod angle;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use regex::Regex;

use super::{PlaceError, Point};
use crate::evidence::text::{one_line, quoted, split_outside_brackets};

use angle::{DEGREE_SIGNS, pair, tokens};

pub use angle::Axis;

/// What a `location` says: points, names of areas, or both.
#[derive(Debug, Default, PartialEq)]
pub struct Location {
    /// The wording of the points alone.
    pub coordinates: Option<String>,
    pub points: Vec<Point>,
    pub areas: Vec<String>,
}

impl Location {
    /// Reads places parted by `;` or lines. Latitude comes first, unless
    /// letters say otherwise or the point is WKT's `POINT(LON LAT)`.
    pub fn read(text: &str) -> Result<Location, PlaceError> {
        let places = text
            .split(['\n', '\r', '|'])
            .flat_map(|line| split_outside_brackets(line, &[';']));
        let places: Vec<String> = places
            .map(one_line)
            .filter(|place| !place.is_empty())
            .collect();
        let mut location = Location::default();
        let mut wordings = Vec::new();
        for place in places.iter().flat_map(|place| one_point_each(place)) {
            let (name, coordinates) = name_and_coordinates(place);
            location
                .areas
                .extend((!name.is_empty()).then(|| name.to_owned()));
            if let Some(coordinates) = coordinates {
                location.points.push(point(coordinates)?);
                wordings.push(coordinates);
            }
        }
        let may_be_one_number =
            |text: &&str| text.chars().all(|c| c.is_ascii_digit() || "-,".contains(c));
        if wordings.len() == 2 && wordings.iter().all(may_be_one_number) {
            return Err(PlaceError(format!(
                "{} may be one point or two: write decimal points",
                quoted(text)
            )));
        }
        location.coordinates = (!wordings.is_empty()).then(|| wordings.join("; "));
        Ok(location)
    }
}

/// Parts points that have only a space between them. Each must be marked as
/// one, by its letters or by decimals with a comma.
fn one_point_each(place: &str) -> Vec<&str> {
    static POINT: LazyLock<Regex> = LazyLock::new(|| {
        let angle = "[0-9][0-9 .:°º˚⁰'′’\"″”]*";
        let decimal = r"[-−+]?[0-9]+\.[0-9]+";
        let pattern = format!(r"{angle}[NS][ ,]*{angle}[EW]|\(?{decimal} ?, ?{decimal}\)?");
        Regex::new(&pattern).expect("a test compiles it")
    });
    if place.matches(['N', 'S']).count() < 2 && place.matches('.').count() < 4
        || !place.contains(|c: char| c.is_ascii_digit())
    {
        return vec![place];
    }
    let found = Vec::from_iter(POINT.find_iter(place));
    let are_adjacent = found.windows(2).all(|two| {
        let gap = place[two[0].end()..two[1].start()].trim();
        gap.is_empty() || (gap == "," && !two[0].as_str().ends_with(|c: char| c.is_ascii_digit()))
    });
    if found.len() < 2 || !are_adjacent {
        return vec![place];
    }
    let starts = [0]
        .into_iter()
        .chain(found[1..].iter().map(|point| point.start()));
    let ends = found[..found.len() - 1].iter().map(|point| point.end());
    let spans = starts.zip(ends.chain([place.len()]));
    spans.map(|(start, end)| &place[start..end]).collect()
}

/// Parts `Giza (29.98, 31.13)` and `Giza 29°59'N, 31°8'E`. Either half may be missing.
fn name_and_coordinates(place: &str) -> (&str, Option<&str>) {
    let numeric = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    if numeric(place) && (tokens(place).is_some() || wkt(place).is_some() || place.starts_with('['))
    {
        return ("", Some(place));
    }
    let behind_spaces = place.match_indices(' ').map(|(at, _)| at + 1);
    // Only the end of a long text is tried, so that the time stays linear.
    let mut tails = behind_spaces
        .filter(|at| place.len() - at < 100)
        .map(|at| place.split_at(at));
    let exact = |tail: &str| {
        tail.contains(DEGREE_SIGNS) || tail.matches('.').count() == 2 || is_run_together(tail)
    };
    match tails.find(|(_, tail)| exact(tail) && pair(tail).is_some()) {
        Some((name, tail)) if !name.contains(DEGREE_SIGNS) => {
            (name.trim_end_matches([' ', ',', ':']), Some(tail))
        }
        _ if place.contains('°') && numeric(place) => ("", Some(place)),
        _ if is_two_decimals(place) => ("", Some(place)),
        _ => (place, None),
    }
}

/// `295845N 0310803E`
fn is_run_together(text: &str) -> bool {
    text.ends_with(['E', 'W']) && text.bytes().filter(u8::is_ascii_digit).count() >= 9
}

/// Two decimal numbers and no word, as in `40.4 N, 3.7 O`: that is no name.
fn is_two_decimals(place: &str) -> bool {
    let is_decimal = |chars: &&[u8]| matches!(chars, [b'0'..=b'9', b'.', b'0'..=b'9']);
    let mut words = place.split(|c: char| !c.is_alphabetic());
    place.as_bytes().windows(3).filter(is_decimal).count() == 2
        && words.all(|word| word.chars().count() < 2)
}

fn wkt(text: &str) -> Option<&str> {
    text.get(..5)
        .filter(|head| head.eq_ignore_ascii_case("point"))?;
    Some(&text[5..]).filter(|rest| rest.trim_start().starts_with('(') && pair(rest).is_some())
}

fn point(text: &str) -> Result<Point, PlaceError> {
    let (first, second) = pair(wkt(text).unwrap_or(text)).ok_or_else(|| {
        let forms = "write latitude and longitude as 51.52, -0.13 or 51°31'10\"N, 0°7'37\"W";
        PlaceError(format!("{} is no point: {forms}", quoted(text)))
    })?;
    let swapped = wkt(text).is_some() || first.axis() == Some(Axis::Longitude);
    let (latitude, longitude) = if swapped {
        (second, first)
    } else {
        (first, second)
    };
    Ok(Point {
        latitude: latitude.on(Axis::Latitude, text)?,
        longitude: longitude.on(Axis::Longitude, text)?,
    })
}
