//! `rules`.

use std::io::{self, Write};

use clap::Args;
use serde_json::{Value, json};

use super::choose::{Holdings, Readings};
use super::narrate;
use super::verdicts::{check_json, label_style, style, write_key, write_open};
use crate::catalogue::Filter;
use crate::check::{Explanation, Listed, Verdict, Weighed};
use crate::cite;
use crate::cli::catalogue::terminal::{
    self, BAD, Column, FAINT, HIGHLIGHT, STRONG, Table, safe, write_field, write_wrapped,
};
use crate::cli::catalogue::{Filters, heed};
use crate::cli::{Context, Outcome};
use crate::evidence::claim::Claim;
use crate::import;
use crate::rules::{FamilyName, Game, Header};

#[derive(Args)]
pub struct Rules {
    /// A ruleset's id, the path of a TOML file, or the id of a record linked to one
    ruleset: Option<String>,
    #[command(flatten)]
    readings: Readings,
    /// Print its file, to copy and change
    #[arg(long, requires = "ruleset", conflicts_with = "choices")]
    toml: bool,
    /// List only the rulesets of this family: battle, lines, race or sowing
    #[arg(long, conflicts_with = "ruleset")]
    family: Option<FamilyName>,
    #[command(flatten)]
    filters: Filters,
}

impl Rules {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let holdings = Holdings::open_for(context, &self.ruleset)?;
        let filter = Filter::from(self.filters);
        let Some(name) = &self.ruleset else {
            let mut rulesets = match filter.is_empty() {
                true => holdings
                    .library
                    .rulesets()
                    .iter()
                    .map(|listed| &**listed)
                    .collect(),
                false => heed(context.catalogue()?.rulesets(&holdings.library, &filter)?),
            };
            rulesets.retain(|listed| {
                self.family
                    .is_none_or(|family| listed.header.family == family)
            });
            return list(context, &rulesets);
        };
        if !filter.is_empty() {
            return Err(crate::cli::failure::Failure::Usage(
                "filters choose among the rulesets, so give no ruleset with them".to_owned(),
            ));
        }
        let ruleset = holdings.ruleset(context, name)?;
        if self.toml {
            return terminal::print_data(ruleset.text.as_bytes());
        }
        let game = Game::new(ruleset, &self.readings.choices)?;
        let explanation = Explanation::new(&holdings.library, &game)?;
        let sources = sources(&holdings, &game.ruleset.header);
        if context.json {
            let mut all = explanation.json();
            let source = |(record, cited): &(String, Vec<String>)| json!({"record": record, "sources": cited});
            all["sources"] = sources.iter().map(source).collect();
            terminal::print_json(&all)
        } else {
            terminal::print(|out| explanation.write(out, &sources))
        }
    }
}

/// Each record that a ruleset is built from, with the works that it cites.
fn sources(holdings: &Holdings, header: &Header) -> Vec<(String, Vec<String>)> {
    let cited = |id: &String| {
        let catalogued = holdings
            .catalogue
            .as_ref()
            .and_then(|catalogue| catalogue.entry(id).ok());
        let record = catalogued
            .map(|entry| entry.record)
            .or_else(|| import::bundled_record(id));
        let citations = record.iter().flat_map(|record| &record.sources);
        (id.clone(), citations.map(cite::reference).collect())
    };
    header.records.iter().map(cited).collect()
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

fn list(context: &Context, rulesets: &[&Listed]) -> Outcome {
    if context.json {
        let headers = rulesets.iter().map(|listed| header_json(&listed.header));
        return terminal::print_json(&Vec::from_iter(headers));
    }
    if rulesets.is_empty() {
        terminal::note("no ruleset matches");
        return Ok(());
    }
    let mut table = Table::new([
        Column::Whole("Ruleset"),
        Column::Whole("Family"),
        Column::Whole("Standing"),
        Column::Text("Title"),
    ]);
    for listed in rulesets {
        let header = &listed.header;
        let own = if listed.is_bundled { "" } else { " (imported)" };
        table.push([
            header.id.clone(),
            header.family.name().to_owned(),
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
        let unplayed = |claim: &Claim| json!({"record": claim.record, "claim": claim.id, "statement": claim.statement, "reason": claim.unplayed});
        all["unplayed"] = self.unplayed.iter().map(unplayed).collect();
        all
    }

    fn write(&self, out: &mut dyn Write, sources: &[(String, Vec<String>)]) -> io::Result<()> {
        let ruleset = &self.game.ruleset;
        let header = &ruleset.header;
        narrate::write_heading(out, self.game)?;
        write_field(out, "Game", &header.game)?;
        for (record, cited) in sources {
            let lines = [record].into_iter().chain(cited).map(String::as_str);
            write_field(out, "Built from", &Vec::from_iter(lines).join("\n"))?;
        }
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
        for claim in &self.unplayed {
            let why = claim.unplayed.as_deref().unwrap_or_default();
            write_field(out, "Unplayed", &format!("{} {why}", claim.statement))?;
        }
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
        writeln!(out)?;
        let all = || self.named().map(|(_, one)| &one.support);
        let verdicts = all()
            .flat_map(|support| &support.checks)
            .map(|check| check.verdict);
        write_key(
            out,
            verdicts.filter(|&verdict| verdict != Verdict::Holds),
            all().map(|support| support.basis),
        )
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
            "unplayed": self.rule.unplayed,
            "open": self.support.open,
            "uncaught": Vec::from_iter(self.support.uncaught.iter().map(|other| other.spelt())),
            "qualifies": self.rule.qualifies,
            "convention": self.rule.is_convention,
        })
    }

    fn write(&self, out: &mut dyn Write, bullet: &str) -> io::Result<()> {
        const BASIS: usize = 16;
        let Weighed { rule, support, .. } = self;
        let colour = label_style(support.basis);
        let lead = format!("{bullet} {colour}{:BASIS$}{colour:#}", support.basis.name());
        write_wrapped(
            out,
            &lead,
            &format!("{STRONG}{}{STRONG:#}: {}", rule.id, safe(&rule.text)),
        )?;
        let indent = " ".repeat(BASIS + 2);
        write_open(
            out,
            &indent,
            &support.open,
            support.uncaught.iter().map(|other| other.spelt()),
        )?;
        let mut note = |text: String| write_wrapped(out, &indent, &text);
        let source = rule
            .basis
            .reason()
            .map_or_else(|| support.sources(), str::to_owned);
        let convention = if rule.is_convention {
            "A convention. "
        } else {
            ""
        };
        note(format!("{FAINT}{convention}{}{FAINT:#}", safe(&source)))?;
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
        for (claim, why) in &rule.unplayed {
            note(format!(
                "{HIGHLIGHT}cannot play{HIGHLIGHT:#} {}: {}",
                safe(claim),
                safe(why)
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
