//! The rules that agree with a record, or the readings that keep most of a
//! ruleset's evidence.

use std::sync::Arc;

use maud::{Markup, html};

use super::table;
use crate::catalogue::{Candidate, Catalogue, Noted};
use crate::check::{FIT_CAVEAT, Fit, Library, Listed, ranks};
use crate::rules::{Game, Standing};
use crate::web::address::Address;
use crate::web::basis;
use crate::web::explore::{Search, form};
use crate::web::layout::{self, Section, record_address, thousands};
use crate::web::problem::{Answer, Problem};
use crate::web::routes::Visit;

const MOST_LISTED: usize = 50;

pub fn page(
    Visit {
        catalogue,
        address,
        id,
        ..
    }: &Visit,
) -> Answer {
    let search = Search::read(address, &[])?;
    if !search.besides().is_empty() {
        return Err(Problem::bad(
            "a fit takes the filters, but no search words and no facets",
        ));
    }
    let library = catalogue.library()?;
    let body = match library.find(id) {
        Some(listed) => of_ruleset(catalogue, &library, listed, &search)?,
        None => of_record(catalogue, &library, id, &search)?,
    };
    Ok(layout::page(Section::None, "Fit", body))
}

fn of_record(
    catalogue: &Catalogue,
    library: &Library,
    id: &str,
    search: &Search,
) -> Answer<Markup> {
    let record = catalogue.entry(id)?.record;
    let (claims, Noted { found, notes }) = catalogue.fit(library, &record, &search.filter)?;
    let ranks = Vec::from_iter(found.iter().map(|one| one.rank));
    let rows = html! { @for Candidate { fit, rank, km, years } in found.iter().take(MOST_LISTED) { tr {
        @let header = &fit.game.ruleset.header;
        (rank_cell(*rank, &ranks))
        th scope="row" {
            a href=(basis::address("rulesets", &fit.game)) { (header.title) }
            @if header.standing != Standing::Reconstruction { " " span.note { "(" (header.standing.name()) ")" } }
            " " (readings(&fit.game))
        }
        (counts(fit))
        td.number { @if let Some(km) = km { (thousands(km.round() as usize)) } }
        td.number { @if let Some(years) = years { (thousands(*years as usize)) } }
    } } };
    Ok(html! {
        header.title {
            p.kicker { a href=(record_address(&record.id)) { (record.id) } }
            h1 { "Rules that agree with this record" }
        }
        (caveats(&record.id, search, &notes))
        ul.expected { @for claim in &claims { li { (claim.statement) } } }
        @if claims.is_empty() { p { "Nothing matched: it has no claims, and no statement of equipment was found in its rules." } }
        @else if found.is_empty() { p { "Nothing matched: none of its claims holds in any ruleset." } }
        @else {
            (table(&["Rank", "Ruleset", "Holds", "Fails", "Untested", "Km away", "Years apart"], rows))
            p.note { (listed(found.len())) " Ties (=) are ordered by nearness in place and time." }
        }
    })
}

fn of_ruleset(
    catalogue: &Catalogue,
    library: &Library,
    ruleset: &Listed,
    search: &Search,
) -> Answer<Markup> {
    let (game, header): (Arc<Game>, _) = (ruleset.game()?, &ruleset.header);
    let Noted {
        found: claims,
        notes,
    } = catalogue.evidence(library, header, &search.filter)?;
    let found = library.combinations(game, &claims)?;
    let ranks = ranks(&found.fits);
    let rows = html! { @for (fit, &rank) in found.fits.iter().zip(&ranks).take(MOST_LISTED) { tr {
        (rank_cell(rank, &ranks))
        th scope="row" { a href=(basis::address("rulesets", &fit.game).to("verdicts")) {
            @if fit.game.changed_choices().is_empty() { "The defaults" } @else { (readings(&fit.game)) }
        } }
        (counts(fit))
    } } };
    Ok(html! {
        (basis::warning(header))
        header.title {
            p.kicker { a href=(Address::of("rulesets", &header.id)) { (header.title) } }
            h1 { "Readings that keep most of its evidence" }
        }
        (caveats(&header.id, search, &notes))
        @if claims.is_empty() { p { "Nothing matched: no claim bears on it." } } @else {
            (table(&["Rank", "Readings", "Holds", "Fails", "Untested"], rows))
            p.note {
                (listed(found.fits.len()))
                @if found.is_partial { " There are too many to try, so this is the best that changing one reading at a time found." }
                @if !found.undecided.is_empty() { " No claim decides " (found.undecided.join(", ")) "." }
            }
        }
    })
}

fn caveats(id: &str, search: &Search, notes: &[String]) -> Markup {
    html! {
        (form::in_force(&search.address.at(Address::of("fit", id).path()), false))
        p.notice { (FIT_CAVEAT) }
        @for note in notes { p.notice { (layout::message(note)) } }
    }
}

fn listed(all: usize) -> String {
    format!("{} of {all} are listed.", all.min(MOST_LISTED))
}

fn rank_cell(rank: usize, all: &[usize]) -> Markup {
    let is_tied = all.iter().filter(|&&other| other == rank).count() > 1;
    html! { td.number { @if is_tied { "=" } (rank) } }
}

fn readings(game: &Game) -> Markup {
    html! { @for choice in game.changed_choices() { code { (choice.to_string()) } " " } }
}

fn counts(fit: &Fit) -> Markup {
    html! { @for count in [fit.holds(), fit.fails(), fit.untested()] { td.number { (count) } } }
}
