//! Where the words of a text begin and end.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

/// Articles and pronouns that French and Italian join to the next word.
const ELISIONS: [&str; 8] = ["l", "d", "qu", "all", "dall", "dell", "nell", "sull"];

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    /// Of a script that leaves no spaces, so that each is a word of its own.
    Unspaced,
    /// An accent, a vowel sign, a virama or an invisible joiner.
    Mark,
    Apostrophe,
    Gap,
}

/// Also ʿayn and hamza, for which most keyboards offer only `'`.
pub fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '`' | '´' | '‘' | '’' | 'ʹ' | 'ʻ'..='ʿ')
}

/// The soft hyphen, and the joiners of Persian and Indic text.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200c}' | '\u{200d}' | '\u{2060}')
}

fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{e00}'..='\u{eff}'         // Thai, Lao
        | '\u{1000}'..='\u{109f}'     // Myanmar
        | '\u{1780}'..='\u{17ff}'     // Khmer
        | '\u{3040}'..='\u{30ff}'     // kana
        | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}' // Han
    )
}

fn class(c: char) -> Class {
    match c {
        _ if c.is_ascii_alphanumeric() || c == '×' => Class::Letter,
        _ if is_apostrophe(c) => Class::Apostrophe,
        _ if c.is_ascii() => Class::Gap,
        _ if is_combining_mark(c) || is_invisible(c) => Class::Mark,
        _ if !c.is_alphanumeric() => Class::Gap,
        _ if is_unspaced(c) => Class::Unspaced,
        _ => Class::Letter,
    }
}

/// The byte ranges of the words in a text.
pub struct Words<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Words<'a> {
        Words { text, at: 0 }
    }

    /// The start and length of the next word, if it is of ASCII letters and
    /// ends plainly. Nine in ten are, and this is several times as quick.
    fn next_plain(&mut self) -> Option<(usize, usize)> {
        let is_gap = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric();
        let bytes = self.text.as_bytes();
        self.at += bytes[self.at..].iter().position(|byte| !is_gap(byte))?;
        let rest = &bytes[self.at..];
        let length = ascii_letters(rest)?;
        let end = rest[length];
        (is_gap(&end) && !is_apostrophe(end.into())).then_some((self.at, length))
    }

    fn next_of_any_kind(&self) -> Option<(usize, usize)> {
        let starts = |c| matches!(class(c), Class::Letter | Class::Unspaced);
        let start = self.at + self.text[self.at..].find(starts)?;
        let rest = &self.text[start..];
        let follows_number = self.text[..start].ends_with(|c: char| c.is_ascii_digit());
        match times_sign(rest) {
            Some(length) if follows_number => Some((start, length)),
            _ => Some((start, word_length(rest))),
        }
    }
}

impl Iterator for Words<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        let (start, length) = self.next_plain().or_else(|| self.next_of_any_kind())?;
        self.at = start + length;
        Some(start..self.at)
    }
}

/// How many ASCII letters come before something else, unless that is in the last few
/// bytes. Eight are tested at once, since a loop would end unpredictably at every word.
fn ascii_letters(text: &[u8]) -> Option<usize> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let (chunks, _) = text.as_chunks();
    chunks.iter().enumerate().find_map(|(at, &chunk)| {
        let bytes = u64::from_le_bytes(chunk);
        let lower = (bytes | (EACH * 0x20)) & (EACH * 0x7f);
        // Each sum sets a byte's top bit if it has reached that letter.
        let from = |letter: u8| lower + EACH * u64::from(0x80 - letter);
        let others = !(from(b'a') & !from(b'z' + 1) & !bytes) & (EACH * 0x80);
        (others != 0).then(|| at * 8 + others.trailing_zeros() as usize / 8)
    })
}

/// The length of a leading `x` that a digit follows. `3x10` is three words,
/// so that it finds `3 x 10`.
fn times_sign(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(['x', 'X', '×'])?;
    rest.starts_with(|c: char| c.is_ascii_digit())
        .then_some(text.len() - rest.len())
}

fn word_length(text: &str) -> usize {
    let mut chars = text.char_indices();
    let mut last = chars.next().map_or(' ', |(_, c)| c);
    let unspaced = is_unspaced(last);
    for (at, c) in chars {
        let goes_on = match class(c) {
            Class::Mark => true,
            _ if unspaced => false,
            Class::Letter => !(last.is_ascii_digit() && times_sign(&text[at..]).is_some()),
            Class::Apostrophe => {
                let (word, rest) = (&text[..at], &text[at + c.len_utf8()..]);
                rest.starts_with(|c| class(c) == Class::Letter)
                    && !ELISIONS.iter().any(|e| e.eq_ignore_ascii_case(word))
            }
            Class::Unspaced | Class::Gap => false,
        };
        if !goes_on {
            return at;
        }
        last = c;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<&str> {
        Words::of(text).map(|span| &text[span]).collect()
    }

    #[test]
    fn apostrophes_join_only_inside_a_word() {
        assert_eq!(words("al-'Adli al-ʿAdlī"), ["al", "Adli", "al", "Adlī"]);
        assert_eq!(words("Masʿūdī's 'kings'"), ["Masʿūdī's", "kings"]);
        assert_eq!(words("l’échiquier"), ["l", "échiquier"]);
    }

    #[test]
    fn eight_bytes_at_once_agree_with_one_at_a_time() {
        for (byte, at) in (0..=u8::MAX).flat_map(|byte| (0..15).map(move |at| (byte, at))) {
            let mut text = *b"aZzAbcdefghijkl ";
            text[at] = byte;
            let expected = text.iter().position(|byte| !byte.is_ascii_alphabetic());
            assert_eq!(ascii_letters(&text), expected, "{byte} at {at}");
        }
    }

    #[test]
    fn marks_stay_in_their_word() {
        assert_eq!(words("चतुरङ्ग, شَطْرَنْج"), ["चतुरङ्ग", "شَطْرَنْج"]);
        assert_eq!(words("Kalhan\u{323}a."), ["Kalhan\u{323}a"]);
    }

    #[test]
    fn sizes_and_unspaced_scripts_are_split() {
        assert_eq!(
            words("3x10 8×8 x10"),
            ["3", "x", "10", "8", "×", "8", "x10"]
        );
        assert_eq!(words("象棋go"), ["象", "棋", "go"]);
    }
}
