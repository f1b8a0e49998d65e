//! Angles, alone and in pairs.

use crate::evidence::place::PlaceError;
use crate::evidence::text::quoted;

pub const DEGREE_SIGNS: [char; 4] = ['°', 'º', '˚', '⁰'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Latitude,
    Longitude,
}

impl Axis {
    /// Reads one angle, in which a comma can only be a decimal one.
    pub fn read(self, text: &str) -> Result<f64, PlaceError> {
        let plain = text.trim().replace(',', ".");
        // Programs write small numbers as `1e-05`.
        let float = plain
            .parse::<f64>()
            .ok()
            .filter(|degrees| degrees.is_finite());
        let float = float.map(|degrees| Angle {
            degrees,
            letter: None,
        });
        // Brackets round one number may be an accountant's minus.
        match float
            .or_else(|| angle(&tokens(&plain)?))
            .filter(|_| !text.contains('('))
        {
            Some(angle) => angle.on(self, text),
            None => Err(PlaceError(format!(
                "{} is no {}: write it as 51.52 or 51°31'10\"",
                quoted(text),
                self.name()
            ))),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Axis::Latitude => "latitude",
            Axis::Longitude => "longitude",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Angle {
    degrees: f64,
    letter: Option<char>,
}

impl Angle {
    pub fn axis(self) -> Option<Axis> {
        self.letter.map(|letter| {
            if "NS".contains(letter) {
                Axis::Latitude
            } else {
                Axis::Longitude
            }
        })
    }

    pub fn on(self, axis: Axis, text: &str) -> Result<f64, PlaceError> {
        let limit = if axis == Axis::Latitude { 90.0 } else { 180.0 };
        let (name, degrees) = (axis.name(), self.degrees);
        if self.axis().is_some_and(|own| own != axis) {
            Err(PlaceError(format!(
                "{} has the wrong letter for its {name}",
                quoted(text)
            )))
        } else if degrees.abs() > limit {
            Err(PlaceError(format!(
                "the {name} {degrees} is not between -{limit} and {limit}"
            )))
        } else {
            // Adding zero turns -0 into 0.
            Ok(degrees + 0.0)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    /// 0 for degrees, 1 for minutes, 2 for seconds.
    Unit(usize),
    Letter(char),
    Minus,
    Comma,
}

pub fn tokens(text: &str) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let token = match c.to_ascii_uppercase() {
            '0'..='9' | '.' => {
                let mut number = String::from(c);
                while let Some(c) = chars.next_if(|&c| {
                    c.is_ascii_digit() || c == '.' || (c == ' ' && number.ends_with('.'))
                }) {
                    number.extend((c != ' ').then_some(c));
                }
                let is_letter = |c: &char| "NSEW".contains(*c);
                let behind = chars.clone().find(|c| *c != ' ');
                let letter = match (tokens.first(), tokens.last()) {
                    (Some(Token::Letter(_)), Some(&Token::Letter(letter))) => Some(letter),
                    _ => behind.map(|c| c.to_ascii_uppercase()).filter(is_letter),
                };
                if let Some(parts) = letter.and_then(|letter| run_together(&number, letter)) {
                    tokens.extend(parts.into_iter().map(Token::Number));
                    continue;
                }
                Token::Number(number.parse().ok()?)
            }
            c if DEGREE_SIGNS.contains(&c) => Token::Unit(0),
            '\'' | '′' | '’' | '‘' | '´' | '`' | 'ʹ' if tokens.last() == Some(&Token::Unit(1)) =>
            {
                tokens.pop();
                Token::Unit(2)
            }
            '\'' | '′' | '’' | '‘' | '´' | '`' | 'ʹ' => Token::Unit(1),
            '"' | '″' | '”' | '“' | 'ʺ' => Token::Unit(2),
            letter @ ('N' | 'S' | 'E' | 'W') => Token::Letter(letter),
            '-' | '−' | '–' => Token::Minus,
            ',' | '/' => Token::Comma,
            '+' | ':' | '(' | ')' => continue,
            c if c.is_whitespace() => continue,
            _ => return None,
        };
        tokens.push(token);
    }
    Some(tokens)
}

/// Two angles. Commas between digits are decimal if nothing else makes sense.
pub fn pair(text: &str) -> Option<(Angle, Angle)> {
    let split = |text: &str| {
        let tokens = tokens(text)?;
        let (first, second) = tokens.split_at(second_angle(&tokens)?);
        Some((
            angle(first)?,
            angle(second.strip_prefix(&[Token::Comma]).unwrap_or(second))?,
        ))
    };
    split(text).or_else(|| split(&with_decimal_points(text)))
}

fn with_decimal_points(text: &str) -> String {
    let digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let decimal = |at: usize| at > 0 && digit(at - 1) && digit(at + 1);
    text.char_indices()
        .map(|(at, c)| if c == ',' && decimal(at) { '.' } else { c })
        .collect()
}

/// Where the second angle starts: at a comma, by the letters, or at its degrees.
fn second_angle(tokens: &[Token]) -> Option<usize> {
    let nth =
        |n, wanted: fn(&Token) -> bool| (0..tokens.len()).filter(|&at| wanted(&tokens[at])).nth(n);
    let is_letter = |token: &Token| matches!(token, Token::Letter(_));
    let by_letters = || match nth(0, is_letter)? {
        0 => nth(1, is_letter),
        first => Some(first + 1),
    };
    let by_numbers = || {
        let is_number = |token: &Token| matches!(token, Token::Number(_));
        let at = match nth(1, |token| *token == Token::Unit(0)) {
            Some(sign) => sign - 1,
            None => nth(1, is_number)
                .filter(|_| nth(2, is_number).is_none() && !tokens.contains(&Token::Unit(1)))?,
        };
        Some(at - usize::from(tokens[..at].ends_with(&[Token::Minus])))
    };
    nth(0, |token| *token == Token::Comma)
        .or_else(by_letters)
        .or_else(by_numbers)
}

fn angle(tokens: &[Token]) -> Option<Angle> {
    let (letter, mut rest) = match tokens {
        [Token::Letter(letter), rest @ ..] | [rest @ .., Token::Letter(letter)] => {
            (Some(*letter), rest)
        }
        rest => (None, rest),
    };
    let mut negative = matches!(letter, Some('S' | 'W'));
    if let [Token::Minus, unsigned @ ..] = rest {
        // `-33 S` says the same thing twice; `-33 N` contradicts itself.
        (letter.is_none() || negative).then_some(())?;
        (negative, rest) = (true, unsigned);
    }
    let mut numbers: Vec<f64> = Vec::new();
    while let [Token::Number(number), behind @ ..] = rest {
        let place = numbers.len();
        let follows_whole = numbers
            .last()
            .is_none_or(|last| last.fract() == 0.0 && *number <= 60.0);
        (place < 3 && follows_whole).then_some(())?;
        numbers.push(*number);
        rest = behind.strip_prefix(&[Token::Unit(place)]).unwrap_or(behind);
    }
    let size = match (&numbers[..], rest) {
        ([degrees], []) => *degrees,
        // Six places are a tenth of a metre, finer than a hundredth of a second.
        ([degrees, minutes, seconds @ ..], []) => {
            let seconds = seconds.first().unwrap_or(&0.0);
            ((degrees + minutes / 60.0 + seconds / 3600.0) * 1e6).round() / 1e6
        }
        _ => return None,
    };
    Some(Angle {
        degrees: if negative { -size } else { size },
        letter,
    })
}

/// Gazetteers run degrees, minutes and seconds together, with two digits for
/// the degrees of a latitude and three for those of a longitude: `295845N 0310803E`.
fn run_together(number: &str, letter: char) -> Option<Vec<f64>> {
    let degrees = if "NS".contains(letter) { 2 } else { 3 };
    let digits = number.find('.').unwrap_or(number.len());
    let parts = match digits.checked_sub(degrees)? {
        2 => vec![&number[..degrees], &number[degrees..]],
        4 => vec![
            &number[..degrees],
            &number[degrees..degrees + 2],
            &number[degrees + 2..],
        ],
        _ => return None,
    };
    parts.into_iter().map(|part| part.parse().ok()).collect()
}
