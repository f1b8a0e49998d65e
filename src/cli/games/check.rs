//! `check`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use clap::Args;

use super::choose::{self, Holdings, Readings};
use super::verdicts::{check_json, tally, write_check};
use super::{narrate, readings};
use crate::check::{self as check, Counts, Verdict};
use crate::cli::catalogue::terminal::{self, FAINT, STRONG, counted, safe, write_wrapped};
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};
use crate::evidence::claim::Claim;
use crate::rules::Game;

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
}

/// A game, and claims that have been run against it.
pub struct Hearing {
    pub game: Game,
    pub checks: Vec<check::Check>,
}

/// Which claims are listed, besides being counted.
#[derive(Clone, Copy, PartialEq)]
enum Listing {
    All,
    /// Those that someone wrote, and any other that does not fit.
    Written,
    /// Those that the ruleset does not keep.
    Broken,
}

impl Check {
    pub(super) fn run(self, context: &Context) -> Outcome {
        // A check of a catalogue that is not there would pass for one that is.
        if context.db.is_some() {
            context.catalogue()?;
        }
        let holdings = Holdings::open(context)?;
        let (hearings, listing) = self.hear(context, &holdings)?;
        let listing = if self.all { Listing::All } else { listing };
        let checks = || hearings.iter().flat_map(|hearing| &hearing.checks);
        for Hearing { game, .. } in &hearings {
            warn_of_missing_claims(&holdings, game);
        }
        if self.every_option {
            readings::report(context, &hearings)?;
        } else if context.json {
            terminal::print_json(&checks().map(check_json).collect::<Vec<_>>())?;
        } else {
            terminal::print(|out| write_hearings(out, &hearings, listing))?;
        }
        let failed = checks().filter(|check| check.verdict == Verdict::Contradicted);
        let name = |check::Check { claim, ruleset, .. }: &check::Check| {
            format!(
                "\n  {} of {} ({}), by {ruleset}",
                claim.id, claim.record, claim.locator
            )
        };
        match &failed.map(name).collect::<Vec<_>>()[..] {
            [] => Ok(()),
            failed => Err(Failure::Refused(format!(
                "{} contradicted:{}",
                counted(failed.len(), "claim"),
                safe(&failed.concat())
            ))),
        }
    }

    fn hear(&self, context: &Context, holdings: &Holdings) -> Outcome<(Vec<Hearing>, Listing)> {
        let choices = &self.readings.choices;
        let evidence = |header| {
            holdings
                .library
                .evidence_for(header, holdings.catalogue.as_ref())
        };
        let Some(subject) = self.subject.as_ref().or(self.ruleset.as_ref()) else {
            let rulesets: Result<_, _> = holdings
                .library
                .rulesets()
                .iter()
                .map(|listed| listed.ruleset())
                .collect();
            let games = choose::games(rulesets?, choices)?
                .into_iter()
                .zip(holdings.library.rulesets());
            let hearings =
                games.map(|(game, listed)| Ok(Hearing::new(game, &evidence(&listed.header)?)));
            return Ok((hearings.collect::<Outcome<_>>()?, Listing::Broken));
        };
        if let Some(ruleset) = holdings.ruleset_if_any(subject)? {
            let claims = evidence(&ruleset.header)?;
            let against = self.ruleset.as_ref().map_or(Ok(ruleset.clone()), |other| {
                holdings.ruleset(context, other)
            })?;
            return Ok((
                vec![Hearing::new(Game::new(against, choices)?, &claims)],
                Listing::Written,
            ));
        }
        let claimant = holdings.claimant(context, subject)?;
        let games = holdings.games_for(context, &claimant, self.ruleset.as_ref(), choices)?;
        if games.is_empty() {
            terminal::note(format_args!(
                "no ruleset plays the game of {}, so nothing was checked",
                claimant.id
            ));
        }
        Ok((
            games
                .into_iter()
                .map(|game| Hearing::new(game, &claimant.claims))
                .collect(),
            Listing::All,
        ))
    }
}

impl Hearing {
    pub fn new(game: Game, claims: &[Claim]) -> Hearing {
        let checks = claims
            .iter()
            .map(|claim| check::Check::run(&game, claim.clone()))
            .collect();
        Hearing { game, checks }
    }
}

fn warn_of_missing_claims(holdings: &Holdings, game: &Game) {
    for in_force in game.rules() {
        for reference in holdings
            .library
            .missing_claims(&game.ruleset, in_force.rule)
        {
            terminal::warn(format_args!(
                "rule {} of {} is said to be attested by the claim `{reference}`, but no such claim has been imported",
                in_force.name(),
                game.id()
            ));
        }
    }
}

fn write_hearings(out: &mut dyn Write, hearings: &[Hearing], listing: Listing) -> io::Result<()> {
    for (index, Hearing { game, checks }) in hearings.iter().enumerate() {
        write!(out, "{}", if index > 0 { "\n" } else { "" })?;
        narrate::write_heading(out, game)?;
        let listed = checks.iter().filter(|check| match listing {
            Listing::All => true,
            Listing::Written => {
                check.claim.extracted_from.is_none() || check.verdict == Verdict::Differs
            }
            Listing::Broken => matches!(check.verdict, Verdict::Contradicted | Verdict::Departs),
        });
        let listed: Vec<&check::Check> = listed.collect();
        for of_record in listed.chunk_by(|a, b| a.claim.record == b.claim.record) {
            writeln!(
                out,
                "{STRONG}{}{STRONG:#}",
                safe(&of_record[0].claim.record)
            )?;
            of_record
                .iter()
                .try_for_each(|check| write_check(out, check))?;
        }
        write_wrapped(out, "", &sum_up(checks))?;
    }
    let checks = || hearings.iter().flat_map(|hearing| &hearing.checks);
    if hearings.len() > 1 {
        write_wrapped(
            out,
            "",
            &format!(
                "\nIn all, {}: {}.",
                counted(checks().count(), "claim"),
                Counts::from_iter(checks())
            ),
        )?;
    }
    if listing != Listing::All {
        writeln!(out, "{FAINT}--all lists every claim.{FAINT:#}")?;
    }
    Ok(())
}

/// The evidence for and against, by claims and by records.
fn sum_up(checks: &[check::Check]) -> String {
    let records = |verdicts: &[Verdict]| -> BTreeSet<&String> {
        checks
            .iter()
            .filter(|check| verdicts.contains(&check.verdict))
            .map(|check| &check.claim.record)
            .collect()
    };
    let against = records(&[Verdict::Contradicted, Verdict::Departs, Verdict::Differs]);
    let agreeing = &records(&[Verdict::Holds]) - &against;
    let mut text = tally(checks);
    if agreeing.len() + against.len() > 1 {
        let on_play = checks
            .iter()
            .filter(|check| check.is_tested() && !check.claim.demonstrations.is_empty());
        let on_play: BTreeSet<&String> = on_play.map(|check| &check.claim.record).collect();
        text += &format!(
            " Records for it: {} ({} of them only as to equipment). Records against it in some point: {}.",
            agreeing.len(),
            agreeing.difference(&on_play).count(),
            against.len()
        );
    }
    text
}
