//! Reads files into `evidence` types, one file a format.
//!
//! [`read`] finds a file's format from its content, and tells a listener of
//! each thing in it as it is met, so that no table is ever held whole.

mod archive;
mod bibliography;
mod bundled;
mod contribution;
mod delimited;
mod dlp;
mod doubts;
mod dump;
mod encoding;
mod event;
mod evidence_file;
mod feature;
mod json;
mod limits;
mod outline;
mod package;
mod portal;
mod record_sink;
mod table;
#[cfg(test)]
mod tests;
mod workbook;

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use crate::evidence::attachment::{LARGEST, Picture};
use crate::evidence::date::Periods;
use crate::evidence::field::Field;
use delimited::Dialect;
use encoding::Text;

pub use bundled::{bundled, bundled_record, claims_in};
pub use encoding::named as encoding_named;
pub use event::{Error, Event, Item, Locus, Position, Remark, Result, Sink};
pub use table::Mapping;

/// What the user adds to a file's own account of itself.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub map: Vec<Mapping>,
    /// Values for the records that have none of their own.
    pub set: Vec<(Field, String)>,
    /// That of a text which does not mark its own.
    pub encoding: Option<&'static encoding_rs::Encoding>,
    /// The periods that dates may name.
    pub periods: Periods,
}

/// Reads a file, a data package's folder, or standard input for `-`.
pub fn read(
    path: &Path,
    options: &Options,
    listener: &mut dyn FnMut(Event) -> ControlFlow<()>,
) -> Result {
    let mut sink = Sink::new(&name(path), listener);
    if package::is_package(path) {
        return package::read(path, &mut sink);
    }
    let file = open(path).map_err(sink.failure())?;
    read_file(file, false, options, &mut sink)
}

/// Reads a plain text in any encoding, for a record's content.
pub fn read_text(path: &Path) -> Result<String> {
    let mut deaf = |_| ControlFlow::Continue(());
    let mut sink = Sink::new(&name(path), &mut deaf);
    let file = open(path).map_err(sink.failure())?;
    Text::new(file, None, &mut sink)?
        .whole(limits::FIELD)
        .map_err(sink.failure())
}

/// Reads no more than it takes to know that a picture is too large.
pub fn read_picture(path: &Path) -> io::Result<Picture> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(LARGEST as u64 + 1)
        .read_to_end(&mut bytes)?;
    Picture::new(bytes).map_err(io::Error::other)
}

fn name(path: &Path) -> String {
    if path == "-" {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

/// Formats are found by looking ahead, so a pipe is first copied to a file.
fn open(path: &Path) -> io::Result<File> {
    if path == "-" {
        return spooled(io::stdin().lock());
    }
    let file = File::open(path)?;
    match file.metadata()? {
        kind if kind.is_file() => Ok(file),
        kind if kind.is_dir() => Err(io::Error::other(
            "this is a folder with no datapackage.json: name its files",
        )),
        _ => spooled(file),
    }
}

fn spooled(stream: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    if io::copy(&mut stream.take(limits::UNPACKED as u64 + 1), &mut file)? > limits::UNPACKED as u64
    {
        return Err(io::Error::other(limits::exceeded(
            "what comes through a pipe",
            limits::UNPACKED,
        )));
    }
    Ok(file)
}

fn read_file(mut file: File, is_member: bool, options: &Options, sink: &mut Sink) -> Result {
    sink.watch(&file);
    let mend = match encoding::head(&mut file).map_err(sink.failure())?[..] {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
            return archive::read(file, is_member, options, sink);
        }
        [0x1f, 0x8b, ..] => {
            "it is packed with gzip: unpack it, as in `gunzip -c FILE | ludarium import -`"
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            "it is an old or a locked Office file: save it as XLSX or CSV"
        }
        [b'%', b'P', b'D', b'F', ..] => "it is a PDF: save its text, and use `add --content-file`",
        ref head if head.starts_with(b"SQLite format 3\0") => {
            "it is a database. If it is a catalogue, export it and import that: \
             `ludarium --db FILE export --mine -o work.json` for its keeper's changes, \
             or `--format datapackage -o FOLDER` for all of it"
        }
        _ => return read_decoded(&Text::new(file, options.encoding, sink)?, options, sink),
    };
    Err(sink.refusal(Position::Whole, mend))
}

/// The formats with the surest signs are tried first.
fn read_decoded(text: &Text, options: &Options, sink: &mut Sink) -> Result {
    let head = text.head().map_err(sink.failure())?;
    let whole = |sink: &Sink| text.whole(limits::DOCUMENT).map_err(sink.failure());
    let stream = |sink: &Sink| text.reader().map_err(sink.failure());
    if head.trim().is_empty() {
        Err(sink.refusal(Position::Whole, "the file is empty"))
    } else if contribution::is_contribution(&head) {
        contribution::read(&text.whole(limits::UNPACKED).map_err(sink.failure())?, sink)
    } else if dump::is_dump(&head) {
        dump::read(text, options, sink)
    } else if evidence_file::is_toml(&head) {
        evidence_file::read(&whole(sink)?, options, sink)
    } else if portal::html::is_html(&head) {
        portal::read(&portal::html::text(&whole(sink)?), true, options, sink)
    } else if let Some(format) = bibliography::Format::detect(&head) {
        bibliography::read(format, &whole(sink)?, sink)
    } else if json::is_lines(&head) {
        sink.send(Event::Format("JSON Lines".to_owned()))?;
        json::read_lines(stream(sink)?, options, sink)
    } else if json::is_json(&head) {
        sink.send(Event::Format("JSON".to_owned()))?;
        json::read(stream(sink)?, options, sink)
    } else {
        let dialect = Dialect::sniff(&head, options);
        let has_header = dialect.is_some_and(|dialect| dialect.fields > 2);
        if portal::is_page(&head) || (!has_header && portal::has_records(&head)) {
            return portal::read(&whole(sink)?, false, options, sink);
        }
        let cause = "this is no format of evidence that Ludarium reads; for a plain text, use `add --content-file`";
        delimited::read(
            text,
            dialect.ok_or_else(|| sink.refusal(Position::Whole, cause))?,
            options,
            sink,
        )
    }
}
