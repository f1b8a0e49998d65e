//! A search counted by some key, with its figures for print.

use maud::{Markup, html};

use super::table;
use crate::catalogue::{Aspect, Dated, Facet, Group, Key, Noted, Selection};
use crate::play::words::capital;
use crate::web::address::Address;
use crate::web::explore::{Search, form, narrowed};
use crate::web::layout::{self, Section, counted, record_address, thousands};
use crate::web::problem::{Answer, Problem};
use crate::web::routes::{Visit, download};

/// The width of the figures on this page, in millimetres: that of a whole page of print.
const WIDE: u16 = 140;

fn summarise(visit: &Visit) -> Answer<(Search, Key, Selection, Noted<Vec<Group>>)> {
    let search = Search::read(&visit.address, &["by"])?;
    let key = visit.address.value("by")?.unwrap_or(Key::Game);
    let matches = search.run(&visit.catalogue, 0)?;
    let selection = matches.found.clone();
    let groups = visit.catalogue.summary_of(matches, &search.filter, key)?;
    Ok((search, key, selection, groups))
}

pub fn csv(visit: &Visit) -> Answer {
    let (_, key, _, groups) = summarise(visit)?;
    let table =
        crate::escape::table(&[], groups.found.iter().map(Group::flat)).map_err(Problem::ours)?;
    Ok(download(
        &format!("by-{}.csv", key.name()),
        "text/csv",
        table,
    ))
}

pub fn page(visit: &Visit) -> Answer {
    let (
        search,
        key,
        selection,
        Noted {
            found: groups,
            notes,
        },
    ) = summarise(visit)?;
    let here = search.address.at("/summary").and("by", key.name());
    let facets = visit.catalogue.facets(&selection)?;
    let gazetteer = visit.catalogue.gazetteer()?;
    let mut records = facets.records.iter();
    let has_date = records
        .clone()
        .any(|(row, _)| row.date.as_ref().is_some_and(|date| date.has_years()));
    let has_place = records.any(|(row, points)| {
        !points.is_empty()
            || row
                .areas
                .iter()
                .any(|area| gazetteer.centre(area).is_some())
    });
    let body = html! {
        header.title {
            p.kicker { a href=(search.address) { (counted(selection.len(), "record")) } }
            h1 { "Summary by " (key.name()) }
        }
        (form::in_force(&here, true))
        nav.tabs aria-label="Count by" {
            @for other in Key::ALL {
                a href=(here.with("by", other.name())) aria-current=[(other == key).then_some("true")] {
                    (capital(other.name()))
                }
            }
        }
        .summary {
            div {
                @for note in &notes { p.notice { (layout::message(note)) } }
                @if groups.is_empty() { p { "Nothing matched." } } @else {
                    p.links { a href=(here.at("/summary.csv")) download { "Download as CSV" } }
                    @if key == Key::Century { (centuries(&groups)) } @else { (values(&groups, key, &search.address)) }
                }
            }
            div {
                @if has_place { (figure(&here, "map")) }
                @if has_date { (figure(&here, "timeline")) }
            }
        }
    };
    Ok(layout::page(Section::Evidence, "Summary", body))
}

fn figure(summary: &Address, kind: &str) -> Markup {
    let file = summary.at(&format!("/plot/{kind}.svg"));
    html! {
        figure.plot {
            img src=(file.and("width", WIDE)) alt={ "A " (kind) " of these records" };
            figcaption.links {
                span { "Download the " (kind) ":" }
                a href=(file) download { "for one column" }
                a href=(file.and("width", WIDE)) download { "for a whole page" }
            }
        }
    }
}

fn values(groups: &[Group], key: Key, search: &Address) -> Markup {
    let aspect = match key {
        Key::Game => Some(Aspect::Game),
        Key::Region => Some(Aspect::Region),
        Key::Type => Some(Aspect::Type),
        _ => None,
    };
    let dated = |dated: &Option<Dated>| {
        html! { td { @if let Some(Dated { id, year }) = dated { a href=(record_address(id)) title=(id) { (year.to_string()) } } } }
    };
    let rows = html! { @for group in groups { tr {
        th scope="row" { @match key {
            Key::Game => a href=(Address::of("games", &group.key)) { (group.key) },
            _ => (group.key),
        } }
        @let count = html! { span.count { (thousands(group.records)) } };
        td.number { @match aspect {
            Some(aspect) => a href=(narrowed(search, &Facet::Label(aspect, group.key.clone()))) { (count) },
            None => (count),
        } }
        (dated(&group.earliest)) (dated(&group.latest))
    } } };
    html! {
        (table(&[&capital(key.name()), "Records", "Earliest", "Latest"], rows))
        p.note { "A year is the first or last that a record’s date allows, which may be a wide range." }
    }
}

fn centuries(groups: &[Group]) -> Markup {
    let rows = html! { @for group in groups { tr {
        th scope="row" { (group.key) }
        td.number { (thousands(group.records)) }
        td.number { (format!("{:.2}", group.century.as_ref().map_or(0.0, |century| century.weight))) }
    } } };
    html! {
        (table(&["Century", "Records", "Weight"], rows))
        p.note { "A record counts in each century that its date reaches, and its weight of 1 is spread evenly over its years." }
    }
}
