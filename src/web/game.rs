//! One game: its evidence in time and place, its rulesets, its sources and the
//! games that are most like it.

use maud::{Markup, html};

use super::address::Address;
use super::explore::{Search, narrowed, overview};
use super::layout::{self, Section, counted, prose};
use super::problem::{Answer, Problem};
use super::routes::Visit;
use super::ruleset;
use crate::catalogue::{Aspect, Catalogue, Error, Exporter, Facet, Filter};
use crate::chart::period::ALL_TIME;
use crate::check::{Library, Listed};
use crate::evidence::game::Game;
use crate::evidence::text::fold;

const MOST_RELATIVES: usize = 8;

pub fn page(
    Visit {
        catalogue,
        address,
        id,
        ..
    }: &Visit,
) -> Answer {
    address.allow(&[])?;
    let named = catalogue
        .games(Some(id), &Filter::default())
        .map_err(|error| match error {
            Error::Unknown { .. } => Problem::missing(error),
            error => error.into(),
        })?;
    let mut variants = Vec::from_iter(named.found.into_iter().map(|counted| counted.game));
    let exact = variants.iter().position(|game| game.name == *id);
    let alike = || {
        variants
            .iter()
            .position(|game| fold(&game.name) == fold(id))
    };
    let game = variants.remove(exact.or_else(alike).unwrap_or(0));

    let facet = Facet::Label(Aspect::Game, game.name.clone());
    let records = narrowed(&Address::new("/"), &facet);
    // The filter only saves reading every other game's records.
    let selection = Search::read(&records.and("game", &game.name), &[])?
        .run(catalogue, 0)?
        .found;
    let (facets, library) = (catalogue.facets(&selection)?, catalogue.library()?);
    let by_game = catalogue.by_game(&library)?;
    let rulesets = by_game.rulesets_of(&game.name, &game.aliases);
    let exporter = Exporter {
        catalogue,
        selection: &selection,
        quotations: true,
    };
    let mut sources = Vec::from_iter(
        exporter
            .sources()
            .map_err(Problem::ours)?
            .into_iter()
            .map(|source| source.text),
    );
    sources.extend(game.sources.iter().cloned());
    sources.sort();
    sources.dedup();
    let body = html! {
        article {
            header.title {
                p.kicker { "Game" }
                h1 { (game.name) }
                @if let Some(name) = game.native_name.as_ref().filter(|name| **name != game.name) { p.lede dir="auto" { (name) } }
            }
            .record {
                .text { @if let Some(text) = &game.description { (prose(text)) } }
                aside aria-label="Particulars" { (particulars(&game, &variants)) }
            }
            section.part #evidence {
                h2 { "Evidence" }
                @if selection.is_empty() { p { "The catalogue has no record of it." } } @else {
                    p.links {
                        a href=(records) { span.count { (selection.len()) } @if selection.len() == 1 { " record" } @else { " records" } }
                        a href=(records.at("/summary").and("by", "century")) { "Summary and figures for print" }
                        a href=(records.at("/mechanisms")) { "Mechanisms that they attest" }
                    }
                    .beside {
                        (overview::places(&facets, &records, &catalogue.gazetteer()?))
                        (overview::dates(&facets, &records, ALL_TIME))
                    }
                }
            }
            section.part #rulesets {
                h2 { "Rulesets" }
                @if rulesets.is_empty() { p { "No ruleset plays it." } } @else { (ruleset::plates(catalogue, &rulesets)?) }
            }
            section.part #relatives { h2 { "Nearest relatives" } (relatives(catalogue, &library, &game, &rulesets)?) }
            @if !sources.is_empty() {
                section.part #sources {
                    h2 { "Sources" }
                    p.links { span { (counted(sources.len(), "source")) } a href=(records.at("/bibliography")) { "Bibliography of its records" } }
                    .column { @for source in &sources { p.reference { (source) } } }
                }
            }
        }
    };
    Ok(layout::page(Section::Games, &game.name, body))
}

fn link(name: &str) -> Markup {
    html! { a href=(Address::of("games", name)) { (name) } }
}

fn particulars(game: &Game, variants: &[Game]) -> Markup {
    let rows = [
        ("Also called", game.aliases.join("; ")),
        ("Categories", game.categories.join("; ")),
        ("Regions", game.regions.join("; ")),
        ("Periods", game.periods.join("; ")),
        ("Origin", game.origin.clone().unwrap_or_default()),
        ("Reference", game.reference.clone().unwrap_or_default()),
    ];
    html! {
        dl.particulars {
            @for (label, value) in rows.iter().filter(|row| !row.1.is_empty()) { dt { (label) } dd dir="auto" { (value) } }
            @if !variants.is_empty() {
                dt { "Of the same name" }
                dd { @for (index, variant) in variants.iter().enumerate() { @if index > 0 { "; " } (link(&variant.name)) } }
            }
        }
    }
}

/// By its rules where it has any, and else by its labels.
fn relatives(
    catalogue: &Catalogue,
    library: &Library,
    game: &Game,
    rulesets: &[&Listed],
) -> Answer<Markup> {
    let games = catalogue.all_games()?;
    let relatives = library.relatives(rulesets)?;
    if relatives.is_empty() {
        return Ok(neighbours(game, &games));
    }
    Ok(html! {
        p.note { "By the mechanisms that their rulesets share, assumed ones too. Likeness is no evidence of descent." }
        ul.relatives { @for relative in relatives.iter().take(MOST_RELATIVES) { li {
            @let name = &relative.header.game;
            @if games.iter().any(|game| game.name == *name) { (link(name)) } @else { (name) }
            " " span.note {
                (relative.shared) " of " (counted(relative.either, "mechanism")) " in common. "
                a href=(Address::new("/diff").and("a", &relative.like.id).and("b", &relative.header.id)) { "Compare" }
            }
        } } }
    })
}

fn neighbours(game: &Game, games: &[Game]) -> Markup {
    let common = |ours: &[String], theirs: &[String]| {
        ours.iter().filter(|label| theirs.contains(label)).count()
    };
    let shared = |other: &Game| {
        [
            common(&game.categories, &other.categories),
            common(&game.regions, &other.regions),
            common(&game.periods, &other.periods),
        ]
    };
    let mut others = Vec::from_iter(games.iter().filter(|other| other.name != game.name));
    others.retain(|other| shared(other)[..2].iter().all(|&labels| labels > 0));
    others.sort_by_key(|other| std::cmp::Reverse(shared(other).iter().sum::<usize>()));
    html! {
        @if others.is_empty() { p { "No other game shares its rules, or its category and region." } } @else {
            p.note { "There are no rules to compare. These share a category and a region with it." }
            ul.relatives { @for other in others.iter().take(MOST_RELATIVES) { li { (link(&other.name)) } } }
        }
    }
}
