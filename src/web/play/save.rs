//! Keeping a game: as a link, a figure or a file, and loading the file again.

use maud::{Markup, html};

use super::progress::{self, Progress};
use super::with_progress;
use crate::play::draw;
use crate::play::saved::SavedGame;
use crate::rules::{Game, Match};
use crate::web::address::Address;
use crate::web::layout::copyable;
use crate::web::problem::{Answer, Problem};
use crate::web::routes::{Visit, download, see};
use crate::web::{assets, grounds};

/// With every reading and the ruleset's hash, since defaults and rules may change.
fn lasting_address(current: &Match) -> Address {
    let (game, address) = (current.game, progress::address(current).without("reading"));
    address
        .and_each("reading", game.choices())
        .and("hash", game.ruleset.hash())
}

pub fn links(progress: &Progress, origin: &str) -> Markup {
    html! {
        details #keep {
            summary { "Cite, save or load" }
            p.note { "A link to this position, with every reading spelt out:" }
            (copyable(html! { code.permalink { (origin) (lasting_address(&progress.current)) } }))
            p.actions {
                a.button
                    href=(progress::address(&progress.whole).file("saved.game")) download { "Download the game" }
                a.button
                    href=(progress::address(&progress.current).file("figure.svg")) download { "Download the figure" }
            }
            (loader())
        }
    }
}

/// A script reads the chosen file into the box, and sends the form.
pub fn loader() -> Markup {
    html! {
        form.loader method="post" action="/play" {
            label.scripted { "Load a file " input type="file"; }
            label {
                "Paste a saved game" textarea name="game" rows="2" required placeholder="ludarium game 1" {}
            }
            button { "Load" }
        }
    }
}

pub fn save(visit: &Visit) -> Answer {
    with_progress(visit, &[], |progress, _| {
        let saved = SavedGame::of(&progress.current).to_string();
        Ok(download(&format!("{}.game", visit.id), "text/plain", saved))
    })
}

pub fn figure(visit: &Visit) -> Answer {
    with_progress(visit, &[], |progress, _| {
        let figure = draw::plate(&progress.current).into_string();
        Ok(download(&format!("{}.svg", visit.id), assets::SVG, figure))
    })
}

/// The ruleset is found on the library by its id. A `file:` line is never followed.
pub fn load(visit: &Visit) -> Answer {
    let refuse = |cause: String| {
        Problem::bad(format!("the saved game cannot be loaded: {cause}")).with_help(loader())
    };
    let saved = SavedGame::parse(visit.posted.text("game")?.unwrap_or_default()).map_err(refuse)?;
    let library = visit.catalogue.library()?;
    if saved.file.is_some() && library.find(&saved.ruleset).is_none() {
        return Err(refuse(
            "it was played from a ruleset's file; `ludarium import` that file first".to_owned(),
        ));
    }
    let game = Game::new(
        grounds::listed(&library, &saved.ruleset)?.ruleset()?,
        &saved.readings,
    )?;
    let change = saved.change_in(&game);
    let current = saved.replay(&game, |_| {}).map_err(|error| match &change {
        Some(change) => refuse(format!("{error}; {change}")),
        None => refuse(error.to_string()),
    })?;
    see(&progress::address(&current).and_each("hash", change.map(|_| &saved.hash)))
}
