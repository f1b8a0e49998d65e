//! Checked claims as the commands print them.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anstyle::Style;
use serde_json::{Value, json};

use super::narrate;
use crate::check::{Check, Counts, Link, Verdict};
use crate::cli::catalogue::terminal::{BAD, FAINT, GOOD, HIGHLIGHT, STRONG, safe, write_wrapped};
use crate::evidence::text::quoted;

pub fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Holds => GOOD,
        Verdict::Contradicted => BAD.bold(),
        Verdict::Departs | Verdict::Differs => HIGHLIGHT,
        Verdict::Untestable => FAINT,
    }
}

pub fn write_check(out: &mut dyn Write, check: &Check) -> io::Result<()> {
    const VERDICT: usize = 14;
    let (claim, style) = (&check.claim, style(check.verdict));
    let lead = format!("  {style}{:VERDICT$}{style:#}", check.verdict.name());
    let text = format!(
        "{} {FAINT}({}){FAINT:#}: {}",
        safe(&claim.id),
        safe(&claim.locator),
        safe(&claim.statement)
    );
    write_wrapped(out, &lead, &text)?;
    let notes = [
        claim
            .extracted_from
            .as_ref()
            .map(|words| format!("Machine-extracted from {}", quoted(words))),
        claim
            .conflict
            .as_ref()
            .map(|conflict| format!("Conflict: {conflict}")),
        check.detail.as_ref().map(|detail| format!("Why: {detail}")),
    ];
    let indent = " ".repeat(VERDICT + 2);
    notes.iter().flatten().try_for_each(|note| {
        write_wrapped(out, &indent, &format!("{FAINT}{}{FAINT:#}", safe(note)))
    })
}

/// `Claims by AUTHOR: 9 hold, 1 departs.`
pub fn tally(checks: &[Check]) -> String {
    let authors: BTreeSet<_> = checks
        .iter()
        .map(|check| check.claim.author.as_ref())
        .collect();
    let by = match Vec::from_iter(authors)[..] {
        [Some(author)] => format!(" by {}", safe(author)),
        _ => String::new(),
    };
    format!("Claims{by}: {}.", Counts::from_iter(checks))
}

/// The last part of `show`: a record's rulesets, and its claims against each.
pub fn write_links(out: &mut dyn Write, links: &[Link]) -> io::Result<()> {
    for Link { game, kind, checks } in links {
        let header = &game.ruleset.header;
        writeln!(out)?;
        narrate::write_warning(out, game)?;
        write_wrapped(
            out,
            "",
            &format!(
                "Ruleset {STRONG}{}{STRONG:#}, {}",
                header.id,
                safe(&header.title)
            ),
        )?;
        write_wrapped(
            out,
            "",
            &format!("Link: {}. {}", kind.words(), tally(checks)),
        )?;
        checks
            .iter()
            .try_for_each(|check| write_check(out, check))?;
    }
    Ok(())
}

pub fn check_json(check: &Check) -> Value {
    let claim = &check.claim;
    json!({
        "record": claim.record,
        "claim": claim.id,
        "locator": claim.locator,
        "ruleset": check.ruleset,
        "verdict": check.verdict,
        "statement": claim.statement,
        "detail": check.detail,
        "conflict": claim.conflict,
        "author": claim.author,
        "extracted_from": claim.extracted_from,
    })
}
