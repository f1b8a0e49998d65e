//! XLSX and ODS. Every sheet that has a header is read.

mod format;
mod marks;
mod ods_size;

use std::fs::File;
use std::io::BufReader;

use calamine::{Ods, Reader, Sheet, SheetType, SheetVisible, Xlsx};

use super::record_sink::RecordSink;
use super::table::{self, Cells, NoEvidence};
use super::{Event, Locus, Options, Position, Result, Sink};
use format::Format;
use marks::{Merge, OdsMarks, OdsSheet};

pub use marks::XlsxMarks;
pub use ods_size::check as check_ods_size;

/// A cell that is not empty: its row and column from 0, and its text.
type Cell = (usize, usize, String);

pub fn read_xlsx(file: File, marks: &XlsxMarks, options: &Options, sink: &mut Sink) -> Result {
    sink.send(Event::Format("an XLSX workbook".to_owned()))?;
    let whole = sink.at(Position::Whole);
    let mut book = Xlsx::new(BufReader::new(file)).map_err(damaged(&whole))?;
    let mut grids = book.sheets_metadata().to_vec();
    grids.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut sheets = Sheets::new(options);
    for sheet in grids {
        let mut merges = Vec::new();
        if marks.has_merges {
            let areas = book
                .merge_cells_by_sheet_name(&sheet.name)
                .map_err(damaged(&whole))?;
            merges.extend(areas.iter().map(|area| Merge {
                column: area.start.1 as usize,
                rows: area.start.0 as usize..area.end.0 as usize + 1,
            }));
        }
        let mut reader = book
            .worksheet_cells_reader(&sheet.name)
            .map_err(damaged(&whole))?;
        let codes = reader
            .styles()
            .iter()
            .map(|style| style.number_format.as_ref());
        let formats = codes.map(|code| code.map(|code| Format::new(&code.format_code)));
        let (formats, plain) = (Vec::from_iter(formats), Format::default());
        let cells =
            std::iter::from_fn(|| reader.next_cell_with_style_id().transpose()).map(|cell| {
                let (cell, style) = cell.map_err(damaged(&whole))?;
                let format = formats
                    .get(style)
                    .and_then(Option::as_ref)
                    .unwrap_or(&plain);
                let (row, column) = cell.get_position();
                let text = format.text(&cell.get_value().clone().into());
                Ok((row as usize, column as usize, text))
            });
        sheets.read(&sheet, cells, merges, sink)?;
    }
    sheets.finish(marks.has_hidden, sink)
}

pub fn read_ods(file: File, marks: OdsMarks, options: &Options, sink: &mut Sink) -> Result {
    sink.send(Event::Format("an ODS workbook".to_owned()))?;
    let whole = sink.at(Position::Whole);
    let mut book = Ods::new(BufReader::new(file)).map_err(damaged(&whole))?;
    let (mut sheets, mut marked) = (Sheets::new(options), marks.sheets.into_iter());
    for sheet in book.sheets_metadata().to_owned() {
        let OdsSheet { merges, mut shown } = marked.next().unwrap_or_default();
        let range = book.worksheet_range(&sheet.name).map_err(damaged(&whole))?;
        let (top, left) = range.start().unwrap_or_default();
        let cells = range.used_cells().map(|(row, column, data)| {
            let (row, column) = (top as usize + row, left as usize + column);
            let text = shown.remove(&(row, column));
            Ok((
                row,
                column,
                text.unwrap_or_else(|| Format::default().text(data)),
            ))
        });
        sheets.read(&sheet, cells, merges, sink)?;
    }
    sheets.finish(marks.has_hidden, sink)
}

fn damaged<E: std::fmt::Display>(file: &Locus) -> impl FnOnce(E) -> super::Error {
    move |error| {
        file.clone()
            .refusal(format!("the workbook is damaged: {error}"))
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
        sheet: &Sheet,
        cells: impl Iterator<Item = Result<Cell>>,
        merges: Vec<Merge>,
        sink: &mut Sink,
    ) -> Result {
        let mut rows = filled_down(rows(cells), merges).peekable();
        if rows.peek().is_some() {
            let is_hidden = sheet.visible != SheetVisible::Visible;
            let sheet = format!("sheet {:?}", sheet.name);
            match table::read(
                rows,
                self.options,
                &mut self.records,
                &mut sink.part(&sheet),
            )? {
                Some(NoEvidence(cause)) => self
                    .passed_over
                    .push(format!("{sheet} is left out, as {cause}")),
                None => {
                    self.any_read = true;
                    if is_hidden {
                        let warning = format!(
                            "{sheet} is hidden, and is read all the same: delete it to leave its rows out"
                        );
                        sink.warn(Position::Whole, warning)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn finish(self, has_hidden: bool, sink: &mut Sink) -> Result {
        if !self.any_read {
            let causes = self
                .passed_over
                .iter()
                .fold(String::new(), |all, cause| all + "; " + cause);
            return Err(sink.refusal(Position::Whole, format!("no sheet holds evidence{causes}")));
        }
        if has_hidden {
            let warning = "some rows or columns are hidden, and are read all the same: delete them to leave them out";
            sink.warn(Position::Whole, warning)?;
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

/// Gives each row the values of the merged cells that reach down into it.
fn filled_down(
    rows: impl Iterator<Item = Result<Cells>>,
    mut merges: Vec<Merge>,
) -> impl Iterator<Item = Result<Cells>> {
    merges.sort_by_key(|merge| std::cmp::Reverse(merge.rows.start));
    let mut open: Vec<(Merge, String)> = Vec::new();
    rows.map(move |cells| {
        let mut cells = cells?;
        let row = cells.number - 1;
        open.retain(|(merge, _)| merge.rows.contains(&row));
        for (merge, text) in &open {
            if let Some(cell) = cells
                .texts
                .get_mut(merge.column)
                .filter(|cell| cell.is_empty())
            {
                cell.clone_from(text);
            }
        }
        while let Some(merge) = merges.pop_if(|merge| merge.rows.start <= row) {
            let text = cells
                .texts
                .get(merge.column)
                .filter(|_| merge.rows.start == row);
            open.extend(text.cloned().map(|text| (merge, text)));
        }
        Ok(cells)
    })
}
