//! What is particular to races, beyond what their claims demonstrate.

use super::moves;
use crate::support::Desk;

fn position(desk: &Desk, args: &[&str]) -> String {
    let shown = desk.json(&[&["moves"], args].concat());
    shown["position"].as_str().unwrap().to_owned()
}

/// A small race of one's own, with these settings added.
fn ladder(desk: &Desk, settings: &str) {
    let file = format!(
        "format = 2\nid = 'ladder'\ngame = 'Ladder'\ntitle = 'Ladder'\nfamily = 'race'\n\
        [[rule]]\nid = 'all'\nassumed = 'It is a test.'\n[rule.set]\n\
        board = {{ files = 12, ranks = 1 }}\nseats = ['red', 'blue']\nmen = 2\n\
        track.cells = 'a1-l1'\ndice.faces = [1, 2, 3]\n{settings}\n"
    );
    desk.write("ladder.toml", file);
}

#[test]
fn the_last_colour_wins_with_part_of_a_throw_only_from_the_home_column() {
    let desk = Desk::new();
    let listed = |green: u8, throw| {
        let at = format!("red: 84...; green: {green} 84...; yellow: 24; black: 7; captured: red");
        moves(
            &desk,
            &["mathura-chaupad", "--position", &at, "--throw", throw],
        )
    };
    assert_eq!(listed(73, "6,5,2"), ["pass"]);
    assert!(listed(78, "6,5,2").contains(&"green:78-84".to_owned()));
}

#[test]
fn men_on_one_cell_move_as_a_pair_although_their_steps_differ() {
    let desk = Desk::new();
    let at = "red: 8 40 76 84; green: 7x4; yellow: 24x4; black: 7x4";
    let game = ["mathura-chaupad", "--position", at];
    assert!(
        moves(&desk, &[&game[..], &["--throw", "2,2,1"]].concat())
            .contains(&"red:40-41,8+76-12x2".to_owned())
    );
    for spelling in [
        "red:8+76-12x2,40-41",
        "red:8-12x2,40-41",
        "red:76-12x2,40-41",
    ] {
        let after = position(
            &desk,
            &[&game[..], &["--moves", &format!("2,2,1 {spelling}")]].concat(),
        );
        assert!(after.starts_with("red: 12 12 41 84;"), "{after}");
    }
}

#[test]
fn three_like_dice_move_any_three_men() {
    let desk = Desk::new();
    let at = "red: 84...; green: 10 20 30 40; yellow: 84 84 84 1; black: 2";
    let listed = moves(
        &desk,
        &["mathura-chaupad", "--position", at, "--throw", "1,1,1"],
    );
    // Three steps shared among four men.
    assert_eq!(listed.len(), 20);
}

#[test]
fn a_capture_starts_the_count_of_quiet_moves_again() {
    let desk = Desk::new();
    ladder(&desk, "limits.quiet_moves = 3");
    let result = |script| desk.json(&["moves", "ladder.toml", "--moves", script])["result"].clone();
    assert_eq!(result("1 0-1 2 0-2 3 1-4")["reason"], "limit");
    assert!(result("1 0-1 1 0-1 3 0-3 1 1-2").is_null());
    assert_eq!(result("1 0-1 1 0-1 3 0-3 1 1-2 1 3-4")["reason"], "limit");
}

#[test]
fn a_saved_throw_is_named_only_where_another_makes_the_same_move() {
    let desk = Desk::new();
    let game = [
        "nyout",
        "--position",
        "south: 1 30 31...; north: 0; to play: 2 4",
    ];
    assert_eq!(moves(&desk, &game), ["1-3", "30-31", "1-5", "30-31/4"]);
    let left = |spelling| position(&desk, &[&game[..], &["--moves", spelling]].concat());
    assert!(left("30-31").ends_with("to play: 4") && left("30-31/4").ends_with("to play: 2"));
}

#[test]
fn a_tie_for_the_start_is_thrown_again() {
    let desk = Desk::new();
    let after = |script| position(&desk, &["backgammon", "--moves", script]);
    assert!(after("3,3 pass").ends_with("turn: white; opening throw: due"));
    assert!(after("3,3 pass 1,3 17-20,19-20").ends_with("turn: white"));
}

#[test]
fn plays_that_reach_one_position_are_one_move() {
    let desk = Desk::new();
    // The 6 has three plays and the 5 two, and only a man from step 1 can take both to a new point.
    assert_eq!(moves(&desk, &["backgammon", "--throw", "6,5"]).len(), 7);
    assert_eq!(
        moves(
            &desk,
            &["backgammon", "--position", "start", "--throw", "5,5"]
        )
        .len(),
        4
    );
}

#[test]
fn play_says_what_a_throw_is_worth_and_what_came_of_it() {
    let desk = Desk::new();
    let play = |id, input: &str| {
        let run = desk.run_with_input(&["play", id, "--against", "human", "--real-dice"], input);
        run.out
    };
    assert!(play("senet-bell", "0\n").contains("0 up, counts 5"));
    assert!(play("pachisi", "5\n").contains("a throw of 5, which counts 25 and a grace"));
    let lost = play("ashta-kashte", "3\nwhy\n");
    assert!(
        lost.contains("needs a grace") && !lost.contains("need not play"),
        "{lost}"
    );
    let again = play("royal-game-of-ur-finkel", "4\n0-4\nwhy\n");
    assert!(
        again.contains("throws again") && again.contains("earns another throw"),
        "{again}"
    );
}

#[test]
fn an_illegal_move_names_the_rule_that_it_breaks() {
    let desk = Desk::new();
    for (id, at, script, why) in [
        (
            "pachisi",
            "south: 20; north: 0",
            "0 20-26",
            "until all the throws",
        ),
        ("tab", "start", "1 6-7", "another man must start"),
        ("tab", "south: 9 9; north: 1", "2 9-11", "move as one"),
        (
            "kioz",
            "south: 1 70; north: 1",
            "2 70-72",
            "has a man on steps 1 to 22",
        ),
        (
            "lib-el-merafib",
            "south: 25; north: 0",
            "2 25-27",
            "only for 5",
        ),
        ("nyout", "south: 4; north: 0", "3 4-21", "takes no man"),
        (
            "kints",
            "south: 41 42; north: 0",
            "0,0,0,1 41-42",
            "goes home only by",
        ),
    ] {
        let refusal = desk.refused(&["moves", id, "--position", at, "--moves", script]);
        assert!(refusal.contains(why), "{id}: {refusal}");
    }
}

#[test]
fn settings_that_cannot_go_together_are_refused_by_name() {
    let desk = Desk::new();
    for (settings, fault) in [
        (
            "forks.far = { from = 3, to = 40, when = 'optional' }",
            "`forks.far.to`",
        ),
        ("kept.throw = '1'", "needs `saving.throws`"),
        ("wake.by = 'grace'", "no throw gives a grace"),
        ("wake.by = 'any'\nlone.cells = 'a1'", "cannot have both"),
        (
            "gates.door.into = 4",
            "either `needs_clear` or `needs_enemy`",
        ),
        ("opening = 'played'", "two like dice"),
        (
            "throws.doubles.again = true",
            "no throw of the dice is `doubles`",
        ),
        ("sets.3 = 2", "a number of players"),
    ] {
        ladder(&desk, settings);
        let refusal = desk.refused(&["moves", "ladder.toml"]);
        assert!(refusal.contains(fault), "{settings}: {refusal}");
    }
}

#[test]
fn a_bad_position_is_refused_with_its_field() {
    let desk = Desk::new();
    for (id, at, fault) in [
        ("ashta-kashte", "south: 1x5; north: 0", "4 men, but 5"),
        (
            "ashta-kashte",
            "south: 1; north: 0; to play: 1 2",
            "not saved up",
        ),
        (
            "ashta-kashte",
            "south: 1; north: 0; opening throw: due",
            "no throw for the start",
        ),
        (
            "pachisi",
            "south: 1; north: 0; home first: south",
            "not home",
        ),
        (
            "pachisi",
            "south: 1; north: 0; last throws: 2",
            "cancel each other",
        ),
        (
            "pachisi",
            "south: 1; north: 0; saved throws: east 2",
            "not playing",
        ),
    ] {
        let refusal = desk.refused(&["moves", id, "--position", at]);
        assert!(refusal.contains(fault), "{at}: {refusal}");
    }
}
