//! A ruleset compiled, with an option chosen for each of its readings.

use std::sync::{Arc, OnceLock};

use super::components::Components;
use super::equipment::Item;
use super::families::{Engine, by_family, with_family};
use super::family::{Compile, Family};
use super::faults::Faults;
use super::ruleset::{Basis, Choice, Error, Merged, Reading, Rule, Ruleset};
use super::setting::{Given, Setting, Values, is_within, leaves};
use crate::mistake::{self, Mistake};

pub struct Game {
    pub ruleset: Arc<Ruleset>,
    pub(super) engine: Engine,
    chosen: Vec<usize>,
    values: OnceLock<toml::Table>,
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
            Ok(engine) => Ok(Game {
                ruleset,
                engine,
                chosen,
                values: OnceLock::new(),
            }),
            Err(mistakes) => Err(Error::File(mistake::report(
                &ruleset.origin,
                &ruleset.text,
                &mistakes,
            ))),
        }
    }

    /// The same rules in words, played by another engine.
    pub(super) fn played_by(&self, engine: Engine) -> Game {
        Game {
            ruleset: self.ruleset.clone(),
            engine,
            chosen: self.chosen.clone(),
            values: OnceLock::new(),
        }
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

    /// Every setting that is in force.
    pub(super) fn values(&self) -> &toml::Table {
        self.values
            .get_or_init(|| self.ruleset.values(&self.chosen))
    }

    /// Shows each setting that is in force, which can then word itself.
    pub fn each_setting(&self, mut visit: impl FnMut(Given)) {
        let all = self.values();
        for (path, value) in &leaves(all) {
            if let Some(setting) = Setting::find(self.ruleset.header.family, path) {
                visit(Given {
                    setting,
                    path,
                    value,
                    all,
                });
            }
        }
    }

    /// The clause of each setting that bears on play, with its path.
    pub fn clauses(&self) -> Vec<(String, String)> {
        let mut all = Vec::new();
        self.each_setting(|given| {
            let clause = given.sentence();
            if !matches!(given.setting.values, Values::Label) && !clause.is_empty() {
                all.push((given.path.to_owned(), clause));
            }
        });
        all
    }

    /// Every rule that a setting rests on: those that make it or one below it,
    /// those that make the rest of the part that it heads, and then those that
    /// qualify any of these. An option bears on all that its reading can set.
    pub fn rules_under(&self, setting: &str) -> Vec<InForce<'_>> {
        let heads =
            Setting::find(self.ruleset.header.family, setting).is_some_and(|it| it.heads_table);
        let part = setting.rsplit_once('.').filter(|_| heads);
        let part = part.map_or(setting, |(table, _)| table);
        let mut under = Vec::from_iter(self.rules().filter(|InForce { rule, reading }| {
            let mut options = reading.iter().flat_map(|reading| &reading.options);
            rule.makes(part) || rule.bears_on(part) || options.any(|option| option.makes(part))
        }));
        under.sort_by_key(|in_force| (!in_force.rule.makes(setting), !in_force.rule.makes(part)));
        under
    }

    /// The first of [`Game::rules_under`] a setting.
    pub fn rule_of(&self, setting: &str) -> Option<InForce<'_>> {
        self.rules_under(setting).first().copied()
    }

    /// Whether an assumed rule has a hand in this part of the equipment.
    pub fn only_assumes(&self, item: Item) -> bool {
        let family = self.ruleset.header.family;
        let table = match item {
            Item::Board => "board",
            Item::Marks => "board.marks",
            Item::Dice => "dice",
            Item::Pieces => with_family!(family, F, _ => F::PIECES),
            Item::Players => with_family!(family, F, _ => F::SEATS),
        };
        let decides = |path: &str| {
            let is_label = |setting: &Setting| matches!(setting.values, Values::Label);
            is_within(path, table)
                && (item == Item::Marks || !is_within(path, "board.marks"))
                && !Setting::find(family, path).is_some_and(is_label)
        };
        let mut assumed = self
            .rules()
            .filter(|one| matches!(one.rule.basis, Basis::Assumed(_)));
        assumed.any(|one| leaves(&one.rule.set).iter().any(|(path, _)| decides(path)))
    }
}

pub(super) fn compile(ruleset: &Ruleset, chosen: &[usize]) -> Result<Engine, Vec<Mistake>> {
    let merged = ruleset.merge(chosen);
    with_family!(ruleset.header.family, F, wrap => build::<F>(merged, wrap))
}

fn build<F: Compile>(merged: Merged, wrap: fn(Box<F>) -> Engine) -> Result<Engine, Vec<Mistake>> {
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
        Some(engine) if mistakes.is_empty() => Ok(wrap(Box::new(engine))),
        _ => Err(mistakes),
    }
}
