//! `check --readings`: which options of each reading satisfy which claims.

use std::io::{self, Write};

use serde_json::Value;

use super::narrate;
use super::verdicts::{check_json, style, write_key};
use crate::check::{Assessment, Verdict};
use crate::cli::catalogue::terminal::{self, FAINT, STRONG, safe, write_wrapped};
use crate::cli::{Context, Outcome};
use crate::rules::Reading;

/// A reading, and the claims run under each of its options.
struct Options<'h> {
    reading: &'h Reading,
    assessments: Vec<Assessment<'h>>,
}

pub fn report(context: &Context, assessments: &[Assessment]) -> Outcome {
    let all: Vec<Vec<Options>> = assessments.iter().map(options).collect::<Outcome<_>>()?;
    if context.json {
        return terminal::print_json(
            &all.iter()
                .flatten()
                .flat_map(Options::json)
                .collect::<Vec<_>>(),
        );
    }
    terminal::print(|out| {
        for (assessment, readings) in assessments.iter().zip(&all) {
            narrate::write_heading(out, &assessment.game)?;
            readings.iter().try_for_each(|options| options.write(out))?;
            writeln!(
                out,
                "{}",
                if readings.is_empty() {
                    "It has no readings.\n"
                } else {
                    ""
                }
            )?;
        }
        let checks = all
            .iter()
            .flatten()
            .flat_map(|options| &options.assessments)
            .flat_map(|one| &one.checks);
        write_key(out, checks.map(|check| check.verdict), [])
    })
}

fn options<'a>(assessment: &'a Assessment) -> Outcome<Vec<Options<'a>>> {
    let options = |reading| {
        Ok(Options {
            reading,
            assessments: assessment.under_each(reading)?,
        })
    };
    assessment
        .game
        .ruleset
        .readings
        .iter()
        .map(options)
        .collect()
}

impl Options<'_> {
    fn json(&self) -> impl Iterator<Item = Value> {
        self.reading
            .options
            .iter()
            .zip(&self.assessments)
            .flat_map(|(option, assessment)| {
                assessment.checks.iter().map(|check| {
                    let mut row = check_json(check);
                    row["reading"] = self.reading.name.clone().into();
                    row["option"] = option.id.clone().into();
                    row
                })
            })
    }

    /// A row for each claim whose verdict depends on the option. Records that
    /// make the same claim share a row.
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out)?;
        write_wrapped(
            out,
            "",
            &format!(
                "{STRONG}{}{STRONG:#}: {}",
                self.reading.name,
                safe(&self.reading.question)
            ),
        )?;
        let mut rows: Vec<(String, Vec<Verdict>, Vec<&str>)> = Vec::new();
        for (index, check) in self.assessments[0].checks.iter().enumerate() {
            let verdicts: Vec<Verdict> = self
                .assessments
                .iter()
                .map(|assessment| assessment.checks[index].verdict)
                .collect();
            let name = format!("{} ({})", check.claim.id, check.claim.locator);
            match rows
                .iter_mut()
                .find(|row| row.0 == name && row.1 == verdicts)
            {
                Some(row) => row.2.push(&check.claim.record),
                None if verdicts.iter().all(|&verdict| verdict == check.verdict) => {}
                None => rows.push((name, verdicts, vec![&check.claim.record])),
            }
        }
        let names = self.reading.options.iter().map(|option| option.id.as_str());
        if rows.is_empty() {
            return write_wrapped(
                out,
                "  ",
                &format!(
                    "No claim decides between {}.",
                    names.collect::<Vec<_>>().join(", ")
                ),
            );
        }
        let widths: Vec<usize> = names
            .clone()
            .map(|name| name.len().max(Verdict::Contradicted.name().len()) + 2)
            .collect();
        let heading: String = names
            .zip(&widths)
            .map(|(name, width)| format!("{name:width$}"))
            .collect();
        writeln!(out, "  {}", heading.trim_end())?;
        for (name, verdicts, records) in rows {
            let cell = |(&verdict, width): (&Verdict, &usize)| {
                format!("{0}{1:width$}{0:#}", style(verdict), verdict.name())
            };
            let lead: String = verdicts.iter().zip(&widths).map(cell).collect();
            let others = if records.len() > 1 {
                format!(" and {} more", records.len() - 1)
            } else {
                String::new()
            };
            write_wrapped(
                out,
                &format!("  {lead}"),
                &format!(
                    "{} {FAINT}{}{others}{FAINT:#}",
                    safe(&name),
                    safe(records[0])
                ),
            )?;
        }
        Ok(())
    }
}
