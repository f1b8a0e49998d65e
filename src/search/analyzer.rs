//! Turns words into the terms of the index.

use rustc_hash::FxHashMap;
use tantivy::tokenizer::{
    Language, RawTokenizer, Stemmer, TextAnalyzer, Token, TokenStream, Tokenizer,
};

use super::spelling;
use super::words::Words;

/// Raise this when any record comes to give other terms: indexes are then rebuilt.
pub const VERSION: u32 = 2;

/// Bounds the memory that remembered words take, to about 10 MB.
const MOST_REMEMBERED: usize = 50_000;

/// A short word as a number. Indexing looks up every word, and a number is
/// hashed and compared in half the time.
fn packed(word: &str) -> Option<u128> {
    let pack = |number: u128, byte: u8| number << 8 | u128::from(byte);
    (word.len() <= size_of::<u128>()).then(|| word.bytes().fold(0, pack))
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

#[derive(Clone)]
pub struct Analyzer {
    stemmer: TextAnalyzer,
    /// Stemming costs many look-ups, and most words come again.
    remembered: FxHashMap<u128, Terms>,
    token: Token,
}

impl Default for Analyzer {
    fn default() -> Analyzer {
        let stemmer = TextAnalyzer::builder(RawTokenizer::default());
        Analyzer {
            stemmer: stemmer.filter(Stemmer::new(Language::English)).build(),
            remembered: FxHashMap::default(),
            token: Token::default(),
        }
    }
}

impl Analyzer {
    pub fn terms(&mut self, word: &str) -> Terms {
        let familiar = self.load(word);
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
    fn load(&mut self, word: &str) -> Option<String> {
        let key = packed(word);
        if let Some(terms) = key.and_then(|key| self.remembered.get(&key)) {
            self.token.text.clone_from(&terms.plain);
            return terms.familiar.clone();
        }
        let plain = self.stem(&spelling::plain(word));
        let familiar = spelling::familiar(word).map(|word| self.stem(&word));
        self.token.text.clone_from(&plain);
        if self.remembered.len() == MOST_REMEMBERED {
            self.remembered.clear();
        }
        let terms = Terms {
            plain,
            familiar: familiar.clone(),
        };
        self.remembered.extend(key.map(|key| (key, terms)));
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
        self.familiar = self.analyzer.load(&self.text[span]);
        true
    }

    fn token(&self) -> &Token {
        &self.analyzer.token
    }

    fn token_mut(&mut self) -> &mut Token {
        &mut self.analyzer.token
    }
}
