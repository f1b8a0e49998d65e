//! One record: what it says, where and when it is from, and who says so.

mod claims;
mod demonstration;
mod pictures;

use maud::{Markup, html};

use super::address::Address;
use super::explore;
use super::layout::{self, Section, copyable, outward, prose};
use super::map;
use super::problem::Answer;
use super::routes::Visit;
use crate::catalogue::{ChangeNote, Effect, Entry, Step, wording};
use crate::chart::map::Find;
use crate::cite;
use crate::evidence::field::Field;
use crate::evidence::place::country_name;
use crate::evidence::record::Record;

pub use pictures::picture;

const TEXTS: [Field; 3] = [Field::Summary, Field::Rules, Field::Content];

pub fn page(visit: &Visit) -> Answer {
    visit
        .address
        .allow(&["ruleset", "reading", "claim", "demonstration", "step"])?;
    let entry = visit.catalogue.entry(&visit.id)?;
    let record = &entry.record;
    let history = visit.catalogue.history(&record.id)?;
    let claims = claims::draw(visit, &entry)?;
    let game = record.game.as_deref().unwrap_or("Unnamed game");
    let place =
        Some(wording::place(&record.areas, &entry.placement)).filter(|place| !place.is_empty());
    let date = record.date.as_ref().map(ToString::to_string);
    let body = html! {
        article {
            header.title {
                p.kicker { (record.id) }
                h1 { (game) }
                p.lede.links {
                    @for fact in [&record.evidence_type, &date, &place].into_iter().flatten() { span { (fact) } }
                    @if claims.is_some() { a href="#claims" { "Claims and rules" } }
                    a href=(Address::of("fit", &record.id)) { "Rules that agree with it" }
                    @if let Some(game) = &record.game { a href=(Address::of("games", game)) { "About the game" } }
                }
            }
            .record {
                div {
                    @for field in TEXTS {
                        @if let Some(text) = field.get(record) {
                            section.text { h2.label { (wording::label(&field)) } (prose(&text)) }
                        }
                    }
                    (pictures::draw(record))
                    (sources(record))
                }
                aside aria-label="Particulars" {
                    (locator(record))
                    dl.particulars { (particulars(&entry)) (changes(&history)) }
                }
            }
            @if let Some(claims) = claims { (claims) }
        }
    };
    Ok(layout::page(
        Section::Evidence,
        &format!("{game}, {}", record.id),
        body,
    ))
}

fn locator(record: &Record) -> Markup {
    let find = |&point| Find {
        record: &record.id,
        game: record.game.as_deref(),
        point,
    };
    let finds = Vec::from_iter(record.points.iter().map(find));
    html! { @if !finds.is_empty() { (map::draw(&finds, &[], |_| Address::new("/"))) } }
}

fn row(label: &str, value: &str) -> Markup {
    html! { dt { (label) } dd dir="auto" { (value) } }
}

/// A row whose values each lead to the records that share them.
fn searches(label: &str, filter: &str, values: &[impl AsRef<str>]) -> Markup {
    html! {
        @if !values.is_empty() {
            dt { (label) }
            dd { @for (index, value) in values.iter().map(AsRef::as_ref).enumerate() {
                @if index > 0 { "; " }
                a href=(Address::new("/").and(filter, value)) { (value) }
            } }
        }
    }
}

/// Every field that the page does not show elsewhere.
fn particulars(
    Entry {
        record, placement, ..
    }: &Entry,
) -> Markup {
    let countries = placement
        .countries
        .iter()
        .map(|code| country_name(code).unwrap_or(code));
    let countries = Vec::from_iter(countries);
    let regions = if placement.inferred {
        "Regions, inferred from the game"
    } else {
        "Regions"
    };
    html! {
        @for field in Field::ALL.iter().filter(|field| !TEXTS.contains(field)) {
            @let label = wording::label(field);
            @match (field, field.get(record)) {
                (Field::Areas, _) => {
                    (searches(&label, "region", &record.areas))
                    (searches("Countries today", "region", &countries))
                    (searches(regions, "region", &placement.regions))
                },
                (Field::Id | Field::Sources, _) | (_, None) => {},
                (Field::Type | Field::Game, Some(value)) => (searches(&label, field.name(), &[value])),
                (Field::OrGames, _) => (searches("Or perhaps (uncertain)", "game", &record.or_games)),
                (Field::Date, _) => (row(&label, &record.date.as_ref().map(wording::date).unwrap_or_default())),
                (Field::Verified, _) => (row(&label, if record.verified == Some(true) { "Yes" } else { "No" })),
                (_, Some(value)) => (row(&label, &value)),
            }
        }
        @for (heading, value) in &record.extra { (row(heading, value)) }
    }
}

/// Without the files that they came from, whose paths are this machine's business.
fn changes(history: &[(ChangeNote, Step)]) -> Markup {
    html! {
        @for (change, step) in history.iter().filter(|(change, _)| change.is_in_force()) {
            @let day = change.at.split('T').next().unwrap_or_default();
            @match step.effect {
                Effect::Added => (row("Added here", day)),
                Effect::Changed => (row("Changed here", &format!("{day}: {}", step.fields()))),
                Effect::Removed => {},
            }
        }
    }
}

fn sources(record: &Record) -> Markup {
    html! {
        @if !record.sources.is_empty() {
            section.text {
                h2.label { "Sources" }
                @for citation in &record.sources {
                    (copyable(html! { p.reference { (cite::reference(citation)) } }))
                    p.links.whence {
                        @if let Some(key) = &citation.source.key {
                            a href=(Address::new("/").and("source", key)) { "Records that cite it" }
                        }
                        @if let Some(url) = citation.source.link() { (outward(url)) }
                    }
                }
            }
        }
        section.text {
            h2.label { "Cite this record" }
            (copyable(html! { p.reference { (cite::record_reference(record)) } }))
            p.links.whence { (explore::links(&Address::default().and("record", &record.id))) }
        }
    }
}
