//! The commands that play, explain and check games.

mod check;
mod choose;
mod compare;
mod coverage;
mod experiment;
mod narrate;
mod play;
mod position;
mod readings;
mod replay;
mod report;
mod rules;
mod saving;
mod simulate;
mod verdicts;

use clap::Subcommand;

use super::{Context, Outcome};

pub(super) use choose::{Holdings, Readings, games};
pub(super) use narrate::write_heading;
pub(super) use verdicts::{
    check_json, claim_json, label_style, write_key, write_links, write_unchecked,
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List the rulesets, or explain one: its rules, their basis and its readings
    #[command(
        after_help = "Examples:\n  ludarium rules chaturaji\n  ludarium rules shikaar --toml > mine.toml"
    )]
    Rules(rules::Rules),
    /// Run records' claims against rulesets; exit 1 if any is contradicted, or is cited but untestable
    #[command(
        after_help = "Examples:\n  ludarium check 1983 --reading stalemate=stalemated-loses\n  ludarium check mathura-chaupad --readings"
    )]
    Check(check::Check),
    /// Say which records that state rules are played in full, in part or not at all
    #[command(after_help = "Example:\n  ludarium coverage --region Africa")]
    Coverage(coverage::Coverage),
    /// Play back a record's claims, or a saved game, board by board
    #[command(
        after_help = "Examples:\n  ludarium replay 1983 --claim stalemate\n  ludarium replay evening.game"
    )]
    Replay(replay::Replay),
    /// Play in the terminal, against the computer or other people
    #[command(
        after_help = "Examples:\n  ludarium play 1983 --against random --save evening.game\n  \
        ludarium play ashta-kashte --players 3 --seat east=human --real-dice\n  ludarium play --resume evening.game"
    )]
    Play(play::Play),
    /// List the legal moves, or the throws when one is due
    #[command(after_help = "Example:\n  ludarium moves chaturaji --moves '5 e7e6' --throw 3")]
    Moves(position::Moves),
    /// Draw a position, as text or as SVG
    #[command(
        after_help = "Example:\n  ludarium board chakravyuh --moves 'e1f3' --svg > figure.svg"
    )]
    Board(position::Board),
    /// Count the ways to play some number of moves
    #[command(after_help = "Example:\n  ludarium perft chaturanga-al-adli 4")]
    Perft(position::Perft),
    /// Play many games and count wins, endings, lengths and the rules used
    #[command(
        after_help = "Example:\n  ludarium simulate shikaar --games 200 --agent weak --agent black=random"
    )]
    Simulate(simulate::Simulate),
    /// Play the options of one reading on the same seeds, to see if it matters
    #[command(
        after_help = "Example:\n  ludarium compare chaturanga-al-adli --reading bare-king --save decided.game"
    )]
    Compare(compare::Compare),
}

impl Command {
    pub(super) fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Rules(command) => command.run(context),
            Command::Check(command) => command.run(context),
            Command::Coverage(command) => command.run(context),
            Command::Replay(command) => command.run(context),
            Command::Play(command) => command.run(context),
            Command::Moves(command) => command.run(context),
            Command::Board(command) => command.run(context),
            Command::Perft(command) => command.run(context),
            Command::Simulate(command) => command.run(context),
            Command::Compare(command) => command.run(context),
        }
    }
}
