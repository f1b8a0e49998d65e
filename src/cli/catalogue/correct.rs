//! `add`, `edit` and `remove`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::change::{Reason, offer_undo, step_json, write_step};
use super::open::update_index;
use super::terminal::{self, safe};
use crate::catalogue::{self, Catalogue, Effect, Kind};
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};
use crate::evidence::field::Field;
use crate::import;

/// The fields that can hold several values, or several lines.
const GROWING: [Field; 12] = [
    Field::Location,
    Field::Areas,
    Field::Rules,
    Field::Content,
    Field::Summary,
    Field::Uncertainty,
    Field::Ages,
    Field::SocialStatus,
    Field::Genders,
    Field::Spaces,
    Field::Features,
    Field::Sources,
];

#[derive(Args)]
#[group(required = true)]
struct Values {
    /// Give a field a value, or none to clear it; repeatable
    #[arg(long, value_name = "FIELD=VALUE", value_parser = assignment)]
    set: Vec<(Field, String)>,
    /// Add a source, an area, a point or a line to what a field has; repeatable
    #[arg(long, value_name = "FIELD=VALUE", value_parser = assignment)]
    append: Vec<(Field, String)>,
    /// Take the content from a text file, or - for standard input
    #[arg(long, value_name = "FILE")]
    content_file: Option<PathBuf>,
}

/// A wrong field is wrong usage. A wrong value is refused later, as input.
fn assignment(text: &str) -> Result<(Field, String), String> {
    let (field, value) = text
        .split_once('=')
        .ok_or("write FIELD=VALUE, as in game=Senet")?;
    Ok((
        field.parse().map_err(|error| format!("{error}"))?,
        value.to_owned(),
    ))
}

impl Values {
    fn into_edit(mut self, reason: Option<String>) -> Outcome<catalogue::Edit> {
        if let Some(file) = &self.content_file {
            self.set
                .insert(0, (Field::Content, import::read_text(file)?));
        }
        let mut edit = catalogue::Edit {
            origin: self.content_file.map(|file| file.display().to_string()),
            reason,
            ..Default::default()
        };
        for (field, text) in self.set {
            let repeated = edit.set.iter().any(|(set, _)| *set == field);
            if repeated {
                &mut edit.append
            } else {
                &mut edit.set
            }
            .push((field, text));
        }
        edit.append.extend(self.append);
        let single = |field: &&Field| !GROWING.contains(field) && !matches!(field, Field::Extra(_));
        match edit.append.iter().map(|(field, _)| field).find(single) {
            Some(field) => Err(Failure::Usage(format!(
                "`{field}` takes one value, by one --set"
            ))),
            None => Ok(edit),
        }
    }
}

#[derive(Args)]
pub struct Add {
    #[command(flatten)]
    values: Values,
    #[command(flatten)]
    why: Reason,
}

impl Add {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let edit = self.values.into_edit(self.why.reason)?;
        let catalogue = context.catalogue()?;
        let (id, change) = catalogue.add(&edit)?;
        finish(&catalogue, context, &id, change)
    }
}

#[derive(Args)]
pub struct Edit {
    /// The record's id
    id: String,
    #[command(flatten)]
    values: Values,
    #[command(flatten)]
    why: Reason,
}

impl Edit {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let edit = self.values.into_edit(self.why.reason)?;
        let catalogue = context.catalogue()?;
        let (id, change) = catalogue.edit(&self.id, &edit)?;
        finish(&catalogue, context, &id, change)
    }
}

/// Shows what was done to the record, and what in it deserves a second look.
fn finish(catalogue: &Catalogue, context: &Context, id: &str, change: Option<i64>) -> Outcome {
    update_index(catalogue);
    let steps = change
        .map(|change| catalogue.steps(change))
        .transpose()?
        .unwrap_or_default();
    for step in &steps {
        let new_date =
            step.effect == Effect::Added || step.differences.iter().any(|d| d.field == "date");
        if step.kind == Kind::Record && new_date {
            let date = catalogue.entry(id)?.record.date;
            let doubts = date.iter().flat_map(|date| date.doubts(&[]));
            doubts.for_each(|doubt| terminal::warn(doubt.message));
        }
    }
    if context.json {
        let steps = Vec::from_iter(steps.iter().map(step_json));
        return terminal::print_json(&json!({"id": id, "change": change, "steps": steps}));
    }
    terminal::print(|out| match steps.is_empty() {
        true => writeln!(out, "{} is so already.", safe(id)),
        false => steps.iter().try_for_each(|step| write_step(out, step)),
    })?;
    offer_undo(change);
    Ok(())
}

#[derive(Args)]
pub struct Remove {
    /// The records' ids
    #[arg(required = true, value_name = "ID")]
    ids: Vec<String>,
    #[command(flatten)]
    why: Reason,
}

impl Remove {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let catalogue = context.catalogue()?;
        let (ids, change) = catalogue.remove(&self.ids, self.why.reason.as_deref())?;
        update_index(&catalogue);
        if context.json {
            return terminal::print_json(&json!({"removed": ids, "change": change}));
        }
        terminal::print(|out| {
            ids.iter()
                .try_for_each(|id| writeln!(out, "{} removed", safe(id)))
        })?;
        offer_undo(change);
        Ok(())
    }
}
