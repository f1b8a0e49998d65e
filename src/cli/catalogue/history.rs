//! `history` and `undo`.

use std::io::{self, Write};

use clap::Args;
use serde_json::{Value, json};

use super::change::{Reason, attribution, offer_undo, step_json, write_step_in_full};
use super::open::update_index;
use super::terminal::{self, Column, STRONG, Table, safe, write_wrapped};
use crate::catalogue::{Catalogue, ChangeNote, Step, Undone};
use crate::cli::{Context, Outcome};

#[derive(Args)]
pub struct History {
    /// A record's id, source:KEY or game:NAME, even if it was removed [default: list every change]
    id: Option<String>,
    /// Show all that one change did
    #[arg(long, value_name = "N", conflicts_with = "id")]
    change: Option<i64>,
}

impl History {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let catalogue = context.catalogue()?;
        let history = match (self.id, self.change) {
            (Some(id), _) => catalogue.history(&id)?,
            (None, Some(number)) => {
                let change = catalogue.change(number)?;
                Vec::from_iter(
                    catalogue
                        .steps(number)?
                        .into_iter()
                        .map(|step| (change.clone(), step)),
                )
            }
            (None, None) => return list_changes(&catalogue, context),
        };
        if context.json {
            let both = |(change, step): &(ChangeNote, Step)| {
                let members = [change_json(change), step_json(step)].into_iter();
                let objects = members.filter_map(|json| json.as_object().cloned());
                let mut json = Value::Object(objects.flatten().collect());
                // A correction that was received stays its author's.
                if let Some(signature) = step.received.last() {
                    json["imported_by"] = json["author"].take();
                    json["author"] = json!(signature.author);
                    json["reason"] = json!(signature.reason);
                }
                json
            };
            return terminal::print_json(&Vec::from_iter(history.iter().map(both)));
        }
        terminal::print(|out| {
            for steps in history.chunk_by(|a, b| a.0.number == b.0.number) {
                write_change(out, &steps[0].0)?;
                steps
                    .iter()
                    .try_for_each(|(_, step)| write_step_in_full(out, step))?;
            }
            Ok(())
        })
    }
}

fn list_changes(catalogue: &Catalogue, context: &Context) -> Outcome {
    let changes = catalogue.changes()?;
    if context.json {
        return terminal::print_json(&Vec::from_iter(changes.iter().map(change_json)));
    }
    let mut table = Table::new([
        Column::Number("Change"),
        Column::Whole("When (UTC)"),
        Column::Whole("Action"),
        Column::Text("Of"),
        Column::Text("By"),
        Column::Text("Reason"),
    ]);
    for change in changes {
        let (number, when, action) = (change.number.to_string(), when(&change), action(&change));
        table.push([
            number,
            when,
            action,
            change.target,
            change.author.unwrap_or_default(),
            change.reason.unwrap_or_default(),
        ]);
    }
    terminal::print(|out| table.write(out))
}

#[derive(Args)]
pub struct Undo {
    /// The change's number in `history` [default: your latest that is not undone]
    change: Option<i64>,
    #[command(flatten)]
    why: Reason,
}

impl Undo {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let catalogue = context.catalogue()?;
        let Undone {
            change,
            by,
            restored,
            changed,
            removed,
        } = catalogue.undo(self.change, &self.why.into())?;
        update_index(&catalogue);
        if context.json {
            return terminal::print_json(&json!({
                "undone": change.number, "change": by,
                "restored": restored, "changed": changed, "removed": removed,
            }));
        }
        let (action, target) = (change.action.name(), safe(&change.target));
        terminal::print(|out| {
            writeln!(out, "Undid change {}: {action} {target}", change.number)?;
            writeln!(
                out,
                "records: {restored} restored, {changed} changed, {removed} removed"
            )
        })?;
        offer_undo(Some(by));
        Ok(())
    }
}

fn change_json(change: &ChangeNote) -> Value {
    json!({
        "change": change.number,
        "at": change.at,
        "action": change.action.name(),
        "target": change.target,
        "author": change.author,
        "reason": change.reason,
        "undone": change.undone,
    })
}

fn when(change: &ChangeNote) -> String {
    change.at.replace('T', " ").replace('Z', "")
}

fn action(change: &ChangeNote) -> String {
    format!(
        "{}{}",
        change.action.name(),
        if change.undone { " (undone)" } else { "" }
    )
}

fn write_change(out: &mut dyn Write, change: &ChangeNote) -> io::Result<()> {
    let by = attribution(change.author.as_deref(), change.reason.as_deref());
    let what = format!("{} UTC  {}{by}", when(change), action(change));
    write_wrapped(
        out,
        &format!("{STRONG}Change {}{STRONG:#}  ", change.number),
        &what,
    )
}
