//! `search`.

use std::io::{self, Write};

use clap::Args;
use serde_json::{Value, json};

use super::terminal::{self, FAINT, HIGHLIGHT, STRONG, safe, write_wrapped};
use super::{Filters, heed, list};
use crate::catalogue::{Entry, Query, Row, Snippet, wording};
use crate::cli::{Context, Outcome};

#[derive(Args)]
pub struct Search {
    /// Words, all required; also "a phrase", OR, -word, game:NAME and source:WORD
    #[arg(allow_hyphen_values = true, value_parser = no_flag)]
    query: String,
    /// More of the query, if it is not in quotes
    more: Vec<String>,
    /// Show at most this many
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,
    /// Print only how many records match
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    filters: Filters,
}

/// A query may begin with one minus. With two it is a mistyped flag.
fn no_flag(text: &str) -> Result<String, &'static str> {
    match text.starts_with("--") {
        true => Err("there is no such flag"),
        false => Ok(text.to_owned()),
    }
}

impl Search {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let catalogue = context.catalogue()?;
        let query = Query::parse(&format!("{} {}", self.query, self.more.join(" ")));
        let most = if self.count { 0 } else { self.limit };
        let (count, best) = heed(catalogue.best_matches(&query, &self.filters.into(), most)?);
        if query.is_empty() {
            terminal::note("the query has no words");
        }
        if self.count {
            return terminal::print(|out| writeln!(out, "{count}"));
        }
        let snippets = catalogue.snippets(&query, &best)?;
        if context.json {
            let mut hits = Vec::new();
            for (entry, snippet) in catalogue.entries(&best)?.zip(&snippets) {
                hits.push(json(&entry?, snippet.as_ref())?);
            }
            terminal::print_json(&hits)?;
        } else {
            let mut each = catalogue.rows(&best)?.into_iter().zip(&snippets);
            terminal::print(|out| {
                each.try_for_each(|(row, snippet)| write_hit(out, &row, snippet.as_ref()))
            })?;
        }
        match count {
            0 => terminal::note("no record matches"),
            all if all > best.len() => {
                terminal::note(format_args!(
                    "the best {} of {all}; --limit shows more",
                    best.len()
                ));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Highlights are given in characters, which is how other languages slice text.
fn json(entry: &Entry, snippet: Option<&Snippet>) -> serde_json::Result<Value> {
    let mut record = list::json(entry)?;
    record["snippet"] = json!(snippet.map(|snippet| &snippet.text));
    record["snippet_field"] = json!(snippet.map(|snippet| &snippet.field));
    let highlights = snippet.into_iter().flat_map(|snippet| {
        let characters = |bytes: usize| snippet.text[..bytes].chars().count();
        snippet
            .highlights
            .iter()
            .map(move |span| [span.start, span.end].map(characters))
    });
    record["highlights"] = json!(Vec::from_iter(highlights));
    Ok(record)
}

fn write_hit(out: &mut dyn Write, record: &Row, snippet: Option<&Snippet>) -> io::Result<()> {
    let place =
        Some(wording::place(&record.areas, &record.placement)).filter(|place| !place.is_empty());
    let facts = [
        Some(wording::game(record.game.as_deref(), &record.or_games))
            .filter(|game| !game.is_empty()),
        record.date.as_ref().map(ToString::to_string),
        place,
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(" · ");
    let heading = format!("{STRONG}{}{STRONG:#}  {}", safe(&record.id), safe(&facts));
    write_wrapped(out, "", &heading)?;
    let Some(snippet) = snippet else {
        return Ok(());
    };
    let piece = |(text, matches): (&str, bool)| match matches {
        true => format!("{HIGHLIGHT}{text}{HIGHLIGHT:#}"),
        false => text.to_owned(),
    };
    let text: String = snippet.pieces().into_iter().map(piece).collect();
    write_wrapped(
        out,
        "    ",
        &format!("{FAINT}{}:{FAINT:#} {text}", safe(&snippet.field)),
    )
}
