//! Pins a rule down: alters each of its settings, and sees whether one of the
//! claims that it cites then fails. A claim that only stops being testable has
//! caught nothing.

use super::verdict::{other_board, run};
use crate::evidence::claim::Claim;
use crate::rules::{Alteration, Game, InForce, Trial};

#[derive(Debug, Default)]
pub struct Pins {
    pub caught: Vec<Alteration>,
    pub uncaught: Vec<Alteration>,
}

/// `claims` are those of the rule's own that hold.
pub fn pin(game: &Game, in_force: InForce, claims: &[&Claim]) -> Pins {
    // Most are run in the game itself, and the rest each on its own board.
    let (mut here, mut elsewhere) = (Vec::new(), Vec::new());
    for &claim in claims {
        if run(game, claim, true) == Trial::Passed {
            here.push(claim);
        } else if let Some((_, other)) = other_board(game, claim, Some(in_force.rule)) {
            elsewhere.push((other, claim));
        }
    }
    let fails = |game: &Game, claim| matches!(run(game, claim, true), Trial::Failed(_));
    let mut pins = Pins::default();
    for alteration in game.alterations(in_force) {
        let Some(altered) = game.altered(&alteration) else {
            continue;
        };
        let is_caught = here.iter().any(|claim| fails(&altered, claim))
            || elsewhere.iter().any(|(other, claim)| {
                other
                    .altered(&alteration)
                    .is_some_and(|altered| fails(&altered, claim))
            });
        match is_caught {
            true => pins.caught.push(alteration),
            false => pins.uncaught.push(alteration),
        }
    }
    pins
}
