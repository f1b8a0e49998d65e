//! What the commands that make a change share: its reason, and how it is shown.

use std::io::{self, Write};

use clap::Args;
use serde_json::{Value, json};

use super::terminal::{self, BAD, FAINT, GOOD, clipped, safe, write_wrapped};
use crate::catalogue::{Difference, Kind, Step};
use crate::evidence::text::one_line;

/// In a summary, a long value is shown from this many characters before the
/// first that differs, and for this many columns.
const LEAD_IN: usize = 30;
const EXCERPT: usize = 160;

#[derive(Args)]
pub struct Reason {
    /// Say why, for the history
    #[arg(long, value_name = "TEXT")]
    pub reason: Option<String>,
}

pub fn offer_undo(change: Option<i64>) {
    if let Some(change) = change {
        terminal::note(format_args!("`ludarium undo {change}` takes this back"));
    }
}

pub fn step_json(step: &Step) -> Value {
    json!({
        "kind": step.kind.name(),
        "name": step.name,
        "effect": step.effect.name(),
        "origin": step.origin,
        "fields": step.differences,
    })
}

fn headline(step: &Step) -> String {
    let name = safe(&step.name);
    match step.kind {
        Kind::Record => format!("{name} {}", step.effect.name()),
        kind => format!("{} {name} {}", kind.name(), step.effect.name()),
    }
}

pub fn write_step_in_full(out: &mut dyn Write, step: &Step) -> io::Result<()> {
    let origin = step
        .origin
        .as_ref()
        .map(|origin| format!(" ({})", safe(origin)));
    write_wrapped(out, "  ", &(headline(step) + &origin.unwrap_or_default()))?;
    for Difference {
        field,
        before,
        after,
    } in &step.differences
    {
        write_difference(out, "    ", field, before.as_deref(), after.as_deref())?;
    }
    Ok(())
}

/// A record's long values are cut to where they differ. Of other things, only
/// the fields are named.
pub fn write_step(out: &mut dyn Write, step: &Step) -> io::Result<()> {
    if step.kind != Kind::Record && !step.differences.is_empty() {
        return write_wrapped(
            out,
            "",
            &format!("{}: {}", headline(step), safe(&step.fields())),
        );
    }
    writeln!(out, "{}", headline(step))?;
    for Difference {
        field,
        before,
        after,
    } in &step.differences
    {
        let (before, after) = (excerpt(before, after), excerpt(after, before));
        write_difference(out, "  ", field, before.as_deref(), after.as_deref())?;
    }
    Ok(())
}

pub fn excerpt(text: &Option<String>, other: &Option<String>) -> Option<String> {
    let (text, other) = (
        one_line(text.as_ref()?),
        one_line(other.as_deref().unwrap_or_default()),
    );
    let shared = text
        .chars()
        .zip(other.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let shown = match shared.saturating_sub(LEAD_IN) {
        skipped if skipped > 0 && text.len() > EXCERPT => {
            "…".chars().chain(text.chars().skip(skipped)).collect()
        }
        _ => text,
    };
    Some(clipped(&shown, EXCERPT).into_owned())
}

fn write_difference(
    out: &mut dyn Write,
    indent: &str,
    field: &str,
    before: Option<&str>,
    after: Option<&str>,
) -> io::Result<()> {
    writeln!(out, "{indent}{FAINT}{}{FAINT:#}", safe(field))?;
    for (style, sign, text) in [(BAD, '-', before), (GOOD, '+', after)] {
        if let Some(text) = text {
            write_wrapped(
                out,
                &format!("{indent}  {style}{sign}{style:#} "),
                &safe(text),
            )?;
        }
    }
    Ok(())
}
