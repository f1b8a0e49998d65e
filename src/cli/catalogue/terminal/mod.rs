//! Writing for a person at a terminal.

mod streams;
mod table;

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::cli::Outcome;

pub use crate::catalogue::wording::counted;
pub use streams::{Out, data, stderr, stdout, unbuffered};
pub use table::{Column, Table};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const HIGHLIGHT: Style = AnsiColor::Yellow.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

/// Longer lines of prose are hard to read, however wide the terminal.
const WIDEST_PROSE: usize = 100;
const NARROWEST: usize = 20;

/// Writes to [`stdout`] and flushes it, so that a failure to is not missed.
pub fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> Outcome {
    let mut out = stdout();
    write(&mut out)?;
    Ok(out.flush()?)
}

pub fn print_data(bytes: &[u8]) -> Outcome {
    let mut out = data();
    out.write_all(bytes)?;
    Ok(out.flush()?)
}

pub fn print_json(value: &impl Serialize) -> Outcome {
    let mut out = data();
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

pub fn note(message: impl Display) {
    tell("note", FAINT, message);
}

pub fn warn(message: impl Display) {
    tell("warning", HIGHLIGHT, message);
}

fn tell(label: &str, style: Style, message: impl Display) {
    let line = format!("{style}{label}:{style:#} {}\n", safe(&message.to_string()));
    // With standard error closed there is nobody left to tell.
    let _ = stderr().write_all(line.as_bytes());
}

/// `COLUMNS`, or else the terminal's width. A pipe has no limit.
pub fn width() -> Option<usize> {
    let told = std::env::var("COLUMNS").ok().and_then(|n| n.parse().ok());
    told.or_else(streams::measured_width)
        .map(|width: usize| width.max(NARROWEST))
}

/// Text from a file, with a mark one column wide for each control code, so
/// that it can be measured, and cannot pass for our own styles.
pub fn safe(text: &str) -> Cow<'_, str> {
    let obeyed = |c: char| c.is_control() && c != '\n' && c != '\t';
    match text.contains(obeyed) {
        true => text.replace(obeyed, "\u{fffd}").into(),
        false => text.into(),
    }
}

/// The text cut to a width, with `…` if it was longer.
pub fn clipped(text: &str, width: usize) -> Cow<'_, str> {
    if text.width() <= width {
        return text.into();
    }
    let mut used = 1;
    let fitting = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used <= width
    });
    fitting.chain(['…']).collect()
}

/// Writes text that may hold styles, wrapped to the terminal. `lead` begins
/// the first line, and the others are indented as far.
pub fn write_wrapped(out: &mut dyn Write, lead: &str, text: &str) -> io::Result<()> {
    let indent = anstream::adapter::strip_str(lead).to_string().width();
    let room = width().map(|width| width.min(WIDEST_PROSE).saturating_sub(indent).max(10));
    // Words stay whole, so that a URL can still be followed.
    let options = room.map(|room| {
        let options = textwrap::Options::new(room).break_words(false);
        options.word_splitter(textwrap::WordSplitter::NoHyphenation)
    });
    let mut lead = lead.to_owned();
    for paragraph in text.split('\n') {
        let wrapped = options
            .as_ref()
            .map(|options| textwrap::wrap(paragraph, options));
        for line in wrapped.unwrap_or_else(|| vec![paragraph.into()]) {
            writeln!(out, "{}", format!("{lead}{line}").trim_end())?;
            lead = " ".repeat(indent);
        }
    }
    Ok(())
}

/// Writes a label with its text beside it. Empty text writes nothing.
pub fn write_field(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    const LABEL: usize = 14;
    let label = safe(label);
    if text.is_empty() {
        Ok(())
    } else if label.width() < LABEL {
        let gap = " ".repeat(LABEL - label.width());
        write_wrapped(out, &format!("{FAINT}{label}{FAINT:#}{gap}"), &safe(text))
    } else {
        writeln!(out, "{FAINT}{label}{FAINT:#}")?;
        write_wrapped(out, &" ".repeat(LABEL), &safe(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_counts_columns_and_not_characters() {
        assert_eq!(clipped("Senet", 5), "Senet");
        assert_eq!(clipped("Chaturanga", 5), "Chat…");
        assert_eq!(clipped("象棋象棋", 6), "象棋…");
    }

    #[test]
    fn control_codes_do_not_reach_the_terminal() {
        assert_eq!(safe("a\u{1b}[2J\tb\n"), "a\u{fffd}[2J\tb\n");
    }
}
