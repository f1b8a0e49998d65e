//! `export`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::output;
use crate::catalogue::{Catalogue, Exporter, Filter, Scope, Selection};
use crate::cli::catalogue::{Filters, heed, terminal};
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};
use crate::evidence::contribution::Contribution;
use crate::evidence::source::Name;
use crate::export::package::Credit;

#[derive(Args)]
pub struct Export {
    /// Records' ids [default: the records that the filters match]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Write the additions, corrections and removals that were made in this catalogue, for a colleague
    #[arg(long, conflicts_with = "ids")]
    mine: bool,
    /// With --mine: only this person's changes [default: everyone's that were made here]
    #[arg(long, env = "LUDARIUM_AUTHOR", value_name = "NAME")]
    by: Option<String>,
    /// What to write [default: as the extension of --output shows]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The file, or a package's folder [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Leave out other people's text: rules, content, extra columns, descriptions, pictures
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
        let filter = Filter::from(self.filters);
        if self.mine && !filter.is_empty() {
            return Err(Failure::Usage("--mine takes no filters".to_owned()));
        }
        let catalogue = context.catalogue()?;
        let (selection, scope) = match &self.ids[..] {
            _ if self.mine => mine(&catalogue, self.by.as_deref())?,
            [] if filter.is_empty() => (heed(catalogue.select(&filter)?), Scope::Everything),
            [] => (heed(catalogue.select(&filter)?), Scope::Selection),
            ids => (heed(catalogue.select_ids(ids, &filter)?), Scope::Selection),
        };
        let exporter = Exporter {
            catalogue: &catalogue,
            selection: &selection,
            quotations: !self.no_quotations,
        };
        let written = match (&scope, format) {
            (Scope::Changes(changes), Format::Json | Format::Datapackage) => summary(changes),
            _ => terminal::counted(selection.len(), "record"),
        };
        let path = output::file(self.output.as_deref());
        match (format, path, scope) {
            (Format::Datapackage, Some(path), scope) => {
                let authors = self.author.iter().map(|name| Name::inverted(name));
                let credit = Credit::new(self.title, authors.collect());
                output::at(path, || Ok(exporter.write_package(path, scope, credit)?))?;
            }
            (Format::Csv, ..) => output::write_exact(path, |out| write_csv(&exporter, out))?,
            (Format::Geojson, ..) => output::write(path, |out| Ok(exporter.write_geojson(out)?))?,
            (.., Scope::Changes(changes)) => {
                output::write(path, |out| Ok(exporter.write_changes(*changes, out)?))?
            }
            _ => output::write(path, |out| Ok(exporter.write_json(out)?))?,
        }
        if self.mine && matches!(format, Format::Csv | Format::Geojson) {
            terminal::warn(
                "this format holds the records only; JSON or a package keeps them corrections, with their reasons and your removals",
            );
        }
        if let Some(path) = path {
            terminal::note(format_args!("wrote {written} to {}", path.display()));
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
        let mend = match self
            .format
            .or(shown)
            .or((json || self.mine).then_some(Format::Json))
        {
            None => "say what to write: --format csv, json, geojson or datapackage",
            Some(Format::Datapackage) if path.is_none() => "a package is a folder: name it with -o",
            Some(Format::Datapackage) if blank => "--title and --author cannot be blank",
            Some(format) if format == Format::Datapackage || !credited => return Ok(format),
            Some(_) => "--title and --author go with --format datapackage",
        };
        Err(Failure::Usage(mend.to_owned()))
    }
}

fn mine(catalogue: &Catalogue, author: Option<&str>) -> Outcome<(Selection, Scope)> {
    let mine = catalogue.mine(author)?;
    if !mine.other_authors.is_empty() {
        let others = Vec::from_iter(mine.other_authors).join(", ");
        terminal::note(format_args!(
            "the changes of {others} are left out; --by chooses whose go"
        ));
    }
    Ok((mine.selection, Scope::Changes(Box::new(mine.contribution))))
}

/// `changes to 3 records, 1 source`.
fn summary(changes: &Contribution) -> String {
    let counts = changes.counts().into_iter().filter(|(count, _)| *count > 0);
    match Vec::from_iter(counts.map(|(count, noun)| terminal::counted(count, noun))) {
        none if none.is_empty() => "no changes".to_owned(),
        counts => format!("changes to {}", counts.join(", ")),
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
