//! Keeps text from a file as text, where a terminal, an XML parser or a
//! spreadsheet would take it for an order.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

/// The text with `\u001b` for each code that a terminal obeys or XML forbids.
/// In a string of JSON or TOML, that still means the same character.
pub fn text(text: &str) -> Cow<'_, str> {
    escaped(text, false)
}

fn escaped(text: &str, keep_styles: bool) -> Cow<'_, str> {
    let is_code = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    let codes = text.match_indices(is_code).filter(|&(at, _)| {
        !(text[at..].starts_with("\r\n") || (keep_styles && is_style(&text[at..])))
    });
    let (mut escaped, mut done) = (String::new(), 0);
    for (at, code) in codes {
        escaped += &text[done..at];
        escaped.extend(code.chars().map(|c| format!("\\u{:04x}", u32::from(c))));
        done = at + code.len();
    }
    match done {
        0 => text.into(),
        _ => (escaped + &text[done..]).into(),
    }
}

/// What follows `ESC [`, parted where its numbers end.
fn parameters(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix("\u{1b}[")?;
    let is_parameter = |byte: &u8| byte.is_ascii_digit() || *byte == b';';
    Some(rest.split_at(rest.bytes().take(40).take_while(is_parameter).count()))
}

/// Whether the text opens by setting a colour or a weight. Blinking and hiding are neither.
fn is_style(text: &str) -> bool {
    parameters(text).is_some_and(|(numbers, rest)| {
        let effects = numbers
            .split(';')
            .map(|number| number.trim_start_matches('0'));
        let mut effects = effects.take_while(|effect| !matches!(*effect, "38" | "48"));
        rest.starts_with('m') && !effects.any(|effect| matches!(effect, "5" | "6" | "8"))
    })
}

/// A writer that passes everything through [`text`].
pub struct Escaped<W> {
    out: W,
    keep_styles: bool,
    /// The start of a character, a line's end or a style, until the rest of it comes.
    unfinished: Vec<u8>,
}

impl<W: Write> Escaped<W> {
    pub fn new(out: W) -> Escaped<W> {
        Escaped {
            out,
            keep_styles: false,
            unfinished: Vec::new(),
        }
    }

    /// The same, but for the codes of colour and weight.
    pub fn styled(out: W) -> Escaped<W> {
        Escaped {
            keep_styles: true,
            ..Escaped::new(out)
        }
    }

    fn pass_on(&mut self, length: usize) -> io::Result<()> {
        let text = String::from_utf8_lossy(&self.unfinished[..length]);
        let written = self
            .out
            .write_all(escaped(&text, self.keep_styles).as_bytes());
        self.unfinished.drain(..length);
        written
    }
}

impl<W: Write> Write for Escaped<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unfinished.extend_from_slice(bytes);
        let whole = self.unfinished.utf8_chunks().last();
        let (tail, cut) = whole.map_or(("", 0), |last| (last.valid(), last.invalid().len()));
        let is_open = |code: &&str| {
            matches!(*code, "\r" | "\u{1b}")
                || parameters(code).is_some_and(|(_, rest)| rest.is_empty())
        };
        let last_code = tail.rfind(['\r', '\u{1b}']).map(|at| &tail[at..]);
        let open = last_code.filter(is_open).map_or(0, str::len);
        self.pass_on(self.unfinished.len() - cut - open)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on(self.unfinished.len())?;
        self.out.flush()
    }
}

const FORMULA_SIGNS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A spreadsheet runs a cell that opens like a formula, unless an apostrophe
/// leads. Text that already has some gets one more, so that `import` can always
/// take exactly one off.
pub fn cell(text: String) -> String {
    match text.trim_start_matches('\'').starts_with(FORMULA_SIGNS) {
        true => format!("'{text}"),
        false => text,
    }
}

/// A table as CSV, under its notes, with no formula in either.
pub fn table(
    notes: &[String],
    rows: impl IntoIterator<Item = impl Serialize>,
) -> csv::Result<Vec<u8>> {
    let mut unguarded = csv::Writer::from_writer(Vec::new());
    rows.into_iter()
        .try_for_each(|row| unguarded.serialize(row))?;
    let unguarded = unguarded.into_inner().map_err(|error| error.into_error())?;
    let notes: String = notes.iter().map(|note| comment(note)).collect();
    let mut table = csv::Writer::from_writer(notes.into_bytes());
    let mut reader = csv::ReaderBuilder::new();
    for row in reader.has_headers(false).from_reader(&*unguarded).records() {
        table.write_record(row?.iter().map(|text| match text.parse::<f64>() {
            Ok(number) if number.is_finite() => text.to_owned(),
            _ => cell(text.to_owned()),
        }))?;
    }
    Ok(table.into_inner().map_err(|error| error.into_error())?)
}

/// A line that R and pandas skip. A spreadsheet makes cells of it all the same.
fn comment(note: &str) -> String {
    let mut line = "# ".to_owned();
    let mut opens_cell = false;
    for c in note.replace(char::is_whitespace, " ").chars() {
        if opens_cell && FORMULA_SIGNS.contains(&c) {
            line.push('\'');
        }
        opens_cell = matches!(c, ',' | ';') || (opens_cell && matches!(c, ' ' | '"'));
        // An open quotation mark would make one cell of the rows below.
        line.push(if c == '"' { '”' } else { c });
    }
    line + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_escaped_however_the_bytes_arrive() {
        let given = "é\u{1b}[2J\u{9b}\u{1b}[1;31mb\u{1b}[8m\r\n\t\rx\u{ffff}\u{1b}]0;t\u{7}\u{1b}[";
        let styled = "é\\u001b[2J\\u009b\u{1b}[1;31mb\\u001b[8m\r\n\t\\u000dx\\uffff\\u001b]0;t\\u0007\\u001b[";
        for size in 1..given.len() {
            let mut out = Escaped::styled(Vec::new());
            given
                .as_bytes()
                .chunks(size)
                .for_each(|chunk| out.write_all(chunk).unwrap());
            out.flush().unwrap();
            assert_eq!(String::from_utf8(out.out).unwrap(), styled, "{size}");
        }
        assert_eq!(text(given), styled.replace('\u{1b}', "\\u001b"));
    }

    #[test]
    fn json_keeps_its_meaning() {
        let given = "a\u{9b}\u{7f}\\\u{85}\u{1b}";
        let json = serde_json::to_string(given).unwrap();
        assert_eq!(serde_json::from_str::<String>(&text(&json)).unwrap(), given);
    }

    #[test]
    fn a_table_has_no_formula_and_keeps_its_numbers() {
        let notes = ["Guess,=1+1;\n@x, \"-y".to_owned()];
        let table = table(&notes, [("=a", -1.5), ("b,=c", 2.0)]).unwrap();
        let expected = "# Guess,'=1+1; '@x, ”'-y\n'=a,-1.5\n\"b,=c\",2.0\n";
        assert_eq!(String::from_utf8(table).unwrap(), expected);
    }
}
