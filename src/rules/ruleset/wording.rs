//! A rule that has no text of its own says what its settings do.

use toml::{Table, Value};

use super::{Rule, Ruleset};
use crate::rules::families::FamilyName;
use crate::rules::setting::{Given, Setting, Values, leaves};

impl Ruleset {
    pub(super) fn word_rules(&mut self) {
        if self.every_rule().all(|rule| !rule.text.is_empty()) {
            return;
        }
        let (family, defaults) = (
            self.header.family,
            self.values(&vec![0; self.readings.len()]),
        );
        for rule in self.rules.iter_mut().filter(|rule| rule.text.is_empty()) {
            rule.text = text(family, rule, &defaults);
        }
        let options = self
            .readings
            .iter_mut()
            .flat_map(|reading| &mut reading.options);
        for option in options.filter(|option| option.text.is_empty()) {
            let mut all = defaults.clone();
            overlay(&mut all, &option.set);
            option.text = text(family, option, &all);
        }
    }

    /// Every setting, given an option's index for each reading.
    pub fn values(&self, chosen: &[usize]) -> Table {
        let readings = self.readings.iter().zip(chosen);
        let options = readings.filter_map(|(reading, &option)| reading.options.get(option));
        let mut all = Table::new();
        for rule in self.rules.iter().chain(options) {
            overlay(&mut all, &rule.set);
        }
        all
    }
}

fn overlay(under: &mut Table, over: &Table) {
    for (key, value) in over {
        match (under.get_mut(key), value) {
            (Some(Value::Table(under)), Value::Table(over)) => overlay(under, over),
            _ => drop(under.insert(key.clone(), value.clone())),
        }
    }
}

/// Names and matters of drawing are told only if there is nothing else to tell.
fn text(family: FamilyName, rule: &Rule, all: &Table) -> String {
    let (mut labels, mut sentences) = (Vec::new(), Vec::new());
    for (path, value) in &leaves(&rule.set) {
        let Some(setting) = Setting::find(family, path) else {
            continue;
        };
        let clause = Given {
            setting,
            path,
            value,
            all,
        }
        .sentence();
        let told = if matches!(setting.values, Values::Label) {
            &mut labels
        } else {
            &mut sentences
        };
        if !clause.is_empty() && !told.contains(&clause) {
            told.push(clause);
        }
    }
    let told = if sentences.is_empty() {
        labels
    } else {
        sentences
    };
    let told: Vec<String> = told.iter().map(|clause| sentence(clause)).collect();
    told.join(" ")
}

/// A clause with a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    let mut chars = clause.chars();
    let first = chars.next().into_iter().flat_map(char::to_uppercase);
    first.chain(chars).chain(['.']).collect()
}
