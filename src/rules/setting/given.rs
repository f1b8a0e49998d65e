//! A setting with the value that a ruleset gives it, in words.

use toml::{Table, Value};

use super::{Mechanism, Setting, Values, Word};

#[derive(Clone, Copy)]
pub struct Given<'r> {
    pub setting: &'static Setting,
    /// `pieces.E.moves`
    pub path: &'r str,
    pub value: &'r Value,
    /// Every setting of the game.
    pub all: &'r Table,
}

impl<'r> Given<'r> {
    /// The value if it is a string, or else nothing.
    pub fn text(&self) -> &'r str {
        self.value.as_str().unwrap_or_default()
    }

    /// The key that stands for the first, second… `*` of the setting's path.
    pub fn key(&self, number: usize) -> &'r str {
        self.keys().nth(number - 1).map_or("", |(_, key)| key)
    }

    /// The same, or the `name` that the ruleset gives to what it stands for.
    pub fn name(&self, number: usize) -> &'r str {
        let named = |(depth, _): (usize, &str)| {
            let table = self.path.split('.').take(depth + 1);
            at(self.all, table.chain(["name"]))?.as_str()
        };
        let name = self.keys().nth(number - 1).and_then(named);
        name.unwrap_or(self.key(number))
    }

    fn keys(&self) -> impl Iterator<Item = (usize, &'r str)> {
        let keys = self
            .path
            .split('.')
            .enumerate()
            .zip(self.setting.path.split('.'));
        keys.filter_map(|(key, pattern)| (pattern == "*").then_some(key))
    }

    /// Any other setting, by its dotted path.
    pub fn get(&self, path: &str) -> Option<&'r Value> {
        at(self.all, path.split('.'))
    }

    /// Another setting of the same table.
    pub fn sibling(&self, key: &str) -> Option<&'r Value> {
        match self.path.rsplit_once('.') {
            Some((table, _)) => self.get(table)?.get(key),
            None => self.all.get(key),
        }
    }

    /// What it says, as a clause in lower case. It may be empty.
    pub fn sentence(&self) -> String {
        let value = match self.setting.values {
            Values::Words(words) => {
                list(&Vec::from_iter(self.chosen(words).map(|word| word.sentence)).into())
            }
            _ => list(self.value),
        };
        let template = (self.setting.worded).map_or_else(|| self.template(), |words| words(self));
        (template.replace("{value}", &value))
            .replace("{1}", self.name(1))
            .replace("{2}", self.name(2))
    }

    /// The clause that is declared for its value, with nothing filled in.
    pub fn template(&self) -> String {
        let setting = self.setting;
        match setting.values {
            Values::Flag if self.value.as_bool() == Some(false) => (setting.otherwise).map_or_else(
                || format!("it is not so that {}", setting.sentence),
                str::to_owned,
            ),
            Values::Choice(words) => (self.chosen(words).next()).map_or_else(
                || format!("{} is {{value}}", self.path),
                |word| word.sentence.to_owned(),
            ),
            _ => setting.sentence.to_owned(),
        }
    }

    fn chosen(&self, words: &'static [Word]) -> impl Iterator<Item = &'static Word> {
        let given = self
            .value
            .as_array()
            .map_or(std::slice::from_ref(self.value), Vec::as_slice);
        (words.iter()).filter(move |word| given.iter().any(|one| one.as_str() == Some(word.word)))
    }

    pub fn mechanisms(&self) -> Vec<Mechanism> {
        let setting = self.setting;
        let mut all = setting.mechanisms.map_or_else(Vec::new, |of| of(self));
        all.extend(
            setting
                .mechanism
                .filter(|_| self.value.as_bool() != Some(false)),
        );
        if let Values::Choice(words) | Values::Words(words) = setting.values {
            all.extend(self.chosen(words).filter_map(|word| word.mechanism));
        }
        all
    }
}

fn at<'t, 'k>(table: &'t Table, mut keys: impl Iterator<Item = &'k str>) -> Option<&'t Value> {
    let first = table.get(keys.next()?)?;
    keys.try_fold(first, |value, key| value.get(key))
}

/// A value for a reader: `2, 3 and 5`.
pub fn list(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(list).collect();
            match items.split_last() {
                None => "none".to_owned(),
                Some((last, [])) => last.clone(),
                Some((last, first)) => format!("{} and {last}", first.join(", ")),
            }
        }
        other => other.to_string(),
    }
}

/// Every value that is not a table, with its dotted path, in the order written.
pub fn leaves(table: &Table) -> Vec<(String, &Value)> {
    fn gather<'t>(table: &'t Table, prefix: &str, all: &mut Vec<(String, &'t Value)>) {
        for (key, value) in table {
            match value {
                Value::Table(inner) => gather(inner, &format!("{prefix}{key}."), all),
                leaf => all.push((format!("{prefix}{key}"), leaf)),
            }
        }
    }
    let mut all = Vec::new();
    gather(table, "", &mut all);
    all
}
