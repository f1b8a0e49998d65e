//! What the commands that make a change share: its reason, and how it is shown.

use std::io::{self, Write};

use clap::Args;
use serde_json::{Value, json};

use super::terminal::{self, BAD, FAINT, GOOD, clipped, safe, write_wrapped};
use crate::catalogue::{Attribution, Difference, Effect, Kind, Step};
use crate::evidence::contribution::Signature;
use crate::evidence::text::one_line;

/// In a summary, a long value is shown from this many characters before the
/// first that differs, and for this many columns.
const LEAD_IN: usize = 30;
const EXCERPT: usize = 160;

#[derive(Args)]
pub struct Reason {
    /// Say why, for the history
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    /// Who makes the change, for the history [default: your user name]
    #[arg(
        long,
        visible_alias = "author",
        env = "LUDARIUM_AUTHOR",
        value_name = "NAME"
    )]
    by: Option<String>,
}

/// Where no variable gives it, the home folder bears it.
fn user_name() -> Option<String> {
    let mut variables = ["USER", "USERNAME", "LOGNAME"].into_iter();
    let of_home = || Some(dirs::home_dir()?.file_name()?.to_str()?.to_owned());
    variables
        .find_map(|name| std::env::var(name).ok())
        .or_else(of_home)
}

impl From<Reason> for Attribution {
    fn from(why: Reason) -> Attribution {
        Attribution {
            author: why
                .by
                .or_else(user_name)
                .map(|name| one_line(&name))
                .filter(|name| !name.is_empty()),
            reason: why.reason,
        }
    }
}

pub fn offer_undo(change: Option<i64>) {
    if let Some(change) = change {
        terminal::note(format_args!("`ludarium undo {change}` takes this back"));
    }
}

pub fn step_json(step: &Step) -> Value {
    let signature = |one: &Signature| json!({"author": one.author, "reason": one.reason, "at": one.at, "fields": one.fields});
    json!({
        "kind": step.kind.name(),
        "name": step.name,
        "effect": step.effect.name(),
        "origin": step.origin,
        "fields": step.differences,
        "into": step.successor,
        "received": Value::from_iter(step.received.iter().map(signature)),
        "overruled": step.overruled,
    })
}

/// `by Ada Quill: seen in person`, or as much of it as is known.
pub fn attribution(author: Option<&str>, reason: Option<&str>) -> String {
    let author = author.map(|author| format!(" by {author}"));
    let reason = reason.map(|reason| format!(": {reason}"));
    safe(&(author.unwrap_or_default() + &reason.unwrap_or_default())).into_owned()
}

/// The corrections that came from another catalogue, each with its author.
fn write_received(out: &mut dyn Write, indent: &str, step: &Step) -> io::Result<()> {
    for signature in &step.received {
        let what = match step.effect {
            Effect::Changed => format!("{} corrected", signature.fields.join(", ")),
            _ if step.successor.is_some() => "merged".to_owned(),
            effect => effect.name().to_owned(),
        };
        let day = signature.at.split('T').next().unwrap_or_default();
        let by = attribution(signature.author.as_deref(), signature.reason.as_deref());
        write_wrapped(
            out,
            indent,
            &(safe(&format!("{what} on {day}")).into_owned() + &by),
        )?;
    }
    Ok(())
}

fn headline(step: &Step) -> String {
    let name = safe(&step.name);
    let effect = match &step.successor {
        Some(successor) => format!("is now {}", safe(successor)),
        None if step.effect == Effect::Changed && step.differences.is_empty() => {
            "confirmed".to_owned()
        }
        None => step.effect.name().to_owned(),
    };
    match step.kind {
        Kind::Record => format!("{name} {effect}"),
        kind => format!("{} {name} {effect}", kind.name()),
    }
}

pub fn write_step_in_full(out: &mut dyn Write, step: &Step) -> io::Result<()> {
    let origin = step
        .origin
        .as_ref()
        .map(|origin| format!(" ({})", safe(origin)));
    write_wrapped(out, "  ", &(headline(step) + &origin.unwrap_or_default()))?;
    write_received(out, "    ", step)?;
    for lost in &step.overruled {
        let origin = lost.origin.as_deref().unwrap_or("an earlier file");
        let field = format!("{}, as {origin} gave it", lost.field);
        write_difference(out, "    ", &field, Some(&lost.value), None)?;
    }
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

/// Long values are cut to where they differ. What was removed shows none, and
/// of a ruleset or a set of claims only the fields are named.
pub fn write_step(out: &mut dyn Write, step: &Step) -> io::Result<()> {
    let shows_values = step.effect == Effect::Changed
        && matches!(step.kind, Kind::Record | Kind::Game | Kind::Source);
    match step.effect == Effect::Changed && !shows_values {
        true => write_wrapped(
            out,
            "",
            &format!("{}: {}", headline(step), safe(&step.fields())),
        )?,
        false => writeln!(out, "{}", headline(step))?,
    }
    write_received(out, "  ", step)?;
    if !shows_values {
        return Ok(());
    }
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
