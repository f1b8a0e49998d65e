//! BibTeX and BibLaTeX, in UTF-8.

use std::io::{self, Write};

use crate::evidence::source::{Issued, Kind, Name, Source, Work};
use crate::evidence::text::one_line;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Bibtex,
    Biblatex,
}

type Fields = Vec<(&'static str, Option<String>)>;

pub fn write(sources: &[Source], dialect: Dialect, out: &mut dyn Write) -> io::Result<()> {
    for source in sources {
        let (kind, mut fields) = match &source.work {
            Some(work) => (dialect.entry_type(work), dialect.fields(work)),
            None => ("misc", vec![("title", Some(verbatim(&source.text)))]),
        };
        fields.push(("url", source.link().map(address)));
        writeln!(out, "@{kind}{{{},", super::key(source))?;
        for (name, value) in fields {
            if let Some(value) = value {
                writeln!(out, "  {name} = {{{value}}},")?;
            }
        }
        writeln!(out, "}}\n")?;
    }
    Ok(())
}

impl Dialect {
    fn either<T>(self, bibtex: T, biblatex: T) -> T {
        match self {
            Dialect::Bibtex => bibtex,
            Dialect::Biblatex => biblatex,
        }
    }

    fn entry_type(self, work: &Work) -> &'static str {
        let genre = work.genre.as_deref().unwrap_or("");
        match work.kind {
            Kind::Book => "book",
            Kind::Article => "article",
            Kind::Chapter if !work.container_authors.is_empty() => {
                self.either("incollection", "inbook")
            }
            Kind::Chapter => "incollection",
            Kind::ConferencePaper => "inproceedings",
            Kind::Entry => self.either("incollection", "inreference"),
            Kind::Thesis if genre.starts_with('M') => self.either("mastersthesis", "thesis"),
            Kind::Thesis => self.either("phdthesis", "thesis"),
            Kind::Report => self.either("techreport", "report"),
            Kind::Manuscript => "unpublished",
            Kind::Webpage => self.either("misc", "online"),
            Kind::Dataset => self.either("misc", "dataset"),
            Kind::Software => self.either("misc", "software"),
            Kind::Document => "misc",
        }
    }

    fn fields(self, work: &Work) -> Fields {
        let text = |field: &Option<String>| field.as_deref().map(escaped);
        let container = match work.kind {
            Kind::Article => self.either("journal", "journaltitle"),
            kind if kind.is_in_book() => "booktitle",
            Kind::Webpage => self.either("howpublished", "organization"),
            _ => "howpublished",
        };
        let publisher = match work.kind {
            Kind::Thesis => self.either("school", "institution"),
            Kind::Report => "institution",
            _ => "publisher",
        };
        let number = work.issue.as_ref().or(work.series_number.as_ref());
        let mut fields = vec![
            ("author", names(&work.authors)),
            ("editor", names(&work.editors)),
            ("translator", names(&work.translators)),
            ("bookauthor", names(&work.container_authors)),
            ("title", Some(verbatim(&work.title))),
            (container, work.container.as_deref().map(verbatim)),
            ("series", text(&work.series)),
            ("volume", text(&work.volume)),
            ("number", number.map(|number| escaped(number))),
            (
                "pages",
                text(&work.pages).map(|pages| dashed(&pages.replace("-{}", ""))),
            ),
            ("edition", text(&work.edition)),
            ("type", text(&work.genre)),
            (publisher, work.publisher.as_deref().map(one_item)),
            (self.either("address", "location"), text(&work.place)),
            ("language", text(&work.language)),
            ("eventtitle", text(&work.event)),
            ("isbn", text(&work.isbn)),
            ("note", text(&work.note)),
            ("doi", work.doi.as_deref().map(address)),
        ];
        fields.extend(whereabouts(work));
        fields.splice(5..5, self.either(bibtex_only(work), biblatex_only(work)));
        fields
    }
}

/// No standard style prints a library or a shelfmark, so an unpublished work
/// has them again in `howpublished`.
fn whereabouts(work: &Work) -> Fields {
    let text = |field: &Option<String>| field.as_deref().map(escaped);
    let is_free = !work.kind.is_published() && work.container.is_none();
    let other_urls = work.other_urls.iter().map(|url| address(url));
    vec![
        ("library", text(&work.library)),
        ("librarylocation", text(&work.library_place)),
        ("archivelocation", text(&work.archive_location)),
        ("shelfmark", text(&work.shelfmark)),
        ("howpublished", text(&work.holding().filter(|_| is_free))),
        (
            "otherurls",
            other_urls.reduce(|before, url| format!("{before} {url}")),
        ),
    ]
}

/// BibTeX has no dates, only text to print, so an era is written in words.
fn bibtex_only(work: &Work) -> Fields {
    let years = |date: Issued| dashed(&date.to_string());
    let month = work.issued.and_then(|date| date.month);
    vec![
        ("year", work.issued.map(years)),
        ("month", month.map(|month| month.to_string())),
        ("origyear", work.original.map(years)),
    ]
}

fn biblatex_only(work: &Work) -> Fields {
    let has_particle = |name: &Name| name.family.starts_with(char::is_lowercase);
    let keep_particle = work.creators().iter().any(has_particle);
    vec![
        ("date", work.issued.map(iso)),
        ("origdate", work.original.map(iso)),
        (
            "options",
            keep_particle.then(|| "useprefix=true".to_owned()),
        ),
    ]
}

/// BibLaTeX counts as ISO 8601 does: 116 BCE is `-0115`.
fn iso(date: Issued) -> String {
    let circa = if date.approximate { "~" } else { "" };
    let start = date.year.iso();
    match date.end_year {
        Some(end) => format!("{start}{circa}/{}{circa}", end.iso()),
        None => {
            let parts = [date.month, date.day].into_iter().flatten();
            let day: String = parts.map(|part| format!("-{part:02}")).collect();
            format!("{start}{day}{circa}")
        }
    }
}

fn names(names: &[Name]) -> Option<String> {
    let part = |text: &str| match text.contains(',') {
        true => verbatim(text),
        false => one_item(text),
    };
    let written = names.iter().map(|name| match (&name.given, &name.suffix) {
        _ if name.is_others() => "others".to_owned(),
        (None, _) => verbatim(&name.family),
        (Some(given), None) => format!("{}, {}", part(&name.family), part(given)),
        (Some(given), Some(suffix)) => {
            format!("{}, {}, {}", part(&name.family), part(suffix), part(given))
        }
    });
    (!names.is_empty()).then(|| written.collect::<Vec<_>>().join(" and "))
}

/// In a list field, `Green and Co.` would be two items.
fn one_item(text: &str) -> String {
    match text.to_lowercase().contains(" and ") {
        true => verbatim(text),
        false => escaped(text),
    }
}

/// Braced, so that no style changes its case or parts it.
fn verbatim(text: &str) -> String {
    format!("{{{}}}", escaped(text))
}

fn dashed(range: &str) -> String {
    range.replace("--", "-").replace(['-', '–'], "--")
}

fn escaped(text: &str) -> String {
    let mut tex = String::with_capacity(text.len());
    for c in one_line(text).chars().filter(|c| !c.is_control()) {
        match c {
            '&' | '%' | '#' | '$' | '_' => tex.extend(['\\', c]),
            // BibTeX counts even escaped braces, which need not be in pairs here.
            '{' => tex.push_str(r"\textbraceleft{}"),
            '}' => tex.push_str(r"\textbraceright{}"),
            '\\' => tex.push_str(r"\textbackslash{}"),
            '~' => tex.push_str(r"\textasciitilde{}"),
            '^' => tex.push_str(r"\textasciicircum{}"),
            '`' => tex.push_str(r"\textasciigrave{}"),
            // Two in a row would be a dash or a double quotation mark.
            '-' | '\'' if tex.ends_with(c) => tex.extend(['{', '}', c]),
            _ => tex.push(c),
        }
    }
    tex
}

/// A URL is read verbatim, so only what would break the entry is encoded.
fn address(url: &str) -> String {
    let encoded = one_line(url).replace(' ', "%20").replace('\\', "%5C");
    encoded.replace('{', "%7B").replace('}', "%7D")
}
