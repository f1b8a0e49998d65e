//! JSON: an array of records, JSON Lines, one record, or GeoJSON. Keys are
//! treated as a table's headings are.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::io::{BufRead, Read};
use std::rc::Rc;

use serde::de::{self, DeserializeOwned, Deserializer as _, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::feature::out_of_feature;
use super::record_sink::RecordSink;
use super::table::{Layout, Row, Survey, unused_mapping};
use super::{Error, Event, Item, Options, Position, Result, Sink, limits, outline};
use crate::evidence::field::Field;
use crate::evidence::game::Game;
use crate::evidence::place::Area;
use crate::evidence::source::Citation;

/// So many layouts are remembered at a time.
const LAYOUTS: usize = 256;

type Object = Map<String, Value>;

/// Whether a text opens as JSON does.
pub fn is_json(head: &str) -> bool {
    let mut marks = head.chars().filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (
            Some('[' | '{'),
            None | Some('[' | ']' | '{' | '}' | '"' | '\'' | '0'..='9')
        )
    )
}

/// Whether its first line holds a whole object, with more to come.
pub fn is_lines(head: &str) -> bool {
    let mut lines = head.lines().map(str::trim).filter(|line| !line.is_empty());
    lines
        .next()
        .is_some_and(|line| serde_json::from_str::<Object>(line).is_ok())
        && lines.next().is_some()
}

/// Reads any JSON. An array is streamed; an object is held whole.
pub fn read(mut text: impl BufRead, options: &Options, sink: &mut Sink) -> Result {
    let is_array = text
        .fill_buf()
        .map_err(sink.failure())?
        .trim_ascii_start()
        .starts_with(b"[");
    let mut reader = Reader::new(options);
    let mut json = serde_json::Deserializer::from_reader(text);
    if is_array {
        let mut stopped = None;
        let array = Array {
            reader: &mut reader,
            sink,
            stopped: &mut stopped,
        };
        let outcome = json.deserialize_seq(array).and_then(|()| json.end());
        outcome.map_err(|error| stopped.unwrap_or_else(|| syntax(&error, sink)))?;
    } else {
        for value in json.into_iter() {
            reader.document(value.map_err(|error| syntax(&error, sink))?, sink)?;
        }
    }
    reader.finish(sink)
}

/// Reads JSON Lines, in which a bad line spoils no other.
pub fn read_lines(mut text: impl BufRead, options: &Options, sink: &mut Sink) -> Result {
    let mut reader = Reader::new(options);
    for at in (1..).map(Position::Line) {
        let mut line = Vec::new();
        match text
            .by_ref()
            .take(limits::ROW as u64)
            .read_until(b'\n', &mut line)
            .map_err(sink.failure())?
        {
            0 => break,
            limits::ROW => return Err(sink.refusal(at, limits::exceeded("the line", limits::ROW))),
            _ if line.trim_ascii().is_empty() => {}
            _ => match serde_json::from_slice(line.trim_ascii_end()) {
                Ok(value) => reader.entry(value, at, sink)?,
                Err(error) => sink.fault(at, cause(&error))?,
            },
        }
    }
    reader.finish(sink)
}

fn syntax(error: &serde_json::Error, sink: &Sink) -> Error {
    sink.refusal(Position::Line(error.line().max(1)), cause(error))
}

fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    match message.split(" at line ").next().unwrap_or_default() {
        _ if error.is_eof() => "the JSON is cut off".to_owned(),
        "recursion limit exceeded" => "the JSON is nested past the limit of 127 levels".to_owned(),
        cause => format!("this is not JSON at character {}: {cause}", error.column()),
    }
}

/// Hands the elements of an array on as serde meets them.
struct Array<'a, 'b, 'c> {
    reader: &'a mut Reader<'b>,
    sink: &'a mut Sink<'c>,
    /// Our own error, which serde has no room for.
    stopped: &'a mut Option<Error>,
}

impl<'de> Visitor<'de> for Array<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array of records")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> std::result::Result<(), A::Error> {
        while let Some(value) = elements.next_element()? {
            if let Err(error) = self.reader.next_entry(value, self.sink) {
                *self.stopped = Some(error);
                return Err(de::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}

struct Reader<'a> {
    options: &'a Options,
    records: RecordSink<'a>,
    entries: usize,
    /// Records with the same keys share a layout.
    layouts: HashMap<Vec<String>, Rc<Layout>>,
    /// Every key so far with its fate, to be told at the end.
    columns: Vec<(String, String)>,
    games: HashSet<String>,
    survey: Survey,
    /// The outlines so far, to be told at the end.
    areas: Vec<Area>,
}

impl<'a> Reader<'a> {
    fn new(options: &'a Options) -> Reader<'a> {
        Reader {
            options,
            records: RecordSink::new(options),
            entries: 0,
            layouts: HashMap::new(),
            columns: Vec::new(),
            games: HashSet::new(),
            survey: Survey::default(),
            areas: Vec::new(),
        }
    }

    /// One record, or a wrapper around many: `{"records": […]}`.
    fn document(&mut self, mut value: Value, sink: &mut Sink) -> Result {
        let is_list = |value: &&mut Value| {
            value
                .as_array()
                .is_some_and(|list| list.iter().all(Value::is_object))
        };
        let wrappers = [
            "records", "evidence", "features", "items", "data", "results", "rows", "objects",
            "entries",
        ];
        let object = value
            .as_object_mut()
            .filter(|object| !object.contains_key("game"));
        let mut lists = object
            .into_iter()
            .flatten()
            .filter(|(key, _)| wrappers.contains(&key.to_lowercase().as_str()));
        match lists
            .find_map(|(_, list)| Some(list).filter(is_list))
            .map(Value::take)
        {
            Some(Value::Array(list)) => list
                .into_iter()
                .try_for_each(|value| self.next_entry(value, sink)),
            _ => self.next_entry(value, sink),
        }
    }

    fn next_entry(&mut self, value: Value, sink: &mut Sink) -> Result {
        self.entries += 1;
        self.entry(value, Position::Entry(self.entries), sink)
    }

    fn entry(&mut self, value: Value, at: Position, sink: &mut Sink) -> Result {
        let Value::Object(object) = value else {
            return sink.fault(at, "this is no record: a record is an object, in {braces}");
        };
        // With `--set` or `--map`, the user has records in mind.
        let may_be_area = self.options.set.is_empty() && self.options.map.is_empty();
        match outline::area(&object).filter(|_| may_be_area) {
            Some(Ok(area)) => {
                outline::gather(&mut self.areas, area);
                return Ok(());
            }
            Some(Err(fault)) => return sink.fault(at, fault),
            None => {}
        }
        let mut object = out_of_feature(object);
        let citations = take::<Vec<Citation>>(&mut object, "sources", are_citations).transpose();
        let game = take::<Game>(&mut object, "game_details", Value::is_object).transpose();
        let (citations, game) = match (citations, game) {
            (Ok(citations), Ok(game)) => (citations.unwrap_or_default(), game),
            (Err(error), _) => return sink.fault(at, format!("in `sources`, {error}")),
            (_, Err(error)) => return sink.fault(at, format!("in `game_details`, {error}")),
        };
        let attachments = match take(&mut object, "attachments", are_attachments).transpose() {
            Ok(attachments) => attachments.unwrap_or_default(),
            Err(error) => return sink.fault(at, format!("in `attachments`, {error}")),
        };
        let (keys, texts): (Vec<_>, Vec<_>) = cells(object).unzip();
        if keys.len() > limits::COLUMNS {
            return sink.fault(
                at,
                format!("it has more than the limit of {} keys", limits::COLUMNS),
            );
        }
        let layout = self.layout(keys);
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        let mut row = Row::read(&layout, &texts);
        if !row.report(at, sink)? {
            return Ok(());
        }
        self.survey.see(&row, &texts, at);
        row.record.sources.extend(citations);
        row.record.attachments = attachments;
        if let Some((game, name)) = game.zip(row.record.game.clone())
            && self.games.insert(name.clone())
        {
            sink.item(at, Item::from(Game { name, ..game }))?;
        }
        self.records.take(row.record, row.key.as_deref(), at, sink)
    }

    fn layout(&mut self, keys: Vec<String>) -> Rc<Layout> {
        if self.layouts.len() > LAYOUTS {
            self.layouts.clear();
        }
        let layout = self.layouts.entry(keys).or_insert_with_key(|keys| {
            let keys: Vec<_> = keys.iter().map(String::as_str).collect();
            let layout = Layout::new(&keys, self.options);
            for column in layout.describe() {
                if self.columns.len() < limits::COLUMNS
                    && self.columns.iter().all(|(key, _)| *key != column.0)
                {
                    self.columns.push(column);
                }
            }
            Rc::new(layout)
        });
        layout.clone()
    }

    fn finish(self, sink: &mut Sink) -> Result {
        let keys: Vec<_> = self.columns.iter().map(|(key, _)| key.clone()).collect();
        if let Some(cause) = unused_mapping(&keys, self.options) {
            return Err(sink.refusal(Position::Whole, cause));
        }
        sink.send(Event::Columns(self.columns))?;
        for area in self.areas {
            sink.item(Position::Whole, Item::Area(area.completed()))?;
        }
        self.survey.finish(self.options, sink)?;
        self.records.finish(sink)
    }
}

/// Takes the value of a key out of a record, if it has the shape of our export.
fn take<T: DeserializeOwned>(
    object: &mut Object,
    key: &str,
    is_ours: fn(&Value) -> bool,
) -> Option<serde_json::Result<T>> {
    object.get(key).filter(|value| is_ours(value))?;
    object.shift_remove(key).map(serde_json::from_value)
}

fn are_citations(list: &Value) -> bool {
    list.as_array()
        .is_some_and(|list| list.iter().all(|source| source.get("text").is_some()))
}

fn are_attachments(list: &Value) -> bool {
    list.as_array()
        .is_some_and(|list| list.iter().all(|picture| picture.get("sha256").is_some()))
}

/// A record's keys and values, as the headings and cells of a row.
fn cells(object: Object) -> impl Iterator<Item = (String, String)> {
    object
        .into_iter()
        .flat_map(|(key, value)| match (key.as_str(), value) {
            ("extra", Value::Object(extra)) => extra
                .into_iter()
                .map(|(heading, value)| (Field::Extra(heading).to_string(), text(value)))
                .collect(),
            ("date", Value::Object(mut date)) => {
                date.shift_remove("inferred");
                if date.contains_key("start_year") {
                    date.shift_remove("edtf");
                }
                let heading = |key: String| {
                    if key == "text" {
                        "date".to_owned()
                    } else {
                        key
                    }
                };
                date.into_iter()
                    .map(|(key, value)| (heading(key), text(value)))
                    .collect()
            }
            (_, value) => vec![(key, text(value))],
        })
}

/// Lists of words stand one to a line; anything deeper stays JSON.
fn text(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(list) if list.iter().all(Value::is_string) => {
            list.into_iter().map(text).collect::<Vec<_>>().join("\n")
        }
        other => other.to_string(),
    }
}
