//! `mechanisms`.

use clap::Args;

use crate::cli::catalogue::terminal::{self, Column, Table};
use crate::cli::catalogue::{Filters, heed};
use crate::cli::{Context, Outcome};

#[derive(Args)]
pub struct Mechanisms {
    #[command(flatten)]
    filters: Filters,
}

impl Mechanisms {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let mechanisms = heed(context.catalogue()?.mechanisms(&self.filters.into())?);
        if mechanisms.is_empty() {
            terminal::note("nothing matched: no such record has a ruleset");
        }
        if context.json {
            return terminal::print_json(&mechanisms);
        }
        let mut table = Table::new([
            Column::Whole("Mechanism"),
            Column::Number("Records"),
            Column::Number("Rulesets"),
            Column::Text("Meaning"),
        ]);
        for one in &mechanisms {
            let [records, rulesets] =
                [&one.records, &one.rulesets].map(|all| all.len().to_string());
            table.push([one.id.clone(), records, rulesets, one.text.clone()]);
        }
        if !mechanisms.is_empty() {
            terminal::print(|out| table.write(out))?;
            terminal::note(
                "a record counts only if its own claims attest the mechanism; a ruleset counts even if it assumes it",
            );
        }
        Ok(())
    }
}
