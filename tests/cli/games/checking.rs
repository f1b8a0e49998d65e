//! `check`, `rules` and `replay` of records.

use serde_json::Value;

use crate::support::Desk;

fn with_verdict<'c>(checks: &'c Value, verdict: &str) -> Vec<&'c str> {
    let checks = checks
        .as_array()
        .unwrap()
        .iter()
        .filter(|check| check["verdict"] == verdict);
    checks
        .map(|check| check["claim"].as_str().unwrap())
        .collect()
}

#[test]
fn a_reading_against_the_source_fails_its_one_claim() {
    let desk = Desk::new();
    let checks = desk.json(&["check", "1983"]);
    assert_eq!(
        with_verdict(&checks, "holds").len(),
        checks.as_array().unwrap().len()
    );

    let run = desk.run(&[
        "check",
        "1983",
        "--reading",
        "stalemate=stalemated-loses",
        "--json",
    ]);
    assert_eq!(run.code, Some(1));
    assert_eq!(
        with_verdict(&serde_json::from_str(&run.out).unwrap(), "contradicted"),
        ["stalemate"]
    );
    assert!(
        run.err.contains(
            "1 claim contradicted:\n  stalemate of DLP.Evidence.1983 (Content, second rule"
        ),
        "{}",
        run.err
    );
}

#[test]
fn a_text_that_contradicts_itself_shows_the_conflict_and_passes() {
    let desk = Desk::new();
    for (record, given_up, conflict) in [
        (
            "Ludarium.MathuraChaupad",
            "no-stacking",
            "Conflict: Rule 10",
        ),
        ("Ludarium.Raghunandana", "no-elephant", "Conflict: Verse 25"),
        (
            "2050",
            "any-man",
            "Conflict: The quotation protects doubles",
        ),
    ] {
        assert!(with_verdict(&desk.json(&["check", record]), "departs").contains(&given_up));
        assert!(desk.ok(&["check", record]).contains(conflict));
    }
}

#[test]
fn each_option_is_set_against_each_claim() {
    let desk = Desk::new();
    let rows = desk.json(&["check", "mathura-chaupad", "--readings"]);
    let verdict = |option: &str, claim: &str| {
        let row = rows
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["option"] == option && row["claim"] == claim);
        row.unwrap()["verdict"].as_str().unwrap()
    };
    let options = ["pairs-max", "never-land", "unlimited"];
    assert_eq!(
        options.map(|option| verdict(option, "superpawn")),
        ["holds", "departs", "contradicted"]
    );
    assert_eq!(
        options.map(|option| verdict(option, "no-stacking")),
        ["departs", "holds", "contradicted"]
    );
    assert!(
        desk.ok(&["check", "chakravyuh", "--readings"])
            .contains("No claim decides between from-rim, from-centre.")
    );
}

#[test]
fn claims_written_for_another_game_are_untestable_and_not_held() {
    let run = Desk::new().run(&[
        "check",
        "Ludarium.Shikaar",
        "--ruleset",
        "chaturanga-al-adli",
        "--json",
    ]);
    let checks = serde_json::from_str(&run.out).unwrap();
    assert!(with_verdict(&checks, "untestable").contains(&"sage"));
    assert_eq!(with_verdict(&checks, "holds"), [""; 0]);
}

#[test]
fn the_founding_games_have_thirty_two_readings_and_a_reason_for_every_guess() {
    let desk = Desk::new();
    let founding = [
        "chaturanga-al-adli",
        "dasapada",
        "ashta-kashte",
        "chaturaji",
        "mathura-chaupad",
        "chakravyuh",
        "shikaar",
    ];
    let explained = founding.map(|id| desk.json(&["rules", id]));
    assert_eq!(
        explained
            .each_ref()
            .map(|rules| rules["readings"].as_array().unwrap().len()),
        [5, 0, 6, 6, 5, 6, 4]
    );
    for rule in explained
        .iter()
        .flat_map(|rules| rules["rules"].as_array().unwrap())
    {
        let is_open = rule["open"].as_array().is_some_and(|open| !open.is_empty());
        assert_eq!(rule["basis"] == "partly attested", is_open, "{rule}");
        assert_eq!(
            rule["basis"] == "attested" || is_open,
            rule["reason"].is_null(),
            "{rule}"
        );
    }
}

#[test]
fn a_record_is_played_back_board_by_board() {
    let desk = Desk::new();
    let replay = desk.ok(&["replay", "1983", "--claim", "stalemate"]);
    for words in [
        "Content, second rule",
        "1. White: f1g1",
        "Black wins by stalemate.",
        "holds",
    ] {
        assert!(replay.contains(words), "{words}: {replay}");
    }
    assert_eq!(replay.matches("a  b  c  d").count(), 2);
    assert!(
        desk.refused(&["replay", "1983", "--claim", "stalemat"])
            .contains("`stalemate`")
    );
}

#[test]
fn an_alias_links_unless_it_names_another_described_game() {
    let desk = Desk::new();
    let games = [
        ("Senet", "Thirty Houses"),
        ("Island Race", "Senet"),
        ("Shatranj", "Chess"),
        ("Chess", "Échecs"),
    ];
    let games =
        games.map(|(name, alias)| format!("[[game]]\nname = '{name}'\naliases = ['{alias}']\n"));
    let records = [
        "Thirty Houses",
        "Hounds and Jackals",
        "Island Race",
        "Chess",
    ];
    let records = (1..)
        .zip(records)
        .map(|(n, game)| format!("[[record]]\nid = 'My.{n}'\ngame = '{game}'\n"));
    desk.write(
        "mine.toml",
        format!(
            "format = 1\n{}{}",
            games.concat(),
            String::from_iter(records)
        ),
    );
    desk.ok(&["import", "mine.toml"]);
    let linked =
        ["My.1", "My.2", "My.3", "My.4"].map(|id| desk.json(&["show", id])["rulesets"].to_string());
    assert_eq!(
        linked,
        [
            r#"["senet-bell"]"#,
            r#"["fifty-eight-holes-carter"]"#,
            "[]",
            r#"["chess","chess-damiano"]"#
        ]
    );
}
