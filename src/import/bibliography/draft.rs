//! An entry on its way to being a source, whatever format it came in.

use unicode_normalization::UnicodeNormalization;

use super::date::{self, Form};
use crate::evidence::source::{Issued, Source, Work, bare_doi};
use crate::evidence::text::{fold, one_line, quoted};
use crate::import::{Item, Position, Result, Sink};

/// In bytes. A paper by a thousand authors stays well under it.
const LONGEST_ENTRY: usize = 100_000;

#[derive(Default)]
pub struct Draft {
    pub work: Work,
    pub url: Option<String>,
    pub warnings: Vec<String>,
}

impl Draft {
    /// Reads a date. Wording that is none, such as `in press`, goes to the note.
    pub fn date(&mut self, text: Option<String>, form: Form) -> Option<Issued> {
        let text = text?;
        let date = date::read(&text, form);
        if let (Form::Iso, Some(date), Some(span)) = (form, date, date::mistakable_span(&text)) {
            let (text, years) = (quoted(&text), span.to_string().replace('–', "/"));
            self.warnings.push(format!(
                "{text} is a part of the year {date}; for a span, write `{years}`"
            ));
        }
        if date.is_none() && !matches!(text.as_str(), "n.d." | "n.d" | "nd" | "s.d.") {
            let warning = format!("{} is no date, and is kept as a note", quoted(&text));
            self.warnings.push(warning);
            let notes = self
                .work
                .note
                .take()
                .into_iter()
                .chain([format!("Date: {text}")]);
            self.work.note = Some(notes.collect::<Vec<_>>().join(". "));
        }
        date
    }

    /// Dates it by a year and a fuller date, which counts only if it is of that
    /// year: it may be the day of entry, or a spreadsheet may have mangled it.
    pub fn issue(&mut self, year: Option<String>, full: Option<String>) {
        let day = full.as_ref().and_then(|full| date::read(full, Form::Day));
        let form = if year.is_some() {
            Form::Year
        } else {
            Form::Day
        };
        let year = self.date(year.or(full), form);
        // A column of years may have dropped the era of `116 BCE`.
        let agrees = |day: &Issued| {
            year.is_some_and(|y| y.year.get().abs() == day.year.get().abs() && day.year <= y.year)
        };
        let spans = year.is_some_and(|year| year.end_year.is_some());
        let day = day
            .filter(|day| agrees(day) && (!spans || day.day.is_some() || day.end_year.is_some()));
        self.work.issued = day.or(year);
    }

    pub fn send(self, at: Position, sink: &mut Sink) -> Result {
        let Draft {
            mut work,
            url,
            warnings,
        } = self;
        for warning in warnings {
            sink.warn(at, warning)?;
        }
        if work.title.is_empty() {
            if work.creators().is_empty()
                && work.container.is_none()
                && url.is_none()
                && work.holding().is_none()
            {
                return sink.fault(at, "this entry has no title, author or URL");
            }
            sink.warn(at, "this entry has no title")?;
            work.title = Work::UNTITLED.to_owned();
        }
        work.pages = work
            .pages
            .map(|pages| pages.replace("--", "–").replace('-', "–"));
        // Some programs put the DOI where the genre belongs.
        let misplaced = work
            .genre
            .take_if(|genre| bare_doi(genre).starts_with("10."));
        work.doi = work.doi.or(misplaced).map(|doi| bare_doi(&doi));
        work.genre.take_if(|genre| names_a_kind(genre));
        let title_alone = Work {
            title: work.title.clone(),
            ..Work::default()
        };
        let source = if work == title_alone {
            // This is how a reference that did not parse is written out.
            Source {
                url,
                ..Source::given(work.title)
            }
        } else {
            Source::from_entry(work, url)
        };
        if source.text.len() > LONGEST_ENTRY {
            return sink.fault(at, format!("this entry is over {LONGEST_ENTRY} bytes long"));
        }
        sink.item(at, Item::Source(Box::new(source)))
    }
}

/// A field's text on one line and composed, if it has any.
pub fn text(raw: &str) -> Option<String> {
    Some(one_line(&raw.nfc().collect::<String>())).filter(|text| !text.is_empty())
}

pub fn is_url(text: &str) -> bool {
    (text.starts_with("http://") || text.starts_with("https://")) && !text.contains(' ')
}

/// Whether a genre only says again what kind of entry it is, as EndNote's and
/// Scopus's `Journal Article` does. A style would print it.
fn names_a_kind(genre: &str) -> bool {
    const WORDS: &str = "article audiovisual book chapter conference document edited electronic \
        encyclopedia generic journal magazine material newspaper page paper proceedings section \
        serial web webpage";
    let genre = fold(genre);
    let mut words = genre.split(' ');
    matches!(&*genre, "report" | "journalarticle" | "booksection")
        || words.all(|word| WORDS.split(' ').any(|listed| listed == word))
}
