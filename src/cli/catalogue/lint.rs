//! `lint`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::Args;

use super::terminal::{self, FAINT, STRONG, counted, safe, write_wrapped};
use super::{Filters, heed};
use crate::catalogue::Finding;
use crate::cli::{Context, Outcome};

#[derive(Args)]
pub struct Lint {
    #[command(flatten)]
    filters: Filters,
}

impl Lint {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let findings = heed(context.catalogue()?.lint(&self.filters.into())?);
        if context.json {
            return terminal::print_json(&findings);
        }
        terminal::print(|out| {
            findings
                .iter()
                .try_for_each(|finding| write_finding(out, finding))
        })?;
        terminal::note(summary(&findings));
        Ok(())
    }
}

/// The command is never wrapped, so that it can be copied.
fn write_finding(out: &mut dyn Write, finding: &Finding) -> io::Result<()> {
    let subject = safe(finding.record.as_deref().unwrap_or("sources"));
    let (kind, message) = (finding.kind, safe(&finding.message));
    let lead = format!("{STRONG}{subject}{STRONG:#}  ");
    write_wrapped(out, &lead, &format!("{FAINT}{kind}:{FAINT:#} {message}"))?;
    writeln!(out, "    {}", safe(&finding.mend))
}

fn summary(findings: &[Finding]) -> String {
    if findings.is_empty() {
        return "nothing doubtful was found".to_owned();
    }
    let mut kinds = BTreeMap::new();
    findings
        .iter()
        .for_each(|finding| *kinds.entry(finding.kind).or_insert(0) += 1);
    let kinds = Vec::from_iter(kinds.iter().map(|(kind, count)| format!("{count} {kind}")));
    format!(
        "{}: {}",
        counted(findings.len(), "finding"),
        kinds.join(", ")
    )
}
