//! The rulesets of the DLP's games, and its records' links to them.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Desk, corpus};

const PROPOSALS: [(&str, &str); 6] = [
    ("senet-bell", "Bell"),
    ("twenty-squares-finkel", "Finkel"),
    ("royal-game-of-ur-finkel", "Finkel"),
    ("xii-scripta-murray", "Murray"),
    ("fifty-eight-holes-carter", "Carter"),
    ("pente-grammai-schadler", "Schädler"),
];

fn with_dump() -> Desk {
    let desk = Desk::new();
    desk.ok(&["import", &corpus("dlp/ludiiGames.sql")]);
    desk
}

/// The verdicts on one claim of one record, in the output of `check`.
fn verdicts<'c>(checks: &'c Value, record: &str, claim: &str) -> Vec<&'c str> {
    let checks = checks.as_array().unwrap().iter();
    let own = checks.filter(|check| check["record"] == record && check["claim"] == claim);
    own.map(|check| check["verdict"].as_str().unwrap())
        .collect()
}

fn dlp(number: u16) -> String {
    format!("DLP.Evidence.{number}")
}

#[test]
fn alfonsos_double_step_is_a_reading_that_the_other_records_lack() {
    let desk = Desk::new();
    let plain = desk.json(&["check", "shatranj"]);
    assert_eq!(verdicts(&plain, &dlp(1142), "double-step"), ["departs"]);
    assert_eq!(verdicts(&plain, &dlp(1138), "single-step"), ["holds"]);
    let alfonso = desk.json(&["check", "shatranj", "--reading", "double-step=alfonso"]);
    assert_eq!(verdicts(&alfonso, &dlp(1142), "double-step"), ["holds"]);
    assert_eq!(verdicts(&alfonso, &dlp(1138), "single-step"), ["departs"]);
}

#[test]
fn a_proposal_warns_of_its_author_and_attests_nothing() {
    let desk = Desk::new();
    for (id, scholar) in PROPOSALS {
        let report = desk.json(&["simulate", id, "--games", "1", "--seed", "1"]);
        let warning = report["warning"].as_str().unwrap();
        assert!(warning.contains(scholar), "{id}: {warning}");
        assert!(!desk.ok(&["rules", id, "--toml"]).contains("attested ="));
    }
}

#[test]
fn a_find_is_held_against_just_what_it_says() {
    let desk = Desk::new();
    let finds = [
        ("Awangdu", "5x12 board.", "board", "holds"),
        ("Awangdu", "5x11 board.", "board", "differs"),
        ("Awangdu", "5x11 board. Broken.", "board", "holds"),
        ("Awangdu", "At least 6x6 board.", "board", "differs"),
        ("Awangdu", "5x12 board; doubled.", "board", "untestable"),
        ("Awangdu", "At least two rows.", "rows", "holds"),
        ("Awangdu", "Rows of thirteen.", "rows", "differs"),
        ("Huairu", "Two or four players.", "players", "differs"),
        ("Awangdu", "Twelve pieces.", "pieces", "untestable"),
        // Bell's ruleset only assumes its board.
        ("Senet", "3x10 board.", "board", "untestable"),
        ("20 Squares", "3x12 board.", "board", "differs"),
        ("20 Squares", "Rows of twelve.", "rows", "holds"),
        ("Ashta-kashte", "Rows of twelve.", "rows", "differs"),
        ("Pachisi", "3x8 board.", "board", "differs"),
    ];
    let row = |(n, (game, rules, ..)): (usize, &(&str, &str, &str, &str))| {
        format!("Find.{n},{game},\"{rules}\"\n")
    };
    let rows: String = finds.iter().enumerate().map(row).collect();
    desk.write("finds.csv", format!("id,game,rules\n{rows}"));
    desk.ok(&["import", "finds.csv"]);
    let checks = desk.json(&["check"]);
    for (n, (_, rules, claim, verdict)) in finds.into_iter().enumerate() {
        let found = verdicts(&checks, &format!("Find.{n}"), claim);
        assert_eq!(found, [verdict], "{rules}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn most_of_the_dump_is_linked_and_tested() {
    let desk = with_dump();
    let playable = desk.ok(&["list", "--playable", "--count"]);
    assert!(playable.trim().parse::<u32>().unwrap() >= 720, "{playable}");
    let checks = desk.json(&["check"]);
    let checks = checks.as_array().unwrap().iter();
    let tested = checks.filter(|check| check["verdict"] != "untestable");
    let records: BTreeSet<_> = tested.map(|check| check["record"].as_str()).collect();
    assert!(records.len() >= 350, "{}", records.len());
}

#[test]
#[ignore = "needs the corpus"]
fn the_dumps_records_fit_or_differ_as_their_words_say() {
    let checks = with_dump().json(&["check"]);
    for (number, claim, verdict) in [
        (2, "pieces", "differs"),
        (69, "passing", "holds"),
        (81, "occupied", "differs"),
        (96, "seven-men", "differs"),
        (96, "blocking", "differs"),
        (450, "board", "holds"),
        (461, "board", "untestable"),
        // These are boards that the rulesets only assume.
        (3, "board", "untestable"),
        (161, "rows", "untestable"),
        (975, "board", "untestable"),
        (976, "board", "untestable"),
        (979, "board", "untestable"),
        (573, "cells", "untestable"),
        (566, "cells", "untestable"),
        (579, "lines", "untestable"),
    ] {
        let found = verdicts(&checks, &dlp(number), claim);
        assert_eq!(found, [verdict], "{number}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_named_record_has_the_link_that_its_text_earns() {
    let desk = with_dump();
    let rules = "describes these rules";
    for (number, ruleset, kind) in [
        (1138, "shatranj", rules),
        (1142, "shatranj", rules),
        (1141, "shatranj", "same game only"),
        (1190, "shatranj-ar-rumiya", rules),
        (1183, "shatranj-at-tamma", rules),
        (1406, "shatranj-al-mustatila", rules),
        (753, "chaturanga-manasollasa", rules),
        (1193, "chaupar", rules),
        (827, "pachisi", rules),
        (828, "pachisi", rules),
        (3, "senet-bell", "same game only"),
        (2, "senet-bell", "equipment checked"),
    ] {
        let record = desk.json(&["show", &dlp(number)]);
        let mut links = record["links"].as_array().unwrap().iter();
        let link = links.find(|link| link["ruleset"] == ruleset).unwrap();
        assert_eq!(link["link"], kind, "{number}");
    }
}
