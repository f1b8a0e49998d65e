//! The tokens of MySQL, read from a stream.

use std::io::{self, BufRead, Bytes};
use std::iter::Peekable;

use crate::import::limits;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A keyword, a number, or a name with or without its backticks.
    Word(String),
    Text(String),
    /// What stands in double quotes: a name in ANSI SQL, and else a text.
    Quoted(String),
    Mark(u8),
    /// What stands in `/* */`.
    Comment(String),
}

pub struct Lexer<R: BufRead> {
    bytes: Peekable<Bytes<R>>,
    pub line: usize,
    /// Words and texts come back empty, so that tables we do not need cost no memory.
    pub skipping: bool,
    /// A backslash in a text escapes what follows.
    pub escapes: bool,
    buffer: Vec<u8>,
}

pub fn cut_off() -> io::Error {
    io::Error::other("the dump is cut off in the middle of a statement: download it again")
}

impl<R: BufRead> Lexer<R> {
    pub fn new(text: R, escapes: bool) -> Lexer<R> {
        Lexer {
            bytes: text.bytes().peekable(),
            line: 1,
            skipping: false,
            escapes,
            buffer: Vec::new(),
        }
    }

    pub fn next(&mut self) -> io::Result<Option<Token>> {
        while let Some(byte) = self.byte()? {
            let token = match byte {
                _ if byte == b'#' || (byte == b'-' && self.eat(b'-')) => {
                    while self
                        .next_if(|byte| byte != b'\n' && byte != b'\r')
                        .is_some()
                    {}
                    continue;
                }
                _ if byte.is_ascii_whitespace() => continue,
                b'/' if self.eat(b'*') => Token::Comment(self.comment()?),
                b'\'' => Token::Text(self.quoted(byte)?),
                b'"' => Token::Quoted(self.quoted(byte)?),
                b'`' => Token::Word(self.quoted(byte)?),
                _ if byte == b'-' || is_in_word(byte) => Token::Word(self.word(byte)?),
                _ => Token::Mark(byte),
            };
            return Ok(Some(token));
        }
        Ok(None)
    }

    /// The rest of the line as it stands, or `None` at the end of the text.
    pub fn rest_of_line(&mut self) -> io::Result<Option<String>> {
        while let Some(byte) = self.byte()? {
            if byte == b'\n' || byte == b'\r' {
                return Ok(Some(self.kept()));
            }
            self.keep(byte)?;
        }
        Ok(Some(self.kept()).filter(|line| !line.is_empty()))
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.bytes.next().transpose()?;
        self.line += usize::from(byte == Some(b'\n'));
        Ok(byte)
    }

    fn next_if(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        self.bytes
            .next_if(|byte| byte.as_ref().is_ok_and(|&byte| wanted(byte)))?
            .ok()
    }

    fn eat(&mut self, wanted: u8) -> bool {
        self.next_if(|byte| byte == wanted).is_some()
    }

    fn keep(&mut self, byte: u8) -> io::Result<()> {
        if self.buffer.len() >= limits::FIELD {
            return Err(io::Error::other(limits::exceeded("a value", limits::FIELD)));
        }
        self.buffer.extend((!self.skipping).then_some(byte));
        Ok(())
    }

    fn kept(&mut self) -> String {
        let text = String::from_utf8_lossy(&self.buffer).into_owned();
        self.buffer.clear();
        text
    }

    fn word(&mut self, first: u8) -> io::Result<String> {
        self.keep(first)?;
        while let Some(byte) = self.next_if(is_in_word) {
            self.keep(byte)?;
        }
        Ok(self.kept())
    }

    fn comment(&mut self) -> io::Result<String> {
        loop {
            match self.byte()?.ok_or_else(cut_off)? {
                b'*' if self.eat(b'/') => return Ok(self.kept()),
                byte => self.keep(byte)?,
            }
        }
    }

    fn quoted(&mut self, quote: u8) -> io::Result<String> {
        loop {
            let byte = match self.byte()?.ok_or_else(cut_off)? {
                b'\\' if self.escapes && quote != b'`' => match self.byte()?.ok_or_else(cut_off)? {
                    b'n' => b'\n',
                    b'r' => b'\r',
                    b't' => b'\t',
                    // NUL, backspace and Ctrl-Z are nobody's evidence.
                    b'0' | b'b' | b'Z' => continue,
                    escaped => escaped,
                },
                byte if byte == quote && !self.eat(quote) => return Ok(self.kept()),
                byte => byte,
            };
            self.keep(byte)?;
        }
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | 0x80..)
}
