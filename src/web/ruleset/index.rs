//! Every ruleset that can be played.

use axum::http::header;
use axum::response::IntoResponse;
use maud::{Markup, html};

use crate::check::Listed;
use crate::play::draw;
use crate::rules::{Match, Standing};
use crate::web::address::Address;
use crate::web::layout::{self, Section};
use crate::web::problem::{Answer, Problem};
use crate::web::routes::Visit;
use crate::web::{assets, basis, play};

const STANDINGS: [(Standing, &str, &str); 3] = [
    (
        Standing::Reconstruction,
        "Reconstructions",
        "Built from a source that describes play.",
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

pub fn index(visit: &Visit) -> Answer {
    visit.address.allow(&[])?;
    let library = visit.catalogue.library()?;
    let body = html! {
        header.title {
            h1 { "Games" }
            p.lede { "Each ruleset says what every one of its rules rests on, and can be played." }
        }
        @for (standing, heading, meaning) in STANDINGS {
            @let rulesets = Vec::from_iter(library.rulesets().iter().filter(|listed| listed.header.standing == standing));
            @if !rulesets.is_empty() {
                section.part {
                    h2 { (heading) " " span.note { (meaning) } }
                    ul.plates { @for listed in rulesets { (plate(listed)) } }
                }
            }
        }
        section.part { h2 { "A saved game" } .column { (play::loader(&Address::default())) } }
    };
    Ok(layout::page(Section::Games, "Games", body))
}

fn plate(listed: &Listed) -> Markup {
    let header = &listed.header;
    let page = Address::of("rulesets", &header.id);
    html! {
        li {
            a href=(page) {
                img src=(page.file("thumbnail.svg")) alt="" width="200" height="150"; h3 { (header.title) }
            }
            p.links {
                a href=(Address::of("play", &header.id)) aria-label={ "Play " (header.title) } { "Play" }
                span { (header.id) }
                @if !listed.is_bundled { span { "imported" } }
            }
            @if let Some(warning) = header.warning() { p.note { (warning) } }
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
