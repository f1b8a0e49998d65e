//! XLSX and ODS. Every sheet that has a header is read.

mod ods_size;

use std::fs::File;
use std::io::BufReader;

use calamine::{Data, Ods, Reader, Xlsx};

use super::record_sink::RecordSink;
use super::table::{self, Cells, NoEvidence};
use super::{Event, Locus, Options, Position, Result, Sink};

pub use ods_size::check as check_ods_size;

/// A cell that is not empty: its row and column from 0, and its text.
type Cell = (usize, usize, String);

pub fn read_xlsx(file: File, options: &Options, sink: &mut Sink) -> Result {
    sink.send(Event::Format("an XLSX workbook".to_owned()))?;
    let mut book = Xlsx::new(BufReader::new(file)).map_err(damaged(sink.at(Position::Whole)))?;
    let is_grid = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
    let names: Vec<_> = book
        .sheets_metadata()
        .iter()
        .filter(is_grid)
        .map(|sheet| sheet.name.clone())
        .collect();
    let mut sheets = Sheets::new(options);
    for name in names {
        let failure = || damaged(sink.at(Position::Whole));
        let mut reader = book.worksheet_cells_reader(&name).map_err(failure())?;
        let file = sink.at(Position::Whole);
        let cells = std::iter::from_fn(|| reader.next_cell().transpose()).map(|cell| {
            let cell = cell.map_err(damaged(file.clone()))?;
            let (row, column) = cell.get_position();
            Ok((
                row as usize,
                column as usize,
                text(&cell.get_value().clone().into()),
            ))
        });
        sheets.read(&name, cells, sink)?;
    }
    sheets.finish(sink)
}

pub fn read_ods(file: File, options: &Options, sink: &mut Sink) -> Result {
    sink.send(Event::Format("an ODS workbook".to_owned()))?;
    let mut book = Ods::new(BufReader::new(file)).map_err(damaged(sink.at(Position::Whole)))?;
    let mut sheets = Sheets::new(options);
    for name in book.sheet_names() {
        let range = book
            .worksheet_range(&name)
            .map_err(damaged(sink.at(Position::Whole)))?;
        let (top, left) = range.start().unwrap_or_default();
        let cells = range.used_cells().map(|(row, column, data)| {
            Ok((top as usize + row, left as usize + column, text(data)))
        });
        sheets.read(&name, cells, sink)?;
    }
    sheets.finish(sink)
}

fn damaged<E: std::fmt::Display>(file: Locus) -> impl FnOnce(E) -> super::Error {
    move |error| file.refusal(format!("the workbook is damaged: {error}"))
}

fn text(data: &Data) -> String {
    match data {
        Data::DateTime(moment) if moment.is_datetime() && (0.0..3e6).contains(&moment.as_f64()) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        Data::DateTimeIso(moment) => moment.trim_end_matches("T00:00:00").to_owned(),
        other => other.to_string(),
    }
}

/// What has become of a workbook's sheets.
struct Sheets<'a> {
    options: &'a Options,
    records: RecordSink<'a>,
    any_read: bool,
    passed_over: Vec<String>,
}

impl<'a> Sheets<'a> {
    fn new(options: &'a Options) -> Sheets<'a> {
        Sheets {
            options,
            records: RecordSink::new(options),
            any_read: false,
            passed_over: Vec::new(),
        }
    }

    fn read(
        &mut self,
        name: &str,
        cells: impl Iterator<Item = Result<Cell>>,
        sink: &mut Sink,
    ) -> Result {
        let mut rows = rows(cells).peekable();
        if rows.peek().is_some() {
            let sheet = format!("sheet {name:?}");
            match table::read(
                rows,
                self.options,
                &mut self.records,
                &mut sink.part(&sheet),
            )? {
                Some(NoEvidence(cause)) => self
                    .passed_over
                    .push(format!("{sheet} is left out, as {cause}")),
                None => self.any_read = true,
            }
        }
        Ok(())
    }

    fn finish(self, sink: &mut Sink) -> Result {
        if !self.any_read {
            let causes = self
                .passed_over
                .iter()
                .fold(String::new(), |all, cause| all + "; " + cause);
            return Err(sink.refusal(Position::Whole, format!("no sheet holds evidence{causes}")));
        }
        for cause in self.passed_over {
            sink.warn(Position::Whole, cause)?;
        }
        self.records.finish(sink)
    }
}

/// Gathers cells into rows, each as wide as the widest before it.
fn rows(cells: impl Iterator<Item = Result<Cell>>) -> impl Iterator<Item = Result<Cells>> {
    let mut cells = cells
        .filter(|cell| !cell.as_ref().is_ok_and(|(_, _, text)| text.is_empty()))
        .peekable();
    let mut width = 0;
    std::iter::from_fn(move || {
        let row = match cells.peek()? {
            Ok((row, ..)) => *row,
            Err(_) => return cells.next()?.err().map(Err),
        };
        let mut gathered = Cells {
            number: row + 1,
            texts: vec![String::new(); width],
            flaw: None,
        };
        while let Some(Ok((_, column, text))) =
            cells.next_if(|cell| cell.as_ref().is_ok_and(|cell| cell.0 == row))
        {
            if column < super::limits::COLUMNS {
                width = width.max(column + 1);
                gathered.texts.resize(width, String::new());
                gathered.texts[column] = text;
            } else {
                gathered.flaw = Some("a cell stands beyond the limit on columns");
            }
        }
        Some(Ok(gathered))
    })
}
