//! A record's fields by name, read and written as text.

mod copy;

use std::fmt;
use std::str::FromStr;

use super::date::Date;
use super::place::Location;
use super::record::Record;
use super::source::Citation;
use super::text::{fold, nearest, one_line, prose, quoted, split_outside_brackets};

/// A field of a record. Setting what [`Field::get`] gave restores the value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Id,
    Type,
    Game,
    OrGames,
    NamedRuleset,
    Date,
    /// The coordinates as written, and with them the points.
    Location,
    Areas,
    Rules,
    Content,
    Summary,
    Confidence,
    Uncertainty,
    Ages,
    SocialStatus,
    Genders,
    Spaces,
    Features,
    Sources,
    Compiler,
    CompiledOn,
    Verified,
    /// A column that maps to no field, by its heading. Named `extra.HEADING`.
    Extra(String),
}

/// Why a text is no name of a field, or no value for one.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct FieldError(pub String);

impl Field {
    /// Every field but the extra ones, in the order that they are shown.
    pub const ALL: [Field; 22] = [
        Field::Id,
        Field::Type,
        Field::Game,
        Field::OrGames,
        Field::NamedRuleset,
        Field::Date,
        Field::Location,
        Field::Areas,
        Field::Rules,
        Field::Content,
        Field::Summary,
        Field::Confidence,
        Field::Uncertainty,
        Field::Ages,
        Field::SocialStatus,
        Field::Genders,
        Field::Spaces,
        Field::Features,
        Field::Sources,
        Field::Compiler,
        Field::CompiledOn,
        Field::Verified,
    ];

    /// The field's name as a JSON key or a column's heading.
    pub fn name(&self) -> &str {
        match self {
            Field::Id => "id",
            Field::Type => "type",
            Field::Game => "game",
            Field::OrGames => "or_games",
            Field::NamedRuleset => "named_ruleset",
            Field::Date => "date",
            Field::Location => "location",
            Field::Areas => "areas",
            Field::Rules => "rules",
            Field::Content => "content",
            Field::Summary => "summary",
            Field::Confidence => "confidence",
            Field::Uncertainty => "uncertainty",
            Field::Ages => "ages",
            Field::SocialStatus => "social_status",
            Field::Genders => "genders",
            Field::Spaces => "spaces",
            Field::Features => "features",
            Field::Sources => "sources",
            Field::Compiler => "compiler",
            Field::CompiledOn => "compiled_on",
            Field::Verified => "verified",
            Field::Extra(heading) => heading,
        }
    }

    /// The value as text, or `None` if the record has none. Sets are joined by
    /// `; `, and sources stand one to a line.
    pub fn get(&self, record: &Record) -> Option<String> {
        let joined = |set: &[String]| (!set.is_empty()).then(|| set.join("; "));
        match self {
            Field::Id => Some(record.id.clone()).filter(|id| !id.is_empty()),
            Field::Type => record.evidence_type.clone(),
            Field::Game => record.game.clone(),
            Field::OrGames => joined(&record.or_games),
            Field::NamedRuleset => record.named_ruleset.clone(),
            Field::Date => record.date.as_ref().map(|date| date.text.clone()),
            Field::Location => record.location.clone(),
            Field::Areas => joined(&record.areas),
            Field::Rules => record.rules.clone(),
            Field::Content => record.content.clone(),
            Field::Summary => record.summary.clone(),
            Field::Confidence => record.confidence.map(|percent| percent.to_string()),
            Field::Uncertainty => joined(&record.uncertainty),
            Field::Ages => joined(&record.ages),
            Field::SocialStatus => joined(&record.social_status),
            Field::Genders => joined(&record.genders),
            Field::Spaces => joined(&record.spaces),
            Field::Features => joined(&record.features),
            Field::Sources => {
                let lines: Vec<_> = record.sources.iter().map(citation_line).collect();
                (!lines.is_empty()).then(|| lines.join("\n"))
            }
            Field::Compiler => record.compiler.clone(),
            Field::CompiledOn => record.compiled_on.clone(),
            Field::Verified => record.verified.map(|verified| verified.to_string()),
            Field::Extra(heading) => {
                let column = record.extra.iter().find(|(name, _)| name == heading);
                column.map(|(_, value)| value.clone())
            }
        }
    }

    /// Replaces the value; blank text clears it. A date is never refused: ask
    /// it for its doubts. Names of places under `location` join the areas.
    pub fn set(&self, record: &mut Record, text: &str) -> Result<(), FieldError> {
        let text = text.trim();
        let given = (!text.is_empty()).then_some(text);
        match self {
            Field::Id => record.id = one_line(text),
            Field::Type => record.evidence_type = given.map(one_line),
            Field::Game => record.game = given.map(one_line),
            Field::OrGames => record.or_games = members(text, &[';']),
            Field::NamedRuleset => record.named_ruleset = given.map(one_line),
            Field::Date => record.date = given.map(Date::read),
            Field::Location => set_location(record, text)?,
            Field::Areas => record.areas = members(text, &[';']),
            Field::Rules => record.rules = given.map(prose),
            Field::Content => record.content = given.map(prose),
            Field::Summary => record.summary = given.map(prose),
            Field::Confidence => record.confidence = given.map(percentage).transpose()?,
            Field::Uncertainty => record.uncertainty = members(text, &[';']),
            Field::Ages => record.ages = members(text, &[';', ',']),
            Field::SocialStatus => record.social_status = members(text, &[';', ',']),
            Field::Genders => record.genders = members(text, &[';', ',']),
            Field::Spaces => record.spaces = members(text, &[';', ',']),
            Field::Features => record.features = members(text, &[';']),
            Field::Sources => record.sources = citations(text),
            Field::Compiler => record.compiler = given.map(one_line),
            Field::CompiledOn => record.compiled_on = given.map(one_line),
            Field::Verified => record.verified = given.map(yes_or_no).transpose()?,
            Field::Extra(heading) => set_extra(record, heading, given),
        }
        Ok(())
    }

    /// The fields in which two versions of a record differ.
    pub fn differing(old: &Record, new: &Record) -> Vec<Field> {
        let mut fields = Field::ALL.to_vec();
        for (heading, _) in old.extra.iter().chain(&new.extra) {
            let field = Field::Extra(heading.clone());
            if !fields.contains(&field) {
                fields.push(field);
            }
        }
        // A stored date may have the years that an earlier version read in its wording.
        let is_reread = |field: &Field| *field == Field::Date && old.date != new.date;
        fields.retain(|field| field.get(old) != field.get(new) || is_reread(field));
        fields
    }

    /// Reads `FIELD=VALUE`, and tries the value. Fit for a clap value parser.
    pub fn assignment(text: &str) -> Result<(Field, String), FieldError> {
        let (name, value) = text.split_once('=').ok_or_else(|| {
            FieldError(format!(
                "{} is not FIELD=VALUE, as in game=Go",
                quoted(text)
            ))
        })?;
        let field: Field = name.parse()?;
        field.set(&mut Record::default(), value)?;
        Ok((field, value.to_owned()))
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Field::Extra(heading) => f.pad(&format!("extra.{heading}")),
            field => f.pad(field.name()),
        }
    }
}

impl FromStr for Field {
    type Err = FieldError;

    /// Case, spacing and the singular of a set's name are all accepted.
    fn from_str(name: &str) -> Result<Field, FieldError> {
        if let Some(heading) = name.trim().strip_prefix("extra.").filter(|h| !h.is_empty()) {
            return Ok(Field::Extra(heading.to_owned()));
        }
        let key = fold(name).replace(' ', "_");
        let named = |field: &Field| {
            field.name() == key || field.name().strip_suffix('s') == Some(key.as_str())
        };
        Field::ALL.into_iter().find(named).ok_or_else(|| {
            let all = Field::ALL;
            let names: Vec<_> = all.iter().map(Field::name).collect();
            let mend = match nearest(name, names.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the fields are {}, and extra.NAME", names.join(", ")),
            };
            FieldError(format!("{} is no field: {mend}", quoted(name)))
        })
    }
}

fn members(text: &str, separators: &[char]) -> Vec<String> {
    let lines = text.split(['|', '\n', '\r']);
    let parts = lines.flat_map(|line| split_outside_brackets(line, separators));
    distinct(parts.map(one_line).filter(|member| !member.is_empty()))
}

/// The members in their order, each once.
pub fn distinct(members: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut members: Vec<String> = members.into_iter().collect();
    if members.len() > 1 {
        let mut seen = rustc_hash::FxHashSet::default();
        let are_new = Vec::from_iter(members.iter().map(|member| seen.insert(member)));
        let mut are_new = are_new.into_iter();
        members.retain(|_| are_new.next() == Some(true));
    }
    members
}

fn set_location(record: &mut Record, text: &str) -> Result<(), FieldError> {
    let location = Location::read(text).map_err(|error| FieldError(error.to_string()))?;
    record.location = location.coordinates;
    record.points = location.points;
    if !location.areas.is_empty() {
        record.areas = distinct(record.areas.drain(..).chain(location.areas));
    }
    Ok(())
}

fn set_extra(record: &mut Record, heading: &str, value: Option<&str>) {
    let at = record.extra.iter().position(|(name, _)| name == heading);
    match (at, value) {
        (Some(at), Some(value)) => record.extra[at].1 = prose(value),
        (Some(at), None) => drop(record.extra.remove(at)),
        (None, Some(value)) => record.extra.push((heading.to_owned(), prose(value))),
        (None, None) => {}
    }
}

fn percentage(text: &str) -> Result<u8, FieldError> {
    let number = text.trim_end_matches('%').trim_end().replace(',', ".");
    match number.parse::<f64>() {
        Ok(n) if (0.0..=100.0).contains(&n) && n.fract() == 0.0 => Ok(n as u8),
        _ => Err(FieldError(format!(
            "{} is no confidence: write a whole number from 0 to 100",
            quoted(text)
        ))),
    }
}

/// Reads the ways in which tables say yes and no.
pub fn yes_or_no(text: &str) -> Result<bool, FieldError> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" | "x" => Ok(true),
        "false" | "no" | "n" | "0" => Ok(false),
        _ => Err(FieldError(format!("{} is not yes or no", quoted(text)))),
    }
}

/// `WORDING [at PAGES] <URL>`, the last two only where there are any.
fn citation_line(citation: &Citation) -> String {
    let mut line = one_line(&citation.source.text);
    if let Some(pages) = &citation.pages {
        line += &format!(" [at {pages}]");
    }
    if let Some(url) = &citation.source.url {
        line += &format!(" <{url}>");
    }
    line
}

fn citations(text: &str) -> Vec<Citation> {
    let lines = text.split(['\n', '\r']).map(one_line);
    let lines = distinct(lines.filter(|line| !line.is_empty()));
    lines.iter().map(|line| citation(line)).collect()
}

fn citation(line: &str) -> Citation {
    let (line, url) = split_tail(line, " <", '>');
    let (wording, pages) = split_tail(line, " [at ", ']');
    let mut citation = Citation::given(wording);
    citation.source.url = url;
    citation.pages = pages.or(citation.pages);
    citation
}

fn split_tail<'a>(line: &'a str, open: &str, close: char) -> (&'a str, Option<String>) {
    match line.strip_suffix(close).and_then(|l| l.rsplit_once(open)) {
        Some((head, tail)) => (head, Some(tail.to_owned())),
        None => (line, None),
    }
}

#[cfg(test)]
mod tests;
