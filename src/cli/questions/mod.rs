//! The commands that ask a question of the whole catalogue.

mod diff;
mod fit;
mod mechanisms;
mod summary;

use clap::Subcommand;

use super::{Context, Outcome};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List the mechanisms of play, with the rulesets that have each and the records that attest it
    #[command(
        after_help = "Examples:\n  ludarium mechanisms --region 'Eastern Africa'\n  ludarium list --mechanism bare-king"
    )]
    Mechanisms(mechanisms::Mechanisms),
    /// Set two rulesets side by side, with the basis of each
    #[command(after_help = "Example:\n  ludarium diff chaturanga-al-adli shatranj")]
    Diff(diff::Diff),
    /// Find the rules that agree with a record, or the readings that keep most of a ruleset's evidence
    #[command(after_help = "Examples:\n  ludarium fit 2016\n  ludarium fit mathura-chaupad")]
    Fit(fit::Fit),
    /// Count the records by game, region, country, type, mechanism or century
    #[command(after_help = "Example:\n  ludarium summary --game '20 Squares' --by century --csv")]
    Summary(summary::Summary),
}

impl Command {
    pub(super) fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Mechanisms(command) => command.run(context),
            Command::Diff(command) => command.run(context),
            Command::Fit(command) => command.run(context),
            Command::Summary(command) => command.run(context),
        }
    }
}
