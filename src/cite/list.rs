//! Sources in a style's order, and hayagriva's work on them.
//!
//! hayagriva compares each entry that it is given with every other, so it is
//! given a batch at a time.

use std::collections::HashMap;

use hayagriva::citationberg::IndependentStyle;
use hayagriva::citationberg::json::Item;
use hayagriva::citationberg::taxonomy::Locator;
use hayagriva::{
    BibliographyDriver, BibliographyItem, BibliographyRequest, CitationItem, CitationRequest,
    ElemChildren, LocatorPayload, Rendered, SpecificLocator,
};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::item::item;
use super::printer::Printer;
use super::{Markup, Style};
use crate::evidence::source::{Name, Source};

const BATCH: usize = 48;

/// A source, by its place in the list, and the pages cited.
pub type Cite<'a> = (usize, Option<&'a str>);

pub struct List<'a> {
    pub sources: Vec<&'a Source>,
    items: Vec<Item>,
    style: &'a Style,
    /// The style without its sorting, which is done.
    csl: IndependentStyle,
}

impl<'a> List<'a> {
    pub fn new(sources: &'a [Source], style: &'a Style) -> List<'a> {
        // A numeric style numbers them in this order, and any other has less to sort.
        let mut sources: Vec<&Source> = sources.iter().collect();
        sources.sort_by_cached_key(|source| match &source.work {
            Some(work) if !work.creators().is_empty() => {
                let names = Vec::from_iter(work.creators().iter().map(Name::family_first));
                let year = work.first_issued().map_or(i32::MAX, |date| date.year.get());
                (collated(&names.join(", ")), year, collated(&work.title))
            }
            _ => (collated(&source.text), 0, String::new()),
        });
        let item = |(index, source): (usize, &&Source)| item(index, source, style.urls);
        let mut csl = style.csl.clone();
        if csl
            .bibliography
            .as_mut()
            .and_then(|list| list.sort.take())
            .is_some()
        {
            let items = Vec::from_iter(sources.iter().enumerate().map(item));
            let order = Sorter::new(&items, style).sorted(&Vec::from_iter(0..items.len()));
            sources = order.into_iter().map(|at| sources[at]).collect();
        }
        let items = sources.iter().enumerate().map(item).collect();
        List {
            sources,
            items,
            style,
            csl,
        }
    }

    /// Each source's entry in the bibliography, in order.
    pub fn entries(&self) -> Vec<BibliographyItem> {
        let mut csl = self.csl.clone();
        csl.citation.layout.elements.clear();
        let mut entries = Vec::new();
        for start in (0..self.items.len()).step_by(BATCH) {
            // With the one before, whose author a style may replace by a dash.
            let from = start.saturating_sub(1);
            let items = self.items[from..].iter().take(start - from + BATCH);
            let rendered = run(items.map(|item| (item, None)), from, &csl, self.style);
            let batch = rendered
                .bibliography
                .into_iter()
                .flat_map(|list| list.items);
            entries.extend(batch.skip(start - from));
        }
        entries
    }

    /// The citations in the text. `cites` are in order and leave out no source,
    /// so that they are numbered as the bibliography is.
    pub fn citations(&self, cites: &[Cite]) -> Vec<ElemChildren> {
        let mut csl = self.csl.clone();
        csl.bibliography = None;
        let batches = cites.chunks(BATCH).flat_map(|batch| {
            let cited = batch.iter().map(|&(at, pages)| (&self.items[at], pages));
            run(cited, batch[0].0, &csl, self.style).citations
        });
        batches.map(|rendered| rendered.citation).collect()
    }

    /// A letter for each source whose citation is also another's.
    pub fn letters(&self) -> HashMap<usize, String> {
        if !self.style.letters_years {
            return HashMap::new();
        }
        let cites = Vec::from_iter((0..self.items.len()).map(|at| (at, None)));
        let mut alike: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, citation) in self.citations(&cites).iter().enumerate() {
            let mut printer = Printer::new(self.sources[at], None);
            printer.rendered(&citation.0);
            let citation = printer.finish().text.render(Markup::Text);
            alike.entry(citation).or_default().push(at);
        }
        let clashes = alike.into_values().filter(|group| group.len() > 1);
        clashes
            .flat_map(|group| group.into_iter().zip((0..).map(letter)))
            .collect()
    }
}

/// Cites each item in turn, with its pages. `before` others precede the first in the list.
pub fn run<'a>(
    cites: impl IntoIterator<Item = (&'a Item, Option<&'a str>)>,
    before: usize,
    csl: &'a IndependentStyle,
    style: &'a Style,
) -> Rendered {
    let mut driver = BibliographyDriver::new().with_citation_number_offset(before);
    for (item, pages) in cites {
        let cite = CitationItem::with_locator(item, pages.map(locator));
        driver.citation(CitationRequest::from_items(vec![cite], csl, &style.locales));
    }
    driver.finish(BibliographyRequest::new(csl, None, &style.locales))
}

/// A merge sort, since hayagriva will put a batch in order but not give its keys.
struct Sorter<'a> {
    /// Each has its index for its id.
    items: &'a [Item],
    style: &'a Style,
    /// The style with nothing to print.
    csl: IndependentStyle,
}

impl<'a> Sorter<'a> {
    fn new(items: &'a [Item], style: &'a Style) -> Sorter<'a> {
        let mut csl = style.csl.clone();
        csl.citation.layout.elements.clear();
        if let Some(list) = &mut csl.bibliography {
            list.layout.elements.clear();
        }
        Sorter { items, style, csl }
    }

    fn batch(&self, indexes: &[usize]) -> Vec<usize> {
        let items = indexes.iter().map(|&at| (&self.items[at], None));
        let listed = run(items, 0, &self.csl, self.style).bibliography;
        let listed = listed.into_iter().flat_map(|list| list.items);
        listed.filter_map(|entry| entry.key.parse().ok()).collect()
    }

    fn sorted(&self, indexes: &[usize]) -> Vec<usize> {
        // hayagriva sorts so few by insertion, which is quick when they are nearly in order.
        const FEW: usize = 20;
        if indexes.len() <= FEW {
            return self.batch(indexes);
        }
        let (left, right) = indexes.split_at(indexes.len() / 2);
        let (left, right) = (self.sorted(left), self.sorted(right));
        let is_before = |a: usize, b: usize| self.batch(&[a, b])[0] == a;
        // Mostly, all but the last few on the left are in place.
        let mut settled = left.len();
        while settled > 0 && !is_before(left[settled - 1], right[0]) {
            settled -= 1;
        }
        let mut merged = left[..settled].to_vec();
        let (mut left, mut right) = (&left[settled..], &right[..]);
        while let (Some(&a), Some(&b)) = (left.first(), right.first()) {
            let side = if is_before(a, b) {
                &mut left
            } else {
                &mut right
            };
            merged.extend(side.split_off_first());
        }
        [&merged, left, right].concat()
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
