//! `simulate`.

use std::io::{self, Write};

use clap::Args;

use super::choose::{Chosen, Start};
use super::experiment::{self, Experiment, Row};
use crate::cli::catalogue::terminal::{self, Column, STRONG, Table};
use crate::cli::{Context, Outcome};
use crate::play::experiment::{Tally, simulate};

const LONGEST_BAR: u64 = 40;

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    chosen: Chosen,
    #[command(flatten)]
    experiment: Experiment,
    #[command(flatten)]
    start: Start,
}

impl Simulate {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let (library, game) = self.chosen.open(context)?;
        let start = self.start.begin(&library, &game)?;
        let plan = self.experiment.plan(&start)?;
        let tally = self
            .experiment
            .run(plan.games, |progress| simulate(&start, &plan, progress))?;
        if context.json {
            let mut all = experiment::heading_json(&start, &plan);
            all.extend(experiment::tally_json(&start, &tally));
            return terminal::print_json(&all);
        }
        let rows = experiment::rows(&start, &tally);
        if self.experiment.csv {
            let bins = tally.histogram().into_iter();
            let bins = bins.map(|bin| {
                Row::new(
                    "histogram",
                    &format!("{} to {}", bin.shortest, bin.longest),
                    Some(bin.games),
                    tally.share(bin.games),
                )
            });
            return experiment::print_csv(&start, &plan, rows.into_iter().chain(bins));
        }
        terminal::print(|out| {
            experiment::write_heading(out, &start, &plan)?;
            let sections = [
                (
                    "Results",
                    &["wins", "draws", "limits", "length", "branching"][..],
                ),
                ("Endings", &["ending"]),
                ("In play at least once", &["rule"]),
            ];
            for (heading, measures) in sections {
                write_rows(
                    out,
                    heading,
                    rows.iter().filter(|row| measures.contains(&row.measure)),
                )?;
            }
            write_histogram(out, &tally)
        })
    }
}

fn write_rows<'r>(
    out: &mut dyn Write,
    heading: &'static str,
    rows: impl Iterator<Item = &'r Row> + Clone,
) -> io::Result<()> {
    let rule = if rows.clone().any(|row| row.rule.is_some()) {
        "Rule"
    } else {
        ""
    };
    let mut table = Table::new([
        Column::Whole(heading),
        Column::Number("Games"),
        Column::Number(""),
        Column::Number("95% interval"),
        Column::Text(rule),
    ]);
    for row in rows {
        let [value, interval] = row.figures();
        let games = row.games.map(|games| games.to_string());
        table.push([
            row.label(),
            games.unwrap_or_default(),
            value,
            interval,
            row.rule.clone().unwrap_or_default(),
        ]);
    }
    writeln!(out)?;
    table.write(out)
}

fn write_histogram(out: &mut dyn Write, tally: &Tally) -> io::Result<()> {
    let bins = tally.histogram();
    let tallest = bins.iter().map(|bin| bin.games).max().unwrap_or(1);
    let digits = bins.last().map_or(1, |bin| bin.longest.to_string().len());
    writeln!(
        out,
        "\n{STRONG}Moves in a game{STRONG:#} (median {})",
        tally.median_length()
    )?;
    bins.iter().try_for_each(|bin| {
        let bar = "#".repeat((bin.games * LONGEST_BAR).div_ceil(tallest) as usize);
        writeln!(
            out,
            "{:>digits$} to {:>digits$}  {bar} {}",
            bin.shortest, bin.longest, bin.games
        )
    })
}
