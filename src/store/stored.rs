//! What the things in the store have in common: a name, and a history.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Result, Store};

/// In the order in which an undo takes them: a record before what it refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Record,
    Game,
    Source,
    Ruleset,
    Claims,
    Area,
    Period,
}

impl Kind {
    pub const ALL: [Kind; 7] = [
        Kind::Record,
        Kind::Game,
        Kind::Source,
        Kind::Ruleset,
        Kind::Claims,
        Kind::Area,
        Kind::Period,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Kind::Record => "record",
            Kind::Game => "game",
            Kind::Source => "source",
            Kind::Ruleset => "ruleset",
            Kind::Claims => "claims",
            Kind::Area => "area",
            Kind::Period => "period",
        }
    }
}

/// One field in two versions of a thing, as text.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub field: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// A thing that the store keeps by name. Its earlier versions are kept in its
/// serde form. Write it through a [`Change`](super::Change), which logs them.
pub trait Stored: Serialize + DeserializeOwned + Default + Clone {
    const KIND: Kind;

    fn name(&self) -> &str;

    fn load(store: &Store, name: &str) -> Result<Option<Self>>;

    fn insert(&self, store: &Store) -> Result;

    fn delete(store: &Store, name: &str) -> Result;

    fn update(&self, store: &Store) -> Result {
        Self::delete(store, self.name())?;
        self.insert(store)
    }

    /// Takes from another version the value of a field that `differences` names.
    fn copy(&mut self, field: &str, from: &Self) {
        copy_member(field, from, self);
    }

    fn copy_all<'f>(&mut self, fields: impl IntoIterator<Item = &'f String>, from: &Self) {
        fields.into_iter().for_each(|field| self.copy(field, from));
    }

    /// Each field that has a value, as text.
    fn texts(&self) -> BTreeMap<String, String> {
        let differences = self.differences(&Self::default()).into_iter();
        differences
            .filter_map(|d| Some((d.field, d.before?)))
            .collect()
    }

    /// Whether a record refers to it, so that it has to stay.
    fn is_in_use(_store: &Store, _name: &str) -> Result<bool> {
        Ok(false)
    }

    fn differences(&self, later: &Self) -> Vec<Difference> {
        let (before, after) = (self.fields(), later.fields());
        let added = after.keys().filter(|field| !before.contains_key(*field));
        (before.keys().chain(added))
            .filter(|field| before.get(*field) != after.get(*field))
            .map(|field| Difference {
                field: field.clone(),
                before: before.get(field).map(text),
                after: after.get(field).map(text),
            })
            .collect()
    }

    /// Those that have a value.
    fn fields(&self) -> Map<String, Value> {
        members(self)
    }
}

/// The members of a serde form that have a value.
pub fn members(thing: &impl Serialize) -> Map<String, Value> {
    let Ok(Value::Object(mut members)) = serde_json::to_value(thing) else {
        return Map::new();
    };
    members.retain(|_, value| is_given(value));
    members
}

/// Copies a member of the serde form. A name that it lacks changes nothing.
pub fn copy_member<T: Serialize + DeserializeOwned>(name: &str, from: &T, to: &mut T) {
    let (Ok(from), Ok(Value::Object(mut members))) =
        (serde_json::to_value(from), serde_json::to_value(&*to))
    else {
        return;
    };
    match from.get(name) {
        Some(value) => members.insert(name.to_owned(), value.clone()),
        None => members.shift_remove(name),
    };
    if let Ok(copied) = serde_json::from_value(Value::Object(members)) {
        *to = copied;
    }
}

fn is_given(value: &Value) -> bool {
    !value.is_null() && !value.as_array().is_some_and(Vec::is_empty)
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(members) => Vec::from_iter(members.iter().map(text)).join("; "),
        Value::Object(members) => {
            let given = members.iter().filter(|(_, value)| is_given(value));
            let told = given.map(|(name, value)| format!("{name}: {}", text(value)));
            format!("({})", Vec::from_iter(told).join(", "))
        }
        other => other.to_string(),
    }
}
