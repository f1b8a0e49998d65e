//! A source as hayagriva takes it, with the ways round what it cannot take.

use std::collections::BTreeMap;

use hayagriva::citationberg::json::{
    DateValue, Item, LiteralName, NameItem, NameValue, Value, VecDate, VecDateRange,
};

use super::csl_json;
use super::rich_text::VERBATIM;
use crate::evidence::source::{Issued, Kind, Name, Source, bare_doi};
use crate::evidence::text::one_line;

/// The index keeps apart two sources that have the same fields.
pub fn item(index: usize, source: &Source, with_url: bool) -> Item {
    let mut item = BTreeMap::new();
    let mut put = |name: &str, value| item.insert(name.to_owned(), value);
    let text = |text: &str| Value::String(one_line(text));
    put("id", text(&index.to_string()));
    // Styles recase only English titles, and most sources do not say their language.
    put("language", text("und"));
    let Some(work) = &source.work else {
        // It is printed as given, and needs only to sort by its first words.
        put("type", text("document"));
        put(
            "author",
            Value::Names(vec![name(&Name::whole(&source.text))]),
        );
        return Item(item);
    };
    for (variable, value) in csl_json::texts(work) {
        let value = match variable {
            // A note is its owner's own, and hayagriva reads it for fields.
            "note" => continue,
            // Where someone found a copy is no part of a published work's reference.
            "archive" | "archive-place" | "archive_location" | "call-number"
                if work.kind.is_published() =>
            {
                continue;
            }
            "event-title" if work.container.is_some() => continue,
            "number" => verbatim(value),
            "issue" | "volume" | "collection-number" if !is_count(value) => verbatim(value),
            "DOI" => bare_doi(value),
            _ => value.to_owned(),
        };
        put(variable, text(&value));
    }
    // Styles look for a shelfmark here, and few of them print `call-number`.
    if let (None, Some(shelfmark), false) = (
        &work.archive_location,
        &work.shelfmark,
        work.kind.is_published(),
    ) {
        put("archive_location", text(shelfmark));
    }
    // Chicago keeps the unsigned entries of a reference work out of its lists.
    if work.kind == Kind::Entry && work.authors.is_empty() {
        put("type", text("chapter"));
    }
    if let Some((main, _)) = work.title.split_once(": ") {
        put("title-short", text(main));
    }
    // Few references name these, and hayagriva would run them into a book's own editors.
    let is_cited = |role: &str| !matches!(role, "contributor" | "collection-editor");
    for (role, names) in csl_json::roles(work).filter(|(role, _)| is_cited(role)) {
        put(role, Value::Names(names.iter().map(name).collect()));
    }
    for (variable, issued) in csl_json::dates(work) {
        put(variable, date(issued));
    }
    if let Some(url) = source.link().filter(|_| with_url) {
        put("URL", text(url));
    }
    Item(item)
}

/// `4` or `4-5`, as opposed to a code such as `007` or `98-12`.
fn is_count(text: &str) -> bool {
    let number = |part: &str| part.parse::<u32>().ok().filter(|_| !part.starts_with('0'));
    let numbers: Option<Vec<u32>> = text.split(['-', '–']).map(number).collect();
    numbers.is_some_and(|numbers| numbers.len() <= 2 && numbers.is_sorted())
}

/// hayagriva would read `TR-1998-007` as a range of numbers, and print it as one.
fn verbatim(code: &str) -> String {
    let mut code = code.to_owned();
    let first = code.find(|c: char| c.is_ascii_digit());
    if let Some(at) = first.filter(|_| !is_count(&code) || code.contains('-')) {
        code.insert(at + 1, VERBATIM);
    }
    code
}

/// A title goes in as a particle, which no style cuts to an initial.
/// hayagriva would take the `de` of `de Voogt` for a particle that citations drop.
fn name(name: &Name) -> NameValue {
    let family = one_line(&name.family);
    if name.given.is_none() {
        return NameValue::Literal(LiteralName { literal: family });
    }
    let (given, title) = name.given_and_title();
    let (particle, rest) = family.split_once(' ').unzip();
    NameValue::Item(NameItem {
        family: rest.unwrap_or(&family).to_owned(),
        // With none at all, hayagriva would leave the title out.
        given: Some(one_line(given.unwrap_or(""))),
        non_dropping_particle: particle.map(str::to_owned),
        dropping_particle: title.map(one_line),
        suffix: name.suffix.clone(),
        comma_suffix: None,
    })
}

/// hayagriva panics on a range, so it gets the start and `Printer` adds the end.
/// Unlike CSL, it counts 1 BCE as year 0.
fn date(issued: Issued) -> Value {
    let year = i16::try_from(issued.year.astronomical()).unwrap_or(i16::MAX);

    let day = [issued.month, issued.day]
        .into_iter()
        .flatten()
        .map(i16::from);
    Value::Date(DateValue::DateParts {
        date_parts: VecDateRange(vec![VecDate(std::iter::once(year).chain(day).collect())]),
        literal: None,
        season: None,
        circa: issued.approximate,
    })
}
