//! One person's work on a catalogue, as it travels to another.

use serde::{Deserialize, Serialize};

use super::attachment::digest;
use super::claim::Claim;
use super::date::NamedPeriod;
use super::game::Game;
use super::place::Area;
use super::record::Record;
use super::source::Source;

/// The first key of the file, whose value is [`FORMAT`].
pub const MARK: &str = "ludarium_changes";
pub const FORMAT: u32 = 2;

/// Who gave some fields of a thing their values, or removed it, and why.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Signature {
    /// None for a removal.
    pub fields: Vec<String>,
    pub author: Option<String>,
    pub reason: Option<String>,
    /// In UTC, as ISO 8601 writes it.
    pub at: String,
    /// That of the change, in the catalogue where it was made.
    pub token: String,
    /// What the author had before: the tokens of earlier corrections, and the
    /// [marks](value_mark) of earlier values. To replace any other is a conflict.
    pub replaces: Vec<String>,
    /// It was made in another catalogue.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub received: bool,
}

/// Stands for a field's value without giving it away, since it may be a quotation.
pub fn value_mark(field: &str, value: Option<&str>) -> String {
    digest(format!("{field}={}", value.unwrap_or_default()))[..16].to_owned()
}

/// A thing as its author has it. Only the signed fields are the author's word:
/// the rest serves a catalogue that lacks the thing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Signed<T> {
    pub value: T,
    /// A source before it was corrected, which is how others know it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<T>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
    /// What it was merged into, or renamed to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub into: Option<T>,
    pub signatures: Vec<Signature>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contribution {
    #[serde(rename = "ludarium_changes")]
    pub format: u32,
    pub records: Vec<Signed<Record>>,
    pub games: Vec<Signed<Game>>,
    pub sources: Vec<Signed<Source>>,
    pub claims: Vec<Signed<Claim>>,
    /// The text of each file.
    pub rulesets: Vec<Signed<String>>,
    pub areas: Vec<Signed<Area>>,
    pub periods: Vec<Signed<NamedPeriod>>,
    /// In Base64. A package has them as files instead.
    pub pictures: Vec<String>,
}

impl<T> Signed<T> {
    pub fn new(value: T, signatures: Vec<Signature>) -> Signed<T> {
        Signed {
            value,
            was: None,
            removed: false,
            into: None,
            signatures,
        }
    }

    /// Every version of the thing that it holds.
    pub fn versions(&mut self) -> impl Iterator<Item = &mut T> {
        let others = self.was.iter_mut().chain(&mut self.into);
        std::iter::once(&mut self.value).chain(others)
    }
}

impl Contribution {
    /// How many things of each kind are signed, by the kind's noun.
    pub fn counts(&self) -> [(usize, &'static str); 7] {
        fn signed<T>(things: &[Signed<T>]) -> usize {
            things.iter().filter(|t| !t.signatures.is_empty()).count()
        }
        [
            (signed(&self.records), "record"),
            (signed(&self.games), "game"),
            (signed(&self.sources), "source"),
            (signed(&self.claims), "claim"),
            (signed(&self.rulesets), "ruleset"),
            (signed(&self.areas), "area"),
            (signed(&self.periods), "period"),
        ]
    }
}
