//! Conventions: what nearly every ruleset must assume, stated once.

use super::{Rule, Ruleset};
use crate::bundle::CONVENTIONS;
use crate::mistake::unknown;
use crate::rules::setting::leaves;

/// The file with the named conventions written out at its end. It then stands
/// alone, and its hash changes if they do.
pub fn written_out(text: &str, name: &str) -> Result<String, String> {
    let found = CONVENTIONS.iter().find(|(known, _)| *known == name);
    let (_, file) = found.ok_or_else(|| {
        unknown(
            "set of conventions",
            name,
            CONVENTIONS.iter().map(|(name, _)| *name),
        )
    })?;
    Ok(format!(
        "{}\n\n{}",
        text.trim_end(),
        file.text.replace("\r\n", "\n")
    ))
}

impl Ruleset {
    /// Adds to the rules each convention that no rule or reading overrules, by
    /// having its id or making one of its settings.
    pub(super) fn adopt(&mut self, conventions: Vec<Rule>) {
        let own = self.every_rule().flat_map(|rule| leaves(&rule.set));
        let own: Vec<String> = own.map(|(path, _)| path).collect();
        for convention in conventions {
            let overruled = self.rules.iter().any(|rule| rule.id == convention.id)
                || self
                    .readings
                    .iter()
                    .any(|reading| reading.name == convention.id)
                || leaves(&convention.set)
                    .iter()
                    .any(|(path, _)| own.contains(path));
            if !overruled {
                self.rules.push(Rule {
                    is_convention: true,
                    ..convention
                });
            }
        }
    }
}
