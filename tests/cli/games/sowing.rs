//! Sowing games: their notation, their refusals, and a historian's own.

use serde_json::{Value, json};

use super::moves;
use super::own_games::blocks;
use crate::support::Desk;

const MANUAL: &str = include_str!("../../../docs/sowing.md");
/// From a1, the lifts of a relay round these two rows repeat after 77 laps.
const ENDLESS: &str = "holes: 2 0 3 0 1 0 1 / 1 2 0 1 0 3 2 / 0x7 / 2 0x6";

fn own(settings: &str) -> Desk {
    let desk = Desk::new();
    let head = "format = 2\nid = 'own'\ngame = 'Own'\ntitle = 'Own'\nfamily = 'sowing'\n\
                [[rule]]\nid = 'all'\nassumed = 'A test.'\n[rule.set]\nsow.direction = 'anticlockwise'";
    desk.write("own.toml", format!("{head}\n{settings}\n"));
    desk
}

fn after(desk: &Desk, game: &str, position: &str, played: &str) -> Value {
    desk.json(&["moves", game, "--position", position, "--moves", played])
}

#[test]
fn the_recipe_works_and_its_last_demonstration_is_needed() {
    let (desk, files) = (Desk::new(), blocks(MANUAL, "toml\n"));
    desk.write("cups.claims.toml", files[0]);
    desk.write("cups.toml", files[1]);
    for line in blocks(MANUAL, "sh\n").concat().lines() {
        desk.ok(&line.split(' ').skip(1).collect::<Vec<_>>());
    }
    assert!(
        desk.ok(&["check", "cups.toml"])
            .contains("claims: 3 attested.")
    );
    let fewer: Vec<&str> = files[0]
        .lines()
        .filter(|line| !line.contains("d1=2"))
        .collect();
    desk.write("cups.claims.toml", fewer.join("\n"));
    assert!(
        desk.ok(&["check", "cups.toml"])
            .contains("partly attested: capture")
    );
}

#[test]
fn json_has_the_holes_by_rank_and_the_stores_by_seat() {
    let shown = after(
        &Desk::new(),
        "oware",
        "holes: f1=2 a1=1 f2=1 e2=2 a2=4",
        "f1",
    );
    assert_eq!(
        shown["holes"],
        json!([[1, 0, 0, 0, 0, 0], [4, 0, 0, 0, 0, 0]])
    );
    assert_eq!(shown["stores"], json!({"south": 5, "north": 0}));
}

#[test]
fn a_suffix_is_written_only_where_a_hole_offers_a_choice() {
    let desk = Desk::new();
    let position = "holes: a1=2 f1=2 b2=1 b3=1 b4=2";
    assert_eq!(
        moves(&desk, &["mweso", "--position", position]),
        ["a1+", "a1-", "f1"]
    );
    desk.ok(&["moves", "mweso", "--position", position, "--moves", "f1+"]);
    let why = desk.refused(&["moves", "mweso", "--position", position, "--moves", "a1"]);
    assert!(why.contains("a1+ or a1-"), "{why}");
}

#[test]
fn a_refusal_names_its_rule() {
    let desk = Desk::new();
    for (game, position, played, reason, rule) in [
        (
            "hus-damara",
            "holes: a1=1 b1=2 a4=2",
            "a1",
            "holds 1",
            "singles",
        ),
        (
            "oware",
            "holes: a1=1 f1=1 f2=1",
            "f1",
            "nothing to play",
            "grand-slam",
        ),
        (
            "oware",
            "start",
            "a1-",
            "cannot be sown clockwise",
            "sowing",
        ),
        (
            "qelat",
            "holes: a1=1 b1=4 a2=1; claimed: b1=north",
            "b1",
            "claimed by north",
            "claim",
        ),
        (
            "qelat",
            "stores: 28 20",
            "a1",
            "`deal` begins the next",
            "rounds",
        ),
    ] {
        let why = desk.refused(&["moves", game, "--position", position, "--moves", played]);
        let named = why
            .split_once(reason)
            .is_some_and(|(_, rest)| rest.contains(rule));
        assert!(named, "{why}");
    }
}

#[test]
fn an_endless_relay_has_the_outcome_that_the_ruleset_states() {
    for (rule, result) in [
        ("draw", json!({"winner": null, "reason": "endless-relay"})),
        (
            "loses",
            json!({"winner": "north", "reason": "endless-relay"}),
        ),
        ("turn-ends", Value::Null),
    ] {
        let desk = own(&format!(
            "board = {{ files = 7, ranks = 4 }}\nstart.seeds = 2\nrelay.on.lifts = 'last'\nsow.endless = '{rule}'"
        ));
        let shown = after(&desk, "own.toml", ENDLESS, "a1");
        assert_eq!(shown["result"], result);
        let holes: Vec<Vec<u32>> = serde_json::from_value(shown["holes"].clone()).unwrap();
        assert_eq!(holes.concat().iter().sum::<u32>(), 18);
    }
}

#[test]
fn a_position_that_waits_for_a_choice_can_be_read_back() {
    let desk = Desk::new();
    let waiting = after(&desk, "tshuba", "holes: d2=2 b3=1 d4=2 a3=3", "d2");
    assert_eq!(waiting["moves"], json!(["xa3", "xd4"]));
    let taken = after(
        &desk,
        "tshuba",
        waiting["position"].as_str().unwrap(),
        "xa3",
    );
    assert_eq!(taken["stores"]["south"], 4);
}

#[test]
fn a_bad_position_says_what_is_wrong() {
    let desk = Desk::new();
    for (position, reason) in [
        ("holes: 4 4 4 / 4x6", "row 1 has 6 holes, not 3"),
        ("holes: 4x6", "2 rows, not 1"),
        ("holes: 200x6 / 0x6", "at most 255"),
        ("holes: a1=1 a1=2", "a1 is given twice"),
        ("holes: a1=1; closed: a1", "a closed hole holds no seeds"),
        ("stores: 1", "each of the 2 players"),
        ("hoels: a1=1", "did you mean `holes`"),
        ("phase: deal", "one round only"),
    ] {
        let why = desk.refused(&["moves", "oware", "--position", position]);
        assert!(why.contains(reason), "{why}");
    }
}

#[test]
fn a_mistake_is_shown_at_its_line() {
    for (line, reason) in [
        (
            "capture.x = { takes = 'hole', hodls = 2 }",
            "did you mean `holds`",
        ),
        ("capture.x = { takes = 'hoel' }", "did you mean `hole`"),
        ("capture.x = { holds = 2 }", "`takes` is missing"),
        (
            "capture.x = { takes = 'hole', after = 'y' }",
            "unknown capture `y`",
        ),
        ("ban.x.holds = 'some'", "`2+`"),
        ("skip.x.in = 'oponent'", "did you mean `opponent`"),
        ("special.x.steps = 'a1>g1'", "`g1` is no"),
        ("capture.x = { taks = 'hole' }", "did you mean `takes`"),
        ("rounds = { kind = 'score' }", "rounds.target"),
        (
            "rounds = { kind = 'refill', first = 'origin' }",
            "do not change in play",
        ),
        (
            "rounds = { kind = 'refill', first = 'a2' }",
            "the player's own side",
        ),
        ("arrange.pairs = 'turned'", "one of two players lays out"),
    ] {
        let desk = own(&format!(
            "board = {{ files = 6, ranks = 2 }}\nstart.seeds = 4\n{line}"
        ));
        let why = desk.refused(&["moves", "own.toml"]);
        assert!(
            why.contains(reason) && why.contains("own.toml:13:"),
            "{why}"
        );
        assert!(!(line.contains("taks") && why.contains("missing")), "{why}");
    }
}

#[test]
fn a_seed_that_would_leave_a_hole_unpaired_is_refused() {
    for (pairs, fellow, other) in [("turned", "f2", "a2"), ("opposite", "a2", "f2")] {
        let desk = own(&format!(
            "board = {{ files = 6, ranks = 2 }}\nstart.hand = 3\narrange = {{ by = 'one', in = 'all', pairs = '{pairs}' }}"
        ));
        assert_eq!(
            desk.ok(&["moves", "own.toml", "--moves", "a1 a1"]).trim(),
            fellow
        );
        let why = desk.refused(&["moves", "own.toml", "--moves", &format!("a1 a1 {other}")]);
        assert!(why.contains("too few seeds"), "{why}");
    }
}

#[test]
fn too_many_holes_or_seeds_are_refused() {
    for (files, ranks, seeds, reason) in [(20, 6, 1, "at most 104"), (26, 4, 3, "312 seeds")] {
        let desk = own(&format!(
            "board = {{ files = {files}, ranks = {ranks} }}\nstart.seeds = {seeds}"
        ));
        let why = desk.refused(&["moves", "own.toml"]);
        assert!(why.contains(reason), "{why}");
    }
}
