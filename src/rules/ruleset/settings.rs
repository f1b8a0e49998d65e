//! Gathers the settings of the rules in force into one table, remembering
//! where each was made.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Ruleset;
use crate::mistake::{self, Mistake};
use crate::rules::setting::is_within;

pub struct Merged<'t> {
    pub table: Spanned<DeTable<'t>>,
    pub settings: Settings,
    pub mistakes: Vec<Mistake>,
}

/// Every setting that has a value, in the order of the file.
#[derive(Debug, Default)]
pub struct Settings(Vec<Setting>);

#[derive(Debug)]
pub struct Setting {
    /// Dotted: `pieces.E.moves`.
    pub path: String,
    pub span: Range<usize>,
    /// Where each of its items stands, if it is a list.
    items: Vec<Range<usize>>,
}

impl Settings {
    /// The setting at `path`; or else the first below it, or its nearest kin.
    pub fn find(&self, path: &str) -> Option<&Setting> {
        self.within(path)
            .or_else(|| self.find(path.rsplit_once('.')?.0))
    }

    /// The list, and the place of the item in it, that `board.lines.2` means.
    pub fn item<'p>(&self, path: &'p str) -> Option<(&'p str, Range<usize>)> {
        let (list, index) = path.rsplit_once('.')?;
        let item = self.within(list)?.items.get(index.parse::<usize>().ok()?)?;
        Some((list, item.clone()))
    }

    /// The setting at `path`, or else the first below it.
    pub fn within(&self, path: &str) -> Option<&Setting> {
        self.0.iter().find(|setting| is_within(&setting.path, path))
    }
}

impl Ruleset {
    /// `chosen` has an option's index for each reading.
    pub fn merge(&self, chosen: &[usize]) -> Merged<'_> {
        let file = mistake::parse(&self.text)
            .map(Spanned::into_inner)
            .unwrap_or_default();
        let rules = self.rules.iter().map(|rule| {
            let key = if rule.is_convention {
                "convention"
            } else {
                "rule"
            };
            entry(&file, key, &rule.id)
        });
        let options = self.readings.iter().zip(chosen).map(|(reading, &option)| {
            let option = &reading.options.get(option)?.id;
            entry(entry(&file, "reading", &reading.name)?, "option", option)
        });
        let family = file.get("family").map(Spanned::span).unwrap_or_default();
        let mut table = DeTable::new();
        let mut merger = Merger {
            text: &self.text,
            settings: Settings::default(),
            mistakes: Vec::new(),
        };
        for rule in rules.chain(options) {
            if let Some(set) = rule.and_then(|rule| rule.get("set")?.get_ref().as_table()) {
                merger.add(&mut table, set, "");
            }
        }
        Merged {
            table: Spanned::new(family, table),
            settings: merger.settings,
            mistakes: merger.mistakes,
        }
    }
}

/// The table with this id in the array `key`.
fn entry<'f, 't>(table: &'f DeTable<'t>, key: &str, id: &str) -> Option<&'f DeTable<'t>> {
    let entries = table.get(key)?.get_ref().as_array()?;
    let mut entries = entries
        .iter()
        .filter_map(|entry| entry.get_ref().as_table());
    entries.find(|entry| entry.get("id").and_then(|id| id.get_ref().as_str()) == Some(id))
}

struct Merger<'t> {
    text: &'t str,
    settings: Settings,
    mistakes: Vec<Mistake>,
}

impl<'t> Merger<'t> {
    fn add(&mut self, into: &mut DeTable<'t>, set: &DeTable<'t>, prefix: &str) {
        for (key, value) in set {
            let path = format!("{prefix}{}", key.get_ref());
            let fresh = !into.contains_key(key);
            if fresh {
                let start = match value.get_ref() {
                    DeValue::Table(_) => DeValue::Table(DeTable::new()),
                    leaf => leaf.clone(),
                };
                into.insert(key.clone(), Spanned::new(value.span(), start));
            }
            match (into.get_mut(key).map(Spanned::get_mut), value.get_ref()) {
                (Some(DeValue::Table(into)), DeValue::Table(set)) => {
                    self.add(into, set, &format!("{path}."))
                }
                _ if fresh => self.settings.0.push(Setting {
                    path,
                    span: value.span(),
                    items: (value.get_ref().as_array().into_iter())
                        .flat_map(|items| items.iter().map(Spanned::span))
                        .collect(),
                }),
                _ => self.clash(&path, key.span()),
            }
        }
    }

    fn clash(&mut self, path: &str, span: Range<usize>) {
        let earlier = self.settings.find(path).map(|setting| setting.span.clone());
        let line = Mistake::new(earlier.unwrap_or_default(), "").line(self.text);
        let message = format!(
            "`{path}` is already set on line {line}: a setting belongs to one rule, or to the options of one reading"
        );
        self.mistakes.push(Mistake::new(span, message));
    }
}
