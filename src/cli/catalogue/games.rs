//! `games`.

use std::io::{self, Write};

use clap::Args;
use serde_json::{Value, json};

use super::terminal::{self, Column, STRONG, Table, safe, write_field};
use super::{Filters, heed};
use crate::catalogue::GameCount;
use crate::cli::{Context, Outcome};
use crate::evidence::game::{DescribedRuleset, Game};
use crate::rules::{Header, Standing};

#[derive(Args)]
pub struct Games {
    /// Describe this game and its variants, with the rulesets that compilers describe
    name: Option<String>,
    #[command(flatten)]
    filters: Filters,
}

impl Games {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let (name, filter) = (self.name.as_deref(), self.filters.into());
        let games = heed(context.catalogue()?.games(name, &filter)?);
        if context.json {
            let games = games.iter().map(|game| json(game, self.name.is_some()));
            terminal::print_json(&games.collect::<serde_json::Result<Vec<_>>>()?)
        } else if self.name.is_some() {
            terminal::print(|out| games.iter().try_for_each(|game| write_game(out, game)))
        } else {
            terminal::print(|out| table(&games).write(out))
        }
    }
}

fn json(count: &GameCount, in_full: bool) -> serde_json::Result<Value> {
    let game = &count.game;
    let mut json = match in_full {
        true => serde_json::to_value(game)?,
        false => json!({
            "name": game.name,
            "native_name": game.native_name,
            "aliases": game.aliases,
            "categories": game.categories,
            "periods": game.periods,
            "regions": game.regions,
        }),
    };
    json["records"] = json!(count.records);
    json["linked"] = json!(count.linked());
    json["checked"] = json!(count.checked);
    json["described"] = json!(count.described);
    json["rulesets"] = count.rulesets.iter().map(|r| r.id.as_str()).collect();
    Ok(json)
}

fn table(games: &[GameCount]) -> Table<4> {
    let mut table = Table::new([
        Column::Text("Game"),
        Column::Number("Records"),
        Column::Number("Rules tested"),
        Column::Text("Rulesets"),
    ]);
    for count in games {
        table.push([
            count.game.name.clone(),
            count.records.to_string(),
            count.described.to_string(),
            rulesets(count),
        ]);
    }
    table
}

fn rulesets(count: &GameCount) -> String {
    let marked = |Header { id, standing, .. }: &Header| match standing {
        Standing::Reconstruction => id.clone(),
        other => format!("{id} ({})", other.name()),
    };
    Vec::from_iter(count.rulesets.iter().map(marked)).join(", ")
}

fn write_game(out: &mut dyn Write, count: &GameCount) -> io::Result<()> {
    let game: &Game = &count.game;
    writeln!(out, "{STRONG}{}{STRONG:#}", safe(&game.name))?;
    write_given(out, &[("Native name", &game.native_name)])?;
    write_field(out, "Aliases", &game.aliases.join("; "))?;
    write_field(out, "Categories", &game.categories.join("; "))?;
    write_field(out, "Periods", &game.periods.join("; "))?;
    write_field(out, "Regions", &game.regions.join("; "))?;
    write_given(
        out,
        &[
            ("Origin", &game.origin),
            ("Origin point", &game.origin_point),
            ("Author", &game.author),
            ("Publisher", &game.publisher),
            ("Date", &game.date),
            ("Description", &game.description),
            ("Reference", &game.reference),
        ],
    )?;
    write_field(out, "Sources", &game.sources.join("\n"))?;
    let (records, linked, checked) = (count.records, count.linked(), count.checked);
    write_field(
        out,
        "Records",
        &format!("{records}, of which {linked} linked and {checked} checked"),
    )?;
    write_field(out, "Playable", &rulesets(count))?;
    writeln!(out)?;
    game.described_rulesets
        .iter()
        .try_for_each(|ruleset| write_described(out, ruleset))
}

fn write_described(out: &mut dyn Write, ruleset: &DescribedRuleset) -> io::Result<()> {
    writeln!(
        out,
        "Described ruleset: {STRONG}{}{STRONG:#}",
        safe(&ruleset.name)
    )?;
    write_given(
        out,
        &[
            ("Native name", &ruleset.native_name),
            ("Kind", &ruleset.kind),
        ],
    )?;
    write_field(out, "Periods", &ruleset.periods.join("; "))?;
    write_field(out, "Regions", &ruleset.regions.join("; "))?;
    write_given(
        out,
        &[
            ("Origin", &ruleset.origin),
            ("Origin point", &ruleset.origin_point),
            ("Author", &ruleset.author),
            ("Publisher", &ruleset.publisher),
            ("Date", &ruleset.date),
            ("Summary", &ruleset.summary),
            ("Description", &ruleset.description),
            ("Rules", &ruleset.rules),
            ("Reference", &ruleset.reference),
        ],
    )?;
    writeln!(out)
}

fn write_given(out: &mut dyn Write, fields: &[(&str, &Option<String>)]) -> io::Result<()> {
    let mut fields = fields.iter();
    fields
        .try_for_each(|(label, text)| write_field(out, label, text.as_deref().unwrap_or_default()))
}
