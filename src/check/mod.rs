//! The rulesets and claims that a catalogue can use: the bundled ones, which
//! are part of the program, and a user's own, which take their place where the
//! ids are the same.

mod bundled;
mod citation;
mod link;
mod names;
mod support;
mod verdict;

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

pub use citation::reconstruction;
pub use link::{Link, LinkKind};
pub use support::{Explanation, Support, Weighed};
pub use verdict::{Check, Counts, Verdict};

use names::GameNames;

use crate::catalogue::{Catalogue, Result};
use crate::evidence::claim::{self, Claim};
use crate::evidence::record::Record;
use crate::evidence::text::fold;
use crate::rules::{self, Game, Header, Ruleset};

pub struct Library {
    /// By id.
    rulesets: Vec<Listed>,
    stored_claims: HashMap<String, Vec<Claim>>,
}

/// A ruleset, of which only the head is read until more is needed.
pub struct Listed {
    pub header: Header,
    pub text: Cow<'static, str>,
    pub is_bundled: bool,
    names: GameNames,
    game: OnceLock<std::result::Result<Arc<Game>, rules::Error>>,
}

impl Catalogue {
    pub fn library(&self) -> Result<Library> {
        let mut library = Library::bundled();
        for stored in self.stored_rulesets()? {
            let known = library.find(&stored.id).is_some_and(|bundled| {
                bundled
                    .ruleset()
                    .is_ok_and(|bundled| bundled.text == stored.toml)
            });
            if let Some(header) = Header::of(&stored.toml).filter(|_| !known) {
                let own = Listed::new(header, stored.toml.into(), false);
                library
                    .rulesets
                    .retain(|other| other.header.id != own.header.id);
                library.rulesets.push(own);
            }
        }
        library
            .rulesets
            .sort_by(|a, b| a.header.id.cmp(&b.header.id));
        for listed in &mut library.rulesets {
            listed.names = GameNames::in_catalogue(&listed.header, self)?;
        }
        for claim in self.stored_claims()? {
            library
                .stored_claims
                .entry(claim.record.clone())
                .or_default()
                .push(claim);
        }
        Ok(library)
    }
}

impl Library {
    /// What can be played with no catalogue at all.
    pub fn bundled() -> Library {
        Library {
            rulesets: (crate::bundle::RULESETS.iter())
                .map(|ruleset| {
                    Listed::new(bundled::header(ruleset), ruleset.file.text.into(), true)
                })
                .collect(),
            stored_claims: HashMap::new(),
        }
    }

    /// Reads a user's ruleset, and refuses it unless every option compiles.
    pub fn admit(origin: &str, text: &str) -> std::result::Result<Ruleset, rules::Error> {
        Ruleset::read(origin, text, Game::examine)
    }

    pub fn rulesets(&self) -> &[Listed] {
        &self.rulesets
    }

    pub fn find(&self, id: &str) -> Option<&Listed> {
        self.rulesets.iter().find(|listed| listed.header.id == id)
    }

    /// The rulesets of a game, given its name and its aliases in the catalogue.
    pub fn rulesets_of(&self, game: &str, aliases: &[String]) -> Vec<&Listed> {
        let game = fold(game);
        self.rulesets
            .iter()
            .filter(|listed| listed.names.include(&game, aliases))
            .collect()
    }

    /// The claims that someone wrote for a record, which need not be catalogued.
    pub fn written_claims(&self, record: &str) -> Vec<Claim> {
        self.claims_of(record).into_iter().cloned().collect()
    }

    fn claims_of(&self, record: &str) -> Vec<&Claim> {
        let mut claims = Vec::from_iter(bundled::claims_of(record));
        for own in self.stored_claims.get(record).into_iter().flatten() {
            match claims.iter_mut().find(|bundled| bundled.id == own.id) {
                Some(bundled) => *bundled = own,
                None => claims.push(own),
            }
        }
        claims
    }

    /// A record's written claims, or failing those, what can be extracted from
    /// its rules text.
    pub fn claims(&self, record: &Record) -> Vec<Claim> {
        let written = self.written_claims(&record.id);
        if written.is_empty() {
            claim::extract(record)
        } else {
            written
        }
    }
}

impl Listed {
    fn new(header: Header, text: Cow<'static, str>, is_bundled: bool) -> Listed {
        Listed {
            names: GameNames::of(&header),
            header,
            text,
            is_bundled,
            game: OnceLock::new(),
        }
    }

    pub fn ruleset(&self) -> std::result::Result<Arc<Ruleset>, rules::Error> {
        Ruleset::parse(&self.header.id, &self.text).map(Arc::new)
    }

    /// Under its default readings, compiled once.
    pub fn game(&self) -> std::result::Result<Arc<Game>, rules::Error> {
        self.game
            .get_or_init(|| Game::new(self.ruleset()?, &[]).map(Arc::new))
            .clone()
    }
}
