//! A record: one piece of evidence.

use serde::{Deserialize, Serialize};

use super::attachment::Attachment;
use super::date::Date;
use super::place::Point;
use super::source::Citation;

/// The ids of the Digital Ludeme Project's records, which are the same everywhere.
pub const DLP_PREFIX: &str = "DLP.Evidence.";
/// The ids that Ludarium gives.
pub const LOCAL_PREFIX: &str = "Local.";
pub const UID_PREFIX: &str = "ludarium:";

/// One piece of evidence. What its origin does not give is `None` or empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub id: String,
    /// For a record that was made in a catalogue: its name in every other,
    /// where its id may differ.
    pub uid: Option<String>,
    pub evidence_type: Option<String>,
    pub game: Option<String>,
    /// Other games that it may be evidence for instead.
    pub or_games: Vec<String>,
    /// The ruleset that the compiler filed it under: a name, not a file of ours.
    pub named_ruleset: Option<String>,
    pub date: Option<Date>,
    /// The coordinates as written. `points` is what they say.
    pub location: Option<String>,
    pub points: Vec<Point>,
    pub areas: Vec<String>,
    pub rules: Option<String>,
    pub content: Option<String>,
    pub summary: Option<String>,
    pub confidence: Option<u8>,
    pub uncertainty: Vec<String>,
    pub ages: Vec<String>,
    pub social_status: Vec<String>,
    pub genders: Vec<String>,
    pub spaces: Vec<String>,
    /// Traits of play that the compiler saw in it: `Two players`.
    pub features: Vec<String>,
    pub sources: Vec<Citation>,
    pub compiler: Option<String>,
    /// When the compiler entered it, in the wording given.
    pub compiled_on: Option<String>,
    /// Whether the compiler marked it as verified.
    pub verified: Option<bool>,
    /// Columns that map to no field, by heading.
    pub extra: Vec<(String, String)>,
    pub attachments: Vec<Attachment>,
}

impl Record {
    /// Its game, and the others that it may be.
    pub fn games(&self) -> impl Iterator<Item = &String> {
        self.game.iter().chain(&self.or_games)
    }
}
