//! A record's claims, checked against a ruleset of its game.

use std::sync::Arc;

use maud::{Markup, html};

use super::demonstration;
use crate::catalogue::Entry;
use crate::check::{Assessment, Check, Counts, Link, LinkKind};
use crate::evidence::claim::Claim;
use crate::mistake::unknown;
use crate::play::words::capital;
use crate::rules::Reading;
use crate::web::address::Address;
use crate::web::basis::{self, badge, remarks};
use crate::web::layout::record_address;
use crate::web::problem::{Answer, Problem};
use crate::web::routes::Visit;

/// `None` if the record has neither a claim nor a ruleset.
pub fn draw(visit: &Visit, entry: &Entry) -> Answer<Option<Markup>> {
    let (record, address) = (&entry.record, &visit.address);
    let library = visit.catalogue.library()?;
    let links = library.links(record, &entry.rulesets)?;
    let Some(id) = address
        .text("ruleset")?
        .or(links.first().map(|link| link.game.id()))
    else {
        return Ok(unchecked(
            &library.written_claims(&record.id),
            library.is_unread(record),
        ));
    };
    let shown = library.link(record, Arc::new(basis::game(&library, id, address)?));
    let assessment = library.assess_claims(shown.game.clone(), library.claims(record));
    let readings = shown.game.ruleset.readings.iter();
    let options = readings.map(|reading| Ok((reading, assessment.under_each(reading)?)));
    let options: Vec<Options> = options.collect::<Answer<_>>()?;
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
                @for (index, check) in shown.checks.iter().enumerate() {
                    @let is_open = open.is_some_and(|open| open.id == check.claim.id);
                    @let switches = switches(&shown, index, &options, &here);
                    (claim(check, &here, switches, board.as_ref().filter(|_| is_open)))
                }
            }
            (basis::key(&shown.checks))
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

/// A reading, with the record's claims run under each of its options.
type Options<'a> = (&'a Reading, Vec<Assessment<'a>>);

/// The readings that bear on a claim, since its verdict depends on the option,
/// each option as a link that chooses it.
fn switches(shown: &Link, index: usize, readings: &[Options], here: &Address) -> Markup {
    let (game, id) = (&shown.game, &shown.checks[index].claim.id);
    let verdict = |under: &Assessment| under.checks[index].verdict;
    let bears = |(_, options): &&Options| {
        options
            .iter()
            .any(|under| verdict(under) != verdict(&options[0]))
    };
    let in_force = game.choices();
    html! { @for (reading, options) in readings.iter().filter(bears) {
        p.note.switch {
            strong { (reading.question) } " "
            @for ((choice, option), under) in reading.choices().zip(&reading.options).zip(options) {
                a.option id={ "choose-" (id) "-" (choice.to_string()) } title=(option.text)
                    aria-current=[in_force.contains(&choice).then_some("true")]
                    href=(basis::choosing(here, game, choice.clone()).and("claim", id).to(&format!("claim-{id}"))) { (option.id) }
                " " (badge(verdict(under).name())) " "
            }
        }
    } }
}

fn unchecked(claims: &[Claim], is_unread: bool) -> Option<Markup> {
    (is_unread || !claims.is_empty()).then(|| html! {
        section #claims .part {
            h2 { "Claims" }
            p.note { @if is_unread { (LinkKind::Unread.meaning()) } @else { "No ruleset of this game is here to check them against." } }
            ul { @for claim in claims {
                li { (claim.statement) " " span.note { (claim.locator) @if let Some(why) = &claim.unplayed { ". Unplayed: " (why) } } }
            } }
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
        (basis::warning(header))
        header {
            div {
                h2 { "Claims, checked against " a href=(basis::address("rulesets", game)) { (header.title) } }
                p.note {
                    (standing(link)) " " (link.kind.meaning())
                    @for choice in game.changed_choices() {
                        " Under the reading " code { (choice.to_string()) } "."
                    }
                    @if !link.checks.is_empty() {
                        " A claim is no quotation, and those that come with Ludarium are model-written."
                    }
                }
            }
            a.button href=(basis::address("play", game)) { "Play" }
        }
    }
}

fn claim(check: &Check, here: &Address, switches: Markup, board: Option<&Markup>) -> Markup {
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
                (switches)
                @if let Some(board) = board { (board) }
            }
        }
    }
}
