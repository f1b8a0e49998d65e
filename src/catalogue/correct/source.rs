//! Editing a source. Its wording and its fields are two accounts of one work,
//! so a correction to either is carried to the other.

use serde_json::{Map, Value, json};

use super::{Edit, Job, field_named};
use crate::catalogue::{Error, Result};
use crate::evidence::source::{Issued, Name, Source, Work};
use crate::evidence::text::{one_line, quoted};
use crate::store::{Provenance, Stored};

/// Other names that people give to fields.
const SYNONYMS: [(&str, &str); 7] = [
    ("year", "issued"),
    ("date", "issued"),
    ("type", "kind"),
    ("journal", "container"),
    ("archive", "library"),
    ("wording", "text"),
    ("link", "url"),
];

/// The members of a work's serde form, so that every field of one can be set.
fn members(work: &Work) -> Map<String, Value> {
    match serde_json::to_value(work) {
        Ok(Value::Object(members)) => members,
        _ => Map::new(),
    }
}

/// A field's value in the serde form. Names are `Family, Given`, parted by `;`.
fn value(field: &str, text: &str, old: &Value, appends: bool) -> Result<Value> {
    if let Value::Array(old) = old {
        let given = text
            .split([';', '\n'])
            .map(str::trim)
            .filter(|part| !part.is_empty());
        let member = |part| match field {
            "other_urls" => json!(part),
            _ => json!(Name::inverted(part)),
        };
        let kept = old.iter().filter(|_| appends).cloned();
        return Ok(kept.chain(given.map(member)).collect());
    }
    Ok(match (field, one_line(text)) {
        ("kind", text) if text.is_empty() => json!(Work::default().kind),
        ("title", text) if text.is_empty() => json!(Work::UNTITLED),
        (_, text) if text.is_empty() => Value::Null,
        ("issued" | "original", text) => json!(issued(&text)?),
        ("kind", text) => json!(text.to_lowercase().replace(' ', "-")),
        (_, text) => json!(text),
    })
}

fn issued(text: &str) -> Result<Issued> {
    let day = || match Vec::from_iter(text.split('-').map(str::parse::<i32>))[..] {
        [Ok(year), Ok(month @ 1..=12), Ok(day @ 1..=31)] => {
            Some(Issued::in_year(year)?.on(Some(month), Some(day)))
        }
        _ => None,
    };
    Issued::read(text).or_else(day).ok_or_else(|| {
        let forms = "write it like 1913, 1846-50, c. 1030 or 2016-05-11";
        Error::Refused(format!("{} is no date of a work: {forms}", quoted(text)))
    })
}

/// The pieces of a value that a wording may show, in order.
fn pieces(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text.clone()],
        Value::Number(number) => vec![number.to_string()],
        Value::Array(members) => members.iter().flat_map(pieces).collect(),
        Value::Object(members) => members.values().flat_map(pieces).collect(),
        Value::Null | Value::Bool(_) => Vec::new(),
    }
}

/// The wording with the old value replaced, if it is clear where that stands.
fn reworded(text: &str, old: &Value, new: &Value) -> Option<String> {
    let (old, new) = (pieces(old), pieces(new));
    (old.len() == new.len()).then_some(())?;
    let mut text = text.to_owned();
    for (old, new) in old.iter().zip(&new).filter(|(old, new)| old != new) {
        (text.matches(old.as_str()).count() == 1).then_some(())?;
        text = text.replace(old, new);
    }
    Some(text)
}

/// Sets a field of the work, and says whether the wording could follow it.
fn set_field(source: &mut Source, field: &str, text: &str, appends: bool) -> Result<bool> {
    let unparsed = || Work {
        title: source.text.clone(),
        ..Work::default()
    };
    let before = source.work.as_deref().cloned().unwrap_or_else(unparsed);
    let mut fields = members(&before);
    let old = fields.get(field).cloned().unwrap_or_default();
    let new = value(field, text, &old, appends)?;
    fields.insert(field.to_owned(), new.clone());
    let work: Work = serde_json::from_value(Value::Object(fields)).map_err(|error| {
        Error::Refused(format!(
            "{} will not do for `{field}`: {error}",
            quoted(text)
        ))
    })?;
    let is_unseen = field == "kind" || work.wording() == before.wording();
    let text = reworded(&source.text, &old, &new).filter(|_| !is_unseen);
    let follows = is_unseen || text.is_some();
    source.text = text.unwrap_or_else(|| source.text.clone());
    source.work = Some(Box::new(work));
    Ok(follows)
}

/// Takes from the new wording the fields that it reads otherwise than the old did.
fn set_text(source: &mut Source, text: &str) -> Result {
    let [old, new] = [&source.text, &one_line(text)].map(|text| Source::given(text).parsed());
    if new.text.is_empty() {
        return Err(Error::Refused("a source needs its wording".to_owned()));
    }
    let is_an_entry = source
        .work
        .as_ref()
        .is_some_and(|work| work.from_bibliography);
    for difference in old.differences(&new) {
        if difference.field == "text" || new.work.is_some() || !is_an_entry {
            source.copy(&difference.field, &new);
        }
    }
    Ok(())
}

impl Job<'_> {
    pub(super) fn edit_source(&mut self, old: &Source, edit: &Edit) -> Result {
        let blank = members(&Work::default());
        let of_work = blank
            .keys()
            .map(String::as_str)
            .filter(|field| *field != "from_bibliography");
        let fields = Vec::from_iter(["text", "url"].into_iter().chain(of_work));
        let field = |name: &str| match SYNONYMS.iter().find(|(synonym, _)| *synonym == name) {
            Some((_, field)) => Ok(*field),
            None if name == "key" => Err("a key never changes, since papers cite by it".to_owned()),
            None => field_named(name, "source", &fields),
        };
        let grows = |field: &&str| blank.get(*field).is_some_and(Value::is_array);
        let mut assignments = edit.assignments(field, grows)?;
        assignments.sort_by_key(|assignment| assignment.field != "text");
        let (mut new, mut wording, mut follows) = (old.clone(), None, true);
        for assignment in &assignments {
            let text = assignment.text;
            match assignment.field {
                "text" => {
                    set_text(&mut new, text)?;
                    wording = Some(new.text.clone());
                }
                "url" => set_url(&mut new, text),
                field => follows &= set_field(&mut new, field, text, assignment.appends)?,
            }
        }
        let was_ours = old
            .work
            .as_ref()
            .is_some_and(|work| work.wording() == old.text);
        let ours = new
            .work
            .as_ref()
            .filter(|_| was_ours || !follows)
            .map(|work| work.wording());
        new.text = wording.or(ours).unwrap_or(new.text);
        if let Some(twin) = self
            .change
            .store
            .source_matching(&new)?
            .filter(|twin| twin.key != new.key)
        {
            let (own, twin) = (new.name(), twin.name());
            self.done.warnings.push(format!(
                "{own} now reads as {twin} does; `ludarium merge source:{own} source:{twin}` makes them one"
            ));
        }
        self.merger.correct_source(old, &new, Provenance::default())
    }
}

/// A link that stands in the wording is corrected there too.
fn set_url(source: &mut Source, text: &str) {
    let url = Some(text.trim().to_owned()).filter(|url| !url.is_empty());
    if let Some(old) = source.link().map(str::to_owned) {
        source.text = one_line(
            &source
                .text
                .replace(&old, url.as_deref().unwrap_or_default()),
        );
    }
    source.url = url;
}
