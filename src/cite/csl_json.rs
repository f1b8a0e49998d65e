//! CSL-JSON, as Zotero and pandoc read it.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use crate::evidence::source::{Issued, Kind, Name, Source, Work};
use crate::evidence::text::one_line;

pub fn write(sources: &[Source], out: &mut dyn Write) -> io::Result<()> {
    let items: Vec<_> = sources.iter().map(item).collect();
    serde_json::to_writer_pretty(&mut *out, &items)?;
    writeln!(out)
}

/// A source that did not parse is a document whose title is all its text.
fn item(source: &Source) -> Map<String, Value> {
    let mut item = Map::new();
    let mut put = |name: &str, value: Value| item.insert(name.to_owned(), value);
    put("id", super::key(source).into());
    match &source.work {
        Some(work) => {
            for (name, text) in texts(work) {
                put(name, text.into());
            }
            for (role, names) in roles(work) {
                put(role, names.iter().map(name).collect());
            }
            for (name, issued) in dates(work) {
                put(name, date(issued));
            }
            if !work.other_urls.is_empty() {
                put("custom", json!({"other-urls": work.other_urls}));
            }
        }
        None => {
            put("type", "document".into());
            put("title", one_line(&source.text).into());
        }
    }
    if let Some(url) = source.link() {
        put("URL", url.into());
    }
    item
}

/// The CSL variables that hold text.
pub fn texts(work: &Work) -> impl Iterator<Item = (&'static str, &str)> {
    let optional = [
        ("container-title", &work.container),
        ("collection-title", &work.series),
        ("collection-number", &work.series_number),
        ("volume", &work.volume),
        (
            if work.kind == Kind::Report {
                "number"
            } else {
                "issue"
            },
            &work.issue,
        ),
        ("page", &work.pages),
        ("edition", &work.edition),
        ("publisher-place", &work.place),
        ("publisher", &work.publisher),
        ("genre", &work.genre),
        ("language", &work.language),
        ("DOI", &work.doi),
        ("ISBN", &work.isbn),
        ("event-title", &work.event),
        ("archive", &work.library),
        ("archive-place", &work.library_place),
        ("archive_location", &work.archive_location),
        ("call-number", &work.shelfmark),
        ("note", &work.note),
    ];
    let given = optional
        .into_iter()
        .filter_map(|(name, text)| Some((name, text.as_deref()?)));
    [("type", kind(work.kind)), ("title", work.title.as_str())]
        .into_iter()
        .chain(given)
}

pub fn roles(work: &Work) -> impl Iterator<Item = (&'static str, &[Name])> {
    let roles = [
        ("author", &work.authors[..]),
        ("editor", &work.editors),
        ("translator", &work.translators),
        ("container-author", &work.container_authors),
        ("collection-editor", &work.series_editors),
        ("contributor", &work.contributors),
    ];
    roles.into_iter().filter(|(_, names)| !names.is_empty())
}

pub fn dates(work: &Work) -> impl Iterator<Item = (&'static str, Issued)> {
    let dates = [("issued", work.issued), ("original-date", work.original)];
    dates
        .into_iter()
        .filter_map(|(name, date)| Some((name, date?)))
}

fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Book => "book",
        Kind::Article => "article-journal",
        Kind::Chapter => "chapter",
        Kind::ConferencePaper => "paper-conference",
        Kind::Entry => "entry-encyclopedia",
        Kind::Thesis => "thesis",
        Kind::Report => "report",
        Kind::Manuscript => "manuscript",
        Kind::Webpage => "webpage",
        Kind::Dataset => "dataset",
        Kind::Software => "software",
        Kind::Document => "document",
    }
}

/// Zotero reads only `family` and `given`, so particles stay in `family`.
fn name(name: &Name) -> Value {
    match (&name.given, &name.suffix) {
        (None, _) => json!({"literal": name.family}),
        (Some(given), None) => json!({"family": name.family, "given": given}),
        (Some(given), Some(suffix)) => {
            json!({"family": name.family, "given": given, "suffix": suffix})
        }
    }
}

/// CSL counts as historians do: 116 BCE is -116.
fn date(issued: Issued) -> Value {
    let start = issued.year.get();
    let parts = match issued.end_year {
        Some(end) => json!([[start], [end.get()]]),
        None => {
            let day = [issued.month, issued.day]
                .into_iter()
                .flatten()
                .map(i32::from);
            json!([std::iter::once(start).chain(day).collect::<Vec<_>>()])
        }
    };
    if issued.approximate {
        json!({"date-parts": parts, "circa": true})
    } else {
        json!({"date-parts": parts})
    }
}
