//! Holds games against OpenSpiel: its random games are played again here, and
//! the legal moves, the board and the result must agree at every turn.

use std::collections::BTreeSet;
use std::process::Command;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Library;
use crate::rules::{Choice, Game, Match};

#[derive(Deserialize)]
struct PeerGame {
    turns: Vec<PeerTurn>,
    winner: Option<String>,
}

#[derive(Deserialize)]
struct PeerTurn {
    legal: BTreeSet<String>,
    r#move: String,
    details: Map<String, Value>,
}

fn peer_games(name: &str, count: usize) -> Vec<PeerGame> {
    let script = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/peers/open_spiel_peer.py"
    );
    let mut peer = Command::new("python3");
    let output = peer
        .args([script, "games", name, &count.to_string()])
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let lines = String::from_utf8(output.stdout).unwrap();
    let games: Vec<PeerGame> = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(games.len(), count);
    games
}

fn game(id: &str, readings: &[&str]) -> Game {
    let choices: Vec<Choice> = readings
        .iter()
        .map(|choice| choice.parse().unwrap())
        .collect();
    let ruleset = Library::bundled().find(id).unwrap().ruleset().unwrap();
    Game::new(ruleset, &choices).unwrap()
}

/// Where a game of the peer's first differs from ours.
fn replay(game: &Game, theirs: &PeerGame) -> Result<(), String> {
    let mut ours = Match::new(game, None, None)?;
    for turn in &theirs.turns {
        let before = ours.position();
        if BTreeSet::from_iter(ours.moves()) != turn.legal {
            return Err(format!("the peer's moves are {:?} in {before}", turn.legal));
        }
        ours.enter(&turn.r#move)
            .map_err(|illegal| illegal.to_string())?;
        if ours.details() != turn.details {
            return Err(format!(
                "{} in {before} gives the peer {:?}",
                turn.r#move, turn.details
            ));
        }
    }
    let winner = ours
        .outcome()
        .map(|outcome| outcome.winner.map(|seat| ours.seat_name(seat)));
    match winner == Some(theirs.winner.as_deref()) {
        true => Ok(()),
        false => Err(format!(
            "the peer's winner is {:?} in {}",
            theirs.winner,
            ours.position()
        )),
    }
}

#[test]
#[ignore = "needs open_spiel from PyPI"]
fn oware_plays_as_in_open_spiel() {
    let games = peer_games("oware", 1000);
    let alike = game("oware", &["grand-slam=takes-nothing", "majority=stop"]);
    for theirs in &games {
        replay(&alike, theirs).unwrap();
    }
    // The games are enough to show up either rule in which the record differs.
    for reading in ["grand-slam=takes-nothing", "majority=stop"] {
        let unlike = game("oware", &[reading]);
        assert!(games.iter().any(|theirs| replay(&unlike, theirs).is_err()));
    }
}
