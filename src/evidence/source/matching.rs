//! Telling when two references are to one work.

use super::likeness::{differ, other_part, same_title, title};
use super::mention::Byline;
use super::name::is_particle;
use super::{Kind, Source, Work};
use crate::evidence::text::fold;

/// What is left of a reference without its spacing, punctuation, case and
/// diacritics. Two references with one identity have the same wording.
pub fn identity(text: &str) -> String {
    let mut identity = String::with_capacity(text.len());
    for word in fold(text).split(' ') {
        // Volume 1, page 23 is not volume 12, page 3.
        if identity.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            identity.push(' ');
        }
        identity.push_str(word);
    }
    if identity.is_empty() {
        identity.push_str(text.trim());
    }
    identity
}

/// An address without what does not change where it leads.
fn address(url: &str) -> &str {
    let url = url.split_once("://").map_or(url, |(_, rest)| rest);
    url.trim_start_matches("www.").trim_end_matches('/')
}

impl Source {
    /// What no two stored sources share: the [`identity`] of its wording, and
    /// after a tab its address and its holding, if it has either.
    pub fn identity(&self) -> String {
        let wording = identity(&self.text);
        let holding = self.work.as_ref().and_then(|work| work.holding());
        match (self.link().map(address), holding.as_deref().map(identity)) {
            (None, None) => wording,
            (link, holding) => {
                format!(
                    "{wording}\t{}\t{}",
                    link.unwrap_or(""),
                    holding.unwrap_or_default()
                )
            }
        }
    }

    /// Its match key, and after a tab its title and volume. In this order, the
    /// accounts of one work stand side by side.
    pub fn sort_key(&self) -> String {
        let title: String = identity(title(self)).chars().take(100).collect();
        let volume = self.work.as_ref().and_then(|work| work.volume.as_deref());
        format!("{}\t{title}\t{}", self.match_key(), volume.unwrap_or(""))
    }

    /// Sources that [`Source::is_same_work`] could join have the same key.
    pub fn match_key(&self) -> String {
        let byline = Byline::of(self);
        let words = byline.surname.split(' ').filter(|word| !is_particle(word));
        let year = byline.years.last().copied().unwrap_or(0);
        format!("{}{year}", words.collect::<String>())
    }

    /// Whether `new` is this source. Two free texts are never joined, since
    /// one wording would be lost: `near_duplicates` names them instead.
    pub fn is_same_work(&self, new: &Source) -> bool {
        if self.is_elsewhere(new) && !self.is_one_publication(new) {
            return false;
        }
        if identity(&self.text) == identity(&new.text) {
            return true;
        }
        // A source with a key is from an export, where it stood apart.
        if new.key.is_some() || self.match_key() != new.match_key() {
            return false;
        }
        match (self.entry(), new.entry()) {
            (Some(old), Some(new)) => agree(old, new),
            (None, Some(entry)) => describes(self, entry),
            (Some(entry), None) => self.has_our_wording() && describes(new, entry),
            (None, None) => false,
        }
    }

    /// Whether the two are at different addresses, or on different shelves.
    pub(super) fn is_elsewhere(&self, other: &Source) -> bool {
        let other_address =
            self.link().is_some() && other.link().is_some_and(|url| !self.is_at(url));
        let other_shelf = self.work.iter().zip(&other.work).any(|(a, b)| {
            differ(&a.library, &b.library)
                || differ(&a.library_place, &b.library_place)
                || differ(&a.archive_location, &b.archive_location)
                || differ(&a.shelfmark, &b.shelfmark)
        });
        other_address || other_shelf
    }

    fn is_at(&self, url: &str) -> bool {
        let others = self.work.iter().flat_map(|work| &work.other_urls);
        let mut known = self.link().into_iter().chain(others.map(String::as_str));
        known.any(|known| address(known) == address(url))
    }

    /// Whether two places that are given can only be copies of one publication.
    /// Two entries for a book may be meant as two copies, unless a number ties them.
    fn is_one_publication(&self, new: &Source) -> bool {
        let tied = |a: &Option<String>, b: &Option<String>| a.is_some() && a == b;
        match (self.entry(), new.entry()) {
            _ if new.key.is_some() => false,
            (Some(a), Some(b)) => {
                let articles = a.kind == Kind::Article && b.kind == Kind::Article;
                articles || tied(&a.doi, &b.doi) || tied(&a.isbn, &b.isbn)
            }
            (Some(entry), None) | (None, Some(entry)) => entry.kind.is_published(),
            (None, None) => self.is_published(),
        }
    }

    /// Takes what `new`, the same work, has to add, and says whether there was
    /// anything. A bibliography's fields replace parsed ones, and a wording as
    /// given replaces ours. The key never changes.
    pub fn enrich(&mut self, new: &Source) -> bool {
        let before = self.clone();
        let ours = self.has_our_wording();
        let mut works = [self.work.take(), new.work.clone()];
        if before.entry().is_none() && new.entry().is_some() {
            works.reverse();
        }
        let mut works = works.into_iter().flatten();
        self.work = works.next();
        if let (Some(work), Some(other)) = (&mut self.work, works.next()) {
            work.fill_from(*other);
        }
        if ours && identity(&self.text) != identity(&new.text) && !new.has_our_wording() {
            self.text.clone_from(&new.text);
        } else if let Some(work) = self.work.as_ref().filter(|_| ours) {
            self.text = work.wording();
        }
        self.url = self.url.take().or_else(|| new.url.clone());
        if let Some(url) = new.url.as_ref().filter(|url| !self.is_at(url))
            && let Some(work) = &mut self.work
        {
            work.other_urls.push(url.clone());
        }
        *self != before
    }

    fn entry(&self) -> Option<&Work> {
        self.work.as_deref().filter(|work| work.from_bibliography)
    }

    fn has_our_wording(&self) -> bool {
        self.entry().is_some_and(|work| work.wording() == self.text)
    }
}

impl Work {
    /// Fills the gaps from another account of the same work.
    fn fill_from(&mut self, mut other: Work) {
        // An account that reads the same can only bring back these fields in
        // other places: a volume as part of a series, say.
        if !other.from_bibliography && self.wording() == other.wording() {
            return;
        }
        for (mine, theirs) in self.details_mut().into_iter().zip(other.details_mut()) {
            *mine = mine.take().or(theirs.take());
        }
        for (mine, theirs) in [
            (&mut self.editors, other.editors),
            (&mut self.translators, other.translators),
            (&mut self.series_editors, other.series_editors),
            (&mut self.contributors, other.contributors),
        ] {
            if mine.is_empty() {
                *mine = theirs;
            }
        }
        other
            .other_urls
            .retain(|url| !self.other_urls.contains(url));
        self.other_urls.append(&mut other.other_urls);
        self.original = self.original.or(other.original);
        self.letter = self.letter.or(other.letter);
        if self.kind == Kind::Document {
            self.kind = other.kind;
        }
    }
}

/// Two entries are one work only if neither gainsays the other.
fn agree(a: &Work, b: &Work) -> bool {
    let details = |work: &Work| {
        let fields = [
            &work.container,
            &work.series_number,
            &work.issue,
            &work.pages,
            &work.edition,
            &work.publisher,
            &work.doi,
            &work.isbn,
        ];
        fields.map(Option::clone)
    };
    identity(&a.title) == identity(&b.title)
        && a.volume == b.volume
        && !(details(a).iter().zip(&details(b))).any(|(a, b)| differ(a, b))
}

/// Whether a free text with the entry's first author and year refers to it.
fn describes(free: &Source, entry: &Work) -> bool {
    // One title has many manuscripts, so the text must name this one.
    let mark = entry
        .shelfmark
        .iter()
        .chain(&entry.archive_location)
        .chain(&entry.library)
        .next();
    let is_named =
        |mark: &String| format!(" {} ", fold(&free.text)).contains(&format!(" {} ", fold(mark)));
    if !entry.kind.is_published() && !mark.is_none_or(is_named) {
        return false;
    }
    let Some(work) = &free.work else {
        let title = identity(&entry.title);
        return title.len() >= 8 && identity(&free.text).contains(&title);
    };
    let first_page = |work: &Work| Some(work.pages.as_ref()?.split(['-', '–']).next()?.to_owned());
    same_title(&work.title, &entry.title, 0.93)
        && !other_part(work, entry)
        && !differ(&first_page(work), &first_page(entry))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::source::{Issued, Name};

    fn free(text: &str) -> Source {
        Source::given(text).parsed()
    }

    fn entry(title: &str, volume: Option<&str>) -> Source {
        let work = Work {
            kind: Kind::Book,
            authors: vec![Name::new("Quill", "Hester")],
            issued: Issued::in_year(1913),
            title: title.to_owned(),
            volume: volume.map(str::to_owned),
            isbn: Some("978-0-00-000000-2".to_owned()),
            ..Work::default()
        };
        Source::from_entry(work, None)
    }

    #[test]
    fn spacing_and_punctuation_make_no_new_source() {
        let tidy = identity("Quill, H. J. 1913. Old Boards.");
        assert_eq!(identity(" Quill,H.J. 1913: Old\tboards\r\n"), tidy);
        assert_ne!(identity("Play 1: 23"), identity("Play 12: 3"));
    }

    #[test]
    fn an_entry_and_a_free_text_meet_in_either_order() {
        let text = free("Quill, H. 1913. Old Boards. Leeds: Pawn.");
        let listed = entry("Old Boards: A Survey", None);
        let results = [(&text, &listed), (&listed, &text)].map(|(first, second)| {
            let mut stored = first.clone();
            assert!(stored.is_same_work(second));
            assert!(stored.enrich(second));
            for again in [first, second] {
                assert!(stored.is_same_work(again) && !stored.enrich(again));
            }
            stored
        });
        assert_eq!(results[0], results[1]);
        assert_eq!(results[0].text, text.text);
        let work = results[0].work.as_ref().unwrap();
        assert_eq!(work.authors, [Name::new("Quill", "Hester")]);
        assert_eq!(work.publisher.as_deref(), Some("Pawn"));
    }

    #[test]
    fn other_works_of_the_year_stay_apart() {
        let stored = free("Quill, H. 1913. Old Boards. Vol. 1. Leeds: Pawn.");
        assert!(stored.is_same_work(&entry("Old Boards", Some("1"))));
        for other in [
            entry("Old Boards", Some("2")),
            entry("Old Boards II", None),
            entry("New Dice", None),
            free("Quill, H. 1913. Old Boards. Vol. 1. York: Pawn."),
        ] {
            assert!(!stored.is_same_work(&other), "{}", other.text);
        }
    }

    fn linked(mut source: Source, url: &str) -> Source {
        source.url = Some(url.to_owned());
        source
    }

    #[test]
    fn pages_at_two_addresses_are_two_sources() {
        let page = |url| linked(free("Toy Museum. Collection online."), url);
        let first = page("https://example.org/Ab");
        assert!(first.is_same_work(&page("http://www.example.org/Ab/")));
        assert!(first.is_same_work(&free(&first.text)));
        assert!(!first.is_same_work(&page("https://example.org/ab")));
        assert_ne!(first.identity(), page("https://example.org/ab").identity());
    }

    #[test]
    fn a_book_keeps_its_second_address() {
        let text = free("Quill, H. 1913. Old Boards. Leeds: Pawn.");
        let mut stored = linked(text, "https://example.org/a");
        let listed = linked(entry("Old Boards", None), "https://example.org/b");
        assert!(stored.is_same_work(&listed) && stored.enrich(&listed));
        assert!(stored.is_same_work(&listed) && !stored.enrich(&listed));
        assert_eq!(stored.link(), Some("https://example.org/a"));
        assert_eq!(stored.work.unwrap().other_urls, ["https://example.org/b"]);
    }

    #[test]
    fn manuscripts_of_one_title_are_told_apart_by_library_and_shelfmark() {
        let copy = |library: &str, shelfmark: &str| {
            let work = Work {
                kind: Kind::Manuscript,
                title: "Book of Tables".to_owned(),
                library: Some(library.to_owned()),
                shelfmark: Some(shelfmark.to_owned()),
                ..Work::default()
            };
            Source::from_entry(work, None)
        };
        let first = copy("Toy Library", "MS 12");
        assert_eq!(first.text, "Book of Tables. n.d. Toy Library, MS 12.");
        assert!(first.is_same_work(&copy("Toy library", "Ms. 12")));
        assert!(!first.is_same_work(&copy("Toy Library", "MS 13")));
        assert!(!first.is_same_work(&copy("Dice Library", "MS 12")));
    }
}
