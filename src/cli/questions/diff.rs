//! `diff`.

use std::io::{self, Write};

use clap::Args;

use crate::check::{Difference, Side};
use crate::cli::catalogue::terminal::{self, FAINT, STRONG, counted, safe, write_wrapped};
use crate::cli::games::{Holdings, Readings, games, label_style, write_heading, write_key};
use crate::cli::{Context, Outcome};
use crate::rules::Game;

#[derive(Args)]
pub struct Diff {
    /// A ruleset's id, the path of a TOML file, or the id of a record linked to one
    a: String,
    /// Another
    b: String,
    #[command(flatten)]
    readings: Readings,
    /// Also list the settings that they share
    #[arg(long)]
    all: bool,
}

impl Diff {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let holdings = Holdings::open_for(context, [&self.a, &self.b])?;
        let rulesets = vec![
            holdings.ruleset(context, &self.a)?,
            holdings.ruleset(context, &self.b)?,
        ];
        let games = games(rulesets, &self.readings.choices)?;
        let mut settings = holdings.library.diff(&games[0], &games[1])?;
        let shared = settings.iter().filter(|setting| setting.same).count();
        let differing = settings.len() - shared;
        settings.retain(|setting| self.all || !setting.same);
        if context.json {
            return terminal::print_json(&settings);
        }
        terminal::print(|out| {
            for (letter, game) in ["A", "B"].iter().zip(&games) {
                write!(out, "{STRONG}{letter}{STRONG:#}: ")?;
                write_heading(out, game)?;
            }
            settings
                .iter()
                .try_for_each(|setting| write_setting(out, setting, &games))?;
            let more = if self.all {
                ""
            } else {
                " --all lists those too."
            };
            write_wrapped(
                out,
                "",
                &format!(
                    "\nThey differ in {}, and share {shared}.{more}",
                    counted(differing, "setting")
                ),
            )?;
            let sides = settings
                .iter()
                .flat_map(|setting| [&setting.a, &setting.b])
                .flatten();
            write_key(out, [], sides.map(|side| side.basis))
        })
    }
}

fn write_setting(out: &mut dyn Write, setting: &Difference, games: &[Game]) -> io::Result<()> {
    let same = if setting.same { " (the same)" } else { "" };
    writeln!(out, "\n{STRONG}{}{STRONG:#}{same}", safe(&setting.setting))?;
    for ((letter, side), game) in ["A", "B"].iter().zip([&setting.a, &setting.b]).zip(games) {
        let lead = format!("  {letter}  ");
        let Some(Side {
            text,
            basis,
            source,
            ..
        }) = side
        else {
            write_wrapped(
                out,
                &lead,
                &format!("{FAINT}Not in {}.{FAINT:#}", game.id()),
            )?;
            continue;
        };
        let style = label_style(*basis);
        write_wrapped(out, &lead, &safe(text))?;
        write_wrapped(
            out,
            "     ",
            &format!(
                "{style}{}{style:#}: {FAINT}{}{FAINT:#}",
                basis.name(),
                safe(source)
            ),
        )?;
    }
    Ok(())
}
