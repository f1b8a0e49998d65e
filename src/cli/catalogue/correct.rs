//! `add`, `edit`, `remove`, `merge` and `attach`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::Filters;
use super::change::{Reason, offer_undo, step_json, write_step};
use super::open::update_index;
use super::terminal::{self, counted, safe};
use crate::catalogue::{self, Catalogue, Done, Effect, Filter, Request};
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};
use crate::import;

/// How many steps are shown. A dry run and JSON have them all.
const MOST_STEPS: usize = 50;

#[derive(Args)]
#[group(required = true)]
struct Values {
    /// Give a field a value, or none to clear it; repeatable
    #[arg(long, value_name = "FIELD=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Add a source, an area, a point or a line to what a field has; repeatable
    #[arg(long, value_name = "FIELD=VALUE", value_parser = assignment)]
    append: Vec<(String, String)>,
    /// Take the content from a text file, or - for standard input
    #[arg(long, value_name = "FILE")]
    content_file: Option<PathBuf>,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (field, value) = text
        .split_once('=')
        .ok_or("write FIELD=VALUE, as in game=Senet")?;
    Ok((field.trim().to_owned(), value.to_owned()))
}

impl Values {
    fn into_edit(mut self) -> Outcome<catalogue::Edit> {
        if let Some(file) = &self.content_file {
            self.set
                .insert(0, ("content".to_owned(), import::read_text(file)?));
        }
        Ok(catalogue::Edit {
            set: self.set,
            append: self.append,
            origin: self.content_file.map(|file| file.display().to_string()),
        })
    }
}

// The flags that these commands share. A doc comment would replace their own help.
#[derive(Args)]
struct Manner {
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    why: Reason,
}

impl Manner {
    /// Makes the change and shows it. `named` gives the keys of its JSON that name things.
    fn run(
        self,
        context: &Context,
        named: fn(&[String]) -> Value,
        change: impl FnOnce(&Catalogue, &Request) -> catalogue::Result<Done>,
    ) -> Outcome {
        let (catalogue, dry_run) = (context.catalogue()?, self.dry_run);
        let request = Request {
            by: self.why.into(),
            dry_run,
        };
        // A wrong field is wrong usage. A wrong value is refused, as input.
        let done = change(&catalogue, &request).map_err(|error| match error {
            catalogue::Error::Usage(cause) => Failure::Usage(cause),
            error => error.into(),
        })?;
        if done.change.is_some() {
            update_index(&catalogue);
        }
        done.notes.iter().for_each(terminal::note);
        done.warnings.iter().for_each(terminal::warn);
        if context.json {
            let mut json = named(&done.names);
            json["change"] = json!(done.change);
            json["dry_run"] = json!(dry_run);
            json["steps"] = done.steps.iter().map(step_json).collect();
            json["warnings"] = json!(done.warnings);
            return terminal::print_json(&json);
        }
        terminal::print(|out| write_done(out, &done, dry_run))?;
        offer_undo(done.change);
        Ok(())
    }
}

fn write_done(out: &mut dyn Write, done: &Done, dry_run: bool) -> std::io::Result<()> {
    match (&done.names[..], done.steps.is_empty()) {
        ([], _) => writeln!(out, "No record matches.")?,
        ([name], true) => writeln!(out, "{} is so already.", safe(name))?,
        (names, true) => writeln!(out, "All {} are so already.", names.len())?,
        _ => {}
    }
    let shown = if dry_run { usize::MAX } else { MOST_STEPS };
    // What was named comes before the records that only follow from it.
    let mut steps = Vec::from_iter(&done.steps);
    steps.sort_by_key(|step| step.effect == Effect::Changed && step.is_incidental);
    for step in steps.iter().take(shown) {
        write_step(out, step)?;
    }
    if let Some(more @ 1..) = steps.len().checked_sub(shown) {
        writeln!(
            out,
            "… and {more} more, which --json and `history --change` list"
        )?;
    }
    if dry_run {
        let things = counted(steps.len(), "thing");
        writeln!(
            out,
            "This was a dry run: {things} would change, and the catalogue is as it was."
        )?;
    }
    Ok(())
}

fn ids(names: &[String]) -> Value {
    json!({"id": names.first(), "ids": names})
}

/// Nothing named and no filter would mean every record.
fn chosen(names: &[String], filters: Filters) -> Outcome<Filter> {
    match Filter::from(filters) {
        filter if names.is_empty() && filter.is_empty() => Err(Failure::Usage(
            "name a record, source:KEY or game:NAME, or choose records by a filter".to_owned(),
        )),
        filter => Ok(filter),
    }
}

#[derive(Args)]
pub struct Add {
    #[command(flatten)]
    values: Values,
    #[command(flatten)]
    manner: Manner,
}

impl Add {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let edit = self.values.into_edit()?;
        self.manner.run(context, ids, |catalogue, request| {
            catalogue.add(&edit, request)
        })
    }
}

#[derive(Args)]
pub struct Edit {
    /// Records' ids, source:KEY or game:NAME [default: the records that the filters match]
    #[arg(value_name = "ID")]
    names: Vec<String>,
    #[command(flatten)]
    values: Values,
    #[command(flatten)]
    manner: Manner,
    #[command(flatten)]
    filters: Filters,
}

impl Edit {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let filter = chosen(&self.names, self.filters)?;
        let edit = self.values.into_edit()?;
        self.manner.run(context, ids, |catalogue, request| {
            catalogue.edit(&self.names, &filter, &edit, request)
        })
    }
}

#[derive(Args)]
pub struct Remove {
    /// Records' ids, source:KEY or game:NAME [default: the records that the filters match]
    #[arg(value_name = "ID")]
    names: Vec<String>,
    #[command(flatten)]
    manner: Manner,
    #[command(flatten)]
    filters: Filters,
}

impl Remove {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let filter = chosen(&self.names, self.filters)?;
        let named = |names: &[String]| json!({"removed": names});
        self.manner.run(context, named, |catalogue, request| {
            catalogue.remove(&self.names, &filter, request)
        })
    }
}

#[derive(Args)]
pub struct Merge {
    /// What is to go: a record's id, source:KEY or game:NAME
    from: String,
    /// What stays, and gains the values that it lacks
    into: String,
    #[command(flatten)]
    manner: Manner,
}

impl Merge {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let named = |names: &[String]| json!({"merged": names.first(), "into": names.last()});
        self.manner.run(context, named, |catalogue, request| {
            catalogue.merge(&self.from, &self.into, request)
        })
    }
}

#[derive(Args)]
pub struct Attach {
    /// The record's id
    id: String,
    /// A PNG, JPEG, GIF, WebP or TIFF picture of up to 20 MiB
    file: PathBuf,
    /// Who made it, and on what terms it may be used
    #[arg(long, value_name = "TEXT")]
    credit: Option<String>,
    /// What it shows
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// Take off the picture of that name instead
    #[arg(long, conflicts_with_all = ["credit", "caption"])]
    remove: bool,
    #[command(flatten)]
    manner: Manner,
}

impl Attach {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let Attach {
            id,
            file,
            credit,
            caption,
            remove,
            manner,
        } = self;
        manner.run(context, ids, |catalogue, request| match remove {
            true => catalogue.detach(&id, &file.to_string_lossy(), request),
            false => catalogue.attach(
                &id,
                &catalogue::Attach {
                    file,
                    credit,
                    caption,
                },
                request,
            ),
        })
    }
}
