//! What a column's heading says that it holds.

use std::fmt;
use std::str::FromStr;

use super::headings::HEADINGS;
use crate::evidence::field::{Field, FieldError};
use crate::evidence::text::{fold, nearest, quoted};

/// What a column fills: a field, or a piece of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Field(Field),
    Latitude,
    Longitude,
    /// `[[longitude, latitude], …]`, as in our JSON.
    Points,
    StartYear,
    EndYear,
    /// Says `BC`, or is a flag for it, beside a date or one of its ends.
    Era,
    StartEra,
    EndEra,
    Approximate,
    Edtf,
    /// Kept under its heading. It dates a row that has no date, if it names a period.
    Period,
    /// A number that a museum knows the object by. It is kept, and seeds the id.
    Key,
    /// Kept under its heading.
    Extra,
    Ignored,
}

/// Where a thing was made stands in only if nobody knows where it was found.
const STAND_INS: &str = "productionplace placeoforigin placemade herstellungsort entstehungsort \
    lieudecreation lieudefabrication luogodiproduzione lugardeproduccion";

/// A heading without case, spacing, punctuation or a unit that we assume anyway.
pub fn squash(heading: &str) -> String {
    let unit = |word: &&str| ["deg", "degrees", "dd", "wgs84"].contains(word);
    fold(heading)
        .split(' ')
        .filter(|word| !unit(word))
        .collect()
}

pub fn is_stand_in(heading: &str) -> bool {
    let key = squash(heading);
    STAND_INS.split(' ').any(|name| name == key)
}

/// The target of a common heading, and its rank among those for that target.
pub fn recognise(heading: &str) -> Option<(Target, usize)> {
    if let Some(name) = heading
        .strip_prefix("extra.")
        .filter(|name| !name.is_empty())
    {
        return Some((Target::Field(Field::Extra(name.to_owned())), 0));
    }
    // A search for the header meets cells of any length.
    let key = (heading.len() < 60).then(|| squash(heading))?;
    let same = |name: &str| name.bytes().filter(|&byte| byte != b'_').eq(key.bytes());
    HEADINGS
        .iter()
        .find_map(|(target, names)| Some((target.clone(), names.split(' ').position(same)?)))
}

/// The targets that are no fields, by their names for `--map`.
fn pieces() -> impl Iterator<Item = (&'static str, Target)> {
    let named = HEADINGS
        .iter()
        .filter(|(target, _)| !matches!(target, Target::Field(_)))
        .cloned();
    let named = named.filter_map(|(target, names)| Some((names.split(' ').next()?, target)));
    named.chain([("extra", Target::Extra), ("ignore", Target::Ignored)])
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Target::Field(field) => field.fmt(f),
            piece => f.pad(
                pieces()
                    .find(|(_, target)| target == piece)
                    .map_or("", |(name, _)| name),
            ),
        }
    }
}

/// `COLUMN=FIELD`.
#[derive(Clone, Debug)]
pub struct Mapping {
    pub(super) column: String,
    pub(super) target: Target,
}

impl Mapping {
    pub(super) fn applies_to(&self, heading: &str) -> bool {
        let key = squash(&self.column);
        self.column == heading
            || (!key.is_empty() && heading.len() < 1000 && key == squash(heading))
    }
}

impl FromStr for Mapping {
    type Err = FieldError;

    fn from_str(text: &str) -> Result<Mapping, FieldError> {
        let (column, name) = text.rsplit_once('=').ok_or_else(|| {
            FieldError(format!(
                "{} is not COLUMN=FIELD, as in 'Find spot=areas'",
                quoted(text)
            ))
        })?;
        let piece = || {
            pieces()
                .find(|(own, _)| squash(own) == squash(name))
                .map(|(_, target)| target)
        };
        let synonym = || recognise(name).map(|(target, _)| target);
        let target = match (name.parse(), piece().or_else(synonym)) {
            (Ok(field), _) => Target::Field(field),
            (Err(_), Some(target)) => target,
            (Err(FieldError(no_field)), None) => {
                return Err(FieldError(
                    match nearest(name, pieces().map(|(name, _)| name)) {
                        Some(near) => {
                            format!("{} is no field: did you mean `{near}`?", quoted(name))
                        }
                        None => no_field,
                    },
                ));
            }
        };
        Ok(Mapping {
            column: column.trim().to_owned(),
            target,
        })
    }
}
