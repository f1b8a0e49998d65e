//! Bibliographies and notes in a CSL style.

use std::collections::{BTreeSet, HashMap, HashSet};

use hayagriva::citationberg::StyleClass;
use hayagriva::{ElemChild, ElemMeta};

use super::cited::{Cited, linked_key};
use super::item::item;
use super::list::{self, Cite, List};
use super::printer::{Printer, has_words, wording};
use super::{RichText, Style, mark};
use crate::evidence::source::{Citation, Source};

/// A source as a style prints it.
#[derive(Clone, Debug)]
pub struct Reference {
    pub key: String,
    pub text: RichText,
}

/// How a note cites a source that an earlier note has cited.
#[derive(Clone, Copy, PartialEq)]
pub enum Later {
    /// In full, so that it can be pasted anywhere.
    Full,
    /// In the style's short form, but never as `ibid.`
    Short,
}

/// A reference for each source, in the style's order.
pub fn bibliography(sources: &[Source], style: &Style) -> Vec<Reference> {
    let list = List::new(sources, style);
    if style.csl.bibliography.is_none() {
        // A style of notes alone: its full notes are the nearest thing.
        let citations = list.sources.into_iter().map(|source| source.clone().into());
        return notes(&citations.collect::<Vec<_>>(), style, Later::Full);
    }
    let letters = list.letters();
    let references = list.entries().into_iter().enumerate().map(|(at, entry)| {
        let source = list.sources[at];
        let mut printer = Printer::new(source, letters.get(&at).map(String::as_str));
        let label = entry.first_field.as_slice();
        // A style may print nothing of a kind of work that it cites only in notes.
        let is_set = source.work.is_some() && has_words(&entry.content.0);
        if is_set || is_numbered(label) {
            printer.rendered(label);
            printer.text(" ");
        }
        match is_set {
            true => printer.rendered(&entry.content.0),
            false => printer.as_given(style.urls),
        }
        printer.holding();
        printer.finish()
    });
    references.collect()
}

/// A note, or in an author-date style a citation, for each link with its pages.
pub fn notes(citations: &[Citation], style: &Style, later: Later) -> Vec<Reference> {
    match style.csl.settings.class {
        StyleClass::InText => in_text(citations, style),
        StyleClass::Note => footnotes(citations, style, later),
    }
}

/// They are set together, so that `1887a` and `[3]` are as in the bibliography.
fn in_text(citations: &[Citation], style: &Style) -> Vec<Reference> {
    let mut cited = Cited::default();
    citations
        .iter()
        .for_each(|citation| cited.add(&citation.source));
    let sources = cited.into_sources();
    let list = List::new(&sources, style);
    let places: HashMap<&str, usize> = list.sources.iter().copied().map(mark).zip(0..).collect();
    let cites = citations.iter().map(|citation| {
        let source = &citation.source;
        let linked = source
            .url
            .as_ref()
            .and_then(|link| places.get(&*linked_key(source, link)));
        (
            *linked.unwrap_or_else(|| &places[mark(source)]),
            citation.pages.as_deref(),
        )
    });
    let cites: Vec<Cite> = cites.collect();
    let distinct = Vec::from_iter(BTreeSet::from_iter(cites.iter().copied()));
    let letters = list.letters();
    let set = distinct
        .iter()
        .zip(list.citations(&distinct))
        .map(|(&(at, pages), rendered)| {
            let source = list.sources[at];
            let mut printer = Printer::new(source, letters.get(&at).map(String::as_str));
            match (source.work.is_some() && has_words(&rendered.0)) || is_numbered(&rendered.0) {
                true => printer.rendered(&rendered.0),
                false => printer.text(&format!("({})", as_given(source, pages, style))),
            }
            ((at, pages), printer.finish())
        });
    let set: HashMap<Cite, Reference> = set.collect();
    cites.iter().map(|cite| set[cite].clone()).collect()
}

fn footnotes(citations: &[Citation], style: &Style, later: Later) -> Vec<Reference> {
    let mut csl = style.csl.clone();
    csl.bibliography = None;
    let between = item(1, &Source::given("Another work"), false);
    let set = |citation: &Citation, is_short: bool| {
        let source = &citation.source;
        let (item, pages) = (item(0, source, style.urls), citation.pages.as_deref());
        // A work is short once it has been cited, and `ibid.` unless another came between.
        let earlier = [(&item, None), (&between, None)]
            .into_iter()
            .filter(|_| is_short);
        let rendered = list::run(earlier.chain([(&item, pages)]), 0, &csl, style).citations;
        let rendered = rendered.last().map_or(&[][..], |last| &last.citation.0);
        let mut printer = Printer::new(source, None);
        if source.work.is_some() && has_words(rendered) {
            printer.rendered(rendered);
            printer.holding();
        } else {
            printer.text(&format!("{}.", as_given(source, pages, style)));
        }
        printer.finish()
    };
    let (mut seen, mut known) = (HashSet::new(), HashMap::new());
    let notes = citations.iter().map(|citation| {
        // Another page of a website is another work.
        let page = citation
            .source
            .url
            .as_ref()
            .filter(|_| !citation.source.is_published());
        let is_short = later == Later::Short && !seen.insert((mark(&citation.source), page));
        let form = (
            mark(&citation.source),
            &citation.source.url,
            &citation.pages,
            is_short,
        );
        known
            .entry(form)
            .or_insert_with(|| set(citation, is_short))
            .clone()
    });
    notes.collect()
}

fn as_given(source: &Source, pages: Option<&str>, style: &Style) -> String {
    let text = wording(source, style.urls);
    let url = source.link().filter(|url| {
        style.urls && style.csl.settings.class == StyleClass::Note && !text.contains(url)
    });
    let parts = [Some(text.trim_end_matches('.')), pages, url];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

fn is_numbered(children: &[ElemChild]) -> bool {
    children.iter().any(|child| match child {
        ElemChild::Elem(elem) => {
            elem.meta == Some(ElemMeta::CitationNumber) || is_numbered(&elem.children.0)
        }
        _ => false,
    })
}
