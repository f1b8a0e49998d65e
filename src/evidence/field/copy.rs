//! Copying one field from a record to another.

use super::Field;
use crate::evidence::record::Record;

impl Field {
    /// Gives `to` the value that `from` has, without reading it again.
    pub fn copy(&self, from: &Record, to: &mut Record) {
        match self {
            Field::Id => to.id.clone_from(&from.id),
            Field::Type => to.evidence_type.clone_from(&from.evidence_type),
            Field::Game => to.game.clone_from(&from.game),
            Field::OrGames => to.or_games.clone_from(&from.or_games),
            Field::NamedRuleset => to.named_ruleset.clone_from(&from.named_ruleset),
            Field::Date => to.date.clone_from(&from.date),
            Field::Location => {
                (to.location, to.points) = (from.location.clone(), from.points.clone())
            }
            Field::Areas => to.areas.clone_from(&from.areas),
            Field::Rules => to.rules.clone_from(&from.rules),
            Field::Content => to.content.clone_from(&from.content),
            Field::Summary => to.summary.clone_from(&from.summary),
            Field::Confidence => to.confidence = from.confidence,
            Field::Uncertainty => to.uncertainty.clone_from(&from.uncertainty),
            Field::Ages => to.ages.clone_from(&from.ages),
            Field::SocialStatus => to.social_status.clone_from(&from.social_status),
            Field::Genders => to.genders.clone_from(&from.genders),
            Field::Spaces => to.spaces.clone_from(&from.spaces),
            Field::Features => to.features.clone_from(&from.features),
            Field::Sources => to.sources.clone_from(&from.sources),
            Field::Compiler => to.compiler.clone_from(&from.compiler),
            Field::CompiledOn => to.compiled_on.clone_from(&from.compiled_on),
            Field::Verified => to.verified = from.verified,
            Field::Extra(heading) => copy_extra(heading, from, to),
        }
    }
}

fn copy_extra(heading: &str, from: &Record, to: &mut Record) {
    let position = |record: &Record| record.extra.iter().position(|(name, _)| name == heading);
    match (position(from), position(to)) {
        (Some(from_at), Some(at)) => to.extra[at] = from.extra[from_at].clone(),
        (Some(at), None) => to
            .extra
            .insert(at.min(to.extra.len()), from.extra[at].clone()),
        (None, Some(at)) => drop(to.extra.remove(at)),
        (None, None) => {}
    }
}
