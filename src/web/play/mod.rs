//! Playing a ruleset. The address holds the whole game, so a page never throws
//! or thinks: `next` does that, one step at a time, and redirects to the result.

mod clicks;
mod dice;
mod panel;
mod progress;
mod save;

use std::hash::{BuildHasher, RandomState};

use maud::{Markup, html};

pub use progress::address;
pub use save::{figure, load, loader, save};

use super::grounds::{self, Grounds};
use super::layout::{self, Section};
use super::problem::{Answer, Problem};
use super::routes::{Visit, see};
use crate::play::{agent, words};
use crate::rules::Game;
use clicks::Clicks;
use progress::Progress;

/// `others` are the parameters that the page takes besides the game's own.
fn with_progress(
    visit: &Visit,
    others: &[&str],
    answer: impl FnOnce(Progress, &Grounds) -> Answer,
) -> Answer {
    visit
        .address
        .allow(&[&progress::PARAMETERS[..], others].concat())?;
    let library = visit.catalogue.library()?;
    let game = grounds::game(&library, &visit.id, &visit.address)?;
    let grounds = Grounds::new(&visit.catalogue, &library, &game);
    answer(Progress::read(&game, &visit.address, &grounds)?, &grounds)
}

pub fn page(visit: &Visit) -> Answer {
    with_progress(visit, &clicks::PARAMETERS, |progress, grounds| {
        let (current, game) = (&progress.current, progress.current.game);
        let clicks = Clicks::read(&progress, &visit.address)?
            .filter(|_| progress.computers_turn().is_none());
        if let Some(made) = clicks.as_ref().and_then(Clicks::finished) {
            return see(&progress.after(made, grounds)?);
        }
        let hotspots = clicks.as_ref().map(Clicks::hotspots).unwrap_or_default();
        let scene = clicks
            .as_ref()
            .map_or_else(|| current.scene(), |clicks| clicks.draft.scene.clone());
        let title = format!("The board: {}", current.position());
        let body = html! {
            article data-turns {
                (heading(game, visit.address.text("hash")?))
                #table .table {
                    (grounds::board(&scene, &title, &hotspots))
                    .panel {
                        (panel::turn(&progress, clicks.as_ref()))
                        (panel::controls(&progress))
                        (panel::last_move(current, grounds))
                        .drawers {
                            (panel::seats(&progress)) (panel::history(&progress)) (save::links(&progress, &visit.origin))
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
    with_progress(visit, &["enter"], |progress, grounds| {
        let current = &progress.current;
        let seed = progress
            .seed
            .unwrap_or_else(|| RandomState::new().hash_one(()));
        let entered = visit.address.text("enter")?.map(str::to_owned);
        let text = entered
            .or_else(|| agent::throw(current, seed))
            .or_else(|| progress.level.reply(current, seed));
        see(&progress.after(
            &text.ok_or_else(|| Problem::bad("the game is over"))?,
            grounds,
        )?)
    })
}
