//! `replay`.

use std::io::{self, Write};
use std::path::Path;

use clap::Args;
use serde_json::{Value, json};

use super::choose::{self, Holdings, Readings};
use super::narrate;
use super::saving::Loaded;
use super::verdicts::{check_json, write_check};
use crate::check::Library;
use crate::cli::catalogue::terminal::{self, BAD, FAINT, GOOD, STRONG, safe, write_wrapped};
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};
use crate::evidence::claim::{Claim, Demonstration};
use crate::mistake::unknown;
use crate::rules::{Game, Match, Trial, adapt, demonstrate};

#[derive(Args)]
pub struct Replay {
    /// A record's id, or a saved game
    #[arg(value_name = "RECORD-OR-FILE")]
    subject: String,
    /// Play it in this ruleset instead
    #[arg(long)]
    ruleset: Option<String>,
    #[command(flatten)]
    readings: Readings,
    /// Only this claim of the record
    #[arg(long, value_name = "ID")]
    claim: Option<String>,
}

impl Replay {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let holdings = Holdings::open_for(context, &self.ruleset)?;
        let path = Path::new(&self.subject);
        let names_a_file = self.subject.contains(std::path::is_separator)
            || path
                .extension()
                .is_some_and(|ending| ending == "game" || ending == "txt");
        if path.is_file() || names_a_file {
            self.saved_game(context, &holdings, path)
        } else {
            self.record(context, &holdings)
        }
    }

    fn saved_game(&self, context: &Context, holdings: &Holdings, path: &Path) -> Outcome {
        if self.claim.is_some() {
            return Err(Failure::Usage(
                "--claim goes with a record, not with a saved game".to_owned(),
            ));
        }
        let loaded = Loaded::open(
            context,
            holdings,
            path,
            self.ruleset.as_ref(),
            &self.readings.choices,
        )?;
        if context.json {
            let mut steps = Vec::new();
            let current =
                loaded.replay(&holdings.library, |current| steps.push(step_json(current)))?;
            let mut all = narrate::game_json(&loaded.game);
            all.insert("steps".to_owned(), steps.into());
            all.insert("position".to_owned(), current.position().into());
            all.insert(
                "result".to_owned(),
                narrate::match_json(&current)["result"].take(),
            );
            return terminal::print_json(&all);
        }
        let mut out = terminal::stdout();
        let mut written = narrate::write_heading(&mut out, &loaded.game);
        let replayed = loaded.replay(&holdings.library, |current| {
            if written.is_ok() {
                written = write_step(&mut out, current);
            }
        });
        written.and_then(|()| out.flush())?;
        replayed.map(drop)
    }

    fn record(&self, context: &Context, holdings: &Holdings) -> Outcome {
        let mut claimant = match holdings.ruleset_if_any(&self.subject)? {
            Some(ruleset) => {
                let records = ruleset.header.records.join(", ");
                return Err(Failure::Refused(format!(
                    "{} is a ruleset: replay one of its records ({records})",
                    self.subject
                )));
            }
            None => holdings.claimant(context, &self.subject)?,
        };
        if let Some(id) = &self.claim {
            let fault = unknown(
                "claim",
                id,
                claimant.claims.iter().map(|claim| claim.id.as_str()),
            );
            claimant.claims.retain(|claim| claim.id == *id);
            claimant.claims.first().ok_or(Failure::Refused(fault))?;
        }
        let games = holdings.games_for(
            context,
            &claimant,
            self.ruleset.as_ref(),
            &self.readings.choices,
        )?;
        games
            .first()
            .ok_or_else(|| choose::unplayable(&claimant.id))?;
        let library = &holdings.library;
        if claimant.claims.is_empty() {
            terminal::note(format_args!("{} has no claims to play back", claimant.id));
        }
        if context.json {
            let claims = games.iter().flat_map(|game| {
                claimant
                    .claims
                    .iter()
                    .map(move |claim| claim_json(library, game, claim))
            });
            return terminal::print_json(&claims.collect::<Vec<_>>());
        }
        terminal::print(|out| {
            games.iter().try_for_each(|game| {
                narrate::write_heading(out, game)?;
                claimant
                    .claims
                    .iter()
                    .try_for_each(|claim| write_claim(out, library, game, claim))
            })
        })
    }
}

/// A throw changes nothing on the board, so it is told with its move.
fn write_step(out: &mut dyn Write, current: &Match) -> io::Result<()> {
    match current.entries().last() {
        Some(entry) if entry.is_throw() => Ok(()),
        Some(entry) if entry.is_pass() && current.outcome().is_none() => {
            writeln!(out, "\n{}", narrate::last_move(current))
        }
        _ => {
            writeln!(
                out,
                "{}",
                format!("\n{}", narrate::last_move(current)).trim_end()
            )?;
            narrate::write_board(out, current)
        }
    }
}

fn step_json(current: &Match) -> Value {
    let last = current.entries().last();
    let text = |is_throw| {
        last.filter(|entry| entry.is_throw() == is_throw)
            .map(|entry| &entry.text)
    };
    json!({"seat": last.map(|entry| current.seat_name(entry.seat)), "throw": text(true), "move": text(false), "position": current.position()})
}

/// In the game's own letters, where it has all the claim's pieces.
fn expectations(game: &Game, claim: &Claim, shown: &Demonstration) -> Vec<String> {
    adapt(game, shown, &claim.roles)
        .as_ref()
        .unwrap_or(shown)
        .expectations()
}

fn claim_json(library: &Library, game: &Game, claim: &Claim) -> Value {
    let shown = |shown: &Demonstration| {
        let mut steps = Vec::new();
        let trial = demonstrate(game, shown, &claim.roles, |current| {
            steps.push(step_json(current))
        });
        json!({"note": shown.note, "steps": steps, "expects": expectations(game, claim, shown), "passed": trial == Trial::Passed})
    };
    let mut all = check_json(&library.check(game, claim.clone()));
    all["demonstrations"] = claim.demonstrations.iter().map(shown).collect();
    all
}

fn write_claim(
    out: &mut dyn Write,
    library: &Library,
    game: &Game,
    claim: &Claim,
) -> io::Result<()> {
    writeln!(
        out,
        "\n{FAINT}{}{FAINT:#}",
        "-".repeat(terminal::width().unwrap_or(72).min(72))
    )?;
    write_wrapped(
        out,
        "",
        &format!(
            "{STRONG}{}, {}{STRONG:#}: {}",
            safe(&claim.record),
            safe(&claim.locator),
            safe(&claim.statement)
        ),
    )?;
    for shown in &claim.demonstrations {
        shown
            .note
            .iter()
            .try_for_each(|note| write_wrapped(out, "", &format!("\n{}", safe(note))))?;
        let mut tables = Vec::new();
        let trial = demonstrate(game, shown, &claim.roles, |current| {
            tables.push(current.clone())
        });
        tables
            .iter()
            .try_for_each(|current| write_step(out, current))?;
        if let Some(current) = tables.last().filter(|current| {
            current
                .entries()
                .last()
                .is_some_and(|entry| entry.is_throw())
        }) {
            writeln!(out, "{}.", narrate::last_move(current))?;
        }
        expectations(game, claim, shown)
            .iter()
            .try_for_each(|expected| write_wrapped(out, "  Expected: ", &safe(expected)))?;
        match trial {
            Trial::Passed => writeln!(out, "  {GOOD}And so it is.{GOOD:#}")?,
            Trial::Failed(why) | Trial::Unfit(why) => {
                write_wrapped(out, &format!("  {BAD}Not so:{BAD:#} "), &safe(&why))?
            }
        }
    }
    writeln!(out)?;
    write_check(out, &library.check(game, claim.clone()))
}
