//! What a reader tells its caller, and where in the file each thing stands.

use std::fmt;
use std::fs::File;
use std::io::Seek;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::evidence::attachment::Picture;
use crate::evidence::claim::Claim;
use crate::evidence::contribution::Contribution;
use crate::evidence::date::NamedPeriod;
use crate::evidence::field::Field;
use crate::evidence::game::Game;
use crate::evidence::place::Area;
use crate::evidence::record::Record;
use crate::evidence::source::Source;

/// One thing that a file holds.
#[derive(Debug)]
pub enum Item {
    Record(Box<Record>),
    Game(Box<Game>),
    Source(Box<Source>),
    Claim(Box<Claim>),
    /// An addition to the gazetteer.
    Area(Area),
    Period(NamedPeriod),
    /// The text of a ruleset file, which the catalogue validates.
    Ruleset(String),
    /// The bytes of an attachment, which come before its record.
    Picture(Picture),
    Contribution(Box<Contribution>),
}

impl From<Game> for Item {
    fn from(game: Game) -> Item {
        Item::Game(Box::new(game))
    }
}

/// One step in the reading of a file.
#[derive(Debug)]
pub enum Event {
    /// What the file turned out to be, in words: `CSV, semicolons, UTF-8`.
    Format(String),
    /// Each heading of a table, with the field that it fills.
    Columns(Vec<(String, String)>),
    /// The records that follow may have more values of this field than they give.
    Partial(Field),
    /// The file breaks off in this field of the record with this id, which follows.
    CutOff(String, Field),
    Item(Item, Locus),
    /// Something was kept, but deserves a look.
    Warning(Remark),
    /// A row or entry was left out, and reading goes on to find the rest.
    Fault(Remark),
    /// How much of the file has been read, from 0 to 1.
    Progress(f64),
}

/// A place in a file: `finds.csv, row 7, column "latitude"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Locus {
    /// The file's name, with the sheet or the member of an archive.
    pub file: Arc<str>,
    pub position: Position,
    pub column: Option<String>,
}

/// Lines, rows and entries are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Whole,
    Line(usize),
    Row(usize),
    Entry(usize),
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Position::Whole => f.write_str("the start"),
            Position::Line(n) => write!(f, "line {n}"),
            Position::Row(n) => write!(f, "row {n}"),
            Position::Entry(n) => write!(f, "entry {n}"),
        }
    }
}

impl Locus {
    pub fn in_column(&self, heading: &str) -> Locus {
        Locus {
            column: Some(heading.to_owned()),
            ..self.clone()
        }
    }

    pub fn remark(self, message: impl ToString) -> Remark {
        Remark {
            locus: self,
            message: message.to_string(),
        }
    }

    /// The error that refuses the whole file because of what stands here.
    pub fn refusal(self, message: impl ToString) -> Error {
        Error::Refused(self.remark(message))
    }
}

impl fmt::Display for Locus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.file)?;
        if self.position != Position::Whole {
            write!(f, ", {}", self.position)?;
        }
        match &self.column {
            Some(heading) => write!(f, ", column {heading:?}"),
            None => Ok(()),
        }
    }
}

/// A warning or a fault, with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub locus: Locus,
    pub message: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.locus, self.message)
    }
}

/// Why a file was not read to its end.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Nothing in the file can be trusted, whatever `--skip-invalid` says.
    #[error("{0}")]
    Refused(Remark),
    /// The caller answered an event with `Break`.
    #[error("the import was stopped")]
    Stopped,
}

pub type Result<T = ()> = std::result::Result<T, Error>;

/// Where a reader puts what it finds.
pub struct Sink<'a> {
    file: Arc<str>,
    gauge: Option<Gauge>,
    listener: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
}

impl<'a> Sink<'a> {
    pub fn new(file: &str, listener: &'a mut dyn FnMut(Event) -> ControlFlow<()>) -> Sink<'a> {
        Sink {
            file: file.into(),
            gauge: None,
            listener,
        }
    }

    /// The sink for a sheet of this file, or a member of it.
    pub fn part(&mut self, name: &str) -> Sink<'_> {
        Sink {
            file: format!("{}, {name}", self.file).into(),
            gauge: self.gauge.clone(),
            listener: self.listener,
        }
    }

    /// Tells of progress from now on, by how far this file has been read.
    pub fn watch(&mut self, file: &File) {
        self.gauge = Gauge::new(file);
    }

    pub fn at(&self, position: Position) -> Locus {
        Locus {
            file: self.file.clone(),
            position,
            column: None,
        }
    }

    pub fn send(&mut self, event: Event) -> Result {
        match (self.listener)(event) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Stopped),
        }
    }

    pub fn item(&mut self, position: Position, item: Item) -> Result {
        if let Some(share) = self.gauge.as_mut().and_then(Gauge::tick) {
            self.send(Event::Progress(share))?;
        }
        self.send(Event::Item(item, self.at(position)))
    }

    pub fn warn(&mut self, position: Position, message: impl ToString) -> Result {
        self.send(Event::Warning(self.at(position).remark(message)))
    }

    pub fn fault(&mut self, position: Position, message: impl ToString) -> Result {
        self.send(Event::Fault(self.at(position).remark(message)))
    }

    /// For `map_err`: refuses the file with an error that has no place in it.
    pub fn failure<E: ToString>(&self) -> impl FnOnce(E) -> Error {
        |error| self.refusal(Position::Whole, error)
    }

    pub fn refusal(&self, position: Position, message: impl ToString) -> Error {
        self.at(position).refusal(message)
    }
}

/// A second handle on a file shares its offset, so no reader need count bytes.
#[derive(Clone)]
struct Gauge {
    file: Arc<File>,
    length: u64,
    items: usize,
}

impl Gauge {
    fn new(file: &File) -> Option<Gauge> {
        let length = file.metadata().ok()?.len().max(1);
        Some(Gauge {
            file: Arc::new(file.try_clone().ok()?),
            length,
            items: 0,
        })
    }

    /// The share that has been read, once in every few hundred items.
    fn tick(&mut self) -> Option<f64> {
        self.items += 1;
        self.items.is_multiple_of(256).then_some(())?;
        Some((self.file.stream_position().ok()? as f64 / self.length as f64).min(1.0))
    }
}
