//! Reads a reference manager's export. Its entries arrive as sources.

mod bibtex;
mod csl_json;
mod date;
mod draft;
mod names;
mod ris;
#[cfg(test)]
mod tests;
mod zotero;

use super::{Event, Result, Sink};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Bibtex,
    Ris,
    CslJson,
    ZoteroCsv,
}

impl Format {
    /// The format that a file's opening shows, if it is a bibliography's.
    pub fn detect(head: &str) -> Option<Format> {
        let head = head.trim_start_matches('\u{feff}').trim_start();
        if csl_json::is_one(head) {
            Some(Format::CslJson)
        } else if zotero::is_one(head) {
            Some(Format::ZoteroCsv)
        } else if ris::is_one(head) {
            Some(Format::Ris)
        } else {
            bibtex::is_one(head).then_some(Format::Bibtex)
        }
    }
}

type Reader = fn(&str, &mut Sink) -> Result;

pub fn read(format: Format, text: &str, sink: &mut Sink) -> Result {
    let (name, read): (&str, Reader) = match format {
        Format::Bibtex => ("BibTeX or BibLaTeX", bibtex::read),
        Format::Ris => ("RIS", ris::read),
        Format::CslJson => ("CSL-JSON", csl_json::read),
        Format::ZoteroCsv => ("Zotero's CSV", zotero::read),
    };
    sink.send(Event::Format(format!("a bibliography in {name}")))?;
    let text = text.trim_start_matches('\u{feff}');
    read(&text.replace("\r\n", "\n").replace('\r', "\n"), sink)
}

fn lines(head: &str) -> impl Iterator<Item = &str> {
    head.split(['\n', '\r'])
        .filter(|line| !line.trim().is_empty())
}
