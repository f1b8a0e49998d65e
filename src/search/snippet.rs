//! The passage of a record that best shows why it matched.

use std::ops::Range;

use super::analyzer::{Analyzer, Terms};
use super::query::{Phrase, Query};
use super::words::Words;

const WORDS_SHOWN: usize = 28;
const WORDS_BEFORE: usize = 6;

/// One line of text from a field, with `…` where it was cut.
#[derive(Debug, PartialEq)]
pub struct Snippet {
    pub field: String,
    pub text: String,
    /// The byte ranges of the matching words in `text`, in order.
    pub highlights: Vec<Range<usize>>,
}

impl Snippet {
    /// The text in pieces, each with whether it is highlighted.
    pub fn pieces(&self) -> Vec<(&str, bool)> {
        let mut pieces = Vec::new();
        let mut at = 0;
        for span in &self.highlights {
            pieces.push((&self.text[at..span.start], false));
            pieces.push((&self.text[span.clone()], true));
            at = span.end;
        }
        pieces.push((&self.text[at..], false));
        pieces
    }
}

pub struct Highlighter<'a> {
    phrases: Vec<&'a Phrase>,
    analyzer: Analyzer,
}

/// A word of a text, with the phrase of the query that it is part of.
struct Word {
    span: Range<usize>,
    phrase: Option<usize>,
}

impl<'a> Highlighter<'a> {
    pub fn new(query: &'a Query) -> Highlighter<'a> {
        let wanted = query.groups.iter().flatten().filter(|c| !c.excluded);
        Highlighter {
            phrases: wanted.flat_map(|clause| &clause.phrases).collect(),
            analyzer: Analyzer::default(),
        }
    }

    /// The passage with the most of the query's phrases, among fields given by
    /// name and text. The earlier wins a tie.
    pub fn snippet(&mut self, fields: &[(&str, &str)]) -> Option<Snippet> {
        self.best(fields).map(|(_, snippet)| snippet)
    }

    /// The same, if it has all of the phrases, so that no further field could do better.
    pub fn whole_snippet(&mut self, fields: &[(&str, &str)]) -> Option<Snippet> {
        let (found, snippet) = self.best(fields)?;
        (found == self.phrases.len()).then_some(snippet)
    }

    fn best(&mut self, fields: &[(&str, &str)]) -> Option<(usize, Snippet)> {
        let mut best: Option<(usize, Snippet)> = None;
        for &(field, text) in fields.iter().filter(|(_, text)| !text.is_empty()) {
            let words = self.mark(text);
            let (found, window) = best_window(&words);
            if best.as_ref().is_none_or(|(most, _)| found > *most) {
                best = Some((found, cut(field, text, &words, window)));
            }
            if found == self.phrases.len() {
                break;
            }
        }
        best
    }

    /// A stem begins as its word does, which rules out most words without stemming them.
    fn may_match(&self, word: &str) -> bool {
        let initial = word.as_bytes()[0].to_ascii_lowercase();
        let mut terms = self.phrases.iter().copied().flatten().flat_map(Terms::iter);
        !word.is_ascii() || terms.any(|term| term.as_bytes().first() == Some(&initial))
    }

    fn mark(&mut self, text: &str) -> Vec<Word> {
        let unmarked = |span| Word { span, phrase: None };
        let mut words: Vec<Word> = Words::of(text).map(unmarked).collect();
        let analyse = |word: &Word| {
            let word = &text[word.span.clone()];
            self.may_match(word).then(|| self.analyzer.terms(word))
        };
        let terms: Vec<Option<Terms>> = words.iter().map(analyse).collect();
        let same = |(a, b): (&Option<Terms>, &Terms)| {
            (a.iter().flat_map(Terms::iter)).any(|a| b.iter().any(|b| a == b))
        };
        for (number, phrase) in self.phrases.iter().enumerate() {
            for (at, window) in terms.windows(phrase.len()).enumerate() {
                if window.iter().zip(*phrase).all(same) {
                    let matched = words[at..at + phrase.len()].iter_mut();
                    matched.for_each(|word| word.phrase = Some(number));
                }
            }
        }
        words
    }
}

/// How many different phrases the best run of words holds, and that run.
fn best_window(words: &[Word]) -> (usize, Range<usize>) {
    let around = |at: usize| {
        let end = (at.saturating_sub(WORDS_BEFORE) + WORDS_SHOWN).min(words.len());
        end.saturating_sub(WORDS_SHOWN)..end
    };
    let mut best = (0, around(0));
    for at in (0..words.len()).filter(|&at| words[at].phrase.is_some()) {
        let mut found: Vec<usize> = words[around(at)].iter().filter_map(|w| w.phrase).collect();
        found.sort_unstable();
        found.dedup();
        if found.len() > best.0 {
            best = (found.len(), around(at));
        }
    }
    best
}

fn cut(field: &str, text: &str, words: &[Word], window: Range<usize>) -> Snippet {
    let (mut line, mut at) = match window.start {
        0 => (String::new(), text.len() - text.trim_start().len()),
        first => ("…".to_owned(), words[first].span.start),
    };
    let mut highlights = Vec::new();
    for word in &words[window.clone()] {
        push_gap(&mut line, &text[at..word.span.start]);
        if word.phrase.is_some() {
            highlights.push(line.len()..line.len() + word.span.len());
        }
        line.push_str(&text[word.span.clone()]);
        at = word.span.end;
    }
    if window.end < words.len() {
        line.push('…');
    } else {
        push_gap(&mut line, text[at..].trim_end());
    }
    Snippet {
        field: field.to_owned(),
        text: line,
        highlights,
    }
}

/// Adds what lies between two words, with one space for each run of them.
fn push_gap(line: &mut String, gap: &str) {
    for c in gap.chars() {
        if !c.is_whitespace() && !c.is_control() {
            line.push(c);
        } else if !line.ends_with(' ') {
            line.push(' ');
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn marked(query: &str, fields: &[(&str, &str)]) -> Option<String> {
        let snippet = Highlighter::new(&Query::parse(query)).snippet(fields)?;
        let mark = |(text, hit): (&str, bool)| match hit {
            true => format!("[{text}]"),
            false => text.to_owned(),
        };
        let text: String = snippet.pieces().into_iter().map(mark).collect();
        Some(format!("{}: {text}", snippet.field))
    }

    #[test]
    fn shows_the_field_with_most_of_the_query() {
        let fields = [("rules", "A king."), ("content", "Kings,\n  stalemated.")];
        let snippet = marked("king stalemate", &fields).unwrap();
        assert_eq!(snippet, "content: [Kings], [stalemated].");
    }

    #[test]
    fn marks_a_phrase_only_where_it_is_whole() {
        let snippet = marked("\"bare king\"", &[("rules", "king, bare king")]).unwrap();
        assert_eq!(snippet, "rules: king, [bare] [king]");
    }

    #[test]
    fn cuts_a_long_text_around_the_match() {
        let text = format!("{0}aṣṭāpada {0}", "word ".repeat(50));
        let snippet = marked("ashtapada", &[("content", &text)]).unwrap();
        let (before, after) = ("word ".repeat(6), " word".repeat(21));
        assert_eq!(snippet, format!("content: …{before}[aṣṭāpada]{after}…"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_query_highlights_any_text(
            pieces in prop::collection::vec(
                "OR|game:|source:|[-\"“ 'ʿ:x×3aṣ象\u{301}\u{200d}]|\\PC", 0..30),
        ) {
            let text = pieces.concat();
            prop_assert_eq!(marked(&text, &[("rules", &text)]).is_some(), !text.is_empty());
        }
    }
}
