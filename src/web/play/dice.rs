//! A throw, as the things thrown.

use maud::{Markup, html};

use crate::rules::Match;

/// Each in a box 40 units square.
const PIPS: [&[(u8, u8)]; 7] = [
    &[],
    &[(20, 20)],
    &[(12, 28), (28, 12)],
    &[(12, 28), (20, 20), (28, 12)],
    &[(12, 12), (12, 28), (28, 12), (28, 28)],
    &[(12, 12), (12, 28), (20, 20), (28, 12), (28, 28)],
    &[(12, 11), (12, 20), (12, 29), (28, 11), (28, 20), (28, 29)],
];

/// The throw that waits to be played, if there is one.
pub fn draw(current: &Match) -> Markup {
    let thrown = current.game.components().dice.as_ref().zip(current.throw());
    let thrown = thrown.and_then(|(dice, text)| {
        Some((dice, dice.throws.iter().find(|throw| throw.text == text)?))
    });
    let Some((dice, throw)) = thrown else {
        return html! {};
    };
    let are_lots = throw.faces.len() < dice.count;
    let are_shells = ["cowr", "shell"]
        .iter()
        .any(|word| dice.name.contains(word));
    html! {
        .throw {
            @if are_lots {
                @for lot in 0..dice.count {
                    @let is_up = lot < usize::from(throw.faces[0]);
                    @if are_shells { (shell(is_up)) } @else { (plain_lot(is_up)) }
                }
            } @else {
                @for &face in &throw.faces { (die(face)) }
            }
            span.note {
                @if are_lots { (throw.text) " up, " }
                "a chance of " (throw.weight) " in " (dice.total())
            }
        }
    }
}

fn die(face: u8) -> Markup {
    html! {
        svg viewBox="0 0 40 40" width="40" height="40" aria-hidden="true" {
            rect x="2" y="2" width="36" height="36" rx="6" {}
            @match PIPS.get(usize::from(face)) {
                Some(pips) => { @for (x, y) in *pips { circle.pip cx=(x) cy=(y) r="3.2" {} } },
                None => { text.pip x="20" y="27" text-anchor="middle" { (face) } },
            }
        }
    }
}

fn shell(mouth_up: bool) -> Markup {
    html! {
        svg viewBox="0 0 28 40" width="28" height="40" aria-hidden="true" {
            ellipse.down[!mouth_up] cx="14" cy="20" rx="11.5" ry="17" {}
            @if mouth_up {
                path.pip d="M14 5q4.5 15 0 30q-3-15 0-30Z" {}
                path d="M10 13h8M9.5 18h10M9.5 23h10M10 28h8" {}
            }
        }
    }
}

/// A plain disc, since a ruleset does not say what shape its lots are.
fn plain_lot(face_up: bool) -> Markup {
    html! {
        svg viewBox="0 0 28 40" width="28" height="40" aria-hidden="true" {
            circle.down[!face_up] cx="14" cy="20" r="12.5" {}
            @if face_up { circle.pip cx="14" cy="20" r="2.6" {} }
        }
    }
}
