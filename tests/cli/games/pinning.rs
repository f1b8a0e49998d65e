//! A rule keeps the label `attested` only while its claims pin it down.

use serde_json::{Value, json};

use crate::support::Desk;

const RULES: &str = r#"format = 2
id = "duel"
game = "Duel"
title = "Duel"
family = "battle"
records = ["Note.1"]
conventions = "battle"
rule = [
  { id = "board", attested = ["board"], set.board = { files = 5, ranks = 5 } },
  { id = "sides", assumed = "Not said.", set.armies = ["white", "black"], set.setup = { white.H = "a1", black.H = "e5" } },
  { id = "horse", attested = ["horse"], set.pieces.H = { name = "Horse", moves = "W" } },
]
"#;

const CLAIMS: &str = r#"format = 2
defaults = { record = "Note.1", locator = "line 1" }

[[claim]]
id = "board"
statement = "The board is 5x5."
equipment = { board = "5x5" }

[[claim]]
id = "horse"
statement = "The horse steps and captures along a rank or a file."
demonstration = [
  "at white: Hc3; black: He5; turn: white | only c3c2 c3c4 c3b3 c3d3",
  "at white: Hc3; black: Hc2 Hc4 Hb3 Hd3 Hb2 Hb4 Hd2 Hd4; turn: white | only c3c2 c3c4 c3b3 c3d3",
]
"#;

fn desk(rules: &str, claims: &str) -> Desk {
    let desk = Desk::new();
    desk.write("duel.toml", rules);
    desk.write("duel.claims.toml", claims);
    desk
}

fn rule(desk: &Desk, id: &str) -> Value {
    let explained = desk.json(&["rules", "duel.toml"]);
    let mut rules = explained["rules"].as_array().unwrap().iter();
    rules.find(|rule| rule["id"] == id).unwrap().clone()
}

fn verdict(desk: &Desk, claim: &str) -> (Option<i32>, Value) {
    let run = desk.run(&["check", "duel.toml", "--json"]);
    let checks: Vec<Value> = serde_json::from_str(&run.out).unwrap();
    let check = checks.iter().find(|check| check["claim"] == claim).unwrap();
    (run.code, check["verdict"].clone())
}

#[test]
fn a_rule_is_attested_when_every_neighbour_is_caught() {
    let desk = desk(RULES, CLAIMS);
    let horse = rule(&desk, "horse");
    assert_eq!(
        [&horse["basis"], &horse["open"]],
        [&json!("attested"), &json!([])]
    );
    assert!(horse["text"].as_str().unwrap().contains("Horse"), "{horse}");
    let report = desk.ok(&["check", "duel.toml"]);
    assert!(
        report.contains("2 attested") && report.contains("Key\n  holds"),
        "{report}"
    );
}

#[test]
fn what_no_claim_shows_is_left_open_in_words() {
    let quiet = CLAIMS.lines().filter(|line| !line.contains("Hc2"));
    let desk = desk(RULES, &Vec::from_iter(quiet).join("\n"));
    let horse = rule(&desk, "horse");
    assert_eq!(horse["basis"], "partly attested");
    assert!(horse["open"].to_string().contains("captures"), "{horse}");
    let quiet_steps = json!([r#"pieces.H.moves = "mlW1 mbW1 mfW1 mrW1""#]);
    assert_eq!(horse["uncaught"], quiet_steps);
    assert!(
        desk.ok(&["check", "duel.toml"])
            .contains("partly attested: horse")
    );
}

#[test]
fn an_invented_rule_gains_nothing_by_citing_a_claim_that_holds() {
    let invented = "  { id = \"frost\", attested = [\"board\"], set.pieces.H.triumph = true },\n]";
    let desk = desk(&RULES.replace("\n]", &format!("\n{invented}")), CLAIMS);
    assert_eq!(rule(&desk, "frost")["basis"], "unsupported");
}

#[test]
fn a_cited_claim_that_can_no_longer_be_tested_fails_the_check() {
    let smaller = RULES
        .replace("files = 5, ranks = 5", "files = 3, ranks = 3")
        .replace("e5", "c3");
    let desk = desk(
        &smaller.replace(
            "attested = [\"board\"]",
            "assumed = \"Small.\", departs.board = \"Small.\"",
        ),
        CLAIMS,
    );
    assert_eq!(verdict(&desk, "horse"), (Some(1), json!("untestable")));
    assert!(
        desk.refused(&["check", "duel.toml"])
            .contains("no longer testable")
    );
    assert_eq!(rule(&desk, "horse")["basis"], "unsupported");
}

#[test]
fn a_limit_of_the_engine_is_unplayed_and_is_counted_so() {
    let oath =
        "\n[[claim]]\nid = \"oath\"\nstatement = \"A lie loses.\"\nunplayed = \"Nobody speaks.\"\n";
    let record = "\n[[record]]\nid = \"Note.1\"\ngame = \"Duel\"\n\
        [[record]]\nid = \"Note.2\"\ngame = \"Duel\"\nrules = \"The horse leaps.\"\n";
    let desk = desk(RULES, &format!("{CLAIMS}{oath}{record}"));
    assert_eq!(verdict(&desk, "oath"), (Some(0), json!("unplayed")));
    assert!(desk.ok(&["rules", "duel.toml"]).contains("Nobody speaks."));

    desk.ok(&["import", "duel.toml", "duel.claims.toml"]);
    let coverage = desk.json(&["coverage", "--game", "Duel"]);
    assert_eq!(
        [&coverage[0]["ruleset"], &coverage[0]["played"]],
        ["duel", "part"]
    );
    assert_eq!(coverage[0]["reason"], "oath is unplayed (Nobody speaks)");
    assert_eq!(
        [&coverage[1]["played"], &coverage[1]["reason"]],
        ["no", "nobody has read its rules yet"]
    );
    assert_eq!(
        desk.json(&["show", "Note.2"])["links"][0]["link"],
        "rules not yet read"
    );
}

#[test]
fn records_that_share_a_text_are_one_witness() {
    let shared = CLAIMS.replace("locator =", "also_in = [\"Note.2\"], locator =");
    let rules = RULES.replace("[\"Note.1\"]", "[\"Note.1\", \"Note.2\"]");
    let report = |claims: &str| desk(&rules, claims).ok(&["check", "duel.toml"]);
    assert!(report(&shared).contains("Play: 1 witness\nNote.1 (one witness with Note.2)"));
    assert!(
        report(&shared.replace("locator =", "independent = true, locator ="))
            .contains("Play: 2 witnesses")
    );
}

#[test]
fn equipment_that_is_only_assumed_is_neither_support_nor_a_finding() {
    let verdicts = |rules: &str| {
        let desk = desk(rules, CLAIMS);
        desk.write(
            "finds.csv",
            "id,game,rules\nFind.1,Duel,5x5 board.\nFind.2,Duel,6x6 board.\n",
        );
        desk.ok(&["import", "duel.toml", "duel.claims.toml", "finds.csv"]);
        ["Find.1", "Find.2"].map(|id| {
            let check = desk.json(&["check", id])[0].take();
            assert_eq!(check["about"], "equipment");
            check["verdict"].clone()
        })
    };
    assert_eq!(verdicts(RULES), ["holds", "differs"]);
    assert_eq!(
        verdicts(&RULES.replace("attested = [\"board\"]", "assumed = \"A guess.\"")),
        ["untestable"; 2]
    );
}

#[test]
fn conventions_are_shown_can_be_overruled_and_stand_alone_in_a_copy() {
    let desk = desk(RULES, CLAIMS);
    let conventions = |explained: &Value| {
        let rules = explained["rules"].as_array().unwrap().iter();
        Vec::from_iter(
            rules
                .filter(|rule| rule["convention"] == true)
                .map(|rule| rule["basis"].clone()),
        )
    };
    let explained = desk.json(&["rules", "duel.toml"]);
    let taken = conventions(&explained);
    assert!(!taken.is_empty() && taken.iter().all(|basis| basis == "assumed"));

    let copy = desk.ok(&["rules", "duel.toml", "--toml"]);
    assert!(copy.contains("[[convention]]"));
    desk.write("copy.toml", &copy);
    assert_eq!(
        desk.json(&["rules", "copy.toml"])["hash"],
        explained["hash"]
    );
    desk.write(
        "copy.toml",
        copy.replace(
            "[[convention]]\n",
            "[[convention]]\nattested = [\"board\"]\n",
        ),
    );
    assert!(desk.refused(&["rules", "copy.toml"]).contains("one basis"));

    let own = "\n  { id = \"brief\", assumed = \"Mine.\", set.limits = { repetitions = 2, quiet_moves = 9 } },\n]";
    desk.write("copy.toml", RULES.replace("\n]", own));
    assert!(conventions(&desk.json(&["rules", "copy.toml"])).len() < taken.len());
}

#[test]
fn two_readings_that_set_one_key_are_refused_before_both_are_chosen() {
    let reading = |id: &str| {
        format!(
            "[[reading]]\nid = \"{id}\"\nquestion = \"?\"\noption = [\n\
            {{ id = \"no\", text = \"No.\", assumed = \"So.\" }},\n\
            {{ id = \"yes\", assumed = \"So.\", set.pieces.H.triumph = true }},\n]\n"
        )
    };
    let desk = desk(
        &format!("{RULES}{}{}", reading("one"), reading("two")),
        CLAIMS,
    );
    assert!(
        desk.refused(&["import", "duel.toml"])
            .contains("`pieces.H.triumph` is already set")
    );
}

#[test]
fn a_new_catalogue_knows_its_sources_and_finds_rulesets_by_place_and_date() {
    let desk = Desk::new();
    assert!(desk.ok(&["rules", "shatranj"]).contains("Murray"));
    let ids = |filters: &[&str]| {
        let listed = desk.json(&[&["rules"], filters].concat());
        Vec::from_iter(
            listed
                .as_array()
                .unwrap()
                .iter()
                .map(|one| one["id"].as_str().unwrap().to_owned()),
        )
    };
    let early = ids(&["--family", "battle", "--region", "India", "--to", "1000"]);
    assert!(
        early.contains(&"chaturanga-al-adli".to_owned()) && !early.contains(&"shikaar".to_owned()),
        "{early:?}"
    );
    assert_eq!(ids(&["--game", "Dasapada"]), ["dasapada"]);
    assert_eq!(ids(&["--game", "Dasapada", "--family", "battle"]), [""; 0]);
}

#[test]
fn a_package_gives_a_rule_the_basis_that_it_has_earned() {
    let quiet = CLAIMS.lines().filter(|line| !line.contains("Hc2"));
    let record = "[[record]]\nid = \"Note.1\"\ngame = \"Duel\"\n";
    let desk = desk(
        RULES,
        &format!("{}\n{record}", Vec::from_iter(quiet).join("\n")),
    );
    desk.ok(&["import", "duel.toml", "duel.claims.toml"]);
    desk.ok(&[
        "export",
        "--game",
        "Duel",
        "--format",
        "datapackage",
        "-o",
        "out",
    ]);
    let bases: Vec<Value> = serde_json::from_str(&desk.read("out/bases.json")).unwrap();
    let (packed, shown) = (
        bases.iter().find(|one| one["rule"] == "horse").unwrap(),
        rule(&desk, "horse"),
    );
    assert_eq!(
        [&packed["basis"], &packed["open"]],
        [&json!("partly attested"), &shown["open"]]
    );
}
