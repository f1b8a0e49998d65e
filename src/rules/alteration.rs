//! The games that lie next to a ruleset's: each has one setting altered.

use toml::Value;

use super::families::with_family;
use super::family::Compile;
use super::faults::Faults;
use super::game::{Game, InForce};
use super::ruleset::{Basis, Rule};
use super::setting::{
    Changes, Given, Mechanism, Neighbour, Setting, Values, apply, is_within, leaves,
};

/// One neighbour of one of a rule's settings.
#[derive(Clone, Debug)]
pub struct Alteration {
    pub path: String,
    /// None if the setting is left out.
    pub value: Option<Value>,
    /// What stays open if no claim fails under it.
    pub open: String,
    /// Those that the setting then has.
    pub mechanisms: Vec<Mechanism>,
    changes: Changes,
}

impl Alteration {
    fn new(given: &Given, neighbour: Neighbour) -> Alteration {
        Alteration {
            path: given.path.to_owned(),
            open: given.left_open(&neighbour),
            mechanisms: (neighbour.value.iter())
                .flat_map(|value| Given { value, ..*given }.mechanisms())
                .collect(),
            changes: given.changes(&neighbour),
            value: neighbour.value,
        }
    }

    /// `pieces.H.moves = "mN"`
    pub fn spelt(&self) -> String {
        match &self.value {
            Some(value) => format!("{} = {value}", self.path),
            None => format!("{} left out", self.path),
        }
    }
}

impl Game {
    /// The neighbours of each setting that a rule makes. One that makes none
    /// has the other options of its reading, or else the neighbours of the
    /// settings that it qualifies.
    pub fn alterations(&self, InForce { rule, reading }: InForce) -> Vec<Alteration> {
        match reading {
            _ if !rule.set.is_empty() => {
                let mut all = self.neighbours(|path| rule.makes(path));
                let options = || reading.iter().flat_map(|reading| &reading.options);
                all.retain(|other| !options().any(|option| is_other_board(option, other)));
                all
            }
            Some(reading) => reading.options.iter().filter_map(instead).collect(),
            None => {
                let mut all = self.neighbours(|path| rule.bears_on(path));
                all.extend(rule.qualifies.iter().flat_map(|path| self.additions(path)));
                all
            }
        }
    }

    fn neighbours(&self, wanted: impl Fn(&str) -> bool) -> Vec<Alteration> {
        let mut all = Vec::new();
        self.each_setting(|given| {
            if wanted(given.path) {
                let neighbours = given.neighbours(self.components()).into_iter();
                all.extend(neighbours.map(|neighbour| Alteration::new(&given, neighbour)));
            }
        });
        all
    }

    /// The values that a flag or a choice which is not set could be given.
    fn additions(&self, path: &str) -> Vec<Alteration> {
        let Some(setting) = Setting::find(self.ruleset.header.family, path) else {
            return Vec::new();
        };
        let values: Vec<Value> = match setting.values {
            Values::Flag => vec![true.into()],
            Values::Choice(words) => words.iter().map(|word| word.word.into()).collect(),
            _ => Vec::new(),
        };
        let all = self.values();
        let added = |value: &Value| {
            let given = Given {
                setting,
                path,
                value,
                all,
            };
            Alteration::new(&given, Neighbour::new(value.clone()))
        };
        values.iter().map(added).collect()
    }

    /// None if the alteration makes no game, or the very same one.
    pub fn altered(&self, alteration: &Alteration) -> Option<Game> {
        let mut values = self.values().clone();
        apply(&mut values, &alteration.changes);
        let mut faults = Faults::default();
        let engine = with_family!(self.ruleset.header.family, F, wrap => {
            wrap(Box::new(F::compile(values.try_into().ok()?, &mut faults)?))
        });
        (faults.is_empty() && engine != self.engine).then(|| self.played_by(engine))
    }
}

/// Where a source allows several boards, it need not rule one of them out.
fn is_other_board(option: &Rule, alteration: &Alteration) -> bool {
    let is_it = |(path, value): &(String, &Value)| {
        *path == alteration.path && Some(*value) == alteration.value.as_ref()
    };
    matches!(option.basis, Basis::Attested(_))
        && is_within(&alteration.path, "board")
        && leaves(&option.set).iter().any(is_it)
}

/// Another option, in place of one that sets nothing.
fn instead(option: &Rule) -> Option<Alteration> {
    let leaves = leaves(&option.set).into_iter();
    let changes: Changes = leaves
        .map(|(path, value)| (path, Some(value.clone())))
        .collect();
    let (path, value) = changes.first()?.clone();
    Some(Alteration {
        path,
        value,
        open: format!("nothing rules out the option `{}`", option.id),
        mechanisms: Vec::new(),
        changes,
    })
}
