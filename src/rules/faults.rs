//! Faults that are found while settings are compiled, each at its setting.

use crate::mistake::unknown;

#[derive(Debug, Default)]
pub struct Faults(Vec<(String, String)>);

impl Faults {
    /// Notes a fault at a setting's dotted path: `pieces.E.moves`.
    pub fn add(&mut self, setting: &str, message: impl Into<String>) {
        self.0.push((setting.to_owned(), message.into()));
    }

    pub fn require(&mut self, holds: bool, setting: &str, message: impl Into<String>) {
        if !holds {
            self.add(setting, message);
        }
    }

    /// The value, or else nothing and a fault.
    pub fn take<T>(&mut self, setting: &str, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.add(setting, message)).ok()
    }

    /// Whether a key of the table at `path` has a fault.
    pub fn any_within(&self, path: &str) -> bool {
        let is_key = |setting: &str| {
            setting
                .strip_prefix(path)
                .is_some_and(|rest| rest.starts_with('.'))
        };
        self.0.iter().any(|(setting, _)| is_key(setting))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_list(self) -> Vec<(String, String)> {
        self.0
    }
}

/// Where `name` stands in `names`.
pub fn index_of(noun: &str, name: &str, names: &[String]) -> Result<usize, String> {
    let index = names.iter().position(|known| known == name);
    index.ok_or_else(|| unknown(noun, name, names.iter().map(String::as_str)))
}

/// Whether a name can stand in a command, a position or a URL as it is.
pub fn is_plain_name(name: &str) -> bool {
    let plain = |c: char| c.is_ascii_alphanumeric() || c == '-';
    name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(plain)
}
