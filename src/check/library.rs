//! The rulesets and claims to hand: the bundled ones, which are part of the
//! program, and a user's own, which take their place where the ids are the same.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, LazyLock, OnceLock};

use super::bundled;
use super::profile::Profile;
use crate::bundle::{self, RULESETS};
use crate::evidence::claim::{self, Claim};
use crate::evidence::record::Record;
use crate::rules::{Error, FamilyName, Game, Header, Ruleset, examine};

pub struct Library {
    /// By id.
    rulesets: Vec<Arc<Listed>>,
    /// By record.
    own_claims: HashMap<String, Vec<Claim>>,
    /// The records whose bundled claims are set aside.
    replaced: HashSet<String>,
}

/// A ruleset, of which only the head is read until more is needed.
pub struct Listed {
    pub header: Header,
    pub is_bundled: bool,
    pub(super) text: Cow<'static, str>,
    ruleset: OnceLock<Result<Arc<Ruleset>, Error>>,
    game: OnceLock<Result<Arc<Game>, Error>>,
    /// Under the bundled claims alone.
    pub(super) profile: OnceLock<Profile>,
}

impl Library {
    /// What can be played with no catalogue at all.
    pub fn bundled() -> Library {
        static LISTED: LazyLock<Vec<Arc<Listed>>> = LazyLock::new(|| {
            let listed = RULESETS.iter();
            listed
                .map(|one| Listed::new(bundled::header(one), one.file.text.into(), true))
                .collect()
        });
        Library {
            rulesets: LISTED.clone(),
            own_claims: HashMap::new(),
            replaced: HashSet::new(),
        }
    }

    /// With a user's rulesets and claims.
    pub fn with_own(rulesets: impl IntoIterator<Item = String>, claims: Vec<Claim>) -> Library {
        let mut library = Library::bundled();
        for text in rulesets {
            let Some(header) = Header::of(&text) else {
                continue;
            };
            let is_copy = |listed: &Listed| listed.ruleset().is_ok_and(|known| known.text == text);
            match library.position(&header.id) {
                Ok(at) if is_copy(&library.rulesets[at]) => {}
                Ok(at) => library.rulesets[at] = Listed::new(header, text.into(), false),
                Err(at) => library
                    .rulesets
                    .insert(at, Listed::new(header, text.into(), false)),
            }
        }
        library.add_claims(claims);
        library
    }

    fn add_claims(&mut self, claims: Vec<Claim>) {
        for claim in claims {
            self.own_claims
                .entry(claim.record.clone())
                .or_default()
                .push(claim);
        }
    }

    /// These take the place of all other claims of their records.
    pub fn replace_claims(&mut self, claims: Vec<Claim>) {
        for claim in &claims {
            self.own_claims.remove(&claim.record);
            self.replaced.insert(claim.record.clone());
        }
        self.add_claims(claims);
    }

    /// Reads a user's ruleset, and refuses it unless every option compiles.
    pub fn admit(origin: &str, text: &str) -> Result<Ruleset, Error> {
        Ruleset::read(origin, text, examine)
    }

    pub fn rulesets(&self) -> &[Arc<Listed>] {
        &self.rulesets
    }

    fn position(&self, id: &str) -> Result<usize, usize> {
        self.rulesets
            .binary_search_by_key(&id, |listed| &listed.header.id)
    }

    pub fn find(&self, id: &str) -> Option<&Listed> {
        Some(&self.rulesets[self.position(id).ok()?])
    }

    /// The rulesets that are built from a record.
    pub fn built_from(&self, record: &str) -> impl Iterator<Item = &Listed> {
        let all = self.rulesets.iter().map(|listed| &**listed);
        all.filter(move |listed| listed.header.is_built_from(record))
    }

    /// The rulesets whose rules may rest on a record's claims.
    pub fn citing(&self, record: &str) -> Vec<&Listed> {
        let reference = format!("{record}#");
        let all = self.rulesets.iter().map(|listed| &**listed);
        let cites = |listed: &&Listed| {
            listed.header.is_built_from(record) || listed.text.contains(&reference)
        };
        match self.has_claims(record) {
            true => all.filter(cites).collect(),
            false => Vec::new(),
        }
    }

    /// The claims that someone wrote for a record, which need not be catalogued.
    pub fn written_claims(&self, record: &str) -> Vec<Claim> {
        self.claims_of(record).into_iter().cloned().collect()
    }

    pub(super) fn claims_of(&self, record: &str) -> Vec<&Claim> {
        let bundled = bundled::claims_of(record).filter(|_| !self.replaced.contains(record));
        let mut claims = Vec::from_iter(bundled);
        let places: BTreeMap<&String, usize> =
            claims.iter().map(|claim| &claim.id).zip(0..).collect();
        for own in self.own_claims.get(record).into_iter().flatten() {
            match places.get(&own.id) {
                Some(&place) => claims[place] = own,
                None => claims.push(own),
            }
        }
        claims
    }

    /// It reads none of them.
    pub(super) fn has_claims(&self, record: &str) -> bool {
        self.own_claims.contains_key(record) || bundled::files_of(record).next().is_some()
    }

    /// Whether the user has claims, other than copies of the bundled ones, for a
    /// record that the ruleset names.
    pub(super) fn has_own_claims_for(&self, listed: &Listed) -> bool {
        if self.own_claims.is_empty() {
            return false;
        }
        let pieces = listed.text.split(['"', '\'']);
        let cited = pieces.filter_map(|piece| Some(piece.rsplit_once('#')?.0));
        let mut named = listed
            .header
            .records
            .iter()
            .map(String::as_str)
            .chain(cited);
        named.any(|record| {
            let own = self.own_claims.get(record);
            own.is_some_and(|own| !own.iter().eq(bundled::claims_of(record)))
        })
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

    /// Whether it states rules of play of which nobody has written a claim.
    pub fn is_unread(&self, record: &Record) -> bool {
        !self.has_claims(&record.id) && claim::states_play(record)
    }

    /// Every claim that bears on a ruleset, record by record: those of the
    /// records it is built from, catalogued or not, and then those of the
    /// other `records` of its game.
    pub fn evidence_for(&self, header: &Header, records: &[Record]) -> Vec<Claim> {
        let own = header
            .records
            .iter()
            .flat_map(|record| self.written_claims(record));
        let is_told =
            |record: &Record| header.is_built_from(&record.id) && self.has_claims(&record.id);
        let others = records.iter().filter(|record| !is_told(record));
        own.chain(others.flat_map(|record| self.claims(record)))
            .collect()
    }

    /// The same, with a claim that several records share given once.
    pub fn evidence_once(&self, header: &Header, records: &[Record]) -> Vec<Claim> {
        let (mut claims, mut seen) = (self.evidence_for(header, records), HashSet::new());
        claims.retain(|claim| seen.insert((claim.witness().to_owned(), claim.id.clone())));
        claims
    }
}

impl Listed {
    /// Its folder under `data/games`, or else what its family plays, with the
    /// DLP's word for that kind of game.
    pub(super) fn kinds(&self) -> Vec<&'static str> {
        const SYNONYMS: [(&str, &str); 3] = [
            ("sowing", "sow"),
            ("sowing", "mancala"),
            ("jumping", "leaping"),
        ];
        let folder = |ruleset: &bundle::Ruleset| ruleset.file.name.split('/').nth(1);
        let own = RULESETS
            .binary_search_by_key(&self.header.id.as_str(), |one| one.id)
            .ok();
        let kind = match own.filter(|_| self.is_bundled) {
            Some(own) => folder(&RULESETS[own]).filter(|&kind| kind != "other"),
            None if self.header.family == FamilyName::Battle => Some("chess"),
            None => Some(self.header.family.name()),
        };
        let synonyms = SYNONYMS.iter().filter(|(ours, _)| Some(*ours) == kind);
        kind.into_iter()
            .chain(synonyms.map(|&(_, theirs)| theirs))
            .collect()
    }

    fn new(header: Header, text: Cow<'static, str>, is_bundled: bool) -> Arc<Listed> {
        Arc::new(Listed {
            header,
            is_bundled,
            text,
            ruleset: OnceLock::new(),
            game: OnceLock::new(),
            profile: OnceLock::new(),
        })
    }

    pub fn ruleset(&self) -> Result<Arc<Ruleset>, Error> {
        let parse = || Ruleset::parse(&self.header.id, &self.text).map(Arc::new);
        self.ruleset.get_or_init(parse).clone()
    }

    /// Under its default readings, compiled once.
    pub fn game(&self) -> Result<Arc<Game>, Error> {
        let compile = || Game::new(self.ruleset()?, &[]).map(Arc::new);
        self.game.get_or_init(compile).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_bears_only_on_the_rulesets_that_name_its_record() {
        let touched = |record: &str| {
            let claim = Claim {
                record: record.to_owned(),
                ..Claim::default()
            };
            let library = Library::with_own([], vec![claim]);
            let all = library.rulesets().iter();
            all.filter(|listed| library.has_own_claims_for(listed))
                .count()
        };
        let built = Library::bundled().built_from("DLP.Evidence.1983").count();
        assert!(built > 0 && touched("DLP.Evidence.1983") >= built);
        assert_eq!([touched("R"), touched("DLP.Evidence.")], [0, 0]);
    }
}
