//! The layout of a ruleset's file, and the mistakes that can be made in it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::{Basis, FORMAT, FamilyName, Header, Reading, Rule, Ruleset, Standing, conventions};
use crate::mistake::{self, Mistake};
use crate::rules::faults::is_plain_name;

const LARGEST_FILE: usize = 1 << 20;
const MOST_OPTIONS: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    id: Spanned<String>,
    game: String,
    #[serde(default)]
    aliases: Vec<String>,
    title: String,
    family: FamilyName,
    #[serde(default)]
    standing: Standing,
    caveat: Option<String>,
    summary: Option<String>,
    author: Option<String>,
    #[serde(default)]
    records: Vec<String>,
    conventions: Option<Spanned<String>>,
    #[serde(default)]
    convention: Vec<WrittenRule>,
    #[serde(default)]
    rule: Vec<WrittenRule>,
    #[serde(default)]
    reading: Vec<WrittenReading>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenRule {
    id: Spanned<String>,
    text: Option<String>,
    attested: Option<Vec<String>>,
    proposed: Option<String>,
    described: Option<String>,
    inferred: Option<String>,
    assumed: Option<String>,
    #[serde(default)]
    departs: BTreeMap<String, String>,
    #[serde(default)]
    unplayed: BTreeMap<String, String>,
    #[serde(default)]
    qualifies: Vec<String>,
    #[serde(default)]
    older_games: bool,
    /// Checked when the ruleset is compiled.
    #[serde(default)]
    set: toml::Table,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenReading {
    id: Spanned<String>,
    question: String,
    option: Vec<WrittenRule>,
}

/// Conventions that `text` only names are written out at its end.
pub fn read(origin: &str, text: &mut String, mistakes: &mut Vec<Mistake>) -> Option<Ruleset> {
    let file = tables(text).map_err(|found| mistakes.extend(found)).ok()?;
    let mut file: File = mistake::read(file, mistakes)?;
    if let Some(name) = file
        .conventions
        .as_ref()
        .filter(|_| file.convention.is_empty())
    {
        match conventions::written_out(text, name.get_ref()) {
            Ok(whole) => {
                *text = whole;
                let whole = mistake::parse(text)
                    .map_err(|found| mistakes.extend(found))
                    .ok()?;
                let (span, tables) = (whole.span(), whole.into_inner().into_iter());
                let whole = Spanned::new(
                    span,
                    tables
                        .filter(|(key, _)| key.get_ref() == "convention")
                        .collect(),
                );
                let mut added: BTreeMap<String, Vec<WrittenRule>> = mistake::read(whole, mistakes)?;
                file.convention = added.remove("convention").unwrap_or_default();
            }
            Err(why) => mistakes.push(Mistake::new(name.span(), why)),
        }
    }
    // A rule may lack its basis only because that key was misspelt.
    let whole = mistakes.is_empty();

    let id = &file.id;
    if !is_plain_name(id.get_ref()) || id.get_ref().contains(char::is_uppercase) {
        mistakes.push(Mistake::new(
            id.span(),
            "an id is made of lower-case letters, digits and hyphens",
        ));
    }
    if file
        .reading
        .iter()
        .map(|reading| reading.option.len())
        .sum::<usize>()
        > MOST_OPTIONS
    {
        mistakes.push(Mistake::new(
            id.span(),
            format!("a ruleset may have {MOST_OPTIONS} options in all"),
        ));
        return None;
    }
    let rules = file.rule.iter().map(|rule| &rule.id);
    check_ids(
        rules.chain(file.reading.iter().map(|reading| &reading.id)),
        mistakes,
    );
    for reading in &file.reading {
        check_ids(reading.option.iter().map(|option| &option.id), mistakes);
        if reading.option.len() < 2 && whole {
            mistakes.push(Mistake::new(
                reading.id.span(),
                "a reading needs two options or more",
            ));
        }
    }

    check_ids(file.convention.iter().map(|rule| &rule.id), mistakes);
    for convention in file
        .convention
        .iter()
        .filter(|rule| rule.assumed.is_none() && whole)
    {
        mistakes.push(Mistake::new(
            convention.id.span(),
            "a convention is `assumed`: make anything else a rule",
        ));
    }

    let mut rules = |written: Vec<WrittenRule>| -> Vec<Rule> {
        written
            .into_iter()
            .map(|rule| rule.checked(whole, mistakes))
            .collect()
    };
    let conventions = rules(file.convention);
    let mut ruleset = Ruleset {
        rules: rules(file.rule),
        readings: (file.reading.into_iter())
            .map(|reading| Reading {
                name: reading.id.into_inner(),
                question: reading.question,
                options: rules(reading.option),
            })
            .collect(),
        header: Header {
            id: file.id.into_inner(),
            game: file.game,
            aliases: file.aliases,
            title: file.title,
            family: file.family,
            standing: file.standing,
            caveat: file.caveat,
            summary: file.summary,
            author: file.author,
            records: file.records,
        },
        text: text.to_owned(),
        origin: origin.to_owned(),
    };
    ruleset.adopt(conventions);
    ruleset.word_rules();
    Some(ruleset)
}

/// The file's tables, if it is in a format that we can read.
fn tables(text: &str) -> Result<Spanned<toml::de::DeTable<'_>>, Vec<Mistake>> {
    let refuse = |span, message: String| Err(vec![Mistake::new(span, message)]);
    if text.len() > LARGEST_FILE {
        return refuse(0..0, "a ruleset's file may be 1 MB at most".to_owned());
    }
    let tables = mistake::parse(text)?;
    let Some(format) = tables.get_ref().get("format") else {
        return refuse(0..0, format!("a ruleset starts with `format = {FORMAT}`"));
    };
    let version = format
        .get_ref()
        .as_integer()
        .and_then(|number| number.as_str().parse::<u32>().ok());
    match version {
        Some(1..=FORMAT) => Ok(tables),
        Some(newer) if newer > FORMAT => refuse(
            format.span(),
            format!(
                "this ruleset is in format {newer}, and this release reads format {FORMAT}: upgrade Ludarium"
            ),
        ),
        _ => refuse(format.span(), format!("write `format = {FORMAT}`")),
    }
}

fn check_ids<'a>(ids: impl Iterator<Item = &'a Spanned<String>>, mistakes: &mut Vec<Mistake>) {
    let mut seen = std::collections::BTreeSet::new();
    for id in ids {
        if !is_plain_name(id.get_ref()) {
            mistakes.push(Mistake::new(
                id.span(),
                "an id is made of letters, digits and hyphens",
            ));
        } else if !seen.insert(id.get_ref()) {
            mistakes.push(Mistake::new(
                id.span(),
                format!("the id `{id}` is used twice"),
            ));
        }
    }
}

impl WrittenRule {
    fn checked(self, whole: bool, mistakes: &mut Vec<Mistake>) -> Rule {
        let given = [
            self.attested.map(Basis::Attested),
            self.proposed.map(Basis::Proposed),
            self.described.map(Basis::Described),
            self.inferred.map(Basis::Inferred),
            self.assumed.map(Basis::Assumed),
        ];
        let said = |basis: &Basis| {
            !basis.claims().is_empty() || basis.reason().is_some_and(|why| !why.trim().is_empty())
        };
        let mut given: Vec<Basis> = given.into_iter().flatten().filter(said).collect();
        if given.len() > 1 || (given.is_empty() && whole) {
            let mend = "give one basis: `attested = [claims]`, or `proposed`, `described`, `inferred` or `assumed` with the reason";
            mistakes.push(Mistake::new(self.id.span(), mend));
        }
        if self.text.is_none() && self.set.is_empty() && whole {
            mistakes.push(Mistake::new(
                self.id.span(),
                "a rule that sets nothing needs a `text`",
            ));
        }
        Rule {
            span: self.id.span(),
            id: self.id.into_inner(),
            text: self.text.unwrap_or_default(),
            set: self.set,
            qualifies: self.qualifies,
            unplayed: self.unplayed,
            is_convention: false,
            older_games: self.older_games,
            basis: given.pop().unwrap_or(Basis::Assumed(String::new())),
            departs: self.departs,
        }
    }
}
