//! A ruleset as written: rules that each have a basis, and readings.
//!
//! Every setting that the engine obeys is made by a rule or by an option of a
//! reading. So nothing happens in play without a stated basis, and a refused
//! move can be traced to its rule and from there to its source.

mod conventions;
mod file;
mod settings;
mod wording;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use settings::Merged;
pub use wording::{paragraph, sentence};

use super::families::FamilyName;
use super::setting::{is_within, leaves};
use crate::mistake::{self, Mistake, unknown};

/// The version of the file format that this release writes. It reads every earlier one too.
pub const FORMAT: u32 = 2;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// A report of the mistakes in a file.
    #[error("{0}")]
    File(String),
    #[error("{0}")]
    Reading(String),
}

#[derive(Debug)]
pub struct Ruleset {
    pub header: Header,
    pub rules: Vec<Rule>,
    pub readings: Vec<Reading>,
    pub text: String,
    /// The file's name, for messages.
    pub origin: String,
}

/// The keys at the head of the file.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Header {
    pub id: String,
    /// The game's name in the catalogue, whose records it is linked to.
    pub game: String,
    /// Other names under which records of this game are filed.
    #[serde(default)]
    pub aliases: Vec<String>,
    pub title: String,
    pub family: FamilyName,
    #[serde(default)]
    pub standing: Standing,
    /// What a reader must be told before anything else.
    pub caveat: Option<String>,
    pub summary: Option<String>,
    /// Who wrote the file.
    pub author: Option<String>,
    /// The records that it is built from.
    #[serde(default)]
    pub records: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// Built from a source that describes play.
    #[default]
    Reconstruction,
    /// A modern scholar's suggestion.
    Proposal,
    /// The rules by which the game is played today.
    Standard,
    /// Made up so that something can be played.
    Conjecture,
}

/// A rule, or one option of a reading.
#[derive(Debug)]
pub struct Rule {
    pub id: String,
    pub text: String,
    pub basis: Basis,
    /// Where its id stands in the file.
    pub span: Range<usize>,
    pub set: toml::Table,
    /// Settings of other rules, or tables of them, that this one bears on.
    pub qualifies: Vec<String>,
    /// The claims that it gives up for a conflict, each with the reason.
    pub departs: BTreeMap<String, String>,
    /// The claims that the engine cannot play, each with the reason.
    pub unplayed: BTreeMap<String, String>,
    pub is_convention: bool,
    /// The option for a game that was saved before its reading was added.
    pub older_games: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Names its claims: `ID` on any of the ruleset's records, or `RECORD#ID`.
    Attested(Vec<String>),
    /// Names the scholar and the page.
    Proposed(String),
    /// Says where a modern game's standard rules are described.
    Described(String),
    Inferred(String),
    Assumed(String),
}

/// A point on which sources disagree or are silent.
#[derive(Debug)]
pub struct Reading {
    pub name: String,
    pub question: String,
    /// The first is the default.
    pub options: Vec<Rule>,
}

/// `NAME=OPTION`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub reading: String,
    pub option: String,
}

impl Ruleset {
    /// Reads a file whose settings are trusted to compile.
    pub fn parse(origin: &str, text: &str) -> Result<Ruleset, Error> {
        Ruleset::read(origin, text, |_| Vec::new())
    }

    /// Reads a file, and reports with its own mistakes those that `examine`
    /// finds in as much of it as could be read.
    pub fn read(
        origin: &str,
        text: &str,
        examine: impl FnOnce(&Ruleset) -> Vec<Mistake>,
    ) -> Result<Ruleset, Error> {
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let mut mistakes = Vec::new();
        let ruleset = file::read(origin, &mut text, &mut mistakes);
        mistakes.extend(ruleset.as_ref().map(examine).unwrap_or_default());
        let sound = ruleset.filter(|_| mistakes.is_empty());
        sound.ok_or_else(|| Error::File(mistake::report(origin, &text, &mistakes)))
    }

    /// The first 16 digits of the SHA-256 of the file, with LF line ends.
    pub fn hash(&self) -> String {
        let digest = Sha256::digest(&self.text);
        digest[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }

    /// The rules, and then every option of every reading.
    pub fn every_rule(&self) -> impl Iterator<Item = &Rule> {
        let options = self.readings.iter().flat_map(|reading| &reading.options);
        self.rules.iter().chain(options)
    }

    pub fn reading(&self, name: &str) -> Result<usize, Error> {
        if self.rules.iter().any(|rule| rule.id == name) {
            let id = &self.header.id;
            let why = format!(
                "`{name}` is a fixed rule of {id}, not a reading: to change it, edit the copy that `ludarium rules {id} --toml` prints"
            );
            return Err(Error::Reading(why));
        }
        let names = || self.readings.iter().map(|reading| reading.name.as_str());
        let index = names().position(|known| known == name);
        index.ok_or_else(|| {
            Error::Reading(format!(
                "{}: {}",
                self.header.id,
                unknown("reading", name, names())
            ))
        })
    }

    /// The index of the option in force for each reading.
    pub fn choose(&self, choices: &[Choice]) -> Result<Vec<usize>, Error> {
        let mut chosen = vec![None; self.readings.len()];
        for Choice { reading, option } in choices {
            let index = self.reading(reading)?;
            let names = || {
                self.readings[index]
                    .options
                    .iter()
                    .map(|option| option.id.as_str())
            };
            let fault = |why| Error::Reading(format!("reading `{reading}`: {why}"));
            let found = names().position(|known| known == option);
            let found = found.ok_or_else(|| fault(unknown("option", option, names())))?;
            if chosen[index]
                .replace(found)
                .is_some_and(|earlier| earlier != found)
            {
                return Err(fault("two different options are given".to_owned()));
            }
        }
        Ok(chosen.into_iter().map(Option::unwrap_or_default).collect())
    }

    /// The choices that a saved game lists, and for each reading that has been
    /// added since, the option that plays as the ruleset did before.
    pub fn choices_of_saved_game(&self, listed: &[Choice]) -> Vec<Choice> {
        let is_new =
            |reading: &&Reading| listed.iter().all(|choice| choice.reading != reading.name);
        let added = self.readings.iter().filter(is_new).filter_map(|reading| {
            let older = reading
                .options
                .iter()
                .position(|option| option.older_games)?;
            reading.choices().nth(older)
        });
        listed.iter().cloned().chain(added).collect()
    }

    /// Whether a rule's `reference` names this claim of this record.
    pub fn refers(&self, reference: &str, record: &str, claim: &str) -> bool {
        match reference.rsplit_once('#') {
            Some(named) => named == (record, claim),
            None => reference == claim && self.header.is_built_from(record),
        }
    }
}

impl Rule {
    /// Whether it makes the setting at a dotted path, or one below it.
    pub fn makes(&self, path: &str) -> bool {
        leaves(&self.set)
            .iter()
            .any(|(own, _)| is_within(own, path))
    }

    /// Whether it qualifies that setting, one below it, or a table that holds it.
    pub fn bears_on(&self, path: &str) -> bool {
        (self.qualifies.iter()).any(|own| is_within(own, path) || is_within(path, own))
    }
}

impl Header {
    pub fn is_built_from(&self, record: &str) -> bool {
        self.records.iter().any(|own| own == record)
    }

    /// Reads only the keys above the first table, which is far quicker.
    pub fn of(text: &str) -> Option<Header> {
        let head = text.split("\n[[").next().unwrap_or(text);
        toml::from_str(head).or_else(|_| toml::from_str(text)).ok()
    }

    /// The line that every view of a proposal or a conjecture starts with.
    pub fn warning(&self) -> Option<String> {
        let caveat = self.caveat.as_deref();
        match self.standing {
            Standing::Reconstruction => caveat.map(str::to_owned),
            Standing::Proposal => Some(format!(
                "Modern proposal: {}",
                caveat.unwrap_or("these are not ancient rules.")
            )),
            Standing::Standard => Some(format!(
                "Modern standard rules: {}",
                caveat.unwrap_or("no old record attests them.")
            )),
            Standing::Conjecture => Some(format!(
                "Conjecture: {}",
                caveat.unwrap_or("these rules are invented.")
            )),
        }
    }
}

impl Standing {
    /// What kind of rules they are, for use in a sentence.
    pub fn words(self) -> &'static str {
        match self {
            Standing::Reconstruction => "a reconstruction",
            Standing::Proposal => "a modern proposal",
            Standing::Standard => "its modern standard rules",
            Standing::Conjecture => "a conjecture",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Standing::Reconstruction => "reconstruction",
            Standing::Proposal => "proposal",
            Standing::Standard => "standard",
            Standing::Conjecture => "conjecture",
        }
    }
}

impl Basis {
    pub fn claims(&self) -> &[String] {
        match self {
            Basis::Attested(claims) => claims,
            _ => &[],
        }
    }

    pub fn reason(&self) -> Option<&str> {
        match self {
            Basis::Attested(_) => None,
            Basis::Proposed(reason)
            | Basis::Described(reason)
            | Basis::Inferred(reason)
            | Basis::Assumed(reason) => Some(reason),
        }
    }
}

impl Reading {
    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        self.options.iter().map(|option| Choice {
            reading: self.name.clone(),
            option: option.id.clone(),
        })
    }
}

impl FromStr for Choice {
    type Err = String;

    fn from_str(text: &str) -> Result<Choice, String> {
        let (reading, option) = text.split_once('=').ok_or("write it as NAME=OPTION")?;
        Ok(Choice {
            reading: reading.trim().to_owned(),
            option: option.trim().to_owned(),
        })
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.reading, self.option)
    }
}
