//! `show`.

use std::io::{self, Write};

use clap::Args;
use serde_json::{Value, json};

use super::list;
use super::terminal::{self, STRONG, safe, write_field};
use crate::catalogue::wording::{countries, date, game, label};
use crate::catalogue::{ChangeNote, Effect, Entry, Step};
use crate::check::Link;
use crate::cite;
use crate::cli::games::{check_json, claim_json, write_links, write_unchecked};
use crate::cli::{Context, Outcome};
use crate::evidence::field::{Field, distinct};
use crate::evidence::record::Record;
use crate::evidence::source::Citation;

#[derive(Args)]
pub struct Show {
    /// The record's id; 1983 is short for DLP.Evidence.1983
    id: String,
}

impl Show {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let catalogue = context.catalogue()?;
        let entry = catalogue.entry(&self.id)?;
        let library = catalogue.library()?;
        let links = library.links(&entry.record, &entry.rulesets)?;
        let claims = library.written_claims(&entry.record.id);
        if context.json {
            let mut record = list::json(&entry)?;
            record["links"] = links.iter().map(link_json).collect();
            record["claims"] = claims.iter().map(claim_json).collect();
            return terminal::print_json(&record);
        }
        let history = catalogue.history(&entry.record.id)?;
        terminal::print(|out| {
            write_record(out, &entry)?;
            writeln!(out)?;
            write_credit(out, &entry.record, &history)?;
            match links.is_empty() {
                true => write_unchecked(out, &claims, library.is_unread(&entry.record)),
                false => write_links(out, &links),
            }
        })
    }
}

fn link_json(link: &Link) -> Value {
    let header = &link.game.ruleset.header;
    json!({
        "ruleset": header.id,
        "link": link.kind.words(),
        "warning": header.warning(),
        "claims": Vec::from_iter(link.checks.iter().map(check_json)),
    })
}

fn write_record(out: &mut dyn Write, entry: &Entry) -> io::Result<()> {
    let Entry {
        record, placement, ..
    } = entry;
    let fields = |out: &mut dyn Write, fields: &[Field]| {
        fields.iter().try_for_each(|field| {
            write_field(out, &label(field), &field.get(record).unwrap_or_default())
        })
    };
    writeln!(out, "{STRONG}{}{STRONG:#}", safe(&record.id))?;
    fields(out, &[Field::Type])?;
    write_field(out, "Game", &game(record.game.as_deref(), &record.or_games))?;
    fields(out, &[Field::NamedRuleset])?;
    write_field(
        out,
        "Date",
        &record.date.as_ref().map(date).unwrap_or_default(),
    )?;
    fields(out, &[Field::Location, Field::Areas])?;
    write_field(out, "Countries", &countries(placement))?;
    let inferred = if placement.inferred {
        " (inferred from the game)"
    } else {
        ""
    };
    write_field(
        out,
        "Regions",
        &format!("{}{inferred}", placement.regions.join("; ")),
    )?;
    fields(
        out,
        &[
            Field::Confidence,
            Field::Uncertainty,
            Field::Ages,
            Field::SocialStatus,
        ],
    )?;
    fields(out, &[Field::Genders, Field::Spaces, Field::Features])?;
    for (heading, value) in &record.extra {
        write_field(out, heading, value)?;
    }
    for field in [Field::Summary, Field::Rules, Field::Content] {
        if let Some(text) = field.get(record) {
            writeln!(out)?;
            write_field(out, &label(&field), &text)?;
        }
    }
    Ok(())
}

fn write_credit(
    out: &mut dyn Write,
    record: &Record,
    history: &[(ChangeNote, Step)],
) -> io::Result<()> {
    for citation in &record.sources {
        write_field(out, "Source", &source(citation))?;
    }
    for attachment in &record.attachments {
        write_field(out, "Picture", &attachment.to_string())?;
    }
    let verified = record
        .verified
        .map(|is| if is { "verified" } else { "not verified" });
    let compiled = [
        record.compiler.as_deref(),
        record.compiled_on.as_deref(),
        verified,
    ];
    write_field(
        out,
        "Compiled",
        &Vec::from_iter(compiled.into_iter().flatten()).join(", "),
    )?;
    for (change, step) in history.iter().filter(|(change, _)| change.is_in_force()) {
        let day = change.at.split('T').next().unwrap_or_default();
        let authors = match &step.received[..] {
            [] => Vec::from_iter(change.author.clone().filter(|_| change.action.is_by_hand())),
            received => distinct(
                received
                    .iter()
                    .filter_map(|signature| signature.author.clone()),
            ),
        };
        let by = (!authors.is_empty()).then(|| format!("by {}", authors.join(" and ")));
        let how = Vec::from_iter(by.into_iter().chain(step.origin.clone())).join(", ");
        let how = if how.is_empty() { "by hand" } else { &how };
        let fields = step.fields();
        match step.effect {
            Effect::Added => write_field(out, "Added", &format!("{day}, {how}"))?,
            Effect::Changed => write_field(out, "Changed", &format!("{day}, {how}: {fields}"))?,
            Effect::Removed => {}
        }
    }
    write_field(out, "Cite as", &cite::record_reference(record))
}

fn source(citation: &Citation) -> String {
    let key = citation.source.key.as_deref().unwrap_or_default();
    let url = citation.source.url.as_ref().map(|url| format!("\n{url}"));
    format!(
        "{} [{key}]{}",
        cite::reference(citation),
        url.unwrap_or_default()
    )
}
