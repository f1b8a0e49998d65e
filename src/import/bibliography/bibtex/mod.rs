//! BibTeX and BibLaTeX.
//!
//! The biblatex crate reads the syntax, an entry at a time so that every fault
//! is found. Its later stages refuse a file for one undefined `@string`, and
//! follow a circular `crossref` until the stack ends, so those are done here.

mod blocks;
mod fields;
mod names;
mod symbols;
mod tex;

use std::collections::{BTreeSet, HashMap};

use biblatex::{Pair, RawBibliography, RawChunk};

use crate::evidence::text::quoted;
use crate::import::{Position, Result, Sink};
use blocks::{blocks, opens};

/// In bytes. `@string`s that each double the last would otherwise fill memory.
const LONGEST_STRING: usize = 10_000;

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

/// Only comments, or a few lines of prose, may come before the first entry.
/// A quotation mark or a tab there shows a table, with an entry in a cell.
pub fn is_one(head: &str) -> bool {
    let lines = super::lines(head).filter(|line| !line.trim_start().starts_with('%'));
    let mut opening = lines
        .take(8)
        .take_while(|line| !line.contains(['"', '\t']) || opens(line).is_some());
    opening.any(|line| opens(line).is_some())
}

/// An entry with its `@string`s filled in. Its fields are still TeX.
struct Entry {
    line: usize,
    kind: String,
    key: String,
    fields: HashMap<String, String>,
    /// The fields that it gives twice, with different values.
    repeated: Vec<String>,
}

#[derive(Default)]
struct Strings {
    defined: HashMap<String, String>,
    undefined: BTreeSet<String>,
}

pub fn read(text: &str, sink: &mut Sink) -> Result {
    let mut strings = Strings::default();
    let mut entries = Vec::new();
    for (line, block) in blocks(text) {
        let block = blocks::with_values_braced(&block);
        let opening = quoted(block.lines().next().unwrap_or(""));
        if let Some(rest) = blocks::stray_fields(&block) {
            let fault = format!(
                "the entry {opening} closes before {}: is a brace too many?",
                quoted(rest)
            );
            sink.fault(Position::Line(line), fault)?;
            continue;
        }
        match RawBibliography::parse(&block) {
            Ok(raw) => entries.extend(strings.resolve(raw, line)),
            Err(error) => {
                let before = block
                    .bytes()
                    .take(error.span.start.min(block.trim_end().len()));
                let at = Position::Line(line + before.filter(|b| *b == b'\n').count());
                let cause = error
                    .kind
                    .to_string()
                    .replace("end of file", "end: is a brace missing?");
                sink.fault(at, format!("in the entry {opening}: {cause}"))?;
            }
        }
    }
    // As in BibTeX, a key's case does not count and its first entry does.
    let keyed = entries.iter().rev().filter(|entry| !entry.key.is_empty());
    let by_key = keyed
        .map(|entry| (entry.key.to_lowercase(), entry))
        .collect();
    for entry in entries
        .iter()
        .filter(|e| !matches!(&*e.kind, "xdata" | "set"))
    {
        fields::draft(entry, &by_key).send(Position::Line(entry.line), sink)?;
    }
    if !strings.undefined.is_empty() {
        let names = Vec::from_iter(strings.undefined).join(", ");
        let warning = format!("no @string defines these, so they stand as written: {names}");
        sink.warn(Position::Whole, warning)?;
    }
    Ok(())
}

impl Strings {
    fn resolve(&mut self, raw: RawBibliography, line: usize) -> Vec<Entry> {
        for pair in &raw.abbreviations {
            let (name, value) = self.expand(pair);
            if value.len() <= LONGEST_STRING {
                self.defined.insert(name, value);
            }
        }
        let entries = raw.entries.iter().map(|raw| {
            let mut entry = Entry {
                line,
                kind: raw.v.kind.v.to_lowercase(),
                key: raw.v.key.v.to_owned(),
                fields: HashMap::new(),
                repeated: Vec::new(),
            };
            let fields = raw.v.fields.iter().map(|pair| self.expand(pair));
            for (name, value) in fields.filter(|(_, value)| !value.trim().is_empty()) {
                match entry.fields.get(&name) {
                    Some(first) if *first != value => entry.repeated.push(name),
                    _ => drop(entry.fields.insert(name, value)),
                }
            }
            entry
        });
        entries.collect()
    }

    fn expand(&mut self, pair: &Pair) -> (String, String) {
        let mut value = String::new();
        for chunk in &pair.value.v {
            match chunk.v {
                RawChunk::Normal(text) => value += text,
                RawChunk::Abbreviation(name) => match self.defined.get(&name.to_lowercase()) {
                    Some(text) if value.len() <= LONGEST_STRING => value += text,
                    _ => {
                        if !MONTHS.contains(&name.to_lowercase().as_str()) {
                            self.undefined.insert(name.to_owned());
                        }
                        value += name;
                    }
                },
            }
        }
        (pair.key.v.to_lowercase(), value)
    }
}
