//! Scores a query of one word, as tantivy does but a run of documents at a time.
//!
//! It is the commonest query, and the one that matches the most. tantivy's union
//! of the fields takes several calls for every match.

use tantivy::fieldnorm::FieldNormReader;
use tantivy::postings::BlockSegmentPostings;
use tantivy::query::Bm25Weight;
use tantivy::schema::IndexRecordOption;
use tantivy::{DocId, Searcher, SegmentReader, Term};

use super::Error;

/// Their scores fit the processor's nearest cache.
const RUN: u32 = 4096;
const NO_MATCH: f32 = -1.0;

/// The word's term in each field, weighted.
pub struct LoneWord(Vec<(Term, Bm25Weight)>);

/// The documents of a segment that have a term, and how far they have been read.
struct Reading<'a> {
    blocks: BlockSegmentPostings,
    /// In the block at hand.
    read: usize,
    lengths: FieldNormReader,
    weight: &'a Bm25Weight,
}

impl LoneWord {
    pub fn new(terms: Vec<(Term, f32)>, searcher: &Searcher) -> Result<LoneWord, Error> {
        let mut weighted = Vec::new();
        for (term, boost) in terms {
            let weight = Bm25Weight::for_terms(searcher, std::slice::from_ref(&term))?;
            weighted.push((term, weight.boost_by(boost)));
        }
        Ok(LoneWord(weighted))
    }

    /// `visit` gets the first document of each run, and a score for each of its
    /// documents. That of one which does not match is negative.
    pub fn score(
        &self,
        segment: &SegmentReader,
        mut visit: impl FnMut(DocId, &[f32]),
    ) -> Result<(), Error> {
        let mut readings = Vec::new();
        for (term, weight) in &self.0 {
            let field = segment.inverted_index(term.field())?;
            if let Some(blocks) = field.read_block_postings(term, IndexRecordOption::WithFreqs)? {
                readings.push(Reading {
                    blocks,
                    read: 0,
                    lengths: segment.get_fieldnorms_reader(term.field())?,
                    weight,
                });
            }
        }
        let mut scores = Vec::new();
        for first in (0..segment.max_doc()).step_by(RUN as usize) {
            scores.clear();
            scores.resize(RUN.min(segment.max_doc() - first) as usize, NO_MATCH);
            for reading in &mut readings {
                reading.add_to(first, &mut scores);
            }
            if let Some(alive) = segment.alive_bitset() {
                let all = (first..).zip(&mut scores);
                let removed = all.filter(|(doc, _)| alive.is_deleted(*doc));
                removed.for_each(|(_, score)| *score = NO_MATCH);
            }
            visit(first, &scores);
        }
        Ok(())
    }
}

impl Reading<'_> {
    fn add_to(&mut self, first: DocId, scores: &mut [f32]) {
        while !self.blocks.docs().is_empty() {
            let block = self.blocks.docs().iter().zip(self.blocks.freqs());
            for (at, (&doc, &times)) in block.enumerate().skip(self.read) {
                let Some(score) = scores.get_mut(doc.wrapping_sub(first) as usize) else {
                    self.read = at;
                    return;
                };
                *score = score.max(0.0) + self.weight.score(self.lengths.fieldnorm_id(doc), times);
            }
            self.blocks.advance();
            self.read = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::search::{Document, Index, Match, Query, Stamp};

    #[test]
    fn it_counts_and_ranks_as_tantivy_does() {
        let update = Index::in_memory().unwrap().update(1).unwrap();
        for n in 0..10_000_usize {
            let mut document = Document::new(n as i64, &format!("R{n}"));
            document.add_text(&("board ".repeat(n % 4) + &"stone ".repeat(n % 11)));
            document.add_game(if n % 7 == 0 { "Board" } else { "Senet" });
            document.add_source(if n % 28 == 4 { "Boards" } else { "Slabs" });
            document.add_text(if n == 9_000 { "cowrie" } else { "" });
            update.add(document).unwrap();
        }
        update.remove("R7");
        let index = update.commit(Stamp::default()).unwrap();
        for text in [
            "board",
            "game:board",
            "source:board",
            "cowrie",
            "dice",
            "R8",
        ] {
            let query = Query::parse(text);
            let mut all = index.matches(&query).unwrap();
            all.sort_by(Match::rank);
            for most in [0, 20, usize::MAX] {
                let (count, best) = index.best(&query, most).unwrap();
                let plain = |found: &Match| (found.number, found.score);
                assert_eq!(count, all.len(), "{text}");
                assert!(
                    best.iter().map(plain).eq(all.iter().take(most).map(plain)),
                    "{text}"
                );
            }
        }
    }
}
