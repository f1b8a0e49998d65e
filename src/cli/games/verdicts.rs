//! Checked claims as the commands print them.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anstyle::Style;
use serde_json::{Value, json};

use super::narrate;
use crate::check::{About, Check, Counts, Label, Link, LinkKind, Verdict};
use crate::cli::catalogue::terminal::{BAD, FAINT, GOOD, HIGHLIGHT, STRONG, safe, write_wrapped};
use crate::evidence::claim::Claim;
use crate::evidence::text::quoted;

pub fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Holds => GOOD,
        Verdict::Contradicted => BAD.bold(),
        Verdict::Departs | Verdict::Differs | Verdict::Unplayed => HIGHLIGHT,
        Verdict::Untestable => FAINT,
    }
}

pub fn label_style(label: Label) -> Style {
    match label {
        Label::Attested => GOOD,
        Label::Unsupported => BAD,
        _ => HIGHLIGHT,
    }
}

/// What a rule's claims leave open, and for its author, the neighbours that
/// none of them catches.
pub fn write_open(
    out: &mut dyn Write,
    indent: &str,
    open: &[String],
    uncaught: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    for open in open {
        write_wrapped(
            out,
            indent,
            &format!("{HIGHLIGHT}open{HIGHLIGHT:#}: {}", safe(open)),
        )?;
    }
    match Vec::from_iter(uncaught).join("; ") {
        none if none.is_empty() => Ok(()),
        all => write_wrapped(
            out,
            indent,
            &format!("{FAINT}No claim fails with: {}{FAINT:#}", safe(&all)),
        ),
    }
}

/// The meaning of each verdict and basis that a report has used.
pub fn write_key(
    out: &mut dyn Write,
    verdicts: impl IntoIterator<Item = Verdict>,
    labels: impl IntoIterator<Item = Label>,
) -> io::Result<()> {
    let verdicts = BTreeSet::from_iter(verdicts)
        .into_iter()
        .map(|one| (one.name(), one.meaning()));
    let labels = BTreeSet::from_iter(labels)
        .into_iter()
        .map(|one| (one.name(), one.meaning()));
    for (index, (name, meaning)) in verdicts.chain(labels).enumerate() {
        write!(out, "{}", if index == 0 { "Key\n" } else { "" })?;
        write_wrapped(
            out,
            &format!("  {FAINT}{name:17}{FAINT:#}"),
            &format!("{FAINT}{meaning}{FAINT:#}"),
        )?;
    }
    Ok(())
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
        check
            .under
            .as_ref()
            .map(|choice| format!("Run under {choice}, the board that it is written for.")),
        check.detail.as_ref().map(|detail| format!("Why: {detail}")),
    ];
    let indent = " ".repeat(VERDICT + 2);
    notes.iter().flatten().try_for_each(|note| {
        write_wrapped(out, &indent, &format!("{FAINT}{}{FAINT:#}", safe(note)))
    })
}

/// `Claims by AUTHOR: 9 hold, 1 departs.`
pub fn tally<'c>(checks: impl IntoIterator<Item = &'c Check>) -> String {
    let checks = Vec::from_iter(checks);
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
            &format!(
                "Link: {}. {} {}",
                kind.words(),
                kind.meaning(),
                tally(checks)
            ),
        )?;
        // Against another account's rules, only the differences tell anything.
        let tells =
            |check: &&Check| *kind != LinkKind::OtherAccount || check.verdict == Verdict::Differs;
        checks
            .iter()
            .filter(tells)
            .try_for_each(|check| write_check(out, check))?;
    }
    let verdicts = Vec::from_iter(
        links
            .iter()
            .flat_map(|link| &link.checks)
            .map(|check| check.verdict),
    );
    write!(out, "{}", if verdicts.is_empty() { "" } else { "\n" })?;
    write_key(out, verdicts, [])
}

/// The claims of a record whose game has no ruleset.
pub fn write_unchecked(out: &mut dyn Write, claims: &[Claim], is_unread: bool) -> io::Result<()> {
    if is_unread {
        write_wrapped(out, "", &format!("\n{}", LinkKind::Unread.meaning()))?;
    }
    if !claims.is_empty() {
        writeln!(out, "\nClaims, which no ruleset is here to check:")?;
    }
    for claim in claims {
        let why = claim
            .unplayed
            .as_ref()
            .map(|why| format!(" Unplayed: {why}"));
        let text = format!(
            "{} ({}): {}{}",
            claim.id,
            claim.locator,
            claim.statement,
            why.unwrap_or_default()
        );
        write_wrapped(out, "  ", &safe(&text))?;
    }
    Ok(())
}

pub fn claim_json(claim: &Claim) -> Value {
    json!({
        "record": claim.record,
        "claim": claim.id,
        "locator": claim.locator,
        "about": About::of(claim),
        "witness": claim.witness(),
        "statement": claim.statement,
        "conflict": claim.conflict,
        "author": claim.author,
        "extracted_from": claim.extracted_from,
    })
}

pub fn check_json(check: &Check) -> Value {
    let mut all = claim_json(&check.claim);
    all["ruleset"] = json!(check.ruleset);
    all["verdict"] = json!(check.verdict);
    all["detail"] = json!(check.detail);
    all["under"] = json!(check.under.as_ref().map(ToString::to_string));
    all
}
