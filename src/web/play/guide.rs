//! What a newcomer needs beside the board: the aim, the key, how to play, and
//! the rules that have just had their say.

use maud::{Markup, html};

use crate::play::words::rules_used;
use crate::rules::Match;
use crate::web::basis::Bases;

pub fn rules_at_work(current: &Match, bases: &Bases) -> Markup {
    let used = Vec::from_iter(rules_used(current));
    html! {
        @if !used.is_empty() {
            section.used {
                h2.label { "The rules that the last move used" }
                @for (_, rule) in used { (bases.rule(rule)) }
            }
        }
    }
}
