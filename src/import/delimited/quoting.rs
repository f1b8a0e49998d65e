//! What the `csv` crate does not tell: it never fails, so one lost quote would
//! swallow the rows behind it unnoticed, and it does not count empty rows.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use crate::import::limits;

pub const STRAY: &str = "a quoted cell goes on behind its closing quote: \
    close the quote that was left open, or double the quotes inside the cell";
const UNCLOSED: &str = "a quote is never closed: the file is cut off, or the quote is missing";

#[derive(Clone, Copy, PartialEq)]
enum State {
    RowStart,
    CellStart,
    Bare,
    Quoted,
    /// Behind a quote that either closes the cell or is the first of two.
    Closed,
}

/// Passes a text on to the CSV parser, less the spaces around its quotes, and
/// notes the number of each row and any flaw in it.
pub struct Watched<R> {
    text: R,
    watch: Watch,
}

struct Watch {
    separator: u8,
    quoted: bool,
    state: State,
    behind_cr: bool,
    row: usize,
    row_bytes: usize,
    flaw: Option<&'static str>,
    ended: VecDeque<(usize, Option<&'static str>)>,
}

impl<R> Watched<R> {
    pub fn new(text: R, separator: u8, quoted: bool) -> Watched<R> {
        let (state, ended) = (State::RowStart, VecDeque::new());
        let watch = Watch {
            separator,
            quoted,
            state,
            behind_cr: false,
            row: 1,
            row_bytes: 0,
            flaw: None,
            ended,
        };
        Watched { text, watch }
    }

    /// The number and the flaw of the row that the parser has just given.
    pub fn next_row(&mut self) -> (usize, Option<&'static str>) {
        let watch = &mut self.watch;
        // The last row may have no line end.
        let flaw = if watch.state == State::Quoted {
            Some(UNCLOSED)
        } else {
            watch.flaw
        };
        watch.ended.pop_front().unwrap_or((watch.row, flaw))
    }
}

impl Watch {
    /// Copies the bytes that are to be passed on, and counts them.
    fn copy(&mut self, mut bytes: &[u8], out: &mut [u8]) -> usize {
        let mut written = 0;
        while let [byte, rest @ ..] = bytes {
            out[written] = *byte;
            written += usize::from(self.step(*byte));
            bytes = rest;
            // Most of a file is prose in quotes, where only a quote matters.
            if self.state == State::Quoted {
                let prose = memchr::memchr(b'"', rest).unwrap_or(rest.len());
                out[written..][..prose].copy_from_slice(&rest[..prose]);
                (written, bytes) = (written + prose, &rest[prose..]);
                self.row_bytes += prose;
            }
        }
        written
    }

    /// Whether the byte is to be passed on.
    fn step(&mut self, byte: u8) -> bool {
        let behind_cr = std::mem::replace(&mut self.behind_cr, byte == b'\r');
        self.row_bytes += 1;
        self.state = match (self.state, byte) {
            (State::Quoted, b'"') => State::Closed,
            (State::Quoted, _) => State::Quoted,
            (State::RowStart, b'\n') if behind_cr => State::RowStart,
            (state, b'\n' | b'\r') => {
                if state != State::RowStart {
                    self.ended.push_back((self.row, self.flaw.take()));
                }
                (self.row, self.row_bytes) = (self.row + 1, 0);
                State::RowStart
            }
            _ if byte == self.separator => State::CellStart,
            (State::Bare, _) => State::Bare,
            (_, b' ') => return false,
            (_, b'"') if self.quoted => State::Quoted,
            (State::Closed, _) => {
                self.flaw = Some(STRAY);
                State::Bare
            }
            _ => State::Bare,
        };
        true
    }
}

impl<R: BufRead> Read for Watched<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut written = 0;
        while written == 0 {
            let bytes = self.text.fill_buf()?;
            let count = bytes.len().min(out.len());
            if count == 0 {
                break;
            }
            written = self.watch.copy(&bytes[..count], out);
            self.text.consume(count);
            if self.watch.row_bytes > limits::ROW {
                return Err(io::Error::other(limits::exceeded(
                    &format!("row {}", self.watch.row),
                    limits::ROW,
                )));
            }
        }
        Ok(written)
    }
}
