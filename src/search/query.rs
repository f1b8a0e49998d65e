//! The query syntax. Every text is a query: what is not syntax is words.

use super::analyzer::{Analyzer, Terms};
use super::words::Words;

const QUOTES: [char; 5] = ['"', '“', '”', '„', '«'];
const CLOSING_QUOTES: [char; 4] = ['"', '“', '”', '»'];

/// Where a clause looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Anywhere,
    Game,
    Source,
}

/// Words that must follow one another. Most phrases are one word long.
pub type Phrase = Vec<Terms>;

/// A quoted phrase or a run of characters without a space, such as `al-'Adli`.
#[derive(Debug, PartialEq)]
pub struct Clause {
    pub scope: Scope,
    pub excluded: bool,
    /// All are required, and there is at least one.
    pub phrases: Vec<Phrase>,
    /// As it was typed, since it may be a record's id.
    pub written: String,
}

#[derive(Debug, Default, PartialEq)]
pub struct Query {
    /// A match meets at least one clause of every group.
    pub(super) groups: Vec<Vec<Clause>>,
}

impl Query {
    pub fn parse(text: &str) -> Query {
        let mut analyzer = Analyzer::default();
        let mut groups: Vec<Vec<Clause>> = Vec::new();
        let mut alternative = false;
        let mut rest = text.trim();
        while !rest.is_empty() {
            let after_or = rest.strip_prefix("OR");
            if let Some(after) = after_or.filter(|after| after.starts_with(char::is_whitespace))
                && !groups.is_empty()
            {
                (alternative, rest) = (true, after.trim_start());
                continue;
            }
            let (clause, after) = Clause::parse(rest, &mut analyzer);
            rest = after.trim_start();
            if clause.phrases.is_empty() {
                continue;
            }
            match groups.last_mut() {
                Some(group) if alternative => group.push(clause),
                _ => groups.push(vec![clause]),
            }
            alternative = false;
        }
        Query { groups }
    }

    /// A query without a word matches nothing.
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }
}

impl Clause {
    /// The clause at the start of `text`, and what follows it.
    fn parse<'a>(text: &'a str, analyzer: &mut Analyzer) -> (Clause, &'a str) {
        let unsigned = text.strip_prefix('-');
        let (scope, text) = scope(unsigned.unwrap_or(text));
        let quoted = text.strip_prefix(QUOTES);
        let (phrases, written, rest) = match quoted.and_then(|text| text.split_once(CLOSING_QUOTES))
        {
            Some((phrase, rest)) => {
                let words = phrases(phrase, analyzer).concat();
                (
                    Vec::from_iter((!words.is_empty()).then_some(words)),
                    phrase,
                    rest,
                )
            }
            None => {
                let (run, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
                (
                    phrases(run, analyzer),
                    run.trim_end_matches([',', ';', '.']),
                    rest,
                )
            }
        };
        let clause = Clause {
            scope,
            excluded: unsigned.is_some(),
            phrases,
            written: written.to_owned(),
        };
        (clause, rest)
    }
}

fn scope(text: &str) -> (Scope, &str) {
    let named = |name: &str| {
        let (head, rest) = text.split_at_checked(name.len())?;
        // A title such as "The Royal Game: A History" names no scope.
        let tight = rest.starts_with(|c: char| !c.is_whitespace());
        (tight && head.eq_ignore_ascii_case(name)).then_some(rest)
    };
    match (named("game:"), named("source:")) {
        (Some(rest), _) => (Scope::Game, rest),
        (_, Some(rest)) => (Scope::Source, rest),
        _ => (Scope::Anywhere, text),
    }
}

/// Words that touch, as in `3x10` or `象棋`, make one phrase.
fn phrases(text: &str, analyzer: &mut Analyzer) -> Vec<Phrase> {
    let mut phrases: Vec<Phrase> = Vec::new();
    let mut end = 0;
    for span in Words::of(text) {
        let terms = analyzer.terms(&text[span.clone()]);
        match phrases.last_mut() {
            Some(phrase) if span.start == end => phrase.push(terms),
            _ => phrases.push(vec![terms]),
        }
        end = span.end;
    }
    phrases
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        let phrase = |phrase: &Phrase| {
            let words: Vec<&str> = phrase.iter().map(|terms| terms.plain.as_str()).collect();
            words.join("_")
        };
        let clause = |clause: &Clause| {
            let sign = if clause.excluded { "-" } else { "" };
            let phrases: Vec<String> = clause.phrases.iter().map(phrase).collect();
            match clause.scope {
                Scope::Anywhere => format!("{sign}{}", phrases.join("+")),
                scope => format!("{sign}{scope:?}:{}", phrases.join("+")),
            }
        };
        let group = |group: &Vec<Clause>| Vec::from_iter(group.iter().map(clause)).join("|");
        Vec::from_iter(Query::parse(text).groups.iter().map(group)).join(" ")
    }

    #[test]
    fn punctuation_is_never_an_error() {
        assert_eq!(read("Murray 1913: 57"), "murray 1913 57");
        assert_eq!(read("al-'Adli king's"), "al+adli king");
        assert_eq!(read("\"bare king"), "bare king");
        assert_eq!(read("Game: a - (b) \"\" *"), "game a b");
        assert!(Query::parse(" -- ? ").is_empty());
    }

    #[test]
    fn operators() {
        assert_eq!(read("a b OR c -d"), "a b|c -d");
        assert_eq!(read("OR a or b OR"), "or a or b or");
        assert_eq!(read("“bare king” 3x10"), "bare_king 3_x_10");
        assert_eq!(
            read("-game:\"of Ur\" source:Bell"),
            "-Game:of_ur Source:bell"
        );
    }
}
