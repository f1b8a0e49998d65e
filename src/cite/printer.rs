//! Turns what hayagriva rendered of a source into rich text, finishing its dates.

use hayagriva::{ElemChild, ElemMeta, Formatting};

use super::{Markup, Reference, RichText, csl_json};
use crate::evidence::source::{Issued, Source};
use crate::evidence::text::fold;

pub struct Printer<'a> {
    source: &'a Source,
    /// The `a` of `1887a`, until it is printed.
    letter: Option<&'a str>,
    text: RichText,
}

impl<'a> Printer<'a> {
    pub fn new(source: &'a Source, letter: Option<&'a str>) -> Printer<'a> {
        Printer {
            source,
            letter,
            text: RichText::default(),
        }
    }

    pub fn text(&mut self, text: &str) {
        self.text.push(text, Formatting::default());
    }

    pub fn rendered(&mut self, children: &[ElemChild]) {
        self.walk(children, false);
    }

    pub fn as_given(&mut self, with_url: bool) {
        let text = wording(self.source, with_url);
        self.text(&text);
        if let Some(url) = self
            .source
            .link()
            .filter(|url| with_url && !text.contains(url))
        {
            self.text(" ");
            self.text.push_link(url, Formatting::default(), url);
        }
    }

    /// Adds what the style left out of an unpublished work's library and
    /// shelfmark, without which nobody could find it.
    pub fn holding(&mut self) {
        let Some(work) = self
            .source
            .work
            .as_ref()
            .filter(|work| !work.kind.is_published())
        else {
            return;
        };
        let printed = fold(&self.text.render(Markup::Text));
        let parts = [&work.library, &work.archive_location, &work.shelfmark];
        let mut missing = Vec::from_iter(parts.into_iter().filter_map(Option::as_deref));
        missing.retain(|part| !format!(" {printed} ").contains(&format!(" {} ", fold(part))));
        missing.dedup();
        if !missing.is_empty() {
            self.text(".");
            self.text(&format!(" {}.", missing.join(", ")));
        }
    }

    pub fn finish(mut self) -> Reference {
        if let Some(letter) = self.letter {
            // Where `n.d.` ends a sentence, its stop serves both.
            let _ = self.text.replace("n.d. ", &format!("n.d.-{letter}. "))
                || self.text.replace("n.d.", &format!("n.d.-{letter}"))
                || self.text.replace("no date", &format!("no date {letter}"));
        }
        self.text.tidy();
        Reference {
            key: super::key(self.source),
            text: self.text,
        }
    }

    fn walk(&mut self, children: &[ElemChild], in_date: bool) {
        for child in children {
            match child {
                ElemChild::Text(run) if in_date => {
                    let text = self
                        .respelled(&run.text)
                        .unwrap_or_else(|| run.text.clone());
                    let text = self.lettered(text);
                    self.text.push(&text, run.formatting);
                }
                ElemChild::Text(run) => self.text.push(&run.text, run.formatting),
                ElemChild::Elem(elem) => {
                    self.walk(
                        &elem.children.0,
                        in_date || elem.meta == Some(ElemMeta::Date),
                    );
                }
                ElemChild::Link { text, url } => {
                    self.text.push_link(&text.text, text.formatting, url);
                }
                ElemChild::Markup(text) => self.text(text),
                ElemChild::Transparent { .. } => {}
            }
        }
    }

    /// A rendered date with its years as we write them: with a range's end, and
    /// with an era only where one is needed.
    fn respelled(&self, rendered: &str) -> Option<String> {
        let dates = csl_json::dates(self.source.work.as_ref()?).map(|(_, date)| date);
        let mut unusual = dates.filter(|date| date.end_year.is_some() || date.year.get() < 1000);
        unusual.find_map(|date| {
            let (before, after) =
                rendered.rsplit_once(&date.year.get().unsigned_abs().to_string())?;
            if before.ends_with(char::is_numeric) || after.starts_with(char::is_numeric) {
                return None;
            }
            let eras = ["BCE", "BC", "CE", "AD"].iter();
            let after = match eras
                .filter_map(|era| after.trim_start().strip_prefix(era))
                .next()
            {
                Some(after) => after,
                None if date.end_year.is_some() => after,
                // Another language's era is right as it stands.
                None => return None,
            };
            Some(format!("{before}{}{after}", years(date)))
        })
    }

    /// A rendered date with the letter after its year, if it has the year.
    fn lettered(&mut self, rendered: String) -> String {
        let issued = self.source.work.as_ref().and_then(|work| work.issued);
        let year = issued.map(years).filter(|year| rendered.contains(year));
        match year.and_then(|year| Some((year, self.letter.take()?))) {
            Some((year, letter)) => {
                let joint = if year.ends_with(char::is_alphabetic) {
                    "-"
                } else {
                    ""
                };
                rendered.replacen(&year, &format!("{year}{joint}{letter}"), 1)
            }
            None => rendered,
        }
    }
}

/// A source's text on one line, with or without any address in it.
pub fn wording(source: &Source, with_url: bool) -> String {
    let is_url = |word: &&str| word.contains("http://") || word.contains("https://");
    let words = source.text.split_whitespace();
    Vec::from_iter(words.filter(|word| with_url || !is_url(word))).join(" ")
}

/// Whether a style printed any word.
pub fn has_words(children: &[ElemChild]) -> bool {
    children.iter().any(|child| match child {
        ElemChild::Text(run) => run.text.contains(char::is_alphanumeric),
        ElemChild::Elem(elem) => has_words(&elem.children.0),
        ElemChild::Link { .. } | ElemChild::Markup(_) => true,
        ElemChild::Transparent { .. } => false,
    })
}

/// The style has its own way to say circa.
fn years(date: Issued) -> String {
    let exact = Issued {
        approximate: false,
        ..date
    };
    exact.to_string()
}
