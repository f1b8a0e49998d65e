//! A ruleset: each rule with its basis, and the readings to switch between.

mod cards;
mod index;
mod verdicts;

use std::collections::BTreeSet;
use std::sync::Arc;

use maud::{Markup, html};

pub use index::{index, plates, thumbnail};

use super::address::Address;
use super::basis::{self, Bases, badge, class, rule_id};
use super::layout::{self, Section, copyable};
use super::problem::{Answer, Problem};
use super::routes::{Visit, download};
use crate::check::{Explanation, Weighed, reconstruction};
use crate::play::words::capital;
use crate::rules::{Game, Match, Reading};
use verdicts::Verdicts;

pub fn page(visit: &Visit) -> Answer {
    visit.address.allow(&["reading"])?;
    let library = visit.catalogue.library()?;
    let game = Arc::new(basis::game(&library, &visit.id, &visit.address)?);
    let bases = Bases::new(&visit.catalogue, &library, &game);
    let explanation = Explanation::new(&library, &game)?;
    let header = &game.ruleset.header;
    let records = visit.catalogue.records_of([header])?.concat();
    let verdicts = Verdicts::new(library.assess(game.clone(), &records))?;
    let is_catalogued = records
        .iter()
        .any(|record| record.game.as_ref() == Some(&header.game));
    let start = Match::new(&game, None, None).map_err(Problem::bad)?;
    let body = html! {
        article data-turns {
            (basis::warning(header))
            .frontispiece {
                div { (introduction(&game, &bases, is_catalogued)) (tally(&explanation)) }
                (basis::board(&start.scene(), "The board at the start", &[]))
            }
            section #rules .part {
                h2 { "Rules" }
                @for claim in &explanation.unplayed {
                    p { (badge("unplayed")) " " (claim.statement) " " span.note { (claim.unplayed.as_deref().unwrap_or_default()) } }
                }
                ol.rules { @for weighed in &explanation.rules { (rule(weighed, &bases)) } }
            }
            @if !game.ruleset.readings.is_empty() {
                section #readings .part {
                    h2 { "Readings" }
                    p.note {
                        "Here the sources disagree or are silent. Choose another option, and every claim is checked again."
                    }
                    @for (written, options) in game.ruleset.readings.iter().zip(&explanation.options) {
                        (reading(&game, &bases, &verdicts, written, options))
                    }
                }
            }
            (verdicts.draw(&bases))
            section.part {
                h2 { "Cite this reconstruction" }
                .column { (copyable(html! { p.reference { (reconstruction(&game).source().text) } })) }
            }
        }
    };
    Ok(layout::page(Section::Games, &header.title, body))
}

pub fn file(visit: &Visit) -> Answer {
    visit.address.allow(&[])?;
    let library = visit.catalogue.library()?;
    let text = &*basis::listed(&library, &visit.id)?.ruleset()?.text.clone();
    Ok(download(
        &format!("{}.toml", visit.id),
        "application/toml",
        text,
    ))
}

fn introduction(game: &Game, bases: &Bases, is_catalogued: bool) -> Markup {
    let header = &game.ruleset.header;
    let defaults = basis::address("rulesets", game).without("reading");
    let changed = game.changed_choices();
    html! {
        header.title {
            p.kicker { (capital(header.standing.name())) " · " (header.id) }
            h1 { (header.title) }
        }
        @if let Some(summary) = &header.summary { p.lede { (summary) } }
        p.actions {
            a.button.primary href=(basis::address("play", game)) { "Play" }
            @if !game.ruleset.readings.is_empty() { a.button href="#readings" { "Readings" } }
            a.button href="#verdicts" { "Verdicts" }
            a.button href=(defaults.file("ruleset.toml")) download { "Download" }
        }
        p.links.onward {
            a href=(Address::new("/diff").and("a", game.id()).and_each("a-reading", &changed)) { "Compare with another" }
            @if !game.ruleset.readings.is_empty() { a href=(Address::of("fit", game.id())) { "Readings that fit best" } }
            @if is_catalogued { a href=(Address::of("games", &header.game)) { "About " (header.game) } }
        }
        dl.particulars {
            @if !header.records.is_empty() {
                dt { "Built from" }
                dd {
                    @for id in &header.records { p { (bases.record(id)) " " span.note { (bases.sources(id)) } } }
                }
            }
            @if let Some(author) = &header.author { dt { "Written by" } dd { (author) } }
            @if !changed.is_empty() {
                dt { "Readings changed" }
                dd {
                    @for choice in changed { code { (choice.to_string()) } " " }
                    a href=(defaults) { "Restore the defaults" }
                }
            }
        }
    }
}

/// How many of the rules in force have each basis. It is the key to the signs too.
fn tally(explanation: &Explanation) -> Markup {
    let all = || {
        explanation
            .rules
            .iter()
            .chain(explanation.options.iter().flatten())
    };
    html! {
        table.tally {
            caption.label { "Rules in force" }
            @for basis in BTreeSet::from_iter(all().map(|weighed| weighed.support.basis)) {
                @let so_based = Vec::from_iter(all().filter(|weighed| weighed.support.basis == basis));
                @if !so_based.is_empty() {
                    tr {
                        td.count { (so_based.iter().filter(|weighed| weighed.in_force).count()) }
                        th scope="row" { (badge(basis.name())) }
                        td.note { (basis.meaning()) }
                    }
                }
            }
        }
    }
}

fn rule(Weighed { rule, support, .. }: &Weighed, bases: &Bases) -> Markup {
    html! {
        li id=(rule_id(&rule.id)) class={ "rule " (class(support.basis.name())) } {
            p { (badge(support.basis.name())) " " span.id { (rule.id) } }
            p { (rule.text) }
            (bases.evidence(rule, support))
        }
    }
}

fn reading(
    game: &Game,
    bases: &Bases,
    verdicts: &Verdicts,
    reading: &Reading,
    options: &[Weighed],
) -> Markup {
    let id = format!("reading-{}", reading.name);
    let default = &reading.options[0].id;
    let page = basis::address("rulesets", game);
    let choosing = |choice| basis::choosing(&page, game, choice).to(&id);
    html! {
        section.reading id=(id) {
            h3 { (reading.question) " " span.id { (reading.name) } }
            ul.options { @for (Weighed { rule, support, in_force }, choice) in options.iter().zip(reading.choices()) {
                @let name = choice.to_string();
                li id=(rule_id(&name)) class={ "rule " (class(support.basis.name())) @if *in_force { " chosen" } } {
                    p {
                        a.option id={ "choose-" (name) } href=(choosing(choice))
                            aria-current=[in_force.then_some("true")] { (rule.id) }
                        " " (badge(support.basis.name()))
                        @if rule.id == *default { " " span.id { "default" } }
                    }
                    p { (rule.text) }
                    (bases.evidence(rule, support))
                }
            } }
            (verdicts.changed_by(reading, bases))
        }
    }
}
