//! RIS. A tag means what it does to Zotero, which depends on the entry's type.
//! Other programs disagree, so each field is looked for under several.

use super::csl_json::without_rich_text;
use super::draft::{self, Draft};
use super::names;
use crate::evidence::source::{Issued, Kind, Name, Work};
use crate::evidence::text::quoted;
use crate::import::{Position, Result, Sink};

/// Some databases put a few lines about themselves before the first entry.
pub fn is_one(head: &str) -> bool {
    let mut opening = super::lines(head).take(8);
    opening.any(|line| matches!(tagged(line.trim_start()), Some(("TY", _))))
}

/// Parts `TI  - Title`. The spaces are often fewer than the format asks, and
/// a word processor may have been at them and at the dash.
fn tagged(line: &str) -> Option<(&str, &str)> {
    let (tag, rest) = line.trim_start_matches('\u{feff}').split_at_checked(2)?;
    let value = rest
        .strip_prefix(char::is_whitespace)?
        .trim_start()
        .strip_prefix(['-', '–', '—'])?;
    let is_tag = tag.starts_with(|c: char| c.is_ascii_uppercase())
        && tag.ends_with(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit());
    is_tag.then_some((tag, value.trim()))
}

struct Entry<'a> {
    line: usize,
    tags: Vec<(&'a str, String)>,
}

pub fn read(text: &str, sink: &mut Sink) -> Result {
    let mut open: Option<Entry> = None;
    let mut is_stray = false;
    for (line, text) in (1..).zip(text.lines()) {
        match (tagged(text.trim_start()), &mut open) {
            (Some(("TY", kind)), _) => {
                let tags = vec![("TY", kind.to_uppercase())];
                is_stray = false;
                if let Some(unclosed) = open.replace(Entry { line, tags }) {
                    let at = Position::Line(unclosed.line);
                    sink.warn(at, "this entry has no `ER  - ` line before the next")?;
                    unclosed.draft().send(at, sink)?;
                }
            }
            (Some(("ER", _)), Some(entry)) => {
                entry.draft().send(Position::Line(entry.line), sink)?;
                open = None;
            }
            (Some((tag, value)), Some(entry)) => entry.tags.push((tag, value.to_owned())),
            (None, Some(entry)) => entry.continue_with(text),
            (Some(_), None) if !is_stray => {
                is_stray = true;
                let fault = format!(
                    "{} is in no entry: a `TY  - ` line is missing",
                    quoted(text)
                );
                sink.fault(Position::Line(line), fault)?;
            }
            (_, None) => {}
        }
    }
    open.map_or(Ok(()), |entry| {
        let fault = "the file ends inside this entry, before its `ER  - ` line";
        sink.fault(Position::Line(entry.line), fault)
    })
}

impl Entry<'_> {
    fn continue_with(&mut self, line: &str) {
        if let Some((_, value)) = self.tags.last_mut().filter(|(tag, _)| *tag != "TY") {
            value.extend([" ", line]);
        }
    }

    fn all(&self, tags: &[&str]) -> impl Iterator<Item = &str> {
        let tagged = self.tags.iter().filter(|(tag, _)| tags.contains(tag));
        tagged.map(|(_, value)| value.as_str())
    }

    /// The first of the tags that it has.
    fn text(&self, tags: &[&str]) -> Option<String> {
        let plain = |value| draft::text(&without_rich_text(value));
        tags.iter().find_map(|tag| self.all(&[tag]).find_map(plain))
    }

    fn draft(&self) -> Draft {
        let mut urls = self.all(&["UR"]).filter_map(draft::text);
        let mut draft = Draft {
            work: self.work(),
            url: urls.next(),
            ..Draft::default()
        };
        draft.work.other_urls = urls.collect();
        self.credit(&mut draft);
        let (year, full) = (self.text(&["PY", "Y1"]), self.text(&["DA"]));
        // Only its slashes show that `2011/12//` is a month and not two years.
        match year
            .as_ref()
            .filter(|year| year.matches('/').count() > 1 || year.ends_with('/'))
        {
            Some(day) if full.is_none() => draft.issue(None, Some(without_other(day))),
            _ => draft.issue(
                year.as_deref().map(without_other),
                full.as_deref().map(without_other),
            ),
        }
        draft.work.original = self.text(&["OP"]).and_then(|year| Issued::read(&year));
        draft
    }

    fn credit(&self, Draft { work, warnings, .. }: &mut Draft) {
        for (tag, value) in &self.tags {
            let role: &mut Vec<Name> = match (*tag, work.kind) {
                ("AU" | "A1", _) if self.tags[0].1 == "EDBOOK" => &mut work.editors,
                ("AU" | "A1", _) => &mut work.authors,
                // With no series, the writer of the file meant the book's own editor.
                ("A2", Kind::Book | Kind::Report) if work.series.is_some() => {
                    &mut work.series_editors
                }
                ("A2" | "A3", Kind::Thesis) | ("A4", Kind::ConferencePaper) => {
                    &mut work.contributors
                }
                ("A2" | "ED", _) | ("A3", Kind::Book) => &mut work.editors,
                ("A3", kind) if kind.is_in_book() => &mut work.series_editors,
                ("A3", _) => &mut work.contributors,
                ("A4", _) => &mut work.translators,
                ("C2", Kind::Chapter) => &mut work.container_authors,
                _ => continue,
            };
            role.extend(names::read(&without_rich_text(value), warnings));
        }
        // No body writes a thesis, so its author's name has parts, comma or not.
        let undivided = work.authors.iter_mut().filter(|name| name.given.is_none());
        for name in undivided.filter(|name| work.kind == Kind::Thesis && !name.is_others()) {
            *name = Name::forward(&name.family);
        }
    }

    fn work(&self) -> Work {
        let kind = kind(&self.tags[0].1);
        let (title, book) = (self.text(&["TI", "T1", "CT"]), self.text(&["BT"]));
        let is_whole = matches!(kind, Kind::Book | Kind::Thesis | Kind::Report);
        let pages = match (self.text(&["SP"]), self.text(&["EP"])) {
            (Some(first), Some(last)) => Some(format!("{first}–{last}")),
            // Of a whole book, `SP` is how many pages it has.
            (first, _) => first.filter(|_| !is_whole),
        };
        let notes = self
            .all(&["N1"])
            .filter_map(|note| draft::text(&without_html(note)));
        let mut work = Work {
            kind,
            container: match is_whole {
                true => book.clone().filter(|_| title.is_some()),
                false => self.text(&["T2", "JF", "JO", "BT", "JA", "J2"]),
            },
            title: title.or(book).unwrap_or_default(),
            series: self.text(&["T3"]),
            series_number: self.text(&["SV"]),
            volume: self.text(&["VL"]),
            issue: self.text(&["IS"]),
            pages,
            edition: self.text(&["ET"]),
            place: self.text(&["CY", "PP"]),
            publisher: self.text(&["PB"]),
            genre: self.text(&["M3"]),
            language: self.text(&["LA"]),
            doi: self.text(&["DO"]),
            isbn: self.text(&["SN"]),
            library: self.text(&["DB"]),
            library_place: self.text(&["C8"]).filter(|_| !kind.is_published()),
            archive_location: self.text(&["AN", "AV"]),
            shelfmark: self.text(&["CN"]),
            note: notes.reduce(|before, note| format!("{before} {note}")),
            ..Work::default()
        };
        self.heed_type(&mut work);
        work
    }

    /// Reads the tags that mean something else in this type of entry.
    fn heed_type(&self, work: &mut Work) {
        match work.kind {
            Kind::Book => {
                work.series = self.text(&["T2", "T3"]);
                work.series_number = self.text(&["M1", "SV"]);
            }
            Kind::Report => {
                work.series = self.text(&["T2", "T3"]);
                (work.issue, work.isbn) = (self.text(&["SN", "IS", "M1"]), None);
            }
            // Its department.
            Kind::Thesis => {
                let notes = self.text(&["T2"]).into_iter().chain(work.note.take());
                work.note = notes.reduce(|before, note| format!("{before}. {note}"));
            }
            // `ET` is the day it went online, and `SN` the journal's ISSN.
            Kind::Article => {
                work.issue = self.text(&["IS", "M1"]);
                (work.edition, work.isbn) = (None, None);
            }
            // `IS` is how many volumes the book has.
            Kind::Chapter => work.issue = None,
            Kind::ConferencePaper => {
                work.place = self.text(&["C1", "CY", "PP"]);
                if let Some(proceedings) = self.text(&["C3"]) {
                    work.event = work.container.replace(proceedings);
                }
            }
            // `VL` is the year in which it was read.
            Kind::Webpage => work.volume = None,
            _ => {}
        }
    }
}

/// Zotero's notes are HTML.
fn without_html(note: &str) -> String {
    if !note.starts_with('<') || !note.trim_end().ends_with('>') {
        return without_rich_text(note);
    }
    let pieces = note.split('<').map(|piece| match piece.split_once('>') {
        Some(("/p" | "/div" | "/li" | "br" | "br/" | "br /", text)) => format!(" {text}"),
        Some((_, text)) => text.to_owned(),
        None => piece.to_owned(),
    });
    without_rich_text(&pieces.collect::<String>())
}

/// A date is `YYYY/MM/DD/other`. The last part counts only if it says the years.
fn without_other(date: &str) -> String {
    match date.splitn(4, '/').collect::<Vec<_>>()[..] {
        [_, _, _, other] if Issued::read(other).is_some() => other.to_owned(),
        [year, month, day, _] => format!("{year}/{month}/{day}")
            .trim_end_matches('/')
            .to_owned(),
        _ => date.trim_end_matches('/').to_owned(),
    }
}

fn kind(reference_type: &str) -> Kind {
    match reference_type {
        "BOOK" | "EDBOOK" | "EBOOK" | "CLSWK" | "PAMP" | "CTLG" | "SER" => Kind::Book,
        "JOUR" | "EJOUR" | "JFULL" | "MGZN" | "NEWS" | "INPR" => Kind::Article,
        "CHAP" | "ECHAP" => Kind::Chapter,
        "CPAPER" | "CONF" => Kind::ConferencePaper,
        "ENCYC" | "DICT" => Kind::Entry,
        "THES" => Kind::Thesis,
        "RPRT" | "GOVDOC" | "STAND" => Kind::Report,
        "MANSCPT" | "UNPB" | "UNPD" => Kind::Manuscript,
        "ELEC" | "WEB" | "BLOG" => Kind::Webpage,
        "DATA" | "DBASE" => Kind::Dataset,
        "COMP" => Kind::Software,
        _ => Kind::Document,
    }
}
