//! Zotero's CSV export, also after a spreadsheet has saved it again.

use std::collections::HashMap;

use csv::{ReaderBuilder, StringRecord};

use super::csl_json::without_rich_text;
use super::draft::{self, Draft};
use super::{date, names};
use crate::evidence::source::{Issued, Kind, Work};
use crate::evidence::text::{fold, quoted};
use crate::import::{Position, Result, Sink};

pub fn is_one(head: &str) -> bool {
    header(head).is_some()
}

/// The header's line, which may stand under a title, and its separator.
fn header(text: &str) -> Option<(&str, u8)> {
    let is_header = |line: &&str| {
        let words = fold(line);
        ["item type", "publication year", "title"]
            .iter()
            .all(|heading| words.contains(heading))
    };
    let line = super::lines(text).take(8).find(is_header)?;
    let count = |separator: &u8| line.bytes().filter(|byte| byte == separator).count();
    Some((line, (*b"|\t;,").into_iter().max_by_key(count)?))
}

pub fn read(text: &str, sink: &mut Sink) -> Result {
    let Some((line, separator)) = header(text) else {
        return Err(sink.refusal(Position::Whole, "Zotero's header is missing"));
    };
    let (above, table) = text.split_at(text.find(line).unwrap_or(0));
    let mut reader = ReaderBuilder::new();
    let reader = reader
        .delimiter(separator)
        .flexible(true)
        .has_headers(false);
    let rows = reader.from_reader(table.as_bytes()).into_records();
    let mut columns: HashMap<String, usize> = HashMap::new();
    let mut width = 0;
    for (number, cells) in (above.lines().count() + 1..).zip(rows) {
        let at = Position::Row(number);
        let cells = cells.map_err(|error| sink.refusal(at, error))?;
        if columns.is_empty() {
            columns = cells.iter().map(fold).zip(0..).collect();
            width = cells.len();
        } else if cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
            sink.fault(
                at,
                format!("this row has more cells than the {width} headings"),
            )?;
        } else if cells.iter().any(|cell| !cell.trim().is_empty()) {
            let columns = &columns;
            Row { columns, cells }.draft().send(at, sink)?;
        }
    }
    Ok(())
}

struct Row<'a> {
    /// By folded heading.
    columns: &'a HashMap<String, usize>,
    cells: StringRecord,
}

impl Row<'_> {
    fn text(&self, heading: &str) -> Option<String> {
        let cell = self.cells.get(*self.columns.get(heading)?)?;
        draft::text(&without_rich_text(cell))
    }

    fn draft(&self) -> Draft {
        let mut warnings = Vec::new();
        let mut names = |heading: &str| {
            let list = self.text(heading).unwrap_or_default();
            Vec::from_iter(
                list.split(';')
                    .flat_map(|name| names::read(name, &mut warnings)),
            )
        };
        let work = Work {
            kind: kind(&self.text("item type").unwrap_or_default()),
            authors: names("author"),
            editors: names("editor"),
            translators: names("translator"),
            title: self.text("title").unwrap_or_default(),
            container: self.text("publication title"),
            container_authors: names("book author"),
            series: self.text("series"),
            series_number: self.text("series number"),
            volume: self.text("volume"),
            issue: self.text("issue").or_else(|| self.text("number")),
            pages: self.text("pages"),
            edition: self.text("edition"),
            place: self.text("place"),
            publisher: self.text("publisher"),
            genre: self.text("type"),
            language: self.text("language"),
            doi: self.text("doi"),
            isbn: self.text("isbn"),
            series_editors: names("series editor"),
            contributors: names("contributor"),
            event: self.text("conference name"),
            library: self.text("archive"),
            archive_location: self.text("archive location"),
            shelfmark: self.text("call number"),
            note: self.text("extra"),
            ..Work::default()
        };
        let mut draft = Draft {
            work,
            url: self.text("url"),
            warnings,
        };
        self.date(&mut draft);
        draft
    }

    /// Zotero writes ISO dates, which a spreadsheet saves again in its own way.
    fn date(&self, draft: &mut Draft) {
        let given = self.text("date");
        let iso = given.as_deref().and_then(date::in_iso);
        draft.issue(self.text("publication year"), iso.or(given.clone()));
        if let Some((given, kept)) = given.zip(draft.work.issued)
            && kept.month.is_none()
            && Issued::read(given.trim_start_matches('-')).is_none()
        {
            draft.warnings.push(format!(
                "the date {} is left out, and the year {kept} kept; write a day of that year as YYYY-MM-DD",
                quoted(&given)
            ));
        }
    }
}

fn kind(item_type: &str) -> Kind {
    match item_type.to_lowercase().replace(' ', "").as_str() {
        "book" => Kind::Book,
        "journalarticle" | "magazinearticle" | "newspaperarticle" | "preprint" => Kind::Article,
        "booksection" => Kind::Chapter,
        "conferencepaper" => Kind::ConferencePaper,
        "encyclopediaarticle" | "dictionaryentry" => Kind::Entry,
        "thesis" => Kind::Thesis,
        "report" => Kind::Report,
        "manuscript" => Kind::Manuscript,
        "webpage" | "blogpost" | "forumpost" => Kind::Webpage,
        "dataset" => Kind::Dataset,
        "computerprogram" => Kind::Software,
        _ => Kind::Document,
    }
}
