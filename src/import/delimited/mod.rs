//! CSV, TSV and their kin.

mod quoting;

use std::io::{self, BufRead};

use super::encoding::Text;
use super::record_sink::RecordSink;
use super::table::{self, Cells, NoEvidence, OPENING_ROWS};
use super::{Event, Options, Position, Result, Sink};
use quoting::Watched;

const SEPARATORS: [(u8, &str); 4] = [
    (b'|', "bars"),
    (b';', "semicolons"),
    (b'\t', "tabs"),
    (b',', "commas"),
];

/// How a file parts its cells.
#[derive(Clone, Copy)]
pub struct Dialect {
    separator: u8,
    name: &'static str,
    quoted: bool,
    /// How many fields its header names.
    pub fields: usize,
}

impl Dialect {
    /// The separator under which the header makes most sense, if the text is a table at all.
    pub fn sniff(head: &str, options: &Options) -> Option<Dialect> {
        let trials = SEPARATORS.into_iter().filter_map(|(separator, name)| {
            Dialect {
                separator,
                name,
                quoted: true,
                fields: 0,
            }
            .tried_on(head, options)
        });
        trials
            .max_by_key(|(dialect, width)| (dialect.fields, *width))
            .map(|(dialect, _)| dialect)
    }

    /// The dialect with its fields counted, and the width of its header.
    fn tried_on(self, head: &str, options: &Options) -> Option<(Dialect, usize)> {
        let mut rows: Vec<Cells> = self
            .rows(head.as_bytes())
            .map_while(io::Result::ok)
            .collect();
        // Databases write TSV with no quoting at all, so a cell may begin with a quote.
        if self.separator == b'\t' && rows.iter().any(|row| row.flaw == Some(quoting::STRAY)) {
            return Dialect {
                quoted: false,
                ..self
            }
            .tried_on(head, options);
        }
        rows.retain(|row| !row.is_blank());
        rows.truncate(OPENING_ROWS);
        let (at, fields) = table::find_header(&rows, options).unwrap_or((0, 0));
        let width = rows.get(at)?.texts.len();
        // Prose has commas too, and now and then a word that could be a heading.
        let is_regular = width > 1 && rows.get(at + 1).is_some_and(|row| row.texts.len() == width);
        (fields > 1 || (fields, at) == (1, 0) || is_regular)
            .then_some((Dialect { fields, ..self }, width))
    }

    fn rows(self, text: impl BufRead) -> impl Iterator<Item = io::Result<Cells>> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(self.separator)
            .quoting(self.quoted)
            .has_headers(false)
            .flexible(true)
            .from_reader(Watched::new(text, self.separator, self.quoted));
        let mut record = csv::StringRecord::new();
        std::iter::from_fn(move || match reader.read_record(&mut record) {
            Ok(true) => {
                let (number, flaw) = reader.get_mut().next_row();
                Some(Ok(Cells {
                    number,
                    texts: record.iter().map(str::to_owned).collect(),
                    flaw,
                }))
            }
            Ok(false) => None,
            Err(error) => Some(Err(io::Error::other(error))),
        })
    }
}

pub fn read(text: &Text, dialect: Dialect, options: &Options, sink: &mut Sink) -> Result {
    sink.send(Event::Format(format!(
        "a table, parted by {}, in {}",
        dialect.name,
        text.encoding()
    )))?;
    let file = sink.at(Position::Whole);
    let rows = dialect.rows(text.reader().map_err(sink.failure())?);
    let rows = rows.map(|row| row.map_err(|error| file.clone().refusal(error)));
    let mut records = RecordSink::new(options);
    match table::read(rows, options, &mut records, sink)? {
        Some(NoEvidence(cause)) => Err(file.refusal(cause)),
        None => records.finish(sink),
    }
}
