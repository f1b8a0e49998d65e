//! The tantivy index: what it holds, how it is brought up to date, and how a
//! query is run on it.

use std::ops::Bound;

use serde::{Deserialize, Serialize};
use tantivy::query::{
    AllQuery, BooleanQuery, BoostQuery, EnableScoring, Occur, PhraseQuery, RangeQuery, TermQuery,
};
use tantivy::schema::{
    FAST, Field, IndexRecordOption, STRING, Schema, TextFieldIndexing, TextOptions,
};
use tantivy::{Directory, IndexWriter, ReloadPolicy, Searcher, TantivyDocument, Term};

use super::Error;
use super::analyzer::{self, Analyzer, Terms};
use super::query::{Clause, Phrase, Query, Scope};

const ANALYZER: &str = "ludarium";

// In the order in which `schema` adds them.
const NUMBER: Field = Field::from_field_id(0);
const ID: Field = Field::from_field_id(1);
const TEXT: Field = Field::from_field_id(2);
const GAME: Field = Field::from_field_id(3);
const SOURCE: Field = Field::from_field_id(4);

/// A word counts most in the game's name, and least in a source's title.
const WEIGHTS: [(Field, f32); 3] = [(TEXT, 1.0), (GAME, 2.0), (SOURCE, 0.5)];

/// More than any words score, so that a record asked for by its id comes first.
const ID_WEIGHT: f32 = 1000.0;

const WRITER_THREADS: usize = 2;
const WRITER_BYTES: usize = 80_000_000;

fn schema() -> Schema {
    let indexing = TextFieldIndexing::default()
        .set_tokenizer(ANALYZER)
        .set_index_option(IndexRecordOption::WithFreqsAndPositions);
    let prose = TextOptions::default().set_indexing_options(indexing);
    let mut schema = Schema::builder();
    schema.add_i64_field("number", FAST);
    schema.add_text_field("id", STRING);
    for name in ["text", "game", "source"] {
        schema.add_text_field(name, prose.clone());
    }
    schema.build()
}

/// An id is found in any case, but two ids may differ in nothing else.
fn id_term(id: &str) -> String {
    format!("{}\t{id}", id.to_lowercase())
}

/// The last change that an index holds. The change's token tells one catalogue
/// from another, and from a copy of itself that has since gone its own way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub change: i64,
    pub token: String,
}

#[derive(Serialize, Deserialize)]
struct Payload {
    analyzer: u32,
    stamp: Stamp,
}

/// What is searched of a record.
pub struct Document(TantivyDocument);

impl Document {
    pub fn new(number: i64, id: &str) -> Document {
        let mut document = TantivyDocument::new();
        document.add_i64(NUMBER, number);
        document.add_text(ID, id_term(id));
        Document(document)
    }

    pub fn add_text(&mut self, text: &str) {
        self.0.add_text(TEXT, text);
    }

    pub fn add_game(&mut self, name: &str) {
        self.0.add_text(GAME, name);
    }

    pub fn add_source(&mut self, text: &str) {
        self.0.add_text(SOURCE, text);
    }
}

/// A record that a query matches, by its number in the store.
#[derive(Clone, Copy)]
pub struct Match {
    pub number: i64,
    pub score: f32,
}

/// The index as it was when opened, whatever is written meanwhile.
#[derive(Clone)]
pub struct Index {
    searcher: Searcher,
    stamp: Stamp,
}

impl Index {
    /// An index that holds no change yet.
    pub(super) fn create(directory: impl Directory) -> Result<Index, Error> {
        let settings = tantivy::IndexSettings::default();
        let index = tantivy::Index::create(directory, schema(), settings)?;
        Index::at(&index, Stamp::default())
    }

    pub fn in_memory() -> Result<Index, Error> {
        Index::create(tantivy::directory::RamDirectory::create())
    }

    /// `None` if it was made by another analyzer, or never finished.
    pub(super) fn load(index: tantivy::Index) -> Option<Index> {
        let payload: Payload = serde_json::from_str(&index.load_metas().ok()?.payload?).ok()?;
        if payload.analyzer != analyzer::VERSION || index.schema() != schema() {
            return None;
        }
        Index::at(&index, payload.stamp).ok()
    }

    fn at(index: &tantivy::Index, stamp: Stamp) -> Result<Index, Error> {
        let reader = index.reader_builder().reload_policy(ReloadPolicy::Manual);
        let searcher = reader.try_into()?.searcher();
        Ok(Index { searcher, stamp })
    }

    pub fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    pub fn update(self) -> Result<Update, Error> {
        let index = self.searcher.index();
        index.tokenizers().register(ANALYZER, Analyzer::default());
        Ok(Update(
            index.writer_with_num_threads(WRITER_THREADS, WRITER_BYTES)?,
        ))
    }

    /// Every match, in no order.
    pub fn matches(&self, query: &Query) -> Result<Vec<Match>, Error> {
        let mut matches = Vec::new();
        if query.is_empty() {
            return Ok(matches);
        }
        let weight = compile(query).weight(EnableScoring::enabled_from_searcher(&self.searcher))?;
        for segment in self.searcher.segment_readers() {
            let numbers = segment.fast_fields().i64("number")?.first_or_default_col(0);
            weight.for_each(segment, &mut |doc, score| {
                if !segment.is_deleted(doc) {
                    let number = numbers.get_val(doc);
                    matches.push(Match { number, score });
                }
            })?;
        }
        Ok(matches)
    }
}

/// Changes to an index, which take effect together or not at all.
pub struct Update(IndexWriter);

impl Update {
    pub fn remove(&self, id: &str) {
        self.0.delete_term(Term::from_field_text(ID, &id_term(id)));
    }

    pub fn add(&self, document: Document) -> Result<(), Error> {
        self.0.add_document(document.0).map(drop)
    }

    pub fn commit(mut self, stamp: Stamp) -> Result<Index, Error> {
        let payload = Payload {
            analyzer: analyzer::VERSION,
            stamp,
        };
        let mut commit = self.0.prepare_commit()?;
        commit.set_payload(&serde_json::to_string(&payload)?);
        commit.commit()?;
        let index = self.0.index().clone();
        self.0.wait_merging_threads()?;
        Index::at(&index, payload.stamp)
    }
}

type Compiled = Box<dyn tantivy::query::Query>;

fn compile(query: &Query) -> Compiled {
    let group = |group: &Vec<Clause>| any(group.iter().map(compile_clause));
    all(query.groups.iter().map(group))
}

fn compile_clause(clause: &Clause) -> Compiled {
    let searched = |(field, _): &(Field, f32)| match clause.scope {
        Scope::Anywhere => true,
        Scope::Game => *field == GAME,
        Scope::Source => *field == SOURCE,
    };
    let found = all(clause.phrases.iter().map(|phrase| {
        let fields = WEIGHTS.into_iter().filter(searched);
        any(fields.map(|(field, weight)| boosted(compile_phrase(phrase, field), weight)))
    }));
    let found = match clause.scope {
        Scope::Anywhere => any([found, compile_id(&clause.written)].into_iter()),
        _ => found,
    };
    if !clause.excluded {
        return found;
    }
    let everything = boosted(Box::new(AllQuery), 0.0);
    let others = vec![(Occur::Must, everything), (Occur::MustNot, found)];
    Box::new(BooleanQuery::new(others))
}

fn compile_id(id: &str) -> Compiled {
    let bound = |end: char| Term::from_field_text(ID, &format!("{}{end}", id.to_lowercase()));
    let range = RangeQuery::new(Bound::Included(bound('\t')), Bound::Excluded(bound('\n')));
    boosted(Box::new(range), ID_WEIGHT)
}

/// The phrase in its plain spelling, or else in its familiar one.
fn compile_phrase(phrase: &Phrase, field: Field) -> Compiled {
    let spelled = |spell: fn(&Terms) -> &String| -> Compiled {
        let term = |terms| Term::from_field_text(field, spell(terms));
        match phrase.as_slice() {
            [word] => Box::new(TermQuery::new(term(word), IndexRecordOption::WithFreqs)),
            words => Box::new(PhraseQuery::new(words.iter().map(term).collect())),
        }
    };
    let plain = spelled(|terms| &terms.plain);
    if phrase.iter().all(|terms| terms.familiar.is_none()) {
        return plain;
    }
    let familiar = spelled(|terms| terms.familiar.as_ref().unwrap_or(&terms.plain));
    any([plain, familiar].into_iter())
}

fn boosted(query: Compiled, weight: f32) -> Compiled {
    Box::new(BoostQuery::new(query, weight))
}

fn all(queries: impl Iterator<Item = Compiled>) -> Compiled {
    Box::new(BooleanQuery::intersection(queries.collect()))
}

fn any(queries: impl Iterator<Item = Compiled>) -> Compiled {
    Box::new(BooleanQuery::union(queries.collect()))
}
