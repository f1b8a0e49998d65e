//! Tables, from whatever file: finds the header, and reads the rows under it.

mod dating;
mod heading;
mod headings;
mod layout;
mod placing;
mod row;
mod survey;

use std::collections::HashSet;

pub use heading::Mapping;
pub use layout::{Layout, unused_mapping};
pub use row::Row;
pub use survey::Survey;

use super::record_sink::{RecordSink, Tally};
use super::{Event, Item, Options, Position, Result, Sink, limits};
use crate::evidence::field::Field;
use crate::evidence::text::quoted;
use heading::Target;

/// The header is looked for among so many rows that are not empty.
pub const OPENING_ROWS: usize = 30;

/// One row, as a file has it.
pub struct Cells {
    /// As a spreadsheet would show it.
    pub number: usize,
    pub texts: Vec<String>,
    /// Why its cells cannot be trusted.
    pub flaw: Option<&'static str>,
}

impl Cells {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.texts
            .iter()
            .map(|text| text.trim())
            .filter(|text| !text.is_empty())
    }

    /// Nothing, or a ruled line.
    pub fn is_blank(&self) -> bool {
        self.flaw.is_none()
            && self
                .filled()
                .all(|text| text.chars().all(|c| "-=_–—`".contains(c)))
    }

    /// A comment or a sum, which nobody meant for a record.
    fn is_remark(&self) -> bool {
        let first = self.filled().next().unwrap_or_default();
        let is_sum = ["total", "totals", "sum", "grand total"]
            .iter()
            .any(|sum| first.trim_end_matches(':').eq_ignore_ascii_case(sum));
        is_sum || (first.starts_with("# ") && self.filled().count() == 1)
    }
}

/// The row that is most like a header, with the number of fields that it names.
pub fn find_header(rows: &[Cells], options: &Options) -> Option<(usize, usize)> {
    let score = |row: &Cells| {
        let mut targets = Vec::new();
        for (target, _) in row
            .filled()
            .take(limits::COLUMNS)
            .filter_map(|text| layout::target_of(text, options))
        {
            if !targets.contains(&target) {
                targets.push(target);
            }
        }
        targets.len()
    };
    // Of equals, `max_by_key` takes the last, and we want the first.
    rows.iter()
        .map(score)
        .enumerate()
        .rev()
        .max_by_key(|&(_, score)| score)
        .filter(|&(_, score)| score > 0)
}

/// Why a table was passed over.
pub struct NoEvidence(pub String);

/// Reads the rows as records, if they have a header that says they are.
pub fn read(
    rows: impl Iterator<Item = Result<Cells>>,
    options: &Options,
    records: &mut RecordSink,
    sink: &mut Sink,
) -> Result<Option<NoEvidence>> {
    let mut rows = rows.filter(|row| !row.as_ref().is_ok_and(Cells::is_blank));
    let mut opening: Vec<Cells> = rows.by_ref().take(OPENING_ROWS).collect::<Result<_>>()?;
    let Some((at, _)) = find_header(&opening, options) else {
        return Ok(Some(no_header(&opening)));
    };
    let body = opening.split_off(at + 1);
    let header = &opening[at];
    if header.texts.len() > limits::COLUMNS {
        let cause = format!(
            "the table has more than the limit of {} columns",
            limits::COLUMNS
        );
        return Err(sink.refusal(Position::Row(header.number), cause));
    }
    let mut layout = Layout::new(
        &header
            .texts
            .iter()
            .map(|text| unguarded(text))
            .collect::<Vec<_>>(),
        options,
    );
    if let Some(cause) =
        unused_mapping(&header.texts, options).or_else(|| missing_game(&layout, options))
    {
        return Ok(Some(NoEvidence(cause)));
    }
    let half_point = layout.drop_half_point();
    sink.send(Event::Columns(layout.describe()))?;
    if let Some(warning) = half_point {
        sink.warn(Position::Whole, warning)?;
    }
    let mut table = Body {
        header,
        layout,
        survey: Survey::default(),
        undated: Tally::default(),
        short: Tally::default(),
        records: 0,
        games: HashSet::new(),
    };
    for cells in body.into_iter().map(Ok).chain(rows) {
        table.read(&cells?, records, sink)?;
    }
    table.finish(options, sink).map(|()| None)
}

fn no_header(rows: &[Cells]) -> NoEvidence {
    let widest = rows.iter().rev().max_by_key(|row| row.filled().count());
    let headings: Vec<_> = widest
        .iter()
        .flat_map(|row| row.filled().take(5))
        .map(quoted)
        .collect();
    NoEvidence(match headings.join(", ") {
        none if none.is_empty() => "it is empty".to_owned(),
        some => format!(
            "no row has a heading that Ludarium knows; for headings such as {some}, use --map 'COLUMN=FIELD'"
        ),
    })
}

fn missing_game(layout: &Layout, options: &Options) -> Option<String> {
    let is_set = options.set.iter().any(|(field, _)| *field == Field::Game);
    let mend =
        "no column names the game: use --map 'COLUMN=game', or --set game=NAME for every row";
    (!is_set && !layout.has(&Target::Field(Field::Game))).then(|| mend.to_owned())
}

/// Takes off the apostrophe that keeps a spreadsheet from running `=1+1`.
fn unguarded(cell: &str) -> &str {
    let is_formula = |text: &&str| {
        text.trim_start_matches('\'')
            .starts_with(['=', '+', '-', '@', '\t', '\r'])
    };
    cell.strip_prefix('\'').filter(is_formula).unwrap_or(cell)
}

/// The rows under a header.
struct Body<'a> {
    header: &'a Cells,
    layout: Layout,
    survey: Survey,
    undated: Tally,
    short: Tally,
    records: usize,
    /// Those whose labels have been passed on.
    games: HashSet<String>,
}

impl Body<'_> {
    fn read(&mut self, cells: &Cells, records: &mut RecordSink, sink: &mut Sink) -> Result {
        let (at, width) = (Position::Row(cells.number), self.header.texts.len());
        if cells.texts == self.header.texts {
            return Ok(());
        }
        if cells.flaw.is_none() && cells.is_remark() {
            return sink.warn(at, "this looks like a comment or a total, and is left out");
        }
        self.records += 1;
        if let Some(flaw) = cells.flaw {
            return sink.fault(at, flaw);
        }
        if let Some(stray) = cells
            .texts
            .iter()
            .skip(width)
            .find(|text| !text.trim().is_empty())
        {
            let cause = format!(
                "{} stands beyond the header's {width} columns",
                quoted(stray)
            );
            return sink.fault(
                at,
                cause + ": add a heading, or quote the cell that holds a separator",
            );
        }
        if self
            .header
            .texts
            .iter()
            .skip(cells.texts.len())
            .any(|heading| !heading.trim().is_empty())
        {
            self.short.count(at);
        }
        if width > 2 && cells.filled().count() == 1 {
            sink.warn(
                at,
                "only one cell is filled: is this a note, and no record?",
            )?;
        }
        let texts: Vec<&str> = cells.texts.iter().map(|text| unguarded(text)).collect();
        let row = Row::read(&self.layout, &texts);
        if !row.report(at, sink)? {
            return Ok(());
        }
        self.survey.see(&row, &texts, at);
        if row.record.date.is_none() && self.layout.has_dates() && !self.layout.is_ours {
            self.undated.count(at);
        }
        if let Some(game) = self.layout.game(&row.record, &texts)
            && self.games.insert(game.name.clone())
        {
            sink.item(at, Item::from(game))?;
        }
        records.take(row.record, row.key.as_deref(), at, sink)
    }

    fn finish(self, options: &Options, sink: &mut Sink) -> Result {
        if self.records == 0 {
            sink.warn(
                Position::Row(self.header.number),
                "there are no rows under the header",
            )?;
        }
        self.survey.finish(options, sink)?;
        self.short.warn(
            "the row is shorter than the header, so its last cells count as empty",
            sink,
        )?;
        self.undated.warn(
            "the date is empty, and the record is kept without one",
            sink,
        )
    }
}
