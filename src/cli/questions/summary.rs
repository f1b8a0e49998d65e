//! `summary`.

use clap::Args;

use crate::catalogue::{Dated, Group, Key};
use crate::cli::catalogue::terminal::{self, Column, Table};
use crate::cli::catalogue::{Filters, heed};
use crate::cli::{Context, Outcome};

#[derive(Args)]
pub struct Summary {
    /// game, region, country, type, mechanism or century
    #[arg(long, value_name = "KEY", default_value = "game")]
    by: Key,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    filters: Filters,
}

impl Summary {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let groups = heed(
            context
                .catalogue()?
                .summary(&self.filters.into(), self.by)?,
        );
        if groups.is_empty() {
            terminal::note("nothing matched");
        }
        if context.json {
            return terminal::print_json(&groups);
        }
        if self.csv {
            return terminal::print_data(&crate::escape::table(
                &[],
                groups.iter().map(Group::flat),
            )?);
        }
        match self.by {
            _ if groups.is_empty() => Ok(()),
            Key::Century => print_centuries(&groups),
            _ => print_groups(&groups),
        }
    }
}

fn print_groups(groups: &[Group]) -> Outcome {
    let mut table = Table::new([
        Column::Text("Key"),
        Column::Number("Records"),
        Column::Number("Earliest"),
        Column::Whole("Record"),
        Column::Number("Latest"),
        Column::Whole("Record"),
    ]);
    let cells = |dated: &Option<Dated>| {
        dated
            .as_ref()
            .map(|one| (one.year.to_string(), one.id.clone()))
            .unwrap_or_default()
    };
    for group in groups {
        let (earliest, latest) = (cells(&group.earliest), cells(&group.latest));
        table.push([
            group.key.clone(),
            group.records.to_string(),
            earliest.0,
            earliest.1,
            latest.0,
            latest.1,
        ]);
    }
    terminal::print(|out| table.write(out))?;
    terminal::note(
        "a year is the first or last that a record's date allows, which may be a wide range",
    );
    Ok(())
}

fn print_centuries(groups: &[Group]) -> Outcome {
    let mut table = Table::new([
        Column::Whole("Century"),
        Column::Number("Records"),
        Column::Number("Weight"),
    ]);
    for group in groups {
        let weight = group.century.as_ref().map_or(0.0, |century| century.weight);
        table.push([
            group.key.clone(),
            group.records.to_string(),
            format!("{weight:.2}"),
        ]);
    }
    terminal::print(|out| table.write(out))?;
    terminal::note(
        "a record counts in each century that its date reaches, and its weight of 1 is spread evenly over its years",
    );
    Ok(())
}
