//! A query as tantivy runs it.

use std::ops::Bound;

use tantivy::query::{
    AllQuery, BooleanQuery, BoostQuery, Occur, PhraseQuery, RangeQuery, TermQuery,
};
use tantivy::schema::{Field, IndexRecordOption};
use tantivy::{Searcher, SegmentReader, Term};

use super::analyzer::Terms;
use super::index::{GAME, ID, SOURCE, TEXT};
use super::query::{Clause, Phrase, Query, Scope};

/// A word counts most in the game's name, and least in a source's title.
const WEIGHTS: [(Field, f32); 3] = [(TEXT, 1.0), (GAME, 2.0), (SOURCE, 0.5)];

/// More than any words score, so that a record asked for by its id comes first.
const ID_WEIGHT: f32 = 1000.0;

type Compiled = Box<dyn tantivy::query::Query>;

pub fn compile(query: &Query, searcher: &Searcher) -> Compiled {
    let clause = |clause| compile_clause(clause, searcher);
    let group = |group| any(<[Clause]>::iter(group).map(clause));
    all(query.groups.iter().map(Vec::as_slice).map(group))
}

/// If the query is one word in one spelling, and no id: its term and weight in each field.
pub fn lone_word(query: &Query, searcher: &Searcher) -> Option<Vec<(Term, f32)>> {
    fn only<T>(all: &[T]) -> Option<&T> {
        all.first().filter(|_| all.len() == 1)
    }
    let clause = only(only(&query.groups)?)?;
    let word = only(only(&clause.phrases)?)?;
    let term = |(field, weight)| (Term::from_field_text(field, &word.plain), weight);
    (!clause.excluded && word.familiar.is_none() && compile_id(&clause.written, searcher).is_none())
        .then(|| fields(clause.scope).map(term).collect())
}

fn fields(scope: Scope) -> impl Iterator<Item = (Field, f32)> {
    WEIGHTS.into_iter().filter(move |(field, _)| match scope {
        Scope::Anywhere => true,
        Scope::Game => *field == GAME,
        Scope::Source => *field == SOURCE,
    })
}

fn compile_clause(clause: &Clause, searcher: &Searcher) -> Compiled {
    let found = all(clause.phrases.iter().map(|phrase| {
        any(fields(clause.scope)
            .map(|(field, weight)| boosted(compile_phrase(phrase, field), weight)))
    }));
    let named = compile_id(&clause.written, searcher).filter(|_| clause.scope == Scope::Anywhere);
    let found = match named {
        Some(named) => any([found, named].into_iter()),
        None => found,
    };
    if !clause.excluded {
        return found;
    }
    let everything = boosted(Box::new(AllQuery), 0.0);
    let others = vec![(Occur::Must, everything), (Occur::MustNot, found)];
    Box::new(BooleanQuery::new(others))
}

/// `None` if no record has this id, which spares most queries a union.
fn compile_id(id: &str, searcher: &Searcher) -> Option<Compiled> {
    let [from, until] = ['\t', '\n'].map(|end| format!("{}{end}", id.to_ascii_lowercase()));
    let has_it = |segment: &SegmentReader| {
        let ids = segment.inverted_index(ID).ok()?;
        let mut found = ids
            .terms()
            .range()
            .ge(&from)
            .lt(&until)
            .into_stream()
            .ok()?;
        Some(found.advance())
    };
    // An index that cannot be read is reported when the query runs.
    if searcher
        .segment_readers()
        .iter()
        .all(|segment| has_it(segment) == Some(false))
    {
        return None;
    }
    let term = |text: &str| Term::from_field_text(ID, text);
    let range = RangeQuery::new(Bound::Included(term(&from)), Bound::Excluded(term(&until)));
    Some(boosted(Box::new(range), ID_WEIGHT))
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
