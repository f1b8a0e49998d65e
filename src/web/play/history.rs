//! The game so far: its moves, the lines that were left, and the way through them.

use maud::{Markup, html};

use super::line;
use super::progress::Progress;
use crate::play::words::{capital, deed};
use crate::rules::{Entry, Match};
use crate::web::layout::control;

/// `Red throws 5: Pawn e7 to e6`, from a move with its throw.
pub fn told(current: &Match, entries: &[Entry]) -> String {
    let seat = capital(current.seat_name(entries[0].seat));
    let deeds = Vec::from_iter(entries.iter().map(deed)).join(": ");
    let colon = if entries[0].is_throw() { "" } else { ":" };
    format!("{seat}{colon} {deeds}")
}

fn moves<'m>(current: &'m Match) -> impl DoubleEndedIterator<Item = &'m [Entry]> {
    current.entries().split_inclusive(|entry| !entry.is_throw())
}

/// With its throw.
pub fn last_move<'m>(current: &'m Match) -> Option<&'m [Entry]> {
    moves(current).rfind(|entries| entries.iter().any(|entry| !entry.is_throw()))
}

/// They come before all that changes in size, so that they stay where they are.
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

pub fn lines_left(progress: &Progress) -> Markup {
    let (lines, entries) = (&progress.lines, progress.whole.entries());
    html! {
        @for left in &lines.left {
            @let shared = &entries[..line::shared(left, &lines.played)];
            @let parting = shared.iter().filter(|entry| !entry.is_throw()).count() + 1;
            p.notice.line {
                "Another line is kept, which differs from move " (parting) " on. "
                a href=(progress.showing(&lines.switched(left.clone()), left.len()).to("table")) {
                    "Return to that line"
                }
            }
        }
    }
}

/// The moves are buttons of one form, since links would each repeat the whole game.
pub fn list(progress: &Progress) -> Markup {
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
