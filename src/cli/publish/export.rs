//! `export`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::output;
use crate::catalogue::{Exporter, Filter};
use crate::cli::catalogue::{Filters, heed, terminal};
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};
use crate::evidence::source::Name;
use crate::export::package::Credit;

#[derive(Args)]
pub struct Export {
    /// What to write [default: as the extension of --output shows]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The file, or a package's folder [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Leave out other people's text: rules, content, extra columns, descriptions
    #[arg(long)]
    no_quotations: bool,
    /// A package's title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A package's author, as 'Family, Given'; repeatable [default: the records' compilers]
    #[arg(long, value_name = "NAME")]
    author: Vec<String>,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Csv,
    Json,
    Geojson,
    Datapackage,
}

impl Export {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let format = self.format(context.json)?;
        let catalogue = context.catalogue()?;
        let filter = Filter::from(self.filters);
        let selection = heed(catalogue.select(&filter)?);
        let exporter = Exporter {
            catalogue: &catalogue,
            selection: &selection,
            quotations: !self.no_quotations,
        };
        let path = output::file(self.output.as_deref());
        match (format, path) {
            (Format::Datapackage, Some(path)) => {
                let authors = self.author.iter().map(|name| Name::inverted(name));
                let credit = Credit::new(self.title, authors.collect());
                output::at(path, || Ok(exporter.write_package(path, &filter, credit)?))?;
            }
            (Format::Csv, _) => output::write_exact(path, |out| write_csv(&exporter, out))?,
            (Format::Geojson, _) => output::write(path, |out| Ok(exporter.write_geojson(out)?))?,
            _ => output::write(path, |out| Ok(exporter.write_json(out)?))?,
        }
        if let Some(path) = path {
            let count = terminal::counted(selection.len(), "record");
            terminal::note(format_args!("wrote {count} to {}", path.display()));
        }
        Ok(())
    }

    fn format(&self, json: bool) -> Outcome<Format> {
        let path = output::file(self.output.as_deref());
        let shown = output::extension(path).and_then(|name| Format::from_str(&name, true).ok());
        let credited = self.title.is_some() || !self.author.is_empty();
        let blank = self
            .author
            .iter()
            .any(|name| Name::inverted(name).family.is_empty())
            || self
                .title
                .as_ref()
                .is_some_and(|title| title.trim().is_empty());
        let mend = match self.format.or(shown).or(json.then_some(Format::Json)) {
            None => "say what to write: --format csv, json, geojson or datapackage",
            Some(Format::Datapackage) if path.is_none() => "a package is a folder: name it with -o",
            Some(Format::Datapackage) if blank => "--title and --author cannot be blank",
            Some(format) if format == Format::Datapackage || !credited => return Ok(format),
            Some(_) => "--title and --author go with --format datapackage",
        };
        Err(Failure::Usage(mend.to_owned()))
    }
}

fn write_csv(exporter: &Exporter, out: &mut dyn Write) -> Outcome {
    for id in exporter.write_csv(out)? {
        terminal::warn(format_args!(
            "the text of {id} is too long for a cell in Excel"
        ));
    }
    Ok(())
}
