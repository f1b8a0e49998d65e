//! A search, or one record, as a bibliography or a file.

use maud::{Markup, PreEscaped, html};

use super::form;
use super::search::Search;
use crate::catalogue::{Exporter, Noted, Selection};
use crate::cite::{self, Exchange, Reference, Style};
use crate::evidence::source::Source;
use crate::mistake::unknown;
use crate::web::address::Address;
use crate::web::layout::{self, Section, counted, record_address};
use crate::web::problem::{Answer, Problem};
use crate::web::routes::{Visit, download};

/// A kind of file, by the name that the command line gives it.
struct Format {
    name: &'static str,
    label: &'static str,
    file: &'static str,
    media_type: &'static str,
    content: Content,
}

#[derive(Clone, Copy)]
enum Content {
    Csv,
    Geojson,
    Json,
    Sources(Exchange),
}

const FORMATS: [Format; 7] = [
    Format {
        name: "csv",
        label: "CSV",
        file: "evidence.csv",
        media_type: "text/csv",
        content: Content::Csv,
    },
    Format {
        name: "geojson",
        label: "GeoJSON",
        file: "evidence.geojson",
        media_type: "application/geo+json",
        content: Content::Geojson,
    },
    Format {
        name: "json",
        label: "JSON",
        file: "evidence.json",
        media_type: "application/json",
        content: Content::Json,
    },
    Format {
        name: "bibtex",
        label: "BibTeX",
        file: "sources.bib",
        media_type: "text/x-bibtex",
        content: Content::Sources(Exchange::Bibtex),
    },
    Format {
        name: "biblatex",
        label: "BibLaTeX",
        file: "sources.bib",
        media_type: "text/x-bibtex",
        content: Content::Sources(Exchange::Biblatex),
    },
    Format {
        name: "ris",
        label: "RIS",
        file: "sources.ris",
        media_type: "application/x-research-info-systems",
        content: Content::Sources(Exchange::Ris),
    },
    Format {
        name: "csl-json",
        label: "CSL-JSON",
        file: "sources.json",
        media_type: "application/json",
        content: Content::Sources(Exchange::CslJson),
    },
];

/// To the bibliography of a search, and to its records as files.
pub fn links(search: &Address) -> Markup {
    html! { a href=(search.at("/bibliography")) { "Bibliography" } (files(search, false)) }
}

fn files(search: &Address, of_sources: bool) -> Markup {
    let wanted = |format: &&Format| matches!(format.content, Content::Sources(_)) == of_sources;
    html! {
        @for format in FORMATS.iter().filter(wanted) {
            a href=(search.at("/export").and("format", format.name)) download { (format.label) }
        }
    }
}

/// The search, with `record` if the address names one, and what it finds.
fn select(visit: &Visit, other: &str) -> Answer<(Address, Noted<Selection>)> {
    let search = Search::read(&visit.address, &["record", other])?;
    let ids: Vec<String> = visit.address.values("record")?;
    let selection = match (&ids[..], &search.query) {
        ([], _) => search.run(&visit.catalogue, usize::MAX)?,
        (_, None) => {
            let Noted { found, notes } = visit.catalogue.select_ids(&ids, &search.filter)?;
            let found = visit.catalogue.having(found, &search.facets)?;
            Noted { found, notes }
        }
        (_, Some(_)) => return Err(Problem::bad("`record` does not go with `q`")),
    };
    Ok((search.address.and_each("record", ids), selection))
}

fn exporter<'a>(visit: &'a Visit, selection: &'a Selection) -> Exporter<'a> {
    Exporter {
        catalogue: &visit.catalogue,
        selection,
        quotations: true,
    }
}

pub fn export(visit: &Visit) -> Answer {
    let selection = select(visit, "format")?.1.found;
    let name = visit.address.text("format")?;
    let name = name.ok_or_else(|| Problem::bad("say what to write, as in `format=csv`"))?;
    let format = FORMATS.iter().find(|format| format.name == name);
    let format = format
        .ok_or_else(|| Problem::bad(unknown("format", name, FORMATS.map(|format| format.name))))?;
    let (exporter, mut file) = (exporter(visit, &selection), Vec::new());
    let written = match format.content {
        Content::Csv => exporter.write_csv(&mut file).map(drop),
        Content::Geojson => exporter.write_geojson(&mut file),
        Content::Json => exporter.write_json(&mut file),
        Content::Sources(exchange) => exporter
            .sources()
            .and_then(|sources| Ok(exchange.write(&sources, &mut file)?)),
    };
    written.map_err(Problem::ours)?;
    Ok(download(format.file, format.media_type, file))
}

pub fn bibliography(visit: &Visit) -> Answer {
    let (
        search,
        Noted {
            found: selection,
            notes,
        },
    ) = select(visit, "style")?;
    let name = visit.address.text("style")?;
    let style = name.map(Style::named).transpose().map_err(Problem::bad)?;
    let sources = exporter(visit, &selection)
        .sources()
        .map_err(Problem::ours)?;
    let references = references(&sources, style.as_ref());
    let mut unsourced = 0;
    for entry in visit.catalogue.entries(&selection)? {
        unsourced += usize::from(entry?.record.sources.is_empty());
    }
    let back = match search.all("record").next() {
        Some(id) => record_address(id),
        None => search.clone(),
    };
    let body = html! {
        article.column {
            p.kicker { a href=(back) { (counted(selection.len(), "record")) } }
            h1 { "Bibliography" }
            (form::in_force(&search.at("/bibliography").and_each("style", name), true))
            @for note in &notes { p.notice { (layout::message(note)) } }
            @if unsourced > 0 { p.notice { (counted(unsourced, "record")) " with no source." } }
            (search.at("/bibliography").form("inline", styles(name)))
            p.links { span { (counted(references.len(), "source")) } (files(&search, true)) }
            (layout::copyable(html! {
                @for reference in &references { p.reference { (reference) } }
            }))
        }
    };
    Ok(layout::page(Section::Evidence, "Bibliography", body))
}

/// With no style, in the records' own wording, which takes no time to set.
fn references(sources: &[Source], style: Option<&Style>) -> Vec<Markup> {
    let Some(style) = style else {
        return sources
            .iter()
            .map(|source| html! { (source.text) })
            .collect();
    };
    // Rich text escapes itself, and links only to web addresses.
    let set = |reference: Reference| PreEscaped(reference.text.render(cite::Markup::Html));
    cite::bibliography(sources, style)
        .into_iter()
        .map(set)
        .collect()
}

fn styles(chosen: Option<&str>) -> Markup {
    html! {
        label { "Style "
            select name="style" {
                option value="" { "As the records give them" }
                @for (names, title) in Style::bundled() {
                    option value=(names[0])
                        selected[chosen.is_some_and(|name| names.contains(&name))] { (title) }
                }
            }
        }
        button { "Apply" }
    }
}
