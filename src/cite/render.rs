//! Bibliographies and notes in a CSL style, through hayagriva.

use std::collections::{BTreeSet, HashMap};

use hayagriva::citationberg::json::Item;
use hayagriva::citationberg::taxonomy::Locator;
use hayagriva::citationberg::{IndependentStyle, StyleClass};
use hayagriva::{
    BibliographyDriver, BibliographyRequest, CitationItem, CitationRequest, ElemChild, ElemMeta,
    LocatorPayload, Rendered, SpecificLocator,
};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::item::item;
use super::printer::Printer;
use super::{Cited, Markup, RichText, Style, mark};
use crate::evidence::source::{Citation, Name, Source};
use crate::evidence::text::one_line;

/// A source as a style prints it.
#[derive(Clone, Debug)]
pub struct Reference {
    pub key: String,
    pub text: RichText,
}

/// A source, by its index, and the pages cited.
type Cite<'a> = (usize, Option<&'a str>);

/// A reference for each source, in the style's order.
pub fn bibliography(sources: &[Source], style: &Style) -> Vec<Reference> {
    let list = List::new(sources, style);
    let mut csl = style.csl.clone();
    if !style.letters_years {
        // hayagriva would render each citation twice, and none is needed.
        csl.citation.layout.elements.clear();
    }
    let rendered = list.run(list.without_pages(), &csl);
    let letters = list.letters(&rendered);
    let Some(bibliography) = &rendered.bibliography else {
        // A style of notes alone: its full notes are the nearest thing.
        let citations = list.sources.into_iter().map(|source| source.clone().into());
        return notes(&citations.collect::<Vec<_>>(), style);
    };
    let references = bibliography.items.iter().filter_map(|entry| {
        let at: usize = entry.key.parse().ok()?;
        let source = list.sources[at];
        let mut printer = Printer::new(source, letters.get(&at).map(String::as_str));
        let label = entry.first_field.as_slice();
        if source.work.is_some() || is_numbered(label) {
            printer.rendered(label);
            printer.text(" ");
        }
        match source.work {
            Some(_) => printer.rendered(&entry.content.0),
            None => printer.as_given(),
        }
        Some(printer.finish())
    });
    references.collect()
}

/// A note, or in an author-date style a citation, for each link with its pages.
/// Each is whole in itself, never `ibid.`, so that it can be pasted anywhere.
pub fn notes(citations: &[Citation], style: &Style) -> Vec<Reference> {
    let mut cited = Cited::default();
    citations
        .iter()
        .for_each(|citation| cited.add(&citation.source));
    let sources = cited.into_sources();
    let list = List::new(&sources, style);
    let index: HashMap<&str, usize> = list.sources.iter().copied().map(mark).zip(0..).collect();
    let cites = citations
        .iter()
        .map(|c| (index[mark(&c.source)], c.pages.as_deref()));
    let cites: Vec<Cite> = cites.collect();
    let distinct = BTreeSet::from_iter(cites.iter().copied());
    let notes: HashMap<Cite, Reference> = distinct
        .iter()
        .copied()
        .zip(list.notes(&distinct))
        .collect();
    cites.iter().map(|cite| notes[cite].clone()).collect()
}

/// The sources to render, beside the items that hayagriva takes for them.
struct List<'a> {
    sources: Vec<&'a Source>,
    items: Vec<Item>,
    style: &'a Style,
}

impl<'a> List<'a> {
    /// By name, year and title: a numeric style numbers them in this order, and
    /// any other has less to sort.
    fn new(sources: &'a [Source], style: &'a Style) -> List<'a> {
        let mut sources: Vec<&Source> = sources.iter().collect();
        sources.sort_by_cached_key(|source| match &source.work {
            Some(work) if !work.creators().is_empty() => {
                let names = Vec::from_iter(work.creators().iter().map(Name::family_first));
                let year = work.first_issued().map_or(i32::MAX, |date| date.year.get());
                (collated(&names.join(", ")), year, collated(&work.title))
            }
            _ => (collated(&source.text), 0, String::new()),
        });
        let indexed = sources.iter().enumerate();
        let items = indexed.map(|(index, source)| item(index, source)).collect();
        List {
            sources,
            items,
            style,
        }
    }

    fn without_pages(&self) -> impl Iterator<Item = Cite<'a>> + use<'a> {
        (0..self.items.len()).map(|at| (at, None))
    }

    fn run(&self, cites: impl IntoIterator<Item = Cite<'a>>, csl: &IndependentStyle) -> Rendered {
        let locales = &self.style.locales;
        let mut driver = BibliographyDriver::new();
        for (at, pages) in cites {
            let cite = CitationItem::with_locator(&self.items[at], pages.map(locator));
            driver.citation(CitationRequest::from_items(vec![cite], csl, locales));
        }
        driver.finish(BibliographyRequest::new(csl, None, locales))
    }

    /// Given a run without pages, a letter for each source whose citation is
    /// also another's, in the order of the bibliography.
    fn letters(&self, rendered: &Rendered) -> HashMap<usize, String> {
        let listed = rendered.bibliography.iter().flat_map(|list| &list.items);
        let listed = listed.filter_map(|entry| entry.key.parse::<usize>().ok());
        let mut alike: HashMap<String, Vec<usize>> = HashMap::new();
        for at in listed.filter(|_| self.style.letters_years) {
            let mut printer = Printer::new(self.sources[at], None);
            printer.rendered(&rendered.citations[at].citation.0);
            let citation = printer.finish().text.render(Markup::Text);
            alike.entry(citation).or_default().push(at);
        }
        let clashes = alike.into_values().filter(|group| group.len() > 1);
        clashes
            .flat_map(|group| group.into_iter().zip((0..).map(letter)))
            .collect()
    }

    fn notes(&self, cites: &BTreeSet<Cite<'a>>) -> Vec<Reference> {
        let csl = &self.style.csl;
        let mut letters = HashMap::new();
        let rendered: Vec<_> = match csl.settings.class {
            // Together, so that `1887a` and `[3]` are as in the bibliography.
            StyleClass::InText => {
                letters = self.letters(&self.run(self.without_pages(), csl));
                self.run(cites.iter().copied(), csl).citations
            }
            StyleClass::Note => {
                let mut alone = csl.clone();
                alone.bibliography = None;
                cites
                    .iter()
                    .flat_map(|cite| self.run([*cite], &alone).citations)
                    .collect()
            }
        };
        let note = |(&(at, pages), rendered): (&Cite, hayagriva::RenderedCitation)| {
            let source = self.sources[at];
            let mut printer = Printer::new(source, letters.get(&at).map(String::as_str));
            match source.work.is_some() || is_numbered(&rendered.citation.0) {
                true => printer.rendered(&rendered.citation.0),
                false => printer.text(&note_as_given(source, pages, csl.settings.class)),
            }
            printer.finish()
        };
        cites.iter().zip(rendered).map(note).collect()
    }
}

/// Close to Unicode's collation, in which punctuation counts, and comes first.
fn collated(text: &str) -> String {
    let letters = text.nfd().filter(|c| !is_combining_mark(*c));
    let ranked = letters.flat_map(char::to_lowercase).map(|c| match c {
        '-' => '!',
        '\'' | '’' => '/',
        _ => c,
    });
    ranked.collect()
}

fn note_as_given(source: &Source, pages: Option<&str>, class: StyleClass) -> String {
    let text = one_line(&source.text);
    let text = text.trim_end_matches('.');
    let pages = pages.map(|pages| format!(", {pages}")).unwrap_or_default();
    match class {
        StyleClass::InText => format!("({text}{pages})"),
        StyleClass::Note => format!("{text}{pages}."),
    }
}

/// `a` to `z`, then `aa`.
fn letter(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(letter).unwrap_or_default();
    before + &char::from(b'a' + (index % 26) as u8).to_string()
}

/// `pl. 11` names its own unit, and must not become `p. pl. 11`.
fn locator(pages: &str) -> SpecificLocator<'_> {
    let unit = match pages.starts_with(char::is_numeric) {
        true => Locator::Page,
        false => Locator::Custom,
    };
    SpecificLocator(unit, LocatorPayload::Str(pages))
}

fn is_numbered(children: &[ElemChild]) -> bool {
    children.iter().any(|child| match child {
        ElemChild::Elem(elem) => {
            elem.meta == Some(ElemMeta::CitationNumber) || is_numbered(&elem.children.0)
        }
        _ => false,
    })
}
