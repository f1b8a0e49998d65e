//! `check`.

use std::sync::Arc;

use clap::Args;
use rayon::prelude::*;

use super::choose::{self, Holdings, Readings};
use super::readings;
use super::report::{Listing, Report};
use super::verdicts::check_json;
use crate::check::{self, Assessment, Library, Verdict};
use crate::cli::catalogue::terminal::{self, counted, safe};
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};
use crate::evidence::record::Record;
use crate::rules::{Game, Header};

#[derive(Args)]
pub struct Check {
    /// A record or a ruleset [default: everything]
    #[arg(value_name = "RECORD-OR-RULESET")]
    subject: Option<String>,
    /// Check against this ruleset instead
    #[arg(long)]
    ruleset: Option<String>,
    #[command(flatten)]
    readings: Readings,
    /// Show which options of each reading satisfy which claims
    #[arg(long = "readings")]
    every_option: bool,
    /// List every claim, also where they would only be counted
    #[arg(long)]
    all: bool,
    /// List only what needs attention: claims that do not hold, and rules that are not pinned down
    #[arg(long, conflicts_with = "all")]
    brief: bool,
}

impl Check {
    pub(super) fn run(self, context: &Context) -> Outcome {
        // A check of a catalogue that is not there would pass for one that is.
        if context.db.is_some() {
            context.catalogue()?;
        }
        let holdings = Holdings::open_for(context, self.subject.iter().chain(&self.ruleset))?;
        let (assessments, listing) = self.assess(context, &holdings)?;
        for assessment in &assessments {
            warn_of_missing_claims(&holdings.library, &assessment.game);
        }
        if self.every_option {
            readings::report(context, &assessments)?;
        } else if context.json {
            let checks = assessments.iter().flat_map(|assessment| &assessment.checks);
            terminal::print_json(&checks.map(check_json).collect::<Vec<_>>())?;
        } else {
            let listing = match (self.all, self.brief) {
                (true, _) => Listing::All,
                (_, true) => Listing::Broken,
                _ => listing,
            };
            let is_survey = self.subject.is_none() && self.ruleset.is_none();
            let report = Report::new(&holdings.library, &assessments, listing, is_survey)?;
            terminal::print(|out| report.write(out))?;
        }
        fail_on(assessments.iter().flat_map(Assessment::failures).collect())
    }

    fn assess<'h>(
        &self,
        context: &Context,
        holdings: &'h Holdings,
    ) -> Outcome<(Vec<Assessment<'h>>, Listing)> {
        let (library, choices) = (&holdings.library, &self.readings.choices);
        let records_of = |headers: Vec<&Header>| -> Outcome<Vec<Vec<Record>>> {
            match &holdings.catalogue {
                Some(catalogue) => Ok(catalogue.records_of(headers)?),
                None => Ok(vec![Vec::new(); headers.len()]),
            }
        };
        let Some(subject) = self.subject.as_ref().or(self.ruleset.as_ref()) else {
            let rulesets = library.rulesets().par_iter().map(|listed| listed.ruleset());
            let games = choose::games(rulesets.collect::<Result<_, _>>()?, choices)?;
            let records = records_of(games.iter().map(|game| &game.ruleset.header).collect())?;
            let all = games.into_par_iter().zip(records);
            let all = all.map(|(game, records)| library.assess(Arc::new(game), &records));
            return Ok((all.collect(), Listing::Broken));
        };
        if let Some(ruleset) = holdings.ruleset_if_any(subject)? {
            let records = records_of(vec![&ruleset.header])?.concat();
            let assessment = match self.ruleset.as_ref().filter(|&other| other != subject) {
                None => library.assess(Arc::new(Game::new(ruleset, choices)?), &records),
                Some(other) => {
                    let game = Game::new(holdings.ruleset(context, other)?, choices)?;
                    library.assess_claims(
                        Arc::new(game),
                        library.evidence_for(&ruleset.header, &records),
                    )
                }
            };
            return Ok((vec![assessment], Listing::Written));
        }
        let claimant = holdings.claimant(context, subject)?;
        let games = holdings.games_for(context, &claimant, self.ruleset.as_ref(), choices)?;
        let id = &claimant.id;
        if games.is_empty() {
            terminal::note(format_args!(
                "no ruleset plays the game of {id}, so nothing was checked"
            ));
        }
        if claimant.is_unread {
            terminal::note(format_args!(
                "{id} states rules of play, but nobody has read them into claims yet"
            ));
        }
        let assess = |game| library.assess_claims(Arc::new(game), claimant.claims.clone());
        Ok((games.into_iter().map(assess).collect(), Listing::All))
    }
}

fn fail_on(failures: Vec<&check::Check>) -> Outcome {
    let mut faults = Vec::new();
    for (verdict, what) in [
        (Verdict::Contradicted, "contradicted"),
        (
            Verdict::Untestable,
            "cited by a rule but no longer testable",
        ),
    ] {
        let failed = failures.iter().filter(|check| check.verdict == verdict);
        let named = Vec::from_iter(failed.map(|check::Check { claim, ruleset, .. }| {
            format!(
                "\n  {} of {} ({}), by {ruleset}",
                claim.id, claim.record, claim.locator
            )
        }));
        if !named.is_empty() {
            faults.push(format!(
                "{} {what}:{}",
                counted(named.len(), "claim"),
                safe(&named.concat())
            ));
        }
    }
    match faults.is_empty() {
        true => Ok(()),
        false => Err(Failure::Refused(faults.join("\n"))),
    }
}

fn warn_of_missing_claims(library: &Library, game: &Game) {
    for in_force in game.rules() {
        for reference in library.missing_claims(&game.ruleset, in_force.rule) {
            terminal::warn(format_args!(
                "rule {} of {} is said to be attested by the claim `{reference}`, but no such claim has been imported",
                in_force.name(),
                game.id()
            ));
        }
    }
}
