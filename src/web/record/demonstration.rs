//! A claim's demonstration on a board, one step at a time.

use maud::{Markup, html};

use crate::evidence::claim::{Claim, Demonstration, Roles};
use crate::play::draw::{Hotspot, Role};
use crate::play::words::{capital, deed, status};
use crate::rules::{Game, Match, Trial, adapt, demonstrate};
use crate::web::address::Address;
use crate::web::layout::{control, message};
use crate::web::problem::Answer;
use crate::web::{basis, play};

/// `asked` says which demonstration and step, and `here` leads to this claim.
pub fn draw(game: &Game, claim: &Claim, asked: &Address, here: &Address) -> Answer<Markup> {
    let count = claim.demonstrations.len();
    let number = asked.number("demonstration", 1, count.max(1))?.unwrap_or(1);
    let Some(shown) = claim.demonstrations.get(number - 1) else {
        return Ok(html! {});
    };
    let mut tables = Vec::new();
    let trial = demonstrate(game, shown, &claim.roles, |current| {
        tables.push(current.clone())
    });
    let adapted = adapt(game, shown, &claim.roles);
    let shown = adapted.as_ref().unwrap_or(shown);
    let Some(end) = tables.last() else {
        return Ok(outcome(shown, &trial));
    };
    let step = asked.number("step", 0, tables.len() - 1)?.unwrap_or(0);
    let current = &tables[step];
    let anchor = format!("claim-{}", claim.id);
    let at = |number: usize, step: usize| {
        here.and("demonstration", number)
            .and("step", step)
            .to(&anchor)
    };
    let hotspots = if step + 1 == tables.len() {
        allowed(shown, end)
    } else {
        Vec::new()
    };
    let title = format!("{} {}", claim.statement, current.position());
    Ok(html! {
        .demonstration {
            (basis::board(&current.scene(), &title, &hotspots))
            div {
                @if count > 1 {
                    nav.tabs aria-label="Demonstrations" {
                        "Demonstration"
                        @for other in 1..=count {
                            a id={ "demonstration-" (other) } href=(at(other, 0))
                                aria-current=[(other == number).then_some("true")] { (other) }
                        }
                    }
                }
                (steps(end, step, |step| at(number, step)))
                p.status { (status(current)) }
                @if let Some(note) = &shown.note { p { em { (note) } } }
                (outcome(shown, &trial))
                @if !hotspots.is_empty() { p.note { "The moves that it allows end in the dashed outlines." } }
                p { a href=(play::address(current)) { "Play on from this position" } }
            }
        }
    })
}

/// The throws and moves that led to `end`, of which `step` have been made.
fn steps(end: &Match, step: usize, at: impl Fn(usize) -> String) -> Markup {
    let last = end.entries().len();
    html! {
        @if last > 0 {
            nav.steps aria-label="Steps" {
                (control("back", "Back", step.checked_sub(1).map(&at)))
                span { "Step " (step) " of " (last) }
                (control("forward", "Forward", (step < last).then(|| at(step + 1))))
            }
            ol.script { @for (made, entry) in (1..).zip(end.entries()) {
                li { a id={ "step-" (made) } href=(at(made)) aria-current=[(made == step).then_some("step")] {
                    (capital(end.seat_name(entry.seat))) ": " (deed(entry))
                } }
            } }
        }
    }
}

fn outcome(shown: &Demonstration, trial: &Trial) -> Markup {
    html! {
        h3.label { @if shown.moves.is_some() { "Expected at the end" } @else { "Expected" } }
        ul.expected { @for expected in shown.expectations() { li { (capital(&expected)) } } }
        p { @match trial {
            Trial::Passed => "And so it is.",
            Trial::Failed(why) | Trial::Unfit(why) => { strong { "Not so. " } (message(why)) },
        } }
    }
}

/// Where each move that is expected to be legal, and is, ends. A click plays it.
fn allowed(shown: &Demonstration, end: &Match) -> Vec<Hotspot> {
    let expected = [&shown.legal, &shown.only].into_iter().flatten();
    let mut hotspots: Vec<Hotspot> = Vec::new();
    for text in expected.flat_map(|moves| moves.split_whitespace()) {
        let with_it = Demonstration {
            position: shown.position.clone(),
            players: shown.players,
            moves: Some(format!(
                "{} {text}",
                shown.moves.as_deref().unwrap_or_default()
            )),
            ..Demonstration::default()
        };
        let mut after = None;
        demonstrate(end.game, &with_it, &Roles::new(), |current| {
            after = Some(current.clone())
        });
        let after = after.filter(|after| after.moves_made() > end.moves_made());
        let hotspot = after.and_then(|after| {
            let made = after.entries().last()?;
            let place = made.gestures.last()?.action.last()?;
            let href = play::address(&after).to_string();
            Some(Hotspot {
                place,
                role: Role::Target,
                href,
                label: deed(made),
            })
        });
        hotspots.extend(hotspot.filter(|new| hotspots.iter().all(|old| old.place != new.place)));
    }
    hotspots
}
