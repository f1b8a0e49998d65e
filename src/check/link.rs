//! Links between records and rulesets, and what each link means.

use std::sync::Arc;

use super::{Check, GameNames, Library};
use crate::catalogue::{Catalogue, Result};
use crate::evidence::claim::Claim;
use crate::evidence::record::Record;
use crate::evidence::text::fold;
use crate::rules::{Game, Header, Standing};
use crate::store::Condition;

/// A record's claims, checked against one ruleset of its game.
pub struct Link {
    pub game: Arc<Game>,
    pub kind: LinkKind,
    pub checks: Vec<Check>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    DescribesRules,
    EquipmentChecked,
    SameGame,
}

impl LinkKind {
    pub fn words(self) -> &'static str {
        match self {
            LinkKind::DescribesRules => "describes these rules",
            LinkKind::EquipmentChecked => "equipment checked",
            LinkKind::SameGame => "same game only",
        }
    }
}

impl Link {
    pub fn new(game: Arc<Game>, claims: &[Claim]) -> Link {
        let checks: Vec<Check> = claims
            .iter()
            .map(|claim| Check::run(&game, claim.clone()))
            .collect();
        let mut tested = checks.iter().filter(|check| check.is_tested()).peekable();
        // No record describes a conjecture or a modern proposal, whatever fits.
        let reconstructed = game.ruleset.header.standing == Standing::Reconstruction;
        let kind = if tested.peek().is_none() {
            LinkKind::SameGame
        } else if reconstructed && tested.any(|check| !check.claim.demonstrations.is_empty()) {
            LinkKind::DescribesRules
        } else {
            LinkKind::EquipmentChecked
        };
        Link { game, kind, checks }
    }
}

impl Library {
    /// A record's link to each of `rulesets`, under their default readings.
    pub fn links(
        &self,
        record: &Record,
        rulesets: &[String],
    ) -> std::result::Result<Vec<Link>, crate::rules::Error> {
        let claims = if rulesets.is_empty() {
            Vec::new()
        } else {
            self.claims(record)
        };
        let listed = rulesets.iter().filter_map(|id| self.find(id));
        listed
            .map(|listed| Ok(Link::new(listed.game()?, &claims)))
            .collect()
    }

    /// Every claim that bears on a ruleset, record by record: those of the
    /// records it is built from, catalogued or not, and then those of the
    /// catalogue's other records of its game.
    pub fn evidence_for(
        &self,
        header: &Header,
        catalogue: Option<&Catalogue>,
    ) -> Result<Vec<Claim>> {
        let linked = catalogue
            .map(|catalogue| catalogue.records_of(header))
            .transpose()?
            .unwrap_or_default();
        let mut claims: Vec<Claim> = header
            .records
            .iter()
            .flat_map(|record| self.written_claims(record))
            .collect();
        let heard = |record: &Record| {
            header.records.contains(&record.id) && !self.claims_of(&record.id).is_empty()
        };
        claims.extend(
            linked
                .iter()
                .filter(|record| !heard(record))
                .flat_map(|record| self.claims(record)),
        );
        Ok(claims)
    }
}

impl Catalogue {
    /// The records of a ruleset's game, oldest first.
    pub fn records_of(&self, header: &Header) -> Result<Vec<Record>> {
        let names = GameNames::in_catalogue(header, self)?;
        let games = self.store.game_labels()?;
        let games = games
            .iter()
            .filter(|game| names.include(&fold(&game.name), &game.aliases));
        let games: Vec<&str> = games.map(|game| game.name.as_str()).collect();
        let numbers = self.store.select_by_date(&Condition::games(&games))?;
        numbers
            .into_iter()
            .map(|number| Ok(self.store.record(number)?.0))
            .collect()
    }
}
