//! Turns words into the terms of the index.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tantivy::tokenizer::{
    Language, RawTokenizer, Stemmer, TextAnalyzer, Token, TokenStream, Tokenizer,
};

use super::spelling;
use super::words::Words;

/// Raise this when any record comes to give other terms: indexes are then rebuilt.
pub const VERSION: u32 = 3;

/// Bounds the memory that remembered words take, to about 2 MB.
const MOST_REMEMBERED: usize = 50_000;

const WORDS_AHEAD: usize = 256;

/// A short word as two numbers. Indexing looks up every word, and numbers are
/// hashed and compared without a loop.
type Packed = (u64, u64);

/// The word of this length at the start of `text`, if it is short enough.
fn packed(text: &[u8], length: usize) -> Option<Packed> {
    const ROOM: usize = size_of::<Packed>();
    let spare = ROOM.checked_sub(length).filter(|&spare| spare < ROOM)?;
    let bytes = text.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; ROOM];
        padded[..text.len()].copy_from_slice(text);
        padded
    });
    let number = u128::from_le_bytes(bytes) & (u128::MAX >> (8 * spare));
    Some((number as u64, (number >> 64) as u64))
}

/// The stems of a word's two spellings.
#[derive(Clone, Debug, PartialEq)]
pub struct Terms {
    pub plain: String,
    pub familiar: Option<String>,
}

impl Terms {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.plain.as_str()).chain(self.familiar.as_deref())
    }
}

/// Where a word's terms lie in [`Analyzer::stems`], one after the other.
#[derive(Clone, Copy)]
struct Remembered {
    /// [`IN_THE_WORD`] if its one term is how it begins, in lower case.
    start: u32,
    plain: u16,
    /// Its length is 0 if there is none.
    familiar: u16,
}

/// That is true of most words, and spares a read from memory that is seldom cached.
const IN_THE_WORD: u32 = u32::MAX;

#[derive(Clone)]
pub struct Analyzer {
    stemmer: TextAnalyzer,
    /// Stemming costs many look-ups, and most words come again.
    remembered: FxHashMap<Packed, Remembered>,
    /// In one piece, so that the common ones stay in the processor's cache.
    stems: String,
    /// The next words of the text at hand, each with its terms if they are remembered.
    ahead: Vec<(Range<usize>, Option<Remembered>)>,
    token: Token,
}

impl Default for Analyzer {
    fn default() -> Analyzer {
        let stemmer = TextAnalyzer::builder(RawTokenizer::default());
        Analyzer {
            stemmer: stemmer.filter(Stemmer::new(Language::English)).build(),
            remembered: FxHashMap::default(),
            stems: String::new(),
            ahead: Vec::new(),
            token: Token::default(),
        }
    }
}

impl Analyzer {
    pub fn terms(&mut self, word: &str) -> Terms {
        self.make_room();
        let familiar = self.load(word, 0..word.len(), None);
        let plain = self.token.text.clone();
        Terms { plain, familiar }
    }

    fn stem(&mut self, word: &str) -> String {
        // No English ending is in -i, but the stemmer takes `Adli` for `adly`, and so `AD`.
        if word.ends_with('i') {
            return word.to_owned();
        }
        let mut stems = self.stemmer.token_stream(word);
        stems.next().map_or(word, |stem| &stem.text).to_owned()
    }

    fn make_room(&mut self) {
        if self.remembered.len() >= MOST_REMEMBERED {
            self.remembered.clear();
            self.stems.clear();
        }
    }

    fn recall(&self, text: &str, word: &Range<usize>) -> Option<Remembered> {
        let key = packed(&text.as_bytes()[word.start..], word.len())?;
        self.remembered.get(&key).copied()
    }

    /// A rare word is not in the processor's cache. Looked up one straight after
    /// another, many such words are waited for at once.
    fn look_ahead(&mut self, text: &str, words: &mut Words) {
        self.make_room();
        self.ahead.clear();
        self.ahead
            .extend(words.take(WORDS_AHEAD).map(|word| (word, None)));
        for at in 0..self.ahead.len() {
            self.ahead[at].1 = self.recall(text, &self.ahead[at].0);
        }
    }

    /// Makes the word's plain term the token, and returns its other term.
    fn load(
        &mut self,
        text: &str,
        word: Range<usize>,
        known: Option<Remembered>,
    ) -> Option<String> {
        let Some(known) = known.or_else(|| self.recall(text, &word)) else {
            return self.learn(&text[word]);
        };
        self.token.text.clear();
        if known.start == IN_THE_WORD {
            self.token
                .text
                .push_str(&text[word.start..][..known.plain.into()]);
            self.token.text.make_ascii_lowercase();
            return None;
        }
        let (plain, rest) = self.stems[known.start as usize..].split_at(known.plain.into());
        self.token.text.push_str(plain);
        (known.familiar > 0).then(|| rest[..known.familiar.into()].to_owned())
    }

    #[cold]
    fn learn(&mut self, word: &str) -> Option<String> {
        self.token.text = self.stem(&spelling::plain(word));
        let familiar = spelling::familiar(word).map(|word| self.stem(&word));
        if let Some(key) = packed(word.as_bytes(), word.len()) {
            let other = familiar.as_deref().unwrap_or("");
            let head = word.get(..self.token.text.len());
            let is_in_the_word = familiar.is_none()
                && head.is_some_and(|head| head.to_ascii_lowercase() == self.token.text);
            // A word of 16 bytes has terms of a few hundred at most.
            let known = Remembered {
                start: if is_in_the_word {
                    IN_THE_WORD
                } else {
                    self.stems.len() as u32
                },
                plain: self.token.text.len() as u16,
                familiar: other.len() as u16,
            };
            self.remembered.insert(key, known);
            if !is_in_the_word {
                self.stems.extend([&self.token.text, other]);
            }
        }
        familiar
    }
}

impl Tokenizer for Analyzer {
    type TokenStream<'a> = Tokens<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> Tokens<'a> {
        self.token.reset();
        self.ahead.clear();
        Tokens {
            analyzer: self,
            text,
            words: Words::of(text),
            taken: 0,
            familiar: None,
        }
    }
}

/// Both terms of a word take the same position, so that phrases find either.
pub struct Tokens<'a> {
    analyzer: &'a mut Analyzer,
    text: &'a str,
    words: Words<'a>,
    /// How many of the words ahead have been given.
    taken: usize,
    familiar: Option<String>,
}

impl TokenStream for Tokens<'_> {
    fn advance(&mut self) -> bool {
        if let Some(term) = self.familiar.take() {
            self.analyzer.token.text = term;
            return true;
        }
        if self.taken == self.analyzer.ahead.len() {
            self.analyzer.look_ahead(self.text, &mut self.words);
            self.taken = 0;
        }
        let Some((word, known)) = self.analyzer.ahead.get(self.taken).cloned() else {
            return false;
        };
        self.taken += 1;
        let token = &mut self.analyzer.token;
        token.position = token.position.wrapping_add(1);
        self.familiar = self.analyzer.load(self.text, word, known);
        true
    }

    fn token(&self) -> &Token {
        &self.analyzer.token
    }

    fn token_mut(&mut self) -> &mut Token {
        &mut self.analyzer.token
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_term_is_lost_when_the_memory_fills() {
        let words = Vec::from_iter((0..MOST_REMEMBERED + 1_000).map(|n| format!("king {n}")));
        let (text, mut tokens) = (words.join(" "), Vec::new());
        Analyzer::default()
            .token_stream(&text)
            .process(&mut |token| tokens.push(token.text.clone()));
        assert!(tokens.join(" ") == text);
    }

    #[test]
    fn a_remembered_word_has_the_terms_of_a_new_one() {
        let text = "Kings king aṣṭāpada counterclockwise counterclockwisely Kings aṣṭāpada kin king Dying Dying Él Él";
        let mut analyzer = Analyzer::default();
        let mut tokens = Vec::new();
        analyzer
            .token_stream(text)
            .process(&mut |token| tokens.push(token.text.clone()));
        let fresh = Vec::from_iter(text.split(' ').map(|word| Analyzer::default().terms(word)));
        assert_eq!(tokens, Vec::from_iter(fresh.iter().flat_map(Terms::iter)));
    }
}
