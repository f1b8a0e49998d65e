//! Two rulesets side by side, setting by setting.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Label, Library};
use crate::rules::{Comparable, Error, Game, sentence};

/// One setting, as each of two games has it.
#[derive(Debug, Serialize)]
pub struct Difference {
    /// With a piece's role for its letter: `pieces.elephant.moves`.
    pub setting: String,
    pub same: bool,
    pub a: Option<Side>,
    pub b: Option<Side>,
}

#[derive(Debug, Serialize)]
pub struct Side {
    pub text: String,
    pub rule: String,
    pub basis: Label,
    /// The passages that it cites, or else its reason.
    pub source: String,
}

impl Library {
    /// Every setting that bears on play in either game, in the order of the first.
    pub fn diff(&self, a: &Game, b: &Game) -> Result<Vec<Difference>, Error> {
        let (ours, mut theirs) = (self.sides(a)?, self.sides(b)?);
        let mut all = Vec::new();
        for (setting, value, a) in ours {
            let at = theirs.iter().position(|(other, ..)| *other == setting);
            let (other, b) = at
                .map(|at| theirs.remove(at))
                .map(|(_, value, b)| (value, b))
                .unzip();
            let same = other == Some(value) || b.as_ref().is_some_and(|b| b.text == a.text);
            all.push(Difference {
                setting,
                same,
                a: Some(a),
                b,
            });
        }
        all.extend(theirs.into_iter().map(|(setting, _, b)| Difference {
            setting,
            same: false,
            a: None,
            b: Some(b),
        }));
        Ok(all)
    }

    fn sides(&self, game: &Game) -> Result<Vec<(String, toml::Value, Side)>, Error> {
        let labels: BTreeMap<String, Label> = self.labels(game)?.into_iter().collect();
        let side = |compared: Comparable| {
            let in_force = game.rule_of(&compared.path)?;
            let (rule, reason) = (in_force.name(), in_force.rule.basis.reason());
            let side = Side {
                text: sentence(&compared.clause),
                basis: *labels.get(&rule)?,
                source: reason.map_or_else(|| self.passages(game, in_force.rule), str::to_owned),
                rule,
            };
            Some((compared.subject, compared.value, side))
        };
        Ok(game
            .comparable_settings()
            .into_iter()
            .filter_map(side)
            .collect())
    }
}
