//! Explore: a search, and its matches on a map, on a timeline and in a list.

mod facets;
pub mod form;
mod narrowing;
pub mod overview;
mod publish;
mod search;

use maud::{Markup, html};

pub use narrowing::narrowed;
pub use publish::{bibliography, export, links};
pub use search::Search;

use super::address::Address;
use super::layout::{self, Section, control, counted, record_address, thousands};
use super::problem::Answer;
use super::routes::Visit;
use crate::catalogue::{Catalogue, Entry, Selection, Snippet, wording};
use crate::check::Library;
use crate::rules::Standing;

const PAGE: usize = 25;
/// In words.
const OPENING: usize = 32;

pub fn page(visit: &Visit) -> Answer {
    explore(visit).map_err(|problem| problem.with_help(form::search(&visit.address, true)))
}

fn explore(
    Visit {
        catalogue, address, ..
    }: &Visit,
) -> Answer {
    let search = Search::read(address, &["page"])?;
    let wanted = address.value::<usize>("page").ok().flatten().unwrap_or(1);
    let matches = search.run(catalogue, wanted.saturating_mul(PAGE))?;
    let (selection, here) = (&matches.found, &search.address);
    let pages = selection.len().div_ceil(PAGE).max(1);
    let page = address.number("page", 1, pages)?.unwrap_or(1);
    let facets = catalogue.facets(selection)?;
    let window = search.window()?;
    let hits = hits(catalogue, &search, &selection.page((page - 1) * PAGE, PAGE))?;
    let (library, gazetteer) = (catalogue.library()?, catalogue.gazetteer()?);
    let order = if search.query.is_some() {
        "best first"
    } else {
        "oldest first"
    };
    let body = html! {
        h1.unseen { "The evidence for historical board games" }
        (form::search(here, false))
        (form::in_force(here, false))
        @for note in &matches.notes { p.notice { (layout::message(note)) } }
        @if selection.is_empty() {
            .nothing {
                h2 { "No record matches" }
                p { "Try fewer words or filters, or " a href="/" { "see every record" } "." }
            }
        } @else {
            // Before any search the map comes first, and after one the matches do.
            .explore.searched[!here.parameters().is_empty()] {
                section.matches #matches {
                    header {
                        h2 { (counted(selection.len(), "record")) " " span.note { (order) } }
                        p.links {
                            a.narrow href="#overview" { "Map" } a.narrow href="#narrow" { "Narrow" }
                            a href=(here.at("/summary")) { "Summary" } a href=(here.at("/mechanisms")) { "Mechanisms" }
                            (publish::links(here))
                        }
                    }
                    ol { @for (entry, snippet) in &hits { (hit(entry, snippet.as_ref(), &library)) } }
                    (paging(here, page, pages))
                }
                .overview #overview {
                    (overview::places(&facets, here, &gazetteer))
                    (overview::dates(&facets, here, window))
                    p.links {
                        span { "For print:" }
                        a href=(here.at("/plot/map.svg")) download { "Map" }
                        a href=(here.at("/plot/timeline.svg")) download { "Timeline" }
                        a href=(here.at("/summary")) { "By game, region or century" }
                    }
                }
                (facets::draw(&facets, here, window))
            }
        }
    };
    let title = here.all("q").next().unwrap_or("Evidence");
    Ok(layout::page(Section::Evidence, title, body))
}

fn hits(
    catalogue: &Catalogue,
    search: &Search,
    page: &Selection,
) -> Answer<Vec<(Entry, Option<Snippet>)>> {
    let snippets = search
        .query
        .as_ref()
        .map(|query| catalogue.snippets(query, page));
    let mut snippets = snippets.transpose()?.into_iter().flatten();
    let hit = |entry: Result<Entry, _>| Ok((entry?, snippets.next().flatten()));
    catalogue.entries(page)?.map(hit).collect()
}

fn hit(entry: &Entry, snippet: Option<&Snippet>, library: &Library) -> Markup {
    let record = &entry.record;
    let place =
        Some(wording::place(&record.areas, &entry.placement)).filter(|place| !place.is_empty());
    let text = [&record.summary, &record.content, &record.rules]
        .into_iter()
        .flatten()
        .next();
    html! {
        li {
            p.when { @match &record.date { Some(date) => (date.to_string()), None => "no date" } }
            div {
                h3 {
                    a href=(record_address(&record.id)) {
                        (record.game.as_deref().unwrap_or("Unnamed game")) " " span.id { (record.id) }
                    }
                }
                p.facts.links {
                    @for fact in record.evidence_type.iter().chain(&place) { span { (fact) } }
                    @if let Some(words) = playable(entry, library) { span.playable { (words) } }
                }
                p dir="auto" {
                    @if let Some(snippet) = snippet {
                        span.note { (snippet.field) ": " }
                        @for (text, matches) in snippet.pieces() {
                            @if matches { mark { (text) } } @else { (text) }
                        }
                    } @else if let Some(text) = text { (opening(text)) }
                }
            }
        }
    }
}

/// That a game can be played says nothing of the record, unless the rules are its own.
fn playable(entry: &Entry, library: &Library) -> Option<String> {
    let headers = entry
        .rulesets
        .iter()
        .filter_map(|id| Some(&library.find(id)?.header));
    let (sourced, modern): (Vec<_>, Vec<_>) =
        headers.partition(|header| header.standing == Standing::Reconstruction);
    match (&sourced[..], modern.first()) {
        ([], modern) => Some(format!("Played only by {}", modern?.standing.words())),
        _ if sourced
            .iter()
            .any(|header| header.is_built_from(&entry.record.id)) =>
        {
            Some("Its rules can be played".to_owned())
        }
        _ => Some("Played by another record’s rules".to_owned()),
    }
}

fn opening(text: &str) -> String {
    let mut words = text.split_whitespace();
    let opening = Vec::from_iter(words.by_ref().take(OPENING)).join(" ");
    opening + words.next().map_or("", |_| " …")
}

fn paging(search: &Address, page: usize, pages: usize) -> Markup {
    let link = |to: usize| {
        let leads_on = to != page && (1..=pages).contains(&to);
        leads_on.then(|| search.and("page", to).to("matches"))
    };
    html! {
        @if pages > 1 {
            nav.steps aria-label="Pages" {
                (control("first", "First", link(1))) (control("previous", "Previous", link(page - 1)))
                span { "Page " (page) " of " (thousands(pages)) }
                (control("next", "Next", link(page + 1))) (control("last", "Last", link(pages)))
            }
        }
    }
}
