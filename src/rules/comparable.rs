//! A game's settings in terms that another ruleset shares: a piece by its role
//! and a part by its kind, whatever its author called it.

use toml::{Table, Value};

use super::game::Game;
use super::setting::{Given, Setting, Values};

pub struct Comparable {
    /// As the ruleset writes it: `pieces.E.moves`.
    pub path: String,
    /// `pieces.elephant.moves`
    pub subject: String,
    /// With roles for letters too.
    pub value: Value,
    pub clause: String,
}

impl Game {
    pub fn comparable_settings(&self) -> Vec<Comparable> {
        let mut by_role = self.values().clone();
        let roles = name_by_role(&mut by_role);
        let role = |key: &str| {
            roles
                .iter()
                .find(|(letter, _)| letter == key)
                .map(|(_, role)| role.clone())
        };
        let mut all: Vec<Comparable> = Vec::new();
        self.each_setting(|given| {
            let clause = Given {
                all: &by_role,
                ..given
            }
            .sentence();
            if matches!(given.setting.values, Values::Label) || clause.is_empty() {
                return;
            }
            let keys = Vec::from_iter(given.path.split('.'));
            let subject = given
                .setting
                .path
                .split('.')
                .enumerate()
                .map(|(depth, pattern)| match pattern {
                    "*" => (role(keys[depth]))
                        .or_else(|| self.seat_by_order(keys[depth]))
                        .or_else(|| self.part(&given, &keys[..=depth]))
                        .unwrap_or_else(|| keys[depth].to_owned()),
                    key => key.to_owned(),
                });
            let words = given.value.as_str().map(|text| {
                text.split(' ')
                    .map(|word| role(word).unwrap_or(word.to_owned()))
            });
            let is_about_pieces = !given.path.ends_with("moves") && !given.path.ends_with("move");
            all.push(Comparable {
                path: given.path.to_owned(),
                subject: Vec::from_iter(subject).join("."),
                value: words
                    .filter(|_| is_about_pieces)
                    .map_or(given.value.clone(), |words| {
                        Vec::from_iter(words).join(" ").into()
                    }),
                clause,
            });
        });
        all
    }

    /// A part by its kind, which is the setting that heads it, and by its order
    /// among those of that kind. A table whose key is no name of the author's,
    /// such as a throw's, is no part.
    fn part(&self, given: &Given, keys: &[&str]) -> Option<String> {
        let (name, table) = keys
            .split_last()
            .filter(|(name, _)| name.starts_with(char::is_lowercase))?;
        let (table, family) = (table.join("."), self.ruleset.header.family);
        let parts = given.get(&table)?.as_table()?;
        let kind = |part: &Value| {
            let heads = |key: &str| {
                Setting::find(family, &format!("{table}.{name}.{key}"))
                    .is_some_and(|it| it.heads_table)
            };
            let head = part.as_table()?.iter().find(|(key, _)| heads(key.as_str()));
            Some(
                head.and_then(|(_, word)| word.as_str())
                    .unwrap_or("part")
                    .to_owned(),
            )
        };
        let own = kind(parts.get(*name)?)?;
        let earlier = parts.iter().take_while(|(other, _)| other != name);
        Some(
            match earlier
                .filter(|(_, part)| kind(part).as_ref() == Some(&own))
                .count()
            {
                0 => own,
                earlier => format!("{own}-{}", earlier + 1),
            },
        )
    }

    fn seat_by_order(&self, name: &str) -> Option<String> {
        let seat = self.components().seat(name).ok()?;
        Some(format!("seat-{}", seat + 1))
    }
}

/// Gives everything that has a role that role for a name, and lists their keys.
fn name_by_role(all: &mut Table) -> Vec<(String, String)> {
    let mut roles = Vec::new();
    let tables = all.iter_mut().filter_map(|(_, value)| value.as_table_mut());
    for (key, entry) in tables.flatten() {
        if let Some(entry) = entry.as_table_mut()
            && let Some(role) = entry.get("role").and_then(Value::as_str).map(str::to_owned)
        {
            entry.insert("name".to_owned(), role.clone().into());
            roles.push((key.clone(), role));
        }
    }
    roles
}
