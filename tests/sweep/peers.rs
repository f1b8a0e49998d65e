//! Holds games against OpenSpiel: its random games are played again here, and
//! the legal moves, the board and the result must agree at every turn.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Library;
use crate::rules::{Choice, Game, Match};

#[derive(Deserialize)]
struct PeerGame {
    turns: Vec<PeerTurn>,
    winner: Option<String>,
    /// By a limit of the peer's own.
    #[serde(default)]
    stopped: bool,
}

#[derive(Deserialize)]
struct PeerTurn {
    legal: BTreeSet<String>,
    r#move: String,
    #[serde(default)]
    details: Map<String, Value>,
    #[serde(default)]
    men: BTreeMap<String, BTreeSet<String>>,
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

fn men(current: &Match) -> BTreeMap<String, BTreeSet<String>> {
    let position = current.position();
    let sides = position
        .split("; ")
        .take(2)
        .filter_map(|field| field.split_once(": "));
    let pieces = |list: &str| -> BTreeSet<String> {
        list.split(' ')
            .filter(|&piece| piece != "none")
            .map(String::from)
            .collect()
    };
    sides
        .map(|(side, list)| (side.to_owned(), pieces(list)))
        .collect()
}

/// Where a game of the peer's first differs from ours.
fn replay(game: &Game, theirs: &PeerGame) -> Result<(), String> {
    let mut ours = Match::new(game, None, None)?;
    for turn in &theirs.turns {
        let before = ours.position();
        if ours.limit().is_some() && !turn.men.is_empty() {
            return Ok(());
        }
        // The peer lists every route to a position, and we list one.
        let moves = BTreeSet::from_iter(ours.moves());
        let spelt = turn.legal.iter().map(|text| match moves.contains(text) {
            true => text.clone(),
            false => ours.spell(text).unwrap_or(text.clone()),
        });
        if BTreeSet::from_iter(spelt) != moves {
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
        if !turn.men.is_empty() && men(&ours) != turn.men {
            return Err(format!(
                "{} in {before} gives the peer {:?}",
                turn.r#move, turn.men
            ));
        }
    }
    if theirs.stopped {
        return Ok(());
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

/// Most games must reach a win, or little would have been compared.
fn hold_against(id: &str, name: &str) {
    let (ours, games) = (game(id, &[]), peer_games(name, 300));
    for theirs in &games {
        replay(&ours, theirs).unwrap();
    }
    assert!(games.iter().filter(|theirs| !theirs.stopped).count() > 200);
}

#[test]
#[ignore = "needs open_spiel from PyPI"]
fn morris_plays_as_in_open_spiel() {
    hold_against("nine-mens-morris", "nine_mens_morris");
}

#[test]
#[ignore = "needs open_spiel from PyPI"]
fn english_draughts_plays_as_in_open_spiel() {
    hold_against("english-draughts", "checkers");
}
