//! How far the rules that a record states are played and checked.

use serde::{Deserialize, Serialize};

use super::{About, Check, Library, Listed, Verdict};
use crate::evidence::claim::{Claim, states_play};
use crate::evidence::record::Record;
use crate::rules::{Error, Game, Standing};

#[derive(Clone, Debug, Serialize)]
pub struct Coverage {
    pub record: String,
    pub game: Option<String>,
    pub ruleset: Option<String>,
    pub played: Played,
    /// Why it is not played in full.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Played {
    Full,
    Part,
    No,
}

impl Played {
    pub fn words(self) -> &'static str {
        match self {
            Played::Full => "in full",
            Played::Part => "in part",
            Played::No => "not at all",
        }
    }
}

impl Library {
    /// A quick test that [`Library::coverage`] could have anything to say.
    pub fn may_state_rules(&self, record: &Record) -> bool {
        self.has_claims(&record.id) || states_play(record)
    }

    /// Under the ruleset that plays most of it, given those of its game. None
    /// if the record states no rule of play.
    pub fn coverage(
        &self,
        record: &Record,
        rulesets: &[&Listed],
    ) -> Result<Option<Coverage>, Error> {
        let mut claims = self.claims_of(&record.id);
        let is_read = !claims.is_empty();
        claims.retain(|claim| About::of(claim) == About::Play);
        if claims.iter().all(|claim| claim.untestable.is_some()) && !states_play(record) {
            return Ok(None);
        }
        let mut best = (Played::No, None, Some(not_played(is_read, &claims)));
        let own = Vec::from_iter(self.built_from(&record.id));
        let candidates = if own.is_empty() { rulesets } else { &own };
        for listed in candidates
            .iter()
            .filter(|_| claims.iter().any(|claim| claim.has_tests()))
        {
            let (played, reason) = self.played(&*listed.game()?, &claims);
            if played < best.0 || best.1.is_none() {
                best = (played, Some(listed.header.id.clone()), reason);
            }
        }
        let (played, ruleset, reason) = best;
        let (record, game) = (record.id.clone(), record.game.clone());
        Ok(Some(Coverage {
            record,
            game,
            ruleset,
            played,
            reason,
        }))
    }

    /// How far a ruleset plays all the records that it is built from.
    pub fn plays_its_records(&self, game: &Game) -> Played {
        let records = game.ruleset.header.records.iter();
        let claims = records.flat_map(|record| self.claims_of(record));
        let claims = Vec::from_iter(claims.filter(|claim| About::of(claim) == About::Play));
        self.played(game, &claims).0
    }

    fn played(&self, game: &Game, claims: &[&Claim]) -> (Played, Option<String>) {
        let standing = game.ruleset.header.standing;
        if standing != Standing::Reconstruction {
            return (
                Played::No,
                Some(format!("its game is played only by {}", standing.words())),
            );
        }
        let checks = Vec::from_iter(claims.iter().map(|&claim| self.check(game, claim.clone())));
        let is_kept = |check: &&Check| match check.verdict {
            Verdict::Holds => true,
            Verdict::Untestable => !check.claim.has_tests(),
            Verdict::Departs => self.holds_under_some_option(game, &check.claim),
            _ => false,
        };
        let lost = checks.iter().filter(|check| !is_kept(check)).map(|check| {
            let why = check
                .detail
                .as_deref()
                .unwrap_or_default()
                .trim_end_matches('.');
            format!("{} {} ({why})", check.claim.id, check.verdict.predicate())
        });
        let lost = Vec::from_iter(lost).join("; ");
        match checks.iter().any(|check| check.verdict == Verdict::Holds) {
            true if lost.is_empty() => (Played::Full, None),
            true => (Played::Part, Some(lost)),
            false => (
                Played::No,
                Some(format!("none of its claims about play holds: {lost}")),
            ),
        }
    }

    fn holds_under_some_option(&self, game: &Game, claim: &Claim) -> bool {
        let choices = game
            .ruleset
            .readings
            .iter()
            .flat_map(|reading| reading.choices());
        let mut others = choices.filter_map(|choice| game.with(&choice).ok());
        others.any(|other| self.check(&other, claim.clone()).verdict == Verdict::Holds)
    }
}

fn not_played(is_read: bool, claims: &[&Claim]) -> String {
    let unplayed = claims.iter().find_map(|claim| claim.unplayed.as_ref());
    let untestable = claims.iter().find_map(|claim| claim.untestable.as_ref());
    match (unplayed, untestable) {
        _ if !is_read => "nobody has read its rules yet".to_owned(),
        (Some(why), _) => format!("the engine cannot play it ({})", why.trim_end_matches('.')),
        _ if claims.iter().any(|claim| claim.has_tests()) => "no ruleset plays its game".to_owned(),
        (None, Some(why)) => format!(
            "what it says cannot be tested ({})",
            why.trim_end_matches('.')
        ),
        (None, None) => "only its equipment has been read".to_owned(),
    }
}
