//! The bibliographic fields of a source.

use serde::{Deserialize, Serialize};

use super::{Issued, Name};

/// What a reference says of a work. Its JSON form is stored in catalogues, so
/// fields may be added but never renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    pub kind: Kind,
    pub authors: Vec<Name>,
    pub editors: Vec<Name>,
    pub translators: Vec<Name>,
    /// The date of the edition cited.
    pub issued: Option<Issued>,
    /// The date of the original, when the edition cited is a later one.
    pub original: Option<Issued>,
    /// The `a` of `1887a`, by which a compiler's own citations tell works apart.
    pub letter: Option<char>,
    pub title: String,
    /// The journal, book or website that it is part of.
    pub container: Option<String>,
    pub container_authors: Vec<Name>,
    pub series: Option<String>,
    pub series_number: Option<String>,
    pub series_editors: Vec<Name>,
    /// Those who are credited and not cited, such as a thesis's supervisor.
    pub contributors: Vec<Name>,
    /// The conference at which it was read.
    pub event: Option<String>,
    pub volume: Option<String>,
    /// A journal's issue, or a report's number.
    pub issue: Option<String>,
    /// The pages that the work fills, as opposed to those that a record cites.
    pub pages: Option<String>,
    pub edition: Option<String>,
    pub place: Option<String>,
    /// For a thesis, the university.
    pub publisher: Option<String>,
    /// What sort of thesis or report it is: `PhD dissertation`.
    pub genre: Option<String>,
    pub language: Option<String>,
    pub doi: Option<String>,
    pub isbn: Option<String>,
    /// The library or archive that holds it.
    pub library: Option<String>,
    pub library_place: Option<String>,
    /// Where in the archive it lies: a collection, box or folder.
    pub archive_location: Option<String>,
    pub shelfmark: Option<String>,
    /// Addresses that were given for it besides the source's own.
    pub other_urls: Vec<String>,
    pub note: Option<String>,
    /// The fields were given by a bibliography, and not parsed from free text.
    pub from_bibliography: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Book,
    Article,
    Chapter,
    ConferencePaper,
    /// An entry of an encyclopedia or a dictionary.
    Entry,
    Thesis,
    Report,
    Manuscript,
    Webpage,
    Dataset,
    Software,
    /// The reference does not say what it is.
    #[default]
    Document,
}

impl Kind {
    /// Whether its container is a book, which then owns the editors.
    pub fn is_in_book(self) -> bool {
        matches!(self, Kind::Chapter | Kind::ConferencePaper | Kind::Entry)
    }

    /// Whether it was issued in many copies that are all alike. Any other work
    /// is known by where it is: its address, or its library and shelfmark.
    pub fn is_published(self) -> bool {
        self.is_in_book()
            || matches!(
                self,
                Kind::Book | Kind::Article | Kind::Thesis | Kind::Report
            )
    }
}

impl Work {
    /// The title of an entry that has none.
    pub const UNTITLED: &str = "[Untitled]";

    /// Those whom it is cited by: its authors, or else editors or translators.
    pub fn creators(&self) -> &[Name] {
        let roles = [&self.authors, &self.editors, &self.translators];
        let first = roles.into_iter().find(|names| !names.is_empty());
        first.map_or(&[], Vec::as_slice)
    }

    /// The date that it is cited by: the original's, if it is a reprint.
    pub fn first_issued(&self) -> Option<Issued> {
        self.original.or(self.issued)
    }

    /// Its short form: `Murray 1913`, `Trik and Kampen 1983`, `Crist et al. 2016`.
    pub fn label(&self) -> String {
        let who = match self.creators() {
            [] => self.title.clone(),
            [one] => one.family.clone(),
            [one, two] if !two.is_others() => format!("{} and {}", one.family, two.family),
            [first, ..] => format!("{} et al.", first.family),
        };
        match self.first_issued() {
            Some(date) => format!("{who} {date}{}", String::from_iter(self.letter)),
            None => format!("{who} n.d."),
        }
    }

    /// `Leeds, Toy Library, MS 12`, if it says where it is kept.
    pub fn holding(&self) -> Option<String> {
        let parts = [
            &self.library_place,
            &self.library,
            &self.archive_location,
            &self.shelfmark,
        ];
        let mut parts = Vec::from_iter(parts.into_iter().filter_map(Option::as_deref));
        parts.dedup();
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    /// Every optional field that holds text.
    pub(super) fn details_mut(&mut self) -> [&mut Option<String>; 19] {
        [
            &mut self.container,
            &mut self.series,
            &mut self.series_number,
            &mut self.volume,
            &mut self.issue,
            &mut self.pages,
            &mut self.edition,
            &mut self.place,
            &mut self.publisher,
            &mut self.genre,
            &mut self.language,
            &mut self.doi,
            &mut self.isbn,
            &mut self.event,
            &mut self.library,
            &mut self.library_place,
            &mut self.archive_location,
            &mut self.shelfmark,
            &mut self.note,
        ]
    }
}

/// `10.1000/abc`, whatever label or resolver it was written with.
pub fn bare_doi(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    match lower.find("10.").filter(|&at| lower[..at].contains("doi")) {
        Some(at) if lower[..at].contains('/') => text[at..].replace("%2F", "/").replace("%2f", "/"),
        Some(at) => text[at..].to_owned(),
        None => text.to_owned(),
    }
}
