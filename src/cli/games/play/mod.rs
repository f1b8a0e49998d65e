//! `play`.

mod console;
mod input;

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;

use super::choose::{Holdings, Readings, Start};
use super::saving::{Loaded, SaveFile};
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};
use crate::play::seating::{Player, Seating};
use crate::rules::{Game, MOST_SEATS, Match};
use console::Console;

#[derive(Args)]
pub struct Play {
    /// A ruleset's id, the path of a TOML file, or the id of a record linked to one
    #[arg(required_unless_present = "resume")]
    ruleset: Option<String>,
    #[command(flatten)]
    readings: Readings,
    #[command(flatten)]
    start: Start,
    /// Who plays every seat but the first: human, random, weak, medium or strong
    #[arg(long, value_name = "WHO", default_value = "medium")]
    against: Player,
    /// Who plays one seat; repeatable
    #[arg(long = "seat", value_name = "SEAT=WHO", value_parser = seated)]
    seats: Vec<(String, Player)>,
    /// Type in every throw, from dice of your own
    #[arg(long)]
    real_dice: bool,
    /// Makes the throws and the computer's moves repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save the game here after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, and save to it unless --save is given
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Player, String> {
        match text {
            "human" => Ok(Player::Human),
            agent => agent
                .parse()
                .map(Player::Computer)
                .map_err(|why| format!("{why} (or `human`)")),
        }
    }
}

fn seated(text: &str) -> Result<(String, Player), String> {
    let (seat, who) = text
        .split_once('=')
        .ok_or("write it as SEAT=WHO, as in black=human")?;
    Ok((seat.to_lowercase(), who.parse()?))
}

impl Play {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let holdings = Holdings::open(context)?;
        let Some(path) = &self.resume else {
            let ruleset = holdings.ruleset(context, self.ruleset.as_deref().unwrap_or_default())?;
            let game = Game::new(ruleset, &self.readings.choices)?;
            return self.play(
                context,
                &holdings,
                self.start.begin(&holdings.library, &game)?,
            );
        };
        if self.start.is_given() {
            return Err(Failure::Usage(
                "--resume takes its position and moves from the saved game".to_owned(),
            ));
        }
        let loaded = Loaded::open(
            context,
            &holdings,
            path,
            self.ruleset.as_ref(),
            &self.readings.choices,
        )?;
        self.play(
            context,
            &holdings,
            loaded.replay(&holdings.library, |_| {})?,
        )
    }

    fn play(&self, context: &Context, holdings: &Holdings, current: Match) -> Outcome {
        let mut players = [self.against; MOST_SEATS];
        players[usize::from(current.seats()[0])] = Player::Human;
        for (name, player) in &self.seats {
            players[usize::from(current.seat(name).map_err(Failure::Refused)?)] = *player;
        }
        let file = match (&self.save, &self.resume) {
            (Some(path), resumed) if Some(path) != resumed.as_ref() => Some(SaveFile::claim(path)?),
            (_, resumed) => resumed.as_deref().map(SaveFile::resumed),
        };
        let seed = self.seed.unwrap_or_else(super::experiment::fresh_seed);
        let seating = Seating {
            players,
            real_dice: self.real_dice,
        };
        Console::new(&holdings.library, current, seating, seed, file).run(context.json)
    }
}
