//! Searching.

use super::indexing::names;
use super::mechanisms::attested_by;
use super::{Catalogue, Filter, Noted, Result, Selection};
use crate::evidence::record::Record;
use crate::search::{self, Highlighter, Index, Match, Query, Snippet};
use crate::store::{RecordClaims, Stored};

impl Catalogue {
    /// Every match that passes the filter. The `best` so many come first and in
    /// order; ranking the rest as well would take most of a search's time.
    pub fn search(&self, query: &Query, filter: &Filter, best: usize) -> Result<Noted<Selection>> {
        let matches = self.ask(|index| index.matches(query))?;
        let Noted { found, notes } = self.narrow(matches, |found| found.number, filter)?;
        let found = ranked(found, best);
        Ok(Noted { found, notes })
    }

    /// How many records match and pass the filter, and the best so many in order.
    pub fn best_matches(
        &self,
        query: &Query,
        filter: &Filter,
        most: usize,
    ) -> Result<Noted<(usize, Selection)>> {
        if !filter.is_empty() {
            let Noted { found, notes } = self.search(query, filter, most)?;
            return Ok(Noted {
                found: (found.len(), found.page(0, most)),
                notes,
            });
        }
        let (count, best) = self.ask(|index| index.best(query, most))?;
        Ok(Noted {
            found: (count, ranked(best, most)),
            notes: Vec::new(),
        })
    }

    fn ask<T>(
        &self,
        question: impl Fn(&Index) -> std::result::Result<T, search::Error>,
    ) -> Result<T> {
        // The index is closed here, before a rebuilding deletes its files.
        let answer = question(&self.index()?);
        answer.or_else(|_damaged| Ok(question(&self.rebuilt_index()?)?))
    }

    /// For each of the selection's records, the passage that best shows its match.
    pub fn snippets(&self, query: &Query, selection: &Selection) -> Result<Vec<Option<Snippet>>> {
        let (mut highlighter, mut library) = (Highlighter::new(query), None);
        let snippet = |&number: &i64| {
            let (record, _) = self.store.record(number)?;
            let game = record.game.as_ref();
            let game = game
                .map(|name| self.store.labels_of_game(name))
                .transpose()?;
            let names = game.flatten().map(|game| names(game).join(", "));
            let claims = RecordClaims::load(&self.store, &record.id)?
                .unwrap_or_default()
                .claims;
            let mut fields = searched(&record, names.as_deref());
            fields.extend(
                claims
                    .iter()
                    .map(|claim| ("claim", claim.statement.as_str())),
            );
            // Mechanisms come last and are slow to find, so they wait until they are needed.
            if let Some(whole) = highlighter.whole_snippet(&fields) {
                return Ok(Some(whole));
            }
            let library = match &mut library {
                Some(library) => library,
                none => none.insert(self.library()?),
            };
            let attested = attested_by(library, &record.id)?;
            fields.extend(attested.iter().map(|name| ("mechanism", name.as_str())));
            Ok(highlighter.snippet(&fields))
        };
        selection.numbers.iter().map(snippet).collect()
    }
}

fn ranked(mut matches: Vec<Match>, best: usize) -> Selection {
    let best = best.min(matches.len());
    if best < matches.len() {
        matches.select_nth_unstable_by(best, Match::rank);
    }
    matches[..best].sort_unstable_by(Match::rank);
    Selection {
        numbers: matches.into_iter().map(|found| found.number).collect(),
    }
}

/// The fields that search looks in, the most telling first.
fn searched<'a>(record: &'a Record, game: Option<&'a str>) -> Vec<(&'a str, &'a str)> {
    let own = [
        ("rules", &record.rules),
        ("content", &record.content),
        ("summary", &record.summary),
    ];
    let own = own
        .into_iter()
        .filter_map(|(field, text)| Some((field, text.as_deref()?)));
    let extra = record
        .extra
        .iter()
        .map(|(heading, text)| (heading.as_str(), text.as_str()));
    let sources = record
        .sources
        .iter()
        .map(|cited| ("source", cited.source.text.as_str()));
    let sets = [
        ("features", &record.features[..]),
        ("named_ruleset", record.named_ruleset.as_slice()),
        ("areas", &record.areas),
        ("uncertainty", &record.uncertainty),
    ];
    let labels = sets.into_iter();
    let labels =
        labels.flat_map(|(field, set)| set.iter().map(move |label| (field, label.as_str())));
    own.chain(extra)
        .chain(game.map(|names| ("game", names)))
        .chain(sources)
        .chain(labels)
        .chain([("id", record.id.as_str())])
        .collect()
}
