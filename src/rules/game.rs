//! A ruleset compiled, with an option chosen for each of its readings.

use std::sync::Arc;

use super::components::Components;
use super::families::{Engine, by_family, with_family};
use super::family::{Compile, Family};
use super::faults::Faults;
use super::ruleset::{Choice, Error, Merged, Reading, Rule, Ruleset, Settings};
use crate::mistake::{self, Mistake};

pub struct Game {
    pub ruleset: Arc<Ruleset>,
    pub(super) engine: Engine,
    chosen: Vec<usize>,
    settings: Settings,
}

/// A rule that is in force, with its reading if it is an option.
#[derive(Clone, Copy, Debug)]
pub struct InForce<'g> {
    pub rule: &'g Rule,
    pub reading: Option<&'g Reading>,
}

impl InForce<'_> {
    /// `elephant`, or `stalemate=draw`.
    pub fn name(&self) -> String {
        match self.reading {
            Some(reading) => format!("{}={}", reading.name, self.rule.id),
            None => self.rule.id.clone(),
        }
    }
}

impl Game {
    pub fn new(ruleset: Arc<Ruleset>, choices: &[Choice]) -> Result<Game, Error> {
        let chosen = ruleset.choose(choices)?;
        match compile(&ruleset, &chosen) {
            Ok((engine, settings)) => Ok(Game {
                ruleset,
                engine,
                chosen,
                settings,
            }),
            Err(mistakes) => Err(Error::File(mistake::report(
                &ruleset.origin,
                &ruleset.text,
                &mistakes,
            ))),
        }
    }

    /// The mistakes in a ruleset's settings, under each option in turn.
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
        mistakes
    }

    /// The same ruleset, with one reading changed.
    pub fn with(&self, choice: &Choice) -> Result<Game, Error> {
        let mut choices = self.choices();
        choices.retain(|other| other.reading != choice.reading);
        choices.push(choice.clone());
        Game::new(self.ruleset.clone(), &choices)
    }

    pub fn id(&self) -> &str {
        &self.ruleset.header.id
    }

    pub fn components(&self) -> &Components {
        by_family!(&self.engine, family => family.components())
    }

    /// The option in force for every reading.
    pub fn choices(&self) -> Vec<Choice> {
        let readings = self.ruleset.readings.iter().zip(&self.chosen);
        readings
            .filter_map(|(reading, &option)| reading.choices().nth(option))
            .collect()
    }

    /// Those of [`Game::choices`] that are not the default.
    pub fn changed_choices(&self) -> Vec<Choice> {
        let choices = self.choices().into_iter().zip(&self.chosen);
        choices
            .filter_map(|(choice, &option)| (option > 0).then_some(choice))
            .collect()
    }

    pub fn rules(&self) -> impl Iterator<Item = InForce<'_>> {
        let rules = self.ruleset.rules.iter().map(|rule| InForce {
            rule,
            reading: None,
        });
        let readings = self.ruleset.readings.iter().zip(&self.chosen);
        rules.chain(readings.map(|(reading, &option)| InForce {
            rule: &reading.options[option],
            reading: Some(reading),
        }))
    }

    /// The rule that makes a setting, or the first of those below it.
    pub fn rule_of(&self, setting: &str) -> Option<InForce<'_>> {
        self.rules().nth(self.settings.within(setting)?.maker)
    }
}

fn compile(ruleset: &Ruleset, chosen: &[usize]) -> Result<(Engine, Settings), Vec<Mistake>> {
    let merged = ruleset.merge(chosen);
    with_family!(ruleset.header.family, F, wrap => build::<F>(merged, wrap))
}

fn build<F: Compile>(
    merged: Merged,
    wrap: fn(Box<F>) -> Engine,
) -> Result<(Engine, Settings), Vec<Mistake>> {
    let Merged {
        table,
        settings,
        mut mistakes,
    } = merged;
    let whole_file = table.span();
    let written = mistake::read(table, &mut mistakes);
    let misspelt = !mistakes.is_empty();
    let mut faults = Faults::default();
    let engine = written.and_then(|written| F::compile(written, &mut faults));
    for (path, message) in faults.into_list() {
        if let Some((list, span)) = settings.item(&path) {
            mistakes.push(Mistake::new(span, format!("`{list}`: {message}")));
            continue;
        }
        // A setting may be absent only because it was misspelt.
        if misspelt && settings.within(&path).is_none() {
            continue;
        }
        let span = settings
            .find(&path)
            .map_or(whole_file.clone(), |setting| setting.span.clone());
        mistakes.push(Mistake::new(span, format!("`{path}`: {message}")));
    }
    match engine {
        Some(engine) if mistakes.is_empty() => Ok((wrap(Box::new(engine)), settings)),
        _ => Err(mistakes),
    }
}
