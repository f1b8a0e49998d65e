//! Every mistake in a ruleset's settings, whichever options are chosen.

use super::game::compile;
use super::ruleset::{Rule, Ruleset};
use super::setting::{Setting, is_within, leaves};
use crate::mistake::Mistake;

/// Each option is compiled with the other readings at their defaults.
pub fn examine(ruleset: &Ruleset) -> Vec<Mistake> {
    let defaults = vec![0; ruleset.readings.len()];
    let mut mistakes = compile(ruleset, &defaults).err().unwrap_or_default();
    for (index, reading) in ruleset.readings.iter().enumerate() {
        for option in 1..reading.options.len() {
            let mut chosen = defaults.clone();
            chosen[index] = option;
            mistakes.extend(compile(ruleset, &chosen).err().unwrap_or_default());
        }
    }
    mistakes.extend(clashes(ruleset));
    mistakes.extend(
        ruleset
            .every_rule()
            .flat_map(|rule| stray_qualifiers(ruleset, rule)),
    );
    mistakes
}

/// Options of two readings that make one setting, though neither is a default.
fn clashes(ruleset: &Ruleset) -> Vec<Mistake> {
    let mut made: Vec<(String, usize, usize)> = Vec::new();
    let mut mistakes = Vec::new();
    for (index, reading) in ruleset.readings.iter().enumerate() {
        for (number, option) in reading.options.iter().enumerate().skip(1) {
            for (path, _) in leaves(&option.set) {
                let overlaps = |other: &str| is_within(other, &path) || is_within(&path, other);
                let rival = made
                    .iter()
                    .find(|(other, by, _)| *by != index && overlaps(other));
                if let Some(&(_, other, its_option)) = rival {
                    let mut chosen = vec![0; ruleset.readings.len()];
                    (chosen[index], chosen[other]) = (number, its_option);
                    mistakes.extend(ruleset.merge(&chosen).mistakes);
                }
                made.push((path, index, number));
            }
        }
    }
    mistakes
}

fn stray_qualifiers(ruleset: &Ruleset, rule: &Rule) -> Vec<Mistake> {
    let family = ruleset.header.family;
    let is_known = |path: &&String| {
        let mut all = Setting::of_family(family).chain(Setting::shared());
        all.any(|setting| setting.lies_within(path))
    };
    let stray = rule.qualifies.iter().filter(|path| !is_known(path));
    stray
        .map(|path| {
            let why = format!(
                "`qualifies` names `{path}`, which is no setting of the {} family",
                family.name()
            );
            Mistake::new(rule.span.clone(), why)
        })
        .collect()
}
