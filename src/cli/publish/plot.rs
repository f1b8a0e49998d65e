//! `plot`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::output;
use crate::catalogue::{Filter, Key};
use crate::chart::plot::{self, Kind, USUAL_WIDTH, WIDTHS};
use crate::cli::catalogue::{Filters, heed, terminal};
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};

#[derive(Args)]
pub struct Plot {
    #[arg(value_enum)]
    figure: Figure,
    /// Divide the records by game, region, country, type, mechanism or century
    #[arg(long, value_name = "KEY")]
    by: Option<Key>,
    /// The width in print, in millimetres; lettering is 7 points at any width
    #[arg(long, value_name = "MM", default_value_t = USUAL_WIDTH,
        value_parser = clap::value_parser!(u16).range(i64::from(*WIDTHS.start())..=i64::from(*WIDTHS.end())))]
    width: u16,
    /// The SVG file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Clone, Copy, ValueEnum)]
enum Figure {
    /// Where the records are from
    Map,
    /// When they are from
    Timeline,
}

impl Plot {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let path = output::file(self.output.as_deref());
        if let Some(other) = output::extension(path).filter(|extension| extension != "svg") {
            return Err(Failure::Usage(format!(
                "a figure is written as SVG, not as .{other}: name the file .svg, and convert it afterwards"
            )));
        }
        let (catalogue, filter) = (context.catalogue()?, Filter::from(self.filters));
        let selection = heed(catalogue.select(&filter)?);
        let plot = plot::Plot {
            width: self.width,
            ..plot::Plot::of(&catalogue, &selection, &filter, &[], self.by)?
        };
        let kind = match self.figure {
            Figure::Map => Kind::Map,
            Figure::Timeline => Kind::Timeline,
        };
        let Some(figure) = plot.draw(kind) else {
            terminal::note(format_args!(
                "{}, so no figure was written",
                plot.lack(kind)
            ));
            return Ok(());
        };
        output::write(path, |out| Ok(out.write_all(figure.as_bytes())?))?;
        if let Some(path) = path {
            terminal::note(format_args!("wrote {}", path.display()));
        }
        Ok(())
    }
}
