//! The turn: how the game stands, and whatever must be pressed next. It is kept
//! short, since on a phone it shares the screen with the board.

use maud::{Markup, html};

use super::clicks::Clicks;
use super::dice;
use super::history::{last_move, told};
use super::progress::Progress;
use crate::play::draw;
use crate::play::seating::Next;
use crate::play::words::{allies, capital, status};
use crate::rules::{Action, Gesture, Scene};
use crate::web::layout::control;

pub fn draw(progress: &Progress, clicks: Option<&Clicks>, scene: &Scene) -> Markup {
    let current = &progress.current;
    let sides = draw::colours(scene).into_iter().chain(allies(current));
    let sides = Vec::from_iter(sides.map(|clause| capital(&clause) + "."));
    html! {
        section.turn aria-label="The turn" {
            @if progress.is_in_review() { (looking_back(progress)) }
            p.status { (status(current)) @if !scene.notes.is_empty() { " " span.alert { (draw::notes(scene)) } } }
            @if !sides.is_empty() { p.note.sides { (sides.join(" ")) } }
            @if let Some(last) = last_move(current) {
                p.told {
                    (told(current, last)) ". "
                    @if progress.frames.len() > 1 {
                        a #follow href=(progress.here().and("frame", 1).to("table")) { "Follow it step by step" }
                    }
                }
            }
            (dice::draw(current))
            @for advice in current.advice() { p.advice { (capital(&advice.text)) "." } }
            @match (progress.computers_turn(), progress.seating.next(current), clicks) {
                (Some(seat), ..) => (computer(progress, seat)),
                (None, Next::Throw(_), _) => (throwing(progress)),
                (None, _, Some(clicks)) => (moving(progress, clicks)),
                (None, _, None) => p { a.button.primary #again href=(progress.start.to("table")) { "Play again" } },
            }
        }
    }
}

/// One moment of the last move, counted from 1, in place of the turn.
pub fn frame(progress: &Progress, number: usize) -> Markup {
    let (here, all) = (progress.here(), progress.frames.len());
    let at = |number| here.and("frame", number).to("table");
    html! {
        section.turn aria-label="The last move, step by step" {
            p.status { "Step " (number) " of " (all) " of the last move" }
            p.actions {
                (control("earlier", "Earlier", (number > 1).then(|| at(number - 1))))
                (control("later", "Later", (number < all).then(|| at(number + 1))))
                a.button.primary #go href=(here.to("table")) { "Back to the game" }
            }
            p.told { (capital(&progress.frames[number - 1].caption)) "." }
        }
    }
}

fn looking_back(progress: &Progress) -> Markup {
    let latest = progress.review(progress.whole.entries().len());
    html! {
        p.earlier role="status" {
            strong { "This is an earlier position" }
            ", after " (progress.current.moves_made()) " of " (progress.whole.moves_made()) " moves. "
            "A different move here starts a new line, and keeps this one. "
            a href=(latest.to("table")) { "Return to the game" }
        }
    }
}

/// A script follows the link by itself, unless an earlier moment is on view.
fn computer(progress: &Progress, seat: u8) -> Markup {
    let (here, name) = (progress.here(), progress.current.seat_name(seat));
    let (next, is_live) = (here.file("next"), !progress.is_in_review());
    let taken_over = here.keeping(|key, value| (key, value.trim()) != ("computer", name));
    html! {
        p.actions {
            a.button.primary[is_live] #go href=(next.to("table")) data-unasked[is_live] {
                "Let the computer play " (capital(name))
            }
            @if is_live { a.button #skip href=(next.and("skip", "yes").to("table")) { "Skip ahead" } }
            a.button href=(taken_over.to("table")) { "Take over" }
        }
    }
}

fn throwing(progress: &Progress) -> Markup {
    let next = progress.here().file("next");
    html! {
        @if let Some(dice) = &progress.current.game.components().dice {
            p { a.button.primary[!progress.is_in_review()] #go href=(next.to("table")) { "Throw the " (dice.name) } }
            details #own-throw {
                summary { "Enter a throw of your own" }
                (next.form("inline", html! {
                    select name="enter" aria-label="The throw" {
                        @for throw in &dice.throws {
                            option value=(throw.text) {
                                (throw.text) " (" (throw.weight) " in " (dice.total()) ")"
                            }
                        }
                    }
                    button { "Enter" }
                }))
            }
        }
    }
}

fn moving(progress: &Progress, clicks: &Clicks) -> Markup {
    let (here, draft) = (progress.here(), &clicks.draft);
    let stop = if clicks.begun.is_empty() {
        "Pass"
    } else {
        "End the move here"
    };
    html! {
        p.note.prompt {
            @if !clicks.begun.is_empty() { "So far: " code { (clicks.begun.join(",")) } ". " }
            (prompt(clicks))
        }
        p.actions.choosing[clicks.must_choose()] {
            @for gesture in clicks.buttons() {
                a.button.gesture href=(clicks.making(gesture).to("table")) { (capital(&gesture.label)) }
            }
            @if let Some(complete) = &draft.complete {
                a.button.primary[draft.next.is_empty()] #go
                    href=(here.file("next").and("enter", complete).to("table")) { (stop) }
            }
            @if !clicks.begun.is_empty() { a.button href=(here.to("table")) { "Begin the move again" } }
        }
    }
}

fn prompt(clicks: &Clicks) -> &'static str {
    let is_tap = |gesture: &&Gesture| matches!(gesture.action, Action::Tap(_));
    let (taps, moves): (Vec<_>, Vec<_>) = clicks.on_board().partition(is_tap);
    match (&taps[..], &moves[..]) {
        _ if clicks.draft.next.is_empty() => "Nothing can move.",
        ([], []) => "Choose one.",
        _ if clicks.holds_a_piece() => "Choose where it goes: a dashed outline.",
        ([], _) => "Choose a piece: those with a solid outline can move.",
        _ => "Choose one of the places with a solid outline.",
    }
}

/// For those who cannot use the board.
pub fn in_words(clicks: &Clicks) -> Markup {
    let gestures = Vec::from_iter(clicks.on_board());
    html! {
        @if !gestures.is_empty() {
            details #words {
                summary { "The moves in words (" (gestures.len()) ")" }
                ul.gestures { @for gesture in gestures {
                    li { a href=(clicks.making(gesture).to("table")) { (capital(&gesture.label)) } }
                } }
            }
        }
    }
}
