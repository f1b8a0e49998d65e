//! Who plays, and how many.

use maud::{Markup, html};

use super::progress::Progress;
use crate::play::agent::Agent;
use crate::play::words::capital;

pub fn draw(progress: &Progress) -> Markup {
    let current = &progress.current;
    let numbers = &current.game.components().players;
    let fields = html! {
        fieldset {
            legend { "The computer plays" }
            @for seat in current.seats() {
                @let name = current.seat_name(seat);
                label {
                    input type="checkbox" name="computer" value=(name)
                        checked[!progress.seating.is_human(seat)]; " " (capital(name))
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
