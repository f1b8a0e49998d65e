//! `list`.

use std::io::Write;

use clap::Args;

use super::terminal::{self, Column, Table};
use super::{Filters, heed};
use crate::catalogue::{Catalogue, Entry, Selection, wording};
use crate::cli::{Context, Outcome};
use crate::export;

#[derive(Args)]
pub struct List {
    /// Print only how many records match
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    filters: Filters,
}

impl List {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let (catalogue, filter) = (context.catalogue()?, self.filters.into());
        if self.count {
            let count = heed(catalogue.count(&filter)?);
            return terminal::print(|out| writeln!(out, "{count}"));
        }
        let selection = heed(catalogue.select(&filter)?);
        if context.json {
            print_json(&catalogue, &selection)
        } else {
            print_table(&catalogue, &selection)
        }
    }
}

pub fn json(entry: &Entry) -> serde_json::Result<serde_json::Value> {
    serde_json::to_value(export::json::record(&export::Entry {
        record: &entry.record,
        placement: &entry.placement,
        rulesets: &entry.rulesets,
        game: None,
    }))
}

fn print_json(catalogue: &Catalogue, selection: &Selection) -> Outcome {
    let mut array = export::json::Array::new(terminal::data());
    for entry in catalogue.entries(selection)? {
        array.push(&json(&entry?)?)?;
    }
    array.finish()?;
    Ok(())
}

fn print_table(catalogue: &Catalogue, selection: &Selection) -> Outcome {
    if selection.is_empty() {
        terminal::note("no record matches");
    }
    let mut table = Table::new([
        Column::Whole("Id"),
        Column::Whole("Date"),
        Column::Text("Game"),
        Column::Text("Type"),
        Column::Text("Place"),
    ]);
    for row in catalogue.rows(selection)? {
        // Wording that says no years can be of any length.
        let date = row
            .date
            .map(|date| terminal::clipped(&date.to_string(), 24).into_owned());
        table.push([
            row.id,
            date.unwrap_or_default(),
            wording::game(row.game.as_deref(), &row.or_games),
            row.evidence_type.unwrap_or_default(),
            wording::place(&row.areas, &row.placement),
        ]);
    }
    terminal::print(|out| table.write(out))
}
