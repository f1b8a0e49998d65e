//! CSV that Excel opens by a double click: UTF-8 with a byte-order mark, CRLF.

use std::collections::HashSet;
use std::io::{self, Write};

use csv::{Terminator, WriterBuilder};

use super::Entry;
use super::column::{Cell, Column};
use crate::escape;
use crate::evidence::field::Field;
use crate::evidence::record::Record;

/// The columns of a table. The header comes first, so every record must be
/// shown to [`Columns::admit`] before any is written.
#[derive(Clone, Debug)]
pub struct Columns {
    pub(super) all: Vec<Column>,
    extra: HashSet<String>,
}

impl Default for Columns {
    fn default() -> Columns {
        Columns {
            all: Column::standard(),
            extra: HashSet::new(),
        }
    }
}

impl Columns {
    /// Makes room for the record's extra fields, in the order that it has them.
    pub fn admit(&mut self, record: &Record) {
        let mut later = self.all.len();
        for (heading, _) in record.extra.iter().rev() {
            let column = Column::Field(Field::Extra(heading.clone()));
            if self.extra.insert(heading.clone()) {
                self.all.insert(later, column);
            } else {
                later = self.all.iter().position(|c| *c == column).unwrap_or(later);
            }
        }
    }
}

pub struct Table<W: Write> {
    out: csv::Writer<W>,
    columns: Columns,
}

impl<W: Write> Table<W> {
    pub fn new(mut out: W, columns: Columns) -> io::Result<Table<W>> {
        out.write_all("\u{feff}".as_bytes())?;
        let mut out = WriterBuilder::new()
            .terminator(Terminator::CRLF)
            .from_writer(out);
        out.write_record(columns.all.iter().map(Column::heading))
            .map_err(io_error)?;
        Ok(Table { out, columns })
    }

    pub fn push(&mut self, entry: &Entry) -> io::Result<()> {
        let cells = self
            .columns
            .all
            .iter()
            .map(|column| match column.cell(entry) {
                Some(Cell::Text(text)) => escape::cell(text),
                Some(Cell::Integer(integer)) => integer.to_string(),
                Some(Cell::Number(number)) => number.to_string(),
                Some(Cell::Boolean(boolean)) => boolean.to_string(),
                None => String::new(),
            });
        self.out.write_record(cells).map_err(io_error)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Whether Excel would spill the end of its text into the rows below.
pub fn overflows_excel(record: &Record) -> bool {
    const LONGEST_CELL: usize = 32_767;
    let mut texts = [&record.rules, &record.content, &record.summary]
        .into_iter()
        .flatten();
    texts.any(|text| text.encode_utf16().nth(LONGEST_CELL).is_some())
}

/// The csv crate's own conversion would hide that a pipe was closed.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
