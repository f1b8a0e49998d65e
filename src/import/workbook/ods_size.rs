//! An ODS file can say "this cell, a million times" in a few bytes, and
//! calamine would make them all. This measures it first.

use std::io::{self, BufRead};

use super::marks::{OdsMarks, attribute};
use crate::import::limits;

/// Refuses a `content.xml` whose sheets are too great once their repeats are made.
pub fn check(content: impl BufRead) -> io::Result<OdsMarks> {
    let (mut size, mut marks) = (Size::default(), OdsMarks::default());
    for tag in content.split(b'<') {
        let tag = tag?;
        let tag = String::from_utf8_lossy(&tag);
        let name = tag
            .split(|c: char| c.is_whitespace() || "/>".contains(c))
            .next()
            .unwrap_or_default();
        size.add(name, &tag);
        if size.cells() > limits::ODS_CELLS {
            let cause = format!(
                "the workbook spans more than the limit of {} cells: save it as CSV",
                limits::ODS_CELLS
            );
            return Err(io::Error::other(cause));
        }
        if size.bytes > limits::UNPACKED {
            return Err(io::Error::other(limits::exceeded(
                "the unpacked workbook",
                limits::UNPACKED,
            )));
        }
        let rows = size.rows - size.row_repeats..size.rows;
        let columns = size.columns.saturating_sub(size.column_repeats)..size.columns;
        marks.add(name, &tag, rows, columns);
    }
    Ok(marks)
}

#[derive(Default)]
struct Size {
    earlier_sheets: usize,
    /// The rows and columns so far, and how many of them reach a filled cell.
    rows: usize,
    columns: usize,
    height: usize,
    width: usize,
    row_repeats: usize,
    column_repeats: usize,
    /// How often the cell that is open will be made.
    copies: usize,
    bytes: usize,
}

impl Size {
    fn cells(&self) -> usize {
        self.earlier_sheets + self.height * self.width
    }

    /// Takes a tag without its `<`, with the text that follows it.
    fn add(&mut self, name: &str, tag: &str) {
        match name {
            "table:table" => {
                *self = Size {
                    earlier_sheets: self.cells(),
                    bytes: self.bytes,
                    ..Size::default()
                }
            }
            "table:table-row" => {
                self.row_repeats = repeats(tag, "number-rows-repeated");
                (self.rows, self.columns, self.copies) = (self.rows + self.row_repeats, 0, 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let repeats = repeats(tag, "number-columns-repeated");
                (self.columns, self.copies) = (self.columns + repeats, 0);
                self.column_repeats = repeats;
                if tag.contains("value") || tag.contains("table:formula") {
                    (self.height, self.width) = (self.rows, self.width.max(self.columns));
                    self.copies = self.row_repeats * repeats;
                }
            }
            _ => {}
        }
        let text = tag.split_once('>').map_or(0, |(_, text)| text.len());
        let spaces = if tag.starts_with("text:s ") {
            repeats(tag, "text:c")
        } else {
            0
        };
        let bytes = if tag.contains("string-value") {
            tag.len()
        } else {
            text + spaces
        };
        self.bytes = self.bytes.saturating_add(self.copies.saturating_mul(bytes));
    }
}

/// The count in an attribute, capped where no sheet goes further anyway.
fn repeats(tag: &str, name: &str) -> usize {
    attribute(tag, name).map_or(1, |value| value.parse().unwrap_or(usize::MAX).min(1 << 20))
}
