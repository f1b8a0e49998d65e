//! The mechanisms of play, each with the records that attest it.

use std::collections::HashSet;

use maud::html;

use super::table;
use crate::catalogue::Filter;
use crate::web::address::Address;
use crate::web::explore::{Search, form};
use crate::web::layout::{self, Section, thousands};
use crate::web::problem::Answer;
use crate::web::routes::Visit;

pub fn page(
    Visit {
        catalogue, address, ..
    }: &Visit,
) -> Answer {
    // Each row puts its own in its place.
    let search = Search::read(&address.without("mechanism"), &[])?;
    let matches = search.run(catalogue, 0)?;
    let ids = HashSet::<_>::from_iter(
        catalogue
            .rows(&matches.found)?
            .into_iter()
            .map(|row| row.id),
    );
    let is_narrowed = !search.address.parameters().is_empty();
    let mut all = catalogue.mechanisms(&Filter::default())?.found;
    all.iter_mut()
        .for_each(|one| one.records.retain(|id| ids.contains(id)));
    all.retain(|one| !(is_narrowed && one.records.is_empty()));
    all.sort_by_key(|one| std::cmp::Reverse(one.records.len()));
    let rows = html! { @for one in &all { tr {
        @let records = search.address.and("mechanism", &one.id);
        th scope="row" { (one.text) " " span.id { (one.id) } }
        td.number { @if one.records.is_empty() { "0" } @else {
            a href=(records) { span.count { (thousands(one.records.len())) } }
        } }
        td.number {
            a href=(Address::new("/rulesets").and("mechanism", &one.id)) { span.count { (thousands(one.rulesets.len())) } }
        }
        td { @if !one.records.is_empty() { a href=(records.at("/summary").and("by", "region")) { "Where and when" } } }
    } } };
    let body = html! {
        header.title {
            h1 { "Mechanisms" }
            p.lede {
                "A record counts only if its own claims attest the mechanism. A ruleset counts even if it only assumes it."
            }
        }
        (form::in_force(&search.address.at("/mechanisms"), true))
        @for note in &matches.notes { p.notice { (layout::message(note)) } }
        @if all.is_empty() { p { "Nothing matched: none of these records attests a mechanism." } }
        @else { (table(&["Mechanism", "Records", "All rulesets", "Spread"], rows)) }
    };
    Ok(layout::page(Section::Mechanisms, "Mechanisms", body))
}
