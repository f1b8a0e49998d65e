//! Comparing names as people type them.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// A name without case, diacritics, apostrophes or punctuation, its words
/// parted by single spaces: `al-ʿAdlī` and `Al 'Adli` are both `al adli`.
///
/// Only the marks of alphabets are dropped. Devanagari's are letters' vowels.
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for c in name.chars() {
        if c.is_ascii_alphanumeric() {
            folded.push(c.to_ascii_lowercase());
        } else if c.is_ascii() {
            push_folded(&mut folded, c);
        } else {
            decompose_compatible(c, |part| {
                part.to_lowercase()
                    .for_each(|c| push_folded(&mut folded, c))
            });
        }
    }
    folded.truncate(folded.trim_end().len());
    folded
}

fn push_folded(folded: &mut String, c: char) {
    match c {
        '\u{300}'..='\u{36f}' | '\u{64b}'..='\u{652}' | '\u{640}' => {}
        '\'' | '`' | '‘' | '’' | 'ʻ' | 'ʼ' | 'ʾ' | 'ʿ' | '\u{ad}' | '\u{feff}' => {}
        'ß' => folded.push_str("ss"),
        'æ' => folded.push_str("ae"),
        'œ' => folded.push_str("oe"),
        'ø' => folded.push('o'),
        'ł' => folded.push('l'),
        'đ' | 'ð' => folded.push('d'),
        'ı' => folded.push('i'),
        _ if c.is_alphanumeric() || is_combining_mark(c) => {
            folded.push(c);
        }
        _ if folded.is_empty() || folded.ends_with(' ') => {}
        _ => folded.push(' '),
    }
}

/// The candidate that `name` is most likely a slip for, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = fold(name);
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&name, &fold(candidate)), candidate))
        .filter(|(likeness, _)| *likeness > 0.85)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// Text on one line, its words parted by single spaces.
pub fn one_line(text: &str) -> String {
    if is_one_line(text) {
        return text.to_owned();
    }
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}

/// Most text is, and a test that never stops early runs on many bytes at once.
/// It may deny it of text that has punctuation from beyond ASCII.
fn is_one_line(text: &str) -> bool {
    let bytes = text.as_bytes();
    let pairs = bytes.iter().zip(bytes.iter().skip(1));
    let is_odd = pairs.fold(false, |is_odd, (&byte, &next)| {
        // These begin the spaces of Unicode.
        let may_be_space = (byte < b' ') | (byte == 0xc2) | (0xe1..=0xe3).contains(&byte);
        is_odd | may_be_space | ((byte == b' ') & (next == b' '))
    });
    !is_odd && text.trim().len() == text.len()
}

/// Text of many lines, each ended by `\n` alone.
pub fn prose(text: &str) -> String {
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

/// Splits at the separators, but not inside the brackets of `Alaska (north; ?)`.
/// A bracket that is never closed counts for nothing.
pub fn split_outside_brackets<'a>(
    text: &'a str,
    separators: &[char],
) -> impl Iterator<Item = &'a str> {
    let last_close = text.rfind(')').unwrap_or(0);
    let (mut at, mut inside) = (0, false);
    text.split(move |c: char| {
        inside = (inside || (c == '(' && at < last_close)) && c != ')';
        at += c.len_utf8();
        !inside && separators.contains(&c)
    })
}

/// Text fit to quote in a message: one line, cut short, no control codes.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut chars = text.trim().chars();
    let head = chars.by_ref().take(LONGEST);
    let head: String = head.map(|c| if c.is_control() { ' ' } else { c }).collect();
    let more = if chars.next().is_some() { "…" } else { "" };
    format!("`{head}{more}`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_name_fold_alike() {
        assert_eq!(fold("al-ʿAdlī"), "al adli");
        assert_eq!(fold(" Al 'Adli\u{304} "), "al adli");
        assert_eq!(fold("Chaturanga (al-Adli)"), "chaturanga al adli");
        assert_eq!(fold("Côte d’Ivoire"), "cote divoire");
        assert_eq!(fold("شَطْرَنْج"), "شطرنج");
    }

    #[test]
    fn devanagari_keeps_its_vowels_and_conjuncts() {
        assert_eq!(fold("चतुरङ्ग"), "चतुरङ्ग");
    }

    #[test]
    fn every_kind_of_space_is_made_plain() {
        for space in ('\0'..=char::MAX).filter(|c| c.is_whitespace()) {
            for text in ["_a b", "a_b", "a _b", "a b_"] {
                assert_eq!(one_line(&text.replace('_', &space.to_string())), "a b");
            }
        }
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        assert_eq!(nearest("contnet", ["game", "content"]), Some("content"));
        assert_eq!(nearest("weight", ["game", "content"]), None);
    }
}
