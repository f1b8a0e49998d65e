//! `moves` and `board`: endings, notation and bad input.

use serde_json::json;

use super::moves;
use crate::support::Desk;

const ADLI: &str = "chaturanga-al-adli";

#[test]
fn the_stalemated_side_wins() {
    let after = Desk::new().json(&[
        "moves",
        ADLI,
        "--position",
        "7k/7p/7P/8/8/8/8/K4R2 w",
        "--moves",
        "f1g1",
    ]);
    assert_eq!(
        after["result"],
        json!({"winner": "black", "reason": "stalemate"})
    );
    assert_eq!(after["moves"], json!([]));
}

#[test]
fn baring_wins_at_once_unless_the_reply_may_draw() {
    let desk = Desk::new();
    let result = |more: &[&str]| {
        desk.json(
            &[
                &["moves", ADLI, "--position", "8/8/8/8/8/2k5/2h5/K1R5 w"],
                more,
            ]
            .concat(),
        )["result"]
            .take()
    };
    assert_eq!(
        result(&["--moves", "c1c2"]),
        json!({"winner": "white", "reason": "bare-king"})
    );
    assert_eq!(
        result(&["--moves", "c1c2", "--reading", "bare-king=reply-draws"]),
        json!(null)
    );
    let drawn = result(&["--moves", "c1c2 c3c2", "--reading", "bare-king=reply-draws"]);
    assert_eq!(drawn, json!({"winner": null, "reason": "bare-king"}));
}

#[test]
fn a_third_repetition_is_a_limit_and_no_draw_of_the_game() {
    let desk = Desk::new();
    let there_and_back = "a1a3 a8a6 a3a1 a6a8";
    assert_eq!(
        desk.json(&["moves", ADLI, "--moves", there_and_back])["result"],
        json!(null)
    );
    let twice = desk.json(&[
        "moves",
        ADLI,
        "--moves",
        &format!("{there_and_back} {there_and_back}"),
    ]);
    assert_eq!(twice["result"], json!({"winner": null, "reason": "limit"}));
}

#[test]
fn a_piece_on_a_ring_has_each_destination_once() {
    let desk = Desk::new();
    for (piece, destinations) in [("Qa2", 9), ("Ra2", 9)] {
        let all = moves(
            &desk,
            &[
                "chakravyuh",
                "--position",
                &format!("white: Kc1 {piece}; black: Kh1"),
            ],
        );
        let along_the_ring = all
            .iter()
            .filter(|text| text.starts_with("a2") && text.ends_with('2') && *text != "a2f2");
        assert_eq!(along_the_ring.count(), destinations - 1);
        assert_eq!(
            all.iter().filter(|text| *text == "a2f2").count(),
            1,
            "reached round the ring and through the centre"
        );
    }
}

#[test]
fn a_pawn_crosses_the_centre_and_is_promoted_at_the_far_rim() {
    let script = "a4f4 h1i1 f4f3 i1h1 f3f2 h1i1";
    let args = [
        "chakravyuh",
        "--position",
        "white: Kc1 Pa4; black: Kh1",
        "--moves",
        script,
    ];
    let promotions = moves(&Desk::new(), &args)
        .into_iter()
        .filter(|text| text.starts_with("f2"));
    assert_eq!(
        promotions.collect::<Vec<_>>(),
        ["f2f1b", "f2f1n", "f2f1q", "f2f1r"]
    );
}

#[test]
fn bad_positions_are_refused_with_the_place_and_the_cause() {
    let desk = Desk::new();
    for (ruleset, position, cause) in [
        (ADLI, "8/8 w", "has 8 ranks, but 2"),
        (
            ADLI,
            "k7/8/8/9/8/8/8/K7 w",
            "in rank 5 (`9`), there are more than 8",
        ),
        (ADLI, "k7/8/8/3Q4/8/8/8/K7 w", "`Q` is no piece"),
        (ADLI, "k7/8/8/8/8/8/8/K7", "say who is to move"),
        (ADLI, "k7/8/8/8/8/8/8/R7 w", "white has no king"),
        (ADLI, "k7/8/8/8/8/8/8/RK6 w", "black is in check"),
        (ADLI, "é7/8/8/8/8/8/8/K7 w", "rank 8"),
        (ADLI, "white: Ka1 Ra1; black: Kh8", "two pieces stand on a1"),
        ("shikaar", "k8/9/9/9/9/9/9/9/K7* w", "write `*`"),
        ("ashta-kashte", "south: 50; north: 0", "`50` is no step"),
        ("ashta-kashte", "suoth: 1; north: 0", "did you mean `south`"),
        ("ashta-kashte", "south: 1", "every seat that plays"),
        ("mathura-chaupad", "red: 1; yellow: 1", "men of green"),
    ] {
        let error = desk.refused(&["moves", ruleset, "--position", position]);
        assert!(error.contains(cause), "{position}: {error}");
    }
}

#[test]
fn an_illegal_move_names_its_rule_and_source() {
    let desk = Desk::new();
    for (ruleset, script, words) in [
        (
            ADLI,
            "e2e3 a8a7",
            [
                "move 2",
                "cannot reach a7",
                "DLP.Evidence.1983, Content, third rule",
            ],
        ),
        (
            "chaturaji",
            "3 e7e6",
            ["does not move the Pawn", "dice=one-long", "verses 5-6"],
        ),
        (
            "chaturaji",
            "6",
            ["move 1", "no throw of the die", "2 3 4 5"],
        ),
        (
            "chakravyuh",
            "e1g2",
            ["cannot reach g2", "knight-first-move", "Assumed"],
        ),
        (
            "ashta-kashte",
            "2 0-2",
            ["only with a grace", "Rule entering", "DLP.Evidence.2050"],
        ),
        (
            "mathura-chaupad",
            "6,5,1 red:24-30",
            ["whole throw", "Attested", "rule 14"],
        ),
        (
            "mathura-chaupad",
            "6,6,6 red:24-30,24-30,24-30",
            ["too many men", "stacking=pairs-max", "rule 10"],
        ),
    ] {
        let error = desk.refused(&["moves", ruleset, "--moves", script]);
        assert!(
            words.iter().all(|word| error.contains(word)),
            "{script}: {error}"
        );
    }
}

#[test]
fn unknown_names_get_the_nearest() {
    let desk = Desk::new();
    assert!(desk.refused(&["moves", "shikar"]).contains("`shikaar`"));
    assert!(
        desk.refused(&["moves", ADLI, "--reading", "stalemat=draw"])
            .contains("`stalemate`")
    );
    assert!(
        desk.refused(&["moves", ADLI, "--reading", "stalemate=drawn"])
            .contains("`draw`")
    );
    assert_eq!(
        desk.run(&["moves", ADLI, "--reading", "stalemate"]).code,
        Some(2)
    );
}

#[test]
fn bundled_games_need_no_catalogue_and_a_record_names_its_ruleset() {
    let desk = Desk::new();
    assert_eq!(moves(&desk, &["1983"]).len(), 14);
    assert!(!desk.path("data").exists());
}

#[test]
fn every_view_of_a_conjecture_says_so_first() {
    let desk = Desk::new();
    let simulate = ["simulate", "dasapada", "--games", "2"];
    for args in [
        &["board", "dasapada"][..],
        &["rules", "dasapada"],
        &["check", "2016"],
        &["replay", "2016"],
        &["play", "dasapada"],
        &simulate,
    ] {
        assert!(
            desk.ok(args)
                .starts_with("Conjecture: only the 10x10 board"),
            "{args:?}"
        );
    }
    assert!(
        desk.run(&["moves", "dasapada"])
            .err
            .starts_with("note: Conjecture")
    );
    assert!(
        desk.ok(&["board", "dasapada", "--svg"])
            .contains(">Conjecture: only")
    );
    assert!(desk.ok(&["show", "2016"]).contains("equipment checked"));
}

#[test]
fn a_whole_lap_is_played_although_it_changes_nothing() {
    let lap = "2,1 pass 3,1 2-3 4,1 pass 6,3 pass 6,2 2-4,4-10 6,4 1-5,5-1";
    let readings = ["dice-count=two", "meeting=anywhere", "duty=optional"];
    let readings = readings.map(|choice| ["--reading", choice]).concat();
    let game = ["moves", "pente-grammai-schadler", "--moves", lap];
    let after = Desk::new().json(&[&game[..], &readings[..]].concat());
    assert_eq!(after["awaiting"], "throw");
}
