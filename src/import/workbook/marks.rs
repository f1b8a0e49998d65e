//! What calamine does not tell of a workbook, or only by reading it twice:
//! merged cells, hidden rows, and how an ODS file shows its numbers.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::format::{changes_value, percent};

/// Cells of one column that are merged into the first.
pub struct Merge {
    pub column: usize,
    pub rows: Range<usize>,
}

/// Watches the bytes of an XLSX file's sheets go by, as they are checked.
#[derive(Default)]
pub struct XlsxMarks {
    pub has_merges: bool,
    pub has_hidden: bool,
    /// The end of the last write, in which a mark may begin.
    tail: Vec<u8>,
}

impl Write for XlsxMarks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const LONGEST: usize = 12;
        static MARK: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"mergeCell |hidden=["'][1t]"#).expect("a test compiles it")
        });
        self.tail.extend(bytes);
        for mark in MARK.find_iter(&self.tail) {
            match mark.as_bytes() {
                [b'm', ..] => self.has_merges = true,
                _ => self.has_hidden = true,
            }
        }
        self.tail.drain(..self.tail.len().saturating_sub(LONGEST));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Default)]
pub struct OdsSheet {
    pub merges: Vec<Merge>,
    /// By row and column, the numbers that are shown as more than a number.
    pub shown: HashMap<(usize, usize), String>,
}

/// Gathered from the tags of an ODS file, as it is measured.
#[derive(Default)]
pub struct OdsMarks {
    pub sheets: Vec<OdsSheet>,
    pub has_hidden: bool,
    /// The cell that is open holds a number, whose text is still to come.
    awaits_text: bool,
}

impl OdsMarks {
    /// Takes a tag without its `<`, with its name and the cells that it is in.
    pub fn add(&mut self, name: &str, tag: &str, rows: Range<usize>, columns: Range<usize>) {
        let mut shown = None;
        match name {
            "table:table" => self.sheets.push(OdsSheet::default()),
            "table:table-row" | "table:table-column" => {
                self.has_hidden |=
                    attribute(tag, "table:visibility").is_some_and(|v| v != "visible");
            }
            "table:table-cell" => {
                let kind = attribute(tag, "office:value-type");
                self.awaits_text = kind == Some("float");
                if kind == Some("percentage") {
                    shown = attribute(tag, "office:value=")
                        .and_then(|v| v.parse().ok())
                        .map(percent);
                }
                let height = attribute(tag, "number-rows-spanned").and_then(|v| v.parse().ok());
                if let Some((sheet, height @ 2..)) = self.sheets.last_mut().zip(height) {
                    sheet.merges.push(Merge {
                        column: columns.start,
                        rows: rows.start..rows.start.saturating_add(height),
                    });
                }
            }
            "text:p" if std::mem::take(&mut self.awaits_text) => {
                let text = tag.split_once('>').map_or("", |(_, text)| text);
                let has_words = text.contains(|c: char| c.is_alphabetic() || "?~".contains(c));
                shown = (has_words && changes_value(text)).then(|| text.to_owned());
            }
            _ => {}
        }
        if let Some((sheet, shown)) = self.sheets.last_mut().zip(shown) {
            let cells = rows.flat_map(|row| columns.clone().map(move |column| (row, column)));
            sheet.shown.extend(cells.map(|cell| (cell, shown.clone())));
        }
    }
}

pub fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = tag.split_once(name)?;
    rest.split(['"', '\'']).nth(1)
}
