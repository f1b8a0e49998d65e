//! The tantivy index: what it holds, how it is brought up to date, and how a
//! query is run on it.

use std::thread;

use serde::{Deserialize, Serialize};
use tantivy::query::EnableScoring;
use tantivy::schema::{
    FAST, Field, IndexRecordOption, STRING, Schema, TextFieldIndexing, TextOptions,
};
use tantivy::{Directory, IndexWriter, ReloadPolicy, Searcher, TantivyDocument, Term};

use super::Error;
use super::analyzer::{self, Analyzer};
use super::compile::{compile, lone_word};
use super::lone_word::LoneWord;
use super::query::Query;

const ANALYZER: &str = "ludarium";

// In the order in which `schema` adds them.
const NUMBER: Field = Field::from_field_id(0);
pub(super) const ID: Field = Field::from_field_id(1);
pub(super) const TEXT: Field = Field::from_field_id(2);
pub(super) const GAME: Field = Field::from_field_id(3);
pub(super) const SOURCE: Field = Field::from_field_id(4);

const WRITER_BYTES: usize = 64_000_000;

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

/// An id is found in any case, but two ids may differ in nothing else. So it is
/// in lower case, and after a tab come its capitals, seven to a character:
/// long endings that no two terms share would make the dictionary slow to build.
fn id_term(id: &str) -> String {
    let add = |bits: u8, byte: &u8| bits << 1 | u8::from(byte.is_ascii_uppercase());
    let sevens = id.as_bytes().chunks(7);
    let capitals: String = sevens
        .map(|seven| char::from(seven.iter().fold(0, add)))
        .collect();
    format!(
        "{}\t{}",
        id.to_ascii_lowercase(),
        capitals.trim_end_matches('\0')
    )
}

/// The last change that an index holds. The change's token tells one catalogue
/// from another, and from a copy of itself that has since gone its own way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub change: i64,
    pub token: String,
    /// A digest of the rulesets, by which records attest mechanisms.
    #[serde(default)]
    pub rulesets: u64,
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

impl Match {
    /// By falling score, and among equals in the order in which they were stored.
    pub fn rank(&self, other: &Match) -> std::cmp::Ordering {
        other
            .score
            .total_cmp(&self.score)
            .then(self.number.cmp(&other.number))
    }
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

    /// Each thread writes segments of its own, and a search opens them all.
    pub fn update(self, threads: usize) -> Result<Update, Error> {
        let index = self.searcher.index();
        index.tokenizers().register(ANALYZER, Analyzer::default());
        Ok(Update(
            index.writer_with_num_threads(threads, WRITER_BYTES)?,
        ))
    }

    /// Every match, in no order.
    pub fn matches(&self, query: &Query) -> Result<Vec<Match>, Error> {
        let mut matches = Vec::new();
        self.each_match(query, |score, number| {
            matches.push(Match {
                number: number(),
                score,
            })
        })?;
        Ok(matches)
    }

    /// How many records match, and the best so many of them in order. A common
    /// word matches most of a catalogue, and few of those need be named.
    pub fn best(&self, query: &Query, most: usize) -> Result<(usize, Vec<Match>), Error> {
        let (mut count, mut best) = (0, Best::new(most));
        let Some(terms) = lone_word(query, &self.searcher) else {
            self.each_match(query, |score, number| {
                count += 1;
                if score >= best.least {
                    best.offer(number(), score);
                }
            })?;
            return Ok((count, best.in_order()));
        };
        let word = LoneWord::new(terms, &self.searcher)?;
        for segment in self.searcher.segment_readers() {
            let numbers = segment.fast_fields().i64("number")?.first_or_default_col(0);
            word.score(segment, |first, scores| {
                count += scores.iter().filter(|&&score| score >= 0.0).count();
                for (doc, &score) in (first..).zip(scores) {
                    if score >= best.least {
                        best.offer(numbers.get_val(doc), score);
                    }
                }
            })?;
        }
        Ok((count, best.in_order()))
    }

    /// `visit` gets each score, and a way to look up the record's number.
    fn each_match(
        &self,
        query: &Query,
        mut visit: impl FnMut(f32, &dyn Fn() -> i64),
    ) -> Result<(), Error> {
        if query.is_empty() {
            return Ok(());
        }
        let scoring = EnableScoring::enabled_from_searcher(&self.searcher);
        let weight = compile(query, &self.searcher).weight(scoring)?;
        for segment in self.searcher.segment_readers() {
            let numbers = segment.fast_fields().i64("number")?.first_or_default_col(0);
            let alive = segment.alive_bitset();
            weight.for_each(segment, &mut |doc, score| {
                if alive.is_none_or(|alive| alive.is_alive(doc)) {
                    visit(score, &|| numbers.get_val(doc));
                }
            })?;
        }
        Ok(())
    }
}

/// The best so many of the matches that it is offered.
struct Best {
    most: usize,
    matches: Vec<Match>,
    /// A lower score is not worth offering.
    least: f32,
}

impl Best {
    fn new(most: usize) -> Best {
        Best {
            most,
            matches: Vec::new(),
            least: if most == 0 { f32::INFINITY } else { 0.0 },
        }
    }

    fn offer(&mut self, number: i64, score: f32) {
        self.matches.push(Match { number, score });
        if self.matches.len() / 4 > self.most {
            let (_, last, _) = self
                .matches
                .select_nth_unstable_by(self.most - 1, Match::rank);
            self.least = last.score;
            self.matches.truncate(self.most);
        }
    }

    fn in_order(mut self) -> Vec<Match> {
        self.matches.sort_unstable_by(Match::rank);
        self.matches.truncate(self.most);
        self.matches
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

    /// Writes out what has been added while `other` runs. It takes no effect until the commit.
    pub fn flush_during<T>(&mut self, other: impl FnOnce() -> T) -> (Result<(), Error>, T) {
        thread::scope(|scope| {
            let flush = scope.spawn(|| self.0.prepare_commit().map(drop));
            let done = other();
            (
                flush
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                done,
            )
        })
    }

    /// Deletes the files that it has written.
    pub fn abandon(mut self) -> Result<(), Error> {
        self.0.prepare_commit()?.abort()?;
        self.0.garbage_collect_files().wait().map(drop)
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
