//! From a text to tokens. No word is passed over.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::token::{Era, Link, Number, Token};
use super::vocabulary::{LONGEST_PHRASE, meaning};
use super::{Periods, Unread};

/// The most words that the name of a period has.
const LONGEST_NAME: usize = 8;
const BETWEEN_WORDS: [char; 5] = ['.', ' ', '-', '\'', '’'];

/// The tokens of a text. Periods are looked for only if it has a word that
/// dates do not use, so that a plain date never pays for their table.
pub fn tokens(text: &str, periods: &Periods) -> Result<Vec<Token>, Unread> {
    let text = plain(text);
    let tokens = Lexer::run(&text, None).or_else(|_| Lexer::run(&text, Some(periods)))?;
    if tokens.contains(&Token::Dynasty) {
        return dynasties(&tokens, periods);
    }
    Ok(tokens)
}

/// The tokens of a text that names no period.
pub fn plain_tokens(text: &str) -> Option<Vec<Token>> {
    Lexer::run(&plain(text), None).ok()
}

fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let chars = text.chars().map(|c| match c {
        '−' | '‐' | '‑' => '-',
        'º' | 'ª' => '°',
        c => c,
    });
    chars.nfkd().filter(|c| !is_combining_mark(*c)).collect()
}

/// Makes a period of each number in `Dynasty 18` or `late 18th-19th Dynasty`.
fn dynasties(tokens: &[Token], periods: &Periods) -> Result<Vec<Token>, Unread> {
    let mut named = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let is_part = matches!(
            tokens.get(at + 1),
            Some(Token::Fraction(_) | Token::HalfOrMiddle)
        );
        match (token, token.count()) {
            (Token::Dynasty, _) => {}
            (_, Some(n)) if !is_part => named.push(periods.dynasty(n).ok_or(Unread::Wording)??),
            _ => named.push(*token),
        }
    }
    let has_period = named.iter().any(|token| matches!(token, Token::Period(..)));
    has_period.then_some(named).ok_or(Unread::Wording)
}

struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    tokens: Vec<Token>,
    /// A full stop was taken to part thousands, which only a year BCE bears out.
    has_dotted_number: bool,
}

impl Lexer<'_> {
    fn run(text: &str, periods: Option<&Periods>) -> Result<Vec<Token>, Unread> {
        let mut lexer = Lexer {
            text,
            rest: text,
            tokens: Vec::with_capacity(8),
            has_dotted_number: false,
        };
        while !lexer.rest.is_empty() {
            match periods.and_then(|periods| lexer.period(periods)) {
                Some(period) => lexer.tokens.push(period?),
                None => lexer.step().ok_or(Unread::Wording)?,
            }
        }
        if lexer.has_dotted_number && !lexer.tokens.contains(&Token::Era(Era::Bce)) {
            return Err(Unread::Wording);
        }
        Ok(lexer.tokens)
    }

    /// Takes the longest name of a period that stands here.
    fn period(&mut self, periods: &Periods) -> Option<Result<Token, Unread>> {
        let ends = word_ends(self.rest, char::is_alphanumeric).take(LONGEST_NAME);
        let names = ends.filter_map(|end| Some((end, periods.named(&self.rest[..end])?)));
        let (end, period) = names.last()?;
        self.rest = &self.rest[end..];
        Some(period)
    }

    fn step(&mut self) -> Option<()> {
        let c = self.rest.chars().next()?;
        if c.is_ascii_digit() {
            return self.numeral();
        }
        if c.is_ascii_alphabetic() {
            return self.words();
        }
        if self.eat("+/-") || self.eat("+-") {
            self.tokens.push(Token::PlusMinus);
            return Some(());
        }
        let tight = self.text[..self.text.len() - self.rest.len()].ends_with(char::is_alphanumeric);
        self.rest = &self.rest[c.len_utf8()..];
        let before_digit = self.rest.starts_with(char::is_numeric);
        let token = match c {
            // TeX's dash, unless the range began with a minus: `-1550--1069`.
            '-' if !self.tokens.contains(&Token::Link(Link::Minus)) && self.eat("-") => {
                Token::Link(Link::To)
            }
            '-' if tight && self.rest.starts_with(char::is_alphanumeric) => {
                Token::Link(Link::Hyphen)
            }
            '-' if before_digit => Token::Link(Link::Minus),
            '-' | '–' | '—' | '‒' | '―' => Token::Link(Link::To),
            '/' => Token::Link(Link::Slash),
            '&' => Token::Link(Link::And),
            '?' | '~' | '≈' => Token::Circa,
            // Behind a year, it may point either way.
            '<' | '>' if self.rest.trim().is_empty() && !self.tokens.is_empty() => return None,
            '<' | '≤' => Token::Before,
            // A sign, as in ISO 8601's `+1283`.
            '+' if before_digit && !tight => return Some(()),
            '>' | '≥' | '+' => Token::After,
            '±' => Token::PlusMinus,
            '.' if self.eat(".") => {
                self.eat(".");
                Token::Link(Link::To)
            }
            // The century is left out of `'92`, and of the Italian `'400`.
            '\'' | '’' if before_digit => return None,
            '°' => return matches!(self.tokens.last(), Some(Token::Ordinal(_))).then_some(()),
            '.' | ',' | '\'' | '’' | '[' | ']' => return Some(()),
            _ => return c.is_whitespace().then_some(()),
        };
        self.tokens.push(token);
        Some(())
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let head = self.rest.get(..prefix.len());
        let found = head.is_some_and(|head| head.eq_ignore_ascii_case(prefix));
        if found {
            self.rest = &self.rest[prefix.len()..];
        }
        found
    }

    /// Takes the ending of an ordinal. English ones may run on, as in `19thC`.
    fn ordinal_ending(&mut self) -> bool {
        if ["st", "nd", "rd", "th", "°", ".°"]
            .iter()
            .any(|end| self.eat(end))
        {
            return true;
        }
        let word = word_ends(self.rest, |c| c.is_ascii_alphabetic()).next();
        let word = &self.rest[..word.unwrap_or(0)];
        ["e", "eme", "ieme", "er", "ere", "re", "nde"].contains(&word) && self.eat(word)
    }

    fn numeral(&mut self) -> Option<()> {
        if let Some((day, rest)) = day(self.rest) {
            self.tokens.push(Token::Day(day));
            let behind = behind_time(rest);
            self.tokens.extend(behind.map(|_| Token::Time));
            self.rest = behind.unwrap_or(rest);
            return Some(());
        }
        let (mut whole, rest) = number(self.rest)?;
        self.rest = rest;
        if let Some((group, after)) = rest.get(1..).and_then(number) {
            let parts_thousands =
                rest.starts_with([',', '.']) || (rest.starts_with(' ') && group.value == 0);
            if parts_thousands && group.digits == 3 && whole.digits <= 3 {
                self.has_dotted_number |= rest.starts_with('.');
                whole = Number {
                    value: whole.value * 1000 + group.value,
                    digits: whole.digits + 3,
                };
                self.rest = after;
            } else if rest.starts_with('.') && group.value == 0 {
                // Tools that hold years as floats write `1892.0`.
                self.rest = after;
            }
        }
        if whole.digits > 1 && whole.value % 10 == 0 && self.eat("er") {
            self.tokens.extend([Token::Number(whole), Token::Plural]);
        } else if self.ordinal_ending() {
            self.tokens.push(Token::Ordinal(whole.value));
        } else {
            self.tokens.push(Token::Number(whole));
        }
        Some(())
    }

    fn words(&mut self) -> Option<()> {
        // Archaeologists write `C19` for the century; *circa* is in lower case.
        if let Some((century, rest)) = self.rest.strip_prefix('C').and_then(number)
            && century.value <= 21
        {
            self.rest = rest;
            self.ordinal_ending();
            self.tokens
                .extend([Token::Ordinal(century.value), Token::Unit(100)]);
            return Some(());
        }
        // In capitals it is as often "after Christ".
        if let Some(rest) = self.rest.strip_prefix("aC") {
            self.rest = rest;
            self.tokens.push(Token::Era(Era::Bce));
            return Some(());
        }
        let (mut phrase, mut start, mut longest) = (String::new(), 0, None);
        for end in word_ends(self.rest, |c| c.is_ascii_alphabetic()).take(LONGEST_PHRASE) {
            phrase += self.rest[start..end].trim_start_matches(BETWEEN_WORDS);
            phrase.make_ascii_lowercase();
            longest = meaning(&phrase).map(|tokens| (tokens, end)).or(longest);
            phrase.push(' ');
            start = end;
        }
        let (tokens, end) = longest.or_else(|| self.lone_h(&phrase))?;
        // Behind a century it is the palaeographers' *ineunte*, and no small word.
        if &self.rest[..end] == "in"
            && !self.tokens.is_empty()
            && !self.rest[end..].contains(char::is_alphanumeric)
        {
            return None;
        }
        self.tokens.extend(tokens);
        self.rest = &self.rest[end..];
        Some(())
    }

    /// *Hacia* before a date, and *Hälfte* in `1. H. 15. Jh.`. Behind a year it is the Hijra.
    fn lone_h(&self, phrase: &str) -> Option<(&'static [Token], usize)> {
        phrase.starts_with("h ").then_some(())?;
        match self.tokens.last() {
            None | Some(Token::Link(_)) => Some((&[Token::Circa], 1)),
            Some(token) => token
                .count()
                .filter(|&n| n <= 2)
                .map(|_| (&[Token::Fraction(2)][..], 1)),
        }
    }
}

/// Where each of the words ends that a text begins with.
fn word_ends(text: &str, is_letter: fn(char) -> bool) -> impl Iterator<Item = usize> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let behind = rest.trim_start_matches(is_letter);
        (behind.len() < rest.len()).then_some(())?;
        rest = behind.trim_start_matches(BETWEEN_WORDS);
        Some(text.len() - behind.len())
    })
}

/// Six figures reach back before any board was scratched, and cannot overflow.
/// Some databases pad them with zeros.
fn number(text: &str) -> Option<(Number, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let value = text[..digits].parse().ok().filter(|&n| n < 1_000_000)?;
    let number = Number {
        value,
        digits: digits.min(6),
    };
    Some((number, &text[digits..]))
}

fn day(text: &str) -> Option<([Number; 3], &str)> {
    let (first, rest) = number(text)?;
    let mark = rest.chars().next().filter(|c| "-/.".contains(*c))?;
    let (second, rest) = number(&rest[1..])?;
    let (third, rest) = number(rest.strip_prefix(mark)?)?;
    // `1892-03/1893-04` and `1892-93-1895` are no days.
    let fits = second.digits <= 2 && (first.digits <= 2 || third.digits <= 2);
    fits.then_some(([first, second, third], rest))
}

/// What follows the time of day, and perhaps the zone, that databases put behind a day.
fn behind_time(text: &str) -> Option<&str> {
    fn behind_clock(text: &str) -> Option<&str> {
        number(text).filter(|(hour, rest)| hour.digits <= 2 && rest.starts_with(':'))?;
        Some(text.trim_start_matches(|c: char| c.is_ascii_digit() || ":.".contains(c)))
    }
    let rest = behind_clock(text.strip_prefix(['T', ' '])?)?;
    let offset = || {
        let zone = rest.strip_prefix(['+', '-'])?;
        // Four figures may instead be the year that ends a range.
        let hours = number(zone).filter(|(n, _)| n.digits == 2 || rest.starts_with('+'));
        behind_clock(zone).or(hours.map(|(_, rest)| rest))
    };
    let named = || rest.strip_prefix('Z').or(rest.strip_prefix(" UTC"));
    Some(named().or_else(offset).unwrap_or(rest))
}
