//! `cite`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use super::output;
use super::subjects::{Request, Subjects};
use crate::cite::{self, Exchange, Later, Markup, Reference, Style, StyleError};
use crate::cli::catalogue::{Filters, terminal};
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};
use crate::rules::Choice;

#[derive(Args)]
pub struct Cite {
    /// Records, keys of sources, or rulesets [default: all that the filters match]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// A bundled style, or a .csl file [default: chicago-author-date, or chicago-notes]
    #[arg(long, value_name = "NAME-OR-FILE")]
    style: Option<String>,
    /// How to write it [default: as the extension of --output shows, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Instead of a bibliography, a note for each citation, with its pages
    #[arg(long)]
    notes: bool,
    /// With --notes, cite a source in short once it has been cited
    #[arg(long, requires = "notes")]
    short: bool,
    /// Leave web addresses out; DOIs stay
    #[arg(long)]
    no_urls: bool,
    /// Cite the records themselves, and not their sources
    #[arg(long)]
    records: bool,
    /// Cite the reconstruction under this reading; repeatable
    #[arg(long, value_name = "NAME=OPTION", requires = "ids")]
    reading: Vec<Choice>,
    /// Write to this file
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// List the bundled styles
    #[arg(long, conflicts_with_all = ["ids", "style", "format", "notes", "records"])]
    list_styles: bool,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Markdown,
    Html,
    Bibtex,
    Biblatex,
    Ris,
    CslJson,
}

enum Form {
    Styled(Markup),
    Exchanged(Exchange),
}

impl Format {
    fn of_extension(extension: &str) -> Option<Format> {
        match extension {
            "md" => Some(Format::Markdown),
            "htm" | "html" => Some(Format::Html),
            "bib" => Some(Format::Biblatex),
            "ris" => Some(Format::Ris),
            "json" => Some(Format::CslJson),
            _ => None,
        }
    }

    fn form(self) -> Form {
        match self {
            Format::Text => Form::Styled(Markup::Text),
            Format::Markdown => Form::Styled(Markup::Markdown),
            Format::Html => Form::Styled(Markup::Html),
            Format::Bibtex => Form::Exchanged(Exchange::Bibtex),
            Format::Biblatex => Form::Exchanged(Exchange::Biblatex),
            Format::Ris => Form::Exchanged(Exchange::Ris),
            Format::CslJson => Form::Exchanged(Exchange::CslJson),
        }
    }
}

/// A reference or a note, with the record that a note is for.
type Line = (Option<String>, Reference);

impl Cite {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let path = self.output.as_deref();
        if self.list_styles {
            return output::write(path, |out| Ok(list_styles(context.json, out)?));
        }
        let form = self.form(context.json)?;
        let default = if self.notes {
            Style::NOTES
        } else {
            Style::BIBLIOGRAPHY
        };
        let request = Request {
            ids: self.ids,
            choices: self.reading,
            filter: self.filters.into(),
            themselves: self.records,
        };
        let subjects = Subjects::find(context, request)?;
        let markup = match form {
            Form::Styled(markup) => markup,
            Form::Exchanged(format) => {
                let sources = subjects.sources()?;
                return output::write(path, |out| Ok(format.write(&sources, out)?));
            }
        };
        let mut style = style(self.style.as_deref().unwrap_or(default))?;
        style.urls = !self.no_urls;
        let later = if self.short {
            Later::Short
        } else {
            Later::Full
        };
        let lines: Vec<Line> = if self.notes {
            let (records, citations): (Vec<_>, Vec<_>) = subjects.citations()?.into_iter().unzip();
            records
                .into_iter()
                .zip(cite::notes(&citations, &style, later))
                .collect()
        } else {
            let references = cite::bibliography(&subjects.sources()?, &style);
            references
                .into_iter()
                .map(|reference| (None, reference))
                .collect()
        };
        if lines.is_empty() {
            terminal::note("there is no source to cite");
        }
        output::write(path, |out| match context.json {
            true => Ok(writeln!(out, "{:#}", as_json(&lines, markup))?),
            false => Ok(write_lines(&lines, markup, out)?),
        })
    }

    fn form(&self, json: bool) -> Outcome<Form> {
        let extension = output::extension(self.output.as_deref()).filter(|_| !json);
        let format = self.format.or_else(|| Format::of_extension(&extension?));
        let usage = |message: &str| Err(Failure::Usage(message.to_owned()));
        match format.unwrap_or(Format::Text).form() {
            Form::Exchanged(_) if self.style.is_some() || self.notes || self.no_urls => {
                usage("--no-urls, --style and --notes go with --format text, markdown or html")
            }
            Form::Exchanged(format) if json && format != Exchange::CslJson => {
                usage("--json does not go with this --format; --format csl-json is JSON")
            }
            form => Ok(form),
        }
    }
}

fn style(name: &str) -> Outcome<Style> {
    let refusal = |cause: &dyn std::fmt::Display| Failure::Refused(format!("{name}: {cause}"));
    match Style::named(name) {
        Err(StyleError::Unknown(_)) if Path::new(name).is_file() || name.ends_with(".csl") => {
            let xml = crate::import::read_text(Path::new(name))?;
            Style::from_xml(&xml).map_err(|error| refusal(&error))
        }
        named => named.map_err(|error| {
            Failure::Refused(format!(
                "{error}\n`ludarium cite --list-styles` lists them."
            ))
        }),
    }
}

fn list_styles(json: bool, out: &mut dyn Write) -> io::Result<()> {
    if json {
        let styles = Style::bundled().map(|(names, title)| json!({"names": names, "title": title}));
        return writeln!(out, "{:#}", styles.collect::<Value>());
    }
    Style::bundled()
        .try_for_each(|(names, title)| writeln!(out, "{}\n    {title}", names.join(", ")))
}

fn as_json(lines: &[Line], markup: Markup) -> Value {
    let object = |(record, reference): &Line| json!({"key": reference.key, "record": record, "text": reference.text.render(markup)});
    lines.iter().map(object).collect()
}

fn write_lines(lines: &[Line], markup: Markup, out: &mut dyn Write) -> io::Result<()> {
    let (opening, before, after, closing) = match markup {
        Markup::Text => ("", "", "\n", ""),
        Markup::Markdown => ("", "", "\n\n", ""),
        Markup::Html => (
            "<div class=\"csl-bib-body\">\n",
            "  <div class=\"csl-entry\">",
            "</div>\n",
            "</div>\n",
        ),
    };
    out.write_all(opening.as_bytes())?;
    for (record, reference) in lines {
        let label = record
            .as_ref()
            .map(|id| cite::RichText::plain(id).render(markup) + ": ");
        let text = reference.text.render(markup);
        write!(out, "{before}{}{text}{after}", label.unwrap_or_default())?;
    }
    out.write_all(closing.as_bytes())
}
