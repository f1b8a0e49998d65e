//! A rule that has no text of its own says what its settings do.

use toml::{Table, Value};

use super::{Rule, Ruleset};
use crate::rules::families::FamilyName;
use crate::rules::setting::{Given, Setting, Values, leaves, list};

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
    paragraph(&told)
}

/// Clauses as sentences. Those that follow one another are joined where they
/// begin alike, and a part is named only in the first of its own.
pub fn paragraph(clauses: &[String]) -> String {
    let subject = |clause: &str| {
        clause
            .find("” ")
            .map(|end| clause[..end + '”'.len_utf8()].to_owned())
    };
    let mut sentences: Vec<(String, Vec<&str>)> = Vec::new();
    let mut named = None;
    for clause in clauses {
        let lead = [" only when ", " board has "]
            .iter()
            .find_map(|words| Some(clause.find(words)? + words.len()));
        let (lead, rest) = clause.split_at(lead.unwrap_or(clause.len()));
        match sentences.last_mut() {
            Some((last, items)) if last == lead && !rest.is_empty() => items.push(rest),
            _ => sentences.push((lead.to_owned(), vec![rest])),
        }
    }
    let sentences = sentences.into_iter().map(|(lead, items)| {
        let earlier = std::mem::replace(&mut named, subject(&lead));
        let lead = match earlier
            .filter(|earlier| lead.starts_with("the ") && Some(earlier) == named.as_ref())
        {
            Some(earlier) => lead.replacen(&earlier, "it", 1),
            None => lead,
        };
        sentence(&(lead + &list(&items.into())))
    });
    Vec::from_iter(sentences).join(" ")
}

/// A clause with a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    let mut chars = clause.chars();
    let first = chars.next().into_iter().flat_map(char::to_uppercase);
    first.chain(chars).chain(['.']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clauses_that_begin_alike_are_joined() {
        let clauses = [
            "the board has 6 files",
            "the board has 2 ranks",
            "the capture “x” takes the hole",
            "the capture “x” is made only when it is full",
            "the capture “x” is made only when it is last",
        ];
        assert_eq!(
            paragraph(&clauses.map(str::to_owned)),
            "The board has 6 files and 2 ranks. The capture “x” takes the hole. \
            It is made only when it is full and it is last."
        );
    }
}
