//! Pages of the DLP's portal, pasted as text or saved as HTML.

mod fields;
pub mod html;
mod label;

use super::record_sink::RecordSink;
use super::{Event, Options, Position, Result, Sink, dlp, limits};
use crate::evidence::field::Field;
use crate::evidence::record::Record;
use crate::evidence::text::{one_line, quoted};
use fields::{Fields, Precedent};
use label::Opening;

/// Whether a text has a portal's heading, or begins with a record.
pub fn is_page(head: &str) -> bool {
    let first = label::openings(head).next();
    !headings(head).is_empty()
        || first.is_some_and(|opening| head[..opening.start].trim().is_empty())
}

pub fn has_records(head: &str) -> bool {
    label::openings(head).next().is_some()
}

/// Several pages may have been pasted one after another. The lines of a text
/// that was made from HTML are not the file's, so its records are counted instead.
pub fn read(text: &str, from_html: bool, options: &Options, sink: &mut Sink) -> Result {
    let text = text.replace('\u{a0}', " ");
    let mut pages = headings(&text);
    let unheaded = pages.first().map_or(text.len(), |page| page.start);
    if has_records(&text[..unheaded]) {
        pages.insert(0, Heading::default());
    }
    if pages.is_empty() {
        return Err(sink.refusal(
            Position::Whole,
            "this page has no records of the DLP's portal",
        ));
    }
    sink.send(Event::Format(
        "a page of the Digital Ludeme Project's portal".to_owned(),
    ))?;
    let mut reader = Reader {
        records: RecordSink::new(options),
        from_html,
        lines: 1,
        entries: 0,
    };
    reader.lines += text[..pages[0].start].matches('\n').count();
    for (index, heading) in pages.iter().enumerate() {
        let end = pages.get(index + 1).map_or(text.len(), |next| next.start);
        reader.page(heading, &text[heading.start..end], sink)?;
    }
    reader.records.finish(sink)
}

/// `Evidence for Senet`, and under it `346 pieces of evidence found.`
#[derive(Default)]
struct Heading {
    start: usize,
    /// What the records leave out because the heading says it.
    implied: Option<(Field, String)>,
    count: Option<usize>,
}

fn headings(text: &str) -> Vec<Heading> {
    let lines = text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len(), line))
    });
    let mut headings: Vec<_> = lines
        .filter_map(|(start, line)| heading(start, line, &text[start..]))
        .collect();
    // The count under a title would pass for the heading of an untitled page.
    headings.dedup_by(|count, title| {
        text[title.start..count.start].trim().lines().count() == 1 && count.count == title.count
    });
    headings
}

/// A line that only looks like a heading has neither a count nor a record under it.
fn heading(start: usize, line: &str, from_here: &str) -> Option<Heading> {
    let title = line.trim_start_matches(['#', '|', ' ', '\t']);
    let (field, name) = match (
        title.strip_prefix("Evidence for "),
        title.strip_prefix("Evidence in "),
    ) {
        (Some(game), _) => (Some(Field::Game), game),
        (_, Some(area)) => (Some(Field::Areas), area),
        _ => (None, title.strip_prefix("All Evidence").unwrap_or(title)),
    };
    // The count may share the heading's line, or stand alone.
    let (name, count) = match split_count(name) {
        Some((name, count)) if name.is_empty() || field.is_some() => (name, Some(count)),
        _ if name.len() == title.len() => return None,
        _ => {
            let under = from_here[line.len()..].trim_start();
            let under = &under[..under.floor_char_boundary(200)];
            let count = split_count(under)
                .filter(|(before, _)| before.is_empty())
                .map(|(_, count)| count);
            let has_record = label::openings(under)
                .next()
                .is_some_and(|opening| opening.start == 0);
            (count.is_some() || has_record).then_some((name, count))?
        }
    };
    Some(Heading {
        start,
        implied: field.map(|field| (field, one_line(name))),
        count,
    })
}

/// What stands before `12 pieces of evidence found`, and the number.
fn split_count(text: &str) -> Option<(&str, usize)> {
    let (before, _) = text.split_once(" of evidence found")?;
    let before = before
        .strip_suffix(" pieces")
        .or_else(|| before.strip_suffix(" piece"))?;
    let name = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == ',');
    Some((
        name.trim(),
        before[name.len()..].replace(',', "").parse().ok()?,
    ))
}

fn report_cut(id: String, fields: &Fields, at: Position, sink: &mut Sink) -> Result {
    let cut = format!("the page seems to be cut off inside its last record, {id}");
    let Some((field, _)) = fields.iter().last() else {
        return sink.warn(at, cut);
    };
    sink.warn(
        at,
        format!("{cut}, so its `{field}` will replace no stored value"),
    )?;
    sink.send(Event::CutOff(id, field.clone()))
}

/// A record with an area and a point may have the label before each.
fn without_labels(location: &str) -> String {
    let lines = location.lines().map(|line| {
        let words = line.split_whitespace().map(|word| {
            let is_label = word.trim_end_matches(':').eq_ignore_ascii_case("Location");
            if is_label && word.starts_with('L') {
                "\n"
            } else {
                word
            }
        });
        Vec::from_iter(words).join(" ")
    });
    Vec::from_iter(lines).join("\n")
}

struct Reader<'a> {
    records: RecordSink<'a>,
    from_html: bool,
    /// The line at which the next page starts.
    lines: usize,
    entries: usize,
}

impl Reader<'_> {
    fn page(&mut self, heading: &Heading, text: &str, sink: &mut Sink) -> Result {
        if let Some((Field::Areas, _)) = heading.implied {
            sink.send(Event::Partial(Field::Areas))?;
        }
        let openings: Vec<Opening> = label::openings(text).collect();
        let (mut counted, mut earlier) = (0, Precedent::default());
        for (index, opening) in openings.iter().enumerate() {
            self.lines += text[counted..opening.start].matches('\n').count();
            (counted, self.entries) = (opening.start, self.entries + 1);
            let at = if self.from_html {
                Position::Entry(self.entries)
            } else {
                Position::Line(self.lines)
            };
            let next = openings.get(index + 1);
            let body = &text[opening.end..next.map_or(text.len(), |next| next.start)];
            let fields = Fields::read(body, opening.style, next.is_none());
            if next.is_none() && fields.seem_cut_off(&earlier) {
                report_cut(dlp::id(opening.number), &fields, at, sink)?;
            }
            earlier.add(&fields);
            self.record(dlp::id(opening.number), &fields, heading, at, sink)?;
        }
        self.lines += text[counted..].matches('\n').count();
        let Some(count) = heading.count.filter(|&count| count != openings.len()) else {
            return Ok(());
        };
        let cause = if count > openings.len() {
            ": it may be cut off"
        } else {
            ""
        };
        let found = openings.len();
        sink.warn(
            Position::Whole,
            format!(
                "the heading counts {count} pieces of evidence, but the page has {found}{cause}"
            ),
        )
    }

    fn record(
        &mut self,
        id: String,
        fields: &Fields,
        heading: &Heading,
        at: Position,
        sink: &mut Sink,
    ) -> Result {
        if self.records.has_seen(&id) {
            return sink.warn(at, format!("{id} stands here again; the first is used"));
        }
        if fields.values.is_empty() {
            return sink.warn(at, format!("{id} has no fields, and is left out"));
        }
        let mut record = Record {
            id,
            ..Record::default()
        };
        for (field, text) in heading
            .implied
            .iter()
            .map(|(field, name)| (field, name.as_str()))
            .chain(fields.iter())
        {
            match field {
                _ if text.len() > limits::FIELD => {
                    return sink
                        .fault(at, limits::exceeded(&format!("its {field}"), limits::FIELD));
                }
                Field::Sources => dlp::fill(
                    &mut record,
                    field,
                    &one_line(text).replace(" , ", "\n"),
                    at,
                    sink,
                )?,
                Field::Extra(_) => {
                    sink.warn(
                        at,
                        format!(
                            "{}: {} has no label that we know, and is kept as {field}",
                            record.id,
                            quoted(text)
                        ),
                    )?;
                    dlp::fill(&mut record, field, text, at, sink)?;
                }
                Field::Location => {
                    dlp::fill(&mut record, field, &without_labels(text), at, sink)?;
                }
                // Some versions of the portal write `BC`, which is no change to a record.
                Field::Date => dlp::fill(
                    &mut record,
                    field,
                    &text.replace("BCE", "BC").replace("BC", "BCE"),
                    at,
                    sink,
                )?,
                _ => dlp::fill(&mut record, field, text, at, sink)?,
            }
        }
        self.records.take(record, None, at, sink)
    }
}
