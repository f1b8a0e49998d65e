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
    start: u32,
    plain: u16,
    /// Its length is 0 if there is none.
    familiar: u16,
}

#[derive(Clone)]
pub struct Analyzer {
    stemmer: TextAnalyzer,
    /// Stemming costs many look-ups, and most words come again.
    remembered: FxHashMap<Packed, Remembered>,
    /// In one piece, so that the common ones stay in the processor's cache.
    stems: String,
    token: Token,
}

impl Default for Analyzer {
    fn default() -> Analyzer {
        let stemmer = TextAnalyzer::builder(RawTokenizer::default());
        Analyzer {
            stemmer: stemmer.filter(Stemmer::new(Language::English)).build(),
            remembered: FxHashMap::default(),
            stems: String::new(),
            token: Token::default(),
        }
    }
}

impl Analyzer {
    pub fn terms(&mut self, word: &str) -> Terms {
        let familiar = self.load(word, 0..word.len());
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

    /// Makes the word's plain term the token, and returns its other term.
    fn load(&mut self, text: &str, word: Range<usize>) -> Option<String> {
        let key = packed(&text.as_bytes()[word.start..], word.len());
        let Some(&known) = key.and_then(|key| self.remembered.get(&key)) else {
            return self.learn(&text[word], key);
        };
        let (plain, rest) = self.stems[known.start as usize..].split_at(known.plain.into());
        self.token.text.clear();
        self.token.text.push_str(plain);
        (known.familiar > 0).then(|| rest[..known.familiar.into()].to_owned())
    }

    #[cold]
    fn learn(&mut self, word: &str, key: Option<Packed>) -> Option<String> {
        self.token.text = self.stem(&spelling::plain(word));
        let familiar = spelling::familiar(word).map(|word| self.stem(&word));
        if self.remembered.len() == MOST_REMEMBERED {
            self.remembered.clear();
            self.stems.clear();
        }
        if let Some(key) = key {
            let other = familiar.as_deref().unwrap_or("");
            // A word of 16 bytes has terms of a few hundred at most.
            let known = Remembered {
                start: self.stems.len() as u32,
                plain: self.token.text.len() as u16,
                familiar: other.len() as u16,
            };
            self.remembered.insert(key, known);
            self.stems.extend([&self.token.text, other]);
        }
        familiar
    }
}

impl Tokenizer for Analyzer {
    type TokenStream<'a> = Tokens<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> Tokens<'a> {
        self.token.reset();
        Tokens {
            analyzer: self,
            text,
            words: Words::of(text),
            familiar: None,
        }
    }
}

/// Both terms of a word take the same position, so that phrases find either.
pub struct Tokens<'a> {
    analyzer: &'a mut Analyzer,
    text: &'a str,
    words: Words<'a>,
    familiar: Option<String>,
}

impl TokenStream for Tokens<'_> {
    fn advance(&mut self) -> bool {
        if let Some(term) = self.familiar.take() {
            self.analyzer.token.text = term;
            return true;
        }
        let Some(span) = self.words.next() else {
            return false;
        };
        let token = &mut self.analyzer.token;
        token.position = token.position.wrapping_add(1);
        self.familiar = self.analyzer.load(self.text, span);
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
    fn a_remembered_word_has_the_terms_of_a_new_one() {
        let text =
            "Kings king aṣṭāpada counterclockwise counterclockwisely Kings aṣṭāpada kin king";
        let mut analyzer = Analyzer::default();
        let mut tokens = Vec::new();
        analyzer
            .token_stream(text)
            .process(&mut |token| tokens.push(token.text.clone()));
        let fresh = Vec::from_iter(text.split(' ').map(|word| Analyzer::default().terms(word)));
        assert_eq!(tokens, Vec::from_iter(fresh.iter().flat_map(Terms::iter)));
    }
}
