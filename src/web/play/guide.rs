//! What a newcomer needs beside the board: the aim, how to play, the pieces, and
//! the rules that bear on the last move and on this one.

use maud::{Markup, html};

use crate::play::guide::Guide;
use crate::play::words::{capital, rules_used};
use crate::rules::{InForce, Match};
use crate::web::basis::Bases;

pub fn how_to_play(current: &Match) -> Markup {
    let start = Match::new(current.game, None, None).map(|start| start.scene());
    let guide = Guide::of(current.game, &start.unwrap_or_else(|_| current.scene()));
    html! {
        section.guide {
            h2.label { "The aim" }
            p { (guide.aim) }
            @if !guide.play.is_empty() {
                details #how {
                    summary { "How to play" }
                    ul { @for paragraph in &guide.play { li { (paragraph) } } }
                }
            }
            @if !guide.pieces.is_empty() {
                details #pieces {
                    summary { "The pieces" }
                    dl { @for (name, told) in &guide.pieces { div { dt { (name) } dd { (told) } } } }
                }
            }
        }
    }
}

/// Each rule once, under the first thing that it explains.
pub fn rules_at_work(current: &Match, bases: &Bases) -> Markup {
    let advice = current.advice().into_iter().flat_map(|advice| {
        let rules = advice
            .setting
            .map(|setting| current.game.rules_under(&setting));
        rules
            .into_iter()
            .flatten()
            .map(move |rule| (advice.text.clone(), rule))
    });
    html! {
        (explained("used", "The last move, and the rules that it used", &rules_used(current), bases))
        (explained("due", "The rules that bear on this move", &Vec::from_iter(advice), bases))
    }
}

fn explained(class: &str, heading: &str, rules: &[(String, InForce)], bases: &Bases) -> Markup {
    let mut shown = Vec::new();
    let mut is_new = |rule: &InForce| {
        let is_new = !shown.contains(&rule.name());
        shown.push(rule.name());
        is_new
    };
    html! {
        @if !rules.is_empty() {
            section class=(class) {
                h2.label { (heading) }
                @for same in rules.chunk_by(|a, b| a.0 == b.0) {
                    p.event { (capital(&same[0].0)) "." }
                    @for (_, rule) in same { @if is_new(rule) { (bases.rule(*rule)) } }
                }
            }
        }
    }
}
