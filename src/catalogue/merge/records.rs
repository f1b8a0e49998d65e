//! Merging a record with the stored one of its id, field by field.

use std::collections::HashSet;

use super::authors::Authors;
use super::{Correction, Merger};
use crate::catalogue::Result;
use crate::catalogue::entry::pages;
use crate::evidence::date::Date;
use crate::evidence::field::{Field, distinct};
use crate::evidence::place::Point;
use crate::evidence::record::Record;
use crate::evidence::source::Citation;
use crate::evidence::text::fold;
use crate::store::Stored;

/// Degrees. It is about a metre, and more than six decimals round away.
const SAME_SPOT: f64 = 1e-5;

impl Merger<'_> {
    pub(super) fn take_record(&mut self, mut offered: Record, origin: &str) -> Result {
        let Some(stored) = Record::load(self.change.store, &offered.id)? else {
            if let Some(&change) = self.removed.get(&offered.id) {
                self.report.left_removed.insert(offered.id, change);
                return Ok(());
            }
            self.link(&mut offered, Some(origin))?;
            return self.put(None, &offered, Some(origin));
        };
        if let Some(field) = self.cut_off.get(&offered.id) {
            keep_whole(field, &stored, &mut offered);
        }
        self.link(&mut offered, Some(origin))?;
        if self.partial.contains(&Field::Areas) {
            offered.areas = distinct(stored.areas.iter().cloned().chain(offered.areas));
        }
        keep_pages(&stored, &mut offered);
        let merged = self.merge(&stored, &offered)?;
        self.put(Some(&stored), &merged, Some(origin))
    }

    fn merge(&mut self, stored: &Record, offered: &Record) -> Result<Record> {
        let mut merged = stored.clone();
        let mut fields = Field::differing(stored, offered);
        fields
            .retain(|field| field.get(offered).is_some() && !says_no_more(field, stored, offered));
        if fields.is_empty() {
            return Ok(merged);
        }
        let authors = Authors::of(stored, self.change)?;
        for field in fields {
            let kept = field.get(stored);
            match authors.guardian(&field.to_string(), kept.is_some()) {
                None => copy_field(&field, offered, &mut merged),
                Some(change) => self.report.corrections.push(Correction {
                    record: stored.id.clone(),
                    field: field.to_string(),
                    change: change.number,
                    kept,
                    offered: field.get(offered),
                }),
            }
        }
        Ok(merged)
    }

    /// Makes a record refer to a stored game and stored sources.
    pub fn link(&mut self, record: &mut Record, origin: Option<&str>) -> Result {
        if let Some(game) = &mut record.game {
            *game = self.game_name(game, origin)?;
        }
        for citation in &mut record.sources {
            citation.source.key = Some(self.take_source(&citation.source, origin)?);
        }
        if record.sources.len() > 1 {
            let mut seen = HashSet::new();
            (record.sources)
                .retain(|cited| seen.insert((cited.source.key.clone(), cited.pages.clone())));
        }
        Ok(())
    }
}

/// A value that was cut off may fill a gap, but replaces nothing.
fn keep_whole(cut: &Field, stored: &Record, offered: &mut Record) {
    let areas = (*cut == Field::Location).then_some(&Field::Areas);
    for field in [cut].into_iter().chain(areas) {
        if field.get(stored).is_some() {
            copy_field(field, &Record::default(), offered);
        }
    }
}

/// A citation without pages, or with those that we show anyway, alters none.
fn keep_pages(stored: &Record, offered: &mut Record) {
    for new in &mut offered.sources {
        let mut same = stored
            .sources
            .iter()
            .filter(|old| old.source.key == new.source.key);
        let shown = |old: &&Citation| pages(old, stored.content.as_deref()) == new.pages;
        let old = same
            .clone()
            .find(shown)
            .or_else(|| same.next().filter(|_| new.pages.is_none()));
        if let Some(old) = old {
            new.pages.clone_from(&old.pages);
        }
    }
}

/// Whether the offered value is the stored one in another layout or order.
fn says_no_more(field: &Field, stored: &Record, offered: &Record) -> bool {
    match field {
        Field::Date => {
            (stored.date.iter().zip(&offered.date)).any(|(old, new)| is_no_finer(new, old))
        }
        Field::Location => same_points(&stored.points, &offered.points),
        Field::Sources => cited(stored) == cited(offered),
        Field::Areas
        | Field::Uncertainty
        | Field::Ages
        | Field::SocialStatus
        | Field::Genders
        | Field::Spaces
        | Field::Features => field
            .get(stored)
            .zip(field.get(offered))
            .is_some_and(|(old, new)| {
                let members = |set| HashSet::<&str>::from_iter(str::split(set, "; "));
                members(&old) == members(&new)
            }),
        _ => (field.get(stored).zip(field.get(offered)))
            .is_some_and(|(old, new)| old.split_whitespace().eq(new.split_whitespace())),
    }
}

/// `840-1140` adds nothing to `0840-01-01 - 1140-12-31`.
fn is_no_finer(new: &Date, old: &Date) -> bool {
    let digits = |date: &Date| date.text.bytes().filter(u8::is_ascii_digit).count();
    let years = |date: &Date| (date.start, date.end, date.approximate);
    let rounder = new.start.or(new.end).is_some() && digits(new) < digits(old);
    years(new) == years(old) && (rounder || wording(new) == wording(old))
}

/// Without what only spells the era or joins the ends: `BC`, `B.C.E.`, `to`.
fn wording(date: &Date) -> Vec<String> {
    let text = fold(&date.text);
    let numbers = text
        .split(|c: char| !c.is_numeric())
        .filter(|number| !number.is_empty());
    let numbers = numbers.map(|number| number.trim_start_matches('0'));
    let words = text.split(|c: char| !c.is_alphabetic());
    let words = words.filter(|word| word.len() > 2 && *word != "bce");
    numbers.chain(words).map(str::to_owned).collect()
}

fn same_points(old: &[Point], new: &[Point]) -> bool {
    let close = |(a, b): (&Point, &Point)| {
        (a.longitude - b.longitude).abs() < SAME_SPOT && (a.latitude - b.latitude).abs() < SAME_SPOT
    };
    !old.is_empty() && old.len() == new.len() && old.iter().zip(new).all(close)
}

fn cited(record: &Record) -> HashSet<(&str, Option<&str>)> {
    let links = record.sources.iter();
    links
        .map(|cited| (cited.source.name(), cited.pages.as_deref()))
        .collect()
}

pub fn copy_field(field: &Field, from: &Record, to: &mut Record) {
    match field {
        Field::Id => to.id.clone_from(&from.id),
        Field::Type => to.evidence_type.clone_from(&from.evidence_type),
        Field::Game => to.game.clone_from(&from.game),
        Field::NamedRuleset => to.named_ruleset.clone_from(&from.named_ruleset),
        Field::Date => to.date.clone_from(&from.date),
        Field::Location => (to.location, to.points) = (from.location.clone(), from.points.clone()),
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
