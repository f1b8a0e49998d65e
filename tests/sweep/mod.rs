//! Tests that sweep every bundled ruleset, so that a new one needs none of its own.

mod conformance;
mod evidence;
mod generated;
mod mutation;
mod peers;
mod seeds;

use rayon::prelude::*;

use std::path::Path;

use crate::check::{Check, Library, Listed};
use crate::rules::{Game, Reading};

/// The bundled rulesets; or if `SWEEP` is set, those whose id or family starts with it.
fn swept(library: &Library) -> Vec<&Listed> {
    let start = std::env::var("SWEEP").unwrap_or_default();
    let all = library.rulesets().iter().map(|listed| &**listed);
    all.filter(|one| one.header.id.starts_with(&start) || one.header.family.name() == start)
        .collect()
}

/// Fails with every fault at once.
#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// Holds a file that is made from the code against what it should be, or with
/// `UPDATE=1` rewrites it.
fn assert_current(path: &str, make: impl FnOnce(&str) -> String) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let kept = std::fs::read_to_string(&file).unwrap_or_default();
    let made = make(&kept);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(file, made).unwrap();
    } else {
        assert!(
            made == kept,
            "{path} is out of date: run `UPDATE=1 cargo test --lib sweep::generated`"
        );
    }
}

/// Each ruleset under its defaults, and under every other single option.
pub(crate) fn every_game(library: &Library) -> Vec<Game> {
    let games = |listed: &Listed| {
        let default = Game::new(listed.ruleset().unwrap(), &[]).unwrap();
        let others = default
            .ruleset
            .readings
            .iter()
            .flat_map(Reading::choices)
            .filter(|choice| !default.choices().contains(choice));
        let mut games: Vec<Game> = others
            .map(|choice| default.with(&choice).unwrap())
            .collect();
        games.insert(0, default);
        games
    };
    swept(library).into_par_iter().flat_map(games).collect()
}

fn name(game: &Game) -> String {
    format!("{} {:?}", game.id(), game.changed_choices())
}

fn checks(library: &Library, game: &Game) -> Vec<Check> {
    let claims = library.evidence_for(&game.ruleset.header, &[]).into_iter();
    claims.map(|claim| library.check(game, claim)).collect()
}
