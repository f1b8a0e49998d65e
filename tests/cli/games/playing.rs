//! `play` from a pipe, and saved games.

use serde_json::{Value, json};

use crate::support::Desk;

const FORMAT_1: &str = include_str!("../../fixtures/games/format-1.game");

#[test]
fn two_people_play_to_the_end_with_undo_and_save() {
    let desk = Desk::new();
    let args = [
        "play",
        "1983",
        "--against",
        "human",
        "--position",
        "7k/7p/7P/8/8/8/8/K4R2 w",
    ];
    let run = desk.run_with_input(
        &args,
        "help\nmoves\nf1f2\nundo\nhint\nf1g1\nwhy\nsave end.game\n",
    );
    assert_eq!(run.code, Some(0), "{}", run.err);
    for words in [
        "take back your last move",
        "1) a1",
        "Back to move 1.",
        "Hint: f1f8",
        "Black wins by stalemate.",
        "Rule stalemate=stalemated-wins",
    ] {
        assert!(run.out.contains(words), "{words}: {}", run.out);
    }
    assert!(
        desk.read("end.game")
            .ends_with("result: black wins by stalemate\n\n1. f1g1\nend\n")
    );
    assert_eq!(
        desk.json(&["replay", "end.game"])["result"]["winner"],
        "black"
    );
}

#[test]
fn a_refused_move_is_explained_and_play_goes_on() {
    let run = Desk::new().run_with_input(
        &["play", "shikaar", "--against", "random", "--seed", "1"],
        "e3e5 e3e4\n",
    );
    assert_eq!(run.code, Some(1));
    assert!(
        run.err.contains("Rule soldier") && run.err.contains("Ludarium.Shikaar"),
        "{}",
        run.err
    );
    assert!(run.out.contains("1. White: e3e4") && run.out.contains("2. Black: "));
}

#[test]
fn real_dice_are_typed_in() {
    let args = [
        "play",
        "ashta-kashte",
        "--against",
        "human",
        "--real-dice",
        "--json",
    ];
    let run = Desk::new().run_with_input(&args, "2 pass\n0 0-1,1-9\n3 1\n");
    let end: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(
        (run.code, &end["position"]),
        (
            Some(0),
            &json!("south: 0 0 0 0; north: 0 0 0 12; turn: south")
        )
    );
}

#[test]
fn a_resumed_game_is_the_game_that_was_not_interrupted() {
    let desk = Desk::new();
    let play = |args: &[&str], moves: usize| {
        let run = desk.run_with_input(
            &[&["play", "--seed", "5", "--against", "weak"], args].concat(),
            "1\n".repeat(moves),
        );
        assert_eq!(run.code, Some(0), "{}", run.err);
    };
    play(&["chaturaji", "--save", "whole.game"], 6);
    play(&["chaturaji", "--save", "parted.game"], 2);
    assert_ne!(desk.read("whole.game"), desk.read("parted.game"));
    play(&["--resume", "parted.game"], 4);
    assert_eq!(desk.read("whole.game"), desk.read("parted.game"));
}

#[test]
fn saving_destroys_nothing() {
    let desk = Desk::new();
    desk.write("thesis.txt", "Chapter one");
    assert!(
        desk.refused(&["play", "shikaar", "--save", "thesis.txt"])
            .contains("no saved game")
    );
    assert_eq!(desk.read("thesis.txt"), "Chapter one");
    desk.write("old.game", FORMAT_1);
    desk.ok(&["play", "shikaar", "--save", "old.game"]);
    assert_eq!(desk.read("old.game~"), FORMAT_1);
}

#[test]
fn a_game_saved_in_format_1_replays() {
    let desk = Desk::new();
    desk.write("old.game", FORMAT_1);
    let replay = desk.json(&["replay", "old.game"]);
    assert_eq!(
        replay["result"],
        json!({"winner": "south", "reason": "all-home"})
    );
    assert_eq!(replay["readings"]["finish"], "overshoot");
    desk.write("new.game", FORMAT_1.replace("game 1", "game 3"));
    assert!(desk.refused(&["replay", "new.game"]).contains("upgrade"));
}

#[test]
fn a_changed_ruleset_is_reported_with_the_first_move_that_fails() {
    let desk = Desk::new();
    let rules = desk.ok(&["rules", "chaturanga-al-adli", "--toml"]);
    desk.write("mine.toml", &rules);
    desk.run_with_input(
        &[
            "play",
            "mine.toml",
            "--against",
            "human",
            "--save",
            "g.game",
        ],
        "e2e3 e7e6 a1a3 a8a6",
    );
    desk.write(
        "g.game",
        desk.read("g.game")
            .replace("ruleset: chaturanga-al-adli", "ruleset: mine"),
    );
    assert_eq!(desk.run(&["replay", "g.game"]).err, "");

    desk.write("mine.toml", rules.replace("moves = \"D\"", "moves = \"A\""));
    let error = desk.refused(&["replay", "g.game"]);
    assert!(
        error.contains("has changed since") && error.contains("no longer legal: move 3, `a1a3`"),
        "{error}"
    );
}
