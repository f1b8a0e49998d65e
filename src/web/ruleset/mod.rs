//! A ruleset: each rule with its basis, and the readings to switch between.

mod index;
mod verdicts;

use maud::{Markup, html};

pub use index::{index, thumbnail};

use super::grounds::{self, Grounds, badge, rule_id};
use super::layout::{self, Section, copyable};
use super::problem::{Answer, Problem};
use super::routes::{Visit, download};
use crate::check::{Explanation, Weighed, reconstruction};
use crate::play::words::capital;
use crate::rules::{Choice, Game, Match, Reading};
use verdicts::Verdicts;

const BASES: [(&str, &str); 5] = [
    ("attested", "a source says so, and its claim holds here"),
    ("inferred", "reasoned from the sources"),
    ("proposed", "a modern scholar’s suggestion"),
    ("assumed", "chosen so that the game can be played"),
    (
        "unsupported",
        "said to be attested, but its claims do not bear it out",
    ),
];

pub fn page(visit: &Visit) -> Answer {
    visit.address.allow(&["reading"])?;
    let library = visit.catalogue.library()?;
    let game = grounds::game(&library, &visit.id, &visit.address)?;
    let grounds = Grounds::new(&visit.catalogue, &library, &game);
    let explanation = Explanation::new(&library, &game)?;
    let header = &game.ruleset.header;
    let verdicts = Verdicts::new(
        &game,
        &library.evidence_for(header, Some(&visit.catalogue))?,
    )?;
    let start = Match::new(&game, None, None).map_err(Problem::bad)?;
    let body = html! {
        article data-turns {
            (grounds::warning(header))
            .frontispiece {
                div { (introduction(&game, &grounds)) (tally(&explanation)) }
                (grounds::board(&start.scene(), "The board at the start", &[]))
            }
            section #rules .part {
                h2 { "Rules" }
                ol.rules { @for weighed in &explanation.rules { (rule(weighed, &grounds)) } }
            }
            @if !game.ruleset.readings.is_empty() {
                section #readings .part {
                    h2 { "Readings" }
                    p.note {
                        "Here the sources disagree or are silent. Choose another option, and every claim is checked again."
                    }
                    @for (written, options) in game.ruleset.readings.iter().zip(&explanation.options) {
                        (reading(&game, &grounds, &verdicts, written, options))
                    }
                }
            }
            (verdicts.draw(&grounds))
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
    let text = &*grounds::listed(&library, &visit.id)?.text;
    Ok(download(
        &format!("{}.toml", visit.id),
        "application/toml",
        text,
    ))
}

fn introduction(game: &Game, grounds: &Grounds) -> Markup {
    let header = &game.ruleset.header;
    let defaults = grounds::address("rulesets", game).without("reading");
    let changed = game.changed_choices();
    html! {
        header.title {
            p.kicker { (capital(header.standing.name())) " · " (header.id) }
            h1 { (header.title) }
        }
        @if let Some(summary) = &header.summary { p.lede { (summary) } }
        p.actions {
            a.button.primary href=(grounds::address("play", game)) { "Play" }
            @if !game.ruleset.readings.is_empty() { a.button href="#readings" { "Readings" } }
            a.button href="#verdicts" { "Verdicts" }
            a.button href=(defaults.file("ruleset.toml")) download { "Download" }
        }
        dl.particulars {
            @if !header.records.is_empty() {
                dt { "Built from" }
                dd {
                    @for (index, id) in header.records.iter().enumerate() {
                        @if index > 0 { ", " } (grounds.record(id))
                    }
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
            @for (basis, meaning) in BASES {
                @let so_based = Vec::from_iter(all().filter(|weighed| weighed.support.basis == basis));
                @if !so_based.is_empty() {
                    tr {
                        td.count { (so_based.iter().filter(|weighed| weighed.in_force).count()) }
                        th scope="row" { (badge(basis)) }
                        td.note { (meaning) }
                    }
                }
            }
        }
    }
}

fn rule(Weighed { rule, support, .. }: &Weighed, grounds: &Grounds) -> Markup {
    html! {
        li id=(rule_id(&rule.id)) class={ "rule " (support.basis) } {
            p { (badge(support.basis)) " " span.id { (rule.id) } }
            p { (rule.text) }
            (grounds.evidence(rule, support))
        }
    }
}

fn reading(
    game: &Game,
    grounds: &Grounds,
    verdicts: &Verdicts,
    reading: &Reading,
    options: &[Weighed],
) -> Markup {
    let id = format!("reading-{}", reading.name);
    let default = &reading.options[0].id;
    let choosing = |choice: Choice| {
        let others = game
            .changed_choices()
            .into_iter()
            .filter(|other| other.reading != reading.name);
        let chosen = others.chain((choice.option != *default).then_some(choice));
        grounds::address("rulesets", game)
            .without("reading")
            .and_each("reading", chosen)
            .to(&id)
    };
    html! {
        section.reading id=(id) {
            h3 { (reading.question) " " span.id { (reading.name) } }
            ul.options { @for (Weighed { rule, support, in_force }, choice) in options.iter().zip(reading.choices()) {
                @let name = choice.to_string();
                li id=(rule_id(&name)) class={ "rule " (support.basis) @if *in_force { " chosen" } } {
                    p {
                        a.option id={ "choose-" (name) } href=(choosing(choice))
                            aria-current=[in_force.then_some("true")] { (rule.id) }
                        " " (badge(support.basis))
                        @if rule.id == *default { " " span.id { "default" } }
                    }
                    p { (rule.text) }
                    (grounds.evidence(rule, support))
                }
            } }
            (verdicts.changed_by(reading, grounds))
        }
    }
}
