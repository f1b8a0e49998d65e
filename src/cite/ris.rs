//! RIS, with the tags that Zotero and EndNote read.

use std::io::{self, Write};

use crate::evidence::source::{Issued, Kind, Name, Source, Work};
use crate::evidence::text::one_line;

type Tags = Vec<(&'static str, Option<String>)>;

/// The format asks for CRLF, and strict readers for the space after `ER  -`.
pub fn write(sources: &[Source], out: &mut dyn Write) -> io::Result<()> {
    for (index, source) in sources.iter().enumerate() {
        let (kind, mut tags) = match &source.work {
            Some(work) => (kind(work.kind), tags(work)),
            None => ("GEN", vec![("TI", Some(source.text.clone()))]),
        };
        tags.push(("UR", source.link().map(str::to_owned)));
        let others = source.work.iter().flat_map(|work| &work.other_urls);
        tags.extend(others.map(|url| ("UR", Some(url.clone()))));
        tags.push(("ID", Some(super::key(source))));
        let gap = if index == 0 { "" } else { "\r\n" };
        write!(out, "{gap}TY  - {kind}\r\n")?;
        for (tag, value) in tags {
            if let Some(value) = value {
                write!(out, "{tag}  - {}\r\n", one_line(&value))?;
            }
        }
        write!(out, "ER  - \r\n")?;
    }
    Ok(())
}

fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Book => "BOOK",
        Kind::Article => "JOUR",
        Kind::Chapter => "CHAP",
        Kind::ConferencePaper => "CPAPER",
        Kind::Entry => "ENCYC",
        Kind::Thesis => "THES",
        Kind::Report => "RPRT",
        Kind::Manuscript => "MANSCPT",
        Kind::Webpage => "ELEC",
        Kind::Dataset => "DATA",
        Kind::Software => "COMP",
        Kind::Document => "GEN",
    }
}

fn tags(work: &Work) -> Tags {
    // In a whole book `A2` and `T2` belong to its series.
    let is_whole = matches!(work.kind, Kind::Book | Kind::Report);
    let (is_paper, is_thesis) = (
        work.kind == Kind::ConferencePaper,
        work.kind == Kind::Thesis,
    );
    let roles = [
        (Some("AU"), &work.authors),
        (
            Some(if is_whole || is_thesis { "ED" } else { "A2" }),
            &work.editors,
        ),
        (
            Some(if is_whole { "A2" } else { "A3" }),
            &work.series_editors,
        ),
        (Some("A4"), &work.translators),
        (
            (work.kind == Kind::Chapter).then_some("C2"),
            &work.container_authors,
        ),
        (
            is_thesis.then_some("A3").or(is_paper.then_some("A4")),
            &work.contributors,
        ),
    ];
    let people = roles.into_iter().flat_map(|(tag, names)| {
        names
            .iter()
            .filter_map(move |one| Some((tag?, Some(name(one)))))
    });
    let container = match work.kind {
        _ if is_whole || is_thesis => "BT",
        _ if is_paper && work.event.is_some() => "C3",
        _ => "T2",
    };
    let (first, last) = match work.pages.as_deref().map(|pages| (pages, page_span(pages))) {
        Some((_, Some((first, last)))) => (Some(first), Some(last)),
        whole => (whole.map(|(pages, _)| pages), None),
    };
    let texts = [
        ("TI", Some(work.title.clone())),
        (container, work.container.clone()),
        ("T2", work.event.clone().filter(|_| is_paper)),
        (if is_whole { "T2" } else { "T3" }, work.series.clone()),
        (
            if work.kind == Kind::Book { "M1" } else { "SV" },
            work.series_number.clone(),
        ),
        ("PY", work.issued.map(year)),
        ("DA", work.issued.and_then(full_date)),
        ("OP", work.original.map(|date| date.to_string())),
        ("VL", work.volume.clone()),
        (
            if work.kind == Kind::Report {
                "SN"
            } else {
                "IS"
            },
            work.issue.clone(),
        ),
        ("SP", first.map(str::to_owned)),
        ("EP", last.map(str::to_owned)),
        ("ET", work.edition.clone()),
        ("CY", work.place.clone()),
        ("PB", work.publisher.clone()),
        ("M3", work.genre.clone()),
        ("LA", work.language.clone()),
        (
            "SN",
            work.isbn.clone().filter(|_| work.kind != Kind::Report),
        ),
        ("DO", work.doi.clone()),
        ("DB", work.library.clone()),
        ("C8", work.library_place.clone()),
        ("AN", work.archive_location.clone()),
        ("CN", work.shelfmark.clone()),
        ("N1", work.note.clone()),
    ];
    people.chain(texts).collect()
}

/// A comma at its end keeps `Toys, Games and Dice` from being read as a person.
fn name(name: &Name) -> String {
    match name.given.is_none() && name.family.contains(',') {
        true => format!("{},", name.family),
        false => name.family_first(),
    }
}

fn page_span(pages: &str) -> Option<(&str, &str)> {
    let is_page = |page: &str| !page.is_empty() && page.chars().all(char::is_alphanumeric);
    let span = pages.split_once(['-', '–']);
    span.filter(|(first, last)| is_page(first) && is_page(last))
}

/// RIS has no negative years, and readers drop a minus, so the era is in words.
fn year(date: Issued) -> String {
    match date.year.get() {
        year if year < 0 => format!("{} BCE", -year),
        year => format!("{year:04}"),
    }
}

/// `YYYY/MM/DD/other`, where there is more to say than the year.
fn full_date(date: Issued) -> Option<String> {
    let part = |part: Option<u8>| part.map(|n| format!("{n:02}")).unwrap_or_default();
    let other = (date.end_year.is_some() || date.approximate).then(|| date.to_string());
    (date.month.is_some() || other.is_some()).then(|| {
        let (month, day) = (part(date.month), part(date.day));
        format!("{}/{month}/{day}/{}", year(date), other.unwrap_or_default())
    })
}
