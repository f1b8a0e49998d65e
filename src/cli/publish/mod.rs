//! The commands that send evidence out: to a paper, a map or a deposit.

mod cite;
mod export;
mod output;
mod plot;
mod subjects;

use clap::Subcommand;

use super::{Context, Outcome};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Cite the sources of records, the records themselves, or a reconstruction
    #[command(after_help = "Examples:\n  ludarium cite 1983 2016 --style apa\n  \
        ludarium cite --game Senet --format biblatex -o senet.bib\n  \
        ludarium cite 1983 --notes --short --no-urls\n  \
        ludarium cite chaturanga-al-adli --reading stalemate=stalemated-loses")]
    Cite(cite::Cite),
    /// Write records out for a spreadsheet, a map or a deposit
    #[command(
        after_help = "Examples:\n  ludarium export --game Senet -o senet.geojson\n  \
        ludarium export --format datapackage --no-quotations -o deposit\n  \
        ludarium export --mine -o my-work.json"
    )]
    Export(export::Export),
    /// Draw a map or a timeline of the records, as SVG for print
    #[command(
        after_help = "Examples:\n  ludarium plot map --category chess --by century -o chess.svg\n  \
        ludarium plot timeline --game Senet --by country --width 140 -o senet.svg"
    )]
    Plot(plot::Plot),
}

impl Command {
    pub(super) fn run(self, context: &Context) -> Outcome {
        match self {
            Command::Cite(command) => command.run(context),
            Command::Export(command) => command.run(context),
            Command::Plot(command) => command.run(context),
        }
    }
}
