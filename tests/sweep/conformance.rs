//! Plays every ruleset at random, and checks what all games must have in common.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::{Library, Listed, assert_none, checks, every_game, name, swept};
use crate::play::agent::generator;
use crate::play::draw::{self, Svg};
use crate::play::saved::SavedGame;
use crate::rules::{Family, Game, GameState, Match, Notation, Outcome, Random, Turn, by_family};

/// Half the moves are random, and half the best at first sight, for some races
/// never end between players who are wholly random.
fn next_move<F: Family>(state: &GameState<F>, seat: u8, random: &mut Random) -> Option<F::Move> {
    let (family, moves) = (state.family, state.moves());
    let standing =
        |&play: &F::Move| family.evaluate(&family.after(state.position(), play))[usize::from(seat)];
    let greedy = family.components().dice.is_some() && *[true, false].choose(random)?;
    if greedy {
        moves.into_iter().max_by_key(standing)
    } else {
        moves.choose(random).copied()
    }
}

/// Plays to the end, showing `watch` each position and the move made in it.
fn play_out<F: Family>(
    mut state: GameState<F>,
    seed: u64,
    mut watch: impl FnMut(&GameState<F>, F::Move),
) -> (Outcome, F::Position) {
    let mut random = generator(seed, 0);
    loop {
        match state.next() {
            Turn::Over(outcome) => return (outcome, state.position().clone()),
            Turn::Throw(_) => state.throw(
                state
                    .family
                    .components()
                    .dice
                    .as_ref()
                    .unwrap()
                    .roll(&mut random),
            ),
            Turn::Move(seat) => {
                let Some(play) = next_move(&state, seat, &mut random) else {
                    return (
                        state.family.stuck(state.position()),
                        state.position().clone(),
                    );
                };
                watch(&state, play);
                state.play(play, &mut ());
            }
        }
    }
}

fn examine<F: Notation>(state: &GameState<F>, name: &str) {
    let (family, position, moves) = (state.family, state.position(), state.moves());
    let text = family.write_position(position);
    assert!(
        family.read_position(&text).as_ref() == Ok(position),
        "{name}: {text}"
    );
    assert_eq!(
        family.count_moves(position, &mut Vec::new()),
        moves.len(),
        "{name}: {text}"
    );
    let reached = |&play: &F::Move| family.write_position(&family.after(position, play));
    let positions: HashSet<String> = moves.iter().map(reached).collect();
    // A move in a sowing game is the choice of a hole, wherever its relay leads.
    assert!(
        positions.len() == moves.len() || family.components().seeds.is_some(),
        "{name}: two moves reach one position from {text}"
    );
    let orderings = family.orderings(position);
    assert_eq!(
        orderings.iter().map(reached).collect::<HashSet<_>>(),
        positions,
        "{name}: {text}"
    );
    for play in [&moves, &orderings]
        .into_iter()
        .flat_map(|plays| plays.iter().step_by(1 + plays.len() / 4))
    {
        let written = family.write_move(position, *play);
        assert!(
            family.read_move(position, &written) == Ok(*play),
            "{name}: {written} in {text}"
        );
    }
}

/// A game with every throw and move written down, and its last position.
fn record(start: &Match, seed: u64) -> (Vec<String>, Outcome, String) {
    let (mut script, mut moves) = (Vec::new(), 0);
    by_family!(start.state(), state => {
        let family = state.family;
        let (outcome, end) = play_out(state.clone(), seed, |state, play| {
            if moves % if moves < 200 { 11 } else { 101 } == 0 {
                examine(state, &name(start.game));
            }
            let throw = family.thrown(state.position()).zip(family.components().dice.as_ref());
            script.extend(throw.map(|(throw, dice)| dice.throws[usize::from(throw)].text.clone()));
            script.push(family.write_move(state.position(), play));
            moves += 1;
        });
        (script, outcome, family.write_position(&end))
    })
}

#[test]
fn every_game_conforms() {
    let library = Library::bundled();
    let games = swept(&library).into_iter();
    let default = |listed: &Listed| Game::new(listed.ruleset().unwrap(), &[]).unwrap();
    conform(&Vec::from_iter(games.map(default)));
}

#[test]
#[ignore = "plays every option of every ruleset, which is slow"]
fn every_game_conforms_under_every_option() {
    let mut games = every_game(&Library::bundled());
    games.retain(|game| !game.changed_choices().is_empty());
    conform(&games);
}

fn conform(games: &[Game]) {
    games.par_iter().enumerate().for_each(|(seed, game)| {
        let (components, name) = (game.components(), name(game));
        let start = Match::new(
            game,
            None,
            Some(components.players[seed % components.players.len()]),
        )
        .unwrap();
        let (script, outcome, end) = record(&start, seed as u64);

        let mut saved = SavedGame::of(&start);
        saved.moves = vec![script];
        let current = SavedGame::parse(&saved.to_string())
            .unwrap()
            .replay(game, |_| {})
            .expect(&name);
        assert_eq!(
            (current.outcome(), current.position()),
            (Some(outcome), end.clone()),
            "{name}"
        );
        assert_eq!(
            Match::new(game, Some(&end), None).unwrap().position(),
            end,
            "{name}"
        );

        let scene = current.scene();
        assert!(draw::text(&scene).lines().count() > 2, "{name}");
        assert!(
            !Svg::default().draw(&scene).into_string().contains("NaN"),
            "{name}"
        );
    });
}

#[test]
#[ignore = "draws thousands of moves in every ruleset, which is slow"]
fn the_sampler_is_uniform_over_the_legal_moves() {
    const EACH: usize = 40;
    let library = Library::bundled();
    let games = swept(&library);
    let with_choices = games.par_iter().filter(|listed| {
        let game = listed.game().unwrap();
        let (mut scatter, mut freedom, mut seen) = (0.0, 0.0, 0);
        let mut random = generator(1, 1);
        by_family!(Match::new(&game, None, None).unwrap().state(), state => {
            play_out(state.clone(), 7, |state, _| {
                let moves = state.moves();
                seen += 1;
                if seen % 3 != 0 || freedom > 150.0 || !(2..40).contains(&moves.len()) {
                    return;
                }
                let mut counts = vec![0.0; moves.len()];
                for _ in 0..EACH * moves.len() {
                    let drawn = state.family.sample(state.position(), &mut random, &mut Vec::new());
                    counts[moves.iter().position(|&play| Some(play) == drawn).expect("a legal move")] += 1.0;
                }
                scatter += counts.iter().map(|count: &f64| (count - EACH as f64).powi(2) / EACH as f64).sum::<f64>();
                freedom += (moves.len() - 1) as f64;
            });
        });
        // Chi-squared has a mean of its degrees of freedom, and twice that variance.
        assert!(scatter <= freedom + 5.0 * (2.0 * freedom).sqrt(), "{}: {scatter} on {freedom}", game.id());
        freedom > 0.0
    });
    // In a few races nobody ever has a choice.
    assert!(with_choices.count() >= games.len() * 9 / 10);
}

/// Something that differs if the rules do: the moves on offer, and the end.
fn trace(game: &Game, seed: u64) -> (Vec<usize>, Outcome, String) {
    let mut offered = Vec::new();
    by_family!(Match::new(game, None, None).unwrap().state(), state => {
        let (outcome, end) = play_out(state.clone(), seed, |state, _| offered.push(state.moves().len()));
        (offered, outcome, state.family.write_position(&end))
    })
}

#[test]
#[ignore = "plays every option of every ruleset, which is slow"]
fn every_option_changes_play() {
    let library = Library::bundled();
    let games = every_game(&library);
    let idle = games
        .par_iter()
        .filter(|game| !game.changed_choices().is_empty())
        .filter(|game| {
            let default = library.find(game.id()).unwrap().game().unwrap();
            let start = |game| Match::new(game, None, None).unwrap().position();
            let verdicts = |game| {
                checks(&library, game)
                    .iter()
                    .map(|check| check.verdict)
                    .collect::<Vec<_>>()
            };
            let differs = start(game) != start(&default)
                || verdicts(game) != verdicts(&default)
                || (0..100).any(|seed| trace(game, seed) != trace(&default, seed));
            !differs
        });
    assert_none(idle.map(name).collect());
}
