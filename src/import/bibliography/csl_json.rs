//! CSL-JSON, as Zotero, pandoc and Crossref write it.

use hayagriva::citationberg::taxonomy;
use serde_json::Value;

use super::date::Form;
use super::draft::{self, Draft};
use super::names;
use crate::evidence::source::{Issued, Kind, Name, Work};
use crate::evidence::text::{fold, quoted};
use crate::import::{Position, Result, Sink};

/// JSON with CSL's own keys or types, and nothing that marks a record.
pub fn is_one(head: &str) -> bool {
    if !head.starts_with(['[', '{']) {
        return false;
    }
    let json: String = head.split_whitespace().collect();
    let has = |key: &str| json.contains(&format!("\"{key}\":"));
    let mut types = json
        .split("\"type\":\"")
        .skip(1)
        .filter_map(|rest| rest.split('"').next());
    let is_typed = types.any(|name| name == "document" || kind(name) != Kind::Document);
    !has("game") && (has("date-parts") || has("container-title") || (is_typed && has("title")))
}

pub fn read(text: &str, sink: &mut Sink) -> Result {
    let mut items = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let mut value = value.map_err(|error| {
            sink.refusal(
                Position::Line(error.line()),
                format!("broken JSON: {error}"),
            )
        })?;
        match value.get_mut("items").map(Value::take).unwrap_or(value) {
            Value::Array(array) => items.extend(array),
            item => items.push(item),
        }
    }
    for (number, item) in (1..).zip(&items) {
        let at = Position::Entry(number);
        match item {
            Value::Object(_) => draft(item).send(at, sink)?,
            _ => sink.fault(at, "this entry is no JSON object")?,
        }
    }
    Ok(())
}

fn draft(item: &Value) -> Draft {
    let field = |name: &str| text(&item[name]);
    let mut warnings = Vec::new();
    let written = item["type"].as_str().unwrap_or("document");
    let kind = kind(&fold(written).replace(' ', "-"));
    if kind == Kind::Document && written.parse::<taxonomy::Kind>().is_err() {
        warnings.push(format!(
            "{} is no type of CSL, so this is a document",
            quoted(written)
        ));
    }
    let mut names = |role: &str| -> Vec<Name> {
        let list = item[role].as_array().map(Vec::as_slice);
        list.unwrap_or(std::slice::from_ref(&item[role]))
            .iter()
            .flat_map(|value| match value.as_str() {
                Some(written) => names::read(written, &mut warnings),
                None => Vec::from_iter(name(value)),
            })
            .collect()
    };
    let other_urls = item["custom"]["other-urls"]
        .as_array()
        .into_iter()
        .flatten();
    let work = Work {
        kind,
        authors: names("author"),
        editors: names("editor"),
        translators: names("translator"),
        title: field("title").unwrap_or_default(),
        container: field("container-title"),
        container_authors: names("container-author"),
        series: field("collection-title"),
        series_number: field("collection-number"),
        volume: field("volume"),
        issue: field("issue").or_else(|| field("number").filter(|_| kind != Kind::Article)),
        pages: field("page"),
        edition: field("edition"),
        place: field("publisher-place"),
        publisher: field("publisher"),
        genre: field("genre"),
        language: field("language"),
        doi: field("DOI"),
        isbn: field("ISBN"),
        series_editors: names("collection-editor"),
        contributors: names("contributor"),
        event: field("event-title").or_else(|| field("event")),
        library: field("archive"),
        library_place: field("archive-place"),
        archive_location: match (field("archive_collection"), field("archive_location")) {
            (Some(collection), Some(location)) => Some(format!("{collection}, {location}")),
            (collection, location) => collection.or(location),
        },
        shelfmark: field("call-number"),
        other_urls: other_urls.filter_map(address).collect(),
        note: field("note"),
        ..Work::default()
    };
    let mut draft = Draft {
        work,
        url: address(&item["URL"]),
        warnings,
    };
    draft.work.issued = date(&item["issued"], &mut draft);
    draft.work.original = date(&item["original-date"], &mut draft);
    draft
}

/// Crossref wraps titles in arrays, and anyone may give a number for a text.
fn text(value: &Value) -> Option<String> {
    match value.get(0).unwrap_or(value) {
        Value::String(text) => draft::text(&without_rich_text(text)),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The `&copy=` of a query is no entity.
fn address(value: &Value) -> Option<String> {
    draft::text(
        &value
            .get(0)
            .unwrap_or(value)
            .as_str()?
            .replace("&amp;", "&"),
    )
}

/// Drops the few tags that CSL allows in a text, any other being part of it,
/// and reads the entities that come with them.
pub fn without_rich_text(text: &str) -> String {
    const TAGS: &str = r#"<i>,</i>,<em>,</em>,<strong>,</strong>,<scp>,</scp>,<b>,</b>,<sup>,</sup>,<sub>,</sub>,<sc>,</sc>,</span>,<span class="nocase">,<span style="font-variant:small-caps;">"#;
    let tags = TAGS.split(',').filter(|_| text.contains('<'));
    let text = tags.fold(text.to_owned(), |text, tag| text.replace(tag, ""));
    html_escape::decode_html_entities(&text).into_owned()
}

fn name(value: &Value) -> Option<Name> {
    if let Some(whole) = text(&value["literal"]).or(text(&value["name"])) {
        return Some(Name::whole(&whole));
    }
    let given = text(&value["given"]);
    let parts = ["dropping-particle", "non-dropping-particle", "family"];
    let parts = parts.into_iter().filter_map(|part| text(&value[part]));
    let family = parts.fold(String::new(), |before, part| {
        names::with_particle(before, &part)
    });
    if family.is_empty() {
        return given.as_deref().map(Name::whole);
    }
    Some(Name {
        family,
        given,
        suffix: text(&value["suffix"]),
    })
}

fn date(value: &Value, draft: &mut Draft) -> Option<Issued> {
    let parts = &value["date-parts"];
    let part = |end: usize, unit: usize| text(&parts[end][unit])?.parse::<i32>().ok();
    let Some(start) = part(0, 0).and_then(Issued::in_year) else {
        let written = [&value["raw"], &value["literal"], &parts[0][0], value];
        return draft.date(written.into_iter().find_map(text), Form::Year);
    };
    let start = start.on(part(0, 1), part(0, 2));
    let circa = &value["circa"];
    Some(Issued {
        approximate: *circa == true || matches!(text(circa).as_deref(), Some("1" | "true")),
        ..part(1, 0).and_then(|end| start.until(end)).unwrap_or(start)
    })
}

fn kind(name: &str) -> Kind {
    match name {
        "book" | "monograph" | "classic" | "pamphlet" => Kind::Book,
        "article" | "article-journal" | "article-magazine" | "article-newspaper"
        | "journal-article" | "review" | "review-book" => Kind::Article,
        "chapter" | "book-chapter" => Kind::Chapter,
        "paper-conference" | "proceedings-article" => Kind::ConferencePaper,
        "entry" | "entry-dictionary" | "entry-encyclopedia" => Kind::Entry,
        "thesis" => Kind::Thesis,
        "report" => Kind::Report,
        "manuscript" => Kind::Manuscript,
        "webpage" | "post" | "post-weblog" => Kind::Webpage,
        "dataset" => Kind::Dataset,
        "software" => Kind::Software,
        _ => Kind::Document,
    }
}
