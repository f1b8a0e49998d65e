//! What stands beside the board: the turn, the last move's rule, and the game so far.

use maud::{Markup, html};

use super::clicks::Clicks;
use super::dice;
use super::progress::Progress;
use crate::play::agent::Agent;
use crate::play::words::{capital, deed, rules_used, status};
use crate::rules::{Entry, Gesture, Match, Turn};
use crate::web::grounds::Grounds;
use crate::web::layout::control;

/// A list of gestures no longer than this is shown unfolded.
const SHORT_LIST: usize = 8;

pub fn turn(progress: &Progress, clicks: Option<&Clicks>) -> Markup {
    let current = &progress.current;
    html! {
        section.turn aria-label="The turn" {
            p.status { (status(current)) }
            (dice::draw(current))
            @match (progress.computers_turn(), current.turn(), clicks) {
                (Some(seat), ..) => (computer(progress, seat)),
                (None, Turn::Throw(_), _) => (throwing(progress)),
                (None, _, Some(clicks)) => (moving(progress, clicks)),
                (None, _, None) => { p { a.button.primary href=(progress.start.to("table")) { "Play again" } } },
            }
        }
    }
}

/// A script follows the link by itself, unless an earlier moment is on view.
fn computer(progress: &Progress, seat: u8) -> Markup {
    let here = progress.here();
    html! {
        p.actions {
            a.button.primary #go href=(here.file("next").to("table")) data-unasked[!progress.is_in_review()] {
                "Let the computer play " (capital(progress.current.seat_name(seat)))
            }
            a.button href=(here.without("computer").to("table")) { "Take over" }
        }
    }
}

fn throwing(progress: &Progress) -> Markup {
    let next = progress.here().file("next");
    html! {
        @if let Some(dice) = &progress.current.game.components().dice {
            p { a.button.primary #go href=(next.to("table")) { "Throw the " (dice.name) } }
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
    let is_on_board =
        |gesture: &&Gesture| gesture.action.first().is_some() && !clicks.must_choose();
    let (on_board, buttons): (Vec<_>, Vec<_>) = clicks.gestures().partition(is_on_board);
    let stop = if clicks.begun.is_empty() {
        "Pass"
    } else {
        "End the move here"
    };
    html! {
        p.note.prompt {
            @if !clicks.begun.is_empty() { "So far: " code { (clicks.begun.join(",")) } ". " }
            @if draft.next.is_empty() { "Nothing can move." }
            @else if clicks.must_choose() { "Choose one." }
            @else if clicks.holds_a_piece() { "Choose where it goes: a dashed outline." }
            @else if !on_board.is_empty() { "Choose a piece: those with a solid outline can move." }
        }
        p.actions.choosing[clicks.must_choose()] {
            @for gesture in buttons {
                a.button.gesture href=(clicks.making(gesture).to("table")) { (capital(&gesture.label)) }
            }
            @if let Some(complete) = &draft.complete {
                a.button.primary[draft.next.is_empty()] #go
                    href=(here.file("next").and("enter", complete).to("table")) { (stop) }
            }
            @if !clicks.begun.is_empty() { a.button href=(here.to("table")) { "Begin the move again" } }
        }
        @if !on_board.is_empty() {
            details open[on_board.len() <= SHORT_LIST] {
                summary { "The moves in words (" (on_board.len()) ")" }
                ul.gestures { @for gesture in on_board {
                    li { a href=(clicks.making(gesture).to("table")) { (capital(&gesture.label)) } }
                } }
            }
        }
    }
}

/// `Red throws 5: Pawn e7 to e6`, from a move with its throw.
fn told(current: &Match, entries: &[Entry]) -> String {
    let seat = capital(current.seat_name(entries[0].seat));
    let deeds = Vec::from_iter(entries.iter().map(deed)).join(": ");
    format!(
        "{seat}{} {deeds}",
        if entries[0].is_throw() { "" } else { ":" }
    )
}

fn moves<'t>(current: &'t Match) -> impl DoubleEndedIterator<Item = &'t [Entry]> {
    current.entries().split_inclusive(|entry| !entry.is_throw())
}

pub fn last_move(current: &Match, grounds: &Grounds) -> Markup {
    let last = moves(current).rfind(|entries| entries.iter().any(|entry| !entry.is_throw()));
    let used = Vec::from_iter(
        rules_used(current)
            .into_iter()
            .map(|(_, in_force)| in_force),
    );
    html! {
        @if last.is_some() || !used.is_empty() {
            section.used {
                h2.label { "The last move, and the rules that it used" }
                @if let Some(last) = last { p.told { (told(current, last)) "." } }
                @for (index, &rule) in used.iter().enumerate() {
                    @if
                        used[..index].iter().all(|earlier| earlier.name() != rule.name()) { (grounds.rule(rule)) }
                }
            }
        }
    }
}

pub fn controls(progress: &Progress) -> Markup {
    let (shown, all) = (
        progress.current.entries().len(),
        progress.whole.entries().len(),
    );
    let review = |entries: usize| {
        (entries != shown && entries <= all).then(|| progress.review(entries).to("table"))
    };
    html! {
        nav.steps aria-label="The game so far" {
            (control("undo", "Undo", progress.undo().map(|address| address.to("table"))))
            (control("first", "Start", review(0)))
            (control("back", "Back", review(shown.saturating_sub(1))))
            (control("forward", "Forward", review(shown + 1)))
            (control("last", "Latest", review(all)))
        }
    }
}

/// The moves are buttons of one form, since links would each repeat the whole game.
pub fn history(progress: &Progress) -> Markup {
    let (whole, shown) = (&progress.whole, progress.current.entries().len());
    let ends = moves(whole).scan(0, |end, entries| {
        *end += entries.len();
        Some(*end)
    });
    let list = html! {
        ol { @for (entries, end) in moves(whole).zip(ends) {
            li {
                button name="at" value=(end) aria-current=[(end == shown).then_some("step")] {
                    (told(whole, entries))
                }
            }
        } }
    };
    html! {
        @if !whole.entries().is_empty() {
            details #history {
                summary { "Moves (" (whole.moves_made()) ")" }
                (progress.review(whole.entries().len()).form("history", list))
            }
        }
    }
}

pub fn seats(progress: &Progress) -> Markup {
    let (current, numbers) = (
        &progress.current,
        &progress.current.game.components().players,
    );
    let fields = html! {
        fieldset {
            legend { "The computer plays" }
            @for seat in current.seats() {
                @let name = current.seat_name(seat);
                label {
                    input type="checkbox" name="computer" value=(name)
                        checked[progress.computer.contains(&seat)]; " " (capital(name))
                }
            }
        }
        label { "Level " select name="level" {
            @for (name, agent) in Agent::NAMED { option selected[agent == progress.level] { (name) } }
        } }
        button { "Apply" }
    };
    let anew = progress
        .start
        .without("position")
        .without("players")
        .without("hash");
    html! {
        details #seats open[progress.whole.entries().is_empty()] {
            summary { "Players" }
            (progress.here().without("computer").without("level").form("inline", fields))
            p.links { @for &players in numbers {
                a href=(anew.and_each("players", (players != numbers[0]).then_some(players))) {
                    "New game for " (players)
                }
            } }
        }
    }
}
