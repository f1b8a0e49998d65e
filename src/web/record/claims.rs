//! A record's claims, checked against a ruleset of its game.

use std::cmp::Reverse;
use std::sync::Arc;

use maud::{Markup, html};

use super::demonstration;
use crate::catalogue::Entry;
use crate::check::{Check, Counts, Link};
use crate::evidence::claim::Claim;
use crate::mistake::unknown;
use crate::play::words::capital;
use crate::web::address::Address;
use crate::web::grounds::{self, badge, remarks};
use crate::web::layout::record_address;
use crate::web::problem::{Answer, Problem};
use crate::web::routes::Visit;

/// `None` if the record has neither a claim nor a ruleset.
pub fn draw(visit: &Visit, entry: &Entry) -> Answer<Option<Markup>> {
    let (record, address) = (&entry.record, &visit.address);
    let library = visit.catalogue.library()?;
    let mut links = library.links(record, &entry.rulesets)?;
    // Unless another is asked for, the ruleset with most to say of the record.
    links.sort_by_key(|link| Reverse(link.checks.iter().filter(|check| check.is_tested()).count()));
    let Some(id) = address
        .text("ruleset")?
        .or(links.first().map(|link| link.game.id()))
    else {
        return Ok(unchecked(&library.written_claims(&record.id)));
    };
    let shown = Link::new(
        Arc::new(grounds::game(&library, id, address)?),
        &library.claims(record),
    );
    let page = record_address(&record.id);
    let here = page
        .and("ruleset", id)
        .and_each("reading", shown.game.changed_choices());
    let open = open_claim(&shown.checks, address)?;
    let board = open.map(|claim| {
        demonstration::draw(&shown.game, claim, address, &here.and("claim", &claim.id))
    });
    let board = board.transpose()?;
    let others = Vec::from_iter(links.iter().filter(|link| link.game.id() != id));
    Ok(Some(html! {
        section #claims .part data-turns {
            (heading(&shown))
            ol.claims {
                @for check in &shown.checks {
                    @let is_open = open.is_some_and(|open| open.id == check.claim.id);
                    (claim(check, &here, board.as_ref().filter(|_| is_open)))
                }
            }
            @if !others.is_empty() {
                h3.label { "Other rulesets of this game" }
                ul { @for link in others {
                    li {
                        a href=(page.and("ruleset", link.game.id()).to("claims")) {
                            (link.game.ruleset.header.title)
                        }
                        " " span.note { (standing(link)) }
                    }
                } }
            }
        }
    }))
}

fn unchecked(claims: &[Claim]) -> Option<Markup> {
    (!claims.is_empty()).then(|| html! {
        section #claims .part {
            h2 { "Claims" }
            p.note { "No ruleset of this game is here to check them against." }
            ul { @for claim in claims { li { (claim.statement) " " span.note { (claim.locator) } } } }
        }
    })
}

/// The one asked for, or else the first that has something to show.
fn open_claim<'c>(checks: &'c [Check], address: &Address) -> Answer<Option<&'c Claim>> {
    let claims = || checks.iter().map(|check| &check.claim);
    let Some(id) = address.text("claim")? else {
        return Ok(claims().find(|claim| !claim.demonstrations.is_empty()));
    };
    let unknown = || {
        Problem::missing(unknown(
            "claim",
            id,
            claims().map(|claim| claim.id.as_str()),
        ))
    };
    claims()
        .find(|claim| claim.id == id)
        .map(Some)
        .ok_or_else(unknown)
}

/// `Describes these rules: 9 hold, 1 departs.`
fn standing(link: &Link) -> String {
    format!(
        "{}: {}.",
        capital(link.kind.words()),
        Counts::from_iter(&link.checks)
    )
}

fn heading(link: &Link) -> Markup {
    let (game, header) = (&link.game, &link.game.ruleset.header);
    html! {
        (grounds::warning(header))
        header {
            div {
                h2 { "Claims, checked against " a href=(grounds::address("rulesets", game)) { (header.title) } }
                p.note {
                    (standing(link))
                    @for choice in game.changed_choices() {
                        " Under the reading " code { (choice.to_string()) } "."
                    }
                    @if !link.checks.is_empty() {
                        " A claim is no quotation, and those that come with Ludarium are model-written."
                    }
                }
            }
            a.button href=(grounds::address("play", game)) { "Play" }
        }
    }
}

fn claim(check: &Check, here: &Address, board: Option<&Markup>) -> Markup {
    let claim = &check.claim;
    let id = format!("claim-{}", claim.id);
    html! {
        li.open[board.is_some()] id=(id) {
            p { (badge(check.verdict.name())) }
            div {
                p { (claim.statement) }
                p.links {
                    span { (claim.locator) }
                    @if board.is_none() && !claim.demonstrations.is_empty() {
                        a href=(here.and("claim", &claim.id).to(&id)) { "Show on the board" }
                    }
                }
                (remarks(check))
                @if let Some(board) = board { (board) }
            }
        }
    }
}
