//! Remarks in round brackets, and labels. Each qualifies the date, dates it
//! again, or is known to say nothing of when. Any other makes it doubted.

use super::lexer::{plain_tokens, tokens};
use super::token::{Link, Token};
use super::{Doubt, Periods, Reading, Unread, calendar, range};
use crate::evidence::text::fold;

/// Opens the remark on an era flag that a database should not hold.
pub const ERA_FLAG: &str = "era flag";

const DEEPEST: usize = 3;

/// What a date may be the date of, and words for how likely a range is.
const THINGS: &str = "board boards piece pieces chessmen men counter counters dice die box case \
    lid cover frame stand legs table cloth bag wrapper stones bowls cards rules set game object \
    manuscript text edition print plate inscription sigma σ probability calibrated egypt china \
    brett spielbrett figuren kasten plateau pions boite tavola scacchiera pezzi tablero piezas";

/// Words that make a name that of a period.
const KINDS: &str = "period periods dynasty dynasties reign era age epoch phase culture kingdom \
    empire zeit dynastie epoche periode epoque regne periodo dinastia epoca regno reinado";

enum Piece<'a> {
    Outside(&'a str),
    Remark(&'a str),
}

fn pieces(text: &str) -> Result<Vec<Piece<'_>>, Unread> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, bracket) in text.match_indices(['(', ')']) {
        let piece = &text[start..at];
        match (bracket, depth) {
            ("(", 0) => pieces.push(Piece::Outside(piece)),
            (")", 1) => pieces.push(Piece::Remark(piece)),
            ("(", DEEPEST) | (")", 0) => return Err(Unread::Wording),
            _ => {}
        }
        depth = if bracket == "(" { depth + 1 } else { depth - 1 };
        if matches!((bracket, depth), ("(", 1) | (")", 0)) {
            start = at + 1;
        }
    }
    pieces.push(Piece::Outside(&text[start..]));
    (depth == 0).then_some(pieces).ok_or(Unread::Wording)
}

/// A date with its remarks.
pub fn remarked(text: &str, periods: &Periods) -> Result<Reading, Unread> {
    let outcome = if text.contains(['(', ')']) {
        periods
            .whole(text)
            .unwrap_or_else(|| Gathered::read(text, periods))
    } else {
        tokens(text, periods).and_then(|words| range::read(&words))
    };
    let mut reading = outcome.map_err(|unread| match unread {
        Unread::Wording if calendar::is_named_in(text) => Unread::Calendar,
        unread => unread,
    })?;
    // Word processors turn a minus sign into a dash.
    let behind_dash = text.trim_start().strip_prefix(['–', '—']);
    if behind_dash.is_some_and(|year| year.starts_with(|c: char| c.is_ascii_digit()))
        && reading.end.is_some_and(|end| end.get() > 0)
    {
        reading.doubts.push(Doubt::ambiguous(
            "may have a minus sign, for BCE; it is read as the years up to that one CE",
        ));
    }
    Ok(reading)
}

/// The pieces of a text, sorted by what they do.
#[derive(Default)]
struct Gathered<'a> {
    /// The date's own, with those of remarks like `(early)` in their places.
    words: Vec<Token>,
    /// The remarks that gave words.
    qualifiers: Vec<&'a str>,
    /// The remarks that are dates, and whether each is of a step in the making.
    dates: Vec<(Reading, bool)>,
    labels: Vec<&'a str>,
}

impl<'a> Gathered<'a> {
    fn read(text: &'a str, periods: &Periods) -> Result<Reading, Unread> {
        let (mut all, mut outside, mut unread) = (Gathered::default(), String::new(), None);
        for piece in pieces(text)? {
            match piece {
                Piece::Remark(remark) => all.sort(remark, periods),
                Piece::Outside(text) => {
                    outside += text;
                    match tokens(text, periods) {
                        Ok(words) => all.words.extend(words),
                        Err(cause) => unread = Some(cause),
                    }
                }
            }
        }
        let mut reading = match unread {
            None if !all.words.is_empty() => {
                let own = range::read(&all.words)?;
                all.dated(own)?
            }
            // Its clauses are to be read one by one.
            Some(unread) if outside.contains([',', ':']) => return Err(unread),
            // All the years are in brackets: `Edo period (1615-1868)`.
            _ => {
                let own = all
                    .take_own_years()
                    .ok_or(unread.unwrap_or(Unread::Wording))?;
                all.labels.append(&mut all.qualifiers);
                let own = labelled(all.dated(own)?, &outside, periods)?;
                let is_label = has_kind(&outside) && !calendar::is_named_in(&outside);
                Reading { is_label, ..own }
            }
        };
        for label in all.labels {
            reading = labelled(reading, label, periods)?;
        }
        Ok(reading)
    }

    fn sort(&mut self, remark: &'a str, periods: &Periods) {
        let words = tokens(remark, periods).ok();
        let date = match words.as_deref() {
            Some([Token::Link(Link::Or | Link::And), ..]) => None,
            Some(words) if !words.iter().any(Token::is_dated) => None,
            Some([only]) if only.count().is_some() => return self.labels.push(remark),
            _ => remarked(remark, periods).ok(),
        };
        match (date, words) {
            (Some(date), words) => {
                let is_making = words.is_some_and(|words| words.contains(&Token::Making));
                self.dates.push((date, is_making));
            }
            (None, Some(words)) => {
                self.qualifiers.push(remark);
                match words[..] {
                    [Token::C] => self.words.push(Token::Circa),
                    _ => self.words.extend(words),
                }
            }
            (None, None) => self.labels.push(remark),
        }
    }

    /// Takes the first date that is no name.
    fn take_own_years(&mut self) -> Option<Reading> {
        let at = self.dates.iter().position(|(date, _)| !date.by_name)?;
        Some(self.dates.remove(at).0)
    }

    /// A reading with the dates of the remarks applied to it.
    fn dated(&mut self, mut reading: Reading) -> Result<Reading, Unread> {
        let mut dates = std::mem::take(&mut self.dates);
        let is_plain = |(date, _): &mut (Reading, bool)| date.is_closed() && !date.by_name;
        if reading.by_name {
            // The years that the writer gives a period overrule ours.
            let mut own = dates.extract_if(.., is_plain).map(|(date, _)| date);
            if let Some(first) = own.next() {
                let mut own = own.try_fold(first, Reading::covering)?;
                own.start = reading.start.and(own.start);
                own.end = reading.end.and(own.end);
                own.approximate |= reading.approximate;
                own.hold_against(&reading);
                reading = Reading {
                    is_label: true,
                    ..own
                };
            }
        }
        dates.into_iter().try_fold(reading, with_date)
    }
}

/// An open limit inside a range narrows it, as in `20thC (before 1926)`.
fn with_date(mut reading: Reading, (date, is_making): (Reading, bool)) -> Result<Reading, Unread> {
    let lacks_era = reading
        .start
        .or(reading.end)
        .is_some_and(|year| year.get() < 0)
        && !date.has_era;
    match (date.start, date.end) {
        _ if date.by_name && reading.by_name && reading.contains(&date) => return Ok(date),
        _ if date.by_name => reading.hold_against(&date),
        _ if is_making && !lacks_era => return reading.covering(date),
        (Some(after), None) if reading.overlaps(&date) && reading.start <= Some(after) => {
            reading.start = Some(after);
        }
        (None, Some(before))
            if reading.overlaps(&date) && reading.end.is_none_or(|end| before <= end) =>
        {
            reading.end = Some(before);
        }
        _ if reading.contains(&date) || (date.is_closed() && date.contains(&reading)) => {}
        _ => reading.doubts.push(Doubt::ambiguous(
            "has other years in brackets; those outside the brackets are used",
        )),
    }
    reading.doubts.extend(date.doubts);
    Ok(reading)
}

/// A reading beside words that are no date.
pub fn labelled(mut reading: Reading, label: &str, periods: &Periods) -> Result<Reading, Unread> {
    if calendar::is_named_in(label) {
        return calendar::checked(reading, label);
    }
    reading.approximate |= label.contains('?');
    if label.trim_start().starts_with(ERA_FLAG) {
        reading.doubts.push(Doubt::suspect(
            "has an era flag that is neither 0 nor 1; it is read as CE",
        ));
    } else if calendar::says_bce(label) && !reading.has_era {
        // To pass over `(BC, it seems)` would put the year in the wrong era.
        return Err(Unread::Wording);
    } else if !names_things(label) && !names_period(label, periods) {
        // `Babylon, 1st Dynasty` is not Egypt's, and `not 1892, 1893` is no list.
        if reading.by_name || (has_year(label) && has_denial(label)) {
            return Err(Unread::Wording);
        }
        reading.doubts.push(Doubt::unknown_words(label));
    }
    Ok(reading)
}

/// A number that counts something other than years, as in `Room (2)`.
pub fn is_small_number(text: &str) -> bool {
    matches!(plain_tokens(text).as_deref(), Some([only]) if only.count().is_some())
}

fn has_year(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit())
        .any(|digits| digits.len() >= 3)
}

fn any_word(text: &str, test: impl Fn(&str) -> bool) -> bool {
    fold(text).split(' ').any(test)
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

fn has_kind(text: &str) -> bool {
    any_word(text, |word| is_among(KINDS, word))
}

fn has_denial(text: &str) -> bool {
    any_word(text, |word| is_among("not no non nicht pas", word))
}

/// Whether a word of it would open or shift a date.
pub fn has_limit(text: &str) -> bool {
    use Token::{After, Before, Earlier, From, Later};
    let is_limit = |token: &Token| matches!(token, After | Before | From | Later | Earlier);
    let limits = |word: &str| plain_tokens(word).is_some_and(|words| words.iter().any(is_limit));
    has_denial(text) || any_word(text, limits)
}

/// Words like *the* and *and*.
fn is_slight(word: &str) -> bool {
    matches!(
        plain_tokens(word).as_deref(),
        Some([] | [Token::Link(Link::And) | Token::Making])
    )
}

/// `board and legs`, `68.2%`, `2 sigma`.
fn names_things(text: &str) -> bool {
    let is_measure = !has_year(text) && (text.contains(['%', 'σ']) || text.contains("sigma"));
    !any_word(text, |word| {
        let word = match is_measure {
            true => word.trim_start_matches(|c: char| c.is_ascii_digit()),
            false => word,
        };
        !(word.is_empty() || is_among(THINGS, word) || is_slight(word))
    })
}

/// `Late Bronze Age`, or `reign of Amenhotep III`: proper names, and a word for their kind.
fn names_period(text: &str, periods: &Periods) -> bool {
    let is_name = |word: &str| {
        !word.starts_with(char::is_lowercase)
            || has_kind(word)
            || plain_tokens(word).is_some_and(|words| {
                !words
                    .iter()
                    .any(|word| matches!(word, Token::Link(Link::Or) | Token::Unit(_)))
            })
    };
    let is_known = tokens(text, periods) == Err(Unread::Regional);
    (is_known || has_kind(text))
        && !has_year(text)
        && !has_limit(text)
        && text.split_whitespace().all(is_name)
}
