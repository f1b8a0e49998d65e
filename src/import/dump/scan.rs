//! The rows of the wanted tables in a dump by phpMyAdmin or mysqldump.

use std::collections::HashMap;
use std::io::{self, BufRead};
use std::rc::Rc;

use super::lexer::{Lexer, Token, cut_off};

pub struct Row {
    pub line: usize,
    columns: Rc<[String]>,
    values: Vec<Option<String>>,
}

impl Row {
    /// The columns that are neither NULL nor blank, with their values trimmed.
    pub fn cells(&self) -> impl Iterator<Item = (&str, &str)> {
        let cells = self.columns.iter().zip(&self.values);
        let cells =
            cells.filter_map(|(column, value)| Some((column.as_str(), value.as_deref()?.trim())));
        cells.filter(|(_, value)| !value.is_empty())
    }

    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    pub fn has_column(&self, column: &str) -> bool {
        self.columns
            .iter()
            .any(|name| name.eq_ignore_ascii_case(column))
    }

    pub fn get(&self, column: &str) -> Option<&str> {
        self.cells()
            .find(|(name, _)| name.eq_ignore_ascii_case(column))
            .map(|(_, value)| value)
    }
}

/// Tables by their names in lower case, which is how Windows servers dump them.
#[derive(Default)]
pub struct Tables(HashMap<String, Table>);

#[derive(Default)]
struct Table {
    declared: Rc<[String]>,
    rows: Vec<Row>,
}

impl Tables {
    pub fn rows(&self, table: &str) -> &[Row] {
        self.0
            .get(&table.to_lowercase())
            .map_or(&[], |table| &table.rows)
    }
}

/// An error comes with its line.
pub fn scan(
    text: impl BufRead,
    wanted: &[&str],
    escapes: bool,
) -> Result<Tables, (usize, io::Error)> {
    let mut scanner = Scanner {
        lexer: Lexer::new(text, escapes),
        wanted,
        tables: Tables::default(),
    };
    match scanner.statements() {
        Ok(()) => Ok(scanner.tables),
        Err(error) => Err((scanner.lexer.line, error)),
    }
}

struct Scanner<'a, R: BufRead> {
    lexer: Lexer<R>,
    wanted: &'a [&'a str],
    tables: Tables,
}

const ROUTINES: [&str; 4] = ["PROCEDURE", "FUNCTION", "TRIGGER", "EVENT"];

fn is_any(word: &str, keywords: &[&str]) -> bool {
    keywords
        .iter()
        .any(|keyword| word.eq_ignore_ascii_case(keyword))
}

fn malformed(expected: &str) -> io::Error {
    io::Error::other(format!(
        "this is not SQL as a dump has it: expected {expected}"
    ))
}

impl<R: BufRead> Scanner<'_, R> {
    /// A dump saves the client's character set first and restores it last,
    /// which shows whether it was cut off between two statements.
    fn statements(&mut self) -> io::Result<()> {
        let mut awaits_end = false;
        while let Some(token) = self.lexer.next()? {
            match token {
                Token::Comment(text) if text.contains("@OLD_CHARACTER_SET_CLIENT") => {
                    awaits_end = text.contains("@OLD_CHARACTER_SET_CLIENT=");
                }
                Token::Comment(text) => self.heed_mode(&text),
                Token::Mark(b';') => {}
                Token::Word(word) if is_any(&word, &["SET"]) => self.set()?,
                Token::Word(word) if is_any(&word, &["DELIMITER"]) => self.skip_routines()?,
                Token::Word(word) if is_any(&word, &["CREATE"]) => self.create()?,
                Token::Word(word) if is_any(&word, &["INSERT", "REPLACE"]) => self.insert()?,
                _ => self.skip_statement()?,
            }
        }
        if awaits_end {
            return Err(io::Error::other(
                "the dump is cut off before its closing statements: download it again",
            ));
        }
        Ok(())
    }

    fn heed_mode(&mut self, setting: &str) {
        self.lexer.escapes &= !setting.contains("NO_BACKSLASH_ESCAPES");
    }

    fn set(&mut self) -> io::Result<()> {
        loop {
            match self.token()? {
                Token::Text(text) | Token::Quoted(text) => self.heed_mode(&text),
                Token::Mark(b';') => return Ok(()),
                _ => {}
            }
        }
    }

    /// A dump changes the delimiter only round procedures and triggers, whose
    /// statements are not run.
    fn skip_routines(&mut self) -> io::Result<()> {
        let mut is_inside = self
            .lexer
            .rest_of_line()?
            .is_some_and(|mark| mark.trim() != ";");
        while is_inside {
            let line = self.lexer.rest_of_line()?.ok_or_else(cut_off)?;
            let words = Vec::from_iter(line.split_whitespace().take(3));
            is_inside = !matches!(words[..], [word, ";"] if is_any(word, &["DELIMITER"]));
        }
        Ok(())
    }

    /// Skips a routine that has no delimiter of its own, by its `BEGIN` and `END`.
    fn skip_routine(&mut self) -> io::Result<()> {
        let (mut depth, mut behind_end) = (0, false);
        loop {
            let word = match self.token()? {
                Token::Mark(b';') if depth <= 0 => return Ok(()),
                Token::Word(word) => word,
                _ => String::new(),
            };
            let opens = match behind_end {
                // `END IF` closed no block after all.
                true => is_any(&word, &["IF", "LOOP", "WHILE", "REPEAT"]),
                false => is_any(&word, &["BEGIN", "CASE"]),
            };
            behind_end = is_any(&word, &["END"]);
            depth += i32::from(opens) - i32::from(behind_end);
        }
    }

    fn token(&mut self) -> io::Result<Token> {
        loop {
            match self.lexer.next()?.ok_or_else(cut_off)? {
                Token::Comment(_) => {}
                token => return Ok(token),
            }
        }
    }

    fn skip_statement(&mut self) -> io::Result<()> {
        self.lexer.skipping = true;
        while self.token()? != Token::Mark(b';') {}
        self.lexer.skipping = false;
        Ok(())
    }

    /// Reads up to a `(` or `VALUES`. The word before that is the table's name,
    /// if the table is wanted. Otherwise the statement is skipped.
    fn table(&mut self) -> io::Result<Option<(String, Token)>> {
        let mut name = String::new();
        loop {
            match self.token()? {
                Token::Word(word)
                    if is_any(&word, &ROUTINES) && !is_any(&name, &["table", "into", "exists"]) =>
                {
                    return self.skip_routine().map(|()| None);
                }
                // `DEFINER=root@localhost`
                Token::Mark(b'=' | b'@') => {}
                Token::Word(word) | Token::Quoted(word) if !is_any(&word, &["VALUES", "VALUE"]) => {
                    name = word.rsplit('.').next().unwrap_or_default().to_lowercase();
                }
                Token::Mark(b';') => return Ok(None),
                next @ (Token::Word(_) | Token::Mark(b'(')) if is_any(&name, self.wanted) => {
                    return Ok(Some((name, next)));
                }
                _ => return self.skip_statement().map(|()| None),
            }
        }
    }

    /// mysqldump names the columns here only.
    fn create(&mut self) -> io::Result<()> {
        let Some((name, _)) = self.table()? else {
            return Ok(());
        };
        let not_columns = [
            "PRIMARY",
            "KEY",
            "UNIQUE",
            "CONSTRAINT",
            "INDEX",
            "FOREIGN",
            "FULLTEXT",
            "SPATIAL",
            "CHECK",
        ];
        let (mut columns, mut depth, mut opens_definition) = (Vec::new(), 1, true);
        while depth > 0 {
            let token = self.token()?;
            match &token {
                Token::Word(word) if opens_definition && !is_any(word, &not_columns) => {
                    columns.push(word.clone())
                }
                Token::Quoted(name) if opens_definition => columns.push(name.clone()),
                Token::Mark(b'(') => depth += 1,
                Token::Mark(b')') => depth -= 1,
                _ => {}
            }
            opens_definition = depth == 1 && token == Token::Mark(b',');
        }
        self.tables.0.entry(name).or_default().declared = columns.into();
        self.skip_statement()
    }

    fn insert(&mut self) -> io::Result<()> {
        let Some((name, next)) = self.table()? else {
            return Ok(());
        };
        let mut table = self.tables.0.remove(&name).unwrap_or_default();
        let mut columns = table.declared.clone();
        if next == Token::Mark(b'(') {
            columns = self.list()?.into_iter().flatten().collect();
            if !matches!(self.token()?, Token::Word(word) if is_any(&word, &["VALUES", "VALUE"])) {
                return Err(malformed("VALUES"));
            }
        }
        loop {
            table.rows.push(self.row(&columns)?);
            match self.token()? {
                Token::Mark(b',') => {}
                Token::Mark(b';') => break,
                _ => return Err(malformed("`,` or `;` behind a row")),
            }
        }
        self.tables.0.insert(name, table);
        Ok(())
    }

    fn row(&mut self, columns: &Rc<[String]>) -> io::Result<Row> {
        if self.token()? != Token::Mark(b'(') {
            return Err(malformed("`(` before a row"));
        }
        let (line, values) = (self.lexer.line, self.list()?);
        if values.len() != columns.len() {
            return Err(malformed(&format!(
                "{} values, one for each column, and not {}",
                columns.len(),
                values.len()
            )));
        }
        Ok(Row {
            line,
            columns: columns.clone(),
            values,
        })
    }

    /// The values up to a `)`. Of `_binary 'x'` or `b'1'` the last part counts.
    fn list(&mut self) -> io::Result<Vec<Option<String>>> {
        let (mut values, mut value) = (Vec::new(), None);
        loop {
            match self.token()? {
                Token::Word(word) if is_any(&word, &["NULL"]) => value = None,
                Token::Word(text) | Token::Text(text) | Token::Quoted(text) => value = Some(text),
                Token::Mark(b',') => values.push(value.take()),
                Token::Mark(b')') => break,
                _ => return Err(malformed("a value")),
            }
        }
        values.push(value);
        Ok(values)
    }
}
