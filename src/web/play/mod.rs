//! Playing a ruleset. The address holds the whole game, so a page never throws
//! or thinks: `next` does that, one step at a time, and redirects to the result.

mod clicks;
mod dice;
mod guide;
mod history;
mod line;
mod progress;
mod save;
mod seats;
mod turn;

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use maud::{Markup, html};

pub use progress::address;
pub use save::{figure, load, loader, save};

use super::basis::{self, Bases};
use super::layout::{self, Section};
use super::problem::{Answer, Problem};
use super::routes::{Visit, see};
use crate::play::draw::Svg;
use crate::play::seating::Next;
use crate::play::{agent, saved, words};
use crate::rules::{Game, Match};
use clicks::Clicks;
use progress::Progress;

/// One request skips ahead by no more throws and moves, and for no longer, than this.
const LONGEST_SKIP: (usize, Duration) = (200, Duration::from_secs(2));

/// `others` are the parameters that the page takes besides the game's own.
fn with_progress(
    visit: &Visit,
    others: &[&str],
    answer: impl FnOnce(Progress, &Bases) -> Answer,
) -> Answer {
    visit
        .address
        .allow(&[&progress::PARAMETERS[..], others].concat())?;
    let library = visit.catalogue.library()?;
    let ruleset = basis::listed(&library, &visit.id)?.ruleset()?;
    let mut choices = visit.address.values("reading")?;
    // A link with a hash lists every reading that the ruleset had at the time.
    if visit
        .address
        .text("hash")?
        .is_some_and(|then| then != ruleset.hash())
    {
        choices = ruleset.choices_of_saved_game(&choices);
    }
    let game = Game::new(ruleset, &choices)?;
    let bases = Bases::new(&visit.catalogue, &library, &game);
    answer(Progress::read(&game, &visit.address, &bases)?, &bases)
}

pub fn page(visit: &Visit) -> Answer {
    let parameters = [&clicks::PARAMETERS[..], &["frame"]].concat();
    with_progress(visit, &parameters, |progress, bases| {
        let (current, game) = (&progress.current, progress.current.game);
        let frame = match progress.frames.len() {
            0 if visit.address.text("frame")?.is_some() => {
                return Err(Problem::bad(
                    "`frame` is given, but the last move has no steps",
                ));
            }
            frames => visit.address.number("frame", 1, frames)?,
        };
        let clicks = Clicks::read(&progress, &visit.address)?;
        let clicks = clicks.filter(|_| progress.computers_turn().is_none() && frame.is_none());
        if let Some(made) = clicks.as_ref().and_then(Clicks::finished) {
            return see(&progress.after(made, bases)?);
        }
        let scene = match (frame, &clicks) {
            (Some(frame), _) => progress.frames[frame - 1].scene.clone(),
            (None, Some(clicks)) => clicks.draft.scene.clone(),
            (None, None) => current.scene(),
        };
        let board = Svg {
            title: &format!("The board: {}", current.position()),
            hotspots: &clicks.as_ref().map(Clicks::hotspots).unwrap_or_default(),
            ..Svg::default()
        };
        let body = html! {
            article data-turns {
                (heading(game, visit.address.text("hash")?))
                #table .table.past[progress.is_in_review() || frame.is_some()] {
                    (history::controls(&progress))
                    figure.board { (board.draw(&scene)) figcaption { (crate::play::draw::key(&scene)) } }
                    @match frame {
                        Some(frame) => (turn::frame(&progress, frame)),
                        None => (turn::draw(&progress, clicks.as_ref(), &scene)),
                    }
                    .panel {
                        (history::lines_left(&progress))
                        (guide::how_to_play(current))
                        (guide::rules_at_work(current, bases))
                        .drawers {
                            (seats::draw(&progress))
                            @if let Some(clicks) = &clicks { (turn::in_words(clicks)) }
                            (history::list(&progress))
                            (save::links(&progress, &visit.origin))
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
    html! {
        (basis::warning(&game.ruleset.header))
        @if let Some(change) = hash.and_then(|then| saved::change(game, then)) {
            p.notice { (layout::message(&change)) }
        }
        header.title.compact {
            h1 { (game.ruleset.header.title) }
            p.links {
                a href=(basis::address("rulesets", game)) { "Rules and readings" }
                @for choice in game.changed_choices() { code { (choice.to_string()) } }
            }
        }
    }
}

/// Makes the throw or move in `enter`; or else throws, or has the computer move.
/// With `skip`, it goes on until it is a person's turn.
pub fn next(visit: &Visit) -> Answer {
    with_progress(visit, &["enter", "skip"], |progress, bases| {
        let current = &progress.current;
        let seed = progress
            .seed
            .unwrap_or_else(|| RandomState::new().hash_one(()));
        if visit.address.flag("skip")? {
            return see(&progress.reaching(&skip(&progress, seed)?));
        }
        let entered = visit.address.text("enter")?.map(str::to_owned);
        let text = entered
            .or_else(|| agent::throw(current, seed))
            .or_else(|| progress.level.reply(current, seed));
        let text = text.ok_or_else(|| Problem::bad("the game is over"))?;
        see(&progress.after(&text, bases)?)
    })
}

fn skip<'g>(progress: &Progress<'g>, seed: u64) -> Answer<Match<'g>> {
    let (seating, mut current, begun) =
        (&progress.seating, progress.current.clone(), Instant::now());
    for _ in (0..LONGEST_SKIP.0).take_while(|_| begun.elapsed() < LONGEST_SKIP.1) {
        let is_persons =
            matches!(seating.next(&current), Next::Throw(seat) if seating.is_human(seat));
        match seating.unasked(&current, seed) {
            Some(text) if !is_persons => current.enter(&text).map_err(Problem::ours)?,
            _ => break,
        }
    }
    Ok(current)
}
