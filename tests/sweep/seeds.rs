//! No move of a sowing game makes or loses a seed.

use rayon::prelude::*;

use super::{Library, every_game, name};
use crate::play::agent::generator;
use crate::rules::{ByFamily, Family, Match, Turn};

/// Games are played until this many moves have been made under each option.
const MOVES: u32 = 400;

#[test]
fn seeds_are_conserved_in_every_position() {
    every_game(&Library::bundled()).par_iter().for_each(|game| {
        let start = Match::new(game, None, None).unwrap();
        let ByFamily::Sowing(first) = start.state() else {
            return;
        };
        let (family, components) = (first.family, game.components());
        let total = components.seeds.as_ref().unwrap().total;
        let (mut state, mut random) = (first.clone(), generator(1, 0));
        for _ in 0..MOVES {
            assert_eq!(state.position().total(), total, "{}", name(game));
            match state.next() {
                Turn::Over(_) => state = first.clone(),
                Turn::Throw(_) => state.throw(components.dice.as_ref().unwrap().roll(&mut random)),
                Turn::Move(_) => {
                    let play = family.sample(state.position(), &mut random, &mut Vec::new());
                    state.play(play.unwrap(), &mut ());
                }
            }
        }
    });
}
