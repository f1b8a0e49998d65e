//! `rules`.

use std::io::{self, Write};

use clap::Args;
use serde_json::{Value, json};

use super::choose::{Holdings, Readings};
use super::narrate;
use super::verdicts::{check_json, style};
use crate::check::{Explanation, Library, Verdict, Weighed};
use crate::cli::catalogue::terminal::{
    self, BAD, Column, FAINT, GOOD, HIGHLIGHT, STRONG, Table, safe, write_field, write_wrapped,
};
use crate::cli::{Context, Outcome};
use crate::rules::{Game, Header};

#[derive(Args)]
pub struct Rules {
    /// A ruleset's id, the path of a TOML file, or the id of a record linked to one
    ruleset: Option<String>,
    #[command(flatten)]
    readings: Readings,
    /// Print its file, to copy and change
    #[arg(long, requires = "ruleset", conflicts_with = "choices")]
    toml: bool,
}

impl Rules {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let holdings = Holdings::open(context)?;
        let Some(name) = &self.ruleset else {
            return list(context, &holdings.library);
        };
        let ruleset = holdings.ruleset(context, name)?;
        if self.toml {
            return Ok(io::stdout().write_all(ruleset.text.as_bytes())?);
        }
        let game = Game::new(ruleset, &self.readings.choices)?;
        let explanation = Explanation::new(&holdings.library, &game)?;
        if context.json {
            terminal::print_json(&explanation.json())
        } else {
            terminal::print(|out| explanation.write(out))
        }
    }
}

fn header_json(header: &Header) -> Value {
    json!({
        "id": header.id,
        "game": header.game,
        "title": header.title,
        "family": header.family,
        "standing": header.standing,
        "warning": header.warning(),
        "records": header.records,
    })
}

fn list(context: &Context, library: &Library) -> Outcome {
    if context.json {
        return terminal::print_json(
            &library
                .rulesets()
                .iter()
                .map(|listed| header_json(&listed.header))
                .collect::<Vec<_>>(),
        );
    }
    let mut table = Table::new([
        Column::Whole("Ruleset"),
        Column::Whole("Standing"),
        Column::Text("Title"),
    ]);
    for listed in library.rulesets() {
        let header = &listed.header;
        let own = if listed.is_bundled { "" } else { " (imported)" };
        table.push([
            header.id.clone(),
            header.standing.name().to_owned(),
            format!("{}{own}", header.title),
        ]);
    }
    terminal::print(|out| table.write(out))
}

impl Explanation<'_> {
    fn json(&self) -> Value {
        let ruleset = &self.game.ruleset;
        let readings = ruleset
            .readings
            .iter()
            .zip(&self.options)
            .zip(self.game.choices())
            .map(|((reading, options), choice)| {
                json!({
                    "name": reading.name,
                    "question": reading.question,
                    "default": reading.options[0].id,
                    "chosen": choice.option,
                    "options": options.iter().map(Weighed::json).collect::<Vec<_>>(),
                })
            });
        let mut all = header_json(&ruleset.header);
        all["hash"] = ruleset.hash().into();
        all["summary"] = json!(ruleset.header.summary);
        all["author"] = json!(ruleset.header.author);
        all["seats"] = json!(self.game.components().seats);
        all["players"] = json!(self.game.components().players);
        all["rules"] = self.rules.iter().map(Weighed::json).collect();
        all["readings"] = readings.collect();
        all
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let ruleset = &self.game.ruleset;
        let header = &ruleset.header;
        narrate::write_heading(out, self.game)?;
        write_field(out, "Game", &header.game)?;
        write_field(out, "Built from", &header.records.join(", "))?;
        write_field(
            out,
            "Written by",
            header.author.as_deref().unwrap_or_default(),
        )?;
        write_field(
            out,
            "Summary",
            header.summary.as_deref().unwrap_or_default(),
        )?;
        writeln!(out, "\n{STRONG}Rules{STRONG:#}")?;
        self.rules
            .iter()
            .try_for_each(|rule| rule.write(out, " "))?;
        if !ruleset.readings.is_empty() {
            writeln!(
                out,
                "\n{STRONG}Readings{STRONG:#} {FAINT}(* is in force; --reading NAME=OPTION changes it){FAINT:#}"
            )?;
        }
        for (reading, options) in ruleset.readings.iter().zip(&self.options) {
            write_wrapped(
                out,
                "",
                &format!(
                    "\n{STRONG}{}{STRONG:#}: {}",
                    reading.name,
                    safe(&reading.question)
                ),
            )?;
            options.iter().try_for_each(|option| {
                option.write(out, if option.in_force { "*" } else { " " })
            })?;
        }
        Ok(())
    }
}

impl Weighed<'_> {
    fn json(&self) -> Value {
        json!({
            "id": self.rule.id,
            "text": self.rule.text,
            "basis": self.support.basis,
            "reason": self.rule.basis.reason(),
            "claims": self.support.checks.iter().map(check_json).collect::<Vec<_>>(),
            "missing_claims": self.support.missing,
            "departs": self.rule.departs,
        })
    }

    fn write(&self, out: &mut dyn Write, bullet: &str) -> io::Result<()> {
        const BASIS: usize = 12;
        let Weighed { rule, support, .. } = self;
        let colour = match support.basis {
            "attested" => GOOD,
            "unsupported" => BAD,
            _ => HIGHLIGHT,
        };
        let lead = format!("{bullet} {colour}{:BASIS$}{colour:#}", support.basis);
        write_wrapped(
            out,
            &lead,
            &format!("{STRONG}{}{STRONG:#}: {}", rule.id, safe(&rule.text)),
        )?;
        let mut note = |text: String| write_wrapped(out, &" ".repeat(BASIS + 2), &text);
        let grounds = rule
            .basis
            .reason()
            .map_or_else(|| support.sources(), str::to_owned);
        note(format!("{FAINT}{}{FAINT:#}", safe(&grounds)))?;
        for check in support
            .checks
            .iter()
            .filter(|check| check.verdict != Verdict::Holds)
        {
            let (style, claim) = (style(check.verdict), &check.claim);
            note(format!(
                "{style}{}{style:#}: the claim {} of {}",
                check.verdict.name(),
                safe(&claim.id),
                safe(&claim.record)
            ))?;
        }
        for reference in &support.missing {
            note(format!(
                "{BAD}missing{BAD:#}: there is no claim {}",
                safe(reference)
            ))?;
        }
        rule.departs.iter().try_for_each(|(claim, why)| {
            note(format!(
                "{HIGHLIGHT}gives up{HIGHLIGHT:#} {}: {}",
                safe(claim),
                safe(why)
            ))
        })
    }
}
