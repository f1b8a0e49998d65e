//! Seeded slips in rulesets, positions, moves and saved games: whatever is
//! accepted can be played, and nothing panics. `PROPTEST_CASES` asks for more.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::Library;
use crate::play::agent::{self, Agent};
use crate::play::draw;
use crate::play::saved::SavedGame;
use crate::rules::{Game, Match};

const WORDS: &str = "0 1 2 3 5 17 26 126 127 255 99999999999 a1 z26 K é x pass true false rings cross * ^ ~ - , ; : /";

/// A place, and what to put there: one of `WORDS`, or else another of the text's own.
type Slip = (Index, Option<&'static str>, Index);

fn slips() -> impl Strategy<Value = Vec<Slip>> {
    let word = select(WORDS.split(' ').chain([""]).collect::<Vec<_>>());
    prop::collection::vec(
        (any::<Index>(), prop::option::of(word), any::<Index>()),
        1..3,
    )
}

/// Replaces whole words and numbers, or where `finely`, single characters.
fn mangled(text: &str, slips: &[Slip], finely: bool) -> String {
    let chars: Vec<char> = text.chars().collect();
    let joined = |a: &char, b: &char| !finely && a.is_alphanumeric() && b.is_alphanumeric();
    let mut pieces: Vec<String> = chars.chunk_by(joined).map(String::from_iter).collect();
    let places: Vec<usize> = (0..pieces.len())
        .filter(|&at| finely || pieces[at].starts_with(char::is_alphanumeric))
        .collect();
    for (at, word, other) in slips {
        pieces[*at.get(&places)] =
            word.map_or_else(|| pieces[*other.get(&places)].clone(), str::to_owned);
    }
    pieces.concat()
}

/// Plays on, now by search and now at random, and draws the result.
fn play_on(current: &mut Match, entries: u64) {
    for seed in 0..entries {
        let agent = if seed < 2 {
            Agent::Search(20)
        } else {
            Agent::Random
        };
        let Some(text) = agent::throw(current, seed).or_else(|| agent.reply(current, seed)) else {
            break;
        };
        current.enter(&text).unwrap();
    }
    assert!(
        !draw::text(&current.scene()).is_empty() && !draw::plate(current).into_string().is_empty()
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn a_mangled_ruleset_is_refused_or_plays(which: Index, line: Index, slips in slips()) {
        let library = Library::bundled();
        let ruleset = which.get(library.rulesets()).ruleset().unwrap();
        let text = &ruleset.text;
        let settings = text.lines().filter_map(|line| line.find("set.").map(|at| &line[at..]));
        let line = *line.get(&Vec::from_iter(settings.filter(|line| line.contains('='))));
        let (key, value) = line.split_once('=').unwrap();
        prop_assume!(value.contains(char::is_alphanumeric));
        let text = text.replacen(line, &format!("{key}={}", mangled(value, &slips, false)), 1);
        if let Ok(ruleset) = Library::admit("mangled", &text) {
            let game = Game::new(Arc::new(ruleset), &[]).unwrap();
            play_on(&mut Match::new(&game, None, None).unwrap(), 30);
        }
    }

    #[test]
    fn mangled_notation_is_refused_or_plays(which: Index, entries in 1..24u64, slips in slips(), finely: bool) {
        let library = Library::bundled();
        let game = which.get(library.rulesets()).game().unwrap();
        let mut current = Match::new(&game, None, None).unwrap();
        play_on(&mut current, entries);
        if let Ok(mut other) = Match::new(&game, Some(&mangled(&current.position(), &slips, finely)), None) {
            prop_assert_eq!(Match::new(&game, Some(&other.position()), None).unwrap().position(), other.position());
            play_on(&mut other, 6);
        }
        for text in current.moves().iter().take(8) {
            if let Ok(spelt) = current.spell(&mangled(text, &slips, finely)) {
                prop_assert!(current.moves().contains(&spelt));
            }
        }
        if let Ok(saved) = SavedGame::parse(&mangled(&SavedGame::of(&current).to_string(), &slips, finely))
            && let Ok(mut replayed) = saved.replay(&game, |_| {})
        {
            play_on(&mut replayed, 2);
        }
    }
}
