//! Holes that become a player's for the round, and holes that are marked.
//!
//! Nobody lifts the seeds of a claimed hole, and only a capture that names
//! claimed holes takes from one. What is in it at the end is its claimer's.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Sowing;
use super::compile::Builder;
use super::condition::{Condition, Measure, Written};
use super::holes::Holes;
use super::position::Position;
use super::relay::{Then, then_words};
use super::turn::{Sight, Sower, Step, Witness};
use super::wording::part_sentence;
use crate::rules::events::Event;
use crate::rules::setting::{Setting, Word};

const CLAIMED: [&str; 2] = [
    "claimed-holes",
    "A hole is claimed, and keeps its seeds for its claimer",
];

pub const SETTINGS: &[Setting] = &[
    Setting::choice("claim.*.takes", &[
        Word::new("hole", "by the claim “{1}” the hole becomes the player's, with all that falls in it")
            .mechanism(CLAIMED[0], CLAIMED[1]),
        Word::new("both-evened", "by the claim “{1}” the hole and the one opposite share their seeds evenly and become the player's")
            .mechanism(CLAIMED[0], CLAIMED[1]),
    ]).worded(part_sentence)
    .heads_table()
    .about("Nobody lifts from a claimed hole, and a sowing that ends there stops. A claim comes before any capture by the same seed."),
    Setting::choice("claim.*.then", then_words!("the claim “{1}”")).worded(part_sentence).about("The default is `end`."),
];

#[derive(Deserialize)]
pub struct Settings {
    takes: Option<Takes>,
    #[serde(default)]
    then: Then,
    #[serde(flatten)]
    when: Written,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Takes {
    Hole,
    BothEvened,
}

#[derive(Debug, PartialEq)]
pub struct Claim {
    when: Condition,
    takes: Takes,
    then: Then,
    event: Event,
}

impl Claim {
    pub fn compile(claims: &BTreeMap<String, Settings>, builder: &mut Builder) -> Vec<Claim> {
        builder.parts("claim", claims, |path, claim, builder| {
            let when = Condition::compile(&claim.when, path, &["takes", "then"], builder);
            Some(Claim {
                when: when.at_least(Measure::Holds, 1),
                takes: builder.needed(path, "takes", claim.takes)?,
                then: claim.then,
                event: builder.event(&format!("{path}.takes"), "a hole is claimed"),
            })
        })
    }
}

impl Sowing {
    #[inline]
    pub(super) fn is_to_be_marked(&self, position: &Position, sower: &Sower) -> bool {
        let met = |mark: &Condition| mark.met(self, position, sower, sower.last);
        self.marks.iter().any(met) && self.layout.all.has(sower.last)
    }

    #[inline]
    pub(super) fn claim_last(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        witness: &mut impl Witness,
    ) -> Option<Step> {
        let claim = self
            .claims
            .iter()
            .find(|claim| self.can_claim(claim, position, sower))?;
        self.claim(claim, position, sower, witness);
        Some(self.follow(claim.then, position, sower))
    }

    fn can_claim(&self, claim: &Claim, position: &Position, sower: &Sower) -> bool {
        claim.when.met(self, position, sower, sower.last)
            && (self.layout.all - position.locked()).has(sower.last)
    }

    #[inline(never)]
    fn claim(
        &self,
        claim: &Claim,
        position: &mut Position,
        sower: &Sower,
        witness: &mut impl Witness,
    ) {
        let (hole, opposite) = (sower.last, self.layout.facing(sower.last).opposite);
        let mut holes = Holes::of(hole);
        if claim.takes != Takes::Hole && (self.layout.all - position.locked()).has(opposite) {
            holes |= Holes::of(opposite);
            let seeds = position.sum(holes);
            (position[hole], position[opposite]) = (seeds / 2, seeds - seeds / 2);
        }
        position.claims[usize::from(sower.seat)] |= holes;
        witness.note(claim.event);
        witness.see(position, sower, Sight::Claim(holes));
    }
}
