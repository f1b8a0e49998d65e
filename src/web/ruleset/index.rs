//! Every ruleset that can be played, to be browsed and searched by name.

use std::collections::BTreeMap;

use axum::http::header;
use axum::response::IntoResponse;
use maud::{Markup, html};

use super::cards::{self, Card};
use crate::catalogue::{Catalogue, reaches};
use crate::chart::period;
use crate::check::{Listed, Played};
use crate::evidence::text::fold;
use crate::play::draw;
use crate::play::words::capital;
use crate::rules::{Match, Standing};
use crate::web::address::{Address, LONGEST_VALUE};
use crate::web::facets::{Count, chip, group};
use crate::web::layout::{self, Section, counted};
use crate::web::problem::{Answer, Problem};
use crate::web::routes::Visit;
use crate::web::{assets, basis, play};

const STANDINGS: [(Standing, &str, &str); 4] = [
    (
        Standing::Reconstruction,
        "Reconstructions",
        "Built from a source that describes play.",
    ),
    (
        Standing::Standard,
        "Standard rules",
        "As the game is played today.",
    ),
    (
        Standing::Proposal,
        "Modern proposals",
        "Suggested by modern scholars. These are not ancient rules.",
    ),
    (
        Standing::Conjecture,
        "Conjectures",
        "Made up so that something can be played.",
    ),
];

/// A way to divide the rulesets. One function both counts and narrows.
struct Aspect {
    parameter: &'static str,
    heading: &'static str,
    /// A card's values, as an address has them and as a reader sees them.
    values: fn(&Card) -> Vec<(String, String)>,
}

const ASPECTS: [Aspect; 5] = [
    Aspect {
        parameter: "family",
        heading: "Family",
        values: |card| vec![plain(card.header.family.name())],
    },
    Aspect {
        parameter: "region",
        heading: "Region",
        values: |card| {
            card.origin
                .regions
                .iter()
                .map(|region| plain(region))
                .collect()
        },
    },
    Aspect {
        parameter: "period",
        heading: "Period",
        values: |card| {
            let eras = period::eras()
                .filter(|&era| card.origin.dates.iter().any(|date| reaches(date, era)));
            eras.map(|era| (period::name(era), period::name(era)))
                .collect()
        },
    },
    Aspect {
        parameter: "mechanism",
        heading: "Mechanism",
        values: |card| {
            let mut all = Vec::from_iter(
                card.mechanisms
                    .iter()
                    .map(|one| (one.id.to_owned(), one.text.to_owned())),
            );
            all.dedup_by(|a, b| a.0 == b.0);
            all
        },
    },
    Aspect {
        parameter: "played",
        heading: "Its sources are played",
        values: |card| match card.played {
            Played::Full => vec![("full".to_owned(), "In full".to_owned())],
            Played::Part => vec![("part".to_owned(), "In part".to_owned())],
            Played::No => Vec::new(),
        },
    },
];

fn plain(value: &str) -> (String, String) {
    (value.to_owned(), capital(value))
}

pub fn index(visit: &Visit) -> Answer {
    let parameters = [&ASPECTS.map(|aspect| aspect.parameter)[..], &["q"]].concat();
    visit.address.allow(&parameters)?;
    let here = visit.address.keeping(|_, value| !value.trim().is_empty());
    let (all, query) = (cards::all(&visit.catalogue)?, here.text("q")?);
    let words = fold(query.unwrap_or_default());
    let is_wanted = |card: &&Card| {
        let has =
            |aspect: &Aspect, wanted| (aspect.values)(card).iter().any(|(own, _)| own == wanted);
        words.split(' ').all(|word| card.names.contains(word))
            && ASPECTS
                .iter()
                .all(|aspect| here.all(aspect.parameter).all(|wanted| has(aspect, wanted)))
    };
    let found = Vec::from_iter(all.iter().filter(is_wanted));
    let body = html! {
        header.title.compact {
            h1 { "Games" }
            p.lede { "Each ruleset says what every one of its rules rests on, and can be played." }
        }
        (here.without("q").form("search query", html! {
            input type="search" name="q" value=[query] maxlength=(LONGEST_VALUE)
                aria-label="Find a game by name" placeholder="Find a game by name";
            button.primary { "Find" }
        }))
        (in_force(&all, &here))
        .explore.games {
            .matches #matches {
                header {
                    h2 { (counted(found.len(), "ruleset")) }
                    p.links { a.narrow href="#narrow" { "Narrow" } a href="/diff" { "Compare two" } a href="#load" { "Load a saved game" } }
                }
                @if found.is_empty() { p { "Try fewer words or filters, or " a href="/rulesets" { "see every game" } "." } }
                @for (standing, heading, meaning) in STANDINGS {
                    @let cards = Vec::from_iter(found.iter().filter(|card| card.header.standing == standing));
                    @if !cards.is_empty() {
                        h2.standing { (heading) " " span.note { (meaning) } }
                        ul.plates { @for card in cards { (plate(card)) } }
                    }
                }
            }
            nav.facets #narrow aria-label="Narrow the list" {
                @for aspect in &ASPECTS { (group(aspect.heading, &counts(aspect, &found, &here))) }
            }
        }
        section.part #load { h2 { "A saved game" } .column { (play::loader(&Address::default())) } }
    };
    Ok(layout::page(Section::Games, "Games", body))
}

/// The commonest first, but periods in order of time.
fn counts(aspect: &Aspect, cards: &[&Card], here: &Address) -> Vec<Count> {
    let mut counts = BTreeMap::new();
    for (value, name) in cards.iter().flat_map(|card| (aspect.values)(card)) {
        counts.entry(value).or_insert((name, 0)).1 += 1;
    }
    let mut counts = Vec::from_iter(counts.into_iter().map(|(value, (name, count))| {
        let others = here.keeping(|key, other| (key, other) != (aspect.parameter, &value));
        let narrowed = others.and(aspect.parameter, value);
        Count {
            name,
            count,
            narrowed,
        }
    }));
    let eras = Vec::from_iter(period::eras().map(period::name));
    counts.sort_by_key(|one| {
        (
            eras.iter().position(|era| *era == one.name),
            std::cmp::Reverse(one.count),
        )
    });
    counts
}

fn in_force(cards: &[Card], here: &Address) -> Markup {
    html! {
        ul.chips aria-label="Filters in force" {
            @for aspect in &ASPECTS { @for value in here.all(aspect.parameter) {
                @let known = cards.iter().flat_map(aspect.values).find(|(own, _)| own == value);
                @let without = here.keeping(|key, other| (key, other.trim()) != (aspect.parameter, value));
                (chip(aspect.heading, known.as_ref().map_or(value, |(_, name)| name), &without))
            } }
        }
    }
}

/// The cards of some rulesets, for another page.
pub fn plates(catalogue: &Catalogue, rulesets: &[&Listed]) -> Answer<Markup> {
    let cards = cards::all(catalogue)?;
    let is_wanted = |card: &&Card| {
        rulesets
            .iter()
            .any(|listed| listed.header.id == card.header.id)
    };
    Ok(html! { ul.plates { @for card in cards.iter().filter(is_wanted) { (plate(card)) } } })
}

fn plate(card: &Card) -> Markup {
    let (header, origin) = (&card.header, &card.origin);
    let page = Address::of("rulesets", &header.id);
    let date = origin.dates.first().map(ToString::to_string);
    let whence = Vec::from_iter(origin.place.iter().chain(&date).map(String::as_str)).join(", ");
    html! {
        li {
            a href=(page) {
                img src=(page.file("thumbnail.svg")) alt="" width="200" height="150" loading="lazy";
                h3 { (header.title) }
            }
            p.note {
                @if whence.is_empty() { "No place or date is catalogued" }
                @else { @if origin.is_first_evidence { "Earliest record: " } (whence) }
            }
            p.links {
                a href=(Address::of("play", &header.id)) aria-label={ "Play " (header.title) } { "Play" }
                span { (header.id) }
                @if !card.is_bundled { span { "imported" } }
                @match card.played {
                    Played::Full => span.playable { "sources played in full" },
                    Played::Part => span.partly { "some rules in its sources are not played" },
                    Played::No if header.standing == Standing::Reconstruction => span.partly { "not checked" },
                    Played::No => {},
                }
            }
            @if let Some(warning) = header.warning() { p.note.caveat { (warning) } }
        }
    }
}

pub fn thumbnail(visit: &Visit) -> Answer {
    visit.address.allow(&["reading"])?;
    let game = basis::game(&visit.catalogue.library()?, &visit.id, &visit.address)?;
    let start = Match::new(&game, None, None).map_err(Problem::bad)?;
    let image = draw::thumbnail(&start.scene()).into_string();
    Ok(([(header::CONTENT_TYPE, assets::SVG)], image).into_response())
}
