//! Playing a ruleset. The address holds the whole game, so a page never throws
//! or thinks: `next` does that, one step at a time, and redirects to the result.

mod dice;
mod hand;
mod keep;
mod panel;
mod sitting;

use std::hash::{BuildHasher, RandomState};

use maud::{Markup, html};

pub use keep::{figure, load, loader, save};
pub use sitting::address;

use super::grounds::{self, Grounds};
use super::layout::{self, Section};
use super::problem::{Answer, Problem};
use super::routes::{Visit, see};
use crate::play::{agent, words};
use crate::rules::Game;
use hand::Hand;
use sitting::Sitting;

/// `others` are the parameters that the page takes besides the game's own.
fn with_sitting(
    visit: &Visit,
    others: &[&str],
    answer: impl FnOnce(Sitting, &Grounds) -> Answer,
) -> Answer {
    visit
        .address
        .allow(&[&sitting::PARAMETERS[..], others].concat())?;
    let library = visit.catalogue.library()?;
    let game = grounds::game(&library, &visit.id, &visit.address)?;
    let grounds = Grounds::new(&visit.catalogue, &library, &game);
    answer(Sitting::read(&game, &visit.address, &grounds)?, &grounds)
}

pub fn page(visit: &Visit) -> Answer {
    with_sitting(visit, &hand::PARAMETERS, |sitting, grounds| {
        let (current, game) = (&sitting.current, sitting.current.game);
        let hand =
            Hand::read(&sitting, &visit.address)?.filter(|_| sitting.computers_turn().is_none());
        if let Some(made) = hand.as_ref().and_then(Hand::finished) {
            return see(&sitting.after(made, grounds)?);
        }
        let hotspots = hand.as_ref().map(Hand::hotspots).unwrap_or_default();
        let scene = hand
            .as_ref()
            .map_or_else(|| current.scene(), |hand| hand.draft.scene.clone());
        let title = format!("The board: {}", current.position());
        let body = html! {
            article data-turns {
                (heading(game, visit.address.text("hash")?))
                #table .table {
                    (grounds::board(&scene, &title, &hotspots))
                    .panel {
                        (panel::turn(&sitting, hand.as_ref()))
                        (panel::controls(&sitting))
                        (panel::last_move(current, grounds))
                        .drawers {
                            (panel::seats(&sitting)) (panel::history(&sitting)) (keep::links(&sitting, &visit.origin))
                        }
                    }
                }
            }
        };
        let title = format!("{} {}", words::status(current), game.ruleset.header.title);
        Ok(layout::page(Section::Games, &title, body))
    })
}

/// `hash` is that of the ruleset for which the link was made.
fn heading(game: &Game, hash: Option<&str>) -> Markup {
    let now = game.ruleset.hash();
    html! {
        (grounds::warning(&game.ruleset.header))
        @if let Some(then) = hash.filter(|then| *then != now) {
            p.notice {
                "The ruleset has changed since this game was played: its hash was "
                code { (then) } " and is now " code { (now) } "."
            }
        }
        header.title.compact {
            h1 { (game.ruleset.header.title) }
            p.links {
                a href=(grounds::address("rulesets", game)) { "Rules and readings" }
                @for choice in game.changed_choices() { code { (choice.to_string()) } }
            }
        }
    }
}

/// Makes the throw or move in `enter`; or else throws, or has the computer move.
pub fn next(visit: &Visit) -> Answer {
    with_sitting(visit, &["enter"], |sitting, grounds| {
        let current = &sitting.current;
        let seed = sitting
            .seed
            .unwrap_or_else(|| RandomState::new().hash_one(()));
        let entered = visit.address.text("enter")?.map(str::to_owned);
        let text = entered
            .or_else(|| agent::throw(current, seed))
            .or_else(|| sitting.level.reply(current, seed));
        see(&sitting.after(
            &text.ok_or_else(|| Problem::bad("the game is over"))?,
            grounds,
        )?)
    })
}
