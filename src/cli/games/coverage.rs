//! `coverage`.

use std::io::{self, Write};

use clap::Args;

use crate::check::{self, Played};
use crate::cli::catalogue::terminal::{self, FAINT, STRONG, counted, safe, write_wrapped};
use crate::cli::catalogue::{Filters, heed};
use crate::cli::{Context, Outcome};

#[derive(Args)]
pub struct Coverage {
    /// Also list the records that are played in full
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    filters: Filters,
}

impl Coverage {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let catalogue = context.catalogue()?;
        let selection = heed(catalogue.select(&self.filters.into())?);
        let records = catalogue.coverage(&selection)?;
        if context.json {
            return terminal::print_json(&records);
        }
        if records.is_empty() {
            terminal::note("no record that matches states rules of play");
            return Ok(());
        }
        terminal::print(|out| write(out, &records, self.all))
    }
}

fn write(out: &mut dyn Write, records: &[check::Coverage], all: bool) -> io::Result<()> {
    let mut counts = Vec::new();
    for played in [Played::Full, Played::Part, Played::No] {
        let these = Vec::from_iter(records.iter().filter(|record| record.played == played));
        counts.push(format!("{} {}", these.len(), played.words()));
        if these.is_empty() || (played == Played::Full && !all) {
            continue;
        }
        writeln!(out, "{STRONG}Played {}{STRONG:#}", played.words())?;
        for one in these {
            let game = one.game.as_deref().unwrap_or("an unnamed game");
            let ruleset = one
                .ruleset
                .as_ref()
                .map(|id| format!(" {FAINT}({id}){FAINT:#}"));
            let reason = one.reason.as_ref().map(|why| format!(": {}", safe(why)));
            let text = format!(
                "{}{}{}",
                safe(game),
                ruleset.unwrap_or_default(),
                reason.unwrap_or_default()
            );
            write_wrapped(out, &format!("  {:18} ", safe(&one.record)), &text)?;
        }
        writeln!(out)?;
    }
    let total = counted(records.len(), "record");
    write_wrapped(
        out,
        "",
        &format!(
            "Rules of play are stated in {total}. Played: {}.",
            counts.join(", ")
        ),
    )?;
    let key = "In full: every rule that the record states was tested and holds, under some reading where it \
        disagrees with itself. In part: some hold, and the rest are named.";
    write_wrapped(out, "", &format!("{FAINT}{key}{FAINT:#}"))
}
