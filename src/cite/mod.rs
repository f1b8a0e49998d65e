//! Citing sources, records and reconstructions: in a CSL style for people, or
//! in an exchange format for reference managers.

mod bibtex;
mod cited;
mod csl_json;
mod item;
mod list;
mod printer;
mod render;
mod rich_text;
mod ris;
mod style;
mod subject;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use crate::evidence::record::Record;
use crate::evidence::source::{Citation, Source};
use crate::evidence::text::one_line;

pub use cited::Cited;
pub use render::{Later, Reference, bibliography, notes};
pub use rich_text::{Markup, RichText};
pub use style::{Style, StyleError};
pub use subject::{DLP, Reconstruction, compiler, is_dlp, record_source};

/// The formats that reference managers read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exchange {
    Bibtex,
    Biblatex,
    Ris,
    CslJson,
}

impl Exchange {
    pub fn write(self, sources: &[Source], out: &mut dyn Write) -> io::Result<()> {
        match self {
            Exchange::Bibtex => bibtex::write(sources, bibtex::Dialect::Bibtex, out),
            Exchange::Biblatex => bibtex::write(sources, bibtex::Dialect::Biblatex, out),
            Exchange::Ris => ris::write(sources, out),
            Exchange::CslJson => csl_json::write(sources, out),
        }
    }
}

/// A source as given, on one line, with the pages cited. It loads no style, so
/// it suits a command that must start at once.
pub fn reference(citation: &Citation) -> String {
    let text = one_line(&citation.source.text);
    match &citation.pages {
        Some(pages) => format!("{text} Cited at {pages}."),
        None => text,
    }
}

/// How to cite the record itself, on one line.
pub fn record_reference(record: &Record) -> String {
    let source = record_source(record);
    match source.url {
        Some(url) => format!("{} {url}", source.text),
        None => source.text,
    }
}

/// What tells a source from every other, in a catalogue or not.
fn mark(source: &Source) -> &str {
    source.key.as_ref().unwrap_or(&source.text)
}

fn key(source: &Source) -> String {
    source.key.clone().unwrap_or_else(|| source.key_stem())
}
