//! Finds what a record's rules text says of equipment.
//!
//! A clause is read only if the whole of it is a known form of words. What
//! stands around it can then weaken the statement, but never strengthen it.

mod clause;
mod context;
mod statement;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;

use super::Claim;
use crate::evidence::record::Record;
use clause::Clause;
use context::{Context, Text};
use statement::Statement;

/// The record's statements of equipment, each with the words it came from.
/// There is at most one on each subject, and the subject is its id.
pub fn extract(record: &Record) -> Vec<Claim> {
    let rules = before_variants(record.rules.as_deref().unwrap_or_default());
    let mut claims: Vec<Claim> = Vec::new();
    let text = Text::new(rules);
    for sentence in sentences(rules) {
        let context = LazyCell::new(|| Context::new(record, text, sentence));
        for statement in clauses(sentence).filter_map(|clause| Statement::read(&clause)) {
            let claim = claim(statement, &context);
            match claims.iter_mut().find(|earlier| earlier.id == claim.id) {
                Some(earlier) => reconcile(earlier, claim),
                None => claims.push(Claim {
                    extracted_from: Some(sentence.to_owned()),
                    ..claim
                }),
            }
        }
    }
    claims
}

/// Nothing marks where the account of a variant ends.
fn before_variants(rules: &str) -> &str {
    let lower = rules.to_ascii_lowercase();
    let start = ["variant", "variation"].map(|word| lower.find(word));
    &rules[..start.into_iter().flatten().min().unwrap_or(rules.len())]
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let sentences = text.lines().flat_map(|line| line.split(". "));
    sentences.map(|sentence| sentence.trim().trim_end_matches('.'))
}

/// What follows a colon lists something else: the marks on a board, or moves.
fn clauses(sentence: &str) -> impl Iterator<Item = Clause> {
    let end = sentence.find(':').map_or(sentence.len(), |colon| colon + 1);
    sentence[..end].split([',', ';']).map(Clause::new)
}

fn claim(statement: Statement, context: &Context) -> Claim {
    let statement = context.weaken(statement);
    let test = match context.doubt(&statement) {
        Some(doubt) => Err(doubt),
        None => statement.equipment(),
    };
    Claim {
        record: context.record.id.clone(),
        id: statement.subject().to_owned(),
        locator: "Rules".to_owned(),
        statement: match test {
            Ok(_) => statement.to_string(),
            Err(_) => statement.mention().to_owned(),
        },
        untestable: test.as_ref().err().map(|&why| why.to_owned()),
        equipment: test.ok(),
        ..Claim::default()
    }
}

/// Two tests of one subject that disagree leave it in doubt.
fn reconcile(earlier: &mut Claim, later: Claim) {
    if earlier.equipment.is_none() || later.equipment.is_none() {
        return;
    }
    if earlier.equipment != later.equipment {
        earlier.equipment = None;
        earlier.untestable = Some(format!("It also says otherwise: {}", later.statement));
    }
}
