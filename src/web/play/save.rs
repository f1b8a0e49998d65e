//! Saving a game: as a link, a figure or a file, and loading the file again.

use maud::{Markup, html};

use super::progress::{self, Progress};
use super::with_progress;
use crate::play::draw;
use crate::play::saved::SavedGame;
use crate::rules::Match;
use crate::web::address::Address;
use crate::web::layout::{self, Section, copyable};
use crate::web::problem::{Answer, Problem};
use crate::web::routes::{Visit, download, see};
use crate::web::{assets, basis};

const SEATING: [&str; 2] = ["computer", "level"];

/// With every reading and the ruleset's hash, since defaults and rules may change.
fn lasting_address(current: &Match, hash: &str) -> Address {
    let (game, address) = (current.game, progress::address(current).without("reading"));
    address
        .and_each("reading", game.choices())
        .and("hash", hash)
}

pub fn links(progress: &Progress, origin: &str) -> Markup {
    let hash = progress.current.game.ruleset.hash();
    html! {
        details #save {
            summary { "Cite, save or load" }
            p.note { "A link to this position, with every reading spelt out:" }
            (copyable(html! { code.permalink { (origin) (lasting_address(&progress.current, &hash)) } }))
            p.actions {
                a.button
                    href=(progress::address(&progress.whole).file("saved.game")) download { "Download the game" }
                a.button
                    href=(progress::address(&progress.current).file("figure.svg")) download { "Download the figure" }
            }
            (loader(&progress.start))
        }
    }
}

/// A script reads the chosen file into the box, and sends the form. Those who
/// play the game at `playing` go on to play the one that is loaded.
pub fn loader(playing: &Address) -> Markup {
    html! {
        form.loader method="post" action="/play" {
            @for name in SEATING { @for value in playing.all(name) { input type="hidden" name=(name) value=(value); } }
            label.scripted { "Load a file " input type="file"; }
            label {
                "Paste a saved game" textarea name="game" rows="2" required placeholder="ludarium game 2" {}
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

/// The ruleset is found in the library by its id. A `file:` line is never followed.
pub fn load(visit: &Visit) -> Answer {
    let refuse = |cause: String| {
        let cause = format!("the saved game cannot be loaded: {cause}");
        Problem::bad(cause).with_help(loader(&visit.posted))
    };
    // As it was sent, since how it ends shows whether it is whole.
    let mut fields = visit.posted.parameters().iter();
    let text = fields
        .find(|(name, _)| name == "game")
        .map_or("", |(_, text)| text);
    let saved = SavedGame::parse(text).map_err(refuse)?;
    let library = visit.catalogue.library()?;
    if saved.file.is_some() && library.find(&saved.ruleset).is_none() {
        return Err(refuse(
            "it was played from a ruleset's file; `ludarium import` that file first".to_owned(),
        ));
    }
    let game = saved.game(basis::listed(&library, &saved.ruleset)?.ruleset()?, &[])?;
    let replayed = saved.replay(&game, |_| {});
    let current = replayed.map_err(|error| refuse(format!("{}{error}", saved.excuse(&game))))?;
    let change = saved.change_in(&game);
    let seats = visit
        .posted
        .all("computer")
        .filter(|name| current.seat(name).is_ok());
    let address = match change {
        Some(_) => lasting_address(&current, &saved.hash),
        None => progress::address(&current),
    };
    let address = address
        .and_each("computer", seats)
        .and_each("level", visit.posted.all("level"));
    let doubts = Vec::from_iter(
        saved
            .doubts(&game)
            .into_iter()
            .chain(saved.change_of_result(&current)),
    );
    if doubts.is_empty() {
        return see(&address);
    }
    let body = html! {
        .problem {
            h1 { "This may not be the game that was saved" }
            @for warning in change.iter().chain(&doubts) { p.notice { (layout::message(warning)) } }
            p { a.button.primary href=(address) { "Open it as it stands" } }
        }
    };
    Ok(layout::page(Section::Games, "A saved game", body))
}
