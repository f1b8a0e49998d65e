//! Two rulesets side by side, with the basis of each.

use maud::{Markup, html};

use super::table;
use crate::check::{Library, Side};
use crate::rules::{Choice, Game};
use crate::web::address::Address;
use crate::web::basis::{self, badge, rule_id};
use crate::web::layout::{self, Section, counted};
use crate::web::problem::Answer;
use crate::web::routes::Visit;

/// Each side's parameters: its ruleset, and its readings.
const SIDES: [(&str, &str); 2] = [("a", "a-reading"), ("b", "b-reading")];

pub fn page(
    Visit {
        catalogue, address, ..
    }: &Visit,
) -> Answer {
    address.allow(&["a", "a-reading", "b", "b-reading", "all"])?;
    let (library, all) = (catalogue.library()?, address.flag("all")?);
    let mut games = Vec::new();
    for (side, readings) in SIDES {
        if let Some(id) = address.text(side)? {
            let choices: Vec<Choice> = address.values(readings)?;
            games.push(Game::new(
                basis::listed(&library, id)?.ruleset()?,
                &choices,
            )?);
        }
    }
    let compared = match &games[..] {
        [a, b] => comparison(&library, a, b, all)?,
        _ => html! { p { "Choose two rulesets." } },
    };
    let body = html! {
        @for game in &games { (basis::warning(&game.ruleset.header)) }
        header.title { h1 { "Two rulesets side by side" } }
        (Address::new("/diff").form("inline", html! {
            @for (side, _) in SIDES { (chooser(&library, side, address.all(side).next())) }
            label { input type="checkbox" name="all" value="yes" checked[all]; " Also what they share" }
            button { "Compare" }
        }))
        (compared)
    };
    Ok(layout::page(Section::Games, "Two rulesets", body))
}

fn chooser(library: &Library, side: &str, chosen: Option<&str>) -> Markup {
    let mut headers = Vec::from_iter(library.rulesets().iter().map(|listed| &listed.header));
    headers.sort_by_key(|header| &header.title);
    html! {
        select name=(side) aria-label={ "Ruleset " (side) } {
            option value="" { "Choose a ruleset" }
            @for header in headers { option value=(header.id) selected[chosen == Some(&header.id)] { (header.title) } }
        }
    }
}

fn comparison(library: &Library, a: &Game, b: &Game, all: bool) -> Answer<Markup> {
    let settings = library.diff(a, b)?;
    let shared = settings.iter().filter(|setting| setting.same).count();
    let rows = html! { @for setting in settings.iter().filter(|setting| all || !setting.same) { tr {
        th scope="row" { span.id { (setting.setting) @if setting.same { " (the same)" } } }
        (side(a, setting.a.as_ref())) (side(b, setting.b.as_ref()))
    } } };
    let [first, second] = [a, b].map(|game| {
        let changed = game
            .changed_choices()
            .into_iter()
            .map(|choice| format!(", {choice}"));
        game.ruleset.header.title.clone() + &String::from_iter(changed)
    });
    Ok(html! {
        p { "They differ in " (counted(settings.len() - shared, "setting")) ", and share " (shared) "." }
        .diff { (table(&["Setting", &first, &second], rows)) }
    })
}

fn side(game: &Game, side: Option<&Side>) -> Markup {
    html! { td { @match side {
        None => span.note { "Not in this ruleset." },
        Some(Side { text, rule, basis, source }) => {
            p { (text) }
            p.note {
                (badge(basis.name())) " "
                a href=(basis::address("rulesets", game).to(&rule_id(rule))) { (rule) } " " (source)
            }
        },
    } } }
}
